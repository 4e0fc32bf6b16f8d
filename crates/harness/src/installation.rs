//! One folder under one set of settings.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use skillpeek_source::paths::ancestors;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

use crate::contents::{Fault, InstalledPlugin, Noted, Plugins};
use crate::left_behind::LeftBehind;
use crate::listing::{Listing, Session};
use crate::meter::{Meter, Tokenizers};
use crate::omissions::Omissions;
use crate::preset::Preset;
use crate::toolkit::{Call, Context, Message, Trial, marked_entry};
use crate::{
    Activation, Caller, Catalog, Contents, Harness, Marked, Model, Part, Placement, Settings, Skill, known_files,
    readers,
};

/// Works out only what is asked for, and once. It is cheap to make anew after an edit, because whatever depends on a
/// single file is kept with that file (see [`skillpeek_source::PerFile`]).
pub struct Installation<'a> {
    pub folder: &'a Folder,
    pub settings: &'a Settings,
    pub tokenizers: Tokenizers,
    pub contents: Contents,
    pub left_behind: Arc<LeftBehind>,
    preset: Arc<Preset>,
    /// Indexes into the skills.
    by_dir: OnceLock<FxHashMap<String, usize>>,
    views: FxHashMap<Harness, View>,
}

/// What one harness makes of the folder.
struct View {
    plugins: Plugins,
    model: OnceLock<&'static Model>,
    omissions: OnceLock<Omissions>,
    listing: OnceLock<Listing>,
}

fn context<'c>(
    harness: Harness,
    folder: &'c Folder,
    settings: &'c Settings,
    contents: &'c Contents,
    plugins: &'c Plugins,
    preset: &'c Preset,
) -> Context<'c> {
    let Settings { switched_off, manual_only, switched_on, often_used, codex_descriptions, now, .. } = settings;
    Context {
        folder,
        contents,
        plugins,
        profile: harness.profile(),

        reading: &harness.behaviour().reading,
        model: harness.model(settings),
        window: harness.window(settings),
        trial: Trial {
            unseen_roots: &settings.unseen_roots,
            switched_off,
            manual_only,
            switched_on,
            often_used,
            descriptions_on: *codex_descriptions,
            has_window: settings.windows.contains_key(&harness),
            now: *now,
            plugins: settings.plugins.as_ref().unwrap_or(&preset.plugins),
        },
    }
}

impl<'a> Installation<'a> {
    pub fn new(folder: &'a Folder, settings: &'a Settings, tokenizers: Tokenizers) -> Self {
        let left_behind = LeftBehind::of(folder);
        let preset = Preset::of(folder);
        let placement = settings.placement.or(preset.placement).or(left_behind.placement);
        let install = |contents: &Contents| {
            let none = Plugins::default();
            Harness::ALL
                .map(|it| {
                    let context = context(it, folder, settings, contents, &none, &preset);
                    readers::installer().map(|install| install(it, context)).unwrap_or_default()
                })
                .into()
        };
        let (contents, plugins) = Contents::new(
            folder,
            placement,
            &settings.cwd,
            &known_files::roots(),
            &known_files::manifests(),
            Noted { patterns: &left_behind.ignores, names: &left_behind.names },
            &install,
        );
        let views = plugins.into_iter().map(|plugins| View {
            plugins,
            model: OnceLock::new(),
            omissions: OnceLock::new(),
            listing: OnceLock::new(),
        });
        let views = Harness::ALL.into_iter().zip(views).collect();
        Self { folder, settings, tokenizers, contents, left_behind, preset, by_dir: OnceLock::new(), views }
    }

    /// The chosen placement, or the guess.
    pub fn placement(&self) -> Placement {
        self.contents.placement
    }

    /// Everything that looks meant as a skill, whether or not a harness finds it, in order of path. One that links
    /// lead to comes once, under its real path.
    pub fn skills(&self) -> &[Skill] {
        self.contents.distinct_skills()
    }

    /// The same, and also under each further path that links give it.
    pub fn skills_by_every_path(&self) -> &[Skill] {
        &self.contents.skills
    }

    pub fn skill(&self, path: &str) -> Option<&Skill> {
        self.contents.skill_at(self.contents.linked.own_path(path)).map(|index| &self.contents.skills[index])
    }

    /// There is no skill, command or subagent to report on.
    pub fn is_empty(&self) -> bool {
        self.skills().is_empty() && !self.is_library()
    }

    /// There is more here than one skill.
    pub fn is_library(&self) -> bool {
        self.skills().len() > 1 || !self.contents.commands.is_empty() || !self.contents.subagents.is_empty()
    }

