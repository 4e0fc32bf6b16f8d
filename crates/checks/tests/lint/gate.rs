//! What the gate lets through. `LINT_CASES` makes the generated run longer.

use serde_yaml::Value;
use skillpeek_checks::lint::{self, Doubt};
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::Folder;

use crate::{BODY, MAIN, analyse, fix_all, folder_of, found, promises, skill_text, with_text};

/// Each `zq…` word is used once, and says where it belongs: in that key's value, in a comment or in the body.
const DESCRIPTIONS: &[&str] = &[
    "Sorts zqdescription bills. Use when late.",
    "Sorts bills. Use when: zqdescription is late.",
    "Review: fetch the PR # zqdescription and read it.",
    "Fixes bill #12 zqdescription.",
    "Sorts bills\nwhen zqdescription is late.",
    "Sorts bills\n  Triggers: zqdescription, late",
    "\"Sorts\" or \"files\" zqdescription",
    "'It's zqdescription'",
    "Sorts bills. #zqcomment later",
    "Use when: late. # zqcomment",
    "|\n  Sorts bills.\n  Use when: zqdescription",
];
const FIELDS: &[(&str, &str)] = &[
    ("license", "zqlicense"),
    ("category", "zqcategory"),
    ("model", "zqmodel"),
    ("argument-hint", "[zqargumenthint] [b]"),
    ("allowed-tools", "Bash(zqallowedtools: *)"),
    ("allowed-tools", "\n- Read\n- zqallowedtools"),
    ("disallowed-tools", "zqdisallowedtools"),
    ("metadata", "\n\tauthor: zqmetadata"),
    ("disable-model-invocation", "true"),
    ("disable-model-invocation", "yes"),
];
const JUNK: &[&str] =
    &["# zqcomment", "# model: zqcomment", "<!-- zqjunk -->", "<<<<<<< zqjunk", "{% zqjunk %}", "zqjunk = 1"];
const BODIES: &[&str] = &[
    "\n# Title\n\nDo zqbody.\n",
    "Do zqbody now.\n",
    "\nzqbody\n\n```sh\nzqbody\n```\n",
    "\nDo it.\n\n---\n\nzqbody\n",
];

fn generated(random: &mut fastrand::Rng) -> String {
    let mut lines = vec!["name: billing".to_owned(), format!("description: {}", random.choice(DESCRIPTIONS).unwrap())];
    for (key, value) in random.choose_multiple(FIELDS.iter(), 2).into_iter().take(random.usize(..3)) {
        let line = match random.usize(..14) {
            // In a block, YAML itself would take it for text.
            0 if !lines.iter().any(|line| line.contains(": |")) => format!("  {key}: {value}"),
            1 => format!("{key}:{value}"),
            2 => format!("{key} {value}"),
            3 => format!("{key} = {value}"),
            4 => format!("{}: {value}", key.replace('-', "_")),
            5 => format!("{}: {value}", key.replace('-', " ")),
            6 => format!("{key}: {value} #zqcomment"),
            _ => format!("{key}: {value}"),
        };
        lines.insert(random.usize(1..=lines.len()), line);
    }
    if random.usize(..4) == 0 {
        lines.insert(random.usize(1..=lines.len()), (*random.choice(JUNK).unwrap()).to_owned());
    }
    let (fields, body) = (lines.join("\n"), random.choice(BODIES).unwrap());
    let text = match random.usize(..10) {
        0 => format!("---\n{fields}\n{body}"),
        1 => format!("{fields}\n{body}"),
        2 => format!("{fields}\n---\n{body}"),
        3 => format!("\u{feff}---\n{fields}\n--\n{body}"),
        4 => format!("```md\n---\n{fields}\n---\n{body}{}", if random.bool() { "```\n" } else { "" }),
        _ => format!("---\n{fields}\n---\n{body}"),
    };
    if random.usize(..5) == 0 { text.replace('\n', "\r\n") } else { text }
}

/// The fields and the body, as a strict reader has them.
fn strictly(text: &str) -> Option<(serde_yaml::Mapping, String)> {
    let text = text.replace("\r\n", "\n");
    let (yaml, body) = text.strip_prefix("---\n")?.split_once("\n---\n")?;
    Some((serde_yaml::from_str(yaml).ok()?, body.to_owned()))
}

fn markers(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.strip_prefix("zq")).collect()
}

