//! Imports against canned replies in the shapes that GitHub's REST documentation gives.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use skillpeek_exchange::github::{Download, Import, ImportError, Pinned, Reply, Target};
use skillpeek_harness::Harness;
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

/// The folder, and what was fetched for it.
fn finish(download: &mut Download) -> (Folder, Vec<String>) {
    let mut fetched = Vec::new();
    while let wanted @ [_, ..] = download.wanted().unwrap().as_slice() {
        for fetch in wanted {
            let (.., text) = REPOSITORY.iter().find(|(path, ..)| *path == fetch.path).unwrap();
            download.receive(fetch, reply(200, text)).unwrap();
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
            Ok(Target { owner: "octo".into(), repo: "skills".into(), rest: rest.into() })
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
    let expected = [
        ".claude/agents/helper.md",
        "README.md",
        "skills/tides/SKILL.md",
        "skills/tides/plot%20%231.sh",
        "skills/tides/shared",
        "shared/ports.md",
    ];
    assert_eq!(fetched, expected);
    assert_eq!((folder.name.as_str(), folder.files.len()), ("skills", 7));
}

#[test]
fn a_file_brings_its_skill_with_modes_and_links() {
    let mut download = on_main("blob/main/skills/tides/empty.txt", false).unwrap();
    let (folder, _) = finish(&mut download);
    assert_eq!((folder.name.as_str(), download.open.as_deref()), ("tides", Some("empty.txt")));
    assert_eq!(paths(&folder), ["SKILL.md", "empty.txt", "logo.png", "plot #1.sh", "shared/ports.md"]);
    assert_eq!(folder.files["plot #1.sh"], executable("#!/bin/sh"));
    assert_eq!(folder.files["logo.png"], File::unread(3));
    assert_eq!(download.pinned, Pinned::parse(&format!("octo/skills/{COMMIT}/skills/tides")).unwrap());
    let logo = format!("https://raw.githubusercontent.com/octo/skills/{COMMIT}/skills/tides/logo.png");
    assert_eq!(download.pinned.raw_url("logo.png"), logo);

    let script = [("git/trees/COMMIT?recursive=1", listing("", false))];
    let Pinned { owner, repo, commit, path } = &download.pinned;
    let page = format!("https://github.com/{owner}/{repo}/tree/{commit}/{path}");
    assert_eq!(finish(&mut run(&page, &script).unwrap()).0, folder);
}

#[test]
fn one_missing_file_stays_unread_and_a_rate_limit_stops_the_import() {
    let mut download = on_main("tree/main/skills/tides", false).unwrap();
    let script = download.wanted().unwrap().into_iter().find(|fetch| fetch.path.ends_with(".sh")).unwrap();
    assert_eq!(download.receive(&script, reply(429, "")), Err(ImportError::RateLimit { minutes: 1 }));
    download.receive(&script, reply(404, "404: Not Found")).unwrap();
    assert_eq!(finish(&mut download).0.files["plot #1.sh"].bytes(), None);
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
    assert_eq!(download.truncated, None);

    assert!(on_main("tree/main", true).unwrap().truncated.unwrap().to_string().contains("may be missing"));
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

/// Imports the folder `below` of a repository that holds `files`.
fn import(files: &BTreeMap<String, &str>, below: &str) -> Folder {
    let blob = |(path, text): (&String, &&str)| json!({"path": path, "mode": "100644", "type": "blob", "size": text.len(), "sha": COMMIT});
    let tree = json!({"sha": COMMIT, "tree": files.iter().map(blob).collect::<Value>(), "truncated": false});
    let script = [("commits/main", reply(200, COMMIT)), ("git/trees/COMMIT?recursive=1", reply(200, tree))];
    let mut download = run(&format!("https://github.com/octo/skills/tree/main/{below}"), &script).unwrap();
    while let wanted @ [_, ..] = download.wanted().unwrap().as_slice() {
        wanted.iter().for_each(|fetch| download.receive(fetch, reply(200, files[&fetch.path])).unwrap());
    }
    download.folder().unwrap()
}

#[test]
fn an_import_fetches_whatever_the_engine_reads() {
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
    assert!(named.iter().all(|path| folder.files[*path].bytes().is_none()));
    assert_eq!(folder.files.len(), read.len() + named.len());
    assert_eq!(import(&files, ".claude").files["rules/style.md"].text(), Some("text"));
}
