//! Text that goes from one Markdown file to another, and what that does to headings, anchors and links.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::{Heading, Link, Markdown, is_markdown};
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::{self, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use crate::tree::outline::title;
use crate::tree::written_path::{as_link_target, exists, linked};

pub struct Transfer<'a> {
    pub folder: &'a Folder,
    /// The skill's folder, from which an author may write a link in any of its files.
    pub root: &'a str,
    pub from: &'a str,
    pub span: Span,
    pub to: &'a str,
    /// Each anchor's file and name before, and after. The empty name stands for the file itself.
    pub anchors: FxHashMap<(&'a str, String), (&'a str, String)>,
}

/// A place that a link's `#fragment` can name.
#[derive(Clone)]
pub struct Anchor<'a> {
    pub path: &'a str,
    pub at: usize,
    /// Before it is numbered among its namesakes.
    pub stem: String,
    pub name: String,
}

/// As GitHub names a heading.
pub fn anchor_stem(title: &str) -> String {
    let kept = title.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// The headings and the explicit ids, in order of place.
pub fn anchors<'a>(path: &'a str, file: &File) -> Vec<Anchor<'a>> {
    let (text, markdown) = (file.text().unwrap_or_default(), Markdown::of(file));
    let anchor = |at, stem| Anchor { path, at, stem, name: String::new() };
    let headings = markdown.headings.iter().map(|it| anchor(it.span.start, anchor_stem(&title(text, &markdown, it))));
    let mut found = Vec::from_iter(headings);
    for (at, opening) in [" id=\"", "<a name=\"", "{#"].into_iter().flat_map(|opening| text.match_indices(opening)) {
        let id = text[at + opening.len()..].split(['"', '}', ' ', '\n']).next().unwrap_or_default();
        found.extend(markdown.fence_at(at).is_none().then(|| anchor(at, id.to_lowercase())));
    }
    found.order_by(|anchor| anchor.at);
    let names = numbered(&found);
    found.into_iter().zip(names).map(|(anchor, name)| Anchor { name, ..anchor }).collect()
}

/// The names that `anchors` have in one file: `notes`, `notes-1`, `notes-2`.
pub fn numbered(anchors: &[Anchor]) -> Vec<String> {
    let mut seen = FxHashMap::default();
    let name = |anchor: &Anchor| match seen.entry(anchor.stem.clone()).and_modify(|count| *count += 1).or_insert(0) {
        0 => anchor.stem.clone(),
        count => format!("{}-{count}", anchor.stem),
    };
    anchors.iter().map(name).collect()
}

/// The `href` and `src` attributes that are not in code.
pub fn html_links(file: &File) -> Vec<Link> {
    let (text, markdown) = (file.text().unwrap_or_default(), Markdown::of(file));
    let link = |(at, opening): (usize, &str)| {
        let start = at + opening.len();
        let target = start..start + text[start..].find(['"', '\n'])?;
        let code = markdown.code_spans.get(markdown.code_spans.partition_point(|span| span.end <= at));
        let is_code = markdown.fence_at(at).is_some() || code.is_some_and(|span| span.contains(&at));
        (!is_code).then_some(Link { span: at..target.end, label: at..at, target, image: false })
    };
    [" href=\"", " src=\""].into_iter().flat_map(|opening| text.match_indices(opening)).filter_map(link).collect()
}

/// The text, if all of it can be written again as it is.
pub fn sound_text<'f>(file: &'f File, span: &Span) -> Result<&'f str, Sentence> {
    let is_sound = |text: &&str| !text[span.clone()].contains('\u{fffd}') || file.bytes() == Some(text.as_bytes());
    file.text().filter(is_sound).ok_or_else(|| t!("It holds bytes that are not UTF-8, which would be lost."))
}

/// Gives a heading another level. An underlined one is written with `#`.
pub fn relevel(text: &str, heading: &Heading, level: u8) -> Vec<Edit> {
    let (marks, Heading { span, title, .. }) = ("#".repeat(level.clamp(1, 6).into()), heading);
    match text[span.start..title.start].find('#').map(|at| span.start + at) {
        _ if level == heading.level => Vec::new(),
        Some(at) => vec![Edit { span: at..at + usize::from(heading.level), text: marks }],
        None => vec![
            Edit { span: title.start..title.start, text: marks + " " },
            Edit { span: title.end..span.end, text: String::new() },
        ],
    }
}

