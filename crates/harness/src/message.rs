//! Putting together what a harness sends: a catalog, or an activated skill.

use std::sync::Arc;

use skillpeek_source::paths::{inside, join, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, PerFile, t};

use crate::installed::MAIN_FILE;
use crate::reading::{Reading, Source};
use crate::{
    Activation, Caller, Entry, Harness, Hazard, Installation, MarkKind, Marked, PROJECT, Part, Prose, Size, Verdict,
    listing,
};

/// The arguments that hazards are sought with.
const TEN_ARGUMENTS: &str = "a b c d e f g h i j";
/// No harness cuts a file that has fewer bytes and lines than these, whatever it wraps round it.
const NEVER_CUT: (u64, usize) = (39_000, 1_900);

/// A skill or a subagent that comes with a harness.
pub struct Bundled {
    pub name: &'static str,
    pub size: Size,
}

#[derive(Default)]
pub struct Message {
    pub parts: Vec<Part>,
}

impl Message {
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.marked(Marked::plain(text))
    }

    pub fn marked(&mut self, marked: Marked) -> &mut Self {
        match self.parts.last_mut() {
            Some(Part::Text(last)) => last.append(marked),
            _ => self.parts.push(Part::Text(marked)),
        }
        self
    }

    pub fn prose(&mut self, label: Sentence, size: Size) -> &mut Self {
        self.parts.push(Part::Prose(Prose { label, size }));
        self
    }

    /// A bundled skill's entry, after a line end.
    pub fn bundled(&mut self, Bundled { name, size }: &Bundled) -> &mut Self {
        self.text("\n").prose(t!("Bundled skill: {name}", name), *size)
    }

    pub fn varies(&mut self, text: &str, reason: Sentence) -> &mut Self {
        self.parts.push(Part::Varies { text: text.into(), reason });
        self
    }

    /// Each entry after a line end.
    pub fn entries(&mut self, installation: &Installation, harness: Harness, entries: &[Entry]) -> &mut Self {
        for entry in entries {
            self.text("\n");
            if entry.varies {
                self.varies(&entry.text, t!("Several skills have this name, and any of them may be the one listed."));
            } else {
                self.marked(listing::marked(installation, harness, entry));
            }
        }
        self
    }

    /// The text with spaces in place of prose, to be measured.
    pub fn outline(&self) -> String {
        let mut outline = String::new();
        for part in &self.parts {
            match part {
                Part::Text(Marked { text, .. }) | Part::Varies { text, .. } => outline.push_str(text),
                Part::Prose(prose) => outline.push_str(&" ".repeat(prose.size.bytes)),
            }
        }
        outline
    }

    /// Keeps the first `bytes` of the outline. Prose is kept whole or not at all.
    pub fn truncate(&mut self, mut bytes: usize) {
        self.parts.retain_mut(|part| {
            let (left, size) = match &*part {
                Part::Text(Marked { text, .. }) | Part::Varies { text, .. } => (bytes, text.len()),
                Part::Prose(prose) => (bytes, prose.size.bytes),
            };
            bytes = bytes.saturating_sub(size);
            match part {
                Part::Text(marked) if (1..size).contains(&left) => {
                    *marked = marked.slice(0..marked.text.floor_char_boundary(left));
                    true
                }
                _ => size <= left && left > 0,
            }
        });
    }

    pub fn delivered(&mut self, summary: Sentence) -> Activation {
        Activation { parts: std::mem::take(&mut self.parts), summary, ..Activation::default() }
    }

    pub fn refused(&mut self, summary: Sentence) -> Activation {
        Activation { refused: true, ..self.delivered(summary) }
    }
}

/// One activation of a skill or a command that the harness has loaded.
pub struct Call<'a> {
    pub installation: &'a Installation<'a>,
    pub path: &'a str,
    pub source: Source<'a>,
    pub reading: Arc<Reading>,
    pub verdict: &'a Verdict,
    pub name: &'a str,
    /// The absolute path of the file.
    pub location: String,
    pub by: Caller,
    pub arguments: &'a str,
}

