use skillpeek_harness::Harness::{Codex, Copilot, Gemini, OpenCode, Pi};
use skillpeek_harness::{Caller, Cause, Outcome, Settings};

use super::{Files, catalog, check, check_file, listed_in, project, started_in};
use crate::analyse;

const CODEX: &str = "~/.codex/config.toml";
const TRUSTED: &str = "[projects.\"/home/user/project\"]\ntrust_level = \"trusted\"\n";

fn rules(entries: &[(&str, bool)]) -> String {
    entries.iter().map(|(which, enabled)| format!("[[skills.config]]\n{which}\nenabled = {enabled}\n")).collect()
}

#[test]
fn codex_obeys_the_last_rule_that_names_a_skill_or_its_file() {
    let by_path = "path = \"/home/user/project/.agents/skills/a/SKILL.md\"";
    check_file(
        Codex,
        CODEX,
        &[
            (&rules(&[("name = \" a \"", false), ("name = \"B\"", false)]), "b c"),
            (&rules(&[(by_path, false), ("path = \"~/project/.agents/skills/b\"", false)]), "b c"),
            (&rules(&[("path = \"../project/.agents/skills/c/SKILL.md\"", false)]), "a b"),
            (&rules(&[("name = \"a\"", false), (by_path, true)]), "a b c"),
            (&rules(&[("path = \"/Users/ann/app/.agents/skills/a/SKILL.md\"", false)]), "a b c UNSURE"),
            (&rules(&[("path = \"/opt/skills/other/SKILL.md\"", false)]), "a b c"),
            (&rules(&[(&format!("name = \"a\"\n{by_path}"), false), ("", false)]), "a b c"),
        ],
    );
    check(
        Codex,
        &[(&[(CODEX, TRUSTED), (".codex/config.toml", &rules(&[("name = \"a\"", false)]))], "a b c NO-EFFECT")],
    );
}

#[test]
fn codex_reads_a_projects_file_only_where_it_is_trusted() {
    let (file, off) = (".codex/config.toml", "skills.include_instructions = false\n");
    check(
        Codex,
        &[
            (&[(file, off)], "a b c UNSURE"),
            (&[(file, "[skills\n")], "a b c"),
            (&[(file, off), (CODEX, TRUSTED)], ""),
            (&[(file, "[skills\n"), (CODEX, TRUSTED)], "STOPS"),
            (&[(file, off), (CODEX, &TRUSTED.replace("/project", ""))], "a b c UNSURE"),
            (&[(file, off), (CODEX, &TRUSTED.replace("project\"", "project/\""))], "a b c UNSURE"),
        ],
    );
    assert_eq!(listed_in("x/y", Codex, &[("x/.codex/config.toml", off), (CODEX, TRUSTED)]), "");
    assert_eq!(
        listed_in("x", Codex, &[(file, off), (CODEX, &TRUSTED.replace("project\"", "project/x\""))]),
        "a b c UNSURE"
    );
    assert_eq!(listed_in("x", Codex, &[("x/.agents/skills/k/", ""), (CODEX, "project_root_markers = []")]), "k");
}

#[test]
fn codex_has_settings_for_descriptions_bundled_skills_and_the_limit() {
    let first = |text: &str| {
        let catalog = catalog(Codex, &project(Codex, &[(CODEX, text)]), &Settings::default());
        (catalog.entries[0].text.clone(), catalog.budget.unwrap().limit)
    };
    assert_eq!(first("features.omit_skill_descriptions = false"), ("- a: D (file: r1/a/SKILL.md)".into(), 5_440));
    assert_eq!(first("[skills.bundled]\nenabled = false").0, "- a: (file: r0/a/SKILL.md)");
    assert_eq!(first("skills = { max_context_tokens = 20000 }").1, 10_000);
    assert_eq!(first("model_context_window = 4000").1, 80);
    assert_eq!(first("model = \"gpt-6.2-sol\"").1, 10_000);
}

