// Makes the benchmark's inputs out of a folder of real skills.
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";

/** `skill` is the folder of the one that is activated and typed into, and `name` its name. */
type Made = { title: string; dir: string; skill: string; name: string; skills: number };
/** `edited` is a copy of `dir` in which that skill has another description. */
export type Input = Made & { edited: string };

export function skillFolders(root: string): string[] {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
    (path) => basename(path) === "SKILL.md",
  );
  return paths.sort().map((path) => join(root, dirname(path)));
}

function mainText(dir: string): string {
  return readFileSync(join(dir, "SKILL.md"), "utf8");
}

function copyAs(source: string, dir: string): void {
  cpSync(source, dir, { recursive: true });
  writeFileSync(join(dir, "SKILL.md"), mainText(source).replace(/^name:.*$/m, `name: ${basename(dir)}`));
}

/** One skill whose body is real bodies end to end. */
function writeLong(sources: string[], dir: string, bytes: number): void {
  let text = `---\nname: ${basename(dir)}\ndescription: Measures a long skill. Use when asked for a benchmark.\n---\n`;
  for (let at = sources.length >> 1; text.length < bytes; at += 7) {
    text += mainText(sources[at % sources.length]).replace(/^---[\s\S]*?\n---/, "");
  }
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "SKILL.md"), new TextDecoder().decode(Buffer.from(text).subarray(0, bytes)));
}

function withTestsAndCopy(made: Made): Input {
  const requests = ["run a benchmark", "review this pull request", "plan a launch", "fix the failing test"];
  mkdirSync(join(made.skill, "evals"), { recursive: true });
  const tests = requests.map((query, at) => ({ query, should_trigger: at === 0 }));
  writeFileSync(join(made.skill, "evals/triggers.json"), JSON.stringify(tests));
  const edited = join(dirname(made.dir), "edited", basename(made.dir));
  cpSync(made.dir, edited, { recursive: true });
  const text = mainText(made.skill).replace(/^description:.*$/m, "description: Does stuff.");
  writeFileSync(join(edited, relative(made.dir, made.skill), "SKILL.md"), text);
  return { ...made, edited };
}

export function makeInputs(root: string, scratch: string): Input[] {
  const sources = skillFolders(root);
  if (sources.length === 0) throw new Error(`There is no SKILL.md in ${root}`);
  const single = (title: string, name: string, write: (dir: string) => void): Made => {
    const dir = join(scratch, name);
    write(dir);
    return { title, dir, skill: dir, name, skills: 1 };
  };
  // Its first skill, which is typed into, is the long one.
  const library = (skills: number): Made => {
    const [dir, name] = [join(scratch, `library-${skills}`), "0-long"];
    writeLong(sources, join(dir, name), 35_000);
    for (let at = 1; at < skills; at++) {
      const source = sources[Math.floor((at * sources.length) / 500) % sources.length];
      copyAs(source, join(dir, `${basename(source).slice(0, 50)}-${at}`));
    }
    return { title: `${skills.toLocaleString("en")} skills`, dir, skill: join(dir, name), name, skills };
  };
  const size = (dir: string) => statSync(join(dir, "SKILL.md")).size;
  const typical = sources.toSorted((a, b) => size(a) - size(b))[sources.length >> 1];
  return [
    single("Small skill", "small", (dir) => copyAs(typical, dir)),
    single("35 KB skill", "long", (dir) => writeLong(sources, dir, 35_000)),
    single("300 KB skill", "longest", (dir) => writeLong(sources, dir, 300_000)),
    library(500),
    library(5000),
  ].map(withTestsAndCopy);
}
