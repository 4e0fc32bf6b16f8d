//! Whether broken frontmatter has only one sensible reading. Each test names what is plainly meant, so that a shape that
//! nobody thought of is a doubt.

use skillpeek_harness::fields::{self, FileRole, Shape};
use skillpeek_source::frontmatter::Field;
use skillpeek_source::words::{self, fold, lists};
use skillpeek_source::yaml::Value;

use super::Doubt;
use crate::lint::fixes::{comment_start, field_without_colon, is_valid_name, label, starts_with_key};

/// This many words in a row are a sentence, and no key or lone value.
const SENTENCE_WORDS: usize = 4;

/// For a field of `text` that a fix rewrites as `mended`.
pub(super) fn has_one_reading(text: &str, field: &Field, mended: &Field, role: FileRole) -> Result<(), Doubt> {
    let (typed, key) = (&text[field.value_span.clone()], || mended.key.clone());
    if field.mistake.is_none() && field.value == mended.value {
        return Ok(());
    }
    let is_text = matches!(mended.value, Value::Text(_));
    let is_below = text[field.key_span.end..field.value_span.start].contains('\n');
    let is_block = typed.starts_with(['|', '>']);
    let quote = typed.chars().next().filter(|first| "\"'".contains(*first));
    let is_enclosed = is_block || quote.is_some_and(|quote| typed.len() > 1 && typed.ends_with(quote));
    let shape = fields::find(role, &mended.key).map(|known| known.shape);

    let has_comment = |line: &str| line.trim_start().starts_with('#') || comment_start(&mended.key, line).is_some();
    let is_requoted =
        is_text || matches!(field.mistake.as_ref(), Some(mistake) if !text[mistake.span.clone()].starts_with('\t'));
    if field.mistake.is_some() && !is_enclosed && is_requoted && typed.lines().any(has_comment) {
        return Err(Doubt::Hash(key()));
    }
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let first_word = typed.split_whitespace().next().unwrap_or_default();
    let is_yaml = first_word.strip_prefix(['*', '&', '!']).is_some_and(|name| is_name(name.trim_start_matches('!')));
    let is_json = quote.is_some_and(|quote| !is_enclosed && typed.trim_end_matches([',', ';']).ends_with(quote));
    let is_structure =
        typed.starts_with("- ") || shape != Some(Shape::Text) && (is_below || typed.starts_with(['[', '{']));
    let margins: Vec<char> = text[field.span()].lines().skip(1).filter_map(|line| line.chars().next()).collect();
    let has_unknown_depth = !is_text && margins.contains(&'\t') && margins.contains(&' ');
    let is_no_name = role == FileRole::Skill && mended.key == "name" && !is_valid_name(&mended.text);
    if is_text && (is_yaml || is_json || is_structure) || has_unknown_depth || is_no_name {
        return Err(Doubt::Syntax(key()));
    }
    if is_text { lines_are_prose(text, field, role) } else { Ok(()) }
}

/// For a field that a fix makes a harness read for the first time.
pub(super) fn holds_one_value(text: &str, field: &Field, role: FileRole) -> Result<(), Doubt> {
    let is_one_line = !text[field.span()].contains('\n');
    if field.mistake.is_some() || is_one_line { lines_are_prose(text, field, role) } else { Ok(()) }
}

/// Whether every line of a text value is plainly part of it.
fn lines_are_prose(text: &str, field: &Field, role: FileRole) -> Result<(), Doubt> {
    let typed = &text[field.value_span.clone()];
    let takes_prose = fields::meant(role, &field.key).is_some_and(|known| known.is_prose);
    let is_below = text[field.key_span.end..field.value_span.start].contains('\n');
    let (is_block, mut before) = (typed.starts_with(['|', '>']), "");
    for (at, line) in typed.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let (is_indented, is_further) = (at == 0 || line.starts_with([' ', '\t']), at > 0 || is_below);
        let is_prose = match label(line).filter(|_| is_further) {
            _ if is_block && is_indented => true,
            _ if hides_a_field(line, role) || at > 0 && field_without_colon(line.trim_start(), role).is_some() => false,
            Some(label) => takes_prose && is_occasion(label),
            None => is_indented || takes_prose && goes_on(before, line),
        };
        if !is_prose {
            return Err(Doubt::Line(line.trim().to_owned()));
        }
        before = line;
    }
    Ok(())
}

