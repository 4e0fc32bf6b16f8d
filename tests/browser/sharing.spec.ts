import { randomBytes } from "node:crypto";
import { unzipSync } from "fflate";
import { expect, type Files, type Playground, skillText, test, writeFolder } from "./page.ts";

const KEY = ["ghp", "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY9zC2"].join("_");
const TIDES = ".claude/skills/tides/SKILL.md";
const NOTE = ".skillpeek-shared.json";

/** A private word in each of the files, which are parted by spaces. */
function filled(paths: string): Files {
  return Object.fromEntries(paths.split(" ").map((path) => [path, "madeupword\n"]));
}

const PROJECT: Files = {
  [TIDES]: skillText("tides"),
  ".gitignore": ".env*\n*.env\n.npmrc\ndata/\n*.local.*\nconfig.json\n*.tfstate\n.dev.vars\n",
  ...filled(".env .env-prod .envrc .env.local .ENV .dev.vars prod.env .env_backup .env~ .netrc .npmrc .ssh/id_rsa"),
  ...filled("src/pricing.py terraform.tfstate CLAUDE.local.md data/customers.csv data/prod.sqlite .mcp.json"),
  ...filled(".claude/settings.local.json .claude/skills/tides/config.json"),
};

/** Without the archive's top folder. */
function paths(zip: Buffer): string[] {
  return Object.keys(unzipSync(zip)).map((path) => path.slice(path.indexOf("/") + 1));
}

async function downloaded(app: Playground): Promise<string[]> {
  await app.click("Download");
  const zip = await app.download("Download zip");
  await app.page.keyboard.press("Escape");
  return paths(zip);
}

async function tick(app: Playground, name: string) {
  await app.page.getByRole("checkbox", { name, exact: true }).click();
  await app.ready();
}

test("a project sends its skills, and its recipient sees the same costs", async ({ app, page, visit }) => {
  await app.pickFolder(writeFolder("project", PROJECT));
  expect(await downloaded(app)).toEqual([TIDES, NOTE]);
  const theirs = await visit(await app.share());
  expect(await downloaded(theirs)).toEqual([TIDES, NOTE]);
  await app.click("Share");
  const stays = page.getByRole("region", { name: "Stays unless ticked" });
  await expect(stays.getByRole("listitem").filter({ hasText: "config.json" })).toContainText("ignored by git");
  await app.expectAccessible();

  const second = { ".claude/skills/moon/SKILL.md": skillText("moon"), "CLAUDE.md": "Be brief. ".repeat(70) };
  await page.keyboard.press("Escape");
  await app.pickFolder(writeFolder("two", { ...PROJECT, ...second }));
  await app.click(/^Library/);
  await app.click("Budget", "tab");
  const other = await visit(await app.share());
  await expect(page.getByRole("main")).toContainText("CLAUDE.md");
  await expect(other.page.getByRole("main")).toHaveText((await page.getByRole("main").textContent()) ?? "");
});

test("a SKILL.md among other files takes only what it reaches", async ({ app, visit }) => {
  await app.pickFolder(writeFolder("loose", { "SKILL.md": skillText("tides"), ...filled("taxes.txt passport.pdf") }));
  expect(await downloaded(app)).toEqual(["SKILL.md"]);
  const theirs = await visit(await app.share());
  await expect(theirs.page.locator("body")).not.toContainText(/taxes|passport/);
});

test("what is ticked is what the link holds, also when Share is opened again", async ({ app, page, visit }) => {
  await app.pickFolder(writeFolder("project", PROJECT));
  await app.click("Share");
  await tick(app, "src/pricing.py");
  await tick(app, NOTE);
  await page.keyboard.press("Escape");
  const theirs = await visit(await app.share());
  await theirs.click("Download");
  await expect(theirs.page.getByRole("group", { name: "Download" }).getByRole("checkbox")).toHaveCount(2);
  await tick(theirs, "src/pricing.py");
  expect(paths(await theirs.download("Download zip"))).toEqual([TIDES, "src/pricing.py"]);
});

