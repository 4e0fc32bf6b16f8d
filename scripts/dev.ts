// Serves the quick build, redoes the steps whose inputs change, and tells web/reload.ts in each open tab.
import { writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";
import { bundle } from "./assets.ts";
import { emptySite, pageTemplate, STEPS, type Step } from "./quick.ts";
import { openInBrowser, serveOnPort } from "./serve.ts";
import { TARGET } from "./system.ts";

const SITE = "dev-site";
/** An editor's save, or a checkout, is several writes. */
const SETTLE_MS = 50;

/** The assets keep one plain name, which the offline cache of a release on the same port never answers for. */
function writePage(assets: string): void {
  const site = dirname(assets);
  const page = pageTemplate().replaceAll("RELEASE", "assets");
  writeFileSync(join(site, "index.html"), page.replace("</head>", '<script src="reload.js" defer></script></head>'));
  bundle(site, { entryPoints: ["web/reload.ts"] });
  // Takes the place of such a cache's service worker, and answers nothing.
  writeFileSync(join(site, "offline.js"), "skipWaiting();");
}

const steps: Step[] = [{ name: "page", inputs: ["index.html", "web/reload.ts"], write: writePage }, ...STEPS];
const stale = new Set(steps);
const failed = new Set<Step>();
const tabs = new Set<ServerResponse>();
let building = false;

function tell(news: "style" | "reload" | "failed", listeners: Iterable<ServerResponse> = tabs): void {
  for (const tab of listeners) tab.write(`data: ${news}\n\n`);
}

function listen(_: unknown, tab: ServerResponse): void {
  tab.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  tabs.add(tab.on("close", () => tabs.delete(tab)));
  if (failed.size) tell("failed", [tab]);
}

const names = (some: Iterable<Step>) => Array.from(some, (step) => step.name).join(", ");

async function buildStale(): Promise<void> {
  const began = Date.now();
  const due = steps.filter((step) => stale.delete(step));
  for (const step of due) {
    try {
      await step.write(assets);
      failed.delete(step);
    } catch (error) {
      console.error((error as Error).message);
      failed.add(step);
    }
  }
  if (failed.size) {
    console.log(`==> Failed: ${names(failed)}. Waiting for a change.`);
    tell("failed");
  } else {
    console.log(`==> Built ${names(due)} in ${((Date.now() - began) / 1000).toFixed(1)} s`);
    tell(names(due) === "style" ? "style" : "reload");
  }
}

async function catchUp(): Promise<void> {
  if (building) return;
  building = true;
  while (stale.size) await sleep(SETTLE_MS).then(buildStale);
  building = false;
}

// The port comes first, so that a second start by mistake empties nothing.
const url = await serveOnPort(join(TARGET, SITE), new Map([["/builds", listen]]));
const assets = emptySite(SITE);
const inputs = new Set(steps.flatMap((step) => step.inputs));
watch([...inputs], { ignoreInitial: true }).on("all", (_, path) => {
  for (const step of steps) if (step.inputs.some((input) => `${path}/`.startsWith(`${input}/`))) stale.add(step);
  catchUp();
});
await catchUp();
openInBrowser(url);
