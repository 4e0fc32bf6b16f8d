//! How names resolve was observed in Claude Code, with a marker in each body.

use skillpeek_checks::wiring;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;
use skillpeek_views::library::{self, Arrangement, FlowNode, ShownField};

use crate::{Files, analyse, command, example, plugin, skill, subagent};

fn edges(files: Files) -> Vec<String> {
    let folder = Folder::new("project", files);
    let graph = wiring::graph(&analyse(&folder, &Settings::default()));
    let edges = graph.edges.iter().map(|edge| {
        let fault = edge.fault.as_ref().map_or(String::new(), |fault| format!(" ({fault:?})"));
        format!("{} {:?} {}{fault}", graph.nodes[edge.from].name, edge.kind, graph.nodes[edge.to].name)
    });
    edges.collect()
}

/// Each flow on one line, with a context window in square brackets.
fn flows(folder: &Folder, arrangement: &Arrangement) -> Vec<String> {
    fn outline(node: &FlowNode) -> String {
        let below: Vec<String> = node.children.iter().chain(&node.mentions).map(outline).collect();
        let own = if below.is_empty() { node.label.clone() } else { format!("{} ({})", node.label, below.join(", ")) };
        let edge = node.edge.as_ref().map_or(String::new(), |edge| format!("{} ", edge.label));
        if node.opens_window { format!("{edge}[{own}]") } else { edge + &own }
    }
    library::flows(&analyse(folder, &Settings::default()), arrangement, usize::MAX).shown.iter().map(outline).collect()
}

#[test]
fn the_release_notes_example_is_one_flow() {
    assert_eq!(
        flows(&example("release-notes"), &Arrangement::default()),
        ["/release-notes (delegates [change-collector (preloads commit-conventions)], invokes notes-layout)"]
    );
}

#[test]
fn a_sentence_decides_the_kind_of_edge() {
    for (body, expected) in [
        ("Delegate to the `fact-checker` subagent.", "Delegates fact-checker"),
        ("Launch the **fact-checker** agent.", "Delegates fact-checker"),
        ("Task(subagent_type=\"Fact_Checker\")", "Delegates fact-checker"),
        ("```\nsubagent_type: fact-checker\n```", "Delegates fact-checker"),
        ("Ask @agent-fact-checker.", "Delegates fact-checker"),
        ("- subagent_type: Explore", "Delegates Explore"),
        ("Delegate the check to fact-checker.", "Delegates fact-checker"),
        ("Поручи проверку субагенту fact-checker.", "Delegates fact-checker"),
        ("调用 `house-style` 技能。", "Invokes house-style"),
        ("Use the house-style skill.", "Invokes house-style"),
        ("Skill(skill: \"house-style\")", "Invokes house-style"),
        ("Then run /house-style.", "Invokes house-style"),
        ("Вызови `/house-style`.", "Invokes house-style"),
        ("See `house-style` for more.", "Mentions house-style"),
        ("See [style](../skills/house-style/SKILL.md).", "Mentions house-style"),
        ("Never use the `house-style` skill.", "Mentions house-style"),
        ("```\n/house-style draft.md\n```", "Mentions house-style"),
        ("## Next steps\nRun /house-style.", "Mentions house-style"),
        ("See `house-style`. Later, invoke `house-style`.", "Invokes house-style"),
        ("Launch 3 fact-checker agents in parallel.", "Delegates fact-checker"),
        ("Use the house-style and other skills.", "Invokes house-style"),
        ("If the tests do not pass, use the `fact-checker` subagent.", "Delegates fact-checker"),
        ("If the tests pass, do not use the `fact-checker` subagent.", "Mentions fact-checker"),
        ("Don't forget to use the `house-style` skill.", "Invokes house-style"),
        ("Apply the `house-style` skill.", "Invokes house-style"),
        ("When it is ready, use the\n`fact-checker` subagent.", "Delegates fact-checker"),
        ("- Then use the `fact-checker`\n  subagent.", "Delegates fact-checker"),
        ("- Run the tests\n- `fact-checker` is slow", "Mentions fact-checker"),
        ("- Skill: `house-style`", "Mentions house-style"),
        ("Use the fact-cheker subagent.", "Delegates fact-cheker (Missing)"),
        ("Use our house-style throughout.", ""),
        ("Use docs/house-style and /house-style/a and /house-style.md.", ""),
        ("<!-- Run /house-style -->", ""),
    ] {
        let files = vec![command("go", body), skill("house-style", "", ""), subagent("fact-checker", "", "")];
        let windows =
            files.iter().map(|(path, text)| (path.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))));
        assert_eq!(edges(windows.collect()), edges(files.clone()), "{body}");
        assert_eq!(edges(files).concat().trim_start_matches("go "), expected, "{body}");
    }
}

#[test]
fn a_built_in_command_is_not_a_plugins_namesake() {
    let with = |body| edges(plugin("kit", vec![command("go", body), command("help", "")]));
    assert_eq!(with("Run /help."), [""; 0]);
    assert_eq!(with("Run /kit:help."), ["kit:go Invokes kit:help"]);
}

