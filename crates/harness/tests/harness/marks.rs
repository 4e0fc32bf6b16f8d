//! What is marked as differing from the author's text, and where each mark leads.

use skillpeek_harness::{Caller, Harness, MarkKind, Part, Settings, hazards, subagents};
use skillpeek_source::Folder;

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

#[test]
fn the_longest_name_that_fits_is_the_arguments() {
    let folder = skill("description: Sorts.\narguments: [to, to-day, to]", "$to-day $to-do $today $to[0] $to");
    let settings = Settings { arguments: "A B C".into(), ..Settings::default() };
    let installation = analyse(&folder, &settings);
    let parts = installation.activation(Harness::ClaudeCode, &installation.skills()[0], Caller::Model).parts;
    assert!(
        matches!(parts.last(), Some(Part::Text(sent)) if sent.text.ends_with("B A-do $today $to[0] A")),
        "{parts:?}"
    );
}

#[test]
fn every_placeholder_is_filled_and_the_first_ten_thousand_are_marked() {
    let folder = skill("description: Sorts.", &"$1 ".repeat(12_000));
    let settings = Settings { arguments: "é é".into(), ..Settings::default() };
    let installation = analyse(&folder, &settings);
    for harness in [Harness::ClaudeCode, Harness::OpenCode, Harness::Copilot] {
        let parts = installation.activation(harness, &installation.skills()[0], Caller::User).parts;
        let is_left = |part: &Part| matches!(part, Part::Text(sent) if sent.text.contains("$1"));
        assert!(!parts.iter().any(is_left), "{harness:?}");
        let hazards = hazards::of(&installation, harness, PATH);
        assert_eq!(hazards.iter().filter(|it| it.by == Caller::User).count(), 10_000, "{harness:?}");
    }
}

/// The texts that open and close the catalog.
fn catalog_ends(folder: &Folder, settings: &Settings, harness: Harness) -> [String; 2] {
    let parts = analyse(folder, settings).catalog_parts(harness);
    [&parts[0], &parts[parts.len() - 1]].map(|part| match part {
        Part::Text(marked) => marked.text.clone(),
        other => panic!("{other:?} is not text"),
    })
}

#[test]
fn an_older_claude_model_gets_the_catalog_in_a_reminder() {
    let settings = Settings { models: [(Harness::ClaudeCode, "opus-4.7".into())].into(), ..Settings::default() };
    let ends = catalog_ends(&skill("description: Sort invoices.", ""), &settings, Harness::ClaudeCode);
    assert_eq!(ends, ["<system-reminder>\n", "\n</system-reminder>"]);
}

#[test]
fn copilot_counts_the_skills_that_it_cannot_name_whoever_may_invoke_them() {
    let end = |invocable: bool| {
        let text = format!("---\ndescription: Sort invoices.\nuser-invocable: {invocable}\n---\n");
        let folder = Folder::new("mine", (0..1_000).map(|index| (format!("skill-{index}/SKILL.md"), text.clone())));
        let [_, end] = catalog_ends(&folder, &Settings::default(), Harness::Copilot);
        end
    };
    assert!(end(true).ends_with(" more\n</available_skills>"));
    assert_eq!(end(false), end(true));
}
