//! Which files are reached, by what, and how they are used.

use skillpeek_checks::tree::{Naming, Usage};
use skillpeek_source::{File, Folder};

use crate::{reached, skill, tree, tree_at};

const FILES: &[(&str, &str)] = &[
    ("Makefile", ""),
    ("README.md", ""),
    ("core/tide.py", ""),
    ("references/My Notes (old).md", ""),
    ("references/ports/brest.md", ""),
    ("references/ports/dover.md", ""),
    ("references/spring_tides.md", ""),
    ("references/tides.md", ""),
    ("references/приливы.md", ""),
    ("references/潮汐v2.md", ""),
    ("scripts/plot.py", ""),
    ("templates/a.html", ""),
];

fn assert_reaches(expected: &[&str], bodies: &[&str]) {
    for body in bodies {
        for body in [body.to_string(), body.replace('\n', "\r\n")] {
            let tree = tree(&body, FILES);
            assert_eq!(reached(&tree), expected, "{body}");
            assert_eq!(tree.broken, [], "{body}");
        }
    }
}

#[test]
fn every_way_of_naming_a_document() {
    assert_reaches(
        &["references/tides.md"],
        &[
            "See `references/tides.md`.",
            "See references/tides.md.",
            "**references/tides.md**",
            "_references/tides.md_",
            "(./references/tides.md)",
            "[tables](references/tides.md#spring)",
            "[tables](<references/tides.md> \"Tables\")",
            "[tables][t]\n\n[t]: references/tides.md\n",
            "<a href=\"references/tides.md\">tables</a>",
            "<file>references/tides.md</file>",
            "Read tides.md first.",
            "@references/tides.md",
            "references\\tides.md",
            "`references/tides.md:12`",
            "| a | references/tides.md|",
            "详见references/tides.md文件。",
            "См. «references/tides.md».",
            "<!-- references/tides.md -->",
            "[x](../tides/references/tides.md)",
        ],
    );
    assert_reaches(
        &["references/spring_tides.md"],
        &["references/spring\\_tides.md", "The rule `spring_tides` applies."],
    );
    assert_reaches(
        &["references/приливы.md"],
        &["Читай references/приливы.md.", "[x](references/%D0%BF%D1%80%D0%B8%D0%BB%D0%B8%D0%B2%D1%8B.md)"],
    );
    assert_reaches(&["references/潮汐v2.md"], &["参见references/潮汐v2.md", "`潮汐v2.md`"]);
    assert_reaches(
        &["references/My Notes (old).md"],
        &[
            "`references/My Notes (old).md`",
            "See My Notes (old).md.",
            "[x](references/My%20Notes%20(old).md)",
            "[x](<references/My Notes (old).md>)",
        ],
    );
    assert_reaches(&["Makefile"], &["Targets are in `Makefile`."]);
    assert_reaches(&["README.md"], &["See README.md for setup.", "[setup](README.md)"]);
}

#[test]
fn every_way_of_naming_a_script() {
    assert_reaches(
        &["scripts/plot.py"],
        &[
            "```sh\npython scripts/plot.py in.csv\n```",
            "`plot.py`",
            "`{baseDir}/scripts/plot.py`",
            "python \"${CLAUDE_SKILL_DIR}/scripts/plot.py\"",
            "$SKILL_DIR/scripts/plot.py",
            "\"$SKILL_DIR\"/scripts/plot.py",
            "<skill-dir>/scripts/plot.py",
            "<path to this skill>/scripts/plot.py",
            "{{skill_path}}/scripts/plot.py",
            "%SKILL_DIR%\\scripts\\plot.py",
            ".claude/skills/tides/scripts/plot.py",
            "~/.codex/skills/tides/scripts/plot.py",
            "${CLAUDE_PLUGIN_ROOT}/skills/tides/scripts/plot.py",
            "/mnt/public/tides/scripts/plot.py",
            "`python -m scripts.plot`",
            "```python\nfrom scripts.plot import draw\n```",
            "```python\nfrom scripts import plot\n```",
            "`scripts/*.py`",
        ],
    );
}

