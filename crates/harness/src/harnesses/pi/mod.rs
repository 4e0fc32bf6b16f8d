//! pi: strict YAML, no budget, and no skill tool, so the model reads the file itself.

mod actions;
mod discover;
mod packages;
mod settings;

pub use actions::SOURCES;
pub use packages::install;

use self::discover::{AGENTS_ROOT, OWN_ROOT};
use crate::prelude::*;

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        title: "pi",
        version: "1.11.0",
        project_root: OWN_ROOT,
        home_root: "~/.pi/agent/skills",
        project_roots: &[OWN_ROOT, AGENTS_ROOT],
        own_folder: ".pi/agent",
        moves: &[Move { variable: "PI_CODING_AGENT_DIR", from: ".pi/agent", to: "" }],
        home_roots: &[".pi/agent/skills", AGENTS_ROOT],
        settings_files: &[".pi"],
        personal_files: &[settings::IN_PROJECT],
        ignore_files: &[".gitignore", ".ignore", ".fdignore"],
        instructions: InstructionFiles {
            groups: &[&["AGENTS.override.md"], &["AGENTS.md"], &["CLAUDE.md"]],
            ..InstructionFiles::NONE
        },
        models: &Model::any(Phrase("A section of the system message.")),
        fields: &["name", "description", "disable-model-invocation"],
        manual_only: Some(ManualOnly::Flag),
        lifetime: Lifetime {
            after_compaction: Phrase(
                "About the last 20,000 tokens are kept. An older skill is summarised from its first 2,000 \
                               characters and is not sent again.",
            ),
            spared: Spared::Latest(|_| 20_000),
            ..Lifetime::USUAL
        },
        unverified: &[Phrase("The order of entries on Windows"), Phrase("Compaction, which is taken from its source")],
        ..Profile::USUAL
    },
    reading: PerFile(|file, ()| Reading::of(file, parse)),
    list,
    settings: Configurable {
        files: &[&settings::SETTINGS],
        named_places: discover::named_places,
        switch: settings::switch,
        ..Configurable::NONE
    },
};

const ESCAPES: [(u8, &str); 5] = xml("&apos;");
/// What its `read` tool returns at most.
const READ_LINES: usize = 2_000;
const READ_BYTES: usize = 51_200;

const INTRO: Size = Size { bytes: 262, o200k: 49, claude: 81, claude_3: 53 };
const LEAD: Size = Size { bytes: 27, o200k: 5, claude: 6, claude_3: 5 };

/// The YAML and the body. A fence is any line that starts with `---`, and the opening one is taken to be 4 long.
fn split(input: &Input) -> Option<(Span, Span)> {
    let (text, start) = (&*input.text, input.start());
    let rest = text[start..].strip_prefix("---")?;
    let fence = start + 3 + rest.match_indices(['\n', '\r']).find(|(at, _)| rest[at + 1..].starts_with("---"))?.0;
    let first = if rest.starts_with("\r\n") { start + 5 } else { text.ceil_char_boundary(start + 4) };
    let end = fence - usize::from(text[..=fence].ends_with("\r\n"));
    Some((first.min(end)..end, js::trimmed(text, fence + 4..text.len())))
}

fn parse(input: &Input, reading: &mut Reading) -> Result<(), Reason> {
    let (span, body) = split(input).filter(|(yaml, _)| !yaml.is_empty()).ok_or_else(|| input.no_frontmatter())?;
    let text = input.text[span.clone()].replace("\r\n", "\n").replace('\r', "\n");
    let fields = yaml::parse(&text, Dialect::NpmYaml).map_err(|error| input.bad_yaml(&span, error.line(&text)))?;
    let value = fields.get("description");
    let description = value.and_then(Value::as_str).filter(|text| !js::trim(text).is_empty());
    let description = description.ok_or_else(|| input.not_text(&span, "description", value))?;
    let traced = reading.describe(input, description, input.early_fence(&span));
    reading.show(traced, &ESCAPES);
    reading.name = fields.get("name").and_then(Value::as_str).filter(|name| !name.is_empty()).map(String::from);
    let is_manual = fields.get("disable-model-invocation") == Some(&Value::Bool(true));
    reading.manual_only(input, is_manual, t!("it takes only an unquoted `true` for `disable-model-invocation`"));
    reading.body = body;
    Ok(())
}

fn list(builder: &mut CatalogBuilder) {
    let layers = settings::layers(builder.context);
    let mut found = discover::all(builder, &layers);
    found.extend(builder.find_skills_in_plugins(&found));
    let message = t!("`defaultTools` leaves the model no tool to read it with, so there is no catalog");
    builder.withheld = settings::without_readers(&layers).map(|setting| setting.hides(message));
    builder.catalog.notices.extend(layers.notices);
    let found = builder.first_of_each_name(found);
    if found.iter().any(|skill| !skill.is_hidden()) {
        builder.frame.text("<skills>\n").prose(t!("How to use skills"), INTRO).text("\n\n<available_skills>");
    }
    for mut skill in found {
        skill.user_types = (!skill.name.contains(' ')).then(|| format!("/skill:{}", skill.name));
        let entry = (!skill.is_hidden())
            .then(|| skill.xml_entry(&escaped(&skill.name, &ESCAPES), &escaped(&skill.location(), &ESCAPES)));
        builder.settle(skill, entry);
    }
    if !builder.catalog.entries.is_empty() {
        builder.frame.text("\n</available_skills>\n</skills>");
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
        let why = t!("A command ends at the first space, so this name cannot be typed and goes as plain text.");
        return message.refused(call.barred().unwrap_or(why));
    }
    let mut body = call.input.traced(call.reading.body.clone());
    body.unix_line_ends();
    body.rewrite(body.text().match_indices('\r').map(|(at, _)| Rewrite::silent(at..at + 1, "\n")).collect());
    message.text(&format!("<skill name=\"{}\" location=\"{}\">\n", call.name, call.location));
    message.prose(t!("Where references start from"), LEAD).text(call.dir()).text(".\n\n");
    message.marked(body.marked).text("\n</skill>");
    if !arguments.is_empty() {
        message.text("\n\n").text(arguments);
    }
    message.delivered(t!("The command is replaced by the body, as a user message. Nothing is substituted or cut."))
}

/// What the `read` tool returns.
fn read<'a>(call: &Call<'a>) -> TracedText<'a> {
    let text = &*call.input.text;
    let mut file = call.input.traced(0..text.len());
    let total = text.split('\n').count();
    if total - usize::from(text.ends_with('\n')) <= READ_LINES && text.len() <= READ_BYTES {
        return file;
    }
    let (lines, end) = leading_lines(text, READ_LINES, READ_BYTES);
    let rest = quote(&text[end..]);
    let (limit, most) = if lines < READ_LINES { (" (50.0KB limit)", READ_BYTES) } else { ("", READ_LINES) };
    let reason = if lines < READ_LINES {
        t!("One read returns {most} bytes at most, so the model must ask again for {rest}", most, rest)
    } else {
        t!("One read returns {most} lines at most, so the model must ask again for {rest}", most, rest)
    };
    let notice = format!("\n\n[Showing lines 1-{lines} of {total}{limit}. Use offset={} to continue.]", lines + 1);
    file.rewrite(vec![Rewrite::new(end..text.len(), notice, MarkKind::Cut, reason)]);
    file
}
