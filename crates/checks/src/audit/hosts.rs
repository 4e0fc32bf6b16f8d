//! The hosts that a skill's files name.

use memchr::memmem;
use rustc_hash::FxHashMap;
use skillpeek_source::format::plural;
use skillpeek_source::lines::Span;
use skillpeek_source::words::is_spaced_letter;
use skillpeek_source::{File, PerFile};

use super::Sighting;
use crate::tree::is_script;

/// What a host follows, besides a scheme, and how much of that is the host's own.
const LEADS: &[(&str, usize)] = &[("://", 0), ("git@", 0), ("www.", 4)];
/// Commands that take an address without a scheme.
const FETCHERS: &[&str] = &["curl ", "wget "];
/// Arguments of those commands that look like hosts.
const FILE_ENDINGS: &[&str] = &[
    "json", "txt", "html", "xml", "csv", "md", "gz", "tgz", "zip", "pdf", "png", "jpg", "log", "yaml", "yml", "js",
    "py", "sh", "pem", "crt", "key",
];

struct Hosts(Vec<Span>);

/// Each host once, with the index of the file where it is shown: a script if any names it. Those come first.
pub(super) fn distinct(files: &[(&str, &File)]) -> Vec<(usize, Sighting)> {
    static HOSTS: PerFile<Hosts> = PerFile(|file, ()| Hosts(scan(file.text().unwrap_or_default())));
    let (mut hosts, mut places) = (Vec::<(usize, Sighting, usize, bool)>::new(), FxHashMap::default());
    for in_script in [true, false] {
        for (at, (_, file)) in files.iter().enumerate().filter(|(_, (path, file))| is_script(path, file) == in_script) {
            let text = file.text().unwrap_or_default();
            for span in &HOSTS.of(file).0 {
                let host = text[span.clone()].to_lowercase();
                let place = *places.entry(host.clone()).or_insert(hosts.len());
                if place == hosts.len() {
                    hosts.push((at, Sighting::new(span.clone(), host, ""), 0, in_script));
                }
                hosts[place].2 += 1;
            }
        }
    }
    let noted = |(at, host, count, in_script): (usize, Sighting, usize, bool)| {
        let script = if in_script { ", in a script" } else { "" };
        let letters = if host.text.is_ascii() { "" } else { ", with letters outside ASCII" };
        (at, Sighting { note: format!("named {}{script}{letters}", plural(count, "time")), ..host })
    };
    hosts.into_iter().map(noted).collect()
}

fn scan(text: &str) -> Vec<Span> {
    let mut hosts = Vec::new();
    for &(lead, own) in LEADS {
        let starts = memmem::find_iter(text.as_bytes(), lead)
            .filter(|&at| own == 0 || text[..at].ends_with([' ', '\n', '(', '`', '"']));
        hosts.extend(starts.filter_map(|at| host_at(text, at + lead.len() - own)));
    }
    for fetcher in FETCHERS {
        for at in memmem::find_iter(text.as_bytes(), fetcher) {
            let command =
                text[at..text.floor_char_boundary(at + 200)].split(['\n', '`', '|', '>']).next().unwrap_or_default();
            let words = command.match_indices([' ', '"', '\'']).filter(|_| !command.contains("://"));
            let is_host = |span: &Span| {
                let ending = text[span.clone()].rsplit_once('.').map_or("", |(_, ending)| ending);
                ending.len() > 1 && (text[span.end..].starts_with('/') || !FILE_ENDINGS.contains(&ending))
            };
            hosts.extend(words.filter_map(|(gap, _)| host_at(text, at + gap + 1)).find(is_host));
        }
    }
    hosts.sort_by_key(|span| span.start);
    hosts.dedup();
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
