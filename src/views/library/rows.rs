//! A table that draws only the rows in view.

use leptos::prelude::*;
use skillpeek_views::library::Line;

use crate::say::say;

/// Every row is this high, so that those not drawn can be stood in for by empty space.
const ROW_REM: usize = 2;
/// No row is lower than this in pixels, even with a small default font.
const LOWEST_ROW: usize = 24;
/// Rows drawn beyond each edge, so that scrolling and the Tab key never meet a gap.
const SPARE: usize = 10;

/// `children` are the cells of the heading row, and `cells` those of one line.
#[component]
pub fn Rows(
    label: String,
    /// `None` until they are known.
    lines: Memo<Option<Vec<Line>>>,
    cells: Callback<Line, AnyView>,
    children: Children,
) -> impl IntoView {
    let scrolled_past = RwSignal::new(0);
    let count = Memo::new(move |_| lines.read().as_ref().map_or(0, Vec::len));
    let drawn = Memo::new(move |_| {
        let most =
            window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default() as usize / LOWEST_ROW;
        let end = count.get().min(scrolled_past.get() + most + SPARE);
        end.saturating_sub(most + 2 * SPARE)..end
    });
    let scroll = move |event| {
        let pane = event_target::<web_sys::Element>(&event);
        let share = f64::from(pane.scroll_top()) / f64::from(pane.scroll_height());
        scrolled_past.set((share * count.get_untracked() as f64) as usize);
    };
    let row = move |at: usize| {
        let line = move || lines.read().as_ref()?.get(at).cloned();
        let is_group = move || matches!(line(), Some(Line::Plugin { .. }));
        view! { <tr aria-rowindex=at + 2 class:group=is_group>{move || line().map(|line| cells.run(line))}</tr> }
    };
    let rem = |rows: usize| format!("{}rem", rows * ROW_REM);
    view! {
        <div class="rows" role="group" aria-label=label.clone() tabindex="0" on:scroll=scroll>
            <table
                aria-label=label.clone()
                aria-rowcount=move || count.get() + 1
                style=("--row", rem(1))
                style=("--above", move || rem(drawn.get().start))
                style=("--below", move || rem(count.get() - drawn.get().end))
            >
                <thead><tr aria-rowindex="1">{children()}</tr></thead>
                <tbody><For each=move || drawn.get() key=|at| *at children=row /></tbody>
            </table>
            <p class="empty" hidden=move || lines.read().as_ref().is_none_or(|lines| !lines.is_empty())>{say!("Nothing to show.")}</p>
        </div>
    }
}
