import { commandLine, expect, type Files, type Playground, skillText, test, writeFolder } from "./page.ts";

const KIT: Files = {
  "ask/SKILL.md": skillText("asks"),
  "bill/SKILL.md": skillText("bill", "Use when: a bill is due."),
  "dun/SKILL.md": skillText("dun", "Use when: a bill is late."),
  "ship/SKILL.md": skillText("ship", "Ships a release. Use when it is ready.", "Check the tags first.\n".repeat(40)),
};

const overview = (app: Playground) => app.page.getByTestId("overview");
const headline = (app: Playground) => overview(app).getByRole("heading", { level: 2 });
const group = (app: Playground, rule: string) => app.findings.getByRole("listitem", { name: rule });

test("many skills open on an overview, which says what the report says", async ({ app, page }) => {
  const dir = writeFolder("kit", KIT);
  await app.pickFolder(dir);
  await expect(headline(app)).toHaveText("2 of 4 skills do not arrive whole everywhere.");
  await expect(overview(app)).toContainText("4 skills, taken as a collection");
  await expect(page.getByTestId("verdict-pi")).toContainText("2 listed 2 lost");
  const heaviest = page.getByRole("region", { name: "The heaviest skills" }).locator("tbody tr").first();
  await expect(heaviest.getByRole("rowheader")).toHaveText("ship");
  const report = commandLine("report", dir);
  expect(report).toContain(`**${await headline(app).innerText()}**`);
  expect(report).toContain(`| ship | ${await heaviest.getByRole("cell").first().innerText()} |`);
  await app.expectAccessible();

  await app.click("The frontmatter is not valid YAML 2 skills");
  await app.click("dun");
  await expect(app.editor).toContainText("name: dun");
  await expect(page.locator(".strip [aria-pressed=true]")).toContainText("dropped");
  await page.goBack();
  await expect(headline(app)).toBeVisible();
});

test("a few skills open on the first, and a link keeps the view that was shared", async ({ app, visit }) => {
  await app.pickFolder(writeFolder("few", Object.fromEntries(Object.entries(KIT).slice(1))));
  await expect(app.editor).toContainText("name: bill");

  const dir = writeFolder("kit", KIT);
  await expect(headline(await visit(commandLine("link", dir, "--base", app.url).trim()))).toBeVisible();
  await app.pickFolder(dir);
  await app.click("Skill");
  await expect((await visit(await app.share())).editor).toContainText("name: asks");
});

test("one click fixes a cause in every skill, and one undoes it", async ({ app }) => {
  await app.pickFolder(writeFolder("kit", KIT));
  await group(app, "invalid-yaml").getByRole("button", { expanded: false }).click();
  await expect(group(app, "invalid-yaml").getByRole("listitem")).toHaveCount(2);
  await app.expectAccessible();
  await group(app, "invalid-yaml").getByRole("button", { name: "Fix all 2" }).dblclick();
  await expect(headline(app)).toHaveText("No skill loses anything on its way to a harness.");
  await expect(group(app, "name-mismatch")).toBeVisible();
  await app.ready();
  await app.press("ControlOrMeta+Z");
  await expect(headline(app)).toContainText("2 of 4");
});

test("a fix that rests on a choice changes nothing until it has been seen", async ({ app }) => {
  await app.pickFolder(writeFolder("kit", KIT));
  await app.click("Fix it");
  await expect(group(app, "name-mismatch").getByRole("group", { name: "Changes" })).toContainText("name: asks");
  await app.expectAccessible();
  await app.click("Cancel");
  await app.click("Fix it");
  await app.click("Change 1 file");
  await expect(group(app, "name-mismatch")).toBeHidden();
});

test("with many causes the heaviest skills stay on the first screen, and the rest is a click away", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await app.pickFolder(
    writeFolder("kit", {
      ...KIT,
      "bare/SKILL.md": "Sort them.\n",
      "cut/SKILL.md": skillText("cut", "Closes issue #1 at once."),
      "marked/SKILL.md": `\uFEFF${skillText("marked")}`,
      "open/SKILL.md": skillText("open").replace("\n---\n", "\n\n"),
    }),
  );
  await expect(page.getByRole("rowheader", { name: "ship" })).toBeInViewport();
  const losses = page.getByRole("region", { name: "What does not arrive" });
  await losses.getByRole("button", { name: "2 more causes" }).click();
  await expect(losses.getByRole("listitem")).toHaveCount(5);
});

