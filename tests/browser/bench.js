// `node bench.js INPUTS PEER`: times Pleach and three.js in one Chromium, and checks that they agree.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { launch, pageWithThree, urlOf } from "./chromium.js";

const [inputs, peer] = process.argv.slice(2);
const median = (times) => times.slice(1).sort((a, b) => a - b)[(times.length - 1) >> 1];

// Which pixels are not black.
async function covered(page, name) {
  const { data } = PNG.sync.read(await page.locator("canvas").screenshot({ path: join(inputs, `browser-${name}.png`) }));
  return Array.from({ length: data.length / 4 }, (_, at) => data[4 * at] + data[4 * at + 1] + data[4 * at + 2] > 0);
}

const browser = await launch();
try {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    globalThis.figures = {};
    globalThis.report = (name, values) => (figures[name] = [...values]);
  });
  await page.goto(pathToFileURL(join(inputs, "bench.html")).href, { timeout: 0 });
  await page.waitForFunction(() => figures.fleet || document.getElementById("pleach-message"), null, { timeout: 0 });
  assert.equal(await page.innerText("body"), "");
  const ours = await page.evaluate(() => figures);
  const { width, height } = await page.locator("canvas").boundingBox();
  const ourPixels = await covered(page, "pleach");
  await page.close();

  const other = await pageWithThree(browser);
  const run = (name, job) => other.evaluate(async ([name, job]) => (await import("/bench-page.js"))[name](job), [name, job]);
  await other.addStyleTag({ content: "body { margin: 0 }" });
  const theirs = {
    ...(await run("rigs", { peer: urlOf(peer), tables: urlOf(join(inputs, "scene.tables")) })),
    ...(await run("fleet", { model: urlOf(join(inputs, "fleet.glb")), width, height })),
  };
  const theirPixels = await covered(other, "three");

  ours.checksum.forEach((sum, index) => assert.ok(Math.abs(sum / theirs.checksum[index] - 1) < 1e-3, "the rigs differ"));
  const differing = ourPixels.filter((isCovered, at) => isCovered !== theirPixels[at]).length;
  assert.ok(differing < 0.05 * theirPixels.filter(Boolean).length, "the fleets differ");
  for (const [name, work] of [["rigs", "animate-all"], ["fleet", "frame"]]) {
    const [a, b] = [ours, theirs].map((figures) => median(figures[name]));
    console.log(`${name} ${work}: Pleach ${a.toFixed(2)} ms, three.js ${b.toFixed(2)} ms, ${(b / a).toFixed(1)}x`);
  }
} finally {
  await browser.close();
}
