// The scene as three.js objects. Matrices are composed only when they change.

import * as THREE from 'three';

const AT_REST = new THREE.Quaternion();
const hash = (i) => (Math.imul(i, 2654435761) >>> 0) / 2 ** 32;

function geometryOf(tables, number) {
  const vertices = new THREE.InterleavedBuffer(tables[`vertices${number}`].values, 8);
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.InterleavedBufferAttribute(vertices, 3, 0))
    .setIndex(Array.from(tables[`triangles${number}`].values));
  geometry.computeBoundingSphere();
  geometry.computeBoundingBox();
  return geometry;
}

export class Scene {
  constructor(tables) {
    this.tables = tables;
    this.rotations = tables.rotations.map((row) => new THREE.Quaternion().fromArray(row));
    this.materials = tables.colors.map((row) => new THREE.MeshLambertMaterial({ color: new THREE.Color(...row) }));
    this.geometries = [];
    while (tables[`vertices${this.geometries.length}`]) {
      this.geometries.push(geometryOf(tables, this.geometries.length));
    }
    [this.first, this.end] = tables.animated.row(0);
    this.copies = Int32Array.from(tables.copies.values);
    this.objects = new Array(tables.nodes.rows).fill(null);
  }

  get root() {
    return this.objects[0];
  }

  build() {
    this.objects[0] = new THREE.Scene();
    this.root.matrixAutoUpdate = false;
    for (const number of this.tables.order.values) this.create(number);
  }

  create(number) {
    const { values, columns } = this.tables.nodes;
    const at = number * columns;
    const mesh = values[at + 4];
    const object = mesh < 0 ? new THREE.Group() : new THREE.Mesh(this.geometries[mesh], this.materials[values[at + 5]]);
    this.objects[number] = place(object, values, at, this.objects[values[at + 3]]);
  }

  update() {
    this.root.updateMatrixWorld();
  }

  // Turns every copy of a node. Going through `quaternion` would also work out Euler angles.
  turn(node, rotation) {
    const { copies, objects } = this;
    const first = copies.length ? copies[2 * node] : node;
    const end = copies.length ? copies[2 * node + 1] : node + 1;
    for (let copy = first; copy < end; copy++) {
      const object = objects[copy];
      object.matrix.compose(object.position, rotation, object.scale);
      object.matrixWorldNeedsUpdate = true;
    }
  }

  pose(node, frame) {
    this.turn(node, this.rotations[(node + frame) % this.rotations.length]);
  }

  animateAll(frame) {
    for (let node = this.first | 0; node < this.end; node++) this.pose(node, frame);
  }

  animateSome(frame) {
    const total = this.end - this.first;
    const count = Math.max(1, Math.floor(total / 100));
    for (let j = 0; j < count; j++) this.pose((this.first + hash(frame * count + j) * total) | 0, frame);
  }

  rest() {
    for (let node = this.first; node < this.end; node++) this.turn(node, AT_REST);
  }

  addGroup() {
    this.group = place(new THREE.Group(), this.tables.group.values, 0, this.root);
  }

  churn(frame) {
    const { units, nodes } = this.tables;
    for (let j = 0; j < 200; j++) {
      const [first, end] = units.row(Math.floor(hash(200 * frame + j) * units.rows));
      const object = this.objects[first];
      if (j < 100) {
        const home = this.objects[nodes.row(first)[3]];
        (object.parent === home ? this.group : home).add(object);
        object.matrixWorldNeedsUpdate = true;
      } else {
        object.removeFromParent();
        for (let number = first; number < end; number++) this.create(number);
      }
    }
  }

  // Starts one clip on every rig. Tracks find their joints by name.
  addClips() {
    const { clip: timing, keys, units } = this.tables;
    const [count, keySeconds] = timing.row(0);
    const times = Array.from({ length: count }, (_, key) => key * keySeconds);
    const tracks = Array.from({ length: keys.rows / count }, (_, track) => {
      const values = keys.values.subarray(4 * count * track, 4 * count * (track + 1));
      return new THREE.QuaternionKeyframeTrack(`joint${track}.quaternion`, times, values);
    });
    const clip = new THREE.AnimationClip('clip', -1, tracks);
    this.mixer = new THREE.AnimationMixer(this.root);
    for (const [hub, end] of units.map((row) => row)) {
      this.objects.slice(hub + 1, end).forEach((joint, track) => {
        joint.name = `joint${track}`;
        joint.matrixAutoUpdate = true;
      });
      this.mixer.clipAction(clip, this.objects[hub]).play();
    }
  }

  play(frame) {
    this.mixer.setTime(frame * this.tables.clip.values[2]);
  }

  checksum() {
    let [positions, traces] = [0, 0];
    this.root.traverse(({ isMesh, matrixWorld: { elements: m } }) => {
      if (!isMesh) return;
      positions += Math.abs(m[12]) + 2 * Math.abs(m[13]) + 3 * Math.abs(m[14]);
      traces += m[0] + m[5] + m[10];
    });
    return [positions, traces];
  }
}

function place(object, translations, at, parent) {
  object.matrixAutoUpdate = false;
  object.position.fromArray(translations, at);
  object.updateMatrix();
  parent.add(object);
  return object;
}
