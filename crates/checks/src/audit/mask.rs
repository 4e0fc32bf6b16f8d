//! Keeping keys out of what is shown about a file, even where only a piece of one is quoted.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use skillpeek_source::lines::Span;
use skillpeek_source::{File, PerFile};

use super::key_shapes;

/// This many bytes in a row of a key are taken for a piece of it. Fewer would also be found in ordinary words.
const PIECE: usize = 6;

struct Secrets {
    spans: Vec<Span>,
    pieces: FxHashSet<[u8; PIECE]>,
}

fn secrets(file: &File) -> Arc<Secrets> {
    static SECRETS: PerFile<Secrets> = PerFile(|file, ()| {
        let text = file.text().unwrap_or_default();
        let spans = if key_shapes::in_file(file).is_empty() { Vec::new() } else { key_shapes::secrets(text) };
        let pieces = spans.iter().flat_map(|span| text.as_bytes()[span.clone()].array_windows()).copied().collect();
        Secrets { spans, pieces }
    });
    SECRETS.of(file)
}

/// Part of a file's text, with a dot for each character of a key, so that columns still line up.
pub fn masked_span(file: &File, span: Span) -> String {
    let spans = &secrets(file).spans;
    let is_secret = |at| spans.get(spans.partition_point(|key| key.end <= at)).is_some_and(|key| key.start <= at);
    let text = file.text().and_then(|text| text.get(span.clone())).unwrap_or_default();
    text.char_indices().map(|(at, letter)| if is_secret(span.start + at) { '•' } else { letter }).collect()
}

/// A sentence that may quote `file`, without its keys or what a cut has left of them.
pub fn masked_quote(file: Option<&File>, sentence: &str) -> String {
    let sentence = key_shapes::masked(sentence);
    let Some(secrets) = file.map(secrets).filter(|secrets| !secrets.pieces.is_empty()) else { return sentence };
    let mut masked_to = 0;
    let letters = sentence.char_indices().map(|(at, letter)| {
        if sentence.as_bytes()[at..].first_chunk().is_some_and(|piece| secrets.pieces.contains(piece)) {
            masked_to = at + PIECE;
        }
        if at < masked_to { '•' } else { letter }
    });
    letters.collect()
}
