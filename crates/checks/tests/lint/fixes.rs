//! What the fixes write, and what "Fix all" leaves alone.

use skillpeek_checks::lint::{self, DiffLine};
use skillpeek_harness::Settings;
use skillpeek_source::{File, Folder, code_page};

use crate::{
    BODY, DESCRIPTION, MAIN, analyse, fix_all, fix_one, folder_of, found, rules, skill_text, with_body, with_fields,
    with_text,
};

/// With either kind of line end.
#[track_caller]
fn assert_fixed(before: &str, after: &str) {
    for end in ["\n", "\r\n"] {
        let fixed = fix_all(&with_text(before.replace('\n', end)));
        assert_eq!(fixed.text(MAIN).unwrap(), after.replace('\n', end));
    }
}

#[test]
fn fields_keep_their_words_comments_and_line_ends() {
    for (before, after) in [
        ("description: Use when: late", "description: \"Use when: late\""),
        ("description: One\n  license: MIT", "description: One\nlicense: MIT"),
        ("description: One\n\tdisable-model-invocation: true", "description: One\ndisable-model-invocation: true"),
        ("description: Use when: x\nand more", "description: \"Use when: x\n  and more\""),
        ("description: Takes a\nmodel to ship.", "description: Takes a\n  model to ship."),
        ("description: Use when:\n- late\n- lost", "description: \"Use when:\n  - late\n  - lost\""),
        ("description: Posts in #billing", "description: \"Posts in #billing\""),
        ("description: One\ntwo and so on\nthree.", "description: One\n  two and so on\n  three."),
        ("description: One\nand when: two\nor more.", "description: \"One\n  and when: two\n  or more.\""),
        ("description: >\nOne.\nTwo.", "description: >\n  One.\n  Two."),
        ("description: Use when: bill # 12 is late", "description: \"Use when: bill # 12 is late\""),
        ("description: Use when: it's \"late\"", "description: 'Use when: it''s \"late\"'"),
        ("description: Use for the following:", "description: \"Use for the following:\""),
        ("description: Fix bill #12 and C# code # note", "description: \"Fix bill #12 and C# code\" # note"),
        ("description: \"One\ntwo\"", "description: \"One\n  two\""),
        ("description: One\n  Triggers: a, b", "description: \"One\n  Triggers: a, b\""),
        ("description:\n  Use when: late", "description:\n  \"Use when: late\""),
        ("description: [Beta] Sorts", "description: \"[Beta] Sorts\""),
        ("description: **Always** sorts", "description: \"**Always** sorts\""),
        ("description: `git` helpers", "description: \"`git` helpers\""),
        ("description: \"Deploy\" or \"ship\" it", "description: '\"Deploy\" or \"ship\" it'"),
        ("description: \"Say \"hi\" now\"", "description: 'Say \"hi\" now'"),
        ("description: 'It's late'", "description: \"It's late\""),
        ("description: \"Never closed", "description: \"Never closed\""),
        ("description: \"In C:\\Users\\name\"", "description: \"In C:\\\\Users\\\\name\""),
        ("description: \"It\\'s late\"", "description: \"It's late\""),
        ("description:Sorts", "description: Sorts"),
        ("description：整理发票", "description: 整理发票"),
        ("Description: Sorts", "description: Sorts"),
        ("descripton: Sorts", "description: Sorts"),
        ("description: 2024", "description: \"2024\""),
        ("description: Same\ndescription: Same", "description: Same"),
        ("argument-hint: [file]", "argument-hint: \"[file]\""),
        ("paths: **/*.rs", "paths: \"**/*.rs\""),
        ("metadata:\n\tauthor: Ann", "metadata:\n  author: Ann"),
        ("metadata:\n  note: see: this", "metadata:\n  note: \"see: this\""),
        ("disable-model-invocation: yes # careful", "disable-model-invocation: true # careful"),
        ("disable_model_invocation: \"true\"", "disable-model-invocation: true"),
        ("description: When: a\nargument-hint: [a] [b]", "description: \"When: a\"\nargument-hint: \"[a] [b]\""),
    ] {
        assert_fixed(&skill_text(before, BODY), &skill_text(after, BODY));
    }
}

