import { strFromU8, zlibSync } from "fflate";
import { expect, type Playground, skillText, test, writeFolder } from "./page.ts";

const harbour = () =>
  writeFolder("harbour", {
    "tides/SKILL.md": skillText("tides", "Predicts the height of the sea at a harbour. Not for lakes."),
    "tours/SKILL.md": skillText("tours", "Books a ferry ticket for an island trip."),
    "trips/SKILL.md": skillText("trips", "Books ferry tickets for island tours."),
  });

const field = (app: Playground, should: boolean, nth: number) =>
  app.page.getByRole("textbox", { name: `Should ${should ? "" : "not "}trigger it, request ${nth}` });
const row = (app: Playground, should: boolean, nth: number) => field(app, should, nth).locator("..");
const view = (app: Playground) => app.page.getByRole("region", { name: "Description-only test" });

async function type(app: Playground, should: boolean, ...requests: string[]) {
  await field(app, should, 1).click();
  await app.page.keyboard.type(requests.join("\n"));
  await app.ready();
}

async function openHarbour(app: Playground) {
  await app.pickFolder(harbour());
  await app.click(/^Library/);
  await app.click("Triggers", "tab");
}

async function load(app: Playground, text: string) {
  await app.page
    .getByLabel("Load requests")
    .setInputFiles({ name: "evals.json", mimeType: "", buffer: Buffer.from(text) });
  await app.ready();
}

test("a single skill is tested as its description is edited, and the requests outlast a reload", async ({ app }) => {
  await app.pickFile("SKILL.md", skillText("tides", "Predicts the sea."));
  await app.click("Triggers", "tab");
  await expect(view(app)).toContainText("A guide, not a model");
  await type(app, true, "harbour depth");
  await expect(row(app, true, 1)).toContainText("Does not trigger");
  await app.typeAfter("description:", " Use for a harbour's depth.");
  await expect(row(app, true, 1)).toContainText("Triggers.");
  await expect(view(app).locator("mark")).toHaveText(["harbour", "depth"]);
  await app.expectAccessible();
  await app.reload();
  await expect(field(app, true, 1)).toHaveValue("harbour depth");
});

test("requests are ranked against the library, with their words and the pairs most alike", async ({ app }) => {
  await openHarbour(app);
  await type(app, false, "sea height of a lake");
  await expect(row(app, false, 1)).toContainText("not for lake");
  await type(app, true, "how high is the sea at the harbour", "a ferry ticket to the harbour");
  await expect(row(app, true, 1).getByRole("img", { name: "As expected:", exact: true })).toBeVisible();
  await expect(row(app, true, 2).getByRole("img", { name: "Not as expected:" })).toBeVisible();
  await expect(row(app, true, 2).getByRole("listitem")).toHaveText([/ferry/, /ferry/, /^3tides.*harbour/]);
  await expect(view(app)).toContainText(/tours and trips\s*\d+% alike/);
  await app.expectAccessible();

  await row(app, true, 1).getByRole("button", { name: "Remove this request" }).click();
  await expect(field(app, true, 1)).toHaveValue("a ferry ticket to the harbour");
  await view(app).getByRole("button", { name: "trips" }).click();
  await expect(field(app, true, 1)).toHaveValue("");
  await view(app).getByLabel("Skill").selectOption("tides");
  await expect(field(app, true, 1)).toHaveValue("a ferry ticket to the harbour");
});

test("a description that the harness does not send cannot match", async ({ app }) => {
  await openHarbour(app);
  await type(app, true, "sea height");
  await view(app).getByLabel("Catalog").selectOption("Codex");
  await expect(view(app)).toContainText("Codex sends only this skill's name");
  await expect(row(app, true, 1)).toContainText("Does not trigger");
  await view(app).getByLabel("Catalog").selectOption("Whole descriptions");
  await expect(row(app, true, 1)).toContainText("Triggers.");
});

