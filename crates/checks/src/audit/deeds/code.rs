//! Reading Python, JavaScript and the like for what they do, by the calls and strings in each statement.

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::lines::Span;

use super::deed::{Deed, Origin, Seen, is_among};
use super::places::{holds_credentials, is_dotenv, is_local, names_secret, variables, when_written};
use super::shell::Shell;
use super::statements::{Name, Statement, statements};

const EVALUATING: &str = "exec eval Function vm.runInNewContext vm.runInThisContext pickle.loads marshal.loads";
const STARTING: &str =
    "system popen Popen execSync execFile execFileSync spawn spawnSync check_output check_call getoutput";
const FETCHING: &str = "fetch urlopen urlretrieve";
const WEB_CLIENTS: &str = "requests httpx axios got http https aiohttp superagent";
const DECODING: &str =
    "b64decode urlsafe_b64decode b32decode b85decode decodebytes atob fromhex unhexlify decompress fromCharCode";
const WRITING: &str = "write_text write_bytes writeFile writeFileSync appendFile appendFileSync createWriteStream rmtree unlink \
                       unlinkSync rmSync rm rmdir rmdirSync symlink_to touch";
/// They write to their last argument.
const COPYING: &str = "copy copy2 copyfile copytree move copyFileSync cpSync symlink symlinkSync";
const READING: &str =
    "open read_text read_bytes readFile readFileSync createReadStream load_dotenv dotenv_values listdir glob";
const HOMES: &str = "home homedir";
/// What these give for a path is still that path, or one near it.
const JOINING: &str =
    "join joinpath resolve Path expanduser expandvars home homedir dirname abspath normalize str get getenv";
const TEMPORARY: &str = "tmpdir mkdtemp mkdtempSync gettempdir";
/// What these give for the whole environment still holds all of it.
const PACKING: &str = "dict copy items str dumps stringify entries assign encode b64encode btoa from toString join";
const LONGEST_PATH: usize = 200;
/// Of the names and the strings that one path is put together from.
const MOST_PARTS: usize = 16;

/// Code that stands in a command.
pub fn inline(code: &str, depth: usize) -> Seen {
    let mut all = Seen::default();
    read(code, false, depth, &mut |_, seen| all.absorb(seen, 0));
    all
}

pub fn read(text: &str, has_hashes: bool, depth: usize, take: &mut dyn FnMut(Span, Seen)) {
    let (values, locals, told) = Default::default();
    let mut program = Program { values, locals, told, shell: Shell::new(inline, depth) };
    statements(text, has_hashes, |statement| {
        if !statement.names.is_empty() {
            take(statement.span.clone(), program.read(&statement));
        }
    });
}

struct Program<'a> {
    /// Each variable's origin, and the path that it holds, if any.
    values: FxHashMap<&'a str, (Origin, Option<String>)>,
    /// The variables that hold an address on this machine.
    locals: FxHashSet<&'a str>,
    /// A token, or one way of writing to one path, is told of once.
    told: FxHashSet<String>,
    shell: Shell,
}

impl<'a> Name<'a> {
    fn first(&self) -> &'a str {
        self.text.split('.').next().unwrap_or_default()
    }

    fn last(&self) -> &'a str {
        self.text.rsplit('.').next().unwrap_or_default()
    }

    fn calls(&self, methods: &str) -> bool {
        self.is_called && is_among(self.last(), methods)
    }

    fn is_client(&self, methods: &str) -> bool {
        self.calls(methods) && is_among(self.first(), WEB_CLIENTS)
    }

    fn is_environment(&self) -> bool {
        is_among(self.text, "os.environ environ process.env ENV")
    }
}

