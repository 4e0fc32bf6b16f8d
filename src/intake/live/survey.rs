//! What a live folder holds. After the first look only a few of its folders are listed at a time.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::rc::Rc;

use futures_util::{StreamExt, stream};
use skillpeek_exchange::intake::Search;
use skillpeek_source::Folder;
use skillpeek_source::limits::{self, OverLimit};
use skillpeek_source::paths::{ancestors, file_name, inside, join, parent};

use crate::browser::disk::{Handle, Observer, Refused, Report};
use crate::intake::local::Listed;
use crate::intake::tracked::Tracked;

const AT_ONCE: usize = 64;
/// How many files and folders one turn looks at, beside those that there is a reason to.
const ENTRIES_A_TURN: usize = 200;
/// Where the browser reports changes, the turns only catch what it misses, as on a network drive.
const LOOKS_A_TURN_IF_OBSERVED: usize = 10;

pub struct Survey {
    pub root: Handle,
    /// By path. The top is the empty one.
    folders: BTreeMap<String, Listing>,
    search: Search,
    reports: Rc<RefCell<Vec<Report>>>,
    observer: Option<Observer>,
    /// The folders that the next look lists.
    due: BTreeSet<String>,
    last_in_turn: String,
    looks: usize,
}

struct Listing {
    handle: Handle,
    files: BTreeMap<String, Rc<Tracked>>,
    /// Also those that are not looked into.
    folders: BTreeSet<String>,
}

pub enum Stopped {
    Refused(Refused),
    TooLarge(OverLimit),
}

impl Listing {
    fn of(handle: Handle) -> Self {
        Self { handle, files: BTreeMap::new(), folders: BTreeSet::new() }
    }

    fn len(&self) -> usize {
        self.files.len() + self.folders.len()
    }
}

impl Survey {
    pub async fn new(root: Handle) -> Self {
        let reports = Rc::<RefCell<Vec<Report>>>::default();
        let heard = reports.clone();
        let observer = root.observe(move |report| heard.borrow_mut().push(report)).await;
        let (folders, due) = ([(String::new(), Listing::of(root.clone()))].into(), [String::new()].into());
        Self { root, folders, search: Search::default(), reports, observer, due, last_in_turn: String::new(), looks: 0 }
    }

    pub fn files(&self) -> Vec<(String, Listed)> {
        let files = self.folders.values().flat_map(|listing| &listing.files);
        files.map(|(path, tracked)| (path.clone(), Listed::Live(tracked.clone()))).collect()
    }

    pub fn folders(&self) -> Vec<String> {
        self.folders.keys().filter(|path| !path.is_empty()).cloned().collect()
    }

    /// Has the next look list the folder that holds `path`, or the nearest above it that is known.
    pub fn attend_to(&mut self, path: &str) {
        let nearest = ancestors(path).find(|dir| self.folders.contains_key(*dir));
        self.due.insert(nearest.unwrap_or_default().to_owned());
    }

    /// The same, and the file is read again whatever its size and time.
    pub fn doubt(&mut self, path: &str) {
        self.attend_to(path);
        self.folders.get(parent(path)).and_then(|listing| listing.files.get(path)).inspect(|file| file.forget());
    }

