//! `doctor`, `--home`, `--cwd` and `--model`, on made-up home folders.

use serde_json::{Value, json};

use crate::share::linked;
use crate::{Desk, each, errors, run, sound};

const CANARY: &str = "canary-4711";

/// A user of Claude Code and Codex, with one plugin, in a repository with one package.
fn machine() -> Desk {
    let desk = Desk::with([("repo/.git/HEAD", ""), ("home/.codex/auth.json", CANARY)]);
    for dir in ["home/.claude/skills/tides", "home/.claude/skills/moon", "home/.agents/skills/wind"] {
        desk.write(&format!("{dir}/SKILL.md"), sound(dir.rsplit('/').next().unwrap()));
    }
    desk.write("repo/.claude/skills/tides/SKILL.md", sound("tides"));
    desk.write("repo/web/.claude/skills/deploy/SKILL.md", sound("deploy"));
    for path in [
        ".claude/.credentials.json",
        ".claude/history.jsonl",
        ".claude/skills/moon/.env",
        ".claude/skills/moon/notes.md",
    ] {
        desk.write(&format!("home/{path}"), CANARY);
    }
    let [market, cache] = ["marketplaces/sea", "cache/sea/kit/1.0.0"].map(|dir| format!("home/.claude/plugins/{dir}"));
    let listing = json!({"name": "sea", "owner": {"name": "Sea"}, "plugins": [{"name": "kit", "source": "./kit"}]});
    desk.write(&format!("{market}/.claude-plugin/marketplace.json"), listing.to_string());
    desk.write(&format!("{cache}/skills/knots/SKILL.md"), sound("knots"));
    let source = json!({"source": "git", "url": format!("https://{CANARY}@example.org/sea.git")});
    let known = json!({"sea": {"source": source, "installLocation": desk.path(&market)}});
    desk.write("home/.claude/plugins/known_marketplaces.json", known.to_string());
    let installed =
        json!({"version": 2, "plugins": {"kit@sea": [{"scope": "user", "installPath": desk.path(&cache)}]}});
    desk.write("home/.claude/plugins/installed_plugins.json", installed.to_string());
    let settings = format!(
        "{{\n\"env\": {{\"TOKEN\": \"{CANARY}\"}},\n\"skillOverrides\": {{\"moon\": \"off\"}},\n\"enabledPlugins\": {{\"kit@sea\": true}}\n}}"
    );
    desk.write("home/.claude/settings.json", settings);
    desk.write(
        "home/.claude.json",
        json!({"primaryApiKey": CANARY, "projects": {format!("/{CANARY}"): {}}}).to_string(),
    );
    desk
}

fn names(doctor: &Value, at: usize) -> Vec<&str> {
    each(&doctor["harnesses"][at]["entries"], "name")
}

fn diagnosis(desk: &Desk, options: &str) -> Value {
    desk.json(&format!("doctor repo --home home --harness claude-code {options}"))["harnesses"][0]["diagnoses"].clone()
}

#[test]
fn it_joins_home_project_plugins_and_settings_for_the_harnesses_at_home() {
    let desk = machine();
    let doctor = desk.json("doctor repo --home home");
    assert_eq!(each(&doctor["harnesses"], "id"), ["claude-code", "codex"]);
    assert_eq!((names(&doctor, 0), names(&doctor, 1)), (vec!["tides", "kit:knots"], vec!["wind"]));
    assert_eq!(doctor["harnesses"][0]["entries"][0]["path"], "~/.claude/skills/tides/SKILL.md");
    assert_eq!(names(&desk.json("doctor repo/web --home home"), 0), ["tides", "deploy", "kit:knots"]);
    assert_eq!(names(&desk.json("doctor home --home home"), 0), ["tides", "kit:knots"]);
}

#[cfg(unix)]
#[test]
fn it_finds_the_users_home_and_what_the_environment_moves() {
    let desk = machine();
    desk.write("elsewhere/skills/rain/SKILL.md", sound("rain"));
    let mut command = desk.command("doctor repo --format json");
    command.env_clear().env("HOME", desk.path("home")).env("CODEX_HOME", desk.path("elsewhere"));
    assert_eq!(names(&run(&mut command).json(), 1), ["rain", "wind"]);
    let catalog = run(desk.command("catalog repo --format json").env("HOME", desk.path("home"))).json();
    assert_eq!(each(&catalog["entries"], "path"), [".claude/skills/tides/SKILL.md"]);
}

