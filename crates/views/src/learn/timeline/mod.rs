//! One conversation's context window, step by step: with the skill named by the user, and picked by the model.
//!
//! `facts` measures the folder, this module stacks the blocks, and `story` puts each step into words.

mod facts;
mod layout;
mod more_skills;
mod scenario;
mod story;
mod window;

pub use facts::Rival;
pub use layout::{Family, Layout, Placed};
pub use scenario::{ASSUMPTIONS, Assumption, BlockKind, Scenario, Step};
pub use window::{Block, Window};

use facts::{Facts, Measured};
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::{Caller, Harness, Skill, Spared};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub manual: Window,
    pub automatic: Window,
    /// A subagent's own window: that of the skill itself, if it is forked.
    pub subagent: Window,
    /// The most tokens that a window can hold.
    pub capacity: usize,
    /// What it takes to get the skill loaded when the user names it. `None` if that cannot be done.
    pub named: Option<usize>,
    /// The same when the model picks it at once.
    pub picked: Option<usize>,
    /// The near miss and the false start, which come on top of `picked`.
    pub wrong_pick: Option<usize>,
    /// What the subagent's report adds to the main window as text.
    pub pasted: usize,
    /// What it adds as a file.
    pub by_file: usize,
    /// The closest first.
    pub rivals: Vec<Rival>,
    /// The files that the story touches.
    pub disk: Vec<DiskFile>,
    /// A few sentences for each of [`Step::ALL`]. Code is set in backticks.
    pub story: Vec<Sentence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiskFile {
    pub path: String,
    pub exists_from: Step,
}

impl Timeline {
    /// Each with its title.
    pub fn windows(&self) -> [(Sentence, &Window); 3] {
        [(t!("Manual"), &self.manual), (t!("Automatic"), &self.automatic), (t!("Subagent"), &self.subagent)]
    }

    /// How many labels the picture is high.
    pub fn rows(&self) -> usize {
        const FEWEST: usize = 12;
        self.windows().iter().map(|(_, window)| window.blocks.len()).fold(FEWEST, usize::max)
    }

    /// The tokens that fill the picture's height. It holds still while the skill loads, then zooms out.
    pub fn scale(&self, step: Step) -> usize {
        let last = step.clamp(Step::Script, Step::Turns);
        self.windows().iter().map(|(_, window)| window.tokens_at(last).max(window.tokens_at(step))).fold(1, usize::max)
    }
}

/// `None` until the harness's tokenizer has loaded.
pub fn timeline(analysis: &Analysis, harness: Harness, skill: &Skill, scenario: &Scenario) -> Option<Timeline> {
    let facts = Facts::gather(analysis, harness, skill, scenario)?;
    let (automatic, subagent) = (facts.main_window(Caller::Model), facts.subagent_window());
    Some(Timeline {
        capacity: facts.capacity,
        named: facts.named,
        picked: facts.picked,
        wrong_pick: facts.picked.map(|_| automatic.wasted_tokens()),
        pasted: scenario.size(BlockKind::Report),
        by_file: facts.report_path_tokens,
        disk: facts.disk(),
        story: Step::ALL.iter().map(|&step| facts.tell(step, &automatic, &subagent)).collect(),
        manual: facts.main_window(Caller::User),
        automatic,
        subagent,
        rivals: facts.rivals,
    })
}

