//! The Catalog tab: the selected harness's entry, and why it is what it is.

use leptos::prelude::*;
use skillpeek_checks::lint::{Finding, Severity};
use skillpeek_harness::{Cause, Harness, Outcome, Reason, Spot, Verdict};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_views::Grade;

use super::details::{CatalogAsSent, HowFarChecked};
use super::tree::{SmallPicture, TreeState};
use super::verdicts::{CatalogResult, result_in};
use crate::document::{Document, LibraryTab, Workspace};
use crate::engine::{Answer, Engine, Selection};
use crate::say::say;
use crate::ui::{
    CopyButton, Fold, MarkedText, OutcomeSign, RichText, Toggle, after_verdicts, apply_fix, fix_doubt, lazy_view,
    say_with, single_click, tokens_in_words,
};
use crate::views::set_up::WaysRound;
use crate::views::settings::{ModelSettings, OftenUsed};

#[component]
pub fn CatalogTab(
    verdicts: Answer<Vec<CatalogResult>>,
    findings: Answer<Vec<Finding>>,
    boundaries: RwSignal<bool>,
    tree: TreeState,
) -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let harness = selection.harness;
    let result = Memo::new(move |_| result_in(verdicts, harness.get()));
    let text = Memo::new(move |_| result.get().and_then(|it| it.entry).map(|entry| entry.text).unwrap_or_default());
    let standing = Memo::new(move |_| result.get().map(|it| (it.harness, it.verdict, it.grade, it.varies)));
    let is_listed = Memo::new(move |_| !text.read().is_empty());
    let is_unknown = Memo::new(move |_| result.get().is_some_and(|it| it.verdict.outcome == Outcome::Unknown));
    let entry = move || {
        let CatalogResult { entry, boundaries, .. } = result.get()?;
        entry.map(|marked| view! { <MarkedText marked boundaries path=selection.main_file() /> })
    };
    let cost = move || {
        result.get().map(|CatalogResult { tokens, basis, .. }| {
            let cost =
                say_with!("{tokens} in every request", tokens = view! { <b>{tokens_in_words(tokens, basis)}</b> });
            view! { {cost} " " <span class="muted">"· " {basis.label().to_string()}</span> }
        })
    };
    let descriptions_on = workspace.select(|state| state.settings.codex_descriptions);
    view! {
        {move || standing.get().map(|(harness, verdict, grade, varies)| view! { <Explanation harness verdict grade varies /> })}
        {move || result.get()?.excess.map(way_to_budget)}
        {move || result.get().map(notices)}
        <Remedy result findings />
        {move || harness.get().profile().descriptions_switch.map(|setting| view! {
            <div class="aside">
                <p>{say!("Out of the box, {harness} gives the model only each skill's name and path.", harness = harness.get().title())}</p>
                <Toggle
                    label=say!("Send descriptions ({setting})", setting)
                    on=descriptions_on
                    on_change=move |on| workspace.adjust(|settings| settings.codex_descriptions = on)
                />
            </div>
        })}
        <figure class="entry" class:absent=move || !is_listed.get()>
            <figcaption>
                <span class="small-heading">{say!("What the model sees")}</span>
                <Show when=move || is_listed.get()>
                    <Toggle label=say!("Show tokens") on=boundaries on_change=move |on| boundaries.set(on) />
                    <CopyButton text class="small" />
                </Show>
            </figcaption>
            <pre class="sent" data-testid="entry">{entry}</pre>
            <p>{move || match is_listed.get() {
                true => cost.into_any(),
                false if is_unknown.get() => say!("That is not known.").into_any(),
                false => say!("No entry is sent.").into_any(),
            }}</p>
        </figure>
        {after_verdicts(Box::new(move || lazy_view!(panes, view! { <SmallPicture tree /> }, tree: TreeState)))}
        {move || standing.get().filter(|_| !is_unknown.get()).map(|(harness, verdict, ..)| view! { <Facts harness verdict /> })}
        <Fold title=say!("The whole catalog as sent")>{lazy_view!(views, CatalogAsSent())}</Fold>
        <Fold title=say!("Model and tokenizer")>{lazy_view!(views, (ModelSettings(),  OftenUsed()))}</Fold>
        <Fold title=say!("How far this was checked")>{lazy_view!(views, HowFarChecked())}</Fold>
    }
}

