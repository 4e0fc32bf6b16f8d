import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Disk } from "./disk.ts";
import { expect, type Playground, skillText, test, writeFolder } from "./page.ts";

const BODY = "First step.\nSecond step.\nRead `references/rates.md`.\n";
const MAIN = skillText("invoices", undefined, BODY);
const FILES = { "SKILL.md": MAIN, "references/rates.md": "Ten percent.\n" };

const strip = (app: Playground) => app.page.getByRole("region", { name: "Live folder" });
const inTree = (app: Playground, name: string) =>
  app.page.getByRole("navigation", { name: "Files" }).getByRole("button", { name }).last();

async function show(app: Playground, name: string) {
  await inTree(app, name).click();
  await app.ready();
}

for (const observed of [true, false]) {
  test(`both sides edit a live folder and lose nothing, ${observed ? "with" : "without"} an observer`, async ({
    app,
  }) => {
    const disk = await Disk.open(app, FILES, observed);
    await expect(strip(app)).toContainText("Nothing to save");
    await app.typeAfter("First step.", " Mine.");
    const theirs = MAIN.replace("Sorts invoices", "Files bills").replace("Second step.", "Second step. Theirs.");
    await disk.write({ "SKILL.md": theirs, "notes/новый файл.md": "New.\n" });
    await expect(app.entry).toContainText("Files bills");
    await expect(inTree(app, "новый файл.md")).toBeVisible();
    await expect(app.editor).toContainText("First step. Mine.Second step. Theirs.");
    expect((await disk.read())["SKILL.md"]).toBe(theirs);

    await app.click("Undo");
    await expect(app.editor).toContainText("First step.Second step. Theirs.");
    await expect(strip(app)).toContainText("Nothing to save");
    await app.click("Redo");
    await app.press("ControlOrMeta+S");
    await expect(app.messages).toContainText("Saved 1 file.");
    const merged = theirs.replace("First step.", "First step. Mine.");
    expect(await disk.read()).toEqual({ ...FILES, "SKILL.md": merged, "notes/новый файл.md": "New.\n" });

    await show(app, "rates.md");
    await app.typeAfter("Ten percent.", " Net.");
    await disk.write({ "tables/rates.md": "Ten percent.\n", references: null, notes: null });
    await expect(inTree(app, "новый файл.md")).toBeHidden();
    await expect(inTree(app, "tables")).toBeVisible();
    await app.click("Save");
    expect(await disk.read()).toEqual({ "SKILL.md": merged, "tables/rates.md": "Ten percent. Net.\n" });
  });
}

test("a clash is never saved over, outlasts a reload, and ends as the user says", async ({ app }) => {
  const disk = await Disk.open(app, FILES);
  await app.typeAfter("First step.", " Mine.");
  const theirs = MAIN.replace("First step.", "First step. Theirs.");
  await disk.write({ "SKILL.md": theirs });
  await app.click("Save");
  await expect(app.messages).toContainText("SKILL.md has changed on disk too");
  await app.expectAccessible();

  await disk.permit("read", "prompt");
  await app.reload();
  await expect(app.editor).toContainText("First step. Mine.");
  await app.click("Allow");
  await expect(strip(app)).toContainText("in lines that you have changed here");
  await app.click("Show both");
  await expect(app.editor).toContainText("First step. Mine.=======First step. Theirs.");
  await app.click("Save");
  await expect(app.messages).toContainText("still holds both versions");
  expect((await disk.read())["SKILL.md"]).toBe(theirs);

  await app.click("Undo");
  await disk.write({ "SKILL.md": null });
  await expect(strip(app)).toContainText("is gone from the disk");
  await app.click("Keep mine");
  await app.click("Save");
  expect((await disk.read())["SKILL.md"]).toBe(MAIN.replace("First step.", "First step. Mine."));
});

test("Save leaves a file that changes while it is being written", async ({ app }) => {
  const disk = await Disk.open(app, FILES);
  await app.typeAfter("First step.", " Mine.");
  await app.page.evaluate(
    (theirs) => {
      const { createWritable } = FileSystemFileHandle.prototype;
      FileSystemFileHandle.prototype.createWritable = async function () {
        FileSystemFileHandle.prototype.createWritable = createWritable;
        const [ours, other] = [await this.createWritable(), await this.createWritable()];
        await other.write(theirs);
        await other.close();
        return ours;
      };
    },
    MAIN.replace("Second", "Latest"),
  );
  await app.click("Save");
  await expect(app.messages).toContainText("SKILL.md has changed on disk meanwhile");
  expect((await disk.read())["SKILL.md"]).toBe(MAIN.replace("Second", "Latest"));
  await app.click("Save");
  expect((await disk.read())["SKILL.md"]).toContain("First step. Mine.\nLatest step.");
});

