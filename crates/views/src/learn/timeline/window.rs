//! A context window as a stack of blocks.

use serde::{Deserialize, Serialize};
use skillpeek_source::sentence::{Hole, Sentence};

use super::scenario::{Assumption, BlockKind, Scenario, Step};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// How the skill gets here, or why it does not.
    pub about: Sentence,
    /// The last step at which it is open.
    pub closes: Step,
    /// In the order in which the model reads them.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub kind: BlockKind,
    pub label: Sentence,
    pub enters: Step,
    pub tokens: usize,
    /// The size comes from the scenario, and not from a count.
    pub assumed: bool,
    /// How much of it is there after compaction.
    pub kept: usize,
}

impl Block {
    fn new(kind: BlockKind, enters: Step, label: Sentence, tokens: usize) -> Self {
        use BlockKind::{Bundled, Catalog, Instructions, MoreSkills, Subagents, Summary, System};
        let stays = matches!(kind, System | Bundled | Catalog | MoreSkills | Subagents | Instructions | Summary);
        let kept = if stays { tokens } else { 0 };
        Self { kind, label, enters, tokens, assumed: false, kept }
    }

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

    pub fn is_open(&self, step: Step) -> bool {
        self.blocks.first().is_some_and(|first| (first.enters..=self.closes).contains(&step))
    }

    pub fn blocks_at(&self, step: Step) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.enters <= step)
    }

    /// What a wrong pick has left in it.
    pub(super) fn wasted_tokens(&self) -> usize {
        let wasted =
            self.blocks.iter().filter(|block| matches!(block.kind, BlockKind::NearMiss | BlockKind::FalseStart));
        wasted.map(|block| block.tokens).sum()
    }

    pub(super) fn add_counted(&mut self, kind: BlockKind, enters: Step, label: impl Hole, tokens: usize) {
        self.blocks.push(Block::new(kind, enters, label.fill(), tokens));
    }

    pub(super) fn add_assumed(&mut self, kind: BlockKind, enters: Step, scenario: &Scenario) {
        let label = Assumption::of(kind).map(|assumed| assumed.label).unwrap_or_default();
        self.blocks.push(Block { assumed: true, ..Block::new(kind, enters, label.into(), scenario.size(kind)) });
    }
}
