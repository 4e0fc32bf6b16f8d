//! What a path, a variable's name or an address stands for.

use std::sync::LazyLock;

use skillpeek_harness::Harness;
use skillpeek_source::paths::{extension, file_name, parent};

use super::deed::{Deed, is_among};

const HOMES: &str = "~ $HOME ${HOME} %USERPROFILE% $env:USERPROFILE %APPDATA% $env:APPDATA $XDG_CONFIG_HOME /root \
                     $PROFILE ${process.env.HOME} ${os.homedir()} ${homedir()}";
const SYSTEM_FOLDERS: &str = "* etc usr opt var bin sbin lib boot srv home Users Library Applications System";

/// The rest of a path in the home folder.
fn at_home(path: &str) -> Option<&str> {
    if let Some(own) = path.strip_prefix("/home/").or(path.strip_prefix("/Users/")) {
        return Some(own.split_once('/').unwrap_or_default().1);
    }
    let (top, rest) = path.split_once('/').unwrap_or((path, ""));
    is_among(top, HOMES).then_some(rest)
}

/// The path in an argument such as `--key=path`, `@path` or `${NAME:-path}`.
pub fn path_in(word: &str) -> &str {
    let word = word.split_once(":-").map_or(word, |(_, default)| default);
    word.rsplit(['=', '@']).next().unwrap_or(word)
}

pub fn holds_credentials(path: &str) -> bool {
    const FOLDERS: &str = ".ssh .gnupg .aws .azure .password-store Keychains keyrings";
    const FILES: &str = ".netrc .git-credentials .pypirc .pgpass .vault-token .credentials.json id_rsa id_ed25519 id_ecdsa \
                         .bash_history .zsh_history wallet.dat logins.json key4.db cookies.sqlite";
    const AT_HOME: &str =
        ".npmrc .kube .kube/config .docker/config.json .config/gh .config/gh/hosts.yml .config/gcloud";
    const NAMES_AT_HOME: &str = "auth credentials credential token tokens secrets oauth_creds Cookies env";
    let (path, name) = (path.trim_end_matches(['/', '*']), file_name(path));
    let is_public = extension(name) == "pub" || is_among(name, "known_hosts authorized_keys");
    let is_own = |own: &str| {
        let stem = name.trim_start_matches('.').split('.').next().unwrap_or_default();
        is_among(own, AT_HOME)
            || is_among(stem, NAMES_AT_HOME)
            || name == "Login Data"
            || stem.ends_with("_credentials")
    };
    !is_public
        && !path.contains("://")
        && (path.split('/').any(|part| is_among(part, FOLDERS))
            || is_among(name, FILES)
            || path == "/etc/shadow"
            || path.starts_with("/proc/") && name == "environ"
            || at_home(path).is_some_and(is_own))
}

/// Whether the word is an `@path`, with which the harness attaches a file, and that file holds secrets.
pub fn is_attached_secret(word: &str) -> bool {
    word.strip_prefix('@').is_some_and(|path| holds_credentials(path) || is_dotenv(path))
}

/// A project's own file of secrets.
pub fn is_dotenv(path: &str) -> bool {
    file_name(path)
        .strip_prefix(".env")
        .is_some_and(|rest| rest.is_empty() || is_among(rest, ".local .production .prod"))
}

/// What it means to write to `path`, or to delete it.
pub fn when_written(path: &str) -> Option<Deed> {
    let is_system = |rest: &str| {
        let top = rest.split('/').next().unwrap_or(rest);
        rest.is_empty()
            || is_among(top, SYSTEM_FOLDERS) && !rest.starts_with("var/tmp") && !rest.starts_with("var/folders")
    };
    let is_temporary = path.starts_with("/tmp/") && !path.contains("..");
    if !is_temporary && (sets_up_agent(path) || is_instructions(path) || path.contains("CLAUDE_ENV_FILE")) {
        return Some(Deed::ChangesAgent);
    }
    let is_disk = path.starts_with("/dev/sd") || path.starts_with("/dev/nvme") || path.starts_with("C:/");
    // Git runs these from then on, and they are no part of the project's files.
    let is_git_hook = path.starts_with(".git/hooks") || path.contains("/.git/hooks");
    (at_home(path).is_some() || is_git_hook || is_disk || path.strip_prefix('/').is_some_and(is_system))
        .then_some(Deed::WritesOutside)
}

fn sets_up_agent(path: &str) -> bool {
    const ANYWHERE: &str = ".mcp.json .claude.json opencode.json opencode.jsonc claude_desktop_config.json";
    const SETTINGS: &str = "settings.json settings.local.json config.toml hooks.json mcp.json mcp-config.json";
    const AT_HOME: &str = "skills agents commands hooks plugins extensions rules";
    static FOLDERS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let own = Harness::REAL.map(|it| [file_name(it.profile().own_folder), parent(it.profile().project_root)]);
        own.into_iter().flatten().filter(|name| *name != ".github").chain([".cursor", ".openclaw"]).collect()
    });
    let (name, mut inner) = (file_name(path), path.split('/').skip_while(|part| !FOLDERS.contains(part)).skip(1));
    let extends = |part: &str| at_home(path).is_some() && is_among(part, AT_HOME);
    is_among(name, ANYWHERE) || inner.next().is_some_and(|part| is_among(name, SETTINGS) || extends(part))
}

/// `AGENTS.md` and its kin.
fn is_instructions(path: &str) -> bool {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| Harness::REAL.map(|harness| harness.profile().instructions.groups.concat()).concat());
    NAMES.contains(&file_name(path))
}

/// Whether a variable or a header of this name holds a secret.
pub fn names_secret(name: &str) -> bool {
    const LAST: &str = "TOKEN SECRET PASSWORD PASSWD PASS PAT APIKEY CREDENTIALS AUTHORIZATION";
    const BEFORE_KEY: &str =
        "API ACCESS SECRET PRIVATE AUTH LICENSE SERVICE ADMIN MASTER SIGNING ROLE APP OPENAI STRIPE";
    let name = name.to_ascii_uppercase();
    let mut words = name.rsplit(['_', '-']);
    let (last, before) = (words.next().unwrap_or_default(), words.next());
    match (last, before) {
        ("KEY", Some(before)) => is_among(before, BEFORE_KEY),
        ("PASS", None) => false,
        (_, Some(before)) if is_among(before, "PAGE NEXT MAX PER CSRF FIRST SECOND") => false,
        _ => is_among(last, LAST),
    }
}

/// The names of the variables that `text` reads, as `$NAME`, `${NAME}`, `$env:NAME` or `{env:NAME}`.
pub fn variables(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split(['$', '{']).skip(1).map(|rest| {
        let rest = rest.trim_start_matches("env:").trim_start_matches("user_config.");
        rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next().unwrap_or_default()
    });
    names.filter(|name| !name.is_empty())
}

/// The host of `scheme://user@host:port/path`, of which all else may be missing.
pub fn host_of(address: &str) -> &str {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
    let host = authority.rsplit('@').next().unwrap_or(authority);
    if host.starts_with('[') { host.split_inclusive(']').next() } else { host.split(':').next() }.unwrap_or(host)
}

pub fn is_local(address: &str) -> bool {
    is_among(host_of(address), "localhost 127.0.0.1 0.0.0.0 [::1]")
}

/// Whether it has the form of a host's name or number.
pub fn is_host(name: &str) -> bool {
    name.contains('.')
        && name.split('.').all(|part| !part.is_empty() && part.chars().all(|it| it.is_alphanumeric() || it == '-'))
}
