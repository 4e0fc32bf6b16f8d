//! Frontmatter as the tree that settings files are read into.

use skillpeek_source::File;
use skillpeek_source::config::{self, Member, Node};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::yaml::Value;

/// How far after the last value the next is looked for.
const REACH: usize = 4_000;

pub fn frontmatter(file: &File) -> Node {
    let (text, frontmatter) = (file.text().unwrap_or_default(), Frontmatter::of(file));
    let members = frontmatter.fields.iter().map(|field| Member {
        key: field.key.clone(),
        key_span: field.key_span.clone(),
        node: node(&field.value, text, &mut field.value_span.clone()),
    });
    Node { value: config::Value::Map(members.collect()), span: frontmatter.yaml.clone() }
}

/// YAML's values come without places, so each text is looked for in `rest`, which then moves past it.
fn node(value: &Value, text: &str, rest: &mut Span) -> Node {
    let start = rest.start;
    let value = match value {
        Value::Text(value) => {
            return Node { span: locate(text, value, rest), value: config::Value::Text(value.clone()) };
        }
        Value::Bool(flag) => config::Value::Bool(*flag),
        Value::Number(number) => config::Value::Number(*number),
        Value::Null | Value::Date => config::Value::Null,
        Value::List(items) => config::Value::List(items.iter().map(|item| node(item, text, rest)).collect()),
        Value::Map(pairs) => {
            let member = |(key, value): &(String, Value)| Member {
                key: key.clone(),
                key_span: locate(text, key, rest),
                node: node(value, text, rest),
            };
            config::Value::Map(pairs.iter().map(member).collect())
        }
    };
    Node { value, span: start..rest.start }
}

/// Quoting and folding may leave only a part of the value as it is.
fn locate(text: &str, value: &str, rest: &mut Span) -> Span {
    let part = value.split(['"', '\'', '\\', '\n']).max_by_key(|part| part.len()).unwrap_or(value);
    let first_word = value.split_whitespace().next().unwrap_or(value);
    let near = &text[rest.start..text.floor_char_boundary(rest.end.min(rest.start + value.len() + REACH))];
    let found = [value, part, first_word]
        .into_iter()
        .find_map(|typed| near.find(typed).map(|at| rest.start + at..rest.start + at + typed.len()));
    let span = found.unwrap_or(rest.start..rest.start);
    rest.start = span.end;
    span
}
