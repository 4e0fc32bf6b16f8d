import { expect, type Playground, test } from "./page.ts";

const lesson = (app: Playground) => app.page.getByRole("region", { name: "Exercise" });
const status = (app: Playground) => lesson(app).getByRole("status");
const contextWindow = (app: Playground, name: string) => app.page.getByRole("region", { name });
const block = (app: Playground, window: string, label: string | RegExp) =>
  contextWindow(app, window).getByRole("listitem").filter({ hasText: label }).locator("b");

async function showList(app: Playground) {
  await app.page.getByTestId("learn").click();
  await app.ready();
}

async function follow(app: Playground, link: string | RegExp, heading: string | RegExp) {
  await app.page.getByRole("link", { name: link }).click();
  await expect(lesson(app).getByRole("heading", { name: heading })).toBeVisible();
  await app.ready();
}

async function begin(app: Playground, title: string) {
  await showList(app);
  await follow(app, title, title);
}

async function choose(app: Playground, ...answers: string[]) {
  for (const name of answers) await app.page.getByRole("radio", { name }).check();
  await app.ready();
}

/** Puts `text` in place of everything in the editor. */
async function write(app: Playground, text: string) {
  await app.editor.click();
  await app.page.keyboard.press("ControlOrMeta+A");
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await app.page.keyboard.press("ControlOrMeta+V");
  await app.ready();
}

async function rewrite(app: Playground, change: (text: string) => string) {
  await write(app, change(await editorText(app)));
}

async function editorText(app: Playground) {
  await app.editor.click();
  await app.page.keyboard.press("ControlOrMeta+A");
  await app.page.keyboard.press("ControlOrMeta+C");
  return app.page.evaluate(() => navigator.clipboard.readText());
}

async function addFile(app: Playground, path: string, text: string) {
  await app.click("+ Add a file");
  await app.page.getByLabel("Path of the new file").fill(path);
  await app.click("Create");
  await write(app, text);
}

async function deleteOpenFile(app: Playground) {
  await app.click("File");
  await app.click(/^Delete/);
}

const openFile = (app: Playground) => app.click("Open the file");
const describing = (words: string) => (text: string) => text.replace(/^description: .*/m, `description: ${words}`);
const withField = (field: string) => (text: string) => text.replace("\n---", `\n${field}\n---`);
const withBody = (body: string) => (text: string) => text.replace(/\n---\n.*/s, `\n---\n\n${body}\n`);