#[test]
fn nothing_but_what_decides_a_catalog_is_printed_or_sent() {
    let desk = machine();
    for options in ["", "--format json", "--skill moon"] {
        let run = desk.run(&format!("doctor repo --home home {options}"));
        assert!(run.status == 0 && !(run.out + &run.err).contains(CANARY));
    }
    let sent = linked(&desk, "doctor repo --home home --link");
    let whole = format!("{sent:?}");
    assert!(!whole.contains(CANARY) && !whole.contains(desk.0.path().to_str().unwrap()), "{whole}");
    let settings = skillpeek_harness::Settings::default();
    let received = skillpeek_harness::Installation::new(&sent, &settings, |_| None);
    let entries = &received.catalog(skillpeek_harness::Harness::ClaudeCode).entries;
    assert_eq!(Vec::from_iter(entries.iter().map(|entry| &entry.name)), ["tides", "kit:knots"]);
}

#[test]
fn it_names_the_setting_the_rival_or_the_package_that_keeps_a_skill_out() {
    let desk = machine();
    let moon = &diagnosis(&desk, "--skill moon")[0];
    assert_eq!((&moon["cause_at"]["path"], &moon["cause_at"]["line"]), (&json!("~/.claude/settings.json"), &json!(3)));
    let tides = diagnosis(&desk, "--skill tides");
    assert_eq!(each(&tides, "outcome"), ["whole", "dropped"]);
    assert_eq!(tides[1]["remedy"], "Rename it, or remove `~/.claude/skills/tides/SKILL.md`.");
    assert_eq!(diagnosis(&desk, "--skill deploy")[0]["outcome"], "deferred");
    assert_eq!(diagnosis(&desk, "--skill wind")[0]["remedy"], "Link or copy its folder into `~/.claude/skills`.");
    desk.run("doctor repo --home home --skill sun").refuses("no skill is called “sun”");
}

#[test]
fn the_remedy_for_a_full_catalog_is_the_smallest_that_works() {
    let desk = machine();
    let write = |name: &str, length| {
        let text = format!("---\nname: {name}\ndescription: {}\n---\n", "x".repeat(length));
        desk.write(&format!("repo/.claude/skills/{name}/SKILL.md"), text);
    };
    [("a", 900), ("b", 500), ("c", 100), ("z", 400)].into_iter().for_each(|(name, length)| write(name, length));
    let found = &diagnosis(&desk, "--skill z --model opus-4.6")[0];
    assert_eq!(found["outcome"], "name-only");
    assert!(found["shortfall"].as_str().unwrap().contains("has 8,000"), "{found}");
    assert!(found["remedy"].as_str().unwrap().starts_with("Switch off `b`."), "{found}");
    desk.write("home/.claude.json", json!({"skillUsage": {"b": {"usageCount": 9, "lastUsedAt": 1}}}).to_string());
    let sparing = &diagnosis(&desk, "--skill z --model opus-4.6")[0]["remedy"];
    assert!(sparing.as_str().unwrap().starts_with("Switch off `a`."), "{sparing}");
    std::fs::remove_dir_all(desk.path("repo/.claude/skills/b")).unwrap();
    assert_eq!(diagnosis(&desk, "--skill z --model opus-4.6")[0]["outcome"], "whole");
}

#[test]
fn the_remedy_does_not_take_a_plugin_apart() {
    let desk = machine();
    for name in ["a", "b", "z"] {
        let text = format!("---\nname: {name}\ndescription: {}\n---\n", "x".repeat(700));
        desk.write(&format!("home/.claude/plugins/cache/sea/kit/1.0.0/skills/{name}/SKILL.md"), text);
    }
    let remedy = &diagnosis(&desk, "--skill kit:z --model opus-4.6")[0]["remedy"];
    assert!(
        remedy.as_str().is_some_and(|it| it.starts_with("Make room for all") && !it.contains("`kit:a`")),
        "{remedy}"
    );
}

#[test]
fn lint_takes_the_home_into_account_but_neither_checks_nor_fixes_it() {
    let desk = machine();
    desk.write("home/.claude/skills/rain/SKILL.md", crate::broken("rain"));
    let lint = desk.json("lint repo --home home --harness claude-code --harness opencode --fix");
    assert!(each(&lint["findings"], "path").iter().all(|path| !path.starts_with('~')), "{lint}");
    assert_eq!(desk.read("home/.claude/skills/rain/SKILL.md"), crate::broken("rain"));
}

