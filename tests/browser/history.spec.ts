import { join } from "node:path";
import { strFromU8 } from "fflate";
import { expect, type Playground, skillText, test, writeFolder } from "./page.ts";

const [UNDO, REDO] = ["ControlOrMeta+Z", "ControlOrMeta+Shift+Z"];
const PICTURE = new Uint8Array([1, 0, 255]);
const LATE = {
  "SKILL.md": skillText("late", undefined, "Before writing, read references/tone.md first.\n"),
  "references/tone.md": "Be kind.\n",
  "logo.png": PICTURE,
};

const tree = ({ page }: Playground) => page.getByRole("navigation", { name: /^Files/ });
const changes = ({ page }: Playground) => page.getByRole("region", { name: "Changes" }).getByRole("article");

test("one list undoes typing in any file, shows that file and restores the cursor", async ({ app, page }) => {
  await app.typeAfter("## Gotchas", " one two");
  await app.click(/declines\.md/);
  await app.typeAfter("# Decline codes", "??");
  await app.click(/^SKILL\.md/);
  await app.press(UNDO);
  await expect(app.editor.locator(".cm-line").first()).toHaveText("# Decline codes");
  await app.click("Undo");
  await expect(app.editor.getByText("Gotchas")).not.toContainText("one");
  await expect(page.getByRole("button", { name: "Nothing to undo" })).toBeDisabled();
  await app.click("Redo");
  await app.press(REDO);
  await expect(app.editor).toBeFocused();
  await page.keyboard.type("!");
  await expect(app.editor).toContainText("# Decline codes??!");
});

test("a text field keeps its own undo, and the folder's name is a step", async ({ app, page }) => {
  const name = page.getByRole("textbox", { name: "Folder" });
  await app.typeAfter("## Gotchas", "!!");
  await name.pressSequentially("x");
  await app.press(UNDO);
  await expect(name).toHaveValue("payments");
  await expect(app.editor).toContainText("Gotchas!!");
  await name.fill("other");
  await name.blur();
  await app.click("Undo");
  await expect(name).toHaveValue("payments");
  await expect(app.editor).toContainText("Gotchas!!");
});

test("a deleted file comes back after other work and a reload", async ({ app }) => {
  await app.pickFolder(writeFolder("late", LATE));
  await app.click(/logo\.png/);
  await app.deleteFile();
  await app.typeAfter("description:", " More.");
  await app.reload();
  await app.press(UNDO);
  await app.press(UNDO);
  expect((await app.downloadZip())["late/logo.png"]).toEqual(PICTURE);
  await app.click("Changes");
  await expect(app.page.getByRole("heading", { name: "Everything is as it was opened" })).toBeVisible();
});

test("undo in the editor takes back the whole of a rename", async ({ app }) => {
  await app.pickFolder(writeFolder("late", LATE));
  await app.click(/tone\.md/);
  await app.renameFile("references/voice.md");
  await app.click(/^SKILL\.md/);
  await app.editor.click();
  await app.press(UNDO);
  await expect(app.editor).toContainText("references/tone.md");
  await expect(tree(app)).toContainText("tone.md");
  await expect(tree(app)).not.toContainText("voice.md");
});

test("Budget's choices survive a reload, and each Apply can be undone whole after anything", async ({ app, page }) => {
  const choice = (skill: string, name: string) =>
    page.getByRole("group", { name: skill, exact: true }).getByRole("button", { name });
  await app.pickFolder(writeFolder("kit", { "a/SKILL.md": skillText("a"), "b/SKILL.md": skillText("b") }));
  await app.click(/^Library/);
  await app.click("Budget", "tab");
  for (const [skill, name] of [
    ["a", "Manual"],
    ["b", "Off"],
  ]) {
    await choice(skill, name).click();
    await app.reload();
    await app.click("Apply as edits");
  }
  expect(Object.keys(await app.downloadZip()).join()).toContain("a/agents/openai.yaml");
  await app.click("Skill");
  await app.reload();
  await app.editor.click();
  await app.press(UNDO);
  await expect(choice("b", "Off")).toHaveAttribute("aria-pressed", "true");
  await app.click("Undo");
  await expect(page.locator(".trial")).toContainText("Trying 1 manual-only");
  await app.click("Changes");
  await expect(changes(app)).toHaveCount(0);
});

