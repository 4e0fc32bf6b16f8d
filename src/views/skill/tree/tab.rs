//! The Tree tab: the picture at full size, beside the tool for slimming.

use std::collections::BTreeSet;

use leptos::prelude::*;
use skillpeek_views::picture::tree::{self as picture, Options, Target};

use super::picture::TreePicture;
use super::slimming::SlimmingPanel;
use super::state::TreeState;
use crate::document::Workspace;
use crate::engine::Selection;
use crate::say::say;
use crate::ui::save_picture;
use crate::views::skill::files::SkillPicker;

#[component]
pub fn TreeTab(tree: TreeState) -> impl IntoView {
    let (workspace, selection, unfolded) = (Workspace::get(), Selection::get(), RwSignal::new(BTreeSet::new()));
    // Sections are known by their number, which means another once the outline has changed.
    let outline = Memo::new(move |_| {
        let lines =
            tree.read(|it| (it.skill.path.clone(), Vec::from_iter(it.sections.iter().map(|section| section.line))));
        (workspace.document_number.get(), lines)
    });
    let forget = move |_: &_, _: Option<&_>, _| {
        tree.picked.update(|picked| _ = picked.take_if(|it| matches!(it, Target::Section(_))));
        unfolded.write().clear();
    };
    Effect::watch(move || outline.track(), forget, false);
    on_cleanup(move || _ = tree.picked.try_set(None));
    let to_save = move |theme| {
        let options = Options { unfolded: unfolded.get(), ..Options::to_save(theme) };
        tree.read(|disclosure| picture::draw(disclosure, &options).0)
    };
    view! {
        <div class="tree-tab">
            <div class="row tools">
                <Show when=move || { selection.skill_count() > 1 }><SkillPicker /></Show>
                <button class="small" hidden=move || unfolded.read().is_empty() on:click=move |_| unfolded.write().clear()>
                    {say!("Fold up again")}
                </button>
                {save_picture("tree", to_save)}
            </div>
            <TreePicture tree is_small=false unfolded />
            <SlimmingPanel tree />
        </div>
    }
}
