//! What claude.ai refuses is said on packing, and only then.

use skillpeek_checks::lint;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use crate::{BODY, MAIN, analyse, folder_of, found, skill_text, with_fields, with_text};

fn refusals(folder: &Folder) -> Vec<String> {
    let settings = Settings::default();
    let analysis = analyse(folder, &settings);
    lint::in_upload(&analysis, &analysis.skills()[0]).iter().map(|finding| finding.message.to_string()).collect()
}

#[test]
fn each_fault_is_one_refusal() {
    let beside = |path| folder_of(&[(MAIN, &skill_text("", BODY)), (path, r#"{"name": "billing"}"#)]);
    for (folder, part) in [
        (with_fields("name: My Skill"), "`My Skill` is not up to 64"),
        (with_fields("name: счета"), "Latin letters"),
        (with_fields("name: invoices"), "the folder is `billing`"),
        (with_fields("name: 404"), "not text"),
        (with_fields(&format!("description: {}", "é".repeat(1025))), "1,025 characters"),
        (with_fields("description:"), "no `description`"),
        (with_fields("description: Use when: asked."), "starts a map"),
        (with_text("# Hello\n"), "does not start with frontmatter"),
        (with_text(format!("\n{}", skill_text("", BODY))), "does not start with frontmatter"),
        (beside("billing/.claude-plugin/plugin.json"), "a plugin's manifest"),
        (beside("billing/assets/Inter[wght].ttf"), "brackets"),
    ] {
        let refusals = refusals(&folder);
        assert!(matches!(&refusals[..], [only] if only.contains(part)), "{part}: {refusals:?}");
        assert!(found(&folder).iter().all(|finding| !finding.rule.starts_with("upload")), "{part}");
    }
    assert_eq!(refusals(&with_fields(&format!("description: {}", "é".repeat(1024)))), [""; 0]);
}
