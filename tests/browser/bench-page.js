// three.js's side of the benchmark in a browser. tests/bench/page is Pleach's.

import * as THREE from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

const FRAMES = 21;
const BATCH = 10;

function milliseconds(frames, work) {
  return frames.map((frame) => {
    const start = performance.now();
    work(frame);
    return performance.now() - start;
  });
}

export async function rigs({ peer, tables }) {
  const { Scene } = await import(`${peer}/scene.js`);
  const { parseTables } = await import(`${peer}/tables.js`);
  const scene = new Scene(parseTables(new Uint8Array(await (await fetch(tables)).arrayBuffer())));
  scene.build();
  const batches = milliseconds([...Array(FRAMES).keys()], (batch) => {
    for (let frame = batch * BATCH; frame < (batch + 1) * BATCH; frame++) {
      scene.animateAll(frame);
      scene.update();
    }
  });
  return { rigs: batches.map((time) => time / BATCH), checksum: scene.checksum() };
}

// The parts that share a mesh are one instanced draw, and Lambert is its cheapest lit material.
export async function fleet({ model, width, height }) {
  const parts = new Map();
  const loaded = (await new GLTFLoader().loadAsync(model)).scene;
  loaded.updateMatrixWorld();
  loaded.traverse((part) => part.isMesh && parts.set(part.geometry, [...(parts.get(part.geometry) ?? []), part]));
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.set(2, -3, 6);
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight(0xffffff, 0.2 * Math.PI));
  for (const [geometry, all] of parts) {
    const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshLambertMaterial({ color: all[0].material.color }), all.length);
    all.forEach((part, index) => mesh.setMatrixAt(index, part.matrixWorld));
    scene.add(mesh);
  }

  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(width, height);
  document.body.append(renderer.domElement);
  const gl = renderer.getContext();
  const camera = new THREE.PerspectiveCamera(45, width / height, 0.05, 100);
  camera.up.set(0, 0, 1);
  // A frame takes seconds, so it draws only the last few.
  const times = milliseconds([4, 3, 2, 1].map((back) => FRAMES - back), (frame) => {
    camera.position.set(0.01 * frame, -4.6, 3.4);
    camera.lookAt(0, -0.4, 0);
    renderer.render(scene, camera);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
  return { fleet: times };
}
