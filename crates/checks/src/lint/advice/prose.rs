//! What the body's sentences say, and leave unsaid.

use std::sync::{Arc, LazyLock};

use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::{File, PerFile};

use crate::lint::phrasing::{excerpt, like_others};
use crate::lint::subject::Subject;
use crate::lint::wording::{self, Language, Phrases, fold};
use crate::lint::{Rule, Sample, Severity};

pub(super) const FILLER: Rule = Rule {
    id: "filler",
    severity: Severity::Hint,
    summary: "The body tells the model what it would do anyway.",
    origin: "Advice",
    bad: Sample::Body("You are a helpful assistant. Write clean code and follow best practices.\n"),
    good: Sample::Body("Amounts in the ledger are in cents, but the export takes dollars.\n"),
}
.lean();

pub(super) const NO_GOTCHAS: Rule = Rule {
    id: "no-gotchas",
    severity: Severity::Hint,
    summary: "A body of over 200 lines warns of nothing.",
    origin: "Advice",
    bad: Sample::Body("«Sort the invoices by date.\n×210»"),
    good: Sample::Body("«Sort the invoices by date.\n×210»\n## Gotchas\n\nA credit note has no date.\n"),
}
.lean();

const GOTCHA_LINES: usize = 200;

const FILLER_PHRASES: &str = "you are a helpful|you are an ai|as an ai|write clean code|write clean, readable|write clean, maintainable|write good code|\
    write high-quality code|write high quality code|write readable code|write maintainable code|follow best practices|\
    follow industry best practices|follow coding best practices|use best practices|use meaningful variable names|\
    use descriptive variable names|use meaningful names|handle errors appropriately|handle errors properly|\
    handle errors gracefully|think step by step|think step-by-step|take a deep breath|be helpful|be thorough and|use good judg*|\
    avoid mistakes|do not make mistakes|don't make mistakes|make sure the code works|make sure your code works|\
    portable document format|javascript object notation|is a version control system|\
    is a distributed version control system|is a programming language|is a popular programming language|\
    is a high-level programming language|is a common file format|is a widely used|is a lightweight data|\
    ты полезный ассистент|ты — полезный ассистент|\
    ты полезный помощник|ты — полезный помощник|пиши чистый|пишите чистый|пиши качественный код|пишите качественный код|\
    пиши хороший код|следуй лучшим практикам|следуйте лучшим практикам|используй лучшие практики|\
    используйте лучшие практики|осмысленные имена переменных|понятные имена переменных|думай шаг за шагом|\
    думай пошагово|не допускай ошибок|не делай ошибок|будь внимателен|будь полезным|это система контроля версий|\
    это язык программирования";
const ALWAYS_PHRASES: &str = "these rules always apply|these rules apply to every task|these rules apply to all tasks|\
    apply at all times|applies to every task|applies to every response|always follow these rules|\
    regardless of the task|эти правила действуют всегда|всегда соблюдай эти правила|независимо от задачи";
const GOTCHA_PHRASES: &str = "gotcha*|pitfall*|caveat*|mistake*|troubleshoot*|warning*|caution*|beware|careful*|\
    known issue*|common issue*|common error*|common problem*|limitation*|anti-pattern*|antipattern*|edge case*|red flag*|\
    watch out|don't|don’t|do not|never|avoid*|must not|important|failure mode*|trap|traps|подводн*|грабл*|ловушк*|\
    ошибк*|ограничени*|внимани*|осторожн*|важно|нельзя|никогда|избега*|не использ*|проблем*";

/// What one pass over the body finds outside its code.
pub(super) struct Prose {
    filler: Vec<Span>,
    pub always_on: Option<Span>,
    lacks_gotchas: bool,
}

impl Prose {
    pub fn of(subject: &Subject) -> Arc<Self> {
        static READ: PerFile<Prose> = PerFile(|file, ()| Prose::read(file));
        READ.of(subject.file)
    }

    fn read(file: &File) -> Self {
        static NEEDLESS: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&[FILLER_PHRASES, ALWAYS_PHRASES]));
        static GOTCHAS: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&[GOTCHA_PHRASES]));
        let (text, lines) = (file.text().unwrap_or_default(), file.lines());
        let body = Frontmatter::of(file).body.clone();
        let is_long = lines.line(text.len()) - lines.line(body.start) > GOTCHA_LINES;
        let mut prose = Self { filler: Vec::new(), always_on: None, lacks_gotchas: is_long };
        for stretch in stretches(&Markdown::of(file), &body) {
            let folded = fold(&text[stretch.clone()]);
            prose.lacks_gotchas = prose.lacks_gotchas && GOTCHAS.find(&folded).next().is_none();
            for found in NEEDLESS.find(&folded).filter(|found| !is_quoted(&folded, found.start)) {
                let span = stretch.start + found.start..stretch.start + found.end;
                if ALWAYS_PHRASES.contains(&folded[found]) {
                    prose.always_on.get_or_insert(span);
                } else {
                    prose.filler.push(span);
                }
            }
        }
        prose
    }
}

/// The parts of the body between its blocks of code.
fn stretches(markdown: &Markdown, body: &Span) -> impl Iterator<Item = Span> {
    let fences = || markdown.fences.iter().filter(|fence| fence.span.start >= body.start);
    let starts = [body.start].into_iter().chain(fences().map(|fence| fence.span.end));
    starts.zip(fences().map(|fence| fence.span.start).chain([body.end])).map(|(start, end)| start..end)
}

/// In quotation marks or backticks, a phrase is being talked about.
fn is_quoted(text: &str, at: usize) -> bool {
    let before = text[text.ceil_char_boundary(at.saturating_sub(200))..at].rsplit('\n').next().unwrap_or_default();
    before.matches(['"', '“', '”', '«', '»', '`']).count() % 2 == 1
}

/// Of the body.
pub(in crate::lint) fn language(subject: &Subject) -> Language {
    let opening: String = stretches(&subject.markdown, &subject.front.body)
        .flat_map(|stretch| subject.text[stretch].chars())
        .take(1000)
        .collect();
    wording::language(&opening).unwrap_or(if opening.is_ascii() { Language::English } else { Language::Other })
}

pub(super) fn check(subject: &mut Subject) {
    let prose = Prose::of(subject);
    if prose.filler.is_empty() && !prose.lacks_gotchas || language(subject) == Language::Other {
        return;
    }
    if let Some((first, rest)) = prose.filler.split_first() {
        let more = like_others(rest.len());
        let phrase = excerpt(&subject.text[first.clone()]);
        let message = format!("“{phrase}”{more} tells the model nothing new, and costs tokens at every activation.");
        subject.report(
            subject
                .finding(&FILLER, first.clone(), message)
                .help("Keep only what it would get wrong without being told."),
        );
    }
    if prose.lacks_gotchas {
        let span = subject
            .markdown
            .headings
            .first()
            .map_or(subject.line(subject.front.body.start), |heading| heading.span.clone());
        let message =
            "This long skill warns of nothing, though what tends to go wrong is what the model cannot know.".to_owned();
        subject.report(
            subject
                .finding(&NO_GOTCHAS, span, message)
                .help("Add a “Gotchas” section with the mistakes that you have seen it make."),
        );
    }
}
