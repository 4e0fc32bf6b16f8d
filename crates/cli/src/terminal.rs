//! Everything that is printed passes through here. Styles are dropped for a pipe and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use serde::Serialize;
use skillpeek_source::printable::{printable, steers};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

/// The exit status after Ctrl-C.
pub const INTERRUPTED: i32 = 130;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::BrightRed.on_default().bold();
pub const CYAN: Style = AnsiColor::Cyan.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// Text for people. Whatever is added is made printable first.
#[derive(Default)]
pub struct Printout(String);

impl Printout {
    pub fn add(&mut self, style: Style, text: impl Display) -> &mut Self {
        self.0 += &format!("{style}{}{style:#}", printable(&text.to_string()));
        self
    }

    pub fn line(&mut self, style: Style, text: impl Display) -> &mut Self {
        self.add(style, text).end_line()
    }

    pub fn end_line(&mut self) -> &mut Self {
        self.0.push('\n');
        self
    }

    /// Text that keeps its lines and tabs.
    pub fn block(&mut self, style: Style, text: &str) -> &mut Self {
        for piece in text.replace("\r\n", "\n").split_inclusive(['\n', '\t']) {
            let words = piece.trim_end_matches(['\n', '\t']);
            self.add(style, words).0 += &piece[words.len()..];
        }
        self
    }

    pub fn unstyled(&self) -> String {
        anstream::adapter::strip_str(&self.0).to_string()
    }

    pub fn print(&self) -> Result<()> {
        let stdout = io::stdout();
        if anstream::AutoStream::choice(&stdout) == anstream::ColorChoice::Never {
            // One write, where the stream would make one for each styled piece.
            return send(stdout, self.unstyled());
        }
        send(anstream::stdout(), &self.0)
    }
}

/// For a program to read. Only on a terminal is it made printable.
pub fn print_exactly(bytes: &[u8]) -> Result<()> {
    match io::stdout().is_terminal() {
        true => Printout::default().block(PLAIN, &String::from_utf8_lossy(bytes)).print(),
        false => send(io::stdout(), bytes),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value)?;
    // JSON lets DEL, C1 and direction controls stand unescaped, and they can only be inside strings.
    let mut escaped = String::with_capacity(json.len() + 1);
    for character in json.chars().chain(['\n']) {
        match character {
            '\x7F'.. if steers(character) => escaped += &format!("\\u{:04x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    send(io::stdout(), &escaped)
}

/// A reader that has seen enough, such as `head`, is no failure.
fn send(mut out: impl Write, text: impl AsRef<[u8]>) -> Result<()> {
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context(t!("cannot write the output")),
    }
}

/// Says something on standard error, where it never mixes with a result.
pub fn note(message: impl Display) {
    aside(BOLD, t!("note"), message);
}

/// Says how far slow work has come, on standard error.
pub fn progress(message: impl Display) {
    _ = send(anstream::stderr(), &Printout::default().line(DIM, message).0);
}

/// Says why the command could not do its work, and gives the status for that.
pub fn fail(error: &anyhow::Error) -> ExitCode {
    aside(RED, t!("error"), format!("{error:#}"));
    ExitCode::from(2)
}

fn aside(style: Style, label: Sentence, message: impl Display) {
    let mut out = Printout::default();
    out.add(style, label).line(PLAIN, format!(": {message}"));
    // There is nowhere left to report a failure.
    let _ = send(anstream::stderr(), &out.0);
}
