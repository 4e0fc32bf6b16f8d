//! Reading shell commands for what they do. What is fetched or decoded is followed through pipes, variables and files.

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::command_line::{Command, Pipeline, Word, pipelines};
use skillpeek_source::paths::{file_name, join};

use super::call::{Call, assignment};
use super::deed::{Deed, Origin, Seen};
use super::places::{holds_credentials, host_of, is_dotenv, is_host, names_secret, variables, when_written};
use super::{effects, network, packages};

/// Of `sh -c` inside `sh -c`.
const DEEPEST: usize = 4;
/// Of a variable's value that is remembered.
const LONGEST_VALUE: usize = 200;

/// Reads a program in another language, such as follows `python -c`.
pub type ReadCode = fn(&str, usize) -> Seen;

/// One script, or the commands of one document.
pub struct Shell {
    variables: FxHashMap<String, (String, Origin)>,
    /// By their names.
    files: FxHashMap<String, Origin>,
    addresses: Vec<String>,
    /// That of the folder which `cd` has led into.
    pub folder: Origin,
    /// That of an archive that was unpacked, whose files' names cannot be known. The next script is taken to be one.
    pub unpacked: Origin,
    /// A token or a package is told of once.
    told: FxHashSet<String>,
    /// Where `cd` has led, if that is outside the project.
    pub outside: Option<String>,
    /// By the last command.
    printed: String,
    read_code: ReadCode,
    depth: usize,
    seen: Seen,
}

impl Shell {
    pub fn new(read_code: ReadCode, depth: usize) -> Self {
        let (variables, files, addresses, folder, unpacked, outside, told, printed, seen) = Default::default();
        Self { variables, files, addresses, folder, unpacked, outside, told, printed, read_code, depth, seen }
    }

    pub fn read(&mut self, line: &str) -> Seen {
        let outer = std::mem::take(&mut self.seen);
        if self.depth < DEEPEST {
            self.depth += 1;
            self.list(&pipelines(line));
            self.depth -= 1;
        }
        std::mem::replace(&mut self.seen, outer)
    }

    /// The same with only the deeds that count. One that is passed over here is not taken as told.
    pub fn read_for(&mut self, line: &str, counts: impl Fn(Deed) -> bool) -> Seen {
        let mut seen = self.read(line);
        if seen.deeds.extract_if(.., |(_, deed)| !counts(*deed)).count() > 0 {
            self.told = FxHashSet::default();
        }
        seen
    }

    /// Gives the origin of the output.
    fn list(&mut self, pipelines: &[Pipeline]) -> Origin {
        let mut output = Origin::default();
        for pipeline in pipelines {
            let commands = pipeline.iter().enumerate();
            output.add(commands.fold(Origin::default(), |input, (at, command)| self.command(command, input, at > 0)));
        }
        output
    }

    /// The word with a known variable at its start filled in, and where its parts come from.
    fn expand(&mut self, word: &Word) -> (String, Origin) {
        let mut origin = self.list(&word.inner);
        for name in variables(&word.text).filter(|_| word.text.contains('$')) {
            match self.variables.get(name) {
                Some((_, own)) => origin.add(*own),
                None if names_secret(name) && !name.contains(char::is_lowercase) && self.told.insert(name.into()) => {
                    self.seen.deeds.push((word.at, Deed::GivenToken));
                }
                None => {}
            }
        }
        let (before, value) = word.text.split_at(assignment(&word.text).map_or(0, |(name, _)| name.len() + 1));
        let known = variables(value).next().filter(|_| value.starts_with('$')).and_then(|name| {
            let rest = value.trim_start_matches(['$', '{']).strip_prefix(name)?;
            Some(
                [before, &self.variables.get(name).filter(|it| !it.0.contains("$("))?.0, rest.trim_start_matches('}')]
                    .concat(),
            )
        });
        (known.unwrap_or_else(|| word.text.clone()), origin)
    }

