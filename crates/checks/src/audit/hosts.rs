//! The hosts that the files name.

use std::sync::Arc;

use memchr::memmem;
use rustc_hash::FxHashMap;
use skillpeek_harness::actions::{Action, Moment};
use skillpeek_source::lines::Span;
use skillpeek_source::order::OrderBy;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::words::is_spaced_letter;
use skillpeek_source::{File, PerFile, t};

use super::deeds::Reading;
use super::fact::RawFact;

/// What a host follows.
const LEADS: &[&str] = &["://", "git@"];

/// A host, and the place where it is shown.
pub(super) struct Host<'a> {
    name: String,
    pub path: &'a str,
    pub file: &'a File,
    span: Span,
    pub moment: Moment,
    /// It stands in a command, a script or a quoted line.
    pub is_used: bool,
}

impl Host<'_> {
    pub fn fact(&self) -> RawFact {
        let note = if self.name.is_ascii() { Sentence::default() } else { t!("with letters outside ASCII") };
        RawFact::new(self.span.clone(), &self.name, note)
    }
}

/// Each host once, where it is first used, or else where it is first named.
#[derive(Default)]
pub(super) struct Hosts<'a> {
    pub found: Vec<Host<'a>>,
    places: FxHashMap<String, usize>,
}

impl<'a> Hosts<'a> {
    fn add(&mut self, name: &str, path: &'a str, file: &'a File, span: Span, moment: Moment, is_used: bool) {
        let host = Host { name: name.to_lowercase(), path, file, span, moment, is_used };
        let place = *self.places.entry(host.name.clone()).or_insert(self.found.len());
        match self.found.get_mut(place) {
            Some(known) if is_used && (!known.is_used || moment < known.moment) => *known = host,
            Some(_) => {}
            None => self.found.push(host),
        }
    }

    pub fn in_action(
        &mut self,
        Action { path, span, text, moment, .. }: &'a Action,
        file: &'a File,
        reading: &Reading,
    ) {
        let named = scan(text).into_iter().map(|span| &text[span]);
        for name in named.chain(reading.hosts.iter().map(|(_, name)| name.as_str())) {
            self.add(name, path, file, span.clone(), *moment, true);
        }
    }

    pub fn in_commands(&mut self, path: &'a str, file: &'a File, moment: Moment, reading: &Reading) {
        reading.hosts.iter().for_each(|(at, name)| self.add(name, path, file, *at..*at, moment, true));
        for quote in &reading.quotes {
            let (text, start) = (&file.text().unwrap_or_default()[quote.span.clone()], quote.span.start);
            for span in scan(text) {
                self.add(&text[span.clone()], path, file, start + span.start..start + span.end, moment, true);
            }
        }
    }

    pub fn in_file(&mut self, path: &'a str, file: &'a File, moment: Moment, is_program: bool) {
        let text = file.text().unwrap_or_default();
        for span in places(file).iter() {
            let line = file.lines().around(text, span.start);
            let start = text[line.start..text.floor_char_boundary(span.start.min(line.start + 100))].trim_start();
            let is_comment = ["#", "//", "/*", "* "].iter().any(|mark| start.starts_with(mark));
            self.add(&text[span.clone()], path, file, span.clone(), moment, is_program && !is_comment);
        }
    }
}

pub(super) fn places(file: &File) -> Arc<Vec<Span>> {
    static HOSTS: PerFile<Vec<Span>> = PerFile(|file, ()| scan(file.text().unwrap_or_default()));
    HOSTS.of(file)
}

fn scan(text: &str) -> Vec<Span> {
    let after_leads = LEADS.iter().flat_map(|lead| memmem::find_iter(text.as_bytes(), lead).map(|at| at + lead.len()));
    let bare =
        memmem::find_iter(text.as_bytes(), "www.").filter(|&at| text[..at].ends_with([' ', '\n', '(', '`', '"']));
    let mut hosts: Vec<Span> = after_leads.chain(bare).filter_map(|at| host_at(text, at)).collect();
    hosts.order_by(|span| span.start);
    hosts
}

/// The host of the authority that starts at `start`. In `good.com@evil.com` it is the second.
fn host_at(text: &str, start: usize) -> Option<Span> {
    let near = &text[start..text.floor_char_boundary(start + 300)];
    let authority = near.split(|letter: char| letter.is_whitespace() || "/\\?#\"'`<>()|,;".contains(letter)).next()?;
    let skipped = authority.rfind('@').map_or(0, |at| at + 1);
    let rest = &authority[skipped..];
    let host = match rest.strip_prefix('[').and_then(|inner| inner.find(']').filter(|_| inner.contains("::"))) {
        Some(end) => &rest[..end + 2],
        None => {
            // Chinese and Japanese prose follows an address without a space.
            let ends = |letter: char| !(is_spaced_letter(letter) || "-._".contains(letter));
            let host = rest.split(ends).next()?.trim_end_matches(['.', '-', '_']);
            let is_number = host.len() > 7 && host.bytes().all(|byte| byte.is_ascii_digit());
            Some(host)
                .filter(|host| (host.contains('.') && !host.starts_with('.')) || *host == "localhost" || is_number)?
        }
    };
    Some(start + skipped..start + skipped + host.len())
}
