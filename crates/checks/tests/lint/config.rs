//! `.skillpeek.yaml`.

use skillpeek_checks::lint::{self, Config, Severity};
use skillpeek_harness::Settings;
use skillpeek_source::{File, Folder};

use crate::{BODY, analyse, fix_all, found, rules, skill_text, with_fields};

fn configured(config: &str) -> Folder {
    let mut folder = with_fields("description: Use when: a bill is late");
    folder.files.insert(Config::FILE.into(), File::new(config));
    folder
        .files
        .insert("tax/SKILL.md".into(), File::new(skill_text("name: tax\ndescription: Use when tax is due.", BODY)));
    folder
}

#[test]
fn what_is_switched_off_is_neither_reported_nor_fixed() {
    for config in [
        "off: [invalid-yaml]",
        "\u{feff}off:\r\n  - filler\r\n  - invalid-yaml # later\r\n",
        "off: filler, invalid-yaml",
        "harnesses: [claude-code, codex]",
        "exclude: [./billing/]",
        "exclude: ['BILL*']",
        "exclude: ['**/{billing,old}/*.md']",
        "exclude: ['*.md', '!tax']",
        "rules: {invalid-yaml: off, risky-auto-invoke: error}",
        "overrides:\n  - paths: [billing]\n    off: [invalid-yaml]",
    ] {
        let folder = configured(config);
        assert_eq!(found(&folder), [], "{config}");
        assert_eq!(fix_all(&folder), folder);
    }
    for config in ["", "# nothing yet\n", "off:\n", "exclude: [bill, SKILL.md, '/*.md']", "token-ceiling: 1,000"] {
        assert_eq!(rules(&configured(config)), ["invalid-yaml"], "{config}");
    }
}

#[test]
fn a_bad_config_says_what_is_wrong_and_hides_nothing() {
    for (config, typed, said) in [
        ("off: [invalid-yml]", "invalid-yml", "but `invalid-yaml` is"),
        ("harnesses: [claude]", "claude", "but `claude-code` is"),
        ("harnesses: []", "harnesses", "should name some"),
        ("harness: [pi]", "harness", "but `harnesses` is"),
        ("token-ceiling: lots", "token-ceiling", "whole number"),
        ("exclude: [!old ]", "exclude", "in quotes"),
        ("rules: {invalid-yaml: warn}", "warn", "but `warning` is"),
        ("rules: {invalid-yml: off}", "invalid-yml", "but `invalid-yaml` is"),
        ("rules: [invalid-yaml]", "rules", "`rule: severity`"),
        ("overrides: [{off: [invalid-yaml]}]", "overrides", "needs its `paths`"),
        ("overrides: [{path: [billing], off: [invalid-yaml]}]", "path", "but `paths` is"),
        ("off: [a", "", "not valid YAML"),
        ("- filler", "", "`key: value`"),
    ] {
        let findings = found(&configured(config));
        let [skill, bad] = findings.as_slice() else { panic!("{findings:#?}") };
        assert_eq!(
            (skill.rule.as_str(), bad.rule.as_str(), &config[bad.span.clone()]),
            ("invalid-yaml", "bad-config", typed)
        );
        assert!(bad.message.to_string().contains(said), "{}", bad.message);
    }
}

#[test]
fn the_last_override_that_names_a_rule_gives_its_severity() {
    let with = |overrides: &str| {
        let findings = found(&configured(&format!("rules: {{invalid-yaml: hint}}\noverrides: [{overrides}]")));
        findings.first().map(|finding| finding.severity)
    };
    let (off, warning) = ("{paths: ['**'], off: [invalid-yaml]}", "{paths: ['b*'], rules: {invalid-yaml: warning}}");
    assert_eq!(with("{paths: [tax], off: [invalid-yaml]}"), Some(Severity::Hint));
    assert_eq!(with(&format!("{off}, {warning}, {{paths: [billing], off: [bom]}}")), Some(Severity::Warning));
    assert_eq!(with(&format!("{warning}, {off}")), None);
}

#[test]
fn a_caller_can_bring_its_own_config() {
    let (folder, settings) = (with_fields(""), Settings::default());
    let analysis = analyse(&folder, &settings);
    let over = |ceiling| {
        let mut config = Config::default();
        config.token_ceiling = Some(ceiling);
        lint::linter(&analysis, config).folder()
    };
    assert_eq!((over(1)[0].rule.as_str(), over(1)[0].harnesses.len()), ("token-ceiling", 6));
    assert_eq!(over(1_000), []);
}
