//! The rules for what keeps a skill from arriving whole.

use crate::lint::rule::rules;

rules! {
    FOUND:

    FILE_NAME = Error("file-name") {
        summary: "The main file is not called exactly `SKILL.md`.",
        help: Phrase("Rename it to `SKILL.md`, in capitals."),
        bad: Files(&[("billing/skill.md", "…")]),
    }

    LOOSE_FILE = Error("loose-file") {
        summary: "A skill is a single Markdown file instead of a folder.",
        help: Phrase("Give it a folder, and call it `SKILL.md`."),
        bad: Files(&[(
            "billing.md (as root)",
            "---\nname: billing\ndescription: Use when sorting invoices.\n---\nSort by date.\n",
        )]),
    }

    TOO_DEEP = Error("too-deep") {
        summary: "A skill lies below a category folder in a skills directory.",
        help: Phrase("Put its folder directly in the skills directory."),
        bad: Files(&[("finance/billing/SKILL.md (as root)", "…")]),
        good: Files(&[("billing/SKILL.md (as root)", "…")]),
    }

    TOO_MANY_FOLDERS = Error("too-many-folders") {
        summary: "A skills directory holds so much that a harness stops searching it before it gets to a skill.",
        help: Phrase("Move what is bulky out of the skills directory, or into a folder whose name starts with a dot."),
        bad: Files(&[("data-#/notes.txt (×2000)", ""), ("tides/SKILL.md (as root)", "…")]),
        good: Files(&[(".data/#/notes.txt (×2000)", ""), ("tides/SKILL.md (as root)", "…")]),
    }

    INSIDE_SKILL = Warning("inside-skill") {
        summary: "A skill lies inside another, so some harnesses list it and some do not. Only a hint if the outer one leads to it.",
        help: Phrase("If it is a skill, move it out beside the other. If it is an example, give the file another name."),
        bad: Files(&[("billing/SKILL.md", "…"), ("billing/refunds/SKILL.md", "…")]),
        good: Files(&[("billing/SKILL.md", "…"), ("refunds/SKILL.md", "…")]),
    }

    SKIPPED_FOLDER = Warning("skipped-folder") {
        summary: "A skill is in a folder that a harness skips, such as one whose name starts with a dot or that an ignore file names.",
        help: Phrase("Rename the folder, or move the skill out of it."),
        bad: Files(&[(".billing/SKILL.md (as root)", "…")]),
    }

    SYMLINK = Warning("symlink") {
        summary: "`SKILL.md` is a symbolic link. Only the command line can see this.",
        help: Phrase("Link the whole folder instead, or copy the file."),
        bad: Files(&[("billing/SKILL.md (link)", "…")]),
    }

    NAME_CLASH = Error("name-clash") {
        summary: "Two skills have one name, and each harness picks its own winner.",
        help: Phrase("Give it a name of its own, or remove one of the two."),
        bad: Files(&[
            ("billing/SKILL.md", "…"),
            ("copy/SKILL.md", "---\nname: billing\ndescription: Use for refunds.\n---\nRefund.\n"),
        ]),
        good: Files(&[("billing/SKILL.md", "…"), ("refunds/SKILL.md", "…")]),
    }

    NAME_SHARED = Warning("name-shared") {
        summary: "A harness lists the skill beside another of the same name, so the user cannot call it by name.",
        help: NAME_CLASH.help,
        bad: Files(&[("skill-creator/SKILL.md", "…")]),
    }
}