test("Save moves and deletes, but never deletes a file that it has not read", async ({ app }) => {
  const disk = await Disk.open(app, { ...FILES, "old/notes.md": "Old.\n", "logo.png": "logo", "map.png": "map" });
  for (const [name, to] of [["rates.md", "tables/rates.md"], ["map.png", "MAP.png"], ["notes.md"], ["logo.png"]]) {
    await show(app, name);
    await (to ? app.renameFile(to) : app.deleteFile());
  }
  await app.click("Save");
  await expect(app.messages).toContainText("1 change was not saved. Skillpeek has not read logo.png");
  expect(await disk.read()).toEqual({
    "SKILL.md": MAIN.replace("references/", "tables/"),
    "tables/rates.md": "Ten percent.\n",
    "logo.png": "logo",
    "MAP.png": "map",
  });
  await expect(strip(app)).toContainText("1 unsaved change");
});

test("a move that is refused stays unsaved, and a browser that cannot move a file copies it", async ({ app }) => {
  const disk = await Disk.open(app, { "SKILL.md": MAIN, "run.sh": "echo\n" });
  await show(app, "run.sh");
  await app.renameFile("bin/start.sh");
  await app.page.evaluate(() => {
    Object.assign(FileSystemFileHandle.prototype, { move: () => Promise.reject(new TypeError("Not this name.")) });
  });
  await app.click("Save");
  await expect(app.messages).toContainText("does not allow the name bin/start.sh");
  expect(await disk.read()).toEqual({ "SKILL.md": MAIN, "run.sh": "echo\n" });
  await app.page.evaluate(() => void Object.assign(FileSystemFileHandle.prototype, { move: undefined }));
  await app.click("Save");
  expect(await disk.read()).toEqual({ "SKILL.md": MAIN, "bin/start.sh": "echo\n" });
});

test("a Save that fails halfway takes no text off the disk, and leaves nothing behind", async ({ app }) => {
  const disk = await Disk.open(app, FILES);
  await app.typeAfter("First step.", " Ten percent.");
  await show(app, "rates.md");
  await app.deleteFile();
  await app.click("+ Add a file");
  await app.page.getByRole("textbox", { name: "Path of the new file" }).fill("notes/new.md");
  await app.press("Enter");
  const saved = { "SKILL.md": MAIN.replace("First step.", "First step. Ten percent."), "notes/new.md": "" };
  for (const [room, onDisk] of [FILES, { ...FILES, "notes/new.md": "" }].entries()) {
    await app.page.evaluate((room) => {
      const { write } = FileSystemWritableFileStream.prototype;
      FileSystemWritableFileStream.prototype.write = function (data) {
        if (room-- > 0) return write.call(this, data);
        FileSystemWritableFileStream.prototype.write = write;
        return Promise.reject(new DOMException("The disk is full.", "QuotaExceededError"));
      };
    }, room);
    await app.click("Save");
    await expect(app.messages).toContainText(`${3 - room} changes were not saved`);
    expect(await disk.read()).toEqual(onDisk);
  }
  await app.click("Save");
  expect(await disk.read()).toEqual(saved);
});

test("typing goes on in its place when the file changes above and below it", async ({ app }) => {
  const disk = await Disk.open(app, FILES);
  await app.typeAfter("Second step.", " One");
  await disk.write({ "SKILL.md": `${MAIN.replace("Sorts invoices", "Files bills")}Last step.\n` });
  await expect(app.editor).toContainText("Last step.");
  await app.page.keyboard.type(", two.");
  await expect(app.editor).toContainText("Second step. One, two.");
});

test("a second tab that only follows makes no copy, and does not hide what the first left unsaved", async ({
  app,
  visit,
}) => {
  const disk = await Disk.open(app, FILES);
  await app.saved();
  const other = await visit(app.url, app.page.context());
  const change = async (word: string, ...tabs: Playground[]) => {
    await new Disk(other).write({ "SKILL.md": MAIN.replace("Second", word) });
    for (const tab of tabs) {
      await expect(tab.editor).toContainText(word);
      await tab.saved();
    }
  };
  await change("Later", app, other);
  await app.click("Open");
  await expect(app.page.locator(".tag", { hasText: "live" })).toHaveCount(1);
  await app.press("Escape");

  await app.pickFile("SKILL.md", skillText("other"));
  await change("Latest", other);
  await app.page.goBack();
  await expect(app.editor).toContainText("Latest");
  await app.typeAfter("First step.", " Mine.");
  await app.pickFile("SKILL.md", skillText("other"));
  await app.saved();
  await change("Last", other);
  await disk.pick();
  await expect(app.editor).toContainText("First step. Mine.Last step.");
});

test("work stays when permission is withdrawn or the folder goes, and is found again by picking it", async ({
  app,
}) => {
  const disk = await Disk.open(app, FILES);
  await app.typeAfter("First step.", " Mine.");
  await disk.permit("readwrite", "denied");
  await app.click("Save");
  await expect(app.messages).toContainText("Nothing was saved");
  expect(await disk.read()).toEqual(FILES);

  await disk.permit("read", "prompt");
  await expect(strip(app)).toContainText("needs your permission");
  await disk.write({ "": null });
  await app.click("Allow");
  await expect(strip(app)).toContainText("is no longer where it was");
  await expect(app.editor).toContainText("First step. Mine.");

  await app.pickFile("SKILL.md", skillText("other"));
  await expect(strip(app)).toBeHidden();
  await disk.write({ ...FILES, "SKILL.md": MAIN.replace("Second", "Latest") });
  await disk.pick();
  await expect(app.editor).toContainText("First step. Mine.Latest step.");

  await app.click("Stop following");
  await app.reload();
  await expect(app.editor).toContainText("First step. Mine.");
  await expect(strip(app)).toBeHidden();
});

