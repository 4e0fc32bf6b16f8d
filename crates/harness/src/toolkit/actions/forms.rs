//! Reading hooks, servers and the like. The harnesses write them much alike, so each reader takes every spelling.

use skillpeek_source::config::{Node, Value};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Phrase;

use super::{Action, ActionKind, ActionReader, Form, Holds};
use crate::toolkit::manifest::one_or_many;

/// The keys under which a command line may stand. Some are for one system each.
const COMMANDS: [&str; 8] = ["command", "bash", "powershell", "exec", "linux", "osx", "windows", "commandWindows"];
const ADDRESSES: [&str; 3] = ["url", "httpUrl", "serverUrl"];
const GIVEN: [&str; 7] =
    ["env", "environment", "headers", "http_headers", "env_http_headers", "env_vars", "allowedEnvVars"];
const SERVER_LISTS: [&str; 4] = ["mcpServers", "lspServers", "mcp_servers", "servers"];

impl ActionReader<'_> {
    pub(super) fn form(&mut self, node: &Node, name: &str, form: Form) {
        let first = self.actions.len();
        let mut purpose = None;
        match form {
            _ if node.value == Value::Null => {}
            Form::Hooks => self.hooks(node),
            Form::Servers(kind) => return self.servers(node, kind),
            Form::Monitors => self.monitors(node),
            Form::Command(kind, why) => {
                self.start(node, kind, name);
                purpose = Some(why);
            }
            Form::Modules(why) => {
                one_or_many(node).iter().for_each(|item| self.module(item));
                purpose = Some(why);
            }
            Form::Environment => self.given(node, ""),
            Form::Tools => one_or_many(node).iter().for_each(|item| self.tools(item)),
            Form::Permissions(allowing) => self.permissions(node, name, allowing),
            Form::Mode(asking) => {
                let value = self.plain(node);
                if !asking.split(' ').any(|it| it == value) {
                    self.add(ActionKind::PermissionMode, node.span.clone(), format!("{name}: {value}"));
                }
            }
            Form::Value(kind, why) => {
                let members = node.members().iter().filter(|member| member.node.as_bool() != Some(false));
                for member in members {
                    self.add(kind, member.span(), format!("{name}.{}: {}", member.key, self.plain(&member.node)));
                }
                for item in one_or_many(node).iter().filter(|_| !node.is_map()) {
                    self.add(kind, item.span.clone(), format!("{name}: {}", self.plain(item)));
                }
                purpose = Some(why);
            }
            Form::Template(open, close) => {
                self.template(node.as_str().unwrap_or_default(), node.span.clone(), open, close)
            }
        }
        for action in self.actions[first..].iter_mut().filter(|action| action.kind != ActionKind::Environment) {
            action.purpose = action.purpose.or(purpose);
        }
    }

    /// A text without its quotes, and anything else as it was typed.
    fn plain(&self, node: &Node) -> String {
        match &node.value {
            Value::Text(text) => text.clone(),
            Value::Bool(flag) => flag.to_string(),
            _ => self.written(&node.span).into(),
        }
    }

    /// `{ Event: [{ matcher, hooks: [handler] }] }`, under `hooks` or not, where a handler may stand for its group.
    fn hooks(&mut self, node: &Node) {
        node.items().iter().for_each(|item| self.hooks(item));
        if let Some(text) = node.as_str().filter(|path| !self.named(path, Holds::HOOKS) && !path.ends_with(".json")) {
            // Frontmatter that is not valid YAML is shown as it was typed.
            self.add(ActionKind::Hook, node.span.clone(), text);
        }
        for event in node.members() {
            match &*event.key {
                "hooks" => self.hooks(&event.node),
                "modules" => self.form(&event.node, "", Form::Modules(Phrase("a module of hooks"))),
                _ => one_or_many(&event.node).iter().for_each(|group| self.hook_group(group, &event.key)),
            }
        }
    }

    fn hook_group(&mut self, group: &Node, event: &str) {
        let first = self.actions.len();
        let inner = group.members().iter().filter(|member| member.key == "hooks").flat_map(|it| one_or_many(&it.node));
        for handler in [group].into_iter().chain(inner).filter(|handler| handler.is_map()) {
            self.start(handler, ActionKind::Hook, event);
            for (key, purpose) in
                [("prompt", Phrase("a prompt for a model")), ("tool", Phrase("a call of an MCP tool"))]
            {
                if let Some(node) = handler.get(key) {
                    let action = self.add(ActionKind::Hook, node.span.clone(), self.plain(node));
                    (action.name, action.purpose) = (short(event), Some(purpose));
                }
            }
        }
        let matcher = group.get("matcher").and_then(Node::as_str).filter(|matcher| *matcher != "*").unwrap_or_default();

        self.actions[first..].iter_mut().for_each(|action| action.matcher = short(matcher));
    }

    fn servers(&mut self, node: &Node, kind: ActionKind) {
        node.items().iter().for_each(|item| self.servers(item, kind));
        let holds = if kind == ActionKind::McpServer { Holds::MCP } else { Holds::LSP };
        if let Some(text) = node.as_str().filter(|path| !self.named(path, holds) && !path.ends_with(".json")) {
            // A bundle, or the name of a server that the user has.
            self.add(kind, node.span.clone(), text).loads = self.modules(text);
        }
        for server in node.members().iter().filter(|server| server.node.is_map()) {
            self.start(&server.node, kind, &server.key);
            if SERVER_LISTS.contains(&&*server.key) {
                self.servers(&server.node, kind);
            }
        }
    }

    fn monitors(&mut self, node: &Node) {
        for monitor in one_or_many(node.get("monitors").unwrap_or(node)) {
            if let Some(path) = monitor.as_str() {
                self.named(path, Holds::Config(&[("", Form::Monitors)]));
                continue;
            }
            let (first, text) = (self.actions.len(), |key| monitor.get(key).and_then(Node::as_str).unwrap_or_default());
            self.start(monitor, ActionKind::Monitor, text("name"));
            for action in self.actions[first..].iter_mut().filter(|_| text("when").starts_with("on-skill-invoke")) {
                action.moment = super::Moment::Load;
            }
        }
    }

    /// Whatever `node` starts or calls, and then what that is given.
    fn start(&mut self, node: &Node, kind: ActionKind, name: &str) {
        if !node.is_map() {
            self.command(node, &[], kind, name);
            return;
        }
        let first = self.actions.len();
        let mut arguments = node.get("args").map_or(&[][..], one_or_many);
        let cwd = node.get("cwd").and_then(Node::as_str).unwrap_or_default();
        for member in node.members().iter().rev() {
            let (key, value) = (&*member.key, &member.node);
            if COMMANDS.contains(&key) {
                if let Some(action) = self.command(value, std::mem::take(&mut arguments), kind, name) {
                    action.cwd = short(cwd);
                }
            } else if key == "headersHelper" {
                if let Some(action) = self.command(value, &[], kind, name) {
                    action.purpose = Some(Phrase("makes its headers"));
                }
            } else if let Some(address) = value.as_str().filter(|_| ADDRESSES.contains(&key)) {
                self.add(kind, value.span.clone(), address).name = short(name);
            }
        }
        self.actions[first..].reverse();
        if self.actions.len() == first {
            return;
        }
        for member in node.members() {
            if GIVEN.contains(&&*member.key) || member.key == "bearer_token_env_var" {
                self.given(&member.node, name);
            }
        }
    }

    fn command(&mut self, node: &Node, arguments: &[Node], kind: ActionKind, name: &str) -> Option<&mut Action> {
        let (program, rest) = one_or_many(node).split_first()?;
        let mut line = program.as_str().filter(|program| !program.trim().is_empty())?.to_owned();
        for word in rest.iter().chain(arguments).map(|word| self.plain(word)) {
            let is_plain =
                !word.is_empty() && !word.contains(|it: char| it.is_whitespace() || "|&;<>()'\"`#".contains(it));
            line += &if is_plain { format!(" {word}") } else { format!(" '{}'", word.replace('\'', r"'\''")) };
        }
        let action = self.add(kind, program.span.clone(), line);
        (action.is_command, action.name) = (true, short(name));
        Some(action)
    }

    /// A map of values, or the names of variables that are passed on.
    fn given(&mut self, node: &Node, to: &str) {
        for member in node.members() {
            let text = format!("{}={}", member.key, self.plain(&member.node));
            self.add(ActionKind::Environment, member.span(), text).name = short(to);
        }
        for (item, name) in one_or_many(node).iter().filter_map(|item| Some((item, item.as_str()?))) {
            self.add(ActionKind::Environment, item.span.clone(), format!("${name}")).name = short(to);
        }
    }

    /// It may come with options, in a list or in a map.
    fn module(&mut self, item: &Node) {
        let node = item.items().first().or(item.get("source")).or(item.get("path")).unwrap_or(item);
        let Some(written) = node.as_str().filter(|it| !it.starts_with(['!', '-'])) else { return };
        let loads = self.modules(written.trim_start_matches('+'));
        let is_here = !loads.is_empty() || written.starts_with(['.', '/', '~']);
        self.add(if is_here { ActionKind::Extension } else { ActionKind::Remote }, node.span.clone(), written).loads =
            loads;
    }

    /// Commas and spaces part the tools, except between brackets.
    fn tools(&mut self, node: &Node) {
        let mut depth = 0usize;
        let parts = |letter: char| {
            depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
            depth == 0 && (letter == ',' || letter.is_whitespace())
        };
        for tool in node.as_str().unwrap_or_default().split(parts).filter(|tool| !tool.is_empty()) {
            self.add(ActionKind::Tool, node.span.clone(), tool);
        }
    }

    fn permissions(&mut self, node: &Node, name: &str, allowing: &str) {
        if node.as_str() == Some(allowing) {
            self.add(ActionKind::Tool, node.span.clone(), format!("{name}: {allowing}"));
        }
        for member in node.members() {
            self.permissions(&member.node, &short(&format!("{name}.{}", member.key)), allowing);
        }
    }

    /// `text` was typed at `span`, though perhaps with escapes.
    pub(super) fn template(&mut self, text: &str, span: Span, open: &str, close: char) {
        let (typed, mut from) = (self.written(&span), 0);
        let mut places = typed.match_indices(open).map(|(at, _)| span.start + at);
        while let Some(start) = text[from..].find(open).map(|at| from + at + open.len()) {
            let mut depth = 1;
            let length = text[start..].find(|letter| {
                depth += i32::from(letter == '{' && close == '}') - i32::from(letter == close);
                depth == 0
            });
            let Some(length) = length else { break };
            let at = places.next().map_or(span.start..span.start, |at| at..at + open.len());
            self.add(ActionKind::Command, at, &text[start..start + length]);
            from = start + length;
        }
    }
}

/// A name is copied into each action under it.
const LONGEST_NAME: usize = 200;

fn short(name: &str) -> String {
    name[..name.floor_char_boundary(LONGEST_NAME)].into()
}
