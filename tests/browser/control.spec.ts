import { commandLine, expect, skillText, test, writeFolder } from "./page.ts";

test("the manual-only switch edits the files both ways, and each way is one step to undo", async ({ app }) => {
  await app.pickFolder(writeFolder("a", { "SKILL.md": skillText("a") }));
  const manual = app.page.getByRole("switch", { name: "Manual-only" });
  const expectOn = async (on: boolean) => {
    await app.ready();
    await expect(manual).toBeChecked({ checked: on });
    await expect(app.editor.getByText("disable-model-invocation")).toHaveCount(Number(on));
    await expect(app.page.getByTestId("verdict-codex").getByText("hidden")).toHaveCount(Number(on));
  };
  await expectOn(false);
  await manual.click();
  await expectOn(true);
  await app.expectAccessible();
  await manual.click();
  await expectOn(false);
  expect(Object.keys(await app.downloadZip()).filter((path) => path.endsWith(".yaml"))).toEqual([]);
  await app.press("ControlOrMeta+Z");
  await expectOn(true);
  await app.press("ControlOrMeta+Z");
  await expectOn(false);
});

test("the switch stays off, and says why, where the frontmatter would not carry it", async ({ app }) => {
  await app.pickFolder(writeFolder("b", { "SKILL.md": skillText("b").replace("\n---\n", "\n\n") }));
  const manual = app.page.getByRole("switch", { name: "Manual-only" });
  await manual.click();
  await expect(app.messages).toContainText("Nothing was changed, since");
  await expect(manual).not.toBeChecked();
});

test("a finding's rule opens what the command line explains, and its comment silences it", async ({ app }) => {
  await app.pickFolder(writeFolder("a", { "SKILL.md": skillText("a", undefined, "Read [the rates](rates.md).\n") }));
  await app.click("dead-link");
  const { summary, sections } = JSON.parse(commandLine("explain", "dead-link", "--format", "json"));
  const shown = app.page.getByRole("group", { name: "dead-link" });
  await expect(shown).toContainText(summary);
  for (const { text, sample } of sections) {
    await expect(shown).toContainText(text.replaceAll("`", ""));
    await expect(shown).toContainText(sample);
  }
  await app.expectAccessible();
  await app.press("Escape");
  await app.typeAfter("the rates", " <!-- skillpeek-ignore dead-link -->");
  await expect(app.findings).toContainText("No errors or warnings");
});

test("the config's schema is published beside the page", async ({ app }) => {
  const schema = await (await app.page.request.get(`${app.url}skillpeek.schema.json`)).json();
  expect(schema.definitions.off.items.enum).toContain("dead-link");
});

test("the upload check is of the files that go", async ({ app }) => {
  const files = { "SKILL.md": skillText("a"), ".gitignore": "old.zip\n", "old.zip": "PK", "a[1].ttf": "x" };
  await app.pickFolder(writeFolder("a", files));
  await app.click("Download");
  await expect(app.page.getByText("claude.ai refuses")).toHaveText([/brackets/]);
  await app.page.getByRole("checkbox", { name: "a[1].ttf" }).uncheck();
  await expect(app.page.getByText("meets claude.ai's upload rules")).toBeVisible();
});
