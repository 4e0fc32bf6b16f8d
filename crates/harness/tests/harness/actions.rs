//! What plugins and projects declare to be run.

use skillpeek_harness::actions::{self, ActionKind, Actions};
use skillpeek_harness::{Installation, Settings};
use skillpeek_source::Folder;

/// Each as its kind, file and text.
fn declared(files: &[(&str, &str)]) -> Vec<(ActionKind, String, String)> {
    let (folder, settings) = (Folder::new("p", files.iter().copied()), Settings::default());
    let (installation, mut found) = (Installation::new(&folder, &settings, |_| None), Actions::default());
    found.add_plugins(&installation, &actions::plugin_folders(&installation));
    found.add_project(&installation);
    found.all.into_iter().map(|(action, _)| (action.kind, action.path, action.text)).collect()
}

#[test]
fn hooks_are_found_however_the_manifest_gives_them() {
    let events = r#"{"Stop": [{"hooks": [{"type": "command", "command": "sh", "args": ["a b.sh"]}]}]}"#;
    let file = format!(r#"{{"hooks": {events}}}"#);
    for (hooks, path) in [
        (r#""./cfg/h.json""#, "cfg/h.json"),
        (r#"["./gone.json", "./cfg/h.json", "./cfg/h.json"]"#, "cfg/h.json"),
        (events, ".claude-plugin/plugin.json"),
        (&format!("[{file}]"), ".claude-plugin/plugin.json"),
    ] {
        let manifest = format!(r#"{{"name": "p", "hooks": {hooks}}}"#);
        let found = declared(&[(".claude-plugin/plugin.json", &manifest), ("cfg/h.json", &file)]);
        assert_eq!(found, [(ActionKind::Hook, path.into(), "sh 'a b.sh'".into())], "{hooks}");
    }
}

#[test]
fn a_file_that_names_itself_is_read_once() {
    let hooks = r#"{"hooks": ["./hooks/hooks.json", {"Stop": [{"command": "a"}]}]}"#;
    assert_eq!(declared(&[("hooks/hooks.json", hooks)]), [(ActionKind::Hook, "hooks/hooks.json".into(), "a".into())]);
}

#[test]
fn only_a_plugins_bin_is_on_the_path() {
    assert_eq!(declared(&[("bin/git", ""), ("package.json", "{}")]), []);
    let found = declared(&[("a/bin/git", ""), ("a/bin/lib/x", ""), ("a/.claude-plugin/plugin.json", "{}")]);
    assert_eq!(found, [(ActionKind::OnPath, "a/bin/git".into(), "bin/git".into())]);
}
