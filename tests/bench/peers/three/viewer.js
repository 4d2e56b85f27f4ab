// What three.js works out about a scene without GL: culling, instance data and picking.

import * as THREE from 'three';

export class Viewer {
  constructor(tables) {
    const [width, height, fov, near, far] = tables.lens.row(0);
    this.frusta = tables.partViews.map((view) => {
      const camera = new THREE.PerspectiveCamera(fov, width / height, near, far);
      camera.position.fromArray(view);
      camera.lookAt(...view.subarray(3));
      camera.updateMatrixWorld();
      const clipFromWorld = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
      return new THREE.Frustum().setFromProjectionMatrix(clipFromWorld);
    });
    const vector = (row, at) => new THREE.Vector3().fromArray(row, at);
    this.rays = tables.rays.map((row) => new THREE.Raycaster(vector(row, 0), vector(row, 3).normalize()));
    this.visible = [];
    this.matrices = new Float32Array(16 * tables.nodes.rows);
  }

  // The test that the renderer makes of each mesh.
  cull(root, frame) {
    const frustum = this.frusta[frame % this.frusta.length];
    let count = 0;
    root.traverse((object) => {
      if (object.isMesh && frustum.intersectsObject(object)) this.visible[count++] = object;
    });
    return count;
  }

  prepare(root, frame) {
    const count = this.cull(root, frame);
    for (let i = 0; i < count; i++) this.visible[i].matrixWorld.toArray(this.matrices, 16 * i);
    return count;
  }

  // The number of rays that hit, and the sum of their nearest distances.
  pick(root) {
    const hits = this.rays.flatMap((ray) => ray.intersectObject(root).slice(0, 1));
    return [hits.length, hits.reduce((sum, hit) => sum + hit.distance, 0)];
  }
}
