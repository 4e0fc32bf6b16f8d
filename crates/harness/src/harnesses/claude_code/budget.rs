//! The catalog's budget, in terminal columns. Descriptions are sent whole or not at all, and names always.

use skillpeek_source::sentence::Sentence;

use super::clean::width;
use super::settings::Config;
use crate::prelude::*;

pub struct BundledSkill {
    pub name: &'static str,
    /// Of its entry, in columns.
    width: usize,
    size: Size,
}

/// Every other bundled skill keeps its description whatever the budget.
const UNPROTECTED: [&str; 2] = ["init", "security-review"];

/// The variable that overrules the share of the window.
const FIXED_LIMIT: &str = "SLASH_COMMAND_TOOL_CHAR_BUDGET";

/// They come last.
#[rustfmt::skip]
pub static BUNDLED: &[BundledSkill] = &[
    BundledSkill { name: "dataviz", width: 1447, size: Size { bytes: 1459, o200k: 332, claude: 496, claude_3: 346 } },
    BundledSkill { name: "update-config", width: 707, size: Size { bytes: 707, o200k: 154, claude: 239, claude_3: 170 } },
    BundledSkill { name: "keybindings-help", width: 248, size: Size { bytes: 248, o200k: 58, claude: 98, claude_3: 68 } },
    BundledSkill { name: "code-review", width: 1075, size: Size { bytes: 1075, o200k: 259, claude: 353, claude_3: 272 } },
    BundledSkill { name: "simplify", width: 188, size: Size { bytes: 190, o200k: 42, claude: 66, claude_3: 45 } },
    BundledSkill { name: "fewer-permission-prompts", width: 191, size: Size { bytes: 191, o200k: 38, claude: 68, claude_3: 47 } },
    BundledSkill { name: "loop", width: 344, size: Size { bytes: 344, o200k: 91, claude: 131, claude_3: 97 } },
    BundledSkill { name: "claude-api", width: 1184, size: Size { bytes: 1196, o200k: 322, claude: 490, claude_3: 364 } },
    BundledSkill { name: "workflow-authoring", width: 252, size: Size { bytes: 252, o200k: 50, claude: 77, claude_3: 53 } },
    BundledSkill { name: "run", width: 368, size: Size { bytes: 368, o200k: 81, claude: 112, claude_3: 85 } },
    BundledSkill { name: "plugin-authoring", width: 275, size: Size { bytes: 275, o200k: 67, claude: 96, claude_3: 69 } },
    BundledSkill { name: "init", width: 67, size: Size { bytes: 67, o200k: 15, claude: 25, claude_3: 16 } },
    BundledSkill { name: "security-review", width: 90, size: Size { bytes: 90, o200k: 16, claude: 22, claude_3: 17 } },
];

/// The limit, how it comes about, and the setting behind it.
fn limit<'c>(context: Context, config: &'c Config) -> (usize, Sentence, Option<Setting<'c>>) {
    if let Some((columns, setting)) = config.amount(FIXED_LIMIT) {
        return (columns as usize, t!("What `{name}` sets.", name = setting.key), Some(setting));
    }
    let ((window, window_setting), fraction) = (config.window(context), config.get("skillListingBudgetFraction"));
    let share = fraction.and_then(|fraction| fraction.as_number()).unwrap_or(0.01);
    let columns = columns_per_token(context);
    let percent = js::number((share * 1e8).round() / 1e6);
    let rule = t!("{percent}% of the {window}-token window, at {columns} columns a token.", percent, window, columns);
    ((f64::from(window) * f64::from(columns) * share) as usize, rule, fraction.or(window_setting))
}

fn columns_per_token(context: Context) -> u32 {
    if context.model.tokenizer == Some(TokenizerId::Claude3) { 4 } else { 3 }
}

