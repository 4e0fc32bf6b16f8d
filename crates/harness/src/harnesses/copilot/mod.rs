//! GitHub Copilot CLI: strict YAML with typed fields, a fixed budget, and a `skill` tool.

mod actions;
mod activate;
mod parse;
mod plugins;
mod settings;

pub use actions::SOURCES;
pub use activate::activate;
pub use plugins::install;

use rustc_hash::FxHashMap;
use skillpeek_source::paths::file_name;

use crate::prelude::*;

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        title: "Copilot CLI",
        version: "1.0.102",
        project_root: ".github/skills",
        home_root: "~/.copilot/skills",
        project_roots: &[".github/skills", ".agents/skills", ".claude/skills"],
        own_folder: ".copilot",
        moves: &[Move { variable: "COPILOT_HOME", from: ".copilot", to: "" }],
        home_roots: &[".copilot/skills", ".agents/skills"],
        own_manifests: &[
            ".github/plugin/marketplace.json",
            ".github/plugin/plugin.json",
            ".plugin/marketplace.json",
            ".plugin/plugin.json",
        ],
        settings_files: &[".github/copilot"],
        instructions: InstructionFiles {
            groups: &[&[".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"]],
            rules: &[
                RulesFolder { dir: ".github/instructions", scope_field: "applyTo" },
                RulesFolder { dir: ".claude/rules", scope_field: "paths" },
            ],
            import_depth: 8,
            without_imports: &["GEMINI.md"],
            skips_copies: true,
            ..InstructionFiles::NONE
        },
        models: &Model::any(Phrase("The system prompt, among the sections on each tool.")),
        fields: &[
            "name",
            "description",
            "disable-model-invocation",
            "user-invocable",
            "argument-hint",
            "allowed-tools",
        ],
        manual_only: Some(ManualOnly::Flag),
        rewrites_body: true,
        unverified: &[
            Phrase("A signed-in session: we run it offline with our own provider"),
            Phrase("Its own record of installed plugins, which lies in a file that may hold a token"),
            Phrase("Compaction"),
        ],
        ..Profile::USUAL
    },
    reading: PerFile(|file, ()| Reading::of(file, parse::parse)),
    list,
    settings: Configurable {
        files: &[&settings::SETTINGS],
        named_places: |context| {
            settings::directories(context, &settings::layers(context))
                .into_iter()
                .filter_map(|(_, site)| site)
                .collect()
        },
        switch: settings::switch,
        ..Configurable::NONE
    },
};

/// For the entries, each with its line end, and for the line of further names. Both count UTF-16 code units.
const ENTRIES_LIMIT: usize = 15_000;
const NAMES_LIMIT: usize = 5_000;
const NAMES_LABEL: &str = "Additional skills available (invoke by name): ";
const COMMANDS: &str = ".claude/commands";

/// They follow the skills and precede the commands.
const BUNDLED: &[Bundled] = &[
    Bundled { name: "customize-cloud-agent", size: Size { bytes: 443, o200k: 98, claude: 158, claude_3: 114 } },
    Bundled { name: "github-pr-media", size: Size { bytes: 324, o200k: 76, claude: 114, claude_3: 86 } },
];

