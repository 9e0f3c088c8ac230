// Balls and crates cross a floor of 240 boxes as if it were one, while a swinging paddle stops bullets.

import type { ColliderOptions, Material, ShapeOptions, World } from 'physics-web/full';
import type { Demo } from './demo.js';
import { range, vec } from './math.js';
import { box, named } from './parts.js';

/** Tiles of 1 m along X and along Z. */
const COLUMNS = 20;
const ROWS = 12;
/** Each lane has a ball and, beside it, a crate. Their size is in metres, and their speed in m/s. */
const LANES = [
  { size: 0.4, speed: 5 },
  { size: 0.7, speed: 3.5 },
  { size: 1, speed: 2 },
];

const MUZZLE = vec(-7, 1.2, -4);
/** The paddle turns at this many rad/s, and turns back after this many steps. */
const SWING_SPEED = 1.2;
const SWING_STEPS = 30;
/** A bullet is fired after this many steps, and takes the place of the one fired `BULLETS` shots before. */
const RELOAD_STEPS = 7;
const BULLETS = 6;

const ICE: Material = { friction: 0, frictionCombine: 'minimum' };
const SPRINGY: Material = { ...ICE, restitution: 1, restitutionCombine: 'maximum' };
const LEAD: Material = {
  friction: 1,
  frictionCombine: 'maximum',
  restitution: 0.05,
  restitutionCombine: 'maximum',
};

export const tiles: Demo = {
  name: 'tiles',
  title: 'Tiles',
  about: 'Balls and crates cross a tiled floor, and a paddle stops bullets',
  needsDynamics: true,
  camera: { position: vec(-4, 11, 17), target: vec(-0.5, -0.5, 0.5) },

  build(world) {
    floor(world);
    for (const [lane, { size, speed }] of LANES.entries()) {
      const mover: ColliderOptions = { kind: 'dynamic', linearVelocity: vec(speed, 0, 0), angularDamping: 0 };
      world.spawn({
        name: `ball ${lane + 1}`,
        ...mover,
        position: vec(-8.5, size / 2, 2.5 * lane - 1.2),
        shapes: [{ type: 'sphere', radius: size / 2 }],
        angularVelocity: vec(0, 0, (-2 * speed) / size),
      });
      world.spawn({
        name: `crate ${lane + 1}`,
        ...mover,
        position: vec(-8.5, size / 2, 2.5 * lane),
        shapes: [box(size, size, size, { material: ICE })],
      });
    }
    const post: ShapeOptions = {
      type: 'cylinder',
      radius: 0.06,
      height: MUZZLE.y,
      position: vec(0, -MUZZLE.y / 2, 0),
    };
    world.spawn({ name: 'gun', position: vec(-0.7, 0, 0).add(MUZZLE), shapes: [box(1, 0.25, 0.25), post] });
    world.spawn({ name: 'paddle', kind: 'kinematic', position: vec(4, 1.2, -4), shapes: [box(0.05, 2, 3)] });
  },

  rules(world) {
    const step = world.stepCount;
    const side = Math.round(step / SWING_STEPS) % 2 === 0 ? 1 : -1;
    world.collider(named(world, 'paddle')).setAngularVelocity(vec(0, side * SWING_SPEED, 0));
    if (step % RELOAD_STEPS === 0) fire(world, `bullet ${((step / RELOAD_STEPS) % BULLETS) + 1}`);
  },
};

function floor(world: World): void {
  for (const column of range(COLUMNS)) {
    for (const row of range(ROWS)) {
      const position = vec(column + 0.5 - COLUMNS / 2, -0.15, row + 0.5 - ROWS / 2);
      world.spawn({ name: `tile ${column + 1}.${row + 1}`, position, shapes: [box(1, 0.3, 1)] });
    }
  }
  const shapes = [box(0.2, 1, 8, { material: SPRINGY })];
  world.spawn({ name: 'west cushion', position: vec(0.1 - COLUMNS / 2, 0.5, 2), shapes });
  world.spawn({ name: 'east cushion', position: vec(COLUMNS / 2 - 0.1, 0.5, 2), shapes });
}

/** A bullet goes 1 m in a step, and the paddle is 5 cm thick. */
function fire(world: World, name: string): void {
  const spent = world.findEntity(name);
  if (spent) world.destroy(spent);
  world.spawn({
    name,
    kind: 'dynamic',
    position: MUZZLE,
    linearVelocity: vec(60, 1.5, 0),
    isContinuous: true,
    mass: 0.02,
    // It is rough and cannot turn, so it drops where it hits instead of glancing off into the lanes.
    shapes: [{ type: 'sphere', radius: 0.08, material: LEAD, filter: { group: -1 } }],
    locks: { angular: { x: true, y: true, z: true } },
  });
}
