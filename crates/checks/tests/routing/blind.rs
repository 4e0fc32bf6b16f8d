use skillpeek_checks::routing::{Answer, Request, Router};

use crate::{request, router};

fn setup() -> (Router, [Request; 3]) {
    let router = router(&[("tides", "Predicts\ntides."), ("tides-pro", "Charts tides."), ("Ferry Times", "")]);
    (router, [request("tides at 10", true), request("chart\nthe tides", false), request("bake bread", false)])
}

fn id(router: &Router, request: &Request) -> String {
    router.blind_prompt(std::slice::from_ref(request)).lines().last().unwrap().split(':').next().unwrap().to_owned()
}

/// `reply` holds `@1`, `@2` and `@3` for the ids. No answer is `_`, an unclear one `?`, and no skill `-`.
fn picks(reply: &str) -> String {
    picks_in(&setup().0, reply)
}

fn picks_in(router: &Router, reply: &str) -> String {
    let requests = setup().1;
    let with_id = |reply: String, (nth, request)| reply.replace(&format!("@{nth}"), &id(router, request));
    let answers = router.blind_answers("tides", &requests, &(1..).zip(&requests).fold(reply.to_owned(), with_id));
    let pick = |answer| match answer {
        None => "_".into(),
        Some(Answer::Unclear) => "?".into(),
        Some(Answer::Clear { picked, .. }) => picked.unwrap_or("-".into()),
    };
    Vec::from_iter(answers.into_iter().map(pick)).join(" ")
}

