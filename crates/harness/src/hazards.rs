//! What activation does to a body that its author may not expect.

use skillpeek_source::PerFile;

use crate::{Caller, Harness, Hazard, Installation, MarkKind, Part};

/// The arguments that hazards are sought with.
const TEN_ARGUMENTS: &str = "a b c d e f g h i j";

/// Each `$N` that is rewritten, each command that is run and each cut, for either caller, when the skill or command at
/// `path` is given ten arguments. Most files need no more than a quick scan.
pub fn of(installation: &Installation, harness: Harness, path: &str) -> Vec<Hazard> {
    let Some(file) = installation.folder.files.get(path) else { return Vec::new() };
    let text = file.text().unwrap_or_default();
    static SCAN: PerFile<Scan> = PerFile(|file, ()| Scan::of(file.text().unwrap_or_default()));
    let (scan, profile) = (SCAN.of(file), harness.profile());
    let is_long = text.len() > profile.never_cuts.bytes || scan.line_ends > profile.never_cuts.lines;
    let mut hazards = Vec::new();
    if !(is_long || scan.has_placeholders && profile.rewrites_body) {
        return hazards;
    }
    for by in [Caller::Model, Caller::User] {
        for part in installation.activation_with(harness, path, by, TEN_ARGUMENTS).parts {
            let Part::Text(marked) = part else { continue };
            for mark in marked.marks {
                let Some(source) = mark.source else { continue };
                let is_numbered = matches!(text.as_bytes()[source.clone()], [b'$', b'0'..=b'9', ..]);
                if matches!(mark.kind, MarkKind::Cut | MarkKind::WouldRun)
                    || (mark.kind == MarkKind::Substituted && is_numbered)
                {
                    hazards.push(Hazard { kind: mark.kind, by, source, reason: mark.reason });
                }
            }
        }
    }
    hazards
}

struct Scan {
    line_ends: usize,
    has_placeholders: bool,
}

impl Scan {
    fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let is_placeholder = |at: usize| match bytes[at..] {
            [b'$', b'0'..=b'9', ..] | [b'!', b'`', ..] => true,
            [b'!', ..] => bytes[..at].ends_with(b"```"),
            _ => false,
        };
        Self {
            line_ends: memchr::memchr_iter(b'\n', bytes).count(),
            has_placeholders: memchr::memchr2_iter(b'$', b'!', bytes).any(is_placeholder),
        }
    }
}