impl<'a> Program<'a> {
    fn read(&mut self, statement: &Statement<'a>) -> Seen {
        let Statement { names, strings, target, span, .. } = statement;
        let (mut seen, mut origin) = (Seen::default(), Origin::default());
        let own_at = target.and_then(|target| names.iter().position(|name| name.text == target));
        let first = own_at.map_or(0, |at| at + 1);
        let names = &names[first..];
        let has_string = |words: &str| strings.iter().any(|string| is_among(string, words));
        for name in names {
            origin.add(self.values.get(name.first()).map(|value| value.0).unwrap_or_default());
            origin.add(Origin {
                is_fetched: name.calls(FETCHING) || name.is_client("get post request"),
                is_decoded: name.calls(DECODING) || name.text == "Buffer.from" && has_string("base64 hex"),
                is_environment: name.is_environment() && !name.is_indexed,
                address: None,
            });
        }
        let path = self.path(names, strings);
        let is_local_variable = |text: &str| self.locals.contains(text);
        let is_remote = !strings.iter().any(|it| is_local(it) || variables(it).next().is_some_and(is_local_variable))
            && !names.iter().any(|name| is_local_variable(name.text));
        let has_body = has_string("POST PUT PATCH post") || names.iter().any(|name| is_among(name.text, "data body"));
        let is_writing = has_string("w a wb ab w+ a+ x");
        let (has_address, mut has_started) = (strings.iter().any(|string| string.starts_with("http")), false);
        for (index, name) in names.iter().enumerate() {
            let mut add = |deed| seen.deeds.push((name.at - span.start, deed));
            let starts = name.calls(STARTING)
                || name.is_called && is_among(name.first(), "subprocess child_process")
                || name.text == "$";
            let is_passed = name.text == "eval" && index > 0 && names[index - 1].calls("then");
            if is_passed || name.is_called && is_among(name.text, EVALUATING) || name.calls("system execSync") {
                origin.when_run().for_each(&mut add);
            }
            if name.calls("import") && strings.get(name.strings).is_some_and(|it| it.starts_with("http")) {
                add(Deed::RunsFetched);
            }
            let posts = name.is_client("post put patch")
                || name.calls("post") && (has_address || has_body)
                || name.calls("send") && names[..index.min(4)].iter().any(|it| it.calls("WebSocket"))
                || origin.is_environment && name.is_client("get")
                || name.calls("sendBeacon sendmail sendall");
            if name.calls("urlretrieve")
                && let [address, .., path] = strings[name.strings..]
            {
                self.shell.read(&format!("curl {address} -o {path}"));
            }
            if is_remote && (posts || has_body && (name.calls("fetch Request urlopen") || name.is_client("request"))) {
                add(Deed::Sends);
                origin.is_environment.then(|| add(Deed::ReadsCredentials));
            }
            let is_secret = |path: &str| !path.starts_with("/tmp/") && (holds_credentials(path) || is_dotenv(path));
            let writes = name.calls(WRITING) || name.text == "os.remove" || name.calls("open") && is_writing;
            let reads = !writes && (name.calls(READING) || name.calls(COPYING));
            if reads && path.as_deref().is_some_and(is_secret) || name.calls("get_password getPassword") {
                add(Deed::ReadsCredentials);
            } else if writes || name.calls(COPYING) {
                let written = self.written(statement, first, first + index, writes);
                if let Some((deed, path)) = written.and_then(|path| Some((when_written(&path)?, path)))
                    && self.told.insert([name.text, &path].concat())
                {
                    add(deed);
                    seen.written = Some(path);
                }
            }
            let asks = name.is_environment()
                || is_among(name.text, "os.getenv getenv os.environ.get environ.get Deno.env.get");
            let asked = if asks { &strings[..strings.len().min(4)] } else { &[] };
            // As in `const { NAME } = process.env`.
            let unpacks = name.text == "process.env" && index + 1 == names.len() && target.is_some_and(is_variable);
            let unpacked = statement.names.iter().take_while(|_| unpacks).map(|name| name.text);
            for variable in asked.iter().copied().chain(name.text.strip_prefix("process.env.")).chain(unpacked) {
                if is_variable(variable)
                    && names[0].text != "delete"
                    && names_secret(variable)
                    && self.told.insert(variable.into())
                {
                    add(Deed::GivenToken);
                }
            }
            if (starts || name.is_called && name.text == "exec") && !std::mem::replace(&mut has_started, true) {
                let is_python = names.get(index + 1).is_some_and(|next| next.text == "sys.executable");
                let line = [if is_python { "python " } else { "" }, &command_line(&strings[name.strings..])].concat();
                seen.absorb(self.shell.read(&line), name.at - span.start);
            }
        }
        if let Some(target) = target {
            let is_path = names.iter().all(|name| !name.is_called || name.calls(JOINING) || name.calls(TEMPORARY));
            origin.is_environment &= names.iter().all(|name| !name.is_called || name.calls(PACKING));
            let holds_local = !is_remote && names.iter().all(|name| !name.is_called || name.calls("get getenv"));
            _ = if holds_local { self.locals.insert(target) } else { self.locals.remove(target) };
            self.values.insert(target, (origin, path.filter(|_| is_path)));
        }
        seen
    }

    /// The path that the call at `call` among the names takes first, or else second. Those before `first` are only set.
    fn written(&self, statement: &Statement, first: usize, call: usize, is_first: bool) -> Option<String> {
        let Statement { names, strings, commas, .. } = statement;
        let mut later = commas[commas.partition_point(|comma| comma.names <= call)..].iter().take(MOST_PARTS);
        let comma = later.find(|comma| comma.depth <= names[call].depth + 1);
        let (name_at, string_at) = comma.map_or((names.len(), strings.len()), |comma| (comma.names, comma.strings));
        let (names, strings) = match is_first {
            true => (&names[first..name_at], &strings[..string_at]),
            false => (&names[name_at..], &strings[string_at..]),
        };
        self.path(&names[..names.len().min(MOST_PARTS)], &strings[..strings.len().min(MOST_PARTS)])
    }

    /// The path that the statement puts together, if it starts somewhere known.
    fn path(&self, names: &[Name], strings: &[&str]) -> Option<String> {
        let is_home = |name: &Name| name.calls(HOMES) || name.text == "process.env.HOME";
        let home = (names.iter().any(is_home) || strings.contains(&"HOME")).then_some("~");
        let temporary = names.iter().any(|name| name.calls(TEMPORARY)).then_some("/tmp");
        let start =
            home.or(temporary).or_else(|| names.iter().find_map(|name| self.values.get(name.first())?.1.as_deref()));
        let is_part = |part: &&str| {
            !part.contains([' ', '\n']) && part.len() > 1 && !is_among(part, "HOME utf-8 utf8 rb wb ab") || *part == "~"
        };
        let parts = strings.iter().copied().filter(is_part).map(|part| part.trim_end_matches('/'));
        let mut parts =
            parts.skip_while(|part| start.is_none() && !part.starts_with(['~', '/', '.', '$'])).take(8).peekable();
        start.or(parts.peek().copied())?;
        Some(Vec::from_iter(start.into_iter().chain(parts)).join("/"))
            .filter(|path| (1..LONGEST_PATH).contains(&path.len()))
    }
}

fn is_variable(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
}

/// A whole line, or a list of a program and its arguments.
fn command_line(strings: &[&str]) -> String {
    let quoted =
        |(at, word): (usize, &&str)| if at > 0 && word.contains(' ') { format!("'{word}'") } else { word.to_string() };
    Vec::from_iter(strings.iter().enumerate().map(quoted)).join(" ")
}
