//! What the disclosure tree shows to be amiss.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::markdown::{content, is_markdown};
use skillpeek_source::paths::{ancestors, file_name, join};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_source::words::{self, fold, lists};

use super::language::{Language, body_language};
use super::phrasing::{excerpt, like_others, some_of};
use super::rule::rules;
use super::subject::Subject;
use super::{Finding, Fix, Rule, Sample};
use crate::tree::{Breakage, Broken, Naming, Reference, Tree, Usage, is_for_people, is_instructions, local_path};

const GOOD: Sample =
    Sample::Files(&[("billing/SKILL.md", "…For a refund, read [this](references/refunds.md).\n"), REFUNDS]);
const REFUNDS: (&str, &str) = ("billing/references/refunds.md", "Refund within a week.\n");

rules! {
    RULES:

    DEAD_LINK = Error("dead-link") {
        summary: "A Markdown link leads to no file, or to one only if letter case is ignored.",
        origin: "The specification",
        bad: Files(&[("billing/SKILL.md", "…For a refund, read [this](references/Refunds.md).\n"), REFUNDS]),
        good: GOOD,
    }

    MISSING_FILE = Warning("missing-file") {
        summary: "A path that looks like one of the skill's own files leads to none.",
        origin: "The specification",
        bad: Files(&[("billing/SKILL.md", "…For a refund, read `references/refund.md`.\n"), REFUNDS]),
        good: GOOD,
    }

    DECOMPOSED_NAME = Warning("decomposed-name") {
        summary: "A path and its file's name look alike, but one stores its accents apart from their letters (NFD), as macOS does in a zip.",
        help: Phrase("Give the file a name in ASCII, or the very characters of the path."),
        origin: "Linux and Windows",
        bad: Files(&[
            ("billing/SKILL.md", "…For a refund, read [this](reçus.md).\n"),
            ("billing/rec\u{327}us.md", "Keep the receipt.\n"),
        ]),
        good: GOOD,
    }

    LEAVES_FOLDER = Warning("leaves-folder") {
        summary: "A path leads out of the skill's folder, so it dies when the skill is installed alone.",
        help: Phrase("Copy the file into the skill. To hand over to another skill, give its name instead of a path."),
        origin: "The specification",
        bad: Files(&[
            ("billing/SKILL.md", "…For a refund, read [this](../docs/refunds.md).\n"),
            ("docs/refunds.md", "Refund within a week.\n"),
        ]),
        good: GOOD,
    }

    NOT_READ = Warning("not-read") {
        summary: "An import has not brought a file's text, so nothing is known of it.",
        help: Phrase("Open the file to fetch it."),
        origin: "The GitHub import",
        bad: Files(&[("billing/SKILL.md (unread)", "…")]),
    }

    UNREACHED_FILE = Hint("unreached-file") {
        summary: "Nothing leads the model to a document or a script.",
        help: Phrase("Say in `SKILL.md` when to open or run each file, or remove it."),
        origin: "Advice",
        bad: Files(&[("billing/SKILL.md", "…"), REFUNDS]),
        good: GOOD,
    }

    DEEP_REFERENCE = Hint("deep-reference") {
        summary: "A document is reached only through two others, or from far down in one, where a model that skims does not look.",
        help: Phrase("Name each document in `SKILL.md`, with when to read it."),
        origin: "The specification's advice",
        bad: Files(&[
            ("billing/SKILL.md", "…For money that goes back, read `references/index.md`.\n"),
            ("billing/references/index.md", "«Money goes back in many ways.\n×100»For a refund, read `refunds.md`.\n"),
            REFUNDS,
        ]),
        good: GOOD,
    }

    WITHOUT_WHEN = Hint("reference-without-when") {
        summary: "A document is named with no word on when to read it.",
        origin: "Advice",
        bad: Files(&[
            ("billing/SKILL.md", "…Sort the invoices by date.\n\nSee `references/refunds.md`.\n"),
            REFUNDS,
        ]),
        good: GOOD,
    }
}

/// A generated index can hold thousands of dead links, and the first of them tell the story.
const MOST_BROKEN: usize = 100;
/// A model that only looks into a document reads about this many lines.
const SKIMMED_LINES: usize = 100;
const LONGEST_BARE_LINE: usize = 400;

