//! The analysis as Markdown, for a pull request.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use skillpeek_checks::audit::{Audit, Group};
use skillpeek_checks::lint::{self, Config, Finding, Severity};
use skillpeek_checks::{Analysis, audit};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Harness, Skill, set_up};
use skillpeek_source::printable::printable;
use skillpeek_source::sentence::{Hole, Phrase, Sentence};
use skillpeek_source::t;

use crate::overview::{self, Arrival, Loss, Overview, RuleGroup, SkillName, Spread, Weight, Weights};
use crate::{FindingCounts, Grade, grade, levels};

/// GitHub takes 65,536 characters in a comment. There are six lists: causes, skills, rules, findings, hints and the audit.
const MOST_BYTES_IN_A_LIST: usize = 10_000;
const LEGEND: Phrase = Phrase(
    "Tokens are counted as each harness's model counts them: ≈ marks an estimate, and Claude's tokenizer is an \
     unofficial reconstruction.",
);
/// In each section of the audit.
const MOST_FACTS: usize = 20;
/// In a section of what nobody is asked about.
const MOST_BY_THEMSELVES: usize = 100;

/// Of the causes of loss and of the rules, how many stand above the fold.
const MOST_ROWS: usize = 5;
/// The longest bar, in characters.
const BAR: usize = 20;

/// One skill's report, or with `None` the whole folder's.
pub fn markdown(analysis: &Analysis, skill: Option<&Skill>) -> String {
    markdown_under(lint::config(analysis), analysis, skill, overview::in_turn)
}

/// The same under a config that is not the folder's own.
pub fn markdown_under(config: Config, analysis: &Analysis, skill: Option<&Skill>, spread: Spread) -> String {
    match (skill, analysis.skills()) {
        (Some(one), _) | (None, [one]) => of_skill(config, analysis, one, skill.is_none()),
        _ => of_library(config, analysis, spread),
    }
}

fn of_skill(config: Config, analysis: &Analysis, skill: &Skill, with_folder: bool) -> String {
    let linter = lint::linter(analysis, config);
    let mut findings = if with_folder { linter.folder() } else { Vec::new() };
    let checked = if with_folder { linter.own_skills() } else { vec![skill] };
    findings.extend(checked.into_iter().flat_map(|skill| linter.skill(skill)));
    let findings = linter.gather(findings);
    let (counts, [troubles, hints]) = (FindingCounts::of(&findings), finding_lists(analysis, findings));
    let troubles = if troubles.is_empty() { troubles } else { format!("\n{troubles}") };
    let (title, set_up) = (text(&skill.name), message(&set_up::line(analysis).to_string()));
    let (table, heading) = (skill_table(analysis, skill, linter.harnesses()), findings_heading(counts));
    let inventory = inventory(audit::audit(analysis, Some(skill).filter(|_| !with_folder)), false);
    format!("## Skillpeek: {title}\n\n{set_up}\n\n{table}\n{LEGEND}\n\n{heading}{troubles}{hints}\n{inventory}")
}

fn of_library(config: Config, analysis: &Analysis, spread: Spread) -> String {
    let harness = lint::linter(analysis, config.clone()).harnesses().first().copied().unwrap_or_default();
    let (surveyed, audited) = (OnceLock::new(), OnceLock::new());
    let survey = || surveyed.get_or_init(|| overview::survey(config.clone(), analysis, harness, spread));
    let audit = || audited.get_or_init(|| inventory(audit::audit(analysis, None), true));
    spread(2, &|at| if at == 0 { _ = survey() } else { _ = audit() });
    let (Overview { contents, caveats, headline, arrivals, losses, counts, groups, weights, .. }, findings) = survey();
    let set_up = Sentence::paragraph([set_up::line(analysis), caveats.clone()]);
    let [troubles, hints] = finding_lists(analysis, findings.clone());
    let troubles = if troubles.is_empty() { troubles } else { folded(t!("Every error and warning"), &troubles) };
    [
        format!("## Skillpeek: {contents}\n\n**{headline}** {}\n\n", message(&set_up.to_string())),
        arrival_table(arrivals),
        loss_list(losses),
        outcome_table(analysis, arrivals, losses),
        format!("\n{}{}{troubles}{hints}", findings_heading(*counts), rule_table(groups)),
        weight_table(weights),
        format!("\n{LEGEND}\n\n{}", audit()),
    ]
    .concat()
}

