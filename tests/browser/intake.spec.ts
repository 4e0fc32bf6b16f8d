// The ways in agree. GitHub is a mock: every request to it is answered here.
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { commandLine, expect, type Files, type Playground, skillText, test, writeFolder } from "./page.ts";

const HARNESSES = ["claude-code", "codex", "pi", "opencode", "gemini", "copilot"];
const COMMIT = "0123456789abcdef0123456789abcdef01234567";
const TIDES = ".agents/skills/tides";
const LINKED = { ".claude/skills/tides": `../../${TIDES}` };

const AWKWARD: Files = {
  [`${TIDES}/SKILL.md`]: skillText(
    "tides",
    undefined,
    "Read [the ports](ссылки/a%20b.md), [the chart](chart.pdf), [gone](gone.md) and [the code](../../../src/deep/er/sum.c).\n",
  ),
  [`${TIDES}/ссылки/a b.md`]: "\uFEFFDover\r\n",
  [`${TIDES}/latin.txt`]: new Uint8Array([0x63, 0x61, 0x66, 0xe9]),
  [`${TIDES}/chart.pdf`]: `%PDF-1.4\n${"no NUL byte here\n".repeat(200)}`,
  [`${TIDES}/logo.png`]: new Uint8Array([0x89, 0x50, 0, 0xff]),
  [`${TIDES}/empty.md`]: "",
  ".claude/skills/colon/SKILL.md": skillText("colon", "Sorts post. Use when: asked about post."),
  ".claude/skills/wide/SKILL.md": Buffer.from(`\uFEFF${skillText("wide", "Draws maps.")}`, "utf16le"),
  ".claude/commands/close.md": "---\ndescription: Closes the books.\n---\nClose them.\n",
  "packages/web/.claude/skills/deploy/SKILL.md": skillText("deploy", "Ships the site."),
  "skills-lock.json": "{}",
  "CLAUDE.md": "Be brief.\n",
  "node_modules/p/skills/theirs/SKILL.md": skillText("theirs"),
  "src/deep/er/sum.c": "int sum;\n",
  [`${"a/".repeat(110)}deep.txt`]: "x",
  ".git/config": "[core]\n",
};

function linkedFolder(name: string, files: Files, links: Record<string, string>): string {
  const dir = writeFolder(name, files);
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    symlinkSync(target, join(dir, path));
  }
  return dir;
}

/** Every file and link as Git or a zip stores it. */
function stored(dir: string, below = ""): { path: string; isLink: boolean; bytes: Buffer }[] {
  return readdirSync(join(dir, below)).flatMap((name) => {
    const [path, whole] = [join(below, name), join(dir, below, name)];
    const [isLink, isFolder] = [lstatSync(whole).isSymbolicLink(), lstatSync(whole).isDirectory()];
    return isFolder
      ? stored(dir, path)
      : { path, isLink, bytes: isLink ? readlinkSync(whole, "buffer") : readFileSync(whole) };
  });
}

function zipOf(dir: string): Uint8Array {
  const entry = ({ path, isLink, bytes }: ReturnType<typeof stored>[number]) => [
    `${basename(dir)}/${path}`,
    [bytes, { os: 3, attrs: (isLink ? 0o120777 : 0o100644) << 16 }],
  ];
  return zipSync(Object.fromEntries(stored(dir).map(entry)));
}

async function importOf(app: Playground, dir: string, refused?: string) {
  const [files, headers] = [stored(dir), { "access-control-allow-origin": "*" }];
  await app.page.route(/^https:\/\/(api\.github|raw\.githubusercontent)\.com\//, (route) => {
    const asked = decodeURIComponent(new URL(route.request().url()).pathname);
    const file = files.find(({ path }) => asked.endsWith(`/${COMMIT}/${path}`));
    if (file && file.path === refused) return route.fulfill({ headers, status: 500 });
    if (file || asked.includes("/commits/")) return route.fulfill({ headers, body: file?.bytes ?? COMMIT });
    const tree = files.map(({ path, isLink, bytes }) => {
      return { path, mode: isLink ? "120000" : "100644", type: "blob", sha: COMMIT, size: bytes.length };
    });
    return route.fulfill({ headers, json: { tree } });
  });
  await app.paste(`https://github.com/acme/${basename(dir)}`);
  app.troubles = app.troubles.filter((text) => !/^requested https:\/\/(api|raw)\.github|status of 500/.test(text));
}

