//! What Copilot CLI runs or allows, and where that is declared.

use super::plugins::{MANIFESTS, MARKETPLACES};
use crate::prelude::*;

const EXTENSION: Holds = Holds::Program(ActionKind::Extension, Phrase("is started with the session"));
const AGENT: Holds = Holds::Config(&[("mcp-servers", Form::MCP)]);

pub static SOURCES: Sources = Sources {
    marks: MANIFESTS,
    manifests: MANIFESTS,
    marketplaces: MARKETPLACES,
    in_manifest: &[
        ("hooks", Form::Hooks),
        ("mcpServers", Form::MCP),
        ("lspServers", Form::LSP),
        ("extensions", Form::Modules(Phrase("is started with the session"))),
    ],
    in_plugin: &[
        ("hooks.json hooks/hooks.json", Holds::HOOKS),
        (".mcp.json mcp.json .github/mcp.json", Holds::MCP),
        ("lsp.json .github/lsp.json", Holds::LSP),
        ("extensions/*/extension.*", EXTENSION),
        ("agents/*.md", AGENT),
    ],
    in_project: &[
        (".github/hooks/**/*.json", Holds::HOOKS),
        (
            ".github/copilot/settings.json .github/copilot/settings.local.json .claude/settings.json \
             .claude/settings.local.json",
            Holds::Config(&[
                ("hooks", Form::Hooks),
                (
                    "enabledPlugins extraKnownMarketplaces",
                    Form::Value(ActionKind::Remote, Phrase("asks for further plugins")),
                ),
            ]),
        ),
        (".mcp.json .github/mcp.json", Holds::MCP),
        (".github/lsp.json", Holds::LSP),
        (".github/extensions/*/extension.*", EXTENSION),
        (".github/agents/*.md", AGENT),
    ],
    in_skill: &[("allowed-tools", Form::Tools)],
    ..Sources::NONE
};
