//! Counts, signs and shares.

use leptos::prelude::*;
use skillpeek_checks::lint::Severity;
use skillpeek_harness::Outcome;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_views::{Grade, Tone};

use crate::say::say;

/// A token count as text. Nothing at all is no estimate.
pub fn count(tokens: Tokens, basis: Basis) -> String {
    if tokens == Some(0) { "0".to_owned() } else { basis.format(tokens).to_string() }
}

pub fn tokens_in_words(tokens: Tokens, basis: Basis) -> String {
    say!(tokens.unwrap_or(0) => "{figure} token" | "{figure} tokens", figure = count(tokens, basis))
}

pub fn counted_by(basis: Basis) -> String {
    say!("Tokens: {tokenizer}", tokenizer = basis.label())
}

/// A token count that says on hover which tokenizer made it.
#[component]
pub fn Count(tokens: Tokens, basis: Basis) -> impl IntoView {
    view! { <span class="count" title=counted_by(basis)>{count(tokens, basis)}</span> }
}

/// A sign for an outcome. Put the outcome in words beside it.
#[component]
pub fn OutcomeSign(grade: Grade) -> impl IntoView {
    let sign = match grade.outcome {
        _ if grade.tone == Tone::Good => "✓",
        Outcome::Whole | Outcome::Altered | Outcome::Cut | Outcome::NameOnly => "◐",
        Outcome::Hidden => "○",
        Outcome::Deferred => "◌",
        Outcome::Unknown => "?",
        Outcome::Dropped | Outcome::NotFound => "✗",
    };
    let class = match grade.tone {
        Tone::Good => "sign good",
        Tone::Neutral => "sign muted",
        Tone::Warn => "sign warn",
        Tone::Bad => "sign bad",
    };
    view! { <span class=class aria-hidden="true">{sign}</span> }
}

/// A share of a whole as a CSS width.
pub fn percent(part: usize, whole: usize) -> String {
    format!("{}%", (part as u64 * 100).div_ceil(whole.max(1) as u64).min(100))
}

/// The class that colours it, and the sign.
pub fn severity_sign(severity: Severity) -> (&'static str, &'static str) {
    match severity {
        Severity::Error => ("bad", "✗"),
        Severity::Warning => ("warn", "!"),
        Severity::Hint => ("muted", "i"),
    }
}
