// The quick build: one incrementally compiled module, neither split nor shrunk. It needs no tool but wasm-bindgen.
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeContent, writeNotices, writeScripts, writeStyle, writeVocabularies } from "./assets.ts";
import { run, TARGET } from "./system.ts";

/** `inputs` are the files and folders whose change calls for the step. */
export type Step = { name: string; inputs: string[]; write: (assets: string) => void | Promise<void> };

const BUILT = join(TARGET, "wasm32-unknown-unknown", "quick");
const BOUND = join(BUILT, "bound");
// The page compiles in some of public/.
const RUST = ["src", "crates", "public", "Cargo.toml", "Cargo.lock", ".cargo"];

async function writeModule(assets: string): Promise<void> {
  await run("cargo", "build", "--profile", "quick", "--target", "wasm32-unknown-unknown");
  const options = ["--target", "web", "--no-typescript", "--out-name", "main", "--out-dir", BOUND];
  await run("wasm-bindgen", join(BUILT, "skillpeek-web.wasm"), ...options);
  cpSync(join(BOUND, "main_bg.wasm"), join(assets, "main_bg.wasm"));
}

export const STEPS: Step[] = [
  { name: "style", inputs: ["style"], write: writeStyle },
  { name: "content", inputs: ["public"], write: writeContent },
  { name: "wasm", inputs: RUST, write: writeModule },
  { name: "scripts", inputs: ["web", ...RUST], write: (assets) => writeScripts(assets, join(BOUND, "main.js")) },
  { name: "vocabularies", inputs: ["crates/tokens"], write: writeVocabularies },
  { name: "notices", inputs: ["Cargo.lock", "package-lock.json"], write: writeNotices },
];

export function pageTemplate(): string {
  return readFileSync("index.html", "utf8").replace(/<link data-trunk[^>]*>/, "");
}

/** Empties the site of that name under target/, and returns the folder for its assets. */
export function emptySite(name: string): string {
  const assets = join(TARGET, name, "assets");
  rmSync(dirname(assets), { recursive: true, force: true });
  mkdirSync(assets, { recursive: true });
  return assets;
}
