//! `agents/openai.yaml`, beside a `SKILL.md`.

use std::sync::Arc;

use serde::Deserialize;
use skillpeek_source::yaml::serde::read;

use crate::prelude::*;

/// What Codex makes of an `agents/openai.yaml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodexPolicy {
    Listed,
    ManualOnly,
    /// `policy.products` leaves Codex out.
    OtherProducts,
    /// A fault of syntax or type in this line makes Codex ignore the whole file, silently.
    Void(Span),
}

/// Every field is declared, since a wrong type in any of them voids the file.
#[derive(Deserialize)]
struct Settings {
    #[serde(rename = "interface")]
    _interface: Option<Interface>,
    #[serde(rename = "dependencies")]
    _dependencies: Option<Dependencies>,
    policy: Option<Policy>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "only the types are checked")]
struct Interface {
    display_name: Option<String>,
    short_description: Option<String>,
    icon_small: Option<String>,
    icon_large: Option<String>,
    brand_color: Option<String>,
    default_prompt: Option<String>,
}

#[derive(Deserialize)]
struct Dependencies {
    #[serde(default, rename = "tools")]
    _tools: Vec<serde_yaml::Mapping>,
}

#[derive(Deserialize)]
struct Policy {
    allow_implicit_invocation: Option<bool>,
    #[serde(default)]
    products: Vec<Product>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Product {
    #[serde(alias = "CODEX")]
    Codex,
    #[serde(alias = "CHATGPT")]
    Chatgpt,
    #[serde(alias = "ATLAS")]
    Atlas,
}

impl CodexPolicy {
    /// Inside a skill's folder.
    pub const FILE: &str = "agents/openai.yaml";

    pub fn of(file: &File) -> Arc<Self> {
        static READ: PerFile<CodexPolicy> = PerFile(|file, ()| CodexPolicy::read(file));
        READ.of(file)
    }

    fn read(file: &File) -> Self {
        let text = file.text().unwrap_or_default();
        match read(text).map(|settings: Settings| settings.policy) {
            Err(error) => Self::Void(file.lines().around(text, error.at.min(text.trim_end().len()))),
            Ok(Some(policy)) if !policy.products.is_empty() && !policy.products.contains(&Product::Codex) => {
                Self::OtherProducts
            }
            Ok(Some(policy)) if policy.allow_implicit_invocation == Some(false) => Self::ManualOnly,
            Ok(_) => Self::Listed,
        }
    }
}

pub fn apply(file: Option<&File>, skill: &mut Found) {
    let Some(file) = file else { return };
    let asks_for_manual =
        |line: &str| line.trim_start().starts_with("allow_implicit_invocation") && !line.contains("true");
    let (cause, outcome, message) = match *CodexPolicy::of(file) {
        CodexPolicy::ManualOnly => {
            (Cause::ManualOnly, Outcome::Hidden, t!("`agents/openai.yaml` makes it manual-only"))
        }
        CodexPolicy::OtherProducts => {
            (Cause::SwitchedOff, Outcome::Hidden, t!("`agents/openai.yaml` keeps it for other products"))
        }
        CodexPolicy::Void(_) if !skill.is_hidden() && file.text().unwrap_or_default().lines().any(asks_for_manual) => {
            let message =
                t!("a fault in `agents/openai.yaml` voids that file, so the model is still offered the skill");
            (Cause::ManualOnlyIgnored, Outcome::Whole, message)
        }
        _ => return,
    };
    skill.reasons.retain(|reason| reason.cause != Cause::ManualOnlyIgnored);
    skill.reasons.push(Reason::new(cause, outcome, message, None));
}
