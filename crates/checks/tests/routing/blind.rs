use skillpeek_checks::routing::{Request, Router};

use crate::{request, router};

fn setup() -> (Router, [Request; 3]) {
    let router = router(&[("tides", "Predicts\ntides."), ("tides-pro", "Charts tides."), ("Ferry Times", "")]);
    (router, [request("tides at 10", true), request("chart\nthe tides", false), request("bake bread", false)])
}

fn id(router: &Router, request: &Request) -> String {
    router.blind_prompt(std::slice::from_ref(request)).lines().last().unwrap().split(':').next().unwrap().to_owned()
}

/// `reply` holds `A`, `B` and `C` for the ids. An unread answer is `?`, and no skill is `-`.
fn picks(reply: &str) -> String {
    let (router, requests) = setup();
    let reply = ["A", "B", "C"]
        .iter()
        .zip(&requests)
        .fold(reply.to_owned(), |reply, (mark, request)| reply.replace(mark, &id(&router, request)));
    let answers = router.blind_answers("tides", &requests, &reply).into_iter();
    let picks: Vec<_> =
        answers.map(|answer| answer.map_or("?".into(), |one| one.picked.unwrap_or("-".into()))).collect();
    picks.join(" ")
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
fn a_reply_is_read_in_any_layout() {
    for reply in [
        "A: tides\nB: tides-pro\nC: none",
        "\u{FEFF}Sure!\r\n\r\n- **C** → None (not about tides)\r\n- **A** → `Tides`.\r\n- **B** → /tides-pro\r\n",
        "| id | request | skill |\n|--|--|--|\n| A | tides at 10 | tides |\n| B | chart the tides | tides-pro |\n| C | bake bread | n/a |",
        r#"```json {"A": "tides", "B": "tides-pro", "C": null} ```"#,
        "A\ntides\n\nB\ntides-pro\n\nC\nNo skill fits.",
        "Perhaps A: tides-pro? On reflection:\nA: tides\nB: tides-pro\nC: нет",
    ] {
        assert_eq!(picks(reply), "tides tides-pro -", "{reply}");
    }
    assert_eq!(picks("A: ferry times"), "Ferry Times ? ?");
}

#[test]
fn what_cannot_be_read_is_not_scored() {
    assert_eq!(picks("A: tides-max\nB: chart the tides"), "? ? ?");
    assert_eq!(picks("A: hmm\nR00000: tides"), "? ? ?");
    let (router, requests) = setup();
    assert_eq!(router.blind_answers("tides", &requests, &router.blind_prompt(&requests)), [None, None, None]);
}

#[test]
fn a_renumbered_reply_follows_the_order_of_the_prompt() {
    let (router, requests) = setup();
    let prompt = router.blind_prompt(&requests);
    let last = requests.iter().position(|request| prompt.lines().last().unwrap().starts_with(&id(&router, request)));
    let answers = router.blind_answers("tides", &requests, "1. none\n2) none\n**3.** tides");
    assert_eq!(answers.iter().position(|answer| answer.as_ref().unwrap().picked.is_some()), last);
}

#[test]
fn an_answer_passes_when_it_is_what_was_expected_and_outlives_other_edits() {
    let (router, requests) = setup();
    let reply: String = requests.iter().map(|request| format!("{}: tides\n", id(&router, request))).collect();
    let edited = [request("something new", true), requests[2].clone(), requests[0].clone()];
    let passed: Vec<_> =
        router.blind_answers("tides", &edited, &reply).iter().map(|one| Some(one.as_ref()?.passed)).collect();
    assert_eq!(passed, [None, Some(false), Some(true)]);
}
