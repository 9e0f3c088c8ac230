// A sheet drapes over a ball, a flag flies in gusts, and a cannonball tears through a banner.

import type { World } from 'physics-web/full';
import type { Demo } from './demo.js';
import { turn, vec, X } from './math.js';
import { box, gridColumn, ground, named } from './parts.js';

const SHEET = { type: 'clothGrid', size: { x: 2.6, y: 2.6 }, columns: 19, rows: 19 } as const;
const FLAG = { type: 'clothGrid', size: { x: 1.8, y: 1.1 }, columns: 13, rows: 8 } as const;
const BANNER = { type: 'clothGrid', size: { x: 2.4, y: 1.8 }, columns: 13, rows: 10 } as const;
/** Stands a grid up, with its first row on top. */
const UPRIGHT = turn(X, Math.PI / 2);

export const cloth: Demo = {
  name: 'cloth',
  title: 'Cloth',
  about: 'A sheet drapes over a ball, a flag flies and a banner is torn',
  needsDynamics: true,
  camera: { position: vec(-1.2, 3.6, 8), target: vec(0.2, 1.4, 0) },

  build(world) {
    ground(world, 40);
    world.spawn({ name: 'ball', position: vec(0, 0.9, 0.6), shapes: [{ type: 'sphere', radius: 0.9 }] });
    world.spawnSoftBody({ name: 'sheet', ...SHEET, position: vec(0, 2.2, 0.6), mass: 2, friction: 1 });

    post(world, 'flagpole', -4.2, 3.4);
    world.spawnSoftBody({
      name: 'flag',
      ...FLAG,
      position: vec(-3.22, 2.8, -1),
      rotation: UPRIGHT,
      pins: gridColumn(FLAG, 0),
      mass: 0.4,
    });

    post(world, 'left post', 1.9, 3);
    post(world, 'right post', 4.5, 3);
    world.spawnSoftBody({
      name: 'banner',
      ...BANNER,
      position: vec(3.2, 2, -1),
      rotation: UPRIGHT,
      pins: [...gridColumn(BANNER, 0), ...gridColumn(BANNER, BANNER.columns - 1)],
      tearStrain: 0.25,
    });
    world.spawn({
      name: 'cannonball',
      kind: 'dynamic',
      position: vec(3.2, 2, -3),
      shapes: [{ type: 'sphere', radius: 0.3 }],
      mass: 150,
      linearVelocity: vec(0, 1.5, 6),
    });
    world.spawn({ name: 'kerb', position: vec(3.2, 0.25, 2.6), shapes: [box(2, 0.5, 0.2)] });
  },

  rules(world) {
    const gust = 0.11 * world.stepCount;
    world.softBody(named(world, 'flag')).setWind(vec(9 + Math.cos(gust), 0, 2 * Math.sin(gust)));
  },
};

function post(world: World, name: string, x: number, height: number): void {
  world.spawn({
    name,
    position: vec(x, height / 2, -1),
    shapes: [{ type: 'cylinder', radius: 0.05, height }],
  });
}