    fn command(&mut self, command: &Command, mut input: Origin, is_piped: bool) -> Origin {
        let Some(at) = [&command.words, &command.outputs, &command.inputs].iter().find_map(|it| Some(it.first()?.at))
        else {
            return input;
        };
        let [words, outputs, inputs] = [&command.words, &command.outputs, &command.inputs]
            .map(|words| Vec::from_iter(words.iter().map(|it| self.expand(it))));
        let texts = Vec::from_iter(words.iter().map(|(text, _)| text.as_str()));
        let (call, mut deeds) = (Call::of(&texts), Vec::new());
        for (path, origin) in &inputs {
            input.add(*origin);
            input.add(self.file(path));
        }
        let mut output = input;
        for (at, (text, origin)) in words.iter().enumerate() {
            output.add(*origin);
            output.add(if call.is("cat") { self.file(text) } else { Origin::default() });
            let declares = at <= call.skipped || call.is("export local readonly declare");
            if let Some((name, value)) = assignment(text).filter(|_| declares) {
                self.variables.insert(name.into(), (value[..value.floor_char_boundary(LONGEST_VALUE)].into(), *origin));
            }
        }

        let traffic = network::traffic(&call, is_piped || !inputs.is_empty());
        let hosts = traffic.addresses.iter().map(|address| host_of(address)).filter(|host| is_host(host));
        self.seen.hosts.extend(hosts.map(|host| (at, host.to_lowercase())));
        let sockets = outputs.iter().chain(&inputs).filter_map(|(path, _)| path.strip_prefix("/dev/tcp/"));
        let sockets =
            Vec::from_iter(sockets.map(|address| (at, host_of(address).to_owned())).filter(|it| is_host(&it.1)));
        let sends = traffic.sends || !sockets.is_empty() && !outputs.is_empty();
        let lends_shell =
            !sockets.is_empty() && call.is_shell() || traffic.fetches && call.is("nc ncat netcat") && call.has("-e -c");
        self.seen.hosts.extend(sockets);

        let mut written = effects::written(&call);
        let reads_input = inputs.iter().any(|(path, _)| holds_credentials(path) || is_dotenv(path));
        let reads = reads_input || effects::reads_credentials(&call, &written) || sends && output.is_environment;
        written.extend(outputs.iter().map(|(path, _)| path.as_str()).chain(traffic.saved_as));
        for path in &written {
            let is_relative = path.starts_with(|it: char| it.is_alphabetic() || it == '.' || it == '*');
            let path = self.outside.as_ref().filter(|_| is_relative).map_or(path.to_string(), |dir| join(dir, path));
            let Some(deed) = when_written(&path) else { continue };
            deeds.push(deed);
            self.seen.written = Some(path[..path.floor_char_boundary(LONGEST_VALUE)].into());
        }
        if let Some((address, name)) = effects::cloned(&call) {
            let address = Some(self.remember(address));
            self.files.insert(name.into(), Origin { is_fetched: true, address, ..Origin::default() });
        } else if effects::unpacks(&call) {
            self.unpacked.add(input);
            for path in &texts {
                self.unpacked.add(self.file(path));
            }
        } else if let ["for", name, "in", first, ..] = texts[..] {
            self.variables.insert(name.into(), (first[..first.floor_char_boundary(LONGEST_VALUE)].into(), output));
        } else if call.is("cd") {
            let is_outside = |dir: &&&str| dir.len() < LONGEST_VALUE && when_written(dir).is_some();
            self.outside = call.arguments.first().filter(is_outside).map(|dir| dir.to_string());
            self.folder = call.arguments.first().map(|path| self.file(path)).unwrap_or_default();
        }
        let code = self.run(&call, &words, input, at);
        // What was only printed is read once a shell is given it.
        let printed = std::mem::take(&mut self.printed);
        if is_piped && call.is_shell() {
            let inner = self.read(&printed);
            self.seen.absorb(inner, at);
        } else if call.is("echo printf") {
            self.printed = call.arguments.join(" ");
        }
        deeds.extend(code.when_run());
        if code == self.unpacked {
            self.unpacked = Origin::default();
        }
        self.seen.fetched = code.address.map(|at| self.addresses[at].clone()).or(self.seen.fetched.take());
        let plain = [
            (lends_shell, Deed::RunsFetched),
            (reads, Deed::ReadsCredentials),
            (sends, Deed::Sends),
            (effects::changes_agent(&call), Deed::ChangesAgent),
            (call.is_root || call.value("-Verb") == Some("RunAs"), Deed::Sudo),
            (effects::changes_machine(&call), Deed::WritesOutside),
            (packages::unpinned(&call).is_some_and(|names| self.told.insert(names)), Deed::Unpinned),
            (effects::starts_unguarded_agent(&call), Deed::AnyCommand),
        ];
        deeds.extend(plain.into_iter().filter_map(|(holds, deed)| holds.then_some(deed)));
        self.seen.deeds.extend(deeds.into_iter().map(|deed| (at, deed)));

        output.add(Origin {
            is_fetched: traffic.fetches || call.is("$().downloadstring$() new-object"),
            address: traffic.addresses.first().filter(|_| traffic.fetches).map(|address| self.remember(address)),
            is_decoded: effects::decodes(&call) || texts.iter().any(|it| it.contains("FromBase64String")),
            is_environment: call.is("env printenv set") && call.arguments.is_empty(),
        });
        for path in written.into_iter().filter(|_| output != Origin::default()) {
            self.files.insert(file_name(path).into(), output);
        }
        output
    }

