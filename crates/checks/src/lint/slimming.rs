//! Which sections of a body few tasks need, guessed from their headings and their shape, and a first wording of when to read one.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use skillpeek_harness::{Installation, Skill, hazards};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::{Markdown, content};
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::join;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::words::{self, List, fold, lists};
use skillpeek_source::{File, t};

use super::Fix;
use super::language::{Language, body_language};
use super::phrasing::{excerpt, slug};
use super::subject::Subject;
use crate::Analysis;
use crate::tree::{self, Reference, Section, SectionMove};

/// A smaller section saves little more than the sentence that replaces it costs.
const FEWEST_BYTES: usize = 600;
/// A section that is more of the body than this is the skill itself, whatever it looks like.
const MOST_PERCENT_BY_SHAPE: usize = 50;
/// What a move must save for each file that it puts a further read away.
const BYTES_PER_FILE: usize = 3_000;
/// The same for a file that another section names too. A section with less is only a list of files.
const BYTES_PER_REPEAT: usize = 500;
const LONGEST_ACRONYM: usize = 5;
const NAMED: usize = 3;

/// Why a section is thought to be seldom needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occasion {
    Examples,
    Trouble,
    SetUp,
    /// Its heading names a case: "If the build fails".
    Case,
    /// Its heading names a setting: "Windows-specific steps".
    Setting,
    Lookup,
    Background,
    /// It is nearly all code or tables.
    Material,
}

impl Occasion {
    pub fn reason(self) -> Sentence {
        match self {
            Self::Examples => t!("Examples, for when the form is unclear"),
            Self::Trouble => t!("Needed only when something fails"),
            Self::SetUp => t!("Needed once, to set things up"),
            Self::Case | Self::Setting => t!("Needed in one case"),
            Self::Lookup => t!("Looked up, not followed"),
            Self::Background => t!("Background, not instructions"),
            Self::Material => t!("Nearly all code or tables"),
        }
    }

