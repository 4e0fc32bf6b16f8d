//! Sections, and the cost of a task.

use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{self, TaskCost};
use skillpeek_harness::{Harness, Settings, Tokenizer};

use crate::skill;

#[test]
fn sections_cover_the_whole_file() {
    let (folder, settings) =
        (skill("Intro.\n\n# One #\n\n```sh\n# no heading\n```\n\nTwo\n---\nText.\n", &[]), Settings::default());
    let analysis = Analysis::new(&folder, &settings, |id| Some(Tokenizer::bundled(id)));
    let (meter, text) = (analysis.meter(Harness::Codex), folder.text("SKILL.md").unwrap());
    let sections = tree::sections(&analysis, &analysis.skills()[0], meter);
    let outline: Vec<_> =
        sections.iter().map(|section| (&*section.title.to_string().leak(), section.level, section.line)).collect();
    assert_eq!(outline, [("Frontmatter", 0, 1), ("Introduction", 0, 5), ("One", 1, 7), ("Two", 2, 13)]);
    assert_eq!(sections.iter().map(|section| &text[section.span.clone()]).collect::<String>(), text);
    assert_eq!(sections[3].tokens, meter.text("Two\n---\nText.\n"));
}

#[test]
fn a_task_pays_only_for_what_it_reads() {
    let files =
        [("a.md", "Spring tides."), ("b.md", "Neap tides are low."), ("run.py", "print(1)"), ("lost.md", "Lost.")];
    let (folder, settings) = (skill("See `a.md` or `b.md`, then run `run.py`.", &files), Settings::default());
    let analysis = Analysis::new(&folder, &settings, |id| Some(Tokenizer::bundled(id)));
    let (meter, tree) = (analysis.meter(Harness::Codex), analysis.tree(&analysis.skills()[0]));
    let sum = |paths: &[&str]| paths.iter().map(|path| meter.file(&folder.files[*path])).sum();
    let cost = tree::task_cost(&analysis, &tree, |path| matches!(path, "a.md" | "run.py"), meter);
    assert_eq!(
        cost,
        TaskCost { task: sum(&["SKILL.md", "a.md"]), inlined: sum(&["SKILL.md", "a.md", "b.md", "run.py"]) }
    );

    let waiting = Analysis::new(&folder, &settings, |_| None).meter(Harness::Codex);
    assert_eq!(tree::task_cost(&analysis, &tree, |_| false, waiting), TaskCost { task: None, inlined: None });
}
