//! The skills, commands, subagents and workflows of one plugin: its usual folders, and the paths in its manifests.

use rustc_hash::{FxHashMap, FxHashSet};

use skillpeek_source::change::Edit;
use skillpeek_source::config::Node;
use skillpeek_source::paths::{ancestors, climbs_out, file_name, inside, join, parent, relative, resolve, upwards};

use crate::contents::MAIN_FILE;
use crate::harnesses::claude_code::{parse, workflows};
use crate::prelude::*;

/// A plugin's manifest, or its entry in a marketplace.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub manifest: &'a Manifest<'a>,
    pub map: &'a Node,
}

/// A path in a declaration that leads to something.
struct Named<'a> {
    path: String,
    is_folder: bool,
    by: Declaration<'a>,
    node: &'a Node,
}

pub struct Layout<'a> {
    pub context: Context<'a>,
    /// The fault for a path that leads nowhere.
    pub dead_path: &'a dyn Fn(&Manifest, &Node) -> Fault,
    pub name: &'a str,
    pub dir: &'a str,
    /// What the harness has `dir` as.
    pub site: &'a str,
    pub own: Option<Declaration<'a>>,
    pub entry: Option<Declaration<'a>>,
    /// Its `source` is the marketplace's own folder, whose `skills/` may be shared out among several entries.
    pub is_whole_marketplace: bool,
    pub members: Vec<Member>,
    pub faults: Vec<Fault>,
    pub relies_on: Vec<String>,
}

impl<'a> Layout<'a> {
    pub fn gather(&mut self) {
        self.relies_on.extend(["skills", "commands", "agents", "workflows"].map(|usual| join(self.dir, usual)));
        self.workflows();
        self.commands();
        self.skills();
        self.subagents();
        let mut seen = FxHashSet::default();
        self.members.retain(|it| it.content.is_some() || seen.insert((it.kind, it.path.clone())));
    }

    fn add(&mut self, kind: MemberKind, path: &str, name: &str) -> &mut Member {
        self.members.push_mut(Member::new(kind, path, format!("{}:{name}", self.name)))
    }

