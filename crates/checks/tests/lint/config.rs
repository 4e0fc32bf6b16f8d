//! `.skillpeek.yaml`.

use skillpeek_checks::lint::{self, Config};
use skillpeek_harness::Settings;
use skillpeek_source::{File, Folder};

use crate::{analyse, fix_all, found, rules, with_fields};

fn configured(config: &str) -> Folder {
    let mut folder = with_fields("description: Use when: a bill is late");
    folder.files.insert(Config::FILE.into(), File::new(config));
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
    ] {
        let folder = configured(config);
        assert_eq!(found(&folder), [], "{config}");
        assert_eq!(fix_all(&folder), folder);
    }
    for config in ["", "# nothing yet\n", "off:\n", "exclude: [bill]", "token-ceiling: 1,000"] {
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
        ("exclude: [\"*/old\"]", "*/old", "pattern"),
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
fn a_caller_can_bring_its_own_config() {
    let (folder, settings) = (with_fields(""), Settings::default());
    let analysis = analyse(&folder, &settings);
    let over = |ceiling| lint::linter(&analysis, Config { token_ceiling: Some(ceiling), ..Config::default() }).folder();
    assert_eq!((over(1)[0].rule.as_str(), over(1)[0].harnesses.len()), ("token-ceiling", 6));
    assert_eq!(over(1_000), []);
}