#[test]
fn whatever_is_mended_stays_what_it_was_meant_as() {
    let (cases, mut mended) = (std::env::var("LINT_CASES").map_or(1_500, |cases| cases.parse().unwrap()), 0);
    for seed in 0..cases {
        let text = generated(&mut fastrand::Rng::with_seed(seed));
        let (folder, settings) = (with_text(text.clone()), Settings::default());
        let fixed = fix_all(&folder);
        promises::hold(&folder, &fixed, &settings);
        let after = fixed.text(MAIN).unwrap();
        assert!(markers(&text).iter().all(|marker| markers(after).contains(marker)), "{text:?} became {after:?}");
        // What YAML itself made of the author's text is not the fix's doing.
        let Some((fields, body)) = strictly(after).filter(|_| strictly(&text).is_none()) else { continue };
        mended += 1;
        let is_body = markers(&body).iter().all(|marker| *marker == "body") && !body.contains("invocation");
        assert!(
            is_body && body.matches("zqbody").count() == text.matches("zqbody").count(),
            "{text:?} became {after:?}"
        );
        for (key, value) in &fields {
            let key = key.as_str().unwrap().replace(|c: char| !c.is_alphanumeric(), "");
            let value = serde_yaml::to_string(value).unwrap();
            let is_own = markers(&value).iter().all(|marker| *marker == key);
            assert!(is_own && !value.contains("invocation"), "{text:?} became {after:?}");
        }
        let description = fields.get("description").and_then(Value::as_str).unwrap_or_default();
        assert_eq!(description.contains("zqdescription"), text.contains("zqdescription"), "{text:?} became {after:?}");
    }
    assert!(mended > cases / 8, "only {mended} were mended");
}

fn doubts(folder: &Folder) -> Vec<Doubt> {
    found(folder).into_iter().filter_map(|finding| finding.fix?.doubt().cloned()).collect()
}

#[test]
fn a_fix_that_would_take_a_neighbours_name_or_hide_it_is_held_back() {
    let named = |name: &str, description: &str| format!("---\nname: {name}\ndescription: {description}\n---\n{BODY}");
    let (broken, sound) = (named("b", "Use when: late"), named("b", "Use when late."));
    let bystander = named("c", "Use when: late");
    for files in [
        [("a/SKILL.md", broken.as_str()), ("b/SKILL.md", &sound), ("c/SKILL.md", &bystander)],
        [("a/skill.md", &named("a", "Use for a.")), ("a/b/SKILL.md", &sound), ("c/SKILL.md", &bystander)],
    ] {
        let folder = folder_of(&files);
        assert!(
            matches!(doubts(&folder).as_slice(), [Doubt::Worse { path, .. }] if path == files[1].0),
            "{:?}",
            doubts(&folder)
        );
        let changes = folder.changes_to(&fix_all(&folder));
        assert_eq!(Vec::from_iter(changes.iter().map(|change| change.path())), ["c/SKILL.md"]);
    }
}

#[test]
fn a_full_catalog_holds_a_fix_back_only_where_it_matters() {
    let text =
        |name: &str, lead: &str| format!("---\nname: {name}\ndescription: {lead} {}\n---\n{BODY}", "late ".repeat(100));
    let others = (0..30).map(|at| (format!("s{at}/SKILL.md"), text(&format!("s{at}"), "Use when")));
    let folder = Folder::new("skills", others.chain([("a/SKILL.md".to_owned(), text("a", "Use when:"))]));
    assert!(matches!(doubts(&folder).as_slice(), [Doubt::CrowdedOut { harness: Harness::Copilot, .. }]));
    assert_eq!(fix_all(&folder), folder);
    let settings = Settings { ignored_harnesses: [Harness::Copilot].into(), ..Settings::default() };
    assert_ne!(lint::fix_all(&analyse(&folder, &settings), None), folder);
}

#[test]
fn nothing_is_granted_unasked() {
    let unclosed = skill_text("allowed-tools: Bash", "").replace("\n---\n", "\n\nSort.\n");
    assert_eq!(doubts(&with_text(unclosed)), [Doubt::Permits("allowed-tools".into())]);
    let agent = |fields: &str| {
        folder_of(&[(".claude/agents/a.md", &format!("---\nname: a\ndescription: Reviews.\n{fields}\n---\n"))])
    };
    assert_eq!(doubts(&agent("tools: Read, bash")), [Doubt::Permits("tools".into())]);
    assert_eq!(doubts(&agent("permission_mode: bypassPermissions")), [Doubt::Permits("permissionMode".into())]);
    assert_eq!(fix_all(&agent("disallowedTools: bash")), agent("disallowedTools: Bash"));
}

#[test]
fn a_file_is_renamed_only_if_that_breaks_and_grants_nothing() {
    let (text, path) = (skill_text("", BODY), "billing/skill.md");
    let linked = folder_of(&[(path, &text), ("README.md", "See [it](billing/skill.md).")]);
    assert_eq!(doubts(&linked), [Doubt::NamedIn("README.md".into())]);
    assert_eq!(
        doubts(&folder_of(&[(path, &skill_text("allowed-tools: Bash", BODY))])),
        [Doubt::Permits("allowed-tools".into())]
    );
    let document = folder_of(&[("docs/concepts/skill.md", &text)]);
    assert_eq!(fix_all(&document), document);
}

