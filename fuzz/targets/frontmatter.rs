//! Frontmatter, and everything that the harnesses make of it.
#![no_main]

use skillpeek_checks::{Analysis, routing};
use skillpeek_fuzz::{analyse, assert_fits, assert_fits_file, input};
use skillpeek_harness::{Caller, Harness, Marked, Part, hazards, subagents};
use skillpeek_source::File;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_views::library;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (folder, settings) = input(data);
    folder.files.values().for_each(check_frontmatter);
    let analysis = analyse(&folder, &settings);
    for harness in Harness::ALL {
        check_catalog(&analysis, harness);
        check_skills(&analysis, harness);
    }
    subagents::list_parts(&analysis);
    skillpeek_checks::wiring::graph(&analysis);
    routing::router(&analysis, None).rank("sort the invoices");
});

fn check_frontmatter(file: &File) {
    let (text, front) = (file.text().unwrap_or_default(), Frontmatter::of(file));
    for span in [&front.before, &front.yaml, &front.body].into_iter().chain(&front.open).chain(&front.close) {
        assert_fits(text, span);
    }
    for field in &front.fields {
        let mistake = field.mistake.as_ref().map(|mistake| &mistake.span);
        for span in [&field.key_span, &field.value_span, &field.span()].into_iter().chain(&field.comment).chain(mistake)
        {
            assert_fits(text, span);
        }
    }
}

fn check_catalog(analysis: &Analysis, harness: Harness) {
    let catalog = analysis.catalog(harness);
    for entry in &catalog.entries {
        assert_fits(&entry.text, &entry.description_at);
    }
    for (path, verdict) in &catalog.verdicts {
        assert!(verdict.entry.is_none_or(|entry| entry < catalog.entries.len()));
        for span in verdict.reasons.iter().flat_map(|reason| &reason.span) {
            assert_fits_file(analysis.folder, path, span);
        }
    }
    library::catalog_cost(analysis, harness);
}

fn check_skills(analysis: &Analysis, harness: Harness) {
    for skill in analysis.skills() {
        let source = analysis.folder.text(&skill.path).unwrap_or_default();
        analysis.marked_entry(harness, skill).inspect(|entry| check_marks(entry, source));
        for by in [Caller::Model, Caller::User] {
            let activation = analysis.activation(harness, skill, by);
            for part in activation.parts.iter().chain(&activation.sent()) {
                if let Part::Text(marked) = part {
                    check_marks(marked, source);
                }
            }
        }
        for hazard in hazards::of(analysis, harness, &skill.path) {
            assert_fits(source, &hazard.source);
        }
    }
}

fn check_marks(marked: &Marked, source: &str) {
    for mark in &marked.marks {
        assert_fits(&marked.text, &mark.range);
        if let Some(span) = &mark.source {
            assert_fits(source, span);
        }
    }
}