/// With `folds`, only each section's count stands above the fold.
fn inventory(audit: Audit, folds: bool) -> String {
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
    let mut body = format!("{}\n{closing}", capped(&lines));
    if folds && !lines.is_empty() {
        let shown = audit.groups.iter().filter(|group| !group.facts.is_empty());
        let count = |group: &Group| t!("{heading}: {total}", heading = group.section.title(), total = group.total());
        body = folded(Sentence::separated(shown.map(count), " · "), body.trim());
    }
    format!("### {}\n\n{opening}\n{body}", t!("Before you install")).trim_end().to_owned() + "\n"
}

fn skill_table(analysis: &Analysis, skill: &Skill, harnesses: &[Harness]) -> String {
    let tree = analysis.tree(skill);
    let mut table = row([t!("Harness"), t!("Verdict"), t!("Always"), t!("On activation"), t!("On demand")]);
    table += "|---|---|--:|--:|--:|\n";
    for &harness in harnesses {
        let Some(verdict) = analysis.catalog(harness).verdicts.get(&skill.path) else { continue };
        let levels = levels::levels(analysis, harness, skill, &tree);
        let [always, activated, demanded] = [levels.always, levels.on_activation, levels.on_demand]
            .map(|tokens| count(tokens, analysis.meter(harness).basis));
        let reason = verdict.main_reason().map(|reason| {
            let masked = audit::masked_quote(analysis.folder.files.get(&skill.path), &reason.message.to_string());
            Sentence::verbatim(message(&masked))
        });
        let outcome = match verdict.loss().is_none() && Grade::of(analysis, harness, &skill.path).is_still_listed {
            true => Sentence::verbatim(message(&grade::still_listed(harness).to_string())),
            false => Sentence::separated([verdict.outcome.label().fill()].into_iter().chain(reason), ": "),
        };
        table += &row([release(harness), outcome, always, activated, demanded]);
    }
    table
}

fn arrival_table(arrivals: &[Arrival]) -> String {
    let is_apart = arrivals.iter().any(|arrival| arrival.judges_plugins_apart);
    let always = if is_apart { t!("Always, for the fullest plugin") } else { t!("Always") };
    let has_manual = arrivals.iter().any(|arrival| arrival.manual_only + arrival.still_listed > 0);
    let head = [t!("Harness"), t!("Listed"), t!("In part"), t!("Lost"), t!("Set aside"), always];
    let mut table = row(head.into_iter().chain(has_manual.then(|| t!("Manual-only"))));
    table += &format!("|---|--:|--:|--:|--:|--:|{}\n", if has_manual { "---|" } else { "" });
    for arrival @ &Arrival { harness, listed, in_part, lost, aside, names_only, always, basis, .. } in arrivals {
        let listed = if names_only { t!("{listed} by name", listed) } else { listed.fill() };
        let manual = [
            (arrival.manual_only > 0).then(|| t!("{skills} hidden", skills = arrival.manual_only)),
            (arrival.still_listed > 0).then(|| t!("{skills} still listed", skills = arrival.still_listed)),
        ];
        let cells = [release(harness), listed, in_part.fill(), lost.fill(), aside.fill(), count(always, basis)];
        table += &row(cells.into_iter().chain(has_manual.then(|| Sentence::list(manual.into_iter().flatten()))));
    }
    for Arrival { harness, .. } in arrivals.iter().filter(|arrival| arrival.names_only) {
        table += &format!("\n{}\n", t!("By default, {harness} lists every skill by its name alone.", harness));
    }
    table
}

fn loss_list(losses: &[Loss]) -> String {
    let item = |loss: &Loss| {
        let effects = Sentence::separated(loss.effects.iter().map(|effect| loss.words(effect)), "; ");
        let about = message(&loss.detail.to_string());
        let skills = t!(loss.skills.len() => "{count} skill" | "{count} skills");
        format!("- **{}** ({skills}): {effects}. {about}\n", loss.title)
    };
    match losses {
        [] => String::new(),
        _ => format!(
            "\n### {}\n\n{}",
            t!("What does not arrive"),
            first_rows("", &Vec::from_iter(losses.iter().map(item)))
        ),
    }
}

/// Each skill that some cause hits, folded.
fn outcome_table(analysis: &Analysis, arrivals: &[Arrival], losses: &[Loss]) -> String {
    let paths = BTreeSet::from_iter(losses.iter().flat_map(|loss| &loss.skills).map(|(skill, _)| &skill.path));
    let skill_row = |path: &&String| {
        let outcomes = arrivals.iter().map(|it| Grade::of(analysis, it.harness, path).label().fill());
        row([text(path).fill()].into_iter().chain(outcomes))
    };
    let head = row([t!("Skill")].into_iter().chain(arrivals.iter().map(|it| it.harness.fill())));
    let rows = capped(&Vec::from_iter(paths.iter().map(skill_row)));
    let title =
        t!(paths.len() => "{count} skill not listed whole everywhere" | "{count} skills not listed whole everywhere");
    let table = format!("{head}|---|{}\n{rows}", "---|".repeat(arrivals.len()));
    if paths.is_empty() { String::new() } else { folded(title, &table) }
}

