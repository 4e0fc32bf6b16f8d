//! Who loses a skill or its words, why, and which characters are at fault.

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_harness::{Cause, Harness, Installation, Outcome, Settings};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::{File, Folder};

use crate::{PATH, analyse, skill, skills, with_descriptions};

/// The harnesses that give a reason for the skill. Each must give `cause` alone, and point at `at_fault`.
#[track_caller]
fn harmed(folder: &Folder, cause: Cause, at_fault: &str) -> String {
    let settings = with_descriptions();
    let (installation, text) = (analyse(folder, &settings), folder.text(PATH).unwrap());
    let mut ids = Vec::new();
    for harness in Harness::REAL {
        let reasons = &installation.catalog(harness).verdicts[PATH].reasons;
        if let Some(reason) = reasons.first() {
            assert_eq!(
                (reasons.len(), reason.cause, &text[reason.span.clone().unwrap()]),
                (1, cause, at_fault),
                "{harness:?}"
            );
            ids.push(harness.id());
        }
    }
    if ids.len() == Harness::REAL.len() { "all".into() } else { ids.join(" ") }
}

#[test]
fn a_slip_in_a_field_has_one_cause_and_one_place() {
    for (fields, cause, at_fault, harnesses) in [
        ("description: Use when: asked", Cause::Yaml, ": ", "pi copilot"),
        ("description: Fix issue #12", Cause::Comment, "#12", "all"),
        ("description: First\nsecond line", Cause::Yaml, "second line", "claude-code codex pi opencode copilot"),
        ("description: \"In C:\\Users\"", Cause::Yaml, "\\U", "claude-code codex pi opencode copilot"),
        ("description: \"Ship\" or \"go\"", Cause::Yaml, "\"", "all"),
        ("description: `git` helpers", Cause::Yaml, "`", "pi opencode copilot"),
        ("description: Before --- after", Cause::EarlyFence, "---", "claude-code"),
        ("description: A.\nargument-hint: [file]", Cause::FieldType, "[file]", "copilot"),
        ("description: A.\nmetadata: none", Cause::FieldType, "none", "codex"),
        ("description: A.\ndescription: B.", Cause::Yaml, "description", "codex pi opencode copilot"),
        ("description: 2024", Cause::FieldType, "2024", "pi opencode copilot"),
        ("description:", Cause::DescriptionMissing, "description:", "all"),
        ("license: MIT", Cause::DescriptionMissing, "---", "all"),
        ("text: &words Sort invoices.\ndescription: *words", Cause::Yaml, "", ""),
        ("description: >\n  One: line\n  # and more", Cause::Yaml, "", ""),
    ] {
        assert_eq!(harmed(&skill(fields, "# Title\n"), cause, at_fault), harnesses, "{fields}");
    }
}

#[test]
fn a_slip_in_the_file_has_one_cause_and_one_place() {
    let fields = "name: billing\ndescription: Sort invoices.\n";
    for (text, cause, at_fault, harnesses) in [
        (format!("\u{feff}---\n{fields}---\n"), Cause::Bom, "\u{feff}", "codex"),
        (format!("\n---\n{fields}---\n"), Cause::TextBeforeFrontmatter, "\n", "all"),
        (format!("---\n{fields}\n# Title\n\nDo it.\n"), Cause::UnclosedFrontmatter, "---", "all"),
        ("# Title\n".into(), Cause::NoFrontmatter, "# Title", "all"),
        (format!("---\n{fields}---\n").replace('\n', "\r\n"), Cause::Yaml, "", ""),
    ] {
        assert_eq!(harmed(&Folder::new("mine", [(PATH, &*text)]), cause, at_fault), harnesses, "{text}");
    }
}

#[test]
fn a_repair_is_not_at_fault_for_a_later_slip() {
    let folder = skill("description: Use when: asked\nhome: \"C:\\Users\"", "");
    let settings = Settings::default();
    let installation = analyse(&folder, &settings);
    for harness in [Harness::ClaudeCode, Harness::Codex, Harness::OpenCode] {
        let span = installation.catalog(harness).verdicts[PATH].reasons[0].span.clone().unwrap();
        assert_eq!(&folder.text(PATH).unwrap()[span], "\\U", "{harness:?}");
    }
}

