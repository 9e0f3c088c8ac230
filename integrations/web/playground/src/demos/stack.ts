// A pyramid and a tower stand still and fall asleep. Then a ball topples the pyramid, and the tower sleeps on.

import type { Demo } from './demo.js';
import { range, vec } from './math.js';
import { box, ground, named } from './parts.js';

/** Of a box, in metres. */
const EDGE = 0.5;
const PYRAMID_ROWS = 7;
const TOWER_FLOORS = 10;
const THROW_STEP = 135;

export const stack: Demo = {
  name: 'stack',
  title: 'Stack',
  about: 'Stacked boxes stand and sleep, until a ball hits one stack',
  needsDynamics: true,
  camera: { position: vec(5, 4.5, 11), target: vec(1.2, 1.8, 0) },

  build(world) {
    ground(world, 60);
    const put = (name: string, x: number, floor: number, z: number) => {
      const position = vec(x, (floor + 0.5) * EDGE, z);
      world.spawn({ name, kind: 'dynamic', position, shapes: [box(EDGE, EDGE, EDGE)], mass: 10 });
    };
    for (const row of range(PYRAMID_ROWS)) {
      const count = PYRAMID_ROWS - row;
      for (const index of range(count)) {
        put(`pyramid ${row + 1}.${index + 1}`, (index - (count - 1) / 2) * 1.1 * EDGE, row, 0);
      }
    }
    for (const floor of range(TOWER_FLOORS)) put(`tower ${floor + 1}`, 4.5, floor, 1.5);
    world.spawn({
      name: 'ball',
      kind: 'dynamic',
      position: vec(-0.1, 0.45, 4),
      shapes: [{ type: 'sphere', radius: 0.45 }],
      mass: 120,
      linearDamping: 0.3,
      angularDamping: 2,
    });
  },

  rules(world) {
    if (world.stepCount === THROW_STEP)
      world.collider(named(world, 'ball')).setLinearVelocity(vec(0, 5.7, -7));
  },
};
