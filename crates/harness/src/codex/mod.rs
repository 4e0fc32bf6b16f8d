//! OpenAI's Codex CLI: `serde_yaml` with one repair, names only by default, a budget of 2% of the window, and no skill tool.

mod activate;
mod budget;
mod parse;
mod policy;

pub use activate::activate;
pub use policy::CodexPolicy;

use skillpeek_source::format::thousands;
use skillpeek_source::paths::{ancestors, file_name, join, parent};

use self::budget::{Fit, Line};
use crate::installed::plugin_name;
use crate::listing::{Found, Listing, sorted, walk_order};
use crate::message::{Fixed, Message};
use crate::{
    Behaviour, Budget, Cause, Entry, Harness, Installation, Lifetime, Model, Outcome, PROJECT, Placement, Profile,
    Reason, Spared, TokenizerId,
};

const fn model(id: &'static str, title: &'static str, window: u32) -> Model {
    let position = "The second developer message, after the base prompt and before AGENTS.md.";
    Model { id, title, window, tokenizer: Some(TokenizerId::O200k), position }
}

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        id: "codex",
        title: "Codex",
        version: "0.177.4",
        project_root: ".agents/skills",
        home_root: "~/.agents/skills",
        project_roots: &[".codex/skills", ".agents/skills"],
        models: &[model("gpt-6.3-astra", "GPT-6.3 Astra", 272_000), model("gpt-6.2-sol", "GPT-6.2 Sol", 500_000)],
        manual_only: Some("`policy.allow_implicit_invocation: false` in `agents/openai.yaml`"),
        loads_plugins: false,
        rewrites_body: false,
        lifetime: Lifetime {
            after_turn: "The skill is sent again with every later request, and a second mention adds a second copy.",
            after_compaction: "The skill is dropped. The prompts that the user typed are kept.",
            restored: None,
            spared: Spared::Prompts,
            compaction_unverified: false,
        },
        unverified: &[
            "The terminal interface",
            "Signing in with ChatGPT, where the server may change the model's limits",
            "Installed plugins",
        ],
    },
    parse: parse::parse,
    list,
    frame,
};

const DEPTH: usize = 6;
/// A larger window counts as this.
const LARGEST_WINDOW: u32 = 872_000;
const BUNDLED_ROOT: &str = "/home/user/.codex/skills/.system";
/// They come first. Each has its name, and the bytes and tokens of its description, which is ASCII.
const BUNDLED: [(&str, usize, [usize; 3]); 4] = [
    ("imagegen", 570, [110, 175, 122]),
    ("openai-docs", 624, [126, 196, 141]),
    ("skill-creator", 106, [17, 31, 20]),
    ("skill-installer", 225, [50, 71, 54]),
];
/// Without and with descriptions.
const INTROS: [Fixed; 2] =
    [Fixed("What the list holds", 247, [56, 75, 57]), Fixed("What the list holds", 261, [59, 78, 60])];

fn list(listing: &mut Listing) {
    let installation = listing.installation;
    let listed = find(listing);
    let plan = Plan::of(installation, &listed);
    let is_described = installation.settings.codex_descriptions;
    for (index, mut skill) in listed.into_iter().enumerate() {
        let (line, kept) = (&plan.lines[BUNDLED.len() + index], plan.fit.kept[BUNDLED.len() + index]);
        let sent = &skill.reading.description[..kept.unwrap_or(0)];
        let entry = kept.map(|kept| {
            let after = format!("{}(file: {})", if kept > 0 { " " } else { "" }, line.path);
            Entry { cost: line.cost(kept), ..skill.entry_with(&format!("- {}: ", skill.name), sent, sent, &after) }
        });
        let length = sent.chars().count();
        match kept {
            None => skill.note(Cause::Budget, Outcome::Dropped, "the catalog has no room left even for its name"),
            _ if !is_described => {
                skill.note(Cause::NamesOnlyMode, Outcome::NameOnly, "Codex sends no descriptions by default")
            }
            Some(0) => skill.note(Cause::Budget, Outcome::NameOnly, "the catalog has no room for its description"),
            Some(kept) if kept < skill.reading.description.len() => {
                let message = format!(
                    "the catalog has room for only {} of its description",
                    skillpeek_source::format::plural(length, "character")
                );
                skill.note(Cause::Budget, Outcome::Cut, message);
            }
            _ => {}
        }
        listing.settle(skill, entry);
    }
    listing.catalog.budget = Some(plan.budget(installation));
}

