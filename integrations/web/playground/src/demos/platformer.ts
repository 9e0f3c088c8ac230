// A character runs a course: stairs, a gap, a ferry, a ramp and a low tunnel. Nothing is dynamic, so both backends
// play it alike.

import { MathUtils } from 'three';
import type { Demo } from './demo.js';
import { vec } from './math.js';
import { block, box, ground, named, nextTime } from './parts.js';

const STAIRS = 6;
/** Of one stair, in metres. */
const RISE = 0.25;
const TREAD = 0.4;
/** The height of the landing, the ferry and the far side. */
const TOP = RISE * STAIRS;

/** Where things are along X, which the course follows. */
const LANDING_END = -3.5;
const FERRY = -0.7;
const FAR_SIDE = 0.9;
const TUNNEL = 5.4;
const GOAL = 8;

/** In m/s. */
const SPEED = 4;
const JUMP_SPEED = 3.5;

export const platformer: Demo = {
  name: 'platformer',
  title: 'Platformer',
  about: 'A character climbs stairs, jumps to a moving ferry and crouches to a goal',
  needsDynamics: false,
  camera: { position: vec(-1.5, 6, 14), target: vec(0, 1, 0) },

  build(world) {
    ground(world, 22);
    for (let stair = 1; stair <= STAIRS; stair++) {
      const x = -7.4 + TREAD * stair;
      const end = stair === STAIRS ? LANDING_END : x + TREAD;
      block(world, `stair ${stair}`, vec(x, 0, -1.5), vec(end, RISE * stair, 1.5));
    }
    const deck = box(3, 0.3, 2.4, { position: vec(0, -0.15, 0) });
    world.spawn({ name: 'ferry', kind: 'kinematic', position: vec(FERRY, TOP, 0), shapes: [deck] });

    const points = [-1.5, 1.5].flatMap((z) => [
      vec(FAR_SIDE, 0, z),
      vec(FAR_SIDE, TOP, z),
      vec(FAR_SIDE + 0.8, TOP, z),
      vec(FAR_SIDE + 3.6, 0, z),
    ]);
    world.spawn({ name: 'ramp', shapes: [{ type: 'convexHull', points }] });

    const walls = [-1.4, 1.4].map((z) => box(1.2, 1.2, 0.2, { position: vec(0, 0, z) }));
    world.spawn({ name: 'tunnel walls', position: vec(TUNNEL + 0.6, 0.6, 0), shapes: walls });
    block(world, 'tunnel roof', vec(TUNNEL, 1.2, -1.5), vec(TUNNEL + 1.2, 1.5, 1.5));
    world.spawn({ name: 'goal', position: vec(GOAL, 1.1, 0), shapes: [box(1, 2.2, 2, { isTrigger: true })] });

    world.spawnCharacter({ name: 'player', position: vec(-8.5, 0, 0) });
  },

  /** Swings the ferry from side to side, once in 4 s. */
  rules(world) {
    world.collider(named(world, 'ferry')).moveTo(vec(FERRY, TOP, Math.sin((Math.PI / 2) * nextTime(world))));
  },

  autopilot(world) {
    const player = world.character(named(world, 'player'));
    const { x } = world.worldPosition(player.entity);
    if (x >= LANDING_END - 0.2 && x < LANDING_END) player.jump(JUMP_SPEED);
    // It ducks at the entrance, and from then on tries to stand, which the roof refuses.
    player.setHeight(x >= TUNNEL - 0.6 && x < TUNNEL ? 1 : 1.8);
    player.walk(vec(MathUtils.clamp((GOAL - x) / world.stepLength, -SPEED, SPEED), 0, 0));
  },
};
