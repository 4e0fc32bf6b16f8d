//! Beside the picture: what to move out of the body, what that would cost, and the move itself.

use leptos::ev::KeyboardEvent;
use leptos::html::Section;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Suggestion};
use skillpeek_checks::tree::{SectionMove, Usage, local_path};
use skillpeek_harness::Harness;
use skillpeek_harness::meter::Tokens;
use skillpeek_source::paths::join;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_views::picture::tree::Target;
use skillpeek_views::slimming::{self, Plan, Step};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::rows::difference;
use super::state::TreeState;
use crate::document::Workspace;
use crate::engine::{Answer, Focus, Question, Selection, ask, ask_on_request};
use crate::say::say;
use crate::ui::{RichText, count, file_diff, say_with, single_click, tokens_in_words};
use crate::views::skill::files::open_file;

const MOST_SUGGESTED: usize = 6;
const MOST_DIFFS: usize = 30;

#[derive(Serialize, Deserialize)]
pub struct SeldomNeeded(Focus);

impl Question for SeldomNeeded {
    type Answer = Vec<Suggestion>;

    fn answer(self, analysis: &Analysis) -> Vec<Suggestion> {
        self.0.skill(analysis).map(|skill| lint::seldom_needed(analysis, skill)).unwrap_or_default()
    }
}

#[derive(Serialize, Deserialize)]
pub struct DraftMove(Focus, usize);

impl Question for DraftMove {
    type Answer = Option<SectionMove>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        lint::draft_move(analysis, self.0.skill(analysis)?, self.1)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlanStep(Focus, Harness, Step);

impl Question for PlanStep {
    type Answer = Result<Plan, Sentence>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        slimming::plan(analysis, self.1, self.0.skill(analysis).ok_or_else(Sentence::default)?, &self.2)
    }
}

#[component]
pub fn SlimmingPanel(tree: TreeState) -> impl IntoView {
    let panel = NodeRef::<Section>::new();
    let picked = Memo::new(move |_| {
        let is_there = |target: &Target| match target {
            Target::Section(at) => tree.read(|it| *at < it.sections.len()),
            Target::File(path) => tree.read(|it| it.tree.files.iter().any(|file| file.path == *path)),
            _ => None,
        };
        tree.picked.get().filter(|target| is_there(target) == Some(true))
    });
    // The button that was pressed goes away with the panel's content.
    let pick = Callback::new(move |target| {
        tree.picked.set(target);
        _ = panel.get_untracked().map(|panel| panel.focus());
    });
    // So does the one that opened this tab.
    Effect::new(move || {
        let is_lost = document().active_element().is_none_or(|it| it.tag_name() == "BODY");
        let results = panel.get().filter(|_| is_lost).and_then(|panel| panel.closest("[role=tabpanel]").ok()?);
        _ = results.map(|results| results.unchecked_into::<HtmlElement>().focus());
    });
    let content = move || match picked.get() {
        Some(Target::Section(at)) => untrack(|| section(tree, at, pick)),
        Some(Target::File(path)) => untrack(|| file(tree, path, pick)),
        _ => untrack(|| suggestions(tree, pick)),
    };
    view! {
        <section class="slimming" class:picked=move || picked.read().is_some() node_ref=panel tabindex="-1" aria-label=say!("Slimming")>
            {content}
        </section>
    }
}

