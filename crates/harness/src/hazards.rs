//! What calling a skill does that its author may not expect.

use skillpeek_source::PerFile;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;

use crate::harnesses::claude_code;
use crate::{Caller, Harness, Hazard, Installation, Mark, MarkKind, Part, RefusedCommand, Replaced};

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
        for Mark { kind, source, reason, .. } in marks(installation, harness, path, by) {
            let Some(source) = source else { continue };
            if matches!(kind, MarkKind::Cut | MarkKind::WouldRun)
                || (kind == MarkKind::Substituted && is_numbered(text, &source))
            {
                hazards.push(Hazard { kind, by, source, reason });
            }
        }
    }
    hazards
}

/// What Claude Code fills in or runs in the skill at `path`, and would leave as it is in any other file. A `$1` counts only
/// where the skill says that it takes arguments.
pub fn filled_in(installation: &Installation, path: &str) -> Vec<Span> {
    let Some(file) = installation.folder.files.get(path) else { return Vec::new() };
    let (text, front) = (file.text().unwrap_or_default(), Frontmatter::of(file));
    let takes_arguments = ["argument-hint", "arguments"].iter().any(|key| front.text(key).is_some());
    let marks = marks(installation, Harness::ClaudeCode, path, Caller::User);
    let live = marks.filter(|mark| matches!(mark.kind, MarkKind::Substituted | MarkKind::WouldRun));
    let is_meant =
        |span: &Span| text[span.clone()].contains(['$', '!']) && (takes_arguments || !is_numbered(text, span));
    live.filter_map(|mark| mark.source).filter(is_meant).collect()
}

fn marks(installation: &Installation, harness: Harness, path: &str, by: Caller) -> impl Iterator<Item = Mark> + use<> {
    let parts = installation.activation_with(harness, path, by, TEN_ARGUMENTS).parts;
    parts.into_iter().flat_map(|part| if let Part::Text(marked) = part { marked.marks } else { Vec::new() })
}

fn is_numbered(text: &str, span: &Span) -> bool {
    matches!(text.as_bytes()[span.clone()], [b'$', b'0'..=b'9', ..])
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
