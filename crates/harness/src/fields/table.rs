//! Every known field, in the order that completion offers them.

use skillpeek_source::sentence::Phrase;

use super::FileRole::{Command, Skill, Subagent};
use super::{Field, Shape};

/// Most fields are Claude Code's own text fields, for skills and commands alike.
const USUAL: Field = Field {
    key: "",
    shape: Shape::Text,
    values: &[],
    help: Phrase(""),
    in_specification: false,
    restricts: false,
    is_prose: false,
    mistaken_as: &[],
    roles: &[Skill, Command],
};
const SPECIFIED: Field = Field { in_specification: true, roles: &[Skill], ..USUAL };
const SUBAGENT: Field = Field { roles: &[Subagent], ..USUAL };
const ANYWHERE: Field = Field { roles: &[Skill, Command, Subagent], ..USUAL };
const FLAG: Field = Field { shape: Shape::Flag, values: &["true", "false"], ..USUAL };
const TOOL_NAMES: &[&str] = &["Read", "Grep", "Glob", "Edit", "Write", "Bash", "WebFetch", "WebSearch"];
const TOOLS: Field = Field { shape: Shape::List, values: TOOL_NAMES, ..USUAL };

pub(super) const FIELDS: &[Field] = &[
    Field {
        key: "name",
        help: Phrase(
            "The skill's name, the same as its folder's: up to 64 lower-case letters, digits and single hyphens.",
        ),
        mistaken_as: &["nmae", "naem", "nane", "skillname"],
        ..SPECIFIED
    },
    Field { key: "name", help: Phrase("The name that the model calls this subagent by."), ..SUBAGENT },
    Field {
        key: "description",
        help: Phrase("What it does and when to use it, in up to 1,024 characters. The model chooses by this alone."),
        is_prose: true,
        mistaken_as: &["desc", "descr"],
        roles: &[Skill, Command, Subagent],
        ..SPECIFIED
    },
    Field {
        key: "disable-model-invocation",
        help: Phrase("If true, only the user can start it, and it leaves the catalog."),
        restricts: true,
        mistaken_as: &["disablemodelinvoke", "disableautoinvocation", "disableinvocation", "nomodelinvocation"],
        ..FLAG
    },
    Field {
        key: "user-invocable",
        help: Phrase("If false, the user cannot start it with `/name`. The model still can."),
        ..FLAG
    },
    Field {
        key: "argument-hint",
        help: Phrase("Shown after `/name` while the user types. Quote it if it starts with `[`."),
        mistaken_as: &["arghint", "argshint"],
        ..USUAL
    },
    Field {
        key: "allowed-tools",
        help: Phrase("Tools that may run without asking. It forbids nothing."),
        in_specification: true,
        ..TOOLS
    },
    Field {
        key: "disallowed-tools",
        help: Phrase("Tools that are taken away for the turn."),
        restricts: true,
        ..TOOLS
    },
    Field {
        key: "when_to_use",
        help: Phrase("More words on when to use it, added to the description."),
        is_prose: true,
        ..USUAL
    },
    Field {
        key: "arguments",
        shape: Shape::List,
        help: Phrase("Names for the arguments, in order. The body uses them as `$name`."),
        ..USUAL
    },
    Field {
        key: "paths",
        shape: Shape::List,
        help: Phrase("Globs. The skill stays out of the catalog until a matching file is read."),
        roles: &[Skill],
        ..USUAL
    },
    Field {
        key: "context",
        shape: Shape::Choice,
        values: &["fork", "inline"],
        help: Phrase("With `fork`, the body runs in a subagent and the caller sees only its answer."),
        ..USUAL
    },
    Field {
        key: "agent",
        values: &["general-purpose", "Explore", "Plan"],
        help: Phrase("The subagent that `context: fork` starts."),
        ..USUAL
    },
    Field {
        key: "background",
        help: Phrase("If false, the caller waits for the answer of a `context: fork`."),
        ..FLAG
    },
    Field {
        key: "tools",
        help: Phrase("The only tools that it gets. Without this field it gets them all."),
        restricts: true,
        mistaken_as: &["allowedtools", "tool"],
        roles: &[Subagent],
        ..TOOLS
    },
    Field {
        key: "disallowedTools",
        help: Phrase("Tools that it does not get."),
        restricts: true,
        roles: &[Skill, Command, Subagent],
        ..TOOLS
    },
    Field {
        key: "skills",
        shape: Shape::List,
        help: Phrase("Skills whose bodies it starts with."),
        mistaken_as: &["skill"],
        ..SUBAGENT
    },
    Field {
        key: "model",
        values: &["inherit", "haiku", "sonnet", "opus", "fable"],
        help: Phrase("The model that runs it: an alias or a full id."),
        ..ANYWHERE
    },
    Field {
        key: "effort",
        values: &["low", "medium", "high", "xhigh", "max"],
        help: Phrase("How hard the model thinks while it runs."),
        ..ANYWHERE
    },
    Field {
        key: "hooks",
        shape: Shape::Map,
        help: Phrase("Commands that the harness runs on events while it is active."),
        ..ANYWHERE
    },
    Field {
        key: "shell",
        shape: Shape::Choice,
        values: &["bash", "powershell"],
        help: Phrase("The shell for the commands that run on load."),
        ..USUAL
    },
    Field {
        key: "license",
        help: Phrase("The name of a licence, or of a bundled licence file."),
        mistaken_as: &["licence"],
        ..SPECIFIED
    },
    Field {
        key: "compatibility",
        help: Phrase("What it needs of its environment, in up to 500 characters."),
        is_prose: true,
        ..SPECIFIED
    },
    Field {
        key: "metadata",
        shape: Shape::Map,
        help: Phrase(
            "Your own keys and values, such as `author` and `version`. The model never sees them in the catalog.",
        ),
        ..SPECIFIED
    },
    Field {
        key: "permissionMode",
        shape: Shape::Choice,
        values: &["default", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"],
        help: Phrase("How it asks for permission."),
        restricts: true,
        ..SUBAGENT
    },
    Field {
        key: "maxTurns",
        shape: Shape::Number,
        help: Phrase("It stops after this many turns."),
        restricts: true,
        ..SUBAGENT
    },
    Field { key: "mcpServers", shape: Shape::List, help: Phrase("MCP servers that it may use."), ..SUBAGENT },
    Field {
        key: "memory",
        shape: Shape::Choice,
        values: &["user", "project", "local"],
        help: Phrase("Where it keeps notes between runs."),
        ..SUBAGENT
    },
    Field { key: "background", help: Phrase("If true, it runs in the background."), roles: &[Subagent], ..FLAG },
    Field {
        key: "isolation",
        values: &["worktree"],
        help: Phrase("With `worktree`, it works in a copy of the repository."),
        ..SUBAGENT
    },
    Field {
        key: "color",
        values: &["red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"],
        help: Phrase("Its colour in the interface."),
        ..SUBAGENT
    },
    Field {
        key: "omitClaudeMd",
        help: Phrase("If true, it starts without the user's and the project's `CLAUDE.md`."),
        roles: &[Subagent],
        ..FLAG
    },
    Field {
        key: "autoCompactWindow",
        shape: Shape::Number,
        help: Phrase("The tokens at which its context is compacted."),
        ..SUBAGENT
    },
    Field { key: "experimental", shape: Shape::Map, help: Phrase("Options that may yet change."), ..SUBAGENT },
    Field { key: "initialPrompt", help: Phrase("The first message when it runs as the main agent."), ..SUBAGENT },
];