fn suggestions(tree: TreeState, pick: Callback<Option<Target>>) -> AnyView {
    let selection = Selection::get();
    let suggested = ask(move || Some(SeldomNeeded(selection.focus.get())));
    let row = move |Suggestion { section: at, occasion }: &Suggestion| {
        let at = *at;
        let (title, tokens) = tree.read(|it| {
            Some((it.sections.get(at)?.title.to_string(), count(it.section_tokens[at].whole, it.basis)))
        })??;
        Some(view! {
            <li>
                <button on:click=move |_| pick.run(Some(Target::Section(at)))>
                    <b>{title}</b> <span class="count">{tokens}</span> <small>{occasion.reason().to_string()}</small>
                </button>
            </li>
        })
    };
    let list = move || {
        let rows = suggested.get()?.iter().take(MOST_SUGGESTED).filter_map(row).collect::<Vec<_>>();
        Some(match rows.is_empty() {
            true => view! { <p class="muted">{say!("No section looks seldom needed, going by its heading and its shape.")}</p> }.into_any(),
            false => view! {
                <h3 class="small-heading">{say!("Seldom needed, we guess")}</h3>
                <ul class="suggested">{rows}</ul>
            }
            .into_any(),
        })
    };
    let cost = tree.text(|it| Some(tokens_in_words(it.levels.on_activation, it.basis)));
    view! {
        <h2>{say!("Slim the skill")}</h2>
        <p hidden=move || tree.read(|it| it.loads()) != Some(true)>{say_with!("Every task pays {tokens} for the body.", tokens = view! { <b>{cost}</b> })}</p>
        <p>{say!("Pick a section to move it into a file, or a file to fold it back in.")}</p>
        {list}
    }
    .into_any()
}

fn heading(title: String, open: impl Fn() + 'static, pick: Callback<Option<Target>>) -> impl IntoView {
    view! {
        <header>
            <h2>{title}</h2>
            <button class="plain small" on:click=move |_| open()>{say!("Open")}</button>
            <button class="plain small" aria-label=say!("Back to the suggestions") on:click=move |_| pick.run(None)>"✕"</button>
        </header>
    }
}

fn section(tree: TreeState, at: usize, pick: Callback<Option<Target>>) -> AnyView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let Some(section) = tree.read(|it| it.sections.get(at).cloned()).flatten() else { return ().into_any() };
    let start = section.own.start;
    let header =
        heading(section.title.to_string(), move || workspace.show(&selection.main_file(), Some(start..start)), pick);
    if section.level == 0 {
        return view! { {header} <p class="muted">{say!("Only a section with a heading can be moved.")}</p> }
            .into_any();
    }
    let draft = ask(move || Some(DraftMove(selection.focus.get(), at)));
    let key = StoredValue::new((workspace.document_number.get(), selection.main_file(), section.title.to_string()));
    let typed = move || Some(SectionMove { section: at, ..tree.typed.read().get(&key.read_value())?.clone() });
    let asked = Memo::new(move |_| typed().or_else(|| (*draft.get()?).clone()));
    let retype = move |change: &dyn Fn(SectionMove) -> SectionMove| {
        let changed = asked.get().map(|old| (key.get_value(), change(old)));
        tree.typed.write().extend(changed);
    };
    // It is not written back while the author types, since the name is tidied.
    let first_name = move || untrack(typed).or((*draft.get()?).clone()).map(|it| it.to);
    let rename = move |event| {
        let to = event_target_value(&event).trim().replace('\\', "/").trim_start_matches("./").to_owned();
        retype(&|old| SectionMove {
            sentence: old.sentence.replace(&format!("`{}`", old.to), &format!("`{to}`")),
            to: to.clone(),
            ..old
        });
    };
    let reword = move |event| retype(&|old| SectionMove { sentence: event_target_value(&event), ..old });
    let fields = view! {
        <label class="field stacked">
            <span>{say!("The sentence that says when to read it")}</span>
            <textarea rows="3" prop:value=move || asked.get().map(|it| it.sentence).unwrap_or_default() on:input=reword></textarea>
        </label>
        <label class="field stacked">
            <span>{say!("The new file")}</span>
            <input spellcheck="false" prop:value=move || first_name().unwrap_or_default() on:input=rename />
        </label>
    };
    let step = Signal::derive(move || asked.get().map(Step::MoveOut));
    view! { {header} {planner(tree, step, fields.into_any(), say!("Move it out"), pick)} }.into_any()
}

