use skillpeek_harness::{Harness, Outcome, Settings};
use skillpeek_source::Folder;
use skillpeek_views::library::{self, Arrangement, Column, Line, Table};

use crate::{analyse, plugin, skill};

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
        (bill.cells[pi].outcome, bill.cells[pi].tokens, bill.cells[pi].loses),
        (Outcome::Dropped, Some(0), true)
    );
    assert_eq!((bill.cells[0].outcome, bill.cells[0].tokens), (Outcome::Whole, bill.levels.always));
    assert_eq!(bill.findings.errors, 1);
    assert!(table.rows[1..].iter().all(|row| row.cells.iter().all(|cell| !cell.loses)));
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
