// The preset car drives over a bump, makes a U-turn around a pylon, and brakes in a bay.

import type { Demo } from './demo.js';
import { range, turn, vec, Y, Z } from './math.js';
import { box, driveTowards, ground, named } from './parts.js';

/** Of the turn about the pylon at the origin, in metres. */
const RADIUS = 6;
/** Where the car starts and ends along Z. */
const START = 5;
const BAY = 2.5;
/** In m/s. */
const SPEED = 7.2;

export const vehicle: Demo = {
  name: 'vehicle',
  title: 'Vehicle',
  about: 'A car drives over a bump, turns around a pylon and stops',
  needsDynamics: true,
  camera: { position: vec(0, 10, 17), target: vec(0, 0, 0) },

  build(world) {
    ground(world, 400);
    world.spawn({
      name: 'bump',
      position: vec(-RADIUS, -1.42, 2),
      shapes: [{ type: 'cylinder', radius: 1.5, height: 3, rotation: turn(Z, Math.PI / 2) }],
    });
    world.spawn({
      name: 'pylon',
      position: vec(0, 1.25, 0),
      shapes: [{ type: 'cylinder', radius: 0.6, height: 2.5 }],
    });
    for (const index of range(9)) {
      world.spawn({
        name: `cone ${index + 1}`,
        kind: 'dynamic',
        position: vec(RADIUS + 3, 0.35, 0).applyQuaternion(turn(Y, (Math.PI * index) / 8)),
        shapes: [{ type: 'cone', radius: 0.25, height: 0.7 }],
        mass: 3,
      });
    }
    world.spawn({
      name: 'bay',
      position: vec(RADIUS, 0.3, BAY),
      shapes: [box(3.5, 0.6, 5.5, { isTrigger: true })],
    });
    world.spawnVehicle({
      name: 'car',
      preset: 'car',
      position: vec(-RADIUS, 0.52, START),
      chassis: { linearVelocity: vec(0, 0, -SPEED) },
    });
  },

  autopilot(world) {
    const car = named(world, 'car');
    const { position, rotation } = world.worldTransform(car);
    // It steers for the point of the course that is nearest to a spot 3 m ahead.
    const spot = vec(0, 0, -3).applyQuaternion(rotation).add(position).setY(0);
    const target = spot.z < 0 ? spot.setLength(RADIUS) : spot.setX(RADIUS * Math.sign(spot.x));
    driveTowards(world, car, target, SPEED, 1);
    if (position.x > 0 && position.z > BAY - 3) world.vehicle(car).setInput({ throttle: 0, brake: 1 });
  },
};
