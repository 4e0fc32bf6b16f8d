//! OpenAI's Codex CLI: `serde_yaml` with one repair, names only by default, a budget of 2% of the window, and no skill tool.

mod actions;
mod activate;
mod budget;
mod parse;
mod plugins;
mod policy;
mod settings;
mod walk;

pub use actions::SOURCES;
pub use activate::activate;
pub use plugins::install;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::paths::{ancestors, file_name, inside, join, parent};
use skillpeek_source::sentence::Sentence;

use self::budget::{Fit, Line};
use self::settings::Config;
use crate::contents::plugin_name;
use crate::prelude::*;

const DEFAULT_MODEL: Model = Model {
    id: "gpt-6.3-astra",
    title: Phrase("GPT-6.3 Astra"),
    window: 272_000,
    tokenizer: Some(TokenizerId::O200k),
    position: Phrase("The second developer message, after the base prompt and before AGENTS.md."),
    in_reminder: false,
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        title: "Codex",
        version: "0.177.4",
        project_root: AGENTS_ROOT,
        home_root: "~/.agents/skills",
        project_roots: &[CODEX_ROOT, AGENTS_ROOT],
        own_folder: ".codex",
        moves: &[Move { variable: "CODEX_HOME", from: ".codex", to: "" }],
        home_roots: &[CODEX_ROOT, AGENTS_ROOT],
        bundled_root: Some(BUNDLED_ROOT),
        settings_files: &[".codex", ".agents"],
        personal_files: &[settings::IN_PROJECT],
        plugin_manifests: plugins::MANIFESTS,
        own_manifests: &[plugins::MARKETPLACE, plugins::MANIFESTS[0]],
        instructions: InstructionFiles {
            groups: &[&["AGENTS.override.md"], &["AGENTS.md"]],
            most_bytes: 32_768,
            ..InstructionFiles::NONE
        },
        models: &[
            DEFAULT_MODEL,
            Model { id: "gpt-6.2-sol", title: Phrase("GPT-6.2 Sol"), window: 500_000, ..DEFAULT_MODEL },
        ],
        fields: &["name", "description", "metadata"],
        manual_only: Some(ManualOnly::Companion(policy::COMPANION)),
        descriptions_switch: Some("features.omit_skill_descriptions = false"),
        lifetime: Lifetime {
            after_turn: Phrase(
                "The skill is sent again with every later request, and a second mention adds a second copy.",
            ),
            after_compaction: Phrase("The skill is dropped. The prompts that the user typed are kept."),
            spared: Spared::Prompts,
            compaction_unverified: false,
            ..Lifetime::USUAL
        },
        unverified: &[
            Phrase("The terminal interface"),
            Phrase("Signing in with ChatGPT, where the server may change the model's limits"),
            Phrase("What activating a plugin's converted command sends"),
        ],
        ..Profile::USUAL
    },
    reading: PerFile(|file, ()| Reading::of(file, parse::parse)),
    list,
    settings: Configurable {
        files: &[&settings::SETTINGS],
        model: |context| Config::of(context).model(context),
        window: |context| Config::of(context).window(context).0,
        switch: settings::switch,
        ..Configurable::NONE
    },
};

const CODEX_ROOT: &str = ".codex/skills";
const AGENTS_ROOT: &str = ".agents/skills";
/// A larger window counts as this.
const LARGEST_WINDOW: u32 = 872_000;
const LARGEST_LIMIT: usize = 10_000;
const BUNDLED_ROOT: &str = ".codex/skills/.system";
/// They come first. Each size is that of the description, which is ASCII.
const BUNDLED: &[Bundled] = &[
    Bundled { name: "imagegen", size: Size { bytes: 570, o200k: 110, claude: 175, claude_3: 122 } },
    Bundled { name: "openai-docs", size: Size { bytes: 624, o200k: 126, claude: 196, claude_3: 141 } },
    Bundled { name: "skill-creator", size: Size { bytes: 106, o200k: 17, claude: 31, claude_3: 20 } },
    Bundled { name: "skill-installer", size: Size { bytes: 225, o200k: 50, claude: 71, claude_3: 54 } },
];
/// What stands before the list: with names only and with descriptions, and each of those with whole paths.
const INTROS: [[Size; 2]; 2] = [
    [
        Size { bytes: 247, o200k: 56, claude: 75, claude_3: 57 },
        Size { bytes: 261, o200k: 59, claude: 78, claude_3: 60 },
    ],
    [
        Size { bytes: 404, o200k: 86, claude: 119, claude_3: 90 },
        Size { bytes: 418, o200k: 89, claude: 122, claude_3: 93 },
    ],
];