test("a key holds back the link and the zip until the user says so", async ({ app, page }) => {
  await app.pickFolder(
    writeFolder("keys", { "SKILL.md": skillText("keys", undefined, `Use ${KEY}\n`), "logo.png": new Uint8Array(9) }),
  );
  await app.click("Share");
  const panel = page.getByRole("group", { name: "Share" });
  await expect(panel).toContainText(/shaped like a key in:SKILL\.md:5 .+ · /);
  await expect(panel).not.toContainText(KEY);
  expect(page.url()).toBe(app.url);
  await app.expectAccessible();
  await tick(app, "Send it anyway");
  await expect(panel).toContainText(`${page.url().length} characters long`);
  await expect(panel).toContainText(/name and size.*logo\.png/);
  await tick(app, "Send it anyway");
  expect(page.url()).toBe(app.url);

  await app.click("Download");
  let downloads = 0;
  page.on("download", () => downloads++);
  await app.click("Download zip");
  await expect(app.messages).toContainText("shaped like a key");
  expect(downloads).toBe(0);
  expect(paths(await app.download("Download anyway"))).toEqual(["SKILL.md", "logo.png"]);
});

test("the zip that stands in for a link holds what was chosen", async ({ app }) => {
  const long = randomBytes(3000).toString("hex");
  const files = { "a/SKILL.md": skillText("a"), "a/long.txt": long, "b/SKILL.md": skillText("b") };
  await app.pickFolder(writeFolder("library", { ...files, ...filled("a/notes.txt a/.env") }));
  await app.click("Share");
  await tick(app, "Only the selected skill");
  await tick(app, "a/notes.txt");
  const zip = await app.download("Download a zip instead");
  expect(Object.keys(unzipSync(zip))).toEqual(["a/SKILL.md", "a/long.txt"]);
});

test("an edited file is in the user's own download, but not in their link", async ({ app, page, visit }) => {
  await app.pickFolder(writeFolder("a", { "SKILL.md": skillText("a"), ...filled("prod.env test.env") }));
  await page.getByRole("button", { name: /^prod\.env/ }).click();
  await app.typeAfter("madeupword", "!");
  expect(await downloaded(app)).toEqual(["SKILL.md", "prod.env"]);
  await app.reload();
  expect(await downloaded(app)).toEqual(["SKILL.md", "prod.env"]);
  const theirs = await visit(await app.share());
  await expect(theirs.page.locator("body")).not.toContainText("prod.env");

  // From here on every worker dies as it starts.
  await page.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: "throw 'died'" }));
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("died"))));
  await expect(app.messages).toContainText("keeps failing");
  expect(await downloaded(app)).toEqual(["SKILL.md", "prod.env"]);
  app.troubles = app.troubles.filter((text) => !text.includes("died"));
});

test("thousands of files are folded into folders, whose ticks spare their secrets", async ({ app, page }) => {
  const sources = Array.from({ length: 1200 }, (_, at) => `src/part${at % 3}/file${at}.c`);
  await app.pickFolder(
    writeFolder("big", { [TIDES]: skillText("tides"), ...filled(`${sources.join(" ")} src/part0/.env`) }),
  );
  await app.click("Download");
  const stays = page.getByRole("region", { name: "Stays unless ticked" });
  await expect(stays.getByRole("listitem")).toHaveCount(1);
  await stays.getByTitle("Files in src").click();
  await tick(app, "part0/");
  await stays.getByTitle("Files in part0").click();
  await app.expectAccessible();
  expect(await stays.getByRole("listitem").count()).toBeLessThan(50);
  expect(paths(await app.download("Download zip"))).toEqual([
    TIDES,
    ...sources.filter((it) => it.includes("part0")).sort(),
  ]);
});
