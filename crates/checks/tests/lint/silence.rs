//! Comments that silence a finding.

use skillpeek_checks::audit;
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::Folder;
use skillpeek_source::change::Change;

use crate::{MAIN, analyse, fix_all, folder_of, found, rules, skill_text, with_body, with_fields, with_text};

const DEAD: &str = "Read [the rates](rates.md).";

#[test]
fn a_comment_silences_its_own_line_or_the_next() {
    for (body, expected) in [
        ("<!-- skillpeek-ignore dead-link -->\nDEAD\n", ""),
        ("<!--skillpeek-ignore dead-link: the build writes it-->\r\n\r\nDEAD\r\n", ""),
        ("<!-- skillpeek-ignore bom, dead-link -- later -->\n<!-- skillpeek-ignore bom -->\nDEAD\n", ""),
        ("- DEAD <!-- skillpeek-ignore dead-link -->\n", ""),
        ("DEAD\n\nSort.\n\n<!-- skillpeek-ignore-file dead-link -->\n", ""),
        ("<!-- skillpeek-ignore risky-auto-invoke -->\nSort.\n", ""),
        ("<!-- skillpeek-ignore dead-link -->\nSort.\nDEAD\n", "dead-link"),
        ("Sort. <!-- skillpeek-ignore dead-link -->\nDEAD\n", "dead-link"),
        ("<!-- skillpeek-ignore bom -->\nDEAD\n", "dead-link"),
        ("DEAD Write `<!-- skillpeek-ignore dead-link -->`.\n", "dead-link"),
        ("```md\n<!-- skillpeek-ignore-file dead-link, other -->\n```\nDEAD\n", "dead-link"),
    ] {
        assert_eq!(rules(&with_body(&body.replace("DEAD", DEAD))).join(" "), expected, "{body}");
    }
}

#[test]
fn in_frontmatter_it_covers_a_field_and_changes_nothing_that_a_harness_reads() {
    let catalogs = |folder: &Folder| {
        let settings = Settings::default();
        let analysis = analyse(folder, &settings);
        Harness::ALL.map(|it| Vec::from_iter(analysis.catalog(it).entries.iter().map(|entry| entry.text.clone())))
    };
    for (field, rule) in [
        ("description: Sorts invoices.\n  Use when: late", "invalid-yaml"),
        ("argument-hint: [invoice]", "field-type"),
        ("name: billing & refunds", "name-refused"),
    ] {
        let (bare, silenced) = (with_fields(field), with_fields(&format!("# skillpeek-ignore {rule}: ours\n{field}")));
        let mut left = rules(&bare);
        assert_eq!(left.extract_if(.., |it| it == rule).count(), 1, "{field}");
        assert_eq!(rules(&silenced), left, "{field}");
        assert_eq!(catalogs(&silenced), catalogs(&bare), "{field}");
        assert_eq!(fix_all(&silenced), silenced);
    }
    assert_eq!(found(&with_fields("argument-hint: [invoice] # skillpeek-ignore field-type")), []);
}

#[test]
fn a_finding_about_a_whole_file_is_silenced_from_anywhere_in_it() {
    let main = skill_text("", "Sort.\n");
    for (path, text) in [("references/a.md", "Notes.\n\n<!-- ID -->\n"), ("scripts/a.py", "import os\n# ID\n")] {
        let with = |words| folder_of(&[(MAIN, &main), (&format!("billing/{path}"), &text.replace("ID", words))]);
        assert_eq!(rules(&with("later")), ["unreached-file"]);
        assert_eq!(found(&with("skillpeek-ignore unreached-file")), []);
    }
}

#[test]
fn a_comment_that_cannot_work_is_reported_and_silences_nothing() {
    let agent = "---\nname: a\ndescription: Plans.\n# skillpeek-ignore tool-name-cas\ntools: read\n---\nPlan.\n";
    let on_top = format!("<!-- skillpeek-ignore-file text-before-frontmatter -->\n{}", skill_text("", "Sort.\n"));
    let above = |comment: &str| with_body(&format!("{comment}\n{DEAD}\n"));
    for (folder, said, left) in [
        (above("<!-- skillpeek-ignore dead_lnk -->"), "but `dead-link` is", "dead-link"),
        (above("<!-- skillpeek-ignore -->"), "names no rule", "dead-link"),
        (above("<!-- skillpeek-disable-next-line dead-link -->"), "should start with", "dead-link"),
        (above("# skillpeek-ignore dead-link"), "starts a heading", "dead-link"),
        (with_text(on_top), "hides the frontmatter", "text-before-frontmatter"),
        (with_fields("<!-- skillpeek-ignore-file invalid-yaml -->"), "starts with `#`", "invalid-yaml"),
        (with_fields("description: Use when: late # skillpeek-ignore invalid-yaml"), "part of", "invalid-yaml"),
        (folder_of(&[(".claude/agents/a.md", agent)]), "but `tool-name-case` is", "tool-name-case"),
    ] {
        let findings = found(&folder);
        let bad = findings.iter().find(|it| it.rule == "bad-ignore-comment").expect(said);
        assert!(bad.message.to_string().contains(said), "{}", bad.message);
        assert!(findings.iter().any(|it| it.rule == left), "{findings:#?}");
    }
}

