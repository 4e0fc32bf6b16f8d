//! Scripts that cannot start, from a command in the text or from a hook.

use skillpeek_source::Folder;

use crate::{BODY, MAIN, fix_one, folder_of, found, rules, skill_text};

const SHELL: &str = "#!/bin/bash\nsort \"$1\"\n";
const MANIFEST: (&str, &str) = (".claude-plugin/plugin.json", r#"{"name": "shop"}"#);

/// As if it were read from a disk where no file is executable.
fn with_modes(mut folder: Folder) -> Folder {
    folder.files.values_mut().for_each(|file| file.mode_is_known = true);
    folder
}

fn with_script(body: &str, name: &str, text: &str) -> Folder {
    folder_of(&[(MAIN, &skill_text("", body)), (&format!("billing/scripts/{name}"), text)])
}

#[test]
fn a_script_that_is_started_by_its_path_must_be_executable() {
    for (body, fails) in [
        ("```sh\n./scripts/sort.sh a\n```", true),
        ("```bash\ncat a | scripts/sort.sh\n```", true),
        ("Run `./scripts/sort.sh`.", true),
        ("```sh\nLANG=C \"./scripts/sort.sh\" a\n```", true),
        ("```sh\nSORT=./scripts/sort.sh\n```", false),
        ("Run `bash scripts/sort.sh a`.", false),
        ("`scripts/sort.sh` sorts.", false),
        ("```sh\nbash \\\n  scripts/sort.sh\n```", false),
        ("```sh\nchmod +x scripts/sort.sh\n./scripts/sort.sh\n```", false),
    ] {
        let dropped = with_script(body, "sort.sh", SHELL);
        assert_eq!(found(&dropped), [], "{body}");
        let mut read = with_modes(dropped);
        assert_eq!(rules(&read), ["script-not-executable"][..usize::from(fails)], "{body}");
        read.files.values_mut().for_each(|file| file.executable = true);
        assert_eq!(found(&read), [], "{body}");
    }
    assert_eq!(rules(&with_script("Run `./scripts/sort.py a`.", "sort.py", "print(1)\n")), ["script-not-executable"]);
}

#[test]
fn windows_line_ends() {
    let (shell, python) = (SHELL.replace('\n', "\r\n"), "#!/usr/bin/env python3\r\nprint(1)\r\n");
    let folder = with_script("Run `bash scripts/sort.sh`.", "sort.sh", &shell);
    assert_eq!(rules(&folder), ["script-crlf"]);
    assert_eq!(fix_one(&folder, "script-crlf").text("billing/scripts/sort.sh"), Some(SHELL));
    assert_eq!(rules(&with_script("Run `./scripts/sort.py a`.", "sort.py", python)), ["script-crlf"]);
    assert_eq!(found(&with_script("Run `python scripts/sort.py`.", "sort.py", python)), []);
}

fn hooks(command: &str) -> String {
    format!(r#"{{"Stop": [{{"hooks": [{{"type": "command", "command": {command:?}}}]}}]}}"#)
}

fn in_skill(command: &str) -> Folder {
    let main = skill_text(&format!("hooks: {}", hooks(command)), BODY);
    folder_of(&[MANIFEST, ("skills/billing/SKILL.md", &main), ("skills/billing/stop.sh", SHELL)])
}

fn in_plugin(command: &str) -> Folder {
    let (main, file) = (skill_text("", BODY), format!(r#"{{"hooks": {}}}"#, hooks(command)));
    folder_of(&[MANIFEST, ("skills/billing/SKILL.md", &main), ("hooks/hooks.json", &file), ("hooks/stop.sh", SHELL)])
}

fn in_project(command: &str) -> Folder {
    let (main, file) = (skill_text("", BODY), format!(r#"{{"hooks": {}}}"#, hooks(command)));
    folder_of(&[
        (".agents/skills/billing/SKILL.md", &main),
        (".claude/settings.json", &file),
        (".claude/hooks/stop.sh", SHELL),
    ])
}

fn about_hooks(folder: &Folder) -> Vec<String> {
    rules(folder).into_iter().filter(|rule| rule.contains("script") || rule.contains("path")).collect()
}

#[test]
fn a_hooks_path_is_corrected() {
    let of_skill = "sh ${CLAUDE_PLUGIN_ROOT}/skills/billing/stop.sh";
    for (place, wrong, right) in [
        (in_skill as fn(&str) -> Folder, "sh ${CLAUDE_PLUGIN_ROOT}/skills/billing/skills/billing/stop.sh", of_skill),
        (in_skill, "sh ${CLAUDE_SKILL_DIR}/stop.sh", of_skill),
        (in_skill, "sh ./stop.sh", of_skill),
        (in_plugin, "\"${CLAUDE_PLUGIN_ROOT}/stop.sh\" a", "\"${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh\" a"),
        (in_plugin, "bash hooks/stop.sh", "bash ${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh"),
        (in_project, "/bin/bash $CLAUDE_PROJECT_DIR/stop.sh", "/bin/bash $CLAUDE_PROJECT_DIR/.claude/hooks/stop.sh"),
    ] {
        assert_eq!(about_hooks(&place(wrong)), ["hook-script-missing"], "{wrong}");
        assert_eq!(fix_one(&place(wrong), "hook-script-missing"), place(right), "{wrong}");
        assert_eq!(about_hooks(&place(right)), [""; 0], "{right}");
    }
}

#[test]
fn a_hook_is_reported_only_if_it_surely_fails() {
    for (command, rule) in [
        ("\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/gone.sh", "hook-script-missing"),
        ("uv run .claude/hooks/gone.py", "hook-script-missing"),
        ("node /Users/ann/hooks/stop.js", "path-not-installed"),
        ("sh ${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh", "hook-script-missing"),
        (".claude/hooks/stop.sh", "script-not-executable"),
        ("[ -f gone.sh ] && sh gone.sh", ""),
        ("jq -r .path | sh .claude/hooks/gone.sh", "hook-script-missing"),
        ("sh .claude/hooks/stop.sh && node .claude/hooks/gone.js 2>&1", "hook-script-missing"),
        (".claude/hooks/stop.sh >> log/stop.txt", "script-not-executable"),
        ("sh .claude/hooks/gone.sh || true", ""),
        ("ls .claude/gone.sh && sh .claude/gone.sh", ""),
        ("sh \"$(git rev-parse --show-toplevel)/gone.sh\"", ""),
        ("echo 'Done; see docs/next.md'", ""),
        ("cd .claude && sh hooks/stop.sh", ""),
        ("node dist/stop.js", ""),
        ("npx prettier --check a.js", ""),
        ("python -m tools.py", ""),
        ("sh ~/.claude/hooks/mine.sh", ""),
    ] {
        assert_eq!(about_hooks(&with_modes(in_project(command))).join(" "), rule, "{command}");
    }
    assert_eq!(about_hooks(&in_plugin("sh scripts/the-users-own.sh")), [""; 0]);
}

#[test]
fn a_hooks_script_needs_no_reference() {
    assert_eq!(
        rules(&in_skill("sh ${CLAUDE_PLUGIN_ROOT}/skills/billing/skills/billing/stop.sh")),
        ["hook-script-missing"]
    );
    let mut folder = in_plugin("sh ${CLAUDE_PLUGIN_ROOT}/skills/billing/halt.sh");
    folder.files.extend(folder_of(&[("skills/billing/halt.sh", SHELL)]).files);
    assert_eq!(found(&folder), []);
}

#[test]
fn a_hooks_script_with_windows_line_ends() {
    for (sound, script) in [
        (in_plugin("sh ${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh"), "hooks/stop.sh"),
        (in_project("$CLAUDE_PROJECT_DIR/.claude/hooks/stop.sh"), ".claude/hooks/stop.sh"),
        (in_skill("sh ${CLAUDE_PLUGIN_ROOT}/skills/billing/stop.sh"), "skills/billing/stop.sh"),
    ] {
        let mut folder = sound.clone();
        folder.files.extend(folder_of(&[(script, &SHELL.replace('\n', "\r\n"))]).files);
        assert_eq!(about_hooks(&folder), ["script-crlf"], "{script}");
        assert_eq!(fix_one(&folder, "script-crlf"), sound, "{script}");
    }
}

#[test]
fn a_script_that_is_run_on_load_must_be_executable() {
    let main = skill_text("allowed-tools: Bash", "Now: !`${CLAUDE_SKILL_DIR}/sort.sh`\n");
    let folder = with_modes(folder_of(&[(MAIN, &main), ("billing/sort.sh", SHELL)]));
    assert_eq!(about_hooks(&folder), ["script-not-executable"]);
}

#[test]
fn a_template_that_is_only_shown_need_not_start() {
    let text = skill_text("", "```bash\n# The template\nassets/client.py\n```\n");
    assert_eq!(found(&with_modes(folder_of(&[(MAIN, &text), ("billing/assets/client.py", "print(1)\n")]))), []);
}
