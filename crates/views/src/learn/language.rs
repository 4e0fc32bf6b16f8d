//! The two languages that exercises are written in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Ru,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::En, Self::Ru];

    pub fn id(self) -> &'static str {
        self.pick("en", "ru")
    }

    /// The text in this language, or in the other if there is none.
    pub fn pick<'a>(self, en: &'a str, ru: &'a str) -> &'a str {
        if en.is_empty() || (self == Self::Ru && !ru.is_empty()) { ru } else { en }
    }
}

/// Markdown in each language.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bilingual {
    pub en: String,
    pub ru: String,
}

impl Bilingual {
    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.en, &self.ru)
    }
}