/// The text at `span`, after those of `edits` that lie in it.
pub fn edited(text: &str, span: &Span, edits: &[Edit]) -> String {
    let mut inside = Vec::from_iter(edits.iter().filter(|it| span.start <= it.span.start && it.span.end <= span.end));
    inside.order_by(|edit| (edit.span.start, edit.span.end));
    let (mut result, mut done) = (String::new(), span.start);
    for edit in inside {
        if let Some(kept) = text.get(done..edit.span.start) {
            result.extend([kept, &edit.text]);
            done = edit.span.end;
        }
    }
    result + &text[done..span.end]
}

impl<'a> Transfer<'a> {
    /// Says that the file at `path` will hold `anchors`, in this order. Gives their new names.
    pub fn settle(&mut self, path: &'a str, anchors: &[Anchor<'a>]) -> Vec<String> {
        let names = numbered(anchors);
        let moves = anchors.iter().zip(&names).map(|(old, name)| ((old.path, old.name.clone()), (path, name.clone())));
        self.anchors.extend(moves);
        names
    }

    /// The edits to the links of the file at `path`, both those that go and those that stay.
    pub fn relinked(&self, path: &str, file: &File) -> Vec<Edit> {
        let relink = |link: &Link| {
            let goes = path == self.from && self.span.contains(&link.target.start);
            self.relink(path, file.text()?, link, if goes { self.to } else { path })
        };
        Markdown::of(file).links.iter().chain(&html_links(file)).filter_map(relink).collect()
    }

    /// The same for the Markdown files under `dir`, but for the two that the text goes between.
    pub fn relinked_elsewhere(&self, dir: &str) -> Vec<Change> {
        let is_other = |path: &str| path != self.from && path != self.to && !self.folder.is_link(path);
        let others = self.folder.owned_by(dir).filter(|(path, _)| is_markdown(path) && is_other(path));
        let change = |(path, file): (&str, _)| {
            let edits = self.relinked(path, file);
            (!edits.is_empty()).then(|| Change::Edit { path: path.to_owned(), edits })
        };
        others.filter_map(change).collect()
    }

    /// The edit to a link in `path`, once it stands in the file `here`.
    pub fn relink(&self, path: &str, text: &str, link: &Link, here: &str) -> Option<Edit> {
        let written = &text[link.target.clone()];
        let (way, fragment) = written.split_once('#').unwrap_or((written, ""));
        if way.contains(':') || way.starts_with(['/', '{', '$', '~']) || written.is_empty() {
            return None;
        }
        // A placeholder leads nowhere, and stays as it is. What lies outside the folder cannot be seen.
        let starts = [parent(path), self.root].into_iter().filter(|dir| exists(self.folder, &linked(dir, way)));
        let start = starts.chain((way.is_empty() || way.starts_with("../")).then_some(parent(path))).next()?;
        let old = if way.is_empty() { path.to_owned() } else { linked(start, way) };
        let name = percent_decode_str(fragment).decode_utf8_lossy().to_lowercase();
        let moved = [name.clone(), String::new()].into_iter().find_map(|name| self.anchors.get(&(&*old, name)));
        let (new, fragment) = match moved {
            Some((new, renamed)) if *renamed != name => (*new, &**renamed),
            Some((new, _)) => (*new, fragment),
            None => (&*old, fragment),
        };
        let new_way = match () {
            () if new == old && (here == path || !way.is_empty() && parent(here) == start) => way.to_owned(),
            () if new == here && !fragment.is_empty() => String::new(),
            () if new == old && !way.is_empty() => {
                let slash = if way.ends_with('/') { "/" } else { "" };
                let way = paths::relative(parent(here), &paths::resolve(start, way));
                format!("{}{slash}", if way.is_empty() { "." } else { &way })
            }
            () => as_link_target(&paths::relative(parent(here), new), text[..link.target.start].ends_with('<')),
        };
        let target = if fragment.is_empty() { new_way } else { format!("{new_way}#{fragment}") };
        (target != written).then(|| Edit { span: link.target.clone(), text: target })
    }
}
