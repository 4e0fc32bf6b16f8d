//! Text that is shaped like a key.

use std::sync::Arc;

use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Phrase;
use skillpeek_source::{File, PerFile};

use super::fact::RawFact;

/// Keys that are known by how they start.
struct Prefixed {
    starts: &'static [&'static str],
    /// How many characters follow, at least.
    least: usize,
    what: Phrase,
}

/// The first that fits is taken.
#[rustfmt::skip]
const PREFIXED: &[Prefixed] = &[
    Prefixed { starts: &["sk-ant-"], least: 20, what: Phrase("Anthropic key") },
    Prefixed { starts: &["sk-"], least: 20, what: Phrase("API key, as OpenAI and others issue") },
    Prefixed { starts: &["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], least: 30, what: Phrase("GitHub token") },
    Prefixed { starts: &["glpat-"], least: 20, what: Phrase("GitLab token") },
    Prefixed { starts: &["AKIA", "ASIA"], least: 16, what: Phrase("AWS access key id") },
    Prefixed { starts: &["AIza"], least: 35, what: Phrase("Google API key") },
    Prefixed { starts: &["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-"], least: 20, what: Phrase("Slack token") },
    Prefixed { starts: &["sk_live_", "rk_live_", "sk_test_", "rk_test_", "whsec_"], least: 20, what: Phrase("Stripe key") },
    Prefixed { starts: &["npm_"], least: 36, what: Phrase("npm token") },
    Prefixed { starts: &["pypi-"], least: 50, what: Phrase("PyPI token") },
    Prefixed { starts: &["hf_"], least: 30, what: Phrase("Hugging Face token") },
];
const SECRET_NAMES: &[&str] = &["key", "secret", "token", "password", "passwd", "pwd", "bearer", "basic"];
const WEBHOOKS: &[&str] = &["hooks.slack.com/services/", "discord.com/api/webhooks/"];
const PLACEHOLDERS: &[&str] = &["your", "xxxxxx", "placeholder", "changeme", "redacted"];

struct Key {
    span: Span,
    /// How many of its first bytes are no secret.
    public: usize,
    what: Phrase,
}

impl Key {
    fn mask(&self, text: &str) -> String {
        format!("{}••••••••", &text[self.span.start..self.span.start + self.public])
    }
}

pub(super) fn in_file(file: &File) -> Arc<Vec<RawFact>> {
    static KEYS: PerFile<Vec<RawFact>> = PerFile(|file, ()| {
        let text = file.text().unwrap_or_default();
        scan(text).iter().map(|key| RawFact::new(key.span.clone(), key.mask(text), key.what)).collect()
    });
    KEYS.of(file)
}

/// The secret part of each key in `text`.
pub(super) fn secrets(text: &str) -> Vec<Span> {
    scan(text).into_iter().map(|key| key.span.start + key.public..key.span.end).collect()
}

pub(super) fn masked(text: &str) -> String {
    let (mut masked, mut done) = (String::new(), 0);
    for key in scan(text) {
        masked.extend([&text[done..key.span.start], &key.mask(text)]);
        done = key.span.end;
    }
    masked + &text[done..]
}

/// The start of `text` that is letters, digits and `others`.
fn run<'a>(text: &'a str, others: &[u8]) -> &'a str {
    &text[..text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || others.contains(byte)).count()]
}

/// As [`run`], but bounded, for text that is looked at again from each of its words.
fn short_run<'a>(text: &'a str, others: &[u8]) -> &'a str {
    run(&text[..text.floor_char_boundary(256)], others)
}

fn scan(text: &str) -> Vec<Key> {
    let (mut keys, mut at) = (Vec::new(), 0);
    while let Some(gap) = text.as_bytes()[at..].iter().position(u8::is_ascii_alphanumeric) {
        at += gap;
        // In a JSON string, the `n` of `\n` is no part of the word that follows.
        at += usize::from(text[..at].ends_with('\\') && text[at..].starts_with(['n', 't']));
        let word = run(&text[at..], b"_-");
        let key = prefixed(at, word)
            .or_else(|| private_key(text, at, word))
            .or_else(|| web_token(text, at, word))
            .or_else(|| in_address(text, at, word))
            .or_else(|| assigned(text, at, word));
        at = key.as_ref().map_or(at + word.len(), |key| key.span.end);
        keys.extend(key);
    }
    keys
}

fn is_placeholder(value: &str) -> bool {
    let value = value.to_ascii_lowercase();
    PLACEHOLDERS
        .iter()
        .any(|word| value.split(['-', '_']).any(|part| part.starts_with(word) && (part.len() < 16 || word.len() > 4)))
}

