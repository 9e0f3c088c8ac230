// A bomb goes off among crates. Its blow fades with distance, and a wall shelters the crates behind it.

import { layers, type World } from 'physics-web/full';
import type { Demo } from './demo.js';
import { range, vec } from './math.js';
import { box, ground, named } from './parts.js';

const FUSE_STEPS = 120;
/** Of a crate, in metres. */
const EDGE = 0.5;
/** The layer of what gives shelter. Crates do not. */
const SHELTER = layers(1);

export const explosion: Demo = {
  name: 'explosion',
  title: 'Explosion',
  about: 'A blast scatters crates, except those behind a wall',
  needsDynamics: true,
  camera: { position: vec(5, 8, 13), target: vec(0, 0.5, 0) },

  build(world) {
    ground(world, 60);
    world.spawn({ name: 'bomb', position: vec(0, 0.15, 0), shapes: [{ type: 'sphere', radius: 0.15 }] });
    world.spawn({
      name: 'wall',
      position: vec(2.6, 1, 0),
      shapes: [box(0.3, 2, 2.4, { filter: { layers: SHELTER } })],
    });
    ring(world, 'inner', 1.6, 3);
    ring(world, 'outer', 3.8, 2);
  },

  rules(world) {
    if (world.stepCount !== FUSE_STEPS) return;
    const bomb = named(world, 'bomb');
    const center = world.worldPosition(bomb);
    world.destroy(bomb);
    world.explode({ center, radius: 7, impulse: 110, blockers: SHELTER });
  },
};

/** Eight piles of crates around the bomb. */
function ring(world: World, name: string, radius: number, floors: number): void {
  for (const pile of range(8)) {
    const angle = (Math.PI * pile) / 4;
    for (const floor of range(floors)) {
      world.spawn({
        name: `${name} ${pile + 1}.${floor + 1}`,
        kind: 'dynamic',
        position: vec(radius * Math.cos(angle), (floor + 0.5) * EDGE, radius * Math.sin(angle)),
        shapes: [box(EDGE, EDGE, EDGE)],
        mass: 10,
      });
    }
  }
}