fn list(builder: &mut CatalogBuilder) {
    let context = builder.context;
    let config = Config::of(context);
    let (roots, terms) = (roots(&config), Terms::of(context, &config));
    let listed = find(builder, &config, &roots, &terms.bundled);
    let plan = Plan::of(&terms, &roots, &listed);
    let (is_described, first) = (terms.is_described, terms.bundled.len());
    let message = t!("`skills.include_instructions` keeps the whole catalog from the model");
    builder.withheld = config.layers.flag(&["skills", "include_instructions"], false).map(|it| it.hides(message));
    builder.catalog.notices.extend(config.layers.notices);
    if plan.lines.is_empty() {
        return;
    }
    write_head(&plan, &terms, &mut builder.frame);
    for (index, mut skill) in listed.into_iter().enumerate() {
        let (line, kept) = (&plan.lines[first + index], plan.fit.kept[first + index]);
        let sent = &skill.reading.description[..kept.unwrap_or(0)];
        let entry = kept.map(|kept| {
            let after = format!("{}(file: {})", if kept > 0 { " " } else { "" }, line.path);
            Entry { cost: line.cost(kept), ..skill.entry_with(&format!("- {}: ", skill.name), sent, sent, &after) }
        });
        let length = sent.chars().count();
        match kept {
            None => skill.note(Cause::Budget, Outcome::Dropped, t!("the catalog has no room left even for its name")),
            _ if !is_described => {
                skill.note(Cause::NamesOnlyMode, Outcome::NameOnly, t!("Codex sends no descriptions by default"))
            }
            Some(0) => skill.note(Cause::Budget, Outcome::NameOnly, t!("the catalog has no room for its description")),
            Some(kept) if kept < skill.reading.description.len() => {
                let message = t!(length => "the catalog has room for only {count} character of its description"
                    | "the catalog has room for only {count} characters of its description");
                skill.note(Cause::Budget, Outcome::Cut, message);
            }
            _ => {}
        }
        builder.settle(skill, entry);
    }
    builder.frame.text("\n</skills_instructions>");
    builder.catalog.budget = Some(plan.budget(terms));
}

/// What the settings make of the catalog as a whole.
struct Terms {
    is_described: bool,
    bundled: Vec<&'static Bundled>,
    limit: usize,
    /// How the limit comes about.
    rule: Sentence,
    set_at: Option<Spot>,
}

impl Terms {
    fn of(context: Context, config: &Config) -> Self {
        let (layers, rules) = (&config.layers, config.rules(context));
        let is_on = |Bundled { name, .. }: &&Bundled| {
            layers.flag(&["skills", "bundled", "enabled"], false).is_none()
                && rules.off(context, name, &format!("~/{BUNDLED_ROOT}/{name}/SKILL.md")).is_none()
        };
        let (window, stated) = config.window(context);
        let window = window.min(LARGEST_WINDOW);
        let most = layers.get(&["skills", "max_context_tokens"]);
        let (limit, rule) = match most.and_then(|most| most.as_number()) {
            Some(most) => {
                ((most as usize).min(LARGEST_LIMIT), t!("What `skills.max_context_tokens` sets, up to 10,000."))
            }
            None => ((window as usize / 50).max(1), t!("2% of the {window}-token window.", window)),
        };
        let (is_described, bundled) = (config.sends_descriptions(context), BUNDLED.iter().filter(is_on).collect());
        Self { is_described, bundled, limit, rule, set_at: most.or(stated).map(Setting::spot) }
    }
}