    fn of_title(title: &str) -> Option<Self> {
        let by_words: [(&List, Self); 6] = [
            (&lists::TROUBLE_HEADINGS, Self::Trouble),
            (&lists::EXAMPLE_HEADINGS, Self::Examples),
            (&lists::SETTING_HEADINGS, Self::Setting),
            (&lists::SET_UP_HEADINGS, Self::SetUp),
            (&lists::LOOKUP_HEADINGS, Self::Lookup),
            (&lists::BACKGROUND_HEADINGS, Self::Background),
        ];
        let named = by_words.iter().find(|(list, _)| list.is_in(title)).map(|(_, occasion)| *occasion);
        lists::CONDITIONS.opens(title).then_some(Self::Case).or(named)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// An index into the main file's [`tree::sections`].
    pub section: usize,
    pub occasion: Occasion,
}

/// Those named by their headings first, and then the longest. None lies inside another.
pub fn seldom_needed(analysis: &Analysis, skill: &Skill) -> Vec<Suggestion> {
    let Some(file) = analysis.folder.files.get(&skill.path).filter(|_| skill.dir.is_some()) else {
        return Vec::new();
    };
    let (text, markdown, sections) = (file.text().unwrap_or_default(), Markdown::of(file), tree::sections(file));
    let titles = Vec::from_iter(sections.iter().map(|section| fold(topic(&section.title.to_string()))));
    let is_top = |section: &Section| section.level == 1 && section.whole.len() * 2 > text.len();
    let is_core = |at: usize| !is_top(&sections[at]) && lists::CORE_HEADINGS.is_in(&titles[at]);
    let (filled_in, tree) = (hazards::filled_in(analysis, &skill.path), analysis.tree(skill));
    let ways = Vec::from_iter(tree.edges.iter().filter(|edge| edge.from == skill.path));
    let (mut found, mut done) = (Vec::new(), 0);
    for (at, section @ Section { whole, .. }) in sections.iter().enumerate() {
        let is_tied = || {
            let holds = |span: &Span| whole.contains(&span.start);
            let worth = |way: &&Reference| match () {
                () if holds(&way.span) => BYTES_PER_FILE,
                () if way.repeats.iter().any(holds) => BYTES_PER_REPEAT,
                () => 0,
            };
            whole.len() < ways.iter().map(worth).sum() || filled_in.iter().any(holds)
        };
        if section.level == 0 || whole.len() < FEWEST_BYTES || whole.start < done || is_top(section) || is_tied() {
            continue;
        }
        // A step of the procedure may be all code, but examples under a step are still examples.
        let is_free = !tree::enclosing(&sections, Some(at)).any(is_core);
        let is_material =
            || whole.len() * 100 <= text.len() * MOST_PERCENT_BY_SHAPE && is_material(text, &markdown, whole);
        let named = Occasion::of_title(&titles[at]).filter(|it| {
            is_free || matches!(it, Occasion::Examples | Occasion::Setting) || *it == Occasion::Trouble && !is_core(at)
        });
        if let Some(occasion) = named.or_else(|| (is_free && is_material()).then_some(Occasion::Material)) {
            found.push(Suggestion { section: at, occasion });
            done = whole.end;
        }
    }
    found.order_by(|it| (it.occasion == Occasion::Material, Reverse(sections[it.section].whole.len())));
    found
}

/// Whether four fifths of it are code blocks and table rows.
fn is_material(text: &str, markdown: &Markdown, span: &Span) -> bool {
    let (mut at, mut material) = (span.start, 0);
    for line in text[span.clone()].split_inclusive('\n') {
        material += if content(line).text.starts_with('|') || markdown.fence_at(at).is_some() { line.len() } else { 0 };
        at += line.len();
    }
    material * 5 >= span.len() * 4
}

/// A heading without the number or the emoji before it.
fn topic(title: &str) -> &str {
    let words = title.trim_start_matches(|letter: char| !letter.is_alphabetic());
    let before = title[..title.len() - words.len()].trim_end();
    let is_own_word = !before.ends_with(|letter: char| letter.is_ascii_digit()) || before.contains('.');
    (if is_own_word && !words.is_empty() { words } else { title }).trim_end_matches([':', '?', '.'])
}

/// A free name for the section's file, and a sentence for the author to improve on.
pub fn draft_move(installation: &Installation, skill: &Skill, section: usize) -> Option<SectionMove> {
    let (folder, file) = (installation.folder, installation.folder.files.get(&skill.path)?);
    let title = tree::sections(file).get(section)?.title.to_string();
    let (topic, dir) = (topic(&title), skill.dir.as_deref().unwrap_or_default());
    let stem = Some(slug(topic)).filter(|stem| !matches!(&**stem, "" | "skill")).unwrap_or_else(|| "section".into());
    let numbered = (2..).map(|number| format!("references/{stem}-{number}.md"));
    let is_free = |name: &String| !folder.under(dir).any(|(other, _)| fold(other) == fold(&join(dir, name)));
    let to = [format!("references/{stem}.md")].into_iter().chain(numbered).find(is_free)?;
    Some(SectionMove { section, sentence: sentence(file, topic, &format!("`{to}`")), to })
}

fn sentence(file: &File, topic: &str, path: &str) -> String {
    use Language::{English, Other, Russian};
    use Occasion::{Case, SetUp, Trouble};
    let words = in_a_sentence(topic, file.text().unwrap_or_default());
    match (body_language(file), Occasion::of_title(&fold(topic))) {
        (English, Some(Trouble)) => format!("If something fails, read {path}."),
        (English, Some(SetUp)) => format!("If it is not set up yet, read {path}."),
        (English, Some(Case)) => format!("{topic}, read {path}."),
        (English, _) => format!("For {words}, read {path}."),
        (Russian, Some(Trouble)) => format!("Если что-то не работает, прочитай {path}."),
        (Russian, Some(SetUp)) => format!("Если всё ещё не настроено, прочитай {path}."),
        (Russian, Some(Case)) => format!("{topic}, прочитай {path}."),
        (Russian, _) => format!("{topic} — в {path}, прочитай при необходимости."),
        (Other, _) => format!("{topic}: {path}"),
    }
}

/// A heading in lower case, but for its acronyms and the names that `text` never writes so.
fn in_a_sentence(topic: &str, text: &str) -> String {
    let is_common = |word: &str, lower: &str| {
        let is_in_prose = |(at, _): (usize, &str)| {
            let line = text[..at].rsplit('\n').next().unwrap_or_default();
            !line.starts_with('#') && line.strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_lowercase))
        };
        let is_name = || text.match_indices(word).take(20).any(is_in_prose) && !words::has_word_starting(text, lower);
        let is_shouted = word.len() > LONGEST_ACRONYM && !topic.contains(char::is_lowercase);
        is_shouted || !word.chars().skip(1).any(char::is_uppercase) && !is_name()
    };
    let lowered = |word: &str| Some(word.to_lowercase()).filter(|lower| is_common(word, lower)).unwrap_or(word.into());
    topic.split_inclusive([' ', '-', '/']).map(lowered).collect()
}

/// What to do about a long body, and a fix that moves the least needed section, if its heading says that it is so.
pub(super) fn shorten(subject: &Subject) -> (Sentence, Option<Fix>) {
    let (sections, suggestions) = (tree::sections(subject.file), seldom_needed(subject.analysis, subject.skill));
    let title = |it: &Suggestion| excerpt(&sections[it.section].title.to_string());
    let named = suggestions.iter().take(NAMED).map(|it| {
        let section = &sections[it.section];
        let length = subject.file.lines().line(section.whole.end) - section.line;
        t!(length => "“{title}” ({count} line)" | "“{title}” ({count} lines)", title = title(it))
    });
    let help = match suggestions.is_empty() {
        true => t!("Move what only some tasks need into `references/`."),
        false => t!(
            "Move what only some tasks need into `references/`, such as {sections}.",
            sections = Sentence::choice(named)
        ),
    };
    let fix = |it: &Suggestion| {
        let asked = draft_move(subject.analysis, subject.skill, it.section)?;
        let changes = tree::move_out(subject.folder, subject.skill, &asked, subject.skill.dir.as_ref()?).ok()?;
        Some(Fix::new(t!("Move “{excerpt}” into {name}", name = asked.to, excerpt = title(it)), changes))
    };
    (help, suggestions.first().filter(|it| it.occasion != Occasion::Material).and_then(fix))
}
