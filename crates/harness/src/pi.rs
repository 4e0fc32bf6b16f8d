//! pi: strict YAML, no budget, and no skill tool, so the model reads the file itself.

use skillpeek_source::lines::Span;
use skillpeek_source::paths::{file_name, parent};
use skillpeek_source::sentence::Phrase;
use skillpeek_source::yaml::{self, Dialect, Value};
use skillpeek_source::{js, t};

use crate::draft::{Draft, Rewrite, escaped, quote, xml};
use crate::ignore::Ignores;
use crate::installed::{MAIN_FILE, Place};
use crate::listing::{Found, Listing, sorted, walk_order};
use crate::message::{Call, Message, leading_lines};
use crate::reading::{Reading, Source};
use crate::{
    Activation, Behaviour, Caller, Cause, Harness, Installation, Lifetime, MarkKind, Model, Placement, Profile, Reason,
    Size, Skill, Spared,
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        id: "pi",
        title: "pi",
        version: "1.11.0",
        project_root: ".pi/skills",
        home_root: "~/.pi/agent/skills",
        project_roots: &[".pi/skills", AGENTS_ROOT],
        models: &Model::any(Phrase("A section of the system message.")),
        fields: &["name", "description", "disable-model-invocation"],
        manual_only: Some(Phrase("`disable-model-invocation: true`")),
        loads_plugins: false,
        rewrites_body: false,
        lifetime: Lifetime {
            after_turn: Phrase("The skill stays in the history and is sent with every later request."),
            after_compaction: Phrase(
                "About the last 20,000 tokens are kept. An older skill is summarised from its first 2,000 \
                               characters and is not sent again.",
            ),
            is_compaction_checked: false,
            restored: None,
            spared: Spared::Latest(|_| 20_000),
            compaction_unverified: true,
        },
        unverified: &[Phrase("The order of entries on Windows"), Phrase("Compaction, which is taken from its source")],
    },
    parse,
    list,
    frame,
};

const AGENTS_ROOT: &str = ".agents/skills";
const ESCAPES: [(u8, &str); 5] = xml("&apos;");
/// What its `read` tool returns at most.
const READ_LINES: usize = 2_000;
const READ_BYTES: usize = 51_200;

const INTRO: Size = Size { bytes: 262, o200k: 49, claude: 81, claude_3: 53 };
const LEAD: Size = Size { bytes: 27, o200k: 5, claude: 6, claude_3: 5 };

fn search(installation: &Installation, skill: &Skill, place: &Place) -> Result<(), Reason> {
    place.avoids(|name| name.starts_with('.') || name == "node_modules")?;
    place.is_outermost()?;
    let name = file_name(&place.at);
    let takes_any_name = place.at.contains('/') == (place.root == Some(AGENTS_ROOT));
    if !(takes_any_name && name.ends_with(".md") && !name.starts_with('.')) {
        place.is_main_file()?;
    }
    let is_collection = installation.placement() == Placement::Collection;
    let own_dir = parent(&skill.path);
    let top =
        if is_collection { own_dir } else { skill.path[..skill.path.len() - place.at.len()].trim_end_matches('/') };
    let ignores = Ignores {
        folder: installation.folder,
        file_names: &[".gitignore", ".ignore", ".fdignore"],
        top,
        like_pi: true,
    };
    if ignores.hide(top, &skill.path) {
        return Err(Reason::not_found(Cause::SkippedFolder, t!("an ignore file in the skills directory excludes it")));
    }
    Ok(())
}

/// The YAML and the body. A fence is any line that starts with `---`, and the opening one is taken to be 4 long.
fn split(source: &Source) -> Option<(Span, Span)> {
    let (text, start) = (&*source.text, source.start());
    let rest = text[start..].strip_prefix("---")?;
    let fence = start + 3 + rest.match_indices(['\n', '\r']).find(|(at, _)| rest[at + 1..].starts_with("---"))?.0;
    let first = if rest.starts_with("\r\n") { start + 5 } else { text.ceil_char_boundary(start + 4) };
    let end = fence - usize::from(text[..=fence].ends_with("\r\n"));
    Some((first.min(end)..end, js::trimmed(text, fence + 4..text.len())))
}

