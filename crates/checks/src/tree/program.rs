//! Which files a program needs: those that it imports, sources or opens.

use skillpeek_harness::Skill;
use skillpeek_source::Folder;
use skillpeek_source::paths::{inside, parent};

use super::index::{Base, Index, Target};
use super::mention::{Form, Syntax};
use super::scan::mentions;

/// The scripts below one folder, such as a plugin's.
pub struct Programs<'a>(Index<'a>);

impl<'a> Programs<'a> {
    /// Looks no further than the folder of `home`.
    pub fn of(folder: &'a Folder, home: &'a Skill) -> Self {
        Self(Index::of(folder, home))
    }

    /// The whole paths of what the script at `path` names. A folder counts only if it lies beside the script, and a
    /// bare name only from there or from the top: elsewhere it is more likely the user's.
    pub fn named_by(&self, path: &str) -> Vec<&'a str> {
        let index = &self.0;
        let Some(script) = inside(index.root, path).and_then(|path| index.file(path)) else { return Vec::new() };
        let (path, file) = (index.entries[script].path, index.entries[script].file);
        let (syntax, dir) = (Syntax::of(path, file), parent(path));
        let Some(text) = file.text().filter(|_| matches!(syntax, Syntax::Python | Syntax::Script)) else {
            return Vec::new();
        };
        let mut named = Vec::new();
        for mention in mentions(file, syntax).iter().filter(|mention| index.prefilter.may_match(text, mention)) {
            let Some(found) = index.find(dir, text, mention) else { continue };
            let is_beside = |path: &str| !dir.is_empty() && inside(dir, path).is_some();
            match found.target {
                Target::File(module) if matches!(mention.form, Form::Module | Form::Member(_)) => {
                    named.extend(index.with_packages(module));
                }
                Target::File(file) if found.base != Base::Anywhere || is_beside(index.entries[file].path) => {
                    named.push(file);
                }
                Target::Folder(folder) if is_beside(&folder) => named.extend(index.under(&folder)),
                Target::Glob(pattern, files) if is_beside(&pattern) => named.extend(files),
                _ => {}
            }
        }
        named.into_iter().map(|file| index.entries[file].whole).collect()
    }
}
