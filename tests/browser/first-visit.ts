// What a first visit to the release downloads, for size.spec.ts and the benchmark.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";

/** Gzipped. It holds back what the verdicts should not need, to see what they do need. */
export async function firstVisitKilobytes(page: Page, url: string): Promise<{ verdicts: number; everything: number }> {
  let [bytes, release] = [0, () => {}];
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/*", async (route) => {
    const path = route.request().url().slice(url.length) || "index.html";
    if (/vocab|editor|split|chunk_/.test(path)) await held;
    bytes += gzipSync(readFileSync(join("dist", path))).length;
    await route.continue();
  });
  await page.goto(url);
  await page.getByTestId("entry").filter({ hasText: "payments" }).waitFor();
  const verdicts = bytes / 1000;
  release();
  await page.waitForSelector("body[data-state=ready]");
  return { verdicts, everything: bytes / 1000 };
}
