// A ball of a tonne swings on a light chain, and knocks down a wall.

import type { Entity, ShapeOptions, World } from 'physics-web/full';
import type { Demo } from './demo.js';
import { range, turn, vec, Z } from './math.js';
import { box, ground } from './parts.js';

/** Where the chain hangs from. */
const HOOK = vec(0, 8, 0);
const LINKS = 15;
/** The length of a link, and the ball's radius, in metres. */
const PITCH = 0.4;
const RADIUS = 0.7;
/** How far the ball is drawn back, in radians. */
const SWING = 1.1;
/** In metres. The wall stands across the swing, along Z. */
const BRICK = vec(0.4, 0.4, 0.8);

export const wreckingBall: Demo = {
  name: 'wrecking-ball',
  title: 'Wrecking ball',
  about: 'A tonne on a chain of light links knocks down a wall',
  needsDynamics: true,
  camera: { position: vec(-7, 6, 13), target: vec(0, 3.4, 0) },

  build(world) {
    world.setSubsteps(8);
    ground(world, 30);
    const mast = box(0.4, HOOK.y + 0.1, 0.4, { position: vec(0, 0.05 - HOOK.y / 2, -4) });
    const jib = box(0.4, 0.4, 4.6, { position: vec(0, 0.3, -1.9) });
    world.spawn({ name: 'crane', position: HOOK, shapes: [mast, jib] });
    chain(world);
    wall(world);
  },
};

function chain(world: World): void {
  const rotation = turn(Z, -SWING);
  let above: Entity | null = null;
  let length = 0;
  // Hangs a body by its top, which is `half` above its middle.
  const hang = (name: string, shape: ShapeOptions, mass: number, half: number) => {
    const middle = vec(0, -length - half, 0);
    const position = middle.applyQuaternion(rotation).add(HOOK);
    const body = world.spawn({ name, kind: 'dynamic', position, rotation, shapes: [shape], mass });
    world.addJoint(body, above, { kind: 'ball', anchor: vec(0, half, 0) });
    above = body;
    length += 2 * half;
  };
  for (const link of range(LINKS)) {
    hang(`link ${link + 1}`, { type: 'capsule', radius: 0.07, segmentLength: PITCH - 0.14 }, 5, PITCH / 2);
  }
  hang('ball', { type: 'sphere', radius: RADIUS }, 1000, RADIUS);
}

/** Seven courses in a running bond. */
function wall(world: World): void {
  for (const course of range(7)) {
    const count = 7 - (course % 2);
    for (const index of range(count)) {
      world.spawn({
        name: `brick ${course + 1}.${index + 1}`,
        kind: 'dynamic',
        position: vec(1.5, (course + 0.5) * BRICK.y, (index - (count - 1) / 2) * (BRICK.z + 0.01)),
        shapes: [{ type: 'cuboid', size: BRICK }],
        mass: 40,
      });
    }
  }
}
