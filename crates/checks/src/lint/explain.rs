//! A rule's page of the manual, for the terminal and the page alike.

use serde::{Deserialize, Serialize};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::config::RETIRED;
use super::linter::{rule_ids, rules};
use super::phrasing::unknown;
use super::{Config, Rule, Sample, Severity};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub rule: String,
    pub severity: Severity,
    pub summary: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: Sentence,
    /// Code is set in backticks. Either this or `sample` may be empty.
    pub text: Sentence,
    pub sample: String,
}

/// The rule of that id, `None` if it is retired, or a clause that says what may have been meant.
pub fn rule(id: &str) -> Result<Option<&'static Rule>, Sentence> {
    match rules().find(|rule| rule.id == id) {
        None if !RETIRED.contains(&id) => Err(unknown(id, &rule_ids(), |word| t!("`{word}` is not a rule", word))),
        found => Ok(found),
    }
}

pub fn explain(rule: &Rule) -> Explanation {
    let words = |title, text| Section { title, text, sample: String::new() };
    let sample = |title, sample: &Sample| Section { title, text: legend(sample), sample: sample.text() };
    let silence = t!(
        "Once, with a comment on the line above: `<!-- skillpeek-ignore {id}: reason -->` in Markdown, or \
         `# skillpeek-ignore {id}: reason` in frontmatter and scripts. Everywhere, with `off: [{id}]` in `{config}`.",
        id = rule.id,
        config = Config::FILE
    );
    let mut sections = vec![
        words(t!("What to do"), rule.help.into()),
        words(t!("Rests on"), Sentence::verbatim(rule.origin)),
        sample(t!("Reported"), &rule.bad),
        sample(t!("Accepted"), &rule.good),
        words(t!("To silence it"), silence),
    ];
    sections.retain(|section| !section.text.is_empty() || !section.sample.is_empty());
    Explanation { rule: rule.id.to_owned(), severity: rule.severity, summary: rule.summary.to_owned(), sections }
}

/// Where a sample stands, and what its shorthand means.
fn legend(sample: &Sample) -> Sentence {
    let text = sample.text();
    let notes = [
        matches!(sample, Sample::Fields(_)).then(|| t!("In the frontmatter.")),
        matches!(sample, Sample::Body(_)).then(|| t!("In the body.")),
        text.contains("\n…").then(|| t!("`…` stands for sound frontmatter.")),
        text.contains('«').then(|| t!("`«ab×3»` stands for `ababab`.")),
        text.contains(" (×").then(|| t!("`#` in a path counts the copies.")),
    ];
    Sentence::paragraph(notes.into_iter().flatten())
}
