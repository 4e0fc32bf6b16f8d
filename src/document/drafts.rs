//! Listing, loading, saving and deleting drafts.

use std::collections::HashMap;

use futures_util::future::LocalBoxFuture;
use idb::TransactionMode::{ReadOnly, ReadWrite};
use js_sys::{Array, Uint8Array};
use skillpeek_exchange::draft::{Head, add_file, encode_file};
use skillpeek_exchange::work::Work;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, limits, t};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use super::draft_slot::{DraftSlot, Stored};
use super::model::{Document, Origin};
use super::store::{Store, Unavailable, records_of};
use super::unread::{Unread, UnreadSource};
use crate::browser::disk::Handle;
use crate::browser::on_demand;

/// With a number, the name of the record that holds an unread file's bytes.
const BLOB: &str = "/blob/";
const BLOBS_AT_ONCE: usize = 32;

/// Keys and heads, the newest first.
pub async fn list() -> Vec<(String, Head)> {
    let read = async || -> Result<_, Unavailable> {
        let heads = Store::open(ReadOnly).await?.heads;
        Ok(heads.get_all_keys(None, None)?.await?.into_iter().zip(heads.get_all(None, None)?.await?))
    };
    let decode = |(key, head): (JsValue, JsValue)| Some((key.as_string()?, Head::decode(&head.as_string()?).ok()?));
    let mut drafts: Vec<_> = read().await.into_iter().flatten().filter_map(decode).collect();
    drafts.sort_unstable_by_key(|(_, head)| std::cmp::Reverse(head.saved_at));
    drafts
}