fn parse(source: &Source, reading: &mut Reading) -> Result<(), Reason> {
    let (span, body) = split(source).filter(|(yaml, _)| !yaml.is_empty()).ok_or_else(|| source.no_frontmatter())?;
    let text = source.text[span.clone()].replace("\r\n", "\n").replace('\r', "\n");
    let fields = yaml::parse(&text, Dialect::NpmYaml).map_err(|error| source.bad_yaml(&span, error.line(&text)))?;
    let value = fields.get("description");
    let description = value.and_then(Value::as_str).filter(|text| !js::trim(text).is_empty());
    let description = description.ok_or_else(|| source.not_text(&span, "description", value))?;
    let draft = reading.describe(source, description, source.early_fence(&span));
    reading.show(draft, &ESCAPES);
    reading.name = fields.get("name").and_then(Value::as_str).filter(|name| !name.is_empty()).map(String::from);
    let is_manual = fields.get("disable-model-invocation") == Some(&Value::Bool(true));
    reading.manual_only(source, is_manual, t!("it takes only an unquoted `true` for `disable-model-invocation`"));
    reading.body = body;
    Ok(())
}

fn list(listing: &mut Listing) {
    let installation = listing.installation;
    let search = |skill: &Skill, place: &Place| search(installation, skill, place);
    let mut found = listing.find(&search);
    let strays =
        installation.contents.strays.iter().filter_map(|(skill, place)| listing.reach(skill, place, &search).ok());
    found.extend(strays.filter(|stray| stray.reading.loads && file_name(stray.at) != MAIN_FILE));
    let found = sorted(found, &|skill: &Found| [vec![skill.rank as u8], walk_order(skill.at)].concat());
    let found = listing.first_of_each_file(found);
    for mut skill in listing.first_of_each_name(found) {
        skill.user_types = (!skill.name.contains(' ')).then(|| format!("/skill:{}", skill.name));
        let entry = (!skill.is_hidden())
            .then(|| skill.xml_entry(&escaped(&skill.name, &ESCAPES), &escaped(&skill.location(), &ESCAPES)));
        listing.settle(skill, entry);
    }
}

fn frame(installation: &Installation, message: &mut Message) {
    let entries = &installation.catalog(Harness::Pi).entries;
    if !entries.is_empty() {
        message.text("<skills>\n").prose(t!("How to use skills"), INTRO).text("\n\n<available_skills>");
        message.entries(installation, Harness::Pi, entries).text("\n</available_skills>\n</skills>");
    }
}

pub fn activate(call: &Call) -> Activation {
    let mut message = Message::default();
    if call.by == Caller::Model {
        let summary = if call.verdict.model_can_invoke {
            t!("There is no skill tool: the model reads the file, frontmatter and all.")
        } else {
            t!("The model is not told of this skill, but gets this if it comes across the file and reads it.")
        };
        return message.marked(read(call).marked).delivered(summary);
    }
    let arguments = js::trim(call.arguments);
    if call.verdict.user_types.is_none() {
        message.text(js::trim(&format!("/skill:{} {arguments}", call.name)));
        return message
            .refused(t!("A command ends at the first space, so this name cannot be typed and goes as plain text."));
    }
    let mut body = call.source.draft(call.reading.body.clone());
    body.unix_line_ends();
    body.rewrite(body.text().match_indices('\r').map(|(at, _)| Rewrite::silent(at..at + 1, "\n")).collect());
    message.text(&format!("<skill name=\"{}\" location=\"{}\">\n", call.name, call.location));
    message
        .prose(t!("Where references start from"), LEAD)
        .text(call.dir())
        .text(".\n\n")
        .marked(body.marked)
        .text("\n</skill>");
    if !arguments.is_empty() {
        message.text("\n\n").text(arguments);
    }
    message.delivered(t!("The command is replaced by the body, as a user message. Nothing is substituted or cut."))
}

/// What the `read` tool returns.
fn read<'a>(call: &Call<'a>) -> Draft<'a> {
    let text = &*call.source.text;
    let mut file = call.source.draft(0..text.len());
    let total = text.split('\n').count();
    if total - usize::from(text.ends_with('\n')) <= READ_LINES && text.len() <= READ_BYTES {
        return file;
    }
    let (lines, end) = leading_lines(text, READ_LINES, READ_BYTES);
    let rest = quote(&text[end..]);
    let (limit, reason) = if lines < READ_LINES {
        let reason = t!(
            "One read returns {most} bytes at most, so the model must ask again for {rest}",
            most = READ_BYTES,
            rest
        );
        (" (50.0KB limit)", reason)
    } else {
        (
            "",
            t!(
                "One read returns {most} lines at most, so the model must ask again for {rest}",
                most = READ_LINES,
                rest
            ),
        )
    };
    let notice = format!("\n\n[Showing lines 1-{lines} of {total}{limit}. Use offset={} to continue.]", lines + 1);
    file.rewrite(vec![Rewrite::new(end..text.len(), notice, MarkKind::Cut, reason)]);
    file
}