/** Each skill's verdicts and costs, and every finding. */
async function report(app: Playground): Promise<string> {
  await app.click("Download");
  const text = (await app.download("Save report")).toString();
  await app.page.keyboard.press("Escape");
  return text;
}

test("one awkward folder gives the same results by all six ways", async ({ app, visit }) => {
  test.slow();
  const ways: Record<string, (app: Playground, dir: string) => Promise<void>> = {
    dropped: (app, dir) => app.drop(dir),
    picked: (app, dir) => app.pickFolder(dir),
    zipped: (app, dir) => app.pickFile("sent.zip", zipOf(dir)),
    imported: importOf,
    linked: async (app, dir) => {
      await app.page.goto("about:blank");
      await app.open(JSON.parse(commandLine("link", dir, "--base", app.url, "--format", "json")).url);
    },
  };
  const links = { ...LINKED, [`${TIDES}/again.md`]: "ссылки/a b.md", [`${TIDES}/up`]: "..", "AGENTS.md": "CLAUDE.md" };
  const [whole, seen] = [linkedFolder("whole/app", AWKWARD, links), writeFolder("seen/app", AWKWARD)];
  expect(commandLine("report", whole)).not.toBe(commandLine("report", seen));
  for (const [way, bring] of Object.entries(ways)) {
    const opened = await visit(app.url);
    await bring(opened, whole);
    // Chromium hides the links of a folder. The page says so, and on the user's word agrees on the rest.
    const hidesLinks = way === "dropped" || way === "picked";
    if (hidesLinks) await opened.click("There is no such link");
    const [ours, expected] = [await report(opened), commandLine("report", hidesLinks ? seen : whole)];
    // A link leaves out what no harness reads, and its audit says so.
    const compared = (text: string) => (way === "linked" ? text.replace(/^This covers .*/m, "") : text);
    expect.soft(compared(ours), way).toBe(compared(expected));
    expect.soft(ours.includes("It is a shared copy"), way).toBe(way === "linked");
  }
});

for (const way of ["dropped", "picked"]) {
  test(`a ${way} folder whose links are hidden gets no verdict on them`, async ({ app, page }) => {
    const dir = linkedFolder("app", { [`${TIDES}/SKILL.md`]: skillText("tides") }, LINKED);
    await (way === "dropped" ? app.drop(dir) : app.pickFolder(dir));
    await expect(page.getByTestId("verdict-claude-code")).toContainText("cannot tell");
    await expect(page.getByTestId("verdict-pi")).toContainText("tokens");
    await expect(page.getByRole("tabpanel", { name: "Results" })).toContainText(
      /link in \.claude\/skills.*zip.*skillpeek link/,
    );
    await expect(page.locator("body")).not.toContainText(/does not (find|look)/);
    await app.expectAccessible();
    await app.click("There is no such link");
    await expect(page.getByTestId("verdict-claude-code")).toContainText("not found");
  });
}

test("a folder that may hold only what the browser hides says so", async ({ app, page }) => {
  await app.drop(linkedFolder("app", { "main.c": "" }, { ".claude/skills/tides": "/nowhere/tides" }));
  await expect(app.messages.getByRole("alert")).toContainText(/no skill in app.*hides symbolic links.*skillpeek link/);
  await page.evaluate(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));
  await app.drop(writeFolder("safari", { "docs/a/SKILL.md": skillText("a") }));
  await expect(app.messages.getByRole("alert")).toContainText(/hides folders such as \.claude.*zip/);
});

test("a pick that shows no skill says what the picker hides", async ({ app }) => {
  await app.pickFolder(linkedFolder("app", { "tides.txt": "x" }, { "skills/tides/SKILL.md": "../../tides.txt" }));
  await expect(app.messages.getByRole("alert")).toContainText(/no skill in app.*picker hides symbolic links.*zip/);
});

