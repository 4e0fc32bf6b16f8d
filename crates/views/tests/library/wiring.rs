//! What the rules' own samples leave out: when they stay quiet, and what their fixes write.

use skillpeek_checks::lint::{self, Severity};
use skillpeek_checks::wiring::{self, Fault};
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use crate::{Files, analyse, command, example, findings, plugin, skill, subagent};

fn rules(files: Files) -> Vec<String> {
    let found = findings(&Folder::new("project", files), &Settings::default());
    let family =
        skillpeek_checks::lint::FAMILIES.iter().find(|(title, _)| *title == "Commands and subagents").unwrap().1;
    found
        .into_iter()
        .map(|finding| finding.rule)
        .filter(|id| family.iter().copied().flatten().any(|rule| rule.id == id))
        .collect()
}

#[test]
fn the_examples_have_no_fault_but_the_overflow() {
    assert!(
        findings(&example("release-notes"), &Settings::default())
            .iter()
            .all(|finding| finding.severity == Severity::Hint)
    );
    let found = findings(&example("overflow"), &Settings::default());
    assert!(!found.is_empty() && found.iter().all(|finding| finding.rule == "catalog-overflow"), "{found:#?}");
}

#[test]
fn a_name_dangles_only_where_it_is_surely_meant() {
    for (body, expected) in [
        ("Then run /ship-it.", "dangling-name"),
        ("Use the `/ship-it` command.", "dangling-name"),
        ("Invoke the `ship-it` skill.", "dangling-name"),
        ("Skill(\"ship\")", "dangling-name"),
        ("Delegate to the `ship-checker` subagent.", "unknown-subagent"),
        ("subagent_type: \"shipper\"", "unknown-subagent"),
        ("Call Skill(ship).", "dangling-name"),
        ("Ask @agent-shipper.", "unknown-subagent"),
        ("Pick the skill(s) that fit.", ""),
        ("Use the read-only subagent, or the explorer agent.", ""),
        ("Run /compact, then run /code-review.", ""),
        ("Run /other-plugin:ship-it.", ""),
        ("Use /tmp for scratch files.", ""),
        ("Use the `/health` endpoint, and call /users.", ""),
        ("Run /usr/bin/env, then run /setup.sh.", ""),
        ("For example, run /ship-it.", ""),
        ("Run `/my-command` or run /skill-name.", ""),
        ("Do not run /ship-it.", ""),
        ("If it is installed, run /ship-it.", ""),
        ("Use the `ship-it` skill if available.", ""),
        ("```\nRun /ship-it\n```", ""),
        ("subagent_type: the role that fits", ""),
        ("subagent_type: \"<name>\" or subagent_type: ship-{kind}", ""),
    ] {
        assert_eq!(rules(vec![command("go", body)]).concat(), expected, "{body}");
    }
}

#[test]
fn a_typo_is_found_and_mended_in_any_phrasing() {
    for (phrasing, name, typo) in [
        ("Use the NAME subagent to review the diff.", "code-reviewer", "code-reviwer"),
        ("Use the **NAME** subagent.", "code-reviewer", "code-reviwer"),
        ("Ask @agent-NAME to look.", "code-reviewer", "code-reviwer"),
        ("Delegate to `NAME`.", "code-reviewer", "code-reviwer"),
        ("Launch 3 NAME agents.", "code-reviewer", "code-reviwer"),
        ("Use the Task tool with subagent_type: NAME to review.", "code-reviewer", "code-reviwer"),
        ("Use the `NAME` subagent.", "tester", "testr"),
        ("Then use the NAME skill.", "changelog", "changelg"),
        ("Используй субагента NAME.", "code-reviewer", "code-reviwer"),
        ("Затем запусти агента `NAME`.", "code-reviewer", "code-reviwer"),
        ("Call Skill(NAME).", "changelog", "changelg"),
    ] {
        let with = |name| {
            let own = [subagent("code-reviewer", "", ""), subagent("tester", "", ""), skill("changelog", "", "")];
            Folder::new("project", own.into_iter().chain([command("go", &phrasing.replace("NAME", name))]))
        };
        let fixes = |folder: &Folder| {
            let found = findings(folder, &Settings::default()).into_iter();
            Vec::from_iter(found.filter(|it| it.severity == Severity::Warning).map(|it| it.fix.unwrap()))
        };
        let mut folder = with(typo);
        let [fix] = &fixes(&folder)[..] else { panic!("{phrasing}") };
        folder.apply(&fix.changes).unwrap();
        assert!(!fix.is_safe() && folder == with(name) && fixes(&folder).is_empty(), "{phrasing}");
    }
}

