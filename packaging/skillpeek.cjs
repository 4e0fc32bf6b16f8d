#!/usr/bin/env node
// Starts the binary for this platform, which npm installs as one of our optional dependencies.
const { spawn } = require("node:child_process");

const { platform, arch } = process;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const name = `@skillpeek/cli-${platform}-${arch}`;

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

function binary() {
  if (!(name in require("./package.json").optionalDependencies)) {
    fail(`Skillpeek has no binary for ${platform} on ${arch}. It can be built with \`cargo install\`.`);
  }
  try {
    return require.resolve(`${name}/skillpeek${platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(`${name} is missing. Install Skillpeek again, without leaving out optional dependencies.`);
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
// The binary finishes its writes when it is told to stop, so this waits for it. On Windows the console tells it, and a
// signal from here would end it at once.
for (const signal of SIGNALS) process.on(signal, () => platform !== "win32" && child.kill(signal));
child.on("error", (error) => fail(`Skillpeek could not be started: ${error.message}`));
child.on("exit", (status, signal) => process.exit(status ?? 128 + require("node:os").constants.signals[signal]));
