// Files and processes, for the scripts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

export const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target");

/** Every file under `dir`, sorted, as paths relative to it. */
export function filesIn(dir: string): string[] {
  const paths = readdirSync(dir, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => statSync(join(dir, path)).isFile()).sort();
}

/** Runs a command on our terminal, and throws if it fails. */
export async function run(command: string, ...args: string[]): Promise<void> {
  const [status] = await once(spawn(command, args, { stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`${command} failed`);
}
