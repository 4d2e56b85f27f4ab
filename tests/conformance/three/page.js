// Draws each shot in its panorama, with the Neutral tone mapper, and posts the picture.

import * as THREE from "three";
import { MeshoptDecoder } from "three/examples/jsm/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/examples/jsm/loaders/DRACOLoader.js";
import { EXRLoader } from "three/examples/jsm/loaders/EXRLoader.js";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { HDRLoader } from "three/examples/jsm/loaders/HDRLoader.js";
import { KTX2Loader } from "three/examples/jsm/loaders/KTX2Loader.js";

const post = (url, body) => fetch(url, { method: "POST", body });

async function drawAll({ size, isExr, shots }) {
  const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  renderer.setSize(size, size);
  renderer.toneMapping = THREE.NeutralToneMapping;
  const panorama = await (isExr ? new EXRLoader() : new HDRLoader()).loadAsync("/panorama");
  panorama.mapping = THREE.EquirectangularReflectionMapping;
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(new DRACOLoader().setDecoderPath("/three/examples/jsm/libs/draco/gltf/"))
    .setKTX2Loader(new KTX2Loader().setTranscoderPath("/three/examples/jsm/libs/basis/").detectSupport(renderer));

  for (const [index, shot] of shots.entries()) {
    const scene = new THREE.Scene().add((await loader.loadAsync(shot.model)).scene);
    scene.environment = panorama;
    scene.background = panorama;
    const camera = new THREE.PerspectiveCamera(shot.fov, 1, shot.near, shot.far);
    camera.position.fromArray(shot.position);
    camera.quaternion.fromArray(shot.rotation);
    renderer.render(scene, camera);
    await post(`/picture/${index}`, await new Promise((resolve) => renderer.domElement.toBlob(resolve)));
  }
}

try {
  await drawAll(await (await fetch("/job")).json());
  post("/done", "");
} catch (error) {
  post("/failed", String(error.stack ?? error));
}
