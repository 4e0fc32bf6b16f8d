//! A command line as its pipelines, commands and words. It takes any text, and reads each byte once.

/// Substitutions that lie deeper are read as if they stood beside the others.
const DEEPEST: usize = 12;

#[derive(Default)]
pub struct Word {
    /// Without its quotes. A substitution in it is left as `$()`.
    pub text: String,
    pub at: usize,
    /// What its substitutions run.
    pub inner: Vec<Pipeline>,
}

#[derive(Default)]
pub struct Command {
    pub words: Vec<Word>,
    /// What follows `>` or `>>`.
    pub outputs: Vec<Word>,
    /// What follows `<`, `<<` or `<<<`.
    pub inputs: Vec<Word>,
}

pub type Pipeline = Vec<Command>;

pub fn pipelines(line: &str) -> Vec<Pipeline> {
    Lexer { line, at: 0 }.list(None, 0)
}

struct Lexer<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    fn next(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|letter| self.at += letter.len_utf8())
    }

    fn eat(&mut self, start: &str) -> bool {
        let is_there = self.rest().starts_with(start);
        self.at += if is_there { start.len() } else { 0 };
        is_there
    }

    fn skip(&mut self, is_skipped: fn(char) -> bool) {
        self.at = self.line.len() - self.rest().trim_start_matches(is_skipped).len();
    }

    fn list(&mut self, end: Option<char>, depth: usize) -> Vec<Pipeline> {
        let (mut all, mut pipeline, mut command) = (Vec::new(), Vec::new(), Command::default());
        while let Some(letter) = self.rest().chars().next() {
            let rest = self.rest();
            let is_brace =
                matches!(letter, '{' | '}') && !rest[1..].starts_with(|it: char| !it.is_whitespace() && it != ';');
            let is_input = letter == '<' && !rest.starts_with("<(") && placeholder(rest).is_none();
            if Some(letter) == end {
                self.next();
                break;
            } else if self.eat("\\\n") || self.eat("\\\r\n") {
            } else if letter == '#' {
                self.skip(|it| it != '\n');
            } else if letter == '>' || rest.starts_with("&>") || is_input {
                // The number of a stream belongs to the arrow.
                let before = &self.line[..self.at];
                command.words.pop_if(|word| matches!(&*word.text, "1" | "2") && before.ends_with(['1', '2']));
                self.skip(|it| "<>&".contains(it));
                self.skip(|it| it == ' ');
                let word = self.word(end, depth);
                if is_input { command.inputs.push(word) } else { command.outputs.push(word) }
            } else if letter == '|' && !rest.starts_with("||") {
                self.next();
                self.skip(|it| it.is_whitespace() || it == '&');
                pipeline.push(std::mem::take(&mut command));
            } else if is_brace || matches!(letter, ';' | '&' | '|' | '\n' | ')') {
                self.at += 1 + usize::from(letter == '|');
                pipeline.push(std::mem::take(&mut command));
                all.push(std::mem::take(&mut pipeline));
            } else if letter.is_whitespace() || letter == '\u{feff}' {
                self.next();
            } else {
                command.words.push(self.word(end, depth));
            }
        }
        pipeline.push(command);
        all.push(pipeline);
        all
    }

    fn word(&mut self, end: Option<char>, depth: usize) -> Word {
        let (mut word, mut is_quoted) = (Word { at: self.at, ..Word::default() }, false);
        loop {
            if let Some(length) = placeholder(self.rest()).filter(|_| !is_quoted) {
                word.text += &self.rest()[..length];
                self.at += length;
                continue;
            }
            // `name(…)` is a call in some other language, whose arguments are no commands, but for PowerShell's `iex`.
            let is_call = self.rest().starts_with('(') && word.text.ends_with(char::is_alphanumeric);
            if is_call && !is_quoted && word.text.eq_ignore_ascii_case("iex") {
                return word;
            }
            let opens = self.eat("$(") || !is_quoted && (self.eat("<(") || self.eat("("));
            if opens || end != Some('`') && self.eat("`") {
                if depth == DEEPEST {
                    return word;
                }
                let inner = self.list(Some(if opens { ')' } else { '`' }), depth + 1);
                // PowerShell's `[Type]::Method(…)` passes on what it is given.
                word.inner.extend(inner.into_iter().filter(|_| !is_call || word.text.contains("]::")));
                word.text += "$()";
                continue;
            }
            let is_mark = |it: char| matches!(it, ';' | '&' | '|' | '<' | '>' | ')');
            let ends = |it: &char| !is_quoted && (it.is_whitespace() || is_mark(*it) || Some(*it) == end);
            let Some(letter) = self.rest().chars().next().filter(|it| !ends(it)) else { return word };
            self.next();
            match letter {
                '"' => is_quoted = !is_quoted,
                '\'' if !is_quoted => {
                    let length = self.rest().find('\'').unwrap_or(self.rest().len());
                    word.text += &self.rest()[..length];
                    self.at += length;
                    self.next();
                }
                // In a Windows path it parts folders.
                '\\' if word.text.bytes().take(2).any(|it| b":%~$".contains(&it))
                    && self.rest().starts_with(|it: char| it.is_alphanumeric() || it == '.') =>
                {
                    word.text.push('/');
                }
                '\\' => word.text.extend(self.next().filter(|it| *it != '\n')),
                _ => word.text.push(letter),
            }
        }
    }
}

/// The length of the `<name>` that a manual has in place of an argument.
fn placeholder(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('<').filter(|inner| inner.starts_with(char::is_alphabetic))?;
    let length = inner.bytes().take(60).position(|byte| b"<>;&".contains(&byte))?;
    (inner[length..].starts_with('>') && !inner[..length].ends_with(' ')).then_some(length + 2)
}
