use skillpeek_harness::{Harness, Placement, Settings, instructions};
use skillpeek_source::Folder;
use skillpeek_views::library::{self, Overflow, Switch};

use crate::{analyse, example, skill, subagent};

#[test]
fn the_rows_name_exactly_those_that_the_cost_counts() {
    let (folder, settings) = (example("overflow"), Settings { codex_descriptions: true, ..Settings::default() });
    let analysis = analyse(&folder, &settings);
    for harness in Harness::REAL {
        let (cost, rows) = (library::catalog_cost(&analysis, harness), library::budget_rows(&analysis, harness));
        let Overflow { cut, name_only, dropped } = cost.overflow;
        assert_eq!(rows.short_of_room().count(), cut + name_only + dropped, "{harness:?}");
        assert_eq!(cost.overflows(), cost.budget.is_some(), "{harness:?}");
        let shared = cost.shares().map(|shares| shares.bundled + shares.own + shares.free + shares.over);
        assert_eq!(shared, cost.budget.map(|budget| budget.wanted));
        assert!(rows.rows.is_sorted_by(|a, b| a.characters >= b.characters));
    }
}

#[test]
fn switching_a_plugin_off_or_widening_the_window_makes_it_fit() {
    let (folder, mut settings) = (example("overflow"), Settings::default());
    settings.switched_off.extend(
        folder.files.keys().filter(|path| path.starts_with("plugins/data/") && path.ends_with("SKILL.md")).cloned(),
    );
    assert_eq!(
        library::catalog_cost(&analyse(&folder, &settings), Harness::ClaudeCode).summary().to_string(),
        "60 listed"
    );
    let settings = Settings { windows: [(Harness::ClaudeCode, 2_000_000)].into(), ..Settings::default() };
    assert_eq!(
        library::catalog_cost(&analyse(&folder, &settings), Harness::ClaudeCode).summary().to_string(),
        "70 listed"
    );
}

#[test]
fn applied_switches_give_the_catalogs_that_were_tried_and_lose_nothing() {
    for name in ["overflow", "release-notes"] {
        for offset in 0..3 {
            let (folder, mut tried, plain) = (example(name), Settings::default(), Settings::default());
            for (index, row) in
                library::budget_rows(&analyse(&folder, &plain), Harness::ClaudeCode).rows.iter().enumerate()
            {
                let switch = Switch::ALL[(index + offset) % 3];
                if row.allows(switch) {
                    row.choose(switch, &mut tried);
                }
            }
            let mut applied = folder.clone();
            applied.apply(&library::switches_as_changes(&analyse(&folder, &tried)).changes).unwrap();
            for harness in Harness::REAL {
                let entries = |folder, settings| analyse(folder, settings).catalog(harness).entries.clone();
                assert_eq!(entries(&applied, &plain), entries(&folder, &tried), "{name} {harness:?}");
                assert_eq!(
                    library::catalog_cost(&analyse(&applied, &plain), harness),
                    library::catalog_cost(&analyse(&folder, &tried), harness)
                );
            }
            for path in folder.files.keys() {
                let kept = applied.text(path).or(applied.text(&format!("{path}.off"))).unwrap();
                assert_eq!(kept.replace("disable-model-invocation: true\n", ""), folder.text(path).unwrap());
            }
        }
    }
}

#[test]
fn every_choice_for_twins_and_nested_and_manual_skills_gives_what_was_tried() {
    let text = |name: &str, fields: &str| skill(name, fields, "").1;
    let folder = Folder::new(
        "twins",
        [
            ("a/report/SKILL.md", text("report", "")),
            ("b/report/SKILL.md", text("report", "license: MIT\n")),
            ("outer/SKILL.md", text("outer", "")),
            ("outer/parts/inner/SKILL.md", text("inner", "")),
            ("ship/SKILL.md", text("ship", "disable-model-invocation: true\n")),
            ("ship/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n".into()),
        ],
    );
    for placement in [Placement::Collection, Placement::Root] {
        let plain = Settings { placement: Some(placement), ..Settings::default() };
        for row in library::budget_rows(&analyse(&folder, &plain), Harness::ClaudeCode).rows {
            assert_eq!(row.switch == Switch::ManualOnly, row.name == "ship");
            for switch in Switch::ALL {
                let (mut tried, mut applied) = (plain.clone(), folder.clone());
                row.choose(switch, &mut tried);
                assert_eq!(tried.is_trying(), switch != row.switch);
                let planned = library::switches_as_changes(&analyse(&folder, &tried));
                assert_eq!((planned.changes.is_empty(), &planned.refused), (switch == row.switch, &Vec::new()));
                applied.apply(&planned.changes).unwrap();
                for harness in Harness::REAL {
                    let entries = |folder, settings| analyse(folder, settings).catalog(harness).entries.clone();
                    assert_eq!(
                        entries(&applied, &plain),
                        entries(&folder, &tried),
                        "{} {switch:?} {harness:?}",
                        row.path
                    );
                }
            }
        }
    }
}

