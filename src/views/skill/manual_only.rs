//! The switch beside the verdicts that makes the skill manual-only, in its own files.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Doubt};
use skillpeek_source::change::Change;
use skillpeek_source::t;

use crate::document::Workspace;
use crate::engine::{Focus, Question, Selection, ask, ask_on_request};
use crate::say::say;
use crate::ui::single_click;

#[derive(Serialize, Deserialize)]
pub struct IsManualOnly(Focus);

impl Question for IsManualOnly {
    /// `None` without a skill.
    type Answer = Option<bool>;

    fn answer(self, analysis: &Analysis) -> Option<bool> {
        self.0.skill(analysis).map(|skill| lint::is_manual_only(analysis, &skill.path))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SetManualOnly {
    focus: Focus,
    on: bool,
}

impl Question for SetManualOnly {
    type Answer = Result<Vec<Change>, Doubt>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        let skill = self.focus.skill(analysis).ok_or(Doubt::Unproven)?;
        match self.on {
            true => lint::make_manual_only(analysis, &[&skill.path]).remove(0),
            false => lint::stop_manual_only(analysis, &[&skill.path]).remove(0),
        }
    }
}

#[component]
pub fn ManualOnlySwitch() -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let answer = ask(move || Some(IsManualOnly(selection.focus.get())));
    let state = Memo::new(move |_| answer.get().and_then(|state| *state));
    let is_on = move || state.get() == Some(true);
    let set = ask_on_request(move |asked: &SetManualOnly, changes| match changes {
        Ok(changes) if asked.on => _ = workspace.apply(t!("Made the skill manual-only."), changes),
        Ok(changes) => _ = workspace.apply(t!("The skill is no longer manual-only."), changes),
        Err(doubt) => workspace.notices.warn(t!("Nothing was changed, since {doubt}.", doubt = doubt.reason())),
    });
    view! {
        <button
            role="switch"
            aria-checked=move || is_on().to_string()
            disabled=move || state.get().is_none()
            title=say!("Only you can start the skill, in each harness that allows it. This edits the skill's files.")
            on:click=single_click(move || set.set(Some(SetManualOnly { focus: selection.focus.get(), on: !is_on() })))
        >
            {say!("Manual-only")}
        </button>
    }
}
