// The parts of the site that are the same in a release and in a quick build. Each is written into the folder `assets`.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type BuildOptions, buildSync } from "esbuild";
import { zipSync } from "fflate";
import { siteNotices } from "./notices.ts";
import { filesIn, run } from "./system.ts";

export function bundle(outdir: string, options: BuildOptions): void {
  buildSync({ bundle: true, minify: true, target: "es2022", logLevel: "warning", outdir, ...options });
}

export function writeStyle(assets: string): void {
  bundle(assets, { entryPoints: { style: "style/main.css" } });
}

/** `glue` is the JavaScript that wasm-bindgen wrote. */
export function writeScripts(assets: string, glue: string): void {
  bundle(assets, {
    entryPoints: { boot: "web/boot.ts", worker: "web/worker.ts", editor: "web/editor/editor.ts" },
    alias: { "skillpeek-wasm": glue },
    format: "esm",
    splitting: true,
    // wasm-bindgen names the splitter's module once for each import from it.
    logOverride: { "duplicate-object-key": "silent" },
  });
}

/** One download per folder. It also carries dot-folders, which static hosts tend to leave out. */
function pack(assets: string, id: string): void {
  const dir = join("public", id);
  const top = id.split("/").at(-1);
  const files = Object.fromEntries(filesIn(dir).map((path) => [`${top}/${path}`, readFileSync(join(dir, path))]));
  const archive = join(assets, `${id}.zip`);
  mkdirSync(dirname(archive), { recursive: true });
  writeFileSync(archive, zipSync(files, { level: 9, mtime: new Date(2000, 0) }));
}

export function writeContent(assets: string): void {
  cpSync("public/icon.svg", join(assets, "icon.svg"));
  pack(assets, "exercises");
  for (const kind of ["examples", "templates"]) {
    for (const entry of readdirSync(join("public", kind), { withFileTypes: true })) {
      if (entry.isDirectory()) pack(assets, `${kind}/${entry.name}`);
    }
  }
}

export function writeVocabularies(assets: string): Promise<void> {
  const example = ["--package", "skillpeek-tokens", "--features", "bundled", "--example", "write_vocabularies"];
  return run("cargo", "run", "--quiet", ...example, "--", join(assets, "vocab"));
}

export function writeNotices(assets: string): void {
  writeFileSync(join(assets, "notices.txt"), siteNotices());
}

/** Names the folder by its hash, and writes the page and the service worker beside it. */
export function seal(assets: string, template: string): void {
  const site = dirname(assets);
  const hash = createHash("sha256").update(template);
  for (const path of filesIn(assets)) hash.update(path).update(readFileSync(join(assets, path)));
  const release = `release-${hash.digest("hex").slice(0, 12)}`;

  const page = template.replaceAll("RELEASE", release);
  writeFileSync(join(site, "index.html"), page);
  // Editors know it by its address, so it stays out of the release's folder.
  cpSync("public/skillpeek.schema.json", join(site, "skillpeek.schema.json"));
  // The offline copy of the page: index.html itself may already be a later release's by the time it is cached.
  writeFileSync(join(assets, "page.txt"), page);
  const files = filesIn(assets).map((path) => `${release}/${path}`);
  renameSync(assets, join(site, release));
  bundle(site, {
    entryPoints: ["web/offline/offline.ts"],
    define: { RELEASE: JSON.stringify(release), FILES: JSON.stringify(files) },
  });
}
