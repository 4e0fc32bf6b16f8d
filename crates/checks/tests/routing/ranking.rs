use skillpeek_checks::routing::{Router, is_stuffed};

use crate::{request, router};

fn score(description: &str, query: &str) -> f64 {
    router(&[("z", description)]).rank(query)[0].score
}

fn first(router: &Router, query: &str) -> String {
    router.rank(query)[0].candidate.name.clone()
}

#[test]
fn words_match_however_they_are_written() {
    for (description, query) in [
        ("Refunds charges", "REFUNDING"),
        ("Optimizes images", "optimisation"),
        ("Improves the signup flow", "sign up"),
        ("Writes post-mortems", "postmortem"),
        ("Edits an order", "OrderForm"),
        ("Tunes a database", "postgres"),
        ("Builds slides", "PowerPoint"),
        ("Проверка отчётов", "отчет"),
        ("Заимствование объектов", "заимствуй"),
        ("Поиск ошибок", "ошибки"),
        ("扫描日志文件", "看看昨晚的日志"),
        ("处理PDF文件", "ｐｄｆ"),
        ("Finds vulnerabilities", "有没有漏洞"),
        ("Builds presentations", "сделай слайды"),
    ] {
        assert!(score(description, query) > 0.5, "{query} should find {description}");
    }
}

#[test]
fn words_that_only_look_or_sit_alike_do_not_match() {
    for (description, query) in [
        ("Use when the user is in it", "when is it in the"),
        ("Используй когда нужно", "мне нужно, когда"),
        ("Writes C++", "C#"),
        ("Writes Java", "JavaScript"),
        ("Tunes MySQL", "sqlite"),
    ] {
        assert_eq!(score(description, query), 0., "{query} should not find {description}");
    }
}

#[test]
fn the_same_word_beats_a_synonym_and_a_rare_word_beats_a_shared_one() {
    assert!(score("Deletes rows", "delete") > score("Removes rows", "delete"));
    let router = router(&[("a", "Exports tides"), ("b", "Exports moons"), ("c", "Lists harbours")]);
    assert_eq!(first(&router, "export harbours"), "c");
}

#[test]
fn names_quotations_and_phrases_count_for_more() {
    assert_eq!(first(&router(&[("a", "Covers tides"), ("tides", "Covers seas")]), "tides"), "tides");
    assert!(score("Seas. The user's cue is 'tide'.", "tide") > score("Seas. The user's cue is tide.", "tide"));
    assert!(score("spring tide, neap moon", "spring tide") > score("spring moon, neap tide", "spring tide"));
}

#[test]
fn repeating_a_word_soon_stops_paying() {
    assert!(score(&"tide ".repeat(500), "tide") < 2. * score("tide", "tide"));
    assert_eq!(score("Tides", "tide, tide, tide"), score("Tides", "tide"));
}

#[test]
fn a_clause_that_rules_something_out_counts_against() {
    for description in [
        "Charts tides. NOT for lakes.",
        "Charts tides (not for lakes) by harbour.",
        "Charts tides. Do not\nuse for rivers, e.g. lakes.",
        "Charts tides. For lakes, see fresh-water.",
        "Not for lakes, but for tides.",
        "Distinct from lakes — this is about tides.",
        "Charts tides. Does not cover lakes.",
        "Charts tides. Не для lakes.",
        "tides。不适用于 lakes。",
    ] {
        assert!(score(description, "lakes, tides") < score(description, "tides"), "{description}");
        assert!(score(description, "tides") > 1., "{description}");
    }
    assert_eq!(score("Tides. Not for databases.", "tides, postgres"), score("Tides.", "tides, postgres"));
    for description in ["Use when a lake does not freeze.", "For frozen lakes, use this skill.", "Knot for freezing."] {
        assert!(score(description, "freeze lakes") > 1., "{description}");
    }
}

#[test]
fn every_skill_is_ranked_and_ties_fall_by_name() {
    let router = router(&[("quay", "Moons"), ("pier", "Tides"), ("dock", "Moons"), ("mole", "Tides")]);
    let names: Vec<_> = router.rank("tides").iter().map(|ranked| &*ranked.candidate.name).collect();
    assert_eq!(names, ["mole", "pier", "dock", "quay"]);
}

