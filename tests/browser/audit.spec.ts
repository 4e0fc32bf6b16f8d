import { strToU8, zipSync } from "fflate";
import { expect, skillText, test, writeFolder } from "./page.ts";
import { expectQuoted, PLUGINS } from "./planted.ts";

const SERVERS = JSON.stringify({ mcpServers: { sea: { command: "serve-tides" } } });

for (const [name, { files, planted }] of PLUGINS) {
  test(`all that is planted in ${name} is quoted, dropped or zipped`, async ({ app, visit }) => {
    await app.drop(writeFolder(name, files));
    await expectQuoted(app, planted);
    await app.expectAccessible();
    const other = await visit(app.url);
    const entries = Object.entries(files).map(([path, text]) => [`${name}/${path}`, strToU8(text)]);
    await other.pickFile("sent.zip", zipSync(Object.fromEntries(entries)));
    await expectQuoted(other, planted);
  });
}

test("a plugin with no skill has an audit, whose rows lead to their lines", async ({ app, page }) => {
  await app.drop(writeFolder("sea", { ".claude-plugin/plugin.json": '{"name": "sea"}', ".mcp.json": SERVERS }));
  await app.click("Before you install", "tab");
  await app.click(".mcp.json:1");
  await expect.poll(() => page.evaluate(() => getSelection()?.toString())).toContain("serve-tides");
});

test("in a marketplace it covers the skill's plugin, and the others on request", async ({ app, page }) => {
  const plugins = ["a", "b"].map((name) => ({ name, source: `./${name}` }));
  const market = JSON.stringify({ name: "m", owner: { name: "Us" }, plugins });
  const files = { ".claude-plugin/marketplace.json": market, "a/skills/t/SKILL.md": skillText("t") };
  await app.drop(writeFolder("m", { ...files, "b/.mcp.json": SERVERS }));
  await app.click("Before you install", "tab");
  const results = page.getByRole("tabpanel", { name: "Results" });
  await expect(results).toContainText("the whole plugin a");
  await expect(results).not.toContainText("serve-tides");
  await page.getByLabel("Cover the rest of the folder too").check();
  await expect(results).toContainText("serve-tides");
});

test("many harmless servers do not fold the last one away", async ({ app, page }) => {
  const mcpServers = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`s${at}`, { command: `serve-${at}` }]));
  const files = { ".claude-plugin/plugin.json": '{"name": "sea"}', ".mcp.json": JSON.stringify({ mcpServers }) };
  await app.drop(writeFolder("sea", files));
  await app.click("Before you install", "tab");
  await expect(page.getByRole("tabpanel", { name: "Results" }).getByText("serve-39")).toBeVisible();
});
