//! `agents/openai.yaml`, beside a `SKILL.md`.

use serde::Deserialize;
use skillpeek_source::paths::{join, parent};
use skillpeek_source::yaml::serde::read;

use crate::prelude::*;

pub const COMPANION: Companion =
    Companion { file: "agents/openai.yaml", table: "policy", key: "allow_implicit_invocation" };

/// What Codex makes of the file.
enum Effect {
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

static EFFECT: PerFile<Effect> = PerFile(|file, ()| {
    let text = file.text().unwrap_or_default();
    match read(text).map(|settings: Settings| settings.policy) {
        Err(error) => Effect::Void(file.lines().around(text, error.at.min(text.trim_end().len()))),
        Ok(Some(policy)) if !policy.products.is_empty() && !policy.products.contains(&Product::Codex) => {
            Effect::OtherProducts
        }
        Ok(Some(policy)) if policy.allow_implicit_invocation == Some(false) => Effect::ManualOnly,
        Ok(_) => Effect::Listed,
    }
});

pub fn apply(context: Context, skill: &mut Found) {
    let path = join(parent(skill.path), COMPANION.file);
    let Some(file) = context.folder.files.get(&path) else { return };
    let text = file.text().unwrap_or_default();
    let is_tried_on = context.trial.switched_on.contains(context.contents.linked.own_path(skill.path));
    let lost = |span, why| (Cause::ManualOnlyIgnored, Outcome::Whole, why, span);
    let (cause, outcome, message, span) = match (&*EFFECT.of(file), COMPANION.asking(text)) {
        (Effect::ManualOnly, value) if !is_tried_on => {
            let message = t!("`agents/openai.yaml` makes it manual-only");
            (Cause::ManualOnly, Outcome::Hidden, message, value.unwrap_or_default())
        }
        (Effect::OtherProducts, _) => {
            let at = text.find("products").unwrap_or_default();
            let message = t!("`agents/openai.yaml` keeps it for other products");
            (Cause::SwitchedOff, Outcome::Hidden, message, file.lines().around(text, at))
        }
        _ if is_tried_on || skill.is_hidden() => return,
        (_, None) => return,
        (_, Some(value)) if !text[value.clone()].eq_ignore_ascii_case("false") => {
            lost(value, t!("`allow_implicit_invocation` is not an unquoted `false`"))
        }
        (Effect::Void(line), _) => {
            lost(line.clone(), t!("a slip in `agents/openai.yaml` makes it ignore that whole file"))
        }
        (_, Some(value)) => lost(value, t!("`allow_implicit_invocation` is not indented under `policy:`")),
    };
    skill.reasons.retain(|reason| reason.cause != Cause::ManualOnlyIgnored);
    skill.reasons.push(Reason::new(cause, outcome, message, None).caused_at(Spot::new(&path, file, span)));
}