fn rule_table(groups: &[RuleGroup]) -> String {
    let group_row = |RuleGroup { key, findings, files, places, fixable, advice, .. }: &RuleGroup| {
        let command = format!("skillpeek lint --fix --rule {}", key.rule);
        let fix = (*fixable > 0).then(|| t!("`{command}` fixes {fixable} of {places}.", command, fixable, places));
        let advice = Sentence::paragraph([advice.clone()].into_iter().chain(fix)).to_string();
        let found = FindingCounts::words(key.severity, *findings);
        row([code(&key.rule).fill(), found, files.fill(), message(&advice).fill()])
    };
    let rows = Vec::from_iter(groups.iter().filter(|group| group.key.severity != Severity::Hint).map(group_row));
    let head = row([t!("Rule"), t!("Found"), t!("Files"), t!("What to do")]) + "|---|---|--:|---|\n";
    if rows.is_empty() { String::new() } else { format!("\n{}", first_rows(&head, &rows)) }
}

fn weight_table(Weights { harness, basis, heaviest, median }: &Weights) -> String {
    let Some(most) = heaviest.first().and_then(|first| first.levels.on_activation) else { return String::new() };
    let weight_row = |Weight { skill, levels }: &Weight| {
        let bar = "█".repeat((levels.on_activation.unwrap_or(0) * BAR).div_ceil(most));
        row([skill_name(skill), count(levels.on_activation, *basis), bar.fill(), count(levels.on_demand, *basis)])
    };
    let head = row([
        t!("Skill"),
        t!("On activation"),
        t!("The median is {median}", median = count(*median, *basis)),
        t!("On demand"),
    ]);
    let rows = String::from_iter(heaviest.iter().take(MOST_ROWS).map(weight_row));
    format!("\n### {}\n\n{head}|---|--:|---|--:|\n{rows}", t!("The heaviest skills, in {harness}'s tokens", harness))
}

fn skill_name(SkillName { name, qualifier, .. }: &SkillName) -> Sentence {
    Sentence::verbatim(text(&qualifier.as_ref().map_or(name.clone(), |qualifier| format!("{name} ({qualifier})"))))
}

/// The first rows under `head`, and any others folded.
fn first_rows(head: &str, rows: &[String]) -> String {
    let (first, rest) = rows.split_at(if rows.len() > MOST_ROWS + 1 { MOST_ROWS } else { rows.len() });
    let title = t!(rest.len() => "{count} more cause" | "{count} more causes");
    let rest = if rest.is_empty() { String::new() } else { folded(title, &[head, &capped(rest)].concat()) };
    [head, &first.concat(), &rest].concat()
}

fn findings_heading(counts: FindingCounts) -> String {
    format!("### {}, {}\n", counts.label(Severity::Error), counts.label(Severity::Warning))
}

/// The errors and warnings, and the hints folded. Either may be empty.
fn finding_lists(analysis: &Analysis, mut findings: Vec<Finding>) -> [String; 2] {
    findings.iter_mut().for_each(|finding| finding.mask_keys(analysis.folder));
    let items = |severity: Severity, label: Sentence| -> Vec<String> {
        let item = |finding: &Finding| {
            let place = code(&format!("{}:{}", finding.path, finding.start.line));
            let words = message(format!("{} {}", finding.message, finding.help).trim_end());
            format!("- **{label}** {place} {words} ({})\n", code(&finding.rule))
        };
        findings.iter().filter(|finding| finding.severity == severity).map(item).collect()
    };
    let troubles = [items(Severity::Error, t!("Error")), items(Severity::Warning, t!("Warning"))].concat();
    let hints = items(Severity::Hint, t!("Hint"));
    [
        capped(&troubles),
        if hints.is_empty() {
            String::new()
        } else {
            folded(FindingCounts::words(Severity::Hint, hints.len()), &capped(&hints))
        },
    ]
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

fn count(tokens: Tokens, basis: Basis) -> Sentence {
    if tokens.is_some() { basis.format(tokens) } else { Sentence::verbatim("–") }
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
