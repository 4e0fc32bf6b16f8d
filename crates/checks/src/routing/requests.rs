//! The file in which skill authors keep their test requests: `[{"query": "…", "should_trigger": true}]`.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use skillpeek_harness::Skill;
use skillpeek_source::paths::join;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

/// From a skill's folder.
pub const TESTS_FILE: &str = "evals/triggers.json";
/// For one skill.
pub const MOST_REQUESTS: usize = 500;
const SAMPLE: &str = r#"[{"query": "…", "should_trigger": true}]"#;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub query: String,
    pub should_trigger: bool,
}

impl Request {
    /// Not yet typed. It is never tried, sent or saved.
    pub fn is_blank(&self) -> bool {
        self.query.trim().is_empty()
    }
}

/// Where a skill keeps its trigger tests. A loose Markdown file has no folder to keep them in.
pub fn tests_path(skill: &Skill) -> Option<String> {
    skill.dir.as_ref().map(|dir| join(dir, TESTS_FILE))
}

/// The requests in that file, and none if it is not there.
pub fn tests_of(folder: &Folder, skill: &Skill) -> Result<Vec<Request>, Sentence> {
    tests_path(skill).and_then(|path| folder.files.get(&path)).map_or(Ok(Vec::new()), read_requests)
}

fn within_limit(count: usize) -> Result<(), Sentence> {
    let refusal = t!("that would be more than the limit of {most} requests for one skill", most = MOST_REQUESTS);
    if count > MOST_REQUESTS { Err(refusal) } else { Ok(()) }
}

/// The list may also be the only list in an object, as in `{"skill": "…", "queries": […]}`.
pub fn read_requests(file: &File) -> Result<Vec<Request>, Sentence> {
    let text = file.text().ok_or(t!("this is not a text file of 10 MB or less"))?.trim_start_matches('\u{FEFF}');
    let not_json = |error: serde_json::Error| t!("this is not valid JSON: {error}", error = error.to_string());
    let json: Value = serde_json::from_str(text).map_err(not_json)?;
    let mut lists = json.as_object().into_iter().flatten().filter_map(|(_, value)| value.as_array());
    let items = json.as_array().or(lists.next()).filter(|_| lists.next().is_none());
    let items = items.ok_or(t!("this is not a list of requests, such as {sample}", sample = SAMPLE))?;
    within_limit(items.len())?;
    let request = |(number, item): (usize, &Value)| {
        let query = item["query"].as_str().filter(|query| !query.trim().is_empty());
        let query = query.ok_or(t!("request {number} has no \"query\" with text in it", number))?;
        let unsaid = t!("request {number} has no \"should_trigger\" that is true or false", number);
        Ok(Request { query: query.to_owned(), should_trigger: item["should_trigger"].as_bool().ok_or(unsaid)? })
    };
    (1..).zip(items).map(request).collect()
}

/// `known` with the requests of `file` added. Where both hold a request, the file says what is expected of it.
pub fn merge_requests(known: &[Request], file: &File) -> Result<Vec<Request>, Sentence> {
    let read = read_requests(file)?;
    let stays = |known: &&Request| !known.is_blank() && read.iter().all(|other| other.query != known.query);
    let mut all: Vec<_> = known.iter().filter(stays).cloned().collect();
    all.extend(read);
    within_limit(all.len()).map(|()| all)
}

/// One request a line, so that the file reads and diffs well.
pub fn write_requests(requests: &[Request]) -> String {
    let line = |request: &Request| {
        format!("\n  {{\"query\": {}, \"should_trigger\": {}}}", Value::from(&*request.query), request.should_trigger)
    };
    format!("[{}\n]\n", requests.iter().filter(|request| !request.is_blank()).map(line).collect::<Vec<_>>().join(","))
}
