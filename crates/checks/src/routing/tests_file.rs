//! Edits to a file of requests. They touch only the characters that must change, so other keys and the layout stay.

use serde_json::Value;
use skillpeek_source::config::Node;
use skillpeek_source::lines::{Edit, line_end};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

use super::requests::{QUERY, Request, SHOULD_TRIGGER, read_requests, with_list, within_limit, write_requests};

/// An index is into what [`read_requests`] gives.
#[derive(Clone, Debug)]
pub enum RequestEdit {
    Add(Request),
    Reword(usize, String),
    Remove(usize),
    /// Adds those that are new. Of one that is there already, it takes what is expected.
    Merge(Vec<Request>),
}

impl RequestEdit {
    /// A file that is not there, or is empty, is written whole. One that cannot be read is left alone.
    pub fn in_file(&self, file: Option<&File>) -> Result<Vec<Edit>, Sentence> {
        let Some(file) = file.filter(|file| file.size() > 0) else {
            return Ok(vec![Edit { span: 0..0, text: write_requests(&self.in_list(&[])?) }]);
        };
        with_list(file, |list, known| {
            let (text, items) = (file.text().unwrap_or_default(), list.items());
            let item = |at: usize| items.get(at).ok_or(t!("that request is no longer there"));
            let set = |item: &Node, key, value: Value| {
                item.get(key).map(|node| Edit { span: node.span.clone(), text: value.to_string() })
            };
            Ok(match self {
                Self::Add(request) => vec![append(text, list, &[request])?],
                Self::Reword(at, query) => Vec::from_iter(set(item(*at)?, QUERY, query.as_str().into())),
                Self::Remove(at) => {
                    let own = &item(*at)?.span;
                    let span = match (items[..*at].last(), items.get(at + 1)) {
                        (Some(before), _) => before.span.end..own.end,
                        (None, Some(after)) => own.start..after.span.start,
                        (None, None) => list.span.start + 1..list.span.end - 1,
                    };
                    vec![Edit { span, text: String::new() }]
                }
                Self::Merge(more) => {
                    within_limit(more.len())?;
                    let among = |all: &[Request], one: &Request| all.iter().position(|it| it.query == one.query);
                    let turned = items.iter().zip(&known).filter_map(|(item, known)| {
                        let should = more[among(more, known)?].should_trigger;
                        set(item, SHOULD_TRIGGER, should.into()).filter(|_| should != known.should_trigger)
                    });
                    let is_new = |&(at, one): &(usize, &Request)| {
                        !one.is_blank() && among(more, one) == Some(at) && among(&known, one).is_none()
                    };
                    let new = Vec::from_iter(more.iter().enumerate().filter(is_new).map(|(_, one)| one));
                    let added = (!new.is_empty()).then(|| append(text, list, &new)).transpose()?;
                    turned.chain(added).collect()
                }
            })
        })
    }

    /// The same for requests that are in no file.
    pub fn in_list(&self, requests: &[Request]) -> Result<Vec<Request>, Sentence> {
        let file = File::new(write_requests(requests));
        read_requests(&file.edited(&self.in_file(Some(&file))?).unwrap_or(file))
    }
}

/// Each is set off as the last item is.
fn append(text: &str, list: &Node, requests: &[&Request]) -> Result<Edit, Sentence> {
    within_limit(list.items().len() + requests.len())?;
    let items = |gap: &str| Vec::from_iter(requests.iter().map(|it| format!("{gap}{}", it.as_json()))).join(",");
    Ok(match list.items().last() {
        Some(Node { span, .. }) => {
            let gap = &text[text[..span.start].trim_end().len()..span.start];
            Edit { span: span.end..span.end, text: format!(",{}", items(gap)) }
        }
        None => {
            let line = text[..list.span.start].rsplit('\n').next().unwrap_or_default();
            let margin = format!("{}{}", line_end(text), &line[..line.len() - line.trim_start().len()]);
            Edit { span: list.span.start + 1..list.span.end - 1, text: items(&format!("{margin}  ")) + &margin }
        }
    })
}
