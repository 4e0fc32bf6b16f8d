use std::fs;

use skillpeek_exchange::archive;
use skillpeek_exchange::link::{self, Content};
use skillpeek_source::{File, Folder};

use crate::{Desk, each, run, sound};

pub fn linked(desk: &Desk, line: &str) -> Folder {
    let result = desk.json(line);
    let (_, fragment) = result["url"].as_str().unwrap().split_once('#').unwrap();
    let Content::Files(folder) = link::decode(fragment).unwrap().source else { panic!("not a link to files") };
    folder
}

fn packed(desk: &Desk, line: &str) -> Folder {
    archive::read(&fs::read(desk.path(desk.json(line)["path"].as_str().unwrap())).unwrap(), "").unwrap()
}

#[test]
fn a_link_holds_the_text_and_a_zip_holds_everything() {
    let desk = Desk::with([("a/SKILL.md", &sound("a")), ("a/notes.md", "\u{FEFF}b\r\n"), ("a/logo.png", "PNG")]);
    let mut expected = Folder::new("a", ["SKILL.md", "notes.md"].map(|path| (path, desk.read(&format!("a/{path}")))));
    expected.files.insert("logo.png".into(), File::held("PNG"));
    assert_eq!(packed(&desk, "pack a/SKILL.md"), expected);
    expected.files.insert("logo.png".into(), File::unread(3));
    assert_eq!(linked(&desk, "link a"), expected);
    assert_eq!(linked(&desk, "link a.zip").name, "a");
}

#[test]
fn standard_output_is_the_link_alone() {
    let desk = Desk::with([("a/SKILL.md", &sound("a"))]);
    let local = desk.run("link a").out;
    assert!(local.starts_with(concat!(env!("CARGO_PKG_HOMEPAGE"), "#v1/files/")) && local.lines().count() == 1);
    let hosted = local.replace(env!("CARGO_PKG_HOMEPAGE"), "https://example.org/peek/");
    assert_eq!(desk.run("link a --base https://example.org/peek/#old").out, hosted);
    assert_eq!(run(desk.command("link a").env("SKILLPEEK_BASE", "https://example.org/peek/")).out, hosted);
}

#[cfg(unix)]
#[test]
fn nothing_private_or_outside_the_path_is_sent() {
    let desk =
        Desk::with([("a/SKILL.md", &sound("a")), ("a/.env", "KEY=1"), ("a/.git/config", "key"), ("home/key", "1")]);
    desk.write("a/node_modules/p/index.js", "");
    let links = [("key.md", "../home/key"), ("home", "../home"), ("config", ".git/config"), ("again.md", "SKILL.md")];
    for (path, target) in links.into_iter().chain([("settings", ".env")]) {
        desk.link(&format!("a/{path}"), target);
    }
    for folder in [linked(&desk, "link a"), packed(&desk, "pack a")] {
        assert_eq!(Vec::from_iter(folder.files.keys()), ["SKILL.md", "again.md"]);
    }
    for folder in [linked(&desk, "link a --all"), packed(&desk, "pack a --all --force")] {
        assert_eq!(
            Vec::from_iter(folder.files.keys()),
            [".env", "SKILL.md", "again.md", "node_modules/p/index.js", "settings"]
        );
    }
    let notes = desk.run("link a").err;
    assert!(notes.contains("key.md is left out") && notes.contains("settings): .env"), "{notes}");
    desk.link("b/draft.md", "../a/SKILL.md");
    desk.run("link b/draft.md").refuses("links to something outside");
}

#[test]
fn pack_overwrites_only_when_told_and_never_packs_itself() {
    let desk = Desk::with([("a/SKILL.md", &sound("a")), ("a/out.zip", "precious")]);
    desk.run("pack a -o a/out.zip").refuses("--force");
    assert_eq!(desk.read("a/out.zip"), "precious");
    assert_eq!(packed(&desk, "pack a -o a/out.zip --force").files.len(), 1);
}

