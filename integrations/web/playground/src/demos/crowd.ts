// People walk a circuit: through swing doors, across a road, up a lift, down the stairs and back through a sliding
// door. They push the doors and each other, and the cars do not stop for them.

import type { CharacterOptions, Entity, Vec3, World } from 'physics-web/full';
import { MathUtils } from 'three';
import type { Demo } from './demo.js';
import { range, turn, vec, Y } from './math.js';
import { block, box, driveTowards, ground, named, nextTime } from './parts.js';

/** With the player. */
const PEOPLE = 31;
/** Where the courtyard's wall and the terrace's edge are along X, and the two ways along Z. */
const WALL = -5;
const EDGE = 8;
const WAY = 3.5;
/** Of the terrace, in metres. */
const TOP = 2;
/** The road goes this far each way along Z, and its lanes lie this far to each side. */
const ROAD = 11;
const LANE = 1.3;
/** In m/s. */
const TRAFFIC_SPEED = 4;

const CHILD: CharacterOptions = { radius: 0.22, height: 1.2, mass: 30, maxPushForce: 250 };
const GIANT: CharacterOptions = { radius: 0.35, height: 1.9, mass: 95, shape: 'cylinder' };

/** Goes from 0 to 1 and back in `period` seconds, and waits at each end. */
const shuttle = (time: number, period: number) =>
  MathUtils.clamp(0.5 - 0.7 * Math.cos((2 * Math.PI * time) / period), 0, 1);
const liftAt = (time: number) => vec(EDGE - 1.5, TOP * (shuttle(time, 8) - 0.5) - 0.19, WAY);
const doorAt = (time: number) => vec(WALL + 0.16, 1.05, -WAY - 2.2 + 1.2 * shuttle(time, 6));

export const crowd: Demo = {
  name: 'crowd',
  title: 'Crowd',
  about: 'People push through doors, ride a lift and cross traffic',
  needsDynamics: true,
  camera: { position: vec(-2, 13, 17), target: vec(0.5, 0, 0.5) },

  build(world) {
    ground(world, 30);
    buildings(world);
    for (const side of [1, -1]) {
      const position = vec(LANE * side, 0.55, 6 * LANE * side);
      world.spawnVehicle({ name: 'car', preset: 'car', position, rotation: turn(Y, side > 0 ? 0 : Math.PI) });
    }
    const places = range(6).flatMap((row) =>
      [-9.5, -8, -6.5, -3.5, 3.5, 9.5].map((x) => vec(x, x > EDGE ? TOP : 0, 4.5 - 1.3 * row)),
    );
    for (const [index, position] of places.slice(0, PEOPLE).entries()) {
      const build = [{}, {}, {}, CHILD, GIANT][index % 5];
      world.spawnCharacter({ name: index === 0 ? 'player' : `person ${index}`, position, ...build });
    }
  },

  rules(world) {
    world.collider(named(world, 'lift')).moveTo(liftAt(nextTime(world)));
    world.collider(named(world, 'sliding door')).moveTo(doorAt(nextTime(world)));
    for (const car of world.vehicles()) drive(world, car);
    const player = named(world, 'player');
    for (const [index, person] of world.characters().entries()) {
      if (person !== player) followCircuit(world, person, index);
    }
  },

  autopilot(world) {
    followCircuit(world, named(world, 'player'), 0);
  },
};

function buildings(world: World): void {
  const wall = (from: number, to: number) =>
    block(world, 'wall', vec(WALL - 0.1, 0, from), vec(WALL + 0.1, 2.2, to));
  wall(-8, -WAY - 1);
  wall(-WAY + 1, WAY - 1);
  wall(WAY + 1, 8);
  block(world, 'terrace', vec(EDGE, 0, -6), vec(EDGE + 3, TOP, 6));
  for (let stair = 1; stair < 8; stair++) {
    const x = EDGE - 0.45 * stair;
    block(world, 'stair', vec(x, 0, -WAY - 2), vec(x + 0.45, TOP - 0.25 * stair, -WAY + 2));
  }
  for (const side of [-1, 1]) {
    const position = vec(WALL, 1.05, WAY + 0.47 * side);
    const leaf = world.spawn({
      name: 'door',
      kind: 'dynamic',
      position,
      shapes: [box(0.06, 2, 0.86)],
      mass: 20,
    });
    world.addJoint(leaf, null, {
      kind: 'hinge',
      axis: Y,
      anchor: vec(0, 0, 0.45 * side),
      motor: { targetPosition: 0, spring: { stiffness: 30, damping: 15 }, maxForce: 40 },
    });
  }
  world.spawn({ name: 'sliding door', kind: 'kinematic', position: doorAt(0), shapes: [box(0.1, 2.1, 2)] });
  world.spawn({ name: 'lift', kind: 'kinematic', position: liftAt(0), shapes: [box(3, TOP + 0.4, 4)] });
}

/** Keeps a car in its lane, and starts it again at the end of the road. */
function drive(world: World, car: Entity): void {
  const { position, rotation } = world.worldTransform(car);
  const heading = Math.sign(vec(0, 0, -1).applyQuaternion(rotation).z);
  driveTowards(world, car, vec(-LANE * heading, position.y, position.z + 6 * heading), TRAFFIC_SPEED, 0.3);
  if (position.z * heading > ROAD) world.setPosition(car, { ...position, z: -ROAD * heading });
}

/** `index` gives each its own line and pace. */
function followCircuit(world: World, person: Entity, index: number): void {
  const position = world.worldPosition(person);
  const way = waypoint(position, (index % 7) / 3 - 1)
    .sub(position)
    .setY(0);
  world.character(person).walk(way.setLength(1.5 + 0.15 * (index % 4)));
}

/** Where one heads follows from where it is. `line` runs from -1 to 1 across the way. */
function waypoint({ x, y, z }: Vec3, line: number) {
  // Along the terrace, and along the courtyard.
  if (x > EDGE + 0.4 && z > -WAY + 1) return vec(EDGE + 1.5 + 0.8 * line, 0, -WAY - 1);
  if (x < WALL - 0.7 && z < WAY - 0.6) return vec(WALL - 2.2 + 0.5 * line, 0, WAY + 1);
  // Out through the swing doors, and over to the lift.
  if (z > 0) return x < WALL + 0.7 ? vec(x + 1, 0, WAY + 0.3 * line) : vec(x + 2, 0, WAY + 1.4 * line);
  // Down the stairs, and back to the sliding door.
  return y > 0.1 ? vec(x - 2, 0, -WAY + line) : vec(x - 1.5, 0, -WAY + 0.4 + 0.2 * line);
}
