//! What the changes do to each skill: the top of the Changes view, and what `skillpeek diff` prints.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::{Analysis, lint};
use skillpeek_harness::Harness;
use skillpeek_views::comparison::{Detail, Point, Side, Summary, Tone, compare};

use crate::document::Workspace;
use crate::engine::{Comparing, Selection, ask_of_both};
use crate::say::say;
use crate::ui::{RichText, diff_line};

const AT_A_TIME: usize = 10;

/// With the entries and tokens of this harness.
#[derive(Serialize, Deserialize)]
pub struct CompareFolders(Harness);

impl Comparing for CompareFolders {
    type Answer = Summary;

    fn answer(self, opened: &Analysis, now: &Analysis) -> Summary {
        let (old, new) = (Side::new(opened, lint::config(opened)), Side::new(now, lint::config(now)));
        compare(&old, &new, &[self.0]).summary(self.0)
    }
}

#[component]
pub fn Effects() -> impl IntoView {
    let (workspace, harness, most) = (Workspace::get(), Selection::get().harness, RwSignal::new(AT_A_TIME));
    let summary = ask_of_both(move || Some(CompareFolders(harness.get())));
    move || {
        let (summary, shown) = (summary.get()?, most.get());
        let Summary { tone, headline, points, details, elsewhere, closing } = &*summary;
        let list = |points: &[Point]| {
            let items = points.iter().take(shown).map(|it| point(workspace, it)).collect_view();
            view! { <ul hidden=points.is_empty()>{items}</ul> }.into_any()
        };
        let detail = |Detail { path, change, entry, points }: &Detail| {
            view! {
                <div>
                    <p><b><code>{path.clone()}</code></b> " " <span class="muted"><RichText text=change.clone() /></span></p>
                    <div class="lines" hidden=entry.is_empty()>{entry.iter().map(diff_line).collect_view()}</div>
                    {list(points)}
                </div>
            }
        };
        let longest =
            details.iter().map(|it| it.points.len()).chain([points.len(), details.len(), elsewhere.len()]).max();
        Some(view! {
            <section class="effects" aria-label=say!("What the changes do")>
                <div>
                    <p><b class=look(*tone).0>{headline.to_string()}</b></p>
                    {list(points)}
                </div>
                {details.iter().take(shown).map(detail).collect_view()}
                <div hidden=elsewhere.is_empty()><p><b>{say!("Elsewhere")}</b></p> {list(elsewhere)}</div>
                <div>
                    <p hidden={longest <= Some(shown)}><button class="link" on:click=move |_| *most.write() *= 4>{say!("Show more effects")}</button></p>
                    <p class="muted"><RichText text=closing.clone() /></p>
                </div>
            </section>
        })
    }
}

/// A class, and the sign's name.
fn look(tone: Tone) -> (&'static str, String) {
    match tone {
        Tone::Worse => ("bad", say!("Worse:")),
        Tone::Notable => ("warn", say!("Look at:")),
        Tone::Better => ("good", say!("Better:")),
        Tone::Plain => ("", say!("Note:")),
    }
}

fn point(workspace: Workspace, Point { tone, text, quote, place }: &Point) -> AnyView {
    let place = place.clone().map(|(path, line)| {
        let shown = line.map_or_else(|| path.clone(), |line| format!("{path}:{line}"));
        let show = move |_| {
            let span = workspace.file(&path).zip(line).and_then(|(file, line)| {
                let start = file.text()?.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
                Some(file.lines().around(file.text()?, start))
            });
            workspace.show(&path, span);
        };
        view! { " " <button class="link location" on:click=show>{shown}</button> }
    });
    let (class, label) = look(*tone);
    view! {
        <li>
            <b class=class role="img" aria-label=label>{tone.sign()}</b>
            <span><RichText text=text.clone() /> {place} {quote.clone().map(|quote| view! { <samp>{quote}</samp> })}</span>
        </li>
    }
    .into_any()
}
