//! Paths, variables and links that lead nowhere once the skill is installed.

use skillpeek_source::Folder;
use skillpeek_source::symlink::{LinkState, Symlink};

use crate::{BODY, MAIN, fix_all, fix_one, folder_of, found, rules, skill_text, with_text};

const IN_PLUGIN: &str = "skills/billing/SKILL.md";

fn alone(body: &str) -> Folder {
    folder_of(&[(MAIN, &skill_text("", body)), ("billing/sort.py", "")])
}

fn plugin(body: &str) -> Folder {
    folder_of(&[
        (".claude-plugin/plugin.json", r#"{"name": "shop"}"#),
        (IN_PLUGIN, &skill_text("", body)),
        ("skills/billing/sort.py", ""),
        ("scripts/total.mjs", ""),
        ("rates/vat.md", ""),
    ])
}

/// There is one finding, and its fix leaves `fixed` as the body.
#[track_caller]
fn mends(folder: &Folder, path: &str, rule: &str, fixed: &str) {
    assert_eq!(rules(folder), [rule], "{fixed}");
    assert_eq!(fix_one(folder, rule).text(path).unwrap(), skill_text("", fixed));
    assert_eq!(&fix_all(folder), folder, "it is for the author to apply");
}

#[test]
fn a_variable_that_nothing_sets() {
    for (body, fixed) in [
        ("Run `python3 \"$SKILL_DIR/sort.py\"`.", "Run `python3 \"./sort.py\"`."),
        (
            "```sh\n${SKILL_ROOT}/sort.py a\npython $SKILL_ROOT/sort.py\n```",
            "```sh\n./sort.py a\npython ./sort.py\n```",
        ),
        ("Run:\n\n    python $SKILL_DIR/sort.py\n", "Run:\n\n    python ./sort.py\n"),
        ("```powershell\npython $env:SKILL_DIR\\sort.py\n```", "```powershell\npython ./sort.py\n```"),
        ("Run `python $CLAUDE_SKILL_DIR/sort.py`.", "Run `python ${CLAUDE_SKILL_DIR}/sort.py`."),
        ("Run `python ${CLAUDE_PLUGIN_ROOT}/sort.py`.", "Run `python ./sort.py`."),
        ("Run `python {baseDir}/skills/billing/sort.py`.", "Run `python ./sort.py`."),
    ] {
        mends(&alone(body), MAIN, "command-needs-variable", fixed);
        assert_eq!(found(&alone(body))[0].harnesses.len(), 6, "{body}");
    }
    assert_eq!(rules(&alone("Run `cd \"$SKILL_DIR\" && python sort.py`.")), ["command-needs-variable"]);
    assert_eq!(rules(&alone("For the logic, read [this file]({baseDir}/sort.py).")), ["unexpanded-variable"]);
    assert_eq!(found(&alone("Run `tool {baseDir}/out/a.txt`."))[0].fix, None, "no such file is known");
}

#[test]
fn a_variable_that_the_text_defines_or_the_model_fills_in() {
    for body in [
        "```sh\nSKILL_DIR=$(dirname \"$here\")\npython $SKILL_DIR/sort.py\n```",
        "`$SKILL_DIR` is the folder of this file. Run `python $SKILL_DIR/sort.py`.",
        "```powershell\n$env:SKILL_DIR = $here\npython $env:SKILL_DIR\\sort.py\n```",
        "Run `python <skill-dir>/sort.py`.",
        "Run `python ${SKILL_DIR:-.}/sort.py`.",
        "Run `python sort.py $OUT_DIR/bills.csv`.",
    ] {
        assert_eq!(found(&alone(body)), [], "{body}");
    }
}

#[test]
fn the_plugins_root() {
    let right = "Run `python ${CLAUDE_PLUGIN_ROOT}/skills/billing/sort.py`.";
    let findings = found(&plugin(right));
    let [hint] = &findings[..] else { panic!("{findings:#?}") };
    assert_eq!((&*hint.rule, hint.harnesses.len()), ("unexpanded-variable", 5));
    mends(
        &plugin("Run `python $CLAUDE_PLUGIN_ROOT/skills/billing/sort.py`."),
        IN_PLUGIN,
        "command-needs-variable",
        right,
    );
    mends(&plugin("Run `python ${CLAUDE_PLUGIN_ROOT}/sort.py`."), IN_PLUGIN, "missing-file", right);
    assert_eq!(rules(&plugin("Run `node ${CLAUDE_PLUGIN_ROOT}/scripts/gone.mjs`.")), ["missing-file"]);
    assert_eq!(found(&plugin("Run `node ${CLAUDE_PLUGIN_ROOT}/dist/built.js`.")), []);
}

#[test]
fn a_start_that_no_install_has() {
    for start in [
        "~/work/shop/skills/billing/",
        "/Users/ann/.claude/skills/billing/",
        "C:\\Users\\ann\\billing\\",
        "D:/work/billing/",
        "/home/ann/tools/",
        "skills/billing/",
    ] {
        mends(&alone(&format!("Run `python {start}sort.py`.")), MAIN, "path-not-installed", "Run `python ./sort.py`.");
    }
    for start in ["/Users/Ann Lee/My Skills/billing/", "C:\\Users\\Ann Lee\\.claude\\skills\\billing\\"] {
        let body = |start| format!("Run `python \"{start}sort.py\"`.");
        mends(&alone(&body(start)), MAIN, "path-not-installed", &body("./"));
    }
    let at_home = "Run `python ~/.claude/skills/billing/sort.py`.";
    mends(&plugin(at_home), IN_PLUGIN, "path-not-installed", "Run `python ./sort.py`.");
    mends(
        &plugin("First read `rates/vat.md`. Then run `node scripts/total.mjs`."),
        IN_PLUGIN,
        "path-not-installed",
        "First read `${CLAUDE_PLUGIN_ROOT}/rates/vat.md`. Then run `node ${CLAUDE_PLUGIN_ROOT}/scripts/total.mjs`.",
    );
    for folder in [
        alone(at_home),
        alone("Run `python sort.py /Users/ann/site/app.py`."),
        alone("Run `python /path/to/skills/billing/sort.py`."),
        alone("Run `python sort.py -dict=../words.txt`, or run `fuzz ../corpus/a.md`."),
        plugin("Run the project's `scripts/total.mjs`."),
        plugin("```sh\ncp sort.py ~/.claude/skills/billing/sort.py\n```"),
    ] {
        assert_eq!(found(&folder), []);
    }
}

#[test]
fn a_plugins_commands_and_subagents_reach_its_files_from_its_root() {
    let text = |path: &str| format!("---\nname: clerk\ndescription: Adds up.\n---\nRun `node {path}`.\n");
    for place in ["commands/clerk.md", "agents/clerk.md"] {
        let with = |path: &str| {
            let mut folder = plugin("Run `python sort.py`.");
            folder.files.extend(folder_of(&[(place, &text(path))]).files);
            folder
        };
        let right = with("${CLAUDE_PLUGIN_ROOT}/scripts/total.mjs");
        assert_eq!(found(&right), [], "{place}");
        for (path, rule) in [
            ("$CLAUDE_PLUGIN_ROOT/scripts/total.mjs", "command-needs-variable"),
            ("/Users/ann/shop/scripts/total.mjs", "path-not-installed"),
            ("scripts/total.mjs", "path-not-installed"),
        ] {
            assert_eq!(rules(&with(path)), [rule], "{place}: {path}");
            assert_eq!(fix_one(&with(path), rule), right, "{place}: {path}");
        }
        assert_eq!(rules(&with("${CLAUDE_PLUGIN_ROOT}/scripts/gone.mjs")), ["missing-file"], "{place}");
        assert_eq!(found(&with("scripts/the-users-own.mjs")), [], "{place}");
    }
}

#[test]
fn a_subagents_file_may_be_named_from_the_plugins_top() {
    let mut folder = plugin("Run `python sort.py`. If in doubt, see `agents/clerk.md`.");
    folder.files.extend(folder_of(&[("agents/clerk.md", &skill_text("name: clerk", BODY))]).files);
    assert_eq!(found(&folder), []);
}

#[test]
fn a_renamed_folder_is_one_finding_with_one_fix() {
    let text = |dir: &str| {
        (1..=55)
            .map(|n| format!("For case {n}, read [it]({dir}/{n}/rule.md), that is `{dir}/{n}/rule.md`.\n"))
            .collect::<String>()
    };
    let files = (1..=55).map(|n| (format!("billing/cases/{n}/rule.md"), String::new()));
    let folder = Folder::new("skills", files.chain([(MAIN.to_owned(), skill_text("", &text("references")))]));
    assert_eq!(rules(&folder), ["dead-link"]);
    assert!(found(&folder)[0].message.to_string().contains("like 54 others"));
    let fixed = fix_one(&folder, "dead-link");
    assert_eq!(fixed.text(MAIN).unwrap().matches("](cases/").count(), 55);
    assert_eq!(found(&fixed), []);
}

#[test]
fn a_name_as_macos_stores_it() {
    for (written, stored, rule) in [
        ("pörts.md", "po\u{308}rts.md", "decomposed-name"),
        ("мои\u{306}.md", "мой.md", "decomposed-name"),
        ("항구.md", "\u{1112}\u{1161}\u{11bc}\u{1100}\u{116e}.md", "decomposed-name"),
        ("바다.md", "\u{1112}\u{1161}\u{11bc}\u{1100}\u{116e}.md", "dead-link"),
    ] {
        let main = skill_text("", &format!("If a ship is late, read [this]({written})."));
        let found = rules(&folder_of(&[(MAIN, &main), (&format!("billing/{stored}"), "")]));
        assert_eq!((&*found[0], found.len() == 1), (rule, rule == "decomposed-name"), "{written}");
    }
}

#[test]
fn utf16_without_a_bom() {
    let text = skill_text("", BODY);
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let folder = with_text(text.encode_utf16().flat_map(unit).collect::<Vec<u8>>());
        assert_eq!(rules(&folder), ["encoding"]);
        assert_eq!(found(&folder)[0].harnesses.len(), 6);
        assert_eq!(fix_all(&folder), with_text(&*text));
    }
}

