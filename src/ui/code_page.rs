//! Asks which code page some bytes are in, by showing them in each.

use std::sync::Arc;

use leptos::prelude::*;
use skillpeek_source::code_page::{self, CodePage};
use skillpeek_source::printable::printable;

/// Of the first line that is not ASCII, about this many characters are shown.
const SAMPLE_CHARACTERS: usize = 40;

pub type Decoder = Box<dyn Fn(&[u8]) -> Option<String>>;
pub type OnCodePage = Arc<dyn Fn(Decoder) + Send + Sync>;

pub fn code_page_chooser(bytes: &[u8], on_choose: OnCodePage) -> impl IntoView + use<> {
    let option = |&(label, title): &(&'static str, &str)| {
        let text = label.parse::<CodePage>().ok()?.decode(bytes)?;
        let line = text.lines().find(|line| !line.is_ascii())?;
        let start = line.find(|c: char| !c.is_ascii())?.saturating_sub(SAMPLE_CHARACTERS / 4);
        let sample: String = line[start..].chars().take(SAMPLE_CHARACTERS).collect();
        Some(view! { <option value=label>{format!("{} — {title}", printable(&sample))}</option> })
    };
    let chosen = RwSignal::new(None::<CodePage>);
    let confirm =
        move |_| chosen.get().into_iter().for_each(|page| on_choose(Box::new(move |bytes| page.decode(bytes))));
    view! {
        <span class="row code-page">
            <select aria-label="Code page" on:change=move |event| chosen.set(event_target_value(&event).parse().ok())>
                <option value="">"Which reads right?"</option>
                {code_page::USUAL.iter().filter_map(option).collect_view()}
            </select>
            <button class="small" disabled=move || chosen.read().is_none() on:click=confirm>"Convert"</button>
        </span>
    }
}
