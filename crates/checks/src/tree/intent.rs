//! What the words round a path say about it: whether the model is meant to find a file there.

use memchr::memmem;
use skillpeek_source::markdown::{Markdown, content};
use skillpeek_source::shell::Shell;
use skillpeek_source::words::{fold, lists};

use super::mention::{Mention, Place};
use super::passage::{self, words};
use super::{role, verbs};

const CLAUSE_ENDS: [char; 6] = [':', ',', '—', '→', '：', '，'];
/// Commands that show a block to be run in the user's project.
const PROJECT_COMMANDS: &[&str] = &["git clone", "pytest", "docker build", "npm run", "npm test"];
/// How often a text must speak of `SKILL.md` to be about writing skills.
const TEACHING_MENTIONS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    /// The model is told to read or run it.
    Followed,
    /// It heads an entry in a list of the skill's resources.
    Listed,
    /// It is only named.
    Named,
    /// It is made along the way, or may not be there.
    Absent,
    /// It belongs to the user's project or to another skill.
    Foreign,
    /// It stands in an example.
    Illustrated,
}

pub(super) fn is_placeholder(path: &str) -> bool {
    lists::PATH_PLACEHOLDERS.has_any(fold(path).split(['/', '-', '_', '.']))
        || path.contains("path/to")
        || path.contains("...")
        || path.contains('…')
        || ["script_name", "script-name", "skill-name", "file-name", "file_name"].iter().any(|name| path.contains(name))
}

pub(super) fn teaches_skills(text: &str) -> bool {
    let mentions = memmem::find_iter(text.as_bytes(), "SKILL.md");
    mentions.filter(|&at| !text[..at].ends_with('/')).nth(TEACHING_MENTIONS - 1).is_some()
}

pub(super) struct MentionContext<'a> {
    pub text: &'a str,
    pub markdown: &'a Markdown,
    pub mention: &'a Mention,
}

