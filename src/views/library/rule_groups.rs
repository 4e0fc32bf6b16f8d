//! The overview's findings: a row for each rule, which unfolds to its places and can fix them all.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{Finding, Severity};
use skillpeek_source::t;
use skillpeek_views::FindingCounts;
use skillpeek_views::overview::{self, GroupFix, GroupKey, Overview, RuleGroup};

use super::folds::Fold;
use super::lists::{AT_A_TIME, ShowMore};
use crate::browser;
use crate::document::Workspace;
use crate::engine::{Answer, Engine, Question, ask};
use crate::say::say;
use crate::ui::{FindingList, RichText, file_diff, severity_sign, single_click};

#[derive(Serialize, Deserialize)]
pub struct FindingsOfGroup(GroupKey);

impl Question for FindingsOfGroup {
    type Answer = Vec<Finding>;

    fn answer(self, analysis: &Analysis) -> Vec<Finding> {
        overview::findings_of(analysis, &self.0)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FixGroup(GroupKey);

impl Question for FixGroup {
    type Answer = GroupFix;

    fn answer(self, analysis: &Analysis) -> GroupFix {
        overview::fix_of(analysis, &self.0)
    }
}

/// As many as fit a screen.
const FIRST_GROUPS: usize = 6;
/// Takes the focus when a fix takes its own row away.
const SECTION: &str = "rule-groups";

#[component]
pub fn RuleGroups(answer: Answer<Overview>) -> impl IntoView {
    let hints = Fold::named("hints".into());
    let show_hints = hints.is_open;
    let counts = Memo::new(move |_| answer.get().map(|it| it.counts).unwrap_or_default());
    let groups = move || answer.get().map(|it| it.groups.clone()).unwrap_or_default();
    let troubled = move || groups().iter().filter(|group| group.key.severity != Severity::Hint).count();
    let (first, more) = Fold::named("groups".into()).causes(FIRST_GROUPS, Signal::derive(troubled));
    // The hints come last.
    let shown = move || groups().into_iter().take(if show_hints.get() { usize::MAX } else { first.get() });
    let row = move |first: RuleGroup| {
        let key = first.key.clone();
        let latest = move || answer.get()?.groups.iter().find(|group| group.key == first.key).cloned();
        view! { <Row key group=Memo::new(move |_| latest()) /> }
    };
    let troubles = move || {
        let words = |severity| counts.get().label(severity);
        say!("Findings: {errors}, {warnings}", errors = words(Severity::Error), warnings = words(Severity::Warning))
    };
    let toggle_hints = move || match show_hints.get() {
        true => say!(counts.get().hints => "Hide {count} hint" | "Hide {count} hints"),
        false => say!(counts.get().hints => "Show {count} hint" | "Show {count} hints"),
    };
    view! {
        <section class="rule-groups" id=SECTION tabindex="-1" aria-label=say!("Findings")>
            <header>
                <h3 class="small-heading" aria-live="polite">{troubles}</h3>
                <button class="link" hidden=move || counts.get().hints == 0 on:click=move |_| hints.toggle()>
                    {toggle_hints}
                </button>
            </header>
            <p class="clean" hidden=move || { counts.get().errors + counts.get().warnings > 0 }>
                <span class="sign good" aria-hidden="true">"✓"</span>
                {say!("No errors or warnings")}
            </p>
            <ul><For each=shown key=|group| group.key.clone() children=row /></ul>
            <div hidden=show_hints>{more}</div>
        </section>
    }
}

#[component]
fn Row(key: GroupKey, group: Memo<Option<RuleGroup>>) -> impl IntoView {
    let (fold, is_fixing) = (Fold::named(format!("{} {}", key.severity.label(), key.rule)), RwSignal::new(false));
    let ((colour, sign), severity, rule) = (severity_sign(key.severity), key.severity, key.rule.clone());
    let key = StoredValue::new(key);
    let size = move || {
        let RuleGroup { findings, files, .. } = group.get()?;
        let findings = FindingCounts::words(severity, findings);
        Some(say!(files => "{findings} in {count} file" | "{findings} in {count} files", findings))
    };
    let fix = Memo::new(move |_| match group.get()? {
        RuleGroup { fixable: 0, .. } => None,
        _ if is_fixing.get() => Some(say!("Cancel")),
        RuleGroup { places: 1, .. } => Some(say!("Fix it")),
        RuleGroup { fixable, places, .. } if fixable == places => Some(say!("Fix all {places}", places)),
        RuleGroup { fixable, places, .. } => Some(say!("Fix {fixable} of {places}", fixable, places)),
    });
    let words = move || {
        let RuleGroup { summary, advice, fixable, places, .. } = group.get()?;
        // The advice is for what the button leaves.
        let advice = (fixable < places).then(|| view! { " " <span class="muted"><RichText text=advice /></span> });
        Some(view! { <p><RichText text=summary /> {advice}</p> })
    };
    view! {
        <li aria-label=rule.clone()>
            <span class=format!("sign {colour}") role="img" aria-label=severity.label()>{sign}</span>
            {fold.title(rule.clone().into_any(), Signal::derive(move || size().unwrap_or_default()))}
            <button class="small" hidden=move || fix.read().is_none() on:click=single_click(move || is_fixing.update(|on| *on = !*on))>{fix}</button>
            <div>
                {words}
                {move || is_fixing.get().then(|| untrack(|| fixing(key.get_value(), is_fixing)))}
                {move || fold.is_open.get().then(|| untrack(|| places(key.get_value())))}
            </div>
        </li>
    }
}

fn places(key: GroupKey) -> impl IntoView {
    let findings = ask(move || Some(FindingsOfGroup(key.clone())));
    view! { <FindingList findings=Signal::derive(move || findings.get().map(|all| all.to_vec()).unwrap_or_default()) /> }
}

/// Fixes that are all proven harmless are made at once. Otherwise the user sees them first.
fn fixing(key: GroupKey, is_fixing: RwSignal<bool>) -> impl IntoView {
    let (workspace, settled, rule) = (Workspace::get(), Engine::get().settled, StoredValue::new(key.rule.clone()));
    let (answer, most) = (ask(move || Some(FixGroup(key.clone()))), RwSignal::new(AT_A_TIME));
    let apply = move |GroupFix { changes, .. }: &GroupFix| {
        let rule = rule.get_value();
        is_fixing.set(false);
        _ = browser::element(SECTION).map(|section| section.focus());
        match changes.is_empty() {
            true => {
                workspace.notices.warn(t!("Nothing was changed: `{rule}` has no fix that may be made for you.", rule))
            }
            false => _ = workspace.apply(t!("Applied the fixes for `{rule}`.", rule), changes),
        }
    };
    Effect::new(move || {
        let is_plain = |fix: &GroupFix| fix.caution.is_none() || fix.changes.is_empty();
        if let Some(fix) = answer.get().filter(|fix| settled.get() && is_fixing.get_untracked() && is_plain(fix)) {
            untrack(|| apply(&fix));
        }
    });
    move || {
        let fix = answer.get()?;
        let (caution, files) = (fix.caution.clone()?, fix.diffs.len());
        Some(view! {
            <div class="row proposal">
                <p class="doubt grow"><RichText text=caution /></p>
                <button class="small primary" disabled=move || !settled.get() on:click=move |_| answer.get().iter().for_each(|fix| apply(fix))>
                    {say!(files => "Change {count} file" | "Change {count} files")}
                </button>
            </div>
            <div class="plan" role="group" aria-label=say!("Changes") tabindex="0">
                {move || fix.diffs.iter().take(most.get()).cloned().map(file_diff).collect_view()}
                <ShowMore most total=files.into() />
            </div>
        })
    }
}
