//! What pi runs, and where that is declared. It asks before nothing, so there is nothing to allow.

use crate::prelude::*;

const AT_START: Phrase = Phrase("is loaded at the start");
const EXTENSION: Holds = Holds::Program(ActionKind::Extension, AT_START);
const PACKAGE: Keys = &[("pi.extensions", Form::Modules(AT_START))];

pub static SOURCES: Sources = Sources {
    marks: &["package.json pi"],
    manifests: &["package.json"],
    in_manifest: PACKAGE,
    in_plugin: &[
        ("package.json", Holds::INSTALL_SCRIPTS),
        ("extensions/*.js extensions/*.ts extensions/*/index.js extensions/*/index.ts", EXTENSION),
        ("prompts/*.md", Holds::Instructions),
    ],
    in_project: &[
        (
            ".pi/settings.json",
            Holds::Config(&[
                ("extensions packages", Form::Modules(AT_START)),
                ("shellPath shellCommandPrefix", Form::runs(Phrase("with every shell command"))),
                ("npmCommand", Form::runs(Phrase("installs packages"))),
            ]),
        ),
        (".pi/mcp.json", Holds::MCP),
        (".pi/extensions/*.js .pi/extensions/*.ts .pi/extensions/*/index.js .pi/extensions/*/index.ts", EXTENSION),
        (".pi/extensions/*/package.json", Holds::Config(PACKAGE)),
        (".pi/SYSTEM.md .pi/APPEND_SYSTEM.md .pi/prompts/*.md", Holds::Instructions),
    ],
    ..Sources::NONE
};
