//! Putting what was found into sections.

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_harness::actions::{Action, ActionKind, Moment};
use skillpeek_harness::{Harness, MAIN_FILE};
use skillpeek_source::format::byte_size;
use skillpeek_source::paths::{ancestors, extension, file_name};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use super::deeds::{self, Deed, Language, Quote};
use super::excerpt::{EXCERPT_CHARACTERS, shown};
use super::fact::{Fact, FactKind, RawFact};
use super::hosts::Hosts;
use super::mask::masked_span;
use super::reach::{Reach, Reached, is_worth_reading};
use super::section::{Group, Section};
use super::unit::Unit;
use super::{hidden, key_shapes};

/// Of the absent files, since finding the line of each is a search.
const MOST_PLACED: usize = 100;

struct Inventory<'a> {
    groups: Vec<Group>,
    hosts: Hosts<'a>,
    /// The lines on which actions stand, which need no second quote.
    declared: FxHashSet<(&'a str, usize)>,
    /// Those that have been searched for hidden text and keys.
    searched: FxHashSet<&'a str>,
    read: usize,
}

/// The groups that have facts, and how many files were read.
pub(super) fn of<'a>(folder: &'a Folder, unit: &'a Unit, reach: &'a Reach) -> (Vec<Group>, usize) {
    let groups = Section::ALL.map(|section| Group { section, facts: Vec::new(), more: 0 }).into();
    let (hosts, declared, searched) = Default::default();
    let mut inventory = Inventory { groups, hosts, declared, searched, read: 0 };
    let mut led: FxHashMap<usize, Vec<&Reached>> = FxHashMap::default();
    reach.files.iter().filter_map(|it| Some((it.action?, it))).for_each(|(at, it)| led.entry(at).or_default().push(it));
    let mut lead = None;
    for (index, (action, harnesses)) in unit.actions.all.iter().enumerate() {
        let file = &folder.files[&action.path];
        let own = (action.path.clone(), file.lines().line(action.span.start));
        let is_given = action.kind == ActionKind::Environment && !action.name.is_empty();
        lead = if is_given { lead } else { Some(own.clone()) };
        inventory.action(action, harnesses, file, index >= unit.first_of_project, lead.clone().filter(|_| is_given));
        for reached in led.remove(&index).unwrap_or_default() {
            inventory.file(reached, Section::of(action.moment), action.moment, Some(&own));
        }
    }
    for (at, reached) in reach.files.iter().enumerate() {
        if reached.action.is_none() && !unit.actions.opened.contains(reached.path) {
            let section = if at < reach.first_spare { Section::Chosen } else { Section::Unreached };
            inventory.file(reached, section, Moment::Chosen, None);
        }
    }
    for &path in &unit.actions.opened {
        let file = &folder.files[path];
        if let Some(span) = unit.actions.malformed.get(path) {
            let raw =
                RawFact::new(span.clone(), path, t!("its syntax is broken, so it was only searched for commands"));
            inventory.add(Section::Unread, placed(&raw, FactKind::Unread, path, file, Moment::Session));
            inventory.quotes(path, file, Language::Data, Section::Session, Moment::Session, None);
        }
        inventory.search(path, file, Moment::Session, false);
    }
    for (index, (path, absent)) in reach.absent.iter().enumerate() {
        let (file, name) = (&folder.files[*path], file_name(absent));
        let at = file.text().filter(|_| index < MOST_PLACED).and_then(|text| text.find(name));
        let raw =
            RawFact::new(at.map_or(0..0, |at| at..at + name.len()), absent.as_str(), t!("is missing or was left out"));
        inventory.add(Section::Unread, placed(&raw, FactKind::Unread, path, file, Moment::Session));
    }
    for (path, file) in folder.owned_by("").filter(|(path, file)| unit.is_whole_folder && sets_up_a_tool(path, file)) {
        if !inventory.searched.contains(path) {
            let raw = RawFact::new(
                0..0,
                path,
                t!("holds commands, but is not among the settings of a harness that Skillpeek knows"),
            );
            inventory.add(Section::Unread, placed(&raw, FactKind::Unread, path, file, Moment::Session));
            inventory.quotes(path, file, Language::Data, Section::Unreached, Moment::Chosen, None);
            inventory.searched.insert(path);
        }
    }
    for &(path, file) in &reach.rest {
        if inventory.searched.contains(path) {
            continue;
        }
        if is_worth_reading(path, file) && file.text().is_some() {
            inventory.quotes(path, file, Language::of(path, file, false), Section::Unreached, Moment::Chosen, None);
            inventory.search(path, file, Moment::Chosen, false);
        } else {
            let raw = RawFact::new(0..0, path, byte_size(file.size()));
            inventory.add(Section::Ignored, placed(&raw, FactKind::Unread, path, file, Moment::Chosen));
        }
    }
    for host in std::mem::take(&mut inventory.hosts).found {
        let section = if host.is_used { Section::Hosts } else { Section::Linked };
        inventory.add(section, placed(&host.fact(), FactKind::Host, host.path, host.file, host.moment));
    }
    inventory.groups.retain(|group| !group.facts.is_empty());
    (inventory.groups, inventory.read)
}

