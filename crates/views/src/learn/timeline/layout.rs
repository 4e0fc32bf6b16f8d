//! Where a window's blocks and their labels stand at one step, for the page and for the saved picture.

use skillpeek_harness::meter::Basis;
use skillpeek_source::sentence::{Hole, Sentence};
use skillpeek_source::t;

use super::scenario::{BlockKind, Step};
use super::window::{Block, Window};

/// Places are in thousandths of the picture's height.
const HEIGHT: u64 = 1_000;

#[derive(PartialEq)]
pub struct Layout {
    pub total: usize,
    pub used: u64,
    /// One for each block.
    pub places: Vec<Placed>,
}

#[derive(PartialEq)]
pub struct Placed {
    pub top: u64,
    pub end: u64,
    pub label_top: u64,
}

impl Layout {
    /// Each label sits as near the middle of its block as the other labels allow.
    pub fn of(window: &Window, step: Step, scale: usize, rows: usize) -> Self {
        let (row, place) = (HEIGHT / rows as u64, |tokens: usize| tokens as u64 * HEIGHT / scale as u64);
        let (mut total, mut free, mut left) = (0, 0, window.blocks_at(step).count() as u64);
        let mut places = Vec::new();
        for block in &window.blocks {
            let top = place(total);
            total += block.tokens_at(step);
            let middle = top.midpoint(place(total));
            let label = middle.saturating_sub(row / 2).max(free).min(HEIGHT - left * row);
            if block.enters <= step {
                (free, left) = (label + row, left - 1);
            }
            places.push(Placed { top, end: place(total), label_top: label });
        }
        Self { total, used: place(total), places }
    }
}

/// The kinds of block that share a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Always,
    Request,
    Wasted,
    Body,
    Demand,
    Delegated,
    Chat,
}

impl Block {
    pub fn family(&self) -> Family {
        use BlockKind::*;
        match self.kind {
            Catalog | Bundled | MoreSkills | Subagents | Instructions => Family::Always,
            Request => Family::Request,
            NearMiss | FalseStart => Family::Wasted,
            Body => Family::Body,
            Reference | Output => Family::Demand,
            Work | Report => Family::Delegated,
            System | Summary | Turns => Family::Chat,
        }
    }

    pub fn figure(&self, step: Step, basis: Basis) -> Sentence {
        match self.tokens_at(step) {
            0 if self.tokens > 0 => t!("gone"),
            tokens if self.assumed || tokens == 0 => tokens.fill(),
            tokens => basis.format(Some(tokens)),
        }
    }
}
