//! The graph, as nested lists that CSS draws as trees. A screen reader hears the same lists.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::wiring::{EdgeKind, Node, NodeKind};
use skillpeek_harness::meter::Basis;
use skillpeek_views::library::{self, Arrangement, FlowEdge, FlowNode, Flows};

use super::arrangement::{SharedArrangement, Toolbar};
use super::lists::{AT_A_TIME, ShowMore, file_link, plugin_heading};
use crate::document::Workspace;
use crate::engine::{Question, ask};
use crate::say::say;
use crate::ui::{Count, Fold, RichText, say_with};

#[derive(Serialize, Deserialize)]
pub struct DrawFlows(Arrangement, usize);

impl Question for DrawFlows {
    type Answer = Flows;

    fn answer(self, analysis: &Analysis) -> Flows {
        library::flows(analysis, &self.0, self.1)
    }
}

#[component]
pub fn GraphTab() -> impl IntoView {
    let (arranged, most) = (SharedArrangement::get(), RwSignal::new(AT_A_TIME));
    let flows = ask(move || Some(DrawFlows(arranged.now.get(), most.get())));
    let total = Signal::derive(move || flows.get().map_or(0, |flows| flows.total));
    let summary =
        move || Some(say!(flows.get()?.total => "{count} flow in Claude Code" | "{count} flows in Claude Code"));
    let lone = Memo::new(move |_| flows.get().map(|flows| flows.unconnected.clone()).unwrap_or_default());
    let lone_count = Memo::new(move |_| lone.read().len());
    let lone_links = move || {
        let link = |node: &Node| Some(view! { <li>{file_link(&node.label(), node.path.as_ref()?)}</li> });
        lone.read().iter().filter_map(link).collect_view()
    };
    let unconnected = move || {
        let title = say!("Not connected to anything: {unconnected}", unconnected = lone_count.get());
        (lone_count.get() > 0).then(|| view! { <Fold title><ul class="names">{lone_links}</ul></Fold> })
    };
    let key = move || match total.get() {
        0 => say!("A flow appears when a command, a subagent or a skill names another."),
        _ => say!(
            "Each frame is a context window. A preloaded skill is in its subagent's from the start, an invoked one lands \
             in its caller's when needed, and a forked one gets its own."
        ),
    };
    let drawn = move || {
        let (flows, mut plugin) = (flows.get()?, None);
        let flow = |start: &FlowNode| {
            view! {
                {plugin_heading(&mut plugin, &start.node.plugin)}
                <div class="flow" role="group" aria-label=start.label.clone()>
                    <p class="small-heading">{say!("Main conversation")}</p>
                    {step(start, flows.basis)}
                </div>
            }
        };
        Some(flows.shown.iter().map(flow).collect_view())
    };
    view! {
        <div class="listing">
            <Toolbar>
                {arranged.toggle(say!("Mentions"), |now| &mut now.calls_only, false)}
                <p class="muted grow" role="status">{summary}</p>
            </Toolbar>
            <div class="flows" role="group" aria-label=say!("Flows") tabindex="0">
                <p class="muted">{key}</p>
                {unconnected}
                {drawn}
                <ShowMore most total />
            </div>
        </div>
    }
}

fn step(at: &FlowNode, basis: Basis) -> AnyView {
    let fault = at.edge.as_ref().and_then(|link| link.fault.as_ref());
    let about = match (fault, at.tokens) {
        (Some(fault), _) => view! { <span class="bad">"✗ " <RichText text=fault.message() /></span> }.into_any(),
        (_, Some(tokens)) => say_with!("{figure} tokens", figure = view! { <Count tokens basis /> }).into_any(),
        _ => say!("built in").into_any(),
    };
    let branch = |next: &FlowNode| {
        let link = next.edge.clone()?;
        let class = edge_class(link.kind);
        Some(view! { <li class=class>{edge(link)} {step(next, basis)}</li> })
    };
    let mentions = (!at.mentions.is_empty()).then(|| {
        let names = at.mentions.iter().map(|next| view! { {name(next)} " " }).collect_view();
        view! { <li class="mentions"><span class="edge">{say!("mentions")}</span> " " <p>{names}</p></li> }
    });
    let more = (at.left_out > 0).then(|| (" · ", say!("leads on to {others}", others = at.left_out)));
    let has_branches = mentions.is_some() || !at.children.is_empty();
    let branches =
        has_branches.then(|| view! { <ul>{at.children.iter().filter_map(branch).collect_view()} {mentions}</ul> });
    view! {
        <div class="step" class:own-window=at.opens_window>
            {at.opens_window.then(|| view! { <p class="small-heading">{say!("Own window")}</p> })}
            <p class="node" class:command=at.node.kind == NodeKind::Command class:broken=fault.is_some()>
                {name(at)}
                " "
                <small>{at.node.kind.label().to_string()} " · " {about} {more}</small>
            </p>
            {branches}
        </div>
    }
    .into_any()
}

fn name(step: &FlowNode) -> AnyView {
    match &step.node.path {
        Some(path) => file_link(&step.label, path),
        None => view! { <span>{step.label.clone()}</span> }.into_any(),
    }
}

/// It leads to the words that make the connection.
fn edge(FlowEdge { label, path, span, .. }: FlowEdge) -> impl IntoView {
    let (workspace, about) = (Workspace::get(), say!("Show where {path} says so", path));
    view! { <button class="edge link" title=about on:click=move |_| workspace.show(&path, Some(span.clone()))>{label.to_string()}</button> }
}

fn edge_class(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Preloads => "preloads",
        EdgeKind::Invokes => "invokes",
        EdgeKind::Delegates | EdgeKind::Forks | EdgeKind::Mentions => "",
    }
}