/// Whether it is settings with a command in them, such as `.cursor/hooks.json`.
fn sets_up_a_tool(path: &str, file: &File) -> bool {
    let is_hidden = path.rsplit('/').filter(|part| *part != "hooks").take(2).any(|part| part.starts_with('.'));
    let has_command = |text: &str| ["command\":", "Command\":", "command ="].iter().any(|key| text.contains(key));
    is_hidden && matches!(&*extension(path), "json" | "jsonc" | "toml") && file.text().is_some_and(has_command)
}

fn placed(raw: &RawFact, kind: FactKind, path: &str, file: &File, moment: Moment) -> Fact {
    Fact { moment: Some(moment), ..raw.placed(kind, path, file, shown(&raw.text)) }
}

impl<'a> Inventory<'a> {
    fn add(&mut self, section: Section, fact: Fact) {
        self.groups[section as usize].facts.push(fact);
    }

    fn action(
        &mut self,
        action: &'a Action,
        harnesses: &[Harness],
        file: &'a File,
        is_aside: bool,
        via: Option<(String, usize)>,
    ) {
        let Action { kind, moment, path, span, text, .. } = action;
        let reading = deeds::in_text(text, if action.is_command { Language::Shell } else { Language::Prose });
        let mut own = Vec::from_iter(reading.quotes.iter().flat_map(|quote| &quote.deeds).copied());
        let (name, value) = text.split_once('=').unwrap_or(("", text));
        let is_secret = *kind == ActionKind::Environment && deeds::names_secret(name);
        let is_given = is_secret
            || !action.is_command && text.contains(['$', '{']) && deeds::variables(text).any(deeds::names_secret);
        own.extend(is_given.then_some(Deed::GivenToken));
        own.extend((*kind == ActionKind::Tool && deeds::allows_any_command(text)).then_some(Deed::AnyCommand));
        own.extend(
            (*kind == ActionKind::Hook && !action.is_command && text.starts_with("http")).then_some(Deed::Sends),
        );
        let own = Vec::from_iter(std::collections::BTreeSet::from_iter(own));
        let masked = if is_secret && !value.contains(['$', '{']) {
            format!("{name}=••••••••")
        } else {
            text.clone()
        };
        let raw = RawFact::new(span.clone(), masked, note(action, harnesses, is_aside));
        let fact = Fact {
            deeds: own,
            via,
            harnesses: harnesses.into(),
            ..placed(&raw, FactKind::Action(*kind), path, file, *moment)
        };
        let (lead, lines) = ((path.clone(), fact.line), fact.line..=file.lines().line(span.end));
        self.declared.extend(lines.map(|line| (path.as_str(), line)));
        self.add(Section::of(*moment), fact);
        self.hosts.in_action(action, file, &reading);
        // What a cut would hide is quoted by itself.
        for Quote { span: part, deeds, .. } in reading.quotes.into_iter().filter(|it| it.span.end > EXCERPT_CHARACTERS)
        {
            let raw = RawFact::new(
                span.clone(),
                masked_span(&File::new(&text[part.clone()]), 0..part.len()),
                Sentence::default(),
            );
            let fact = Fact { deeds, via: Some(lead.clone()), ..placed(&raw, FactKind::Quote, path, file, *moment) };
            self.add(Section::of(*moment), fact);
        }
    }

