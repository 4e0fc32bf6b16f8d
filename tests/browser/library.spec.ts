import { expect, type Files, type Playground, skillText, test, writeFolder } from "./page.ts";

const OVERFLOW = "public/examples/overflow";
const RELEASE_NOTES = "public/examples/release-notes";

async function openLibrary(app: Playground, dir: string, tab: string) {
  await app.pickFolder(dir);
  await app.page.getByTestId("library").click();
  await app.click(tab, "tab");
}

const names = (app: Playground) => app.page.getByRole("rowheader");
const row = (app: Playground, name: string) =>
  app.page.getByRole("row").filter({ has: app.page.getByRole("rowheader").filter({ hasText: name }) });

test("the table groups, sorts and filters, and a link restores it", async ({ app, visit }) => {
  await openLibrary(app, OVERFLOW, "Skills");
  await expect(names(app).first()).toHaveText("backend 10 skills");
  await expect(row(app, "api-design").getByRole("cell").nth(1)).toHaveText(/listed whole, \d+/);
  await app.expectAccessible();

  await app.page.getByLabel("Group by plugin").uncheck();
  await app.click("Always");
  await expect(names(app).first()).toHaveText("warehouse-sql");
  await app.page.getByRole("searchbox").fill("experiment");
  await expect(names(app)).toHaveCount(2);

  const other = await visit(await app.share());
  await expect(names(other)).toHaveText(await names(app).allTextContents());
  await expect(other.page.getByRole("columnheader", { name: "Always" })).toHaveAttribute("aria-sort", "descending");
  await row(other, "experiment-design").getByTitle(/^pi: /).click();
  await expect(other.entry).toContainText("<name>experiment-design</name>");
});

test("a long table draws only the rows in view", async ({ app }) => {
  const files: Files = {};
  for (let index = 1000; index < 1400; index++) files[`s${index}/SKILL.md`] = skillText(`s${index}`);
  await openLibrary(app, writeFolder("many", files), "Skills");
  await expect(app.page.getByRole("table")).toHaveAttribute("aria-rowcount", "401");
  expect(await names(app).count()).toBeLessThan(80);

  const pane = app.page.getByRole("group", { name: "Skills", exact: true });
  await pane.evaluate((pane) => pane.scrollTo(0, pane.scrollHeight / 2));
  await expect(row(app, "s1205")).toBeInViewport();
  await pane.press("End");
  await expect(row(app, "s1399")).toBeInViewport();
  await app.page.getByRole("searchbox").fill("s1000");
  await expect(row(app, "s1000")).toBeInViewport();
});

test("the budget refits as the window moves and plugins are switched, and a link restores it", async ({
  app,
  visit,
}) => {
  await openLibrary(app, OVERFLOW, "Budget");
  const gauge = app.page.getByTestId("budget-claude-code");
  await expect(gauge).toContainText("lose their descriptions");
  const losers = Number((await gauge.innerText()).match(/(\d+) lose/)?.[1]);
  await app.page.getByLabel("Only problems").check();
  await expect(app.page.getByRole("cell", { name: "loses its description" })).toHaveCount(losers);
  await app.page.getByLabel("Only problems").uncheck();

  await app.page.getByRole("slider").fill("200000");
  await expect(gauge).toContainText("70 lose their descriptions");
  await app.page.getByRole("slider").fill("1000000");
  const off = app.page.getByRole("group", { name: "data", exact: true }).getByRole("button", { name: "Off" });
  await off.press("Enter");
  await expect(gauge).toContainText("60 listed");
  await expect(off).toBeFocused();
  await app.expectAccessible();

  const other = await visit(await app.share());
  await expect(other.page.getByTestId("budget-claude-code")).toContainText("60 listed");
  await other.click("Reset");
  await expect(other.page.getByTestId("budget-claude-code")).toContainText(`${losers} lose`);
});

test("choices become edits, which can be undone", async ({ app }) => {
  await openLibrary(app, RELEASE_NOTES, "Budget");
  await expect(app.page.getByTestId("always-on")).toContainText("CLAUDE.md");
  await row(app, "commit-conventions").getByRole("button", { name: "Off" }).click();
  await row(app, "notes-layout").getByRole("button", { name: "Manual" }).click();
  await app.ready();
  await app.click("Apply as edits");
  await expect(names(app)).toHaveText(["notes-layout", "/release-notes", "change-collector"]);
  await expect(row(app, "notes-layout")).toContainText("hidden");
  await app.click("Undo");
  await expect(app.page.locator(".trial")).toContainText("Trying 1 off and 1 manual-only");
  await app.click("Reset");
  await expect(app.page.getByTestId("budget-claude-code")).toContainText("3 listed");
});

