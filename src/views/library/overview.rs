//! The whole folder at a glance.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::{Cause, Harness};
use skillpeek_views::overview::{self, Arrival, Loss, Overview, SkillName, Weight, Weights};

use super::folds::Fold;
use super::lists::qualified_link;
use super::rule_groups::RuleGroups;
use crate::document::{LibraryTab, Workspace};
use crate::engine::{Question, Selection, ask};
use crate::say::say;
use crate::ui::{Count, OutcomeSign, RichText, count, percent, tokens_in_words};
use crate::views::set_up::WaysRound;

/// Of the skills that one cause hits.
const NAMED_AT_A_TIME: usize = 100;
/// Few enough to leave the heaviest skills in sight.
const FIRST_LOSSES: usize = 3;

#[derive(Serialize, Deserialize)]
pub struct Survey(Harness);

impl Question for Survey {
    type Answer = Overview;

    fn answer(self, analysis: &Analysis) -> Overview {
        overview::overview(analysis, self.0)
    }
}

#[component]
pub fn OverviewTab() -> impl IntoView {
    let (workspace, harness) = (Workspace::get(), Selection::get().harness);
    let answer = ask(move || Some(Survey(harness.get())));
    // Each part is redrawn only when it changes, so another harness leaves the focus and what is unfolded alone.
    let words = Memo::new(move |_| {
        answer.get().map(|it| [&it.contents, &it.taken_as, &it.headline, &it.caveats].map(ToString::to_string))
    });
    let arrivals = Memo::new(move |_| answer.get().map(|it| it.arrivals.clone()).unwrap_or_default());
    let losses = Memo::new(move |_| answer.get().map(|it| it.losses.clone()).unwrap_or_default());
    let header = move || {
        let ([contents, taken_as, headline, caveats], name) = (words.get()?, workspace.folder.read().name.clone());
        Some(view! {
            <p class="muted"><b>{name}</b> " " <RichText text=say!("{contents}, taken as {taken_as}", contents, taken_as) /></p>
            <h2>{headline}</h2>
            <p class="muted">{caveats}</p>
        })
    };
    let (shown, more) = Fold::named("losses".into()).causes(FIRST_LOSSES, Signal::derive(move || losses.read().len()));
    view! {
        <div class="overview" data-testid="overview" hidden=move || answer.read().is_none()>
            <header>{header}</header>
            <div class="picker arrivals" role="group" aria-label=say!("Harnesses")>
                {move || arrivals.get().into_iter().map(arrival).collect_view()}
            </div>
            <section class="losses" aria-label=say!("What does not arrive") hidden=move || losses.read().is_empty()>
                <header><h3 class="small-heading">{say!("What does not arrive")}</h3></header>
                <ul>{move || losses.get().into_iter().take(shown.get()).map(loss).collect_view()}</ul>
                {more}
            </section>
            <RuleGroups answer />
            {move || answer.get().map(|it| weights(it.weights.clone()))}
        </div>
    }
}

fn arrival(arrival: Arrival) -> impl IntoView {
    let (workspace, selected) = (Workspace::get(), Selection::get().harness);
    let Arrival { listed, in_part, lost, manual_only, still_listed, aside, .. } = arrival;
    let Arrival { harness, names_only, always, basis, judges_plugins_apart, .. } = arrival;
    let can_hide = harness.profile().manual_only.is_some();
    let shares = [
        match names_only {
            true => (listed, "neutral", say!("{listed} by name", listed)),
            false => (listed, "listed", say!("{listed} listed", listed)),
        },
        (manual_only, "listed", say!("{manual_only} manual-only", manual_only)),
        (still_listed, if can_hide { "warn" } else { "neutral" }, say!("{still_listed} still listed", still_listed)),
        (in_part, "warn", say!("{in_part} in part", in_part)),
        (lost, "bad", say!("{lost} lost", lost)),
        (aside, "aside-share", say!("{aside} set aside", aside)),
    ];
    let shares = Vec::from_iter(shares.into_iter().filter(|(skills, ..)| *skills > 0));
    let bar =
        shares.iter().map(|(skills, class, _)| view! { <span class=*class style:flex-grow=skills.to_string() /> });
    let about_aside =
        say!("Set aside: held back by a setting, kept for a package, listed through a copy, or not known");
    let tokens = tokens_in_words(always, basis);
    let about_cost = match judges_plugins_apart {
        true => say!("The fullest plugin's entries take {tokens} in every request", tokens),
        false => say!("The folder's entries take {tokens} in every request", tokens),
    };
    let cost =
        if judges_plugins_apart { say!("Always: up to {tokens}", tokens) } else { say!("Always: {tokens}", tokens) };
    view! {
        <button
            data-testid=format!("verdict-{}", harness.id())
            aria-pressed=move || (selected.get() == harness).to_string()
            on:click=move |_| workspace.state.write().harness = harness
        >
            <b>{harness.title()}</b>
            <span class="gauge">{bar.collect_view()}</span>
            <span class="shares" title=(aside > 0).then_some(about_aside)>
                {shares.iter().map(|(_, class, words)| view! { " " <span class=*class>{words.clone()}</span> }).collect_view()}
            </span>
            " "
            <span class="muted" title=about_cost>{cost}</span>
        </button>
    }
}