#[test]
fn links_that_dangle() {
    let dangling = |paths: &[&str]| {
        let mut folder = folder_of(&[
            (".agents/skills/billing/SKILL.md", &skill_text("", "If late, read [this](late.md).")),
            (".agents/skills/billing/late.md", ""),
        ]);
        for path in paths {
            folder.files.remove(*path);
            folder
                .links
                .insert((*path).to_owned(), Symlink { target: "library/gone".into(), state: LinkState::Dangling });
        }
        found(&folder).into_iter().filter(|it| it.rule != "one-harness-directory").map(|it| it.rule).collect::<Vec<_>>()
    };
    assert_eq!(dangling(&[".agents/skills/tides", ".agents/skills/moon/SKILL.md"]), ["dangling-link"]);
    assert_eq!(dangling(&[".claude/skills"]), ["dangling-link"]);
    assert_eq!(dangling(&[".agents/skills/billing/late.md"]), ["dangling-link"]);
    assert_eq!(dangling(&["src/result"]), [""; 0]);
}

#[test]
fn links_that_git_wrote_as_text() {
    for (path, target) in [
        (".claude/skills/billing/SKILL.md", "../../../.agents/skills/billing/SKILL.md"),
        (".claude/skills/billing", "../../.agents/skills/billing"),
        (".claude/skills", "../.agents/skills"),
        (".claude/agents/clerk.md", "../../agents/clerk.md"),
    ] {
        let folder = folder_of(&[(".agents/skills/billing/SKILL.md", &skill_text("", BODY)), (path, target)]);
        let there: Vec<_> =
            found(&folder).into_iter().filter(|it| it.path == path).map(|it| (it.rule, it.fix)).collect();
        assert_eq!(there, [("link-as-text".to_owned(), None)], "{path}");
    }
}

