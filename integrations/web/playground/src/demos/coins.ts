// A player runs through trigger pickups to a goal. Nothing is dynamic, so both backends play it alike.

import type { Entity, World } from 'physics-web/full';
import type { Demo } from './demo.js';
import { turn, vec, X } from './math.js';
import { box, ground, named, positionOf } from './parts.js';

/** Where the coins stand, as X and Z. */
const COINS = [
  [-4.5, 1],
  [-3.2, -0.6],
  [-1.9, -1.3],
  [-0.6, -0.4],
  [0.7, 0.9],
  [2, 1.4],
  [3.3, 0.6],
  [4.4, -0.7],
] as const;
/** Of the player's centre and of the coins, in metres. */
const HEIGHT = 0.9;
/** In m/s. */
const SPEED = 3.5;

const isCoin = (world: World, entity: Entity) => world.name(entity).startsWith('coin ');

export const coins: Demo = {
  name: 'coins',
  title: 'Coins',
  about: 'A player runs through trigger pickups to a goal',
  needsDynamics: false,
  camera: { position: vec(0, 6, 11), target: vec(0, 0.5, 0) },

  build(world) {
    ground(world, 16);
    world.spawn({
      name: 'player',
      kind: 'kinematic',
      position: vec(-6.5, HEIGHT, 0),
      shapes: [{ type: 'capsule', radius: 0.35, segmentLength: 1.1 }],
    });
    const rotation = turn(X, Math.PI / 2);
    for (const [index, [x, z]] of COINS.entries()) {
      world.spawn({
        name: `coin ${index + 1}`,
        position: vec(x, HEIGHT, z),
        shapes: [{ type: 'cylinder', radius: 0.3, height: 0.08, rotation, isTrigger: true }],
      });
    }
    world.spawn({ name: 'goal', position: vec(6.5, 1, 0), shapes: [box(1, 2, 2, { isTrigger: true })] });
  },

  rules(world) {
    for (const { other } of world.collider(named(world, 'player')).overlaps()) {
      if (isCoin(world, other.entity)) world.destroy(other.entity);
    }
  },

  autopilot(world) {
    const player = named(world, 'player');
    const target = world.entities().find((entity) => isCoin(world, entity)) ?? named(world, 'goal');
    const way = positionOf(world, target).sub(world.worldPosition(player)).setY(0);
    world.collider(player).setLinearVelocity(way.divideScalar(world.stepLength).clampLength(0, SPEED));
  },
};
