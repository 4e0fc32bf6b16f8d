//! What Claude Code refuses, replaces or ignores. `tests/oracle/questions.py` records the real program's answers.

use serde_json::Value;
use skillpeek_checks::lint::{Finding, Severity};
use skillpeek_source::Folder;

use crate::{BODY, fix_all, fix_one, folder_of, found, skill_text, with_text};

const SKILL: &str = ".claude/skills/billing/SKILL.md";
const MANIFEST: (&str, &str) = (".claude-plugin/plugin.json", r#"{"name": "kit"}"#);

fn probes(kind: &str) -> Vec<Value> {
    let recording: Value = serde_json::from_str(include_str!("../../../../tests/recordings/questions.json")).unwrap();
    recording[kind].as_array().unwrap().clone()
}

fn of_rule(folder: &Folder, rule: &str) -> Vec<Finding> {
    found(folder).into_iter().filter(|finding| finding.rule == rule).collect()
}

fn warnings(folder: &Folder) -> Vec<String> {
    found(folder).into_iter().filter(|it| it.severity != Severity::Hint).map(|it| it.rule).collect()
}

fn subagent(fields: &str) -> String {
    format!("---\nname: pilot\ndescription: Plans a passage.\n{fields}\n---\nPlan it.\n")
}

fn with_subagent(fields: &str) -> Folder {
    folder_of(&[(".claude/agents/pilot.md", &subagent(fields))])
}

#[test]
fn commands_are_refused_as_recorded() {
    let differs = |probe: &Value| {
        let body = format!("```!\n{}\n```\n", probe["command"].as_str().unwrap());
        let text = skill_text(&format!("allowed-tools: {}", probe["allowed"]), &body);
        let refused = skillpeek_harness::hazards::refused_commands;
        let (folder, settings) = (folder_of(&[(SKILL, &text)]), Default::default());
        probe["refused"] == refused(&crate::analyse(&folder, &settings), SKILL).is_empty()
    };
    assert_eq!(probes("commands").into_iter().filter(differs).collect::<Vec<_>>(), [Value::Null; 0]);
}

#[test]
fn refused_commands_are_one_finding_with_a_fix_that_is_never_safe() {
    let body = "- !`python3 -c \"print(3)\"`\n- !`gh pr view $1 | head`\n- !`${CLAUDE_SKILL_DIR}/sum.sh`\n";
    let with = |tools: &str| {
        folder_of(&[
            (SKILL, &skill_text(&format!("allowed-tools: {tools}"), body)),
            (".claude/skills/billing/sum.sh", ""),
        ])
    };
    let folder = with("Bash(tide *)");
    let [finding] = &of_rule(&folder, "command-refused")[..] else { panic!() };
    assert!(finding.message.to_string().starts_with("`python3 -c \"print(3)\"`, like 2 others here, is refused"));
    assert_eq!(fix_all(&folder).files[SKILL], folder.files[SKILL]);
    let fixed = fix_one(&folder, "command-refused");
    let rules = "Bash(tide *), Bash(python3 -c *), Bash(gh pr *), Bash(${CLAUDE_SKILL_DIR}/sum.sh *)";
    assert!(fixed.text(SKILL).unwrap().contains(rules), "{:?}", fixed.text(SKILL));
    assert_eq!(of_rule(&fixed, "command-refused"), []);
}

#[test]
fn settings_let_a_command_pass() {
    let with =
        |settings| folder_of(&[(".claude/commands/ship.md", "!`gh pr list`\n"), (".claude/settings.json", settings)]);
    assert_eq!(warnings(&with("{}")), ["command-refused"]);
    assert_eq!(warnings(&with(r#"{"permissions": {"allow": ["Bash(gh pr:*)"]}}"#)), [""; 0]);
    assert_eq!(warnings(&with(r#"{"disableSkillShellExecution": true}"#)), [""; 0]);
}

#[test]
fn a_refusal_with_another_cause_is_reported_as_that() {
    for (fields, body, rule) in [
        ("allowed_tools: Bash(gh *)", "!`gh pr list`\n", "misspelt-field"),
        ("", "```\nOpen: !`gh pr list`\n```\n", "command-runs-on-load"),
    ] {
        assert_eq!(warnings(&with_text(skill_text(fields, body))), [rule]);
    }
}

#[test]
fn a_plugin_may_run_its_own_files_but_not_read_them() {
    let with = |command: &str| {
        let text = format!("---\nallowed-tools: Bash(sh ${{CLAUDE_PLUGIN_ROOT}}/*)\n---\n!`{command}`\n");
        folder_of(&[MANIFEST, ("commands/ship.md", &text), ("a.sh", "")])
    };
    assert_eq!(warnings(&with("sh ${CLAUDE_PLUGIN_ROOT}/a.sh")), [""; 0]);
    let message = of_rule(&with("cat ${CLAUDE_PLUGIN_ROOT}/a.sh"), "command-refused")[0].message.to_string();
    assert!(message.ends_with("`${CLAUDE_PLUGIN_ROOT}/a.sh` is outside the project."), "{message}");
}

#[test]
fn a_built_in_name_replaces_or_loses_as_recorded() {
    for probe in probes("names") {
        let name = probe["name"].as_str().unwrap();
        let text = skill_text(&format!("name: {name}"), BODY);
        let rule = if probe["replaces"] == true { "replaces-built-in" } else { "name-clash" };
        assert_eq!(warnings(&folder_of(&[(&format!(".claude/skills/{name}/SKILL.md"), &text)])), [rule], "{name}");
        assert_eq!(warnings(&folder_of(&[MANIFEST, (&format!("skills/{name}/SKILL.md"), &text)])), [""; 0], "{name}");
    }
    let command = (".claude/commands/simplify.md", "Simplify it.\n");
    assert_eq!(warnings(&folder_of(&[command])), ["replaces-built-in"]);
    assert_eq!(
        warnings(&folder_of(&[command, (".claude/settings.json", r#"{"disableBundledSkills": true}"#)])),
        [""; 0]
    );
}

#[test]
fn tools_are_unknown_as_recorded() {
    for probe in probes("tools") {
        assert_eq!(
            warnings(&with_subagent(&format!("tools: {}", probe["tool"]))).is_empty(),
            probe["known"],
            "{probe}"
        );
    }
}

#[test]
fn only_a_tool_that_is_missed_is_reported() {
    let findings = found(&with_subagent("tools: Read, pytest, ruff, MultiEdit"));
    assert!(matches!(&findings[..], [only] if only.message.to_string().contains("`pytest`, `ruff` and `MultiEdit`")));
    for fields in ["tools: Edit, MultiEdit, mcp__tides__read", "disallowedTools: MultiEdit, pytest", "tools: \"*\""] {
        assert_eq!(found(&with_subagent(fields)), [], "{fields}");
    }
    assert_eq!(
        fix_one(&with_subagent("disallowedTools: Wrte"), "unknown-tool"),
        with_subagent("disallowedTools: Write")
    );
}

#[test]
fn a_plugins_subagent_loses_three_fields() {
    let fields = "permissionMode: plan\nmcpServers: [tides]\nmaxTurns: 3";
    let in_plugin = |fields| found(&folder_of(&[MANIFEST, ("agents/pilot.md", &subagent(fields))]));
    let messages = Vec::from_iter(in_plugin(fields).iter().map(|finding| finding.message.to_string()));
    assert_eq!(messages, ["Claude Code ignores `permissionMode` and `mcpServers` in a plugin's subagent."]);
    assert_eq!([in_plugin("permissionMode: default"), found(&with_subagent(fields))], [[], []]);
}

#[test]
fn real_fields_and_an_authors_notes_are_left_alone() {
    for fields in ["context: fork\nbackground: false", "disallowedTools: Write", "version: 2\ntags: [tax]"] {
        assert_eq!(found(&with_text(skill_text(fields, BODY))), [], "{fields}");
    }
}

#[test]
fn a_packages_skill_goes_by_its_folder_too() {
    let caller = skill_text("", "Invoke the `late-fees` skill.\n");
    let called = skill_text("name: fees", BODY);
    let folder = folder_of(&[(&format!("web/{SKILL}"), &caller), ("web/.claude/skills/late-fees/SKILL.md", &called)]);
    assert_eq!(warnings(&folder), ["name-mismatch"]);
}

#[test]
fn an_address_is_no_call_of_a_subagent() {
    let with =
        |body| of_rule(&folder_of(&[(".claude/skills/billing/SKILL.md", &skill_text("", body))]), "unknown-subagent");
    assert_eq!(with("Ask @agent-smith.\n").len(), 1);
    assert_eq!(with("Ask bob@agent-smith.com.\n"), []);
}

#[test]
fn a_command_called_skill_hides_the_others() {
    let text = "---\ndescription: Does it.\n---\nGo.\n";
    for manifest in [MANIFEST.1, r#"{"name": "kit", "commands": "./commands/"}"#] {
        let folder = folder_of(&[(MANIFEST.0, manifest), ("commands/ask.md", text), ("commands/skill.md", text)]);
        assert_eq!(warnings(&folder), ["hides-commands"]);
    }
}

#[test]
fn a_subagent_in_utf16_is_to_be_saved_again() {
    let bytes = Vec::from_iter(subagent("").encode_utf16().flat_map(u16::to_le_bytes));
    let findings = of_rule(&Folder::new("project", [(".claude/agents/clerk.md", bytes)]), "subagent-skipped");
    assert!(findings[0].help.to_string().contains("UTF-8"));
}

#[test]
fn a_command_loses_nothing_to_a_skill_that_is_its_copy() {
    let text = skill_text("", BODY);
    let with = |command| warnings(&folder_of(&[(SKILL, &text), (".claude/commands/billing.md", command)]));
    assert_eq!((with(BODY), with("Refund it.\n")), (vec![], vec!["entry-altered".to_owned()]));
}

#[test]
fn another_harnesss_plugin_replaces_nothing() {
    let text = skill_text("name: simplify", BODY);
    let files = [("src/kit/.codex-plugin/plugin.json", MANIFEST.1), ("src/kit/skills/simplify/SKILL.md", &text)];
    assert_eq!([warnings(&folder_of(&files)).len(), warnings(&folder_of(&files[1..])).len()], [0, 1]);
}