/// Whether `value` has a stretch that is too long and too mixed to be a word or a number.
fn looks_random(value: &str, least: usize) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let changes = value.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
    let has_both = value.contains(|letter: char| letter.is_ascii_digit())
        && value.contains(|letter: char| letter.is_ascii_alphabetic());
    has_both && changes * 5 >= value.len() && value.split(['-', '_', '.', '/']).any(|part| part.len() >= least)
}

fn prefixed(at: usize, word: &str) -> Option<Key> {
    if word.len() < 20 {
        return None;
    }
    PREFIXED.iter().find_map(|&Prefixed { starts, least, what }| {
        let rest = starts.iter().find_map(|prefix| word.strip_prefix(prefix))?;
        // `sk-learn-and-other-words` and `npm_config_registry_url` are names.
        let is_words = rest.split(['-', '_']).all(|part| part.len() < 16) && !looks_random(rest, 8);
        let key = Key { span: at..at + word.len(), public: word.len() - rest.len(), what };
        (rest.len() >= least && !is_words && !is_placeholder(rest)).then_some(key)
    })
}

/// A PEM block with something in it.
fn private_key(text: &str, at: usize, word: &str) -> Option<Key> {
    let label = Some(word).filter(|word| *word == "BEGIN").map(|_| short_run(&text[at..], b" "))?;
    let rest = text[at + label.len()..].strip_prefix("-----").filter(|_| label.contains("PRIVATE KEY"))?;
    let body = &rest[..rest.find("--").unwrap_or(rest.len())];
    let body = run(body, b"+/=\\ \t\r\n:,-");
    let has_data = body.split([' ', '\n', '\\']).take(12).any(|line| line.len() >= 20);
    has_data.then_some(Key {
        span: at..text.len() - rest.len() + body.len(),
        public: label.len(),
        what: Phrase("private key"),
    })
}

fn web_token(text: &str, at: usize, word: &str) -> Option<Key> {
    if !word.starts_with("eyJ") || !text[at + word.len()..].starts_with(".eyJ") {
        return None;
    }
    let token = run(&text[at..], b"_-.").trim_end_matches('.');
    (token.matches('.').count() >= 2).then_some(Key {
        span: at..at + token.len(),
        public: 3,
        what: Phrase("JSON web token"),
    })
}

/// The password of `scheme://user:password@host`, or the secret part of a webhook.
fn in_address(text: &str, at: usize, word: &str) -> Option<Key> {
    let address = text[at + word.len()..].strip_prefix("://")?;
    let start = text.len() - address.len();
    if let Some(secret) = WEBHOOKS.iter().find_map(|hook| address.strip_prefix(hook)) {
        let (start, secret) = (text.len() - secret.len(), run(secret, b"_-/"));
        return looks_random(secret, 16).then_some(Key {
            span: start..start + secret.len(),
            public: 0,
            what: Phrase("webhook address"),
        });
    }
    let (login, _) = short_run(address, b"_-.:@%!*+=~^").rsplit_once('@')?;
    let (user, password) = login.split_once(':')?;
    let lower = password.to_ascii_lowercase();
    let is_sample = password == user
        || is_placeholder(password)
        || password.starts_with('*')
        || ["pass", "password", "secret", "token"].contains(&lower.as_str());
    let span = start + user.len() + 1..start + login.len();
    (password.len() >= 4 && !is_sample).then_some(Key { span, public: 0, what: Phrase("password in an address") })
}

/// `API_KEY = "…"`, `"token": "…"`, `--password …` and `Bearer …`.
fn assigned(text: &str, at: usize, word: &str) -> Option<Key> {
    let ends_with =
        |name: &&&str| word.len() >= name.len() && word[word.len() - name.len()..].eq_ignore_ascii_case(name);
    let name = SECRET_NAMES.iter().find(ends_with)?;
    let after = &text[at + word.len()..];
    let rest = after.trim_start_matches([' ', '\t', '"', '\'', '`', ':', '=', '*', ']', '>']);
    let (start, is_password) = (text.len() - rest.len(), name.starts_with('p'));
    let others: &[u8] = if is_password { b"_-+/=.!@#%^&*$~" } else { b"_-+/=.~" };
    let value = short_run(rest, others).trim_end_matches('.');
    let is_own_kind =
        || prefixed(start, run(value, b"_-")).is_some() || web_token(text, start, run(rest, b"_-")).is_some();
    let is_long = value.len() >= if is_password { 8 } else { 16 };
    let is_call = rest[value.len()..].starts_with('(');
    if !is_long
        || is_call
        || value.starts_with(['$', '/', '.', '~'])
        || !looks_random(value, 8)
        || is_placeholder(value)
        || is_own_kind()
    {
        return None;
    }
    let what = if is_password {
        Phrase("password")
    } else {
        Phrase("random value after a word such as “key” or “token”")
    };
    Some(Key { span: start..start + run(rest, others).trim_end_matches('.').len(), public: 0, what })
}
