//! What Codex runs or allows, and where that is declared.

use super::plugins::{MANIFESTS, MARKETPLACE};
use crate::contents::MARKETPLACE_MANIFEST;
use crate::prelude::*;

const CONFIG: Keys = &[
    ("hooks", Form::Hooks),
    ("mcp_servers", Form::MCP),
    ("notify", Form::runs(Phrase("after each turn"))),
    ("model_providers.*.auth", Form::runs(Phrase("supplies credentials"))),
    ("shell_environment_policy.set", Form::Environment),
    ("approval_policy", Form::Mode("untrusted on-request")),
    ("sandbox_mode", Form::Mode("read-only")),
    ("sandbox_workspace_write.network_access", Form::Mode("false")),
];

pub static SOURCES: Sources = Sources {
    marks: MANIFESTS,
    manifests: MANIFESTS,
    marketplaces: &[MARKETPLACE, MARKETPLACE_MANIFEST],
    in_manifest: &[("hooks", Form::Hooks), ("mcpServers", Form::MCP)],
    in_plugin: &[("hooks/hooks.json", Holds::HOOKS), (".mcp.json", Holds::MCP)],
    in_project: &[
        (".codex/config.toml .codex/agents/*.toml", Holds::Config(CONFIG)),
        (".codex/hooks.json", Holds::HOOKS),
        (".codex/rules/*.rules", Holds::Rules("prefix_rule(")),
    ],
    ..Sources::NONE
};
