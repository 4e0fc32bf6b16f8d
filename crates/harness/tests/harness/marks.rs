//! What is marked as differing from the author's text, and where each mark leads.

use skillpeek_harness::{Caller, Harness, MarkKind, Part, Settings, hazards, subagents};

use crate::{PATH, analyse, skill, with_descriptions};

/// Each mark of the skill's entry: its kind, what is sent and what was typed.
#[track_caller]
fn assert_marks(harness: Harness, fields: &str, expected: &[(MarkKind, &str, &str)]) {
    let (folder, settings) = (skill(fields, "# Title\n"), with_descriptions());
    let (installation, text) = (analyse(&folder, &settings), folder.text(PATH).unwrap());
    let entry = installation.marked_entry(harness, &installation.skills()[0]).unwrap();
    let marks = entry
        .marks
        .iter()
        .map(|mark| (mark.kind, &entry.text[mark.range.clone()], &text[mark.source.clone().unwrap()]));
    assert_eq!(marks.collect::<Vec<_>>(), expected);
}

#[test]
fn an_entry_marks_what_changed() {
    let joined_and_escaped = [(MarkKind::Joined, " ", "\n  "), (MarkKind::Escaped, "&gt;", ">")];
    assert_marks(Harness::ClaudeCode, "description: |\n  One\n  a > b", &joined_and_escaped);
    assert_marks(Harness::Pi, "description: Fix issue #12", &[(MarkKind::Lost, "", "#12")]);
    assert_marks(Harness::ClaudeCode, "description: [a]", &[(MarkKind::Substituted, "Title", "[a]")]);
    assert_marks(
        Harness::Codex,
        &format!("description: \"{}lost end\"", "a".repeat(1021)),
        &[(MarkKind::Cut, "...", "lost end")],
    );
    assert_marks(Harness::Gemini, "description: a <b> & c", &[]);
}

#[test]
fn hazards_lead_to_what_was_typed() {
    let folder = skill("description: A.", "Pay $5.00 or $1.\r\n\r\nRun !`date` with $ARGUMENTS.");
    let settings = Settings::default();
    let (installation, text) = (analyse(&folder, &settings), folder.text(PATH).unwrap());
    let typed = |harness, by| {
        let hazards = hazards::of(&installation, harness, PATH).into_iter().filter(|hazard| hazard.by == by);
        hazards.map(|hazard| &text[hazard.source]).collect::<Vec<_>>()
    };
    assert_eq!(typed(Harness::ClaudeCode, Caller::Model), ["$1", "!`date`"]);
    assert_eq!(typed(Harness::OpenCode, Caller::User), ["$5", "$1", "!`date`"]);
    assert_eq!(typed(Harness::Copilot, Caller::User), ["$5", "$1"]);
    assert!(typed(Harness::Copilot, Caller::Model).is_empty() && typed(Harness::Pi, Caller::User).is_empty());
}

#[test]
fn each_cut_of_a_long_body_is_a_hazard() {
    let (folder, settings) =
        (skill("description: A.", &format!("{}\n", "x".repeat(99)).repeat(1_000)), Settings::default());
    let installation = analyse(&folder, &settings);
    let kept_thousands =
        |harness| hazards::of(&installation, harness, PATH).first().map(|cut| cut.source.start / 1_000);
    assert_eq!(Harness::REAL.map(kept_thousands), [None, Some(20), Some(51), Some(51), Some(65), None]);
}

#[test]
fn a_preloaded_skill_is_its_body_unless_it_is_manual_only() {
    let settings = Settings::default();
    let preloaded = |fields| {
        let folder = skill(fields, "Body");
        let installation = analyse(&folder, &settings);
        subagents::preloaded(&installation, &installation.skills()[0])
    };
    assert!(
        matches!(&preloaded("description: A.").unwrap()[..], [Part::Text(sent)] if sent.text.ends_with("/billing\n\nBody"))
    );
    assert_eq!(preloaded("description: A.\ndisable-model-invocation: true"), None);
}

#[test]
fn an_argument_whose_name_holds_a_placeholder_is_substituted_once() {
    let folder = skill("description: Sorts.\narguments: $0", "echo $$0 done");
    let settings = Settings { arguments: "first".into(), ..Settings::default() };
    let installation = analyse(&folder, &settings);
    let parts = installation.activation(Harness::ClaudeCode, &installation.skills()[0], Caller::Model).parts;
    assert!(matches!(parts.last(), Some(Part::Text(sent)) if sent.text.ends_with("echo first done")), "{parts:?}");
}
