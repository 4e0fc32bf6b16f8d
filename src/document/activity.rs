//! Whether anything is still under way: `<body data-state>`, and the progress of long work.

use std::sync::Arc;

use leptos::prelude::*;
use skillpeek_source::format::thousands;

use crate::document::Workspace;

#[derive(Clone, Copy)]
pub struct Activity {
    pending: StoredValue<usize>,
    progress: RwSignal<Option<Progress>>,
}

#[derive(Clone)]
struct Progress {
    label: String,
    done: usize,
    total: Option<usize>,
    cancel: Arc<dyn Fn() + Send + Sync>,
}

/// The page counts as working for as long as one of these lives.
pub struct Working(Activity);

impl Activity {
    pub fn new() -> Self {
        Self { pending: StoredValue::new(0), progress: RwSignal::new(None) }
    }

    pub fn working(self) -> Working {
        self.pending.update_value(|pending| *pending += 1);
        set_state("working");
        Working(self)
    }

    /// The bar fades in only if the work lasts, so this may be called for any work that can be long.
    pub fn begin(self, label: &str, cancel: impl Fn() + Send + Sync + 'static) {
        self.progress.set(Some(Progress { label: label.to_owned(), done: 0, total: None, cancel: Arc::new(cancel) }));
    }

    pub fn advance(self, done: usize, total: Option<usize>) {
        if let Some(progress) = self.progress.write().as_mut() {
            (progress.done, progress.total) = (done, total);
        }
    }

    pub fn end(self) {
        self.progress.set(None);
    }
}

impl Drop for Working {
    fn drop(&mut self) {
        let pending = self.0.pending;
        pending.update_value(|pending| *pending -= 1);
        // By the next task the results are rendered, and any work that they set off has begun.
        set_timeout(
            move || {
                if pending.get_value() == 0 {
                    set_state("ready");
                }
            },
            std::time::Duration::ZERO,
        );
    }
}

fn set_state(state: &str) {
    let body = gloo::utils::body();
    if body.get_attribute("data-state").as_deref() != Some(state) {
        _ = body.set_attribute("data-state", state);
    }
}

#[component]
pub fn ProgressBar() -> impl IntoView {
    let progress = Workspace::get().activity.progress;
    move || {
        progress.get().map(|Progress { label, done, total, cancel }| {
            let count = match total {
                Some(total) => format!("{} of {}", thousands(done), thousands(total)),
                None if done > 0 => thousands(done),
                None => String::new(),
            };
            view! {
                <div class="toast slow" role="status">
                    <p>{label.clone()} "… " <span class="muted" aria-hidden="true">{count}</span></p>
                    <progress aria-label=label max=total value=total.map(|_| done)></progress>
                    <button on:click=move |_| cancel()>"Cancel"</button>
                </div>
            }
        })
    }
}
