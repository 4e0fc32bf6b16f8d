//! Imports against canned replies in the shapes that GitHub's REST documentation gives.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use skillpeek_checks::{Analysis, audit, lint};
use skillpeek_exchange::github::{Absent, Download, Import, ImportError, Pinned, Reply, Target, still_wanted};
use skillpeek_exchange::link::{self, Content};
use skillpeek_harness::{Harness, Outcome, Settings};
use skillpeek_source::{File, Folder};

use crate::{SKILL, executable, paths};

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const SKILLS_TREE: &str = "1111111111111111111111111111111111111111";
const TIDES_TREE: &str = "2222222222222222222222222222222222222222";

/// Path, mode and content.
const REPOSITORY: &[(&str, &str, &str)] = &[
    (".claude/agents/helper.md", "100644", "helper"),
    ("README.md", "100644", "readme"),
    ("docs/guide.md", "100644", "guide"),
    ("node_modules/p/SKILL.md", "100644", SKILL),
    ("shared/ports.md", "100644", "ports"),
    ("skills/tides/SKILL.md", "100644", SKILL),
    ("skills/tides/empty.txt", "100644", ""),
    ("skills/tides/logo.png", "100644", "PNG"),
    ("skills/tides/plot #1.sh", "100755", "#!/bin/sh"),
    ("skills/tides/shared", "120000", "../../shared"),
    ("src/main.c", "100644", "int main;"),
];

fn reply(status: u16, body: impl ToString) -> Reply {
    Reply { status, body: body.to_string().into(), now: 1_000, ..Reply::default() }
}

fn listing(below: &str, truncated: bool) -> Reply {
    let blobs = REPOSITORY.iter().filter_map(|(path, mode, text)| {
        Some(
            json!({"path": path.strip_prefix(below)?, "mode": mode, "type": "blob", "size": text.len(), "sha": COMMIT}),
        )
    });
    let submodule = json!({"path": "vendor", "mode": "160000", "type": "commit", "sha": COMMIT});
    reply(200, json!({"sha": COMMIT, "tree": blobs.chain([submodule]).collect::<Value>(), "truncated": truncated}))
}

fn one_folder(path: &str, sha: &str, truncated: bool) -> Reply {
    reply(200, json!({"tree": [{"path": path, "mode": "040000", "type": "tree", "sha": sha}], "truncated": truncated}))
}

/// Plays `script`, which must be exactly the calls that the import makes.
fn run(address: &str, script: &[(&str, Reply)]) -> Result<Download, ImportError> {
    let mut import = Import::new(Target::parse(address)?);
    let mut outcome = Ok(None);
    for (call, reply) in script {
        assert!(matches!(outcome, Ok(None)), "it ended before {call}");
        let expected = format!("https://api.github.com/repos/octo/skills/{}", call.replace("COMMIT", COMMIT));
        assert_eq!(import.request().url, expected);
        outcome = import.reply(reply.clone());
    }
    outcome.map(|download| download.expect("it wants another call"))
}

fn on_main(rest: &str, truncated: bool) -> Result<Download, ImportError> {
    let script = [("commits/main", reply(200, COMMIT)), ("git/trees/COMMIT?recursive=1", listing("", truncated))];
    run(&format!("https://github.com/octo/skills/{rest}"), &script)
}

/// The folder as it is first shown, and what was fetched for that.
fn finish(download: &mut Download) -> (Folder, Vec<String>) {
    let mut fetched = Vec::new();
    while let wanted @ [_, ..] = download.wanted().unwrap().as_slice() {
        for fetch in wanted {
            let (.., text) = REPOSITORY.iter().find(|(path, ..)| *path == fetch.path).unwrap();
            download.receive(fetch, Ok(text.as_bytes().into()));
            let raw = format!("https://raw.githubusercontent.com/octo/skills/{COMMIT}/");
            fetched.push(fetch.url.strip_prefix(&raw).unwrap().to_owned());
        }
    }
    (download.folder().unwrap(), fetched)
}

