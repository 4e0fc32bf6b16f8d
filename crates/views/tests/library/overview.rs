use skillpeek_checks::lint::{self, Severity};
use skillpeek_harness::{Cause, Harness, Settings};
use skillpeek_source::Folder;
use skillpeek_views::overview::{self, GroupKey, Overview};
use skillpeek_views::{levels, library, report};

use crate::{Files, analyse, example, findings, plugin, skill};

/// Skills side by side, as a repository of them has them.
fn collection(files: Files) -> Folder {
    Folder::new("kit", files.into_iter().map(|(path, text)| (path.replace(".claude/skills/", ""), text)))
}

fn with_colon(name: &str) -> (String, String) {
    let (path, text) = skill(name, "", "");
    (path, text.replace("Use when", "Use when:"))
}

fn of(folder: &Folder) -> Overview {
    overview::overview(&analyse(folder, &Settings::default()), Harness::ClaudeCode)
}

/// Listed, in part, lost and set aside.
fn shares(overview: &Overview, harness: Harness) -> [usize; 4] {
    let it = overview.arrivals.iter().find(|arrival| arrival.harness == harness).unwrap();
    [it.listed, it.in_part, it.lost, it.aside]
}

#[test]
fn what_the_author_chose_or_cannot_change_is_no_loss() {
    let overview = of(&collection(vec![skill("bill", "", ""), skill("ship", "disable-model-invocation: true\n", "")]));
    assert_eq!(overview.headline.to_string(), "No skill loses anything on its way to a harness.");
    assert_eq!(overview.losses, []);
    assert!(Harness::REAL.into_iter().all(|it| shares(&overview, it) == [1, 0, 0, 0]));
    let manual = Vec::from_iter(overview.arrivals.iter().map(|it| (it.manual_only, it.still_listed)));
    assert_eq!(manual, [(1, 0), (0, 1), (1, 0), (0, 1), (0, 1), (1, 0)]);
}

#[test]
fn losses_are_told_by_cause_with_the_commonest_first() {
    let (path, text) = skill("ask", "", "");
    let cut = (path, text.replace("asked for", "asked #1 for"));
    let overview = of(&collection(vec![cut, with_colon("bill"), with_colon("dun"), skill("ship", "", "")]));
    assert_eq!(overview.headline.to_string(), "3 of 4 skills do not arrive whole everywhere.");
    assert_eq!(shares(&overview, Harness::Pi), [1, 1, 2, 0]);
    let [yaml, comment] = &overview.losses[..] else { panic!("{:?}", overview.losses) };
    assert_eq!((yaml.cause, comment.cause), (Cause::Yaml, Cause::Comment));
    assert_eq!(Vec::from_iter(yaml.skills.iter().map(|(skill, _)| &skill.name)), ["bill", "dun"]);
    assert!(yaml.words(&yaml.effects[0]).to_string().starts_with("dropped in pi"));
}

#[test]
fn harnesses_that_read_other_directories_do_not_drown_the_rest() {
    let headline =
        |last| of(&Folder::new("app", [skill("ask", "", ""), skill("ship", "", ""), last])).headline.to_string();
    let none = "No skill reaches Codex, pi or Gemini CLI.";
    assert_eq!(headline(skill("bill", "", "")), format!("{none} In the others, none loses anything."));
    assert_eq!(headline(with_colon("bill")), format!("{none} In the others, 1 of 3 does not always arrive whole."));
}

#[test]
fn advice_for_a_group_stands_without_its_findings_words() {
    let overview =
        of(&collection(vec![skill("ask", "", "Read [a](notes/a.md) and [b](notes/b.md)."), skill("ship", "", "")]));
    assert_eq!(overview.groups[0].advice.to_string(), "Add what is missing, or take the references out.");
}

#[test]
fn a_full_catalog_says_by_how_much_and_counts_as_budget_does() {
    let (folder, settings) = (example("overflow"), Settings::default());
    let (overview, analysis) = (of(&folder), analyse(&folder, &settings));
    let over = library::catalog_cost(&analysis, Harness::ClaudeCode).shares().unwrap().over;
    let rows = library::budget_rows(&analysis, Harness::ClaudeCode).rows;
    let losers = rows.iter().filter(|row| row.grade.falls_short()).count();
    assert_eq!(shares(&overview, Harness::ClaudeCode), [70 - losers, losers, 0, 0]);
    assert_eq!(overview.losses[0].cause, Cause::Budget);
    let detail = overview.losses[0].detail.to_string().replace(',', "");
    assert!(detail.starts_with(&format!("Claude Code's catalog is {over} columns over")), "{detail}");
}

#[test]
fn the_config_decides_which_skills_and_harnesses_count() {
    let config = (".skillpeek.yaml".to_owned(), "harnesses: [pi]\nexclude: [dun]\n".to_owned());
    let overview = of(&collection(vec![with_colon("bill"), with_colon("dun"), skill("ship", "", ""), config]));
    assert_eq!((overview.arrivals.len(), shares(&overview, Harness::Pi)), (1, [1, 0, 1, 0]));
    assert!(overview.caveats.to_string().contains("1 skill is left out here"));
}

