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