#[test]
fn addresses_are_read_as_people_paste_them() {
    let addresses = [
        ("https://github.com/octo/skills", ""),
        (" www.GitHub.com/octo/skills.git/ \n", ""),
        ("git@github.com:octo/skills.git", ""),
        ("<http://github.com/octo/skills?tab=readme-ov-file#use>", ""),
        ("octo/skills", ""),
        ("github.com/octo/skills/tree/fix/a%20b/skills/", "fix/a b/skills"),
        ("https://github.com/octo/skills/blob/main/a/SKILL.md?plain=1#L3", "main/a/SKILL.md"),
        ("https://github.com/octo/skills/releases/tag/v1.2", "v1.2"),
        ("https://raw.githubusercontent.com/octo/skills/refs/heads/main/a/SKILL.md", "main/a/SKILL.md"),
    ];
    for (address, rest) in addresses {
        assert_eq!(
            Target::parse(address),
            Ok(Target { owner: "octo".into(), repo: "skills".into(), rest: rest.into(), skill: None })
        );
    }
    let others = [
        "",
        "github.com/octo",
        "https://example.org/octo/skills",
        "https://github.com.example.org/octo/skills",
        "github.com/octo/skills/pull/3",
        "github.com/octo/skills/tree/main/%2E%2E/x",
        "github.com/octo/..",
    ];
    for address in others {
        assert_eq!(Target::parse(address), Err(ImportError::NotGitHub), "{address}");
    }
}

#[test]
fn a_repository_takes_two_calls_and_only_what_bears_on_its_skills() {
    let script = [("commits/HEAD", reply(200, COMMIT)), ("git/trees/COMMIT?recursive=1", listing("", false))];
    let (folder, fetched) = finish(&mut run("github.com/octo/skills", &script).unwrap());
    assert_eq!(fetched, ["skills/tides/SKILL.md", ".claude/agents/helper.md", "README.md", "skills/tides/shared"]);
    assert_eq!(still_wanted(&folder), ["skills/tides/plot #1.sh", "skills/tides/shared/ports.md"]);
    assert_eq!((folder.name.as_str(), folder.files.len()), ("skills", 7));
}

#[test]
fn a_file_brings_its_skill_with_modes_and_links() {
    let mut download = on_main("blob/main/skills/tides/empty.txt", false).unwrap();
    let (folder, _) = finish(&mut download);
    assert_eq!((folder.name.as_str(), download.open.as_deref()), ("tides", Some("empty.txt")));
    assert_eq!(paths(&folder), ["SKILL.md", "empty.txt", "logo.png", "plot #1.sh", "shared/ports.md"]);
    assert_eq!(folder.files["plot #1.sh"].with_bytes("#!/bin/sh"), executable("#!/bin/sh"));
    assert_eq!(folder.files["logo.png"], File::unread(3));
    assert_eq!(download.pinned, Pinned::parse(&format!("octo/skills/{COMMIT}/skills/tides")).unwrap());
    let logo = format!("https://raw.githubusercontent.com/octo/skills/{COMMIT}/skills/tides/logo.png");
    assert_eq!(download.absent().unwrap()[0].url, Some(logo));

    let script = [("git/trees/COMMIT?recursive=1", listing("", false))];
    let Pinned { owner, repo, commit, path } = &download.pinned;
    let page = format!("https://github.com/{owner}/{repo}/tree/{commit}/{path}");
    assert_eq!(finish(&mut run(&page, &script).unwrap()).0, folder);
}

#[test]
fn a_refused_skill_has_no_verdict_and_loses_nothing_else() {
    let files = BTreeMap::from([("a/SKILL.md".into(), SKILL), ("b/SKILL.md".into(), SKILL)]);
    for status in [404, 429, 500] {
        let refusal = reply(status, "").into_body().unwrap_err();
        let mut download = listed(&files, "octo/skills");
        let wanted = download.wanted().unwrap();
        download.receive(&wanted[0], Err(refusal.clone()));
        assert_eq!(download.folder(), Err(refusal.clone()), "there is nothing to show yet");
        download.receive(&wanted[1], Ok(SKILL.into()));
        assert_eq!((download.wanted().unwrap(), &download.absent().unwrap()[0].refusal), (vec![], &Some(refusal)));

        let (folder, settings) = (download.folder().unwrap(), Settings::default());
        let analysis = Analysis::new(&folder, &settings, |_| None);
        for harness in Harness::ALL {
            assert_eq!(analysis.catalog(harness).verdicts["a/SKILL.md"].outcome, Outcome::Unknown, "{harness:?}");
        }
        let findings = lint::everywhere(&analysis).into_iter().filter(|finding| finding.path == "a/SKILL.md");
        assert_eq!(findings.map(|finding| finding.rule).collect::<Vec<_>>(), ["not-read"]);
    }
}

