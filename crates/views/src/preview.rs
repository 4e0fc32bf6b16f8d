//! A Markdown file as HTML that runs nothing and fetches nothing.
//!
//! Every tag and attribute comes from here or from the parser's own writer. The file supplies only escaped text, and
//! addresses on the web or for mail. The page styles the classes `frontmatter`, `raw`, `task`, `center`, `right` and
//! `no-image`, and gives meaning to `data-path`.

use pulldown_cmark::{Alignment, CowStr, Event, LinkType, Tag, TagEnd, html};
use pulldown_cmark_escape::escape_html;
use skillpeek_checks::Analysis;
use skillpeek_checks::tree::linked;
use skillpeek_source::markdown::{Markdown, parser};
use skillpeek_source::paths::{file_name, parent};
use skillpeek_source::t;

/// The page's own headings come first.
const TOP_HEADING: usize = 3;
const CODE_END: &str = "</code></pre>\n";

/// The file at `path`, rendered. `None` if it is not text.
pub fn preview(analysis: &Analysis, path: &str) -> Option<String> {
    let file = analysis.folder.files.get(path)?;
    let (frontmatter, body) = file.text()?.split_at(Markdown::of(file).start);
    let mut filter = Filter {
        analysis,
        path,
        events: Vec::new(),
        open: Vec::new(),
        outline: Vec::new(),
        columns: Vec::new(),
        cell: 0,
        in_head: false,
    };
    let frontmatter = frontmatter.trim_start_matches('\u{feff}').trim();
    if !frontmatter.is_empty() {
        filter.markup(code_start("frontmatter"));
        filter.events.push(Event::Text(frontmatter.replace("\r\n", "\n").into()));
        filter.markup(CODE_END);
    }
    parser(body).for_each(|event| filter.take(event));
    let mut output = String::new();
    html::push_html(&mut output, filter.events.into_iter());
    Some(output)
}

/// A block that may scroll must be reachable by keyboard.
fn code_start(class: &str) -> String {
    format!("<pre{} tabindex=\"0\"><code>", class_attribute(class))
}

fn class_attribute(class: &str) -> String {
    if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") }
}

fn attribute(value: &str) -> String {
    let mut escaped = String::new();
    escape_html(&mut escaped, value).expect("a string takes any text");
    escaped
}

fn has_scheme(target: &str, schemes: &[&str]) -> bool {
    schemes.iter().any(|scheme| target.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)))
}

struct Filter<'a> {
    analysis: &'a Analysis<'a>,
    path: &'a str,
    events: Vec<Event<'a>>,
    /// Elements that are written at their end, when their content is known, each with the event kept for its start.
    open: Vec<(Tag<'a>, usize)>,
    /// The file's own levels of the headings that we are under.
    outline: Vec<usize>,
    columns: Vec<Alignment>,
    cell: usize,
    in_head: bool,
}

impl<'a> Filter<'a> {
    fn markup(&mut self, markup: impl Into<CowStr<'a>>) {
        self.events.push(Event::InlineHtml(markup.into()));
    }

    fn take(&mut self, event: Event<'a>) {
        match event {
            Event::Html(text) => self.events.push(Event::Text(text)),
            Event::InlineHtml(text) => self.events.push(Event::Code(text)),
            Event::Start(Tag::HtmlBlock) => self.markup(code_start("raw")),
            Event::Start(Tag::CodeBlock(_)) => self.markup(code_start("")),
            Event::End(TagEnd::HtmlBlock | TagEnd::CodeBlock) => self.markup(CODE_END),
            Event::TaskListMarker(done) => {
                self.markup(format!("<span class=\"task\">[{}]</span> ", if done { 'x' } else { ' ' }))
            }
            Event::Start(Tag::Table(columns)) => {
                self.columns = columns;
                self.markup("<table tabindex=\"0\">");
            }
            Event::Start(ref row @ (Tag::TableHead | Tag::TableRow)) => {
                (self.cell, self.in_head) = (0, *row == Tag::TableHead);
                self.events.push(event);
            }
            Event::Start(tag @ (Tag::Heading { .. } | Tag::TableCell | Tag::Link { .. } | Tag::Image { .. })) => {
                self.open.push((tag, self.events.len()));
                self.markup("");
            }
            Event::End(TagEnd::Heading(_) | TagEnd::TableCell | TagEnd::Link | TagEnd::Image) => self.close(),
            _ => self.events.push(event),
        }
    }

