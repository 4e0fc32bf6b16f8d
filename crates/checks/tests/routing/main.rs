//! The description-only test, through the public API.

mod blind;
mod catalogs;
mod ranking;
mod requests;

use skillpeek_checks::routing::{Candidate, Request, Router};

/// Each skill's path is its name.
fn router(skills: &[(&str, &str)]) -> Router {
    let candidate = |&(name, description): &(&str, &str)| Candidate {
        path: name.to_owned(),
        name: name.to_owned(),
        description: description.to_owned(),
    };
    Router::new(skills.iter().map(candidate).collect())
}

fn request(query: &str, should_trigger: bool) -> Request {
    Request { query: query.to_owned(), should_trigger }
}

#[test]
fn no_text_causes_a_panic_or_a_span_outside_it() {
    let pieces: Vec<&str> = "not for|For |, see |, but|\"|'|’|«|»|(|)|. |\n|\r\n| |-|/|&|C#|c++|İ|ẞ|ǅ|é|e\u{301}|😀|\0|订单|的|不适用|。|ＰＤＦ|\
         Ёлка|заказы|не для|OrderForm|optimise|sign|up|R12345|1|99999999999999999999|none|slow|{|}|[|]|:|\t|│|…|<think>|other|\u{FEFF}"
        .split('|')
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = || (0..random.usize(..20)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
    for _ in 0..1_000 {
        let (name, requests) = (text(), [request(&text(), true)]);
        let router = router(&[(&name, &text()), ("other", &text())]);
        for ranked in router.rank(&requests[0].query) {
            assert!(ranked.score.is_finite() && ranked.score.is_sign_positive());
            for span in router.matches(&requests[0].query, ranked.candidate).into_iter().flat_map(|found| found.spans) {
                assert!(ranked.candidate.description.get(span).is_some());
            }
        }
        assert!(router.confusable(5).iter().chain(&router.closest(&name)).all(|pair| pair.likeness <= 1.));
        assert!(router.trial(&name, &requests[0]).hits.len() <= 2);
        assert_eq!(router.blind_answers(&name, &requests, &text()).len(), 1);
    }
}