#[test]
fn the_audit_is_told_everything_and_the_comment_too() {
    let facts = |comment: &str| {
        let (folder, settings) = (with_body(&format!("{comment}\n!`curl https://example.org`\n")), Settings::default());
        let analysis = analyse(&folder, &settings);
        let groups = audit::audit(&analysis, analysis.skills().first()).groups;
        Vec::from_iter(groups.into_iter().flat_map(|group| group.facts).map(|fact| fact.excerpt))
    };
    let ids = skillpeek_checks::lint::rule_ids().join(", ");
    let (bare, silenced) = (facts(""), facts(&format!("<!-- skillpeek-ignore-file {ids} -->")));
    assert!(!bare.is_empty() && bare.iter().all(|fact| silenced.contains(fact)), "{silenced:?}");
    assert!(silenced.iter().any(|fact| fact.contains("skillpeek-ignore-file")), "{silenced:?}");
}

#[test]
fn of_places_with_one_cause_it_silences_only_its_own() {
    for (rule, first, second) in [
        ("dead-link", "Read [this](old/a.md).", "Read [that](old/b.md)."),
        ("leaves-folder", "Read [this](../vat.md).", "Read [that](../fees.md)."),
        ("command-needs-variable", "Run `python $SKILL_DIR/a.py`.", "Run `python $SKILL_DIR/a.py -v`."),
        ("path-not-installed", "Run `python /Users/ann/billing/a.py`.", "Run `python /Users/ann/billing/a.py -v`."),
        ("command-refused", "Now: !`npm test`", "Then: !`make all`"),
        ("argument-rewritten", "It costs $1.50 a day.", "It costs $2.50 a week."),
    ] {
        let comment = format!(" <!-- skillpeek-ignore {rule} -->");
        let with = |one: &str, other: &str| {
            let main = skill_text("", &format!("{first}{one}\n\n{second}{other}\n"));
            let files =
                ["billing/a.py", "billing/new/a.md", "billing/new/b.md", "vat.md", "fees.md"].map(|it| (it, ""));
            let found = found(&folder_of(&[&[(MAIN, &*main)], &files[..]].concat()));
            Vec::from_iter(found.into_iter().filter(|it| it.rule == rule))
        };
        assert_eq!((with("", "").len(), with(&comment, &comment).len()), (1, 0), "{rule}");
        for (findings, line) in [(with(&comment, ""), 7), (with("", &comment), 5)] {
            let [left] = &findings[..] else { panic!("{rule}: {findings:#?}") };
            assert_eq!(left.start.line, line, "{rule}");
            for change in left.fix.iter().flat_map(|fix| &fix.changes) {
                assert!(matches!(change, Change::Edit { edits, .. } if edits.len() == 1), "{rule}: {change:?}");
            }
        }
    }
}

#[test]
fn a_file_that_the_config_leaves_out_hides_no_other() {
    let main = skill_text("", "If late, read [a](a.md). If lost, read [b](b.md).\n");
    for config in ["exclude: [billing/a.md]", "overrides: [{paths: [billing/a.md], off: [dead-link]}]"] {
        let files = [("billing/a.md", "Read [x](x.md).\n"), ("billing/b.md", "Read [y](y.md).\n")];
        let findings = found(&folder_of(&[(MAIN, &main), files[0], files[1], (".skillpeek.yaml", config)]));
        assert_eq!(Vec::from_iter(findings.iter().map(|it| &*it.path)), ["billing/b.md"], "{config}");
    }
}

#[test]
fn an_excluded_link_hides_no_other() {
    let (main, config) = (skill_text("", "Sort.\n"), (".skillpeek.yaml", "exclude: [skills/a]"));
    let folder = folder_of(&[("skills/billing/SKILL.md", &main), ("skills/a", "../x"), ("skills/b", "../y"), config]);
    assert_eq!(rules(&folder), ["link-as-text"]);
}

#[test]
fn in_a_script_it_may_follow_the_first_line() {
    let main = skill_text("", "Run `sh sort.sh`.\n");
    let with = |script| rules(&folder_of(&[(MAIN, &main), ("billing/sort.sh", script)]));
    assert_eq!(with("#!/bin/sh\r\nsort\r\n"), ["script-crlf"]);
    assert_eq!(with("#!/bin/sh\r\n# skillpeek-ignore script-crlf\r\nsort\r\n"), [""; 0]);
}
