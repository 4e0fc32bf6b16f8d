//! The sort order and the filters, which all the tabs share.

use leptos::prelude::*;
use skillpeek_views::library::Arrangement;

use crate::document::Workspace;
use crate::say::say;
use crate::ui::Toggle;

#[derive(Clone, Copy)]
pub struct SharedArrangement {
    workspace: Workspace,
    pub now: Memo<Arrangement>,
}

impl SharedArrangement {
    const KEY: &str = "library";

    pub fn provide(workspace: Workspace) {
        provide_context(Self { workspace, now: Memo::new(move |_| workspace.extra(Self::KEY)) });
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn change(self, change: impl FnOnce(&mut Arrangement)) {
        let mut arrangement = self.now.get_untracked();
        change(&mut arrangement);
        self.workspace.set_extra(Self::KEY, &arrangement);
    }

    /// A checkbox for one flag, ticked while the flag is `ticked`.
    pub fn toggle(self, label: String, flag: fn(&mut Arrangement) -> &mut bool, ticked: bool) -> impl IntoView {
        let on = Signal::derive(move || *flag(&mut self.now.get()) == ticked);
        view! { <Toggle label on on_change=move |on| self.change(|now| *flag(now) = on == ticked) /> }
    }
}

/// The filter and the "only problems" box, and then a tab's own controls.
#[component]
pub fn Toolbar(children: Children) -> impl IntoView {
    let arranged = SharedArrangement::get();
    view! {
        <div class="row toolbar">
            <input
                type="search"
                aria-label=say!("Filter by name or plugin")
                placeholder=say!("Name or plugin")
                prop:value=move || arranged.now.read().filter.clone()
                on:input=move |event| arranged.change(|now| now.filter = event_target_value(&event))
            />
            {arranged.toggle(say!("Only problems"), |now| &mut now.troubled, true)}
            {children()}
        </div>
    }
}
