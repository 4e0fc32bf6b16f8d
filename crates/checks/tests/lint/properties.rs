//! What holds for any input. `LINT_CASES` makes the run longer.

use skillpeek_checks::editor;
use skillpeek_checks::lint;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;
use skillpeek_source::lines::Span;

use crate::{MAIN, analyse, fix_all, promises, skill_text};

const SEEDS: &[&str] = &[
    "description: Use when: bill #12\nis late\nargument-hint: [a] [b]",
    "description: \"Use for C:\\Users\"\nmetadata:\n\tnote: a: b\nversion: 1",
    "description: |\n  Удаляет счета.\ndisable_model_invocation: yes\ntriggers: [a]",
    "name: 404\nDescription: 'It's'\nUse when: x\ndisable-model-invocation: \"true\"",
];
const BODY: &str = "# Title\n\nCosts $5. See [a](references/A.md), {baseDir}/x.\n\n```sh\necho $1 !`ls`\n```\n";
const PIECES: &[&str] = &[
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    "---",
    "\n---\n",
    ": ",
    ":",
    "：",
    " #",
    " # ",
    "\"",
    "'",
    "\\",
    "\t",
    "  ",
    "[",
    "]",
    "{",
    "}",
    "|",
    ">",
    "- ",
    "*",
    "&",
    "!",
    "`",
    "```",
    "$1",
    "é",
    "🧾",
    "\u{feff}",
    "\u{1b}",
    "\u{a0}",
    "\u{2028}",
    "name",
    "description",
    "name: a\n",
    "description: ",
    "metadata:\n",
    "name\tdescription\n",
    "<!--",
    "-->",
    "## ",
];

fn mutated(random: &mut fastrand::Rng) -> Vec<u8> {
    let mut text = skill_text(random.choice(SEEDS).unwrap(), BODY);
    for _ in 0..random.usize(..6) {
        let start = text.floor_char_boundary(random.usize(..=text.len()) * random.usize(..4).min(1));
        let end = text.floor_char_boundary(start + random.usize(..2) * random.usize(..12));
        text.replace_range(start..end, if random.usize(..4) == 0 { "" } else { random.choice(PIECES).unwrap() });
    }
    match random.usize(..12) {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => text.chars().map(|c| c as u8).collect(),
        2 => text.replace('\n', "\r\n").into_bytes(),
        _ => text.into_bytes(),
    }
}

#[test]
fn spans_fit_and_fixes_apply_settle_and_keep_the_words() {
    let cases = std::env::var("LINT_CASES").map_or(1_000, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let mut random = fastrand::Rng::with_seed(seed);
        let folder = Folder::new("skills", [(MAIN, mutated(&mut random)), ("billing/references/a.md", Vec::new())]);
        let (text, settings) = (folder.text(MAIN).unwrap_or_default(), Settings::default());
        let analysis = analyse(&folder, &settings);
        let skill = analysis.skill(MAIN).unwrap();
        let fits = |path: &str, span: &Span| folder.text(path).unwrap_or_default().get(span.clone()).is_some();
        for finding in lint::in_skill(&analysis, skill).into_iter().chain(lint::in_upload(&analysis, skill)) {
            assert!(fits(&finding.path, &finding.span), "{text:?} {finding:?}");
            if let Some(fix) = &finding.fix {
                assert!(!lint::preview(&folder, &fix.changes).is_empty(), "{text:?} {fix:?}");
            }
        }
        let offset = text.floor_char_boundary(random.usize(..=text.len()));
        assert!(editor::complete(&folder, Some(skill), MAIN, offset).is_none_or(|found| fits(MAIN, &found.span)));
        assert!(editor::help(&folder, MAIN, offset).is_none_or(|help| fits(MAIN, &help.span)));

        let fixed = fix_all(&folder);
        promises::hold(&folder, &fixed, &settings);
        let after = fixed.text(MAIN).unwrap_or_default();
        for word in ["bill", "late", "Users", "note", "счета", "Title", "Costs", "echo"] {
            assert!(!text.contains(word) || after.contains(word), "{text:?} became {after:?}");
        }
    }
}