/// In the order of their aliases.
fn roots(config: &Config) -> Vec<Root> {
    let upwards = |kind| config.upwards.iter().map(move |dir| Root::new(dir, kind));
    let mut roots = Vec::from_iter(upwards(CODEX_ROOT));
    roots.extend([CODEX_ROOT, AGENTS_ROOT, BUNDLED_ROOT].map(Root::at_home));
    roots.extend(upwards(AGENTS_ROOT).rev());
    roots
}

/// The skills to list, in order. Equal names do not shadow each other.
fn find<'a>(builder: &mut CatalogBuilder<'a>, config: &Config, roots: &[Root], bundled: &[&Bundled]) -> Vec<Found<'a>> {
    let context = builder.context;
    let rules = config.rules(context);
    let unsearched = walk::Unsearched::of(context, roots);
    let mut found = builder.find(roots, &|skill, place| {
        if place.root.kind == BUNDLED_ROOT {
            return Err(Reason::not_found(
                Cause::SkippedFolder,
                t!("it is one of its own, which are counted as bundled"),
            ));
        }
        place.avoids(|name| name.starts_with('.'))?;
        place.is_within(walk::DEPTH)?;
        place.is_main_file()?;
        unsearched.spares(&skill.path)?;
        match context.folder.is_link(&skill.path) {
            true => Err(Reason::not_found(Cause::Symlink, t!("it skips a `SKILL.md` that is a symbolic link"))),
            false => Ok(()),
        }
    });
    found.order_by(|skill| (skill.rank, walk::order(skill.at)));
    found.extend(builder.find_skills_in_plugins(&found));
    let mut found = builder.first_of_each_file(found);
    for skill in &mut found {
        if skill.reading.name.is_none() {
            // Behind a link, the real folder's name stands in.
            skill.name = file_name(parent(&context.real_location(skill.path, &skill.location()))).into();
        }
        skill.name = skill.name.split_whitespace().collect::<Vec<_>>().join(" ");
        if skill.name.chars().count() > parse::NAME_LIMIT {
            let message = t!("there is no `name`, and the folder's is over 64 characters long");
            skill.note(Cause::NameMissing, Outcome::Dropped, message);
        }
        if let Some(plugin) = skill.plugin.map(String::from).or_else(|| plugin_of(context, skill)) {
            skill.name = format!("{plugin}:{}", skill.name);
        }
        policy::apply(context, skill);
        let off = rules.off(context, &skill.name, &join(&skill.root.dir, skill.at));
        skill.reasons.extend(off.map(|setting| setting.hides(t!("`skills.config` switches it off"))));
    }
    found.order_by(|skill| (skill.name.clone(), context.real_location(skill.path, &skill.location())));
    for namesakes in found.chunk_by_mut(|a, b| a.name == b.name) {
        name_mentions(namesakes, bundled);
    }
    found.order_by(|skill| skill.root.is_personal());
    let (unlisted, listed): (Vec<_>, _) = found.into_iter().partition(Found::is_hidden);
    unlisted.into_iter().for_each(|skill| builder.settle(skill, None));
    listed
}

/// After `$`, these are taken for environment variables.
const VARIABLES: &[&str] =
    &["home", "path", "user", "shell", "pwd", "tmpdir", "temp", "tmp", "lang", "term", "xdg_config_home"];

