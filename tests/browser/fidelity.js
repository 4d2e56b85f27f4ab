// Has three.js draw pictures. Its argument is a JSON file of the panorama, the size and the shots. Each
// shot has a model, a camera, and the PNG files to write with three.js as it is and as it is mended.

import { readFileSync, writeFileSync } from "node:fs";

import { launch, pageWithThree, urlOf } from "./chromium.js";

const { panorama, size, shots } = JSON.parse(readFileSync(process.argv[2]));
const browser = await launch();
try {
  for (const isMended of [false, true]) {
    const page = await pageWithThree(browser);
    // It would draw a model whose textures it could not read, and only say so there.
    page.on("console", (message) => {
      if (message.type() !== "error") return;
      console.error(message.text());
      process.exitCode = 1;
    });
    const start = async (job) => (await import("/fidelity-page.js")).start(job);
    const studio = await page.evaluateHandle(start, { panorama: urlOf(panorama), size, isMended });
    for (const shot of shots) {
      const url = await studio.evaluate((draw, shot) => draw(shot), { ...shot, model: urlOf(shot.model) });
      writeFileSync(shot.out[Number(isMended)], Buffer.from(url.split(",")[1], "base64"));
    }
  }
} finally {
  await browser.close();
}
