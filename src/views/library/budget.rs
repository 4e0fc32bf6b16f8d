//! Each harness's catalog against its limit, and what else is in every request.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::Harness;
use skillpeek_source::format::thousands;
use skillpeek_views::library::{self, AlwaysOn, BudgetRows, BudgetShares, CatalogCost};

use super::arrangement::SharedArrangement;
use super::budget_entries::{EntryList, ListEntries};
use super::lists::{file_link, qualified_link};
use crate::document::Workspace;
use crate::engine::{Question, Selection, ask};
use crate::say::say;
use crate::ui::{Count, RichText, Toggle, tokens_in_words};
use crate::views::settings::{ModelSettings, model_in_use};

const NAMED_LOSERS: usize = 12;

#[derive(Serialize, Deserialize)]
pub struct CatalogCosts;

impl Question for CatalogCosts {
    type Answer = Vec<CatalogCost>;

    fn answer(self, analysis: &Analysis) -> Vec<CatalogCost> {
        Harness::ALL.into_iter().map(|harness| library::catalog_cost(analysis, harness)).collect()
    }
}

#[component]
pub fn BudgetTab() -> impl IntoView {
    let (workspace, selected) = (Workspace::get(), Selection::get().harness);
    let costs = ask(|| Some(CatalogCosts));
    let entries = ask(move || Some(ListEntries(selected.get())));
    let cost_of = move |harness: Harness| costs.get()?.iter().find(|cost| cost.harness == harness).cloned();
    let button = move |harness: Harness| {
        view! {
            <button
                data-testid=format!("budget-{}", harness.id())
                aria-pressed=move || (selected.get() == harness).to_string()
                on:click=move |_| workspace.state.write().harness = harness
            >
                <b>{harness.title()}</b>
                {move || cost_of(harness).map(gauge)}
            </button>
        }
    };
    let slide = move |event| {
        workspace.adjust(|settings| {
            settings.windows.extend(event_target_value(&event).parse().map(|to| (selected.get(), to)))
        });
    };
    let in_use = model_in_use();
    let describes = workspace.select(|state| state.settings.codex_descriptions);
    view! {
        <div class="budget">
            <div class="picker gauges" role="group" aria-label=say!("Harnesses")>{Harness::REAL.into_iter().map(button).collect_view()}</div>
            <div class="budget-details">
                <h2 class="small-heading">{say!("Model and window")}</h2>
                <input
                    type="range"
                    aria-label=say!("Move the context window")
                    min="8000"
                    max="2000000"
                    step="8000"
                    prop:value=move || in_use.get().1.to_string()
                    on:input=slide
                />
                <ModelSettings />
                <div hidden=move || selected.get().profile().descriptions_switch.is_none()>
                    <Toggle label=say!("Send descriptions") on=describes on_change=move |on| workspace.adjust(|settings| settings.codex_descriptions = on) />
                </div>
                {move || cost_of(selected.get()).map(details)}
                {move || losers(&*entries.get()?)}
            </div>
            <EntryList entries />
        </div>
    }
}

/// Each share that there is any of, with its class and its title.
fn shares(
    BudgetShares { bundled, own, free, over }: BudgetShares,
) -> impl Iterator<Item = (usize, &'static str, String)> {
    let all = [
        (bundled, "bundled", say!("Bundled")),
        (own, "own", say!("This folder, as far as it fits")),
        (free, "free", say!("Room left")),
        (over, "over", say!("Over the limit")),
    ];
    all.into_iter().filter(|(amount, ..)| *amount > 0)
}

fn gauge(cost: CatalogCost) -> impl IntoView {
    let part = |(amount, class, _): (usize, _, _)| view! { <span class=class style:flex-grow=amount.to_string() /> };
    let bar = match cost.shares() {
        Some(all) => view! { <span class="gauge">{shares(all).map(part).collect_view()}</span> }.into_any(),
        None => view! { <span class="gauge unlimited">{say!("no limit")}</span> }.into_any(),
    };
    let (class, sign) = match cost.listed {
        _ if cost.overflows() => ("warn", "◐"),
        0 => ("muted", "○"),
        _ => ("muted", "✓"),
    };
    view! {
        " "
        <span class="muted count">{tokens_in_words(cost.total(), cost.basis)}</span>
        {bar}
        " "
        <span class=class><span class="sign" aria-hidden="true">{sign}</span>{cost.summary().to_string()}</span>
    }
}

fn details(cost: CatalogCost) -> impl IntoView {
    let (total, basis, amounts) = (cost.total(), cost.basis, cost.shares());
    let limit = cost.budget.zip(amounts).map(|(budget, amounts)| {
        let share = |(amount, class, title): (usize, _, String)| {
            view! { <dt><span class="gauge swatch"><span class=class /></span>{title}</dt><dd>{thousands(amount)}</dd> }
        };
        view! {
            <h2 class="small-heading">{say!("Limit: {limit} {unit}", limit = budget.limit, unit = budget.unit.to_string())}</h2>
            <dl>{shares(amounts).map(share).collect_view()}</dl>
            <p class="muted"><RichText text=budget.rule /></p>
        }
    });
    let part = move |AlwaysOn { label, path, tokens }| {
        let label = path.map_or_else(|| label.to_string().into_any(), |path| file_link(&path, &path));
        view! { <dt>{label}</dt><dd><Count tokens basis /></dd> }
    };
    // The catalog comes first.
    let mut parts = cost.always_on.into_iter();
    let alone = cost
        .plugin
        .map(|plugin| say!("These figures are for the fullest plugin, {plugin}, installed by itself.", plugin));
    view! {
        {alone.map(|alone| view! { <p class="muted">{alone}</p> })}
        {limit}
        <h2 class="small-heading">{say!("Tokens in every request")}</h2>
        <dl data-testid="always-on">
            {parts.next().map(part)}
            <dt class="within">{say!("Of that, this folder's entries")}</dt>
            <dd class="within"><Count tokens=cost.entries basis /></dd>
            {parts.map(part).collect_view()}
            <dt class="total">{say!("Total")}</dt>
            <dd class="total"><Count tokens=total basis /></dd>
        </dl>
    }
}

fn losers(entries: &BudgetRows) -> Option<impl IntoView + use<>> {
    let (arranged, all) = (SharedArrangement::get(), entries.short_of_room().count());
    let named = entries
        .short_of_room()
        .take(NAMED_LOSERS)
        .map(|it| qualified_link(&it.name, it.qualifier.as_deref(), &it.path))
        .collect_view();
    let list_all = move |_| arranged.change(|now| (now.troubled, now.filter) = (true, String::new()));
    (all > 0).then(|| {
        view! {
            <h2 class="small-heading">{say!("Who loses out")}</h2>
            <p class="losers">
                {named}
                <button class="small" hidden={all <= NAMED_LOSERS} on:click=list_all>{say!("List all {all}", all)}</button>
            </p>
        }
    })
}
