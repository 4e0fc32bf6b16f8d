//! Whether anything is still under way: `<body data-state>`, and the progress of long work.

use std::sync::Arc;

use leptos::prelude::*;
use skillpeek_source::sentence::Sentence;

#[derive(Clone, Copy)]
pub struct Activity {
    pending: StoredValue<usize>,
    pub progress: RwSignal<Option<Progress>>,
}

#[derive(Clone)]
pub struct Progress {
    pub label: Sentence,
    pub done: usize,
    pub total: Option<usize>,
    pub cancel: Arc<dyn Fn() + Send + Sync>,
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
    pub fn begin(self, label: Sentence, cancel: impl Fn() + Send + Sync + 'static) {
        self.progress.set(Some(Progress { label, done: 0, total: None, cancel: Arc::new(cancel) }));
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
