//! Subagents: their entries in the list that the model delegates from, and the skills that they preload.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;
use skillpeek_source::yaml::Value;
use skillpeek_source::{File, PerFile, js};

use super::{Fields, activate, parse};
use crate::listing::sorted;
use crate::message::{Call, Fixed, Message};
use crate::reading::Source;
use crate::unicode::collation_key;
use crate::{Caller, Cause, Definition, Harness, Installation, Part, Reason, Skill};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subagent {
    pub file: Definition,
    /// Its entry, or why Claude Code skips the file.
    pub entry: Result<SubagentEntry, Reason>,
    /// Its system prompt, in the file.
    pub body: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubagentEntry {
    /// After its plugin's name, if it has one.
    pub name: String,
    pub description: String,
    /// As the entry puts them, such as `Read, Grep` or `All tools`.
    pub tools: String,
    /// The names in `skills`.
    pub preloads: Vec<String>,
    pub text: String,
}

impl Subagent {
    pub const BUILT_IN: [&str; 5] = ["claude", "Explore", "general-purpose", "Plan", "statusline-setup"];
}

const BUILT_IN_ENTRIES: [Fixed; 5] = [
    Fixed("Built-in subagent: claude", 132, [32, 48, 35]),
    Fixed("Built-in subagent: Explore", 541, [110, 195, 135]),
    Fixed("Built-in subagent: general-purpose", 309, [61, 87, 65]),
    Fixed("Built-in subagent: Plan", 364, [71, 136, 89]),
    Fixed("Built-in subagent: statusline-setup", 111, [26, 41, 27]),
];
const HEADER: Fixed = Fixed("What the list of subagents is for", 41, [8, 13, 8]);
const FOOTER: Fixed = Fixed("How to start several subagents", 133, [24, 36, 26]);

struct Parsed {
    yaml: Span,
    fields: Result<Value, Reason>,
    body: Span,
}

fn parsed(file: &File) -> Arc<Parsed> {
    static PARSED: PerFile<Parsed> = PerFile(|file, ()| {
        let (yaml, fields, body) = parse::frontmatter(&Source::of(file));
        Parsed { yaml, fields, body }
    });
    PARSED.of(file)
}

/// A file's frontmatter as Claude Code has it, or why it has none.
pub fn claude_code_fields(file: &File) -> Result<Value, Reason> {
    parsed(file).fields.clone()
}

fn entry(definition: &Definition, file: &File) -> Result<SubagentEntry, Reason> {
    let parsed = parsed(file);
    let fields = Fields(parsed.fields.as_ref().unwrap_or(&Value::Null));
    let (name, description) = match &definition.plugin {
        Some(plugin) => in_plugin(definition, plugin, fields),
        None => in_project(&Source::of(file), &parsed)?,
    };
    let tools = tools(fields);
    let text = format!("- {name}: {description} (Tools: {tools})");
    Ok(SubagentEntry { name, description, tools, preloads: fields.names("skills"), text })
}

/// The name and the description, both of which are required.
fn in_project(source: &Source, parsed: &Parsed) -> Result<(String, String), Reason> {
    let fields = parsed.fields.as_ref().map_err(Reason::clone)?;
    let text = |key| {
        let text = fields.get(key).and_then(Value::as_str).filter(|text| !text.is_empty());
        text.ok_or_else(|| source.not_text(&parsed.yaml, key, fields.get(key)))
    };
    let name = text("name")?;
    if name.contains(':') || name.starts_with('-') {
        let message = "a subagent's name may not hold `:` or start with `-`";
        return Err(Reason::dropped(Cause::NameInvalid, message, source.value_span("name")));
    }
    Ok((name.into(), text("description")?.replace("\\n", "\n")))
}

/// A plugin's subagent is never skipped: whatever it lacks is made up.
fn in_plugin(definition: &Definition, plugin: &str, fields: Fields) -> (String, String) {
    let text = |key| fields.text(key).map(|text| js::trim(&text).to_owned()).filter(|text| !text.is_empty());
    let (folders, stem) = definition.name.rsplit_once(':').unwrap_or_default();
    let description = text("description").or_else(|| text("when_to_use"));
    (
        format!("{folders}:{}", text("name").as_deref().unwrap_or(stem)),
        description.unwrap_or_else(|| format!("Agent from {plugin} plugin")),
    )
}

fn tools(fields: Fields) -> String {
    // A list with `*` in it counts as no list.
    let list = |key| Some(fields.names(key)).filter(|tools| tools.iter().all(|tool| tool != "*")).unwrap_or_default();
    let (mut allowed, denied) = (list("tools"), list("disallowedTools"));
    if allowed.is_empty() {
        return if denied.is_empty() { "All tools".into() } else { format!("All tools except {}", denied.join(", ")) };
    }
    allowed.retain(|tool| !denied.contains(tool));
    if allowed.is_empty() { "None".into() } else { allowed.join(", ") }
}

impl Installation<'_> {
    /// Claude Code's subagents, in the order of its list.
    pub fn subagents(&self) -> Vec<Subagent> {
        let subagent = |definition: &Definition| {
            let file = &self.folder.files[&definition.path];
            let body = Some(parsed(file).body.clone())
                .filter(|body| file.text().is_some_and(|text| text.get(body.clone()).is_some()));
            Subagent { file: definition.clone(), entry: entry(definition, file), body: body.unwrap_or_default() }
        };
        let key = |subagent: &Subagent| match &subagent.entry {
            Ok(entry) => [vec![u8::from(!subagent.file.is_installed)], collation_key(&entry.name)].concat(),
            Err(_) => vec![2],
        };
        let mut subagents = sorted(self.installed.agents.iter().map(subagent).collect(), &key);
        // Of equal names, the last by path wins.
        let mut winner = (String::new(), String::new());
        for subagent in subagents.iter_mut().rev().filter(|subagent| subagent.file.is_installed) {
            match &subagent.entry {
                Ok(entry) if entry.name == winner.0 => {
                    let message = format!("`{}` has the same name, `{}`, and wins", winner.1, winner.0);
                    let span = Source::of(&self.folder.files[&subagent.file.path]).value_span("name");
                    subagent.entry = Err(Reason::dropped(Cause::NameClash, message, span));
                }
                Ok(entry) => winner = (entry.name.clone(), subagent.file.path.clone()),
                Err(_) => {}
            }
        }
        subagents
    }

    /// The list of subagents as sent, with the built-in ones.
    pub fn subagent_parts(&self) -> Vec<Part> {
        let is_on = |it: &Subagent| it.file.is_installed && !self.settings.switched_off.contains(&it.file.path);
        let installed = self.subagents().into_iter().filter(is_on);
        let own: Vec<SubagentEntry> = installed.filter_map(|subagent| subagent.entry.ok()).collect();
        let built_in = Subagent::BUILT_IN.into_iter().zip(BUILT_IN_ENTRIES);
        let built_in = built_in.filter(|(name, _)| own.iter().all(|entry| entry.name != *name));
        let all = built_in
            .map(|(name, size)| (name, Err(size)))
            .chain(own.iter().map(|entry| (&*entry.name, Ok(&entry.text))));
        let mut message = Message::default();
        message.prose(HEADER);
        for (_, entry) in sorted(all.collect(), &|(name, _)| collation_key(name)) {
            match entry {
                Ok(text) => message.text("\n").text(text),
                Err(size) => message.text("\n").prose(size),
            };
        }
        message.text("\n\n").prose(FOOTER);
        message.parts
    }

    /// The frontmatter of the skill, command or subagent at `path` as Claude Code has it; read it through [`Fields`].
    /// An error says why it has none, and so does without every field.
    pub fn claude_code_fields(&self, path: &str) -> Result<Value, Reason> {
        let missing = || Err(Reason::not_found(Cause::FileName, "there is no such file"));
        self.folder.files.get(path).map_or_else(missing, claude_code_fields)
    }

    /// What a subagent that names `skill` in `skills` is given after its task. `None` if the skill is silently skipped.
    pub fn preloaded(&self, skill: &Skill) -> Option<Vec<Part>> {
        let call = Call::new(self, Harness::ClaudeCode, &skill.path, Caller::Model, "")
            .filter(|call| call.verdict.model_can_invoke)?;
        let mut message = Message::default();
        let name = call.name;
        message.text(&format!("<command-message>{name}</command-message>\n<command-name>{name}</command-name>\n<skill-format>true</skill-format>"));
        activate::content(&call, "", &mut message);
        Some(message.parts)
    }
}
