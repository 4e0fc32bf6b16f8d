//! What the tabs' lists have in common.

use leptos::prelude::*;

use crate::document::Workspace;
use crate::say::say;

/// How many more flows or subagents each "Show more" brings.
pub const AT_A_TIME: usize = 40;

/// A name that opens its file.
pub fn file_link(name: &str, path: &str) -> AnyView {
    let (workspace, path) = (Workspace::get(), path.to_owned());
    view! { <button class="link" title=path.clone() on:click=move |_| workspace.show(&path, None)><span class="two-lines">{name.to_owned()}</span></button> }
        .into_any()
}

/// The same, with what tells it from the others of that name.
pub fn qualified_link(name: &str, qualifier: Option<&str>, path: &str) -> AnyView {
    let qualifier =
        qualifier.map(|it| view! { " " <span class="qualifier" title=it.to_owned()>{it.to_owned()}</span> });
    view! { <span class="qualified">{file_link(name, path)} {qualifier}</span> }.into_any()
}

/// A list of `total` things of which only the first `most` are asked for.
#[component]
pub fn ShowMore(most: RwSignal<usize>, total: Signal<usize>) -> impl IntoView {
    view! {
        <button class="show-more" hidden={move || total.get() <= most.get()} on:click=move |_| *most.write() += AT_A_TIME>
            {move || say!("Show more ({left} left)", left = total.get().saturating_sub(most.get()))}
        </button>
    }
}

/// A heading wherever the plugin changes in a list that is in order of plugin.
pub fn plugin_heading(last: &mut Option<String>, plugin: &Option<String>) -> Option<impl IntoView + use<>> {
    let is_new = std::mem::replace(last, plugin.clone()) != *plugin;
    is_new.then(|| view! { <h2 class="plugin">{plugin_title(plugin.clone())}</h2> })
}

pub fn plugin_title(plugin: Option<String>) -> String {
    plugin.unwrap_or_else(|| say!("In no plugin"))
}
