use skillpeek_harness::{Harness, Outcome, Settings};
use skillpeek_source::Folder;
use skillpeek_views::Tone;
use skillpeek_views::library::{self, Arrangement, Column, Line, Table};

use crate::{Files, analyse, plugin, skill};

fn table() -> Table {
    let tools =
        vec![skill("zip", "", &"Pack it well. ".repeat(50)), skill("ask", "disable-model-invocation: true\n", "")];
    let money = vec![skill("bill", "argument-hint: [a] [b]\n", ""), skill("pay", "", "")];
    let folder = Folder::new("market", [plugin("tools", tools), plugin("money", money)].concat());
    library::table(&analyse(&folder, &Settings::default()), Harness::ClaudeCode)
}

fn names(arrangement: Arrangement) -> String {
    let table = table();
    let name = |line| match line {
        Line::Plugin { name, .. } => format!("{}:", name.unwrap()),
        Line::Row(row) => table.rows[row].skill.name.clone(),
    };
    table.arrange(&arrangement).into_iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_row_holds_each_harness_s_outcome() {
    let table = table();
    let (bill, pi) = (&table.rows[0], Harness::Pi as usize);
    assert_eq!(
        (bill.cells[pi].grade.outcome, bill.cells[pi].tokens, bill.cells[pi].grade.tone),
        (Outcome::Dropped, Some(0), Tone::Bad)
    );
    assert_eq!((bill.cells[0].grade.outcome, bill.cells[0].tokens), (Outcome::Whole, bill.levels.always));
    assert_eq!(bill.findings.errors, 1);
}

#[test]
fn a_tick_means_that_the_intent_holds_and_colour_that_the_author_can_act() {
    use Tone::{Good, Neutral, Warn};
    let tones = |files: Files| {
        let table = library::table(&analyse(&Folder::new("kit", files), &Settings::default()), Harness::ClaudeCode);
        let tone =
            |harness| table.rows[0].cells[Harness::REAL.iter().position(|it| *it == harness).unwrap()].grade.tone;
        [Harness::ClaudeCode, Harness::Codex, Harness::OpenCode].map(tone)
    };
    let placed = |(path, text): (String, String)| (path.replace(".claude/skills/", ""), text);
    let (plain, flagged) = (placed(skill("a", "", "")), placed(skill("a", "disable-model-invocation: true\n", "")));
    let policy = ("a/agents/openai.yaml".to_owned(), "policy:\n  allow_implicit_invocation: false\n".to_owned());
    assert_eq!(tones(vec![plain.clone()]), [Good, Neutral, Good]);
    assert_eq!(tones(vec![flagged.clone()]), [Good, Warn, Neutral]);
    assert_eq!(tones(vec![flagged, policy.clone()]), [Good, Good, Neutral]);
    assert_eq!(tones(vec![plain, policy]), [Warn, Good, Neutral]);
}

#[test]
fn a_ranking_puts_the_worst_first_whatever_their_plugins() {
    let mut arrangement = Arrangement::default();
    arrangement.sort_by(Column::Findings);
    assert!(names(arrangement).starts_with("bill ask "));
}

#[test]
fn equal_names_are_told_apart_by_plugin_or_else_by_folder() {
    let qualifiers = |files: Files| {
        let (folder, settings) = (Folder::new("kit", files), Settings::default());
        let analysis = analyse(&folder, &settings);
        let of_table = Vec::from_iter(library::table(&analysis, Harness::Pi).rows.into_iter().map(|row| row.qualifier));
        let mut rows = library::budget_rows(&analysis, Harness::Pi).rows;
        rows.sort_by_key(|row| row.path.clone());
        assert_eq!(of_table, Vec::from_iter(rows.into_iter().map(|row| row.qualifier)));
        Vec::from_iter(of_table.into_iter().map(Option::unwrap_or_default))
    };
    let [sea, sky] = [("sea", vec![skill("pay", "", ""), skill("zip", "", "")]), ("sky", vec![skill("pay", "", "")])]
        .map(|(name, files)| plugin(name, files));
    assert_eq!(qualifiers([sea, sky].concat()), ["sea", "", "sky"]);
    assert_eq!(
        qualifiers(["a", "b"].map(|dir| (format!("{dir}/pay/SKILL.md"), skill("pay", "", "").1)).into()),
        ["a", "b"]
    );
}

#[test]
fn rows_sort_filter_and_group() {
    let all = Arrangement::default;
    assert_eq!(names(all()), "money: bill pay tools: ask zip");
    assert_eq!(names(Arrangement { flat: true, ..all() }), "ask bill pay zip");
    assert_eq!(names(Arrangement { flat: true, reversed: true, ..all() }), "zip pay bill ask");
    assert!(names(Arrangement { sort: Column::OnActivation, ..all() }).starts_with("tools: zip ask money:"));
    assert!(names(Arrangement { sort: Column::Outcome(Harness::Pi), flat: true, ..all() }).starts_with("bill ask"));
    assert_eq!(names(Arrangement { filter: " TOOLS zi".into(), ..all() }), "tools: zip");
    assert_eq!(names(Arrangement { troubled: true, ..all() }), "money: bill tools: ask");
}