#[test]
fn commands_and_sentences_name_a_repository_and_perhaps_one_skill() {
    for (text, rest, skill) in [
        ("octo/skills@tides", "", Some("tides")),
        ("github:octo/skills#v2", "v2", None),
        ("ssh://git@github.com/octo/skills.git#dev", "dev", None),
        ("https://www.skills.sh/octo/skills/tides/security/audit", "", Some("tides")),
        ("skills.sh/octo/skills", "", None),
        ("$ npx skills add https://github.com/octo/skills --skill tides -a codex", "", Some("tides")),
        ("bunx skills@latest add -g octo/skills -s 'tides'", "", Some("tides")),
        ("npx skills add octo/skills --skill '*' -y", "", None),
        ("npx skills add octo/skills --skill a --skill b", "", None),
        ("Run `npx skills add octo/skills/skills/tides`.", "HEAD/skills/tides", None),
        ("gh skill install octo/skills tides", "", Some("tides")),
        ("/plugin marketplace add octo/skills", "", None),
        ("git clone --depth 1 git@github.com:octo/skills.git ~/x", "", None),
        ("Try and/or see (https://github.com/octo/skills/tree/main/a(1)), it's good!", "main/a(1)", None),
        ("See [this one](https://github.com/octo/skills).", "", None),
        ("看看：https://github.com/octo/skills。", "", None),
        ("https://github.com/octo/skills/archive/refs/heads/main.zip", "main", None),
    ] {
        let (owner, repo, skill) = ("octo".into(), "skills".into(), skill.map(String::from));
        assert_eq!(Target::find(text), Some(Target { owner, repo, rest: rest.into(), skill }), "{text}");
    }
    for text in
        ["Use tabs and/or spaces.", "src/lib/main.rs", "/etc/hosts", "./a", "https://example.org/a", "gitlab.com/a/b"]
    {
        assert_eq!(Target::find(text), None, "{text}");
    }
}

#[test]
fn a_named_skill_is_found_by_its_folder_or_its_own_name() {
    let other = "---\nname: Moon Phases\n---\n";
    let files = [(".agents/skills/tides/SKILL.md", SKILL), ("skills/tides/SKILL.md", SKILL), ("x/SKILL.md", other)];
    let files = files.map(|(path, text)| (path.to_owned(), text)).into();
    for (name, path, remarks) in [("tides", "skills/tides", 0), ("moon-phases", "x", 0), ("gone", "", 1)] {
        let download = fetched(&files, &format!("octo/skills@{name}"));
        assert_eq!((download.pinned.path.as_str(), download.remarks().len()), (path, remarks));
    }
}

#[test]
fn links_are_followed_to_binaries_through_links_and_in_the_address() {
    let files = [
        ("art/logo.png", "PNG"),
        ("media", "-> art"),
        ("s/SKILL.md", SKILL),
        ("s/logo.png", "-> ../media/logo.png"),
        ("skills/s", "-> ../s"),
    ];
    let files = files.map(|(path, text)| (path.to_owned(), text)).into();
    let download = fetched(&files, "github.com/octo/skills/tree/main/skills/s");
    let url = Some(format!("https://raw.githubusercontent.com/octo/skills/{COMMIT}/art/logo.png"));
    assert_eq!(download.absent().unwrap(), [Absent { path: "logo.png".into(), url, refusal: None }]);
    assert_eq!(download.folder().unwrap().files["logo.png"].size(), 3);
}

#[test]
fn a_link_may_name_a_branch_or_none() {
    for (written, revision) in [("octo/skills/fix/tides", "fix"), ("octo/skills", "HEAD")] {
        let Content::GitHub(named) = link::decode(&format!("v1/github/{written}&end")).unwrap().source else {
            panic!()
        };
        assert!(Import::new(named.into()).request().url.ends_with(&format!("/commits/{revision}")));
    }
}

#[test]
fn a_file_outside_any_skill_comes_alone() {
    let (folder, _) = finish(&mut on_main("blob/main/docs/guide.md", false).unwrap());
    assert_eq!(folder, Folder::new("", [("guide.md", "guide")]));
}

#[test]
fn a_branch_may_have_slashes() {
    let unknown = || reply(422, json!({"message": "No commit found for SHA: fix"}));
    let script = [
        ("commits/fix", unknown()),
        ("commits/fix/tides", reply(200, json!({"sha": COMMIT}))),
        ("git/trees/COMMIT?recursive=1", listing("", false)),
    ];
    assert_eq!(run("github.com/octo/skills/tree/fix/tides/skills", &script).unwrap().pinned.path, "skills");
    let script = [("commits/fix", unknown()), ("commits/fix/tides", unknown())];
    let missing = run("github.com/octo/skills/tree/fix/tides", &script);
    assert_eq!(missing.unwrap_err(), ImportError::NoRevision("fix".into()));
}