test("typing after the last file is deleted makes a new one", async ({ app, page }) => {
  await app.paste(skillText("late"));
  await app.deleteFile();
  await expect(app.editor).toHaveText("");
  await app.editor.click();
  await page.keyboard.type("Begin again.");
  await app.reload();
  await expect(app.editor).toHaveText("Begin again.");
  await expect(app.entry).toContainText("Begin again.");
});

test("Changes shows each file against the folder as opened, and reverts it after a reload", async ({ app }) => {
  await app.pickFolder(writeFolder("late", LATE));
  await app.typeAfter("description:", " More.");
  await app.click(/tone\.md/);
  await app.renameFile("references/voice.md");
  await app.click(/logo\.png/);
  await app.deleteFile();
  await app.click("Changes");
  await app.reload();
  await expect(changes(app)).toHaveText([
    /^SKILL\.md\+2 −2/,
    /^logo\.pngdeleted.*3 B/,
    /voice\.mdmoved from.*tone\.md/,
  ]);
  await expect(changes(app).locator("ins mark")).toHaveText([" More.", "voice"]);
  await app.expectAccessible();
  await changes(app).first().getByRole("button", { name: "Revert" }).dblclick({ delay: 100 });
  await expect(changes(app)).toHaveCount(2);
  await app.click("Revert all");
  await expect(changes(app)).toHaveCount(0);
  expect((await app.downloadZip())["late/logo.png"]).toEqual(PICTURE);
  await app.click("Undo");
  await app.click("Undo");
  await expect(changes(app)).toHaveCount(3);
});

/** Its second click comes once the next row has taken the first one's place. */
async function doubleClick(app: Playground, name: string | RegExp) {
  await app.page.getByRole("button", { name }).first().hover();
  for (const clickCount of [1, 2]) {
    await app.page.mouse.down({ clickCount });
    await app.page.mouse.up({ clickCount });
    await app.ready();
  }
}

test("a double click applies one fix, and removes one request", async ({ app, page }) => {
  const body = "First read references/Tone.md now.\n\nThen read references/Tune.md now.\n";
  const files = { "SKILL.md": skillText("late", undefined, body), "references/tone.md": "", "references/tune.md": "" };
  await app.pickFolder(writeFolder("late", files));
  await doubleClick(app, /^Change it to/);
  await expect(app.editor).toContainText(/tone\.md.*Tune\.md/);

  await app.click("Triggers", "tab");
  for (const number of [1, 2, 3]) await page.getByLabel(`Should trigger it, request ${number}`).fill(`ask ${number}`);
  await doubleClick(app, "Remove this request");
  await expect(page.getByLabel("Should trigger it, request 1")).toHaveValue("ask 2");
});

test("a file or text that arrives during work joins the skill, or opens, as the user says", async ({ app }) => {
  const loose = writeFolder("loose", { "terms.md": "Thirty days.", "tone.md": "Be firm." });
  await app.pickFolder(writeFolder("late", LATE));
  await app.drop(join(loose, "terms.md"));
  await app.expectAccessible();
  await app.click("Add to it");
  await expect(app.editor).toHaveText("Thirty days.");
  await app.drop(join(loose, "tone.md"));
  await app.click("Replace tone.md");
  await app.paste("Some notes.");
  await app.click("Add to it");
  const zip = await app.downloadZip();
  const texts = ["terms.md", "references/tone.md", "references/pasted.md"].map((path) =>
    strFromU8(zip[`late/${path}`]),
  );
  expect(texts).toEqual(["Thirty days.", "Be firm.", "Some notes."]);
  await app.click("Undo");
  await expect(tree(app)).not.toContainText("pasted.md");

  await app.paste(skillText("other"));
  await expect(app.entry).toContainText("- late:");
  await app.click("Open as a new draft");
  await expect(app.entry).toContainText("- other:");
});

