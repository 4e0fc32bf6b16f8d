// GitHub is a mock throughout: every request to it is answered here and none leaves the browser.
import type { Route } from "@playwright/test";
import { unzipSync } from "fflate";
import { expect, type Playground, skillText, test } from "./page.ts";
import { expectQuoted, PLUGINS } from "./planted.ts";

const COMMIT = "0123456789abcdef0123456789abcdef01234567";
const FILES: Record<string, string> = {
  "skills/late/SKILL.md": skillText("late", undefined, "If stuck, read references/tone.md.\n"),
  "skills/late/references/tone.md": "Be kind.\n",
  "skills/late/logo.png": "not fetched",
  "skills/late/linked.png": "-> ../../art/seal.png",
  "skills/paid/SKILL.md": skillText("paid"),
  "art/seal.png": "a seal",
  "src/main.rs": "fn main() {}\n",
};
const CORS = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": "Retry-After, X-RateLimit-Remaining, X-RateLimit-Reset",
};

function repository(route: Route, truncated = false, files = FILES) {
  const { pathname, hostname } = new URL(route.request().url());
  if (hostname === "raw.githubusercontent.com") {
    return route.fulfill({
      headers: CORS,
      body: files[pathname.replace(`/acme/tools/${COMMIT}/`, "")]?.replace("-> ", ""),
    });
  }
  if (pathname.includes("/commits/")) return route.fulfill({ headers: CORS, body: COMMIT });
  const below = decodeURIComponent(pathname).split(":")[1];
  const tree = Object.entries(files)
    .filter(([path]) => !below || path.startsWith(`${below}/`))
    .map(([path, text]) => ({
      path: below ? path.slice(below.length + 1) : path,
      mode: text.startsWith("-> ") ? "120000" : "100644",
      type: "blob",
      sha: COMMIT,
      size: text.length,
    }));
  return route.fulfill({ headers: CORS, json: { sha: COMMIT, tree, truncated } });
}

/** Returns the addresses that have been asked for. */
async function mock({ page }: Playground, answer: (route: Route) => unknown) {
  const asked: string[] = [];
  await page.route(/^https:\/\/(api\.github|raw\.githubusercontent)\.com\//, (route) => {
    asked.push(route.request().url());
    return answer(route);
  });
  return asked;
}

async function startImport(app: Playground, address: string) {
  await app.click("Open");
  await app.page.getByRole("textbox", { name: "From GitHub" }).fill(address);
  await app.page.keyboard.press("Enter");
}

test.afterEach(({ app }) => {
  app.troubles = app.troubles.filter(
    (text) => !/^requested https:\/\/(api|raw)\.github|status of [45]|net::ERR/.test(text),
  );
});

test("imports only what a folder needs, and links to its commit", async ({ app, page }) => {
  const asked = await mock(app, repository);
  await startImport(app, "https://github.com/acme/tools/tree/main/skills/late");
  await expect(app.entry).toContainText("- late:");
  await app.ready();
  expect(
    asked
      .filter((url) => url.includes("raw."))
      .map((url) => url.split("/").at(-1))
      .sort(),
  ).toEqual(["SKILL.md", "linked.png", "tone.md"]);
  const link = await app.share();
  expect(link).toContain(COMMIT);
  await page.goto("about:blank");
  await app.open(link);
  await expect(app.entry).toContainText("- late:");
});

for (const [name, { files, planted }] of PLUGINS) {
  test(`all that is planted in ${name} is quoted after an import`, async ({ app }) => {
    await mock(app, (route) => repository(route, false, files));
    await startImport(app, "github.com/acme/tools");
    await expect(app.entry).toContainText(/tidy-notes|arr:/);
    await expectQuoted(app, planted);
  });
}

test("a pasted address of a file opens that file", async ({ app }) => {
  await mock(app, repository);
  await app.paste("https://github.com/acme/tools/blob/main/skills/late/references/tone.md");
  await expect(app.editor).toHaveText("Be kind.");
});

test("explains a rate limit, a private repository and a truncated listing", async ({ app }) => {
  const reset = String(Math.floor(Date.now() / 1000) + 600);
  const limited = { ...CORS, "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset };
  const cases: [(route: Route) => unknown, RegExp][] = [
    [
      (route) => route.fulfill({ status: 403, headers: limited, json: { message: "API rate limit exceeded" } }),
      /10 minutes/,
    ],
    [(route) => route.fulfill({ status: 404, headers: CORS, json: { message: "Not Found" } }), /private/],
    [(route) => repository(route, true), /too large|only part|truncated/],
  ];
  for (const [answer, message] of cases) {
    await mock(app, answer);
    await startImport(app, "github.com/acme/tools");
    await expect(app.messages.getByRole("alert")).toContainText(message);
  }
});

test("a slow import shows progress and can be cancelled", async ({ app }) => {
  await mock(app, (route) => route.request().url().includes("raw.") || repository(route));
  await startImport(app, "github.com/acme/tools");
  await expect(app.messages.getByRole("progressbar")).toBeVisible();
  await app.click("Cancel");
  await expect(app.messages.getByRole("progressbar")).toHaveCount(0);
  await expect(app.entry).toContainText("- payments:");
});

const isFor = (route: Route, ending: string) => route.request().url().endsWith(ending);
const LATE = "github.com/acme/tools/tree/main/skills/late";

/** Holds back `tone.md` until the function that it returns is called. */
async function holdBack(app: Playground) {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await mock(app, async (route) => {
    if (isFor(route, "tone.md")) await held;
    await repository(route).catch(() => {});
  });
  await startImport(app, LATE);
  await expect(app.entry).toContainText("- late:");
  return release;
}

test("results come first, and a late file is neither a change nor a step", async ({ app, page }) => {
  const release = await holdBack(app);
  await expect(app.findings).toContainText("tone.md has not been read");
  await app.editor.getByText("If stuck").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" Typed.");
  release();
  await app.ready();
  await expect(app.editor).toContainText("Typed.");
  await expect(app.findings).not.toContainText("not been read");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.editor).not.toContainText("Typed.");
  await expect(page.getByRole("button", { name: "Nothing to undo" })).toBeVisible();
  await app.click(/tone\.md/);
  await expect(app.editor).toHaveText("Be kind.");
  await page.getByTestId("changes").click();
  await app.ready();
  await expect(page.getByRole("main")).not.toContainText("tone.md");
});

