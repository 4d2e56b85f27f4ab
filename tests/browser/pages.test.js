// Uses the pages that `cargo xtask browser` has written, as a visitor would.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { launch } from "./chromium.js";

const WINDOW = { width: 1280, height: 720 };
// Between the inspector's panels.
const PICTURE = { x: 270, y: 30, width: 720, height: 658 };
// The figures and the view cube are below this.
const CLEAR_HEIGHT = 560;
const PROPERTIES = { x: 995, y: 35, width: 280, height: 300 };
const MIDDLE = [630, 359];
// SwiftShader takes seconds over a frame of the solar system.
const PATIENCE = 240_000;
const TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

const browser = await launch();
// A page's `deviceScaleFactor` alone is a pretence, which does not reach the size of an element in pixels.
const retina = await launch("--force-device-scale-factor=2");
after(() => Promise.all([browser.close(), retina.close()]));

const fileOf = (name) => resolve("pages", name);

// Runs `use` on a page, and fails on anything in the console and on any request.
async function visit(name, use, { prepare, within = browser, ...options } = {}) {
  const page = await within.newPage({ viewport: WINDOW, offline: true, ...options });
  page.setDefaultTimeout(PATIENCE);
  const url = pathToFileURL(fileOf(`${name}.html`)).href;
  const faults = [];
  // WebGL's errors are warnings there. So is its advice on speed, and its word of a lost context.
  const isAdvice = (text) => /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL/.test(text);
  page.on("console", (message) => isAdvice(message.text()) || faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || /^(data|blob):/.test(request.url()) || faults.push(request.url()));
  if (prepare) await page.addInitScript(prepare);
  try {
    await page.goto(url);
    await page.locator("canvas, #pleach-message").waitFor();
    await use(page, faults);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

const shot = async (page, clip = PICTURE) => PNG.sync.read(await page.screenshot({ clip }));

// The mean difference in levels, and the share of the pixels that are far apart.
function difference(a, b) {
  const pixels = a.width * Math.min(a.height, CLEAR_HEIGHT);
  let [sum, far] = [0, 0];
  for (let at = 0; at < 4 * pixels; at += 4) {
    const levels = Math.max(...[0, 1, 2].map((channel) => Math.abs(a.data[at + channel] - b.data[at + channel])));
    sum += levels;
    far += levels > 40;
  }
  return { mean: sum / pixels, far: far / pixels };
}

// Two rasterisers do not agree on which samples the solar system's asteroids cover.
const isLike = (a, b) => difference(a, b).mean < 1 && difference(a, b).far < 0.01;
const isBlank = ({ data }) => data.every((value, at) => value === data[at % 4]);

async function until(page, what, holds, clip) {
  for (const start = Date.now(); ; await page.waitForTimeout(100)) {
    const picture = await shot(page, clip);
    if (holds(picture)) return picture;
    if (Date.now() - start > PATIENCE) {
      writeFileSync(fileOf("failure.png"), await page.screenshot());
      assert.fail(`${what}: see ${fileOf("failure.png")}`);
    }
  }
}

// Stops the clock at zero, and waits for the picture that the native program has then.
async function rewind(page, name) {
  await until(page, "nothing is drawn", (picture) => !isBlank(picture));
  await page.keyboard.press("Space");
  await page.keyboard.press("Home");
  const native = PNG.sync.read(readFileSync(fileOf(`${name}.png`)));
  return until(page, "the picture is not the native one", (picture) => isLike(picture, native));
}

async function drag(page, [x, y], [right, down]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 3 });
  await page.mouse.up();
}

async function dropFile(page, name, bytes) {
  const transfer = (file) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
    return dataTransfer;
  };
  await page.dispatchEvent("canvas", "drop", { dataTransfer: await page.evaluateHandle(transfer, { name, bytes: [...bytes] }) });
}

// Each has a point of its picture that is on something.
const PAGES = { tetrahedron: [915, 400], puppet: [503, 307], "solar-system": [630, 337], model: [630, 359] };

for (const [name, target] of Object.entries(PAGES)) {
  test(`${name} draws as it does natively, orbits and is clicked`, () =>
    visit(name, async (page) => {
      const start = await rewind(page, name);
      await drag(page, MIDDLE, [120, 0]);
      await until(page, "it has not orbited", (picture) => !isLike(picture, start));
      await drag(page, MIDDLE, [-120, 0]);
      await until(page, "it has not come back", (picture) => isLike(picture, start));
      const unselected = await shot(page, PROPERTIES);
      await page.mouse.click(...target);
      await until(page, "nothing is selected", (picture) => !isLike(picture, unselected), PROPERTIES);
    }));
}

