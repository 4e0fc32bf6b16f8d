//! Nothing passes because it was never looked at.

use crate::{BODY, MAIN, fix_one, folder_of, found, rules, skill_text};

#[test]
fn a_misnamed_main_file_is_an_error_that_a_rename_mends() {
    let (billing, tax) = (skill_text("", BODY), skill_text("name: tax\ndescription: Use when tax is due.", BODY));
    for name in [
        "SKILL.md.txt",
        "SKILL.md.md",
        "SKILLS.md",
        "SKILL.markdown",
        "SKIL.md",
        "SKILL (1).md",
        "SKILL.md ",
        "SKILL",
        "SКILL.md",
        "tax.md",
        "tax.skill.md",
        "README.md",
    ] {
        let folder = folder_of(&[(MAIN, &billing), (&format!("tax/{name}"), &tax)]);
        let findings = found(&folder);
        let [finding] = &findings[..] else { panic!("{name}: {findings:#?}") };
        assert_eq!((&*finding.rule, &*finding.path), ("file-name", &*format!("tax/{name}")));
        assert_eq!(found(&fix_one(&folder, "file-name")), [], "{name}");
    }
    assert_eq!(rules(&folder_of(&[(".claude/skills/tax/SKILL.md.txt", "Work out the tax.")])), ["file-name"]);
}

#[test]
fn what_is_named_so_on_purpose_is_left() {
    let (billing, tax) = (skill_text("", BODY), skill_text("name: tax", BODY));
    for (path, text) in [
        ("tax/SKILL.md.off", &*tax),
        ("tax/SKILL.template.md", &tax),
        ("billing/examples/SKILL.md.txt", &tax),
        ("node_modules/tax/SKILL.md.txt", &tax),
        ("docs/skills.md", "# About skills\n"),
        ("docs/taxes.md", &tax),
    ] {
        assert!(!rules(&folder_of(&[(MAIN, &billing), (path, text)])).contains(&"file-name".into()), "{path}");
    }
}

#[test]
fn excluding_everything_is_an_error() {
    let (skill, agent) = (skill_text("", BODY), "---\nname: a\ndescription: Plans.\n---\nPlan.\n");
    let with = |config| folder_of(&[(MAIN, &skill), (".claude/agents/a.md", agent), (".skillpeek.yaml", config)]);
    for config in ["exclude: [billing, .claude]", "exclude: ['**']", "exclude: ['*.md']"] {
        assert_eq!(rules(&with(config)), ["not-checked"], "{config}");
    }
    assert_eq!(found(&with("exclude: [billing]")), []);
}

#[test]
fn a_config_under_another_name_is_read_or_reported() {
    let (skill, off) = (skill_text("description: Use when: late", BODY), "off: [invalid-yaml]");
    assert_eq!(found(&folder_of(&[(MAIN, &skill), (".skillpeek.yml", off)])), []);
    for name in ["skillpeek.yaml", ".skillpeek.json", ".skillpeekrc"] {
        assert_eq!(rules(&folder_of(&[(MAIN, &skill), (name, off)])), ["invalid-yaml", "bad-config"], "{name}");
    }
    let both = found(&folder_of(&[(MAIN, &skill), (".skillpeek.yaml", off), (".skillpeek.yml", "")]));
    assert_eq!(Vec::from_iter(both.iter().map(|it| &*it.path)), [".skillpeek.yml"]);
}
