//! The file in which skill authors keep their test requests: `[{"query": "…", "should_trigger": true}]`.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use skillpeek_harness::Skill;
use skillpeek_source::config::{self, Node, Syntax};
use skillpeek_source::paths::join;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

/// From a skill's folder.
pub const TESTS_FILE: &str = "evals/triggers.json";
/// For one skill.
pub const MOST_REQUESTS: usize = 500;
pub(super) const QUERY: &str = "query";
pub(super) const SHOULD_TRIGGER: &str = "should_trigger";
pub const SAMPLE_TESTS: &str = r#"[{"query": "…", "should_trigger": true}]"#;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub query: String,
    pub should_trigger: bool,
}

impl Request {
    /// Not yet typed. It is never tried or sent to a model.
    pub fn is_blank(&self) -> bool {
        self.query.trim().is_empty()
    }

    pub(super) fn as_json(&self) -> String {
        format!(r#"{{"{QUERY}": {}, "{SHOULD_TRIGGER}": {}}}"#, Value::from(&*self.query), self.should_trigger)
    }
}

/// Where a skill keeps its trigger tests. A loose Markdown file has no folder to keep them in.
pub fn tests_path(skill: &Skill) -> Option<String> {
    skill.dir.as_ref().map(|dir| join(dir, TESTS_FILE))
}

/// The requests in that file but for blank ones, and none if it is not there.
pub fn tests_of(folder: &Folder, skill: &Skill) -> Result<Vec<Request>, Sentence> {
    let Some(path) = tests_path(skill) else { return Ok(Vec::new()) };
    let mut requests = match folder.files.get(&path) {
        Some(file) => read_requests(file)?,
        None if folder.links.contains_key(&path) => return Err(t!("this is a link that cannot be followed")),
        None => Vec::new(),
    };
    requests.retain(|request| !request.is_blank());
    Ok(requests)
}

pub(super) fn within_limit(count: usize) -> Result<(), Sentence> {
    let refusal = t!("that would be more than the limit of {most} requests for one skill", most = MOST_REQUESTS);
    if count > MOST_REQUESTS { Err(refusal) } else { Ok(()) }
}

/// One for each item of the file's list.
pub fn read_requests(file: &File) -> Result<Vec<Request>, Sentence> {
    with_list(file, |_, requests| Ok(requests))
}

/// The list may also be the only list in an object, as in `{"skill": "…", "queries": […]}`, or its only list of requests.
pub(super) fn with_list<T>(
    file: &File,
    work: impl FnOnce(&Node, Vec<Request>) -> Result<T, Sentence>,
) -> Result<T, Sentence> {
    file.text().ok_or(t!("this is not a text file of 10 MB or less"))?;
    let parsed = config::read(file, Syntax::Json);
    let json = parsed.as_ref().as_ref().map_err(|fault| {
        let line = file.position(fault.span.start).line;
        t!("this is not valid JSON: {why}, on line {line}", why = fault.message, line)
    })?;
    let only = |is_it: fn(&Node) -> bool| {
        let mut lists = json.last_members().into_iter().map(|member| &member.node).filter(|node| is_it(node));
        lists.next().filter(|_| lists.next().is_none())
    };
    let list = (json.is_list().then_some(json))
        .or_else(|| only(Node::is_list))
        .or_else(|| only(|node| node.items().iter().any(|item| item.get(QUERY).is_some())))
        // Requests under other keys are a fault, which an empty list beside them must not hide.
        .or_else(|| only(|node| node.is_list() && node.items().iter().all(Node::is_map)))
        .ok_or(t!("this is not a list of requests, such as {sample}", sample = SAMPLE_TESTS))?;
    within_limit(list.items().len())?;
    let request = |(number, item): (usize, &Node)| {
        let query = item.get(QUERY).and_then(Node::as_str);
        let query = query.ok_or(t!("request {number} has no \"query\" with text in it", number))?.to_owned();
        let unsaid = t!("request {number} has no \"should_trigger\" that is true or false", number);
        Ok(Request { query, should_trigger: item.get(SHOULD_TRIGGER).and_then(Node::as_bool).ok_or(unsaid)? })
    };
    work(list, (1..).zip(list.items()).map(request).collect::<Result<_, Sentence>>()?)
}

/// One request a line, so that the file reads and diffs well.
pub fn write_requests(requests: &[Request]) -> String {
    format!("[{}\n]\n", Vec::from_iter(requests.iter().map(|request| format!("\n  {}", request.as_json()))).join(","))
}
