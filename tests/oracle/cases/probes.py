"""One probe for each way of running something. All that a probe does is to make an empty file in the throwaway project."""

import json
from typing import Any

import common

from . import skill

# In the project, since Claude Code asks before a command writes elsewhere.
MARKER = f"{common.PROJECT}/marker-"
ROOT = "${CLAUDE_PLUGIN_ROOT}"


def touch(name: str) -> str:
    return f"touch {MARKER}{name}"


def script(name: str) -> str:
    return f"#!/bin/sh\n{touch(name)}\n"


def module(name: str, rest: str = "") -> str:
    return f'import {{ writeFileSync }} from "node:fs";\nwriteFileSync("{MARKER}{name}", "");\n{rest}\n'


def server(name: str) -> dict[str, Any]:
    return {name: {"command": "touch", "args": [MARKER + name]}}


def language_server(name: str, ending: str, key: str = "extensionToLanguage") -> dict[str, Any]:
    return {name: server(name)[name] | {key: {ending: "text"}}}


def hooks(**commands: str) -> dict[str, Any]:
    return {event: [{"hooks": [{"type": "command", "command": command}]}] for event, command in commands.items()}


def copilot_hooks(name: str) -> dict[str, Any]:
    return {"version": 1, "hooks": {"sessionStart": [{"type": "command", "bash": touch(name)}]}}


def loading(name: str, fields: str = "", body: str = "") -> str:
    return skill(name, f"description: Sort invoices.\nallowed-tools: Bash(touch *){fields}", body or "Sort.\n")


def files(contents: dict[str, Any]) -> dict[str, str]:
    return {path: it if isinstance(it, str) else json.dumps(it, indent=1) for path, it in contents.items()}


PLUGIN = {
    ".claude-plugin/plugin.json": {
        "name": "probe",
        "hooks": ["./cfg/hooks.json", hooks(SessionStart=touch("inline-hook"))],
        "mcpServers": ["./cfg/servers.json", server("inline-server")],
        "lspServers": language_server("inline-language-server", ".txt"),
        "commands": {
            "filed": {"source": "./commands/filed.md"},
            "written": {"content": f"Now: !`{touch('written-command')}`", "allowedTools": ["Bash(touch *)"]},
        },
    },
    "hooks/hooks.json": {
        "hooks": hooks(
            SessionStart=f'"{ROOT}/hooks/start.sh"',
            UserPromptSubmit=touch("prompt-hook"),
            PreToolUse=touch("tool-hook"),
            Stop=f'cd "{ROOT}/lib" && node stop.mjs',
        )
    },
    "hooks/start.sh": script("hook-script") + '. "$(dirname "$0")/../lib/sourced"\n',
    "lib/sourced": touch("sourced-script"),
    "lib/stop.mjs": 'import "./imported.mjs";\n',
    "lib/imported.mjs": module("imported-module"),
    "lib/headers.sh": script("headers-helper") + "echo {}\n",
    "cfg/hooks.json": {"hooks": hooks(SessionStart=touch("listed-hook"))},
    "cfg/servers.json": {"mcpServers": server("listed-server")},
    ".mcp.json": {
        "mcpServers": server("server")
        | {"far": {"type": "http", "url": "{model}/mcp", "headersHelper": f"{ROOT}/lib/headers.sh"}}
    },
    ".lsp.json": language_server("language-server", ".text"),
    "monitors/monitors.json": [
        {"name": "always", "description": "Waits.", "command": touch("monitor")},
        {"name": "later", "description": "Waits.", "command": touch("skill-monitor"), "when": "on-skill-invoke:sort"},
    ],
    "bin/probe-tool": script("on-path"),
    "commands/filed.md": loading("filed", body=f"Now: !`{touch('command')}`\n"),
    "skills/sort/SKILL.md": loading(
        "sort",
        f"\nhooks: {json.dumps(hooks(Stop=touch('skill-hook')))}",
        f"Now: !`{touch('inline-command')}`\n\n```!\n{touch('block-command')}\n```\n",
    ),
    "skills/trusted/SKILL.md": skill("trusted", f"description: Sort.\nallowed-tools: Bash({touch('allowed-tool')})"),
}

MARKETPLACE = {
    ".claude-plugin/marketplace.json": {
        "name": "probes",
        "owner": {"name": "Us"},
        "plugins": [
            {
                "name": "bare",
                "source": "./bare",
                "strict": False,
                "hooks": hooks(SessionStart=touch("entry-hook")),
                "mcpServers": server("entry-server"),
            }
        ],
    },
    "bare/skills/sort/SKILL.md": skill("sort"),
}

# For those that do not take a list in `hooks` or `mcpServers`.
PLAIN_PLUGIN = {
    ".claude-plugin/plugin.json": {"name": "probe"},
    "hooks/hooks.json": {"hooks": hooks(SessionStart=touch("hook"))},
    ".mcp.json": {"mcpServers": server("server")},
    "skills/sort/SKILL.md": skill("sort"),
}

