import { expect, skillText, test, writeFolder } from "./page.ts";

test("Codex's two modes", async ({ app, page }) => {
  await app.harness("codex");
  expect(await app.entry.textContent()).toBe("- payments: (file: r1/payments/SKILL.md)");
  await page.getByRole("checkbox", { name: /Send descriptions/ }).check();
  await expect(app.entry).toContainText("- payments: Troubleshoots");
});

test("marks and token boundaries leave the entry's text exact, and a mark leads to its source", async ({
  app,
  page,
}) => {
  await app.paste(skillText("tags", "Uses <b> 🧾 for issue #12"));
  const exact = "- tags: Uses &lt;b&gt; 🧾 for issue";
  expect(await app.entry.textContent()).toBe(exact);
  await page.getByRole("checkbox", { name: "Show tokens" }).check();
  await expect(app.entry.locator(".token").first()).toBeVisible();
  expect(await app.entry.textContent()).toBe(exact);
  await app.entry.getByRole("button", { name: /^lost/ }).click();
  await expect.poll(() => page.evaluate(() => getSelection()?.toString().trim())).toBe("#12");
});

test("activation substitutes arguments and only marks a command", async ({ app, page }) => {
  await app.paste(skillText("greet", undefined, "Greet $0.\n\nToday: !`date`\n"));
  await app.click("Activation", "tab");
  await app.click("By the user");
  await page.getByRole("textbox", { name: "Sample arguments" }).fill("Ada");
  const results = page.getByRole("tabpanel", { name: "Results" });
  await expect(results).toContainText("Greet Ada.");
  await expect(results.getByRole("button", { name: /^would run/ })).toContainText("date");
  await app.click("Before you install", "tab");
  await expect(results).toContainText(/When a skill or command loads.*date/);
});

test("ticking a file adds its tokens to the task", async ({ app, page }) => {
  const task = page
    .getByText(/^A task that opens/)
    .locator("b")
    .first();
  const before = Number(await task.textContent());
  const tokens = Number(
    await page
      .getByRole("button", { name: /webhooks\.md/ })
      .locator(".count")
      .textContent(),
  );
  await page.getByRole("checkbox", { name: /webhooks\.md/ }).check();
  await app.ready();
  expect(tokens).toBeGreaterThan(0);
  await expect(task).toHaveText(String(before + tokens));
});

test("a fix can be previewed, applied and undone", async ({ app }) => {
  await app.paste(skillText("late", "Use when: a bill is late"));
  await app.findings.getByRole("button", { name: "Preview" }).click();
  await expect(app.findings.locator("ins")).toContainText('"Use when: a bill is late"');
  await app.click("Fix all safe");
  await expect(app.findings).toContainText("No errors or warnings");
  await app.click("Undo");
  await expect(app.editor).toContainText("description: Use when: a bill is late");
});

test("only the chosen harnesses, and the rules that the folder leaves on, are reported", async ({ app, page }) => {
  const files = { "SKILL.md": skillText("late", "Use when: a bill is late") };
  await app.pickFolder(writeFolder("late", files));
  await app.click("Harnesses");
  for (const name of ["pi", "Copilot CLI"]) await page.getByRole("checkbox", { name, exact: true }).uncheck();
  await expect(app.findings).toContainText("No errors or warnings");
  await app.pickFolder(writeFolder("off/late", { ...files, ".skillpeek.yaml": "off: [invalid-yaml]\n" }));
  await expect(page.getByTestId("verdict-pi")).toContainText("dropped");
  await expect(app.findings).toContainText("No errors or warnings");
});

