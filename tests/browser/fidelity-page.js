// Draws models in a panorama, with the Neutral tone mapper.

import * as THREE from "three";
import { MeshoptDecoder } from "three/examples/jsm/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/examples/jsm/loaders/DRACOLoader.js";
import { EXRLoader } from "three/examples/jsm/loaders/EXRLoader.js";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { HDRLoader } from "three/examples/jsm/loaders/HDRLoader.js";
import { KTX2Loader } from "three/examples/jsm/loaders/KTX2Loader.js";

// Gives a function from a shot to the URL of its picture.
export async function start({ panorama: url, size }) {
  const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  renderer.setSize(size, size);
  renderer.toneMapping = THREE.NeutralToneMapping;
  const panorama = await (/\.exr$/i.test(url) ? new EXRLoader() : new HDRLoader()).loadAsync(url);
  panorama.mapping = THREE.EquirectangularReflectionMapping;
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(new DRACOLoader().setDecoderPath("/node_modules/three/examples/jsm/libs/draco/gltf/"))
    .setKTX2Loader(new KTX2Loader().setTranscoderPath("/node_modules/three/examples/jsm/libs/basis/").detectSupport(renderer));

  return async (shot) => {
    const scene = new THREE.Scene().add((await loader.loadAsync(shot.model)).scene);
    scene.environment = panorama;
    scene.background = panorama;
    const camera = new THREE.PerspectiveCamera(shot.fov, 1, shot.near, shot.far);
    camera.position.fromArray(shot.position);
    camera.quaternion.fromArray(shot.rotation);
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL();
  };
}
