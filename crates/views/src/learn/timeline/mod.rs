//! One conversation's context window, step by step: with the skill named by the user, and picked by the model.
//!
//! `facts` measures the folder, this module stacks the blocks, and `story` puts each step into words.

mod crowd;
mod facts;
mod scenario;
mod story;

pub use scenario::{ASSUMPTIONS, Assumption, Kind, Scenario, Step};

use facts::{Facts, Measured};
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::{Caller, Harness, Skill, Spared};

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
    /// The skills that the model could pick by mistake, as path and name, the closest first.
    pub rivals: Vec<(String, String)>,
    /// The files that the story touches, each with the step from which it exists.
    pub disk: Vec<(String, Step)>,
    /// A few sentences for each of [`Step::ALL`]. Code is set in backticks.
    pub story: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// How the skill gets here, or why it does not.
    pub about: String,
    /// The last step at which it is open.
    pub closes: Step,
    /// In the order in which the model reads them.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub kind: Kind,
    pub label: String,
    pub enters: Step,
    pub tokens: usize,
    /// The size comes from the scenario, and not from a count.
    pub assumed: bool,
    /// How much of it is there after compaction.
    pub kept: usize,
}

impl Block {
    pub fn tokens_at(&self, step: Step) -> usize {
        match step {
            Step::Compaction => self.kept,
            _ if step >= self.enters => self.tokens,
            _ => 0,
        }
    }
}

impl Window {
    pub fn tokens_at(&self, step: Step) -> usize {
        self.blocks.iter().map(|block| block.tokens_at(step)).sum()
    }

    pub fn blocks_at(&self, step: Step) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.enters <= step)
    }

    fn count(&mut self, kind: Kind, enters: Step, Measured { label, tokens }: &Measured) {
        let kept =
            if matches!(kind, Kind::System | Kind::Catalog | Kind::MoreSkills | Kind::Instructions | Kind::Summary) {
                *tokens
            } else {
                0
            };
        self.blocks.push(Block { kind, label: label.clone(), enters, tokens: *tokens, assumed: false, kept });
    }

    fn assume(&mut self, kind: Kind, enters: Step, scenario: &Scenario) {
        let label = Assumption::of(kind).map_or("", |assumed| assumed.label).to_owned();
        self.count(kind, enters, &Measured { label, tokens: scenario.size(kind) });
        self.blocks.last_mut().into_iter().for_each(|block| block.assumed = true);
    }
}

impl Timeline {
    /// The tokens that fill the picture's height. It holds still while the skill loads, then zooms out.
    pub fn scale(&self, step: Step) -> usize {
        let last = step.clamp(Step::Script, Step::Turns);
        let windows = [&self.manual, &self.automatic, &self.subagent];
        windows.iter().map(|window| window.tokens_at(last).max(window.tokens_at(step))).fold(1, usize::max)
    }
}

/// `None` until the harness's tokenizer has loaded.
pub fn timeline(analysis: &Analysis, harness: Harness, skill: &Skill, scenario: &Scenario) -> Option<Timeline> {
    let facts = Facts::gather(analysis, harness, skill, scenario)?;
    let automatic = facts.main_window(Caller::Model);
    let wasted = automatic.blocks.iter().filter(|block| matches!(block.kind, Kind::NearMiss | Kind::FalseStart));
    let mut timeline = Timeline {
        manual: facts.main_window(Caller::User),
        subagent: facts.subagent_window(),
        capacity: facts.capacity,
        named: facts.named.as_ref().map(|body| body.tokens),
        picked: facts.picked.as_ref().map(|body| body.tokens),
        wrong_pick: facts.picked.as_ref().map(|_| wasted.map(|block| block.tokens).sum()),
        automatic,
        pasted: scenario.size(Kind::Report),
        by_file: facts.pointer.tokens,
        rivals: facts.rivals.clone(),
        disk: facts.disk(),
        story: Vec::new(),
    };
    timeline.story = Step::ALL.iter().map(|step| facts.tell(*step, &timeline)).collect();
    Some(timeline)
}

