//! Fitting words into a width. The reader's font is not known, so letters are taken to be as wide as in the widest common one.

use skillpeek_source::printable::printable;
use skillpeek_source::words::is_unspaced;

/// No label holds more, which spares measuring a heading of a megabyte.
const MOST_BYTES: usize = 1_000;

#[derive(Clone, Copy)]
pub struct Font {
    pub size: i32,
    pub is_bold: bool,
}

impl Font {
    pub const fn plain(size: i32) -> Self {
        Self { size, is_bold: false }
    }

    pub const fn bold(size: i32) -> Self {
        Self { size, is_bold: true }
    }

    pub fn width(self, text: &str) -> i32 {
        let hundredths: i32 = text.chars().take(MOST_BYTES).map(advance).sum();
        hundredths * self.size * if self.is_bold { 113 } else { 100 } / 10_000 + i32::from(!text.is_empty())
    }

    /// At most `most` lines, broken after a space or a path's mark where there is one. What is left over becomes `…`.
    pub fn wrap(self, text: &str, width: i32, most: usize) -> Vec<String> {
        self.wrap_beside(text, [width; 2], most)
    }

    /// The same, with one width for the first line and another for the rest.
    pub fn wrap_beside(self, text: &str, [mut width, further]: [i32; 2], most: usize) -> Vec<String> {
        let text = printable(&text[..text.floor_char_boundary(MOST_BYTES)]);
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while self.width(rest) > width {
            if lines.len() + 1 >= most {
                lines.push(format!("{}…", self.start(rest, width - self.width("…")).trim_end()));
                return lines;
            }
            let fits = self.start(rest, width);
            let at_mark = fits.rfind([' ', '/', '-', '_']).filter(|at| *at > 0).map(|at| at + 1);
            let (line, after) =
                rest.split_at(at_mark.filter(|_| !rest[fits.len()..].starts_with(' ')).unwrap_or(fits.len()));
            lines.push(line.trim_end().to_owned());
            (rest, width) = (after.trim_start(), further);
        }
        lines.push(rest.to_owned());
        lines
    }

    pub fn cut(self, text: &str, width: i32) -> String {
        self.wrap(text, width, 1).concat()
    }

    fn start(self, text: &str, width: i32) -> &str {
        let ends = text.char_indices().map(|(at, letter)| at + letter.len_utf8());
        &text[..ends.take_while(|&end| self.width(&text[..end]) <= width).last().unwrap_or(0)]
    }
}

/// In hundredths of the font's size.
fn advance(letter: char) -> i32 {
    match letter {
        'i' | 'j' | 'l' | 'I' | '\'' => 28,
        ' ' | '.' | ',' | ':' | ';' | '/' | '|' | '-' | 'f' | '·' => 34,
        'r' | 't' | '!' | '(' | ')' | '[' | ']' => 40,
        'c' | 's' | 'z' | '_' => 53,
        'm' | 'M' | 'W' | '…' | '—' | '@' | '%' | 'ж' | 'ш' | 'щ' | 'ф' => 96,
        'w' | '≈' | '+' | '&' | '#' | 'м' | 'ю' | 'ы' => 82,
        '\u{300}'..='\u{36f}' | '\u{fe0f}' | '\u{200d}' => 0,
        '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' => 120,
        _ if is_unspaced(letter) || ('\u{ff00}'..='\u{ff60}').contains(&letter) => 100,
        _ if letter.is_uppercase() => 71,
        _ => 63,
    }
}
