//! A path in Markdown that names nothing in the skill, and what its shape alone says about it.

use std::borrow::Cow;

use skillpeek_source::markdown::is_markdown;
use skillpeek_source::paths::{self, parent};

use super::index::Index;
use super::intent::MentionContext;
use super::mention::{Form, Place};
use super::role::{self, SHARED_FOLDERS, SKILL_FOLDERS};
use super::written_path::{self, Anchor};

pub(super) struct Unresolved<'a> {
    pub written: &'a str,
    pub anchor: Anchor,
    /// How much of `written` is the anchor.
    anchor_length: usize,
    /// What follows the anchor.
    pub path: Cow<'a, str>,
    pub place: Place,
    /// The folder within the skill that it would start from, if it were a link.
    pub dir: &'a str,
    is_bracketed: bool,
}

impl<'a> Unresolved<'a> {
    /// `None` unless it could be the path of one file. `source` holds it, and is relative to the skill.
    pub fn new(index: &Index, source: &'a str, context: &MentionContext<'a>) -> Option<Self> {
        let MentionContext { text, mention, .. } = *context;
        let (written, place) = (&text[mention.span.clone()], mention.place);
        let is_complete = role::has_file_extension(written) || (place == Place::Link && written.ends_with('/'));
        if mention.form != Form::Path || place == Place::Aside || !is_complete {
            return None;
        }
        // A way up and across may end in another folder of the skill's name.
        let is_across = paths::climbs_out(written)
            && index.is_there(&paths::resolve(parent(&paths::join(index.root, source)), written));
        let (anchor, anchor_length) =
            if is_across { (Anchor::None, 0) } else { written_path::anchor(written, index.names) };
        let path = written_path::plain(&written[anchor_length..], place);
        let dir = if anchor == Anchor::Skill { "" } else { parent(source) };
        let is_bracketed = text[..mention.span.start].ends_with('<');
        let is_definite = anchor != Anchor::Unknown && written_path::first_hole(&path).is_none();
        is_definite.then_some(Self { written, anchor, anchor_length, path, place, dir, is_bracketed })
    }

    pub fn is_link(&self) -> bool {
        self.place == Place::Link
    }

    pub fn first_folder(&self) -> &str {
        self.path.trim_start_matches("./").split_once('/').map_or("", |(first, _)| first)
    }

    /// A path in prose or a command is taken from the skill's folder, unless it climbs.
    fn base(&self) -> &str {
        if self.is_link() || paths::climbs_out(&self.path) { self.dir } else { "" }
    }

    /// Where it leads, relative to the skill.
    pub fn target(&self, index: &Index) -> String {
        index.within(self.base(), &self.path).into_owned()
    }

    /// The same reference, to `file` instead.
    pub fn corrected(&self, file: &str) -> String {
        let is_beside = !self.path.contains('/') && parent(file) == self.dir;
        let way = paths::relative(if is_beside { self.dir } else { self.base() }, file);
        let (anchor, rest) = self.written.split_at(self.anchor_length);
        [anchor, &written_path::in_style(way, rest, self.place, self.is_bracketed)].concat()
    }

    pub fn starts_in_own_folder(&self, index: &Index) -> bool {
        !self.first_folder().is_empty() && !index.under(self.first_folder()).is_empty()
    }

    pub fn may_be_own(&self, index: &Index) -> bool {
        let first = self.first_folder();
        if self.anchor == Anchor::Skill || first == ".." || self.starts_in_own_folder(index) {
            true
        } else if self.is_link() {
            // A dot-folder that the skill lacks is the project's.
            !first.starts_with('.') && !written_path::looks_like_host(&self.path)
        } else {
            SKILL_FOLDERS.contains(&first) || SHARED_FOLDERS.contains(&first)
        }
    }

    pub fn is_surely_own(&self) -> bool {
        let (first, is_document) = (self.first_folder(), is_markdown(&self.path));
        // Beside its own files a skill may keep settings and logs, which appear only once it has run.
        let is_shipped = is_document || role::has_script_extension(&self.path) || SHARED_FOLDERS.contains(&first);
        (self.anchor == Anchor::Skill && is_shipped) || (SKILL_FOLDERS.contains(&first) && is_document)
    }
}