test("a file that was deleted before it came is whole when that is undone", async ({ app, page }) => {
  const release = await holdBack(app);
  for (const name of [/^references\/\s*tone\.md/, /^File$/, "Delete this file"]) {
    await page.getByRole("button", { name }).first().click();
  }
  release();
  await app.ready();
  await expect(app.findings).toContainText("is not in this skill");
  await app.click(/^Undo/);
  await expect(app.editor).toHaveText("Be kind.");
});

test("a draft that was left before its files came gets them", async ({ app, page }) => {
  const release = await holdBack(app);
  await app.editor.getByText("If stuck").click();
  await page.keyboard.type("!");
  await app.click("Cancel");
  await expect(app.messages.getByRole("alert")).toContainText("tone.md has not been read");
  await page.reload();
  release();
  await app.ready();
  await expect(app.editor).toContainText("!");
  await app.click(/tone\.md/);
  await expect(app.editor).toHaveText("Be kind.");
});

for (const status of [404, 429]) {
  test(`a ${status} leaves one skill unread, with no verdict, until a retry`, async ({ app, page }) => {
    await mock(app, (route) =>
      isFor(route, "late/SKILL.md") ? route.fulfill({ status, headers: CORS }) : repository(route),
    );
    await app.paste("acme/tools");
    await expect(app.messages.getByRole("alert")).toContainText("skills/late/SKILL.md has not been read");
    await expect(page.getByTestId("verdict-pi")).toContainText("cannot tell");
    await expect(page.getByRole("main")).not.toContainText(/drop(s|ped)\b|No entry|Cannot pick/);
    await app.expectAccessible();
    await mock(app, repository);
    await app.click("Retry");
    await expect(app.entry).toContainText("- late:");
    await expect(app.messages.getByRole("alert")).toHaveCount(0);
  });
}

test("a request that gets no answer times out, and can be tried again", async ({ app, page }) => {
  await page.clock.install();
  const asked = await mock(app, () => {});
  await startImport(app, LATE);
  await expect.poll(() => asked.length).toBe(1);
  await page.clock.fastForward(16_000);
  await expect(app.messages.getByRole("alert")).toContainText("took too long");
  await mock(app, repository);
  await app.click("Retry");
  await expect(app.entry).toContainText("- late:");
});

test("a link to a branch that fails or is cancelled keeps its address and a working page", async ({ app, page }) => {
  const link = `${app.url}#v1/github/acme/tools/main/skills/late&end`;
  await mock(app, (route) => route.abort());
  await page.goto("about:blank");
  await app.open(link);
  await expect(app.messages.getByRole("alert")).toContainText("could not be reached");
  await app.harness("pi");
  await expect(app.entry).toContainText("payments");
  expect(page.url()).toBe(link);
  await mock(app, () => {});
  await page.reload();
  await app.click("Cancel");
  await expect(app.entry).toContainText("payments");
  expect(page.url()).toBe(link);
  await mock(app, repository);
  await app.click("Retry");
  await expect(app.entry).toContainText("late");
  expect(page.url()).toContain(COMMIT);
});

test("a linked picture is downloaded as the picture", async ({ app }) => {
  await mock(app, repository);
  await app.paste(LATE);
  await app.click("Download");
  const files = unzipSync(await app.download("Download zip"));
  expect(Buffer.from(files["late/linked.png"] ?? []).toString()).toBe("a seal");
});

test("an address is taken in any form, but not from a skill or in the editor", async ({ app, page }) => {
  const asked = await mock(app, repository);
  for (const [text, name] of [
    ["acme/tools@paid", "paid"],
    ["git@github.com:acme/tools.git", "late"],
    ["npx skills add acme/tools --skill paid", "paid"],
    [`Have a look at www.${LATE}, it is good.`, "late"],
    ["https://skills.sh/acme/tools/paid", "paid"],
  ] as const) {
    await app.paste(text);
    await expect(app.entry).toContainText(`- ${name}:`);
  }
  asked.length = 0;
  await app.paste(skillText("own", undefined, `See https://${LATE}`));
  await expect(app.entry).toContainText("- own:");
  await page.evaluate(() => navigator.clipboard.writeText("acme/tools@paid"));
  await app.editor.click();
  await page.keyboard.press("ControlOrMeta+V");
  await expect(app.editor).toContainText("acme/tools@paid");
  expect(asked).toEqual([]);
});
