//! The analysis as Markdown, for a pull request.

use skillpeek_checks::audit::{Audit, Group};
use skillpeek_checks::lint::{self, Config, Finding, Severity};
use skillpeek_checks::{Analysis, audit};
use skillpeek_harness::meter::{Meter, Tokens};
use skillpeek_harness::{Harness, Outcome, Skill, Verdict, set_up};
use skillpeek_source::printable::printable;
use skillpeek_source::sentence::{Hole, Sentence};
use skillpeek_source::t;

use crate::{FindingCounts, levels};

/// GitHub takes 65,536 characters in a comment. There are four lists: skills, findings, hints and the audit.
const MOST_BYTES_IN_A_LIST: usize = 14_000;
/// In each section of the audit.
const MOST_FACTS: usize = 20;
/// In a section of what nobody is asked about.
const MOST_BY_THEMSELVES: usize = 100;

/// One skill's report, or with `None` the whole folder's.
pub fn markdown(analysis: &Analysis, skill: Option<&Skill>) -> String {
    markdown_under(lint::config(analysis), analysis, skill)
}

/// The same under a config that is not the folder's own.
pub fn markdown_under(config: Config, analysis: &Analysis, skill: Option<&Skill>) -> String {
    let mut harnesses = config.harnesses.clone().unwrap_or(Harness::REAL.to_vec());
    harnesses.retain(|harness| !analysis.settings.ignored_harnesses.contains(harness));
    let linter = lint::linter(analysis, config);
    let mut findings = if skill.is_some() { Vec::new() } else { linter.folder() };
    let skills = skill.map_or(analysis.skills(), std::slice::from_ref);
    let checked = skill.map_or_else(|| linter.own_skills(), |skill| vec![skill]);
    findings.extend(checked.into_iter().flat_map(|skill| linter.skill(skill)));
    let mut findings = linter.gather(findings);
    findings.iter_mut().for_each(|finding| finding.mask_keys(analysis.folder));
    let (title, tables) = match skills {
        [skill] => (text(&skill.name), skill_table(analysis, skill, &harnesses)),
        _ => (t!(skills.len() => "{count} skill" | "{count} skills").to_string(), library_tables(analysis, &harnesses)),
    };
    let legend = t!(
        "Tokens are counted as each harness's model counts them: ≈ marks an estimate, and Claude's tokenizer is an \
         unofficial reconstruction."
    );
    let set_up = message(&set_up::line(analysis).to_string());
    let (findings, inventory) = (finding_lists(&findings), inventory(audit::audit(analysis, skill)));
    format!("## Skillpeek: {title}\n\n{set_up}\n\n{tables}\n{legend}\n\n{findings}\n{inventory}")
}

fn inventory(audit: Audit) -> String {
    let audit = audit.shortened(|section| match section {
        _ if section.is_folded() => 0,
        _ if section.is_shown_whole() => MOST_BY_THEMSELVES,
        _ => MOST_FACTS,
    });
    let mut lines = Vec::new();
    for group @ Group { section, facts, more } in audit.groups.iter().filter(|group| !group.facts.is_empty()) {
        lines.push(format!("\n**{}** ({})\n\n", section.title(), group.total().fill()));
        lines.extend(facts.iter().map(|fact| {
            let about = [fact.label().map(Sentence::from).unwrap_or_default(), fact.does(), fact.note.clone()];
            let (about, indent) =
                (text(&Sentence::separated(about, ", ").to_string()), if fact.via.is_some() { "  " } else { "" });
            let place = code(&if fact.is_file() { fact.path.clone() } else { format!("{}:{}", fact.path, fact.line) });
            let quoted = if fact.is_file() { String::new() } else { format!(": {}", code(&fact.excerpt)) };
            format!("{indent}- {}{quoted}\n", format!("{place} {about}").trim_end())
        }));
        if *more > 0 {
            lines.push(format!("- {}\n", t!(*more => "… and {count} more." | "… and {count} more.")));
        }
    }
    let closing = Sentence::paragraph([audit.closing(), audit.folded()]);
    let [opening, closing] = [audit.opening(), closing].map(|sentence| message(&sentence.to_string()));
    format!("### {}\n\n{opening}\n{}\n{closing}", t!("Before you install"), capped(&lines)).trim_end().to_owned() + "\n"
}