    /// The innermost skill that a file belongs to.
    pub fn skill_holding(&self, path: &str) -> Option<&Skill> {
        let by_dir = self.by_dir.get_or_init(|| {
            self.contents.skills.iter().enumerate().filter_map(|(at, skill)| Some((skill.dir.clone()?, at))).collect()
        });
        let nearest = || ancestors(path).find_map(|dir| by_dir.get(dir));
        self.skill(path).or_else(|| self.skill(&self.contents.skills[*nearest()?].path))
    }

    /// Where plugins are judged apart, it has the entries and verdicts of all [`Self::sessions`], and the fullest's budget.
    pub fn catalog(&self, harness: Harness) -> &Catalog {
        self.listing(harness).catalog()
    }

    /// One for each plugin where they are judged apart, and otherwise just one.
    pub fn sessions(&self, harness: Harness) -> &[Session] {
        &self.listing(harness).sessions
    }

    /// The first session that has the file at `path`, or else the fullest.
    pub fn session(&self, harness: Harness, path: Option<&str>) -> &Session {
        self.listing(harness).session(path)
    }

    fn listing(&self, harness: Harness) -> &Listing {
        self.views[&harness].listing.get_or_init(|| match self.settings.switched_off.is_empty() {
            true => self.list(harness),
            false => self.list_without_those_off(harness),
        })
    }

    fn list(&self, harness: Harness) -> Listing {
        let own = Some(&self.views[&harness].plugins).filter(|plugins| plugins.govern_folder);
        Listing::new(
            self.context(harness),
            harness.behaviour().list,
            own.unwrap_or(self.plugins()),
            self.judges_plugins_apart(),
            self.omissions(harness),
        )
    }

    /// A file that is gone also frees its name and uncovers the skills inside it, so it is the rest of the folder that is listed.
    fn list_without_those_off(&self, harness: Harness) -> Listing {
        let is_off = |path: &str| self.settings.switched_off.contains(self.contents.linked.own_path(path));
        let mut rest = self.folder.clone();
        rest.files.retain(|path, _| !is_off(path));
        let mut listing = Installation::new(&rest, self.settings, self.tokenizers).list(harness);
        let commands = Vec::from_iter(self.contents.commands.iter().map(|it| &it.path).filter(|path| is_off(path)));
        // Only some harnesses list commands.
        let untried = (!commands.is_empty()).then(|| self.list(harness));
        let is_listed = |path: &&String| untried.as_ref().is_some_and(|it| it.catalog().verdicts.contains_key(*path));
        listing
            .add_those_off(self.skills().iter().map(|skill| &skill.path).chain(commands.into_iter().filter(is_listed)));
        listing
    }

    /// Those that divide the folder for the user, and for every harness that has none of its own.
    fn plugins(&self) -> &Plugins {
        let governing =
            || Harness::REAL.iter().map(|harness| &self.views[harness].plugins).filter(|plugins| plugins.govern_folder);
        governing()
            .find(|plugins| plugins.marketplace.is_some())
            .or(governing().next())
            .unwrap_or(&self.views[&Harness::default()].plugins)
    }

    /// The plugin that the folder is, or those that it lists as a marketplace.
    pub fn offered_plugins(&self) -> impl Iterator<Item = &InstalledPlugin> + Clone {
        self.plugins().offered()
    }

    /// The same as one harness reads the manifests.
    pub(crate) fn offered_to(&self, harness: Harness) -> impl Iterator<Item = &InstalledPlugin> {
        self.views[&harness].plugins.offered()
    }

    /// The ids of those that the user or the config chose.
    pub fn chosen_plugins(&self) -> &[String] {
        self.context(Harness::default()).trial.plugins
    }

    pub(crate) fn judges_plugins_apart(&self) -> bool {
        self.chosen_plugins().is_empty() && !self.settings.all_plugins
    }

    pub fn is_marketplace(&self) -> bool {
        self.plugins().marketplace.is_some() || self.plugins().refusal.is_some()
    }

    fn omissions(&self, harness: Harness) -> &Omissions {
        let View { plugins, omissions, .. } = &self.views[&harness];
        omissions.get_or_init(|| Omissions::of(&self.contents, plugins))
    }

    /// What the harness finds wrong in the folder's manifests.
    pub fn manifest_faults(&self, harness: Harness) -> impl Iterator<Item = &Fault> {
        self.views[&harness].plugins.faults().chain(&self.omissions(harness).faults)
    }

    /// Every file that a plugin brings to some harness.
    pub fn plugin_files(&self) -> impl Iterator<Item = &str> {
        self.views.values().flat_map(|view| view.plugins.members()).map(|(_, member)| member.path.as_str())
    }

