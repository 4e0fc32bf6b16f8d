//! The windows of the timeline. This gives each block its place as shares of the height, and window.css draws it.

use std::sync::Arc;

use leptos::prelude::*;
use skillpeek_harness::meter::Basis;
use skillpeek_source::format::thousands;
use skillpeek_views::learn::timeline::{Block, BlockKind, DiskFile, Step, Timeline, Window};

use crate::say::say;
use crate::ui::{RichText, count, say_with};

/// Places are in thousandths of the picture's height.
const HEIGHT: u64 = 1_000;
const FEWEST_ROWS: usize = 12;

/// One window of a timeline.
type Pick = fn(&Timeline) -> &Window;

pub fn windows(timeline: Timeline, basis: Basis, step: Memo<Step>) -> AnyView {
    let timeline = Arc::new(timeline);
    let picks: [(String, Pick); 3] = [
        (say!("Manual"), |it| &it.manual),
        (say!("Automatic"), |it| &it.automatic),
        (say!("Subagent"), |it| &it.subagent),
    ];
    let rows = picks.iter().map(|(_, pick)| pick(&timeline).blocks.len()).fold(FEWEST_ROWS, usize::max);
    let file = |DiskFile { path, exists_from }: &DiskFile| {
        let from = *exists_from;
        view! { <code hidden=move || step.get() < from>{path.clone()}</code> }
    };
    view! {
        <div class="windows" style=("--rows", rows.to_string())>
            {picks.map(|(title, pick)| window(title, timeline.clone(), pick, rows, basis, step)).into_iter().collect_view()}
            <p class="disk" class:outlives=move || step.get() == Step::Compaction>
                <b>{say!("On disk")}</b>
                {timeline.disk.iter().map(file).collect_view()}
            </p>
        </div>
    }
    .into_any()
}

fn window(title: String, timeline: Arc<Timeline>, pick: Pick, rows: usize, basis: Basis, step: Memo<Step>) -> AnyView {
    let (window, capacity) = (pick(&timeline).clone(), timeline.capacity);
    let (opens, closes) = (window.blocks[0].enters, window.closes);
    let layout = Memo::new(move |_| Layout::of(pick(&timeline), step.get(), timeline.scale(step.get()), rows));
    let total = move || layout.read().total;
    let fill = move || {
        let used = view! { <b>{count(Some(total()), basis)}</b> };
        match total() > capacity {
            true => say_with!("{used} overflows {capacity}", used = used, capacity = thousands(capacity)),
            false => say_with!("{used} of {capacity}", used = used, capacity = thousands(capacity)),
        }
    };
    let item = |(at, block): (usize, Block)| {
        let (label, enters, is_lost) = (block.label.to_string(), block.enters, block.kept == 0);
        let class = format!("{}{}", colour(block.kind), if block.assumed { " assumed" } else { "" });
        let assumed = block.assumed.then(|| view! { <i>" " {say!("assumed")}</i> });
        let size = move || match block.tokens_at(step.get()) {
            0 if block.tokens > 0 => say!("gone"),
            tokens if block.assumed => thousands(tokens),
            tokens => count(Some(tokens), basis),
        };
        let state = move || match step.get() {
            now if now < enters => "ahead",
            now if now == enters => "new",
            Step::Compaction if is_lost => "gone",
            _ => "there",
        };
        let place = |edge: fn(&Placed) -> u64| move || edge(&layout.read().places[at]).to_string();
        view! {
            <li class=class data-state=state style=("--top", place(|it| it.top)) style=("--end", place(|it| it.end)) style=("--label", place(|it| it.label_top))>
                <p><span>{label}</span> {assumed} <b>{size}</b></p>
            </li>
        }
    };
    view! {
        <section class="window" aria-label=title.clone() hidden=move || !(opens..=closes).contains(&step.get())>
            <h2>{title.clone()}</h2>
            <p class="total" class:over=move || { total() > capacity }>{fill}</p>
            <p class="about"><RichText text=window.about /></p>
            <ol style=("--used", move || layout.read().used.to_string())>{window.blocks.into_iter().enumerate().map(item).collect_view()}</ol>
        </section>
    }
    .into_any()
}

fn colour(kind: BlockKind) -> &'static str {
    match kind {
        BlockKind::Catalog | BlockKind::MoreSkills | BlockKind::Instructions => "always",
        BlockKind::Request => "request",
        BlockKind::NearMiss | BlockKind::FalseStart => "wasted",
        BlockKind::Body => "body",
        BlockKind::Reference | BlockKind::Output => "demand",
        BlockKind::Work | BlockKind::Report => "delegated",
        BlockKind::System | BlockKind::Summary | BlockKind::Turns => "chat",
    }
}

#[derive(PartialEq)]
struct Layout {
    total: usize,
    used: u64,
    /// One for each block.
    places: Vec<Placed>,
}

#[derive(PartialEq)]
struct Placed {
    top: u64,
    end: u64,
    label_top: u64,
}

impl Layout {
    /// Each label sits as near the middle of its block as the other labels allow.
    fn of(window: &Window, step: Step, scale: usize, rows: usize) -> Self {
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
