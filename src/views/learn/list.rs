//! The Learn view: every exercise, and which are done.

use leptos::prelude::*;
use skillpeek_views::learn::{Course, Exercise, Language};

use super::progress::{LanguageSwitch, is_done, language};
use crate::intake::exercises::{href, load_course};
use crate::ui::RichText;

#[component]
pub fn ExerciseList() -> impl IntoView {
    let (course, language) = (load_course(), language());
    let bilingual = move |en, ru| move || language.get().pick(en, ru);
    let content = move || {
        Some(match course.get()? {
            Ok(course) => listing(&course, language.get()),
            Err(trouble) => view! { <p role="alert" lang="en"><RichText text=trouble /></p> }.into_any(),
        })
    };
    view! {
        <section class="course" lang=move || language.get().id()>
            <div class="row">
                <h2>{bilingual("Learn to write skills", "Учимся писать навыки")}</h2>
                <LanguageSwitch language />
            </div>
            <p class="muted">
                {bilingual(
                    "Short exercises that check themselves as you type. Your work stays in this browser.",
                    "Короткие упражнения, которые проверяются, пока вы печатаете. Ваша работа остаётся в этом браузере.",
                )}
            </p>
            {content}
        </section>
    }
}

fn listing(course: &Course, language: Language) -> AnyView {
    let next = course.exercises.iter().position(|exercise| !is_done(&exercise.id));
    let card = |(at, exercise): (usize, &Exercise)| {
        let (state, status) = match (is_done(&exercise.id), next == Some(at)) {
            (true, _) => ("done", language.pick("✓ Done", "✓ Готово")),
            (_, true) if at == 0 => ("next", language.pick("Start here", "Начните здесь")),
            (_, true) => ("next", language.pick("Up next", "Следующее")),
            _ => ("", ""),
        };
        view! {
            <li class=state>
                <a data-testid="exercise" href=href(&exercise.id)>
                    <h3>{exercise.title.get(language).to_owned()}</h3>
                    <p><RichText text=exercise.summary.get(language) /></p>
                    <span>{format!("{} {}", exercise.plan.minutes, language.pick("min", "мин"))}</span>
                    <b>{status}</b>
                </a>
            </li>
        }
    };
    let mistakes = course
        .invalid
        .iter()
        .map(|mistake| view! { <p role="alert" lang="en"><RichText text=mistake.clone().on_its_own() /></p> });
    view! { {mistakes.collect_view()} <ol>{course.exercises.iter().enumerate().map(card).collect_view()}</ol> }
        .into_any()
}
