//! `config.toml` at home, and in a project that the one at home trusts.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::config::Syntax;
use skillpeek_source::paths::{file_name, inside, is_at_home, join, parent};

use crate::prelude::*;

const PERSONAL: &str = "~/.codex/config.toml";
pub const IN_PROJECT: &str = ".codex/config.toml";

const TRUST: Shape = Shape::Map(&[Key::modelled("trust_level", Shape::OneOf("trusted untrusted"))]);
const RULE: Shape =
    Shape::Map(&[Key::modelled("name path", Shape::Text), Key::modelled("enabled", Shape::Bool).required()]);

const SERVER: Shape = Shape::Map(&[
    Key::checked("command url cwd", Shape::Text),
    Key::checked("args", Shape::List(&Shape::Text)),
    Key::checked("env http_headers", Shape::Map(&[Key::others_checked(Shape::Text)])),
    Key::checked("enabled", Shape::Bool),
    Key::checked("startup_timeout_sec tool_timeout_sec", Shape::Number),
    Key::checked("bearer_token", Shape::Such(|_| false, Phrase("left out, for `bearer_token_env_var`"))),
]);

pub static SETTINGS: SettingsFile = SettingsFile {
    paths: &[PERSONAL, IN_PROJECT],
    language: Language::Config(Syntax::Toml),
    shape: Shape::Map(&[
        Key::modelled(
            "skills",
            Shape::Map(&[
                Key::modelled("config", Shape::List(&RULE)),
                Key::modelled("bundled", Shape::Map(&[Key::modelled("enabled", Shape::Bool)])),
                Key::modelled("include_instructions", Shape::Bool),
                Key::modelled("max_context_tokens", Shape::Count),
            ]),
        ),
        Key::modelled(
            "features",
            Shape::Map(&[
                Key::modelled("omit_skill_descriptions", Shape::Bool),
                Key::unmodelled("compress_skill_paths", Shape::Bool, Phrase("shortens the catalog's lines")),
                Key::others_checked(Shape::Either(&[Shape::Bool, Shape::Map(&[])])),
            ]),
        ),
        Key::modelled(
            "projects",
            Shape::Map(&[
                Key::modelled_if(|dir| dir == PROJECT || inside(PROJECT, dir).is_some(), TRUST),
                Key::others_checked(TRUST),
            ]),
        ),
        Key::modelled(
            "plugins",
            Shape::Map(&[Key::others_modelled(Shape::Map(&[Key::modelled("enabled", Shape::Bool)]))]),
        ),
        Key::modelled("model", Shape::Text),
        Key::modelled("model_context_window", Shape::Number),
        Key::modelled("project_root_markers", Shape::List(&Shape::Text)),
        Key::unmodelled("model_catalog_json", Shape::Text, Phrase("can change the catalog's budget")),
        Key::checked("mcp_servers", Shape::Map(&[Key::others_checked(SERVER)])),
        Key::checked("sandbox_mode", Shape::OneOf("read-only workspace-write danger-full-access")),
        Key::checked("profile", Shape::Such(|_| false, Phrase("left out, now that `--profile` chooses one"))),
    ]),
    if_malformed: NoticeKind::Stops,
    if_mistyped: NoticeKind::Stops,
    ..SettingsFile::USUAL
};

pub struct Config<'a> {
    pub layers: Layers<'a>,
    /// The working folder and those above it, up to what Codex takes for the project's top.
    pub upwards: Vec<&'a str>,
}

impl<'a> Config<'a> {
    pub fn of(context: Context<'a>) -> Self {
        let mut layers = Layers::default();
        layers.add(context, &SETTINGS, PERSONAL);
        let mut upwards = Vec::from_iter(context.upwards());
        if let Some(markers) = layers.get(&["project_root_markers"]) {
            let is_top = |dir: &&str| markers.items().filter_map(Setting::text).any(|it| holds(context, dir, it));
            upwards.truncate(upwards.iter().position(is_top).unwrap_or(0) + 1);
        }
        let trust = |dir: &str| layers.get(&["projects", &absolute(dir), "trust_level"])?.text();
        let is_trusted =
            |dir: &&str| [*dir, upwards[upwards.len() - 1], ""].into_iter().find_map(trust) == Some("trusted");
        let (trusted, others): (Vec<&str>, Vec<&str>) = upwards.iter().rev().copied().partition(is_trusted);
        trusted.iter().for_each(|dir| layers.add(context, &SETTINGS, &join(dir, IN_PROJECT)));

        let mut unread = Layers::default();
        others.iter().for_each(|dir| unread.add(context, &SETTINGS, &join(dir, IN_PROJECT)));
        let rules = layers.all(&["skills", "config"]).chain(unread.all(&["skills", "config"]));
        let misplaced = rules.filter(|rules| !is_at_home(rules.site())).map(|rules| {
            rules.notice(NoticeKind::NoEffect, t!("`skills.config` counts only in `{file}`", file = PERSONAL))
        });
        let keys: [&[&str]; 4] = [
            &["features", "omit_skill_descriptions"],
            &["skills", "bundled"],
            &["skills", "include_instructions"],
            &["skills", "max_context_tokens"],
        ];
        let untrusted = keys.iter().filter_map(|keys| unread.get(keys)).take(1).map(|setting| {
            let message = t!("a project's settings count only once `{file}` marks it as trusted", file = PERSONAL);
            setting.notice(NoticeKind::NotModelled, message)
        });
        let notices = Vec::from_iter(misplaced.chain(untrusted).chain(unplaced(context, &layers)));
        layers.notices.extend(notices);
        Self { layers, upwards }
    }