pub(super) fn check(subject: &mut Subject) {
    let tree = subject.analysis.tree(subject.skill);
    let is_outside =
        |broken: &&Broken| broken.kind == Breakage::LeavesFolder && (broken.meant.is_some() || !broken.is_link);
    // A linked file's paths were written for where it really lies.
    let is_linked = |broken: &Broken| broken.path == subject.path && subject.folder.is_link(subject.path);
    // The model does not open a record for people unless the main file names it.
    let named = tree.edges.iter().filter(|edge| edge.from == subject.path && is_document(edge));
    let named: FxHashSet<&str> = named.map(|edge| &*edge.to).chain([subject.path]).collect();
    let is_met = |it: &&Broken| named.contains(&*it.path) || !is_for_people(local_path(subject.skill, &it.path));
    let (outside, mut dead): (Vec<&Broken>, Vec<&Broken>) =
        tree.broken.iter().filter(is_met).partition(|it| is_outside(it) && !is_linked(it));
    dead.retain(|broken| is_wanted(subject, broken));
    let causes = grouped(dead, |broken| match broken.kind {
        _ if is_linked(broken) => None,
        // Only in a link is the case safe to mend.
        Breakage::WrongCase => Some((broken.kind, &broken.cause, broken.is_link)),
        kind => Some((kind, &broken.cause, false)),
    });
    causes.iter().take(MOST_BROKEN).for_each(|all| dead_end(subject, all));
    let further: usize = causes.iter().skip(MOST_BROKEN).map(Vec::len).sum();
    if let Some(last) = subject.findings.last_mut().filter(|_| further > 0) {
        let more =
            t!(further => "So it is with {count} further reference." | "So it is with {count} further references.");
        last.message = Sentence::paragraph([last.message.clone(), more]);
    }
    leaving(subject, &outside);
    // What an unread file leads to is not known.
    let is_awaited = |path: &&String| subject.folder.files[*path].is_awaited(path);
    let reached = tree.files.iter().filter(|file| file.hops.is_some()).map(|file| &file.path);
    match reached.filter(is_awaited).map(String::as_str).collect::<Vec<_>>() {
        awaited if awaited.is_empty() => unreached(subject, &tree),
        awaited => not_read(subject, awaited.into_iter().filter(|path| is_markdown(path)).collect()),
    }
    deep(subject, &tree);
    without_when(subject, &tree);
}

pub(super) fn not_read(subject: &mut Subject, paths: Vec<&str>) {
    let Some(first) = paths.first() else { return };
    let names: Vec<&str> = paths.iter().map(|path| local_path(subject.skill, path)).collect();
    let message = t!(names.len() => "{names} has not been read, so it has not been checked." | "{names} have not been read, so they have not been checked.", names = some_of(&names));
    subject.report_in(first, NOT_READ.at(0..0, message));
}

/// The items that share a key, in the order that each key first comes.
pub(super) fn grouped<'a, T, K: Eq + Hash>(
    items: impl IntoIterator<Item = &'a T>,
    key: impl Fn(&'a T) -> K,
) -> Vec<Vec<&'a T>> {
    let (mut groups, mut places) = (Vec::<Vec<&T>>::new(), FxHashMap::default());
    for item in items {
        let at = *places.entry(key(item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(item);
    }
    groups
}

fn rule_of(dead: &Broken) -> &'static Rule {
    match dead.kind {
        Breakage::Decomposed => &DECOMPOSED_NAME,
        _ if dead.is_link && (dead.meant.is_none() || dead.near_match.is_some()) => &DEAD_LINK,
        _ => &MISSING_FILE,
    }
}

fn is_wanted(subject: &Subject, dead: &Broken) -> bool {
    subject.filter.wants(rule_of(dead), &dead.path, &dead.span)
}

