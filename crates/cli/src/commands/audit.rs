use std::collections::HashSet;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};
use skillpeek_checks::Analysis;
use skillpeek_checks::audit::{self, Audit, Fact, FactKind, Group, Interest, Section};
use skillpeek_harness::{Settings, set_up};
use skillpeek_source::paths::upwards;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

use crate::disk::Purpose;
use crate::options::{Format, NO_SKILL, Setup, Source, analyse, choose_skill};
use crate::terminal::{BOLD, CYAN, DIM, PLAIN, Printout, YELLOW, print_json};

/// Of a section, unless all are asked for. What runs by itself is never cut.
const SHOWN: usize = 30;
/// The first reads every script, so more are needed only for what those name.
const MOST_ROUNDS: usize = 3;

/// List all that a plugin or a skill can run, by when it happens. Nothing is run
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek audit their-plugin.zip
  skillpeek audit marketplace --plugin sea
  skillpeek audit skills --skill deploy --all

There is no score. The exit status is 0 whatever is listed.")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Cover only this skill and what is installed with it [default: the whole folder]
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
    /// Leave nothing out of the text
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(options: &Options) -> Result<()> {
    let (mut input, settings) = options.setup.open(&options.source, &[])?;
    if options.skill.is_none() {
        prepare(&analyse(&input.folder, &settings));
    }
    read_what_runs(&options.source, &mut input.folder, &settings);
    let analysis = analyse(&input.folder, &settings);
    ensure!(audit::has_subject(&analysis), NO_SKILL);
    let skill = options.skill.as_deref().map(|name| choose_skill(&analysis, Some(name))).transpose()?;
    let audit = audit::audit(&analysis, skill);
    if options.format == Format::Json {
        let facts = audit.groups.iter().flat_map(|group| group.facts.iter().map(|fact| as_json(fact, group.section)));
        let (facts, set_up) = (Value::from_iter(facts), set_up::line(&analysis));
        return print_json(
            &json!({"facts": facts, "unit": audit.unit, "files_read": audit.files_read, "set_up": set_up}),
        );
    }
    let most = |section: Section| match section {
        _ if section.is_shown_whole() => usize::MAX,
        _ if section.is_folded() => 0,
        _ => SHOWN,
    };
    as_text(&if options.all { audit } else { audit.shortened(most) }, set_up::line(&analysis)).print()
}

/// Reads the skills' files on every core.
pub fn prepare(analysis: &Analysis) {
    let files = analysis.folder.files.par_iter().filter(|(path, _)| analysis.skill_holding(path).is_some());
    files.for_each(|(path, file)| audit::prepare(path, file));
}

/// A large repository's code is not read at first, nor is build output or a package. What is still unread after this is named.
fn read_what_runs(source: &Source, folder: &mut Folder, settings: &Settings) {
    let mut tried = HashSet::new();
    for _ in 0..MOST_ROUNDS {
        let is_wanted = |(path, interest): &(String, Interest)| match folder.files.get(path) {
            Some(file) => *interest != Interest::Named && file.is_awaited(path),
            None => !path.is_empty(),
        };
        let sought = audit::sought(&analyse(folder, settings)).into_iter();
        let also = Vec::from_iter(sought.filter(is_wanted).map(|it| it.0).filter(|path| tried.insert(path.clone())));
        let more = (!also.is_empty()).then(|| source.read(Purpose::Follow { also: &also }));
        let Some(Ok(more)) = more else { return };
        let is_new = |path: &str| upwards(path).any(|at| tried.contains(at));
        folder.files.extend(more.folder.files.into_iter().filter(|(path, file)| file.is_read() && is_new(path)));
    }
}

pub fn as_json(fact: &Fact, section: Section) -> Value {
    let kind = match fact.kind {
        FactKind::Action(kind) => json!(kind),
        FactKind::Quote => json!(fact.deeds.first()),
        kind => json!(kind),
    };
    json!({
        "kind": kind, "path": fact.path, "line": fact.line, "text": fact.excerpt, "moment": fact.moment, "section": section,
        "does": fact.deeds, "note": fact.note, "harnesses": fact.harnesses,
        "via": fact.via.as_ref().map(|(path, line)| json!({"path": path, "line": line})),
    })
}

fn as_text(audit: &Audit, set_up: Sentence) -> Printout {
    let mut out = Printout::default();
    out.line(PLAIN, audit.opening()).line(DIM, set_up);
    for Group { section, facts, more } in audit.groups.iter().filter(|group| !group.facts.is_empty()) {
        out.end_line().line(BOLD, section.title());
        facts.iter().for_each(|fact| add_fact(&mut out, fact, *section));
        if *more > 0 {
            out.add(PLAIN, "  ")
                .line(DIM, t!(*more => "and {count} more; --all lists it" | "and {count} more; --all lists them"));
        }
    }
    for sentence in [audit.closing(), audit.folded()].into_iter().filter(|sentence| !sentence.is_empty()) {
        out.end_line().line(DIM, sentence);
    }
    out
}

fn add_fact(out: &mut Printout, fact: &Fact, section: Section) {
    let (indent, place) = (if fact.via.is_some() { "      " } else { "  " }, format!("{}:{}", fact.path, fact.line));
    let is_file = fact.is_file();
    let label = fact.label().map(Sentence::from).unwrap_or_default();
    let head = match (is_file, section.is_list()) {
        (true, _) => vec![(CYAN, label.to_string()), (PLAIN, fact.path.clone()), (DIM, fact.note.to_string())],
        (_, true) => vec![(PLAIN, fact.excerpt.clone()), (DIM, fact.note.to_string()), (DIM, place)],
        _ if label.is_empty() => vec![(DIM, place), (YELLOW, fact.does().to_string()), (DIM, fact.note.to_string())],
        _ => vec![
            (CYAN, label.to_string()),
            (PLAIN, fact.note.to_string()),
            (DIM, place),
            (YELLOW, fact.does().to_string()),
        ],
    };
    for (at, (style, text)) in head.into_iter().filter(|(_, text)| !text.is_empty()).enumerate() {
        out.add(PLAIN, if at == 0 { indent } else { "  " }).add(style, text);
    }
    out.end_line();
    if !is_file && !section.is_list() {
        out.line(PLAIN, format!("{indent}  │ {}", fact.excerpt));
    }
}
