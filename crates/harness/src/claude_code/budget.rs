//! The catalog's budget, in terminal columns. Descriptions are sent whole or not at all, and names always.

use skillpeek_source::format::thousands;

use super::clean::width;
use crate::listing::{Found, Listing};
use crate::message::Fixed;
use crate::{Budget, Catalog, Cause, Entry, Harness, Outcome, Settings, TokenizerId};

pub struct Bundled {
    pub name: &'static str,
    width: usize,
    /// It keeps its description whatever the budget.
    is_protected: bool,
    pub entry: Fixed,
}

const fn bundled(name: &'static str, width: usize, is_protected: bool, bytes: usize, tokens: [usize; 3]) -> Bundled {
    Bundled { name, width, is_protected, entry: Fixed("A bundled skill", bytes, tokens) }
}

/// They come last.
pub static BUNDLED: [Bundled; 13] = [
    bundled("dataviz", 1447, true, 1459, [332, 496, 346]),
    bundled("update-config", 707, true, 707, [154, 239, 170]),
    bundled("keybindings-help", 248, true, 248, [58, 98, 68]),
    bundled("code-review", 1075, true, 1075, [259, 353, 272]),
    bundled("simplify", 188, true, 190, [42, 66, 45]),
    bundled("fewer-permission-prompts", 191, true, 191, [38, 68, 47]),
    bundled("loop", 344, true, 344, [91, 131, 97]),
    bundled("claude-api", 1184, true, 1196, [322, 490, 364]),
    bundled("workflow-authoring", 252, true, 252, [50, 77, 53]),
    bundled("run", 368, true, 368, [81, 112, 85]),
    bundled("plugin-authoring", 275, true, 275, [67, 96, 69]),
    bundled("init", 67, false, 67, [15, 25, 16]),
    bundled("security-review", 90, false, 90, [16, 22, 17]),
];

impl Bundled {
    fn short_width(&self) -> usize {
        if self.is_protected { self.width } else { "- ".len() + self.name.len() }
    }
}

/// How many columns it reckons to a token.
fn columns_per_token(settings: &Settings) -> u64 {
    if Harness::ClaudeCode.model(settings).tokenizer == Some(TokenizerId::Claude3) { 4 } else { 3 }
}

/// One line's widths, each with its line end.
struct Line {
    short: usize,
    whole: usize,
    is_favoured: bool,
    is_whole: bool,
}

pub fn fit(listing: &mut Listing, found: Vec<Found>, aliases: &[Option<String>]) {
    let settings = listing.installation.settings;
    let window = Harness::ClaudeCode.window(settings);
    let limit = (u64::from(window) * columns_per_token(settings) / 100) as usize;
    let head = |(skill, alias): (&Found, &Option<String>)| match alias {
        Some(alias) => format!("- {} ({alias})", skill.name),
        None => format!("- {}", skill.name),
    };
    let heads: Vec<String> = found.iter().zip(aliases).map(head).collect();
    let own = found.iter().zip(&heads).filter(|(skill, _)| !skill.is_hidden()).map(|(skill, head)| {
        let (short, is_favoured) = (width(head) + 1, settings.often_used.contains(skill.path));
        Line { short, whole: short + 2 + width(&skill.reading.shown.text), is_favoured, is_whole: false }
    });
    let mut lines: Vec<Line> = own.collect();
    let listed = lines.len();
    let replaces = |name: &str| found.iter().any(|skill| skill.name == name && !is_path_scoped(&skill.reasons));
    for bundled in BUNDLED.iter().filter(|bundled| !replaces(bundled.name)) {
        lines.push(Line {
            short: bundled.short_width() + 1,
            whole: bundled.width + 1,
            is_favoured: false,
            is_whole: false,
        });
    }

    // The last line has no line end.
    let mut used = lines.iter().map(|line| line.short).sum::<usize>().saturating_sub(1);
    for is_favoured in [true, false] {
        for line in lines.iter_mut().filter(|line| line.is_favoured == is_favoured) {
            line.is_whole = line.whole == line.short || used + line.whole - line.short <= limit;
            used += if line.is_whole { line.whole - line.short } else { 0 };
        }
    }

    let cost = |line: &Line| if line.is_whole { line.whole } else { line.short };
    let mut own_lines = lines.iter();
    for (mut skill, head) in found.into_iter().zip(heads) {
        let entry = (!skill.is_hidden()).then(|| own_lines.next()).flatten().map(|line| {
            if line.is_whole {
                return Entry { cost: cost(line), ..skill.entry(&format!("{head}: "), "") };
            }
            skill.note(Cause::Budget, Outcome::NameOnly, "the catalog has no room for its description");
            Entry { cost: cost(line), ..skill.entry_with(&head, "", "", "") }
        });
        listing.settle(skill, entry);
    }
    listing.catalog.budget = Some(Budget {
        limit,
        unit: "columns".into(),
        used,
        wanted: lines.iter().map(|line| line.whole).sum::<usize>().saturating_sub(1),
        bundled: lines[listed..].iter().map(cost).sum::<usize>().saturating_sub(1),
        rule: format!(
            "1% of the {}-token window, at {} columns a token. Past that every name is still sent, and each description \
             that fits whole, those of the most used skills first.",
            thousands(window),
            columns_per_token(settings)
        ),
    });
}

/// Such a skill is not there until a matching file is read.
fn is_path_scoped(reasons: &[crate::Reason]) -> bool {
    reasons.iter().any(|reason| reason.cause == Cause::PathScoped)
}

/// The bundled skills that none of the folder's replaces, and whether each keeps its description.
pub fn bundled_as_sent(catalog: &Catalog) -> Vec<(&'static Bundled, bool)> {
    let replaces = |name| {
        catalog.verdicts.values().any(|skill| skill.name.as_deref() == Some(name) && !is_path_scoped(&skill.reasons))
    };
    let sent: Vec<&Bundled> = BUNDLED.iter().filter(|bundled| !replaces(bundled.name)).collect();
    let Some(budget) = &catalog.budget else { return Vec::new() };
    let mut used = budget.used - budget.bundled
        + sent.iter().map(|bundled| bundled.short_width() + 1).sum::<usize>().saturating_sub(1);
    let restore = |bundled: &'static Bundled| {
        let rise = bundled.width - bundled.short_width();
        let is_whole = rise == 0 || used + rise <= budget.limit;
        used += if is_whole { rise } else { 0 };
        (bundled, is_whole)
    };
    sent.into_iter().map(restore).collect()
}
