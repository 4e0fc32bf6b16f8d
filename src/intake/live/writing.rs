//! Each step of Save. It reads the file last thing before it replaces it, and stops if that is not as expected.

use skillpeek_exchange::live::{Hold, Save, Stage};
use skillpeek_source::paths::{ancestors, file_name, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

use crate::browser;
use crate::browser::disk::{Handle, Refused};
use crate::document::Unread;

enum Stop {
    Changed,
    NoBytes,
    Held(Hold),
    Refused(Refused),
}

impl From<Refused> for Stop {
    fn from(refused: Refused) -> Self {
        Self::Refused(refused)
    }
}

pub async fn carry_out(root: &Handle, save: &Save, unread: &Unread) -> Result<(), Sentence> {
    let done = match save {
        Save::Move { from, to, expected } => move_file(root, from, to, expected).await,
        Save::Remove { path, expected } => remove(root, path, expected).await,
        Save::Write { path, expected, file } => match unread.complete(file).await {
            Some(file) => write(root, path, expected.as_ref(), &file).await,
            None => Err(Stop::NoBytes),
        },
        Save::Hold { why, .. } => Err(Stop::Held(*why)),
    };
    let path = save.path();
    if done.is_err() && save.stage() == Stage::Add {
        remove_emptied(root, path).await;
    }
    done.map_err(|stop| match stop {
        Stop::Refused(Refused::Missing) if matches!(save, Save::Write { expected: None, .. }) => {
            t!("The browser cannot reach `{path}`, which may lie behind a symbolic link.", path)
        }
        Stop::Changed | Stop::Refused(Refused::Missing) => t!("`{path}` has changed on disk meanwhile.", path),
        Stop::NoBytes => t!("The content of `{path}` is no longer to be had. Add the file again.", path),
        Stop::Held(why) => why.explain(path),
        Stop::Refused(Refused::Denied | Refused::Unsupported) => {
            t!("The browser does not allow writing `{path}`.", path)
        }
        Stop::Refused(Refused::Name) => t!("The browser does not allow the name `{path}`.", path),
        Stop::Refused(Refused::Other(reason)) => t!("The browser could not write `{path}`: {reason}", path, reason),
    })
}

async fn write(root: &Handle, path: &str, expected: Option<&File>, file: &File) -> Result<(), Stop> {
    if expected.is_none() {
        check_free(root, path).await?;
    }
    let (handle, empty) = (root.file_at(path, expected.is_none()).await?, File::new(""));
    let replace = async {
        let (bytes, pending) = (file.bytes().ok_or(Stop::NoBytes)?, handle.begin_writing().await?);
        let fill = async {
            pending.write(bytes).await?;
            check(&handle, expected.unwrap_or(&empty)).await
        };
        if let Err(stop) = fill.await {
            pending.abort().await;
            return Err(stop);
        }
        Ok(pending.close().await?)
    };
    let done = replace.await;
    if done.is_err() && expected.is_none() {
        _ = remove(root, path, &empty).await;
    }
    done
}

async fn remove(root: &Handle, path: &str, expected: &File) -> Result<(), Stop> {
    check(&root.file_at(path, false).await?, expected).await?;
    root.remove(path).await?;
    remove_emptied(root, path).await;
    Ok(())
}

async fn move_file(root: &Handle, from: &str, to: &str, expected: &File) -> Result<(), Stop> {
    let handle = root.file_at(from, false).await?;
    check(&handle, expected).await?;
    let go = async |to: &str| -> Result<(), Stop> {
        check_free(root, to).await?;
        Ok(handle.move_to(&root.folder_at(parent(to), true).await?, file_name(to)).await?)
    };
    // On a disk that ignores case, `SKILL.md` is free only once `skill.md` has stepped aside.
    let is_aside = from.to_lowercase() == to.to_lowercase() && go(&format!("{from}.moving")).await.is_ok();
    match go(to).await {
        Ok(()) => remove_emptied(root, from).await,
        Err(stop) if is_aside => return go(from).await.and(Err(stop)),
        // Not every browser can move a file. Any other refusal may be the user's, whom Chromium asks about a script.
        Err(Stop::Refused(Refused::Unsupported)) if expected.bytes().is_some() => {
            write(root, to, None, expected).await?;
            remove(root, from, expected).await?;
        }
        Err(stop) => return Err(stop),
    }
    Ok(())
}

/// The folders above `path` that now hold nothing, as git would.
async fn remove_emptied(root: &Handle, path: &str) {
    for dir in ancestors(path).filter(|dir| !dir.is_empty()) {
        if root.remove(dir).await.is_err() {
            break;
        }
    }
}

async fn check(handle: &Handle, expected: &File) -> Result<(), Stop> {
    let now = handle.snapshot().await?;
    let is_same = match expected.bytes() {
        _ if now.size() as u64 != expected.size() => false,
        Some(bytes) => browser::read(&now).await.as_deref() == Some(bytes),
        None => true,
    };
    if is_same { Ok(()) } else { Err(Stop::Changed) }
}

async fn check_free(root: &Handle, path: &str) -> Result<(), Stop> {
    match root.file_at(path, false).await {
        Ok(_) => Err(Stop::Changed),
        Err(Refused::Missing) => Ok(()),
        Err(refused) => Err(refused.into()),
    }
}
