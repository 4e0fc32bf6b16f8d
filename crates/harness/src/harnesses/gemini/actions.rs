//! What Gemini CLI runs or allows, and where that is declared.

use super::extensions::MANIFEST;
use crate::prelude::*;

const COMMAND: Holds = Holds::Config(&[("prompt", Form::Template("!{", '}'))]);
const AGENT: Holds = Holds::Config(&[("mcp_servers mcpServers", Form::MCP)]);

const SETTINGS: Keys = &[
    ("hooks", Form::Hooks),
    ("mcpServers", Form::MCP),
    ("mcp.serverCommand tools.discoveryCommand tools.callCommand", Form::runs(Phrase("provides tools"))),
    ("tools.allowed", Form::Tools),
    ("general.defaultApprovalMode mcpServers.*.trust", Form::Mode("default plan false")),
];

pub static SOURCES: Sources = Sources {
    marks: &[MANIFEST],
    manifests: &[MANIFEST],
    in_manifest: &[
        ("mcpServers", Form::MCP),
        ("migratedTo", Form::Value(ActionKind::Remote, Phrase("updates come from there"))),
    ],
    in_plugin: &[
        ("hooks/hooks.json", Holds::HOOKS),
        ("commands/**/*.toml", COMMAND),
        ("agents/*.md", AGENT),
        ("GEMINI.md", Holds::Instructions),
    ],
    in_project: &[
        (".gemini/settings.json", Holds::Config(SETTINGS)),
        (".gemini/commands/**/*.toml", COMMAND),
        (".gemini/agents/*.md", AGENT),
    ],
    ..Sources::NONE
};