fn skill_table(analysis: &Analysis, skill: &Skill, harnesses: &[Harness]) -> String {
    let tree = analysis.tree(skill);
    let mut table = row([t!("Harness"), t!("Verdict"), t!("Always"), t!("On activation"), t!("On demand")]);
    table += "|---|---|--:|--:|--:|\n";
    for &harness in harnesses {
        let Some(verdict) = analysis.catalog(harness).verdicts.get(&skill.path) else { continue };
        let levels = levels::levels(analysis, harness, skill, &tree);
        let [always, activated, demanded] = [levels.always, levels.on_activation, levels.on_demand]
            .map(|tokens| count(tokens, analysis.meter(harness)));
        let reason = verdict.main_reason().map(|reason| {
            let masked = audit::masked_quote(analysis.folder.files.get(&skill.path), &reason.message.to_string());
            Sentence::verbatim(message(&masked))
        });
        let outcome = Sentence::separated([verdict.outcome.label().fill()].into_iter().chain(reason), ": ");
        table += &row([release(harness), outcome, always, activated, demanded]);
    }
    table
}

fn library_tables(analysis: &Analysis, harnesses: &[Harness]) -> String {
    let outcome = |harness: Harness, skill: &Skill| {
        analysis.catalog(harness).verdicts.get(&skill.path).map_or(Outcome::NotFound, |verdict| verdict.outcome)
    };
    let is_default = |harness: Harness, skill: &Skill| {
        analysis.catalog(harness).verdicts.get(&skill.path).is_some_and(Verdict::is_harness_default)
    };
    let is_full = |harness, skill: &Skill| outcome(harness, skill) == Outcome::Whole || is_default(harness, skill);
    let is_apart = harnesses.iter().any(|&harness| analysis.sessions(harness).len() > 1);
    let always = if is_apart { t!("Always, for the fullest plugin") } else { t!("Always") };
    let mut tables = row([t!("Harness"), t!("Listed"), t!("Listed in part"), t!("Not listed"), always]);
    tables += "|---|--:|--:|--:|--:|\n";
    for &harness in harnesses {
        let (catalog, meter) = (&analysis.session(harness, None).catalog, analysis.meter(harness));
        let skills = analysis.skills();
        let whole = skills.iter().filter(|skill| is_full(harness, skill)).count();
        let listed = skills.iter().filter(|skill| outcome(harness, skill) <= Outcome::NameOnly).count();
        let [whole, partly, absent] = [whole, listed - whole, skills.len() - listed].map(|skills| skills.fill());
        let always = count(catalog.entries.iter().map(|entry| meter.text(&entry.text)).sum(), meter);
        tables += &row([release(harness), whole, partly, absent, always]);
    }
    for &harness in harnesses.iter().filter(|&&harness| analysis.skills().iter().any(|it| is_default(harness, it))) {
        tables += &format!("\n{}\n", t!("By default, {harness} lists every skill by its name alone.", harness));
    }
    let is_troubled = |skill: &&Skill| harnesses.iter().any(|&harness| !is_full(harness, skill));
    let skill_row = |skill: &Skill| {
        let outcomes = harnesses.iter().map(|&harness| outcome(harness, skill).label().fill());
        row([text(&skill.path).fill()].into_iter().chain(outcomes))
    };
    let rows: Vec<String> = analysis.skills().iter().filter(is_troubled).map(skill_row).collect();
    if !rows.is_empty() {
        let head = row([t!("Skill")].into_iter().chain(harnesses.iter().map(Hole::fill)));
        let table = format!("{head}|---|{}\n{}", "---|".repeat(harnesses.len()), capped(&rows));
        let title = t!(rows.len() =>
            "{count} skill not listed whole everywhere" | "{count} skills not listed whole everywhere"
        );
        tables += &folded(title, &table);
    }
    tables
}

