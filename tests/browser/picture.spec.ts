// The picture of the tree, and slimming a skill in it.
import { commandLine, expect, type Playground, skillText, test, writeFolder } from "./page.ts";

const EXAMPLES = "- Brest, in March: a spring tide of seven metres.\n".repeat(30);
const BODY = `# Tides

Start with [the examples](#in-march).

## Ports

For a port, read \`docs/ports.md\`. Then stop.

## Examples

### In March

${EXAMPLES}`;
const FILES = { "SKILL.md": skillText("tides", undefined, BODY), "docs/ports.md": "Brest.\n", "lost.md": "Lost.\n" };

const spot = (app: Playground, name: RegExp) => app.page.locator(".picture").getByRole("button", { name }).first();
const panel = (app: Playground) => app.page.getByRole("region", { name: "Slimming" });
const numbers = (text: string) => text.match(/\d[\d,]*/g)?.map((it) => Number(it.replaceAll(",", ""))) ?? [];

async function openTree(app: Playground, files: Record<string, string> = FILES) {
  const dir = writeFolder("tides", files);
  await app.pickFolder(dir);
  await app.click("Tree", "tab");
  await expect(spot(app, /^The catalog entry/)).toBeVisible();
  return dir;
}

test("the first screen has the entry and the picture, and no name is clipped", async ({ app }) => {
  await app.page.setViewportSize({ width: 1280, height: 720 });
  await expect(app.entry).toBeInViewport({ ratio: 1 });
  await expect(app.page.locator(".small-picture svg")).toBeInViewport({ ratio: 1 });
  const clipped = await app.page
    .locator("nav.tree .name, nav.tree .name *, .result-tabs [role=tablist]")
    .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent));
  expect(clipped).toEqual([]);
  await expect(app.page.locator("nav.tree")).not.toContainText("…");
  const [activation] = numbers(await app.page.getByRole("heading", { name: /^On activation/ }).innerText());
  expect(numbers(await app.page.getByText("A task that opens").innerText())[0]).toBe(activation);
  await app.click("Open large");
  await expect(panel(app)).toBeVisible();
  await app.expectAccessible();
});

test("an edge shows its sentence and opens it, by pointer and by keys", async ({ app }) => {
  await openTree(app);
  const [edge, tip] = [spot(app, /^SKILL.md, line 11/), app.page.locator(".picture-tip")];
  await edge.hover();
  await expect(tip).toContainText("For a port, read docs/ports.md.");
  await app.page.mouse.move(0, 0);
  await app.page.getByRole("button", { name: "Save as PNG" }).focus();
  await app.press("Tab");
  await expect(spot(app, /^The catalog entry/)).toBeFocused();
  await spot(app, /^“Ports”/).focus();
  await app.press("ArrowDown");
  await expect(edge).toBeFocused();
  await expect(tip).toContainText("For a port");
  await app.press("Enter");
  await expect.poll(() => app.page.evaluate(() => String(getSelection()))).toBe("docs/ports.md");
});

test("a section moves out at the promised cost, and folds back in", async ({ app }) => {
  await openTree(app);
  await panel(app)
    .getByRole("button", { name: /^Examples/ })
    .click();
  await panel(app).getByRole("textbox", { name: "The new file" }).fill("docs/cases.md");
  await panel(app)
    .getByRole("textbox", { name: /^The sentence/ })
    .fill("When a month is named, read `docs/cases.md`.");
  await app.ready();
  const [now, after] = numbers(
    await panel(app)
      .getByRole("row", { name: /does not need it/ })
      .innerText(),
  );
  const shows = async (tokens?: number) =>
    expect(app.page.locator(".picture svg")).toHaveAttribute("aria-label", new RegExp(` ≈?${tokens} on activation`));
  await shows(now);
  await app.expectAccessible();
  await app.click("Move it out");
  await shows(after);
  const read = async (path: string) => new TextDecoder().decode((await app.downloadZip())[`tides/${path}`]);
  expect(await read("docs/cases.md")).toBe(`# Examples\n\n## In March\n\n${EXAMPLES}`);
  expect(await read("SKILL.md")).toMatch(
    /\(docs\/cases.md#in-march\).*## Examples\n\nWhen a month is named, read `docs\/cases.md`.\n$/s,
  );
  await app.click("Fold it in");
  await shows(now);
  expect(await read("SKILL.md")).toBe(FILES["SKILL.md"]);
  await app.press("ControlOrMeta+Z");
  await shows(after);
  await expect(panel(app)).toBeVisible();
});

test("a taken name is refused, and the typed sentence stays", async ({ app }) => {
  await openTree(app);
  await spot(app, /^“Ports”/).click();
  const sentence = panel(app).getByRole("textbox", { name: /^The sentence/ });
  await sentence.fill("Only for harbours.");
  await panel(app).getByRole("textbox", { name: "The new file" }).fill("LOST.md");
  await expect(panel(app).getByRole("alert")).toContainText("lost.md");
  await expect(panel(app).getByRole("button", { name: "Move it out" })).toBeDisabled();
  await panel(app).getByRole("button", { name: "Open", exact: true }).click();
  await app.click("Open large");
  await expect(app.page.getByRole("tabpanel", { name: "Results" })).toBeFocused();
  await spot(app, /^“Ports”/).dblclick();
  await expect(sentence).toHaveValue("Only for harbours.");
  await panel(app).getByRole("textbox", { name: "The new file" }).fill("harbours.md");
  await app.press("Enter");
  await expect(spot(app, /^harbours.md is read/)).toBeVisible();
});

test("the saved pictures are files of their own, and the tree is the command line's", async ({ app }) => {
  const dir = await openTree(app);
  expect(String(await app.download("Save as SVG"))).toBe(commandLine("tree", dir, "--format", "svg"));
  for (const tab of ["Tree", "Context"]) {
    await app.click(tab, "tab");
    const [svg, png] = [String(await app.download("Save as SVG")), await app.download("Save as PNG")];
    expect(svg).not.toContain("var(");
    expect([String(png.subarray(1, 4)), png.readUInt32BE(16)]).toEqual([
      "PNG",
      2 * Number(svg.match(/width="(\d+)"/)?.[1]),
    ]);
  }
});

test("on a phone a long body leads to the picture, which unfolds 300 files", async ({ app }) => {
  await app.page.setViewportSize({ width: 390, height: 800 });
  const rules = Array.from({ length: 300 }, (_, at) => [`rules/r${at}.md`, "A rule.\n"]);
  const long = skillText("tides", undefined, `## Rules\n\nRead \`rules/\`.\n\n${"- Look at the water.\n".repeat(700)}`);
  await app.pickFolder(writeFolder("tides", { "SKILL.md": long, ...Object.fromEntries(rules) }));
  await app.click("Findings", "tab");
  await app.click("Show 1 hint");
  await app.click("Choose what to move");
  await spot(app, /^\d+ more in rules/)
    .last()
    .dispatchEvent("click");
  await expect(app.page.locator(".picture .card", { hasText: /r\d+\.md/ })).toHaveCount(300);
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
