//! Before you install: plain facts about a skill. There is no score, and an empty list is no claim that it is safe.

mod hidden;
mod hosts;
mod invisible;
mod keys;
mod mask;
mod powers;

pub use mask::{masked_quote, masked_span};

use serde::{Deserialize, Serialize};
use skillpeek_harness::Skill;
use skillpeek_source::format::byte_size;
use skillpeek_source::lines::Span;
use skillpeek_source::{File, Folder};

use crate::Analysis;

/// How many facts of one kind are kept.
const MOST_FACTS: usize = 500;
const EXCERPT_CHARACTERS: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    /// One for each kind, in the order of [`Kind::ALL`], with or without facts.
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub kind: Kind,
    pub facts: Vec<Fact>,
    /// How many there are, which may be more than are kept.
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub kind: Kind,
    pub path: String,
    /// Empty where the fact is about the whole file.
    pub span: Span,
    pub line: usize,
    /// The thing itself, on one line, with keys masked and invisible characters spelt out.
    pub excerpt: String,
    /// A few words on what it is or when it acts. It may be empty.
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Command,
    Hook,
    Tool,
    Script,
    Host,
    Hidden,
    Key,
    Unread,
}

impl Kind {
    pub const ALL: [Self; 8] =
        [Self::Command, Self::Hook, Self::Tool, Self::Script, Self::Host, Self::Hidden, Self::Key, Self::Unread];

    pub fn title(self) -> &'static str {
        match self {
            Self::Command => "Commands that run on load",
            Self::Hook => "Hooks",
            Self::Tool => "Pre-approved tools",
            Self::Script => "Scripts",
            Self::Host => "Hosts named",
            Self::Hidden => "Hidden text",
            Self::Key => "Shaped like a key",
            Self::Unread => "Not looked into",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Command => "The harness runs these in a shell as it activates the skill, before the model reads it.",
            Self::Hook => "The harness starts these by itself, when their event happens.",
            Self::Tool => {
                "Claude Code and Copilot CLI let the model use these without asking, once the skill is active."
            }
            Self::Script => "Programs that come with the skill. If the model runs one, it has your rights.",
            Self::Host => "Addresses that appear in the skill's files. Naming one is not contacting it.",
            Self::Hidden => "The model reads this, but a rendered page or an editor does not show it.",
            Self::Key => "Text with the form of a password or an access key. It may be a sample.",
            Self::Unread => "Binary or very large files. Nothing above covers what is in them.",
        }
    }
}

impl Audit {
    pub fn facts(&self, kind: Kind) -> &[Fact] {
        self.groups.get(kind as usize).map_or(&[], |group| &group.facts)
    }

    fn add(&mut self, kind: Kind, path: &str, file: &File, sighting: &Sighting) {
        let group = &mut self.groups[kind as usize];
        group.total += 1;
        if group.total <= MOST_FACTS {
            group.facts.push(sighting.fact(kind, path, file));
        }
    }
}

/// A fact within one file, before it is made fit to show.
#[derive(Clone, Debug)]
struct Sighting {
    span: Span,
    text: String,
    note: String,
}

impl Sighting {
    fn new(span: Span, text: impl Into<String>, note: impl Into<String>) -> Self {
        Self { span, text: text.into(), note: note.into() }
    }

    fn fact(&self, kind: Kind, path: &str, file: &File) -> Fact {
        let (span, line) = (self.span.clone(), file.lines().line(self.span.start));
        Fact { kind, path: path.to_owned(), span, line, excerpt: shown(&self.text), note: shown(&self.note) }
    }
}

/// Keys are masked before the text is cut, since half a key no longer looks like one.
fn shown(text: &str) -> String {
    let masked = keys::masked(text);
    let mut letters = masked.split_ascii_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let start: String = letters.by_ref().take(EXCERPT_CHARACTERS).collect();
    invisible::spelt_out(&start) + if letters.next().is_some() { "…" } else { "" }
}

/// Covers every file in the skill's folder, whether or not anything leads to it.
pub fn audit(analysis: &Analysis, skill: &Skill) -> Audit {
    let mut audit = Audit { groups: Kind::ALL.map(|kind| Group { kind, facts: Vec::new(), total: 0 }).into() };
    let Some(main) = analysis.folder.files.get(&skill.path) else { return audit };
    let others = skill.dir.iter().flat_map(|dir| analysis.folder.under(dir)).filter(|(path, _)| *path != skill.path);
    let files: Vec<(&str, &File)> = [(skill.path.as_str(), main)].into_iter().chain(others).collect();
    for &(path, file) in &files {
        let mut add =
            |kind, sightings: &[Sighting]| sightings.iter().for_each(|seen| audit.add(kind, path, file, seen));
        // A skill inside this one is installed with it.
        if path == skill.path || analysis.skill(path).is_some() {
            add(Kind::Command, &powers::commands(analysis, file));
            add(Kind::Hook, &powers::hooks(file));
            add(Kind::Tool, &powers::tools(file));
        }
        add(Kind::Script, powers::script(skill, path, file).as_slice());
        add(Kind::Hidden, &hidden::in_file(path, file));
        add(Kind::Key, &keys::in_file(file).0);
        if file.text().is_none() && file.size() > 0 {
            add(
                Kind::Unread,
                &[Sighting::new(0..0, powers::own_path(skill, path), byte_size(file.size()).to_string())],
            );
        }
    }
    for (path, file) in powers::plugin_files(analysis, skill) {
        powers::plugin_hooks(file).iter().for_each(|hook| audit.add(Kind::Hook, path, file, hook));
    }
    for (at, host) in hosts::distinct(&files) {
        audit.add(Kind::Host, files[at].0, files[at].1, &host);
    }
    audit
}

/// Everything in the folder that is shaped like a key, masked.
pub fn keys(folder: &Folder) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (path, file) in &folder.files {
        let room = MOST_FACTS - facts.len();
        facts.extend(keys::in_file(file).0.iter().take(room).map(|key| key.fact(Kind::Key, path, file)));
    }
    facts
}