#[test]
fn a_reference_that_git_wrote_as_text_is_not_read_for_paths() {
    let main = skill_text("", "If late, read [this](late.md).");
    let folder = folder_of(&[(MAIN, &main), ("billing/late.md", "../late.md"), ("late.md", "Remind them.\n")]);
    assert_eq!(rules(&folder), ["link-as-text"]);
}

#[test]
fn files_for_a_harness_a_system_or_people_need_no_reference() {
    let main = skill_text("", "To sort, run `python scripts/sort.py`.");
    let folder = folder_of(&[
        (MAIN, &main),
        ("billing/agents/openai.yaml", "interface:\n  icon_small: ./assets/icon.svg\n"),
        ("billing/assets/icon.svg", ""),
        ("billing/scripts/sort.py", ""),
        ("billing/scripts/sort.ps1", ""),
        ("billing/SPEC.md", ""),
    ]);
    assert_eq!(found(&folder), []);
}

#[test]
fn what_lies_behind_a_dead_link_or_in_a_record_adds_no_finding() {
    let main = skill_text("", "For a form, read [this](Forms.md). For the rest, look in `notes/`.");
    let files = [
        ("billing/forms.md", "Run `python scripts/fill.py`."),
        ("billing/scripts/fill.py", ""),
        ("billing/notes/SUMMARY.md", "See [the plan](plan.md)."),
    ];
    assert_eq!(rules(&folder_of(&[&[(MAIN, &*main)], &files[..]].concat())), ["dead-link"]);
}
