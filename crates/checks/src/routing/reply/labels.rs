//! How a reply says which request it means: by its id, or in a reply with none, by its number in the prompt.

use skillpeek_source::lines::Span;

use super::names::{Choice, is_mark};

const ID_DIGITS: usize = 5;

/// A request of the prompt, where they stand in order of id.
pub struct Asked {
    pub id: i64,
    /// Folded, and on one line.
    pub text: String,
}

/// Something that the reply says of one request.
pub struct Statement {
    pub offset: usize,
    /// Its place in the prompt: out of range for one that was not asked, or has since been removed.
    pub request: usize,
    pub choice: Choice,
    pub text: String,
}

pub struct Labels<'a> {
    asked: &'a [Asked],
    pub are_ids: bool,
}

impl<'a> Labels<'a> {
    pub fn of(reply: &str, asked: &'a [Asked]) -> Self {
        let are_ids = Self { asked, are_ids: true }.all_in(reply).next().is_some();
        Self { asked, are_ids }
    }

    pub fn text_of(&self, request: usize) -> &str {
        self.asked.get(request).map_or("", |asked| &asked.text)
    }

    /// Each label in `text` with its request.
    pub fn all_in(&self, text: &str) -> impl Iterator<Item = (Span, usize)> {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
        words.filter_map(move |word| {
            let (start, digits) = (offset_in(text, word), word.strip_prefix('r').unwrap_or(word));
            let number: i64 = digits.parse().ok()?;
            let request = match self.asked.binary_search_by_key(&number, |asked| asked.id) {
                Ok(at) => at,
                Err(_) if !self.are_ids => (number as usize).wrapping_sub(1),
                Err(_) => {
                    (word.len() > ID_DIGITS && digits.len() == ID_DIGITS && word != digits).then_some(usize::MAX)?
                }
            };
            Some((start..start + word.len(), request))
        })
    }

    /// The request whose label `text` opens with, and what follows it.
    pub fn opening<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let (span, request) = self.all_in(text).next()?;
        let is_lead = |word: &str| ["request", "id"].contains(&word) || word.bytes().all(|it| it.is_ascii_digit());
        text[..span.start].split(is_mark).all(is_lead).then(|| (request, &text[span.end..]))
    }

    /// The request of a field that is a label. An id may have the request's words after it.
    pub fn field(&self, text: &str) -> Option<usize> {
        let (request, rest) = self.opening(text)?;
        let is_alone = if self.are_ids { self.all_in(rest).next().is_none() } else { rest.chars().all(is_mark) };
        is_alone.then_some(request)
    }
}

/// Where `part`, which is a slice of `whole`, starts.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
