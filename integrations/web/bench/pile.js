// 1,000 unit boxes fall from 10 cm apart, with collision events and without sleep. Every step reads all poses back.
// The work is their mean height at the end.

import RAPIER from '@dimforge/rapier3d-compat';
import { Events } from 'physics-web/full';
import { time } from './field.js';

const STEPS = { warmUp: 0, rounds: 200 };
const PLACES = Array.from({ length: 1000 }, (_, index) => ({
  x: 1.1 * (index % 10),
  y: 0.6 + 1.1 * Math.floor(index / 100),
  z: 1.1 * (Math.floor(index / 10) % 10),
}));

const meanHeight = (/** @type {Float32Array} */ poses) =>
  poses.reduce((sum, value, index) => sum + (index % 7 === 1 ? value : 0), 0) / PLACES.length;

/** @param {import('./field.js').Modules} modules */
export function pile({ full }) {
  const poses = new Float32Array(7 * PLACES.length);

  function peer() {
    const [world, queue] = [new RAPIER.World({ x: 0, y: -9.81, z: 0 }), new RAPIER.EventQueue(true)];
    world.createCollider(RAPIER.ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0));
    const bodies = PLACES.map(({ x, y, z }) => {
      const body = world.createRigidBody(
        RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).setCanSleep(false),
      );
      world.createCollider(
        RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS),
        body,
      );
      return body;
    });
    const taken = time(STEPS, () => {
      world.step(queue);
      queue.drainCollisionEvents(() => 0);
      let next = 0;
      for (const body of bodies) {
        const [position, rotation] = [body.translation(), body.rotation()];
        poses[next++] = position.x;
        poses[next++] = position.y;
        poses[next++] = position.z;
        poses[next++] = rotation.x;
        poses[next++] = rotation.y;
        poses[next++] = rotation.z;
        poses[next++] = rotation.w;
      }
    });
    world.free();
    queue.free();
    return { time: taken, work: meanHeight(poses) };
  }

  function ours() {
    const [world, events] = [full.createWorld(), new Events()];
    world.spawn({
      position: { x: 0, y: -0.5, z: 0 },
      shapes: [{ type: 'cuboid', size: { x: 100, y: 1, z: 100 } }],
    });
    const entities = Float64Array.from(PLACES, (position) =>
      world.spawn({
        kind: 'dynamic',
        position,
        sleep: null,
        shapes: [{ type: 'cuboid', size: { x: 1, y: 1, z: 1 } }],
      }),
    );
    const taken = time(STEPS, () => {
      world.step();
      world.events(events);
      world.poses(entities, poses);
    });
    world.dispose();
    return { time: taken, work: meanHeight(poses) };
  }

  return { rapier: peer, full: ours };
}