fn list(builder: &mut CatalogBuilder) {
    let context = builder.context;
    let mut roots = Vec::from_iter(context.profile.project_roots.iter().flat_map(|kind| context.roots_upwards(kind)));
    roots.extend(context.profile.home_roots.iter().map(|kind| Root::at_home(kind)));
    let layers = settings::layers(context);
    roots.extend(builder.named_roots(settings::directories(context, &layers)));
    let mut found = builder.find(&roots, &|_, place| {
        place.avoids(|name| name.starts_with('.'))?;
        place.is_outermost()?;
        place.is_main_file()
    });
    // A plugin's skills come after the project's and before the user's, and its commands last.
    found.iter_mut().for_each(|skill| skill.rank = 2 * skill.rank + 1);
    let rank = 2 * roots.iter().position(Root::is_personal).unwrap_or(roots.len());
    let of_plugins = builder
        .find_in_plugins(&[MemberKind::Skill], &found, &|it| context.reading.of(&context.folder.files[&it.path]));
    found.extend(of_plugins.into_iter().map(|skill| Found { rank, ..skill }));
    let commands = [
        commands(builder),
        builder.find_in_plugins(&[MemberKind::Adopted], &[], &|it| parse::command(&context.folder.files[&it.path])),
    ];
    found.extend(commands.into_iter().flatten().map(|command| match command.plugin {
        Some(_) => Found { rank: usize::MAX, root: Root { kind: COMMANDS, ..command.root }, ..command },
        None => command,
    }));
    let mut named = Vec::with_capacity(found.len());
    for mut skill in found {
        match parse::name(&skill.name) {
            Ok(name) => {
                skill.name = name;
                named.push(skill);
            }
            Err(fault) => {
                let (name, why) = (&skill.name, fault.of_stand_in);
                let message = t!("there is no `name`, and `{name}` will not do for one: {why}", name, why);
                let span = Input::of(skill.file).author.open.clone();
                skill.reasons.push(Reason::dropped(Cause::NameMissing, message, span));
                builder.settle(skill, None);
            }
        }
    }
    tell_plugins_apart(&mut named);
    named.order_by(|skill| (skill.rank, skill.path));
    let mut unique = builder.first_of_each_name(named);
    // The order of the roots stays, but neighbours from one source are sorted together.
    for run in unique.chunk_by_mut(|a, b| source(context, a) == source(context, b)) {
        run.order_by(|skill| skill.name.clone());
    }
    fit(builder, unique, &settings::disabled(&layers));
    builder.catalog.notices.extend(layers.notices);
}

/// Where several plugins have a skill of one name, each goes by its plugin's name too.
fn tell_plugins_apart(skills: &mut [Found]) {
    let mut owners: FxHashMap<String, (&str, bool)> = FxHashMap::default();
    for (skill, plugin) in skills.iter().filter_map(|skill| Some((skill, skill.plugin?))) {
        let (first, is_shared) = owners.entry(skill.name.clone()).or_insert((plugin, false));
        *is_shared |= *first != plugin;
    }
    for skill in skills {
        if let Some(plugin) = skill.plugin.filter(|_| owners[&skill.name].1) {
            skill.name = format!("{plugin}:{}", skill.name);
        }
    }
}

#[derive(PartialEq)]
enum Source {
    Plugin { has_commands: bool },
    Custom,
    Personal(&'static str),
    Project { is_inherited: bool, has_commands: bool },
}

fn source(context: Context, Found { root, plugin, .. }: &Found) -> Source {
    match root.is_personal() {
        _ if plugin.is_some() => Source::Plugin { has_commands: root.kind == COMMANDS },
        _ if root.kind == NAMED_ROOT => Source::Custom,
        true => Source::Personal(root.kind),
        false => {
            Source::Project { is_inherited: root.base() != context.contents.cwd, has_commands: root.kind == COMMANDS }
        }
    }
}

/// It reads Claude Code's top-level commands as skills, after all the others.
fn commands<'a>(builder: &mut CatalogBuilder<'a>) -> Vec<Found<'a>> {
    let context = builder.context;
    let mut found = Vec::new();
    for command in context.contents.commands.iter().filter(|command| command.is_installed && command.plugin.is_none()) {
        let at = file_name(&command.path);
        let root = Root::new(&command.base, COMMANDS);
        if root.is_personal() || at[..at.len() - ".md".len()] != command.name {
            continue;
        }
        let opened = builder.open(&command.path, root, at, parse::command(&context.folder.files[&command.path]));
        let Some(opened) = builder.if_it_loads(&command.path, opened) else { continue };
        found.push(Found { rank: usize::MAX - 1 - command.base.len(), name: command.name.clone(), ..opened });
    }
    found
}