    pub fn sends_descriptions(&self, context: Context) -> bool {
        context.trial.descriptions_on || self.layers.flag(&["features", "omit_skill_descriptions"], false).is_some()
    }

    /// The window, and the setting that makes it other than the model's.
    pub fn window(&self, context: Context) -> (u32, Option<Setting<'_>>) {
        let stated = self.layers.get(&["model_context_window"]).filter(|_| !context.trial.has_window);
        (stated.and_then(|it| it.as_number()).map_or(context.window, |window| window as u32), stated)
    }

    pub fn model(&self, context: Context) -> Option<&'static Model> {
        let name = self.layers.get(&["model"])?.text()?;
        let name = if name.starts_with("gpt-6.1-") { "gpt-6.2-sol" } else { name };
        context.profile.models.iter().find(|model| model.id == name)
    }

    /// The entries of `skills.config`, in order. One with both a name and a path, or neither, is passed over.
    pub fn rules(&self, context: Context) -> Rules<'_> {
        let mut rules = Rules::default();
        let entries = self.layers.all(&["skills", "config"]).filter(|rules| is_at_home(rules.site()));
        for (order, entry) in entries.flat_map(Setting::items).enumerate() {
            match ["name", "path"].map(|key| entry.at(&[key])) {
                [Some(name), None] => {
                    rules.by_name.insert(name.text().unwrap_or_default().trim(), (order, entry));
                }
                [None, Some(path)] => {
                    let site = site("~/.codex", path.text().unwrap_or_default());
                    rules.by_site.extend(site.map(|site| (real_site(context, &site), (order, entry))));
                }
                _ => {}
            }
        }
        rules
    }
}

#[derive(Default)]
pub struct Rules<'l> {
    by_name: FxHashMap<&'l str, (usize, Setting<'l>)>,
    by_site: FxHashMap<String, (usize, Setting<'l>)>,
}

impl<'l> Rules<'l> {
    /// The setting that switches off the skill whose file lies at `site`. The last entry that names it decides.
    pub fn off(&self, context: Context, name: &str, site: &str) -> Option<Setting<'l>> {
        let by_site = (!self.by_site.is_empty()).then(|| self.by_site.get(&real_site(context, site))).flatten();
        let (_, entry) = self.by_name.get(name).into_iter().chain(by_site).max_by_key(|(order, _)| order)?;
        entry.at(&["enabled"]).filter(|enabled| enabled.as_bool() == Some(false))
    }
}

/// A rule's path may be a skill's here without our knowing, as when a browser does not say where the folders lie.
fn unplaced(context: Context, layers: &Layers) -> Vec<Notice> {
    let paths = layers.all(&["skills", "config"]).flat_map(Setting::items).filter_map(|rule| rule.at(&["path"]));
    let names = LazyCell::new(|| FxHashSet::from_iter(context.contents.skills.iter().map(|skill| &*skill.name)));
    let may_be_here = |path: &str| {
        let path = path.replace('\\', "/");
        (path.contains(":/") || site("~/.codex", &path).is_none()) && names.contains(file_name(parent(&path)))
    };
    let message = t!("Skillpeek cannot tell whether this path is that of a skill here");
    let unsure = paths.filter(|path| is_at_home(path.site()) && path.text().is_some_and(may_be_here));
    unsure.map(|path| path.notice(NoticeKind::NotModelled, message.clone())).collect()
}

fn real_site(context: Context, site: &str) -> String {
    context.path_of(site).map_or(site.into(), |path| context.folder.real_path(path).into())
}

/// The project's top is taken to be a git repository's.
fn holds(context: Context, dir: &str, marker: &str) -> bool {
    let site = join(dir, marker);
    site == ".git"
        || context.file(&site).is_some()
        || context.path_of(&site).is_some_and(|dir| context.folder.under(dir).next().is_some())
}

pub fn switch(wish: &Wish) -> Option<Assignment> {
    let addition = Addition::Lines(format!("[[skills.config]]\nname = {}\nenabled = false\n", json_text(wish.name)));
    (!wish.is_manual).then_some(Assignment { in_project: None, at_home: PERSONAL, addition })
}