rules! {
    READ:

    FILE_TOO_LARGE = Error("file-too-large") {
        summary: "`SKILL.md` is too large to be loaded.",
        help: Phrase("Keep a short guide here and move the rest into `references/`."),
        bad: Body("«Sort by date.\n×80000»"),
        good: Body("Sort by date.\n"),
    }

    BOM = Error("bom") {
        summary: "The file starts with a byte order mark, as some Windows editors write it.",
        help: Phrase("Save it as UTF-8 without a BOM."),
        bad: Files(&[("billing/SKILL.md (BOM)", "…")]),
    }

    ENCODING = Error("encoding") {
        summary: "The file is not saved as UTF-8.",
        help: Phrase("Save it as UTF-8."),
        bad: Files(&[("billing/SKILL.md (UTF-16)", "…")]),
    }

    NO_FRONTMATTER = Error("no-frontmatter") {
        summary: "The file has no frontmatter, or has lost its fences in being copied off a web page.",
        help: Phrase("Start the file with `name:` and `description:` between two lines of `---`."),
        bad: Files(&[("billing/SKILL.md", "name\tdescription\nbilling\tUse when sorting invoices.\n\nSort by date.\n")]),
    }

    TEXT_BEFORE_FRONTMATTER = Error("text-before-frontmatter") {
        summary: "A blank line, a comment or a title stands before the opening `---`.",
        help: Phrase("Make `---` the very first line."),
        bad: Files(&[(
            "billing/SKILL.md",
            "# Billing\n---\nname: billing\ndescription: Use when sorting invoices.\n---\nSort by date.\n",
        )]),
    }

    UNCLOSED_FRONTMATTER = Error("unclosed-frontmatter") {
        summary: "The frontmatter has no closing `---`.",
        help: Phrase("Put a line of `---` after the last field."),
        bad: Files(&[(
            "billing/SKILL.md",
            "---\nname: billing\ndescription: Use when sorting invoices.\n\nSort by date.\n",
        )]),
    }

    EARLY_FENCE = Error("early-fence") {
        summary: "A `---` inside the frontmatter ends it early.",
        help: Phrase("Use another dash. Quotes do not help here."),
        bad: Fields("description: Sorts invoices --- use when asked about billing."),
        good: Fields("description: Sorts invoices — use when asked about billing."),
    }

    INVALID_YAML = Error("invalid-yaml") {
        summary: "The frontmatter is not valid YAML, most often for a `: ` in an unquoted value or a line that is not indented.",
        help: Phrase("Write one `key: value` per field, quote a value that holds punctuation, and indent its further lines with spaces."),
        bad: Fields("description: Sorts invoices. Use when: a bill is late."),
        good: Fields("description: \"Sorts invoices. Use when: a bill is late.\""),
    }

    DESCRIPTION_COMMENT = Error("description-comment") {
        summary: "A ` #` in an unquoted description starts a comment, and the rest is lost.",
        help: Phrase("Put the description in quotes."),
        bad: Fields("description: Use when someone posts in #billing about an invoice."),
        good: Fields("description: \"Use when someone posts in #billing about an invoice.\""),
    }

    DESCRIPTION_MISSING = Error("description-missing") {
        summary: "The description is missing or empty, or its key is misspelt.",
        help: Phrase("Say in `description:` what the skill does and when to use it. The model chooses by that alone."),
        bad: Fields("Description: Use when sorting invoices."),
        good: Fields("description: Use when sorting invoices."),
    }

    DESCRIPTION_TOO_LONG = Error("description-too-long") {
        summary: "The description is so long that a harness cuts it or drops the skill.",
        help: Phrase("Keep what it does and when to use it, within 1,024 characters, and move the rest into the body."),
        bad: Fields("description: «Use when sorting invoices. ×40»"),
        good: Fields("description: «Use when sorting invoices. ×37»"),
    }

    NAME_MISSING = Error("name-missing") {
        summary: "The name is missing or empty, or its key is misspelt.",
        help: Phrase("Add `name:` with the folder's name."),
        bad: Files(&[("billing/SKILL.md", "---\ndescription: Use when sorting invoices.\n---\nSort by date.\n")]),
    }

    NAME_REFUSED = Error("name-refused") {
        summary: "A harness refuses the name, for its length or its characters.",
        help: Phrase("Use up to 64 lower-case Latin letters, digits and hyphens, for the name and its folder alike."),
        bad: Fields("name: billing & refunds"),
        good: Fields("name: billing"),
    }

    FIELD_TYPE = Error("field-type") {
        summary: "A field holds the wrong kind of value, so that a harness drops the skill or loses the setting.",
        help: Phrase("Quote a value that is meant as text, and write a flag as a bare `true` or `false`."),
        bad: Fields("argument-hint: [invoice]"),
        good: Fields("argument-hint: \"[invoice]\""),
    }
}
