//! A sentence as a value, and how it is turned into words.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::language::Language;

/// English with no holes, for a constant. Like a [`Sentence`], it is translated when it is displayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phrase(pub &'static str);

/// Made by [`t!`](crate::t). It is serialised as its words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence(Form);

type Holes = Vec<(&'static str, Sentence)>;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Verbatim(String),
    Number(u64),
    Template { english: &'static str, plural: Option<(usize, &'static str)>, holes: Holes },
    Sequence(Vec<Sentence>, &'static str),
    Capitalised(Box<Sentence>),
}

impl Sentence {
    /// The holes are filled here, once, which keeps each of the many calls small.
    #[doc(hidden)]
    #[inline(never)]
    pub fn new(
        english: &'static str,
        plural: Option<(usize, &'static str)>,
        holes: &[(&'static str, &dyn Hole)],
    ) -> Self {
        let holes = holes.iter().map(|(name, value)| (*name, value.fill())).collect();
        Self(Form::Template { english, plural, holes })
    }

    /// What is not ours to translate: the user's text, a library's error, a name.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self(Form::Verbatim(text.into()))
    }

    /// `a`, `a and b`, `a, b and c`.
    pub fn list(items: impl IntoIterator<Item = impl Hole>) -> Self {
        Self::listed("{others} and {last}", items.into_iter().map(|item| item.fill()).collect())
    }

    /// `a`, `a or b`, `a, b or c`.
    pub fn choice(items: impl IntoIterator<Item = impl Hole>) -> Self {
        Self::listed("{others} or {last}", items.into_iter().map(|item| item.fill()).collect())
    }

    fn listed(english: &'static str, mut items: Vec<Self>) -> Self {
        match items.pop() {
            Some(last) if !items.is_empty() => {
                Self::new(english, None, &[("others", &Self(Form::Sequence(items, ", "))), ("last", &last)])
            }
            only => only.unwrap_or_default(),
        }
    }

    /// Whole sentences, one after the other. Empty ones are left out.
    pub fn paragraph(sentences: impl IntoIterator<Item = Self>) -> Self {
        Self::separated(sentences, " ")
    }

    /// With punctuation such as `, ` between them. Empty ones are left out.
    pub fn separated(items: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        Self(Form::Sequence(items.into_iter().filter(|item| !item.is_empty()).collect(), separator))
    }

    /// A clause, such as a reason or an error, as a sentence of its own: with a capital and a full stop.
    pub fn on_its_own(self) -> Self {
        Self(Form::Capitalised(Box::new(self)))
    }

    pub fn is_empty(&self) -> bool {
        match &self.0 {
            Form::Verbatim(text) => text.is_empty(),
            Form::Template { english, .. } => english.is_empty(),
            Form::Sequence(items, _) => items.is_empty(),
            Form::Number(_) | Form::Capitalised(_) => false,
        }
    }

    fn write(&self, out: &mut String, language: Option<&Language>) {
        match &self.0 {
            Form::Verbatim(text) => out.push_str(text),
            Form::Number(number) => write_number(out, *number, language),
            Form::Sequence(items, separator) => {
                for (at, item) in items.iter().enumerate() {
                    out.push_str(if at > 0 { separator } else { "" });
                    item.write(out, language);
                }
            }
            Form::Capitalised(clause) => {
                let mut words = String::new();
                clause.write(&mut words, language);
                let mut rest = words.trim_end_matches('.').chars();
                out.extend(rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).chain(['.']));
            }
            Form::Template { english, plural, holes } => {
                let count = plural.map(|(count, _)| count);
                let own = plural.filter(|(count, _)| *count != 1).map_or(*english, |(_, many)| many);
                let template = language.and_then(|language| language.translate(english, count)).unwrap_or(own);
                fill(out, template, &|out, name| match holes.iter().find(|(own, _)| *own == name) {
                    Some((_, value)) => value.write(out, language),
                    None => count.into_iter().for_each(|count| write_number(out, count as u64, language)),
                });
            }
        }
    }
}

/// As in `format!`, a brace is written twice to stand for itself.
fn fill(out: &mut String, mut template: &str, write_hole: &dyn Fn(&mut String, &str)) {
    while let Some(at) = template.find(['{', '}']) {
        let (brace, rest) = (&template[at..=at], &template[at + 1..]);
        out.push_str(&template[..at]);
        template = match rest.split_once('}').filter(|_| brace == "{" && !rest.starts_with(brace)) {
            Some((name, rest)) => {
                write_hole(out, name);
                rest
            }
            None => {
                out.push_str(brace);
                rest.strip_prefix(brace).unwrap_or(rest)
            }
        };
    }
    out.push_str(template);
}

fn write_number(out: &mut String, number: u64, language: Option<&Language>) {
    let digits = number.to_string();
    for (at, digit) in digits.char_indices() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            out.push_str(language.map_or(",", |language| &language.thousands));
        }
        out.push(digit);
    }
}

/// What can stand in a hole. Text stands there verbatim, and a number has its thousands marked.
pub trait Hole {
    fn fill(&self) -> Sentence;
}

macro_rules! holes {
    ($($($kind:ty),+ => $fill:expr;)+) => {$($(
        impl Hole for $kind {
            fn fill(&self) -> Sentence {
                let fill: fn(&Self) -> Sentence = $fill;
                fill(self)
            }
        }
    )+)+};
}

holes! {
    str, String, Cow<'_, str>, char => |text| Sentence::verbatim(text.to_string());
    usize, u32 => |number| Sentence(Form::Number(*number as u64));
    u64 => |number| Sentence(Form::Number(*number));
    Phrase => |phrase| Sentence::from(*phrase);
    Sentence => Sentence::clone;
}

impl<T: Hole + ?Sized> Hole for &T {
    fn fill(&self) -> Sentence {
        T::fill(self)
    }
}

impl Default for Sentence {
    fn default() -> Self {
        Self::verbatim("")
    }
}

impl From<Phrase> for Sentence {
    fn from(phrase: Phrase) -> Self {
        Self::new(phrase.0, None, &[])
    }
}

impl From<Sentence> for String {
    fn from(sentence: Sentence) -> Self {
        sentence.to_string()
    }
}

impl From<Phrase> for String {
    fn from(phrase: Phrase) -> Self {
        phrase.to_string()
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut words = String::new();
        self.write(&mut words, Language::chosen().as_deref());
        formatter.pad(&words)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Sentence::from(*self).fmt(formatter)
    }
}

impl Serialize for Sentence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Sentence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::verbatim)
    }
}