#[test]
fn what_has_two_readings_is_offered_with_the_likelier() {
    for (before, after) in [
        ("description: Use when: late  # from Ann", "description: \"Use when: late\"  # from Ann"),
        ("description: #billing questions", "description: \"#billing questions\""),
        ("description: One\ntwo\nthree", "description: One\n  two\n  three"),
        ("description: One\nand when: two\nmore", "description: \"One\n  and when: two\n  more\""),
        ("description: >\nOne\ntwo", "description: >\n  One\n  two"),
        ("argument-hint: [file] [mode] # two", "argument-hint: \"[file] [mode]\" # two"),
        ("description: Sorts.\nDisable model invocation true", "description: Sorts.\ndisable-model-invocation: true"),
        ("description: Sorts.\nDisallowed tools Bash, Write", "description: Sorts.\ndisallowed-tools: Bash, Write"),
        ("description: Sorts.\nmodel = haiku", "description: Sorts.\nmodel: haiku"),
        ("description: > Sorts", "description: >\n  Sorts"),
        ("allowed-tools: [Read, Grep", "allowed-tools: [Read, Grep]"),
        ("description: \"One.\\nSee C:\\dir\"", "description: \"One.\\\\nSee C:\\\\dir\""),
        ("description: Review: the PR # given", "description: \"Review: the PR # given\""),
        ("allowed-tools: Bash(git add: *) #Write", "allowed-tools: \"Bash(git add: *)\" #Write"),
    ] {
        let folder = with_fields(before);
        assert_eq!(fix_all(&folder).text(MAIN), folder.text(MAIN));
        assert_eq!(fix_one(&folder, &rules(&folder)[0]).text(MAIN).unwrap(), skill_text(after, BODY));
    }
}

#[test]
fn fix_all_does_not_guess() {
    for fields in [
        "description: First\ndescription: Second",
        "description: Sorts invoices. # reword this",
        "description:\n  en: Sorts invoices",
        "description:\n  - one\n  - two",
        "description:",
        "description: Before --- after",
        "description: Sorts\nallowed-tools Read",
        "allowed-tools: [Read, Grep",
        "allowed_tools: Bash",
        "name: Other Name",
        "disable-model-invocation: maybe",
        "maxTurns: 2",
    ] {
        let folder = with_fields(fields);
        assert!(!found(&folder).is_empty(), "{fields}");
        assert_eq!(fix_all(&folder).text(MAIN), folder.text(MAIN));
    }
    assert_eq!(fix_all(&with_text(BODY)), with_text(BODY));
}

#[test]
fn the_frontmatter_is_put_where_harnesses_look() {
    let sound = skill_text("", BODY);
    assert_fixed(&format!("\u{feff}{sound}"), &sound);
    assert_fixed(&format!("\u{feff}\n\n{sound}"), &sound);
    assert_fixed(&format!("```markdown\n{sound}```\n"), &sound);
    assert_fixed(&sound.replace("name: billing\n", ""), &sound);
    assert_eq!(fix_all(&with_text(sound.replace('\n', "\r"))), with_text(sound.clone()));
    assert_fixed(&sound.replacen("---\n", "", 1), &sound);
    assert_fixed(&sound.replace("---", "----"), &sound);
    assert_fixed(&sound.replace("\n---\n", "\n--\n"), &sound);
    assert_fixed(&format!("<!-- made -->\n{sound}"), &skill_text("", "<!-- made -->\n\nSort by date.\n"));
    assert_fixed(&sound.replace("\n---\n", "\n# Title\n"), &skill_text("", "# Title\nSort by date.\n"));
}

#[test]
fn frontmatter_is_recovered_from_a_web_page() {
    let words = "Use when: a bill is late";
    for pasted in [
        format!("name\tdescription\nbilling\t{words}\n"),
        format!("name\tdescription\nbilling\n{words}\n"),
        format!("name\tbilling\ndescription\t{words}\n"),
        format!("name\nbilling\ndescription\n{words}\n"),
        format!("| name | description |\n|---|---|\n| billing | {words} |\n"),
        format!("| name | billing |\n| --- | --- |\n| description | {words} |\n"),
        format!("name: billing\ndescription: {words}\n"),
        format!("name: billing description: {words}\n"),
        format!("## name: billing description: \"{words}\"\n"),
    ] {
        assert_fixed(&format!("{pasted}{BODY}"), &skill_text(&format!("description: \"{words}\""), BODY));
    }
}

#[test]
fn plain_pasted_text_is_offered_frontmatter_in_its_own_words() {
    let text = "# Late Bills\n\nChase a bill: gently.\n";
    let fixed = fix_one(&Folder::new("", [("SKILL.md", text)]), "no-frontmatter");
    let expected = format!("---\nname: late-bills\ndescription: \"Chase a bill: gently.\"\n---\n\n{text}");
    assert_eq!(fixed.text("SKILL.md").unwrap(), expected);
}