#[track_caller]
fn all_read_as(expected: &str, replies: &[&str]) {
    let wrong = Vec::from_iter(replies.iter().map(|reply| (picks(reply), reply)).filter(|(got, _)| got != expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_prompt_holds_the_catalog_and_hides_what_is_expected() {
    let (router, mut requests) = setup();
    let prompt = router.blind_prompt(&requests);
    assert!(prompt.contains("- Ferry Times\n- tides: Predicts tides.\n- tides-pro: Charts tides.\n"));
    assert!(prompt.contains(": chart the tides\n"));
    requests.reverse();
    requests.iter_mut().for_each(|request| request.should_trigger ^= true);
    assert_eq!(router.blind_prompt(&requests), prompt);
}

#[test]
fn the_prompt_names_no_file_for_an_agent_to_attach() {
    let prompt = router(&[("@a", "See @~/notes.txt")]).blind_prompt(&[request("open @b.md", true)]);
    assert!(!prompt.contains('@') && prompt.contains("See ＠~/notes.txt"));
}

#[test]
fn a_reply_is_read_in_any_layout() {
    all_read_as(
        "tides tides-pro -",
        &[
            "@1: tides\n@2: tides-pro\n@3: none",
            "\u{FEFF}Sure!\r\n\r\n- **@3** → None (not about tides)\r\n- **@1** → `Tides`.\r\n- **@2** → /tides-pro\r\n",
            "@1\ntides\n\n@2\ntides-pro\n\n@3\nNo skill fits.",
            "Perhaps @1: tides-pro? On reflection:\n@1: tides\n@2: tides-pro\n@3: нет",
            "@1: tides, @2: tides-pro; @3: none",
            "1. @1: the tides skill\n2. @2: I would load tides-pro because it charts\n3. @3 - none needed",
            "@1: tides (not tides-pro)\n@2: tides-pro — it draws charts\n@3: none (tides is for the sea)",
            "@1: tides at 10 → tides\n@2 (\"chart the…\"): tides-pro\n@3: \"bake bread\" - none",
            "### Request @1: tides at 10\nSkill: tides\nReason: not a chart\n@2: chart the tides\nAnswer: tides-pro\n@3:\nnone",
            "- id: @1\n  skill: tides\n- id: @2\n  skill: tides-pro\n- id: @3\n  skill: null",
            "**@1**\n- Request: the sea\n- Skill: tides\n**@2**\n- Request: charts\n- Skill: tides-pro\n**@3**\n- Skill: none",
            "# @1\n\nWhy: sea\n\nSkill: tides\n\n# @2\n\nRunner-up: tides\n\nSkill: tides-pro\n\n# @3\n\nWhy: no\u{A0}sea\n\nSkill: none",
            "@1: tides\nReason: tides-pro only draws\n@2: tides-pro\n@3: none\nReason: not about tides",
            "✅ @1: tides\n@2: tides\u{2011}pro ✓\n@3: none\\",
            "<think>\n@1: none\n@3: tides\n</think>\n@1: tides\n@2: tides-pro\n@3: none",
            "Thinking...\n@1: none\n...done thinking.\n\n@1: tides\n@2: tides-pro\n@3: none",
            "@1: this one is about the sea, so hmm\n\n@1: tides\n@2: tides-pro\n@3: none\n@3: none",
        ],
    );
    assert_eq!(picks("@1: ferry times"), "Ferry Times _ _");
}

#[test]
fn a_closing_note_is_no_answer() {
    all_read_as(
        "tides tides-pro -",
        &[
            "@1: tides\n@2: tides-pro\n@3: none\n\nNote: tides would fit if the bread were salty.",
            "@1: tides\n@2: tides-pro\n@3: none\n\ntides-pro: only for charts",
            "@1: tides\n@2: tides-pro\n@3: none\nNote: tides-pro is only for charts.\n\n@1 and @3 were easy.",
            "@1: tides\n@2: tides-pro\n@3: none\n\nBest skill: tides",
        ],
    );
    all_read_as(
        "tides tides-pro ?",
        &[
            "@1: tides\n@2: tides-pro\n@3: hard to say\n\nNote: tides is the most useful skill.",
            "@1: tides\n@2: tides-pro\n@3: hard to say\n\nBest skill: tides",
            "@1: tides\n@2: tides-pro\n@3:\n\ntides is the most useful skill.",
            "@1: tides\n@2: tides-pro\n@3: none\n\nOn second thought @3 is for tides.",
        ],
    );
}

#[test]
fn a_choice_that_later_lines_take_back_is_unclear() {
    for below in [
        "Actually, tides",
        "Wait, no: tides.",
        "Correction: tides",
        "(or tides)",
        "tides",
        "→ tides",
        "I would load tides",
        "Reason: on reflection it is wrong\nFinal answer: tides",
        "\nActually, tides.",
    ] {
        assert_eq!(picks(&format!("@1: none\n{below}\n@2: none\n@3: none\n{below}")), "? - ?", "{below}");
    }
    all_read_as(
        "? - _",
        &[
            "@1\nBest match: tides\nLoad: no\n@2: none",
            "@1 (Tides)\nnone\n@2: none",
            "@1: tides\n@2: none\n\nCorrection for @1:\ntides-pro",
            "@1: tides\n@2: none\n\nWait, @1 is wrong.",
        ],
    );
    all_read_as("_ _ ?", &["@1\n@2\n@3\ntides\ntides-pro\nnone"]);
    all_read_as("? ? ?", &["Use tides for:\n@1\ntides-pro:\n@2\nnone:\n@3"]);
}

#[test]
fn json_is_read_by_its_keys() {
    all_read_as(
        "tides tides-pro -",
        &[
            r#"```json {"@1": "tides", "@2": "tides-pro", "@3": null} ```"#,
            r#"[{"id": "@1", "reason": "tides-pro is for charts", "skill": "tides"}, {"id": "@2", "reason": "none better", "skill": "tides-pro"},
            {"id": "@3", "reason": "tides does not bake", "skill": "none"}]"#,
            r#"{"@1": {"reason": "not tides-pro", "choice": "tides"}, "@2": {"selectedSkill": "tides-pro", "runner_up": null}, "@3": {"why": "tides", "skill": null}}"#,
            r#"Here: {"answers": [{"skill": "tides", "id": "@1"}, {"skill": "tides-pro", "id": "@2"}, {"skill": "none", "id": "@3"}]} Done, tides!"#,
            "{\"skill\": \"tides\", \"request_id\": \"@1\", \"reason\": \"unlike @2\"}\n{\"skills\": [\"tides-pro\"], \"id\": \"@2\"}\n{\"skills\": [], \"id\": \"@3\"}",
            r#"{"type": "x", "@1": "tides", "@2": "tides-pro", "@3": "none", "hardest": "@2"}"#,
        ],
    );
    assert_eq!(
        picks(r#"[{"skill": "tides", "id": "@1"}, {"skill": "tides-pro", "id": "@2"}, {"skill": "no"#),
        "tides tides-pro _"
    );
    all_read_as(
        "? _ _",
        &[
            r#"{"id": "@1", "reason": "tides"}"#,
            r#"{"id": "@1", "skill": "tides", "triggered": false}"#,
            r#"{"id": "@1", "best_match": "tides", "action": "none"}"#,
            r#"{"id": "@1", "skill": "tides", "answer": "none"}"#,
            r#"{"@1": ["tides", "tides-pro"]}"#,
            r#"{"@1": "tides", "@1": "none"}"#,
        ],
    );
}

#[test]
fn a_table_is_read_by_its_headings() {
    all_read_as(
        "tides tides-pro -",
        &[
            "| id | request | skill |\n|--|--|--|\n| @1 | tides at 10 | tides |\n| @2 | chart the tides | tides-pro |\n| @3 | bake bread | n/a |",
            "| Skill | ID |\n|:-|:-|\n| tides | @1 |\n| tides-pro | @2 |\n| none | @3 |",
            "Id | Request | Skill to load | Why\n-|-|-|-\n@1 | tides… | tides | none better\n@2 | tides | **tides-pro** | a \\| b\n@3 | not tides | none | tides",
            "| # | Request | Choice |\n|-|-|-|\n| 1 | @1: tides… | tides |\n| 2 | @2: tides chart | tides-pro |\n| 3 | @3: bake | none |",
            "Skill\tID\ntides\t@1\ntides-pro\t@2\nnone\t@3",
            "┌──┬──┐\n│ ID │ Skill │\n├──┼──┤\n│ @1 │ tides │\n│ @2 │ tides-pro │\n│ @3 │ none │",
            "| @1 | tides at 10 | tides |\n| @2 | a tides chart | tides-pro |\n| none | @3 |",
        ],
    );
    all_read_as(
        "_ ? _",
        &[
            "| id | request | skill |\n|--|--|--|\n| @2 | tides | charts |",
            "| id | rejected |\n|--|--|\n| @2 | tides |",
            "| id | skill | load? |\n|--|--|--|\n| @2 | tides | no |",
            "| id | skill | needed |\n|--|--|--|\n| @2 | tides | N |",
            "| @2 | tides | none |",
            "| @2 | tides | no idea |",
        ],
    );
}

#[test]
fn what_is_unclear_is_called_so() {
    let said = "tides-max|tides_max|tides or tides-pro|tides, tides-pro|tides/tides-pro|not tides|tides?|maybe tides|tides (maybe)|\
        ~~tides~~ none|tides: does not fit|tides → none|tides is the wrong one|none, maybe tides|none (tides)|nothing but tides|\
        skill-tides|this is about tides|tides\n@3: none|tides\nSkill: none|tides...|\
        tides - doesn't apply|tides - wouldn’t help|tides (rejected)|tides: 0.1|tides - ❌ wrong tool|tides -> skip it|tides:other|tides-";
    for said in said.split('|') {
        assert_eq!(picks(&format!("@3: {said}")), "_ _ ?", "{said}");
    }
    all_read_as(
        "? ? ?",
        &[
            "tides: @1\ntides-pro: @2\nnone: @3",
            "tides:\n- @1\ntides-pro:\n- @2\nnone:\n- @3",
            "- skill: tides\n  id: @1\n- skill: tides-pro\n  id: @2\n- skill: none\n  id: @3",
            "[{'skill': 'tides', 'id': '@1'}, {'skill': 'tides-pro', 'id': '@2'}, {'skill': 'none', 'id': '@3'}]",
        ],
    );
    all_read_as("_ _ _", &["@2: chart the tides", "@1: tides…", "R00000: tides", "tides", "<think>\n@1: tides"]);
    let (router, requests) = setup();
    let echoed = router.blind_answers("tides", &requests, &router.blind_prompt(&requests));
    assert!(!echoed.iter().any(|answer| matches!(answer, Some(Answer::Clear { .. }))));
}

#[test]
fn a_name_without_its_plugin_counts_only_if_one_plugin_has_it() {
    let router = router(&[("sea:tides", ""), ("lake:tides", ""), ("sea:charts", "")]);
    assert_eq!(picks_in(&router, "@1: tides\n@2: charts\n@3: lake:tides"), "? sea:charts lake:tides");
}

#[test]
fn a_numbered_reply_follows_the_order_of_the_prompt_if_it_is_whole() {
    let (router, requests) = setup();
    let prompt = router.blind_prompt(&requests);
    let last = requests.iter().position(|request| prompt.lines().last().unwrap().starts_with(&id(&router, request)));
    for reply in ["1. none\n2) none\n**3.** tides", r#"{"1": "none", "2": "none", "3": "tides"}"#] {
        assert_eq!(picks(reply).split(' ').position(|pick| pick == "tides"), last);
    }
    for reply in ["1. tides\n2. tides-pro", "0. none\n1. none\n2. tides", "1. none\n2. none\n3. none\n4. tides"] {
        assert!(picks(reply).chars().all(|pick| "?_ ".contains(pick)), "{reply}");
    }
    let alone = router.blind_answers("tides", &requests[..1], "`tides`\n");
    assert_eq!(alone, [Some(Answer::Clear { picked: Some("tides".into()), passed: true })]);
}

#[test]
fn an_answer_passes_when_it_is_what_was_expected_and_outlives_other_edits() {
    let (router, requests) = setup();
    let reply: String = requests.iter().map(|request| format!("{}: tides\n", id(&router, request))).collect();
    let edited = [request("something new", true), requests[2].clone(), requests[0].clone()];
    let tides = |passed| Some(Answer::Clear { picked: Some("tides".into()), passed });
    assert_eq!(router.blind_answers("tides", &edited, &reply), [None, tides(false), tides(true)]);
}