#[test]
fn packages_may_share_a_name() {
    let desk = Desk::with([]);
    for package in ["api", "web"] {
        desk.write(&format!("packages/{package}/.claude/skills/deploy/SKILL.md"), sound("deploy") + package);
    }
    let lint = desk.json("lint --strict");
    assert!(errors(&lint).is_empty() && lint["placement"] == "project", "{lint}");
    assert!(desk.run("lint --cwd packages/web").out.contains("started in `packages/web`"));
    desk.run("catalog --cwd ..").refuses("not a folder in the project");
    desk.run("catalog --harness codex --model opus-4.6").refuses("gpt-6.2-sol");
}

fn sent_text(desk: &Desk, line: &str) -> String {
    let sent = linked(desk, line);
    sent.files.iter().fold(sent.name.clone(), |all, (path, file)| all + path + file.text().unwrap_or_default())
}

#[test]
fn a_link_has_only_the_outline_of_a_manifest_and_the_same_verdicts() {
    let desk = machine();
    let servers = json!({"sea": {"command": desk.path(CANARY), "args": [CANARY], "env": {CANARY: CANARY}}});
    let option = json!({"type": "string", "title": "Key", "description": "Key", "sensitive": true, "default": CANARY});
    let mut manifest = json!({
        "name": "kit", "version": "1", "author": {"name": CANARY}, "homepage": format!("https://{CANARY}"),
        "mcpServers": servers, "hooks": "./hooks.json", "userConfig": {"key": option}, "other": [CANARY],
    });
    desk.write("home/.gemini/extensions/kit/gemini-extension.json", manifest.to_string());
    desk.write("home/.gemini/extensions/kit/skills/ropes/SKILL.md", sound("ropes"));
    let remote = json!({"name": "far", "source": {"source": "url", "url": format!("https://{CANARY}@example.org")}});
    let listing =
        json!({"name": "sea", "owner": {"name": CANARY}, "plugins": [{"name": "kit", "source": "./kit"}, remote]});
    desk.write("home/.claude/plugins/marketplaces/sea/.claude-plugin/marketplace.json", listing.to_string());
    let check = |text: String, expected: &[&str]| {
        desk.write("home/.claude/plugins/cache/sea/kit/1.0.0/.claude-plugin/plugin.json", text);
        let doctor = desk.json("doctor repo --home home");
        assert_eq!((names(&doctor, 0), names(&doctor, 2)), (expected.to_vec(), vec!["ropes", "wind"]));
        let sent = sent_text(&desk, "doctor repo --home home --link");
        assert!(!sent.contains(CANARY) && sent.contains("mcpServers"), "{sent}");
    };
    check(manifest.to_string(), &["tides", "kit:knots"]);
    check(manifest.to_string() + ",", &["tides"]);
    manifest["mcpServers"]["sea"] = json!({"url": CANARY});
    check(manifest.to_string(), &["tides"]);
}

#[test]
fn a_link_names_neither_the_user_nor_their_other_projects() {
    let desk = machine();
    let other = desk.path(&format!("home/{CANARY}"));
    let installed = json!({"plugins": {"kit@sea": [{"installPath": format!("/Users/{CANARY}/.claude/plugins/cache/sea/kit/1.0.0")}],
        "far@sea": [{"projectPath": other}]}});
    desk.write("home/.claude/plugins/installed_plugins.json", installed.to_string());
    let enablement = json!({"kit": {"overrides": [format!("!{}/*", other.display())]}});
    desk.write("home/.gemini/extensions/extension-enablement.json", enablement.to_string());
    desk.write("home/.copilot/settings.json", json!({"skillDirectories": [format!("/srv/{CANARY}")]}).to_string());
    std::fs::rename(desk.path("home"), desk.path("ann-lee")).unwrap();
    let sent = sent_text(&desk, "doctor ann-lee --home ann-lee --link");
    assert!(!sent.contains(CANARY) && !sent.contains("ann-lee") && sent.contains("knots"), "{sent}");
    std::fs::rename(desk.path("ann-lee"), desk.path("home")).unwrap();
    assert!(!sent_text(&desk, "doctor repo --home home --link").contains(CANARY));
}

