// Runs fuzz targets one after another, on stable Rust. It needs `cargo install cargo-fuzz`.
//
//   npx tsx fuzz/run.ts [--seconds 600] [TARGET...]
//
// A find is saved under fuzz/artifacts. Replay it with `cargo fuzz run --sanitizer none TARGET FILE`.

import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { filesIn } from "../scripts/system.ts";

const HERE = import.meta.dirname;
const ROOT = dirname(HERE);

function filesUnder(folder: string): string[] {
  return filesIn(folder).map((path) => join(folder, path));
}

/** Each seed is a folder in the form that `input` in src/lib.rs reads, with a line of `=====` between files. */
function skills(): string[] {
  return filesUnder(join(HERE, "seeds")).map((file) => `\0${readFileSync(file, "utf8").replaceAll("=====\n", "\f")}`);
}

function seeds(target: string): (string | Buffer)[] {
  const commit = "0123456789".repeat(4);
  switch (target) {
    case "archives":
      return filesUnder(join(ROOT, "crates/exchange/tests/exchange/archives")).map((file) => readFileSync(file));
    case "links":
      return [
        "#v1/examples/payments&harness=pi&tab=activation&file=SKILL.md&end",
        `v1/github/owner/repository/${commit}/skills&end`,
        `https://github.com/owner/repository/blob/${commit}/a/SKILL.md`,
        ["billing", "SKILL.md", "0", "3", "---"].join("\0"),
        JSON.stringify({ settings: { placement: "root", windows: { pi: 1000 } }, extras: { a: "b" } }),
        JSON.stringify({ version: 1, name: "billing", saved_at: 0, state: {}, files: 1 }),
      ];
    default:
      return skills();
  }
}

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "600" } },
  allowPositionals: true,
});
const everyTarget = readdirSync(join(HERE, "targets")).map((file) => basename(file, ".rs"));

for (const target of positionals.length > 0 ? positionals : everyTarget) {
  const corpus = join(HERE, "corpus", target);
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of seeds(target).entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  const limits = [`-max_total_time=${values.seconds}`, `-max_len=${target === "archives" ? 2048 : 512}`, "-timeout=20"];
  const options = [...limits, `-dict=${join(HERE, "skills.dict")}`, "-print_final_stats=1"];
  const command = [
    "fuzz",
    "run",
    "--sanitizer",
    "none",
    "--codegen-units",
    "16",
    "--no-trace-compares",
    target,
    "--",
    ...options,
  ];
  if (spawnSync("cargo", command, { cwd: ROOT, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