impl<'a> Call<'a> {
    /// `None` if the harness has not loaded the file at `path`.
    pub fn new(
        installation: &'a Installation,
        harness: Harness,
        path: &'a str,
        by: Caller,
        arguments: &'a str,
    ) -> Option<Self> {
        let verdict = installation.catalog(harness).verdicts.get(path)?;
        let file = installation.folder.files.get(path)?;
        let installed = &installation.contents;
        let at = match installed.skills.binary_search_by(|skill| skill.path.as_str().cmp(path)) {
            Ok(index) => {
                let place = &installed.places[index];
                join(place.root.unwrap_or(harness.profile().project_root), &place.at)
            }
            Err(_) => path.into(),
        };
        let (name, location) = (verdict.name.as_deref()?, join(PROJECT, &at));
        Some(Self {
            installation,
            path,
            source: Source::of(file),
            reading: harness.read(file),
            verdict,
            name,
            location,
            by,
            arguments,
        })
    }

    /// The absolute path of the skill's folder.
    pub fn dir(&self) -> &str {
        parent(&self.location)
    }

    pub fn is_command(&self) -> bool {
        self.installation.skill(self.path).is_none()
    }

    /// Every file in the skill's folder, by its path from there.
    pub fn files(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        let dir = parent(self.path);
        self.installation.folder.under(dir).filter_map(move |(path, file)| Some((inside(dir, path)?, file)))
    }

    /// Those that are not a `SKILL.md`.
    pub fn resources(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        self.files().filter(|(path, _)| skillpeek_source::paths::file_name(path) != MAIN_FILE)
    }
}

/// How many whole lines fit both limits, and where they end.
pub fn leading_lines(text: &str, lines: usize, bytes: usize) -> (usize, usize) {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    let fitting = ends.take(lines).take_while(|&end| end <= bytes);
    fitting.enumerate().last().map_or((0, 0), |(index, end)| (index + 1, end))
}

pub fn activation(
    installation: &Installation,
    harness: Harness,
    path: &str,
    by: Caller,
    arguments: &str,
) -> Activation {
    if let Some(call) = Call::new(installation, harness, path, by, arguments) {
        return harness.activate(&call);
    }
    let reason = installation.catalog(harness).verdicts.get(path).and_then(|verdict| verdict.reasons.first());
    let why = reason.map(|reason| reason.message.clone().on_its_own());
    let refusal = t!("{harness} has not loaded this skill.", harness = harness.title());
    Message::default().refused(Sentence::paragraph([refusal, why.unwrap_or_default()]))
}

pub fn hazards(installation: &Installation, harness: Harness, path: &str) -> Vec<Hazard> {
    let Some(file) = installation.folder.files.get(path) else { return Vec::new() };
    let text = file.text().unwrap_or_default();
    static RISKS: PerFile<Risks> = PerFile(|file, ()| Risks::of(file.text().unwrap_or_default()));
    let risks = RISKS.of(file);
    let mut hazards = Vec::new();
    if !(risks.is_long || risks.has_placeholders && harness.profile().rewrites_body) {
        return hazards;
    }
    for by in [Caller::Model, Caller::User] {
        for part in activation(installation, harness, path, by, TEN_ARGUMENTS).parts {
            let Part::Text(marked) = part else { continue };
            for mark in marked.marks {
                let Some(source) = mark.source else { continue };
                let is_numbered = matches!(text.as_bytes()[source.clone()], [b'$', b'0'..=b'9', ..]);
                if matches!(mark.kind, MarkKind::Cut | MarkKind::WouldRun)
                    || (mark.kind == MarkKind::Substituted && is_numbered)
                {
                    hazards.push(Hazard { kind: mark.kind, by, source, reason: mark.reason });
                }
            }
        }
    }
    hazards
}

struct Risks {
    is_long: bool,
    has_placeholders: bool,
}

impl Risks {
    fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let is_placeholder = |at: usize| match bytes[at..] {
            [b'$', b'0'..=b'9', ..] | [b'!', b'`', ..] => true,
            [b'!', ..] => bytes[..at].ends_with(b"```"),
            _ => false,
        };
        Self {
            is_long: bytes.len() as u64 > NEVER_CUT.0 || memchr::memchr_iter(b'\n', bytes).count() > NEVER_CUT.1,
            has_placeholders: memchr::memchr2_iter(b'$', b'!', bytes).any(is_placeholder),
        }
    }
}
