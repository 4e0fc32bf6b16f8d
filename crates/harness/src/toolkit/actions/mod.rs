//! What a harness runs or allows because a file says so, and the tables in which each harness says where it looks.

mod forms;
mod reader;
mod yaml;

pub use reader::ActionReader;

use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Phrase;

/// When something happens, the least guarded first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    /// At the start of a session, or on an event in it.
    Session,
    /// When a skill, a command or a subagent loads, or from then on.
    Load,
    /// If the model chooses to, and the user is not asked.
    Unasked,
    /// If the model chooses to.
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ActionKind {
    Hook,
    McpServer,
    LanguageServer,
    Monitor,
    /// A program that the model's shell finds by its bare name.
    OnPath,
    /// Code that the harness loads into itself.
    Extension,
    InstallScript,
    Setting,
    /// A variable or a header that a server or the whole session is given.
    Environment,
    /// In the text of a skill or a command.
    Command,
    Tool,
    PermissionMode,
    /// A plugin or a package that is fetched from elsewhere.
    Remote,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub kind: ActionKind,
    pub moment: Moment,
    /// The file that declares it.
    pub path: String,
    /// Of the value. Empty where the whole file is meant.
    pub span: Span,
    /// A command with its arguments, an address, a rule or a path.
    pub text: String,
    /// `text` is a command line.
    pub is_command: bool,
    /// A hook's event, a server's name or a setting's key. It may be empty.
    pub name: String,
    /// What a hook is limited to. It may be empty.
    pub matcher: String,
    /// What it is for, where its kind does not say.
    pub purpose: Option<Phrase>,
    /// The folder of its plugin or its project.
    pub root: String,
    /// The folder that the command is started in, as written. It may be empty.
    pub cwd: String,
    /// The files that the harness loads for it.
    pub loads: Vec<String>,
}

/// Where one harness looks.
pub struct Sources {
    /// The files that make their folder a plugin. After a space comes a key that the file must have.
    pub marks: &'static [&'static str],
    pub manifests: &'static [&'static str],
    pub marketplaces: &'static [&'static str],
    /// In a manifest, and in a marketplace's entry.
    pub in_manifest: Keys,
    pub in_plugin: Files,
    pub in_project: Files,
    /// In the frontmatter of a skill or a command.
    pub in_skill: Keys,
    pub in_subagent: Keys,
}

impl Sources {
    pub const NONE: Self = Self {
        marks: &[],
        manifests: &[],
        marketplaces: &[],
        in_manifest: &[],
        in_plugin: &[],
        in_project: &[],
        in_skill: &[],
        in_subagent: &[],
    };
}

/// Patterns of paths, parted by spaces, and what each such file holds.
pub type Files = &'static [(&'static str, Holds)];

/// Keys, parted by spaces, and the form of their values. A `.` leads further in, `*` is any key, and nothing is the whole.
pub type Keys = &'static [(&'static str, Form)];

#[derive(Clone, Copy)]
pub enum Holds {
    /// JSON, TOML, or the frontmatter of Markdown.
    Config(Keys),
    /// The file is run, or loaded as code.
    Program(ActionKind, Phrase),
    /// Text for the model.
    Instructions,
    /// The same, with commands between these marks.
    Template(&'static str, char),
    /// Rules that are written as calls, and start with this text.
    Rules(&'static str),
}

/// Wherever hooks, servers or monitors may stand, so may a list of them or the path of a file that holds them.
#[derive(Clone, Copy)]
pub enum Form {
    Hooks,
    Servers(ActionKind),
    Monitors,
    /// A command line, a list of its words, or a map with a `command`.
    Command(ActionKind, Phrase),
    /// Paths of code, or names of packages.
    Modules(Phrase),
    Environment,
    /// A list of rules, or a text of them.
    Tools,
    /// Rules under their tools, at any depth, of which those with this value count.
    Permissions(&'static str),
    /// It counts unless it is one of these values, under which the user is still asked.
    Mode(&'static str),
    /// It is quoted as it stands.
    Value(ActionKind, Phrase),
    /// Text with commands between these marks.
    Template(&'static str, char),
}

impl Form {
    pub const MCP: Self = Self::Servers(ActionKind::McpServer);
    pub const LSP: Self = Self::Servers(ActionKind::LanguageServer);

    pub const fn runs(purpose: Phrase) -> Self {
        Self::Command(ActionKind::Setting, purpose)
    }
}

impl Holds {
    pub const HOOKS: Self = Self::Config(&[("", Form::Hooks)]);
    pub const MCP: Self = Self::Config(&[("", Form::MCP)]);
    pub const LSP: Self = Self::Config(&[("", Form::LSP)]);
    /// What npm runs of a `package.json`.
    pub const INSTALL_SCRIPTS: Self = Self::Config(&[(
        "scripts.preinstall scripts.install scripts.postinstall scripts.prepublish scripts.preprepare scripts.prepare \
         scripts.postprepare",
        Form::Command(ActionKind::InstallScript, Phrase("when its dependencies are installed")),
    )]);
}
