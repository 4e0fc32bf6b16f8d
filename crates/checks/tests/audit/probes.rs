//! What `tests/oracle/probe.py` saw the real harnesses run.

use serde_json::{Value, from_value};
use skillpeek_checks::audit::{Fact, FactKind};
use skillpeek_harness::actions::Moment;
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::Folder;

use crate::audit_under;

fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().unwrap().iter().map(|(key, value)| (key.as_str(), value))
}

fn has_marker(text: &str, name: &str) -> bool {
    text.split("marker-")
        .skip(1)
        .any(|rest| rest.split(|it: char| !it.is_alphabetic() && it != '-').next() == Some(name))
}

#[test]
fn whatever_left_its_marker_is_listed_under_that_moment() {
    let recording: Value =
        serde_json::from_str(include_str!("../../../../tests/recordings/probes/probes.json")).unwrap();
    let (mut missed, mut count) = (Vec::new(), 0);
    for harness in Harness::REAL {
        let run = &recording["harnesses"][harness.id()];
        assert_eq!(run["version"], harness.profile().version, "run tests/oracle/probe.py again");
        for (name, markers) in members(&run["markers"]) {
            let case = &recording["cases"][name];
            let folder = Folder::new(name, members(&case["files"]).map(|(path, text)| (path, text.as_str().unwrap())));
            let settings = Settings { placement: from_value(case["as"].clone()).unwrap(), ..Settings::default() };
            let audit = audit_under(&settings, &folder, None);
            for (marker, moment) in members(markers) {
                let moment: Moment = from_value(moment.clone()).unwrap();
                let shows = |fact: &&Fact| {
                    let is_file = fact.kind == FactKind::Script || fact.is_file();
                    has_marker(if is_file { folder.files[&fact.path].text().unwrap() } else { &fact.excerpt }, marker)
                };
                let is_for_harness = |fact: &Fact| fact.kind == FactKind::Script || fact.harnesses.contains(&harness);
                let earliest =
                    audit.facts().filter(shows).filter(|it| is_for_harness(it)).filter_map(|it| it.moment).min();
                count += 1;
                missed.extend((earliest != Some(moment)).then(|| format!("{harness:?} {name} {marker}: {earliest:?}")));
            }
        }
    }
    assert!(missed.is_empty() && count > 70, "of {count}: {missed:#?}");
}
