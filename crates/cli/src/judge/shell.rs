//! One run of the user's command, which leaves no process behind.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use skillpeek_source::t;

use super::processes;
use crate::terminal::INTERRUPTED;

const MOST_BYTES: u64 = 1_000_000;
/// Progress bars and logs go to standard error, and are long.
const MOST_LOG_BYTES: u64 = 100_000_000;
const LAST_WORDS: usize = 300;
/// Tells the command where `skillpeek` was started.
const STARTED_IN: &str = "SKILLPEEK_CWD";

/// The shell, and the folder of its run.
static RUNNING: Mutex<Option<(u32, PathBuf)>> = Mutex::new(None);

/// What `line` prints when it is given `input`.
///
/// It starts in an empty folder. In the one under test, an agent would see the skills and run the hooks that it found there.
pub fn run(line: &str, input: &str, timeout: Duration) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let [dir, out, log] = ["empty", "out", "log"].map(|name| scratch.path().join(name));
    fs::create_dir(&dir)?;
    let mut command = processes::shell(&anchored(line));
    command.current_dir(&dir).env("PWD", &dir).env(STARTED_IN, env::current_dir()?);
    // Files, since a pipe stays open for as long as any child holds it.
    command.stdin(Stdio::piped()).stdout(fs::File::create(&out)?).stderr(fs::File::create(&log)?);
    let mut child = start(&mut command, scratch.path())?;
    let (stdin, input) = (child.stdin.take(), input.to_owned());
    // A command need not read it all.
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
    let size = |file: &Path| file.metadata().map_or(0, |it| it.len());
    let (began, is_too_long) = (Instant::now(), || size(&out) > MOST_BYTES || size(&log) > MOST_LOG_BYTES);
    while matches!(child.try_wait(), Ok(None)) && began.elapsed() < timeout && !is_too_long() {
        thread::sleep(Duration::from_millis(10));
    }
    let status = child.try_wait().ok().flatten();
    running().take().into_iter().for_each(|(id, _)| processes::end(id, status.is_none()));
    _ = child.kill().and_then(|()| child.wait());
    ensure!(!is_too_long(), t!("it printed far more than an answer, and was stopped"));
    let seconds = timeout.as_secs_f64().to_string();
    let status = status.context(t!("it did not finish in {seconds} s, and was stopped; see --timeout", seconds))?;
    let reply = text_of(&out)?;
    if !status.success() || reply.trim().is_empty() {
        let log = text_of(&log)?;
        let status = if status.success() { t!("nothing on standard output").into() } else { status.to_string() };
        match if log.trim().is_empty() { reply.trim() } else { log.trim() } {
            "" => bail!(t!("it ended with {status}", status)),
            said => {
                let said = said[said.floor_char_boundary(said.len().saturating_sub(LAST_WORDS))..].replace('\n', " ");
                bail!(t!("it ended with {status}: {said}", status, said))
            }
        }
    }
    Ok(reply)
}

/// The command has a process group of its own, which Ctrl-C does not reach.
fn start(command: &mut Command, scratch: &Path) -> Result<Child> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        _ = ctrlc::set_handler(|| {
            let running = running();
            if let Some((id, scratch)) = &*running {
                processes::end(*id, true);
                _ = fs::remove_dir_all(scratch);
            }
            std::process::exit(INTERRUPTED)
        });
    });
    let mut running = running();
    let child = command.spawn().context(t!("it could not be started"))?;
    *running = Some((child.id(), scratch.to_owned()));
    Ok(child)
}

fn running() -> MutexGuard<'static, Option<(u32, PathBuf)>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without colours and cursor movements.
fn text_of(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    fs::File::open(file)?.take(MOST_LOG_BYTES).read_to_end(&mut bytes)?;
    Ok(anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string())
}

/// Keeps `./judge.sh` and `python3 judge.py` meaning what they do where they were typed: a word that is plainly the path of
/// a file there gets that folder in front. The name of a program is still looked up on `PATH` alone.
fn anchored(line: &str) -> String {
    const QUOTES: [char; 2] = ['\'', '"'];
    const OPERATORS: [char; 5] = ['|', '&', ';', '(', '\n'];
    let folder = if cfg!(windows) { format!("\"%{STARTED_IN}%\"\\") } else { format!("\"${STARTED_IN}\"/") };
    let (mut quote, mut is_program, mut anchored) = (None, true, String::new());
    let mut rest = line;
    while !rest.is_empty() {
        let ends_word = |letter: char| {
            if QUOTES.contains(&letter) {
                quote = if quote == Some(letter) { None } else { quote.or(Some(letter)) };
            }
            quote.is_none() && (OPERATORS.contains(&letter) || " \t)".contains(letter))
        };
        let end = rest.find(ends_word).unwrap_or(rest.len());
        let (word, (whole, after)) = (rest[..end].trim_matches(QUOTES), rest.split_at((end + 1).min(rest.len())));
        let is_plain = word.chars().all(|it| it.is_alphanumeric() || " ._-/\\".contains(it)) && !word.starts_with('-');
        let is_path = word.contains(['/', '\\']) || (word.contains('.') && !is_program);
        if is_plain && is_path && Path::new(word).is_relative() && Path::new(word).is_file() {
            anchored += &folder;
        }
        is_program = whole.ends_with(OPERATORS) || (is_program && (word.is_empty() || word.contains('=')));
        anchored += whole;
        rest = after;
    }
    anchored
}