/// `Use when` or `Triggers`, but not `triggers`, which is how keys are written.
fn is_occasion(label: &str) -> bool {
    let is_key = !label.contains(' ') && label.starts_with(char::is_lowercase);
    !is_key && lists::OCCASION_LABELS.has_any(words::split(&fold(label)))
}

/// Whether an unindented line reads as more of the sentences in the one `before`.
fn goes_on(before: &str, line: &str) -> bool {
    let ends_sentence =
        |line: &str| line.trim_end().trim_end_matches(['"', '\'', ')']).ends_with(['.', '!', '?', '。']);
    let is_joined = |word: Option<&str>| word.is_some_and(|word| lists::DANGLING.has(word));
    let is_prose = line.split_whitespace().count() >= SENTENCE_WORDS
        || ends_sentence(line)
        || line.trim_end().ends_with([',', '"', '\''])
        || is_joined(before.split_whitespace().next_back())
        || is_joined(line.split_whitespace().next());
    let is_item = line.starts_with("- ") && (before.trim_end().ends_with(':') || before.starts_with("- "));
    is_item
        || is_prose
            && line.starts_with(|c: char| c.is_alphanumeric() || "\"'`(“«".contains(c))
            && !line.contains('=')
            && !(ends_sentence(before) && line.starts_with(char::is_lowercase))
}

/// Whether a line has another field run into it: `Sorts bills. model: haiku`, but not `Give it context: the diff`.
fn hides_a_field(line: &str, role: FileRole) -> bool {
    line.match_indices(':').take(100).any(|(colon, _)| {
        let (before, key) = line[..colon].rsplit_once(' ').unwrap_or(("", &line[..colon]));
        let is_misplaced =
            before.ends_with(['.', '!', '?', '"', '\'']) && key.starts_with(|c: char| c.is_ascii_lowercase());
        let is_no_word = key.contains(['-', '_']) || key.chars().skip(1).any(char::is_uppercase);
        is_misplaced && key.chars().all(char::is_alphanumeric) && line[colon..].starts_with(": ")
            || is_no_word && fields::meant(role, key).is_some()
    })
}

/// Whether a line outside the frontmatter is no field that a harness reads, even one that is commented out.
pub(super) fn is_no_field(line: &str, role: FileRole) -> Result<(), Doubt> {
    let bare = line.trim_start_matches(['#', ' ', '\t']);
    let known = label(bare)
        .and_then(|key| fields::meant(role, key))
        .or_else(|| fields::find(role, field_without_colon(bare, role)?.0));
    // `## Description: …` and `Context: …` are ordinary prose.
    match known.is_some_and(|known| bare.starts_with(char::is_lowercase) || known.restricts) {
        true => Err(Doubt::Line(line.trim().to_owned())),
        false => Ok(()),
    }
}

/// For frontmatter whose end a fix has marked: whether the `body` holds nothing that may still belong to it.
pub(super) fn ends_clearly(yaml: &str, body: &str, role: FileRole) -> Result<(), Doubt> {
    let doubt = |line: &str| Err(Doubt::Line(line.trim().to_owned()));
    let is_in_field = |line: &str| {
        !line.trim_start().starts_with('#') && (line.starts_with([' ', '\t', '-']) || starts_with_key(line))
    };
    if let Some(last) = yaml.lines().next_back().filter(|line| !is_in_field(line)) {
        return doubt(last);
    }
    let mut lines = body.lines().filter(|line| !line.trim().is_empty());
    let (first, second) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let is_key = |line: &str| label(line).is_some_and(|label| label.starts_with(char::is_lowercase));
    let is_adjacent = !body.lines().next().is_some_and(|line| line.trim().is_empty());
    let is_comment = match first.strip_prefix("# ") {
        // A body has one title, with a capital, so the first of two is a comment.
        Some(words) => {
            second.starts_with("# ")
                || is_key(second)
                || is_key(words)
                || is_adjacent && words.starts_with(char::is_lowercase)
        }
        None => is_adjacent && first.starts_with('#') && !first.trim_start_matches('#').starts_with(' '),
    };
    let starts_prose =
        first.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase()) && !first.contains(['\t', '=']);
    let starts_body =
        first.is_empty() || first.starts_with('#') || starts_prose && label(first).is_none() && !is_key(second);
    if is_comment || is_key(first) || is_adjacent && !starts_body {
        return doubt(first);
    }
    body.lines().take_while(|line| !line.starts_with("```")).try_for_each(|line| is_no_field(line, role))
}