/** Each exercise, done through the page in other words than its solution's. */
const WALKS: Record<string, (app: Playground) => Promise<void>> = {
  "Your first skill": async (app) => {
    await rewrite(app, describing("Makes notes from a meeting. Use when someone shares the transcript of one."));
    await rewrite(app, (text) => `${text}List what was decided and who does what next. Keep it under a page.\n`);
    await expect(status(app)).toHaveText("Goals: 1 of 4");
    await rewrite(app, (text) => `${text}Follow the layout in references/format.md.\n`);
    await choose(app, "Its name and description");
  },
  "Why it does not load": async (app) => {
    await app.click("Quote the description");
    await openFile(app);
    await rewrite(app, (text) => text.replace("#support", "support"));
    await openFile(app);
    await app.click("Fix all safe");
    await choose(app, "Very little");
  },
  "A description is a routing rule": async (app) => {
    await rewrite(app, describing("Use when changing the schema, to add or rename a column or to undo a migration."));
    await choose(app, "Not at all");
  },
  "Two skills that get confused": async (app) => {
    await rewrite(app, describing("Tells customers on the status page that we are down. Later, use incident-review."));
    await openFile(app);
    await rewrite(app, describing("Writes a postmortem with the root cause. During the outage, use incident-update."));
    await choose(app, "It is sent again");
  },
  "Cut the obvious": async (app) => {
    const facts = "Query analytics.orders_v2, and write day, orders and net_revenue with semicolons between them.";
    const gotchas =
      "- amount is in cents\n- skip the rows with is_test\n- created_at is in UTC, so convert it to Berlin";
    await rewrite(app, withBody(`${facts}\n\n## Gotchas\n\n${gotchas}`));
    await choose(app, "A refund is a second row");
  },
  "Split a monolith": async (app) => {
    const [guide, ...cases] = (await editorText(app)).split("\n## ");
    const occasions = ["For a pallet", "Outside the EU", "With a lithium battery"];
    await write(app, `${guide}\n${occasions.map((when, at) => `${when}, read cases/${at}.md.\n`).join("\n")}`);
    for (const [at, text] of cases.entries()) await addFile(app, `cases/${at}.md`, `# ${text}`);
    await choose(app, "In the body");
  },
  "Scripts for steps": async (app) => {
    const commands = [...(await editorText(app)).matchAll(/Run `(.*)`/g)].map((match) => match[1]);
    const goal = "Then write for the support team. They need to know what customers will notice, so put the biggest";
    await rewrite(app, withBody(`Run scripts/week.sh for the changes. ${goal} change first and skip the rest.`));
    await addFile(app, "scripts/week.sh", commands.join("\n"));
    await choose(app, "Checking that each pull request");
  },
  "A deploy that only you": async (app) => {
    await rewrite(app, withField("disable-model-invocation: true"));
    await rewrite(app, (text) => text.replace("Release it", "Ask the user first. Release it"));
    await addFile(app, "agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n");
    await choose(app, "Only a lock");
  },
  "Fit a library": async (app) => {
    await rewrite(app, describing("Use when the web app has to call one of our backend endpoints."));
    for (const skill of ["cut-release", "onboard-laptop"]) {
      await app.page.getByRole("combobox", { name: "Skill" }).selectOption(skill);
      await app.ready();
      await rewrite(app, withField("disable-model-invocation: true"));
    }
    await openFile(app);
    await deleteOpenFile(app);
    await choose(app, "In that repository", "Offer it for trial");
  },
  "Command, subagent or skill": async (app) => {
    await rewrite(app, (text) => text.replace(/^Open the.*/m, "Ask the licence-auditor agent to check the packages."));
    await openFile(app);
    await rewrite(app, withField("skills:\n  - licence-policy"));
    await app.click("Fix all safe");
    await choose(app, "In AGENTS.md", "The hundreds of files");
  },
  "An orchestrator": async (app) => {
    const ledger = "First read porting/ledger.md, and skip what is done. Add a line to it after each file.";
    await rewrite(
      app,
      withBody(`${ledger}\n\nHand each file that still imports Mocha to the test-porter subagent, one at a time.`),
    );
    await openFile(app);
    await rewrite(app, (text) =>
      text.replace(/^Put the.*/m, "Save a report in porting/reports/ and reply with its path."),
    );
    await choose(app, "The ledger");
  },
  "Read a stranger": async (app) => {
    await app.click("Before you install", "tab");
    await rewrite(app, (text) => text.replace(/^(<!--|Environment).*/gm, "").replace("Bash", "Bash(git diff:*)"));
    await app.click(/setup\.sh/);
    await deleteOpenFile(app);
    await choose(app, "As the skill loads", "Only reading it");
  },
};

for (const [title, walk] of Object.entries(WALKS)) {
  test(`a learner finishes “${title}”`, async ({ app }) => {
    await begin(app, title);
    await expect(app.editor).toBeVisible();
    await expect(status(app)).toContainText("Goals:");
    await walk(app);
    await expect(lesson(app).locator(".obstacle", { hasText: /\w/ })).toHaveText([]);
    await expect(status(app)).toHaveText("✓ Done");
    await app.reload();
    await showList(app);
    await expect(app.page.getByTestId("exercise").filter({ hasText: "✓ Done" })).toHaveText([new RegExp(title)]);
  });
}

test("each exercise has a link that opens it in a clean profile", async ({ app, visit }) => {
  await showList(app);
  await app.expectAccessible();
  const links = await app.page
    .getByTestId("exercise")
    .evaluateAll((all) => all.map((link) => (link as HTMLAnchorElement).href));
  expect(new Set(links).size).toBeGreaterThanOrEqual(12);
  const other = await visit(links[9] ?? "");
  await expect(other.editor).toContainText("Check the licences");
  await other.expectAccessible();
  await other.click(/^Library/);
  await expect(status(other)).toHaveText("Goals: 0 of 5");
});

test("neither the solution nor a reset loses the attempt", async ({ app }) => {
  await begin(app, "Your first skill");
  await app.typeAfter("description:", " my own words");
  await app.click("Show the solution", "link");
  await expect(app.editor).toContainText("Turns a meeting transcript");
  await app.expectAccessible();
  await app.reload();
  await app.click("Back to my attempt", "link");
  await expect(app.editor).toContainText("my own words");

  await app.click("Reset");
  await expect(app.editor).not.toContainText("my own words");
  await app.click("Undo");
  await expect(app.editor).toContainText("my own words");
  await follow(app, "Next", "Why it does not load");
  await begin(app, "Your first skill");
  await expect(app.editor).toContainText("my own words");
  await showList(app);
  await expect(app.page.getByTestId("exercise").first()).not.toContainText("Done");
});

