//! A file goes back into the main file, at the section that names it.

use rustc_hash::FxHashMap;
use skillpeek_harness::Skill;
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::{Span, line_end};
use skillpeek_source::markdown::{Heading, Markdown, is_markdown};
use skillpeek_source::paths::{self, file_name, inside, join, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use super::Slimming;
use super::labels::{Definition, definitions};
use super::transfer::{Anchor, Transfer, anchor_stem, anchors, edited, html_links, relevel, sound_text};
use crate::tree::index::{Base, Entry, Found, Index, Target};
use crate::tree::mention::{Form, Mention, Place, Syntax};
use crate::tree::outline::{section_at, sections, title};
use crate::tree::role::Usage;
use crate::tree::role::stem;
use crate::tree::scan::mentions;
use crate::tree::walk::Tree;
use crate::tree::written_path::{as_link_target, linked, local_path};

const LONGEST_POINTER: usize = 200;
/// As in “read `a.md` when it is needed”.
const MOST_WORDS_AFTER: usize = 3;

/// Where in the main file the text goes.
struct Slot {
    /// What it replaces, which may be nothing.
    span: Span,
    level: u8,
    /// The heading that is there already, if the section is only a pointer to a file of the same title.
    heading: Option<usize>,
}

pub fn fold_in(folder: &Folder, skill: &Skill, tree: &Tree, path: &str) -> Slimming {
    let edge = tree.edges.iter().find(|edge| edge.from == skill.path && edge.to == path);
    let edge = edge.ok_or_else(|| t!("Only a file that the main file names can be folded in."))?;
    let (main, file, index) = (&folder.files[&skill.path], &folder.files[path], Index::of(folder, skill));
    let whole = 0..file.text().map_or(0, str::len);
    if !is_markdown(path) || whole.is_empty() {
        return Err(t!("Only a Markdown file with text in it can be folded in."));
    } else if edge.usage != Usage::Read {
        return Err(t!("It is copied or run, so it must stay a file."));
    } else if file_name(path) == "SKILL.md" {
        return Err(t!("It is another skill's main file."));
    }
    let (text, markdown) = (sound_text(file, &whole)?, Markdown::of(file));
    let continued = File::new(format!("{text}\n\n# End"));
    if Markdown::of(&continued).headings.last().is_none_or(|last| last.span.start < text.len()) {
        return Err(t!("It ends inside a code block, which would swallow all that follows."));
    }
    let own_title = own_title(text, &markdown);
    let name = own_title.map_or_else(|| stem(path).replace(['-', '_'], " "), |it| title(text, &markdown, it));
    let mut slots = [&edge.span].into_iter().chain(&edge.repeats).filter_map(|it| pointer_slot(main, it, &name));
    let slot = slots.next().unwrap_or_else(|| slot_under(main, &edge.span));

    let anchors = FxHashMap::default();
    let mut transfer = Transfer { folder, root: index.root, from: path, span: whole, to: &skill.path, anchors };
    let anchor = settle_anchors(&mut transfer, &slot, &name, own_title);
    let mut edits = reworded(&index, &transfer, &name, &anchor)?;
    check_outside(&index, skill, path)?;

    let mut own_edits = [edits.remove(path).unwrap_or_default(), transfer.relinked(path, file)].concat();
    let repeated = repeated_definitions(&transfer, &own_edits)?;
    own_edits.retain(|edit| !repeated.iter().any(|span| span.contains(&edit.span.start)));
    own_edits.extend(repeated.into_iter().map(|span| Edit { span, text: String::new() }));
    let headings = markdown.headings.iter().filter(|it| Some(*it) != own_title);
    let top = headings.clone().map(|it| it.level).min().unwrap_or(1);
    own_edits.extend(headings.flat_map(|it| relevel(text, it, it.level - top + slot.level + 1)));
    let written =
        own_title.map_or_else(|| name.clone(), |it| edited(text, &it.title, &own_edits).replace(['\r', '\n'], " "));
    let heading = slot.heading.is_none().then(|| format!("{} {written}", "#".repeat(slot.level.into())));
    // In the middle of a file, frontmatter would read as a rule and a heading.
    let fields = text[..markdown.start].trim_start_matches('\u{feff}').trim().trim_matches('-').trim();
    let fields = (!fields.is_empty()).then(|| format!("```yaml\n{fields}\n```"));
    let body = edited(text, &(own_title.map_or(markdown.start, |it| it.span.end)..text.len()), &own_edits);
    let body = Some(body.trim_start_matches(['\r', '\n']).trim_end().to_owned());
    let parts = Vec::from_iter([Some(String::new()), heading, fields, body].into_iter().flatten());
    let folded = parts.join("\n\n").replace("\r\n", "\n").replace('\n', line_end(main.text().unwrap_or_default()));

    let main_edits = edits.entry(&skill.path).or_default();
    main_edits.extend(transfer.relinked(&skill.path, main));
    main_edits.retain(|edit| !slot.span.contains(&edit.span.start));
    main_edits.push(Edit { span: slot.span, text: folded });
    let changes = edits.into_iter().map(|(path, edits)| Change::Edit { path: path.to_owned(), edits });
    let changes = Vec::from_iter(changes.chain(transfer.relinked_elsewhere("")));
    Ok([Change::joined(changes.iter()), vec![Change::Remove { path: path.to_owned() }]].concat())
}

/// A heading that opens the file and stands over all the rest.
fn own_title<'m>(text: &str, markdown: &'m Markdown) -> Option<&'m Heading> {
    let (first, rest) = markdown.headings.split_first()?;
    let opens = text[markdown.start..first.span.start].trim_start_matches('\u{feff}').trim().is_empty();
    (opens && rest.iter().all(|other| other.level > first.level)).then_some(first)
}

