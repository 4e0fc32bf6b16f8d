import { firstVisitKilobytes } from "./first-visit.ts";
import { expect, SITE, test } from "./page.ts";

/** Gzipped KB, a little above the figures in docs/performance.md. Raise one only for something worth its wait. */
const LIMITS = { verdicts: 885, everything: 2210 };

test("a first visit downloads no more than its limits", async ({ page, site }) => {
  test.skip(SITE !== "dist", "A quick build is neither split nor shrunk.");
  const { verdicts, everything } = await firstVisitKilobytes(page, site);
  console.log(`${verdicts.toFixed()} KB to the verdicts, ${everything.toFixed()} KB in all`);
  expect(verdicts).toBeLessThanOrEqual(LIMITS.verdicts);
  expect(everything).toBeLessThanOrEqual(LIMITS.everything);
});