#[test]
fn a_truncated_listing_is_narrowed_to_the_folder_or_explained() {
    let script = [
        ("commits/main", reply(200, COMMIT)),
        ("git/trees/COMMIT?recursive=1", one_folder("docs", TIDES_TREE, true)),
        ("git/trees/COMMIT", one_folder("skills", SKILLS_TREE, false)),
        (&format!("git/trees/{SKILLS_TREE}"), one_folder("tides", TIDES_TREE, false)),
        (&format!("git/trees/{TIDES_TREE}?recursive=1"), listing("skills/tides/", false)),
    ];
    let mut download = run("github.com/octo/skills/tree/main/skills/tides", &script).unwrap();
    assert_eq!(finish(&mut download).0.text("SKILL.md"), Some(SKILL));
    assert!(download.remarks().is_empty());

    assert!(on_main("tree/main", true).unwrap().remarks()[0].to_string().contains("may be missing"));
    let script = [("git/trees/COMMIT?recursive=1", one_folder("docs", TIDES_TREE, true))];
    let nothing = run(&format!("github.com/octo/skills/tree/{COMMIT}"), &script).unwrap().folder();
    assert_eq!(nothing, Err(ImportError::Truncated("octo/skills".into())));
}

#[test]
fn refusals_are_explained() {
    let error = |status, headers: &[(&str, &str)], message: &str| {
        let headers = headers.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        run("octo/skills", &[("commits/HEAD", Reply { headers, ..reply(status, json!({"message": message})) })])
            .unwrap_err()
    };
    let used_up = [("X-RateLimit-Remaining", "0"), ("X-RateLimit-Reset", "1700")];
    assert!(error(403, &used_up, "API rate limit exceeded").to_string().contains("try again in 12 minutes"));
    assert_eq!(error(429, &[("retry-after", "120")], ""), ImportError::RateLimit { minutes: 2 });
    assert_eq!(error(403, &[], "You have exceeded a secondary rate limit"), ImportError::RateLimit { minutes: 1 });
    assert_eq!(error(403, &[("x-ratelimit-remaining", "7")], "Forbidden"), ImportError::Status(403));
    assert_eq!(error(404, &[], "Not Found"), ImportError::NoRepository("octo/skills".into()));
    assert_eq!(error(409, &[], "Git Repository is empty."), ImportError::Empty);
    assert_eq!(error(200, &[], "Sign in to this network"), ImportError::Unreadable);
    assert_eq!(on_main("tree/main/gone", false).unwrap_err(), ImportError::NoPath("gone".into()));
    assert_eq!(on_main("tree/main/src", false).unwrap().folder(), Err(ImportError::NoSkills("octo/skills/src".into())));
}

/// A repository that holds `files`, in which `-> ` starts the target of a link.
fn listed(files: &BTreeMap<String, &str>, address: &str) -> Download {
    let blob = |(path, text): (&String, &&str)| {
        let mode = if text.starts_with("-> ") { "120000" } else { "100644" };
        json!({"path": path, "mode": mode, "type": "blob", "size": text.len(), "sha": COMMIT})
    };
    let tree = json!({"sha": COMMIT, "tree": files.iter().map(blob).collect::<Value>(), "truncated": false});
    let commit = if address.contains("/main") { "commits/main" } else { "commits/HEAD" };
    run(address, &[(commit, reply(200, COMMIT)), ("git/trees/COMMIT?recursive=1", reply(200, tree))]).unwrap()
}

fn fetched(files: &BTreeMap<String, &str>, address: &str) -> Download {
    let mut download = listed(files, address);
    while let wanted @ [_, ..] = download.wanted().unwrap().as_slice() {
        wanted
            .iter()
            .for_each(|fetch| download.receive(fetch, Ok(files[&fetch.path].trim_start_matches("-> ").into())));
    }
    download
}

fn import(files: &BTreeMap<String, &str>, below: &str) -> Folder {
    fetched(files, &format!("https://github.com/octo/skills/tree/main/{below}")).folder().unwrap()
}