/// If the section that holds `reference` has the file's title, and only points to it.
fn pointer_slot(main: &File, reference: &Span, name: &str) -> Option<Slot> {
    let (text, markdown) = (main.text()?, Markdown::of(main));
    let heading =
        markdown.heading_over(reference.start).filter(|it| !it.is_nested && title(text, &markdown, it) == name)?;
    let next = markdown
        .headings
        .iter()
        .find(|it| it.span.start > heading.span.start && it.level <= heading.level && !it.is_nested);
    let body = &text[heading.span.end..next.map_or(text.len(), |it| it.span.start)];
    let line = body.trim().trim_end_matches(['-', '*', '_']).trim_end();
    let span = heading.span.end..end_of(text, &main.lines().around(text, reference.start));
    // A line that says more than when to read the file is an instruction, and stays.
    let span =
        if is_bare_pointer(&line.to_lowercase().replace(&name.to_lowercase(), "")) { span } else { span.end..span.end };
    let is_pointer = reference.start > heading.span.end && !line.contains('\n');
    is_pointer.then_some(Slot { span, level: heading.level, heading: Some(heading.span.start) })
}

/// One short sentence with no other link or code in it. `line` is without the title, whose full stops end nothing.
fn is_bare_pointer(line: &str) -> bool {
    let words = line.trim_end_matches(['.', '。', '*', '_']);
    let mut after_path = words.rsplit_once(".md").map_or("", |(_, rest)| rest).split_whitespace().skip(1);
    words.chars().count() <= LONGEST_POINTER
        && ![". ", "! ", "? ", "; ", "。"].iter().any(|end| words.contains(end))
        && words.matches('`').count() <= 2
        && words.matches("](").count() <= 1
        && after_path.nth(MOST_WORDS_AFTER).is_none()
}

/// The folded file's link definitions and footnotes that the main file has too.
fn repeated_definitions(transfer: &Transfer, edits: &[Edit]) -> Result<Vec<Span>, Sentence> {
    let [(main, known), (text, own)] = [transfer.to, transfer.from].map(|path| {
        let file = &transfer.folder.files[path];
        (file.text().unwrap_or_default(), Markdown::of(file))
    });
    let meaning = |written: &str| written.split_once("]:").map(|(_, rest)| rest.trim().to_owned());
    let known =
        FxHashMap::from_iter(definitions(main, &known).into_iter().map(|it| (it.label, meaning(&main[it.span]))));
    let repeated = definitions(text, &own).into_iter().filter_map(|Definition { label, span, .. }| {
        let is_same = *known.get(&label)? == meaning(&edited(text, &span, edits));
        Some(
            is_same
                .then_some(span)
                .ok_or_else(|| t!("Both files define `[{label}]`, and not alike. Rename it in one.", label)),
        )
    });
    repeated.collect()
}

/// At the end of the section that holds `reference`.
fn slot_under(main: &File, reference: &Span) -> Slot {
    let (text, sections) = (main.text().unwrap_or_default(), sections(main));
    let section = &sections[section_at(&sections, reference.start)];
    // Text above the first heading has no section of its own to end, so the file goes last.
    let whole = if section.level == 0 { Frontmatter::of(main).body.start..text.len() } else { section.whole.clone() };
    let end = end_of(text, &whole);
    Slot { span: end..end, level: (section.level + 1).clamp(2, 6), heading: None }
}

fn end_of(text: &str, span: &Span) -> usize {
    span.start + text[span.clone()].trim_end().len()
}

