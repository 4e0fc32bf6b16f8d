//! Gemini CLI: `js-yaml` 4 with a line scanner to fall back on, no budget, and an `activate_skill` tool.

mod actions;
mod activate;
mod extensions;
mod parse;
mod settings;

pub use actions::SOURCES;
pub use activate::activate;
pub use extensions::install;

use std::cmp::Reverse;

use skillpeek_source::paths::{HOME, parent};

use crate::prelude::*;

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        title: "Gemini CLI",
        version: "0.72.0",
        project_root: ".gemini/skills",
        home_root: "~/.gemini/skills",
        project_roots: ROOTS,
        own_folder: ".gemini",
        moves: &[Move { variable: "GEMINI_CLI_HOME", from: ".gemini", to: ".gemini" }],
        home_roots: ROOTS,
        settings_files: &[".gemini"],
        personal_files: &[settings::IN_PROJECT],
        own_manifests: &[extensions::MANIFEST],
        instructions: InstructionFiles { groups: &[&["GEMINI.md"]], import_depth: 5, ..InstructionFiles::NONE },
        models: &[Model {
            id: "gemini-3",
            title: Phrase("Gemini 3"),
            window: 1_048_576,
            tokenizer: None,
            position: Phrase(
                "A section of the system instruction. Every name is sent twice more, in the `activate_skill` tool.",
            ),
            in_reminder: false,
        }],
        lifetime: Lifetime {
            after_compaction: Phrase("The skill is summarised with the rest of the older history."),
            ..Lifetime::USUAL
        },
        unverified: &[
            Phrase("Neighbouring entries can swap places from run to run; we show the order that one thread gives"),
            Phrase("Extensions that are linked and not installed, and variables in an extension's descriptions"),
            Phrase("Compaction"),
        ],
        ..Profile::USUAL
    },
    reading: PerFile(|file, ()| Reading::of(file, parse::parse)),
    list,
    settings: Configurable {
        files: &[&settings::SETTINGS, &extensions::ENABLEMENT],
        switch: settings::switch,
        ..Configurable::NONE
    },
};

const ROOTS: &[&str] = &[".gemini/skills", ".agents/skills"];

/// A skill's command that would clash with one of these gets a `1` added.
const BUILT_IN_COMMANDS: &str = "about agents auth bug chat clear commands compress copy corgi directory docs editor \
    export-session extensions footer help hooks ide init mcp memory model permissions plan policies privacy quit resume \
    rewind settings setup-github shortcuts skills stats tasks terminal-setup theme tools vim";

const INTRO: Size = Size { bytes: 193, o200k: 37, claude: 57, claude_3: 38 };
const BUNDLED: &[Bundled] = &[
    Bundled { name: "skill-creator", size: Size { bytes: 423, o200k: 96, claude: 154, claude_3: 110 } },
    Bundled { name: "antigravity-support", size: Size { bytes: 478, o200k: 108, claude: 168, claude_3: 125 } },
];

fn list(builder: &mut CatalogBuilder) {
    let bases = [HOME, &builder.context.contents.cwd];
    let roots = Vec::from_iter(bases.into_iter().flat_map(|base| ROOTS.iter().map(|kind| Root::new(base, kind))));
    let mut found = builder.find(&roots, &|_, place| {
        place.avoids(|name| name.starts_with('.') || name == "node_modules")?;
        place.is_within(1)?;
        place.is_main_file()
    });
    // Within a root, its own file comes first and then the folders in descending order.
    found.order_by(|skill| (skill.rank, skill.at.contains('/'), Reverse(parent(skill.at))));

    // Extensions come before every root, each like a root of its own.
    let mut of_extensions = builder.find_skills_in_plugins(&found);
    of_extensions.order_by(|skill| (skill.root.dir.clone(), skill.at.contains('/'), Reverse(parent(skill.at))));
    found.splice(..0, of_extensions);

    // Of equal names the later wins, and takes the place of the earlier.
    let mut slots: Vec<Option<Found>> = BUNDLED.iter().map(|_| None).collect();
    let bundled = BUNDLED.iter().enumerate().map(|(slot, bundled)| (bundled.name.to_owned(), slot));
    let mut slot_of: rustc_hash::FxHashMap<String, usize> = bundled.collect();
    for skill in found {
        let (path, slot) = (skill.path, *slot_of.entry(skill.name.clone()).or_insert(slots.len()));
        slots.resize_with(slots.len().max(slot + 1), || None);
        if let Some(mut loser) = slots[slot].replace(skill) {
            loser.loses_name_to(path, builder.context.folder);
            builder.settle(loser, None);
        }
    }
    let layers = settings::layers(builder.context);
    let (disabled, all_off, without_tool) =
        (settings::disabled(&layers), settings::all_off(&layers), settings::without_tool(&layers));
    let off = |name: &str| all_off.or(disabled.get(&name.to_lowercase()).copied());
    let name = |(slot, skill): (usize, &Option<Found>)| {
        skill.as_ref().map_or_else(|| BUNDLED[slot].name.into(), |it| it.name.clone())
    };
    let has_any = slots.iter().enumerate().map(name).any(|name| off(&name).is_none());
    if has_any {
        builder.frame.prose(t!("How to use skills"), INTRO).text("<available_skills>");
    }
    for (slot, skill) in slots.into_iter().enumerate() {
        let Some(mut skill) = skill else {
            if off(BUNDLED[slot].name).is_none() {
                builder.frame.bundled(&BUNDLED[slot]);
            }
            continue;
        };
        if let Some(setting) = off(&skill.name) {
            skill.switch_off(setting.hides(t!("`skills.{key}` switches it off", key = setting.key)));
            builder.settle(skill, None);
            continue;
        }
        let denial = t!("`tools.exclude` takes away the tool that activates it, although it stays in the catalog");
        skill.reasons.extend(without_tool.map(|setting| setting.reason(Cause::Denied, Outcome::Whole, denial)));
        let words: Vec<&str> = skill.name.split(js::is_space).filter(|word| !word.is_empty()).collect();
        let suffix = if BUILT_IN_COMMANDS.split_whitespace().any(|own| own == skill.name) { "1" } else { "" };
        skill.user_types = (!words.is_empty()).then(|| format!("/{}{suffix}", words.join("-")));
        let entry = skill.xml_entry(&skill.name, &skill.location());
        builder.settle(skill, Some(entry));
    }
    if has_any {
        builder.frame.text("\n</available_skills>");
    }
    builder.catalog.notices.extend(layers.notices);
}
