//! Messages to the user, at most one for each topic.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

use crate::document::Workspace;
use crate::ui::RichText;

const NEWS_LASTS: Duration = Duration::from_secs(7);

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// The outcome of whatever the user did last.
    Action,
    /// What is needed to go on with that.
    Question,
    Saving,
    Worker,
    Vocabulary,
    /// Some of the page's own code did not load.
    Code,
}

/// Draws the means to answer it.
type Offer = Arc<dyn Fn() -> AnyView + Send + Sync>;

#[derive(Clone)]
struct Notice {
    topic: Topic,
    trouble: bool,
    text: String,
    offer: Option<Offer>,
}

#[derive(Clone, Copy)]
pub struct Notices(RwSignal<Vec<Notice>>);

impl Notices {
    pub fn new() -> Self {
        Self(RwSignal::new(Vec::new()))
    }

    /// Good news, which goes away by itself.
    pub fn tell(self, text: impl Into<String>) {
        let text = text.into();
        self.show(Notice { topic: Topic::Action, trouble: false, text: text.clone(), offer: None });
        set_timeout(move || self.0.write().retain(|notice| notice.text != text), NEWS_LASTS);
    }

    /// Trouble, which stays until it is dismissed.
    pub fn warn(self, text: impl ToString) {
        self.show(Notice { topic: Topic::Action, trouble: true, text: text.to_string(), offer: None });
    }

    /// A message with a button. On any topic but [`Topic::Action`] it is trouble.
    pub fn offer(self, topic: Topic, text: String, label: &'static str, act: impl Fn() + Send + Sync + 'static) {
        let act = Arc::new(act);
        let button = move || {
            let act = act.clone();
            let accept = move |_| {
                self.clear(topic);
                act();
            };
            view! { <button on:click=accept>{label}</button> }.into_any()
        };
        self.show(Notice { topic, trouble: topic != Topic::Action, text, offer: Some(Arc::new(button)) });
    }

    pub fn ask(self, text: &str, controls: impl Fn() -> AnyView + Send + Sync + 'static) {
        self.show(Notice {
            topic: Topic::Question,
            trouble: false,
            text: text.to_owned(),
            offer: Some(Arc::new(controls)),
        });
    }

    /// Code that did not load may belong to a release that has since been replaced, which only a reload mends.
    pub fn offer_reload(self, text: &str) {
        self.offer(Topic::Code, text.to_owned(), "Reload the page", || _ = location().reload());
    }

    pub fn clear(self, topic: Topic) {
        if self.0.read_untracked().iter().any(|notice| notice.topic == topic) {
            self.0.write().retain(|notice| notice.topic != topic);
        }
    }

    fn show(self, notice: Notice) {
        self.clear(notice.topic);
        self.0.write().push(notice);
    }
}

#[component]
pub fn NoticeList() -> impl IntoView {
    let notices = Workspace::get().notices;
    let toast = move |Notice { topic, trouble, text, offer }| {
        view! {
            <div class="toast" class:trouble=trouble role=if trouble { "alert" } else { "status" }>
                <p><RichText text /></p>
                {offer.map(|draw: Offer| draw())}
                <button class="plain" aria-label="Dismiss" on:click=move |_| notices.clear(topic)>"✕"</button>
            </div>
        }
    };
    view! { <div aria-live="polite">{move || notices.0.get().into_iter().map(toast).collect_view()}</div> }
}
