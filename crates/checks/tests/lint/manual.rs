//! Runs every rule's samples, and writes docs/rules.md from them when `UPDATE_DOCS` is set.

use std::fmt::Write;

use skillpeek_checks::lint::{self, Finding, Rule, Sample};
use skillpeek_harness::{Placement, Settings};
use skillpeek_source::paths::{file_name, parent};
use skillpeek_source::symlink::{LinkState, Symlink};
use skillpeek_source::{File, Folder};

use crate::{BODY, DESCRIPTION, MAIN, analyse, lint_with, skill_text};

const INTRO: &str = "# Rules

<!-- Generated from the rules: UPDATE_DOCS=1 cargo test -p skillpeek-checks --test lint manual -->

[Lint](lint.md) explains the severities, the fixes and how to switch a rule off. The tests run every sample below.
In a sample, `…` is sound frontmatter, `«ab×3»` is `ababab`, and `#` in a path is a counter.
";

fn repeat(text: &str) -> String {
    let Some((before, rest)) = text.split_once('«') else { return text.to_owned() };
    let (repeated, after) = rest.split_once('»').unwrap();
    let (piece, times) = repeated.rsplit_once('×').unwrap();
    [before, &piece.repeat(times.parse().unwrap()), &repeat(after)].concat()
}

fn file(path: &str, text: &str, note: &str) -> File {
    let text = match text.strip_prefix('…') {
        Some(body) => {
            let name = file_name(parent(path)).trim_start_matches('.');
            format!("---\nname: {name}\n{DESCRIPTION}\n---\n{}", if body.is_empty() { BODY } else { body })
        }
        None => text.to_owned(),
    };
    let text = repeat(&text);
    if note == "unread" {
        return File::unread(text.len() as u64);
    }
    let mut file = File::new(match note {
        "CRLF" => text.replace('\n', "\r\n").into_bytes(),
        "BOM" => format!("\u{feff}{text}").into_bytes(),
        "UTF-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into_bytes(),
    });
    file.mode_is_known = note == "mode 644";
    file
}

fn build(sample: &Sample) -> (Folder, Settings) {
    let (mut folder, mut settings) = (Folder { name: "skills".into(), ..Folder::default() }, Settings::default());
    let files = match *sample {
        Sample::Fields(fields) => vec![(MAIN, skill_text(fields, BODY))],
        Sample::Body(body) => vec![(MAIN, skill_text("", body))],
        Sample::Files(files) => files.iter().map(|(path, text)| (*path, (*text).to_owned())).collect(),
    };
    for (path, text) in files {
        let (path, note) = path.trim_end_matches(')').split_once(" (").unwrap_or((path, ""));
        if note == "as root" {
            settings.placement = Some(Placement::Root);
        } else if note == "dangling link" {
            folder.links.insert(path.to_owned(), Symlink { target: text, state: LinkState::Dangling });
            continue;
        }
        for number in 1..=note.strip_prefix('×').map_or(1, |copies| copies.parse().unwrap()) {
            let path = path.replace('#', &number.to_string());
            folder.files.insert(path.clone(), file(&path, &text, note));
            folder.links.extend((note == "link").then(|| (path, Symlink::to("../elsewhere.md"))));
        }
    }
    (folder, settings)
}

fn findings_of(rule: &Rule, folder: &Folder, settings: &Settings) -> Vec<Finding> {
    let analysis = analyse(folder, settings);
    let packaging = analysis.skills().iter().flat_map(|skill| lint::in_upload(&analysis, skill));
    lint_with(folder, settings).into_iter().chain(packaging).filter(|finding| finding.rule == rule.id).collect()
}

#[test]
fn ids_are_unique() {
    for rule in lint::rules() {
        assert_eq!(lint::rules().filter(|other| other.id == rule.id).count(), 1, "{}", rule.id);
    }
}

#[test]
fn good_samples_pass() {
    for rule in lint::rules() {
        let (folder, settings) = build(&rule.good);
        assert!(folder.files.keys().any(|path| path.ends_with(".md")), "{}", rule.id);
        assert_eq!(findings_of(rule, &folder, &settings), [], "{}", rule.id);
    }
}

#[test]
fn bad_samples_are_found_and_their_fixes_settle() {
    for rule in lint::rules() {
        let (mut folder, settings) = build(&rule.bad);
        let found = findings_of(rule, &folder, &settings);
        let first = found.first().unwrap_or_else(|| panic!("{} misses its own sample", rule.id));
        assert!(!first.help.is_empty() && first.message.to_string().ends_with('.'), "{first:?}");
        let fixed = lint::fix_all(&analyse(&folder, &settings), None);
        assert_eq!(lint::fix_all(&analyse(&fixed, &settings), None), fixed, "{}", rule.id);
        if let Some(fix) = &first.fix {
            assert!(!lint::preview(&folder, &fix.changes).is_empty(), "{}", rule.id);
            folder.apply(&fix.changes).unwrap();
            let left = findings_of(rule, &folder, &settings);
            assert!(left.iter().all(|finding| finding.message != first.message), "{left:?}");
        }
    }
}

fn show(manual: &mut String, label: &str, sample: &Sample) {
    let language = match sample {
        Sample::Fields(_) => "yaml",
        Sample::Body(_) => "markdown",
        Sample::Files(_) => "text",
    };
    let text = sample.text();
    let fence = if text.contains("```") { "````" } else { "```" };
    write!(manual, "\n{label}:\n\n{fence}{language}\n{text}\n{fence}\n").unwrap();
}

fn manual() -> String {
    let mut manual = INTRO.to_owned();
    for (family, rules) in lint::FAMILIES {
        write!(manual, "\n- **{family}:**").unwrap();
        rules.iter().copied().flatten().for_each(|rule| write!(manual, " [{0}](#{0})", rule.id).unwrap());
    }
    manual.push('\n');
    for (family, rules) in lint::FAMILIES {
        write!(manual, "\n## {family}\n").unwrap();
        for rule in rules.iter().copied().flatten() {
            let (folder, settings) = build(&rule.bad);
            let fix = findings_of(rule, &folder, &settings).into_iter().find_map(|finding| finding.fix);
            let fix = fix.map_or(String::new(), |fix| {
                format!(" · {} here: {}", if fix.is_safe() { "Safe fix" } else { "Fix on request" }, fix.title)
            });
            let Rule { id, summary, origin, .. } = rule;
            write!(manual, "\n### {id}\n\n{summary}\n\n**{}** · {origin}{fix}\n", rule.severity.label()).unwrap();
            show(&mut manual, "Reported", &rule.bad);
            show(&mut manual, "Accepted", &rule.good);
        }
    }
    manual
}

/// `path` is from the repository's top.
pub fn keep_current(path: &str, text: &str) {
    let file = format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, text).unwrap();
    }
    let is_current = std::fs::read_to_string(file).unwrap().replace("\r\n", "\n") == text;
    assert!(is_current, "{path} is stale: run this test with UPDATE_DOCS=1");
}

#[test]
fn the_manual_is_current() {
    keep_current("docs/rules.md", &manual());
}
