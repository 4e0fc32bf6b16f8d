//! The Context tab: the context window of one conversation, step by step.

mod window;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::Harness;
use skillpeek_harness::meter::Basis;
use skillpeek_views::learn::timeline::{self, ASSUMPTIONS, Assumption, Rival, Scenario, Step};
use skillpeek_views::picture;

use super::timeline::window::windows;
use crate::document::Workspace;
use crate::engine::{Answer, Focus, Question, Selection, ask};
use crate::say::say;
use crate::ui::{RichText, count, save_picture};

const SCENARIO: &str = "timeline";
const STEP: &str = "step";

#[derive(Serialize, Deserialize)]
pub struct DrawTimeline(Focus, Harness, Scenario);

type Drawn = Option<(timeline::Timeline, Basis)>;

impl Question for DrawTimeline {
    type Answer = Drawn;

    fn answer(self, analysis: &Analysis) -> Drawn {
        let Self(focus, harness, scenario) = self;
        Some((timeline::timeline(analysis, harness, focus.skill(analysis)?, &scenario)?, analysis.meter(harness).basis))
    }
}

#[component]
pub fn Timeline() -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let scenario = Memo::new(move |_| workspace.extra::<Scenario>(SCENARIO));
    let step = Memo::new(move |_| workspace.extra::<Step>(STEP));
    let drawn = ask(move || Some(DrawTimeline(selection.focus.get(), selection.harness.get(), scenario.get())));
    let stop = move |own: Step| {
        view! {
            <label>
                <input type="radio" name="step" prop:checked=move || step.get() == own on:change=move |_| workspace.set_extra(STEP, &own) />
                {own.title().to_string()}
            </label>
        }
    };
    let story = move || {
        let told = drawn.get().and_then(|drawn| Some((*drawn).as_ref()?.0.story[step.get() as usize].to_string()));
        view! { <RichText text=told.unwrap_or(say!("Counting tokens…")) /> }
    };
    let picture = move || {
        let (timeline, basis) = (*drawn.get()?).clone()?;
        let figures = figures(&timeline, basis);
        Some(view! { {windows(timeline, basis, step)} {figures} })
    };
    view! {
        <div class="timeline">
            <div class="steps" role="radiogroup" aria-label=say!("Step")>{Step::ALL.into_iter().map(stop).collect_view()}</div>
            <p class="story" aria-live="polite">{story}</p>
            {picture}
            {controls(workspace, scenario, step, drawn)}
        </div>
    }
}

fn figures(timeline: &timeline::Timeline, basis: Basis) -> AnyView {
    let figure = |(label, tokens): (String, Option<usize>)| {
        view! { <div><dt>{label}</dt> <dd>{tokens.map_or(say!("not possible"), |_| count(tokens, basis))}</dd></div> }
    };
    let figures = [
        (say!("Named by you"), timeline.named),
        (say!("Picked right at once"), timeline.picked),
        (say!("A wrong pick adds"), timeline.wrong_pick),
    ];
    view! {
        <div class="load-costs">
            <h2>{say!("Tokens to load the skill")}</h2>
            <dl>{figures.into_iter().map(figure).collect_view()}</dl>
            <ul class="key">
                <li title=basis.label().to_string()>{say!("Counted")}</li>
                <li class="assumed">{say!("Assumed")}</li>
                <li class="wasted">{say!("Wasted")}</li>
                <li class="middle">{say!("Weak attention (an illustration)")}</li>
            </ul>
        </div>
    }
    .into_any()
}

fn controls(workspace: Workspace, scenario: Memo<Scenario>, step: Memo<Step>, drawn: Answer<Drawn>) -> AnyView {
    let change = move |change: &dyn Fn(&mut Scenario)| {
        let mut scenario = scenario.get();
        change(&mut scenario);
        workspace.set_extra(SCENARIO, &scenario);
    };
    let more_skills = move || scenario.read().more_skills.to_string();
    let rivals = move || {
        let option = |Rival { path, name }: &Rival| {
            view! { <option value=path.clone() selected=scenario.read().near_miss.as_ref() == Some(path)>{name.clone()}</option> }
        };
        Some((*drawn.get()?).as_ref()?.0.rivals.iter().map(option).collect_view())
    };
    let hand_over = move |(by_file, title)| {
        let pressed = move || (scenario.read().by_file == by_file).to_string();
        view! { <button aria-pressed=pressed on:click=move |_| change(&|it| it.by_file = by_file)>{title}</button> }
    };
    let assumption = move |&Assumption { kind, label, .. }: &Assumption| {
        view! {
            <label>
                {label.to_string()}
                <input
                    type="number"
                    min="0"
                    max=Scenario::MOST_TOKENS.to_string()
                    step="any"
                    prop:value=move || scenario.read().size(kind).to_string()
                    on:change=move |event| change(&|it| it.set_size(kind, event_target_value(&event).parse().ok()))
                />
            </label>
        }
    };
    let to_save = move |theme| {
        (*drawn.get()?).as_ref().map(|(timeline, basis)| picture::context(timeline, step.get(), *basis, theme))
    };
    view! {
        <div class="what-if">
            <label>
                {move || say!("More skills in the catalog: {skills}", skills = more_skills())}
                <input
                    type="range"
                    max=Scenario::MOST_SKILLS.to_string()
                    step="10"
                    prop:value=more_skills
                    on:input=move |event| change(&|it| it.more_skills = event_target_value(&event).parse().unwrap_or(0))
                />
            </label>
            <label class="rivals">
                {say!("The wrong pick")}
                <select on:change=move |event| change(&|it| it.near_miss = Some(event_target_value(&event)))>{rivals}</select>
            </label>
            <div role="group" aria-labelledby="hand-over">
                <span id="hand-over">{say!("The subagent's report")}</span>
                <div class="segments">{[(false, say!("Pasted")), (true, say!("As a file"))].into_iter().map(hand_over).collect_view()}</div>
            </div>
            <details>
                <summary>{say!("Assumed sizes, in tokens")}</summary>
                {ASSUMPTIONS.iter().map(assumption).collect_view()}
            </details>
            {save_picture("context", to_save)}
        </div>
    }
    .into_any()
}
