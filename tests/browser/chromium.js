// Starting Chromium, and giving it pages with no server.

import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const here = dirname(fileURLToPath(import.meta.url));
const ORIGIN = "http://localhost";
const IMPORTS = { three: "/node_modules/three/build/three.module.js", "three/": "/node_modules/three/" };

// It draws in software, so that every machine gives the same pictures.
export function launch(...args) {
  const software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: [...software, ...args] });
}

// An empty page that can import this folder's scripts and three.js. It has any file at `urlOf` its path.
export async function pageWithThree(browser) {
  const page = await browser.newPage();
  await page.route("**", (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    if (path === "/") {
      const body = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
      return route.fulfill({ contentType: "text/html", body });
    }
    const body = readFileSync(path.startsWith("/files/") ? path.slice("/files/".length) : join(here, path));
    return route.fulfill({ body, contentType: path.endsWith(".js") ? "text/javascript" : "application/octet-stream" });
  });
  await page.goto(ORIGIN);
  return page;
}

export const urlOf = (path) => `${ORIGIN}/files/${resolve(path).split(/[/\\]/).map(encodeURIComponent).join("/")}`;
