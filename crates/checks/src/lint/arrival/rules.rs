//! The rules for what keeps a skill from arriving whole.

use crate::lint::Sample::{self, Body, Fields, Files};
use crate::lint::{Rule, Severity};

pub(in crate::lint) const FOUND: &[&Rule] =
    &[&FILE_NAME, &LOOSE_FILE, &TOO_DEEP, &INSIDE_SKILL, &SKIPPED_FOLDER, &SYMLINK, &NAME_CLASH, &NAME_SHARED];
pub(in crate::lint) const READ: &[&Rule] = &[
    &FILE_TOO_LARGE,
    &BOM,
    &ENCODING,
    &NO_FRONTMATTER,
    &TEXT_BEFORE_FRONTMATTER,
    &UNCLOSED_FRONTMATTER,
    &EARLY_FENCE,
    &INVALID_YAML,
    &DESCRIPTION_COMMENT,
    &DESCRIPTION_MISSING,
    &DESCRIPTION_TOO_LONG,
    &NAME_MISSING,
    &NAME_REFUSED,
    &FIELD_TYPE,
];

const PLAIN: Sample = Files(&[("billing/SKILL.md", "…")]);
const ERROR: Rule = Rule {
    id: "",
    severity: Severity::Error,
    summary: "",
    origin: "Observed in the harnesses",
    bad: PLAIN,
    good: PLAIN,
};
const WARNING: Rule = Rule { severity: Severity::Warning, ..ERROR };

pub const FILE_NAME: Rule = Rule {
    id: "file-name",
    summary: "The main file is not called exactly `SKILL.md`.",
    bad: Files(&[("billing/skill.md", "…")]),
    ..ERROR
};

pub const LOOSE_FILE: Rule = Rule {
    id: "loose-file",
    summary: "A skill is a single Markdown file instead of a folder.",
    bad: Files(&[(
        "billing.md (as root)",
        "---\nname: billing\ndescription: Use when sorting invoices.\n---\nSort by date.\n",
    )]),
    ..ERROR
};

pub const TOO_DEEP: Rule = Rule {
    id: "too-deep",
    summary: "A skill lies below a category folder in a skills directory.",
    bad: Files(&[("finance/billing/SKILL.md (as root)", "…")]),
    good: Files(&[("billing/SKILL.md (as root)", "…")]),
    ..ERROR
};

pub const INSIDE_SKILL: Rule = Rule {
    id: "inside-skill",
    summary: "A skill lies inside another, so some harnesses list it and some do not.",
    bad: Files(&[("billing/SKILL.md", "…"), ("billing/refunds/SKILL.md", "…")]),
    good: Files(&[("billing/SKILL.md", "…"), ("refunds/SKILL.md", "…")]),
    ..WARNING
};

pub const SKIPPED_FOLDER: Rule = Rule {
    id: "skipped-folder",
    summary: "A skill is in a folder that a harness skips, such as one whose name starts with a dot.",
    bad: Files(&[(".billing/SKILL.md (as root)", "…")]),
    ..WARNING
};

pub const SYMLINK: Rule = Rule {
    id: "symlink",
    summary: "`SKILL.md` is a symbolic link. Only the command line can see this.",
    bad: Files(&[("billing/SKILL.md (link)", "…")]),
    ..WARNING
};

pub const NAME_CLASH: Rule = Rule {
    id: "name-clash",
    summary: "Two skills have one name, and each harness picks its own winner.",
    bad: Files(&[
        ("billing/SKILL.md", "…"),
        ("copy/SKILL.md", "---\nname: billing\ndescription: Use for refunds.\n---\nRefund.\n"),
    ]),
    good: Files(&[("billing/SKILL.md", "…"), ("refunds/SKILL.md", "…")]),
    ..ERROR
};

pub const NAME_SHARED: Rule = Rule {
    id: "name-shared",
    summary: "A harness lists the skill beside another of the same name, so the user cannot call it by name.",
    bad: Files(&[("skill-creator/SKILL.md", "…")]),
    ..WARNING
};

pub const FILE_TOO_LARGE: Rule = Rule {
    id: "file-too-large",
    summary: "`SKILL.md` is too large to be loaded.",
    bad: Body("«Sort by date.\n×80000»"),
    good: Body("Sort by date.\n"),
    ..ERROR
};