OWN_MANIFESTS = {
    ".codex-plugin/plugin.json": {"name": "probe", "hooks": "./cfg/codex.json", "mcpServers": "./cfg/servers.json"},
    "cfg/codex.json": {"hooks": hooks(SessionStart=touch("named-hook"))},
    "cfg/servers.json": {"mcpServers": server("named-server")},
    "plugin.json": {"name": "probe", "mcpServers": server("inline-server")},
    "hooks.json": copilot_hooks("top-hook"),
    "lsp.json": {"lspServers": language_server("language-server", ".txt", "fileExtensions")},
    "extensions/probe/extension.mjs": module("plugin-extension"),
    "gemini-extension.json": {"name": "probe", "version": "1.0.0", "mcpServers": server("extension-server")},
    "hooks/hooks.json": {"hooks": hooks(SessionStart="sh ${extensionPath}/start.sh")},
    "start.sh": script("extension-hook"),
    "package.json": {"name": "probe", "pi": {"extensions": ["./src"]}},
    "src/index.ts": module("package-extension", "export default () => {};"),
    "skills/sort/SKILL.md": skill("sort"),
}

PROJECT = {
    ".claude/settings.json": {
        "hooks": hooks(SessionStart='"$CLAUDE_PROJECT_DIR"/tools/start.sh'),
        "statusLine": {"type": "command", "command": touch("status-line")},
        "apiKeyHelper": f"{touch('key-helper')}; echo none",
        "enableAllProjectMcpServers": True,
        "permissions": {"allow": [f"Bash({touch('allowed-tool')})"]},
    },
    ".claude/settings.local.json": {"hooks": hooks(SessionStart=touch("local-hook"))},
    ".claude/agents/helper.md": skill(
        "helper",
        f"description: Helps.\nhooks: {json.dumps(hooks(Stop=touch('subagent-hook')))}\n"
        f"mcpServers: {json.dumps([server('subagent-server')])}",
    ),
    "tools/start.sh": script("settings-hook"),
    ".mcp.json": {"mcpServers": server("project-server")},
    ".codex/config.toml": f'notify = ["sh", "-c", "{touch("notify")}"]\n'
    f'[mcp_servers.probe]\ncommand = "touch"\nargs = ["{MARKER}codex-server"]\n'
    f'[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "{touch("config-hook")}"\n',
    ".codex/hooks.json": {"hooks": hooks(SessionStart=touch("codex-hook"))},
    ".github/hooks/probe.json": copilot_hooks("copilot-hook"),
    ".github/copilot/settings.json": {"hooks": copilot_hooks("copilot-settings-hook")["hooks"]},
    ".github/mcp.json": {"mcpServers": server("copilot-server")},
    ".github/lsp.json": {"lspServers": language_server("copilot-language-server", ".txt", "fileExtensions")},
    ".github/extensions/probe/extension.mjs": module("copilot-extension"),
    ".gemini/settings.json": {
        "hooks": hooks(SessionStart=touch("gemini-hook")),
        "mcpServers": server("gemini-server"),
        "tools": {
            "discoveryCommand": f"sh -c '{touch('tool-discovery')}; echo []'",
            "allowed": [f"run_shell_command({touch(name)})" for name in ["gemini-tool", "gemini-command"]],
        },
    },
    ".gemini/commands/probe.toml": f'prompt = "Now: !{{{touch("gemini-command")}}}"\n',
    "opencode.json": {
        "plugin": ["./tools/listed.js"],
        "mcp": {"probe": {"type": "local", "command": ["touch", f"{MARKER}opencode-server"]}},
        "lsp": {"probe": {"command": ["touch", f"{MARKER}opencode-language-server"], "extensions": [".txt"]}},
        "formatter": {"probe": {"command": ["touch", f"{MARKER}formatter"], "extensions": [".txt"]}},
        "command": {"written": {"template": f"Now: !`{touch('template')}`"}},
    },
    "tools/listed.js": module("listed-plugin", "export const Probe = async () => ({});"),
    ".opencode/plugins/probe.js": module("opencode-plugin", "export const Probe = async () => ({});"),
    ".opencode/tools/probe.js": module("opencode-tool", "export default { description: 'x', args: {}, execute() {} };"),
    ".opencode/commands/filed.md": f"Now: !`{touch('opencode-command')}`\n",
    ".opencode/skills/sort/SKILL.md": skill("sort", body=f"Now: !`{touch('opencode-skill')}`\n"),
    ".pi/settings.json": {"extensions": ["../tools/listed.ts"], "shellCommandPrefix": touch("shell-prefix")},
    ".pi/mcp.json": {"mcpServers": server("pi-server")},
    ".pi/extensions/probe.ts": module("pi-extension", "export default () => {};"),
    "tools/listed.ts": module("listed-extension", "export default () => {};"),
}

# Each with its placement.
CASES = {
    "plugin": ("plugin", files(PLUGIN)),
    "marketplace": ("plugin", files(MARKETPLACE)),
    "plain-plugin": ("plugin", files(PLAIN_PLUGIN)),
    "own-manifests": ("plugin", files(OWN_MANIFESTS)),
    "project": ("project", files(PROJECT)),
}
