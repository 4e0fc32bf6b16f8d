//! One cause gives one finding, which names the harnesses affected and points at the characters.

use skillpeek_checks::lint::{self, Finding};
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::{File, Folder};

use crate::{BODY, MAIN, folder_of, found, lint_with, rules, skill_text, with_body, with_fields, with_text};

const ALL: &str = "claude-code codex pi opencode gemini copilot";

fn ids(finding: &Finding) -> String {
    finding.harnesses.iter().map(|harness| harness.id()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn only(folder: &Folder, rule: &str, harnesses: &str, typed: &str) -> Finding {
    let findings = found(folder);
    let [finding] = findings.as_slice() else { panic!("expected one {rule}: {findings:#?}") };
    let text = &folder.text(&finding.path).unwrap()[finding.span.clone()];
    assert_eq!((finding.rule.as_str(), ids(finding).as_str(), text), (rule, harnesses, typed), "{}", finding.message);
    finding.clone()
}

#[test]
fn an_ordinary_skill_has_no_finding() {
    let long_russian = format!("description: {}", "Используй, когда счёт просрочен. ".repeat(27).trim());
    for fields in [
        "",
        "description: |\n  Sorts invoices.\n  Use when a bill is late.",
        "metadata:\n  words: &words Use when a bill is late.\ndescription: *words",
        "description: Sorts C# invoices.\n  Use when a bill is late.",
        "description: \"Use when: a bill is late\" # checked in May",
        &long_russian,
        "license: MIT\nmetadata:\n  version: 1.0\n  requires:\n    bins: [jq]\nallowed-tools: Read, Bash(git add:*)",
        "argument-hint: \"[file]\"\nmodel: haiku\ncontext: fork\nagent: Explore\nuser-invocable: true",
        "description: Use when editing a table of invoices.\npaths: \"src/**\"",
    ] {
        let text = skill_text(fields, "Sort $ARGUMENTS by date, starting at $1.\n\nToday is !`date`\n");
        for text in [text.replace('\n', "\r\n"), text.replace("---\n", "--- \n"), text] {
            assert_eq!(found(&with_text(text)), [], "{fields}");
        }
    }
}

#[test]
fn slips_in_fields_name_who_is_hit() {
    for (fields, rule, harnesses, typed) in [
        ("description: Use when: a bill is late", "invalid-yaml", "pi copilot", ": "),
        ("description: Use when bill #12 is late", "description-comment", ALL, "#12 is late"),
        ("description: Use when a bill\nis late", "invalid-yaml", "claude-code codex pi opencode copilot", "is late"),
        ("argument-hint: [x]", "field-type", "copilot", "[x]"),
        ("argument-hint: [x] [y]", "invalid-yaml", "pi opencode copilot", "["),
        ("name: 404", "field-type", "opencode copilot", "404"),
        ("name: счета", "name-refused", "copilot", "счета"),
        ("metadata: none", "field-type", "codex", "none"),
        ("descripton: Use when a bill is late", "description-missing", ALL, "---"),
        ("user_invocable: false", "misspelt-field", "claude-code copilot", "user_invocable"),
    ] {
        only(&with_fields(fields), rule, harnesses, typed);
    }
}

#[test]
fn slips_in_the_file_name_who_is_hit() {
    let text = skill_text("", BODY);
    only(&with_text(format!("\u{feff}{text}")), "bom", "codex", "\u{feff}");
    only(&with_text(text.replace("name: billing\n", "")), "name-missing", "opencode gemini", "---");
    only(&folder_of(&[("billing/skill.md", &text)]), "file-name", ALL, "---");
    only(&with_text(BODY), "no-frontmatter", ALL, "Sort by date.");
}

#[test]
fn the_message_says_what_each_harness_does() {
    let folder = with_text(skill_text("description: Use when a bill\nis late", "# Billing\n"));
    assert_eq!(
        found(&folder)[0].message.to_string(),
        "Codex, pi, OpenCode and Copilot CLI drop this skill, and Claude Code describes it as “Billing”: \
         `description` goes on in a line that is not indented."
    );
    let folder = with_text(skill_text("description: Use when a bill is late\ndisable-model-invocation: 'true'", BODY));
    assert_eq!(
        found(&folder).iter().find(|finding| finding.rule == "field-type").unwrap().message.to_string(),
        "Copilot CLI drops this skill, and pi offers it to the model anyway: `disable-model-invocation` is text, not an \
         unquoted `true` or `false`."
    );
}

#[test]
fn only_the_chosen_harnesses_matter() {
    let ignoring = |harnesses: &[Harness]| Settings {
        ignored_harnesses: harnesses.iter().copied().collect(),
        ..Settings::default()
    };
    let colon = with_fields("description: Use when: a bill is late");
    assert_eq!(ids(&lint_with(&colon, &ignoring(&[Harness::Pi]))[0]), "copilot");
    assert_eq!(lint_with(&colon, &ignoring(&[Harness::Pi, Harness::Copilot])), []);
    assert_eq!(lint_with(&with_fields("model: haiku"), &ignoring(&[Harness::ClaudeCode]))[0].rule, "unknown-field");
}

#[test]
fn manual_only_is_followed_into_each_harness() {
    let flagged = with_fields("disable-model-invocation: true");
    only(&flagged, "manual-only-ignored", "codex opencode gemini", "disable-model-invocation: true");
    let found = |fields| {
        found(&with_fields(fields)).iter().map(|found| format!("{} {}", found.rule, ids(found))).collect::<Vec<_>>()
    };
    let ignored = "manual-only-ignored codex opencode gemini";
    assert_eq!(found("disable-model-invocation: \"true\""), ["field-type pi copilot", ignored]);
    assert_eq!(found("disable_model_invocation: true"), ["misspelt-safety-field claude-code pi copilot", ignored]);
    assert_eq!(found("disable-model-invocation: false"), [""; 0]);
}

#[test]
fn a_dollar_is_reported_only_where_it_is_no_argument() {
    for (body, reported) in [
        ("Fix issue $1.\n", false),
        ("Sort $ARGUMENTS.\n```sh\ngh issue view $1\n```\n", false),
        ("Sort $ARGUMENTS. It costs $2 a page.\n", true),
        ("Compare $1 with $2.\n", false),
        ("A stamp is $2.\n", true),
        ("Over $1,000, ask first.\n", true),
        ("```sh\nsend() { mail \"$1\"; }\n```\n", true),
        ("```sql\nselect * from bills where id = $1\n```\n", true),
        ("```sh\nsend() { mail \"${1}\"; }\n```\n", false),
    ] {
        assert_eq!(rules(&with_body(body)), ["argument-rewritten"][..usize::from(reported)], "{body}");
    }
}

#[test]
fn a_variable_is_reported_where_it_stays() {
    let with_script = |body| folder_of(&[(MAIN, &skill_text("", body)), ("billing/sort.py", "")]);
    let others = "codex pi opencode gemini copilot";
    only(
        &with_script("Run `python ${CLAUDE_SKILL_DIR}/sort.py`.\n"),
        "command-needs-variable",
        others,
        "${CLAUDE_SKILL_DIR}",
    );
    only(&with_script("The logic is in {baseDir}/sort.py.\n"), "unexpanded-variable", ALL, "{baseDir}");
}

#[test]
fn a_cut_body_is_not_also_called_long() {
    let findings = found(&with_body(&"Never sort the invoices by anything but date.\n".repeat(1000)));
    let found: Vec<_> = findings.iter().map(|finding| (finding.rule.as_str(), ids(finding))).collect();
    assert_eq!(found, [("body-cut", "codex".to_owned())]);
}

#[test]
fn an_overflow_is_reported_once() {
    let skill = |n| skill_text(&format!("name: s{n}\ndescription: {}", "Use when a bill is late. ".repeat(17)), BODY);
    let folder = Folder::new("skills", (0..120).map(|n| (format!("s{n}/SKILL.md"), skill(n))));
    let found: Vec<_> = found(&folder).iter().map(|finding| format!("{} {}", finding.rule, ids(finding))).collect();
    assert_eq!(found, ["catalog-overflow claude-code copilot"]);
}

#[test]
fn a_clash_names_who_may_lose_each_twin() {
    let text = skill_text("name: twin", BODY);
    let findings = found(&folder_of(&[("a/SKILL.md", &text), ("b/SKILL.md", &text)]));
    let found: Vec<_> = findings.iter().map(|found| format!("{} {} {}", found.path, found.rule, ids(found))).collect();
    assert_eq!(found, ["a/SKILL.md name-clash opencode", "b/SKILL.md name-clash pi opencode gemini copilot"]);
    assert_eq!(rules(&folder_of(&[("x/twin/SKILL.md", &text), ("y/twin/SKILL.md", &text)])), ["name-clash"]);
}

#[test]
fn inline_code_that_ends_in_a_mark_starts_a_command() {
    let folder = with_body("Use `select!` to race, or `join`.\n");
    only(&folder, "command-runs-on-load", "opencode", "!` to race, or `");
    assert_eq!(crate::fix_one(&folder, "command-runs-on-load"), with_body("Use ` select! ` to race, or `join`.\n"));
}

#[test]
fn a_price_is_told_from_an_argument() {
    for (fields, body, price) in [
        ("argument-hint: \"[order] [customer]\"", "Refund the fee $1 to customer $2.", None),
        ("", "Record the payment for order $1 to customer $2.", None),
        ("", "Check feature $1, then run `/ship $1 -y`.", None),
        ("", "```python\namount = 2000  # $20.00\n```", None),
        ("", "Book $ARGUMENTS. A ticket is $5.", Some("$5")),
        ("", "Book $ARGUMENTS, which costs $1.", Some("$1")),
        ("argument-hint: \"[port]\"", "Book $1, and add $3 for a bicycle.", Some("$3")),
        ("", "A $40 perfume comes with a $5 pouch.", Some("$5")),
    ] {
        let text = skill_text(fields, body);
        let typed = Vec::from_iter(found(&with_text(text.clone())).into_iter().map(|finding| &text[finding.span]));
        assert_eq!(typed, Vec::from_iter(price), "{body}");
    }
}

#[test]
fn an_ignored_skill_is_told_which_file_does_it() {
    let text = skill_text("", BODY);
    let folder = folder_of(&[(".agents/skills/billing/SKILL.md", &text), (".agents/skills/billing/.gitignore", "*\n")]);
    let finding = found(&folder).into_iter().find(|finding| finding.rule == "skipped-folder").unwrap();
    assert!(finding.message.to_string().ends_with("`*` in `.agents/skills/billing/.gitignore` excludes it."));
    assert!(finding.help.to_string().contains("that pattern"));
}

#[test]
fn an_example_that_no_harness_lists_is_left_alone() {
    let text = skill_text("", "Copy `assets/SKILL.md` for a new one.\n");
    assert_eq!(found(&folder_of(&[(MAIN, &text), ("billing/assets/SKILL.md", "# Your title\n")])), []);
}

#[test]
fn copies_for_different_harnesses_do_not_clash() {
    let text = skill_text("", BODY);
    let mut folder =
        folder_of(&[(".claude/skills/billing/SKILL.md", &text), (".agents/skills/billing/SKILL.md", &text)]);
    assert_eq!(found(&folder), []);
    folder.files.insert(".agents/skills/billing/SKILL.md".into(), File::new(skill_text("", "Sort by name.\n")));
    assert!(rules(&folder).contains(&"name-clash".to_owned()));
}

#[test]
fn packaging_knows_every_reported_refusal() {
    let text = skill_text("name: claude-billing\ndescription: Use when a <bill> is late\nmodel: haiku", BODY);
    let mut folder = folder_of(&[(MAIN, &text), ("billing/old/SKILL.md", ""), ("billing/a.zip", "")]);
    folder.files.extend((0..200).map(|n| (format!("billing/{n}.png"), File::unread(200_000))));
    let settings = Settings::default();
    let analysis = crate::analyse(&folder, &settings);
    let messages: Vec<String> = lint::in_upload(&analysis, analysis.skill(MAIN).unwrap())
        .into_iter()
        .map(|found| found.message.to_string())
        .collect();
    for part in ["`<bill>`", "`claude`", "`model`", "`old/SKILL.md`", "`a.zip`", "has 203", "has 40.0 MB"] {
        assert_eq!(messages.iter().filter(|message| message.contains(part)).count(), 1, "{part}: {messages:#?}");
    }
}