#[test]
fn folders_globs_and_holes() {
    assert_reaches(
        &["templates/a.html"],
        &["Start from `templates/`.", "The `templates` folder.", "**templates/**", "[all](templates)"],
    );
    let ports = ["references/ports/brest.md", "references/ports/dover.md"];
    assert_reaches(
        &ports,
        &[
            "`references/ports/<port>.md`",
            "references/ports/*.md",
            "`references/ports/{port}.md`",
            "references/ports/[port].md",
            "`ports/`",
            "references/ports/${PORT}.md",
        ],
    );
    assert_reaches(&ports[..1], &["`references/ports/{brest,calais}.md`", "`references/**/b*.md`"]);
}

#[test]
fn what_only_looks_like_a_file_of_the_skill() {
    assert_reaches(
        &[],
        &[
            "Update the user's README.md.",
            "https://example.com/references/tides.md",
            "[references/tides.md](https://example.com)",
            "Match `*.md` and `**/*.py`.",
            "Edit `src/plot.py`.",
            "myplot.py and plot.pyc",
            "The route `/templates`.",
            "Use templates and scripts.",
            "Set `ports` to 2.",
            "from  import x",
            "`cd \"${CLAUDE_SKILL_DIR}/scripts\" && npm install`",
            "`go test ./...`",
            "```\napp/\n├── web/\n│   └── templates/\n```",
        ],
    );
}

#[test]
fn imports_are_followed_through_any_number_of_hops() {
    let files = [
        (
            "scripts/main.py",
            "import os, helper as h\nfrom core.tide import Table\n# import old\nLOGO = Path(__file__).parent.parent / \"assets\" / \"logo.svg\"\n",
        ),
        ("scripts/helper.py", "subprocess.run([\"bash\", os.path.join(HERE, \"run.sh\")])\n"),
        ("scripts/old.py", ""),
        ("core/__init__.py", ""),
        ("core/tide.py", "from . import (\n    moon,\n    sun,\n)\nfrom ..lib.util import x\n"),
        ("core/moon.py", "open('ports.json')"),
        ("core/sun.py", ""),
        ("lib/util.py", ""),
        ("data/ports.json", "{}"),
        ("assets/logo.svg", ""),
        ("scripts/run.sh", "source \"$(dirname \"$0\")/lib.sh\"\nnode \"$DIR/../js/app.mjs\"\n"),
        ("scripts/lib.sh", "pwsh win.ps1"),
        ("scripts/win.ps1", ". \"$PSScriptRoot\\common.ps1\"\n"),
        ("scripts/common.ps1", ""),
        ("js/app.mjs", "import a from './a.js';\nconst b = require('./b');\n// require('./unused')\n"),
        ("js/a.ts", ""),
        ("js/b/index.js", ""),
        ("js/unused.js", ""),
    ];
    let tree = tree("Run `scripts/main.py`.", &files);
    let unreached: Vec<&str> = tree.files.iter().filter(|node| node.hops.is_none()).map(|node| &*node.path).collect();
    assert_eq!(unreached, ["js/unused.js", "scripts/old.py"]);
    assert_eq!(tree.files.iter().find(|node| node.path == "scripts/common.ps1").unwrap().hops, Some(6));
    assert!(tree.files.iter().filter(|node| node.hops > Some(0)).all(|node| node.usage != Usage::Read));
}

#[test]
fn a_format_string_is_no_glob() {
    let files = [("s/a.py", "print(f'{done}/{total}', '*.py')\nsys.path.insert(0, ROOT / 's')"), ("s/b.py", "")];
    assert_eq!(reached(&tree("Run `s/a.py`.", &files)), ["s/a.py"]);
}