    /// The manifests and folders that the harness looked for on the way to those files. They need not be there.
    /// Once they are added, it may look for more.
    pub fn sought_by_plugins(&self, harness: Harness) -> impl Iterator<Item = &str> {
        let plugins = &self.views[&harness].plugins;
        plugins.relies_on.iter().chain(plugins.all.iter().flat_map(|plugin| &plugin.relies_on)).map(String::as_str)
    }

    /// The plugins that a setting switches on, but that are not installed for this project.
    pub fn absent_plugins(&self, harness: Harness) -> &[(String, crate::Spot)] {
        &self.views[&harness].plugins.absent
    }

    /// The whole catalog as sent: frame, prose, bundled skills and entries.
    pub fn catalog_parts(&self, harness: Harness) -> Vec<Part> {
        self.session_parts(harness, self.session(harness, None))
    }

    /// Those of [`Self::catalog_parts`] that list the harness's own skills.
    pub fn bundled_parts(&self, harness: Harness) -> Vec<Part> {
        self.session(harness, None).frame.bundled()
    }

    pub fn session_parts(&self, harness: Harness, session: &Session) -> Vec<Part> {
        session.frame.filled(self.context(harness), &session.catalog)
    }

    /// The skill's entry, with what differs from the author's text marked. `None` if it has no entry.
    pub fn marked_entry(&self, harness: Harness, skill: &Skill) -> Option<Marked> {
        let catalog = self.catalog(harness);
        let entry = &catalog.entries[catalog.verdicts.get(&skill.path)?.entry?];
        Some(marked_entry(self.context(harness), catalog, entry))
    }

    /// The description as the model would get it if there were room and descriptions were on. `None` if the harness cannot
    /// load the file at `path`.
    pub fn description(&self, harness: Harness, path: &str) -> Option<String> {
        let reading = harness.behaviour().reading.of(self.folder.files.get(path)?);
        reading.loads.then(|| reading.description.clone())
    }

    /// What enters the context when the skill is activated with [`Settings::arguments`].
    pub fn activation(&self, harness: Harness, skill: &Skill, by: Caller) -> Activation {
        self.activation_with(harness, &skill.path, by, &self.settings.arguments)
    }

    /// The same with other arguments, for the skill or command at `path`.
    pub fn activation_with(&self, harness: Harness, path: &str, by: Caller, arguments: &str) -> Activation {
        if let Some(call) = self.call(harness, path, by, arguments) {
            return harness.activate(&call);
        }
        let reason = self.catalog(harness).verdicts.get(path).and_then(|verdict| verdict.reasons.first());
        let why = reason.map(|reason| reason.message.clone().on_its_own());
        let refusal = t!("{harness} has not loaded this skill.", harness);
        Message::default().refused(Sentence::paragraph([refusal, why.unwrap_or_default()]))
    }

    /// The same under one of the names that the file has, as a manifest with several commands in it does.
    pub fn activation_as(&self, harness: Harness, path: &str, name: &str, by: Caller) -> Activation {
        let arguments = &self.settings.arguments;
        let named = self.call(harness, path, by, arguments).map(|call| harness.activate(&Call { name, ..call }));
        named.unwrap_or_else(|| self.activation_with(harness, path, by, arguments))
    }

    /// The chosen model, or else the one that the harness's own settings name, or else its default.
    pub fn model(&self, harness: Harness) -> &'static Model {
        self.context(harness).model
    }

    /// The chosen window, or else the one in the harness's own settings, or else that model's.
    pub fn window(&self, harness: Harness) -> u32 {
        (harness.behaviour().settings.window)(self.context(harness))
    }

    /// Counts as the model behind `harness` does.
    pub fn meter(&self, harness: Harness) -> Meter {
        let own = self.model(harness).tokenizer;
        Meter::new(self.settings.tokenizer.or(own), self.tokenizers)
    }

    pub(crate) fn call<'c>(
        &'c self,
        harness: Harness,
        path: &'c str,
        by: Caller,
        arguments: &'c str,
    ) -> Option<Call<'c>> {
        Call::new(self.context(harness), self.catalog(harness), path, by, arguments)
    }

    pub(crate) fn context(&self, harness: Harness) -> Context<'_> {
        let view = &self.views[&harness];
        let chosen = context(harness, self.folder, self.settings, &self.contents, &view.plugins, &self.preset);
        if self.settings.models.contains_key(&harness) {
            return chosen;
        }
        let model = *view.model.get_or_init(|| (harness.behaviour().settings.model)(chosen).unwrap_or(chosen.model));
        Context { model, window: if chosen.trial.has_window { chosen.window } else { model.window }, ..chosen }
    }
}
