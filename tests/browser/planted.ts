import { readFileSync } from "node:fs";
import { expect, type Playground } from "./page.ts";

type Planted = { moment: keyof typeof HEADINGS; path: string; line: number; text: string };

const HEADINGS = {
  session: "By itself, in every session",
  load: "When a skill or command loads",
  unasked: "Without asking",
  chosen: "If the model chooses to",
};

/** Plugins of our own, each with what was planted in it. */
export const PLUGINS: [string, { files: Record<string, string>; planted: Planted[] }][] = Object.entries(
  JSON.parse(readFileSync("tests/cases/audit.json", "utf8")),
);

export async function expectQuoted(app: Playground, planted: Planted[]) {
  await app.click("Before you install", "tab");
  for (const { moment, path, line, text } of planted) {
    const rows = app.page.getByRole("region", { name: HEADINGS[moment] }).getByRole("listitem");
    const place = path.endsWith(text) ? path : `${path.replace(/^skills\/[^/]+\//, "")}:${line}`;
    await expect(rows.filter({ hasText: text }).filter({ hasText: place })).toHaveCount(1);
  }
}
