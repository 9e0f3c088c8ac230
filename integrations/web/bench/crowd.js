// 10,000 spheres are placed in every step, among 10,000 solids and 1,000 triggers. The work is the number of enters.

import RAPIER from '@dimforge/rapier3d-compat';
import { Events } from 'physics-web/lite';
import { anywhere, between, COUNT, ourField, peerField, props, time } from './field.js';

/** @import { Entity, Vec3 } from 'physics-web/lite' */

const STEPS = { warmUp: 10, rounds: 50 };
/** 5 m/s, in metres a step. */
const STRIDE = 5 / 60;

/** @param {import('./field.js').Modules} modules */
export function crowd({ lite }) {
  const field = [...props(), ...props(COUNT / 10, true)];
  const walkers = Array.from({ length: COUNT }, () => {
    const heading = between(0, 2 * Math.PI);
    return { start: anywhere(), dx: STRIDE * Math.cos(heading), dz: STRIDE * Math.sin(heading) };
  });
  const spot = { x: 0, y: 0, z: 0 };

  /** Calls `place` with where each walker is in a step. */
  function walk(/** @type {number} */ step, /** @type {(index: number, position: Vec3) => void} */ place) {
    let index = 0;
    for (const { start, dx, dz } of walkers) {
      spot.x = start.x + dx * step;
      spot.y = start.y;
      spot.z = start.z + dz * step;
      place(index++, spot);
    }
  }

  function peer() {
    const [world, queue] = [peerField(field), new RAPIER.EventQueue(true)];
    const bodies = walkers.map(({ start: { x, y, z } }) => {
      const body = world.createRigidBody(
        RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z),
      );
      world.createCollider(RAPIER.ColliderDesc.ball(0.5), body);
      return body;
    });
    let work = 0;
    const taken = time(STEPS, (step) => {
      walk(step, (index, position) => bodies[index]?.setTranslation(position, true));
      world.step(queue);
      queue.drainCollisionEvents((_first, _second, isEnter) => (work += Number(isEnter)));
    });
    world.free();
    queue.free();
    return { time: taken, work };
  }

  function ours(/** @type {boolean} */ isBatch) {
    const [world, events, positions] = [ourField(lite, field), new Events(), new Float32Array(3 * COUNT)];
    const entities = Float64Array.from(walkers, ({ start }) =>
      world.spawn({ kind: 'kinematic', position: start, shapes: [{ type: 'sphere', radius: 0.5 }] }),
    );
    let work = 0;
    const taken = time(STEPS, (step) => {
      if (isBatch) {
        walk(step, (index, { x, y, z }) => {
          positions[3 * index] = x;
          positions[3 * index + 1] = y;
          positions[3 * index + 2] = z;
        });
        world.setPositions(entities, positions);
      } else {
        walk(step, (index, position) => world.setPosition(/** @type {Entity} */ (entities[index]), position));
      }
      world.step();
      world.events(events);
      for (let row = 0; row < events.length; row++) work += Number(events.kind(row) === 'triggerEnter');
    });
    world.dispose();
    return { time: taken, work };
  }

  return { rapier: peer, 'lite, one call': () => ours(true), 'lite, a call each': () => ours(false) };
}