    fn file(&mut self, reached: &Reached<'a>, section: Section, moment: Moment, via: Option<&(String, usize)>) {
        let Reached { path, file, language, .. } = *reached;
        if reached.is_program() && via.is_none_or(|(from, _)| from != path) {
            let size = match file.text() {
                Some(text) => t!(text.lines().count() => "{count} line" | "{count} lines"),
                None => t!("{size}, not read", size = byte_size(file.size())),
            };
            let fact = placed(&RawFact::new(0..0, path, size), FactKind::Script, path, file, moment);
            self.add(if via.is_some() { section } else { Section::Scripts }, Fact { via: via.cloned(), ..fact });
        }
        self.quotes(path, file, language, section, moment, via);
        self.hosts.in_commands(path, file, moment, &deeds::in_file(file, language));
        self.search(path, file, moment, reached.is_program());
    }

    fn quotes(
        &mut self,
        path: &'a str,
        file: &File,
        language: Language,
        section: Section,
        moment: Moment,
        via: Option<&(String, usize)>,
    ) {
        let mut told = FxHashSet::default();
        for Quote { span, deeds, written, fetched } in &deeds::in_file(file, language).quotes {
            let text = masked_span(file, span.clone());
            let unsaid = |value: &Option<String>| value.as_deref().filter(|it| !text.contains(it)).map(shown);
            let from = unsaid(fetched).map(|address| t!("from {address}", address));
            let note = from.or(unsaid(written).map(|path| t!("at {path}", path))).unwrap_or_default();
            // The harness attaches it as the text loads, whatever the model then chooses.
            let attaches = |word: &str| deeds::is_attached_secret(word.trim_end_matches(['.', ',', ';', ':', ')']));
            let is_loaded = file_name(path) == MAIN_FILE || ancestors(path).any(|dir| file_name(dir) == "commands");
            let (section, moment) = match section {
                Section::Chosen if is_loaded && text.split(' ').any(attaches) => (Section::Load, Moment::Load),
                _ => (section, moment),
            };
            let raw = RawFact::new(span.clone(), text, note);
            let fact =
                Fact { deeds: deeds.clone(), via: via.cloned(), ..placed(&raw, FactKind::Quote, path, file, moment) };
            let is_declared = via.is_none() && self.declared.contains(&(path, fact.line));
            if !is_declared && told.insert(fact.excerpt.clone()) {
                self.add(section, fact);
            }
        }
    }

    fn search(&mut self, path: &'a str, file: &'a File, moment: Moment, is_program: bool) {
        if !self.searched.insert(path) {
            return;
        }
        let mut add = |section, kind, raw: &RawFact| self.add(section, placed(raw, kind, path, file, moment));
        hidden::in_file(path, file).iter().for_each(|raw| add(Section::Hidden, FactKind::Hidden, raw));
        key_shapes::in_file(file).iter().for_each(|raw| add(Section::Keys, FactKind::Key, raw));
        if file.text().is_none() && file.size() > 0 {
            return add(Section::Unread, FactKind::Unread, &RawFact::new(0..0, path, byte_size(file.size())));
        }
        self.hosts.in_file(path, file, moment, is_program);
        self.read += 1;
    }
}

/// When it acts, and where. Claude Code goes without saying, but for commands, on which the harnesses differ most.
fn note(action: &Action, harnesses: &[Harness], is_aside: bool) -> Sentence {
    let (name, matcher) = (shown(&action.name), shown(&action.matcher));
    let named = match action.kind {
        _ if name.is_empty() => Sentence::default(),
        ActionKind::Hook if matcher.is_empty() => t!("on {name}", name),
        ActionKind::Hook => t!("on {name} for {matcher}", name, matcher),
        ActionKind::Environment => Sentence::default(),
        _ => Sentence::verbatim(name),
    };
    let names_harnesses = action.kind == ActionKind::Command || !harnesses.contains(&Harness::default());
    let clauses = [
        Some(named),
        action.purpose.map(Sentence::from),
        names_harnesses.then(|| t!("in {harnesses}", harnesses = Sentence::list(harnesses))),
        is_aside.then(|| match &*action.root {
            "" => t!("if this folder is opened as a project"),
            root => t!("if {root} is opened as a project", root = shown(root)),
        }),
    ];
    Sentence::separated(clauses.into_iter().flatten(), ", ")
}
