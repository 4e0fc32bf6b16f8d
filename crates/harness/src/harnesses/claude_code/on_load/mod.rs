//! Which of the commands that run on load are refused. Claude Code does not ask the user: the whole skill fails.
//!
//! `tests/recordings/questions.json` has its verdicts. Where in doubt, a command is taken to pass.

mod script;

use skillpeek_source::paths::{inside, is_at_home};

use self::script::{Step, Stop, unquoted};
use super::settings::Config;
use super::{Fields, activate};
use crate::ignore::matches_stars;
use crate::prelude::*;

/// How the commands start that need no rule.
const READ_ONLY: &str = "[,[[,arch,base64,basename,cal,cat,cd,cmp,column,comm,cut,date,df,diff,dirname,docker images,\
    docker inspect,docker logs,docker ps,du,echo,egrep,expand,expr,false,fd,fgrep,file,find,fmt,fold,free,git blame,\
    git branch,git cat-file,git config --get,git describe,git diff,git for-each-ref,git grep,git log,git ls-files,\
    git ls-remote,git merge-base,git reflog,git remote -v,git rev-list,git rev-parse,git shortlog,git show,\
    git stash list,git stash show,git status,git tag,git worktree list,grep,groups,head,hexdump,history,hostname,id,\
    ifconfig,ip addr,jq,locale,ls,lsof,man,md5sum,netstat,nl,node --version,node -v,nproc,numfmt,od,paste,pgrep,pr,\
    printf,ps,pwd,python --version,python3 --version,readlink,realpath,rev,rg,sed,seq,sha1sum,sha256sum,sleep,sort,ss,\
    stat,strings,tac,tail,test,tput,tr,tree,true,tsort,type,uname,unexpand,uniq,uptime,wc,which,whoami";
/// Each argument of these is a path or an option, and no rule but a plain `Bash` lets them leave the project.
const TAKING_PATHS: &str = "cat cd find head ls sort stat tail wc";

#[derive(Debug)]
pub struct RefusedCommand {
    pub source: Span,
    pub why: Refusal,
}

#[derive(Debug)]
pub enum Refusal {
    /// It would pass with these rules.
    NotAllowed(Vec<String>),
    /// These characters stand for what is known only when it runs.
    Unchecked(String),
    Writes(String),
    ReadsOutside(String),
}

/// For a user who gives `call`'s arguments, trusts the project and has no rules but those in sight.
pub fn refused(call: &Call) -> Vec<RefusedCommand> {
    let Some(check) = Check::of(call) else { return Vec::new() };
    let mut refused = Vec::new();
    let mut message = Message::default();
    activate::content(call, call.arguments, &mut message);
    for part in message.parts {
        let Part::Text(marked) = part else { continue };
        for mark in marked.marks.iter().filter(|mark| mark.kind == MarkKind::WouldRun) {
            let command = marked.text[mark.range.clone()].trim_start_matches(['`', '!']).trim_end_matches('`').trim();
            let found = mark.source.clone().zip(check.refusal(command));
            refused.extend(found.map(|(source, why)| RefusedCommand { source, why }));
        }
    }
    refused
}

struct Check {
    /// What stands in the brackets of each `Bash` rule.
    patterns: Vec<String>,
    /// The variables that the file names, with their values.
    variables: Vec<(String, String)>,
    project: String,
    may_write: bool,
    may_read_outside: bool,
}

impl Check {
    /// `None` if every command may run, or they are not Bash's.
    fn of(call: &Call) -> Option<Self> {
        let (config, fields) = (Config::of(call.context), Fields(&call.reading.fields));
        let project = absolute(&call.context.contents.cwd);
        let own = [("${CLAUDE_SKILL_DIR}", call.dir()), ("${CLAUDE_PROJECT_DIR}", &project)];
        let mut variables = Vec::from(own.map(|(name, value)| (name.to_owned(), value.to_owned())));
        variables.splice(1..1, call.member().into_iter().flat_map(|(plugin, _)| plugin.placeholders.clone()));
        variables.retain(|(name, _)| call.input.text.contains(name));

        let mut rules = fields.names("allowed-tools");
        let allowed = config.all(&["permissions", "allow"]).flat_map(Setting::items);
        rules.extend(allowed.filter_map(Setting::text).map(String::from));
        let mode = config.all(&["permissions", "defaultMode"]).rfind(|mode| is_at_home(mode.site()));
        if rules.iter().any(|rule| matches!(rule.as_str(), "Bash" | "Bash()" | "Bash(*)"))
            || matches!(mode.and_then(Setting::text), Some("auto" | "bypassPermissions"))
            || fields.text("shell").is_some_and(|shell| shell == "powershell")
        {
            return None;
        }
        let filled = |pattern: &str| variables.iter().fold(pattern.to_owned(), |text, it| text.replace(&it.0, &it.1));
        let has = |start: &str| rules.iter().any(|rule| rule.starts_with(start));
        Some(Self {
            patterns: rules.iter().filter_map(|it| it.strip_prefix("Bash(")?.strip_suffix(')')).map(filled).collect(),
            may_write: has("Edit") || has("Write"),
            may_read_outside: has("Read(") || config.all(&["permissions", "additionalDirectories"]).next().is_some(),
            variables,
            project,
        })
    }