#[test]
fn utf16_is_converted_and_a_code_page_is_asked_for() {
    let text = skill_text("description: Use for a résumé", BODY);
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(fix_all(&with_text(utf16)).files[MAIN].bytes().unwrap(), text.as_bytes());
    let western = with_text(text.chars().map(|c| c as u8).collect::<Vec<u8>>());
    assert!(fix_all(&western) == western && lint::needs_code_page(&found(&western)[0]));
    for (label, _) in code_page::USUAL {
        assert!(label.parse::<code_page::CodePage>().is_ok(), "{label}");
    }
}

#[test]
fn a_rename_is_followed_by_further_fixes_and_overwrites_nothing() {
    let text = skill_text("description: Use when: late", BODY);
    let folder = folder_of(&[("billing/skill.md", &text), ("other/skill.md", &text)]);
    let settings = Settings::default();
    let analysis = analyse(&folder, &settings);
    let fixed = lint::fix_all(&analysis, analysis.skill("billing/skill.md"));
    assert_eq!(
        fixed,
        folder_of(&[(MAIN, &skill_text("description: \"Use when: late\"", BODY)), ("other/skill.md", &text)])
    );
    let both = folder_of(&[("billing/skill.md", &text), (MAIN, &skill_text("", BODY))]);
    assert_eq!(fix_all(&both).text(MAIN), both.text(MAIN));
}

#[test]
fn a_linked_file_is_not_edited() {
    let mut folder = with_fields("argument-hint: [x]");
    folder.links.insert(MAIN.into(), skillpeek_source::symlink::Symlink::to("../billing.md"));
    assert_eq!(fix_all(&folder), folder);
}

#[test]
fn only_letter_case_is_corrected_unasked() {
    let body = "For a refund read [a](references/Refunds.md), and for tax [b](references/taxs.md).\n";
    let folder = folder_of(&[
        (MAIN, &skill_text("", body)),
        ("billing/references/refunds.md", ""),
        ("billing/references/tax.md", ""),
    ]);
    let fixed = fix_all(&folder);
    assert_eq!(fixed.text(MAIN).unwrap(), skill_text("", &body.replace("Refunds", "refunds")));
    assert_eq!(found(&fix_one(&fixed, "dead-link")), []);
}

#[test]
fn manual_only_adds_to_what_is_there() {
    let key = "allow_implicit_invocation";
    for (before, after) in [
        (None, format!("policy:\n  {key}: false\n")),
        (
            Some("interface:\n  display_name: B".to_owned()),
            format!("interface:\n  display_name: B\npolicy:\n  {key}: false\n"),
        ),
        (
            Some("policy:\r\n    products: [codex]\r\n".to_owned()),
            format!("policy:\r\n    {key}: false\r\n    products: [codex]\r\n"),
        ),
        (Some(format!("policy:\n  {key}: true # why\n")), format!("policy:\n  {key}: false # why\n")),
        (Some("policy: {products: [codex]}\n".to_owned()), format!("policy: {{{key}: false, products: [codex]}}\n")),
    ] {
        let (mut folder, settings) = (with_fields("disable-model-invocation: false # for now"), Settings::default());
        folder.files.extend(before.map(|text| ("billing/agents/openai.yaml".to_owned(), File::new(text))));
        let changes = |folder: &Folder| lint::make_manual_only(&analyse(folder, &settings), &[MAIN]).remove(0).unwrap();
        folder.apply(&changes(&folder)).unwrap();
        assert_eq!(folder.text("billing/agents/openai.yaml").unwrap(), after);
        assert_eq!(folder.text(MAIN).unwrap(), skill_text("disable-model-invocation: true # for now", BODY));
        assert_eq!(changes(&folder), []);
        assert_eq!(
            found(&folder)[0].message.to_string(),
            "OpenCode and Gemini CLI offer this skill to the model in spite of `disable-model-invocation`."
        );
    }
}

#[test]
fn a_skill_that_no_edit_would_hide_is_not_called_manual_only() {
    let (flag, policy) = ("disable-model-invocation: true", "policy:\n  allow_implicit_invocation: false\n");
    let not_text = [skill_text("", BODY).as_bytes(), b"\0\xFF"].concat();
    let broken_policy = format!("{policy}interface: [\n");
    for (skill, policy) in [(File::new(not_text), policy), (File::new(skill_text(flag, BODY)), &broken_policy)] {
        let mut folder = folder_of(&[("billing/agents/openai.yaml", policy)]);
        folder.files.insert(MAIN.to_owned(), skill);
        let settings = Settings { manual_only: [MAIN.to_owned()].into(), ..Settings::default() };
        assert!(lint::make_manual_only(&analyse(&folder, &settings), &[MAIN])[0].is_err(), "{policy}");
    }
}

