import { expect, type Files, skillText, test, writeFolder } from "./page.ts";

function marketplace(): string {
  const plugins = ["sea", "sky", "land"].map((name) => ({ name, source: `./${name}` }));
  const files: Files = {
    ".claude-plugin/marketplace.json": JSON.stringify({ name: "mk", owner: { name: "Ana" }, plugins }, null, 2),
  };
  for (const { name } of plugins) files[`${name}/skills/review/SKILL.md`] = `${skillText("review")}On ${name}.\n`;
  return writeFolder("market", files);
}

test("plugins are judged apart until some are ticked, and links and drafts keep the choice", async ({ app, visit }) => {
  await app.pickFolder(marketplace());
  await app.page.getByTestId("library").click();
  await app.click("Skills", "tab");
  await expect(app.page.getByTestId("plugins-installed")).toHaveText("Each plugin by itself");
  await expect(app.page.getByTitle(/^pi: listed whole/)).toHaveCount(3);

  await app.page.getByTestId("plugins").click();
  await app.page.getByLabel("sea", { exact: true }).check();
  await app.page.getByLabel("sky", { exact: true }).check();
  await app.expectAccessible();
  await app.press("Escape");
  await expect(app.page.getByTitle(/^pi: listed whole/)).toHaveCount(1);

  await app.reload();
  await expect(app.page.getByTestId("plugins-installed")).toHaveText("2 plugins together");
  const other = await visit(await app.share());
  await expect(other.page.getByTestId("plugins-installed")).toHaveText("2 plugins together");
  await expect(other.page.getByTitle(/^pi: listed whole/)).toHaveCount(1);
});