test("a file of requests adds to those typed, and all are saved", async ({ app }) => {
  await openHarbour(app);
  await type(app, true, "sea height");
  const requests = [{ query: 'a "ferry"\n<b>ticket</b>', should_trigger: false }];
  await load(app, `\uFEFF${JSON.stringify(requests)}`);
  await expect(view(app)).toContainText("2 of 2 as expected");
  await load(app, '[{"query": "lakes"}]');
  await expect(app.messages).toContainText('Nothing was loaded from evals.json: request 1 has no "should_trigger"');
  const saved = JSON.parse((await app.download("Save requests")).toString());
  expect(saved).toEqual([{ query: "sea height", should_trigger: true }, ...requests]);
});

test("a model's reply to the blind prompt is scored, and a link restores it all", async ({ app, visit }) => {
  await openHarbour(app);
  await view(app).getByLabel("Skill").selectOption("trips");
  await view(app).getByLabel("Catalog").selectOption("Whole descriptions");
  await app.ready();
  await type(app, true, "get me to the island");
  await type(app, false, "bake bread");
  await view(app).getByText("the blind test").click();
  await app.ready();
  await app.click("Copy the prompt");
  const prompt = await app.page.evaluate(() => navigator.clipboard.readText());
  expect(prompt).toContain("- tours: Books a ferry ticket for an island trip.\n");
  expect(prompt).not.toContain("Sort them");
  const id = (request: string) => prompt.match(new RegExp(`(R\\d+): ${request}`))?.[1];
  await app.page.getByLabel("The model's reply").fill(`Sure!\n**${id("get me")}**: \`tours\`\n${id("bake")}: none`);
  await expect(view(app)).toContainText("The model chose as expected for 1 of 2.");
  await app.expectAccessible();

  const other = await visit(await app.share());
  await expect(view(other).getByLabel("Skill")).toHaveValue("trips/SKILL.md");
  await expect(view(other).getByLabel("Catalog")).toHaveValue("");
  await expect(field(other, false, 1)).toHaveValue("bake bread");
  await expect(row(other, true, 1)).toContainText("The model chose tours");

  await view(other).getByLabel("Catalog").selectOption("Codex");
  await expect(view(other)).toContainText("This score is stale");
  await expect(row(other, true, 1)).toContainText("Stale: the model chose tours.");
});

test("a reply to a prompt from before an edit is stale until the model is asked again", async ({ app, page }) => {
  await app.pickFile("SKILL.md", skillText("tides", "Predicts the sea."));
  await app.click("Triggers", "tab");
  await type(app, true, "harbour depth");
  await view(app).getByText("the blind test").click();
  await app.ready();
  await app.click("Copy the prompt");
  await app.typeAfter("description:", " And lakes.");
  const reply = page.getByLabel("The model's reply");
  await reply.fill("1. tides");
  await expect(view(app)).toContainText("1 of 1. This score is stale");
  await app.click("Copy the prompt");
  await reply.press("End");
  await reply.press(".");
  await app.ready();
  await expect(view(app)).toContainText("This score is stale");
  await reply.press("Shift+ArrowLeft");
  await reply.press("Shift+ArrowLeft");
  await reply.press("s");
  await app.ready();
  await expect(view(app)).toContainText("1 of 1. This score is stale");
  await reply.fill("1: tides");
  await expect(view(app)).not.toContainText("stale");
  await reply.fill("1: tides or none");
  await expect(row(app, true, 1)).toContainText("The model's answer is unclear.");
});

const TESTS = "tides/evals/triggers.json";
const savedTests = async (app: Playground) => strFromU8((await app.downloadZip())[`harbour/${TESTS}`]);

async function openWithTests(app: Playground, tests: string) {
  const files = { "tides/SKILL.md": skillText("tides"), [TESTS]: tests, "tours/SKILL.md": skillText("tours") };
  await app.pickFolder(writeFolder("harbour", files));
  await app.click(/^Library/);
  await app.click("Triggers", "tab");
}

test("requests are edits to evals/triggers.json, which keep the rest of it and can be undone", async ({ app }) => {
  const tests = '{"by": "Ann", "queries": [\r\n\t{"query": "sea", "should_trigger": true, "note": "old"}\r\n]}\r\n';
  await openWithTests(app, tests);
  await field(app, true, 1).fill("");
  await type(app, true, "low tide");
  await type(app, false, "bread");
  const added = ',\r\n\t{"query": "bread", "should_trigger": false}\r\n]';
  expect(await savedTests(app)).toBe(tests.replace('"sea"', '"low tide"').replace("\r\n]", added));
  await app.reload();
  await row(app, true, 1).getByRole("button", { name: "Remove this request" }).click();
  await expect(field(app, true, 1)).toHaveValue("");
  await app.click("Undo");
  await expect(field(app, true, 1)).toHaveValue("low tide");
  await app.click("Undo");
  await expect(field(app, false, 1)).toHaveValue("");
  await app.click("Undo");
  await app.click("Undo");
  expect(await savedTests(app)).toBe(tests);
});