/// Entries are taken in order until one does not fit, and then names in the same way.
#[derive(Default)]
struct Fitting {
    used: usize,
    wanted: usize,
    names_length: usize,
    named: Vec<String>,
    only_counted: usize,
}

impl Fitting {
    fn take(&mut self, name: &str, cost: usize) -> Outcome {
        self.wanted += cost;
        if self.wanted <= ENTRIES_LIMIT {
            self.used = self.wanted;
            return Outcome::Whole;
        }
        self.names_length += if self.names_length == 0 { NAMES_LABEL.len() } else { ", ".len() } + name.len();
        if self.names_length <= NAMES_LIMIT {
            self.named.push(name.into());
            return Outcome::NameOnly;
        }
        self.only_counted += 1;
        Outcome::Dropped
    }
}

fn fit(builder: &mut CatalogBuilder, mut skills: Vec<Found>, disabled: &FxHashMap<&str, Setting>) {
    for skill in &mut skills {
        let is_invocable = skill.reading.fields.get("user-invocable") != Some(&Value::Bool(false));
        skill.user_types = is_invocable.then(|| format!("/{}", skill.name));
        if let Some(setting) = disabled.get(skill.name.as_str()) {
            skill.switch_off(setting.hides(t!("`{key}` switches it off", key = setting.key)));
        }
    }
    let commands = skills.split_off(skills.partition_point(|skill| skill.root.kind != COMMANDS));
    let is_there = |name| !disabled.contains_key(name) && skills.iter().all(|skill| skill.name != name);
    let bundled: Vec<_> = BUNDLED.iter().filter(|bundled| is_there(bundled.name)).collect();
    let mut fitting = Fitting::default();
    builder.frame.text("<available_skills>");
    skills.into_iter().for_each(|skill| place(builder, skill, &mut fitting));
    let before_bundled = fitting.used;
    for skill in bundled {
        if fitting.take(skill.name, skill.size.bytes + 1) == Outcome::Whole {
            builder.frame.bundled(skill);
        }
    }
    let bundled = fitting.used - before_bundled;
    commands.into_iter().for_each(|command| place(builder, command, &mut fitting));
    if fitting.names_length > 0 {
        builder.frame.text("\n").text(NAMES_LABEL).text(&fitting.named.join(", "));
    }
    if fitting.only_counted > 0 {
        builder.frame.text(&format!("... and {} more", fitting.only_counted));
    }
    builder.frame.text("\n</available_skills>");
    builder.catalog.budget = Some(Budget {
        limit: ENTRIES_LIMIT,
        unit: t!("characters"),
        used: fitting.used,
        wanted: fitting.wanted,
        bundled,
        rule: t!(
            "Entries are sent in order of name until 15,000 characters are used, whatever the window. The rest are only \
               named, in up to 5,000 characters more, and beyond that only counted."
        ),
        set_at: None,
        enough: None,
    });
}

fn place(builder: &mut CatalogBuilder, mut skill: Found, fitting: &mut Fitting) {
    if skill.is_hidden() {
        return builder.settle(skill, None);
    }
    let before = ["<skill>\n  <name>", &skill.name, "</name>\n  <description>"].concat();
    let location = match source(builder.context, &skill) {
        Source::Custom => "custom",
        Source::Plugin { .. } => "plugin",
        Source::Personal(_) => "user",
        Source::Project { .. } => "project",
    };
    let entry = skill.entry(&before, &["</description>\n  <location>", location, "</location>\n</skill>"].concat());
    let cost = js::length(&entry.text) + 1;
    let outcome = fitting.take(&skill.name, cost);
    match outcome {
        Outcome::Whole => {}
        Outcome::NameOnly => {
            skill.note(Cause::Budget, outcome, t!("the catalog's 15,000 characters are used up before its turn"))
        }
        _ => skill.note(Cause::Budget, outcome, t!("the catalog has no room left even for its name")),
    }
    builder.settle(skill, (outcome == Outcome::Whole).then_some(Entry { cost, ..entry }));
}
