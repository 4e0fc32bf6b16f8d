//! A shell command taken apart, as far as Claude Code's permission check follows it.

use skillpeek_source::js;

/// The variables that may stand beside other text in double quotes. `$HOME` may stand anywhere.
const KNOWN_VARIABLES: &str = "PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR";
const KEYWORDS: &str = "if then elif else fi while until do done !";
const MOST_NESTED: usize = 8;

/// Why a command cannot be taken apart.
pub enum Stop {
    /// These characters stand for what is known only when it runs.
    Unchecked(String),
    /// We do not know what Claude Code makes of it.
    NotModelled,
}

/// One program with its arguments.
#[derive(Default)]
pub struct Step<'a> {
    /// As typed, with their quotes.
    pub words: Vec<&'a str>,
    /// The file that its output goes to.
    pub writes: Option<&'a str>,
    /// It uses a variable that an earlier step has set.
    pub is_computed: bool,
}

pub fn steps(command: &str) -> Result<Vec<Step<'_>>, Stop> {
    let mut reader = Reader { rest: command, steps: Vec::new(), assigned: Vec::new() };
    reader.list(0)?;
    Ok(reader.steps)
}

pub fn unquoted(word: &str) -> String {
    word.replace(['"', '\''], "")
}

struct Reader<'a> {
    rest: &'a str,
    steps: Vec<Step<'a>>,
    assigned: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    fn skip(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    /// Up to the end, or to the bracket that closes a `$(`.
    fn list(&mut self, depth: usize) -> Result<(), Stop> {
        loop {
            let step = self.step(depth)?;
            // Neither the head of a loop nor the end of a `[[ a && b ]]` is a program.
            if step.words.first().is_some_and(|first| *first != "for") && step.words.last() != Some(&"]]") {
                self.steps.push(step);
            }
            if self.rest.is_empty() || self.skip(")") {
                return Ok(());
            }
            self.rest = &self.rest[1..];
        }
    }

    fn step(&mut self, depth: usize) -> Result<Step<'a>, Stop> {
        let mut step = Step::default();
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
            let redirect = self.rest.trim_start_matches(['1', '2', '&']);
            match self.rest.as_bytes() {
                [b'\\', b'\n', ..] => self.rest = &self.rest[2..],
                [b'\\', b'\r', ..] | [b'<', b'<', ..] | [b'(', b'(', ..] => return Err(Stop::NotModelled),
                [b'#', ..] => self.rest = self.rest.trim_start_matches(|c| c != '\n'),
                [b'<' | b'>', b'(', ..] => return Err(Stop::Unchecked([&self.rest[..2], "…)"].concat())),
                [b'(', ..] if step.words.is_empty() => return Err(Stop::Unchecked("(…)".into())),
                [b'{', b' ' | b'\n', ..] if step.words.is_empty() => return Err(Stop::Unchecked("{ … }".into())),
                [b'(', ..] => return Err(Stop::NotModelled),
                _ if self.rest.len() - redirect.len() < 2 && redirect.starts_with(['<', '>']) => {
                    let target = redirect.trim_start_matches(['<', '>']);
                    self.rest = target.trim_start_matches([' ', '&']);
                    let file = self.word(depth, &mut step)?;
                    if redirect.starts_with('>') && !target.starts_with('&') && !file.starts_with("/dev/") {
                        step.writes = Some(file);
                    }
                }
                [] | [b';' | b'|' | b'&' | b'\n' | b')', ..] => return Ok(step),
                _ => match self.word(depth, &mut step)? {
                    word if !step.words.is_empty() => step.words.push(word),
                    "case" | "function" => return Err(Stop::NotModelled),
                    word if let Some(name) = assigned_by(word) => self.assigned.push(name),
                    word if KEYWORDS.split(' ').any(|keyword| keyword == word) => {}
                    word => step.words.push(word),
                },
            }
        }
    }

    fn word(&mut self, depth: usize, step: &mut Step) -> Result<&'a str, Stop> {
        let start = self.rest;
        let (is_value, mut is_quoted, mut brace) = (assigned_by(start).is_some(), false, None);
        while let Some(c) = self.rest.chars().next().filter(|c| is_quoted || !" \t\r\n;|&<>()".contains(*c)) {
            let before = &start[..start.len() - self.rest.len()];
            self.rest = &self.rest[c.len_utf8()..];
            match c {
                '\\' => self.rest = &self.rest[self.rest.ceil_char_boundary(1)..],
                '"' => is_quoted = !is_quoted,
                '\'' if !is_quoted => self.rest = self.rest.split_once('\'').ok_or(Stop::NotModelled)?.1,
                '{' if !is_quoted => brace = brace.or(Some(before.len())),
                '`' => return Err(Stop::NotModelled),
                '$' if self.skip("(") => {
                    if depth == MOST_NESTED || self.rest.starts_with('(') {
                        return Err(Stop::NotModelled);
                    }
                    self.list(depth + 1)?;
                    if !is_value && (!is_quoted || before == "\"" && self.rest.starts_with('"')) {
                        return Err(Stop::Unchecked("$(…)".into()));
                    }
                }
                '$' => step.is_computed |= self.variable(is_quoted, before)?,
                _ => {}
            }
        }
        let word = &start[..start.len() - self.rest.len()];
        match brace.map(|at| &word[at..]) {
            _ if is_quoted => Err(Stop::NotModelled),
            // Git's `@{u}..` is taken for a brace expansion too.
            Some(list) if list.contains('}') && (list.contains(',') || list.contains("..")) => {
                Err(Stop::Unchecked(list.into()))
            }
            _ => Ok(word),
        }
    }

    /// What follows a `$`. Whether it is a variable of the command's own.
    fn variable(&mut self, is_quoted: bool, before: &str) -> Result<bool, Stop> {
        if let Some((braced, _)) = self.rest.starts_with('{').then(|| self.rest.split_once('}')).flatten() {
            return Err(Stop::Unchecked(["$", braced, "}"].concat()));
        }
        let (name, rest) = self.rest.split_at(self.rest.find(|c| !js::is_word(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        let is_beside_text = is_quoted && !(before == "\"" && rest.starts_with('"'));
        let is_known = name == "HOME" || is_beside_text && KNOWN_VARIABLES.split(' ').any(|known| known == name);
        match self.assigned.contains(&name) {
            false if !name.is_empty() && !is_known => Err(Stop::Unchecked(["$", name].concat())),
            is_own => Ok(is_own),
        }
    }
}

/// The variable that `text` starts by setting.
fn assigned_by(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.find(|c| !js::is_word(c))?);
    (!name.is_empty() && rest.starts_with('=')).then_some(name)
}
