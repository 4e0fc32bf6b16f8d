//! Claude Code: lenient YAML, the folder's name as the skill's, a budget of 1% of the window, and a `Skill` tool.

mod actions;
mod activate;
mod arguments;
mod budget;
mod clashes;
mod clean;
mod fields;
pub mod on_load;
mod overrides;
mod parse;
mod plugins;
mod repair;
mod settings;
pub mod subagents;
mod tools;
mod workflows;

pub use actions::SOURCES;
pub use activate::activate;
pub use fields::Fields;
pub use on_load::{Refusal, RefusedCommand};
pub use plugins::install;
pub use subagents::{Subagent, SubagentEntry, Tools, claude_code_fields};
pub use tools::{IGNORED_IN_PLUGINS, ToolName};

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::paths::{file_name, parent};

use self::budget::BUNDLED;
use self::settings::Config;
use self::workflows::Workflow;
use crate::contents::{MARKETPLACE_MANIFEST, PLUGIN_MANIFEST};
use crate::prelude::*;

const DEFAULT_MODEL: Model = Model {
    id: "opus-5.6",
    title: Phrase("Opus 5.6, Sonnet 5.6 or Haiku 5.5"),
    window: 1_000_000,
    tokenizer: Some(TokenizerId::Claude),
    position: Phrase("A system message after the first user message, below the list of subagents."),
    in_reminder: false,
};
const OPUS_4_7: Model = Model {
    id: "opus-4.7",
    title: Phrase("Opus 4.7"),
    position: Phrase("A <system-reminder> block of the first user message, before the prompt."),
    in_reminder: true,
    ..DEFAULT_MODEL
};
const OPUS_4_6: Model = Model {
    id: "opus-4.6",
    title: Phrase("Opus 4.6, Sonnet 4.6 or Haiku 4.5"),
    window: 200_000,
    tokenizer: Some(TokenizerId::Claude3),
    ..OPUS_4_7
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        title: "Claude Code",
        version: "2.1.358",
        project_root: SKILLS,
        home_root: "~/.claude/skills",
        project_roots: &[SKILLS],
        own_folder: ".claude",
        moves: &[
            Move { variable: "CLAUDE_CONFIG_DIR", from: ".claude", to: "" },
            Move { variable: "CLAUDE_CONFIG_DIR", from: ".claude.json", to: ".claude.json" },
        ],
        home_roots: &[SKILLS],
        home_files: &[COMMANDS, ".claude/agents", ".claude/workflows"],
        follows_work: true,
        names_by_folder: true,
        settings_files: &[".claude", "hooks/hooks.json", ".mcp.json", ".lsp.json"],
        personal_files: &[settings::SHARED, ".mcp.json"],
        plugin_manifests: &[PLUGIN_MANIFEST],
        own_manifests: &[MARKETPLACE_MANIFEST, PLUGIN_MANIFEST],
        instructions: InstructionFiles {
            groups: &[&["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"], &["AGENTS.md", ".claude/AGENTS.md"]],
            rules: &[RulesFolder { dir: ".claude/rules", scope_field: "paths" }],
            import_depth: 4,
            ..InstructionFiles::NONE
        },
        models: &[
            DEFAULT_MODEL,
            OPUS_4_7,
            OPUS_4_6,
            Model { id: "opus-4.6-1m", title: Phrase("Opus 4.6 or Sonnet 4.6 with 1M"), window: 1_000_000, ..OPUS_4_6 },
        ],
        fields: &[
            "name",
            "description",
            "disable-model-invocation",
            "user-invocable",
            "argument-hint",
            "allowed-tools",
            "disallowed-tools",
            "disallowedTools",
            "when_to_use",
            "arguments",
            "paths",
            "context",
            "agent",
            "background",
            "model",
            "effort",
            "hooks",
            "shell",
        ],
        manual_only: Some(ManualOnly::Flag),
        rewrites_body: true,
        has_subagents: true,
        favours_often_used: true,
        lifetime: Lifetime {
            after_turn: Phrase(
                "The skill stays in the history. If the model calls it again, it gets only a short note.",
            ),
            after_compaction: Phrase(
                "Each used skill is sent again, the latest first, cut to 5,000 tokens and to 25,000 in all.",
            ),
            restored: Some(Restored { tokens_per_skill: 5_000, tokens_in_all: 25_000 }),
            compaction_unverified: false,
            ..Lifetime::USUAL
        },
        unverified: &[
            Phrase("A subscription login, where the bundled skills may differ"),
            Phrase("Forked skills in an interactive session"),
            Phrase("The limit of 25,000 tokens after compaction, which is taken from its documentation"),
        ],
        ..Profile::USUAL
    },
    reading: PerFile(|file, ()| Reading::of(file, parse::parse)),
    list,
    settings: Configurable {
        files: &[&settings::SETTINGS, &settings::STATE_FILE, &settings::PLUGIN_RECORDS],
        model: |context| Config::of(context).model(context).map(|(model, _)| model),
        window: |context| Config::of(context).window(context).0,
        switch: settings::switch,
        ..Configurable::NONE
    },
};

