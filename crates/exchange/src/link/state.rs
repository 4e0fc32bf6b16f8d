//! The view inside a link: readable fields for what is short, and one packed field for the rest. Defaults are left out.

use serde_json::{Map, Value, json};
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use super::LinkError;
use super::coding::{escape, is_slug, pack, unescape, unpack};
use crate::ViewState;

const READABLE: [&str; 6] = ["view", "tab", "skill", "file", "harness", "exercise"];
const PACKED: &str = "more";

/// Each field with its leading `&`.
pub fn encode(state: &ViewState) -> Result<String, LinkError> {
    check(state)?;
    let mut changed = changes(json!(state), &json!(ViewState::default()));
    if let Some(settings) = changed.get_mut("settings") {
        *settings = changes(settings.take(), &json!(Settings::default())).into();
    }
    let mut fields = String::new();
    for key in READABLE {
        if let Some(Value::String(value)) = changed.remove(key) {
            fields += &format!("&{key}={}", escape(&value));
        }
    }
    if !changed.is_empty() {
        fields += &format!("&{PACKED}={}", pack(Value::from(changed).to_string().as_bytes())?);
    }
    Ok(fields)
}

pub fn decode(fields: &str) -> Result<ViewState, LinkError> {
    let fields = || fields.split('&').filter_map(|field| field.split_once('='));
    let mut state = Map::new();
    if let Some((_, value)) = fields().find(|(key, _)| *key == PACKED) {
        let Ok(Value::Object(more)) = serde_json::from_slice(&unpack(&unescape(value)?)?) else {
            return Err(LinkError::Damaged);
        };
        state = more;
    }
    for (key, value) in fields().filter(|(key, _)| READABLE.contains(key)) {
        state.insert(key.to_owned(), unescape(value)?.into());
    }
    // The link is well formed, so what we cannot read is a harness or a choice that was added later.
    let state = serde_json::from_value(state.into()).map_err(|_| LinkError::Newer)?;
    check(&state)?;
    Ok(state)
}

/// The fields of `value` that differ from those of `default`.
fn changes(value: Value, default: &Value) -> Map<String, Value> {
    let Value::Object(mut fields) = value else { return Map::new() };
    fields.retain(|key, value| *value != default[key]);
    fields
}

fn check(state: &ViewState) -> Result<(), LinkError> {
    let path = [&state.skill, &state.file].into_iter().flatten().find(|path| !Folder::is_safe_path(path));
    let id = state.exercise.as_ref().filter(|id| !id.split('/').all(is_slug));
    path.or(id).map_or(Ok(()), |text| Err(LinkError::Unsafe(text.clone())))
}
