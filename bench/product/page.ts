// Times the built page in Chromium, from an input until `data-state` says that every result is on screen.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import { buildSync } from "esbuild";
import { firstVisitKilobytes } from "../../tests/browser/first-visit.ts";
import { figure, median, printTable } from "../report.ts";
import { SKILLPEEK } from "./command-line.ts";
import { type Input, skillFolders } from "./inputs.ts";

type Watch = { began: number; ended: number };

/** Runs in the page before anything else. It is text, so that no compiler's helpers end up in it. */
const WATCH = `
  const watch = (globalThis.watch = { began: 0, ended: 0 });
  // Reading a height makes the browser lay the results out first.
  const check = () => document.body.dataset.state === "ready" && document.body.offsetHeight && (watch.ended = performance.now());
  for (const kind of ["keydown", "click", "change"]) {
    addEventListener(kind, (event) => (watch.began = event.timeStamp, setTimeout(check)), true);
  }
  new MutationObserver(check).observe(document, { subtree: true, attributeFilter: ["data-state"] });
`;

class Timed {
  private constructor(readonly page: Page) {}

  static async open(browser: Browser, url: string): Promise<Timed> {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    page.setDefaultTimeout(300_000);
    await page.addInitScript(WATCH);
    const timed = new Timed(page);
    await timed.time(() => page.goto(url));
    return timed;
  }

  async time(act: () => Promise<unknown>): Promise<number> {
    await act();
    await this.page.waitForSelector("body[data-state=ready]");
    await this.page.waitForFunction(
      () => Reflect.get(globalThis, "watch").ended >= Reflect.get(globalThis, "watch").began,
    );
    const { began, ended } = await this.watch();
    return ended - began;
  }

  watch(): Promise<Watch> {
    return this.page.evaluate("watch");
  }

  click(name: string | RegExp, role: "button" | "tab" = "tab"): Promise<number> {
    return this.time(() => this.page.getByRole(role, { name, exact: true }).first().click());
  }

  async pick(dir: string): Promise<number> {
    return this.time(() => this.page.getByTestId("folder-input").setInputFiles(dir));
  }

  /** The median over a sentence typed at the end of the description, which every result depends on. */
  async keystroke(): Promise<number> {
    await this.page
      .locator(".cm-line", { hasText: /^description:/ })
      .first()
      .click();
    await this.page.keyboard.press("End");
    const times = [];
    for (const key of " and also when someone asks about it by name") {
      times.push(await this.time(() => this.page.keyboard.press(key === " " ? "Space" : key)));
    }
    return median(times);
  }
}

async function timeFeatures(browser: Browser, url: string, input: Input): Promise<Map<string, number>> {
  const timed = await Timed.open(browser, url);
  const times = new Map([["Open, reading the files included", await timed.pick(input.dir)]]);
  if (input.skills > 1) await timed.click("Skill", "button");
  times.set("A keystroke", await timed.keystroke());
  times.set("Another harness", await timed.time(() => timed.page.getByTestId("verdict-pi").click()));
  for (const tab of ["Activation", "Tree", "Compare", "Context", "Triggers", "Before you install"]) {
    times.set(`${tab} tab`, await timed.click(tab));
  }
  if (input.skills > 1) {
    times.set("Library overview", await timed.click(/^Library/, "button"));
    times.set("Library table", await timed.click("Skills"));
    for (const tab of ["Budget", "Graph"]) times.set(`Library ${tab.toLowerCase()}`, await timed.click(tab));
  } else {
    times.set("Share", await timed.click("Share", "button"));
  }
  times.set("Download menu", await timed.click("Download", "button"));
  if (await timed.page.getByRole("button", { name: "Make the report" }).isVisible()) {
    times.set("The report, on request", await timed.click("Make the report", "button"));
  }
  await timed.page.close();
  return times;
}

