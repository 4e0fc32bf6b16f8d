//! Seeded noise through everything that reads references. Set `FUZZ_ROUNDS` for a long run.

use skillpeek_checks::{Analysis, audit, lint, tree};
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use crate::rename::renamed;

const PATHS: &[&str] = &[
    "t/SKILL.md",
    "t/references/a.md",
    "t/references/é 潮.md",
    "t/scripts/a.py",
    "t/scripts/b/__init__.py",
    "t/scripts/c.js",
    "t/x.json",
    "u/SKILL.md",
    "README.md",
];
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    " ",
    " ",
    "    ",
    "\t",
    "`",
    "`",
    "```",
    "```markdown",
    "~~~",
    "[",
    "]",
    "](",
    ")",
    "(",
    "![",
    "]: ",
    "<",
    ">",
    "<!--",
    "-->",
    "{",
    "}",
    "*",
    "**",
    "_",
    "#",
    "# ",
    "- ",
    "1. ",
    "|",
    "---",
    "===",
    ".",
    ". ",
    "..",
    "../",
    "./",
    "/",
    "/",
    "\\",
    "%",
    "%20",
    "%ff",
    "$",
    "@",
    ":",
    "://",
    ",",
    "\"",
    "\"",
    "'",
    "\" / \"",
    "é",
    "潮",
    "。",
    "İ",
    "😀",
    "├",
    "\u{feff}",
    "\u{200b}",
    "\u{e0041}",
    "\u{a0}",
    "references",
    "references/",
    "references/a.md",
    "References/A.md",
    "é 潮.md",
    "a",
    "b",
    "c",
    ".md",
    ".py",
    "scripts/",
    "scripts.a",
    "x.json",
    "skills/t/",
    "t/",
    "u/SKILL.md",
    "{baseDir}/",
    "import ",
    "from ",
    " import ",
    "python",
    " -m ",
    "join(",
    "read ",
    "create ",
    "skill",
    "https",
    "curl ",
    "www.",
    "key=",
    "sk-",
    "a1B2c3D4e5F6g7H8i9J0",
    "BEGIN PRIVATE KEY-----",
    "eyJ",
    ".eyJ",
    "<div hidden>",
    "<?",
    "!`",
    "---\nname: t\ndescription: d\nhooks:\n  Stop:\n    - command: ",
    "\nallowed-tools: ",
    "\n---\n",
];

#[test]
fn nothing_panics_and_spans_stay_in_their_files() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut noise = || {
            // A few pieces at a time, so that they meet each other often.
            let pieces: Vec<&str> = (0..random.usize(2..40)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            (0..random.usize(..150)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>()
        };
        let folder = Folder::new(
            "all",
            PATHS.iter().map(|&path| {
                (path, noise() + if path == PATHS[0] { "\n\nt/references/ t/scripts/ x.json" } else { "" })
            }),
        );
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&folder, seed as usize)));
        assert!(result.is_ok(), "seed {seed}");
    }
}

fn check(folder: &Folder, turn: usize) {
    let settings = Settings::default();
    let analysis = Analysis::new(folder, &settings, |_| None);
    let text = |path: &str| folder.text(path).unwrap();
    for skill in analysis.skills() {
        let tree = analysis.tree(skill);
        assert_eq!(tree.files.len(), skill.dir.as_ref().map_or(1, |dir| folder.under(dir).count()));
        assert!(tree.files.iter().all(|node| node.via.is_none_or(|via| tree.edges[via].to == node.path)));
        assert!(tree.edges.iter().all(|edge| text(&edge.from).get(edge.span.clone()).is_some()));
        assert!(tree.broken.iter().all(|broken| text(&broken.path)[broken.span.clone()] == broken.target));
        let sections = tree::sections(&folder.files[&skill.path]);
        assert!(sections.windows(2).all(|pair| pair[0].own.end == pair[1].own.start));
        let drafts = (0..sections.len()).filter_map(|section| lint::draft_move(&analysis, skill, section));
        let moves = drafts.map(|asked| tree::move_out(folder, skill, &asked, ""));
        for changes in
            moves.chain(tree.files.iter().map(|file| tree::fold_in(folder, skill, &tree, &file.path))).flatten()
        {
            folder.clone().apply(&changes).unwrap();
        }
        let audit = audit::audit(&analysis, Some(skill));
        assert!(audit.facts().all(|fact| text(&fact.path).get(fact.span.clone()).is_some()));
    }
    let path = PATHS[turn % PATHS.len()];
    let from = if turn.is_multiple_of(2) || path.starts_with("u/") {
        path
    } else {
        path.rsplit_once('/').map_or(path, |(dir, _)| dir)
    };
    assert_eq!(renamed(folder, from, ["u/new/n.py", "v w"][turn / 2 % 2]).unwrap().files.len(), PATHS.len());
}