#[test]
fn a_section_moves_out_with_its_links_and_leaves_a_pointer() {
    let codes = "- Never this code.\n".repeat(600);
    let body = format!(
        "## Dates\n\nUse UTC. Run `tax.py`.\n\n## Tax examples\n\nSee [it](tax.py).\n{codes}\n## End\n\nStop.\n"
    );
    let folder = folder_of(&[(MAIN, &skill_text("", &body)), ("billing/tax.py", "")]);
    let fixed = fix_one(&folder, "long-body");
    let pointer = "For tax examples, read `references/tax-examples.md`.";
    let short = format!("## Dates\n\nUse UTC. Run `tax.py`.\n\n## Tax examples\n\n{pointer}\n\n## End\n\nStop.\n");
    assert_eq!(fixed.text(MAIN).unwrap(), skill_text("", &short));
    assert_eq!(
        fixed.text("billing/references/tax-examples.md").unwrap(),
        format!("# Tax examples\n\nSee [it](../tax.py).\n{codes}")
    );
    assert_eq!(found(&fixed), []);
}

#[test]
fn fixes_on_request_write_what_they_promise() {
    for (rule, before, after) in [
        (
            "unknown-field",
            "maxTurns: 2 # old\nlicense: MIT\nskills:\n- a",
            "license: MIT\nmetadata:\n  maxTurns: 2 # old\n  skills:\n  - a",
        ),
        ("unknown-field", "metadata:\n    by: Ann\nmaxTurns: 2", "metadata:\n    by: Ann\n    maxTurns: 2"),
        ("ignored-trigger-field", "description: Sorts.\nwhen_to_use: When late.", "description: Sorts. When late."),
        ("description-split", "description: Sorts.\nUse when: late", "description: \"Sorts. Use when: late\""),
        ("name-format", "name: Billing", "name: billing"),
    ] {
        assert_eq!(fix_one(&with_fields(before), rule).text(MAIN).unwrap(), skill_text(after, BODY));
    }
    let fixed = fix_one(&with_body("Over $25:\n```sh\nmail \"$1\" | awk '{s += $2}'\n```\n"), "argument-rewritten");
    assert_eq!(fixed, with_body("Over USD 25:\n```sh\nmail \"${1}\" | awk '{s += $(2)}'\n```\n"));
    assert_eq!(rules(&fixed), [""; 0]);
}

#[test]
fn a_preview_shows_only_what_changes() {
    let folder = with_text(format!("\u{feff}---\nname: billing\n{DESCRIPTION}\nargument-hint: [x]\n---\n{BODY}"));
    let changes: Vec<_> = found(&folder).into_iter().rev().flat_map(|finding| finding.fix.unwrap().changes).collect();
    let expected = [
        DiffLine::Removed(1, "‹BOM›---".into()),
        DiffLine::Added(1, "---".into()),
        DiffLine::Removed(4, "argument-hint: [x]".into()),
        DiffLine::Added(4, "argument-hint: \"[x]\"".into()),
    ];
    assert_eq!(lint::preview(&folder, &changes)[0].lines, expected);

    let long = with_body(&format!("## A\n\nNever.\n\n## FAQ\n\n{}", "- b\n".repeat(600)));
    let diffs = lint::preview(&long, &found(&long)[0].fix.as_ref().unwrap().changes);
    assert_eq!((diffs[1].path.as_str(), diffs[1].note.to_string().as_str()), ("billing/references/faq.md", "new file"));
    assert!(diffs[0].lines.contains(&DiffLine::More(594)) && diffs[0].lines.len() == 8, "{diffs:?}");
}

#[test]
fn every_fix_applies_when_a_lone_carriage_return_parts_two_fields() {
    let folder = with_text("---\nname: tides\nmaxTurns:\n  first \rsecond:\n---\n");
    let findings = found(&folder);
    assert!(findings.iter().any(|finding| finding.rule == "unknown-field"));
    for fix in findings.into_iter().filter_map(|finding| finding.fix) {
        assert_eq!(folder.clone().apply(&fix.changes), Ok(()), "{}", fix.title);
    }
}

#[test]
fn a_fix_that_would_change_nothing_is_not_offered() {
    let folder = folder_of(&[(".claude/agents/b.md", "---\nname: b\ndescription: \nstray/words\n---\n")]);
    let findings = found(&folder);
    assert!(findings.iter().any(|finding| finding.rule == "subagent-skipped"));
    for fix in findings.into_iter().filter_map(|finding| finding.fix) {
        let mut fixed = folder.clone();
        fixed.apply(&fix.changes).unwrap();
        assert_ne!(fixed, folder, "{}", fix.title);
    }
}
