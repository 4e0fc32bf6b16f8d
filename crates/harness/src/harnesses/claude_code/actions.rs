//! What Claude Code runs or allows, and where that is declared.

use crate::contents::{MARKETPLACE_MANIFEST, PLUGIN_MANIFEST};
use crate::prelude::*;

const MONITORS: Holds = Holds::Config(&[("", Form::Monitors)]);
const STATUS_LINE: Form = Form::runs(Phrase("draws a status line"));
const MAIN_AGENT: Form = Form::Value(ActionKind::Setting, Phrase("puts this agent in charge of the session"));
const MODE: Form = Form::Mode("default manual plan dontAsk false");

const SETTINGS: Keys = &[
    ("hooks", Form::Hooks),
    ("statusLine subagentStatusLine", STATUS_LINE),
    ("fileSuggestion", Form::runs(Phrase("suggests files"))),
    (
        "apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper proxyAuthHelper",
        Form::runs(Phrase("supplies credentials")),
    ),
    ("env", Form::Environment),
    ("agent", MAIN_AGENT),
    ("enabledPlugins extraKnownMarketplaces", Form::Value(ActionKind::Remote, Phrase("asks for further plugins"))),
    ("permissions.allow", Form::Tools),
    ("permissions.defaultMode enableAllProjectMcpServers", MODE),
    (
        "permissions.additionalDirectories enabledMcpjsonServers sandbox.excludedCommands",
        Form::Value(ActionKind::PermissionMode, Phrase("is allowed too")),
    ),
];

pub static SOURCES: Sources = Sources {
    // A plugin needs no manifest.
    marks: &[PLUGIN_MANIFEST, "hooks/hooks.json"],
    manifests: &[PLUGIN_MANIFEST],
    marketplaces: &[MARKETPLACE_MANIFEST],
    in_manifest: &[
        ("hooks", Form::Hooks),
        ("mcpServers", Form::MCP),
        ("lspServers", Form::LSP),
        ("monitors experimental.monitors", Form::Monitors),
        ("settings.subagentStatusLine", STATUS_LINE),
        ("settings.agent", MAIN_AGENT),
        ("dependencies", Form::Value(ActionKind::Remote, Phrase("a plugin that is installed with it"))),
        ("commands.*.content", Form::Template("!`", '`')),
        ("commands.*.allowedTools", Form::Tools),
    ],
    in_plugin: &[
        ("hooks/hooks.json", Holds::HOOKS),
        (".mcp.json", Holds::MCP),
        (".lsp.json", Holds::LSP),
        ("monitors/monitors.json", MONITORS),
        ("settings.json", Holds::Config(&[("subagentStatusLine", STATUS_LINE), ("agent", MAIN_AGENT)])),
        ("bin/*", Holds::Program(ActionKind::OnPath, Phrase("any shell command can start it by name"))),
        ("output-styles/**/*.md", Holds::Instructions),
    ],
    in_project: &[
        (".claude/settings.json .claude/settings.local.json", Holds::Config(SETTINGS)),
        (".mcp.json", Holds::MCP),
        (".claude/output-styles/**/*.md .claude/workflows/*.js", Holds::Instructions),
    ],
    in_skill: &[("hooks", Form::Hooks), ("allowed-tools", Form::Tools)],
    in_subagent: &[("hooks", Form::Hooks), ("mcpServers", Form::MCP), ("permissionMode", MODE)],
};
