// A car drives across endless land. Chunks stream in ahead of it and out behind it, shells dig craters, and the origin
// follows it.

import type { Demo } from '../demo.js';
import { vec } from '../math.js';
import { driveTowards, named, positionOf } from '../parts.js';
import { nearestChunk, streamChunk } from './chunks.js';
import { isShellDue, landShell, scatterRocks } from './shells.js';

/** The origin moves once the car is this many metres from it. A game would allow about a kilometre. */
const ORIGIN_RANGE = 32;
/** In m/s. */
const SPEED = 11;

export const terrain: Demo = {
  name: 'terrain',
  title: 'Terrain',
  about: 'A car drives across streamed chunks, among fresh craters',
  needsDynamics: true,
  camera: { position: vec(6, 8, 14), target: vec(0, 0.6, -4) },

  build(world) {
    // It stays at the land's own origin, and so tells how far the world's has moved. The chunks are its children.
    const landmark = world.createEntity({ name: 'landmark' });
    const position = vec(0, 0.6, 0);
    world.spawnVehicle({
      name: 'car',
      preset: 'car',
      position,
      chassis: { linearVelocity: vec(0, 0, -SPEED) },
    });
    while (streamChunk(world, landmark, position));
    scatterRocks(world);
  },

  rules(world) {
    const [car, landmark] = [positionOf(world, named(world, 'car')), named(world, 'landmark')];
    // One job a step keeps the steps even.
    if (Math.hypot(car.x, car.z) > ORIGIN_RANGE) world.shiftOrigin(nearestChunk(car));
    else if (isShellDue(world)) landShell(world, landmark, car);
    else streamChunk(world, landmark, car.sub(world.worldPosition(landmark)));
  },

  autopilot(world) {
    const car = named(world, 'car');
    const road = world.worldPosition(named(world, 'landmark')).x;
    const { y, z } = world.worldPosition(car);
    driveTowards(world, car, vec(road, y, z - 8), SPEED, 0.3);
  },
};
