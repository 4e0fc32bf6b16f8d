//! Saving a picture.

use leptos::prelude::*;
use leptos::task::spawn_local;
use skillpeek_source::t;
use skillpeek_views::picture::{Picture, Theme};

use crate::browser::{download, png};
use crate::document::Workspace;
use crate::engine::Selection;
use crate::say::say;

/// Two buttons. The file is named by the skill and `kind`, and is light or dark as the page is.
pub fn save_picture(kind: &'static str, draw: impl Fn(Theme) -> Option<Picture> + Copy + 'static) -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let drawn = move || {
        let is_dark =
            window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|it| it.matches());
        let picture = draw(if is_dark { Theme::Dark } else { Theme::Light })?;
        Some((format!("{}-{kind}", selection.skill.get()?.name), picture.svg))
    };
    let as_svg = move |_| drawn().into_iter().for_each(|(name, svg)| download(&format!("{name}.svg"), svg.as_bytes()));
    let as_png = move |_| {
        let Some((name, svg)) = drawn() else { return };
        let working = workspace.activity.working();
        spawn_local(async move {
            match png(&svg).await {
                Some(bytes) => download(&format!("{name}.png"), &bytes),
                None => workspace.notices.warn(t!("The browser would not draw the picture. Save it as SVG instead.")),
            }
            drop(working);
        });
    };
    view! {
        <p class="row save-picture">
            <button class="small" on:click=as_svg>{say!("Save as SVG")}</button>
            <button class="small" on:click=as_png>{say!("Save as PNG")}</button>
        </p>
    }
}