test("every part of the Skill view is accessible", async ({ app, page }) => {
  await app.click("Examples");
  await app.expectAccessible();
  await app.click(/^A draft with common slips/);
  for (const fold of await page.locator(".fold > summary").all()) await fold.click();
  await app.findings.getByRole("button", { name: "Preview" }).first().click();
  await app.ready();
  await app.expectAccessible();
  await app.click("Preview");
  for (const tab of ["Activation", "Before you install", "Compare"]) {
    await app.click(tab, "tab");
    await app.expectAccessible();
  }
  for (const menu of ["Open", "New skill", "Download", "Share"]) {
    await app.click(menu);
    await app.expectAccessible();
    await page.keyboard.press("Escape");
  }
});

test("on a phone the panes are tabs, and nothing scrolls sideways", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await expect(app.entry).toBeVisible();
  await app.click("Files", "tab");
  await app.expectAccessible();
  await app.click(/declines\.md/);
  await expect(app.editor).toContainText("# Decline codes");
  await expect(app.editor).toBeVisible();
  await app.expectAccessible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("the keyboard reaches the harnesses and the tabs, and leaves the editor", async ({ app, page }) => {
  await page.getByTestId("verdict-claude-code").focus();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(app.entry).toContainText("<name>payments</name>");
  await app.editor.focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Activation" })).toBeFocused();
  await expect(page.getByRole("textbox", { name: "Sample arguments" })).toBeVisible();
});

test("a manual-only skill's ticks go to the harnesses that hide it", async ({ app: { page } }) => {
  const signs = () => page.locator(".strip .sign").evaluateAll((all) => all.slice(0, 6).map((it) => it.classList[1]));
  expect(await signs()).toEqual(["good", "muted", "good", "good", "good", "good"]);
  await page.getByRole("switch", { name: "Manual-only" }).click();
  await expect(page.getByTestId("verdict-opencode")).toContainText("still listed");
  expect(await signs()).toEqual(["good", "good", "good", "muted", "muted", "good"]);
});

for (const width of [1280, 390]) {
  test(`at ${width} px a message covers neither findings nor switches`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 720 });
    const overlap = async () => {
      const [stage, toast] = await Promise.all(
        [".stage", ".toast:not(.slow)"].map((it) => page.locator(it).boundingBox()),
      );
      return Number(stage?.y) + Number(stage?.height) - Number(toast?.y);
    };
    await page.getByRole("switch", { name: "Manual-only" }).click();
    await expect(app.messages).toContainText("Made the skill manual-only.");
    expect(await overlap()).toBeLessThanOrEqual(1);
    await app.pickFolder(writeFolder("nothing", { "notes.txt": "No skill here." }));
    await expect(app.messages).toContainText("There is no skill");
    expect(await overlap()).toBeLessThanOrEqual(1);
  });
}

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 720 } });

  test("the first tap on a mark gives its reason, and erased text is called that", async ({ app }) => {
    await app.pickFile("SKILL.md", skillText("greet", undefined, "Greet $ARGUMENTS now.\n"));
    await app.click("Activation", "tab");
    const mark = app.page.getByRole("button", { name: /^erased/ });
    await mark.tap();
    await expect(mark).toBeFocused();
    expect(await mark.evaluate((mark) => getComputedStyle(mark, "::after").content)).toContain("arguments");
    await expect(app.editor).toBeHidden();
    await mark.tap();
    await expect(app.editor).toBeVisible();
  });
});

test("on a laptop the tabs keep to one row", async ({ app: { page } }) => {
  for (const width of [1280, 1366, 1440, 1536, 1600, 1920]) {
    await page.setViewportSize({ width, height: 800 });
    const tops = (all: Element[]) => new Set(all.map((it) => it.getBoundingClientRect().top)).size;
    expect(await page.locator(".result-tabs").getByRole("tab").evaluateAll(tops), `${width}`).toBe(1);
  }
});

test("at 1280 px no verdict on the opening example is clipped", async ({ app: { page } }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(page.getByTestId("verdict-codex")).toContainText("name only");
  const parts = page.locator(".strip [data-testid^=verdict], .short-verdict");
  const clipped = await parts.evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth + 1).length);
  expect(clipped).toBe(0);
});
