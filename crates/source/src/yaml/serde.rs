//! `serde_yaml` 0.9, which Codex and Copilot CLI are built on.

use serde::de::DeserializeOwned;

use super::{Dialect, Error, Value};

/// More brackets than this, and libyaml's time grows with their square.
const BRACKETS: usize = 2_000;

pub fn read<T: DeserializeOwned>(yaml: &str) -> Result<T, Error> {
    if is_explosive(yaml) {
        return Err(Error { at: 0 });
    }
    serde_yaml::from_str(yaml).map_err(|error| Error { at: error.location().map_or(0, |place| place.index()) })
}

/// Whether nesting or aliases exceed our own bounds, which are tighter than the library's.
fn is_explosive(yaml: &str) -> bool {
    let count = |a, b| memchr::memchr2_iter(a, b, yaml.as_bytes()).count();
    let is_suspect = count(b'[', b'{') > BRACKETS || (yaml.contains('&') && count(b'*', b'*') * yaml.len() > 1 << 20);
    is_suspect && super::parse(yaml, Dialect::Author).is_err()
}

pub fn parse(yaml: &str) -> Result<Value, Error> {
    read(yaml).map(convert)
}

fn convert(value: serde_yaml::Value) -> Value {
    match value {
        serde_yaml::Value::Null => Value::Null,
        serde_yaml::Value::Bool(value) => Value::Bool(value),
        serde_yaml::Value::Number(number) => Value::Number(number.as_f64().unwrap_or_default()),
        serde_yaml::Value::String(text) => Value::Text(text),
        serde_yaml::Value::Sequence(items) => Value::List(items.into_iter().map(convert).collect()),
        serde_yaml::Value::Mapping(pairs) => {
            Value::Map(pairs.into_iter().map(|(key, value)| (convert(key).to_js_string(), convert(value))).collect())
        }
        serde_yaml::Value::Tagged(tagged) => convert(tagged.value),
    }
}
