//! Findings, each leading to its characters, with its fix and a preview of that.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Drafted, FileDiff, Finding, Fix, Standing};
use skillpeek_source::change::Change;
use skillpeek_source::t;

use super::code_page::file_converter;
use super::controls::{Menu, single_click};
use super::diffs::file_diff;
use super::drafted::drafted_form;
use super::explanation::explanation;
use super::figures::severity_sign;
use super::lazy::lazy_view;
use super::renaming::folder_form;
use super::text::{RichText, SourceLink};
use crate::document::{SkillTab, Tab, View};
use crate::engine::{Engine, Question, ask};
use crate::say::say;

const AT_A_TIME: usize = 100;

/// A fix holds offsets, so it is applied only while it is about the text as it now is.
pub fn apply_fix(engine: Engine, fix: &Fix) {
    if let Standing::Drafted(drafted) = fix.standing.clone() {
        engine.workspace.notices.ask(t!("These are drafted from the text. Change them as you see fit."), move || {
            let drafted = StoredValue::new(drafted.clone());
            lazy_view!(views, drafted_form(drafted.get_value()), drafted: StoredValue<Drafted>)
        });
    } else if engine.settled.get_untracked() {
        engine.workspace.apply(t!("{fix}: done.", fix = fix.title), &fix.changes);
    } else {
        engine.workspace.notices.tell(t!("The findings are being brought up to date. Try again in a moment."));
    }
}

fn offer_folder_rename(engine: Engine, main_file: String) {
    engine.workspace.notices.ask(t!("The folder will take the skill's name."), move || {
        let path = StoredValue::new(main_file.clone());
        lazy_view!(views, folder_form(path.get_value()), path: StoredValue<String>)
    });
}

/// Why "Fix all safe" leaves it, if it does so out of doubt.
pub fn fix_doubt(fix: &Fix) -> Option<AnyView> {
    let text = t!("Look before you apply it: {doubt}.", doubt = fix.doubt()?.to_string());
    Some(view! { <p class="doubt"><RichText text /></p> }.into_any())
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
            {move || say!(rest.get() => "Show more of {count} further finding" | "Show more of {count} further findings")}
        </button>
    }
}

#[component]
fn Row(finding: Finding, latest: Signal<Option<Finding>>) -> impl IntoView {
    let engine = Engine::get();
    let chooser = lint::needs_code_page(&finding).then(|| {
        let path = StoredValue::new(finding.path.clone());
        lazy_view!(intake, file_converter(path.get_value()), path: StoredValue<String>)
    });
    let folder_follows = lint::may_rename_folder(&finding).then(|| {
        let path = finding.path.clone();
        view! { <button class="small" on:click=move |_| offer_folder_rename(engine, path.clone())>{say!("Rename the folder")}</button> }
    });
    let slim = lint::wants_slimming(&finding).then(|| {
        let (workspace, path) = (engine.workspace, finding.path.clone());
        let open_tree = move |_| {
            workspace.select_skill(path.clone());
            workspace
                .state
                .update(|state| (state.view, state.tab) = (View::Skill.id().into(), SkillTab::Tree.id().into()));
        };
        view! { <button class="small" on:click=open_tree>{say!("Choose what to move")}</button> }
    });
    let doubt = move || fix_doubt(&latest.get()?.fix?);
    let Finding { rule, severity, path, start, message, help, fix, .. } = finding;
    let (colour, sign) = severity_sign(severity);
    let (rule, previewing) = (StoredValue::new(rule), RwSignal::new(false));
    let latest_fix = move || latest.get()?.fix;
    let preview =
        move || previewing.get().then(|| lazy_view!(views, fix_preview(latest), latest: Signal<Option<Finding>>));
    let buttons = fix.map(|fix| {
        view! {
            <button class="small plain" aria-expanded=move || previewing.get().to_string() on:click=move |_| previewing.update(|on| *on = !*on)>
                {say!("Preview")}
            </button>
            <button class="small" on:click=single_click(move || latest_fix().iter().for_each(|fix| apply_fix(engine, fix)))><RichText text=fix.title /></button>
        }
    });
    view! {
        <li>
            <span class=format!("sign {colour}") role="img" aria-label=severity.label()>{sign}</span>
            <div class="grow">
                <p>
                    <SourceLink path span=Signal::derive(move || latest.get().map(|it| it.span).unwrap_or_default()) line=start.line />
                    " " <RichText text=message />
                </p>
                <div class="muted">
                    <RichText text=help /> " "
                    <Menu id="rule" is_one_of_many=true label=rule.get_value() class="link rule">
                        <div class="explanation">{lazy_view!(views, explanation(rule.get_value()), rule: StoredValue<String>)}</div>
                    </Menu>
                </div>
                {doubt}
                {chooser}
                {preview}
            </div>
            <div class="row">{buttons} {folder_follows} {slim}</div>
        </li>
    }
}

#[derive(Serialize, Deserialize)]
pub struct PreviewFix(Vec<Change>);

impl Question for PreviewFix {
    type Answer = Vec<FileDiff>;

    fn answer(self, analysis: &Analysis) -> Vec<FileDiff> {
        lint::preview(analysis.folder, &self.0)
    }
}

fn fix_preview(finding: Signal<Option<Finding>>) -> impl IntoView {
    let diffs = ask(move || Some(PreviewFix(finding.get()?.fix?.changes)));
    move || diffs.get().map(|diffs| diffs.iter().cloned().map(file_diff).collect_view())
}
