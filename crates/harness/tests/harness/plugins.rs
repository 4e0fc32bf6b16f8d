//! Plugins and marketplaces. Every list of names here is one that the real harness sent.

use serde_json::{Value, json};
use skillpeek_harness::{Caller, Cause, Harness, Outcome, Part, Placement, Settings, subagents};
use skillpeek_source::symlink::Symlink;
use skillpeek_source::{File, Folder};

use crate::analyse;

const PLUGIN: &str = ".claude-plugin/plugin.json";
const MARKETPLACE: &str = ".claude-plugin/marketplace.json";

/// A described file at each of `paths`, or a skill if it is a folder's, and some JSON files.
pub fn holding(paths: &str, json: &[(&str, Value)]) -> Folder {
    let file = |path: &str| match path.rsplit('/').next().unwrap().rsplit_once('.') {
        Some((name, "js")) => (path.into(), format!("export const meta = {{ name: '{name}', description: '{path}' }}")),
        Some((_, "md")) => (path.into(), format!("---\ndescription: {path}\n---\nBody\n")),
        _ => (format!("{path}/SKILL.md"), format!("---\ndescription: {path}\n---\nBody\n")),
    };
    let json = json.iter().map(|(path, value)| (path.to_string(), serde_json::to_string_pretty(value).unwrap()));
    Folder::new("repo", paths.split_whitespace().map(file).chain(json))
}

pub fn with(mut folder: Folder, path: &str, text: &str) -> Folder {
    folder.files.insert(path.into(), File::new(text));
    folder
}

fn plugin(paths: &str, mut manifest: Value) -> Folder {
    manifest.as_object_mut().unwrap().entry("name").or_insert("kit".into());
    holding(paths, &[(PLUGIN, manifest)])
}

fn listing(entries: Value) -> Value {
    json!({"name": "mk", "owner": {"name": "Ana"}, "plugins": entries})
}

fn together(only: &[&str]) -> Settings {
    let plugins = Some(only.iter().map(|id| id.to_string()).collect());
    Settings { placement: Some(Placement::Plugin), plugins, all_plugins: true, ..Settings::default() }
}

pub fn names_in(harness: Harness, folder: &Folder, settings: &Settings) -> String {
    let installation = analyse(folder, settings);
    Vec::from_iter(installation.catalog(harness).entries.iter().map(|entry| entry.name.as_str())).join(" ")
}

fn names(folder: &Folder) -> String {
    names_in(Harness::ClaudeCode, folder, &together(&[]))
}

fn activated(folder: &Folder, path: &str, name: &str) -> String {
    let settings = together(&[]);
    let parts = analyse(folder, &settings).activation_as(Harness::ClaudeCode, path, name, Caller::Model).parts;
    parts.iter().filter_map(|part| if let Part::Text(it) = part { Some(it.text.as_str()) } else { None }).collect()
}

#[test]
fn a_manifest_at_the_top_makes_the_guess() {
    let placement = |folder| analyse(&folder, &Settings::default()).placement();
    assert_eq!(placement(plugin("SKILL.md", json!({}))), Placement::Plugin);
    assert_eq!(placement(holding(".claude/skills/a", &[(MARKETPLACE, listing(json!([])))])), Placement::Plugin);
    assert_eq!(placement(holding("a/skills/b", &[("a/.claude-plugin/plugin.json", json!({}))])), Placement::Collection);
}