const HEADER: Size = Size { bytes: 63, o200k: 12, claude: 16, claude_3: 13 };
const REMINDER: (&str, &str) = ("<system-reminder>\n", "\n</system-reminder>");
const SKILLS: &str = ".claude/skills";
const WORKFLOWS: &str = ".claude/workflows";
const COMMANDS: &str = ".claude/commands";
/// The bundled skills that, unlike the rest, a project's skill of the same name does not replace.
const RESERVED: [&str; 2] = ["claude-api", "workflow-authoring"];
/// An alias may not be the name of one of its own commands.
const BUILT_IN_COMMANDS: &str = "add-dir agents autocompact background batch branch btw bug cd clear color compact config \
    context copy debug deep-research diff doctor effort exit export fast feedback focus fork goal heapdump help hooks \
    ide insights keybindings list-agents login logout mcp memory mobile model output-style passes permissions plan \
    plugin powerup radio recap release-notes reload-plugins reload-skills rename resume rewind run-skill-generator \
    sandbox scroll-speed skills status statusline stickers subtask tasks team-onboarding terminal-setup theme tui \
    usage verify workflows";
/// Those of them that a user would miss.
const EVERYDAY_COMMANDS: &str = "add-dir agents clear compact config context doctor effort exit export help hooks \
    login logout mcp memory model permissions plan plugin resume rewind skills status tasks usage";

/// What of Claude Code's own a skill or a command puts out of reach by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replaced {
    BundledSkill,
    Command,
}

pub fn replaced(call: &Call) -> Option<Replaced> {
    let name = call.verdict.user_types.as_ref()?.strip_prefix('/')?;
    if BUNDLED.iter().any(|bundled| bundled.name == name) {
        Config::of(call.context).has_bundled(name).then_some(Replaced::BundledSkill)
    } else {
        EVERYDAY_COMMANDS.split_whitespace().any(|own| own == name).then_some(Replaced::Command)
    }
}

/// Whether `/name` is one of Claude Code's own commands or bundled skills.
pub fn is_claude_code_command(name: &str) -> bool {
    BUILT_IN_COMMANDS.split_whitespace().any(|own| own == name) || BUNDLED.iter().any(|bundled| bundled.name == name)
}

fn list(builder: &mut CatalogBuilder) {
    let config = Config::of(builder.context);
    let roots = [vec![Root::at_home(SKILLS)], builder.context.roots_upwards(SKILLS)].concat();
    let mut found = builder.find(&roots, &|_, place| {
        place.avoids(|name| name.eq_ignore_ascii_case("synced") || name.contains(['<', '>']))?;
        place.is_within(1)?;
        place.is_main_file()?;
        let message = t!("a skill must be in a folder of its own below the skills directory");
        if place.at.contains('/') { Ok(()) } else { Err(Reason::not_found(Cause::LooseFile, message)) }
    });
    found.iter_mut().for_each(parse::hide_if_path_scoped);
    found.extend(commands(builder, roots.len()));
    found.extend(own_workflows(builder, roots.len() + 1));
    found.order_by(|skill| {
        // Of commands of one name, the personal one comes first and then the nearest. Of workflows it comes last.
        let is_later = skill.root.is_personal() == (skill.root.kind == WORKFLOWS);
        (skill.rank, collation_key(&skill.name), is_later, Reverse(skill.root.dir.len()))
    });
    let is_reserved =
        |name: &str| RESERVED.contains(&name) && !(name == RESERVED[1] && config.workflows_off().is_some());
    let (reserved, found): (Vec<_>, _) =
        found.into_iter().partition(|skill| is_reserved(skill.name.as_str()) && !skill.root.is_personal());
    for mut skill in reserved {
        let message = t!("its own bundled skill is called `{name}` too, and wins", name = skill.name);
        skill.reasons.push(Reason::dropped(Cause::NameClash, message, skill.name_span()));
        builder.settle(skill, None);
    }
    let found = with_plugins(builder, found);
    let mut found = clashes::settle(builder, found);
    let aliases = aliases(&found);
    overrides::apply(builder.context, &config, &mut found, &aliases);
    let (open, close) = if builder.context.model.in_reminder { REMINDER } else { ("", "") };
    builder.frame.text(open).prose(t!("What the list is for"), HEADER).text("\n");
    budget::fit(builder, &config, found, &aliases);
    builder.frame.text(close);
    builder.withheld = overrides::without_catalog(builder.context, &config);
    builder.catalog.notices.extend(config.layers.notices);
}

