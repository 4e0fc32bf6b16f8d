//! Before you install: plain facts about a stranger's skill.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::audit::{self, Audit, Fact, Group};
use skillpeek_source::format::thousands;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use crate::engine::{Focus, Question, Selection, ask};
use crate::say::say;
use crate::ui::SourceLink;

#[derive(Serialize, Deserialize)]
pub struct AuditSkill(Focus);

impl Question for AuditSkill {
    type Answer = Option<Audit>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        self.0.skill(analysis).map(|skill| audit::audit(analysis, skill))
    }
}

#[component]
pub fn AuditTab() -> impl IntoView {
    let focus = Selection::get().focus;
    let audit = ask(move || Some(AuditSkill(focus.get())));
    move || {
        let Audit { groups } = (*audit.get()?).clone()?;
        let (found, absent): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.total > 0);
        let absent = absent.iter().filter(|it| it.kind != skillpeek_checks::audit::FactKind::Unread);
        let absent = Sentence::list(absent.map(|group| t!("“{heading}”", heading = group.kind.title())));
        Some(view! {
            <p class="muted">{say!("What this skill can do and what it names. These are facts to read, not a verdict that it is safe.")}</p>
            {found.into_iter().map(group).collect_view()}
            {(!absent.is_empty()).then(|| view! { <p class="aside">{say!("Nothing was found under {headings}.", headings = absent)}</p> })}
        })
    }
}

fn group(Group { kind, facts, total }: Group) -> impl IntoView {
    let rest = (total > facts.len())
        .then(|| view! { <li class="muted">{say!("and {others} more", others = total - facts.len())}</li> });
    let fact = |Fact { path, span, line, excerpt, note, .. }| {
        view! { <li><SourceLink path span line /> " " <code>{excerpt}</code> " " <span class="muted">{note.to_string()}</span></li> }
    };
    view! {
        <section class="audit">
            <h2>{kind.title().to_string()} " " <span class="tag">{thousands(total)}</span></h2>
            <p class="muted">{kind.explanation().to_string()}</p>
            <ul>{facts.into_iter().map(fact).collect_view()} {rest}</ul>
        </section>
    }
}