impl MentionContext<'_> {
    pub fn intent(&self) -> Intent {
        if self.mention.place == Place::CodeBlock { self.in_code() } else { self.in_prose() }
    }

    /// The code that holds the path, before it and after it: its inline code, or its line in a block for a shell.
    pub fn code(&self) -> Option<(&str, &str)> {
        let (span, Markdown { code_spans, .. }) = (&self.mention.span, self.markdown);
        let line = passage::line(self.text, span);
        let code = match self.mention.place {
            Place::CodeSpan => {
                let code = code_spans.get(code_spans.partition_point(|code| code.end <= span.start))?;
                code.start.max(line.start)..code.end.min(line.end)
            }
            Place::CodeBlock if self.is_in_shell_block() || self.language().is_none_or(str::is_empty) => line,
            _ => return None,
        };
        let before = self.text.get(code.start..span.start)?.trim_ascii_start().trim_start_matches("$ ");
        Some((before.trim_end_matches(['"', '\'']), self.text.get(span.end..code.end)?.trim_start_matches(['"', '\''])))
    }

    pub fn follows_markdown_sample(&self) -> bool {
        let mut earlier = self.markdown.fences.iter().take_while(|fence| fence.span.end <= self.mention.span.start);
        earlier.any(|fence| matches!(&self.text[fence.language.clone()], "markdown" | "md"))
    }

    /// That of the fenced block that holds the path.
    pub fn language(&self) -> Option<&str> {
        Some(&self.text[self.markdown.fence_at(self.mention.span.start)?.language.clone()])
    }

    pub fn is_in_shell_block(&self) -> bool {
        self.language().and_then(Shell::named).is_some()
    }

    /// Whether a shell gets the path, and not only the model.
    pub fn is_in_command(&self) -> bool {
        let (text, span) = (self.text, &self.mention.span);
        let is_script = role::has_script_extension(&text[span.clone()]);
        match (self.mention.place, self.code()) {
            (Place::CodeBlock, code) => self.is_in_shell_block() || code.is_some() && is_script,
            (_, Some(("", ""))) => is_script && verbs::stated_usage(text, span.start) == Some(role::Usage::Run),
            (_, Some((before, _))) => is_script || before.starts_with(|first: char| first.is_ascii_lowercase()),
            (place, None) => place == Place::Prose && verbs::has_interpreter(verbs::before(text, span.start)),
        }
    }

    /// Whether a command is given the path to work on, and does not just run it or show it.
    pub fn is_argument(&self) -> bool {
        self.code().is_some_and(|(before, _)| {
            let command = before.rsplit(['&', '|', ';']).next().unwrap_or(before).trim_ascii();
            let is_opened =
                matches!(command, "" | "." | "@" | "cat" | "Read" | "read") || verbs::has_interpreter(command);
            before.ends_with('=') || !is_opened
        })
    }

    /// The words of the passage that holds the path. One may be another skill's name.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(&self.text[passage::passage(self.text, &self.mention.span)]).flat_map(|word| word.split('/'))
    }

    /// Whether a folder is only a branch in a drawing of folders: its files are drawn below it, or it is drawn deeper
    /// than ours lies.
    pub fn is_only_drawn(&self, folder: &str) -> bool {
        let branch = |line: &str| line.chars().position(|letter| matches!(letter, '├' | '└'));
        let line = passage::line(self.text, &self.mention.span);
        let Some(depth) = branch(&self.text[line.start..self.mention.span.start]) else { return false };
        let next = self.text.ceil_char_boundary(line.end + 1);
        let next = &self.text[passage::line(self.text, &(next..next))];
        (depth > 2 && !folder.contains('/')) || (branch(next) > Some(depth) && !next.contains("..."))
    }

    /// Whether the text speaks of one repository, whose own `scripts` it may mean.
    pub fn is_about_a_project(&self) -> bool {
        lists::ONE_REPOSITORY.is_in(&fold(self.text))
    }

    fn heading(&self) -> String {
        let heading = self.markdown.heading_over(self.mention.span.start);
        let heading = heading.filter(|heading| heading.level > 1 && heading.title.len() < 200);
        heading.map_or(String::new(), |heading| fold(&self.text[heading.title.clone()]))
    }

    fn in_code(&self) -> Intent {
        let (text, span) = (self.text, &self.mention.span);
        let line = passage::line(text, span);
        let before =
            text[line.start..span.start].trim_ascii_start().trim_start_matches("$ ").trim_end_matches([' ', '"', '\'']);
        let last = before.rsplit(' ').next().unwrap_or(before);
        // A file that the block writes, or whose text it shows under a comment with its name.
        if last.ends_with('>') || matches!(last, "-o" | "--out" | "--output" | "touch" | "tee" | "#" | "//") {
            return Intent::Absent;
        }
        let Some(fence) = self.markdown.fence_at(span.start) else { return Intent::Illustrated };
        let is_program = match before.rsplit(['&', '|', ';']).next().unwrap_or(before).trim_ascii() {
            "" => role::has_script_extension(&text[span.clone()]) && !text[span.end..].starts_with(':'),
            "cat" | "Read" | "read" => true,
            command => {
                let is_option =
                    |word: &str| word.starts_with('-') || matches!(word, "run" | "tsx" | "python" | "Bypass");
                verbs::is_in_command(text, span.start) && command.split(' ').skip(1).all(is_option)
            }
        };
        if !is_program || !fence.language.is_empty() && Shell::named(&text[fence.language.clone()]).is_none() {
            return Intent::Illustrated;
        }
        let earlier =
            &text[text.ceil_char_boundary(fence.code.start.max(span.start.saturating_sub(1_000)))..span.start];
        let is_in_project = earlier.lines().any(|line| {
            PROJECT_COMMANDS.iter().any(|command| line.contains(command))
                || (line.trim_ascii_start().starts_with("cd ") && !line.to_lowercase().contains("skill"))
        });
        let lead_in = fold(&text[passage::lead_in(text, fence.span.start)]);
        if is_in_project
            || lists::OTHER_OWNERS.has_any(words(&lead_in))
            || lists::INSTALL_HEADINGS.is_in(&self.heading())
            || earlier.contains("#!")
        {
            Intent::Foreign
        } else {
            Intent::Followed
        }
    }

    fn in_prose(&self) -> Intent {
        let (text, span) = (self.text, &self.mention.span);
        let sentence = passage::sentence_span(text, span);
        let (row, after) = (fold(&text[sentence.start..span.start]), fold(&text[span.end..sentence.end]));
        let before = row.rsplit('|').next().unwrap_or(&row);
        let after: Vec<&str> = words(after.split('|').next().unwrap_or(&after)).take(5).collect();
        let verb = if verbs::is_in_command(text, span.start) { Some(Intent::Followed) } else { nearest_verb(before) };
        // "For an example, see x.md" is no example itself.
        let is_example = lists::FOR_EXAMPLE.is_in(before)
            || (verb != Some(Intent::Followed) && lists::EXAMPLE_SIGNS.has_any(words(before)));
        if is_example || before.contains(['❌', '✗']) {
            Intent::Illustrated
        } else if lists::DENIES_PRESENCE.is_in(before)
            || lists::MAY_BE_ABSENT.has_any(words(before))
            || after.iter().any(|word| lists::MAY_BE_ABSENT.has(word))
        {
            Intent::Absent
        } else if verb != Some(Intent::Absent) && has_other_owner(before, &after) {
            Intent::Foreign
        } else if let Some(verb) = verb {
            verb
        } else if words(content(before).text).next().is_none() {
            self.as_entry(sentence.start)
        } else {
            Intent::Named
        }
    }

    /// A path that opens a list item or a cell takes its meaning from what stands above.
    fn as_entry(&self, start: usize) -> Intent {
        let heading = self.heading();
        let above = [self.list_lead_in(start), heading.clone()].join(" ");
        if lists::MAKE_VERBS.has_any(words(&above)) && !lists::RESOURCE_HEADINGS.has_any(words(&above)) {
            Intent::Absent
        } else if lists::OTHER_OWNERS.has_any(words(&above)) {
            Intent::Foreign
        } else if lists::RESOURCE_HEADINGS.has_any(words(&heading)) {
            Intent::Listed
        } else {
            Intent::Named
        }
    }

    /// The line that opens the list or table that `at` is in, if it ends with a colon.
    fn list_lead_in(&self, at: usize) -> String {
        let near = &self.text[self.text.ceil_char_boundary(at.saturating_sub(1_000))..at];
        let mut lines = near.lines().rev().map(str::trim_ascii).filter(|line| !line.is_empty());
        let opens = |line: &&str| line.trim_end_matches('*').ends_with(':');
        let above = lines.find(|line| opens(line) || !(content(line).starts_item || line.starts_with(['|', '-'])));
        above.filter(opens).unwrap_or_default().to_lowercase()
    }
}