#[test]
fn a_choice_that_breaks_a_preload_says_so() {
    let (billing, clerk) = (skill("billing", "", ""), subagent("clerk", "skills: billing\n", ""));
    let mut settings = Settings { manual_only: [billing.0.clone()].into(), ..Settings::default() };
    let folder = Folder::new("project", [billing, clerk.clone()]);
    let broken = |settings: &Settings| library::switches_as_changes(&analyse(&folder, settings)).broken;
    assert_eq!(broken(&settings)[0].to_string(), "`clerk` preloads `billing`, and would start without it.");
    settings.switched_off.insert(clerk.0);
    assert_eq!(broken(&settings), []);
}

#[test]
fn a_catalog_is_over_its_limit_even_if_only_bundled_skills_lose() {
    let cost = |skills: usize| {
        let folder = Folder::new("project", (0..skills).map(|at| skill(&format!("s{at}"), "", "")));
        library::catalog_cost(&analyse(&folder, &Settings::default()), Harness::Copilot)
    };
    let first_over = (100..).map(cost).find(|cost| cost.shares().unwrap().over > 0).unwrap();
    assert!(first_over.overflows() && first_over.overflow == Overflow::default());
    assert!(first_over.summary().to_string().ends_with("bundled skills give way"));
}

#[test]
fn switching_off_never_overwrites_an_earlier_copy() {
    let (path, text) = skill("billing", "", "");
    let mut folder = Folder::new("project", [(format!("{path}.off"), "earlier".to_owned()), (path.clone(), text)]);
    let settings = Settings { switched_off: [path.clone()].into(), ..Settings::default() };
    folder.apply(&library::switches_as_changes(&analyse(&folder, &settings)).changes).unwrap();
    assert_eq!((folder.files.len(), folder.text(&format!("{path}.off"))), (2, Some("earlier")));
}

/// As observed, in the order of [`Harness::REAL`].
#[test]
fn each_harness_reads_its_own_instruction_files() {
    let read = |files: &[(&str, &str)]| {
        let files = files.iter().map(|&(path, text)| (path.to_owned(), format!("{text}\n{path}")));
        let (folder, settings) = (Folder::new("project", files.chain([skill("a", "", "")])), Settings::default());
        Harness::REAL.map(|harness| instructions::files(&analyse(&folder, &settings), harness).join(" "))
    };
    let [agents, claude, gemini] = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
    assert_eq!(read(&[(agents, "")]), [agents, agents, agents, agents, "", agents]);
    assert_eq!(read(&[(claude, "")]), [claude, "", claude, claude, "", claude]);
    assert_eq!(
        read(&[(agents, ""), (claude, ""), (gemini, ""), ("sub/AGENTS.md", "")]),
        [claude, agents, agents, agents, gemini, "AGENTS.md CLAUDE.md GEMINI.md"]
    );
    let imports =
        [(claude, "See @docs/a.md and `@c.md`"), ("docs/a.md", "@b.md @a.md"), ("docs/b.md", ""), ("c.md", "")];
    assert_eq!(read(&imports)[..3], ["CLAUDE.md docs/a.md docs/b.md", "", claude]);
    let rules = [(".claude/rules/all.md", ""), (".claude/rules/rust.md", "---\npaths: [\"*.rs\"]\n---")];
    assert_eq!(read(&rules)[0], ".claude/rules/all.md");
}

#[test]
fn the_always_on_total_counts_instructions_and_subagents() {
    let (folder, settings) = (example("release-notes"), Settings::default());
    let analysis = analyse(&folder, &settings);
    let cost = library::catalog_cost(&analysis, Harness::ClaudeCode);
    assert_eq!(
        cost.always_on.iter().map(|part| part.label.to_string()).collect::<Vec<_>>(),
        ["Catalog", "Subagents", "CLAUDE.md"]
    );
    assert_eq!(cost.always_on[2].tokens, analysis.meter(Harness::ClaudeCode).file(&folder.files["CLAUDE.md"]));
    assert!(cost.total() > cost.always_on[0].tokens);
}
