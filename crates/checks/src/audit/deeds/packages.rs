//! Whether a command installs a package at whatever version is the newest. A system's own packages do not count.

use super::call::Call;
use super::deed::is_among;

#[rustfmt::skip]
const INSTALLERS: &[&str] = &[
    "npm install", "npm i", "npm add", "pnpm add", "pnpm install", "pnpm i", "yarn add", "yarn global add", "bun add",
    "bun install", "bun i", "pip install", "python pip install", "pipx install", "uv add", "uv pip install", "uv tool install",
    "poetry add", "conda install", "cargo install", "go install", "go get", "gem install", "composer require", "pi install",
];
/// These run their first operand, and fetch it first if need be.
const RUNNERS: &[&str] =
    &["npm exec", "pnpm dlx", "yarn dlx", "bun x", "pipx run", "uv tool run", "npm create", "deno run", "go run"];
const WITH_VALUES: &str = "-r -c -e -t -i -w -f --requirement --constraint --target --index-url --extra-index-url --prefix \
                           --registry --python --filter --path --features --group --extra --root --with --workspace";
/// A project that uses one of these has it among its dependencies, and `npx` then fetches nothing.
const PROJECT_TOOLS: &str = "tsc tsx ts-node eslint prettier biome jest vitest mocha playwright cypress prisma next vite webpack \
                             expo nx turbo tailwindcss husky storybook drizzle-kit wrangler hardhat knex typeorm nyc c8 \
                             lint-staged changeset react-native cap cdk sequelize-cli stryker";

/// The names of such packages, parted by spaces.
pub fn unpinned(call: &Call) -> Option<String> {
    let words = |commands: &[&str]| commands.iter().find(|it| call.is_any(&[it])).map(|it| it.matches(' ').count());
    let after = |skipped: usize| call.operands(WITH_VALUES).into_iter().skip(skipped);
    let mut names = Vec::from_iter(call.value("--with").filter(|_| call.is("uv")));
    if call.is_any(&["brew install"]) {
        // A formula from someone's own tap.
        names.extend(after(1).filter(|name| name.matches('/').count() == 2));
    } else if let Some(skipped) = words(INSTALLERS).or(call.is("install-module").then_some(0)) {
        let pins =
            call.has("-RequiredVersion --version --rev --tag --require-hashes") || call.is("gem") && call.has("-v");
        names.extend(after(skipped).filter(|_| !pins));
    } else if let Some(skipped) = words(RUNNERS).or(call.is("npx bunx pnpx uvx").then_some(0)) {
        let name = call.value("--from --package --spec").or(after(skipped).next())?;
        let is_own = call.is("npx bunx") && is_among(name, PROJECT_TOOLS) && !call.has("-y --yes")
            || call.has("--no-install --no --offline")
            || call.is("go") && !name.contains('@')
            || call.is("deno") && !name.contains(':');
        names.extend((!is_own).then_some(name));
    }
    names.retain(|name| is_unpinned(name));
    (!names.is_empty()).then(|| names.join(" "))
}

fn is_unpinned(package: &str) -> bool {
    let is_file = [".txt", ".whl", ".tgz", ".js", ".ts", ".py"].iter().any(|end| package.ends_with(end))
        && !package.contains(':');
    let is_name = package.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '@') && !is_file;
    let version = package.rsplit_once(['@', '#']).or(package.split_once("==")).map_or("", |(_, version)| version);
    let is_commit = version.len() >= 7 && version.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_exact =
        version.trim_start_matches('v').starts_with(|it: char| it.is_ascii_digit() || it == '$' || it == '<')
            && !version.contains(['*', 'x'])
            && (version.matches('.').count() >= 2 || package.contains("==") || version.starts_with(['$', '<']));
    is_name && !is_exact && !is_commit
}
