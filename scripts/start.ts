// Serves the folder given and opens it in the default browser.
import { openInBrowser, serveOnPort } from "./serve.ts";

openInBrowser(await serveOnPort(process.argv[2]));