test("a zip's absolute link is named, and no verdict rests on it", async ({ app, page }) => {
  const links = { ".claude/skills/tides": `/nowhere/app/${TIDES}` };
  await app.pickFile("app.zip", zipOf(linkedFolder("app", { [`${TIDES}/SKILL.md`]: skillText("tides") }, links)));
  await expect(app.messages.getByRole("alert")).toContainText(".claude/skills/tides links to something outside");
  await expect(page.getByTestId("verdict-claude-code")).toContainText("cannot tell");
  await expect(page.getByRole("button", { name: "There is no such link" })).toHaveCount(0);
});

test("no verdict rests on a link that an import could not fetch", async ({ app, page }) => {
  await importOf(
    app,
    linkedFolder("app", { [`${TIDES}/SKILL.md`]: skillText("tides") }, LINKED),
    ".claude/skills/tides",
  );
  await expect(page.getByTestId("verdict-claude-code")).toContainText("cannot tell");
});

test("an edit to a linked skill shows under both paths, also after a reload", async ({ app, page }) => {
  await app.pickFile("app.zip", zipOf(linkedFolder("app", { [`${TIDES}/SKILL.md`]: skillText("tides") }, LINKED)));
  await expect(page.getByRole("heading", { name: "Outside any skill" })).toHaveCount(0);
  await app.typeAfter("description:", " Late.");
  await app.reload();
  await app.click("Download");
  const zip = test.info().outputPath("edited.zip");
  writeFileSync(zip, await app.download("Download zip"));
  for (const harness of ["claude-code", "pi", "opencode"]) {
    const { entries, unlisted } = JSON.parse(commandLine("catalog", zip, "--harness", harness, "--format", "json"));
    expect(
      entries.map(({ text }: { text: string }) => text.includes("Late.")),
      harness,
    ).toEqual([true]);
    expect(JSON.stringify(unlisted)).not.toContain("dropped");
  }
});

test("a library's zip, unpacked where Download says, gives each harness its skills", async ({ app, page }) => {
  const skills = {
    "skills/sea/tides/SKILL.md": skillText("tides"),
    "plugins/x/skills/post/SKILL.md": skillText("post"),
  };
  await app.pickFolder(writeFolder("library", { ...skills, "skills/sea/tides/logo.png": new Uint8Array([1, 0]) }));
  await app.click("Download");
  const files = Object.entries(unzipSync(await app.download("Download to install")));
  expect(files.map(([path]) => path)).toEqual(["post/SKILL.md", "tides/SKILL.md", "tides/logo.png"]);
  const roots = await page.locator(".install-paths tbody td:nth-child(2)").allTextContents();
  for (const [at, harness] of HARNESSES.entries()) {
    const project = writeFolder(
      harness,
      Object.fromEntries(files.map(([path, bytes]) => [join(roots[at], path), bytes])),
    );
    const { entries } = JSON.parse(
      commandLine("catalog", project, "--as", "project", "--harness", harness, "--format", "json"),
    );
    expect(entries.map(({ name }: { name: string }) => name).sort(), harness).toEqual(["post", "tides"]);
  }
});

test("a drop opens only the files that it needs", async ({ app, page }) => {
  const modules = Array.from({ length: 300 }, (_, at) => [`node_modules/p${at % 7}/${at}.js`, "x"]);
  const dir = writeFolder("app", { ".claude/skills/a/SKILL.md": skillText("a"), ...Object.fromEntries(modules) });
  await page.evaluate(() => {
    const opened: string[] = [];
    Object.assign(window, { opened });
    document.addEventListener("drop", ({ dataTransfer }) => {
      const top = dataTransfer?.items[0].webkitGetAsEntry() as FileSystemDirectoryEntry;
      top.getFile(".claude/skills/a/SKILL.md", {}, (entry) => {
        const [prototype, { file }] = [Object.getPrototypeOf(entry), entry as FileSystemFileEntry];
        prototype.file = function (this: FileSystemFileEntry, ...args: Parameters<typeof file>) {
          opened.push(this.name);
          file.apply(this, args);
        };
      });
    });
  });
  await app.drop(dir);
  await expect(app.entry).toContainText("- a:");
  expect(await page.evaluate("opened")).toEqual(["SKILL.md"]);
});
