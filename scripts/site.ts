// Trunk's last step: assembles the release around the module that it compiled.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { seal, writeContent, writeNotices, writeScripts, writeStyle, writeVocabularies } from "./assets.ts";
import { splitWasm } from "./wasm.ts";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("Trunk runs this; use scripts/build");
const assets = join(site, "assets");

// Trunk's own copy of the module is whole; the site takes it in pieces.
for (const name of readdirSync(site)) if (name !== "index.html") rmSync(join(site, name), { recursive: true });
writeScripts(assets, splitWasm(assets, process.env.TRUNK_PROFILE === "release"));
writeStyle(assets);
writeContent(assets);
await writeVocabularies(assets);
writeNotices(assets);
seal(assets, readFileSync(join(site, "index.html"), "utf8"));
