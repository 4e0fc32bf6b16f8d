//! Findings, each leading to its characters, with its fix and a preview of that.

use std::sync::Arc;

use leptos::prelude::*;
use skillpeek_checks::lint::{self, DiffLine, FileDiff, Finding, Fix, Severity};
use skillpeek_source::change::Change;
use skillpeek_source::code_page;
use skillpeek_source::format::plural;

use super::{Decoder, RichText, SourceLink};
use crate::document::Workspace;
use crate::engine::Engine;
use crate::lazy::{code_page_chooser, later};

const AT_A_TIME: usize = 100;

/// A fix holds offsets, so it is applied only while it is about the text as it now is.
pub fn apply_fix(engine: Engine, fix: &Fix) {
    if engine.settled.get_untracked() {
        engine.workspace.apply(format!("{}: done.", fix.title), &fix.changes);
    } else {
        engine.workspace.notices.tell("The findings are being brought up to date. Try again in a moment.");
    }
}

#[component]
pub fn FindingList(#[prop(into)] findings: Signal<Vec<Finding>>) -> impl IntoView {
    let most = RwSignal::new(AT_A_TIME);
    let rest = Memo::new(move |_| findings.read().len().saturating_sub(most.get()));
    // Offsets are left out of the key and looked up on a click, so typing above a finding does not redraw it.
    let key = |(at, it): &(usize, Finding)| {
        (
            *at,
            format!(
                "{}:{} {} {} {:?}",
                it.path,
                it.start.line,
                it.message,
                it.help,
                it.fix.as_ref().map(|fix| &fix.title)
            ),
        )
    };
    let shown = move || findings.read().iter().take(most.get()).cloned().enumerate().collect::<Vec<_>>();
    let row =
        move |(at, finding)| view! { <Row finding latest=Signal::derive(move || findings.read().get(at).cloned()) /> };
    view! {
        <ul class="findings"><For each=shown key=key children=row /></ul>
        <button class="link more" hidden=move || rest.get() == 0 on:click=move |_| *most.write() += AT_A_TIME>
            {move || format!("Show more of {}", plural(rest.get(), "further finding"))}
        </button>
    }
}

#[component]
fn Row(finding: Finding, latest: Signal<Option<Finding>>) -> impl IntoView {
    let engine = Engine::get();
    let chooser = lint::needs_code_page(&finding).then(|| convert(engine.workspace, finding.path.clone()));
    let doubt = move || {
        Some(
            view! { <p class="muted"><RichText text=format!("Look before you apply it: {}.", latest.get()?.fix?.doubt()?) /></p> },
        )
    };
    let Finding { rule, severity, path, start, message, help, fix, .. } = finding;
    let (class, sign) = match severity {
        Severity::Error => ("sign bad", "✗"),
        Severity::Warning => ("sign warn", "!"),
        Severity::Hint => ("sign muted", "i"),
    };
    let previewing = RwSignal::new(false);
    let latest_fix = move || latest.get()?.fix;
    let preview = move || previewing.get().then(latest_fix)?.map(|fix| later(move |it| (it.fix_preview)(fix.clone())));
    let buttons = fix.map(|fix| {
        view! {
            <button class="small plain" aria-expanded=move || previewing.get().to_string() on:click=move |_| previewing.update(|on| *on = !*on)>
                "Preview"
            </button>
            <button class="small" on:click=move |_| latest_fix().iter().for_each(|fix| apply_fix(engine, fix))><RichText text=fix.title /></button>
        }
    });
    view! {
        <li>
            <span class=class role="img" aria-label=severity.label()>{sign}</span>
            <div class="grow">
                <p>
                    <SourceLink path span=Signal::derive(move || latest.get().map(|it| it.span).unwrap_or_default()) line=start.line />
                    " " <RichText text=message />
                </p>
                <p class="muted"><RichText text=help /> " " <span class="rule">{rule}</span></p>
                {doubt}
                {chooser}
                {preview}
            </div>
            <div class="row">{buttons}</div>
        </li>
    }
}

fn convert(workspace: Workspace, path: String) -> Option<AnyView> {
    let bytes = untrack(|| workspace.file(&path))?.bytes()?.to_vec();
    let save = move |decode: Decoder| {
        let file = untrack(|| workspace.file(&path)).and_then(|file| code_page::converted(&file, &*decode));
        _ = file.map(|file| {
            workspace.apply("Converted to UTF-8.".to_owned(), &[Change::Write { path: path.clone(), file }])
        });
    };
    Some(code_page_chooser(bytes, Arc::new(save)))
}

pub fn fix_preview(fix: &Fix) -> impl IntoView + use<> {
    let diffs = lint::preview(&Workspace::get().folder.read_untracked(), &fix.changes);
    let line = |line| match line {
        DiffLine::Removed(number, text) => view! { <del>{format!("{number:>3} − {text}")}</del> }.into_any(),
        DiffLine::Added(number, text) => view! { <ins>{format!("{number:>3} + {text}")}</ins> }.into_any(),
        DiffLine::More(lines) => {
            view! { <span class="muted">{format!("      {}", plural(lines, "more line"))}</span> }.into_any()
        }
    };
    let file = |FileDiff { path, note, lines }| {
        view! { <pre class="sent diff"><b>{path} " " <span class="muted">{note.to_string()}</span></b> {lines.into_iter().map(line).collect_view()}</pre> }
    };
    diffs.into_iter().map(file).collect_view()
}
