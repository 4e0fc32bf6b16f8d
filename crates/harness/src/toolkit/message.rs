//! Putting together what a harness sends: a catalog, or an activated skill.

use skillpeek_source::sentence::{Phrase, Sentence};
use skillpeek_source::t;

use super::{Context, Input, quote, with_loss};
use crate::{Activation, Catalog, Cause, Entry, Mark, MarkKind, Marked, Part, Prose, Size};

/// A skill or a subagent that comes with a harness.
pub struct Bundled {
    pub name: &'static str,
    pub size: Size,
}

#[derive(Default)]
pub struct Message {
    pub parts: Vec<Part>,
    /// A copy of those that list the harness's own skills.
    bundled: Vec<Part>,
}

impl Message {
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.marked(Marked::plain(text))
    }

    pub fn marked(&mut self, marked: Marked) -> &mut Self {
        self.push(Part::Text(marked))
    }

    fn push(&mut self, part: Part) -> &mut Self {
        match (self.parts.last_mut(), part) {
            (Some(Part::Text(last)), Part::Text(marked)) => last.append(marked),
            (_, part) => self.parts.push(part),
        }
        self
    }

    pub fn prose(&mut self, label: Sentence, size: Size) -> &mut Self {
        self.push(Part::Prose(Prose { label, size }))
    }

    /// A bundled skill's entry, after a line end.
    pub fn bundled(&mut self, Bundled { name, size }: &Bundled) -> &mut Self {
        self.bundled_entry(Self::default().text("\n").prose(t!("Bundled skill: {name}", name), *size))
    }

    pub fn bundled_entry(&mut self, entry: &Self) -> &mut Self {
        self.bundled.extend_from_slice(&entry.parts);
        entry.parts.iter().fold(self, |message, part| message.push(part.clone()))
    }

    pub fn varies(&mut self, text: &str, reason: Sentence) -> &mut Self {
        self.push(Part::Varies { text: text.into(), reason })
    }

    pub fn varies_if(&mut self, is_random: bool, text: &str, reason: Phrase) -> &mut Self {
        if is_random { self.varies(text, reason.into()) } else { self.text(text) }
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

/// What a harness writes before each entry of its catalog, and then after the last.
pub struct Frame(pub(super) Vec<Message>);

impl Frame {
    pub fn bundled(&self) -> Vec<Part> {
        self.0.iter().flat_map(|message| message.bundled.clone()).collect()
    }

    /// The whole catalog, with each entry after a line end. Marking an entry takes time, so that waits until now.
    pub fn filled(&self, context: Context, catalog: &Catalog) -> Vec<Part> {
        let (mut message, mut entries) = (Message::default(), catalog.entries.iter());
        for before in &self.0 {
            before.parts.iter().for_each(|part| _ = message.push(part.clone()));
            let Some(entry) = entries.next() else { break };
            message.text("\n");
            if entry.varies {
                message.varies(&entry.text, t!("The harness settles this entry by chance."));
            } else {
                message.marked(marked_entry(context, catalog, entry));
            }
        }
        message.parts
    }
}

/// How many whole lines fit both limits, and where they end.
pub fn leading_lines(text: &str, lines: usize, bytes: usize) -> (usize, usize) {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    let fitting = ends.take(lines).take_while(|&end| end <= bytes);
    fitting.enumerate().last().map_or((0, 0), |(index, end)| (index + 1, end))
}

/// An entry with the marks of its description, of what the budget took from that, and of a changed name.
pub fn marked_entry(context: Context, catalog: &Catalog, entry: &Entry) -> Marked {
    let file = &context.folder.files[&entry.path];
    let (reading, input) = (context.reading.of(file), Input::of(file));
    let at = entry.description_at.clone();
    let mut marked = Marked::plain(&entry.text[..at.start]);
    let typed_name = input.author.text("name").filter(|typed| !marked.text.contains(typed.trim()));
    if let Some((typed, start)) = typed_name.zip(marked.text.find(&entry.name)) {
        marked.marks.push(Mark {
            range: start..start + entry.name.len(),
            kind: MarkKind::Substituted,
            reason: t!("The file says {name}, but this is the name that the model sees.", name = quote(typed)),
            source: input.value_span("name"),
        });
    }
    let sent = &entry.text[at.clone()];
    match reading.shown.text.strip_prefix(sent) {
        Some(lost) => {
            marked.append(reading.shown.slice(0..sent.len()));
            let reasons = &catalog.verdicts[&entry.path].reasons;
            let why = reasons
                .iter()
                .find(|reason| matches!(reason.cause, Cause::Budget | Cause::NamesOnlyMode | Cause::SwitchedOff));
            marked.marks.extend(why.filter(|_| !lost.is_empty()).map(|why| Mark {
                range: at.end..at.end,
                kind: if sent.is_empty() { MarkKind::Lost } else { MarkKind::Cut },
                reason: with_loss(why.message.clone(), lost),
                source: input.value_span("description"),
            }));
        }
        None => marked.text.push_str(sent),
    }
    marked.text.push_str(&entry.text[at.end..]);
    marked
}
