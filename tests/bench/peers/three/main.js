// `node main.js SCENE_FILE`: three.js as a subject of the benchmark.
//
// It answers the requests that `pleach_workload::serve` describes.

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

import { Scene } from './scene.js';
import { parseTables } from './tables.js';
import { Viewer } from './viewer.js';

const tables = parseTables(readFileSync(process.argv[2]));
const scene = new Scene(tables);
const viewer = new Viewer(tables);

const updated = (edit) => (frame) => {
  edit.call(scene, frame);
  scene.update();
  return [];
};

// Each verb does one frame of work and returns its answers.
const verbs = {
  build: updated(scene.build),
  'animate-all': updated(scene.animateAll),
  'animate-1%': updated(scene.animateSome),
  rest: updated(scene.rest),
  idle: updated(() => {}),
  'add-group': updated(scene.addGroup),
  churn: updated(scene.churn),
  'add-clips': updated(scene.addClips),
  clips: updated(scene.play),
  checksum: () => scene.checksum(),
  cull: (frame) => [viewer.cull(scene.root, frame)],
  prepare: (frame) => {
    verbs['animate-all'](frame);
    return [viewer.prepare(scene.root, frame)];
  },
  pick: () => viewer.pick(scene.root),
};

function answer(verb, first, count) {
  const ms = [];
  const answers = [];
  const batch = verb === 'idle' ? count : 1;
  for (let frame = first; frame < first + count; ) {
    const start = performance.now();
    for (let done = 0; done < batch; done++) answers.push(...verbs[verb](frame++));
    ms.push((performance.now() - start) / batch);
  }
  return { ms, answers };
}

console.log(JSON.stringify({ ms: [], answers: [] }));
for await (const request of createInterface({ input: process.stdin })) {
  const [verb, first, count] = request.split(' ');
  console.log(JSON.stringify(verb in verbs ? answer(verb, Number(first), Number(count)) : null));
}