pub const BOM: Rule = Rule {
    id: "bom",
    summary: "The file starts with a byte order mark, as some Windows editors write it.",
    bad: Files(&[("billing/SKILL.md (BOM)", "…")]),
    ..ERROR
};

pub const ENCODING: Rule = Rule {
    id: "encoding",
    summary: "The file is not saved as UTF-8.",
    bad: Files(&[("billing/SKILL.md (UTF-16)", "…")]),
    ..ERROR
};

pub const NO_FRONTMATTER: Rule = Rule {
    id: "no-frontmatter",
    summary: "The file has no frontmatter, or has lost its fences in being copied off a web page.",
    bad: Files(&[("billing/SKILL.md", "name\tdescription\nbilling\tUse when sorting invoices.\n\nSort by date.\n")]),
    ..ERROR
};

pub const TEXT_BEFORE_FRONTMATTER: Rule = Rule {
    id: "text-before-frontmatter",
    summary: "A blank line, a comment or a title stands before the opening `---`.",
    bad: Files(&[(
        "billing/SKILL.md",
        "# Billing\n---\nname: billing\ndescription: Use when sorting invoices.\n---\nSort by date.\n",
    )]),
    ..ERROR
};

pub const UNCLOSED_FRONTMATTER: Rule = Rule {
    id: "unclosed-frontmatter",
    summary: "The frontmatter has no closing `---`.",
    bad: Files(&[(
        "billing/SKILL.md",
        "---\nname: billing\ndescription: Use when sorting invoices.\n\nSort by date.\n",
    )]),
    ..ERROR
};

pub const EARLY_FENCE: Rule = Rule {
    id: "early-fence",
    summary: "A `---` inside the frontmatter ends it early.",
    bad: Fields("description: Sorts invoices --- use when asked about billing."),
    good: Fields("description: Sorts invoices — use when asked about billing."),
    ..ERROR
};

pub const INVALID_YAML: Rule = Rule {
    id: "invalid-yaml",
    summary: "The frontmatter is not valid YAML, most often for a `: ` in an unquoted value or a line that is not indented.",
    bad: Fields("description: Sorts invoices. Use when: a bill is late."),
    good: Fields("description: \"Sorts invoices. Use when: a bill is late.\""),
    ..ERROR
};

pub const DESCRIPTION_COMMENT: Rule = Rule {
    id: "description-comment",
    summary: "A ` #` in an unquoted description starts a comment, and the rest is lost.",
    bad: Fields("description: Use when someone posts in #billing about an invoice."),
    good: Fields("description: \"Use when someone posts in #billing about an invoice.\""),
    ..ERROR
};

pub const DESCRIPTION_MISSING: Rule = Rule {
    id: "description-missing",
    summary: "The description is missing or empty, or its key is misspelt.",
    bad: Fields("Description: Use when sorting invoices."),
    good: Fields("description: Use when sorting invoices."),
    ..ERROR
};

pub const DESCRIPTION_TOO_LONG: Rule = Rule {
    id: "description-too-long",
    summary: "The description is so long that a harness cuts it or drops the skill.",
    bad: Fields("description: «Use when sorting invoices. ×40»"),
    good: Fields("description: «Use when sorting invoices. ×37»"),
    ..ERROR
};

pub const NAME_MISSING: Rule = Rule {
    id: "name-missing",
    summary: "The name is missing or empty, or its key is misspelt.",
    bad: Files(&[("billing/SKILL.md", "---\ndescription: Use when sorting invoices.\n---\nSort by date.\n")]),
    ..ERROR
};

pub const NAME_REFUSED: Rule = Rule {
    id: "name-refused",
    summary: "A harness refuses the name, for its length or its characters.",
    bad: Fields("name: billing & refunds"),
    good: Fields("name: billing"),
    ..ERROR
};

pub const FIELD_TYPE: Rule = Rule {
    id: "field-type",
    summary: "A field holds the wrong kind of value, so that a harness drops the skill or loses the setting.",
    bad: Fields("argument-hint: [invoice]"),
    good: Fields("argument-hint: \"[invoice]\""),
    ..ERROR
};