#[test]
fn whatever_decides_a_verdict_is_there_before_the_folder_is_shown() {
    let mut read: BTreeMap<String, &str> = BTreeMap::new();
    for profile in Harness::REAL.map(Harness::profile) {
        let named = [profile.ignore_files, profile.plugin_manifests, &profile.instructions.groups.concat()].concat();
        read.extend(named.into_iter().map(|path| (path.into(), "text")));
        read.extend(profile.instructions.rules.iter().map(|rules| (format!("{}/style.md", rules.dir), "text")));
        read.extend(profile.project_roots.iter().map(|root| (format!("{root}/tides/SKILL.md"), SKILL)));
    }
    let others = [
        ("CLAUDE.md", "See @docs/first.md"),
        ("docs/first.md", "See @second.txt"),
        ("docs/second.txt", "text"),
        ("skills/moon/SKILL.md", SKILL),
        ("skills/moon/agents/openai.yaml", "policy: {}"),
        (
            ".claude-plugin/marketplace.json",
            r#"{"plugins": [{"name": "a", "source": "./a", "agents": ["./crew/b.md"]}]}"#,
        ),
        ("a/crew/b.md", "text"),
        ("a/.claude-plugin/plugin.json", r#"{"commands": "./orders/", "hooks": "./config/on.json"}"#),
        ("a/orders/go.md", "text"),
        ("a/config/on.json", "{}"),
        (".gitmodules", "path = vendored"),
        ("plugins/sea/hooks/hooks.json", "{}"),
    ];
    read.extend(others.map(|(path, text)| (path.into(), text)));
    let (named, unwanted) =
        (["package.json", "env/pyvenv.cfg"], ["docs/guide.md", ".github/workflows/ci.yml", "src/hooks/use.ts"]);
    let mut files = read.clone();
    files.extend(named.iter().chain(&unwanted).map(|path| (path.to_string(), "text")));

    let folder = import(&files, "");
    for (path, text) in &read {
        assert_eq!(folder.files.get(path).and_then(File::text), Some(*text), "{path}");
    }
    // The others come with the plugin at the top, so its audit names them.
    assert!(named.iter().chain(&unwanted).all(|path| folder.files[*path].bytes().is_none()));
    assert_eq!(folder.files.len(), files.len());
    assert_eq!(import(&files, ".claude").files["rules/style.md"].text(), Some("text"));
}

#[test]
fn a_manifest_brings_the_files_that_it_leads_to() {
    let read = [
        (
            ".claude-plugin/marketplace.json",
            r#"{"name": "m", "owner": {"name": "A"}, "plugins": [{"name": "sea", "source": "./sea"}]}"#,
        ),
        ("sea/.claude-plugin/plugin.json", r#"{"name": "sea", "commands": "./texts", "agents": ["./bots/clerk.md"]}"#),
        ("sea/bots/clerk.md", "text"),
        ("sea/texts/close.md", "text"),
        ("sea/workflows/survey.js", "text"),
    ];
    let others = [("sea/bots/notes.md", "text"), ("sea/server/main.js", "text")];
    let folder = import(&read.iter().chain(&others).map(|(path, text)| (path.to_string(), *text)).collect(), "");
    let fetched = folder.files.iter().filter_map(|(path, file)| Some((path.as_str(), file.text()?)));
    assert_eq!(Vec::from_iter(fetched), read);
}

#[test]
fn an_imported_plugin_has_the_audit_of_its_folder() {
    let cases: BTreeMap<String, Value> =
        serde_json::from_str(include_str!("../../../../tests/cases/audit.json")).unwrap();
    let settings = Settings::default();
    let facts = |folder: &Folder| audit::audit(&Analysis::new(folder, &settings, |_| None), None).groups;
    for (case, below) in cases.values().flat_map(|case| [(case, ""), (case, "plugins/one")]) {
        let own = case["files"].as_object().unwrap().iter().map(|(path, text)| (path.as_str(), text.as_str().unwrap()));
        let files = own.clone().map(|(path, text)| (skillpeek_source::paths::join(below, path), text)).collect();
        let mut folder = import(&files, below);
        let on_disk = Folder::new(&folder.name, own);
        let named = Vec::from_iter(facts(&folder).into_iter().filter(|it| it.section == audit::Section::Unread));
        for path in Vec::from_iter(still_wanted(&folder).into_iter().map(str::to_owned)) {
            assert!(named[0].facts.iter().any(|fact| fact.path == path), "{path} is not said to be unread");
            folder.files.insert(path.clone(), on_disk.files[&path].clone());
        }
        assert_eq!(facts(&folder), facts(&on_disk));
    }
}