#[test]
fn matches_name_the_words_and_their_places() {
    let description = "Removes old charts. Not for lakes.";
    let router = router(&[("tides", description)]);
    let matches = router.matches("Delete the tide chart of a lake", router.candidate("tides").unwrap());
    let seen: Vec<_> = matches
        .iter()
        .map(|found| {
            let place = found.spans.first().map(|span| &description[span.clone()]);
            (&*found.said, found.through.as_deref(), found.excluded, place)
        })
        .collect();
    let expected = [
        ("Delete", Some("Removes"), false, Some("Removes")),
        ("tide", None, false, None),
        ("chart", None, false, Some("charts")),
        ("lake", None, true, Some("lakes")),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_match_is_told_in_the_plainest_way() {
    for (description, query, said) in [
        ("Payments and billing, for a charge", "charged", "charged"),
        ("Opens a pull request", "my pull request", "pull request"),
        ("中文代码审查报告", "做代码审查", "代码审查"),
    ] {
        let router = router(&[("z", description)]);
        let matches = router.matches(query, router.candidate("z").unwrap());
        assert_eq!(matches.iter().map(|found| (&*found.said, &found.through)).collect::<Vec<_>>(), [(said, &None)]);
    }
}

#[test]
fn a_trial_says_whether_the_request_went_where_it_should() {
    let router = router(&[
        ("tides", "Predicts the height of the sea at a harbour."),
        ("ferries", "Books a ferry from a harbour."),
        ("boats", "Books a ferry from a harbour."),
    ]);
    for (path, query, triggers, close, summary) in [
        ("tides", "sea height at Brest", true, false, "It matches “sea” and “height”."),
        ("tides", "rent boats", false, false, "No match; boats comes first."),
        ("tides", "bake bread", false, false, "No skill matches."),
        ("tides", "boats at sea, boats to book", false, false, "It is number 2; boats comes first."),
        ("boats", "book from a harbour", false, true, "Ties with ferries."),
        (
            "tides",
            "my cousin paints gulls, cliffs, dunes, whales, puffins and the sea",
            false,
            true,
            "It matches only “sea”.",
        ),
        ("absent", "sea height", false, false, "It is not in this catalog."),
    ] {
        for should in [true, false] {
            let trial = router.trial(path, &request(query, should));
            assert_eq!(
                (trial.triggers, trial.close, &*trial.summary.to_string()),
                (triggers, close, summary),
                "{query}"
            );
            assert_eq!(trial.passed, triggers == should);
        }
    }
}

#[test]
fn a_trial_shows_the_leaders_and_the_skill_itself() {
    let names = ["a1", "a2", "a3", "a4", "a5", "a6", "a7"];
    let trial = router(&names.map(|name| (name, "Tides"))).trial("a7", &request("tides", true));
    assert_eq!(trial.hits.iter().map(|hit| hit.place).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 7]);
}

#[test]
fn twins_are_found_among_thousands() {
    let filler: Vec<_> =
        (0..3_000).map(|at| (format!("s{at}"), format!("Keeps logs of q{at}a, q{at}b and q{at}c."))).collect();
    let mut skills: Vec<_> = filler.iter().map(|(name, description)| (&**name, &**description)).collect();
    skills.extend([("a", "Keeps logs of tides at a harbour."), ("z", "Keeps the harbour's tide logs.")]);
    let router = router(&skills);
    let pairs = router.confusable(10);
    assert_eq!(pairs.len(), 1);
    assert_eq!(pairs[0].skills.each_ref().map(|skill| &*skill.name), ["a", "z"]);
    assert!(pairs[0].shared[..2].contains(&"tides".to_owned()));
    assert_eq!(router.closest("a").as_ref(), pairs.first());
}

#[test]
fn a_skill_with_nothing_in_common_has_no_closest() {
    assert_eq!(router(&[("sea", "Tides"), ("sky", "Moons")]).closest("sea"), None);
    assert_eq!(router(&[("sea", "Tides")]).closest("sea"), None);
}

#[test]
fn a_heap_of_keywords_is_told_from_a_description() {
    assert!(is_stuffed("invoice refund charge payment card stripe billing receipt dispute payout"));
    assert!(is_stuffed("Use for invoice, refund, charge, payment, card, stripe, billing, receipt, dispute, payout"));
    assert!(!is_stuffed("Refunds a charge in Stripe. Use when a customer disputes a payment or asks for a receipt."));
    assert!(!is_stuffed(
        r#"Use on "refund", "charge back", "card declined", "lost receipt", "late payout", "bad invoice"."#
    ));
    assert!(!is_stuffed("扫描代码中硬编码文本，生成配置文件，批量翻译"));
}

#[test]
fn a_plugins_name_finds_its_skills_but_does_not_make_them_alike() {
    let router =
        router(&[("harbour-master-kit:tides", "Predicts seas."), ("harbour-master-kit:bills", "Sorts invoices.")]);
    assert_eq!((router.confusable(5), router.closest("harbour-master-kit:tides")), (Vec::new(), None));
    assert!(router.rank("harbour")[0].score > 0.);
}