test("pages are small", () => {
  assert.ok(statSync(fileOf("plain.html")).size < 1.5e6);
  assert.ok(statSync(fileOf("tetrahedron.html")).size < 4e6);
  assert.ok(statSync(fileOf("model.html")).size < 4e6);
});

test("a still page sleeps", () => {
  const prepare = () => {
    globalThis.draws = 0;
    const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawElementsInstanced = function (...args) {
      draws++;
      drawElementsInstanced.apply(this, args);
    };
  };
  const use = async (page) => {
    await rewind(page, "tetrahedron");
    await page.waitForTimeout(1500);
    const before = await page.evaluate(() => draws);
    await page.waitForTimeout(1000);
    assert.ok(before > 0);
    assert.equal(await page.evaluate(() => draws), before);
  };
  return visit("tetrahedron", use, { prepare });
});

test("a lost context comes back with the same picture and panels", () =>
  visit("puppet", async (page) => {
    await rewind(page, "puppet");
    const whole = { x: 0, y: 0, ...WINDOW };
    const before = await shot(page, whole);
    const loser = await page.evaluateHandle(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"));
    await loser.evaluate((it) => it.loseContext());
    await until(page, "the context is not lost", (picture) => !isLike(picture, before), whole);
    await loser.evaluate((it) => it.restoreContext());
    await until(page, "the picture has not come back", (picture) => isLike(picture, before), whole);
    await drag(page, MIDDLE, [120, 0]);
    await until(page, "it has not orbited", (picture) => !isLike(picture, before), whole);
  }));

test("one finger orbits, two zoom, and the canvas has the screen's own pixels at any size", () => {
  const use = async (page) => {
    const viewport = { width: 400, height: 300 };
    await page.setViewportSize(viewport);
    await page.waitForFunction(() => document.querySelector("canvas").width === 800 && document.querySelector("canvas").height === 600);
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.title.endsWith("paused"));
    await page.waitForTimeout(500);
    const whole = { x: 0, y: 0, ...viewport };
    const session = await page.context().newCDPSession(page);
    const touch = (type, xs) => session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
    for (const [from, to] of [[[200], [260]], [[180, 220], [160, 240]]]) {
      const before = await shot(page, whole);
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd", []);
      await until(page, "the camera has not moved", (picture) => !isLike(picture, before), whole);
    }
  };
  return visit("plain", use, { within: retina, hasTouch: true, deviceScaleFactor: 2 });
});

test("a file is dropped in, and the scene is saved as a download", () =>
  visit("model", async (page) => {
    const before = await rewind(page, "model");
    await dropFile(page, "<b>spike.obj", Buffer.from(TETRAHEDRON));
    await until(page, "nothing was added", (picture) => !isLike(picture, before));
    assert.equal(await page.title(), "arm.glb (edited) | paused");
    const download = page.waitForEvent("download");
    await page.keyboard.press("Control+s");
    assert.equal((await download).suggestedFilename(), "arm.glb");
    const saved = readFileSync(await (await download).path());
    assert.ok(saved.subarray(0, 4).toString() === "glTF" && saved.includes("<b>spike") && saved.includes("elbow"));
  }));

test("a file is chosen in the browser's own dialog", () =>
  visit("tetrahedron", async (page) => {
    const chooser = page.waitForEvent("filechooser");
    await rewind(page, "tetrahedron");
    await page.keyboard.press("Control+o");
    await (await chooser).setFiles({ name: "spike.obj", mimeType: "text/plain", buffer: Buffer.from(TETRAHEDRON) });
    await page.waitForFunction(() => document.title.startsWith("spike.obj"));
  }));

test("a browser with no WebGL2 is told so", () => {
  const use = async (page) => assert.match(await page.innerText("#pleach-message"), /needs WebGL2/);
  return visit("plain", use, { prepare: () => (HTMLCanvasElement.prototype.getContext = () => null) });
});

test("a panic is shown in the page", () => {
  // glow cannot do without a version.
  const prepare = () => (WebGL2RenderingContext.prototype.getParameter = () => null);
  const use = async (page, faults) => {
    assert.match(await page.innerText("#pleach-message"), /^The program has panicked/);
    faults.length = 0;
  };
  return visit("plain", use, { prepare });
});

test("a program draws on its own canvas", () =>
  visit("own-canvas", async (page) => {
    const canvas = { x: 0, y: 0, width: 640, height: 400 };
    const first = await until(page, "nothing is drawn", (picture) => !isBlank(picture), canvas);
    await until(page, "it does not turn", (picture) => !isLike(picture, first), canvas);
  }));