/// The setting that gives a limit of at least `wanted`.
fn enough(context: Context, config: &Config, wanted: usize) -> Option<String> {
    if config.amount(FIXED_LIMIT).is_some() {
        return Some(format!(r#""{FIXED_LIMIT}": "{wanted}""#));
    }
    let whole = config.window(context).0 as usize * columns_per_token(context) as usize;
    let thousandths = (wanted * 1000).checked_div(whole)? + 1;
    (thousandths <= 1000).then(|| format!(r#""skillListingBudgetFraction": {}"#, thousandths as f64 / 1000.0))
}

/// One line's widths, each with its line end.
struct Line {
    short: usize,
    whole: usize,
    /// Those with more get their descriptions first.
    score: f64,
    is_whole: bool,
}

impl Line {
    fn cost(&self) -> usize {
        if self.is_whole { self.whole } else { self.short }
    }
}

/// A bundled skill that is listed.
struct Listed {
    name: &'static str,
    /// Of its entry, unless a setting leaves only the name.
    entry: Option<(usize, Size)>,
}

fn bundled(config: &Config, found: &[Found]) -> Vec<Listed> {
    let is_replaced = |name: &str| found.iter().any(|skill| skill.name == name && !skill.is_hidden());
    let cap = config.get("skillListingMaxDescChars").and_then(|cap| cap.as_number()).unwrap_or(f64::MAX) as usize;
    let overrides = config.overrides();
    let listed = |&BundledSkill { name, width, size }: &BundledSkill| {
        let head = "- : ".len() + name.len();
        // Line ends count towards the cap, and have no width.
        let breaks: &[usize] = if name == "claude-api" { &[104, 817] } else { &[] };
        let entry = match width - head + breaks.len() > cap {
            true => (head + cap - breaks.partition_point(|at| at + 1 < cap), size.cut_to(head + cap - 1 + "…".len())),
            false => (width, size),
        };
        match overrides.get(name).and_then(|setting| setting.text()) {
            Some("off" | "user-invocable-only") => None,
            chosen => Some(Listed { name, entry: (chosen != Some("name-only")).then_some(entry) }),
        }
    };
    BUNDLED.iter().filter(|it| config.has_bundled(it.name) && !is_replaced(it.name)).filter_map(listed).collect()
}

pub fn fit(builder: &mut CatalogBuilder, config: &Config, found: Vec<Found>, aliases: &[Option<String>]) {
    let context = builder.context;
    let ((limit, rule, setting), scores) = (limit(context, config), config.scores(context.trial.now));
    let score = |name: &str| scores.get(name).copied().unwrap_or_default();
    let head = |(skill, alias): (&Found, &Option<String>)| match alias {
        Some(alias) if !skill.has(Cause::SwitchedOff) => format!("- {} ({alias})", skill.name),
        _ => format!("- {}", skill.name),
    };
    let heads: Vec<String> = found.iter().zip(aliases).map(head).collect();
    let own = found.iter().zip(&heads).filter(|(skill, _)| !skill.is_hidden()).map(|(skill, head)| {
        let is_favoured = context.trial.often_used.contains(context.contents.linked.own_path(skill.path));
        let short = width(head) + 1;
        let whole = if skill.has(Cause::SwitchedOff) { short } else { short + 2 + width(&skill.reading.shown.text) };
        Line { short, whole, score: if is_favoured { f64::MAX } else { score(&skill.name) }, is_whole: false }
    });
    let mut lines: Vec<Line> = own.collect();
    let (listed, bundled) = (lines.len(), bundled(config, &found));
    for Listed { name, entry } in &bundled {
        let bare = "- \n".len() + name.len();
        let whole = entry.map_or(bare, |(width, _)| width + 1);
        let short = if UNPROTECTED.contains(name) { bare } else { whole };
        lines.push(Line { short, whole, score: score(name), is_whole: false });
    }

    // The last line has no line end.
    let mut used = lines.iter().map(|line| line.short).sum::<usize>().saturating_sub(1);
    let mut by_score = Vec::from_iter(&mut lines);
    by_score.sort_by(|a, b| b.score.total_cmp(&a.score));
    for line in by_score {
        line.is_whole = line.whole == line.short || used + line.whole - line.short <= limit;
        used += line.cost() - line.short;
    }

    let mut own_lines = lines.iter();
    for (mut skill, head) in found.into_iter().zip(heads) {
        let entry = (!skill.is_hidden()).then(|| own_lines.next()).flatten().map(|line| {
            let (cost, is_used) = (line.cost(), line.score > 0.0);
            if cost > line.short {
                return Entry { cost, is_used, ..skill.entry(&format!("{head}: "), "") };
            } else if !line.is_whole {
                skill.note(Cause::Budget, Outcome::NameOnly, t!("the catalog has no room for its description"));
            }
            Entry { cost, is_used, ..skill.entry_with(&head, "", "", "") }
        });
        builder.settle(skill, entry);
    }
    for (Listed { name, entry }, line) in bundled.iter().zip(&lines[listed..]) {
        let mut message = Message::default();
        builder.frame.bundled_entry(match entry.filter(|_| line.is_whole) {
            Some((_, size)) => message.text("\n").prose(t!("A bundled skill"), size),
            None => message.text("\n- ").text(name),
        });
    }
    let past = t!(
        "Past that every name is still sent, and each description that fits whole, those of the most used skills first."
    );
    let wanted = lines.iter().map(|line| line.whole).sum::<usize>().saturating_sub(1);
    builder.catalog.budget = Some(Budget {
        limit,
        unit: t!("columns"),
        used,
        wanted,
        enough: enough(context, config, wanted).filter(|_| wanted > limit),
        bundled: lines[listed..].iter().map(Line::cost).sum::<usize>().saturating_sub(1),
        rule: Sentence::paragraph([rule, past]),
        set_at: setting.map(Setting::spot),
    });
}
