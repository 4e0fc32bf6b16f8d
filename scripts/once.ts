// Makes one quick build in target/site, laid out as a release is and with its offline cache.
import { seal } from "./assets.ts";
import { emptySite, pageTemplate, STEPS } from "./quick.ts";

try {
  const assets = emptySite("site");
  for (const step of STEPS) await step.write(assets);
  seal(assets, pageTemplate());
} catch (error) {
  console.error(`\n==> ${(error as Error).message}`);
  process.exit(1);
}
