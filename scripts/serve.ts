// A plain file server on loopback, for the playground, the browser tests and the benchmarks.
import { spawn } from "node:child_process";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export type Site = { url: string; server: Server };
type Routes = Map<string, RequestListener>;

/** Serves `dir` at `path`, which ends in a slash. Port 0 takes any free one. `routes` come before files. */
export function serve(dir: string, path: string, port = 0, routes?: Routes): Promise<Site> {
  const files = sirv(dir, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(path)) return response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    (routes?.get(request.url) ?? files)(request, response);
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ url: `http://localhost:${(server.address() as AddressInfo).port}${path}`, server });
    });
  });
}

/** Serves `dir` on $PORT for a person, or exits. */
export async function serveOnPort(dir: string, routes?: Routes): Promise<string> {
  const port = Number(process.env.PORT ?? 8080);
  const { url } = await serve(dir, "/", port, routes).catch((error: Error) => {
    console.error(`Cannot serve on port ${port} (${error.message}). Set PORT to another.`);
    process.exit(2);
  });
  return url;
}

export function openInBrowser(url: string): void {
  console.log(`\n==> Skillpeek is running at ${url} (Ctrl+C stops it)`);
  spawn(process.platform === "darwin" ? "open" : "xdg-open", [url], { stdio: "ignore" }).on("error", () => {
    console.log("Open that address in your browser.");
  });
}
