//! A translation of every sentence, read from one file.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use serde::Deserialize;

/// `None` is English, which stands in the code.
static CHOSEN: RwLock<Option<Arc<Language>>> = RwLock::new(None);

#[derive(Debug, Deserialize)]
pub struct Language {
    /// A count takes the first form whose rule it fits, or else the one after them.
    plurals: Vec<Plural>,
    /// What stands between groups of three digits.
    pub(super) thousands: String,
    /// By the English, or its singular: one translation, or one for each plural form. One that is missing stays English.
    sentences: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Plural {
    is: Vec<usize>,
    /// Last digits.
    ends: Vec<usize>,
    /// Last two digits.
    except: Vec<usize>,
}

impl Language {
    pub fn read(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    /// From now on every sentence is displayed in it, even one that was made before.
    pub fn choose(self) {
        *CHOSEN.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(self));
    }

    pub(super) fn chosen() -> Option<Arc<Self>> {
        CHOSEN.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn translate(&self, english: &str, count: Option<usize>) -> Option<&str> {
        let form = count.map_or(0, |count| {
            let fits = |rule: &Plural| {
                rule.is.contains(&count) || rule.ends.contains(&(count % 10)) && !rule.except.contains(&(count % 100))
            };
            self.plurals.iter().position(fits).unwrap_or(self.plurals.len())
        });
        self.sentences.get(english)?.get(form).map(String::as_str)
    }
}
