// Times every command, and `lint` beside its rivals.
import { execFileSync, spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { figure, median, printTable } from "../report.ts";
import type { Input } from "./inputs.ts";

export const SKILLPEEK = resolve("target/release/skillpeek");

function milliseconds([command, ...args]: string[]): number {
  const start = performance.now();
  const { status, error } = spawnSync(command, args, { stdio: "ignore" });
  // 1 means that a linter found errors. Anything else means that it did not do the work.
  if (status !== 0 && status !== 1) throw new Error(`${command} ${args.join(" ")} failed: ${error ?? status}`);
  return performance.now() - start;
}

function peakMegabytes(command: string[]): number {
  const measure =
    "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, stderr=s.DEVNULL);" +
    "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == 'darwin' else 1e3))";
  return Number(execFileSync("python3", ["-c", measure, ...command]));
}

export function timeCommands(inputs: Input[], scratch: string): void {
  const commands: [string, (input: Input) => string[]][] = [
    ["lint", ({ dir }) => [dir]],
    ["catalog", ({ dir }) => [dir]],
    ["activate", ({ dir, name }) => [dir, "--skill", name, "--by", "user", "--arguments", "a b"]],
    ["tree", ({ skill }) => [skill]],
    ["tree --format svg", ({ skill }) => [skill]],
    ["tokens", ({ skill }) => [join(skill, "SKILL.md"), "--tokenizer", "o200k"]],
    ["match", ({ dir }) => [dir, "--request", "review this pull request for security problems"]],
    ["test", ({ dir }) => [dir]],
    ["audit", ({ dir }) => [dir]],
    ["diff", ({ dir, edited }) => [dir, edited]],
    ["report", ({ dir }) => [dir]],
    ["link", ({ skill }) => [skill]],
    ["pack", ({ skill }) => [skill, "--output", join(scratch, "packed.zip"), "--force"]],
  ];
  const rows = commands.map(([name, args]) => {
    const command = (name.includes("--format") ? name : `${name} --format json`).split(" ");
    const time = (input: Input) => milliseconds([SKILLPEEK, ...command, ...args(input)]);
    return [`\`${name}\``, ...inputs.map((input) => figure(median(Array.from({ length: 5 }, () => time(input)))))];
  });
  const memory = inputs.map(({ dir }) => figure(peakMegabytes([SKILLPEEK, "lint", dir])));
  printTable(["Command line, ms", ...inputs.map(({ title }) => title)], [...rows, ["`lint`, peak MB", ...memory]]);
}

export function raceLinters(root: string): void {
  const linters = [
    [SKILLPEEK, "lint", root, "--format", "json"],
    ["agnix", "--format", "json", root],
    // Without its last two flags, it installs and runs a third party's scanner.
    ["skill-check", "check", root, "--format", "json", "--no-security-scan", "--no-installs"],
  ];
  const rounds = Array.from({ length: 11 }, () => linters.map(milliseconds));
  const [ours, ...rivals] = linters.map((_, at) => median(rounds.map((round) => round[at])));
  const row = ["Linting the whole folder", ...[ours, ...rivals].map((ms) => `${figure(ms)} ms`)];
  printTable(["", "Skillpeek", "agnix", "skill-check", "Lead"], [[...row, `${figure(Math.min(...rivals) / ours)}×`]]);
}