/// Says what the user types for each of the skills of one name. A mention that is not unique does nothing.
fn name_mentions(namesakes: &mut [Found], bundled: &[&Bundled]) {
    let loads = |skill: &Found| {
        skill.reasons.iter().all(|reason| reason.outcome < Outcome::Hidden || reason.cause == Cause::ManualOnly)
    };
    let paths: Vec<&str> = namesakes.iter().filter(|skill| loads(skill)).map(|skill| skill.path).take(2).collect();
    for skill in namesakes.iter_mut().filter(|skill| loads(skill)) {
        let name = skill.name.as_str();
        let clash = |message| Reason::new(Cause::NameClash, Outcome::Whole, message, skill.name_span());
        if let Some(rival) = paths.iter().find(|path| **path != skill.path) {
            let message = t!("`{rival}` has the same name, so both are listed and `${name}` does nothing", rival, name);
            skill.reasons.push(clash(message).with_rival(rival));
        } else if bundled.iter().any(|bundled| bundled.name == name) {
            let message = t!("a bundled skill has the same name, so both are listed and `${name}` does nothing", name);
            skill.reasons.push(clash(message));
        } else if name.chars().all(|c| c.is_ascii_alphanumeric() || "_:-".contains(c))
            && !VARIABLES.iter().any(|variable| variable.eq_ignore_ascii_case(name))
        {
            skill.user_types = Some(format!("${name}"));
        }
    }
}

/// The plugin whose manifest lies in or above the skill's folder, once that is installed.
fn plugin_of(context: Context, skill: &Found) -> Option<String> {
    let is_collection = context.contents.placement.installs_each_skill() && !skill.root.is_personal();
    let reach = if is_collection { skill.at.matches('/').count() } else { usize::MAX };
    let path = if is_collection { skill.path.into() } else { context.folder.real_path(skill.path) };
    ancestors(&path).take(reach).filter(|dir| !(dir.is_empty() && skill.root.is_personal())).find_map(|dir| {
        let manifest =
            context.profile.plugin_manifests.iter().find_map(|path| context.folder.files.get(&join(dir, path)))?;
        plugin_name(manifest, context.folder.name_of(dir))
    })
}

/// The lines with their paths written one way, whole or after an alias for each root, and how they fit.
struct Plan {
    /// By alias. Empty if paths are written whole.
    roots: Vec<String>,
    lines: Vec<Line>,
    fit: Fit,
    /// What the table of aliases takes from the limit.
    overhead: usize,
}

impl Plan {
    /// Codex tries both ways, and takes the one that keeps more skills, then more of their descriptions, then costs less.
    fn of(terms: &Terms, roots: &[Root], listed: &[Found]) -> Self {
        let mut counts: FxHashMap<Option<&str>, usize> = FxHashMap::default();
        listed.iter().for_each(|skill| *counts.entry(skill.plugin).or_default() += 1);
        let homes = Vec::from_iter(listed.iter().map(|skill| plugins::alias_root(skill, counts[&skill.plugin] == 1)));
        let is_used = |root: &&Root| root.kind == BUNDLED_ROOT && !terms.bundled.is_empty() || homes.contains(root);
        // A marketplace's alias stands where the first root that it replaces would.
        let in_plugins = listed.iter().zip(&homes).filter(|(skill, _)| skill.root.kind == IN_PLUGIN);
        let (by_root, mut seen) =
            (BTreeMap::from_iter(in_plugins.map(|(skill, home)| (&skill.root.dir, &*home.dir))), FxHashSet::default());
        let of_plugins = by_root.into_values().filter(|dir| seen.insert(*dir));
        let (before, after) =
            roots.split_at(roots.iter().position(|root| root.kind == BUNDLED_ROOT).map_or(0, |at| at + 1));
        let [before, after] = [before, after].map(|roots| roots.iter().filter(is_used).map(|root| &*root.dir));
        let used = Vec::from_iter(before.chain(of_plugins).chain(after));
        let (whole, aliased) = (Self::with(terms, &[], listed, &homes), Self::with(terms, &used, listed, &homes));
        let is_better = aliased.overhead < terms.limit && aliased.losses() < whole.losses();
        if is_better { aliased } else { whole }
    }

    fn losses(&self) -> (usize, usize, usize) {
        let lost = self.lines.iter().zip(&self.fit.kept).map(|(line, kept)| line.lost(kept.unwrap_or(0)));
        (self.fit.kept.iter().filter(|kept| kept.is_none()).count(), lost.sum(), self.fit.cost + self.overhead)
    }