impl Facts<'_> {
    fn opening(&self, enters: Step) -> Window {
        let mut window = Window::default();
        window.assume(Kind::System, enters, self.scenario);
        window.count(Kind::Catalog, enters, &self.catalog);
        for (kind, measured) in [(Kind::MoreSkills, &self.more_skills), (Kind::Instructions, &self.instructions)] {
            measured.iter().for_each(|measured| window.count(kind, enters, measured));
        }
        window
    }

    fn main_window(&self, by: Caller) -> Window {
        let mut window = self.opening(Step::Start);
        (window.about, window.closes) = (self.about(by), Step::Compaction);
        window.assume(Kind::Summary, Step::Compaction, self.scenario);
        window.assume(Kind::Request, Step::Request, self.scenario);
        let (body, enters) = match by {
            Caller::User => (&self.named, Step::FirstPick),
            Caller::Model => (&self.picked, Step::RightPick),
        };
        if let Some(body) = body {
            if by == Caller::Model {
                match &self.near_miss {
                    Some(near_miss) => window.count(Kind::NearMiss, Step::FirstPick, near_miss),
                    None => window.assume(Kind::NearMiss, Step::FirstPick, self.scenario),
                }
                window.assume(Kind::FalseStart, Step::FirstPick, self.scenario);
            }
            if self.fork.is_none() {
                window.count(Kind::Body, enters, body);
                self.add_resources(&mut window);
            }
        }
        if self.fork.is_none() || body.is_some() {
            self.add_report(&mut window);
        }
        window.assume(Kind::Turns, Step::Turns, self.scenario);
        self.keep_chat(&mut window);
        self.restore_skills(&mut window);
        window
    }

    fn subagent_window(&self) -> Window {
        let forked = self.fork.as_ref().and(self.named.as_ref().or(self.picked.as_ref()));
        let opens = if forked.is_some() { Step::FirstPick } else { Step::Subagent };
        let mut window = self.opening(opens);
        (window.about, window.closes) = (self.about_subagent(), Step::Subagent);
        self.subagent_prompt.iter().for_each(|prompt| window.count(Kind::Instructions, opens, prompt));
        match forked {
            Some(body) => window.count(Kind::Body, opens, body),
            None => window.assume(Kind::Request, opens, self.scenario),
        }
        self.preloaded.iter().for_each(|preloaded| window.count(Kind::Body, opens, preloaded));
        if forked.is_some() {
            self.add_resources(&mut window);
        }
        window.assume(Kind::Work, Step::Subagent, self.scenario);
        window.assume(Kind::Report, Step::Subagent, self.scenario);
        window
    }

    fn add_resources(&self, window: &mut Window) {
        self.reference.iter().for_each(|reference| window.count(Kind::Reference, Step::Reference, reference));
        if self.script.is_some() {
            window.assume(Kind::Output, Step::Script, self.scenario);
        }
    }

    fn add_report(&self, window: &mut Window) {
        if self.scenario.by_file {
            window.count(Kind::Report, Step::Subagent, &self.pointer);
        } else {
            window.assume(Kind::Report, Step::Subagent, self.scenario);
        }
    }

    fn keep_chat(&self, window: &mut Window) {
        let spared = self.harness.profile().lifetime.spared;
        let mut latest = if let Spared::Latest(of_window) = spared { of_window(self.capacity) } else { 0 };
        for block in window.blocks.iter_mut().rev().take_while(|block| block.kind != Kind::Summary) {
            // Later turns are many messages. Any other block is one, which is kept whole or not at all.
            if block.tokens <= latest || block.kind == Kind::Turns {
                block.kept = block.tokens.min(latest);
            } else if block.kind == Kind::Request && matches!(spared, Spared::Prompts) {
                block.kept = block.tokens;
            }
            latest = latest.saturating_sub(block.tokens);
        }
    }

    /// The harness cannot tell a wrong pick from a right one, so it restores both, the most recent first.
    fn restore_skills(&self, window: &mut Window) {
        let Some(restored) = self.harness.profile().lifetime.restored else { return };
        let mut left = restored.tokens_in_all;
        for block in window.blocks.iter_mut().rev().filter(|block| matches!(block.kind, Kind::Body | Kind::NearMiss)) {
            block.kept = block.tokens.min(restored.tokens_per_skill).min(left);
            left -= block.kept;
        }
    }

    fn disk(&self) -> Vec<(String, Step)> {
        let own = [
            Some(&self.main_file),
            self.reference.as_ref().map(|it| &it.label),
            self.script.as_ref().map(|it| &it.label),
        ];
        let mut files: Vec<_> = own.into_iter().flatten().map(|path| (path.clone(), Step::Start)).collect();
        if self.scenario.by_file {
            files.push((facts::REPORT_FILE.to_owned(), Step::Subagent));
        }
        files
    }
}