#[test]
fn a_loss_is_reported_under_names_only_mode() {
    let (folder, settings) = (skill("description: Fix issue #12", ""), Settings::default());
    let installation = analyse(&folder, &settings);
    let verdict = &installation.catalog(Harness::Codex).verdicts[PATH];
    assert_eq!(verdict.outcome, Outcome::NameOnly);
    assert!(verdict.has(Cause::Comment));
    assert_eq!(installation.description(Harness::Codex, PATH).as_deref(), Some("Fix issue"));
}

#[test]
fn manual_only_is_honoured_ignored_or_lost() {
    let offered = |fields: &str| {
        let (folder, settings) = (skill(fields, "# Title"), Settings::default());
        let installation = analyse(&folder, &settings);
        let is_offered = |harness: &Harness| {
            let verdict = &installation.catalog(*harness).verdicts[PATH];
            assert_eq!(verdict.model_can_invoke, verdict.has(Cause::ManualOnlyIgnored), "{harness:?}");
            verdict.model_can_invoke
        };
        Harness::REAL.into_iter().filter(is_offered).map(Harness::id).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(offered("description: A.\ndisable-model-invocation: true"), "codex opencode gemini");
    assert_eq!(offered("description: A.\ndisable-model-invocation: yes"), "codex pi opencode gemini");
    assert_eq!(offered("description: \"A\" b\ndisable-model-invocation: true"), "claude-code gemini");
}

#[test]
fn the_user_types_each_harness_s_own_command() {
    let (folder, settings) = (skill("description: A.\nuser-invocable: false", ""), Settings::default());
    let installation = analyse(&folder, &settings);
    let typed = Harness::REAL
        .map(|harness| installation.catalog(harness).verdicts[PATH].user_types.clone().unwrap_or_default());
    assert_eq!(typed, ["", "$billing", "/skill:billing", "/billing", "/billing", ""]);
}

#[test]
fn settings_switch_off_hide_and_favour() {
    let folder = skills("mine", &["a/SKILL.md", "b/SKILL.md", "c/SKILL.md", "d/SKILL.md"]);
    let one = |path: &str| [path.to_owned()].into();
    let settings = Settings {
        switched_off: one("a/SKILL.md"),
        manual_only: one("b/SKILL.md"),
        often_used: one("d/SKILL.md"),
        // Room for one description.
        windows: [(Harness::ClaudeCode, 212_000)].into(),
        ..Settings::default()
    };
    let installation = analyse(&folder, &settings);
    let outcomes =
        |harness| installation.catalog(harness).verdicts.values().map(|verdict| verdict.outcome).collect::<Vec<_>>();
    assert_eq!(outcomes(Harness::ClaudeCode), [Outcome::Hidden, Outcome::Hidden, Outcome::NameOnly, Outcome::Whole]);
    assert_eq!(outcomes(Harness::Gemini), [Outcome::Hidden, Outcome::Whole, Outcome::Whole, Outcome::Whole]);
}

#[test]
fn opencode_says_that_its_choice_among_equal_names_is_random() {
    let text = "---\nname: twin\ndescription: A.\n---\n";
    let (folder, settings) = (Folder::new("mine", [("a/SKILL.md", text), ("b/SKILL.md", text)]), Settings::default());
    let installation = analyse(&folder, &settings);
    let entries = &installation.catalog(Harness::OpenCode).entries;
    assert!(entries.len() == 1 && entries[0].varies && !entries[0].may_be_absent);
}

#[test]
fn a_namesake_with_no_description_may_take_the_entry_away_in_opencode() {
    let files = [("a/SKILL.md", "---\nname: twin\n---\n"), ("b/SKILL.md", "---\nname: twin\ndescription: A.\n---\n")];
    let (folder, settings) = (Folder::new("mine", files), Settings::default());
    let installation = analyse(&folder, &settings);
    let catalog = installation.catalog(Harness::OpenCode);
    assert!(matches!(&catalog.entries[..], [only] if only.path == "b/SKILL.md" && only.may_be_absent));
    assert!(catalog.verdicts["b/SKILL.md"].reasons[0].message.to_string().ends_with("at times neither is listed"));
}

#[test]
fn the_reference_format_puts_every_value_on_a_line() {
    let (folder, settings) = (skill("description: \"It's <b>\"", ""), Settings::default());
    assert_eq!(
        analyse(&folder, &settings).catalog(Harness::Reference).entries[0].text,
        "<skill>\n<name>\nbilling\n</name>\n<description>\nIt&#x27;s &lt;b&gt;\n</description>\n<location>\n\
         /home/user/project/.agents/skills/billing/SKILL.md\n</location>\n</skill>"
    );
}

#[test]
fn invalid_frontmatter_is_read_as_it_was_meant() {
    let text = "---\r\nName: billing # mine\r\ndescription: Use when: asked\r\nabout bills\r\ntags: [a]\r\n---\r\nBody";
    let author = Frontmatter::of(&File::new(text));
    assert_eq!(
        (author.text("name"), author.text("description")),
        (Some("billing"), Some("Use when: asked about bills"))
    );
    let typed: Vec<&str> = author.fields.iter().map(|field| &text[field.value_span.clone()]).collect();
    assert_eq!(typed, ["billing", "Use when: asked\r\nabout bills", "[a]"]);
    assert_eq!(&text[author.body.clone()], "Body");
}

#[test]
fn two_of_claude_code_s_bundled_skills_cannot_be_replaced() {
    let (folder, settings) = (skills("mine", &["claude-api/SKILL.md", "loop/SKILL.md"]), Settings::default());
    let installation = analyse(&folder, &settings);
    let verdicts = installation.catalog(Harness::ClaudeCode).verdicts.values();
    assert_eq!(verdicts.map(|verdict| verdict.outcome).collect::<Vec<_>>(), [Outcome::Dropped, Outcome::Whole]);
}

#[test]
fn codex_lists_equal_names_in_byte_order_of_path() {
    let text = "---\nname: twin\ndescription: A.\n---\n";
    let (folder, settings) = (Folder::new("mine", [("a/SKILL.md", text), ("a-2/SKILL.md", text)]), Settings::default());
    assert_eq!(analyse(&folder, &settings).catalog(Harness::Codex).entries[0].path, "a-2/SKILL.md");
}

#[test]
fn a_space_that_only_looks_like_one_is_named() {
    let (folder, settings) =
        (Folder::new("a", [("SKILL.md", "---\nname: a\ndescription:\u{a0}Sorts.\n---\n")]), Settings::default());
    let installation = Installation::new(&folder, &settings, |_| None);
    let message = &installation.catalog(Harness::Pi).verdicts["SKILL.md"].reasons[0].message;
    assert!(message.to_string().contains("U+00A0"), "{message}");
}

#[test]
fn a_clash_names_its_rival_and_a_reason_can_speak_of_several_harnesses() {
    let text = |description| format!("---\nname: tides\ndescription: {description}\n---\n");
    let files = [("a/SKILL.md", text("One")), ("b`/SKILL.md", text("Two")), (".c/SKILL.md", text("Three"))];
    let folder = Folder::new("skills", files.each_ref().map(|(path, text)| (*path, text.as_str())));
    let settings = Settings::default();
    let installation = analyse(&folder, &settings);
    let reason = |path: &str| &installation.catalog(Harness::Codex).verdicts[path].reasons;
    assert!(reason("a/SKILL.md").iter().any(|reason| reason.rival.as_deref().is_some_and(|it| it == "b`/SKILL.md")));
    let said = [1, 2].map(|harnesses| reason(".c/SKILL.md")[0].message_for(harnesses).to_string());
    assert_eq!(said, ["it skips the folder `.c`", "each skips the folder `.c`"]);
}

#[test]
fn every_field_that_a_harness_reads_is_known() {
    for key in Harness::ALL.into_iter().flat_map(|harness| harness.profile().fields) {
        assert!(fields::find(FileRole::Skill, key).is_some(), "`{key}` is not in the table");
    }
}