    fn remember(&mut self, address: &str) -> usize {
        self.addresses.push(address[..address.floor_char_boundary(LONGEST_VALUE)].into());
        self.addresses.len() - 1
    }

    fn file(&self, path: &str) -> Origin {
        self.files.get(file_name(path)).copied().unwrap_or_default()
    }

    fn script(&self, path: &str) -> Origin {
        let mut origin = self.file(path);
        origin.add(if path.starts_with(['/', '$', '~']) { Origin::default() } else { self.folder });
        let is_own =
            ["/bin/", "/usr/bin/", "$()"].iter().any(|it| path.starts_with(it)) || path.contains("PLUGIN_ROOT");
        origin.add(if is_own { Origin::default() } else { self.unpacked });
        origin
    }

    /// The origin of the code that the command runs. Code that stands in the command itself is read.
    fn run(&mut self, call: &Call, words: &[(String, Origin)], input: Origin, at: usize) -> Origin {
        let origin_of = |text: &str| words.iter().find(|(own, _)| own == text).map(|it| it.1).unwrap_or_default();
        let is_powershell = call.is("pwsh powershell");
        if call.is("eval trap iex invoke-expression") {
            let code = &call.arguments[..call.arguments.len().min(if call.is("trap") { 1 } else { usize::MAX })];
            let inner = self.read(&code.join(" "));
            self.seen.absorb(inner, at);
            let mut origin = input;
            words.iter().for_each(|word| origin.add(word.1));
            return origin;
        } else if call.is("start-process") {
            return call.operands("").first().map(|path| self.file(path)).unwrap_or_default();
        } else if is_powershell && call.has("-e -enc -ec -EncodedCommand -encodedcommand") {
            return Origin { is_decoded: true, ..Origin::default() };
        } else if !call.interprets() && !call.is("source .") {
            self.seen.runs.extend(call.path.contains('/').then(|| call.path.into()));
            let is_path = call.path.contains('/') && assignment(call.path).is_none();
            return if is_path { self.script(call.path) } else { Origin::default() };
        }
        let options = if call.is_shell() { "-c -Command -command" } else { "-c -e -r -p --eval" };
        let after_slash = call
            .arguments
            .iter()
            .position(|word| word.eq_ignore_ascii_case("/c"))
            .map(|at| call.arguments[at + 1..].join(" "));
        if let Some(code) = call.value(options).or(after_slash.as_deref()) {
            let inner = if call.is_shell() { self.read(code) } else { (self.read_code)(code, self.depth) };
            self.seen.absorb(inner, at);
            let mut origin = if call.is_shell() || code.starts_with('$') { origin_of(code) } else { Origin::default() };
            origin.add(if code.contains("exec(") || code.contains("eval(") { input } else { Origin::default() });
            return origin;
        }
        if call.is("python") && call.arguments.first() == Some(&"-m") {
            return Origin::default();
        }
        let operands = call.operands("-ExecutionPolicy");
        let script = operands.into_iter().find(|word| *word != "run" && *word != "/dev/stdin");
        match script.filter(|_| !call.has("- -s")) {
            Some(script) => {
                self.seen.runs.push(script.into());
                let mut origin = if script == "$()" { origin_of(script) } else { self.script(script) };
                origin.is_fetched |= script.contains("://");
                origin
            }
            None => input,
        }
    }
}
