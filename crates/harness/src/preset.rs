//! What a folder's own config says of its set-up. The user's choices come before it, and lint reports its mistakes.

use std::sync::Arc;

use skillpeek_source::yaml::{self, Dialect, Value};
use skillpeek_source::{File, Folder, PerFile};

use crate::Placement;

#[derive(Default)]
pub struct Preset {
    pub placement: Option<Placement>,
    pub plugins: Vec<String>,
}

impl Preset {
    pub const FILE: &str = ".skillpeek.yaml";
    /// The first of these that is there is read.
    pub const FILES: [&str; 2] = [Self::FILE, ".skillpeek.yml"];

    pub fn file_in(folder: &Folder) -> Option<(&'static str, &File)> {
        Self::FILES.into_iter().find_map(|path| Some((path, folder.files.get(path)?)))
    }

    pub fn of(folder: &Folder) -> Arc<Self> {
        static READ: PerFile<Preset> = PerFile(|file, ()| {
            let text = file.text().unwrap_or_default().trim_start_matches('\u{feff}');
            let config = yaml::parse(text, Dialect::Author).unwrap_or_default();
            let plugins = match config.get("plugins") {
                None | Some(Value::Null) => Vec::new(),
                Some(names) => names.to_js_string().split(',').map(|name| name.trim().into()).collect(),
            };
            let named = |placement: &Placement| config.get("as").and_then(Value::as_str) == Some(placement.id());
            Preset { placement: Placement::ALL.into_iter().find(named), plugins }
        });
        Self::file_in(folder).map(|(_, file)| READ.of(file)).unwrap_or_default()
    }
}