    /// Whether anything has changed.
    pub async fn look(&mut self, progress: &dyn Fn(usize)) -> Result<bool, Stopped> {
        self.hear_reports();
        self.take_turn();
        let (mut level, mut has_changed) = (Vec::from_iter(std::mem::take(&mut self.due)), false);
        let mut entries = self.folders.values().map(Listing::len).sum::<usize>();
        while !level.is_empty() {
            let known = level.drain(..).filter_map(|dir| Some((self.folders.get(&dir)?.handle.clone(), dir)));
            let list = async |(handle, dir): (Handle, String)| (handle.children().await, dir);
            let mut listings = stream::iter(Vec::from_iter(known)).map(list).buffer_unordered(AT_ONCE);
            let mut files = Vec::new();
            while let Some((children, dir)) = listings.next().await {
                let children = match children {
                    Ok(children) => children,
                    Err(refused) if dir.is_empty() => return Err(Stopped::Refused(refused)),
                    Err(Refused::Missing) => {
                        level.push(parent(&dir).to_owned());
                        Vec::new()
                    }
                    // What cannot be listed just now is not therefore deleted.
                    Err(_) => continue,
                };
                let before = self.folders.get(&dir).map_or(0, Listing::len);
                entries = (entries + children.len()).saturating_sub(before);
                if entries > limits::ENTRIES {
                    return Err(Stopped::TooLarge(OverLimit::Entries(dir)));
                }
                has_changed |= self.relist(&dir, children, &mut level);
                files.extend(self.folders.get(&dir).into_iter().flat_map(|listing| listing.files.values().cloned()));
            }
            progress(entries);
            let mut checks = stream::iter(&files).map(|file| file.has_changed()).buffer_unordered(AT_ONCE);
            while let Some(changed) = checks.next().await {
                has_changed |= changed;
            }
        }
        Ok(has_changed)
    }

    /// Whether a file has come or gone. New folders are added to `to_list`.
    fn relist(&mut self, dir: &str, children: Vec<Handle>, to_list: &mut Vec<String>) -> bool {
        let Some(mut old) = self.folders.remove(dir) else { return false };
        let (mut new, mut has_changed) = (Listing::of(old.handle), false);
        let named = children.into_iter().map(|child| (join(dir, &child.name()), child));
        let (folders, files): (Vec<_>, Vec<_>) =
            named.filter(|(path, _)| !is_passed_over(path)).partition(|(_, child)| child.is_folder());
        for (path, handle) in files {
            self.search.saw(&path);
            let known = old.files.remove(&path);
            has_changed |= known.is_none();
            new.files.insert(path, known.unwrap_or_else(|| Rc::new(Tracked::new(handle))));
        }
        for (path, handle) in folders {
            let is_near = path.matches('/').count() < limits::SEARCH_DEPTH;
            if !old.folders.remove(&path) && is_near && self.search.enters(&path) {
                self.folders.insert(path.clone(), Listing::of(handle));
                to_list.push(path.clone());
            }
            new.folders.insert(path);
        }
        for gone in &old.folders {
            self.at_or_below(gone).iter().for_each(|path| _ = self.folders.remove(path));
        }
        self.folders.insert(dir.to_owned(), new);
        has_changed || !old.files.is_empty() || !old.folders.is_empty()
    }

    fn at_or_below(&self, dir: &str) -> Vec<String> {
        let near = self.folders.range(dir.to_owned()..).map(|(path, _)| path).take_while(|path| path.starts_with(dir));
        near.filter(|path| *path == dir || inside(dir, path).is_some()).cloned().collect()
    }

    fn hear_reports(&mut self) {
        for report in self.reports.take() {
            match report {
                Report::Ended => self.observer = None,
                Report::Modified(path) | Report::Replaced(path) if is_passed_over(&path) => {}
                Report::Modified(path) => self.attend_to(&path),
                Report::Replaced(path) => {
                    self.attend_to(&path);
                    self.due.extend(self.at_or_below(&path));
                }
            }
        }
    }

    fn take_turn(&mut self) {
        self.looks += 1;
        if self.observer.is_some() && !self.looks.is_multiple_of(LOOKS_A_TURN_IF_OBSERVED) {
            return;
        }
        let (last, mut entries) = (self.last_in_turn.clone(), 0);
        let later = self.folders.range::<String, _>((Bound::Excluded(&last), Bound::Unbounded));
        for (dir, listing) in later.chain(self.folders.range::<String, _>(..=&last)) {
            self.due.insert(dir.clone());
            self.last_in_turn.clone_from(dir);
            entries += 1 + listing.len();
            if entries >= ENTRIES_A_TURN {
                break;
            }
        }
    }
}

/// Beside what is never taken in, the files that Chromium and Vim keep while they write or edit one.
fn is_passed_over(path: &str) -> bool {
    let name = file_name(path);
    Folder::skips(path) || name.ends_with(".crswap") || name.starts_with('.') && name.ends_with(".swp")
}
