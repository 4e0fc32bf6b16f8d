//! Whether a file would allow more than it does, going by Claude Code, which reads the most fields and forgives the most.

use skillpeek_harness::fields::FileRole;
use skillpeek_harness::{Fields, claude_code_fields};
use skillpeek_source::yaml::Value;

use super::{Doubt, Purpose, Rewrite};

/// With any value but the one that they had, these may allow more.
const GRANTS: [&str; 3] = ["hooks", "permissionMode", "mcpServers"];
/// These hold the model back by the value that they have.
const LIMITS: [&str; 4] = ["paths", "maxTurns", "isolation", "context"];

pub(super) fn check(rewrite: &Rewrite) -> Result<(), Doubt> {
    let [old, new] = [rewrite.old, rewrite.new].map(|file| claude_code_fields(file).unwrap_or_default());
    // Under its old name no harness read it at all.
    let old = if rewrite.is_renamed { Value::Null } else { old };
    let (old, new) = (Fields(&old), Fields(&new));
    let holds = |all: Fields, some: Fields, key| some.names(key).iter().all(|name| all.names(key).contains(name));
    // Without a list, a subagent has every tool.
    let keeps_tools = old.names("tools").is_empty() || !new.names("tools").is_empty() && holds(old, new, "tools");
    let is_subagent = rewrite.role == FileRole::Subagent;
    // In a skill the subagent's spelling is an alias, which the proper one overrides.
    let denies = |fields: Fields| match fields.get("disallowed-tools") {
        Some(_) if !is_subagent => "disallowed-tools",
        _ => "disallowedTools",
    };
    // No tool's name is all in lower case, so such an entry denied nothing.
    let is_still_denied =
        |name: &String| new.names(denies(new)).iter().any(|it| it == name || it.to_lowercase() == *name);
    let kept = [
        ("allowed-tools", holds(old, new, "allowed-tools")),
        ("tools", !is_subagent || keeps_tools),
        (denies(old), old.names(denies(old)).iter().all(is_still_denied)),
        (
            "disable-model-invocation",
            rewrite.purpose == Purpose::StopManualOnly
                || new.is_true("disable-model-invocation") >= old.is_true("disable-model-invocation"),
        ),
        ("user-invocable", new.is_user_invocable() <= old.is_user_invocable()),
    ];
    let grants = GRANTS.map(|key| (key, new.get(key) == old.get(key)));
    let limits = LIMITS.map(|key| (key, old.get(key).is_none() || new.get(key) == old.get(key)));
    match kept.into_iter().chain(grants).chain(limits).find(|(_, is_kept)| !is_kept) {
        Some((key, _)) => Err(Doubt::Permits(key.to_owned())),
        None => Ok(()),
    }
}
