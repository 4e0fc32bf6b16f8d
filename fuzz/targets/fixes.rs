//! Findings, their fixes, and the editor's help.
#![no_main]

#[path = "../../crates/checks/tests/lint/promises.rs"]
mod promises;

use skillpeek_checks::editor;
use skillpeek_checks::lint;
use skillpeek_fuzz::{analyse, assert_fits_file, input};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (folder, settings) = input(data);
    let analysis = analyse(&folder, &settings);
    let mut findings = lint::in_folder(&analysis);
    for skill in analysis.skills() {
        findings.extend(lint::in_skill(&analysis, skill));
        findings.extend(lint::in_upload(&analysis, skill));
        if let Ok(changes) = lint::make_manual_only(&analysis, &[&skill.path]).remove(0) {
            let mut changed = folder.clone();
            changed.apply(&changes).expect("manual-only applies");
            promises::hides(&changed, &settings, &skill.path);
        }

        let text = folder.text(&skill.path).unwrap_or_default();
        let cursor = text.floor_char_boundary(usize::from(data[0]));
        let completed = editor::complete(&folder, Some(skill), &skill.path, cursor).map(|found| found.span);
        for span in completed.iter().chain(&editor::help(&folder, &skill.path, cursor).map(|help| help.span)) {
            assert_fits_file(&folder, &skill.path, span);
        }
    }
    for finding in findings {
        assert_fits_file(&folder, &finding.path, &finding.span);
        if let Some(fix) = finding.fix {
            let mut fixed = folder.clone();
            assert_eq!(fixed.apply(&fix.changes), Ok(()), "the fix of {}", finding.rule);
            assert!(fixed != folder, "the fix of {} changes nothing", finding.rule);
            lint::preview(&folder, &fix.changes);
        }
    }
    promises::hold(&folder, &lint::fix_all(&analysis, None), &settings);
});
