//! How the user has sorted, filtered and grouped the library.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_harness::Harness;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Column {
    #[default]
    Name,
    Outcome(Harness),
    Always,
    OnActivation,
    OnDemand,
    Findings,
}

/// Links store this, so a field may be added but never renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrangement {
    /// Names sort upwards; every other column puts the largest or the worst first.
    pub sort: Column,
    pub reversed: bool,
    pub filter: String,
    /// Only what has an error, a warning or a loss.
    pub troubled: bool,
    /// One list, not a group for each plugin.
    pub flat: bool,
    /// The graph leaves out what is only mentioned.
    pub calls_only: bool,
}

impl Arrangement {
    /// Sorts by `column`, or turns that order round. A ranking is one list: in groups, the second worst would lie below all of
    /// the worst one's plugin.
    pub fn sort_by(&mut self, column: Column) {
        self.flat |= column != self.sort && column != Column::Name;
        (self.sort, self.reversed) = (column, self.sort == column && !self.reversed);
    }

    /// Each word of the filter must be in one of `texts`, whatever its case.
    pub(super) fn admits(&self, texts: &[&str], is_troubled: bool) -> bool {
        let matches = || {
            let text = texts.join("\n").to_lowercase();
            self.filter.to_lowercase().split_whitespace().all(|word| text.contains(word))
        };
        (is_troubled || !self.troubled) && (self.filter.is_empty() || matches())
    }
}

/// Rows are named by their place in the report that holds them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// `name` is `None` for the rows that are in no plugin.
    Plugin {
        name: Option<String>,
        rows: Vec<usize>,
    },
    Row(usize),
}

/// A plugin stands where its first row would.
pub(super) fn lines(rows: Vec<(usize, Option<&str>)>, by_plugin: bool) -> Vec<Line> {
    let (mut groups, mut places) = (Vec::<(Option<&str>, Vec<usize>)>::new(), FxHashMap::<&str, usize>::default());
    for (row, plugin) in rows {
        let plugin = plugin.filter(|_| by_plugin);
        let place = *places.entry(plugin.unwrap_or_default()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((plugin, Vec::new()));
        }
        groups[place].1.push(row);
    }
    let mut lines = Vec::new();
    for (name, rows) in groups {
        lines.extend(by_plugin.then(|| Line::Plugin { name: name.map(String::from), rows: rows.clone() }));
        lines.extend(rows.into_iter().map(Line::Row));
    }
    lines
}
