//! What an edit does to a folder of skills: `skillpeek diff`, and the top of the page's Changes view.
//!
//! [`compare`] finds the facts, [`Comparison::summary`] puts them into words with the worst first, and each medium only
//! lays that out.
//!
//! ```
//! use skillpeek_checks::{Analysis, lint::Config};
//! use skillpeek_harness::Settings;
//! use skillpeek_source::Folder;
//! use skillpeek_views::comparison::{Side, compare};
//!
//! let tides = |description| Folder::new("tides", [("SKILL.md", format!("---\nname: tides\ndescription: {description}\n---\n"))]);
//! let (old, new, settings) = (tides("Use for tides"), tides("Use for: tides"), Settings::default());
//! let [old, new] = [&old, &new].map(|folder| Analysis::new(folder, &settings, |_| None));
//! let comparison = compare(&Side::new(&old, Config::default()), &Side::new(&new, Config::default()), &[]);
//! assert!(comparison.is_worse());
//! ```

mod facts;
mod findings;
mod markdown;
mod pairing;
mod runs;
mod side;
mod skills;
mod summary;
mod words;

pub use facts::{Change, Comparison, EntryChange, Run, SkillChange, TestChange, TokenChange, Trend, VerdictChange};
pub use markdown::markdown;
pub use side::Side;
pub use summary::{Detail, Point, Summary, Tone};

use skillpeek_harness::{Harness, set_up};

/// Tokens are counted for the `counted` harnesses alone, since each may need a vocabulary of its own.
pub fn compare(old: &Side, new: &Side, counted: &[Harness]) -> Comparison {
    let moves = pairing::Moves::between(old, new);
    let (findings, mended, remaining) = findings::new_findings(old, new, &moves);
    let (runs, stopped) = runs::changed(old, new, &moves);
    let is_unchecked =
        |it: &SkillChange| it.change == Change::Removed && new.analysis.folder.files.contains_key(&it.path);
    let (unchecked, skills): (Vec<_>, _) =
        skills::changed(old, new, &moves, counted).into_iter().partition(is_unchecked);
    Comparison {
        skills,
        has_new_config: !old.config.asks_the_same(&new.config),
        unchecked: unchecked.into_iter().map(|skill| skill.name).collect(),
        findings,
        mended,
        remaining,
        runs,
        stopped,
        set_up: set_up::line(new.analysis),
        old_set_up: (old.analysis.placement() != new.analysis.placement() && !old.parts.is_empty())
            .then(|| set_up::line(old.analysis)),
    }
}