/// Gives the anchor that stands for the whole file afterwards.
fn settle_anchors(transfer: &mut Transfer, slot: &Slot, name: &str, own_title: Option<&Heading>) -> String {
    let (path, main) = (transfer.from, transfer.to);
    let (mut all, mut arriving) =
        (anchors(main, &transfer.folder.files[main]), anchors(path, &transfer.folder.files[path]));
    let title = own_title.map(|_| arriving.remove(0).name);
    let at = all.partition_point(|anchor| anchor.at < slot.span.start);
    let heading = slot.heading.map_or(at, |start| all.partition_point(|anchor| anchor.at < start));
    let new_heading = Anchor { path, at: 0, stem: anchor_stem(name), name: String::new() };
    all.splice(at..at, slot.heading.is_none().then_some(new_heading).into_iter().chain(arriving));
    let anchor = transfer.settle(main, &all).swap_remove(heading);
    let whole_file = title.into_iter().chain([String::new()]);
    transfer.anchors.extend(whole_file.map(|name| ((path, name), (main, anchor.clone()))));
    anchor
}

/// By file, the edits to what names a file without being a link's target: the folded file becomes a link to `anchor`,
/// and a path from beside it starts from the skill's folder.
fn reworded<'a>(
    index: &Index<'a>,
    transfer: &Transfer,
    name: &str,
    anchor: &str,
) -> Result<FxHashMap<&'a str, Vec<Edit>>, Sentence> {
    let mut edits = FxHashMap::<_, Vec<Edit>>::default();
    for &Entry { whole, path, file } in &index.entries {
        let (Some(text), syntax) = (file.text(), Syntax::of(path, file)) else { continue };
        let html = if is_markdown(path) { html_links(file) } else { Vec::new() };
        let is_html = |it: &Mention| html.iter().any(|link| link.target.contains(&it.span.start));
        let is_worded =
            |it: &&Mention| it.form != Form::Word && !matches!(it.place, Place::Link | Place::Aside) && !is_html(it);
        for mention in mentions(file, syntax).iter().filter(is_worded) {
            let Some(Found { target, base, span }) = index.find(parent(path), text, mention) else { continue };
            let edit = if matches!(target, Target::File(at) if index.entries[at].whole == transfer.from) {
                let is_main = whole == transfer.from || whole == transfer.to;
                let way = if is_main { String::new() } else { paths::relative(parent(whole), transfer.to) };
                let whole_mention = span.start.min(mention.span.start)..mention.span.end;
                let link = format!("[{}]({}#{anchor})", name.replace('<', "\\<"), as_link_target(&way, false));
                match mention.place {
                    Place::Label => Some(Edit { span: whole_mention, text: name.to_owned() }),
                    Place::Prose => Some(Edit { span: whole_mention, text: link }),
                    Place::CodeSpan => with_backticks(text, &whole_mention).map(|span| Edit { span, text: link }),
                    _ => None,
                }
                .ok_or_else(|| still_needed(path, file, span.start))?
            } else if whole == transfer.from && base == Base::Here && mention.form == Form::Path {
                let slash = if text[span.clone()].ends_with('/') { "/" } else { "" };
                Edit { text: format!("{}{slash}", paths::resolve(parent(path), &text[span.clone()])), span }
            } else {
                continue;
            };
            edits.entry(whole).or_default().push(edit);
        }
    }
    Ok(edits)
}

/// The code span that holds just this path, and perhaps an anchor.
fn with_backticks(text: &str, path: &Span) -> Option<Span> {
    let rest = &text[path.end..][..text[path.end..].find('`')?];
    let is_alone = text[..path.start].ends_with('`') && (rest.is_empty() || rest.starts_with('#'));
    is_alone.then(|| path.start - 1..path.end + rest.len() + 1)
}

/// Beyond the skill only links follow, so nothing else there may name the file.
fn check_outside(index: &Index, skill: &Skill, path: &str) -> Result<(), Sentence> {
    let ending = join(index.names[0], local_path(skill, path));
    for (other, file) in index.folder.files.iter().filter(|(other, _)| inside(index.root, other).is_none()) {
        let text = file.text().unwrap_or_default();
        let is_linked = |at: &usize| {
            let leads_here = |target: &Span| linked(parent(other), &text[target.clone()]) == path;
            is_markdown(other)
                && Markdown::of(file).links.iter().any(|it| it.span.contains(at) && leads_here(&it.target))
        };
        if let Some(at) = text.match_indices(&ending).map(|(at, _)| at).find(|at| !is_linked(at)) {
            return Err(still_needed(other, file, at));
        }
    }
    Ok(())
}

fn still_needed(path: &str, file: &File, at: usize) -> Sentence {
    t!("`{path}` needs it as a file, in line {line}.", path, line = file.lines().line(at).to_string())
}
