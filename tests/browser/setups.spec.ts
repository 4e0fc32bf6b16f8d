// The page and the command line agree on whole set-ups: the recorded ones, or those that `tests/oracle/setups.py` wrote
// into the folder that SKILLPEEK_SETUPS names.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commandLine, expect, type Playground, test } from "./page.ts";

type Recorded = { options: string[]; files: Record<string, string | { link: string }> };

const GIVEN = process.env.SKILLPEEK_SETUPS;
const RECORDED: Record<string, Recorded> = JSON.parse(readFileSync("tests/recordings/setups/cases.json", "utf8"));
const HARNESSES = readdirSync("tests/recordings/setups")
  .map((file) => file.replace(".json", ""))
  .filter((id) => id !== "cases");

function writeOut({ options, files }: Recorded): string {
  const dir = test.info().outputPath();
  for (const [path, content] of Object.entries({ ...files, "options.json": JSON.stringify(options) })) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    if (typeof content === "string") writeFileSync(join(dir, path), content);
    else symlinkSync(content.link, join(dir, path));
  }
  return dir;
}

/** Unless some are chosen, the page shows a marketplace's plugins one at a time, and `catalog` all together. */
function everyPlugin(dir: string): string[] {
  try {
    const { plugins } = JSON.parse(readFileSync(join(dir, "case/.claude-plugin/marketplace.json"), "utf8").trim());
    return plugins.flatMap(({ name }: { name?: string }) => (name ? [`--plugin=${name}`] : []));
  } catch {
    return [];
  }
}

async function expectEntries(app: Playground, harness: string, entries: string[]) {
  await app.harness(harness);
  const catalog = app.page.locator("details", { hasText: "The whole catalog as sent" }).locator(".sent");
  const sent = (await catalog.textContent()) ?? "";
  let from = 0;
  for (const entry of entries) {
    expect(sent.slice(from), harness).toContain(entry);
    from = sent.indexOf(entry, from) + entry.length;
  }
}

for (const name of GIVEN ? readdirSync(GIVEN) : Object.keys(RECORDED)) {
  test(`the page and the command line agree on set-up ${name}`, async ({ site, visit }) => {
    const dir = GIVEN ? join(GIVEN, name) : writeOut(RECORDED[name]);
    const options: string[] = JSON.parse(readFileSync(join(dir, "options.json"), "utf8"));
    const paths = readdirSync(join(dir, "case"), { recursive: true, encoding: "utf8" });
    test.skip(!options.includes("--home=home") && !paths.some((it) => it.endsWith("SKILL.md")), "it has no skill");
    if (!options.some((it) => it.startsWith("--plugin="))) options.push(...everyPlugin(dir));
    const setUp = [join(dir, "case"), ...options.map((it) => it.replace("--home=", `--home=${dir}/`))];
    const ask = (...words: string[]) => JSON.parse(commandLine(...words, ...setUp, "--format=json"));
    const app = await visit(ask("link", "--all", "--base", site).url);

    await app.page.getByTestId("skill").click();
    await app.page.getByText("The whole catalog as sent").click();
    for (const harness of HARNESSES) {
      const entries: { text: string }[] = ask("catalog", "--harness", harness).entries;
      await expectEntries(
        app,
        harness,
        entries.map((entry) => entry.text),
      );
    }
    // The report has every skill's verdicts, so it shows an entry that only the page has.
    await app.click("Download");
    // Only the page checks the home folder's own files, so with one the findings differ.
    const hasHome = options.includes("--home=home");
    const compared = (report: string) => (hasHome ? report.split(/^### \d+ error/m)[0] : report);
    await app.page.getByRole("button", { name: "Save report" }).waitFor();
    if (await app.page.getByRole("button", { name: "Make the report" }).isVisible()) await app.click("Make the report");
    expect(compared((await app.download("Save report")).toString())).toBe(compared(ask("report").markdown));
  });
}
