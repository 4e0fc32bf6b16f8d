//! The picture of the tree on the page: drawn to the width that there is, and worked by pointer or keys.

use std::collections::BTreeSet;

use leptos::ev::{FocusEvent, KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;
use skillpeek_views::picture::Theme;
use skillpeek_views::picture::tree::{self as picture, Group, Options, Spot, Target};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::state::TreeState;
use crate::browser::follow_width;
use crate::document::{SkillTab, Workspace};
use crate::engine::Selection;
use crate::say::say;
use crate::ui::RichText;
use crate::views::skill::files::open_file;

/// Below this nothing legible can be drawn, as while the pane is hidden.
const NARROWEST: i32 = 240;
const SMALL_HEIGHT: i32 = 170;
/// What the page's own rows, and the picture's titles and key, take of the window's height.
const ROUND_IT: i32 = 320;

/// Under the catalog entry.
#[component]
pub fn SmallPicture(tree: TreeState) -> impl IntoView {
    let workspace = Workspace::get();
    let open_large = move |_| {
        tree.picked.set(None);
        workspace.set_tab(SkillTab::Tree);
    };
    view! {
        <figure class="small-picture">
            <figcaption>
                <span class="small-heading">{say!("What loads, and when")}</span>
                <button class="small" on:click=open_large>{say!("Open large")}</button>
            </figcaption>
            <TreePicture tree is_small=true unfolded=RwSignal::default() />
        </figure>
    }
}

#[component]
pub fn TreePicture(tree: TreeState, is_small: bool, unfolded: RwSignal<BTreeSet<Group>>) -> impl IntoView {
    let (workspace, selection, frame) = (Workspace::get(), Selection::get(), NodeRef::<Div>::new());
    let width = follow_width(frame);
    let drawn = Memo::new(move |_| {
        let (width, picked) =
            (Some(width.get() - 2).filter(|it| *it >= NARROWEST)?, tree.picked.get().filter(|_| !is_small));
        let height = if is_small { SMALL_HEIGHT } else { (window_height() as i32 - ROUND_IT).max(SMALL_HEIGHT) };
        let options = Options { width, height, is_small, theme: Theme::Page, picked, unfolded: unfolded.get() };
        tree.read(|disclosure| picture::draw(disclosure, &options))
    });
    let spot = move |at: usize| drawn.read_untracked().as_ref()?.1.get(at).cloned();
    let (tip, focused) = (RwSignal::new(None::<(Spot, f64, f64)>), StoredValue::new(None::<(usize, Target)>));
    let focus = move |at: usize| {
        let element = frame.get_untracked()?.query_selector(&format!("[data-spot='{at}']")).ok()??;
        element.unchecked_into::<HtmlElement>().focus().ok()
    };
    Effect::new(move || {
        let (Some(frame), drawn) = (frame.get(), drawn.read()) else { return };
        let had_focus = focused.get_value().filter(|_| frame.matches(":focus-within") == Ok(true));
        frame.set_inner_html(drawn.as_ref().map_or("", |(picture, _)| &picture.svg));
        tip.set(None);
        if let Some(((at, target), (_, spots))) = had_focus.zip(drawn.as_ref()) {
            focus(spots.iter().position(|spot| spot.target == target).unwrap_or(at.min(spots.len() - 1)));
        }
    });

    let follow = move |at: Option<usize>| match at.and_then(spot).map(|spot| spot.target) {
        None => {}
        Some(Target::Source(path, span)) => workspace.show(&path, Some(span)),
        Some(Target::Entry) => workspace.set_tab(SkillTab::Catalog),
        Some(Target::Wrapper) => workspace.set_tab(SkillTab::Activation),
        Some(Target::File(path)) if is_small => open_file(workspace, selection, &path),
        Some(Target::Folded(_)) if is_small => workspace.set_tab(SkillTab::Tree),
        Some(Target::Folded(group)) => _ = unfolded.write().insert(group),
        Some(target) => {
            tree.picked.update(|picked| *picked = Some(target).filter(|it| is_small || picked.as_ref() != Some(it)));
            workspace.set_tab(SkillTab::Tree);
        }
    };
    let point = move |event: PointerEvent| {
        let pointed = number(&event).filter(|_| event.pointer_type() != "touch").and_then(spot);
        tip.set(pointed.map(|spot| (spot, event.client_x().into(), event.client_y().into())));
    };
    let enter = move |event: FocusEvent| {
        let (element, Some((at, spot))) =
            (event_target::<Element>(&event), number(&event).and_then(|at| Some((at, spot(at)?))))
        else {
            return;
        };
        // The picture is one stop for the Tab key, at the spot that was last visited.
        let earlier = frame.get_untracked().and_then(|frame| frame.query_selector("[tabindex='0']").ok()?);
        _ = (earlier.map(|it| it.set_attribute("tabindex", "-1")), element.set_attribute("tabindex", "0"));
        focused.set_value(Some((at, spot.target.clone())));
        if element.matches(":focus-visible") == Ok(true) {
            let place = element.get_bounding_client_rect();
            tip.set(Some((spot, place.left() + place.width() / 2.0, place.top() + place.height().min(24.0))));
        }
    };
    let press = move |event: KeyboardEvent| {
        let (Some(at), Some((_, spots))) = (number(&event), drawn.get_untracked()) else { return };
        match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
            "ArrowDown" | "ArrowRight" => _ = focus(at + 1),
            "ArrowUp" | "ArrowLeft" => _ = focus(at.saturating_sub(1)),
            "Home" => _ = focus(0),
            "End" => _ = focus(spots.len() - 1),
            "Enter" | " " => follow(Some(at)),
            "Escape" => return tip.set(None),
            _ => return,
        }
        event.prevent_default();
    };
    view! {
        <div
            class="picture"
            node_ref=frame
            on:click=move |event: MouseEvent| follow(number(&event).filter(|_| event.detail() <= 1))
            on:pointermove=point
            on:pointerleave=move |_| tip.set(None)
            on:focusin=enter
            on:focusout=move |_| _ = tip.try_set(None)
            on:keydown=press
        ></div>
        {move || tip.get().map(|(spot, x, y)| tooltip(spot, x, y))}
    }
}

fn window_height() -> f64 {
    window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default()
}

/// That of the spot where the event happened.
fn number(event: &web_sys::Event) -> Option<usize> {
    event_target::<Element>(event).closest("[data-spot]").ok()??.get_attribute("data-spot")?.parse().ok()
}

/// A screen reader gets the same words from the spot's own label.
fn tooltip(Spot { about, quote, .. }: Spot, x: f64, y: f64) -> impl IntoView {
    let is_low = y > window_height() * 0.7;
    view! {
        <div class="picture-tip" class:above=is_low aria-hidden="true" style=("--x", format!("{}px", x as i32)) style=("--y", format!("{}px", y as i32))>
            {quote.map(|quote| view! { <q><RichText text=quote /></q> })}
            <span>{about.to_string()}</span>
        </div>
    }
}
