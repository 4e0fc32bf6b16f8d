//! What is on screen, apart from the files.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skillpeek_harness::{Harness, Settings};

/// Links and drafts store this, so a field may be added but never renamed. An empty string is the page's default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewState {
    pub view: String,
    pub tab: String,
    /// The selected skill, by the path of its main file.
    pub skill: Option<String>,
    /// The file in the editor.
    pub file: Option<String>,
    pub harness: Harness,
    pub exercise: Option<String>,
    pub settings: Settings,
    /// Whatever else a view wants restored, under a key of its own: `view`, or `view:path` if it is about one file.
    pub extras: BTreeMap<String, String>,
}

impl ViewState {
    /// Follows files that have moved. What `moved` gives no new path for is forgotten.
    pub fn move_paths(&mut self, moved: &dyn Fn(&str) -> Option<String>) {
        for path in [&mut self.skill, &mut self.file] {
            *path = path.as_deref().and_then(moved);
        }
        let Settings { often_used, switched_off, manual_only, switched_on, .. } = &mut self.settings;
        for paths in [often_used, switched_off, manual_only, switched_on] {
            for path in std::mem::take(paths) {
                paths.extend(moved(&path));
            }
        }
        for (key, value) in std::mem::take(&mut self.extras) {
            let key = match key.split_once(':') {
                Some((view, path)) => moved(path).map(|path| format!("{view}:{path}")),
                None => Some(key),
            };
            self.extras.extend(key.map(|key| (key, value)));
        }
    }
}
