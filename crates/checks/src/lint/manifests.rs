//! Mistakes in the manifests of plugins and marketplaces. Each harness finds its own; this says what they cost.

use std::collections::BTreeSet;

use skillpeek_harness::{Fault, FaultKind, Harness};
use skillpeek_source::paths::ends_in;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::phrasing::who;
use super::rule::rules;
use super::scope::Scope;
use super::{Finding, Fix, Severity};

const PLUGIN: &str = ".claude-plugin/plugin.json";
const MARKETPLACE: &str = ".claude-plugin/marketplace.json";
const TIDES: (&str, &str) = ("skills/tides/SKILL.md", "…");
const SEA_TIDES: (&str, &str) = ("sea/skills/tides/SKILL.md", "…");
const NEXT_TIDE: (&str, &str) =
    ("commands/tides/next.md", "---\ndescription: Gives the next high tide.\n---\nLook it up.\n");
const LISTS_SEA: (&str, &str) =
    (MARKETPLACE, r#"{"name": "harbour", "owner": {"name": "Ana"}, "plugins": [{"name": "sea", "source": "./sea"}]}"#);

rules! {
    RULES:

    MARKETPLACE_REFUSED = Error("marketplace-refused") {
        summary: "A mistake in `marketplace.json` keeps the whole marketplace from being added.",
        help: Phrase("It must be strict JSON, with a `name`, an `owner` that has a `name`, and a list of `plugins`."),
        bad: Files(&[(MARKETPLACE, r#"{"name": "harbour", "owner": "Ana", "plugins": [{"name": "sea", "source": "./sea"}]}"#), SEA_TIDES]),
        good: Files(&[LISTS_SEA, SEA_TIDES]),
    }

    PLUGIN_REFUSED = Error("plugin-refused") {
        summary: "A mistake in a plugin's manifest, or in its entry in a marketplace, keeps all of the plugin from loading.",
        help: Phrase("Mend this first: until then nothing in the plugin loads."),
        bad: Files(&[(PLUGIN, r#"{"name": "sea", "skills": "skills/"}"#), TIDES]),
        good: Files(&[(PLUGIN, r#"{"name": "sea", "skills": "./skills/"}"#), TIDES]),
    }

    SOURCE = Error("plugin-source") {
        summary: "An entry's `source` does not lead to its plugin.",
        help: Phrase("Give the plugin's folder, starting with `./` at the folder that holds `.claude-plugin`."),
        bad: Files(&[(MARKETPLACE, r#"{"name": "harbour", "owner": {"name": "Ana"}, "plugins": [{"name": "sea", "source": "./"}]}"#), SEA_TIDES]),
        good: Files(&[LISTS_SEA, SEA_TIDES]),
    }

    DEAD_PATH = Warning("manifest-dead-path") {
        summary: "A path in a manifest leads to nothing that loads.",
        help: Phrase("Paths start at the plugin's own folder, and stay inside it."),
        bad: Files(&[(PLUGIN, r#"{"name": "sea", "skills": ["./tides"]}"#), ("more/tides/SKILL.md", "…")]),
        good: Files(&[(PLUGIN, r#"{"name": "sea", "skills": ["./more/tides"]}"#), ("more/tides/SKILL.md", "…")]),
    }

    OMISSION = Warning("manifest-omits") {
        summary: "A manifest leaves out a skill, a command, a subagent or a plugin that lies beside those that it has.",
        help: Phrase("List it. If it is meant to stay out, move it to a folder such as `drafts/`."),
        origin: "Observed in the harnesses. That it is not meant is a guess from where it lies",
        bad: Files(&[(PLUGIN, r#"{"name": "sea", "skills": ["./more/tides"]}"#), ("more/tides/SKILL.md", "…"), ("more/moon/SKILL.md", "…")]),
        good: Files(&[(PLUGIN, r#"{"name": "sea", "skills": ["./more/tides"]}"#), ("more/tides/SKILL.md", "…"), ("drafts/moon/SKILL.md", "…")]),
    }

    IGNORED = Warning("manifest-ignored") {
        summary: "A field or an entry of a manifest has no effect. The plugin loads without it.",
        help: Phrase("Mend it, or remove it."),
        bad: Files(&[(PLUGIN, r#"{"name": "sea", "author": "Ana"}"#), TIDES]),
        good: Files(&[(PLUGIN, r#"{"name": "sea", "author": {"name": "Ana"}}"#), TIDES]),
    }

        OVERLAP = Warning("manifest-overlap") {
        summary: "One folder of a manifest's `commands` lies within another, so its commands' names change from run to run.",
        help: Phrase("Name the outer folder alone. It takes in the folders below it."),
        bad: Files(&[(PLUGIN, r#"{"name": "sea", "commands": ["./commands", "./commands/tides"]}"#), NEXT_TIDE]),
        good: Files(&[(PLUGIN, r#"{"name": "sea", "commands": ["./commands"]}"#), NEXT_TIDE]),
    }

    REMOTE = Hint("remote-plugin") {
        summary: "A marketplace lists a plugin that is fetched from elsewhere, and so is not checked.",
        help: Phrase("Check that plugin's own folder."),
        origin: "Skillpeek",
        bad: Files(&[(MARKETPLACE, r#"{"name": "harbour", "owner": {"name": "Ana"}, "plugins": [{"name": "sea", "source": {"source": "github", "repo": "ana/sea"}}]}"#), SEA_TIDES]),
        good: Files(&[LISTS_SEA, SEA_TIDES]),
    }
}

pub(super) fn check(scope: &Scope) -> Vec<Finding> {
    let of_harness = |&harness: &Harness| scope.analysis.manifest_faults(harness).map(move |fault| (harness, fault));
    let mut faults = Vec::from_iter(
        scope.harnesses.iter().flat_map(of_harness).map(|(harness, it)| (it.message.to_string(), harness, it)),
    );
    faults.sort_by(|(one, _, a), (other, _, b)| {
        (&a.spot.path, a.spot.span.start, one).cmp(&(&b.spot.path, b.spot.span.start, other))
    });
    let alike = faults.chunk_by(|(one, _, a), (other, _, b)| (one, &a.spot, a.kind) == (other, &b.spot, b.kind));
    alike
        .map(|alike| {
            let harnesses = BTreeSet::from_iter(alike.iter().map(|(_, harness, _)| *harness));
            finding(scope, alike[0].2, &Vec::from_iter(harnesses))
        })
        .collect()
}

fn finding(scope: &Scope, Fault { kind, spot, message: why, remedy }: &Fault, harnesses: &[Harness]) -> Finding {
    let (n, who) = (harnesses.len(), who(harnesses));
    let (rule, message) = match kind {
        FaultKind::Marketplace => (
            &MARKETPLACE_REFUSED,
            t!(n => "{who} refuses the marketplace: {why}." | "{who} refuse the marketplace: {why}.", who, why),
        ),
        FaultKind::Plugin | FaultKind::Source => (
            if *kind == FaultKind::Source { &SOURCE } else { &PLUGIN_REFUSED },
            t!(n => "{who} loads nothing of the plugin: {why}." | "{who} load nothing of the plugin: {why}.", who, why),
        ),
        FaultKind::DeadPath => {
            (&DEAD_PATH, t!(n => "{who} skips this path: {why}." | "{who} skip this path: {why}.", who, why))
        }
        FaultKind::Ignored => (&IGNORED, t!(n => "{who} ignores this: {why}." | "{who} ignore this: {why}.", who, why)),
        FaultKind::Omission | FaultKind::Overlap => (
            if *kind == FaultKind::Omission { &OMISSION } else { &OVERLAP },
            t!("In {harnesses}, {why}.", harnesses = Sentence::list(harnesses), why),
        ),
        FaultKind::Remote => (&REMOTE, why.clone().on_its_own()),
    };
    let fix = remedy.clone().map(|remedy| Fix::edits(remedy.title, &spot.path, remedy.edits).plain_if(remedy.is_plain));
    let finding = rule.at(spot.span.clone(), message).placed(&spot.path, scope.analysis.folder.files.get(&spot.path));
    // Whoever writes one harness's manifest need not mean it for the others that can read it.
    let owner =
        Harness::REAL.into_iter().find(|it| it.profile().own_manifests.iter().any(|own| ends_in(&spot.path, own)));
    let severity = if owner.is_none_or(|owner| harnesses.contains(&owner)) { finding.severity } else { Severity::Hint };
    Finding { severity, ..finding }.harnesses(harnesses).fix(fix)
}
