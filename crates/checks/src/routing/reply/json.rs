//! JSON anywhere in a reply: a map from ids to choices, or an object for each request.

use serde_json::Deserializer;
use skillpeek_source::File;
use skillpeek_source::config::{self, Node, Syntax, Value};

use super::labels::{Labels, Statement};
use super::names::Names;
use super::record;

/// Also gives the reply with spaces where that JSON stood.
pub fn read(reply: &str, labels: &Labels, names: &Names) -> (Vec<Statement>, String) {
    let (mut reader, mut rest, mut at) = (Reader { labels, names, offset: 0, found: Vec::new() }, String::new(), 0);
    while let Some(start) = reply[at..].find(['{', '[']).map(|skipped| at + skipped) {
        let mut values = Deserializer::from_str(&reply[start..]).into_iter::<serde_json::Value>();
        at = start + values.next().and_then(Result::ok).map_or(1, |_| values.byte_offset());
        let known = reader.found.len();
        // This tree keeps a key that is given twice.
        if let Ok(node) = &*config::read(&File::new(&reply[start..at]), Syntax::Json) {
            reader.offset = start;
            reader.walk(node);
        }
        if reader.found.len() > known {
            rest += &reply[rest.len()..start];
            rest += &" ".repeat(at - start);
        }
    }
    rest += &reply[rest.len()..];
    (reader.found, rest)
}

struct Reader<'a> {
    labels: &'a Labels<'a>,
    names: &'a Names,
    offset: usize,
    found: Vec<Statement>,
}

impl Reader<'_> {
    fn walk(&mut self, node: &Node) {
        node.items().iter().for_each(|item| self.walk(item));
        // A bare number is a label only under a key that says so, and not as a confidence of 1.
        let may_label = |key: &str| self.labels.are_ids || key.ends_with("id") || ["request", "number"].contains(&key);
        let members = node.members().iter().filter(|member| may_label(&member.key));
        let own = Vec::from_iter(members.filter_map(|member| self.labels.field(&text_of(&member.node))));
        let is_keyed = node.members().iter().any(|member| self.labels.field(&member.key).is_some());
        if let Some(&request) = own.first().filter(|first| !is_keyed && own.iter().all(|it| it == *first)) {
            return self.add(request, node);
        }
        for member in node.members() {
            match self.labels.field(&member.key) {
                Some(request) => self.add(request, &member.node),
                None => self.walk(&member.node),
            }
        }
    }

    fn add(&mut self, request: usize, node: &Node) {
        let texts = Vec::from_iter(node.members().iter().map(|member| text_of(&member.node)));
        let fields = Vec::from_iter(node.members().iter().zip(&texts).map(|(member, text)| (&*member.key, &**text)));
        let (choice, text) = match node.is_map() {
            true => (record::by_heading(&fields, self.names), texts.join(" ")),
            false => (self.names.choice(&text_of(node)), text_of(node)),
        };
        self.found.push(Statement { offset: self.offset, request, choice, text });
    }
}

fn text_of(node: &Node) -> String {
    match &node.value {
        Value::Text(text) => text.clone(),
        Value::Null => "null".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => (*number as i64).to_string(),
        Value::List(items) if items.is_empty() => "null".into(),
        Value::List(items) => Vec::from_iter(items.iter().map(text_of)).join(" or "),
        Value::Map(_) | Value::Date => String::new(),
    }
}