    fn find(&mut self, by: Declaration<'a>, node: &'a Node) -> Option<Named<'a>> {
        let written = node.as_str()?;
        if climbs_out(&resolve("", written)) {
            let message = t!("`{path}` leads out of the plugin", path = written);
            self.faults.push(by.manifest.fault(FaultKind::DeadPath, node.span.clone(), message));
            return None;
        }
        let path = resolve(self.dir, written).into_owned();
        let is_folder = self.context.is_folder(&path);
        self.relies_on.push(path.clone());
        if !is_folder && !self.context.folder.files.contains_key(&path) {
            self.faults.push((self.dead_path)(by.manifest, node));
            return None;
        }
        Some(Named { path, is_folder, by, node })
    }

    fn named(&mut self, by: Option<Declaration<'a>>, key: &str) -> Vec<Named<'a>> {
        let Some((by, value)) = by.and_then(|by| Some((by, by.map.get(key)?))) else { return Vec::new() };
        let sources = value.members().iter().filter_map(|command| command.node.get("source"));
        one_or_many(value).iter().chain(sources).filter_map(|node| self.find(by, node)).collect()
    }

    /// The usual folder, unless the plugin's manifest has a field that takes its place.
    fn usual(&self, key: &str) -> Option<String> {
        self.own.is_none_or(|own| own.map.get(key).is_none()).then(|| join(self.dir, key))
    }

    /// The Markdown files at any depth below `dir`. It follows no link there.
    fn markdown(&self, dir: &str) -> Vec<String> {
        let paths = files_in(self.context.folder, dir).filter(|at| at.to_ascii_lowercase().ends_with(".md"));
        paths.map(|at| join(dir, at)).filter(|path| !self.context.folder.is_linked_below(dir, path)).collect()
    }

    fn skills(&mut self) {
        let usual = join(self.dir, "skills");
        let [own, listed] = [self.own, self.entry].map(|by| {
            let (folders, files): (Vec<_>, Vec<_>) = self.named(by, "skills").into_iter().partition(|it| it.is_folder);
            files.iter().for_each(|file| self.not_a_folder(file));
            folders
        });
        let replaces = self.is_whole_marketplace && !listed.is_empty() && listed.iter().all(|it| it.path != self.dir);
        if !replaces || listed.iter().any(|it| it.path == usual) {
            self.skills_in(&usual, &FxHashSet::default());
        }
        let declares = |by: Option<Declaration>| by.is_some_and(|by| by.map.get("skills").is_some());
        let is_declared = declares(self.own) || self.own.is_none() && declares(self.entry) && !listed.is_empty();
        if !is_declared
            && !self.context.is_folder(&usual)
            && self.context.folder.files.contains_key(&join(self.dir, MAIN_FILE))
        {
            self.skills_in(self.dir, &FxHashSet::default());
        }
        let named = own.iter().filter(|_| !replaces).chain(&listed);
        let declared = FxHashSet::from_iter(named.clone().map(|it| it.path.as_str()));
        for named in named {
            if !self.skills_in(&named.path, &declared) && named.path != self.dir {
                let message = t!(
                    "`{path}` has no `SKILL.md`, nor a folder with one",
                    path = named.node.as_str().unwrap_or_default()
                );
                self.faults.push(named.by.manifest.fault(FaultKind::DeadPath, named.node.span.clone(), message));
            }
        }
    }

    fn not_a_folder(&mut self, Named { path, by, node, .. }: &Named) {
        let message = t!("`{path}` is a file, and `skills` takes folders", path = node.as_str().unwrap_or_default());
        let fault = by.manifest.fault(FaultKind::DeadPath, node.span.clone(), message);
        let edits = vec![Edit { span: node.span.clone(), text: json_path(self.dir, parent(path)) }];
        self.faults.push(if file_name(path) == MAIN_FILE { fault.mended(t!("Name its folder"), edits) } else { fault });
    }

    /// The skill that `dir` is, or else those directly below it. Whether there is any. One that is `declared` by its
    /// own path is left to that path, which reaches it sooner.
    fn skills_in(&mut self, dir: &str, declared: &FxHashSet<&str>) -> bool {
        let cleaned = |name: &str| {
            let is_kept = |unit: &u8| unit.is_ascii_alphanumeric() || b"_-".contains(unit);
            String::from_iter(
                name.encode_utf16().map(|unit| u8::try_from(unit).ok().filter(is_kept).map_or('-', char::from)),
            )
        };
        let main = join(dir, MAIN_FILE);
        if let Some(file) = self.context.folder.files.get(&main) {
            // Only a skill that is named by its own folder goes by its `name`.
            let fields = parse::frontmatter(&Input::of(file)).fields.unwrap_or_default();
            let given = js::trim(fields.get("name").and_then(Value::as_str).unwrap_or_default());
            let given = given.strip_prefix(self.name).and_then(|rest| rest.strip_prefix(':')).unwrap_or(given);
            let folder_name = file_name(if dir == self.dir { self.site } else { dir });
            self.add(MemberKind::Skill, &main, &cleaned(if given.is_empty() { folder_name } else { given }));
            return true;
        }
        let (folder, mut skills) = (self.context.folder, skills_below(self.context.folder, dir));
        // Of the paths that links give one file here, chance picks one, and mostly the last.
        let mut rivals: FxHashMap<String, Vec<String>> = FxHashMap::default();
        skills.iter().for_each(|path| rivals.entry(folder.real_path(path).into()).or_default().push(path.clone()));
        let rivals = |path: &str| &rivals[&*folder.real_path(path)];
        let name = |path: &str| cleaned(file_name(parent(path)));
        skills.order_by(|path| (rivals(path).last() != Some(path), collation_key(&name(path))));
        for path in skills.iter().filter(|path| !declared.contains(parent(path))) {
            self.add(MemberKind::Skill, path, &name(path)).varies = rivals(path).len() > 1;
        }
        !skills.is_empty()
    }

    fn commands(&mut self) {
        self.usual("commands").into_iter().for_each(|dir| self.commands_in(&dir, &|_| false));
        let named = Vec::from_iter([self.own, self.entry].into_iter().flat_map(|by| self.named(by, "commands")));
        let declared = FxHashSet::from_iter(named.iter().map(|it| it.path.as_str()));
        let mapped =
            |by: Option<Declaration<'a>>| by.and_then(|by| by.map.get("commands")).map_or(&[][..], Node::members);
        let sources = mapped(self.own).iter().chain(mapped(self.entry)).rev();
        let sources: FxHashMap<_, _> =
            sources.filter_map(|it| Some((resolve(self.dir, it.node.get("source")?.as_str()?), it))).collect();
        let description =
            |command: &Node| Some(command.get("description")?.as_str().filter(|it| !it.is_empty())?.into());
        for named @ Named { path, is_folder, .. } in &named {
            if *is_folder {
                // All the paths are read at once, and the first to reach a file names it. That is mostly the nearest.
                let first = self.members.len();
                self.commands_in(path, &|file| {
                    upwards(file).take_while(|at| at != path).any(|at| declared.contains(at))
                });
                if let Some(outer) = ancestors(path).find(|above| declared.contains(above)) {
                    self.overlap(named, outer, first);
                }
            } else if let Some(stem) = file_name(path).strip_suffix(".md") {
                let given = sources.get(path.as_str());
                self.add(MemberKind::Command, path, given.map_or(stem, |it| &it.key)).description =
                    given.and_then(|it| description(&it.node));
            }
        }
        for command in mapped(self.own) {
            let Some((own, content)) = self.own.zip(command.node.get("content").and_then(Node::as_str)) else {
                continue;
            };
            let member = self.add(MemberKind::Command, own.manifest.path, &command.key);
            (member.content, member.description) = (Some(File::new(content)), description(&command.node));
        }
        self.unlisted(MemberKind::Command, "commands");
    }

    /// For a folder of commands within another. Its own are the members from `first` on.
    fn overlap(&mut self, Named { by, node, .. }: &Named, outer: &str, first: usize) {
        if self.members.len() == first {
            return;
        }
        let message = t!(
            "`{path}` lies within `{outer}`, so the names of its commands change from run to run",
            path = node.as_str().unwrap_or_default(),
            outer = format!("./{}", relative(self.dir, outer))
        );
        let fault = by.manifest.fault(FaultKind::Overlap, node.span.clone(), message);
        let is_item = by.map.get("commands").is_some_and(Node::is_list);
        let edits = vec![by.manifest.removing(&node.span)];
        self.faults.push(if is_item { fault.offering(t!("Remove this path"), edits) } else { fault });
        self.members[first..].iter_mut().for_each(|member| member.varies = true);
    }

    /// Folder by folder, in the order of each one's first file. A folder with a `SKILL.md` is one command.
    fn commands_in(&mut self, dir: &str, is_taken: &dyn Fn(&str) -> bool) {
        let mut paths = self.markdown(dir);
        let is_main = |path: &str| file_name(path).eq_ignore_ascii_case(MAIN_FILE);
        let whole: FxHashSet<String> = paths.iter().filter(|it| is_main(it)).map(|it| parent(it).into()).collect();
        paths.retain(|path| {
            let outermost = ancestors(path).filter(|above| whole.contains(*above)).last();
            outermost.is_none_or(|top| top == parent(path) && is_main(path)) && !is_taken(path)
        });
        paths.order_by(|path| collation_key(path));
        let places: FxHashMap<&str, usize> =
            paths.iter().enumerate().rev().map(|(at, path)| (parent(path), at)).collect();
        let mut ordered = Vec::from_iter(&paths);
        ordered.order_by(|path| places[parent(path)]);
        for path in ordered {
            let stem = if is_main(path) { parent(path) } else { path.strip_suffix(".md").unwrap_or(path) };
            let top = file_name(if dir == self.dir { self.site } else { dir });
            let name = inside(dir, stem).filter(|name| !name.is_empty()).unwrap_or(top);
            self.add(MemberKind::Command, path, &name.replace('/', ":"));
        }
    }

    fn subagents(&mut self) {
        let usual = self
            .usual("agents")
            .into_iter()
            .flat_map(|dir| self.markdown(&dir).into_iter().map(move |it| (dir.clone(), it)));
        let mut files = Vec::from_iter(usual);
        for Named { path, is_folder, .. } in
            [self.own, self.entry].map(|by| self.named(by, "agents")).into_iter().flatten()
        {
            // A folder spoils the manifest, but its files are still what the author means.
            let paths = if is_folder { self.markdown(&path) } else { vec![path] };
            files.extend(paths.into_iter().map(|path| (parent(&path).into(), path)));
        }
        for (dir, path) in files {
            let at = inside(&dir, &path).unwrap_or_default();
            self.add(MemberKind::Subagent, &path, &at.strip_suffix(".md").unwrap_or(at).replace('/', ":"));
        }
        self.unlisted(MemberKind::Subagent, "agents");
    }

    /// Points out the files in the usual folder that the manifest's own paths put out of use.
    fn unlisted(&mut self, kind: MemberKind, key: &str) {
        let Some((own, field)) = self.own.and_then(|own| Some((own, own.map.member(key)?))) else { return };
        let had = FxHashSet::from_iter(self.members.iter().filter(|it| it.kind == kind).map(|it| file_name(&it.path)));
        let usual = join(self.dir, key);
        // The folder is in use, if only as the one command that a `SKILL.md` makes of it.
        if self
            .members
            .iter()
            .any(|it| parent(&it.path) == usual && file_name(&it.path).eq_ignore_ascii_case(MAIN_FILE))
        {
            return;
        }
        let mut lost = self.markdown(&usual);
        lost.retain(|path| {
            !had.contains(file_name(path))
                && parse::frontmatter(&Input::of(&self.context.folder.files[path])).fields.is_ok()
        });
        let Some(first) = lost.first().filter(|_| field.node.as_str().is_some() || !field.node.items().is_empty())
        else {
            return;
        };
        let message = t!("`{key}` takes the place of the folder `{key}/`, and leaves out `{first}`", key, first);
        let items = Vec::from_iter(lost.iter().map(|path| json_path(self.dir, path)));
        let edits = vec![own.manifest.slot(own.map, key, "").adding(&items)];
        let fault = own.manifest.fault(FaultKind::Omission, field.key_span.clone(), message);
        self.faults.push(fault.offering(t!(items.len() => "List the file" | "List the {count} files"), edits));
    }

    fn workflows(&mut self) {
        let named = self.named(self.own, "workflows").into_iter().map(|it| it.path);
        let places = Vec::from_iter(self.usual("workflows").into_iter().chain(named));
        for place in places {
            let mut paths = Vec::from_iter(
                files_in(self.context.folder, &place).filter(|at| !at.contains('/')).map(|at| join(&place, at)),
            );
            // The order is the file system's. This is that of a new copy on Linux's tmpfs.
            paths.reverse();
            for path in paths.into_iter().chain([place]).filter(|path| path.ends_with(".js")) {
                if let Some(Some(workflow)) = self.context.folder.files.get(&path).map(workflows::read).as_deref() {
                    self.add(MemberKind::Workflow, &path, &workflow.name);
                }
            }
        }
    }
}