test("a repository is looked at a part at a time, and only what has changed is read", async ({ app }) => {
  const code = Array.from({ length: 500 }, (_, at) => [`src/${at % 40}/${at}.rs`, "fn main() {}\n"]);
  const disk = await Disk.open(app, { ...Object.fromEntries(code), "skills/invoices/SKILL.md": MAIN }, false);
  // Each look starts by asking for permission, so that ends the count for the one before.
  const looks = await app.page.evaluateHandle(() => {
    const looks = [{ getFile: 0, readAsArrayBuffer: 0 }];
    const spy = (owner: object, method: string, count: () => unknown) => {
      const real = Reflect.get(owner, method);
      Reflect.set(owner, method, function (this: unknown, ...args: unknown[]) {
        count();
        return real.apply(this, args);
      });
    };
    spy(FileSystemHandle.prototype, "queryPermission", () => looks.unshift({ getFile: 0, readAsArrayBuffer: 0 }));
    spy(FileSystemFileHandle.prototype, "getFile", () => looks[0].getFile++);
    spy(FileReader.prototype, "readAsArrayBuffer", () => looks[0].readAsArrayBuffer++);
    return looks;
  });
  await disk.write({ "skills/invoices/SKILL.md": MAIN.replace("Sorts invoices", "Files bills") });
  await expect(app.entry).toContainText("Files bills");
  await disk.write({ "src/7/deep/SKILL.md": skillText("deep") });
  await expect(app.page.getByTestId("library")).toContainText("2");
  const counts = await looks.jsonValue();
  expect(Math.max(...counts.map((look) => look.getFile))).toBeLessThan(300);
  expect(counts.reduce((sum, look) => sum + look.readAsArrayBuffer, 0)).toBeLessThanOrEqual(4);
});

test("a folder on the real disk is followed through an editor's atomic saves", async ({ app }) => {
  const dir = writeFolder("invoices", FILES);
  // A drop gives the same kind of handle as the picker, which no test can work.
  await app.page.evaluate(() => {
    const keep = (event: DragEvent) => {
      const item = event.dataTransfer?.items[0] as DataTransferItem & { getAsFileSystemHandle(): unknown };
      const handle = item.getAsFileSystemHandle();
      Object.assign(window, { showDirectoryPicker: () => handle });
    };
    addEventListener("drop", keep, { capture: true });
  });
  await app.drop(dir);
  await app.click("Open");
  await app.click(/^A live folder/);
  await expect(strip(app)).toContainText("Following invoices");
  await app.typeAfter("First step.", " Mine.");
  const main = join(dir, "SKILL.md");
  writeFileSync(`${main}.tmp`, MAIN.replace("Second", "Third"));
  renameSync(`${main}.tmp`, main);
  await expect(app.editor).toContainText("First step. Mine.Third step.");
  renameSync(main, `${main}~`);
  await expect(strip(app)).toContainText("is gone from the disk");
  writeFileSync(main, MAIN.replace("Second", "Fourth"));
  await expect(app.editor).toContainText("First step. Mine.Fourth step.");
  await expect(strip(app).getByRole("group")).toBeHidden();
});

test("the patch applies with the command shown, also below a repository's top", async ({ app }) => {
  const crlf = MAIN.replaceAll("\n", "\r\n").trimEnd();
  const files = { ...FILES, "SKILL.md": crlf, "logo.png": new Uint8Array([137, 0, 10, 255]) };
  const dir = writeFolder("repository/my skills/invoices", files);
  execFileSync("git", ["init", "--quiet", dirname(dirname(dir))]);
  await app.pickFolder(dir);
  await app.typeAfter("First step.", " Mine.");
  await show(app, "rates.md");
  await app.renameFile("ставки.md");
  await show(app, "logo.png");
  await app.deleteFile();
  await app.click("Download");
  const home = test.info().outputPath("home");
  const started = app.page.waitForEvent("download");
  await app.click("Download patch");
  const patch = await started;
  await patch.saveAs(join(home, "Downloads", patch.suggestedFilename()));
  const command = await app.page.getByText(/^git apply/).innerText();
  execFileSync("bash", ["-c", command], { cwd: dir, env: { PATH: process.env.PATH, HOME: home } });
  const main = crlf.replace("First step.", "First step. Mine.").replace("references/rates.md", "ставки.md");
  expect(readFileSync(join(dir, "SKILL.md"), "utf8")).toBe(main);
  expect(["ставки.md", "references", "logo.png"].map((path) => existsSync(join(dir, path)))).toEqual([
    true,
    false,
    false,
  ]);
});