/// Adds the plugins' workflows, then their commands, then their skills.
fn with_plugins<'a>(builder: &mut CatalogBuilder<'a>, own: Vec<Found<'a>>) -> Vec<Found<'a>> {
    let context = builder.context;
    let [workflows, commands, skills] = [MemberKind::Workflow, MemberKind::Command, MemberKind::Skill].map(|kind| {
        let mut found =
            builder.find_in_plugins(&[kind], &own, &|member| parse::member(context.folder, context.reading, member));
        found.iter_mut().for_each(parse::require_description);
        for mut skill in found.extract_if(.., |skill| skill.name.contains(['<', '>']) || js::length(&skill.name) > 256)
        {
            let message = t!("its name holds `<` or `>`, or is over 256 characters long");
            skill.reasons.push(Reason::dropped(Cause::NameInvalid, message, skill.name_span()));
            builder.settle(skill, None);
        }
        found
    });

    let mut found = builder.first_of_each_file(own.into_iter().chain(skills).collect());
    let at = found.partition_point(|skill| skill.plugin.is_none());
    found.splice(at..at, last_of_each_name(workflows).into_iter().chain(commands));
    found
}

/// The last of a name takes the place of the first.
fn last_of_each_name(found: Vec<Found>) -> Vec<Found> {
    let (mut places, mut kept) = (FxHashMap::default(), Vec::new());
    for workflow in found {
        let count = kept.len();
        match kept.get_mut(*places.entry(workflow.name.clone()).or_insert(count)) {
            Some(earlier) => *earlier = workflow,
            None => kept.push(workflow),
        }
    }
    kept
}

/// The user's and the project's.
fn own_workflows<'a>(builder: &mut CatalogBuilder<'a>, rank: usize) -> Vec<Found<'a>> {
    let (context, mut found) = (builder.context, Vec::new());
    for root in context.roots_upwards(WORKFLOWS).into_iter().chain([Root::at_home(WORKFLOWS)]) {
        let Some(dir) = context.path_of(&root.dir) else { continue };
        for (path, file) in context.folder.under(dir).filter(|(path, _)| parent(path) == dir && path.ends_with(".js")) {
            let Some(Workflow { name, .. }) = &*workflows::read(file) else { continue };
            let opened =
                builder.if_it_loads(path, builder.open(path, root.clone(), file_name(path), parse::workflow(file)));
            found.extend(opened.map(|opened| Found { rank, name: name.clone(), ..opened }));
        }
    }
    found
}

fn commands<'a>(builder: &mut CatalogBuilder<'a>, rank: usize) -> Vec<Found<'a>> {
    let context = builder.context;
    let mut found = Vec::new();
    for command in context.contents.commands.iter().filter(|command| command.is_installed && command.plugin.is_none()) {
        let path = &command.path;
        let opened = if path.ends_with(".md") {
            let root = Root::new(&command.base, COMMANDS);
            builder.open(path, root, file_name(path), parse::command(&context.folder.files[path]))
        } else {
            Err(Reason::not_found(Cause::FileName, t!("a command's file must end in `.md`")))
        };
        let Some(opened) = builder.if_it_loads(path, opened) else { continue };
        found.push(Found { rank, name: command.name.clone(), ..opened });
    }
    found
}

/// For each skill, its `name` if that is a usable second name.
fn aliases(found: &[Found]) -> Vec<Option<String>> {
    let is_there = |skill: &&Found| !skill.has(Cause::PathScoped);
    let mut taken: FxHashSet<String> = found.iter().filter(is_there).map(|skill| skill.name.clone()).collect();
    let is_allowed = |c: char| "_-.:".contains(c) || Class::LetterOrNumber.has(c) || Class::Mark.has(c);
    let is_usable =
        |name: &String| (1..=256).contains(&js::length(name)) && !name.starts_with('-') && name.chars().all(is_allowed);
    let alias = |skill: &Found| {
        let name = skill
            .reading
            .name
            .as_ref()
            .filter(|name| !name.is_empty() && skill.root.kind != COMMANDS && is_there(&skill))?;
        let prefix = skill.plugin.and(skill.name.rfind(':')).map_or("", |at| &skill.name[..=at]);
        let alias = Some([prefix, name.strip_prefix(prefix).unwrap_or(name)].concat()).filter(is_usable)?;
        (!is_claude_code_command(&alias) && taken.insert(alias.clone())).then_some(alias)
    };
    found.iter().map(alias).collect()
}
