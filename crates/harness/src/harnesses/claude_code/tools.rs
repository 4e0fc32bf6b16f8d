//! The tools that a subagent may name, and the fields that one in a plugin may not have.

/// Some exist only on one system, in an interactive session or with a certain login.
const TOOLS: &str = "Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation \
    EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResources ListMcpResourcesTool \
    LSP Monitor NotebookEdit PowerShell PushNotification Read ReadMcpResource ReadMcpResourceTool RemoteTrigger \
    ReportFindings ScheduleWakeup SendMessage SendUserFile SendUserMessage Skill StructuredOutput Task TaskCreate TaskGet \
    TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete TodoWrite ToolSearch WebFetch WebSearch Workflow Write \
    BashOutput KillBash KillShell TodoRead";

/// Tools of earlier releases, with those that now do their work.
const RETIRED: [(&str, &[&str]); 4] =
    [("LS", &["Glob", "Bash"]), ("MultiEdit", &["Edit"]), ("NotebookRead", &["Read"]), ("SlashCommand", &["Skill"])];

/// Claude Code reads these only in a subagent of a project's or a user's.
pub const IGNORED_IN_PLUGINS: [&str; 3] = ["hooks", "mcpServers", "permissionMode"];

/// What an entry of a subagent's `tools` or `disallowedTools` names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToolName {
    /// One of Claude Code's, or of an MCP server's.
    Known,
    /// This one, in other letters' case.
    Miscased(&'static str),
    /// Any of these stands in for it.
    Retired(&'static [&'static str]),
    /// With the tool that is a typo away.
    Unknown(Option<&'static str>),
}

impl ToolName {
    pub fn of(entry: &str) -> Self {
        let (name, tools) = (entry.split('(').next().unwrap_or_default(), || TOOLS.split_whitespace());
        if name.starts_with("mcp__") || name == "*" || tools().any(|tool| tool == name) {
            Self::Known
        } else if let Some(tool) = tools().find(|tool| tool.eq_ignore_ascii_case(name)) {
            Self::Miscased(tool)
        } else if let Some((_, heirs)) = RETIRED.iter().find(|(retired, _)| *retired == name) {
            Self::Retired(heirs)
        } else {
            let is_near = |tool: &&str| {
                tool.len().abs_diff(name.len()) < 2
                    && strsim::osa_distance(&tool.to_lowercase(), &name.to_lowercase()) < 2
            };
            Self::Unknown(tools().filter(|tool| tool.len() > 3).find(is_near))
        }
    }
}
