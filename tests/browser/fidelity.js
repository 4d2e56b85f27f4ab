// Has three.js draw pictures. Its argument is a JSON file of the panorama, the size and the shots. Each
// shot has a model, a camera, and the PNG file to write.

import { readFileSync, writeFileSync } from "node:fs";

import { launch, pageWithThree, urlOf } from "./chromium.js";

const { panorama, size, shots } = JSON.parse(readFileSync(process.argv[2]));
const browser = await launch();
try {
  const page = await pageWithThree(browser);
  const start = async (job) => (await import("/fidelity-page.js")).start(job);
  const studio = await page.evaluateHandle(start, { panorama: urlOf(panorama), size });
  for (const shot of shots) {
    const url = await studio.evaluate((draw, shot) => draw(shot), { ...shot, model: urlOf(shot.model) });
    writeFileSync(shot.out, Buffer.from(url.split(",")[1], "base64"));
  }
} finally {
  await browser.close();
}