#[test]
fn codex_does_not_start_on_a_wrong_type() {
    check_file(
        Codex,
        CODEX,
        &[
            ("[[skills.config]]\nname = \"a\"\n", "STOPS"),
            ("[[skills.config]]\nname = \"a\"\nenabled = \"no\"\n", "STOPS"),
            ("skills.bundled = false", "STOPS"),
            ("skills.max_context_tokens = 0", "STOPS"),
            ("[features]\nother = \"false\"", "STOPS"),
            ("profile = \"work\"", "STOPS"),
            ("[mcp_servers.a]\ncommand = [\"tides\"]", "STOPS"),
            ("[mcp_servers.a]\ncommand = \"tides\"\nenv = {PORT = 1}", "STOPS"),
            ("[[mcp_servers]]\nname = \"a\"", "STOPS"),
            ("[mcp_servers.a]\ncommand = \"tides\"\nargs = [\"-v\"]\ntype = \"stdio\"", "a b c"),
            ("[projects.\"/else\"]\ntrust_level = \"yes\"", "STOPS"),
            ("\u{feff}unknown = 1\n[skills]\nunknown = 1\n", "a b c"),
            ("features.compress_skill_paths = true", "a b c UNSURE"),
        ],
    );
}

#[test]
fn pi_filters_each_scope_by_its_own_patterns() {
    let (own, home) = (".pi/settings.json", "~/.pi/agent/settings.json");
    check_file(
        Pi,
        own,
        &[
            (r#"{"skills": ["!a", "-b", "-./skills/c/SKILL.md"]}"#, "b"),
            (r#"{"skills": ["!**/SKILL.md", "+skills/b", "+c"]}"#, "b"),
            (r#"{"skills": ["!{a,c}", "!/home/user/**/b", "z*"]}"#, "b"),
            (r#"{"skills": {"customDirectories": ["![ab]"]}}"#, "c"),
        ],
    );
    check(
        Pi,
        &[
            (&[(home, r#"{"skills": ["!a", "!u"]}"#), ("~/.agents/skills/u/", "")], "a b c"),
            (&[(own, r#"{"skills": ["!a"]}"#), ("~/.agents/skills/a/", "")], "b c a"),
        ],
    );
    assert_eq!(listed_in("x", Pi, &[(".agents/skills/k/", ""), (own, r#"{"skills": ["!k"]}"#)]), "k");
}

#[test]
fn pi_lists_named_places_before_the_others_of_their_scope() {
    let (own, home) = (".pi/settings.json", "~/.pi/agent/settings.json");
    let loose = ("x/loose.md", "---\nname: loose\ndescription: D\n---\n");
    let more = [("x/k/", ""), ("x/m/", ""), loose, ("~/y/u/", ""), ("~/.pi/agent/skills/t/", "")];
    for (file, expected) in [
        ((own, r#"{"skills": ["../x"]}"#), "k loose m a b c t"),
        ((own, r#"{"skills": ["../x", "k*", "+../x/m"]}"#), "k m a b c t"),
        ((own, r#"{"skills": ["../x/m/SKILL.md", "../x/loose.md", "../x/k"]}"#), "m loose k a b c t"),
        ((home, r#"{"skills": ["~/y", "/home/user/project/.pi/skills/a"]}"#), "b c u a t"),
        ((home, r#"{"skills": ["/opt/skills"]}"#), "a b c t UNSURE"),
    ] {
        check(Pi, &[(&[&more[..], &[file]].concat(), expected)]);
    }
}

#[test]
fn pi_passes_over_broken_json_but_not_a_wrong_type() {
    check_file(
        Pi,
        ".pi/settings.json",
        &[
            ("{", "a b c IGNORED"),
            (r#"{"skills": ["!a", 3]}"#, "STOPS"),
            (r#"{"skills": false}"#, "STOPS"),
            (r#"{"skills": null, "defaultTools": ["-read"]}"#, "a b c"),
            (r#"{"defaultTools": ["edit"]}"#, ""),
        ],
    );
    let home = ("~/.pi/agent/settings.json", r#"{"defaultTools": ["-read"]}"#);
    check(Pi, &[(&[home, (".pi/settings.json", r#"{"defaultTools": ["-bash"]}"#)], "")]);
}

fn permitting(skills: &str) -> String {
    format!(r#"{{"permission": {{"skill": {{{skills}}}}}}}"#)
}

#[test]
fn opencode_obeys_the_last_rule_that_matches() {
    check_file(
        OpenCode,
        "opencode.jsonc",
        &[
            (&permitting(r#""a": "deny", "b": "ask", /* why */"#), "b c"),
            (&permitting(r#""*": "deny", "?": "allow", "c*": "deny""#), "a b"),
            (r#"{"permission": {"skill": "allow", "*": "deny"}}"#, ""),
            (r#"{"permission": "deny"}"#, ""),
            (r#"{"tools": {"skill": false}}"#, ""),
            (r#"{"tools": {"skill": false}, "permission": {"skill": {"a": "deny"}}}"#, "b c"),
            (r#"{"agent": {"build": {"disable": true}, "plan": {"permission": {"skill": {"a": "deny"}}}}}"#, "b c"),
        ],
    );
    // A merged key keeps its first place.
    let home = ("~/.config/opencode/opencode.json", &*permitting(r#""a": "allow""#));
    check(OpenCode, &[(&[home, ("opencode.json", &permitting(r#""*": "deny", "a": "allow", "c": "allow""#))], "c")]);
    let build = (".opencode/agent/build.md", "---\npermission:\n  skill:\n    b: deny\n    a: allow\n---\n");
    check(OpenCode, &[(&[build, ("opencode.json", &permitting(r#""a": "deny""#))], "a c")]);
}

#[test]
fn opencode_prefers_the_nearest_file_but_the_farthest_own_folder() {
    let (deny, allow) = (&*permitting(r#""a": "deny""#), &*permitting(r#""a": "allow""#));
    for (weaker, stronger) in [
        ("~/.config/opencode/config.json", "opencode.json"),
        ("opencode.json", "opencode.jsonc"),
        ("opencode.json", "x/opencode.json"),
        ("x/opencode.json", "x/.opencode/opencode.json"),
        ("x/.opencode/opencode.json", ".opencode/opencode.jsonc"),
        (".opencode/opencode.jsonc", "~/.opencode/opencode.json"),
    ] {
        assert_eq!(listed_in("x", OpenCode, &[(weaker, allow), (stronger, deny)]), "b c", "{stronger}");
    }
}

#[test]
fn opencode_takes_the_last_list_of_paths_from_the_working_folder() {
    let home = ("~/.config/opencode/opencode.json", r#"{"skills": {"paths": ["~/t"]}}"#);
    let skills = [("more/k/", ""), ("x/more/m/", ""), ("x/more/.hidden/n/", ""), ("~/t/u/", ""), home];
    assert_eq!(listed_in("x", OpenCode, &skills), "a b c u");
    assert_eq!(
        listed_in("x", OpenCode, &[&skills[..], &[("opencode.json", r#"{"skills": ["more"]}"#)]].concat()),
        "a b c m"
    );
}

#[test]
fn opencode_does_not_start_on_a_mistake_in_any_file() {
    check_file(
        OpenCode,
        "opencode.json",
        &[
            (" \n", "STOPS"),
            (r#"{"share": 3}"#, "STOPS"),
            (r#"{"permission": {"bash": {"rm *": "never"}}}"#, "STOPS"),
            (r#"{"mcp": {"x": {"command": "true"}}}"#, "STOPS"),
            (r#"{"mcp": {"x": {"command": "true", "enabled": false}}}"#, "a b c"),
            ("\u{feff}{\"unknown\": 1,}", "a b c"),
            (r#"{"snapshot": {env:SNAPSHOT}}"#, "a b c UNSURE"),
            (r#"{"share": "{env:SHARE}", "permission": {"skill": {"a": "deny"}}}"#, "b c UNSURE"),
            (r#"{"default_agent": "elsewhere"}"#, "a b c UNSURE"),
        ],
    );
    check_file(
        OpenCode,
        ".opencode/agents/team/pilot.md",
        &[
            ("---\ncolor: blue\n---\n", "STOPS"),
            ("---\ncolor: #ff0000\n---\n", "STOPS"),
            ("---\ntools: Read, Grep\n---\n", "STOPS"),
            ("---\ndescription:\n---\n", "STOPS"),
            ("---\ncolor: \"#ff0000\"\ntools:\n  read: true\n---\n", "a b c"),
            ("---\ndescription: \"open\ncolor: blue\n---\n", "a b c"),
        ],
    );
    check_file(OpenCode, "~/.config/opencode/command/x.md", &[("---\ndescription: 3\n---\n", "STOPS")]);
}

#[test]
fn a_harness_that_does_not_start_says_so_in_every_verdict() {
    let folder = project(OpenCode, &[(".opencode/agents/pilot.md", "---\ndescription: D\ncolor: blue\n---\n")]);
    for (path, verdict) in catalog(OpenCode, &folder, &started_in("")).verdicts {
        assert_eq!((verdict.outcome, verdict.reasons[0].cause), (Outcome::Dropped, Cause::NotStarted));
        assert_eq!(verdict.caused_at().unwrap().to_string(), ".opencode/agents/pilot.md:3");
        assert!(analyse(&folder, &started_in("")).activation_with(OpenCode, &path, Caller::User, "").refused);
    }
}

#[test]
fn gemini_joins_the_lists_and_ignores_case() {
    let (own, home) = (".gemini/settings.json", ("~/.gemini/settings.json", r#"{"skills": {"disabled": ["A"]}}"#));
    check(
        Gemini,
        &[
            (&[home, (own, "// why\n{\"skills\": {\"disabled\": \"b\"}}")], "c"),
            (&[home, (own, r#"{"skills": null}"#)], "c b a"),
        ],
    );
    check_file(
        Gemini,
        own,
        &[
            (r#"{"skills": {"enabled": "FALSE"}}"#, ""),
            (r#"{"admin": {"skills": {"enabled": false}}, "tools": {"exclude": ["activate_skill"]}}"#, "c b a"),
            (r#"{"skills": {"disabled": ["a", 3]}}"#, "STOPS"),
            (r#"{"skills": {},}"#, "STOPS"),
            ("\u{feff}{}", "STOPS"),
        ],
    );
    assert_eq!(listed_in("x", Gemini, &[("x/.gemini/skills/a/", ""), (own, home.1)]), "a");
}

#[test]
fn copilot_takes_its_lists_from_the_home_alone() {
    let home = "~/.copilot/settings.json";
    check_file(
        Copilot,
        home,
        &[
            (r#"{"disabledSkills": ["a", "B",]} // why"#, "b c"),
            (r#"{"disabled_skills": ["a"], "unknown": 1}"#, "b c"),
            (r#"{"disabledSkills": ["a"], "skillDirectories": "x"}"#, "a b c IGNORED"),
        ],
    );
    check_file(Copilot, ".github/copilot/settings.json", &[(r#"{"disabledSkills": ["a"]}"#, "a b c NO-EFFECT")]);
    let directories = (home, r#"{"skillDirectories": ["/home/user/z", "more", "~/t"]}"#);
    let files: Files = &[directories, ("~/z/n/", ""), ("more/k/", ""), ("~/t/t/", ""), ("~/.copilot/skills/u/", "")];
    check(Copilot, &[(files, "a b c u k n UNSURE")]);
    let entries = catalog(Copilot, &project(Copilot, files), &started_in("")).entries;
    assert!(entries[4].text.contains("<location>custom</location>"));
}

#[test]
fn what_is_off_for_the_model_may_still_be_there_for_the_user() {
    for (harness, file, expected) in [
        (OpenCode, ("opencode.json", &*permitting(r#""a": "deny""#)), [true, false]),
        (Gemini, (".gemini/settings.json", r#"{"skills": {"disabled": ["a"]}}"#), [true, true]),
        (Copilot, ("~/.copilot/settings.json", r#"{"disabledSkills": ["a"]}"#), [true, true]),
        // With no skill tool, the model can still read the file.
        (Codex, (CODEX, &rules(&[("name = \"a\"", false)])), [false, true]),
        (Pi, (".pi/settings.json", r#"{"skills": ["!a"]}"#), [false, true]),
    ] {
        let (folder, path) = (project(harness, &[file]), format!("{}/a/SKILL.md", harness.profile().project_root));
        let refused = |by| analyse(&folder, &started_in("")).activation_with(harness, &path, by, "").refused;
        assert_eq!([Caller::Model, Caller::User].map(refused), expected, "{harness:?}");
    }
}