fn file(tree: TreeState, path: String, pick: Callback<Option<Target>>) -> AnyView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let facts = tree.read(|it| {
        let file = it.tree.files.iter().find(|file| file.path == path)?;
        let edge = file.via.map(|edge| it.tree.edges[edge].clone());
        Some((
            local_path(&it.skill, &path).to_owned(),
            edge,
            file.hops == Some(1) && file.usage == Usage::Read && !file.binary,
        ))
    });
    let Some((name, edge, may_fold)) = facts.flatten() else { return ().into_any() };
    let step = Signal::stored(Some(Step::FoldIn(path.clone())));
    let header = heading(name, move || open_file(workspace, selection, &path), pick);
    let way = match edge {
        None => view! { <p class="muted">{say!("Nothing leads here. Name it in the body, with when to use it, or delete it.")}</p> }.into_any(),
        Some(edge) => {
            let show = move |_| workspace.show(&edge.from, Some(edge.span.clone()));
            view! { <p class="aside"><RichText text=edge.sentence /> " " <button class="link" on:click=show>{say!("Show me")}</button></p> }.into_any()
        }
    };
    view! { {header} {way} {may_fold.then(|| planner(tree, step, ().into_any(), say!("Fold it in"), pick))} }.into_any()
}

/// The costs, the `fields`, the button that takes the step, and what it changes.
fn planner(
    tree: TreeState,
    step: Signal<Option<Step>>,
    fields: AnyView,
    action: String,
    pick: Callback<Option<Target>>,
) -> AnyView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let question = move || Some(PlanStep(selection.focus.get(), selection.harness.get(), step.get()?));
    let answer: Answer<Result<Plan, Sentence>> = ask(question);
    // The figures stay while a field is half typed, so that nothing jumps.
    let plan = Memo::new(move |last: Option<&Option<Plan>>| {
        answer.get().and_then(|it| (*it).clone().ok()).or(last.cloned().flatten())
    });
    let trouble = Memo::new(move |_| (*answer.get()?).clone().err());
    let take = ask_on_request(move |PlanStep(_, _, step): &PlanStep, plan| {
        let Ok(Plan { changes, .. }) = plan else { return };
        let (said, next) = match step {
            Step::MoveOut(SectionMove { to, .. }) => {
                (t!("Moved the section to `{to}`.", to), Some(join(&selection.dir().unwrap_or_default(), to)))
            }
            Step::FoldIn(path) => (t!("Folded `{path}` in.", path), None),
        };
        if workspace.apply(said, changes) {
            pick.run(next.map(Target::File));
        }
    });
    let on_enter = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() && event_target::<Element>(&event).tag_name() == "INPUT" {
            take.set(question());
        }
    };
    let costs = move || {
        let (Plan { before, after, .. }, basis) = (plan.get()?, tree.read(|it| it.loads().then_some(it.basis))??);
        let row = |task: String, before: Tokens, after: Tokens| {
            let change = after.zip(before).and_then(|(after, before)| difference(after, before));
            view! {
                <tr>
                    <th scope="row">{task}</th> <td>{count(before, basis)}</td> <td><b>{count(after, basis)}</b></td>
                    <td class=if after < before { "good" } else { "muted" }>{change}</td>
                </tr>
            }
        };
        Some(view! {
            <table class="task-costs">
                <thead><tr><th>{say!("A task that")}</th> <th>{say!("Now")}</th> <th colspan="2">{say!("After")}</th></tr></thead>
                <tbody>
                    {row(say!("does not need it"), before.without_it, after.without_it)}
                    {row(say!("needs it"), before.with_it, after.with_it)}
                </tbody>
            </table>
        })
    };
    let details = move || {
        let Plan { cautions, .. } = plan.get().filter(|_| trouble.read().is_none())?;
        Some(cautions.into_iter().map(|text| view! { <p class="aside trouble"><RichText text /></p> }).collect_view())
    };
    let diffs = move || {
        let Plan { diffs, .. } = plan.get().filter(|_| trouble.read().is_none())?;
        Some(diffs.into_iter().take(MOST_DIFFS).map(file_diff).collect_view())
    };
    view! {
        {costs}
        <div class="fields" on:keydown=on_enter>{fields}</div>
        {details}
        <div role="alert">{move || trouble.get().map(|text| view! { <p class="doubt"><RichText text /></p> })}</div>
        <button class="primary" hidden=move || plan.read().is_none() disabled=move || trouble.read().is_some() on:click=single_click(move || take.set(question()))>
            {action}
        </button>
        <div class="changed" role="group" aria-label=say!("What will change")>{diffs}</div>
    }
    .into_any()
}
