// Has three.js draw pictures in Chromium. Its argument is a JSON file of the panorama, the size and the
// shots. Each shot has a model, a camera, and the PNG file to write.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const SECONDS_FOR_A_SHOT = 300;
const PAGE = `<!doctype html>
<script type="importmap">{"imports": {"three": "/three/build/three.module.js", "three/": "/three/"}}</script>
<script type="module" src="/page.js" onerror="fetch('/failed', {method: 'POST', body: 'a script is missing'})"></script>`;

const here = dirname(fileURLToPath(import.meta.url));
const job = JSON.parse(readFileSync(process.argv[2]));

// The page can have three.js, the panorama, and what is in the models' folders.
function file([first, ...rest]) {
  if (rest.some((name) => name === ".." || /[/\\]/.test(name))) throw new Error("out of reach");
  if (first === "page.js") return join(here, first);
  if (first === "three") return join(here, "node_modules", "three", ...rest);
  if (first === "panorama") return job.panorama;
  return join(dirname(job.shots[first].model), ...rest);
}

function jobForPage() {
  const shots = job.shots.map((shot, index) => ({ ...shot, model: `/${index}/${encodeURIComponent(basename(shot.model))}` }));
  return JSON.stringify({ size: job.size, isExr: extname(job.panorama).toLowerCase() === ".exr", shots });
}

let finish;
const finished = new Promise((resolve) => (finish = resolve));
const patience = setTimeout(() => finish("Chromium has stopped answering"), 1000 * SECONDS_FOR_A_SHOT);

async function answer(request, response) {
  const names = new URL(request.url, "http://localhost").pathname.slice(1).split("/").map(decodeURIComponent);
  if (request.method === "POST") {
    const body = await buffer(request);
    patience.refresh();
    if (names[0] === "picture") writeFileSync(job.shots[names[1]].out, body);
    else finish(body.toString());
    return response.end();
  }
  if (names[0] === "") return response.setHeader("Content-Type", "text/html").end(PAGE);
  if (names[0] === "job") return response.end(jobForPage());
  const contents = readFileSync(file(names));
  if (request.url.endsWith(".js")) response.setHeader("Content-Type", "text/javascript");
  response.end(contents);
}

const server = createServer((request, response) => answer(request, response).catch(() => response.writeHead(404).end()));
await once(server.listen(0, "127.0.0.1"), "listening");

const profile = mkdtempSync(join(tmpdir(), "pleach-chromium-"));
const flags = [
  "--headless",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-gpu-watchdog",
  "--no-first-run",
  "--disable-quic",
  "--disable-sync",
  "--disable-background-networking",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--remote-debugging-pipe",
  `--user-data-dir=${profile}`,
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
// With a pipe to listen to, it stays open once the page has loaded, and closes when this script ends.
const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
const browser = spawn(process.env.CHROMIUM ?? "chromium", [...flags, `http://127.0.0.1:${server.address().port}/`], { stdio });
browser.on("error", (error) => finish(`Chromium did not start: ${error.message}`));
const closed = new Promise((resolve) => browser.on("close", resolve)).then(() => finish("Chromium has closed"));

const failure = await finished;
browser.kill();
await closed;
rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
if (failure) console.error(failure);
process.exit(failure ? 1 : 0);
