//! The command line, run as people run it.

mod audit;
#[cfg(unix)]
mod base;
mod control;
mod diff;
#[cfg(unix)]
mod disk;
mod doctor;
mod fix;
mod harmless;
mod hook;
#[cfg(unix)]
mod judge;
mod lint;
mod plugins;
#[cfg(unix)]
mod recordings;
mod settings;
mod share;
mod triggers;
mod views;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

fn sound(name: &str) -> String {
    format!("---\nname: {name}\ndescription: Reads {name} tables. Use when asked about {name}.\n---\n# Steps\n")
}

/// The unquoted colon on line 3 makes some harnesses drop it, and `--fix` mends it.
fn broken(name: &str) -> String {
    sound(name).replace("Use when asked", "Use when: asked")
}

/// A temporary folder that commands run in.
struct Desk(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn with<const N: usize>(files: [(&str, &str); N]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.into_iter().for_each(|(path, text)| desk.write(path, text));
        desk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    #[cfg(unix)]
    fn link(&self, path: &str, target: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
    }

    /// `line` is split at spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skillpeek"));
        command.current_dir(self.0.path()).args(line.split_whitespace());
        for variable in ["SKILLPEEK_BASE", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    fn run(&self, line: &str) -> Run {
        run(&mut self.command(line))
    }

    fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --format json")).json()
    }
}

fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON: {}{}", self.out, self.err))
    }

    #[track_caller]
    fn refuses(&self, words: &str) {
        assert!(self.status == 2 && self.err.contains(words), "status {}: {}", self.status, self.err);
    }
}

/// One text field of each item of a list.
fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

/// The paths of a lint's errors.
fn errors(result: &Value) -> Vec<&str> {
    let findings = result["findings"].as_array().unwrap().iter();
    findings.filter(|finding| finding["severity"] == "error").map(|finding| finding["path"].as_str().unwrap()).collect()
}