#[test]
fn a_subagents_mistakes_are_mended_as_a_skills_are() {
    let agent = |fields: &str| folder_of(&[(".claude/agents/a.md", &format!("---\nname: a\n{fields}\n---\n"))]);
    assert_eq!(
        fix_all(&agent("description: Use when: x\n  tools: Read")),
        agent("description: \"Use when: x\"\ntools: Read")
    );
}

#[test]
fn any_config_above_a_file_can_keep_it_from_fixes() {
    let text = skill_text("description: Use when: late", BODY);
    for config in [
        (".skillpeek.yaml", "exclude: ['KIT\\billing']"),
        (".skillpeek.yml", "exclude: [kit]"),
        ("kit/.skillpeek.yaml", "exclude: [billing]"),
    ] {
        let folder = folder_of(&[("kit/billing/SKILL.md", &text), config]);
        assert_eq!(fix_all(&folder), folder, "{config:?}");
    }
}

#[test]
fn manual_only_is_written_as_valid_yaml_or_refused() {
    let (settings, flag) = (Settings::default(), "disable-model-invocation: true");
    let fields = "name: billing\ndescription: Use when x.";
    for (before, after) in [
        (
            "---\n{name: billing, description: Use when x.}\n---\n".to_owned(),
            Some(format!("---\n{{{flag}, name: billing, description: Use when x.}}\n---\n")),
        ),
        (
            "---\n  name: billing\n  description: Use when x.\n---\n".to_owned(),
            Some(format!("---\n  name: billing\n  description: Use when x.\n  {flag}\n---\n")),
        ),
        (
            "---\nname: billing\ndescription: |\n  Use when x.\n\n---\n".to_owned(),
            Some(format!("---\nname: billing\ndescription: |\n  Use when x.\n\n{flag}\n---\n")),
        ),
        (
            "---\nname: billing\ndescription: Use when: x\n---\n".to_owned(),
            Some(format!("---\nname: billing\ndescription: Use when: x\n{flag}\n---\n")),
        ),
        (
            format!("\u{feff}---\r\n{}\r\n---\r\n", fields.replace('\n', "\r\n")),
            Some(format!("\u{feff}---\r\n{}\r\n{flag}\r\n---\r\n", fields.replace('\n', "\r\n"))),
        ),
        ("# Title\n".to_owned(), Some(format!("---\n{flag}\n---\n# Title\n"))),
        (format!("---\n{fields}\n\n# Title\n"), None),
        (format!("\n---\n{fields}\n---\n"), None),
        ("---\nname: billing\ndescription: \"Does a thing\nmetadata: [a\n---\n".to_owned(), None),
    ] {
        let mut folder = with_text(before.clone());
        let changes = lint::make_manual_only(&analyse(&folder, &settings), &[MAIN]).remove(0);
        assert_eq!(changes.is_ok(), after.is_some(), "{before:?}: {changes:?}");
        if let (Ok(changes), Some(after)) = (changes, after) {
            folder.apply(&changes).unwrap();
            assert_eq!(folder.text(MAIN).unwrap(), after);
            promises::hides(&folder, &settings, MAIN);
        }
    }
}

#[test]
fn manual_only_is_taken_back_without_the_authors_own_words() {
    let settings = Settings::default();
    let stopped = |folder: &skillpeek_source::Folder| {
        let (analysis, mut stopped) = (analyse(folder, &settings), folder.clone());
        assert!(lint::is_manual_only(&analysis, MAIN));
        stopped.apply(&lint::stop_manual_only(&analysis, &[MAIN]).remove(0).unwrap()).unwrap();
        assert!(!lint::is_manual_only(&analyse(&stopped, &settings), MAIN));
        stopped
    };
    for line_end in ["\n", "\r\n"] {
        let plain = with_text(skill_text("", BODY).replace('\n', line_end));
        let mut manual = plain.clone();
        manual.apply(&lint::make_manual_only(&analyse(&plain, &settings), &[MAIN]).remove(0).unwrap()).unwrap();
        assert_eq!(stopped(&manual), plain);
    }
    let own = |flag, allowed| {
        let policy = format!("interface:\n  display_name: Bills\npolicy:\n  allow_implicit_invocation: {allowed}\n");
        let main = skill_text(&format!("disable-model-invocation: {flag} # costly"), BODY);
        folder_of(&[(MAIN, &main), ("billing/agents/openai.yaml", &policy)])
    };
    assert_eq!(stopped(&own(true, false)), own(false, true));
}
