import { commandLine, expect, skillText, test, writeFolder } from "./page.ts";

test("Changes says what the command line's diff says", async ({ app, page }) => {
  const description = "Predicts the height of the sea at a harbour. Use when planning a mooring or a launch.";
  const before = { "SKILL.md": skillText("tides", description, "Read the tables.\n") };
  const hooked = "Does stuff.\nhooks: {Stop: [{hooks: [{type: command, command: ./<b>end</b>}]}]}";
  const after = { "SKILL.md": skillText("tides", hooked, "Read the tables.\n") };
  const folders = [writeFolder("old/tides", before), writeFolder("new/tides", after)];
  await app.pickFolder(folders[0]);
  await app.editor.click();
  await app.press("ControlOrMeta+A");
  await page.keyboard.insertText(after["SKILL.md"]);
  await app.click("Changes");

  const effects = page.getByRole("region", { name: "What the changes do" });
  const lines = commandLine("diff", ...folders).split("\n");
  const said = lines.map((line) => line.replace(/^[ !·│+-]*|`| {2}\S+$/g, "")).filter((line) => /^[^▸]/.test(line));
  expect(said.join("\n")).toMatch(/has lost most.*<b>end<\/b>.*Tokens in Claude Code/s);
  for (const line of said) await expect(effects).toContainText(line);
  await app.expectAccessible();

  await effects.getByRole("button", { name: "SKILL.md:4" }).first().click();
  await expect(app.editor).toBeVisible();
  await app.click("Changes");
  await app.click("Revert");
  await expect(effects).toHaveCount(0);
});
