//! One cause in many skills, and skills that a repository holds but does not ship.

use skillpeek_checks::lint::{self, Finding, Severity};
use skillpeek_harness::Settings;
use skillpeek_source::{File, Folder};

use crate::{BODY, analyse, skill_text};

/// As the command line lists them.
fn listed(folder: &Folder) -> Vec<Finding> {
    let settings = Settings::default();
    let analysis = analyse(folder, &settings);
    let linter = lint::linter(&analysis, lint::config(&analysis));
    let mut findings =
        Vec::from_iter(linter.own_skills().into_iter().flat_map(|it| linter.skill(it)).chain(linter.folder()));
    linter.prove(&mut findings);
    linter.gather(findings)
}

fn rules(folder: &Folder) -> Vec<String> {
    listed(folder).into_iter().map(|finding| finding.rule).collect()
}

/// A skill in each of `dirs`, which `text` gives its fields and its body.
fn skills(dirs: &[&str], text: impl Fn(&str) -> (String, String)) -> Folder {
    let skill = |dir: &&str| {
        let (name, (fields, body)) = (dir.rsplit('/').next().unwrap(), text(dir));
        (format!("{dir}/SKILL.md"), skill_text(format!("name: {name}\n{fields}").trim_end(), &body))
    };
    Folder::new("library", dirs.iter().map(skill))
}

fn alike(dirs: &[&str], fields: &str) -> Folder {
    skills(dirs, |_| (fields.to_owned(), BODY.to_owned()))
}

fn each_its_own(dirs: &[&str]) -> Folder {
    skills(dirs, |dir| (format!("description: Use when asked about {dir}."), BODY.to_owned()))
}

#[test]
fn manual_only_is_one_warning_whose_fix_leaves_one_hint() {
    let mut folder = alike(&["a", "b", "c", "d", "e"], "disable-model-invocation: true");
    let [warning] = &listed(&folder)[..] else { panic!() };
    assert_eq!((warning.severity, warning.also_in.len()), (Severity::Warning, 4));
    folder.apply(&warning.fix.as_ref().unwrap().changes).unwrap();
    let [hint] = &listed(&folder)[..] else { panic!() };
    assert_eq!((hint.rule.as_str(), hint.severity, &hint.fix), ("manual-only-ignored", Severity::Hint, &None));
}

#[test]
fn a_few_warnings_and_separate_mistakes_keep_their_own_lines() {
    assert_eq!(rules(&alike(&["a", "b"], "disable-model-invocation: true")), ["manual-only-ignored"]);
    assert_eq!(
        rules(&skills(&["a", "b"], |_| (String::new(), "Waive a fee of $2.".into()))),
        ["argument-rewritten"; 2]
    );
    assert_eq!(rules(&alike(&["a", "b", "c", "d", "e"], "description: Use when: late")), ["invalid-yaml"; 5]);
    assert_eq!(rules(&alike(&["a", "b"], "maxTurns: 1")), ["unknown-field"]);
}

#[test]
fn a_mistake_in_every_copy_is_one_finding_that_mends_them_all() {
    let mut folder = alike(&["one/skills/tax", "two/skills/tax"], "");
    folder.files.insert("one/skills/tax/Rates.md".into(), File::new(""));
    folder.files.insert("two/skills/tax/Rates.md".into(), File::new(""));
    for path in ["one/skills/tax/SKILL.md", "two/skills/tax/SKILL.md"] {
        folder.files.insert(path.into(), File::new(skill_text("name: tax", "For a rate, read [it](rates.md).\n")));
    }
    let [dead] = &listed(&folder)[..] else { panic!("{:#?}", listed(&folder)) };
    assert_eq!(dead.also_in, ["two/skills/tax/SKILL.md"]);
    folder.apply(&dead.fix.as_ref().unwrap().changes).unwrap();
    assert_eq!(listed(&folder), []);
}

#[test]
fn editions_do_not_clash_but_namesakes_do() {
    assert_eq!(rules(&each_its_own(&["en/a", "en/b", "en/c", "zh/a", "zh/b"])), [""; 0]);
    assert_eq!(rules(&alike(&["for-pi/skills/a", "for-codex/skills/a"], "")), [""; 0]);
    let categories = ["sales/skills/a", "sales/skills/b", "tax/skills/a", "tax/skills/c"];
    assert_eq!(rules(&each_its_own(&categories)), ["name-clash"]);
}

