//! The figures agree with one another, and with what the harness sends.

use skillpeek_checks::Analysis;
use skillpeek_checks::tree::SectionMove;
use skillpeek_harness::{Caller, Harness, Settings};
use skillpeek_source::Folder;
use skillpeek_views::disclosure::{Disclosure, TaskCost};
use skillpeek_views::slimming::{self, Plan, Step};

use crate::{disclosure, skill, with_analysis};

#[test]
fn a_sections_total_holds_its_subsections() {
    let folder = skill("# A\n\n## B\n\nSome words.\n\n### C\n\nMore words here.\n\n## D\n\nEnd.\n", &[]);
    let tokens = disclosure(&folder, Harness::Codex).section_tokens;
    let own = |range: std::ops::Range<usize>| tokens[range].iter().map(|it| it.own).sum::<Option<usize>>();
    assert_eq!([1, 2, 3, 4].map(|at| tokens[at].whole), [own(1..5), own(2..4), own(3..4), own(4..5)]);
    assert!(tokens[1].whole > tokens[1].own);
}

#[test]
fn a_task_pays_for_the_activation_and_for_what_it_reads() {
    let files =
        [("a.md", "Spring tides."), ("b.md", "Neap tides are low."), ("run.py", "print(1)"), ("lost.md", "Lost.")];
    let folder = skill("# Tides\n\nSee `a.md` or `b.md`, then run `run.py`.\n", &files);
    for harness in Harness::REAL {
        let (it, (sent, [a, b, run])) = (
            disclosure(&folder, harness),
            with_analysis(&folder, |analysis| {
                let (meter, sent) =
                    (analysis.meter(harness), analysis.activation(harness, &analysis.skills()[0], Caller::Model));
                (
                    meter.parts(&sent.parts).unwrap(),
                    ["a.md", "b.md", "run.py"].map(|path| meter.file(&folder.files[path]).unwrap()),
                )
            }),
        );
        assert_eq!([it.levels.on_activation, it.task_cost(|_| false).task], [Some(sent); 2]);
        let cost = TaskCost { task: Some(sent + a), inlined: Some(sent + a + b + run) };
        assert_eq!(it.task_cost(|path| matches!(path, "a.md" | "run.py")), cost);

        let sections = it.sections.iter().zip(&it.section_tokens).filter(|(section, _)| it.is_sent(section));
        let drawn = sections.map(|(_, tokens)| tokens.own.unwrap()).sum::<usize>() + it.added().unwrap_or(0);
        assert_eq!(drawn, sent, "{harness:?}");
    }
    let settings = Settings::default();
    let waiting = Analysis::new(&folder, &settings, |_| None);
    let cost = Disclosure::of(&waiting, Harness::Codex, &waiting.skills()[0]).task_cost(|_| false);
    assert_eq!(cost, TaskCost { task: None, inlined: None });
}

#[test]
fn a_licence_that_only_the_frontmatter_names_costs_nothing() {
    let on_demand = |body: &str| {
        let main = format!("---\nname: a\ndescription: Tides.\nlicense: Complete terms in LICENSE.txt\n---\n{body}");
        let folder = Folder::new("a", [("SKILL.md", &*main), ("LICENSE.txt", "Free use")]);
        disclosure(&folder, Harness::Codex).levels.on_demand
    };
    assert_eq!(["Look.", "Read `LICENSE.txt`."].map(on_demand), [Some(0), Some(2)]);
}

#[test]
fn the_frontmatter_is_sent_only_where_the_model_reads_the_file() {
    let folder = skill("Look.\n", &[]);
    let sends = |harness| disclosure(&folder, harness).sends_frontmatter;
    assert_eq!([Harness::ClaudeCode, Harness::Gemini, Harness::OpenCode].map(sends), [false; 3]);
    assert_eq!([Harness::Codex, Harness::Pi].map(sends), [true; 2]);
}

fn plan(folder: &Folder, harness: Harness, step: &Step) -> (Plan, Folder) {
    let plan =
        with_analysis(folder, |analysis| slimming::plan(analysis, harness, &analysis.skills()[0], step)).unwrap();
    let mut after = folder.clone();
    after.apply(&plan.changes).unwrap();
    (plan, after)
}

fn move_first() -> Step {
    Step::MoveOut(SectionMove {
        section: 1,
        to: "ports.md".into(),
        sentence: "If a port is named, read `ports.md`.".into(),
    })
}

#[test]
fn a_plan_promises_the_costs_that_the_tree_then_shows() {
    let before = skill(&format!("## Ports\n\n{}\n## End\n\nStop.\n", "Brest has high tides.\n".repeat(50)), &[]);
    for harness in Harness::REAL {
        let (out, after) = plan(&before, harness, &move_first());
        let costs = |folder| [false, true].map(|reads| disclosure(folder, harness).task_cost(|_| reads).task);
        assert_eq!([out.before.without_it, out.before.with_it], costs(&before));
        assert_eq!([out.after.without_it, out.after.with_it], costs(&after));
        assert!(out.after.without_it < out.before.without_it && out.after.with_it > out.before.with_it);
        assert_eq!(out.cautions, []);
        let (back, _) = plan(&after, harness, &Step::FoldIn("ports.md".into()));
        assert_eq!((back.before, back.after), (out.after, out.before));
    }
}

#[test]
fn a_plan_says_what_stops_or_starts_working() {
    let caution = |folder: &Folder, harness, step| plan(folder, harness, &step).0.cautions[0].to_string();
    let out = caution(&skill("## Ports\n\nLook up $ARGUMENTS.\n", &[]), Harness::Pi, move_first());
    assert!(out.contains("fills in `$ARGUMENTS` only in the main file"), "{out}");
    let fold = |text: &str, harness| {
        caution(&skill("Read `a.md`.\n", &[("a.md", text)]), harness, Step::FoldIn("a.md".into()))
    };
    assert!(fold("Now: !`date`\n", Harness::Pi).contains("will fill in or run"));
    assert!(fold(&"A long line about the tides of Brest.\n".repeat(3_000), Harness::Codex).contains("Codex cuts it"));
}

#[test]
fn a_move_must_lead_to_the_new_file() {
    let folder = skill("## Ports\n\nBrest.\n", &[]);
    let plan = |to: &str, sentence: &str| {
        let step = Step::MoveOut(SectionMove { section: 1, to: to.into(), sentence: sentence.into() });
        with_analysis(&folder, |it| slimming::plan(it, Harness::Pi, &it.skills()[0], &step))
            .map_err(|it| it.to_string())
    };
    assert!(plan("notes.md", "First read `references/notes.md`.").unwrap_err().contains("names `references/notes.md`"));
    assert!(plan("README.md", "For Dutch users").unwrap_err().contains("would not lead"));
    assert!(plan("b.md", "First read lib.md").is_ok_and(|plan| format!("{:?}", plan.diffs).contains("lib.md: `b.md`")));
}

#[test]
fn a_cut_is_counted_and_a_plan_that_leaves_it_says_so() {
    let lines = "A long line about the tides of Brest.\n".repeat(1_000);
    let folder = skill(&format!("{lines}\n## Mid\n\nRead `m.md`.\n\n## End\n\n{lines}"), &[("m.md", "Text.\n")]);
    let it = disclosure(&folder, Harness::Codex);
    assert!(
        it.cut.as_ref().unwrap().tokens > Some(5_000) && it.added().is_some_and(|wrapper| wrapper < 150),
        "{:?}",
        it.added()
    );
    assert!(
        plan(&folder, Harness::Codex, &Step::FoldIn("m.md".into())).0.cautions[0].to_string().contains("still cuts")
    );
}
