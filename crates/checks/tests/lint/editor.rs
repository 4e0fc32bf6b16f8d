//! Completion and help. In each text, `‸` is the cursor.

use skillpeek_checks::editor;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use crate::{MAIN, analyse, folder_of};

fn open(path: &str, text: &str) -> (Folder, usize) {
    let files = [
        (MAIN, ""),
        ("billing/references/tax codes.md", ""),
        ("billing/scripts/sort.py", ""),
        (path, &text.replace('‸', "")),
    ];
    (folder_of(&files), text.find('‸').unwrap())
}

/// The line after taking each offer.
fn completed(path: &str, text: &str) -> Vec<String> {
    let ((folder, offset), settings) = (open(path, text), Settings::default());
    let analysis = analyse(&folder, &settings);
    let Some(found) = editor::complete(&folder, analysis.skill(MAIN), path, offset) else { return Vec::new() };
    let text = folder.text(path).unwrap();
    let line = folder.files[path].lines().around(text, offset);
    let take = |insert: &str| [&text[line.start..found.span.start], insert, &text[found.span.end..line.end]].concat();
    found.items.iter().map(|item| take(&item.insert)).collect()
}

#[test]
fn fields_and_values() {
    assert_eq!(completed(MAIN, "---\r\nname: a\r\ndisab‸\r\n---\r\n"), ["disable-model-invocation: "]);
    assert_eq!(completed(MAIN, "---\nDesc‸x: a\n---\n"), ["description: a"]);
    assert_eq!(completed(MAIN, "---\nname: a\nna‸\n---\n"), [""; 0]);
    assert_eq!(completed(MAIN, "---\nname: a\n‸")[0], "description: ");
    assert_eq!(completed(MAIN, "---\nname: ‸\n---\n"), ["name: billing"]);
    assert_eq!(completed(MAIN, "---\nuser-invocable:‸\n---\n"), ["user-invocable: true", "user-invocable: false"]);
    assert_eq!(completed(MAIN, "---\nallowed-tools: Read, Gr‸\n---\n"), ["allowed-tools: Read, Grep"]);
    assert_eq!(completed(MAIN, "---\nallowed-tools:\n  - Ba‸\n---\n"), ["  - Bash"]);
    assert_eq!(completed(MAIN, "---\ndescription: t‸\n---\n"), [""; 0]);
    assert_eq!(completed(".claude/agents/a.md", "---\nto‸\n---\n"), ["tools: "]);
    assert_eq!(completed("billing/agents/a.md", "---\nto‸\n---\n"), [""; 0]);
}

#[test]
fn paths() {
    assert_eq!(completed(MAIN, "Run `so‸`"), ["Run `scripts/sort.py`"]);
    assert_eq!(completed(MAIN, "Run ${CLAUDE_SKILL_DIR}/scr‸"), ["Run ${CLAUDE_SKILL_DIR}/scripts/sort.py"]);
    assert_eq!(completed(MAIN, "[a](./ref‸)"), ["[a](./references/tax%20codes.md)"]);
    assert_eq!(completed("billing/references/a.md", "[a](so‸)"), ["[a](../scripts/sort.py)"]);
    assert_eq!(completed(MAIN, "Then so‸"), [""; 0]);
}

#[test]
fn help_says_who_reads_a_field() {
    let help = |text| {
        let (folder, offset) = open(MAIN, text);
        editor::help(&folder, MAIN, offset).map(|help| help.text.to_string())
    };
    assert!(help("---\nuser-in‸vocable: false\n---\n").unwrap().ends_with("read only by Claude Code and Copilot CLI."));
    assert!(help("---\nallowed‸Tools: Read\n---\n").unwrap().ends_with("The nearest is `allowed-tools`."));
    assert_eq!(help("---\nname: a\n---\nna‸me: a"), None);
}