/// The skills to list, in order. Equal names do not shadow each other.
fn find<'a>(listing: &mut Listing<'a>) -> Vec<Found<'a>> {
    let installation = listing.installation;
    let found = listing.find(&|skill, place| {
        place.avoids(|name| name.starts_with('.'))?;
        place.is_within(DEPTH)?;
        place.is_main_file()?;
        match installation.folder.files[&skill.path].symlink {
            true => Err(Reason::not_found(Cause::Symlink, "it skips a `SKILL.md` that is a symbolic link")),
            false => Ok(()),
        }
    });
    let found = sorted(found, &|skill| [vec![skill.rank as u8], walk_order(skill.at)].concat());
    let mut found = listing.first_of_each_file(found);
    for skill in &mut found {
        skill.name = skill.name.split_whitespace().collect::<Vec<_>>().join(" ");
        if skill.name.chars().count() > parse::NAME_LIMIT {
            skill.note(
                Cause::NameMissing,
                Outcome::Dropped,
                "there is no `name`, and the folder's is over 64 characters long",
            );
        }
        if let Some(plugin) = plugin_of(installation, skill) {
            skill.name = format!("{plugin}:{}", skill.name);
        }
        policy::apply(installation.folder.files.get(&join(parent(skill.path), "agents/openai.yaml")), skill);
    }
    let mut found = sorted(found, &|skill| [skill.name.as_bytes(), &[0], skill.location().as_bytes()].concat());
    for namesakes in found.chunk_by_mut(|a, b| a.name == b.name) {
        activate::name_mentions(namesakes);
    }
    let (unlisted, listed): (Vec<_>, _) = found.into_iter().partition(Found::is_hidden);
    unlisted.into_iter().for_each(|skill| listing.settle(skill, None));
    listed
}

/// The plugin whose manifest lies in or above the skill's folder, once that is installed.
fn plugin_of(installation: &Installation, skill: &Found) -> Option<String> {
    let is_collection = installation.placement() == Placement::Collection;
    let reach = if is_collection { skill.at.matches('/').count() } else { usize::MAX };
    ancestors(skill.path).take(reach).find_map(|dir| {
        let manifests = [".codex-plugin/plugin.json", ".claude-plugin/plugin.json", ".cursor-plugin/plugin.json"];
        let manifest = manifests.iter().find_map(|path| installation.folder.files.get(&join(dir, path)))?;
        plugin_name(manifest, if dir.is_empty() { &installation.folder.name } else { file_name(dir) })
    })
}

/// Codex also tries absolute paths, but with a project's three roots at most, aliases are always shorter and their
/// table is free.
struct Plan {
    /// By alias.
    roots: Vec<String>,
    lines: Vec<Line>,
    fit: Fit,
    limit: usize,
}

impl Plan {
    fn of(installation: &Installation, listed: &[Found]) -> Self {
        let is_described = installation.settings.codex_descriptions;
        let limit = (Harness::Codex.window(installation.settings).min(LARGEST_WINDOW) as usize / 50).max(1);
        let [codex, agents] = [0, 1].map(|index| {
            let root = BEHAVIOUR.profile.project_roots[index];
            listed.iter().any(|skill| skill.root == root).then(|| join(PROJECT, root))
        });
        let roots: Vec<String> = [codex, Some(BUNDLED_ROOT.into()), agents].into_iter().flatten().collect();
        let path = |root: &str, at: &str| {
            format!("r{}/{at}", roots.iter().position(|other| other.ends_with(root)).unwrap_or_default())
        };
        let bundled = BUNDLED.iter().map(|(name, bytes, _)| {
            let description = " ".repeat(if is_described { *bytes } else { 0 });
            Line::new(name, &description, path(BUNDLED_ROOT, &format!("{name}/SKILL.md")))
        });
        let own = listed.iter().map(|skill| {
            let description = if is_described { &skill.reading.description } else { "" };
            Line::new(&skill.name, description, path(skill.root, skill.at))
        });
        let lines: Vec<Line> = bundled.chain(own).collect();
        Self { fit: budget::fit(&lines, limit), roots, lines, limit }
    }

    fn budget(&self, installation: &Installation) -> Budget {
        let bundled = self.lines.iter().zip(&self.fit.kept).take(BUNDLED.len());
        Budget {
            limit: self.limit,
            unit: "units of 4 bytes".into(),
            used: self.fit.cost,
            wanted: self.lines.iter().map(Line::whole_cost).sum(),
            bundled: bundled.filter_map(|(line, kept)| Some(line.cost((*kept)?))).sum(),
            rule: format!(
                "2% of the {}-token window. Past that all descriptions are cut to about the same length, mid-word, and \
                 when even the names do not fit, the last skills are left out.",
                thousands(Harness::Codex.window(installation.settings).min(LARGEST_WINDOW))
            ),
        }
    }
}

fn frame(installation: &Installation, message: &mut Message) {
    let is_described = installation.settings.codex_descriptions;
    let plan = Plan::of(installation, &find(&mut Listing::new(installation, Harness::Codex)));
    message.text("<skills_instructions>\n## Skills\n");
    message.prose(INTROS[usize::from(is_described)]).text("\n### Skill roots");
    for (index, root) in plan.roots.iter().enumerate() {
        message.text(&format!("\n- `r{index}` = `{root}`"));
    }
    message.text("\n### Available skills");
    for (((name, bytes, tokens), line), kept) in BUNDLED.iter().zip(&plan.lines).zip(&plan.fit.kept) {
        let Some(kept) = *kept else { continue };
        message.text(&format!("\n- {name}: "));
        if kept > 0 {
            let tokens = tokens.map(|whole| (whole * kept).div_ceil(*bytes));
            message
                .prose(Fixed(
                    if kept < *bytes { "The start of its description" } else { "Its description" },
                    kept,
                    tokens,
                ))
                .text(" ");
        }
        message.text(&format!("(file: {})", line.path));
    }
    message
        .entries(installation, Harness::Codex, &installation.catalog(Harness::Codex).entries)
        .text("\n</skills_instructions>");
}
