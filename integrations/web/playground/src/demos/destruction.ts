// A cannonball goes through a wall of panels. Those that it hits shatter, and the others stand.

import type { Demo } from './demo.js';
import { range, vec } from './math.js';
import { ground } from './parts.js';

/** Of one panel, in metres. */
const PANEL = vec(2, 2.4, 0.2);

export const destruction: Demo = {
  name: 'destruction',
  title: 'Destruction',
  about: 'A cannonball breaches a wall',
  needsDynamics: true,
  camera: { position: vec(6.5, 3.5, 7), target: vec(0, 0.9, 0.8) },

  build(world) {
    ground(world, 22);
    for (const index of range(3)) {
      const panel = world.spawn({
        name: `panel ${index + 1}`,
        position: vec(PANEL.x * (index - 1), PANEL.y / 2, 0),
        shapes: world.fragments({ type: 'cuboid', size: PANEL, density: 400 }, 30, index),
      });
      world.collider(panel).setDestructible({ impulse: 400, minSpeed: 6 });
    }
    world.spawn({
      name: 'cannonball',
      kind: 'dynamic',
      position: vec(0, 1.2, -5),
      shapes: [{ type: 'sphere', radius: 0.35 }],
      mass: 150,
      angularDamping: 5,
      linearVelocity: vec(0, 2, 11),
      isContinuous: true,
    });
  },
};
