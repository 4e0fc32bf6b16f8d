// A folder in the origin's private file system stands in for the one that the user picks, and a test for their editor.
import type { Playground } from "./page.ts";

type Texts = Record<string, string>;
type Folder = FileSystemDirectoryHandle & { values(): AsyncIterable<Folder | FileSystemFileHandle> };
type Mode = "read" | "readwrite";

export class Disk {
  constructor(readonly app: Playground) {}

  /** Fills it and opens it live. Without `observed`, the browser is one that reports no changes. */
  static async open(app: Playground, files: Texts, observed = true): Promise<Disk> {
    await app.page.addInitScript((observed) => {
      const top = () => navigator.storage.getDirectory();
      const state = async ({ mode }: { mode: Mode }) => sessionStorage.getItem(mode) ?? "granted";
      const requestPermission = async ({ mode }: { mode: Mode }) => {
        if (sessionStorage.getItem(mode) === "prompt") sessionStorage.removeItem(mode);
        return state({ mode });
      };
      Object.assign(window, { showDirectoryPicker: async () => (await top()).getDirectoryHandle("invoices") });
      Object.assign(FileSystemHandle.prototype, { queryPermission: state, requestPermission });
      if (!observed) Object.assign(window, { FileSystemObserver: undefined });
    }, observed);
    await app.reload();
    const disk = new Disk(app);
    await disk.write(files);
    await disk.pick();
    return disk;
  }

  async pick() {
    await this.app.click("Open");
    await this.app.click(/^A live folder/);
    await this.app.page.getByRole("region", { name: "Live folder" }).waitFor();
    await this.app.ready();
  }

  /** `null` removes a file, or a folder with all that it holds. */
  async write(files: Record<string, string | null>) {
    await this.app.page.evaluate(async (files) => {
      for (const [path, text] of Object.entries(files)) {
        const names = `invoices/${path}`.split("/").filter(Boolean);
        const name = names.pop() ?? "";
        let folder = await navigator.storage.getDirectory();
        for (const name of names) folder = await folder.getDirectoryHandle(name, { create: true });
        if (text === null) await folder.removeEntry(name, { recursive: true });
        else {
          const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
          await stream.write(text);
          await stream.close();
        }
      }
    }, files);
  }

  /** Every file, and each empty folder with a slash at its end. */
  read(): Promise<Texts> {
    return this.app.page.evaluate(async () => {
      const [files, top] = [{} as Texts, await (await navigator.storage.getDirectory()).getDirectoryHandle("invoices")];
      const folders: [string, Folder][] = [["", top as Folder]];
      for (const [dir, folder] of folders) {
        files[dir] = "";
        for await (const entry of folder.values()) {
          delete files[dir];
          if (entry.kind === "file") files[dir + entry.name] = await (await entry.getFile()).text();
          else folders.push([`${dir}${entry.name}/`, entry]);
        }
      }
      return files;
    });
  }

  /** `prompt` is granted when the page asks. */
  async permit(mode: Mode, state: PermissionState) {
    await this.app.page.evaluate(([mode, state]) => sessionStorage.setItem(mode, state), [mode, state]);
  }
}
