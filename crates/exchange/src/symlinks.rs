//! Following symbolic links as an archive or Git stores them: as files that hold the path of their target.

use skillpeek_source::limits::{self, OverLimit};
use skillpeek_source::paths::{inside, join, parent};
use skillpeek_source::{File, Folder};

/// Linux gives up after as many.
const MOST_LINKS_IN_A_PATH: usize = 40;

/// A file as it would appear on a disk.
pub struct Resolved<'a> {
    /// Relative to the folder asked for.
    pub path: String,
    /// Where its bytes are stored.
    pub source: &'a str,
    pub file: File,
}

/// Every file below `dir`. A link that dangles, loops or leaves `stored` is left out; an unread one stays as it is.
pub fn resolve<'a>(stored: &'a Folder, dir: &str) -> Result<Vec<Resolved<'a>>, OverLimit> {
    let mut walk = Walk { stored, followed: Vec::new(), found: Vec::new(), steps: 0 };
    walk.enter(dir, "")?;
    Ok(walk.found)
}

struct Walk<'a> {
    stored: &'a Folder,
    /// The links that led to the current folder.
    followed: Vec<&'a str>,
    found: Vec<Resolved<'a>>,
    steps: usize,
}

impl<'a> Walk<'a> {
    fn enter(&mut self, dir: &str, shown_as: &str) -> Result<(), OverLimit> {
        for (source, file) in self.stored.under(dir) {
            self.steps += 1;
            if self.steps > limits::FILES {
                return Err(OverLimit::Files);
            }
            let path = join(shown_as, inside(dir, source).unwrap_or(source));
            if target_of(file).is_none() {
                self.found.push(Resolved { path, source, file: file.clone() });
            } else if let Some(target) = real_path(self.stored, source) {
                self.follow(source, &target, path)?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, link: &'a str, target: &str, path: String) -> Result<(), OverLimit> {
        if let Some((source, file)) = self.stored.files.get_key_value(target) {
            let mut file = file.clone();
            file.symlink = true;
            self.found.push(Resolved { path, source, file });
            return Ok(());
        }
        self.followed.push(link);
        let loops = self.followed.iter().any(|link| inside(target, link).is_some());
        if !loops && self.followed.len() <= MOST_LINKS_IN_A_PATH {
            self.enter(target, &path)?;
        }
        self.followed.pop();
        Ok(())
    }
}

fn target_of(file: &File) -> Option<&str> {
    /// `PATH_MAX`: no system stores a longer target.
    const LONGEST: u64 = 4096;
    if file.symlink && file.size() <= LONGEST { file.text() } else { None }
}

fn real_path(stored: &Folder, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = path.rsplit('/').collect();
    let (mut real, mut links) = (String::new(), 0);
    while let Some(part) = parts.pop() {
        match part {
            "" | "." => {}
            ".." if real.is_empty() => return None,
            ".." => real.truncate(parent(&real).len()),
            _ => {
                let next = join(&real, part);
                match stored.files.get(&next).and_then(target_of) {
                    Some(target) if target.starts_with('/') || links == MOST_LINKS_IN_A_PATH => return None,
                    Some(target) => {
                        links += 1;
                        parts.extend(target.rsplit('/'));
                    }
                    None => real = next,
                }
            }
        }
    }
    Some(real)
}