/// `all` have one cause.
fn dead_end(subject: &mut Subject, all: &[&Broken]) {
    let first = all.iter().find(|broken| broken.is_link).unwrap_or(&all[0]);
    let target = like_others(format!("`{}`", first.target), all.len() - 1);
    let message = match first.kind {
        Breakage::WrongCase => {
            t!("{target} has the wrong letter case, so on Linux the model will not find it.", target)
        }
        Breakage::Decomposed => t!(
            "{target} looks like the file's name but stores its accents another way, so only on macOS will the model find it.",
            target
        ),
        Breakage::LeavesFolder if first.meant.is_some() => {
            t!("{target} leads out of the skill's folder, so it dies when the skill is installed alone.", target)
        }
        Breakage::LeavesFolder => t!("{target} leads out of the skill's folder, to a file that is not here.", target),
        Breakage::Missing => t!("{target} is not in this skill, which the model finds out mid-task.", target),
    };
    let rule = rule_of(first);
    if first.kind == Breakage::Decomposed {
        return subject.report_in(&first.path, rule.at(first.span.clone(), message));
    }
    // In a command or a sentence, the other spelling may name another file.
    let is_plain = first.kind == Breakage::WrongCase && first.is_link;
    let places =
        all.iter().flat_map(|broken| broken.repeats.iter().chain([*broken])).filter(|it| it.is_link || !is_plain);
    let places = places
        .filter(|it| is_wanted(subject, it))
        .filter_map(|it| Some((&*it.path, it.span.clone(), it.near_match.as_deref()?)));
    let help = match (&first.near_match, &all[1..]) {
        _ if subject.folder.is_link(&first.path) => t!(
            "This file is a link to `{real}`, and its paths start from here. Link the whole folder, or copy what it needs.",
            real = subject.folder.real_path(&first.path).into_owned()
        ),
        (Some(near), _) => t!("The nearest is `{near}`.", near),
        (None, []) => t!("Add the file, or take the reference out."),
        (None, others) => {
            let others =
                Vec::from_iter(others.iter().chain(&all[..1]).map(|it| &*it.target).filter(|it| *it != first.target));
            match others.is_empty() {
                true => t!("Add the file, or take the references out."),
                false => t!("Add it with {others}, or take the references out.", others = some_of(&others)),
            }
        }
    };
    let title = match (&first.near_match, all) {
        (Some(near), [_]) => t!("Change it to {near}", near),
        _ => t!("Change each to its nearest"),
    };
    let fix = Fix::replace_all(title, places).map(|fix| fix.plain_if(is_plain));
    let targets = all.iter().map(|it| it.target.clone()).collect();
    subject.report_in(&first.path, Finding { targets, ..rule.at(first.span.clone(), message).help(help).fix(fix) });
}

fn leaving(subject: &mut Subject, outside: &[&Broken]) {
    let outside = Vec::from_iter(outside.iter().filter(|it| subject.filter.wants(&LEAVES_FOLDER, &it.path, &it.span)));
    let Some((first, rest)) = outside.split_first() else { return };
    let path = like_others(format!("`{}`", first.target), rest.len());
    let message = t!("{path} leads out of the skill's folder, so it dies when the skill is installed alone.", path);
    subject.report_in(&first.path, LEAVES_FOLDER.at(first.span.clone(), message));
}

fn unreached(subject: &mut Subject, tree: &Tree) {
    let meant: FxHashSet<&str> = tree.broken.iter().filter_map(|broken| broken.meant.as_deref()).collect();
    // What a misnamed document leads to is not known until its name is mended.
    if tree.files.iter().any(|file| file.hops.is_none() && is_markdown(&file.path) && meant.contains(&*file.path)) {
        return;
    }
    let stem = |path| str::rsplit_once(path, '.').map_or(path, |(stem, _)| stem);
    // The same script in another language is kept for another system.
    let reached: FxHashSet<&str> =
        tree.files.iter().filter(|file| file.hops.is_some()).map(|file| stem(&file.path)).collect();
    let lost =
        tree.files.iter().filter(|file| file.hops.is_none() && !file.housekeeping).map(|file| file.path.as_str());
    // What a script or a config at the top names is for that. A script that a README names is for whoever maintains the
    // skill, and a hook's for the harness.
    let at_top = tree.files.iter().filter(|file| !local_path(subject.skill, &file.path).contains('/'));
    let others = at_top.filter(|file| file.housekeeping || !is_markdown(&file.path)).take(20);
    let others = others.filter_map(|it| Some((it.path.as_str(), subject.folder.text(&it.path)?)));
    let others = Vec::from_iter(others.chain(hook_texts(subject).map(|text| (subject.path, text))));
    let is_wasted = |path: &&str| {
        let names = |(other, text): &(&str, &str)| {
            other != path && !(is_markdown(other) && is_markdown(path)) && text.contains(file_name(path))
        };
        is_instructions(local_path(subject.skill, path), &subject.folder.files[*path])
            && !others.iter().any(names)
            && subject.filter.wants(&UNREACHED_FILE, path, &(0..0))
    };
    let paths: Vec<&str> =
        lost.filter(|path| !meant.contains(path) && !reached.contains(stem(path))).filter(is_wasted).collect();
    let Some(first) = paths.first() else { return };
    let names: Vec<&str> = paths.iter().map(|path| local_path(subject.skill, path)).collect();
    let message = t!("Nothing leads the model to {names}.", names = some_of(&names));
    subject.report_in(first, UNREACHED_FILE.at(0..0, message));
}