test("the graph shows which window each skill lands in, and a link restores it", async ({ app, visit }) => {
  await openLibrary(app, RELEASE_NOTES, "Graph");
  await app.expectAccessible();
  const other = await visit(await app.share());
  const flow = other.page.getByRole("group", { name: "/release-notes" });
  await expect(flow.getByRole("listitem")).toHaveText([
    /^delegates\s*Own window\s*change-collector.*preloads\s*commit-conventions skill · \d+ tokens\s*$/,
    /^preloads\s*commit-conventions/,
    /^invokes\s*notes-layout/,
  ]);
  await flow.getByRole("button", { name: "preloads" }).press("Enter");
  await expect(other.editor).toContainText("name: change-collector");
});

test("a subagent's silent faults are shown and fixed, and a link restores the list", async ({ app, visit }) => {
  const clerk = "---\nname: clerk\ndescription: Chases bills.\nallowedTools: Read\nskills: gone\n---\nChase them.\n";
  const files = { ".claude/agents/clerk.md": clerk, ".claude/skills/billing/SKILL.md": skillText("billing") };
  await openLibrary(app, writeFolder("project", files), "Graph");
  await expect(app.page.getByRole("group", { name: "clerk" })).toContainText("nothing in this folder has that name");
  await app.expectAccessible();

  await app.click("Commands and subagents", "tab");
  await app.expectAccessible();
  const other = await visit(await app.share());
  const member = other.page.getByRole("article", { name: "clerk" });
  await expect(member).toContainText("- clerk: Chases bills. (Tools: All tools)");
  await other.click("Rename it to tools");
  await expect(member).toContainText("(Tools: Read)");
});

test("no view is wider than a phone", async ({ app }) => {
  await app.page.setViewportSize({ width: 360, height: 720 });
  await openLibrary(app, RELEASE_NOTES, "Skills");
  for (const tab of ["Overview", "Skills", "Budget", "Graph", "Commands and subagents", "Triggers"]) {
    await app.click(tab, "tab");
    const panel = app.page.getByRole("tabpanel", { name: "Library" });
    expect(await panel.evaluate((panel) => panel.scrollWidth), tab).toBeLessThanOrEqual(360);
  }
});

test("a large library's report is made on request", async ({ app, page }) => {
  const names = Array.from({ length: 101 }, (_, at) => `s${at}`);
  await app.pickFolder(writeFolder("many", Object.fromEntries(names.map((it) => [`${it}/SKILL.md`, skillText(it)]))));
  await app.click("Download");
  await expect(page.getByRole("button", { name: "Save report" })).toBeDisabled();
  await app.click("Make the report");
  expect((await app.download("Save report")).toString()).toContain("101 skills");
});

test("a manual-only skill shows as that, On takes it back, and Manual says what it breaks", async ({ app, page }) => {
  const files = {
    ".claude/agents/clerk.md": "---\nname: clerk\ndescription: Chases bills.\nskills: billing\n---\nChase them.\n",
    ".claude/skills/billing/SKILL.md": skillText("billing"),
    ".claude/skills/ship/SKILL.md": skillText("ship", "Ships it.\ndisable-model-invocation: true"),
  };
  await openLibrary(app, writeFolder("project", files), "Budget");
  const choice = (name: string, to: string) =>
    page.getByRole("group", { name, exact: true }).getByRole("button", { name: to });
  await expect(choice("ship", "Manual")).toHaveAttribute("aria-pressed", "true");
  await choice("ship", "On").click();
  await expect(row(app, "ship")).toContainText("listed whole");
  await app.ready();
  await app.click("Apply as edits");
  await expect(page.locator(".trial")).toBeHidden();
  await expect(row(app, "ship")).toContainText("listed whole");

  await choice("billing", "Manual").click();
  await expect(page.locator(".trial")).toContainText("clerk preloads billing, and would start without it.");
});

test("Back finds the table scrolled as it was, and no outcome in it is clipped", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await openLibrary(app, OVERFLOW, "Skills");
  const pane = page.getByRole("group", { name: "Skills", exact: true });
  const clipped = pane.locator("td, td > .link");
  expect(await clipped.evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length)).toBe(0);
  await page.getByLabel("Group by plugin").uncheck();
  await pane.evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  const last = row(app, "warehouse-sql").getByRole("button", { name: "warehouse-sql" });
  await last.click();
  await expect(app.entry).toContainText("warehouse-sql");
  await page.goBack();
  await app.ready();
  await expect(last).toBeInViewport();
  expect(await pane.evaluate((pane) => pane.scrollTop)).toBeGreaterThan(0);
});

