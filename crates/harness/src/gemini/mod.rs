//! Gemini CLI: `js-yaml` 4 with a line scanner to fall back on, no budget, and an `activate_skill` tool.

mod activate;
mod parse;

pub use activate::activate;

use skillpeek_source::js;
use skillpeek_source::paths::parent;

use crate::listing::{Found, Listing, sorted};
use crate::message::{Fixed, Message};
use crate::{Behaviour, Harness, Installation, Lifetime, Model, Profile, Spared};

const POSITION: &str =
    "A section of the system instruction. Every name is sent twice more, in the `activate_skill` tool.";

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        id: "gemini",
        title: "Gemini CLI",
        version: "0.72.0",
        project_root: ".gemini/skills",
        home_root: "~/.gemini/skills",
        project_roots: &[".gemini/skills", ".agents/skills"],
        models: &[Model { id: "gemini-3", title: "Gemini 3", window: 1_048_576, tokenizer: None, position: POSITION }],
        manual_only: None,
        loads_plugins: false,
        rewrites_body: false,
        lifetime: Lifetime {
            after_turn: "The skill stays in the history and is sent with every later request.",
            after_compaction: "The skill is summarised with the rest of the older history.",
            restored: None,
            spared: Spared::Nothing,
            compaction_unverified: true,
        },
        unverified: &[
            "Neighbouring entries can swap places from run to run; we show the order that one thread gives",
            "Extensions",
            "Compaction",
        ],
    },
    parse: parse::parse,
    list,
    frame,
};

/// A skill's command that would clash with one of these gets a `1` added.
const BUILT_IN_COMMANDS: &str = "about agents auth bug chat clear commands compress copy corgi directory docs editor \
    export-session extensions footer help hooks ide init mcp memory model permissions plan policies privacy quit resume \
    rewind settings setup-github shortcuts skills stats tasks terminal-setup theme tools vim";

const INTRO: Fixed = Fixed("How to use skills", 193, [37, 57, 38]);
const BUNDLED: [(&str, Fixed); 2] = [
    ("skill-creator", Fixed("Bundled skill: skill-creator", 423, [96, 154, 110])),
    ("antigravity-support", Fixed("Bundled skill: antigravity-support", 478, [108, 168, 125])),
];

fn list(listing: &mut Listing) {
    let found = listing.find(&|_, place| {
        place.avoids(|name| name.starts_with('.') || name == "node_modules")?;
        place.is_within(1)?;
        place.is_main_file()
    });
    // Within a root, its own file comes first and then the folders in descending order.
    let descending = |skill: &Found| parent(skill.at).bytes().map(|byte| !byte).chain([u8::MAX]).collect();
    let found =
        sorted(found, &|skill| [vec![skill.rank as u8, skill.at.contains('/').into()], descending(skill)].concat());

    // Of equal names the later wins, and takes the place of the earlier.
    let mut slots: Vec<Option<Found>> = BUNDLED.iter().map(|_| None).collect();
    let bundled = BUNDLED.iter().enumerate().map(|(slot, (name, _))| (String::from(*name), slot));
    let mut slot_of: rustc_hash::FxHashMap<String, usize> = bundled.collect();
    for skill in found {
        let (path, slot) = (skill.path, *slot_of.entry(skill.name.clone()).or_insert(slots.len()));
        slots.resize_with(slots.len().max(slot + 1), || None);
        if let Some(mut loser) = slots[slot].replace(skill) {
            loser.loses_name_to(path, &listing.installation.folder.files[path]);
            listing.settle(loser, None);
        }
    }
    for mut skill in slots.into_iter().flatten() {
        let words: Vec<&str> = skill.name.split(js::is_space).filter(|word| !word.is_empty()).collect();
        let suffix = if BUILT_IN_COMMANDS.split_whitespace().any(|own| own == skill.name) { "1" } else { "" };
        skill.user_types = (!words.is_empty()).then(|| format!("/{}{suffix}", words.join("-")));
        let entry = skill.xml_entry(&skill.name, &skill.location());
        listing.settle(skill, Some(entry));
    }
}

fn frame(installation: &Installation, message: &mut Message) {
    let mut entries = installation.catalog(Harness::Gemini).entries.as_slice();
    message.prose(INTRO).text("<available_skills>");
    for (name, bundled) in BUNDLED {
        match entries.split_at_checked(1).filter(|(first, _)| first[0].name == name) {
            Some((first, rest)) => {
                message.entries(installation, Harness::Gemini, first);
                entries = rest;
            }
            None => _ = message.text("\n").prose(bundled),
        }
    }
    message.entries(installation, Harness::Gemini, entries).text("\n</available_skills>");
}
