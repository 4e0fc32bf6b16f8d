//! How Claude Code reads the value of each field.

use skillpeek_source::js;
use skillpeek_source::yaml::{self, Value};

/// The frontmatter as Claude Code has it. It is empty where the YAML could not be read.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Value);

impl<'a> Fields<'a> {
    pub fn get(self, key: &str) -> Option<&'a Value> {
        self.0.get(key).filter(|value| **value != Value::Null)
    }

    /// Text, or a number or boolean as JavaScript prints it.
    pub fn text(self, key: &str) -> Option<String> {
        self.get(key).filter(|value| !matches!(value, Value::List(_) | Value::Map(_))).map(Value::to_js_string)
    }

    pub fn is_true(self, key: &str) -> bool {
        self.text(key).is_some_and(|text| yaml::means_true(js::trim(&text)))
    }

    pub fn is_user_invocable(self) -> bool {
        self.0.get("user-invocable").is_none() || self.is_true("user-invocable")
    }

    /// A list of tools or skills: its items, split at the commas and spaces outside brackets.
    pub fn names(self, key: &str) -> Vec<String> {
        let mut names = Vec::new();
        for item in self.texts(key) {
            let mut is_inside = false;
            let is_break = |c: char| {
                is_inside = c == '(' || (is_inside && c != ')');
                !is_inside && matches!(c, ',' | ' ')
            };
            names.extend(item.split(is_break).map(js::trim).filter(|name| !name.is_empty()).map(String::from));
        }
        names
    }

    /// The one text, or the texts in the list.
    pub(super) fn texts(self, key: &str) -> Vec<&'a str> {
        match self.get(key) {
            Some(Value::List(items)) => items.iter().filter_map(Value::as_str).collect(),
            other => other.and_then(Value::as_str).into_iter().collect(),
        }
    }

    /// The subagent that runs the skill, if it has `context: fork`.
    pub fn forks_into(self) -> Option<String> {
        (self.text("context")? == "fork").then(|| self.text("agent").unwrap_or_else(|| "general-purpose".into()))
    }
}
