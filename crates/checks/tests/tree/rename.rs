//! Moving files and folders.

use skillpeek_checks::{Analysis, tree};
use skillpeek_harness::Settings;
use skillpeek_source::Folder;
use skillpeek_source::change::ChangeError;

use crate::{FRONTMATTER, skill};

pub fn renamed(folder: &Folder, from: &str, to: &str) -> Result<Folder, ChangeError> {
    let changes = tree::rename(&Analysis::new(folder, &Settings::default(), |_| None), from, to)?;
    let mut folder = folder.clone();
    folder.apply(&changes).expect("the changes fit the folder");
    Ok(folder)
}

fn assert_bodies(from: &str, to: &str, file: &str, cases: &[(&str, &str)]) {
    for (before, after) in cases {
        let folder = renamed(&skill(before, &[(file, "")]), from, to).unwrap();
        assert_eq!(folder.text("SKILL.md").unwrap().strip_prefix(FRONTMATTER), Some(*after));
        assert!(folder.files.contains_key(&file.replacen(from, to, 1)));
    }
}

#[test]
fn each_reference_keeps_its_style() {
    assert_bodies(
        "scripts/plot.py",
        "tools/draw.py",
        "scripts/plot.py",
        &[
            ("`scripts/plot.py` and `plot.py`\r\n", "`tools/draw.py` and `draw.py`\r\n"),
            ("[scripts/plot.py](./scripts/plot.py#L3)", "[tools/draw.py](./tools/draw.py#L3)"),
            ("${CLAUDE_SKILL_DIR}/scripts/plot.py", "${CLAUDE_SKILL_DIR}/tools/draw.py"),
            ("~/.claude/skills/tides/scripts/plot.py", "~/.claude/skills/tides/tools/draw.py"),
            (".\\scripts\\plot.py", ".\\tools\\draw.py"),
            ("`python -m scripts.plot`", "`python -m tools.draw`"),
            ("`src/plot.py` https://x.org/scripts/plot.py", "`src/plot.py` https://x.org/scripts/plot.py"),
            ("[scripts/plot.py](https://x.org)", "[scripts/plot.py](https://x.org)"),
        ],
    );
    assert_bodies(
        "a.md",
        "my notes/b (1).md",
        "a.md",
        &[(
            "[x](a.md) [y](<a.md>) `a.md`",
            "[x](my%20notes/b%20%281%29.md) [y](<my notes/b (1).md>) `my notes/b (1).md`",
        )],
    );
}

#[test]
fn a_folder_moves_with_its_globs() {
    assert_bodies(
        "rules",
        "references/laws",
        "rules/a.md",
        &[(
            "`rules/`, `rules/*.md`, `rules/<name>.md`, `rules/a.md`, `a.md`",
            "`references/laws/`, `references/laws/*.md`, `references/laws/<name>.md`, `references/laws/a.md`, `a.md`",
        )],
    );
}

#[test]
fn a_moved_file_keeps_its_own_links_alive() {
    let folder = skill(
        "",
        &[
            ("notes.md", "[a](references/a.md) [up](SKILL.md) `python scripts/x.py`"),
            ("references/a.md", "[n](../notes.md)"),
            ("scripts/x.py", ""),
        ],
    );
    let folder = renamed(&folder, "notes.md", "references/notes.md").unwrap();
    assert_eq!(folder.text("references/notes.md"), Some("[a](a.md) [up](../SKILL.md) `python scripts/x.py`"));
    assert_eq!(folder.text("references/a.md"), Some("[n](notes.md)"));
}

#[test]
fn scripts_still_find_what_they_use() {
    for (script, before, from, to, after) in [
        ("s/main.py", "import util\nutil.f()", "s/util.py", "s/tools.py", "import tools as util\nutil.f()"),
        ("s/main.py", "from util import f", "s/util.py", "s/lib/tools.py", "from lib.tools import f"),
        ("s/main.py", "from . import util, os", "s/util.py", "s/tools.py", "from . import tools as util, os"),
        ("s/main.py", "from .util import f", "s/util.py", "lib/util.py", "from ..lib.util import f"),
        ("s/main.py", "from pkg import util as u", "s/pkg/util.py", "s/lib/tools.py", "from lib import tools as u"),
        ("s/main.py", "ROOT / 'assets' / 'a.svg'", "assets/a.svg", "img/b.svg", "ROOT / 'img' / 'b.svg'"),
        ("s/main.js", "require('./util')", "s/util.js", "lib/tools.js", "require('../lib/tools')"),
        ("s/main.ts", "import '../util.js'", "util.ts", "s/tools.ts", "import './tools.js'"),
        ("s/main.sh", ". \"$DIR/util.sh\"", "s/util.sh", "s/lib/util.sh", ". \"$DIR/lib/util.sh\""),
    ] {
        let folder = renamed(&skill("", &[(script, before), (from, "")]), from, to).unwrap();
        assert_eq!(folder.text(script), Some(after));
    }
}

#[test]
fn the_rest_of_a_library_follows() {
    let folder = Folder::new(
        "all",
        [
            ("README.md", "[tides](skills/tides/SKILL.md)"),
            ("skills/tides/SKILL.md", "`.claude/skills/tides/a.md` [a](a.md) [moon](../moon/SKILL.md)"),
            ("skills/tides/a.md", ""),
            ("skills/moon/SKILL.md", "[a](../tides/a.md) `a.md`"),
        ],
    );
    let folder = renamed(&folder, "skills/tides", "skills/sea").unwrap();
    assert_eq!(folder.text("README.md"), Some("[tides](skills/sea/SKILL.md)"));
    assert_eq!(
        folder.text("skills/sea/SKILL.md"),
        Some("`.claude/skills/sea/a.md` [a](a.md) [moon](../moon/SKILL.md)")
    );
    assert_eq!(folder.text("skills/moon/SKILL.md"), Some("[a](../sea/a.md) `a.md`"));
}

#[test]
fn nothing_is_overwritten_or_sent_outside() {
    let folder = skill("", &[("a.md", ""), ("d/b.md", "")]);
    let error = |from, to| renamed(&folder, from, to).unwrap_err();
    assert_eq!(error("a.md", "d/b.md"), ChangeError::Taken("d/b.md".into()));
    assert_eq!(error("a.md", "d"), ChangeError::Taken("d".into()));
    assert_eq!(error("d", "d/e"), ChangeError::Taken("d".into()));
    assert_eq!(error("a.md", "../a.md"), ChangeError::Unsafe("../a.md".into()));
    assert_eq!(error("gone.md", "b.md"), ChangeError::Stale("gone.md".into()));
    assert_eq!(renamed(&folder, "a.md", "a.md"), Ok(folder));
}