#[test]
fn pack_checks_the_upload_rules() {
    let desk = Desk::with([("claude-a/SKILL.md", &sound("claude-a")), ("b/SKILL.md", &sound("b"))]);
    assert!(each(&desk.json("pack claude-a")["findings"], "message").concat().contains("claude"));
    assert_eq!(desk.json("pack b")["findings"], serde_json::json!([]));
    assert_eq!(each(&desk.json("pack . -o both.zip")["findings"], "rule"), ["upload-frontmatter"]);
    let desk =
        Desk::with([("kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#), ("kit/skills/b/SKILL.md", &sound("b"))]);
    assert_eq!(each(&desk.json("pack kit")["findings"], "help"), ["Upload it as a plugin, or pack `skills/b` alone."]);
}

const KEY: &str = concat!("ghp_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8");
const PEM: &str = concat!("-----BEGIN OPENSSH PRIVATE", " KEY-----\nbWFkZSB1cCBmb3IgYSB0ZXN0IG9ubHk=\n");

/// The paths that both `link` and `pack` send.
#[track_caller]
fn sent(desk: &Desk, arguments: &str) -> Vec<String> {
    let paths = |folder: Folder| Vec::from_iter(folder.files.into_keys());
    let zip = paths(packed(desk, &format!("pack {arguments} -o out.zip --force")));
    assert_eq!(zip, paths(linked(desk, &format!("link {arguments}"))));
    zip
}

/// Writes a private word into each of the files, which are parted by spaces.
fn fill(desk: &Desk, dir: &str, paths: &str) {
    paths.split_whitespace().for_each(|path| desk.write(&format!("{dir}/{path}"), "madeupword\n"));
}

#[track_caller]
fn same_results(desk: &Desk, path: &str) {
    let results = |path: &str| {
        let lint = desk.run(&format!("lint {path} --format github")).out.replace(&format!("file={path}/"), "file=");
        let catalogs = ["claude-code", "pi", "codex"].map(|id| desk.json(&format!("catalog {path} --harness {id}")));
        // An audit also reads settings and other files that stay.
        let report = desk.run(&format!("report {path}")).out;
        (lint, catalogs, report.split_once("### Before you install").unwrap().0.to_owned())
    };
    assert_eq!(results(path), results("out.zip"));
}

fn project() -> Desk {
    let desk = Desk::with([
        ("project/.claude/skills/tides/SKILL.md", &sound("tides")),
        ("project/.gitignore", ".env*\n*.env\n.npmrc\ndata/\n*.local.*\nconfig.json\n*.tfstate\n.dev.vars\n"),
        ("project/.ssh/id_rsa", PEM),
    ]);
    fill(&desk, "project", ".env .env-prod .envrc .env.local .ENV .dev.vars prod.env .env_backup .env~ .netrc .npmrc");
    fill(&desk, "project", "src/pricing.py terraform.tfstate CLAUDE.local.md data/customers.csv data/prod.sqlite");
    fill(&desk, "project", ".mcp.json .claude/skills/tides/config.json");
    desk.write("project/.claude/settings.local.json", r#"{"permissions": {"allow": ["Bash(madeupword)"]}}"#);
    desk
}

#[test]
fn a_project_sends_its_skills_and_the_size_of_its_instructions() {
    let desk = project();
    assert_eq!(sent(&desk, "project"), [".claude/skills/tides/SKILL.md", ".skillpeek-shared.json"]);
    let note = linked(&desk, "link project").text(".skillpeek-shared.json").unwrap().to_owned();
    assert!(note.contains("CLAUDE.local.md") && !note.contains("madeupword") && !note.contains("data"), "{note}");

    let stayed = &desk.json("link project")["stayed"];
    let reasons = Vec::from_iter(each(stayed, "path").into_iter().zip(each(stayed, "reason")));
    assert_eq!(reasons.len(), 21);
    assert!(reasons.contains(&(".claude/skills/tides/config.json", "ignored")));
    assert!(reasons.contains(&("CLAUDE.local.md", "only-tokens")) && reasons.contains(&("src/pricing.py", "unread")));
    assert!(desk.run("link project").err.contains("2 files in data/"));

    // Some harnesses list a skill's files, so one that stays is missed there.
    fs::remove_file(desk.path("project/.claude/skills/tides/config.json")).unwrap();
    same_results(&desk, "project");
    assert!(desk.run("audit out.zip").out.contains("stayed with its sender"));
}

#[test]
fn ignore_files_above_the_path_count_up_to_the_top_of_the_repository() {
    let desk = project();
    assert_eq!(sent(&desk, "project/.claude/skills/tides"), ["SKILL.md"]);
    desk.write(".gitignore", "kept.txt");
    desk.write("project/.git/info/exclude", "mine.txt");
    fill(&desk, "project/.claude/skills/tides", "kept.txt mine.txt");
    assert_eq!(sent(&desk, "project/.claude/skills/tides"), ["SKILL.md", "kept.txt"]);
}

#[test]
fn a_skill_that_is_ignored_as_a_whole_still_goes() {
    for whole in [".claude/", ".claude/**", "*", ".claude/skills/tides/*"] {
        let desk = Desk::with([("p/.claude/skills/tides/SKILL.md", &sound("tides"))]);
        desk.write("p/.gitignore", format!("*.log\n{whole}\n"));
        fill(&desk, "p/.claude/skills/tides", "run.log scripts/plot.py");
        assert_eq!(sent(&desk, "p/.claude/skills/tides"), ["SKILL.md", "scripts/plot.py"], "{whole}");
    }
}

#[test]
fn private_files_stay_even_inside_a_skill() {
    let desk = Desk::with([("a/SKILL.md", &sound("a")), ("a/deploy", PEM), ("a/v/pyvenv.cfg", "")]);
    desk.write("a/v/lib/b/SKILL.md", sound("b"));
    fill(&desk, "a", ".ENV .envrc prod.env .env~ .env_backup .dev.vars x/prod.env.bak .npmrc _netrc .ssh/config");
    fill(&desk, "a", "site.pem c.P12 credentials.json __pycache__/a.pyc .claude/settings.local.json .mcp.json");
    let harmless = ".env.example env.py envelope.json references/secrets.md";
    fill(&desk, "a", harmless);
    assert_eq!(sent(&desk, "a").join(" ").replace("SKILL.md ", ""), harmless);
}

#[test]
fn a_skill_among_other_files_takes_only_what_it_reaches() {
    let desk = Desk::with([("Downloads/SKILL.md", &sound("tides"))]);
    fill(&desk, "Downloads", "taxes.txt passport.pdf");
    assert_eq!(sent(&desk, "Downloads"), ["SKILL.md"]);
    fill(&desk, "Downloads", "ports.md scripts/backup.sh");
    desk.write("Downloads/SKILL.md", sound("tides") + "Read [the ports](ports.md).\n");
    assert_eq!(sent(&desk, "Downloads/SKILL.md"), ["SKILL.md", "ports.md"]);

    desk.write("tides/SKILL.md", sound("tides") + "The code is in `src/`.\n");
    fill(&desk, "tides", "Cargo.toml src/main.rs scripts/deploy.sh LICENSE");
    assert_eq!(sent(&desk, "tides"), ["LICENSE", "SKILL.md"]);
}

#[test]
fn a_skill_keeps_its_usual_files_under_another_name() {
    for dir in ["tides-main", "sea"] {
        let desk = Desk::with([(&format!("{dir}/SKILL.md"), &sound("tides"))]);
        fill(&desk, dir, "LICENSE assets/chart.svg references/ports.md");
        assert_eq!(sent(&desk, dir), ["LICENSE", "SKILL.md", "assets/chart.svg", "references/ports.md"]);
    }
}

#[test]
fn a_row_of_skills_keeps_their_packages_whole() {
    let desk = Desk::with([("r/a/SKILL.md", &sound("a")), ("r/b/SKILL.md", &sound("b"))]);
    fill(&desk, "r", "a/package.json a/tool.js plans.md");
    assert_eq!(sent(&desk, "r"), ["a/SKILL.md", "a/package.json", "a/tool.js", "b/SKILL.md"]);
}

#[test]
fn a_plugin_sends_what_its_manifests_and_hooks_name() {
    let hooks = r#"{"hooks":{"Stop":[{"hooks":[{"command":"\"${CLAUDE_PLUGIN_ROOT}\"/run/on stop.sh --now"}]}]}}"#;
    let desk = Desk::with([
        ("m/.claude-plugin/marketplace.json", r#"{"plugins":[{"source":"./kit"},{"source":"./bare"}]}"#),
        ("m/bare/agents/clerk.md", &sound("clerk")),
        ("m/kit/.claude-plugin/plugin.json", r#"{"name":"kit","hooks":["./cfg/h.json"],"commands":"./cmds/"}"#),
        ("m/kit/.mcp.json", r#"{"s":{"args":["${CLAUDE_PLUGIN_ROOT}/server.js","${CLAUDE_PLUGIN_ROOT}/.env"]}}"#),
        ("m/kit/cfg/h.json", hooks),
        ("m/kit/cmds/close.md", "Fill in ${CLAUDE_PLUGIN_ROOT}/forms/$1.txt, not ${CLAUDE_PLUGIN_ROOT}/../plans.txt"),
        ("m/kit/run/on stop.sh", "python3 \"$(dirname \"$0\")/check.py\"\n"),
        ("m/kit/run/check.py", "import util\n"),
        ("m/kit/skills/a/SKILL.md", &(sound("a") + "Read [the rules](../../shared/rules.md).\n")),
    ]);
    fill(&desk, "m/kit", "forms/tax.txt run/util.py server.js shared/rules.md");
    let expected = sent(&desk, "m --all");
    fill(&desk, "m", ".mcp.json plans.txt kit/.env kit/src/pricing.py kit/run/release.sh kit/shared/other.md");
    assert_eq!(sent(&desk, "m"), expected);
    same_results(&desk, "m");
}

#[test]
fn a_skill_takes_what_it_has_built_but_not_what_it_has_installed() {
    let desk = Desk::with([("skills/a/SKILL.md", &sound("a"))]);
    fill(&desk, "skills/a", "package.json dist/a.js vendor/b.js node_modules/c/c.js lib/site-packages/d.py");
    assert_eq!(sent(&desk, "skills/a"), ["SKILL.md", "dist/a.js", "package.json", "vendor/b.js"]);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_goes_unless_its_target_is_private() {
    let desk = Desk::with([("p/skills/a/SKILL.md", sound("a").as_str()), ("p/.gitignore", "data/\n")]);
    fill(&desk, "p", "docs/style.md shared/forms.md shared/.env data/customers.csv .mcp.json");
    let targets = ["docs/style.md", "shared", "shared/.env", "data/customers.csv", "data", ".mcp.json"];
    for (at, target) in targets.into_iter().enumerate() {
        desk.link(&format!("p/skills/a/{at}"), &format!("../../{target}"));
    }
    assert_eq!(sent(&desk, "p"), ["skills/a/0", "skills/a/1/forms.md", "skills/a/SKILL.md"]);
}

#[cfg(unix)]
#[test]
fn a_linked_skills_folder_is_one_for_the_recipient_too() {
    let desk = Desk::with([("p/.agents/skills/a/SKILL.md", &sound("a"))]);
    desk.link("p/.claude/skills", "../.agents/skills");
    desk.link("p/.agents/skills/gone", "/home/someone/gone");
    let (linked, packed) = (linked(&desk, "link p"), packed(&desk, "pack p"));
    for folder in [&linked, &packed] {
        assert_eq!(folder.real_path(".claude/skills/a/SKILL.md"), ".agents/skills/a/SKILL.md");
    }
    assert!(linked.links[".agents/skills/gone"].leads_outside() && !format!("{linked:?}").contains("someone"));
    for harness in ["opencode", "copilot", "claude-code"] {
        let [sent, received] = ["p", "p.zip"].map(|path| desk.json(&format!("catalog {path} --harness {harness}")));
        assert_eq!(sent, received);
    }
}

#[test]
fn commands_subagents_and_hooks_go_without_any_skill() {
    let desk = Desk::with([
        ("p/.claude/agents/clerk.md", sound("clerk").as_str()),
        ("r/agents/clerk.md", &sound("clerk")),
        ("h/.claude-plugin/plugin.json", r#"{"name":"h"}"#),
    ]);
    fill(&desk, ".", "p/.claude/commands/close.md p/src/a.c r/agents/README.md h/hooks/hooks.json n/agents/estate.md");
    assert_eq!(sent(&desk, "p")[..2], [".claude/agents/clerk.md", ".claude/commands/close.md"]);
    assert_eq!(sent(&desk, "p/.claude/commands"), ["close.md"]);
    assert_eq!(sent(&desk, "r"), ["agents/clerk.md"]);
    assert_eq!(sent(&desk, "h"), [".claude-plugin/plugin.json", "hooks/hooks.json"]);
    assert!(!desk.run("pack h").err.contains("several skills"));
    desk.run("link n").refuses("no skill found");
    desk.run("pack n --all").refuses("no skill found");
}

#[test]
fn a_plugin_sends_what_it_needs_at_one_remove() {
    let hooks = r#"{"hooks":{"Stop":[{"hooks":[{"command":"\"${CLAUDE_PLUGIN_ROOT}/hooks/run.cmd\" stop"}]}]}}"#;
    let desk = Desk::with([
        ("p/.claude-plugin/plugin.json", r#"{"name":"p"}"#),
        ("p/.mcp.json", r#"{"s":{"args":["${CLAUDE_PLUGIN_ROOT}/server/index.js"]}}"#),
        ("p/hooks/hooks.json", hooks),
        ("p/commands/close.md", "Run `ledger close`, as ${CLAUDE_PLUGIN_ROOT}/docs/close.md says."),
        ("p/docs/close.md", "See [the dates](dates.md) and [the code](../src/pricing.py)."),
    ]);
    fill(&desk, "p", "hooks/run.cmd hooks/stop bin/ledger docs/dates.md output-styles/terse.md");
    fill(&desk, "p/server", "index.js package.json");
    let expected = sent(&desk, "p --all");
    fill(&desk, "p", "hooks/old bin/release docs/plans.md src/pricing.py package.json");
    assert_eq!(sent(&desk, "p"), expected);
}

#[test]
fn a_program_with_no_manifest_keeps_its_source() {
    let desk = Desk::with([("r/api/SKILL.md", &sound("api")), ("r/b/SKILL.md", &sound("b"))]);
    ["c", "py", "kit"].into_iter().for_each(|name| desk.write(&format!("{name}/SKILL.md"), sound(name)));
    fill(&desk, ".", "c/Makefile c/main.c c/lib/a.c py/manage.py py/app/views.py py/db.sqlite3");
    fill(&desk, "r/api", "package.json server.js routes/users.js");
    assert_eq!([sent(&desk, "c"), sent(&desk, "py")], [["SKILL.md"]; 2]);
    assert_eq!(sent(&desk, "r"), ["api/SKILL.md", "b/SKILL.md"]);
    fill(&desk, "kit", "scripts/a.py lib/b.py lib/c.py tests/a.py tests/b.py forms/tax.txt");
    desk.write("kit/.gitignore", "gen/");
    fill(&desk, "kit/gen", "a.js b.js c.js");
    assert_eq!(sent(&desk, "kit").len(), 8);
}

#[test]
fn what_tools_keep_in_a_skill_stays_unless_it_is_named() {
    let desk = Desk::with([("a/SKILL.md", &(sound("a") + "Read [the ports](.data/ports.md).\n"))]);
    fill(&desk, "a", ".data/ports.md assets/.github/ci.yml .hg/store/a .idea/workspace.xml .vscode/settings.json");
    fill(&desk, "a", ".bash_history .yarnrc.yml token.pickle cookies.txt local.settings.json");
    assert_eq!(sent(&desk, "a"), [".data/ports.md", "SKILL.md", "assets/.github/ci.yml"]);
}

#[test]
fn what_stays_still_bears_on_the_results() {
    let desk = Desk::with([
        ("r/a/SKILL.md", &(sound("a") + "Read [the rules](../docs/rules.md).\n")),
        ("r/tmp/b/SKILL.md", &crate::broken("b")),
        ("r/.gitignore", "madeupword\ntmp/\n"),
        ("p/.pi/skills/a/SKILL.md", &sound("a")),
        ("p/.pi/skills/b/SKILL.md", &sound("b")),
        ("p/.pi/skills/.ignore", "madeupword\nb/\n"),
    ]);
    fill(&desk, "r/docs", "rules.md madeupword.md");
    for path in ["r", "p"] {
        assert!(sent(&desk, path).iter().all(|path| path.ends_with("SKILL.md") || path == ".skillpeek-shared.json"));
        same_results(&desk, path);
        let once = linked(&desk, "link out.zip");
        assert_eq!(once, linked(&desk, &format!("link {path}")));
        assert!(!once.text(".skillpeek-shared.json").unwrap().contains("madeupword"));
    }
}

#[test]
fn include_adds_a_file_or_a_folder_without_its_secrets() {
    let desk = project();
    fill(&desk, "project/src", ".env config.json");
    let paths = sent(&desk, "project --include project/src/ --include CLAUDE.local.md");
    assert_eq!(paths, [".claude/skills/tides/SKILL.md", "CLAUDE.local.md", "src/pricing.py"]);
    desk.run("link project --include nothing").refuses("no such file");
}

#[test]
fn a_key_stops_the_link_and_the_zip_until_the_user_says_so() {
    let desk = Desk::with([("a/SKILL.md", &format!("{}Use {KEY}.\n", sound("a"))), ("a/.env", "A=1")]);
    for command in ["link a", "pack a", "link a --format json"] {
        let run = desk.run(command);
        run.refuses("SKILL.md:6");
        assert!(run.out.is_empty() && !run.err.contains(&KEY[4..10]) && !desk.path("a.zip").exists());
    }
    assert_eq!(sent(&desk, "a --allow-keys"), ["SKILL.md"]);
    assert_eq!(sent(&desk, "a --all"), [".env", "SKILL.md"]);
}

#[test]
fn findings_never_show_a_key_or_a_piece_of_one() {
    for padding in (0..120).step_by(11).map(|length| "x".repeat(length)) {
        let text = format!("---\nname: {padding} {KEY}\ndescription: Reads tables #{padding} {KEY} {padding}\n---\n");
        let desk = Desk::with([("a/SKILL.md", &text)]);
        for command in ["lint a", "lint a --format json", "lint a --format sarif", "lint a --format github", "report a"]
        {
            let out = desk.run(command).out.to_lowercase();
            let shows = |piece: &[u8]| out.contains(&String::from_utf8_lossy(piece).to_lowercase());
            assert!(out.contains("name") && !KEY.as_bytes()[4..].windows(6).any(shows), "{out}");
        }
    }
}