test("a full catalog says by how much, and leads to Budget", async ({ app, page }) => {
  await app.pickFolder("public/examples/overflow");
  await expect(page.getByRole("region", { name: "What does not arrive" })).toContainText(
    /Claude Code's catalog is [\d,]+ columns over its limit/,
  );
  await app.click("Open Budget");
  await expect(page.getByTestId("budget-claude-code")).toContainText("lose their descriptions");
});

test("manual-only skills are green where they are hidden, and amber only where that can be mended", async ({
  app,
  page,
}) => {
  const manual = (name: string) => [`${name}/SKILL.md`, skillText(name, "Ships it.\ndisable-model-invocation: true")];
  await app.pickFolder(writeFolder("kit", Object.fromEntries(["ask", "bill", "dun", "ship"].map(manual))));
  for (const [harness, words, colour] of [
    ["pi", "4 manual-only", "listed"],
    ["codex", "4 still listed", "warn"],
    ["opencode", "4 still listed", "neutral"],
  ] as const) {
    await expect(page.getByTestId(`verdict-${harness}`)).toContainText(words);
    await expect(page.getByTestId(`verdict-${harness}`).locator(".gauge > span")).toHaveClass([colour]);
  }
});

test("Budget has the overview's figure, and the overview says when it shows a trial", async ({ app, page }) => {
  await app.pickFolder(writeFolder("kit", KIT));
  await expect(overview(app)).not.toContainText("not yet applied");
  const always = (await page.getByTestId("verdict-claude-code").innerText()).match(/Always: (\d+)/)?.[1];
  await app.click("Budget", "tab");
  await expect(page.getByTestId("always-on").locator("dd.within")).toHaveText(String(always));
  await page.getByRole("group", { name: "ship", exact: true }).getByRole("button", { name: "Off" }).click();
  await app.click("Overview", "tab");
  await expect(overview(app)).toContainText("These figures include choices in Budget that are not yet applied.");
});

test("Back finds the overview unfolded and scrolled as it was", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 600 });
  await app.pickFolder(writeFolder("kit", KIT));
  await app.click("The frontmatter is not valid YAML 2 skills");
  await group(app, "invalid-yaml").getByRole("button", { expanded: false }).click();
  await app.ready();
  const heaviest = page.getByRole("rowheader", { name: "ship" });
  await heaviest.scrollIntoViewIfNeeded();
  // The page hears of a scroll only with the next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await heaviest.getByRole("button").click();
  await expect(page.getByTestId("verdict-reference")).toBeAttached();
  await page.goBack();
  await expect(overview(app).getByRole("button", { expanded: true })).toHaveCount(2);
  await expect(heaviest).toBeInViewport();
});

test("the keyboard keeps its place through a fix", async ({ app, page }) => {
  await app.pickFolder(writeFolder("kit", KIT));
  await app.findings.getByRole("button", { name: "Fix it" }).focus();
  await app.press("Enter");
  await expect(page.getByRole("button", { name: "Cancel" })).toBeFocused();
  await app.press("Tab");
  await app.press("Enter");
  await expect(group(app, "name-mismatch")).toBeHidden();
  await expect(app.findings).toBeFocused();
});

test("on a phone long names are whole, and a fix for a part leaves advice for the rest", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  const names = ["a-name-that-goes-on-and-on-for-quarterly-reports-one", "x".repeat(70), "счета"];
  await app.pickFolder(
    writeFolder("kit", { ...KIT, ...Object.fromEntries(names.map((it) => [`${it}/SKILL.md`, skillText(it)])) }),
  );
  const cells = page.getByRole("region", { name: "The heaviest skills" }).locator("tbody th, tbody th button");
  await expect(cells).toHaveCount(14);
  expect(await cells.evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length)).toBe(0);
  await expect(group(app, "name-refused")).toContainText(/Fix 1 of 2.*Use up to 64/s);
});
