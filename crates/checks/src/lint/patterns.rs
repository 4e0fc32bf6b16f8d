//! The paths and globs of a config.

use skillpeek_harness::ignore::{Dots, matches_glob_with};
use skillpeek_source::paths::{ancestors, inside};

/// Letter case is ignored, as it is on the disks where such a path gets typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Patterns(Vec<Pattern>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Pattern {
    /// Tried first, since a folder may well be called `[old]`.
    plain: String,
    glob: Option<String>,
    is_negated: bool,
}

impl Patterns {
    pub fn new(typed: &[String]) -> Self {
        let pattern = |typed: &String| {
            let whole = typed.to_lowercase().replace('\\', "/");
            let path = whole.strip_prefix('!').unwrap_or(&whole);
            let plain = path.trim_start_matches("./").trim_end_matches("/**").trim_matches('/').to_owned();
            let from = if path.trim_end_matches('/').contains('/') { "" } else { "**/" };
            let glob = plain.contains(['*', '?', '[', '{']).then(|| [from, &plain].concat());
            Pattern { plain, glob, is_negated: path.len() < whole.len() }
        };
        Self(typed.iter().map(pattern).collect())
    }

    /// The last pattern that matches the path, or a folder above it, decides.
    pub fn cover(&self, path: &str) -> bool {
        let path = if self.0.is_empty() { return false } else { path.to_lowercase() };
        let matches = |Pattern { plain, glob, .. }: &&Pattern| {
            let mut places = ancestors(&path).chain([path.as_str()]).filter(|at| !at.is_empty());
            !plain.is_empty() && (*plain == path || inside(plain, &path).is_some())
                || glob.as_ref().is_some_and(|glob| places.any(|at| matches_glob_with(glob, at, Dots::Matched)))
        };
        self.0.iter().rfind(matches).is_some_and(|pattern| !pattern.is_negated)
    }
}