#[test]
fn files_hang_from_their_nearest_referrer_and_cycles_are_marked() {
    let files =
        [("a.md", "[b](b.md) [c](c.md)"), ("b.md", ""), ("c.md", "[a](a.md)"), ("lost.md", "[d](d.md)"), ("d.md", "")];
    let tree = tree("[a](a.md) then [b](b.md)", &files);
    let order: Vec<_> = tree.files.iter().map(|node| (&*node.path, node.hops)).collect();
    assert_eq!(
        order,
        [
            ("SKILL.md", Some(0)),
            ("a.md", Some(1)),
            ("c.md", Some(2)),
            ("b.md", Some(1)),
            ("d.md", None),
            ("lost.md", None)
        ]
    );
    let cycles: Vec<_> =
        tree.edges.iter().filter(|edge| edge.closes_cycle).map(|edge| (&*edge.from, &*edge.to)).collect();
    assert_eq!(cycles, [("c.md", "a.md")]);
}

#[test]
fn an_edge_has_its_line_and_sentence() {
    let body = "All is in `references/`.\n\nBe brief. For a spring tide, e.g. in March,\nread `references/tides.md` first. Then stop.\n\nTo draw a chart:\n\n```sh\npython scripts/plot.py\n```\n";
    let tree = tree(body, FILES);
    let edge =
        |to: &str| tree.edges.iter().find(|edge| edge.to == to).map(|edge| (edge.line, &*edge.sentence, edge.naming));
    assert_eq!(
        edge("references/tides.md"),
        Some((8, "For a spring tide, e.g. in March, read `references/tides.md` first.", Naming::Path))
    );
    assert_eq!(edge("scripts/plot.py"), Some((13, "To draw a chart: python scripts/plot.py", Naming::Path)));
    assert_eq!(edge("references/spring_tides.md"), Some((5, "All is in `references/`.", Naming::Folder)));
}

#[test]
fn read_run_or_copied() {
    for (body, path, usage) in [
        ("See `notes/a.md`.", "notes/a.md", Usage::Read),
        ("Use `scripts/a.py`.", "scripts/a.py", Usage::Run),
        ("Read `scripts/a.py` for the method.", "scripts/a.py", Usage::Read),
        ("Read `scripts/a.py`, then `python scripts/a.py`.", "scripts/a.py", Usage::Run),
        ("`examples/a.py` shows how.", "examples/a.py", Usage::Read),
        ("`python examples/a.py`", "examples/a.py", Usage::Run),
        ("`python tool.py data/in.json`", "data/in.json", Usage::Run),
        ("Use `assets/a.html`.", "assets/a.html", Usage::Copied),
        ("Read `assets/a.html`.", "assets/a.html", Usage::Read),
        ("Copy `assets/a.md` to the project.", "assets/a.md", Usage::Copied),
        ("Скопируй `a.json`.", "a.json", Usage::Copied),
    ] {
        assert_eq!(tree(body, &[(path, "x")]).files[1].usage, usage, "{body}");
    }
    let mut folder = skill("See `logo.png`.", &[]);
    folder.files.insert("logo.png".into(), File::unread(900));
    let logo = &tree_at(&folder, "SKILL.md").files[1];
    assert_eq!((logo.usage, logo.binary, logo.size), (Usage::Copied, true, 900));
}

#[test]
fn paperwork_is_housekeeping() {
    let paths = [
        "LICENSE.txt",
        "README.zh.md",
        "agents/openai.yaml",
        "inner/SKILL.md",
        "inner/a.md",
        "license-rules.md",
        "notes.md",
    ];
    let tree = tree("", &paths.map(|path| (path, "")));
    let faults: Vec<&str> = tree.files[1..].iter().filter(|node| !node.housekeeping).map(|node| &*node.path).collect();
    assert_eq!(faults, ["license-rules.md", "notes.md"]);
}

#[test]
fn a_skill_in_a_library_has_only_its_own_files() {
    let folder =
        Folder::new("all", [("a/SKILL.md", "See `x.md`."), ("a/x.md", ""), ("a-b/SKILL.md", ""), ("a-b/x.md", "")]);
    let tree = tree_at(&folder, "a/SKILL.md");
    assert_eq!((tree.files.len(), reached(&tree)), (2, vec!["a/x.md"]));
}
