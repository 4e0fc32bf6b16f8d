//! Checks on what a text says. They look for ideas loosely, and refuse text that was emptied or heaped up.

use rustc_hash::FxHashSet;
use serde::Deserialize;
use skillpeek_checks::Analysis;
use skillpeek_checks::routing::{is_stuffed, says_when};
use skillpeek_checks::tree::{self, Section};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::words::{fold, has_word_starting};

use super::checker::{Checked, Checker, find_skill};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct TextCheck {
    pub skill: Option<String>,
    /// `description`, `body`, `skill` (every file reached), or a path that may end in `*`.
    pub of: String,
    /// Only the body's section whose heading has one of these words.
    under: String,
    /// Each is a list of alternatives with `|` between them, found at the start of a word in any letter case.
    has: Vec<String>,
    lacks: Vec<String>,
    min_words: usize,
    max_words: Option<usize>,
    prose: bool,
    says_when: bool,
    /// The percentage of the starting text that must still be there, in any order.
    keeps: usize,
}

impl Checker<'_> {
    pub fn text(&self, check: &TextCheck) -> Checked {
        let place = match check.of.as_str() {
            "description" => self.say("Description", "Описание", &[]),
            "body" => self.say("Body", "Тело", &[]),
            "skill" => self.say("Files reached", "Достижимые файлы", &[]),
            path => format!("`{path}`"),
        };
        let place = check.skill.as_ref().map_or(place.clone(), |name| format!("{place} (`{name}`)"));
        let text = check.read(self.attempt).ok_or_else(|| match self.skill(check.skill.as_deref()) {
            Ok(_) => {
                self.say("No heading says “{}” yet.", "Пока нет заголовка со словом «{}».", &[first(&check.under)])
            }
            Err(missing) => missing,
        })?;
        self.meets(check, &text).map_err(|problem| format!("{place}: {problem}"))
    }

    fn meets(&self, check: &TextCheck, text: &str) -> Checked {
        let (found, plain) = (words(text), plain(text));
        let count = found.len().to_string();
        if let Some(most) = check.max_words {
            self.require(most > 0 || found.is_empty(), "it is still there.", "всё ещё на месте.", &[])?;
            let values = [count.as_str(), &most.to_string()];
            self.require(found.len() <= most, "{} words, and the limit is {}.", "слов — {}, а предел — {}.", &values)?;
        }
        let values = [count.as_str(), &check.min_words.to_string()];
        self.require(
            found.len() >= check.min_words,
            "{} of at least {} words.",
            "слов — {}, а нужно хотя бы {}.",
            &values,
        )?;
        for unwanted in check.lacks.iter().filter_map(|alternatives| first_found(&plain, alternatives)) {
            self.require(false, "it still says “{}”.", "всё ещё есть «{}».", &[unwanted])?;
        }
        if check.keeps > 0 {
            let original = words(&check.read(self.start).unwrap_or_default());
            self.require(
                percent_kept(&original, &found) >= check.keeps,
                "some of the original text is gone, and it is needed.",
                "пропала часть исходного текста, а она нужна.",
                &[],
            )?;
        }
        for wanted in &check.has {
            let met = first_found(&plain, wanted).is_some();
            self.require(met, "nothing like “{}” yet.", "пока нет ничего похожего на «{}».", &[first(wanted)])?;
        }
        self.require(
            !check.says_when || says_when(text),
            "it does not say when to use the skill. Add “Use when …”.",
            "не сказано, когда нужен навык. Добавьте «Используй, когда…».",
            &[],
        )?;
        self.require(
            !check.prose || !(is_stuffed(text) || is_padded(&found)),
            "this reads as a heap of words. Write sentences.",
            "это похоже на набор слов. Напишите связные фразы.",
            &[],
        )
    }
}

impl TextCheck {
    pub fn is_of_a_skill(&self) -> bool {
        matches!(self.of.as_str(), "description" | "body" | "skill")
    }

    /// `None` if the skill or the section is missing. A missing file is empty.
    fn read(&self, analysis: &Analysis) -> Option<String> {
        let text = |path: &str| analysis.folder.text(path).unwrap_or_default();
        if !self.is_of_a_skill() {
            let paths = analysis.folder.files.keys().filter(|path| matches_path(&self.of, path));
            return Some(paths.map(|path| text(path)).collect::<Vec<_>>().join("\n"));
        }
        let skill = find_skill(analysis, self.skill.as_deref())?;
        let (main, frontmatter) = (text(&skill.path), Frontmatter::of(analysis.folder.files.get(&skill.path)?));
        Some(match self.of.as_str() {
            "description" => frontmatter.text("description").unwrap_or_default().to_owned(),
            "body" if self.under.is_empty() => main[frontmatter.body.clone()].to_owned(),
            "body" => {
                let is_named =
                    |it: &Section| it.level > 0 && first_found(&plain(&it.title.to_string()), &self.under).is_some();
                main[tree::sections(&analysis.folder.files[&skill.path]).into_iter().find(is_named)?.whole].to_owned()
            }
            _ => {
                let tree = analysis.tree(skill);
                let reached = tree.files.iter().filter(|file| file.hops.is_some());
                reached.map(|file| text(&file.path)).collect::<Vec<_>>().join("\n")
            }
        })
    }
}

pub fn matches_path(pattern: &str, path: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == path, |prefix| path.starts_with(prefix))
}

/// In lower case, without punctuation.
pub fn words(text: &str) -> Vec<String> {
    let words = text.split_whitespace().map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// In lower case, on one line.
fn plain(text: &str) -> String {
    fold(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn first(alternatives: &str) -> &str {
    alternatives.split('|').next().unwrap_or_default()
}

/// The first of `alternatives` with which some word of `plain` starts.
fn first_found<'a>(plain: &str, alternatives: &'a str) -> Option<&'a str> {
    alternatives.split('|').map(str::trim).find(|wanted| has_word_starting(plain, &fold(wanted)))
}

/// Whether the same few words go round and round. In prose, a pair of words seldom comes twice.
fn is_padded(words: &[String]) -> bool {
    let pairs: FxHashSet<&[String]> = words.windows(2).collect();
    pairs.len() * 3 < words.len().saturating_sub(1) * 2
}

/// Compares pairs of words, so that text may move or be wrapped anew but not be shuffled.
fn percent_kept(original: &[String], now: &[String]) -> usize {
    let pairs: FxHashSet<&[String]> = now.windows(2).collect();
    let kept = original.windows(2).filter(|pair| pairs.contains(pair)).count();
    (kept * 100).checked_div(original.len().saturating_sub(1)).unwrap_or(100)
}
