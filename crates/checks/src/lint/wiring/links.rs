//! Names that lead nowhere, or to something that cannot be used that way.

use skillpeek_source::t;

use super::definitions::{MOST_IN_A_FILE, Subject};
use crate::lint::rule::rules;
use crate::lint::{Finding, Fix};
use crate::wiring::{self, EdgeKind, Fault, NodeKind, Wire};

const PRELOADER: (&str, &str) =
    (".claude/agents/clerk.md", "---\nname: clerk\ndescription: Chases bills.\nskills: billing\n---\n");
const SKILL: (&str, &str) = (".claude/skills/billing/SKILL.md", "…Chase the bill.\n");
const MANUAL_SKILL: (&str, &str) = (
    SKILL.0,
    "---\nname: billing\ndescription: Use when a bill is late.\ndisable-model-invocation: true\n---\nChase the bill.\n",
);
const COMMAND: &str = ".claude/commands/close.md";
/// Past this many findings in one file, no time is spent on guessing what was meant.
const MOST_GUESSES: usize = 10;

rules! {
    RULES:

    PRELOAD_SKIPPED = Error("preload-skipped") {
        summary: "A subagent preloads a skill that is manual-only, scoped by `paths` or not loaded.",
        origin: "Claude Code starts the subagent without the skill and says nothing.",
        bad: Files(&[PRELOADER, MANUAL_SKILL]),
        good: Files(&[PRELOADER, SKILL]),
    }

    PRELOAD_MISSING = Warning("preload-missing") {
        summary: "A subagent preloads a skill that is not in the folder.",
        origin: "Claude Code skips a name in `skills` that no installed skill has, and says nothing.",
        bad: Files(&[PRELOADER]),
        good: Files(&[PRELOADER, SKILL]),
    }

    UNKNOWN_SUBAGENT = Warning("unknown-subagent") {
        summary: "A fork's `agent`, or a body that delegates, names a subagent that is not in the folder.",
        origin: "Claude Code forks into `general-purpose` instead, and its Agent tool refuses the name.",
        bad: Files(&[(COMMAND, "---\ncontext: fork\nagent: clerks\n---\nClose the month.\n"), PRELOADER, SKILL]),
        good: Files(&[(COMMAND, "---\ncontext: fork\nagent: clerk\n---\nClose the month.\n"), PRELOADER, SKILL]),
    }

    CANNOT_INVOKE = Warning("cannot-invoke") {
        summary: "A body tells the model to invoke a skill that it cannot.",
        origin: "Claude Code's Skill tool refuses a manual-only skill, and a subagent has that tool only if `tools` allows it.",
        bad: Files(&[(COMMAND, "Call `Skill(\"billing\")`.\n"), MANUAL_SKILL]),
        good: Files(&[(COMMAND, "Call `Skill(\"billing\")`.\n"), SKILL]),
    }

    DANGLING_NAME = Warning("dangling-name") {
        summary: "A body says to run a `/name`, or to use a skill, that is not in the project or the marketplace.",
        origin: "Claude Code knows only the skills and commands that are installed.",
        bad: Files(&[(COMMAND, "Then run `/billings`.\n"), SKILL]),
        good: Files(&[(COMMAND, "Then run `/billing`.\n"), SKILL]),
    }
}

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let is_faulty = |wire: &Wire| wire.fault.as_ref().is_some_and(|fault| *fault != Fault::TriedOut);
    let wires = wiring::wires(subject.analysis, subject.index, true).into_iter().filter(is_faulty);
    wires.zip(0..MOST_IN_A_FILE).filter_map(|(wire, count)| finding(subject, &wire, count < MOST_GUESSES)).collect()
}

fn finding(subject: &Subject, wire: &Wire, may_guess: bool) -> Option<Finding> {
    let (fault, name) = (wire.fault.as_ref()?, &wire.name);
    let is_missing = *fault == Fault::Missing;
    let why = fault.message();
    let (rule, message) = match wire.kind {
        EdgeKind::Preloads => {
            let rule = if is_missing { &PRELOAD_MISSING } else { &PRELOAD_SKIPPED };
            (rule, t!("Claude Code starts this subagent without `{name}`: {why}.", name, why))
        }
        EdgeKind::Forks => {
            (&UNKNOWN_SUBAGENT, t!("Claude Code forks into `general-purpose` instead of `{name}`: {why}.", name, why))
        }
        _ if wire.wanted == NodeKind::Subagent => {
            (&UNKNOWN_SUBAGENT, t!("Claude Code cannot delegate to `{name}`: {why}.", name, why))
        }
        _ if wire.wanted == NodeKind::Command => {
            (&DANGLING_NAME, t!("Claude Code cannot run `/{name}`: {why}.", name, why))
        }
        _ => (
            if is_missing { &DANGLING_NAME } else { &CANNOT_INVOKE },
            t!("Claude Code cannot invoke `{name}`: {why}.", name, why),
        ),
    };
    let registry = subject.analysis.registry();
    let meant = (is_missing && may_guess).then(|| registry.near_match(wire.wanted, name, subject.index)).flatten();
    let meant = meant.map(|meant| registry.items[meant].node.name.as_str());
    let help = match (meant, fault) {
        (Some(meant), _) => t!("The nearest name is `{meant}`.", meant),
        (_, Fault::Missing) => t!("Add it or correct the name, unless every user has it from elsewhere."),
        (_, Fault::ManualOnly) => t!("Remove its `disable-model-invocation`, which holds back subagents too."),
        (_, Fault::PathScoped) => t!("Remove its `paths`."),
        (_, Fault::NoSkillTool) => t!("Preload it with `skills`, or allow the `Skill` tool."),
        _ => t!("Fix that file first."),
    };
    let fix = meant
        .filter(|_| !wire.span.is_empty())
        .map(|meant| Fix::replace(t!("Write `{meant}`", meant), subject.path, wire.span.clone(), meant));
    Some(rule.at(wire.span.clone(), message).help(help).fix(fix))
}