/// Where a hook may name a script of the skill.
fn hook_texts<'a>(subject: &Subject<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let (folder, own) = (subject.folder, subject.front.field("hooks").map(|field| &subject.text[field.span()]));
    let files =
        ancestors(subject.path).flat_map(|dir| ["hooks/hooks.json", "settings.json"].map(|name| join(dir, name)));
    files.filter_map(move |path| folder.text(&path)).chain(own)
}

fn is_document(edge: &Reference) -> bool {
    edge.usage == Usage::Read && is_markdown(&edge.to) && matches!(edge.naming, Naming::Link | Naming::Path)
}

fn deep(subject: &mut Subject, tree: &Tree) {
    let far = tree.files.iter().filter(|file| file.hops > Some(1) && !file.housekeeping);
    let hidden =
        far.filter_map(|file| tree.edges.get(file.via?).filter(|it| file.hops > Some(2) || it.line > SKIMMED_LINES));
    let is_for_model = |path| is_markdown(path) && !is_for_people(local_path(subject.skill, path));
    let edges = hidden.filter(|edge| is_document(edge) && is_for_model(&edge.from) && is_for_model(&edge.to));
    let edges = Vec::from_iter(edges.filter(|edge| subject.filter.wants(&DEEP_REFERENCE, &edge.from, &edge.span)));
    let Some(first) = edges.first() else { return };
    let names: Vec<&str> = edges.iter().map(|edge| local_path(subject.skill, &edge.to)).collect();
    let message = t!("The model learns of {names} only if it opens another file first.", names = some_of(&names));
    subject.report_in(&first.from, DEEP_REFERENCE.at(first.span.clone(), message));
}

fn without_when(subject: &mut Subject, tree: &Tree) {
    let named = tree.edges.iter().filter(|edge| edge.from == subject.path && is_document(edge));
    let named = named.filter(|edge| !is_for_people(local_path(subject.skill, &edge.to)));
    let bare: Vec<&Reference> = named
        .filter(|edge| is_bare(subject, edge) && subject.filter.wants(&WITHOUT_WHEN, &edge.from, &edge.span))
        .collect();
    let Some(first) = bare.first().filter(|_| body_language(subject.file) != Language::Other) else { return };
    let names: Vec<&str> = bare.iter().map(|edge| local_path(subject.skill, &edge.to)).collect();
    let message = t!("Nothing says when to read {names}, so the model has to guess.", names = some_of(&names));
    let file = file_name(&first.to);
    let help = t!("Give the occasion, as in “When …, read {file}.”", file = excerpt(file));
    subject.report(WITHOUT_WHEN.at(first.span.clone(), message).help(help));
}

/// Whether the sentence, the line that leads in to it and the heading over it say nothing beyond the file's path.
fn is_bare(subject: &Subject, edge: &Reference) -> bool {
    let path = fold(&edge.to);
    let says_nothing = |text: &str| words::split(&fold(text)).all(|word| lists::BARE_REFERENCE.has(word));
    // A label that repeats the file's name adds nothing, but “For refunds, read refunds.md” gives the occasion.
    let only_names = |text: &str| {
        let text = fold(text);
        let is_own = |word: &str| words::split(&path).any(|own| own == word);
        let lead = text.split(['`', '[', '/']).next().unwrap_or_default();
        let gives_occasion = lists::PURPOSE_PREPOSITIONS.has_any(words::split(lead))
            && words::split(lead).any(|word| !lists::BARE_REFERENCE.has(word));
        !gives_occasion && words::split(&text).all(|word| lists::BARE_REFERENCE.has(word) || is_own(word))
    };
    let heading = subject.markdown.heading_over(edge.span.start).filter(|heading| heading.level > 1);
    let lead_in = || {
        let start = subject.line(edge.span.start).start;
        let earlier = subject.text[..start].lines().rev().take(30).map(str::trim);
        earlier.take_while(|line| !line.starts_with('#')).find(|line| line.trim_end_matches('*').ends_with(':'))
    };
    let line = subject.line(edge.span.start);
    // A path on a line of its own may head what is said of the file, and so may an item with more indented below it.
    let next = subject.text[line.end..].lines().nth(1).unwrap_or_default();
    let heads_more =
        next.starts_with(' ') || !content(&subject.text[line.clone()]).starts_item && content(next).starts_item;
    // A table of topics is an index, where the topic is the occasion.
    line.len() <= LONGEST_BARE_LINE
        && line.start >= subject.front.body.start
        && !subject.text[line.clone()].starts_with('|')
        && !heads_more
        && only_names(&edge.sentence)
        && only_names(&subject.text[line])
        && heading.is_none_or(|heading| says_nothing(&subject.text[heading.title.clone()]))
        && lead_in().is_none_or(says_nothing)
}