test("a file of requests that cannot be read is left alone", async ({ app }) => {
  await openWithTests(app, '[{"query": "sea"},]');
  await expect(view(app)).toContainText("evals/triggers.json cannot be read: this is not valid JSON");
  await expect(field(app, true, 1)).toHaveCount(0);
  await load(app, '[{"query": "lakes", "should_trigger": true}]');
  await expect(app.messages).toContainText("Nothing was changed");
  expect(await savedTests(app)).toBe('[{"query": "sea"},]');
});

test("requests that an older link holds open whole, and move into the file without loss", async ({ app, visit }) => {
  await openWithTests(app, '[{"query": "moon", "should_trigger": false}]');
  const requests = [{ query: "high water", should_trigger: true }];
  const extras = { "routing:tides/SKILL.md": JSON.stringify({ requests, reply: "1. tides\n2. tides" }) };
  const more = Buffer.from(zlibSync(Buffer.from(JSON.stringify({ extras })))).toString("base64url");
  const old = await visit((await app.share()).replace("&end", `&more=${more.replaceAll("_", ".")}&end`));
  await expect(field(old, true, 1)).toHaveValue("high water");
  await expect(field(old, false, 1)).toHaveValue("moon");
  await expect(view(old)).toContainText("1 of 2. It may be stale");
  await old.expectAccessible();
  await old.click("Move to evals/triggers.json");
  await expect(field(old, true, 2)).toHaveValue("");
  expect(JSON.parse(await savedTests(old))).toEqual([{ query: "moon", should_trigger: false }, ...requests]);
  await old.click("Undo");
  await expect(field(old, true, 1)).toHaveValue("high water");
  await old.click("Redo");
  await row(old, true, 1).getByRole("button", { name: "Remove this request" }).click();
  await expect(field(old, true, 1)).toHaveValue("");
});

test("requests that an older draft holds open whole, and move into the file for good", async ({ app, visit }) => {
  const requests = [
    { query: "high water", should_trigger: true },
    { query: "луна", should_trigger: false },
  ];
  const extras = { "routing:SKILL.md": JSON.stringify({ requests, reply: "1. tides\n2. tides" }) };
  const head = { version: 1, name: "tides", files: 1, saved_at: 1798761600000, state: { extras } };
  await app.page.evaluate(
    ([head, text]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("skillpeek");
        opening.onsuccess = () => {
          const writing = opening.result.transaction(["heads", "files"], "readwrite");
          const record = new Uint8Array([1, 0, ...new TextEncoder().encode(text)]);
          writing.objectStore("heads").put(head, "a-1");
          writing.objectStore("files").put([record, null], "a-1/SKILL.md");
          writing.oncomplete = resolve;
        };
      }),
    [JSON.stringify(head), skillText("tides")],
  );
  const old = await visit(app.url, app.page.context());
  await old.click("Triggers", "tab");
  await expect(field(old, true, 1)).toHaveValue("high water");
  await expect(field(old, false, 1)).toHaveValue("луна");
  await expect(view(old)).toContainText("1 of 2. It may be stale");
  await old.click("Move to evals/triggers.json");
  await old.reload();
  await expect(field(old, true, 1)).toHaveValue("high water");
  await expect(field(old, true, 2)).toHaveValue("");
  expect(JSON.parse(strFromU8((await old.downloadZip())[TESTS]))).toEqual(requests);
});

test("it fits a phone", async ({ app }) => {
  await app.page.setViewportSize({ width: 360, height: 740 });
  await openHarbour(app);
  await type(app, true, `ferry ${"long".repeat(30)}`);
  const box = await view(app).evaluate((view) => view.getBoundingClientRect().left + view.scrollWidth);
  expect(box).toBeLessThanOrEqual(360);
});