#[test]
fn a_groups_fix_mends_that_rule_everywhere_and_nothing_else() {
    let (path, text) = skill("ask", "", "");
    let mut folder = collection(vec![(path, format!("\u{FEFF}{text}")), with_colon("bill"), with_colon("dun")]);
    let (before, settings) = (of(&folder), Settings::default());
    assert_eq!(before.groups.iter().map(|group| group.findings).sum::<usize>(), findings(&folder, &settings).len());
    let key = GroupKey { severity: Severity::Error, rule: "invalid-yaml".into() };
    assert_eq!((&before.groups[0].key, before.groups[0].files, before.groups[0].fixable), (&key, 2, 2));

    let fix = overview::fix_of(&analyse(&folder, &settings), &key);
    assert_eq!(fix.caution, None);
    folder.apply(&fix.changes).unwrap();
    assert_eq!(of(&folder).groups, before.groups[1..]);
    assert!(lint::everywhere(&analyse(&folder, &settings)).iter().any(|finding| finding.path == "ask/SKILL.md"));
}

#[test]
fn a_fix_that_rests_on_a_choice_is_shown_first() {
    let misnamed = |name: &str| (format!("{name}/SKILL.md"), skill(&format!("{name}s"), "", "").1);
    let (folder, settings) = (collection(vec![misnamed("bill"), misnamed("dun")]), Settings::default());
    let group = of(&folder).groups.into_iter().find(|group| group.key.rule == "name-mismatch").unwrap();
    let fix = overview::fix_of(&analyse(&folder, &settings), &group.key);
    assert!(fix.caution.is_some());
    assert_eq!(Vec::from_iter(fix.diffs.iter().map(|diff| &diff.path)), ["bill/SKILL.md", "dun/SKILL.md"]);
}

#[test]
fn the_heaviest_are_those_of_the_table_and_namesakes_have_their_plugin() {
    // Digits take many more tokens than words of the same length, so size alone gives another order.
    let body = |at: usize| ["information ", "7 1 9 3 8 2 "][at % 2].repeat(20 * at);
    let skills = |from: usize| Vec::from_iter((0..10).map(|at| skill(&format!("s{at}"), "", &body(from + at))));
    let (folder, settings) =
        (collection([plugin("sea", skills(0)), plugin("sky", skills(10))].concat()), Settings::default());
    let analysis = analyse(&folder, &settings);
    let of_skill = |skill| levels::levels(&analysis, Harness::ClaudeCode, skill, &analysis.tree(skill)).on_activation;
    let mut all = Vec::from_iter(analysis.skills().iter().map(of_skill));
    all.sort_by(|one, other| other.cmp(one));
    let weights = of(&folder).weights;
    assert_eq!(Vec::from_iter(weights.heaviest.iter().map(|it| it.levels.on_activation)), all[..8]);
    assert_eq!(weights.median, Some(all[9].unwrap().midpoint(all[10].unwrap())));
    assert_eq!((&*weights.heaviest[0].skill.name, weights.heaviest[0].skill.qualifier.as_deref()), ("s9", Some("sky")));
}

#[test]
fn a_fix_says_which_errors_it_would_bring() {
    let long = |end: &str| skill(&format!("{}-{end}", "a".repeat(64)), "", "");
    let caution = |files| {
        let key = GroupKey { severity: Severity::Error, rule: "name-refused".into() };
        overview::fix_of(&analyse(&collection(files), &Settings::default()), &key).caution.unwrap().to_string()
    };
    assert!(caution(vec![long("one"), long("two")]).ends_with("new errors of `name-clash`."));
    assert!(!caution(vec![long("one"), skill("ship", "", "")]).contains("new errors"));
}

#[test]
fn a_cause_that_hits_harnesses_unequally_counts_each() {
    let overview = of(&collection(vec![skill(&"a".repeat(70), "", ""), skill("счета", "", "")]));
    let loss = &overview.losses[0];
    let words = Vec::from_iter(loss.effects.iter().map(|effect| loss.words(effect).to_string()));
    assert_eq!(words, ["1 dropped in Codex", "2 dropped in Copilot CLI"]);
}

#[test]
fn the_report_says_where_a_manual_only_skill_is_still_listed() {
    let folder = collection(vec![skill("bill", "", ""), skill("ship", "disable-model-invocation: true\n", "")]);
    let settings = Settings::default();
    let analysis = analyse(&folder, &settings);
    let line = |skill, harness: &str| {
        let report = report::markdown(&analysis, skill);
        report.lines().find(|line| line.starts_with(&format!("| {harness} "))).unwrap().to_owned()
    };
    assert!(line(None, "pi").ends_with("| 1 hidden |") && line(None, "OpenCode").ends_with("| 1 still listed |"));
    assert!(
        line(analysis.skill("ship/SKILL.md"), "OpenCode").contains("| still listed: OpenCode has no manual-only |")
    );
}
