// A jelly carries a crate, a soft ball rolls off a ramp, and a weight swings on a rope.

import type { World } from 'physics-web/full';
import type { Demo } from './demo.js';
import { turn, vec, X } from './math.js';
import { box, ground } from './parts.js';

const HOOK = vec(3, 3, -0.5);
/** Of the rope, in metres. */
const LENGTH = 1.8;
const SEGMENTS = 14;

export const softBody: Demo = {
  name: 'soft-body',
  title: 'Soft body',
  about: 'A jelly carries a crate, a soft ball rolls and a weight swings on a rope',
  needsDynamics: true,
  camera: { position: vec(3, 3.6, 7.5), target: vec(0.6, 1.1, 0) },

  build(world) {
    ground(world, 40);
    jelly(world);
    ball(world);
    rope(world);
  },
};

function jelly(world: World): void {
  world.spawnSoftBody({
    name: 'jelly',
    type: 'cuboid',
    size: vec(1.6, 1.2, 1.6),
    divisions: 6,
    position: vec(0.3, 0.9, 0),
    mass: 40,
    stretchFrequency: 8,
    shapeFrequency: 2.2,
  });
  world.spawn({
    name: 'crate',
    kind: 'dynamic',
    position: vec(0.3, 2.4, 0),
    shapes: [box(0.7, 0.7, 0.7)],
    mass: 30,
  });
}

function ball(world: World): void {
  world.spawn({
    name: 'ramp',
    position: vec(-2.2, 0.3, -1.2),
    shapes: [box(1.6, 0.15, 2.4, { rotation: turn(X, 0.3) })],
  });
  world.spawn({ name: 'kerb', position: vec(-2.2, 0.25, 2), shapes: [box(1.6, 0.5, 0.2)] });
  world.spawnSoftBody({
    name: 'ball',
    type: 'sphere',
    radius: 0.6,
    divisions: 5,
    position: vec(-2.2, 1.8, -1.6),
    mass: 10,
    stretchFrequency: 6,
    shapeFrequency: 1.5,
  });
}

function rope(world: World): void {
  const arm = box(1.3, 0.12, 0.12, { position: vec(0.5, 0.1, 0) });
  const mast = box(0.12, HOOK.y + 0.1, 0.12, { position: vec(1.09, (0.1 - HOOK.y) / 2, 0) });
  world.spawn({ name: 'gallows', position: HOOK, shapes: [arm, mast] });

  const outward = (length: number) => vec(0, -0.6, 0.8).multiplyScalar(length);
  const weight = world.spawn({
    name: 'weight',
    kind: 'dynamic',
    position: outward(LENGTH + 0.3).add(HOOK),
    shapes: [{ type: 'sphere', radius: 0.3 }],
    mass: 10,
  });
  world.spawnSoftBody({
    name: 'rope',
    type: 'rope',
    position: HOOK,
    from: vec(0, 0, 0),
    to: outward(LENGTH),
    segments: SEGMENTS,
    particleRadius: 0.03,
    anchors: [{ particle: 0 }, { particle: SEGMENTS, collider: weight }],
  });
}
