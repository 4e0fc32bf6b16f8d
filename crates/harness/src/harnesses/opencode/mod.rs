//! OpenCode: `gray-matter` with one repair, no budget, and a `skill` tool.

mod actions;
mod activate;
mod parse;
mod schema;
mod settings;

pub use actions::SOURCES;
pub use activate::activate;

use self::settings::{Config, Rules};
use crate::prelude::*;

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        title: "OpenCode",
        version: "1.19.5",
        project_root: ".opencode/skills",
        home_root: "~/.config/opencode/skills",
        project_roots: &[".claude/skills", ".agents/skills", ".opencode/skills", ".opencode/skill"],
        own_folder: ".config/opencode",
        moves: &[Move { variable: "XDG_CONFIG_HOME", from: ".config/opencode", to: "opencode" }],
        home_roots: &[
            ".claude/skills",
            ".agents/skills",
            ".config/opencode/skills",
            ".config/opencode/skill",
            ".opencode/skills",
            ".opencode/skill",
        ],
        settings_files: &[".opencode", schema::NAMES[0], schema::NAMES[1]],
        personal_files: &schema::NAMES,
        ignore_files: &[".gitignore", ".ignore", ".rgignore"],
        instructions: InstructionFiles { groups: &[&["AGENTS.md"], &["CLAUDE.md"]], ..InstructionFiles::NONE },
        models: &Model::any(Phrase("The end of the system message.")),
        rewrites_body: true,
        lifetime: Lifetime {
            after_compaction: Phrase(
                "The latest 2,000 to 15,000 tokens are kept. An older skill is summarised from its first \
                               2,000 characters and is not sent again.",
            ),
            spared: Spared::Latest(|window| (window / 4).clamp(2_000, 15_000)),
            ..Lifetime::USUAL
        },
        unverified: &[
            Phrase("Whether the user's locale changes the order of entries"),
            Phrase("Frontmatter in JSON or JavaScript"),
            Phrase("Compaction, which is taken from its source"),
        ],
        ..Profile::USUAL
    },
    reading: PerFile(|file, ()| Reading::of(file, parse::parse)),
    list,
    settings: Configurable {
        files: &[&schema::SETTINGS, &schema::AGENT_FILE, &schema::COMMAND_FILE],
        named_places: |context| Config::of(context).places(context).into_iter().filter_map(|(_, site)| site).collect(),
        switch: settings::switch,
        ..Configurable::NONE
    },
};

const BUNDLED: Bundled =
    Bundled { name: "customize-opencode", size: Size { bytes: 516, o200k: 121, claude: 180, claude_3: 136 } };
const INTRO: Size = Size { bytes: 145, o200k: 25, claude: 43, claude_3: 26 };
const NONE: Size = Size { bytes: 34, o200k: 6, claude: 8, claude_3: 6 };

fn list(builder: &mut CatalogBuilder) {
    let context = builder.context;
    let mut roots = Vec::from_iter(context.profile.project_roots.iter().flat_map(|kind| context.roots_upwards(kind)));
    roots.extend(context.profile.home_roots.iter().map(|kind| Root::at_home(kind)));
    let config = Config::of(context);
    let (rules, notice) = config.rules();
    roots.extend(builder.named_roots(config.places(context)));
    let mut found = builder.find(&roots, &|_, place| {
        if !matches!(place.root.kind, ".claude/skills" | ".agents/skills") {
            place.avoids(|name| name.starts_with('.'))?;
        }
        place.is_main_file()
    });
    found.order_by(|skill| (collation_key(&skill.name), skill.name.clone(), skill.is_hidden()));
    let bundled = collation_key(BUNDLED.name);
    let after = found.split_off(found.partition_point(|skill| collation_key(&skill.name) < bundled));
    builder.frame.prose(t!("How to use skills"), INTRO).text("\n<available_skills>");
    settle(builder, found, &rules);
    let is_replaced = after.iter().any(|skill| skill.name == BUNDLED.name && !skill.is_hidden());
    let has_bundled = !is_replaced && rules.denying(BUNDLED.name).is_none();
    if has_bundled {
        builder.frame.bundled(&BUNDLED);
    }
    settle(builder, after, &rules);
    builder.frame.text("\n</available_skills>");
    if !has_bundled && builder.catalog.entries.is_empty() {
        builder.frame = Message::default();
        builder.frame.prose(t!("How to use skills"), INTRO).text("\n").prose(t!("That there are none"), NONE);
    }
    builder.withheld =
        rules.denying_all().map(|rule| rule.hides(t!("the `skill` tool is denied, and its catalog with it")));
    builder.catalog.notices.extend(config.layers.notices.into_iter().chain(notice));
}

fn settle(builder: &mut CatalogBuilder, found: Vec<Found>, rules: &Rules) {
    let mut found = found.into_iter().peekable();
    while let Some(mut skill) = found.next() {
        // Any of them may win. We show the first that has an entry.
        let (mut varies, mut first_rival, mut unlisted) = (false, None, None);
        while let Some(mut rival) = found.next_if(|rival| rival.name == skill.name) {
            if builder.context.folder.is_same_file(rival.path, skill.path) {
                rival.reasons.push(Reason::same_file(skill.path));
            } else {
                unlisted = unlisted.or(rival.is_hidden().then_some(rival.path));
                rival.reasons.push(race(&rival, skill.path, Outcome::Dropped));
                first_rival.get_or_insert(rival.path);
            }
            varies = true;
            builder.settle(rival, None);
        }
        let mut raced = unlisted.or(first_rival).map(|rival| race(&skill, rival, Outcome::Whole));
        if let Some(raced) = raced.as_mut().filter(|_| unlisted.is_some() && !skill.is_hidden()) {
            raced.message =
                t!("{race}; that one has no description, so at times neither is listed", race = raced.message.clone());
        }
        skill.reasons.extend(raced);
        let denial = rules.denying(&skill.name).filter(|_| rules.denying_all().is_none());
        skill.reasons.extend(denial.map(|rule| rule.hides(t!("a `permission` rule denies it to the model"))));
        skill.user_types =
            (!activate::BUILT_IN_COMMANDS.contains(&skill.name.as_str())).then(|| format!("/{}", skill.name));
        let entry =
            (!skill.is_hidden()).then(|| skill.xml_entry(&skill.name, &escaped(&skill.location(), &xml("&#39;"))));
        builder.settle(skill, entry.map(|entry| Entry { varies, may_be_absent: unlisted.is_some(), ..entry }));
    }
}

fn race(skill: &Found, rival: &str, outcome: Outcome) -> Reason {
    Reason::name_raced(&skill.name, rival, outcome, skill.name_span())
}

pub fn install(_: Context) -> Plugins {
    Plugins::default()
}