pub async fn load(key: String) -> Result<Document, Sentence> {
    let unreadable = |Unavailable| t!("That draft could not be read from this browser's storage.");
    // A reload of an example asks too, and should not wait for code that it will not use.
    let exists = async || Store::open(ReadOnly).await?.head(&key).await?.ok_or(Unavailable);
    exists().await.map_err(unreadable)?;
    let read = on_demand!(panes, |key| Box::pin(self::read(key)) => fn(String) -> LocalBoxFuture<'static, Result<Document, Unavailable>>);
    read.await?(key).await.map_err(unreadable)
}

/// The folder on the disk that a draft follows. It is a record apart, so that the draft opens whatever becomes of it.
pub async fn live_folder(key: &str) -> Option<Handle> {
    Store::open(ReadOnly).await.ok()?.files.get(live_record(key)).ok()?.await.ok()?.map(Handle)
}

fn live_record(key: &str) -> JsValue {
    format!("{key}:live").into()
}

async fn read(key: String) -> Result<Document, Unavailable> {
    let store = Store::open(ReadOnly).await?;
    let head = store.head(&key).await?.ok_or(Unavailable)?;
    let keys = store.files.get_all_keys(Some(records_of(&key)?), None)?.await?;
    let names = keys.iter().map(|whole| whole.as_string().unwrap_or_default().split_off(key.len() + 1));
    let values: HashMap<String, JsValue> =
        names.zip(store.files.get_all(Some(records_of(&key)?), None)?.await?).collect();

    let (mut records, unread, mut blobs) = (head.folder(), Unread::default(), HashMap::new());
    // The folder, its first state and its history may each hold one unread file, which must stay one.
    let mut by_source = HashMap::<String, File>::new();
    for (name, value) in values.iter().filter(|(name, _)| !name.starts_with(BLOB)) {
        let record: &Array = value.unchecked_ref();
        let mut file = add_file(&mut records, name, &record.get(0).unchecked_into::<Uint8Array>().to_vec())?;
        let (url, number) = (record.get(1).as_string(), record.get(1).as_f64().map(|number| number as u32));
        let blob_name = number.map(|number| format!("{BLOB}{number}"));
        if let Some(source) = url.as_ref().or(blob_name.as_ref()) {
            file = by_source.entry(source.clone()).or_insert(file).clone();
            records.files.insert(name.clone(), file.clone());
        }
        blobs.extend(number.map(|number| (file.identity(), number)));
        // Version 1 has the blob itself in the record.
        let blob = blob_name.and_then(|name| values.get(&name).cloned()).unwrap_or(record.get(1));
        if let Some(source) = url.map(UnreadSource::Url).or(blob.dyn_into().ok().map(UnreadSource::Blob)) {
            unread.note(&file, source);
        }
    }
    let work = Work::restore(&head, records);
    let Work { folder, opened, history } = work.clone();
    let Head { state, edited: edited_earlier, provenance, untouched, is_copy, .. } = head.clone();
    let (draft, live) = (DraftSlot::default(), if head.is_live { live_folder(&key).await } else { None });
    draft.0.replace(Stored { key, head: Some(head), work, blobs, is_copy, due: false, failed: false });
    let origin =
        Origin { opened, edited_earlier, provenance, kept: !untouched, draft, unread, live, ..Origin::default() };
    Ok(Document { folder, history, state, origin })
}

/// Writes what has changed, all or none. Gives the unread files that are new to the draft, for [`save_blobs`].
pub(super) async fn save(document: Document) -> Result<Vec<(u32, Blob)>, Unavailable> {
    let Document { folder, history, state, origin } = document;
    let Origin { opened, edited_earlier: edited, provenance, kept, draft: DraftSlot(stored), unread, live, .. } =
        origin;
    let work = Work { folder, opened, history };
    let (steps, done) = work.steps();
    let mut head = Head { state, edited, provenance, untouched: !kept, steps, done, ..Head::of(&work.folder) };
    head.is_live = live.is_some();

    let (store, key) = (Store::open(ReadWrite).await?, stored.borrow().key.clone());
    let in_store = store.head(&key).await?;
    let Some(updates) = plan(&mut stored.borrow_mut(), in_store, &work, &mut head) else { return Ok(Vec::new()) };
    let (key, mut blobs, mut new_blobs) = (stored.borrow().key.clone(), stored.borrow().blobs.clone(), Vec::new());
    let mut source_of = |file: &File| match unread.source(file) {
        Some(UnreadSource::Url(url)) => url.into(),
        Some(UnreadSource::Blob(blob)) => JsValue::from(*blobs.entry(file.identity()).or_insert_with(|| {
            head.blobs += 1;
            new_blobs.push((head.blobs, blob));
            head.blobs
        })),
        None => blobs.get(&file.identity()).map_or(JsValue::NULL, |number| (*number).into()),
    };
    let mut record = |file: File| Array::of2(&Uint8Array::from(encode_file(&file).as_slice()), &source_of(&file));
    let records: Vec<_> = updates.into_iter().map(|(name, file)| (name, file.map(&mut record))).collect();
    let was_live = stored.borrow().head.as_ref().is_some_and(|last| last.is_live);
    let write = |store: &Store| {
        match (&live, was_live) {
            (Some(Handle(folder)), false) => store.files.put(folder, Some(&live_record(&key))).map(drop)?,
            (None, true) => store.files.delete(live_record(&key)).map(drop)?,
            _ => {}
        }
        for (name, record) in &records {
            let name = JsValue::from(format!("{key}/{name}"));
            match record {
                Some(record) => store.files.put(record, Some(&name)).map(drop)?,
                None => store.files.delete(name).map(drop)?,
            }
        }
        store.heads.put(&head.encode().into(), Some(&key.as_str().into())).map(drop)
    };
    store.commit(write).await?;
    let stored = &mut *stored.borrow_mut();
    (stored.head, stored.work, stored.blobs) = (Some(head), work, blobs);
    Ok(new_blobs)
}

/// What to write, and the rest of `head`. `saved_at` moves only with real work. If another tab has moved it, this one
/// goes on with a copy.
fn plan(
    stored: &mut Stored,
    in_store: Option<Head>,
    work: &Work,
    head: &mut Head,
) -> Option<Vec<(String, Option<File>)>> {
    let mut updates = work.updates(&stored.work);
    let only_looked = updates.is_empty() && stored.head.as_ref().is_some_and(|last| head.is_a_view_of(last));
    let last = stored.head.as_ref().map(|last| last.saved_at);
    if in_store.as_ref().map(|it| it.saved_at) != last {
        match in_store {
            _ if only_looked => return None,
            // All that it has is on the disk.
            Some(_) if head.is_live && work.folder == work.opened => return None,
            Some(_) => stored.fork(),
            None => stored.empty(),
        }
        updates = work.updates(&stored.work);
    }
    let last = last.unwrap_or(0);
    head.saved_at = if only_looked { last } else { (js_sys::Date::now() as u64).max(last + 1) };
    (head.is_copy, head.blobs) = (stored.is_copy, stored.head.as_ref().map_or(0, |last| last.blobs));
    Some(updates)
}

/// Copies unread files into the draft, the smallest first. One that is too large, or has changed on disk, costs no other.
pub(super) async fn save_blobs(key: String, mut blobs: Vec<(u32, Blob)>) {
    let write = async |blobs: &[(u32, Blob)]| {
        let store = Store::open(ReadWrite).await?;
        store.head(&key).await?.ok_or(Unavailable)?;
        let put = |store: &Store, (number, blob): &(u32, Blob)| {
            store.files.put(blob, Some(&format!("{key}/{BLOB}{number}").into()))
        };
        store.commit(|store| blobs.iter().try_for_each(|blob| put(store, blob).map(drop))).await
    };
    let mut total = 0;
    blobs.sort_by_cached_key(|(_, blob)| blob.size() as u64);
    blobs.retain(|(_, blob)| {
        total += blob.size() as u64;
        total <= limits::FOLDER_BYTES
    });
    for some in blobs.chunks(BLOBS_AT_ONCE) {
        if write(some).await.is_err() {
            for one in some.chunks(1) {
                _ = write(one).await;
            }
        }
    }
}

/// Of the other folders that were only opened, deletes all but the `newest`. True if any went.
pub(super) async fn prune(newest: usize, own: &str) -> bool {
    let mut any_went = false;
    for (key, head) in list().await.into_iter().filter(|(key, head)| head.untouched && key != own).skip(newest) {
        any_went |= remove(&key, &head).await.is_ok();
    }
    any_went
}

/// Fails if the draft has been worked on since it was listed with `head`.
pub async fn remove(key: &str, head: &Head) -> Result<(), Unavailable> {
    let store = Store::open(ReadWrite).await?;
    if store.head(key).await?.is_some_and(|now| now.saved_at != head.saved_at) {
        return Err(Unavailable);
    }
    let delete = |store: &Store| {
        store.files.delete(records_of(key)?)?;
        store.files.delete(live_record(key))?;
        store.heads.delete(JsValue::from(key)).map(drop)
    };
    store.commit(delete).await
}