test("a reply pasted anywhere during the blind test is the reply", async ({ app, page }) => {
  await app.click("Triggers", "tab");
  await page.getByLabel("Should trigger it, request 1").fill("a card was declined");
  await page.getByText("Ask a real model").click();
  await app.paste("1. payments");
  await expect(page.getByLabel("The model's reply")).toHaveValue("1. payments");
  await expect(app.editor).toContainText("name: payments");
});

test("the address bar never keeps a link to an earlier view", async ({ app, page, visit }) => {
  await app.paste(skillText("late"));
  for (const move of [
    () => app.harness("pi"),
    () => app.click("Triggers", "tab"),
    () => page.getByLabel("Should trigger it, request 1").fill("a late bill"),
  ]) {
    expect(await app.share()).toContain("#");
    await move();
    await expect(page).toHaveURL(app.url);
  }
  // A reader has no draft, so their link follows the view.
  const reader = await visit(await app.share());
  await reader.harness("codex");
  await expect(reader.page).toHaveURL(/#v1\/files.*harness=codex/);
  await reader.reload();
  await expect(reader.page.getByLabel("Should trigger it, request 1")).toHaveValue("a late bill");
});

test("each click in the tree is a step for Back", async ({ app, page }) => {
  await app.pickFolder(writeFolder("late", LATE));
  await app.click(/tone\.md/);
  await app.click(/logo\.png/);
  for (const text of ["Be kind.", "name: late"]) {
    await page.goBack();
    await expect(app.editor).toContainText(text);
  }
});

test("Back follows a file that has moved, or moved back, and a move is no step for it", async ({ app, page }) => {
  await app.pickFolder(writeFolder("late", LATE));
  await app.click(/tone\.md/);
  await app.click(/logo\.png/);
  await app.click(/tone\.md/);
  await app.renameFile("references/voice.md");
  await app.reload();
  const open = page.locator(".file-bar h2");
  for (const path of ["logo.png", "references/voice.md"]) {
    await page.goBack();
    await expect(open).toHaveAttribute("title", path);
  }
  await app.click("Undo");
  for (const path of ["logo.png", "references/tone.md"]) {
    await page.goForward();
    await expect(open).toHaveAttribute("title", path);
  }
});

test("an input method's word is one step, however long it takes to choose", async ({ app, page, context }) => {
  await app.typeAfter("## Gotchas", "");
  const session = await context.newCDPSession(page);
  for (const text of ["ni", "ni hao"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await expect(app.editor).toContainText(`Gotchas${text}`);
  }
  await page.clock.setFixedTime(Date.now() + 60_000);
  await session.send("Input.insertText", { text: "你好" });
  await expect(app.editor).toContainText("Gotchas你好");
  await app.click("Undo");
  await expect(page.getByRole("button", { name: "Nothing to undo" })).toBeVisible();
});

test("a chat's new version can replace the skill, and notes under a rule cannot", async ({ app }) => {
  await app.paste(skillText("late"));
  const choices = app.messages.getByRole("button", { name: /^(Add|Replace)/ });
  await app.paste("---\n\nSome notes.");
  await expect(choices).toHaveText(["Add to it"]);
  await app.paste(`Here it is:\n\n\`\`\`md\n${skillText("late", "Chases bills.")}\`\`\`\n`);
  await expect(choices).toHaveText(["Replace SKILL.md", "Add to it"]);
  await app.click("Replace SKILL.md");
  await app.click("Keep only the skill");
  await expect(app.entry).toHaveText("- late: Chases bills.");
});