#[test]
fn fixtures_and_translations_are_checked_only_where_nothing_else_is() {
    let broken = |dirs: &[&str]| {
        let body = |dir: &str| if dir == "skills/a" { BODY } else { "Read [it](gone.md).\n" }.to_owned();
        rules(&skills(dirs, |dir| (String::new(), body(dir))))
    };
    assert_eq!(broken(&["skills/a", "tests/fixtures/b", "docs/ja/skills/c"]), [""; 0]);
    assert_eq!(broken(&["tests/fixtures/b"]), ["dead-link"]);
    assert_eq!(broken(&["skills/a", "docs/b"]), ["dead-link"]);

    let mut plugin = skills(&["skills/a", "tests/b"], |_| (String::new(), "Read [it](gone.md).\n".to_owned()));
    for (listed, dead) in [(r#""./skills/a""#, 1), (r#""./skills/a", "./tests/b""#, 2)] {
        let manifest = format!(r#"{{"name": "sea", "skills": [{listed}]}}"#);
        plugin.files.insert(".claude-plugin/plugin.json".into(), File::new(manifest));
        assert_eq!(rules(&plugin), ["dead-link"].repeat(dead));
    }
}

#[test]
fn a_page_that_the_outer_skill_leads_to_is_only_a_hint() {
    let severity = |outer: &str| {
        let folder =
            skills(&["a", "a/parts/b"], |dir| (String::new(), if dir == "a" { outer } else { BODY }.to_owned()));
        listed(&folder).into_iter().find(|finding| finding.rule == "inside-skill").unwrap().severity
    };
    assert_eq!(severity(BODY), Severity::Warning);
    assert_eq!(severity("For refunds, read `parts/b/SKILL.md`.\n"), Severity::Hint);
}

#[test]
fn copies_that_a_skill_keeps_for_other_harnesses_are_one_finding() {
    let dirs = [".claude/skills/kit", ".claude/skills/kit/.cursor/skills/moon", ".claude/skills/kit/.zed/skills/moon"];
    assert_eq!(rules(&alike(&dirs, "")), ["inside-skill", "one-harness-directory"]);
}

#[test]
fn a_directory_that_is_not_read_is_reported_once() {
    let mut folder =
        alike(&[".agents/skills/a", ".claude/skills/a", ".claude/more/skills/x/b", ".claude/more/skills/y/c"], "");
    folder.files.insert(".skillpeek.yaml".into(), File::new("as: project\n"));
    assert_eq!(rules(&folder), ["outside-skills-directories"]);
}

#[test]
fn a_warning_for_a_harness_that_the_folder_shows_no_sign_of_comes_once() {
    let count = |dirs: &[&str], config: &str| {
        let mut folder = skills(dirs, |_| (String::new(), "Use `select!` to race, or `join`.\n".to_owned()));
        folder.files.insert(".skillpeek.yaml".into(), File::new(config));
        rules(&folder).iter().filter(|rule| *rule == "command-runs-on-load").count()
    };
    assert_eq!(count(&[".claude/skills/a", ".claude/skills/b"], ""), 1);
    assert_eq!(count(&[".claude/skills/a", ".claude/skills/b"], "harnesses: [claude-code, opencode]"), 2);
    assert_eq!(count(&["a", "b"], ""), 2);
}

#[test]
fn links_from_many_skills_into_one_lost_folder_are_one_finding() {
    let body =
        |dir: &str| format!("If stuck, read [this](../{}/{dir}.md).\n", if dir == "c" { "docs" } else { "tools" });
    let folder = skills(&["a", "b", "c"], |dir| (format!("description: Use when asked about {dir}."), body(dir)));
    let found = Vec::from_iter(listed(&folder).into_iter().map(|it| (it.rule, it.also_in.len())));
    assert_eq!(found, [("dead-link".to_owned(), 1), ("dead-link".to_owned(), 0)]);
}

#[test]
fn a_naming_scheme_is_one_finding_whose_fix_renames_each() {
    let named = |dir: &str| (format!("{dir}/SKILL.md"), skill_text(&format!("name: kit:{dir}"), BODY));
    let mut folder = Folder::new("library", ["a", "b", "c", "d", "e"].map(named));
    let [finding] = &listed(&folder)[..] else { panic!() };
    folder.apply(&finding.fix.as_ref().unwrap().changes).unwrap();
    assert_eq!(listed(&folder), []);
}

#[test]
fn unclosed_frontmatter_is_one_finding_whatever_a_harness_takes_for_its_end() {
    let text = "---\n\n## name: a\ndescription: Use when late.\n\n# Title\n\nSort it.\n\n---\n\nThen file it.\n";
    assert_eq!(rules(&Folder::new("library", [("a/SKILL.md", text)])), ["unclosed-frontmatter"]);
}

#[test]
fn templates_are_one_finding() {
    let template = |dir: &str| {
        let text = skill_text(&format!("name: {{{{REPO}}}}-{dir}"), "!`git diff {{BASE}}...HEAD`\n");
        (format!("{dir}/SKILL.md"), text)
    };
    let [finding] = &listed(&Folder::new("library", ["a", "b"].map(template)))[..] else { panic!() };
    assert!(finding.help.to_string().starts_with("If these are templates"));
}

#[test]
fn what_was_copied_from_skill_to_skill_is_one_finding() {
    assert_eq!(rules(&alike(&["a", "b"], "context: main")), ["field-value"]);
    assert_eq!(rules(&alike(&["a", "b"], "argument-hint: [file]")), ["field-type"; 2]);
    assert_eq!(rules(&alike(&["a", "b", "c", "d"], "argument-hint: [file]")), ["field-type"]);
    let mut folder = each_its_own(&["a", "b"]);
    folder.files.extend(["a/notes.md", "b/notes.md"].map(|path| (path.into(), File::new("Notes.\n"))));
    assert_eq!(rules(&folder), ["unreached-file"]);
    let bare =
        Folder::new("library", ["a", "b", "c", "d"].map(|dir| (format!("{dir}/SKILL.md"), "# Title\n\nSort.\n")));
    assert_eq!(rules(&bare), ["no-frontmatter"]);
}

#[test]
fn a_retired_skill_gets_no_advice_and_a_config_may_lead_to_a_file() {
    assert_eq!(rules(&alike(&["a"], "description: Deprecated, see billing")), [""; 0]);
    let mut folder = each_its_own(&["a"]);
    folder.files.insert("a/steps/check.md".into(), File::new("Check it.\n"));
    folder.files.insert("a/flow.toml".into(), File::new("last = '{root}/steps/check.md'\n"));
    assert_eq!(rules(&folder), [""; 0]);
}

#[test]
fn another_harnesss_plugin_keeps_its_files_together() {
    let mut folder =
        skills(&["src/kit/skills/a"], |_| (String::new(), "For rates, read `../../docs/rates.md`.".into()));
    folder.files.insert("src/kit/docs/rates.md".into(), File::new("Rates.\n"));
    assert_eq!(rules(&folder), ["leaves-folder"]);
    folder.files.insert("src/kit/.codex-plugin/plugin.json".into(), File::new(r#"{"name": "kit"}"#));
    assert_eq!(rules(&folder), [""; 0]);
}

#[test]
fn variants_for_each_harness_do_not_clash() {
    let named =
        |dirs: [&str; 2]| Folder::new("library", dirs.map(|dir| (format!("{dir}/SKILL.md"), skill_text("", BODY))));
    assert!(rules(&named(["north", "south"])).contains(&"name-clash".to_owned()));
    assert_eq!(rules(&named(["claude-code", "codex"])), ["name-mismatch"]);
}

#[test]
fn a_marketplace_that_lost_its_plugins_is_one_finding() {
    let entries = ["a", "b", "c", "d"].map(|name| format!(r#"{{"name": "{name}", "source": "./plugins/{name}"}}"#));
    let market = format!(r#"{{"name": "harbour", "owner": {{"name": "Ana"}}, "plugins": [{}]}}"#, entries.join(", "));
    assert_eq!(rules(&Folder::new("library", [(".claude-plugin/marketplace.json", market)])), ["plugin-source"]);
}