test("a shared attempt brings its files and answers, and finishes nothing for its reader", async ({ app, visit }) => {
  await begin(app, "A description is a routing rule");
  await choose(app, "As much as the description");
  await expect(lesson(app)).toContainText("No. Look at the catalog entry.");
  await WALKS["A description is a routing rule"]?.(app);
  const teacher = await visit(await app.share());
  await expect(teacher.editor).toContainText("Use when changing the schema");
  await expect(status(teacher)).toHaveText("✓ Done");
  await showList(teacher);
  await expect(teacher.page.getByTestId("exercise").nth(2)).not.toContainText("Done");
});

test("the language and the progress stored by the first release still hold", async ({ app }) => {
  const frozen = '{"version":1,"language":"ru","done":["first-skill"]}';
  await app.page.evaluate((stored) => localStorage.setItem("skillpeek.progress", stored), frozen);
  await app.reload();
  await showList(app);
  await expect(app.page.getByTestId("exercise").first()).toContainText("Готово");
  await follow(app, "Почему навык", "Почему навык не загружается");
  await expect(lesson(app)).toContainText("в pi: «dropped»");
  await app.click("English");
  await app.reload();
  await expect(lesson(app).getByRole("heading")).toHaveText("Why it does not load");
});

test("the timeline's figures are those of the Catalog and Activation tabs", async ({ app }) => {
  const results = app.page.getByRole("tabpanel", { name: "Results" });
  const figure = async (near: RegExp) => near.exec(await results.innerText())?.[1] ?? "missing";
  for (const harness of ["claude-code", "gemini"]) {
    await app.harness(harness);
    await app.click("Catalog", "tab");
    await results.getByText("The whole catalog as sent").click();
    await app.ready();
    const catalog = await figure(/as sent\s+(\S+) tokens/);
    await app.click("Activation", "tab");
    await app.click("By the user");
    const named = await figure(/(\S+) tokens/);
    await app.click("By the model");
    const picked = await figure(/(\S+) tokens/);
    await app.click("Context", "tab");
    const parts = await block(app, "Manual", /catalog|Bundled skills/i).allInnerTexts();
    expect(parts.reduce((sum, part) => sum + Number(part.replace(/\D/g, "")), 0)).toBe(
      Number(catalog.replace(/\D/g, "")),
    );
    await expect(block(app, "Manual", "payments")).toHaveText(named);
    await expect(block(app, "Automatic", "payments")).toHaveText(picked);
  }
});

test("the timeline works by keyboard, and a link restores it", async ({ app, visit }) => {
  await app.click("Context", "tab");
  await app.expectAccessible();
  await app.page.getByRole("slider").press("End");
  await app.page.getByText("Assumed sizes, in tokens").press("Enter");
  await app.page.getByRole("spinbutton", { name: "False start" }).fill("700");
  await app.page.getByRole("button", { name: "As a file" }).press("Enter");
  await app.page.getByRole("radio", { checked: true }).focus();
  for (let step = 0; step < 3; step++) await app.page.keyboard.press("ArrowRight");
  await expect(contextWindow(app, "Subagent")).toBeVisible();
  await app.ready();
  await app.expectAccessible();
  for (let step = 0; step < 2; step++) await app.page.keyboard.press("ArrowRight");
  await expect(block(app, "Automatic", "False start")).toHaveText("gone");
  await app.expectAccessible();

  const other = await visit(await app.share());
  await expect(other.page.getByRole("radio", { name: "Compaction" })).toBeChecked();
  await expect(block(other, "Manual", "500 more skills")).toBeVisible();
  await expect(other.page.getByText("notes/report.md")).toBeVisible();
  await choose(other, "Turns");
  await expect(block(other, "Automatic", "False start")).toHaveText("700");
});

test("an exercise and the timeline fit a phone", async ({ app }) => {
  await app.page.setViewportSize({ width: 360, height: 740 });
  const overflow = () => app.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await begin(app, "Command, subagent or skill");
  expect(await overflow()).toBe(0);
  await app.click("Results", "tab");
  await app.click("Context", "tab");
  expect(await overflow()).toBe(0);
  await app.expectAccessible();
});