#[test]
fn preloading_skips_what_the_model_cannot_invoke() {
    let files = vec![
        subagent("clerk", "skills: plain nick, hidden manual scoped Plain ns:cmd simplify\n", ""),
        skill("plain", "", ""),
        (".claude/skills/aliased/SKILL.md".into(), skill("nick", "", "").1),
        skill("hidden", "user-invocable: false\n", ""),
        skill("manual", "disable-model-invocation: true\n", ""),
        skill("scoped", "paths: src/*.rs\n", ""),
        command("ns/cmd", "Do it."),
    ];
    let expected =
        ["plain", "aliased", "hidden", "manual (ManualOnly)", "scoped (PathScoped)", "Plain (Missing)", "ns:cmd"];
    assert_eq!(edges(files), expected.map(|to| format!("clerk Preloads {to}")));
}

#[test]
fn a_short_name_means_the_own_plugin_first_but_a_fork_needs_the_whole_name() {
    let first = plugin("a", vec![skill("shared", "", ""), skill("other", "", "")]);
    let second = vec![
        skill("shared", "", ""),
        skill("short", "context: fork\nagent: clerk\n", ""),
        skill("whole", "context: fork\nagent: b:clerk\n", ""),
        subagent("clerk", "skills: [shared, other]\n", ""),
    ];
    assert_eq!(
        edges([first, plugin("b", second)].concat()),
        [
            "b:short Forks clerk (Missing)",
            "b:whole Forks b:clerk",
            "b:clerk Preloads b:shared",
            "b:clerk Preloads a:other"
        ]
    );
}

#[test]
fn a_fork_opens_a_window_unless_it_is_preloaded() {
    let files = [
        command("go", "Use the `deep-dive` skill, then delegate to the `clerk` subagent."),
        skill("deep-dive", "context: fork\nagent: Explore\n", ""),
        subagent("clerk", "skills: deep-dive\n", ""),
    ];
    assert_eq!(
        flows(&Folder::new("project", files), &Arrangement::default()),
        ["/go (forks [deep-dive (runs as Explore)], delegates [clerk (preloads deep-dive)])"]
    );
}

#[test]
fn a_project_inside_another_keeps_to_its_own_names() {
    let own =
        vec![command("go", "subagent_type: clerk"), subagent("clerk", "", ""), skill("a", "", ""), skill("b", "", "")];
    let inner = [command("run", "subagent_type: clerk"), subagent("clerk", "", "")];
    let inner = inner.map(|(path, text)| (format!("inner/{path}"), text));
    let folder = Folder::new("project", own.into_iter().chain(inner));
    let graph = wiring::graph(&analyse(&folder, &Settings::default()));
    let is_inner = |node: usize| graph.nodes[node].path.as_ref().unwrap().starts_with("inner/");
    let ends: Vec<_> = graph.edges.iter().map(|edge| (is_inner(edge.from), is_inner(edge.to))).collect();
    assert_eq!(ends, [(false, false), (true, true)]);
}

#[test]
fn a_cycle_is_drawn_once_and_filters_keep_whole_flows() {
    let files = [
        skill("step-a", "", "Use the step-b skill."),
        skill("step-b", "", "Use the step-a skill."),
        skill("step-c", "", "See `step-a`."),
        subagent("clerk", "skills: gone\n", ""),
    ];
    let (folder, all) = (Folder::new("project", files), Arrangement::default);
    let [broken, cycle, mention] =
        ["[clerk (preloads gone)]", "step-a (invokes step-b (invokes step-a))", "step-c (mentions step-a)"];
    assert_eq!(flows(&folder, &all()), [broken, cycle, mention]);
    assert_eq!(flows(&folder, &Arrangement { filter: "STEP-B".into(), ..all() }), [cycle]);
    assert_eq!(flows(&folder, &Arrangement { troubled: true, ..all() }), [broken]);
    assert_eq!(flows(&folder, &Arrangement { calls_only: true, ..all() }), [broken, cycle]);
}

#[test]
fn a_definition_shows_its_entry_or_why_there_is_none() {
    let mut folder = example("release-notes");
    folder.files.extend(Folder::new("", [(".claude/agents/nameless.md", "---\ndescription: Helps.\n---\n")]).files);
    let definitions = library::definitions(&analyse(&folder, &Settings::default()), &Arrangement::default(), 10);
    let [command, collector, nameless] = definitions.shown.as_slice() else { panic!("{definitions:?}") };
    assert!(command.entry.as_ref().unwrap().starts_with("- release-notes: Writes the release notes"));
    assert!(collector.entry.as_ref().unwrap().ends_with("writing release notes. (Tools: Bash, Read, Grep)"));
    assert!(collector.fields.contains(&ShownField { key: "model".into(), value: "haiku".into() }));
    assert!(Some(0) < collector.always && collector.always < collector.when_used);
    assert_eq!((nameless.always, nameless.findings[0].rule.as_str()), (Some(0), "subagent-skipped"));
}