/// What the last verb of `before` does to the path. "To create a chart: `x.md`" does not create it, and
/// "Creates: `x.md`" does.
fn nearest_verb(before: &str) -> Option<Intent> {
    let mut clauses = before.rsplit(CLAUSE_ENDS).filter(|clause| words(clause).next().is_some());
    let clause = clauses.next()?;
    let is_label = before.trim_end_matches(['`', ' ', '*', '[']).ends_with([':', '—', '→', '：']);
    words(clause).rev().enumerate().find_map(|(distance, word)| {
        if verbs::usage_of(word).is_some() || lists::USE_VERBS.has(word) {
            let is_destination =
                lists::COPY_VERBS.has(word) && lists::COPY_DESTINATIONS.has_any(words(clause).next_back());
            Some(if is_destination { Intent::Absent } else { Intent::Followed })
        } else {
            (lists::MAKE_VERBS.has(word) && (!is_label || distance < 2)).then_some(Intent::Absent)
        }
    })
}

/// "your x.md", "the project's x.md", "the audit skill's x.md", "`audit`'s x.md", "x.md in the repository".
fn has_other_owner(before: &str, after: &[&str]) -> bool {
    let names_owner = |words: &[&str]| {
        let is_other_skill = |pair: &[&str]| lists::SKILL_NOUNS.has(pair[1]) && !lists::OWN_SKILL.has(pair[0]);
        words.iter().any(|word| lists::OTHER_OWNERS.has(word)) || words.windows(2).any(is_other_skill)
    };
    let clause: Vec<&str> = words(before.rsplit(CLAUSE_ENDS).next().unwrap_or(before)).collect();
    let owner = before.trim_end_matches(|letter: char| letter == '`' || letter.is_whitespace());
    let owner = ["'s", "’s", "'"].iter().find_map(|ending| owner.strip_suffix(ending));
    lists::USERS_POSSESSIVES.has_any(clause.last().copied())
        || owner.is_some_and(|owner| owner.ends_with('`'))
        || names_owner(&clause[clause.len().saturating_sub(4)..])
        || (lists::OWNER_PREPOSITIONS.has_any(after.first().copied()) && names_owner(after))
}