    fn refusal(&self, command: &str) -> Option<Refusal> {
        // A plugin's variable is left only where the skill is looked at without its plugin.
        let is_unfilled = ["${CLAUDE_PLUGIN_", "${user_config."].iter().any(|name| command.contains(name));
        let is_named = self.patterns.iter().any(|pattern| pattern == command);
        let steps = match script::steps(command) {
            _ if is_unfilled => return None,
            Ok(steps) => steps,
            Err(Stop::Unchecked(typed)) if !is_named => return Some(Refusal::Unchecked(typed)),
            Err(_) => return None,
        };
        let mut wanted = Vec::new();
        for step in &steps {
            let words = unwrapped(&step.words)?;
            if let Some(path) = self.path_outside(words) {
                return Some(Refusal::ReadsOutside(self.as_typed(&path)));
            } else if is_named {
                continue;
            } else if let Some(file) = step.writes.filter(|_| !self.may_write) {
                return Some(Refusal::Writes(self.as_typed(file)));
            } else if words[0] == "find" && words.contains(&"-exec") {
                return Some(Refusal::Unchecked("-exec".into()));
            } else if !self.allows(step, words) && !self.allows(step, &step.words) {
                wanted.push(self.rule_for(words));
            }
        }
        (!wanted.is_empty()).then_some(Refusal::NotAllowed(wanted))
    }

    fn allows(&self, step: &Step, words: &[&str]) -> bool {
        let line = line(words);
        let starts =
            |start: &str| line.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
        let fits = |pattern: &String| match pattern.strip_suffix(":*") {
            Some(start) => starts(start) || start.contains(['"', '\'']) && words.join(" ").starts_with(start),
            None => [line.clone(), words.join(" ")].iter().any(|line| {
                matches_stars(pattern, line) || pattern.strip_suffix(" *").is_some_and(|it| matches_stars(it, line))
            }),
        };
        !step.is_computed && (line == "git remote" || READ_ONLY.split(',').any(starts))
            || self.patterns.iter().any(fits)
    }

    fn path_outside(&self, words: &[&str]) -> Option<String> {
        TAKING_PATHS.split(' ').find(|program| *program == words[0] && !self.may_read_outside)?;
        let is_outside = |path: &String| match path.starts_with('/') {
            true => *path != self.project && inside(&self.project, path).is_none(),
            false => path.starts_with("~/") || path.starts_with("$HOME/"),
        };
        let paths = words.windows(2).filter(|pair| !matches!(pair[0], "-name" | "-iname"));
        paths.map(|pair| unquoted(pair[1])).find(is_outside)
    }

    /// For the program, and the subcommand or the script that follows it.
    fn rule_for(&self, words: &[&str]) -> String {
        let is_fixed = |word: &&&str| word.len() > 1 && !word.contains([' ', ',', '(', '$']) && !word.starts_with('\'');
        let length = 1 + words[1..].iter().take(1).filter(is_fixed).count();
        format!("Bash({} *)", self.as_typed(&line(&words[..length])))
    }

    fn as_typed(&self, text: &str) -> String {
        self.variables.iter().fold(text.to_owned(), |text, (name, value)| text.replace(value, name))
    }
}

/// As rules see it: only the program loses its quotes.
fn line(words: &[&str]) -> String {
    words[1..].iter().fold(unquoted(words[0]), |line, word| line + " " + word)
}

/// Without the programs that only start another. `None` if their options hide where that one begins.
fn unwrapped<'w, 'a>(mut words: &'w [&'a str]) -> Option<&'w [&'a str]> {
    loop {
        words = match words {
            ["timeout", _, rest @ ..] | ["time" | "nice" | "nohup" | "xargs", rest @ ..] => rest,
            _ => return words.first().is_some_and(|first| !first.starts_with(['-', '{'])).then_some(words),
        };
    }
}
