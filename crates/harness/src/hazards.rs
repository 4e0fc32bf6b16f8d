//! What calling a skill does that its author may not expect.

use skillpeek_source::PerFile;

use crate::harnesses::claude_code;
use crate::{Caller, Harness, Hazard, Installation, MarkKind, Part, RefusedCommand, Replaced};

/// The arguments that hazards are sought with.
const TEN_ARGUMENTS: &str = "a b c d e f g h i j";

/// Each `$N` that is rewritten, each command that is run and each cut, for either caller, when the skill or command at
/// `path` is given ten arguments. Most files need no more than a quick scan.
pub fn of(installation: &Installation, harness: Harness, path: &str) -> Vec<Hazard> {
    let Some(file) = installation.folder.files.get(path) else { return Vec::new() };
    let text = file.text().unwrap_or_default();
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

/// The commands in the skill or command at `path` that Claude Code refuses to run on load.
pub fn refused_commands(installation: &Installation, path: &str) -> Vec<RefusedCommand> {
    let may_run = installation.folder.files.get(path).is_some_and(|file| SCAN.of(file).has_placeholders);
    let call = may_run.then(|| installation.call(Harness::ClaudeCode, path, Caller::User, TEN_ARGUMENTS)).flatten();
    call.map(|call| claude_code::on_load::refused(&call)).unwrap_or_default()
}

/// What of Claude Code's own the user can no longer call, since the skill or command at `path` has its name.
pub fn replaced(installation: &Installation, path: &str) -> Option<Replaced> {
    claude_code::replaced(&installation.call(Harness::ClaudeCode, path, Caller::User, "")?)
}

static SCAN: PerFile<Scan> = PerFile(|file, ()| Scan::of(file.text().unwrap_or_default()));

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
