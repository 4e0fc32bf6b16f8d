import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { commandLine, expect, skillText, test, writeFolder } from "./page.ts";

const ENTRY = "- invoices: Sorts invoices. Use when asked about billing.";
const INVOICES = {
  "SKILL.md": skillText("invoices", undefined, "For late ones, read [the rules](references/late.md).\n"),
  "references/late.md": "# Late invoices\n",
  "notes.md": "Nothing points here.\n",
  "assets/logo.png": new Uint8Array([0x89, 0x50, 0, 0xff]),
  ".git/config": "[core]\n",
};

test("opens on an example, with counts and no findings", async ({ app, page }) => {
  await expect(app.entry).toContainText("- payments: Troubleshoots");
  await expect(page.getByTestId("verdict-pi")).toContainText(/\d+ tokens/);
  await expect(page.getByTestId("verdict-gemini")).toContainText(/≈\d+ tokens/);
  await expect(app.findings).toContainText("No errors or warnings");
  await expect(app.editor).toContainText("name: payments");
});

for (const way of ["dropped", "picked"]) {
  test(`a ${way} folder shows its entry and its tree`, async ({ app, page }) => {
    const dir = writeFolder("invoices", INVOICES);
    await (way === "dropped" ? app.drop(dir) : app.pickFolder(dir));
    await expect.poll(() => app.entry.textContent()).toBe(ENTRY);
    const tree = page.getByRole("navigation", { name: /^Files/ });
    await expect(tree).toContainText(/On demand.*references\/late\.md.*Never reached.*logo\.png4 B.*notes\.md/);
    await expect(tree).not.toContainText("config");
    await app.click(/late\.md/);
    await expect(app.editor).toHaveText("# Late invoices");
  });
}

test("a dropped folder of more than a hundred skills is read whole, and one can be picked", async ({ app, page }) => {
  const names = Array.from({ length: 130 }, (_, at) => `skill-${at}`);
  await app.drop(writeFolder("many", Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillText(name)]))));
  await app.click("Skill");
  const picker = page.getByRole("combobox", { name: "Skill" });
  await expect(picker.locator("option")).toHaveCount(130);
  await picker.selectOption({ label: "skill-99" });
  await expect(app.entry).toContainText("- skill-99");
  await expect(app.editor).toContainText("name: skill-99");
});

test("a paste takes its folder's name from the skill, and an edit changes every result", async ({ app, page }) => {
  await app.paste(skillText("invoices"));
  expect(await app.entry.textContent()).toBe(ENTRY);
  await app.typeAfter("description:", " Triggers: late");
  expect(await app.entry.textContent()).toBe(`${ENTRY} Triggers: late`);
  await expect(page.getByTestId("verdict-pi")).toContainText("dropped");
  await expect(app.findings).toContainText(/1 error.*SKILL\.md:3/);
  await expect(page.getByTitle("Since the skill was opened").first()).toHaveText(/^\+\d+$/);
});

test("pasting over the example in the editor opens a skill of its own", async ({ app, page }) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), skillText("invoices"));
  await app.editor.click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+V");
  await expect(app.entry).toHaveText(ENTRY);
  await expect(page.getByRole("navigation", { name: /^Files/ })).not.toContainText("declines.md");
});

test("text with no frontmatter is shown as each harness takes it, with an offer to add some", async ({ app, page }) => {
  await app.paste("# Invoices\n\nSorts invoices by their due date.\n");
  await expect(app.entry).toHaveText("- my-skill: Invoices");
  await expect(page.getByTestId("verdict-pi")).toContainText("dropped");
  await app.click(/^Add .*frontmatter/);
  await app.click("Add them");
  await expect(app.editor).toContainText("description:");
  await expect(page.getByTestId("verdict-pi")).toContainText("tokens");
});

test("files are bytes: an encoding decides who reads the skill", async ({ app, page }) => {
  await app.pickFile("SKILL.md", Buffer.from(`\uFEFF${skillText("invoices")}`, "utf16le"));
  await expect(page.getByTestId("verdict-gemini")).toContainText("tokens");
  await expect(page.getByTestId("verdict-copilot")).toContainText("dropped");
  await expect(app.editor).toContainText("name: invoices");
});

test("an archive opens with or without a top folder", async ({ app }) => {
  for (const [name, path] of [
    ["download.zip", "invoices/SKILL.md"],
    ["invoices.skill", "SKILL.md"],
  ]) {
    await app.paste(skillText("other"));
    await app.pickFile(name, zipSync({ [path]: strToU8(skillText("invoices")) }));
    await expect(app.entry).toHaveText(ENTRY);
  }
});

test("input with nothing to show says what to do, and leaves the open skill", async ({ app }) => {
  const photo = join(writeFolder("photos", { "cat.jpg": new Uint8Array([0xff, 0xd8, 0]) }), "cat.jpg");
  const cases: [() => Promise<void>, RegExp][] = [
    [() => app.drop(writeFolder("void", {})), /void is empty\. Drop a folder/],
    [() => app.drop(writeFolder("code", { "main.rs": "fn main() {}" })), /no skill in code\. Drop a folder/],
    [() => app.drop(photo), /cat\.jpg is not a skill\. Drop a folder/],
    [() => app.pickFile("bad.zip", "not an archive"), /zip/],
    [() => app.pickFile("evil.zip", zipSync({ "../x/SKILL.md": strToU8(skillText("x")) })), /\.\.\/x/],
  ];
  for (const [bring, message] of cases) {
    await bring();
    await expect(app.messages.getByRole("alert")).toContainText(message);
    await expect(app.entry).toContainText("- payments:");
  }
});

test("the page and the command line give the same report", async ({ app }) => {
  const dir = "public/examples/meeting-notes";
  await app.pickFolder(dir);
  for (const harness of ["claude-code", "codex", "pi", "opencode", "gemini", "copilot", "reference"]) {
    await app.harness(harness);
    const { entries } = JSON.parse(commandLine("catalog", dir, "--harness", harness, "--format", "json"));
    expect(await app.entry.textContent(), harness).toBe(entries[0]?.text ?? "");
  }
  await app.click("Download");
  const report = (await app.download("Save report")).toString();
  expect(report).toContain("meeting-notes");
  expect(report).toBe(commandLine("report", dir));
});

test("a link from the command line opens on the page", async ({ app, visit }) => {
  const dir = writeFolder("invoices", INVOICES);
  const opened = await visit(JSON.parse(commandLine("link", dir, "--base", app.url, "--format", "json")).url);
  expect(await opened.editor.innerText()).toContain(readFileSync(join(dir, "SKILL.md"), "utf8").trim());
});
