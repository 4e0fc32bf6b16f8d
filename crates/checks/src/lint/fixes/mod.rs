//! Fixes that several rules share, or that take more than a line to work out.

mod comments;
mod fences;
mod naming;
mod pasted;
mod yaml;

pub(super) use comments::comment_start;
pub(super) use fences::{
    add_frontmatter, close_frontmatter, frontmatter_first, has_lone_returns, is_code_fence, pairs_its_fences,
    remove_bom, save_as_utf8, supply,
};
pub(super) use naming::{give_folder, is_valid_name, name_after_folder, rename_key, rename_main_file};
pub(super) use yaml::{flag, label, mend_type, mend_yaml, quote_comment, scalar, starts_with_key};

use skillpeek_source::change::Edit;
use skillpeek_source::frontmatter::{Field, Frontmatter};
use skillpeek_source::lines::{Span, line_end};

pub(super) fn edit(span: Span, text: &str) -> Edit {
    Edit { span, text: text.to_owned() }
}

/// Gives `key` a value, in its own place or as a last field. There must be frontmatter.
pub(super) fn set_field(text: &str, front: &Frontmatter, key: &str, value: &str) -> Edit {
    match front.field(key) {
        Some(field) if field.value_span.is_empty() && field.comment.is_some() => {
            edit(field.key_span.end..field.value_span.end, &format!(": {value} "))
        }
        Some(field) => edit(field.key_span.end..field.value_span.end, &format!(": {value}")),
        None => {
            // The fields may all be indented, or stand between braces.
            let first = front.fields.first().map_or(front.yaml.start, |field| field.key_span.start);
            let margin = text[front.yaml.start..first].rsplit('\n').next().unwrap_or_default();
            if text[front.yaml.start..first].trim_start().starts_with('{') {
                return edit(first..first, &format!("{key}: {value}, "));
            }
            insert_line(
                text,
                if key == "name" { front.yaml.start } else { front.yaml.end },
                &format!("{margin}{key}: {value}"),
            )
        }
    }
}

/// `at` is the start of a line, or the end of the text.
pub(super) fn insert_line(text: &str, at: usize, line: &str) -> Edit {
    let end = line_end(text);
    let gap = if text[..at].trim_start_matches('\u{feff}').is_empty() || text[..at].ends_with('\n') { "" } else { end };
    edit(at..at, &format!("{gap}{}{end}", line.replace('\n', end)))
}

/// A field's whole lines, with the last one's line end.
pub(super) fn whole_lines(text: &str, field: &Field) -> Span {
    let end = field.span().end;
    field.key_span.start..text[end..].find('\n').map_or(text.len(), |at| end + at + 1)
}
