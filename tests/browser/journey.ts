// The main journey in a browser that Playwright cannot drive, through its WebDriver server.
//
//   npx tsx tests/browser/journey.ts firefox    needs firefox and geckodriver
//   xvfb-run npx tsx tests/browser/journey.ts webkit    needs WebKitWebDriver
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { unzipSync } from "fflate";
import { serve } from "../../scripts/serve.ts";

const PORT = 4455;
const ENTER = "\uE007";
const BROWSERS = {
  firefox: { driver: "geckodriver", capabilities: { "moz:firefoxOptions": { args: ["-headless"] } } },
  webkit: { driver: "WebKitWebDriver", capabilities: {} },
};
const browser = BROWSERS[process.argv[2] as keyof typeof BROWSERS];
assert(browser, "Name a browser: firefox or webkit");

async function send(method: string, path: string, body?: object) {
  const response = await fetch(`http://127.0.0.1:${PORT}${path}`, {
    method,
    headers: { "content-type": "application/json" },
    body: body && JSON.stringify(body),
  });
  const { value } = await response.json();
  assert(response.ok, `${path}: ${value?.error} ${value?.message}`);
  return value;
}

async function eventually<T>(attempt: () => Promise<T>): Promise<T> {
  for (const end = Date.now() + 30_000; ; await pause(200)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Runs `steps` in a clean profile. */
async function inProfile<T>(url: string, steps: (page: ReturnType<typeof pageOf>) => Promise<T>): Promise<T> {
  const capabilities = { alwaysMatch: browser.capabilities };
  const session = await eventually(() => send("POST", "/session", { capabilities }));
  console.log(`${session.capabilities.browserName} ${session.capabilities.browserVersion}`);
  const page = pageOf(`/session/${session.sessionId}`);
  try {
    await page.post("/window/rect", { width: 1400, height: 900 });
    await page.post("/url", { url });
    return await steps(page);
  } catch (error) {
    mkdirSync("test-results", { recursive: true });
    writeFileSync("test-results/journey.png", await send("GET", `/session/${session.sessionId}/screenshot`), "base64");
    throw error;
  } finally {
    await send("DELETE", `/session/${session.sessionId}`);
  }
}

function pageOf(session: string) {
  const post = (path: string, body = {}) => send("POST", session + path, body);
  const run = (script: string) => post("/execute/sync", { script, args: [] });
  const act = (xpath: string, action: string, body = {}) =>
    eventually(async () => {
      assert.equal(await run("return document.body.dataset.state"), "ready");
      const [id] = Object.values(await post("/element", { using: "xpath", value: xpath }));
      await post(`/element/${id}/${action}`, body);
    });
  return {
    post,
    run,
    click: (text: string) => act(`//button[starts-with(normalize-space(), "${text}")]`, "click"),
    type: (xpath: string, text: string) => act(xpath, "value", { text: text.replaceAll("\n", ENTER) }),
    shows: (id: string, pattern: RegExp) =>
      eventually(async () =>
        assert.match(await run(`return document.querySelector("[data-testid=${id}]").textContent`), pattern),
      ),
  };
}

const { url, server } = await serve(process.env.SKILLPEEK_SITE ?? "dist", "/sub/");
const driver = spawn(browser.driver, [`--port=${PORT}`], { stdio: "ignore" });
try {
  const link = await inProfile(url, async (page) => {
    await page.shows("entry", /^- payments:/);
    await page.click("Open");
    await page.type(
      "//textarea",
      "---\nname: late\ndescription: Use when: a bill is late\n---\nIf stuck, read references/notes.md.\n",
    );
    await page.type("//textarea/../../button", "\n");
    await page.shows("verdict-pi", /dropped/);
    await page.click("Fix all safe");
    await page.shows("verdict-pi", /\d+ tokens/);
    await page.click("+ Add a file");
    await page.click("Create");
    await page.type("//*[@aria-label='Text of references/notes.md']", "Be kind.");
    await page.shows("editor", /Be kind\./);
    await pause(1000);
    await page.post("/refresh");
    await page.shows("editor", /Be kind\./);
    await page.click("Share");
    return eventually(async () => (await page.run("return location.href")).match(/.*#.*/)[0]);
  });
  await inProfile(link, async (page) => {
    await page.shows("entry", /^- late: Use when: a bill is late$/);
    // Where a download lands differs by browser, so the test takes the bytes as the page hands them over.
    await page.run(`
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (blob) => { blob.arrayBuffer().then((it) => (window.saved = [...new Uint8Array(it)])); return "blob:"; };`);
    await page.click("Download");
    await page.click("Download zip");
    const zip = await eventually(async () => unzipSync(new Uint8Array(await page.run("return window.saved"))));
    assert.equal(new TextDecoder().decode(zip["late/references/notes.md"]), "Be kind.");
    await page.click("Download");
    await page.type("//*[@aria-label='Text of references/notes.md']", "Well. ");
    await page.click("Download");
    await page.click("Download patch");
    const saved = async () => new TextDecoder().decode(new Uint8Array(await page.run("return window.saved")));
    await eventually(async () => assert.match(await saved(), /^diff --git a\/references\/notes\.md .*^\+.*Well\./ms));
  });
  console.log("1 passed, 0 failed");
} finally {
  driver.kill();
  server.close();
}
