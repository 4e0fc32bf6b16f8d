//! The windows of the timeline. This gives each block its place as shares of the height, and window.css draws it.

use std::sync::Arc;

use leptos::prelude::*;
use skillpeek_harness::meter::Basis;
use skillpeek_source::format::thousands;
use skillpeek_views::learn::timeline::{Block, DiskFile, Family, Layout, Placed, Step, Timeline};

use crate::say::say;
use crate::ui::{RichText, count, say_with};

pub fn windows(timeline: Timeline, basis: Basis, step: Memo<Step>) -> AnyView {
    let timeline = Arc::new(timeline);
    let rows = timeline.rows();
    let file = |DiskFile { path, exists_from }: &DiskFile| {
        let from = *exists_from;
        view! { <code hidden=move || step.get() < from>{path.clone()}</code> }
    };
    view! {
        <div class="windows" style=("--rows", rows.to_string())>
            {(0..timeline.windows().len()).map(|at| window(timeline.clone(), at, basis, step)).collect_view()}
            <p class="disk" class:outlives=move || step.get() == Step::Compaction>
                <b>{say!("On disk")}</b>
                {timeline.disk.iter().map(file).collect_view()}
            </p>
        </div>
    }
    .into_any()
}

fn window(timeline: Arc<Timeline>, at: usize, basis: Basis, step: Memo<Step>) -> AnyView {
    let (title, window) = timeline.windows()[at].clone();
    let (title, window, capacity, shown) = (title.to_string(), window.clone(), timeline.capacity, timeline.clone());
    let is_open = move || shown.windows()[at].1.is_open(step.get());
    let layout = Memo::new(move |_| {
        Layout::of(timeline.windows()[at].1, step.get(), timeline.scale(step.get()), timeline.rows())
    });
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
        let class = format!("{}{}", colour(block.family()), if block.assumed { " assumed" } else { "" });
        let assumed = block.assumed.then(|| view! { <i>" " {say!("assumed")}</i> });
        let size = move || block.figure(step.get(), basis).to_string();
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
        <section class="window" aria-label=title.clone() hidden=move || !is_open()>
            <h2>{title.clone()}</h2>
            <p class="total" class:over=move || { total() > capacity }>{fill}</p>
            <p class="about"><RichText text=window.about /></p>
            <ol style=("--used", move || layout.read().used.to_string())>{window.blocks.into_iter().enumerate().map(item).collect_view()}</ol>
        </section>
    }
    .into_any()
}

fn colour(family: Family) -> &'static str {
    match family {
        Family::Always => "always",
        Family::Request => "request",
        Family::Wasted => "wasted",
        Family::Body => "body",
        Family::Demand => "demand",
        Family::Delegated => "delegated",
        Family::Chat => "chat",
    }
}
