//! What OpenCode runs or allows, and where that is declared.

use crate::prelude::*;

const ALLOWED: Form = Form::Permissions("allow");

const CONFIG: Keys = &[
    ("plugin", Form::Modules(Phrase("is loaded at the start"))),
    ("mcp", Form::MCP),
    ("lsp", Form::LSP),
    ("formatter.*", Form::runs(Phrase("after each edit"))),
    ("shell", Form::runs(Phrase("runs every shell command"))),
    ("skills.urls", Form::Value(ActionKind::Remote, Phrase("fetches further skills"))),
    ("provider.*.npm", Form::Value(ActionKind::Remote, Phrase("is loaded to reach a model"))),
    ("command.*.template", Form::Template("!`", '`')),
    ("permission agent.*.permission", ALLOWED),
];

pub static SOURCES: Sources = Sources {
    in_project: &[
        ("opencode.json opencode.jsonc .opencode/opencode.json .opencode/opencode.jsonc", Holds::Config(CONFIG)),
        (
            ".opencode/plugin/*.js .opencode/plugin/*.ts .opencode/plugins/*.js .opencode/plugins/*.ts \
             .opencode/tool/*.js .opencode/tool/*.ts .opencode/tools/*.js .opencode/tools/*.ts",
            Holds::Program(ActionKind::Extension, Phrase("is loaded at the start")),
        ),
        (
            ".opencode/package.json",
            Holds::Config(&[("dependencies", Form::Value(ActionKind::Remote, Phrase("is installed at the start")))]),
        ),
        (".opencode/command/**/*.md .opencode/commands/**/*.md", Holds::Template("!`", '`')),
        (".opencode/agent/**/*.md .opencode/agents/**/*.md", Holds::Config(&[("permission", ALLOWED)])),
    ],
    ..Sources::NONE
};