    /// `homes` has, for each skill, the root whose alias its path would start with.
    fn with(terms: &Terms, aliased: &[&str], listed: &[Found], homes: &[Root]) -> Self {
        let Terms { is_described, limit, .. } = *terms;
        let roots = Vec::from_iter(aliased.iter().map(|dir| absolute(dir)));
        let head_cost = |roots: &[String]| {
            let fixed = "\n## Skills\n\n### Available skills\n".len();
            (fixed + intro(roots, is_described).bytes + table(roots).len()).div_ceil(4)
        };
        let overhead = head_cost(&roots).saturating_sub(head_cost(&[]));
        let aliases = FxHashMap::from_iter(aliased.iter().enumerate().rev().map(|(alias, dir)| (*dir, alias)));
        let path = |root: &Root, at: &str| match aliases.get(&*root.dir) {
            Some(alias) => format!("r{alias}/{at}"),
            None => join(&absolute(&root.dir), at),
        };
        let bundled = terms.bundled.iter().map(|Bundled { name, size }| {
            let description = " ".repeat(if is_described { size.bytes } else { 0 });
            Line::new(name, &description, path(&Root::at_home(BUNDLED_ROOT), &format!("{name}/SKILL.md")))
        });
        let own = listed.iter().zip(homes).map(|(skill, home)| {
            let description = if is_described { &skill.reading.description } else { "" };
            Line::new(
                &skill.name,
                description,
                path(home, inside(&home.dir, &join(&skill.root.dir, skill.at)).unwrap_or(skill.at)),
            )
        });
        let lines: Vec<Line> = bundled.chain(own).collect();
        Self { fit: budget::fit(&lines, limit.saturating_sub(overhead)), roots, lines, overhead }
    }

    fn budget(&self, terms: Terms) -> Budget {
        let bundled = self.lines.iter().zip(&self.fit.kept).take(terms.bundled.len());
        let past = t!(
            "Past that all descriptions are cut to about the same length, mid-word, and when even the names do not fit, \
             the last skills are left out."
        );
        let wanted = self.lines.iter().map(Line::whole_cost).sum::<usize>() + self.overhead;
        let enough = (terms.limit < wanted && wanted <= LARGEST_LIMIT).then(|| wanted.next_multiple_of(100));
        Budget {
            enough: enough.map(|most| format!("skills.max_context_tokens = {most}")),
            limit: terms.limit,
            unit: t!("units of 4 bytes"),
            used: self.fit.cost + self.overhead,
            wanted,
            bundled: bundled.filter_map(|(line, kept)| Some(line.cost((*kept)?))).sum(),
            rule: Sentence::paragraph([terms.rule, past]),
            set_at: terms.set_at,
        }
    }
}

fn intro(roots: &[String], is_described: bool) -> Size {
    INTROS[usize::from(roots.is_empty())][usize::from(is_described)]
}

fn table(roots: &[String]) -> String {
    let rows = roots.iter().enumerate().map(|(alias, root)| format!("\n- `r{alias}` = `{root}`"));
    roots.first().map(|_| "\n### Skill roots".into()).into_iter().chain(rows).collect()
}

/// All that comes before the folder's own skills.
fn write_head(plan: &Plan, terms: &Terms, message: &mut Message) {
    message.text("<skills_instructions>\n## Skills\n");
    message.prose(t!("What the list holds"), intro(&plan.roots, terms.is_described)).text(&table(&plan.roots));
    message.text("\n### Available skills");
    for ((Bundled { name, size }, line), kept) in terms.bundled.iter().zip(&plan.lines).zip(&plan.fit.kept) {
        let Some(kept) = *kept else { continue };
        let mut entry = Message::default();
        entry.text(&format!("\n- {name}: "));
        if kept > 0 {
            let label = if kept < size.bytes { t!("The start of its description") } else { t!("Its description") };
            entry.prose(label, size.cut_to(kept)).text(" ");
        }
        message.bundled_entry(entry.text(&format!("(file: {})", line.path)));
    }
}