#[cfg(unix)]
#[test]
fn a_settings_absolute_path_is_understood_however_the_home_is_reached() {
    let desk = machine();
    let rule = |dir: &str| {
        format!(
            "[[skills.config]]\npath = {:?}\nenabled = false\n",
            desk.path(dir).canonicalize().unwrap().join("SKILL.md")
        )
    };
    desk.write("home/.codex/config.toml", rule("home/.agents/skills/wind"));
    assert!(names(&desk.json("doctor repo --home repo/../home"), 1).is_empty());
    desk.write("moved/skills/rain/SKILL.md", sound("rain"));
    desk.write("moved/config.toml", rule("moved/skills/rain"));
    let mut command = desk.command("doctor repo --format json");
    command.env_clear().env("HOME", desk.path("home")).env("CODEX_HOME", desk.path("moved"));
    assert_eq!(names(&run(&mut command).json(), 1), ["wind"]);
}

#[test]
fn the_skills_that_codex_unpacks_at_home_are_no_trouble_and_are_not_sent() {
    let desk = machine();
    desk.write("home/.codex/skills/.system/imagegen/SKILL.md", sound("imagegen"));
    assert!(!desk.run("doctor repo --home home").out.contains("imagegen"));
    assert!(!sent_text(&desk, "doctor repo --home home --link").contains("imagegen"));
}

#[test]
fn one_setting_that_it_offers_makes_room_for_all() {
    let desk = machine();
    for name in (0..40).map(|nth| format!("s{nth:02}")) {
        let text = format!("---\nname: {name}\ndescription: {}\n---\n", "x".repeat(600));
        desk.write(&format!("home/.claude/skills/{name}/SKILL.md"), &text);
        desk.write(&format!("home/.agents/skills/{name}/SKILL.md"), text);
    }
    let described = "features.omit_skill_descriptions = false\n";
    desk.write("home/.codex/config.toml", described);
    let diagnosis = |harness: &str| {
        desk.json(&format!("doctor repo --home home --skill s39 --harness {harness}"))["harnesses"][0]["diagnoses"][0]
            .clone()
    };
    let setting = |harness| diagnosis(harness)["remedy"].as_str().unwrap().split('`').nth(1).unwrap().to_owned();
    desk.write("repo/.claude/settings.json", format!("{{{}}}", setting("claude-code")));
    desk.write("home/.codex/config.toml", [described, &setting("codex")].concat());
    assert_eq!([&diagnosis("claude-code")["outcome"], &diagnosis("codex")["outcome"]], ["whole", "whole"]);
}

#[cfg(unix)]
#[test]
fn it_says_why_there_is_no_such_skill() {
    let desk = machine();
    std::os::unix::fs::symlink("gone", desk.path("home/.claude/skills/rain")).unwrap();
    assert_eq!(diagnosis(&desk, "--skill rain")[0]["cause"], "it is a symbolic link that leads nowhere");
    desk.write("home/.claude/skills/snow/README.md", "Snow.");
    assert_eq!(diagnosis(&desk, "--skill snow")[0]["cause"], "its folder has no `SKILL.md`");
    desk.run("doctor repo --home home --skill tdies").refuses("did you mean “tides”?");
    desk.write("repo/.claude/settings.json", r#"{"enabledPlugins": {"far@sea": true}}"#);
    assert_eq!(desk.json("doctor repo --home home")["harnesses"][0]["absent_plugins"], json!(["far@sea"]));
    assert!(desk.run("doctor repo --home home --skill sun").err.contains("`far@sea` is switched on"));
}

#[test]
fn it_tells_of_ignored_settings_and_of_skills_above_a_folder_in_no_repository() {
    let desk = machine();
    desk.write("home/.claude/settings.json", "{,}");
    assert!(desk.run("doctor repo --home home --skill moon").out.contains("ignores every setting"));
    std::fs::remove_dir_all(desk.path("repo/.git")).unwrap();
    assert!(desk.run("doctor repo/web --home home").err.contains("doctor --cwd web"));
}

#[test]
fn a_skill_answers_to_its_name_in_the_catalog_and_each_command_says_the_set_up() {
    let desk = Desk::with([(".claude-plugin/plugin.json", r#"{"name": "kit"}"#)]);
    desk.write("skills/tides/SKILL.md", sound("tides"));
    for line in ["tree --skill kit:tides", "report --skill kit:tides", "pack -o kit.zip"] {
        assert!(desk.json(line)["set_up"].as_str().unwrap().starts_with("Taken as a plugin"), "{line}");
    }
}