#[component]
fn Explanation(harness: Harness, verdict: Verdict, grade: Grade, varies: bool) -> impl IntoView {
    let is_unseen = verdict.has(Cause::Unseen);
    let Verdict { outcome, reasons, .. } = verdict;
    let harness = view! { {harness.title()} " " <span class="version">{harness.profile().version}</span> }.into_any();
    let headline = match outcome {
        _ if grade.is_still_listed => say_with!("{harness} still lists this manual-only skill", harness = harness),
        Outcome::Whole => say_with!("{harness} lists this skill whole", harness = harness),
        Outcome::Altered => say_with!("{harness} lists this skill with other words than yours", harness = harness),
        Outcome::Cut => say_with!("{harness} cuts this skill's description", harness = harness),
        Outcome::NameOnly => say_with!("{harness} lists only this skill's name", harness = harness),
        Outcome::Hidden => say_with!("{harness} hides this skill from the model", harness = harness),
        Outcome::Deferred => say_with!("{harness} loads this skill when work reaches its package", harness = harness),
        Outcome::Unknown => say_with!("We cannot tell whether {harness} finds this skill", harness = harness),
        Outcome::Dropped => say_with!("{harness} drops this skill", harness = harness),
        Outcome::NotFound => say_with!("{harness} does not find this skill", harness = harness),
    };
    view! {
        <h2 class="headline">
            <OutcomeSign grade />
            <span>{headline}</span>
        </h2>
        <Reasons reasons=reasons.into_iter().filter(|reason| reason.cause != Cause::NamesOnlyMode).collect() />
        {is_unseen.then(WaysRound)}
        {varies.then(|| view! { <p class="aside">{say!("The harness settles this entry by chance, so it changes from run to run.")}</p> })}
    }
}

fn way_to_budget(excess: Sentence) -> impl IntoView {
    let workspace = Workspace::get();
    let open = move |_| workspace.open_library(LibraryTab::Budget);
    view! { <p class="reason">{excess.to_string()} " " <button class="link" on:click=open>{say!("Make room in Budget")}</button></p> }
}

fn notices(CatalogResult { harness, notices, .. }: CatalogResult) -> impl IntoView {
    notices.into_iter().map(|notice| remark(notice.sentence(harness), None, Some(notice.spot))).collect_view()
}

#[component]
pub fn Reasons(reasons: Vec<Reason>) -> impl IntoView {
    let reason =
        |Reason { message, span, elsewhere, .. }| remark(message.on_its_own(), span, elsewhere.map(|spot| *spot));
    reasons.into_iter().map(reason).collect_view()
}

/// With a link to `span` in the skill's main file, or to a line `elsewhere`.
fn remark(text: Sentence, span: Option<Span>, elsewhere: Option<Spot>) -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let label = elsewhere.as_ref().map_or_else(|| say!("Show me"), ToString::to_string);
    let (path, span) = elsewhere.map_or((None, span), |spot| (Some(spot.path), Some(spot.span)));
    let show_me = span.map(|span| {
        let show = move |_| workspace.show(&path.clone().unwrap_or_else(|| selection.main_file()), Some(span.clone()));
        view! { " " <button class="link" on:click=show>{label}</button> }
    });
    view! { <p class="reason"><RichText text /> {show_me}</p> }
}

/// The one thing to do about a loss in this harness.
#[component]
fn Remedy(result: Memo<Option<CatalogResult>>, findings: Answer<Vec<Finding>>) -> impl IntoView {
    let (workspace, selection, engine) = (Workspace::get(), Selection::get(), Engine::get());
    let open_alone = move |_| {
        let Some(dir) = selection.dir() else { return };
        let mut alone = Document::new(workspace.folder.read().subfolder(&dir), Default::default());
        alone.origin.unread = workspace.origin.read().unread.clone();
        workspace.open(alone);
    };
    move || {
        let CatalogResult { harness, verdict, .. } = result.get().filter(|it| it.verdict.outcome != Outcome::Whole)?;
        let is_for_this =
            |finding: &&Finding| finding.severity == Severity::Error && finding.harnesses.contains(&harness);
        let fix = findings.get()?.iter().filter(is_for_this).find_map(|finding| finding.fix.clone());
        let doubt = fix.as_ref().and_then(fix_doubt);
        let fix = fix.map(|fix| {
            let title = fix.title.clone();
            view! { <button class="primary" on:click=single_click(move || apply_fix(engine, &fix))><RichText text=title /></button> }
        });
        let clashes = verdict.reasons.iter().any(|reason| reason.cause == Cause::NameClash);
        let alone = clashes.then(|| view! { <button on:click=open_alone>{say!("Open it alone")}</button> });
        (fix.is_some() || clashes).then(|| view! { <p class="row">{fix} {alone}</p> {doubt} })
    }
}

#[component]
fn Facts(harness: Harness, verdict: Verdict) -> impl IntoView {
    let position = Workspace::get().select(|state| state.harness.model(&state.settings).position);
    let user = match verdict.user_types {
        Some(typed) => say_with!("Types {command}", command = view! { <code>{typed}</code> }).into_any(),
        None => say!("Cannot invoke it").into_any(),
    };
    let callers = harness.is_real().then(|| {
        view! {
            <dt>{say!("The model")}</dt>
            <dd>{if verdict.model_can_invoke { say!("Can pick it by itself") } else { say!("Cannot pick it") }}</dd>
            <dt>{say!("The user")}</dt>
            <dd>{user}</dd>
        }
    });
    view! { <dl class="facts">{callers} <dt>{say!("The catalog")}</dt> <dd>{move || view! { <RichText text=position.get() /> }}</dd></dl> }
}
