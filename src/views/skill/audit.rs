//! Before you install: all that a stranger's plugin or skill can run, by when it happens.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::audit::{self, Audit, Fact, Group};
use skillpeek_source::format::thousands;
use skillpeek_source::sentence::Sentence;

use crate::engine::{Focus, Question, Selection, ask};
use crate::say::say;
use crate::ui::{Fold, RichText, SourceLink, Toggle};

/// Of a section.
const MOST_ROWS: usize = 500;
/// Of a section, before the rest is folded.
const FIRST_ROWS: usize = 25;

/// `None` asks for the whole folder.
#[derive(Serialize, Deserialize)]
pub struct AuditSkill(Option<Focus>);

impl Question for AuditSkill {
    type Answer = Audit;

    fn answer(self, analysis: &Analysis) -> Audit {
        audit::audit(analysis, self.0.and_then(|focus| focus.skill(analysis))).shortened(|_| MOST_ROWS)
    }
}

#[component]
pub fn AuditTab() -> impl IntoView {
    let (focus, is_wide) = (Selection::get().focus, RwSignal::new(false));
    let audit = ask(move || Some(AuditSkill((!is_wide.get()).then(|| focus.get()))));
    let can_widen = Memo::new(move |_| is_wide.get() || audit.get().is_some_and(|audit| !audit.is_whole_folder));
    let opening = move || audit.get().map(|audit| view! { <p class="muted"><RichText text=audit.opening() /></p> });
    let widen = move || view! { <p><Toggle label=say!("Cover the rest of the folder too") on=is_wide on_change=move |on| is_wide.set(on) /></p> };
    let groups = move || {
        let audit = audit.get()?;
        let closing = Some(audit.closing()).filter(|closing| !closing.is_empty());
        Some(view! {
            {audit.groups.iter().cloned().map(group).collect_view()}
            {closing.map(|closing| view! { <p class="aside">{closing.to_string()}</p> })}
        })
    };
    view! { {opening} {move || can_widen.get().then(widen)} {groups} }
}

fn group(group: Group) -> AnyView {
    let (total, Group { section, mut facts, more }) = (thousands(group.total()), group);
    let explanation = move || view! { <p class="muted">{section.explanation().to_string()}</p> };
    if section.is_folded() {
        let title = say!("{heading} ({total})", heading = section.title(), total);
        return view! { <Fold title>{explanation()} {rows(facts.clone(), section.is_list(), more)}</Fold> }.into_any();
    }
    let rest = facts.split_off(facts.len().min(if section.is_shown_whole() { MOST_ROWS } else { FIRST_ROWS }));
    let rest = (!rest.is_empty()).then(|| {
        let title = say!("and {others} more", others = rest.len() + more);
        view! { <Fold title>{rows(rest.clone(), section.is_list(), more)}</Fold> }
    });
    let uncounted = if rest.is_some() { 0 } else { more };
    view! {
        <section class="audit" aria-label=section.title().to_string()>
            <h2>{section.title().to_string()} " " <span class="tag">{total}</span></h2>
            {explanation()}
            {rows(facts, section.is_list(), uncounted)}
            {rest}
        </section>
    }
    .into_any()
}

fn rows(facts: Vec<Fact>, is_list: bool, more: usize) -> AnyView {
    let row = |fact: Fact| {
        let (label, does, is_file) = (fact.label(), fact.does(), fact.is_file());
        let Fact { path, span, line, excerpt, note, via, .. } = fact;
        let (name, quoted) = match (is_file, is_list) {
            (true, _) => (None, None),
            (_, true) => (Some(excerpt), None),
            _ => (None, Some(excerpt)),
        };
        // A note says more about the label, or else about what the line does.
        let (before, after) = if label.is_some() { (note, Sentence::default()) } else { (Sentence::default(), note) };
        view! {
            <li class:led=via.is_some()>
                {label.map(|label| view! { <b>{label.to_string()}</b> " " })}
                {name.map(|name| view! { <code>{name}</code> " " })}
                <SourceLink path span line=(!is_file).then_some(line) /> " "
                <span class="muted">{before.to_string()}</span> " "
                <span class="does">{does.to_string()}</span> " "
                <span class="muted">{after.to_string()}</span>
                {quoted.map(|quoted| view! { " " <code class="quoted">{quoted}</code> })}
            </li>
        }
    };
    let rest = (more > 0).then(
        || view! { <li class="muted">{say!("and {others} more, which the command line lists", others = more)}</li> },
    );
    view! { <ul class="inventory" class:names=is_list>{facts.into_iter().map(row).collect_view()} {rest}</ul> }
        .into_any()
}