fn finding_lists(findings: &[Finding]) -> String {
    let items = |severity: Severity, label: Sentence| -> Vec<String> {
        let item = |finding: &Finding| {
            let place = code(&format!("{}:{}", finding.path, finding.start.line));
            let words = message(format!("{} {}", finding.message, finding.help).trim_end());
            format!("- **{label}** {place} {words} ({})\n", code(&finding.rule))
        };
        findings.iter().filter(|finding| finding.severity == severity).map(item).collect()
    };
    let (errors, warnings) = (items(Severity::Error, t!("Error")), items(Severity::Warning, t!("Warning")));
    let hints = items(Severity::Hint, t!("Hint"));
    let counts = FindingCounts::of(findings);
    let mut lists = format!("### {}, {}\n", counts.label(Severity::Error), counts.label(Severity::Warning));
    if errors.len() + warnings.len() > 0 {
        lists += &format!("\n{}", capped(&[errors, warnings].concat()));
    }
    if !hints.is_empty() {
        lists += &folded(counts.label(Severity::Hint), &capped(&hints));
    }
    lists
}

/// As many whole lines as fit, and a count of the rest.
pub(crate) fn capped(lines: &[String]) -> String {
    let mut shown = String::new();
    for (at, line) in lines.iter().enumerate() {
        if shown.len() + line.len() > MOST_BYTES_IN_A_LIST {
            let rest = t!(lines.len() - at => "… and {count} more." | "… and {count} more.");
            return format!("{shown}\n{rest}\n");
        }
        shown += line;
    }
    shown
}

fn row(cells: impl IntoIterator<Item = Sentence>) -> String {
    format!("| {} |\n", Sentence::separated(cells, " | "))
}

pub(crate) fn folded(title: Sentence, body: &str) -> String {
    format!("\n<details><summary>{title}</summary>\n\n{body}\n</details>\n")
}

fn release(harness: Harness) -> Sentence {
    Sentence::verbatim(format!("{} {}", harness.title(), harness.profile().version))
}

fn count(tokens: Tokens, meter: Meter) -> Sentence {
    if tokens.is_some() { meter.basis.format(tokens) } else { Sentence::verbatim("–") }
}

/// One of our messages, which sets code in backticks and may quote the author anywhere.
pub(crate) fn message(message: &str) -> String {
    let parts: Vec<&str> = message.split('`').collect();
    // A `|` would end a table's cell even inside code, and stray backticks are the author's.
    if parts.len().is_multiple_of(2) || message.contains("``") || message.contains('|') {
        return text(message);
    }
    parts.iter().enumerate().map(|(at, part)| if at % 2 == 1 { code(part) } else { text(part) }).collect()
}

pub(crate) fn code(code: &str) -> String {
    let longest_run = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", printable(code))
}

/// Text that renders as itself and links to nothing.
fn text(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        match character {
            '|' => escaped += "&#124;",
            '\\' | '`' | '*' | '_' | '~' | '[' | ']' | '<' | '>' | '&' | '$' | '#' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
        // GitHub finds mentions, issues, addresses and emoji after it has undone escapes. A word joiner stops it.
        let (before, after) = text.split_at(at + character.len_utf8());
        let ends_with = |start: &str| {
            before.len() >= start.len()
                && before.as_bytes()[before.len() - start.len()..].eq_ignore_ascii_case(start.as_bytes())
        };
        if ["@", "#", ":", "www.", "gh-"].into_iter().any(ends_with) && !after.starts_with(' ') {
            escaped += "&#8288;";
        }
    }
    escaped
}