impl Facts<'_> {
    fn opening(&self, enters: Step) -> Window {
        let mut window = Window::default();
        window.add_assumed(BlockKind::System, enters, self.scenario);
        if enters == Step::Start && self.subagent_list_tokens > 0 {
            window.add_counted(BlockKind::Subagents, enters, t!("List of subagents"), self.subagent_list_tokens);
        }
        if self.bundled_tokens > 0 {
            window.add_counted(BlockKind::Bundled, enters, t!("Bundled skills"), self.bundled_tokens);
        }
        let label = if self.bundled_tokens > 0 { t!("Rest of the catalog") } else { t!("Catalog") };
        window.add_counted(BlockKind::Catalog, enters, label, self.catalog_tokens - self.bundled_tokens);
        if let Some(more) = &self.more_skills {
            let label = t!(more.count => "{count} more skill" | "{count} more skills");
            window.add_counted(BlockKind::MoreSkills, enters, label, more.tokens);
        }
        if self.instruction_tokens > 0 {
            let label = Sentence::list(&self.instruction_files);
            window.add_counted(BlockKind::Instructions, enters, label, self.instruction_tokens);
        }
        window
    }

    fn main_window(&self, by: Caller) -> Window {
        let mut window = self.opening(Step::Start);
        (window.about, window.closes) = (self.about(by), Step::Compaction);
        window.add_assumed(BlockKind::Summary, Step::Compaction, self.scenario);
        window.add_assumed(BlockKind::Request, Step::Request, self.scenario);
        let (body, enters) = match by {
            Caller::User => (self.named, Step::FirstPick),
            Caller::Model => (self.picked, Step::RightPick),
        };
        if let Some(body) = body {
            if by == Caller::Model {
                match &self.near_miss {
                    Some(Measured { name, tokens }) => {
                        window.add_counted(BlockKind::NearMiss, Step::FirstPick, name, *tokens)
                    }
                    None => window.add_assumed(BlockKind::NearMiss, Step::FirstPick, self.scenario),
                }
                window.add_assumed(BlockKind::FalseStart, Step::FirstPick, self.scenario);
            }
            if self.fork.is_none() {
                window.add_counted(BlockKind::Body, enters, &self.name, body);
                self.add_resources(&mut window);
            }
        }
        if self.fork.is_none() || body.is_some() {
            self.add_report(&mut window);
        }
        window.add_assumed(BlockKind::Turns, Step::Turns, self.scenario);
        self.keep_chat(&mut window);
        self.restore_skills(&mut window);
        window
    }

    fn subagent_window(&self) -> Window {
        let forked = self.fork.as_ref().and(self.named.or(self.picked));
        let opens = if forked.is_some() { Step::FirstPick } else { Step::Subagent };
        let mut window = self.opening(opens);
        (window.about, window.closes) = (self.about_subagent(), Step::Subagent);
        if let Some(tokens) = self.subagent_prompt_tokens {
            window.add_counted(BlockKind::Instructions, opens, t!("Its own prompt"), tokens);
        }
        match forked {
            Some(body) => window.add_counted(BlockKind::Body, opens, &self.name, body),
            None => window.add_assumed(BlockKind::Request, opens, self.scenario),
        }
        for Measured { name, tokens } in &self.preloaded {
            window.add_counted(BlockKind::Body, opens, t!("{name} (preloaded)", name), *tokens);
        }
        if forked.is_some() {
            self.add_resources(&mut window);
        }
        window.add_assumed(BlockKind::Work, Step::Subagent, self.scenario);
        window.add_assumed(BlockKind::Report, Step::Subagent, self.scenario);
        window
    }

    fn add_resources(&self, window: &mut Window) {
        if let Some(Measured { name, tokens }) = &self.reference {
            window.add_counted(BlockKind::Reference, Step::Reference, name, *tokens);
        }
        if self.script.is_some() {
            window.add_assumed(BlockKind::Output, Step::Script, self.scenario);
        }
    }

    fn add_report(&self, window: &mut Window) {
        if self.scenario.by_file {
            window.add_counted(BlockKind::Report, Step::Subagent, t!("Path of the report"), self.report_path_tokens);
        } else {
            window.add_assumed(BlockKind::Report, Step::Subagent, self.scenario);
        }
    }

    fn keep_chat(&self, window: &mut Window) {
        let spared = self.harness.profile().lifetime.spared;
        let mut latest = if let Spared::Latest(of_window) = spared { of_window(self.capacity) } else { 0 };
        for block in window.blocks.iter_mut().rev().take_while(|block| block.kind != BlockKind::Summary) {
            // Later turns are many messages. Any other block is one, which is kept whole or not at all.
            if block.tokens <= latest || block.kind == BlockKind::Turns {
                block.kept = block.tokens.min(latest);
            } else if block.kind == BlockKind::Request && matches!(spared, Spared::Prompts) {
                block.kept = block.tokens;
            }
            latest = latest.saturating_sub(block.tokens);
        }
    }

    /// The harness cannot tell a wrong pick from a right one, so it restores both, the most recent first.
    fn restore_skills(&self, window: &mut Window) {
        let Some(restored) = self.harness.profile().lifetime.restored else { return };
        let mut left = restored.tokens_in_all;
        for block in
            window.blocks.iter_mut().rev().filter(|block| matches!(block.kind, BlockKind::Body | BlockKind::NearMiss))
        {
            block.kept = block.tokens.min(restored.tokens_per_skill).min(left);
            left -= block.kept;
        }
    }

    fn disk(&self) -> Vec<DiskFile> {
        let resources = self.reference.iter().chain(&self.script).map(|file| &file.name);
        let own = [&self.main_file].into_iter().chain(resources);
        let mut files: Vec<_> = own.map(|path| DiskFile { path: path.clone(), exists_from: Step::Start }).collect();
        if self.scenario.by_file {
            files.push(DiskFile { path: facts::REPORT_FILE.to_owned(), exists_from: Step::Subagent });
        }
        files
    }
}
