//! What Skillpeek says, kept as facts until it is shown.
//!
//! [`t!`](crate::t) takes one whole English sentence with named holes, and gives a [`Sentence`]. That holds the facts for
//! its holes and can only be displayed, so no logic can come to depend on its words. Displaying looks it up in the chosen
//! [`Language`], which is one file.
//!
//! ```
//! use skillpeek_source::sentence::Language;
//! use skillpeek_source::t;
//!
//! let lost = t!(1_021 => "{harness} drops {count} skill" | "{harness} drops {count} skills", harness = "pi");
//! assert_eq!(lost.to_string(), "pi drops 1,021 skills");
//!
//! let russian = Language::read(r#"{
//!     "plurals": [{"ends": [1], "except": [11]}, {"ends": [2, 3, 4], "except": [12, 13, 14]}],
//!     "thousands": " ",
//!     "sentences": {"{harness} drops {count} skill": [
//!         "{count} навык теряет {harness}", "{count} навыка теряет {harness}", "{count} навыков теряет {harness}"
//!     ]}
//! }"#)?;
//! russian.choose();
//! assert_eq!(lost.to_string(), "1 021 навык теряет pi");
//! # Ok::<(), serde_json::Error>(())
//! ```

mod language;
mod value;

pub use language::Language;
pub use value::{Hole, Phrase, Sentence};

/// A [`Sentence`]: `t!("`{key}` is {kind}", key, kind = value.kind())`. A hole is anything that is a [`Hole`].
///
/// With a count, there are two forms, which may use the hole `count`: `t!(n => "{count} skill" | "{count} skills")`.
#[macro_export]
macro_rules! t {
    ($english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // The compiler checks that the holes and the names agree. `concat!` keeps it from capturing one.
        let _ = || _ = format_args!(concat!($english) $(, $name = "")*);
        $crate::sentence::Sentence::new($english, None, &[$($crate::t!(@hole $name $($value)?)),*])
    }};
    ($count:expr => $one:literal | $many:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = || _ = format_args!(concat!($one, $many, "{count}"), count = "" $(, $name = "")*);
        $crate::sentence::Sentence::new($one, Some(($count, $many)), &[$($crate::t!(@hole $name $($value)?)),*])
    }};
    (@hole $name:ident) => { $crate::t!(@hole $name $name) };
    (@hole $name:ident $value:expr) => { (stringify!($name), &&$value as &dyn $crate::sentence::Hole) };
}

/// Names the first `named` and counts the rest: `a, b and 2 more`.
pub fn first_few(items: impl ExactSizeIterator<Item = Sentence>, named: usize) -> Sentence {
    let more = (items.len() > named).then(|| t!(items.len() - named => "{count} more" | "{count} more"));
    Sentence::list(items.take(named).chain(more))
}