#[test]
fn some_faults_stop_a_plugin_and_some_do_not() {
    let option = json!({"type": "string", "title": "t", "description": "d"});
    for (key, harmless, fatal) in [
        ("name", json!(["k_A.é", "-k"]), json!(["", "a b", "a:b", "a@b", "a/b", "a\u{200b}", 1, null])),
        ("version", json!(["", "x"]), json!([1, null])),
        ("description", json!([1, null, {}]), json!([])),
        ("author", json!(["Ana", {}]), json!([])),
        ("unknown", json!([1]), json!([])),
        ("skills", json!([".", "./", "./gone", "./../x", []]), json!(["skills", "../x", "/x", ["./x", 1], {}, null])),
        ("commands", json!(["./x", {}, {"a": {"content": "x"}}]), json!([".", {"a": {}}, {"a": {"source": "a.md"}}])),
        ("agents", json!(["./a.md", []]), json!(["./agents", "./a.MD", "a.md"])),
        ("hooks", json!(["./h.json", {"Stop": 1}]), json!(["h.json", "./h", 1])),
        ("mcpServers", json!([{"a": {"command": "x"}}]), json!([{"a": {}}, {"a": {"url": "http://localhost"}}])),
        ("userConfig", json!([{"a": option}]), json!([{"a": {}}, {"a-b": option}, []])),
        ("defaultEnabled", json!([true]), json!([false, "true"])),
        ("dependencies", json!([[]]), json!([["other"], "other"])),
    ] {
        for (values, loads) in [(harmless, true), (fatal, false)] {
            for value in values.as_array().unwrap() {
                assert_eq!(names(&plugin("skills/s", json!({key: value}))).ends_with(":s"), loads, "{key}: {value}");
            }
        }
    }
    for (text, listed) in [
        ("\u{feff}{\"name\": \"k\"}", "k:s"),
        (r#"{"name": "x", "name": "k"}"#, "k:s"),
        (r#"{"name": "k",}"#, ""),
        ("// mine\n{\"name\": \"k\"}", ""),
        ("{}", ""),
        ("[]", ""),
    ] {
        assert_eq!(names(&with(holding("skills/s", &[]), PLUGIN, text)), listed, "{text}");
    }
}

#[test]
fn skills_come_from_the_usual_folder_and_then_each_path() {
    for (paths, skills, listed) in [
        ("skills/b skills/A skills/a.b skills/é skills/group/deep SKILL.md", None, "kit:- kit:A kit:a-b kit:b"),
        ("skills/SKILL.md skills/inner", None, "kit:skills"),
        ("SKILL.md sub", None, "kit:plugin"),
        ("SKILL.md skills/README.md", None, ""),
        ("SKILL.md x/t", Some(json!("./x")), "kit:t"),
        ("SKILL.md t skills/s", Some(json!("./")), "kit:s kit:plugin"),
        ("skills/z x/a y/b", Some(json!(["./y", "./x/a/", "./skills"])), "kit:z kit:b kit:a"),
        ("x/a", Some(json!(["./x/a/SKILL.md"])), ""),
    ] {
        assert_eq!(names(&plugin(paths, skills.map_or(json!({}), |it| json!({"skills": it})))), listed, "{paths}");
    }
    assert_eq!(names(&holding("skills/s", &[])), "plugin:s");
}

#[test]
fn only_a_skill_that_is_listed_by_its_own_folder_goes_by_its_name() {
    let mut folder = plugin("", json!({"skills": ["./x/direct", "./x/prefixed", "./y"]}));
    for (dir, name) in [("x/direct", "Two Words"), ("x/prefixed", "kit:own"), ("y/below", "kit:other")] {
        folder = with(folder, &format!("{dir}/SKILL.md"), &format!("---\nname: {name}\ndescription: D\n---\n"));
    }
    let settings = together(&[]);
    let installation = analyse(&folder, &settings);
    let texts = Vec::from_iter(installation.catalog(Harness::ClaudeCode).entries.iter().map(|entry| &entry.text));
    assert_eq!(texts, ["- kit:Two-Words: D", "- kit:own: D", "- kit:below (kit:other): D"]);
}

#[test]
fn workflows_come_first_and_then_commands_folder_by_folder() {
    let paths = "skills/s skills/z workflows/a.js workflows/s.js workflows/deep/d.js commands/z.md commands/a.md \
        commands/a/q.md commands/n/k/SKILL.md commands/n/k/other.md commands/n/m.md";
    assert_eq!(names(&plugin(paths, json!({}))), "kit:s kit:a kit:z kit:a:q kit:n:k kit:n:m");
    let map = json!({"commands": {"named": {"source": "./x/a.md"}, "inline": {"content": "Hi", "description": "D"}}});
    assert_eq!(names(&plugin("commands/c.md x/a.md", map)), "kit:named kit:inline");
    let paths = json!({"commands": ["./x", "./x/a.md"], "workflows": []});
    assert_eq!(names(&plugin("commands/c.md x/a.md x/z.md workflows/w.js", paths)), "kit:z kit:a");
}

#[test]
fn a_workflow_is_listed_if_its_meta_comes_first_and_is_all_literals() {
    for (script, entry) in [
        (
            "#!/bin/x\n// c\nexport const meta = {\"name\": 'w', description: `a\nb`, n: [-1, null],}; {{(",
            "- kit:w: a b",
        ),
        (r"export const meta = {name: 'w', description: '\u00e9<', whenToUse: 'then'}", "- kit:w: é&lt; - then"),
        ("let a; export const meta = {name: 'w', description: 'd'}", ""),
        ("export const meta = {name: 'w', description: 'a' + 'b'}", ""),
        ("export const meta = {name: 'w', description: 'd', other}", ""),
        ("export const meta = {name: 'w'}", ""),
    ] {
        let (folder, settings) = (with(plugin("", json!({})), "workflows/x.js", script), together(&[]));
        let installation = analyse(&folder, &settings);
        assert_eq!(installation.catalog(Harness::ClaudeCode).entries.first().map_or("", |it| &it.text), entry);
    }
}

#[test]
fn a_link_is_followed_among_skills_but_not_among_commands() {
    let mut folder = plugin("real/one real/c.md", json!({}));
    for (link, target, rest) in [
        ("skills/a", "real/one", "/SKILL.md"),
        ("skills/b", "real/one", "/SKILL.md"),
        ("commands/c.md", "real/c.md", ""),
    ] {
        folder.links.insert(link.into(), Symlink::to(target));
        folder.files.insert(format!("{link}{rest}"), folder.files[&format!("{target}{rest}")].clone());
    }
    assert_eq!(names(&folder), "kit:b");
}

#[test]
fn a_manifests_subagents_replace_the_folders_and_an_entrys_add_to_them() {
    let listed = |folder: Folder| {
        let all = subagents::all(&analyse(&folder, &together(&[]))).into_iter().filter(|it| it.file.is_installed);
        Vec::from_iter(all.map(|it| it.entry.unwrap().name)).join(" ")
    };
    let paths = "agents/a.md agents/n/b.md bots/clerk.md";
    assert_eq!(listed(plugin(paths, json!({"agents": ["./bots/clerk.md", "./agents/n/b.md"]}))), "kit:b kit:clerk");
    let entries = json!([{"name": "kit", "source": "./", "agents": ["./bots/clerk.md"]}]);
    assert_eq!(listed(holding(paths, &[(MARKETPLACE, listing(entries))])), "kit:a kit:clerk kit:n:b");
}

#[test]
fn an_entry_leads_to_its_plugin_or_fails_alone() {
    for (entry, listed) in [
        (json!({"source": "./sea/"}), "sea:a sea:b"),
        (json!({"source": "./sea", "skills": ["./skills/b", "./x"], "strict": false}), "sea:a sea:b sea:c"),
        (json!({"source": "./", "skills": ["./skills/d", "./gone"]}), "sea:d"),
        (json!({"source": ".", "skills": ["./gone"]}), "sea:d sea:e"),
        (json!({"source": "./own", "strict": false}), "renamed:f"),
        (json!({"source": "./own", "strict": false, "skills": []}), ""),
        (json!({"source": "bare"}), "sea:g"),
        (json!({"source": "root/bare"}), ""),
        (json!({"source": "./own/../sea"}), ""),
        (json!({"source": "./gone"}), ""),
        (json!({"source": {"source": "github", "repo": "a/b"}}), ""),
        (json!({"source": "./sea", "author": "Ana"}), ""),
        (json!({"source": "./sea", "homepage": "example.org"}), ""),
        (json!({"source": "./sea", "name": "é"}), ""),
        (json!({"source": "./sea", "defaultEnabled": false}), ""),
        (json!({"source": "./sea", "dependencies": ["gone"]}), ""),
    ] {
        let mut marketplace = listing(json!([entry, {"name": "last", "source": "./last"}]));
        marketplace["plugins"][0].as_object_mut().unwrap().entry("name").or_insert("sea".into());
        marketplace["metadata"] = json!({"pluginRoot": "./root"});
        let paths = "sea/skills/a sea/skills/b sea/x/c skills/d skills/e own/skills/f root/bare/skills/g last/skills/z";
        let json = [(MARKETPLACE, marketplace), ("own/.claude-plugin/plugin.json", json!({"name": "renamed"}))];
        assert_eq!(names(&holding(paths, &json)), format!("{listed} last:z").trim(), "{entry}");
    }
}

#[test]
fn some_marketplaces_cannot_be_added() {
    for (key, value, loads) in [
        ("name", json!("claude-tools"), true),
        ("name", json!("my tools"), false),
        ("name", json!("agent-skills"), false),
        ("name", json!("claude-plugins-v2"), false),
        ("name", json!("inline"), false),
        ("owner", json!("Ana"), false),
        ("owner", json!({"name": ""}), false),
        ("metadata", json!({"version": 1}), false),
    ] {
        let mut marketplace = listing(json!([{"name": "sea", "source": "./"}]));
        marketplace[key] = value;
        assert_eq!(
            !names(&holding("skills/a", &[(MARKETPLACE, marketplace.clone())])).is_empty(),
            loads,
            "{marketplace}"
        );
    }
}

#[test]
fn plugins_load_as_installed_with_what_they_depend_on() {
    let entry = |name: &str| json!({"name": name, "source": format!("./{name}")});
    let entries = json!([{"name": "a", "source": "./a", "dependencies": ["x"]}, entry("b"), entry("x"), entry("y")]);
    let json = [
        (MARKETPLACE, listing(entries)),
        ("b/.claude-plugin/plugin.json", json!({"name": "b", "dependencies": ["y"]})),
    ];
    let folder = holding("a/skills/s b/skills/s x/skills/s y/skills/s y/commands/c.md", &json);
    assert_eq!(names_in(Harness::ClaudeCode, &folder, &together(&["b", "a"])), "y:c b:s y:s x:s a:s");
    assert_eq!(names_in(Harness::ClaudeCode, &folder, &together(&["x"])), "x:s");
}

#[test]
fn entries_that_share_a_folder_share_its_skills_but_each_have_its_commands() {
    let entries = json!([{"name": "r", "source": "./"}, {"name": "q", "source": "./"}]);
    assert_eq!(names(&holding("skills/a commands/k.md", &[(MARKETPLACE, listing(entries))])), "r:k q:k r:a");
}

#[test]
fn names_clash_only_among_plugins_that_are_chosen_together() {
    let entries = json!([{"name": "a", "source": "./a"}, {"name": "b", "source": "./b"}]);
    let folder = holding("a/skills/review b/skills/review", &[(MARKETPLACE, listing(entries))]);
    let outcomes = |folder: &Folder, settings: &Settings| {
        Vec::from_iter(
            analyse(folder, settings).catalog(Harness::OpenCode).verdicts.values().map(|it| it.has(Cause::FolderClash)),
        )
    };
    assert_eq!(outcomes(&folder, &Settings::default()), [false, false]);
    assert_eq!(outcomes(&folder, &together(&["a", "b"])), [false, true]);
    assert_eq!(outcomes(&with(folder, ".skillpeek.yaml", "plugins: [a, b]"), &Settings::default()), [false, true]);
}

#[test]
fn a_skill_that_is_left_out_leads_to_the_manifest() {
    let folder = plugin("skills/eng/tdd skills/eng/lost skills/old/retired", json!({"skills": ["./skills/eng/tdd"]}));
    let settings = Settings::default();
    let installation = analyse(&folder, &settings);
    for (path, outcome) in
        [("skills/eng/lost/SKILL.md", Outcome::NotFound), ("skills/old/retired/SKILL.md", Outcome::Hidden)]
    {
        let verdict = &installation.catalog(Harness::ClaudeCode).verdicts[path];
        let spot = verdict.caused_at().unwrap();
        assert_eq!((verdict.outcome, &folder.text(&spot.path).unwrap()[spot.span.clone()]), (outcome, "\"skills\""));
    }
}

#[test]
fn activation_has_the_plugins_own_folders() {
    let body = "---\ndescription: D\n---\n${CLAUDE_PLUGIN_ROOT} ${CLAUDE_PLUGIN_DATA} ${user_config.k}";
    let option = json!({"k": {"type": "string", "title": "t", "description": "d", "default": "v"}});
    let alone = with(plugin("", json!({"name": "k.t", "userConfig": option})), "commands/c.md", body);
    assert_eq!(
        activated(&alone, "commands/c.md", "k.t:c"),
        "/home/user/plugin /home/user/.claude/plugins/data/k-t-inline v"
    );
    let listed = holding("", &[(MARKETPLACE, listing(json!([{"name": "sea", "source": "./sub/"}])))]);
    assert_eq!(
        activated(&with(listed, "sub/skills/s/SKILL.md", body), "sub/skills/s/SKILL.md", "sea:s"),
        "Base directory for this skill: /home/user/plugin/sub/skills/s\n\n\
         /home/user/plugin/sub/ /home/user/.claude/plugins/data/sea-mk ${user_config.k}"
    );
}

#[test]
fn a_home_loads_what_is_enabled_listed_and_cached() {
    let ids = ["b", "a", "off", "elsewhere", "unlisted", "uncached", "by-project"];
    let cache = |id: &str| format!(".claude/plugins/cache/mk/{id}/1.0.0");
    let record = |id: &&str| {
        let mut record = json!({"scope": "user", "installPath": format!("/Users/ana/{}", cache(id))});
        if *id == "elsewhere" {
            record["projectPath"] = "/Users/ana/other".into();
        }
        (format!("{id}@mk"), json!([record]))
    };
    let entries = ids.iter().filter(|id| **id != "unlisted").map(|id| json!({"name": id, "source": format!("./{id}")}));
    let known = json!({"mk": {"source": {"source": "github"}, "installLocation": "/Users/ana/.claude/plugins/marketplaces/mk"}});
    let cached = ids.iter().filter(|id| **id != "uncached").map(|id| format!("~/{}/skills/s ", cache(id)));
    let folder = holding(
        &(String::from_iter(cached) + "~/.claude/skills/kit/skills/t"),
        &[
            (
                "~/.claude/plugins/installed_plugins.json",
                json!({"version": 2, "plugins": Value::from_iter(ids.iter().map(record))}),
            ),
            ("~/.claude/plugins/known_marketplaces.json", known),
            ("~/.claude/plugins/marketplaces/mk/.claude-plugin/marketplace.json", listing(entries.collect())),
            ("~/.claude/skills/kit/.claude-plugin/plugin.json", json!({"name": "kit"})),
            (".claude/settings.json", json!({"enabledPlugins": {"off@mk": false, "by-project@mk": true}})),
        ],
    );
    let enabled = Vec::from_iter(ids[..6].iter().map(|id| format!(r#""{id}@mk": true"#))).join(", ");
    let folder = with(folder, "~/.claude/settings.json", &format!(r#"{{"enabledPlugins": {{{enabled}}}}}"#));
    let settings = Settings { placement: Some(Placement::Project), ..Settings::default() };
    assert_eq!(names_in(Harness::ClaudeCode, &folder, &settings), "b:s a:s by-project:s kit:t");
    let installation = analyse(&folder, &settings);
    let off = &installation.catalog(Harness::ClaudeCode).verdicts[&format!("~/{}/skills/s/SKILL.md", cache("off"))];
    assert_eq!((off.outcome, off.caused_at().unwrap().path.as_str()), (Outcome::Hidden, ".claude/settings.json"));
}

#[test]
fn which_of_a_plugins_subagents_with_one_name_wins_is_random() {
    let folder =
        plugin("a/scout.md z/scout.md z/clerk.md", json!({"agents": ["./a/scout.md", "./z/scout.md", "./z/clerk.md"]}));
    let all = subagents::all(&analyse(&folder, &together(&[])));
    let listed = all.iter().filter_map(|it| it.entry.as_ref().ok()).map(|it| (it.name.as_str(), it.varies));
    assert_eq!(Vec::from_iter(listed), [("kit:clerk", false), ("kit:scout", true)]);
}

#[test]
fn a_command_within_two_named_folders_has_either_name() {
    let folder =
        plugin("commands/notes.md commands/git/style.md", json!({"commands": ["./commands", "./commands/git"]}));
    let settings = together(&[]);
    let installation = analyse(&folder, &settings);
    let entries = installation.catalog(Harness::ClaudeCode).entries.iter().map(|it| (it.name.as_str(), it.varies));
    assert_eq!(Vec::from_iter(entries), [("kit:notes", false), ("kit:style", true)]);
}

#[test]
fn a_skill_that_is_named_itself_and_by_its_parent_goes_by_its_own_path() {
    let listed = |skills: Value| names(&plugin("g/a g/m g/z", json!({"skills": skills})));
    assert_eq!(listed(json!(["./g", "./g/m"])), "kit:a kit:z kit:m");
    assert_eq!(listed(json!(["./g/m", "./g"])), "kit:m kit:a kit:z");
}

#[test]
fn a_skill_with_a_link_beside_it_mostly_goes_by_the_last_name() {
    for (link, listed) in
        [("skills/a", [("kit:m", true), ("kit:x", false)]), ("skills/z", [("kit:x", false), ("kit:z", true)])]
    {
        let mut folder = plugin("skills/m skills/x", json!({}));
        folder.links.insert(link.into(), Symlink::to("skills/m"));
        folder.files.insert(format!("{link}/SKILL.md"), folder.files["skills/m/SKILL.md"].clone());
        let settings = together(&[]);
        let installation = analyse(&folder, &settings);
        let entries = &installation.catalog(Harness::ClaudeCode).entries;
        assert_eq!(Vec::from_iter(entries.iter().map(|it| (it.name.as_str(), it.varies))), listed);
    }
}