fn loss(loss: Loss) -> impl IntoView {
    let (workspace, most, fold) =
        (Workspace::get(), RwSignal::new(NAMED_AT_A_TIME), Fold::named(loss.title.to_string()));
    let effects = Vec::from_iter(loss.effects.iter().map(|effect| loss.words(effect).to_string())).join("; ");
    let Loss { cause, title, effects: all, skills, detail } = loss;
    let (total, first) = (skills.len(), all[0].harnesses[0]);
    let name = move |(SkillName { name, qualifier, path }, harness): &(SkillName, Harness)| {
        let harness = *harness;
        // It opens in the harness that loses it.
        view! { <li on:click:capture=move |_| workspace.state.write().harness = harness>{qualified_link(name, qualifier.as_deref(), path)}</li> }
    };
    let to_budget = move |_| {
        workspace.state.write().harness = first;
        workspace.open_library(LibraryTab::Budget);
    };
    view! {
        <li>
            <OutcomeSign grade=all[0].grade />
            {fold.title(view! { <RichText text=title /> }.into_any(), Signal::stored(say!(total => "{count} skill" | "{count} skills")))}
            {(cause == Cause::Budget).then(|| view! { <button class="small" on:click=to_budget>{say!("Open Budget")}</button> })}
            <div>
                <p><span class="effects">{effects} "."</span> " " <span class="muted"><RichText text=detail /></span></p>
                {(cause == Cause::Unseen).then(WaysRound)}
                <ul class="names" hidden=move || !fold.is_open.get()>
                    {move || skills.iter().take(most.get()).map(name).collect_view()}
                    <li hidden=move || total <= most.get()>
                        <button class="link muted" on:click=move |_| *most.write() += NAMED_AT_A_TIME>
                            {move || say!(total.saturating_sub(most.get()) => "and {count} more" | "and {count} more")}
                        </button>
                    </li>
                </ul>
            </div>
        </li>
    }
}

fn weights(Weights { harness, basis, heaviest, median }: Weights) -> impl IntoView {
    let most = heaviest.first().and_then(|first| first.levels.on_activation).unwrap_or(0);
    let bar = move |tokens: Option<usize>| {
        view! { <td><span class="weight" style=("--share", percent(tokens.unwrap_or(0), most))><Count tokens basis /></span></td> }
    };
    let row = |Weight { skill: SkillName { name, qualifier, path }, levels }: &Weight| {
        view! {
            <tr>
                <th scope="row">{qualified_link(name, qualifier.as_deref(), path)}</th>
                {bar(levels.on_activation)}
                <td><Count tokens=levels.on_demand basis /></td>
            </tr>
        }
    };
    let title = say!("Heaviest in {harness}, in tokens", harness = harness.title());
    let none = match median {
        Some(_) => say!("{harness} loads none of these skills.", harness = harness.title()),
        None => count(None, basis),
    };
    view! {
        <section class="weights" aria-label=say!("The heaviest skills")>
            <header><h3 class="small-heading">{title}</h3></header>
            <p class="muted" hidden=!heaviest.is_empty()>{none}</p>
            <table hidden=heaviest.is_empty()>
                <thead><tr><td /><th scope="col">{say!("On activation")}</th><th scope="col">{say!("On demand")}</th></tr></thead>
                <tbody>{heaviest.iter().map(row).collect_view()}</tbody>
                <tfoot><tr><th scope="row">{say!("The median")}</th>{bar(median)}<td /></tr></tfoot>
            </table>
        </section>
    }
}