export async function timePage(browser: Browser, url: string, inputs: Input[]): Promise<void> {
  const columns: Map<string, number>[] = [];
  for (const input of inputs) columns.push(await timeFeatures(browser, url, input));
  const features = [...new Set(columns.flatMap((column) => [...column.keys()]))];
  const cell = (ms?: number) => (ms === undefined ? "" : figure(ms));
  const rows = features.map((feature) => [feature, ...columns.map((column) => cell(column.get(feature)))]);
  printTable(["Page, ms", ...inputs.map(({ title }) => title)], rows);
}

export async function weighFirstVisit(browser: Browser, url: string): Promise<void> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const { verdicts, everything } = await firstVisitKilobytes(page, url);
  await page.close();
  const row = ["Downloaded, gzipped", ...[verdicts, everything].map((size) => `${figure(size)} KB`)];
  printTable(["First visit", "Verdicts and entries", "Every result"], [row]);
}

/** The files that the library's table counts: each SKILL.md and whatever it leads the model to read. */
function countedTexts(root: string): string[] {
  return skillFolders(root).flatMap((dir) => {
    const tree = execFileSync(SKILLPEEK, ["tree", dir, "--format", "json"], { encoding: "utf8" });
    const files: { path: string; reached: boolean; usage: string; tokens: number | null }[] = JSON.parse(tree).files;
    return files
      .filter((file) => file.reached && file.usage === "read" && file.tokens)
      .map((file) => readFileSync(join(dir, file.path), "utf8"));
  });
}

/** Ours is everything from the moment the files are read: verdicts, trees, lint and counts for every skill. */
export async function raceCounting(browser: Browser, url: string, root: string): Promise<void> {
  const texts = countedTexts(root);
  const [rival] = buildSync({
    entryPoints: ["gpt-tokenizer/encoding/o200k_base"],
    globalName: "rival",
    bundle: true,
    write: false,
  }).outputFiles;
  const [ours, shown, theirs]: number[][] = [[], [], []];
  for (let round = 0; round < 5; round++) {
    const timed = await Timed.open(browser, url);
    // Both sides have their code and their vocabulary before the clock starts.
    await timed.click("Activation");
    // It starts with the first message to the worker after the last file is read.
    await timed.page.evaluate(`{
      const read = FileReader.prototype.readAsArrayBuffer;
      FileReader.prototype.readAsArrayBuffer = function (blob) {
        watch.firstPost = undefined;
        return read.call(this, blob);
      };
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (...message) {
        watch.firstPost ??= performance.now();
        return post.apply(this, message);
      };
    }`);
    // The worker's own listener has done all its work by the time this later one runs.
    const [worker] = timed.page.workers();
    await worker.evaluate(
      `self.busy = 0, addEventListener("message", (event) => (busy += performance.now() - event.timeStamp))`,
    );
    await timed.pick(root);
    const opening = (await timed.watch()).ended - Number(await timed.page.evaluate("watch.firstPost"));
    await timed.click("Skill", "button");
    await timed.page.getByText("Model and tokenizer").click();
    const choosing = await timed.time(() => timed.page.getByLabel("Tokenizer").selectOption("o200k"));
    shown.push(opening + choosing + (await timed.click(/^Library/, "button")) + (await timed.click("Skills")));
    ours.push(await worker.evaluate("busy"));
    await timed.page.close();

    const page = await browser.newPage();
    await page.addScriptTag({ content: rival.text });
    await page.evaluate((texts) => Reflect.set(globalThis, "texts", texts), texts);
    theirs.push(
      await page.evaluate(`{
        const start = performance.now();
        for (const text of texts) rival.countTokens(text, { disallowedSpecial: new Set() });
        performance.now() - start;
      }`),
    );
    await page.close();
  }
  const megabytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 1e6;
  const row = (title: string, rounds: number[]) => [
    title,
    ...[rounds, theirs].map((times) => `${figure(median(times))} ms`),
    `${figure(median(theirs) / median(rounds))}×`,
  ];
  const rows = [row("The analysis, in the worker", ours), row("With handing over the files and drawing", shown)];
  printTable([`${figure(megabytes)} MB in one browser`, "Skillpeek", "gpt-tokenizer, counting only", "Lead"], rows);
}
