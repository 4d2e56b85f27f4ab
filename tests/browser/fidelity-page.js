// Draws models in a panorama, with the Neutral tone mapper.

import * as THREE from "three";
import { MeshoptDecoder } from "three/examples/jsm/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/examples/jsm/loaders/DRACOLoader.js";
import { EXRLoader } from "three/examples/jsm/loaders/EXRLoader.js";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { HDRLoader } from "three/examples/jsm/loaders/HDRLoader.js";
import { KTX2Loader } from "three/examples/jsm/loaders/KTX2Loader.js";

import { mend } from "./fidelity-mends.js";

// three.js keeps a panorama in half floats, which would clip a sun. So it is dimmed by this much, and the
// scene's intensities make up for it.
const HEADROOM = 16;

async function loadDimmed(url) {
  const loader = /\.exr$/i.test(url) ? new EXRLoader() : new HDRLoader();
  const panorama = await loader.setDataType(THREE.FloatType).loadAsync(url);
  panorama.image.data = panorama.image.data.map((value, at) => (at % 4 === 3 ? value : value / HEADROOM));
  panorama.mapping = THREE.EquirectangularReflectionMapping;
  return panorama;
}

// Gives a function from a shot to the URL of its picture.
export async function start({ panorama: url, size, isMended }) {
  if (isMended) mend();
  const renderer = new THREE.WebGLRenderer({ antialias: false, preserveDrawingBuffer: true });
  renderer.setSize(size, size);
  renderer.toneMapping = THREE.NeutralToneMapping;
  const panorama = await loadDimmed(url);
  const ktx2 = new KTX2Loader().detectSupport(renderer);
  // Some files name a KTX2 image where a PNG should be.
  const loader = new GLTFLoader(new THREE.LoadingManager().addHandler(/\.ktx2$/, ktx2))
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(new DRACOLoader())
    .setKTX2Loader(ktx2);

  return async (shot) => {
    const scene = new THREE.Scene().add((await loader.loadAsync(shot.model)).scene);
    scene.environment = panorama;
    scene.background = panorama;
    scene.environmentIntensity = scene.backgroundIntensity = HEADROOM;
    const camera = new THREE.PerspectiveCamera(shot.fov, 1, shot.near, shot.far);
    camera.position.fromArray(shot.position);
    camera.quaternion.fromArray(shot.rotation);
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL();
  };
}
