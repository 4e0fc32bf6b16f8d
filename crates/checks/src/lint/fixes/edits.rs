//! Small edits that keep a file's own line ends and indents.

use skillpeek_source::change::Edit;
use skillpeek_source::frontmatter::{Field, Frontmatter};
use skillpeek_source::lines::{Span, line_end};

pub fn edit(span: Span, text: &str) -> Edit {
    Edit { span, text: text.to_owned() }
}

/// Gives `key` a value, in its own place or as a last field. There must be frontmatter.
pub fn set_field(text: &str, front: &Frontmatter, key: &str, value: &str) -> Edit {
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
pub fn insert_line(text: &str, at: usize, line: &str) -> Edit {
    let end = line_end(text);
    let gap = if text[..at].trim_start_matches('\u{feff}').is_empty() || text[..at].ends_with('\n') { "" } else { end };
    edit(at..at, &format!("{gap}{}{end}", line.replace('\n', end)))
}

/// A field's whole lines, with the last one's line end.
pub fn whole_lines(text: &str, field: &Field) -> Span {
    let end = field.span().end;
    field.key_span.start..text[end..].find('\n').map_or(text.len(), |at| end + at + 1)
}
