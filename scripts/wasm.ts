// Cuts the module that Trunk compiled at each `on_demand!`, then binds and shrinks the pieces.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TARGET } from "./system.ts";

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue", "simd"];

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: "pipe" });
}

export function shrink(from: string, to: string): void {
  run("wasm-opt", from, "-Oz", ...FEATURES.map((feature) => `--enable-${feature}`), "-o", to);
}

/** Writes the pieces into `assets`, and returns the path of the JavaScript that loads them. */
export function splitWasm(assets: string, release: boolean): string {
  const built = join(TARGET, "wasm32-unknown-unknown", release ? "web" : "debug");
  const pieces = join(built, "pieces");
  rmSync(pieces, { recursive: true, force: true });
  run("wasm-split-cli", join(built, "skillpeek-web.wasm"), pieces);
  const main = join(pieces, "main.wasm");
  run("wasm-bindgen", main, "--target", "web", "--keep-lld-exports", "--no-typescript", "--out-dir", pieces);
  rmSync(main);
  mkdirSync(assets);
  for (const name of readdirSync(pieces).filter((name) => name.endsWith(".wasm"))) {
    const [from, to] = [join(pieces, name), join(assets, name)];
    if (release) shrink(from, to);
    else cpSync(from, to);
  }
  return join(pieces, "main.js");
}