#[test]
fn a_skill_alone_may_name_siblings_that_were_not_dropped() {
    let (path, text) = skill("billing", "", "Then run /ship-it.");
    assert_eq!(rules(vec![("SKILL.md".into(), text.clone())]), [""; 0]);
    assert_eq!(rules(vec![(path, text)]), ["dangling-name"]);
}

#[test]
fn a_marketplace_knows_its_own_plugins() {
    let market = |body| [plugin("a", vec![command("go", body)]), plugin("b", vec![skill("ship-it", "", "")])].concat();
    assert_eq!(rules(market("Run /b:ship-it, then run /ship-it.")), [""; 0]);
    assert_eq!(rules(market("Run /a:ship-it.")), ["dangling-name"]);
}

#[test]
fn a_manual_skill_may_be_left_to_the_user_but_not_to_the_model() {
    let with = |body| vec![command("go", body), skill("ship-it", "disable-model-invocation: true\n", "")];
    assert_eq!(rules(with("Run /ship-it.")), [""; 0]);
    assert_eq!(rules(with("Invoke the `ship-it` skill.")), ["cannot-invoke"]);
}

#[test]
fn a_subagent_needs_the_skill_tool_or_a_preload() {
    let with = |fields| vec![subagent("clerk", fields, "Invoke the `ship-it` skill."), skill("ship-it", "", "")];
    for fields in ["tools: Read\n", "disallowedTools: Skill\n"] {
        assert_eq!(rules(with(fields)), ["cannot-invoke"], "{fields}");
    }
    for fields in ["", "tools: Read, Skill\n", "tools: Read\nskills: ship-it\n"] {
        assert_eq!(rules(with(fields)), [""; 0], "{fields}");
    }
}

#[test]
fn a_note_among_subagents_is_not_a_broken_subagent() {
    let with = |text: &str| vec![(".claude/agents/notes.md".to_owned(), text.to_owned())];
    assert_eq!(rules(with("# Our subagents\n")), [""; 0]);
    assert_eq!(rules(with("# Clerk\n\nYou are a clerk.\n")), ["subagent-skipped"]);
}

#[test]
fn trying_a_skill_out_as_off_shows_in_the_graph_but_is_no_finding() {
    let path = ".claude/skills/commit-conventions/SKILL.md".to_owned();
    let (folder, settings) =
        (example("release-notes"), Settings { switched_off: [path].into(), ..Settings::default() });
    assert!(findings(&folder, &settings).iter().all(|finding| finding.severity == Severity::Hint));
    assert!(wiring::graph(&analyse(&folder, &settings)).edges.iter().any(|edge| edge.fault == Some(Fault::TriedOut)));
}

#[test]
fn fixing_all_restricts_and_never_grants() {
    for (before, after) in [
        ("allowedTools: [read, Grep]\n", "tools: [read, Grep]\n"),
        ("disallowed-tools: bash\n", "disallowedTools: Bash\n"),
        ("permission_mode: bypassPermissions\n", "permission_mode: bypassPermissions\n"),
        ("tools: Read\nallowedTools: Bash\n", "tools: Read\nallowedTools: Bash\n"),
    ] {
        let folder = |fields| Folder::new("project", [subagent("clerk", fields, "")]);
        assert_eq!(lint::fix_all(&analyse(&folder(before), &Settings::default()), None), folder(after), "{before}");
    }
}

#[test]
fn a_near_miss_is_offered_at_its_own_characters() {
    let with = |fields| Folder::new("project", [subagent("clerk", fields, ""), skill("house-style", "", "")]);
    for typed in ["skills: house_style\n", "skills: docs/house-style\n", "skills: house-stlye\n"] {
        let mut folder = with(typed);
        let finding =
            findings(&folder, &Settings::default()).into_iter().find(|it| it.rule == "preload-missing").unwrap();
        folder.apply(&finding.fix.unwrap().changes).unwrap();
        assert_eq!(folder, with("skills: house-style\n"));
    }
}
