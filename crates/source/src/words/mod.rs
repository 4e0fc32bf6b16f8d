//! Finding words, phrases and the ends of sentences in what an author wrote.
//!
//! The words are data: `words/` has one file for each language, and each of [`lists`] is joined over them all.
//!
//! ```
//! use skillpeek_source::words::{fold, lists, split};
//!
//! assert!(lists::READ_VERBS.has_any(split(&fold("Сначала прочитай notes.md"))));
//! assert_eq!(lists::FILLER.find(&fold("And Avoid Mistakes.")).next(), Some(4..18));
//! ```

mod letters;
mod list;
mod sentences;

pub use letters::{fold, has_word_starting, is_spaced_letter, is_unspaced, split, split_keeping};
pub use list::List;
pub use sentences::{sentence_end, sentence_ends};

/// The lists in `words/`.
pub mod lists {
    use super::List;

    include!(concat!(env!("OUT_DIR"), "/lists.rs"));
}
