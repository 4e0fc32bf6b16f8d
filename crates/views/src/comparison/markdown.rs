//! A summary as a comment on a pull request.

use skillpeek_source::printable::printable;
use skillpeek_source::t;

use super::summary::{Detail, Point, Summary, Tone};
use crate::diff::{Kind, Line};
use crate::report::{capped, code, folded, message};

/// More skills than this are folded away.
const MOST_OPEN: usize = 3;
/// Of one entry, so that one skill leaves room for the next.
const MOST_LINES: usize = 6;
/// Of one sentence, for the same reason.
const MOST_BYTES: usize = 1_500;

/// `above` is the way to the folder from where the reader's paths start, with its slash.
pub fn markdown(summary: &Summary, above: &str) -> String {
    let items = |points: &[Point]| Vec::from_iter(points.iter().map(|point| item(point, above)));
    let mut out = format!("## Skillpeek\n\n**{}{}**\n", sign(summary.tone), summary.headline);
    if !summary.points.is_empty() {
        out += &format!("\n{}", capped(&items(&summary.points)));
    }
    let details = summary.details.iter().map(|it| format!("\n{}{}", heading(it, above), items(&it.points).concat()));
    let details = Vec::from_iter(details);
    out += &match details.len() {
        ..=MOST_OPEN => capped(&details),
        count => folded(t!(count => "{count} changed skill" | "{count} changed skills"), &capped(&details)),
    };
    if !summary.elsewhere.is_empty() {
        out += &format!("\n**{}**\n\n{}", t!("Elsewhere"), capped(&items(&summary.elsewhere)));
    }
    format!("{out}\n{}\n", words(&summary.closing.to_string()))
}

fn sign(tone: Tone) -> &'static str {
    match tone {
        Tone::Worse => "❌ ",
        Tone::Notable => "⚠️ ",
        Tone::Better => "✅ ",
        Tone::Plain => "",
    }
}

fn words(sentence: &str) -> String {
    let end = sentence.floor_char_boundary(MOST_BYTES);
    message(&sentence[..end]) + if end < sentence.len() { "…" } else { "" }
}

fn item(Point { tone, text, quote, place }: &Point, above: &str) -> String {
    let place = place.iter().map(|(path, line)| match line {
        Some(line) => format!(" ({})", code(&format!("{above}{path}:{line}"))),
        None => format!(" ({})", code(&format!("{above}{path}"))),
    });
    let quote = quote.iter().filter(|quote| !quote.trim().is_empty()).map(|quote| format!(" {}", code(quote)));
    format!("- {}{}{}\n", sign(*tone), words(&text.to_string()), quote.chain(place).collect::<String>())
}

fn heading(Detail { path, change, entry, .. }: &Detail, above: &str) -> String {
    let title = format!("**{}** {}\n\n", code(&format!("{above}{path}")), words(&change.to_string()));
    // Each line opens with its sign, so none can close the fence.
    let line = |line: &Line| {
        let text: String = line.pieces.iter().map(|(text, _)| &**text).collect();
        let end = text.floor_char_boundary(MOST_BYTES / 2);
        let sign = if line.kind == Kind::Removed { '-' } else { '+' };
        format!("{sign} {}{}\n", printable(&text[..end]), if end < text.len() { "…" } else { "" })
    };
    let side = |kind| entry.iter().filter(move |line| line.kind == kind).take(MOST_LINES / 2).map(line);
    let lines: String = side(Kind::Removed).chain(side(Kind::Added)).collect();
    if lines.is_empty() { title } else { format!("{title}```diff\n{lines}```\n\n") }
}
