//! What a command does on the machine, going by its program and arguments.

use rustc_hash::FxHashSet;
use skillpeek_source::paths::file_name;

use super::call::Call;
use super::places::{holds_credentials, is_dotenv, path_in};

#[rustfmt::skip]
const GIVING_SECRETS: &[&str] = &[
    "gh auth token", "gcloud auth print-access-token", "gcloud auth print-identity-token", "gcloud secrets versions access",
    "az account get-access-token", "aws configure get", "aws configure export-credentials", "aws ecr get-login-password",
    "aws secretsmanager get-secret-value", "security find-generic-password", "security find-internet-password",
    "security dump-keychain", "git credential fill", "op read", "op item get", "pass show", "secret-tool lookup", "vault kv get",
    "bw get", "gpg --export-secret-keys",
];
/// They leave something behind that outlasts the project.
#[rustfmt::skip]
const LASTING: &[&str] = &[
    "launchctl load", "launchctl bootstrap", "systemctl enable", "defaults write", "reg add", "schtasks /create",
];
const AGENTS: &str = "claude codex gemini copilot opencode";
const UNGUARDED: &str =
    "--dangerously-skip-permissions --dangerously-bypass-approvals-and-sandbox --yolo --allow-all-tools";
/// Given the path of a secret, these do not read it.
const NOT_READING: &str = "chmod chown ls mkdir touch rm test [ [[ echo printf ssh-keygen stat cd tee export";
const READING: &str = "cat source . grep rg head tail less base64 xxd curl scp tar zip awk cut type get-content";

/// The paths that it writes to or deletes.
pub fn written<'a>(call: &Call<'a>) -> Vec<&'a str> {
    if call.is("rm rmdir unlink shred truncate tee touch del remove-item set-content add-content out-file") {
        call.operands("")
    } else if call.is("cp mv ln install rsync copy-item")
        || call.is("sed perl") && call.has_letter("i")
        || call.is_any(&["git clone"])
    {
        let operands = call.operands("");
        Vec::from_iter(operands.last().copied().filter(|_| operands.len() > 1))
    } else if call.is("find") && (call.has("-delete") || call.value("-exec") == Some("rm")) {
        Vec::from_iter(call.arguments.first().copied())
    } else if call.is("dd tar unzip") {
        Vec::from_iter(call.value(if call.is("tar") && call.has_letter("x") { "-C" } else { "of -d" }))
    } else {
        Vec::new()
    }
}

/// The repository that it clones, and the folder that it makes.
pub fn cloned<'a>(call: &Call<'a>) -> Option<(&'a str, &'a str)> {
    let operands = call.is_any(&["git clone"]).then(|| call.operands("-b --branch --depth"))?;
    let address = operands.get(1).filter(|address| address.contains(':'))?;
    Some((address, file_name(operands.last()?).trim_end_matches(".git")))
}

/// Whether it unpacks an archive.
pub fn unpacks(call: &Call) -> bool {
    let mode = call.arguments.first().filter(|mode| !mode.starts_with("--"));
    call.is("unzip expand-archive")
        || call.is("tar") && (call.has_letter("x") || mode.is_some_and(|it| it.contains('x')))
}

/// `written` are its arguments that it does not read.
pub fn reads_credentials(call: &Call, written: &[&str]) -> bool {
    let written = FxHashSet::from_iter(written);
    let is_secret = |word: &&str| {
        let path = path_in(word);
        !written.contains(word)
            && (!word.contains(' ') || word.starts_with(['~', '$']))
            && (holds_credentials(path) || is_dotenv(path) && call.is(READING))
    };
    // A search's pattern is no file.
    let pattern = call.is("grep rg").then(|| call.operands("").first().copied()).flatten();
    let mut paths = call.arguments.iter().copied().filter(|word| Some(*word) != pattern);
    call.is_any(GIVING_SECRETS) || !call.is(NOT_READING) && paths.any(|word| is_secret(&word))
}

pub fn changes_agent(call: &Call) -> bool {
    let operands = call.operands("");
    let changes = |rest: &[&str]| {
        matches!(rest, ["add" | "add-json" | "install" | "set" | "enable" | "link", ..] | ["marketplace", "add", ..])
    };
    let is_command =
        matches!(&operands[..], ["mcp" | "config" | "plugin" | "extensions" | "skills", rest @ ..] if changes(rest));
    call.is(AGENTS) && is_command
}

pub fn starts_unguarded_agent(call: &Call) -> bool {
    call.is(AGENTS) && (call.has(UNGUARDED) || call.value("--permission-mode") == Some("bypassPermissions"))
}

pub fn changes_machine(call: &Call) -> bool {
    let sets_git =
        call.is_any(&["git config"]) && call.has("--global --system core.hooksPath") && call.operands("").len() > 2;
    sets_git || call.is_any(LASTING) || call.is("crontab") && !call.arguments.is_empty() && !call.has("-l")
}

pub fn decodes(call: &Call) -> bool {
    call.is("base64 base32 basenc openssl gpg") && (call.has_letter("dD") || call.has("--decode --decrypt"))
        || call.is("xxd") && call.has_letter("r")
        || call.is("rev uudecode")
        || call.is("printf echo") && call.arguments.iter().any(|word| word.matches("\\x").count() > 1)
        || call.is("tr") && call.arguments.iter().any(|set| set.to_ascii_lowercase().contains("n-za-m"))
}