test("the graph names what is not connected, and a confusable command opens its own file", async ({ app, page }) => {
  const files = {
    ".claude/commands/dun.md": "---\ndescription: Chases late invoices by letter.\n---\nWrite the letter.\n",
    ".claude/skills/abacus/SKILL.md": skillText("abacus", "Adds numbers."),
    ".claude/skills/chase/SKILL.md": skillText("chase", "Chases late invoices by letter."),
  };
  await openLibrary(app, writeFolder("project", files), "Graph");
  await page.getByText("Not connected to anything: 3").click();
  await expect(page.getByRole("group", { name: "Flows" }).getByRole("listitem")).toHaveText([
    "abacus",
    "chase",
    "/dun",
  ]);
  await app.click("Triggers", "tab");
  await page.locator(".routing-pairs").getByRole("button", { name: "dun" }).click();
  await expect(app.editor).toContainText("Write the letter.");
});

test("a skill that loses its description says by how much, and leads to Budget", async ({ app, page }) => {
  await openLibrary(app, OVERFLOW, "Budget");
  await page.locator(".losers").getByRole("button").first().click();
  await expect(page.getByRole("tabpanel", { name: "Results" })).toContainText(
    /Claude Code's catalog is [\d,]+ columns over its limit of [\d,]+\./,
  );
  await app.click("Make room in Budget");
  await expect(page.getByTestId("budget-claude-code")).toContainText("lose their descriptions");
});

test("no tick stands beside a catalog that is over its limit, even if only bundled skills lose", async ({
  app,
  page,
}) => {
  await openLibrary(app, RELEASE_NOTES, "Budget");
  const gauge = page.getByTestId("budget-claude-code");
  await expect(gauge.locator(".sign")).toHaveText("✓");
  await page.getByRole("slider").fill("200000");
  await expect(page.getByText("Over the limit")).toBeVisible();
  await expect(gauge.locator(".sign")).toHaveText("◐");

  // Copilot CLI's own skills come last, so they are the first to lose.
  const files = Array.from({ length: 14 }, (_, at) => [
    `s${at}/SKILL.md`,
    skillText(`s${at}`, "Sorts it. ".repeat(94)),
  ]);
  await openLibrary(app, writeFolder("full", Object.fromEntries(files)), "Budget");
  await expect(page.getByTestId("budget-copilot")).toContainText("◐14 listed, and bundled skills give way");
});

const SHIPPING = {
  ".claude/agents/clerk.md": "---\nname: clerk\ndescription: Chases bills.\nskills: billing\n---\nChase them.\n",
  ".claude/settings.json": '{"skillOverrides": {"parallel-feature-development": "name-only"}}',
  ".claude/skills/billing/SKILL.md": skillText(
    "billing",
    "Sorts the invoices of every supplier. Use when asked about billing.",
  ),
  ".claude/skills/parallel-feature-development/SKILL.md": skillText("parallel-feature-development"),
  "docs/stray/SKILL.md": skillText("stray"),
};

test("at 1280 px bars are in line, and rows keep one height with their names and reasons whole", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const distinct = (selector: string, side: "top" | "height") =>
    page
      .locator(selector)
      .evaluateAll((all, side) => new Set(all.map((it) => Math.round(it.getBoundingClientRect()[side]))).size, side);
  await openLibrary(app, writeFolder("project", SHIPPING), "Budget");
  expect(await distinct(".gauges .gauge", "top")).toBe(1);
  for (const tab of ["Budget", "Skills"]) {
    await app.click(tab, "tab");
    expect(await distinct(".rows tr", "height"), tab).toBe(1);
    const cut = (all: Element[]) =>
      all.filter((it) => it.scrollHeight > it.clientHeight + 4).map((it) => it.textContent);
    expect(await page.locator(".rows .two-lines").evaluateAll(cut)).toEqual([]);
  }
});

test("on a phone what a switch breaks is said in sight of it, and Reset keeps the keyboard's place", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 720 });
  const more = Array.from({ length: 30 }, (_, at) => [`.claude/skills/s${at}/SKILL.md`, skillText(`s${at}`)]);
  await openLibrary(app, writeFolder("project", { ...SHIPPING, ...Object.fromEntries(more) }), "Budget");
  await page.getByRole("group", { name: "billing", exact: true }).getByRole("button", { name: "Manual" }).click();
  await expect(page.getByText("would start without it")).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("Applying deletes nothing")).toBeHidden();
  await page.getByRole("button", { name: "Reset" }).press("Enter");
  await expect(page.locator(".budget-entries")).toBeFocused();
});
