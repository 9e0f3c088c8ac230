// What the workloads share. They are those of docs/performance.md.

import RAPIER from '@dimforge/rapier3d-compat';

/** @import { PhysicsModule, Vec3, World } from 'physics-web/lite' */
/** @typedef {{ lite: PhysicsModule, full: PhysicsModule }} Modules */
/** @typedef {{ time: number, work: number }} Result Milliseconds for each unit, and a figure that both sides must share. */
/** @typedef {{ position: Vec3, size: number, isBall: boolean, isTrigger: boolean }} Prop */

export const COUNT = 10_000;
export const SIDE = Math.sqrt(40 * COUNT);

let state = 1;

/** A seeded number. */
export function between(min = 0, max = 1) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return min + (max - min) * (state / 2 ** 32);
}

export const anywhere = () => ({ x: between(0, SIDE), y: between(0, 10), z: between(0, SIDE) });

/** @returns {Prop[]} Spheres and boxes by turns. */
export function props(count = COUNT, isTrigger = false) {
  return Array.from({ length: count }, (_, index) => {
    const size = isTrigger ? between(1, 4) : between(0.25, 1.5);
    return { position: anywhere(), size, isBall: index % 2 === 0, isTrigger };
  });
}

/**
 * @param {PhysicsModule} module
 * @param {Prop[]} list
 */
export function ourField(module, list) {
  const world = module.createWorld();
  for (const { position, size, isBall, isTrigger } of list) {
    const edges = { x: 2 * size, y: 2 * size, z: 2 * size };
    world.spawn({
      position,
      shapes: [
        isBall ? { type: 'sphere', radius: size, isTrigger } : { type: 'cuboid', size: edges, isTrigger },
      ],
    });
  }
  return world;
}

/** @param {Prop[]} list */
export function peerField(list) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  for (const { position, size, isBall, isTrigger } of list) {
    const collider = isBall ? RAPIER.ColliderDesc.ball(size) : RAPIER.ColliderDesc.cuboid(size, size, size);
    if (isTrigger) {
      collider.setSensor(true).setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
      collider.setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.KINEMATIC_FIXED);
    }
    world.createCollider(collider.setTranslation(position.x, position.y, position.z));
  }
  return world;
}

/**
 * The milliseconds that a round takes, after some that are not timed.
 * @param {{ warmUp: number, rounds: number }} counts
 * @param {(round: number) => void} play
 */
export function time({ warmUp, rounds }, play) {
  for (let round = 0; round < warmUp; round++) play(round);
  const start = performance.now();
  for (let round = 0; round < rounds; round++) play(warmUp + round);
  return (performance.now() - start) / rounds;
}