    fn close(&mut self) {
        let Some((tag, start)) = self.open.pop() else { return };
        let is_empty = self.events[start + 1..].iter().all(|event| match event {
            Event::Text(text) | Event::Code(text) => text.trim().is_empty(),
            _ => !matches!(event, Event::InlineHtml(markup) if markup.starts_with("<img")),
        });
        let (name, attributes) = match tag {
            Tag::Heading { level, .. } if !is_empty => (self.heading(level as usize), String::new()),
            Tag::TableCell => (if self.in_head && !is_empty { "th" } else { "td" }.to_owned(), self.alignment()),
            Tag::Link { link_type, dest_url, .. } => {
                let target = if link_type == LinkType::Email { format!("mailto:{dest_url}").into() } else { dest_url };
                let attributes = self.link(&target);
                self.events.extend(is_empty.then_some(Event::Text(target)));
                let Some(attributes) = attributes else { return };
                ("a".to_owned(), attributes)
            }
            Tag::Image { dest_url, .. } => return self.image(start, &dest_url),
            _ => return,
        };
        self.events[start] = Event::InlineHtml(format!("<{name}{attributes}>").into());
        self.markup(format!("</{name}>"));
    }

    /// Goes by depth, so that no level is skipped.
    fn heading(&mut self, level: usize) -> String {
        self.outline.retain(|&above| above < level);
        self.outline.push(level);
        format!("h{}", (TOP_HEADING + self.outline.len() - 1).min(6))
    }

    /// The parser's own writer would use a `style` attribute.
    fn alignment(&mut self) -> String {
        self.cell += 1;
        class_attribute(match self.columns.get(self.cell - 1) {
            Some(Alignment::Center) => "center",
            Some(Alignment::Right) => "right",
            _ => "",
        })
    }

    /// A link that leads anywhere else, or lies in another link, is left as its words.
    fn link(&self, target: &str) -> Option<String> {
        if self.open.iter().any(|(tag, _)| matches!(tag, Tag::Link { .. })) {
            None
        } else if has_scheme(target, &["http://", "https://", "mailto:"]) {
            Some(format!(" href=\"{}\" rel=\"noopener noreferrer\" target=\"_blank\"", attribute(target)))
        } else {
            Some(format!(" href=\"#\" data-path=\"{}\"", attribute(&self.own_file(target)?)))
        }
    }

    fn image(&mut self, start: usize, target: &str) {
        let mut alt = String::new();
        for event in self.events.drain(start..) {
            if let Event::Text(text) | Event::Code(text) = event {
                alt.push_str(&text);
            }
        }
        if self.open.iter().any(|(tag, _)| matches!(tag, Tag::Image { .. })) {
            return;
        }
        let alt = alt.trim();
        if let Some(path) = self.own_file(target) {
            let alt = if alt.is_empty() { file_name(&path) } else { alt };
            return self.markup(format!("<img data-path=\"{}\" alt=\"{}\">", attribute(&path), attribute(alt)));
        }
        let label = match target.split_once("//") {
            Some((_, address)) if has_scheme(target, &["http://", "https://", "//"]) => {
                let host = address.split(['/', '?', '#']).next().unwrap_or(address);
                t!("Remote image from {host}, not loaded", host)
            }
            _ if has_scheme(target, &["data:"]) => t!("Embedded image, not shown"),
            _ => t!("Image {target} is not in the folder", target),
        };
        self.markup("<span class=\"no-image\">");
        self.events
            .push(Event::Text(if alt.is_empty() { label.to_string() } else { format!("{label}: {alt}") }.into()));
        self.markup("</span>");
    }

    /// As in the tree, a path may start from the file's own folder or from the skill's.
    fn own_file(&self, target: &str) -> Option<String> {
        let root = self.analysis.skill_holding(self.path).and_then(|skill| skill.dir.as_deref());
        let mut paths = [parent(self.path)].into_iter().chain(root).map(|dir| linked(dir, target));
        paths.find(|path| !target.starts_with('/') && self.analysis.folder.files.contains_key(path))
    }
}
