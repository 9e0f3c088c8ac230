// Crates ride two belts through one-way gates. Beside them a motor works a lift through two gears and a rack, against
// a counterweight on a pulley.

import type { ColliderOptions, Entity, ShapeOptions, World } from 'physics-web/full';
import type { Vector3 } from 'three';
import type { Demo } from './demo.js';
import { range, turn, vec, X, Y, Z } from './math.js';
import { box, ground, named } from './parts.js';

const CRATES = 6;
/** In m/s. */
const BELT_SPEED = 1.5;
/** Where a crate starts again once it has left the lower belt. */
const HOPPER = vec(-7.5, 3.4, 1.5);
/** A gear's radius for each of its teeth, in metres. */
const MODULE = 0.05;
const PINION_TEETH = 10;
const WHEEL_TEETH = 24;
/** The middle of the large gear. */
const AXLE = vec(3, 3.2, -1);
/** Of the motor, in rad/s, and the steps after which it reverses. */
const MOTOR_SPEED = 1.5;
const STROKE = 150;

export const factory: Demo = {
  name: 'factory',
  title: 'Factory',
  about: 'Belts, one-way gates, and a lift worked by gears and a pulley',
  needsDynamics: true,
  camera: { position: vec(3, 6, 15.5), target: vec(0.2, 3, 0) },

  build(world) {
    ground(world, 22);
    // The upper belt runs to the right and drops its crates on the lower, which runs back.
    belt(world, 'upper', vec(-5, 2.4, HOPPER.z), 6, 1);
    belt(world, 'lower', vec(-3.5, 0.7, HOPPER.z), 8, -1);
    for (const index of range(CRATES)) {
      const position =
        index < 4 ? vec(HOPPER.x + 1.6 * index, 2.8, HOPPER.z) : vec(7 - 2.4 * index, 1.1, HOPPER.z);
      world.spawn({
        name: `crate ${index + 1}`,
        kind: 'dynamic',
        position,
        shapes: [box(0.5, 0.5, 0.5)],
        mass: 15,
      });
    }
    hoist(world);
  },

  rules(world) {
    const targetVelocity = Math.floor(world.stepCount / STROKE) % 2 === 0 ? -MOTOR_SPEED : MOTOR_SPEED;
    // The pinion's first joint is its hinge.
    const [hinge] = world.jointsOf(named(world, 'pinion'));
    if (hinge) world.joint(hinge).setMotor({ targetVelocity, maxForce: 2000 });

    for (const index of range(CRATES)) {
      const crate = named(world, `crate ${index + 1}`);
      if (world.worldPosition(crate).y >= 0.5) continue;
      world.setWorldPose(crate, { position: HOPPER, rotation: turn(Y, 0) });
      world.collider(crate).setLinearVelocity(vec(0, 0, 0));
      world.collider(crate).setAngularVelocity(vec(0, 0, 0));
    }
  },
};

/** `way` is 1 for a belt that runs along X, and -1 for one that runs against it. */
function belt(world: World, name: string, position: Vector3, length: number, way: number): void {
  const band = box(length, 0.2, 1.4, { surfaceVelocity: { linear: vec(way * BELT_SPEED, 0, 0) } });
  const legs = [-1, 1].map((end) =>
    box(0.15, position.y, 0.15, { position: vec(end * (length / 2 - 0.3), -position.y / 2, -0.9) }),
  );
  world.spawn({ name: `${name} belt`, position, shapes: [band, ...legs] });
  const gate = box(0.08, 0.9, 1.4, { position: vec(0, 0.55, 0), oneWay: vec(way, 0, 0) });
  world.spawn({ name: `${name} gate`, position, shapes: [gate] });
}

/** A wheel about Z, with its first tooth at `phase` radians from X. The teeth are for show: the joints do the work. */
function gear(count: number, phase: number): ColliderOptions {
  const radius = MODULE * count;
  const teeth = range(count).map((index) => {
    const rotation = turn(Z, phase + (2 * Math.PI * index) / count);
    return box(0.2, 0.12, 0.2, { position: vec(radius, 0, 0).applyQuaternion(rotation), rotation });
  });
  const disc: ShapeOptions = {
    type: 'cylinder',
    radius: radius - 0.1,
    height: 0.2,
    rotation: turn(X, Math.PI / 2),
  };
  return { shapes: [disc, ...teeth], mass: 40 * radius * radius };
}

function hoist(world: World): void {
  // Places are relative to the axle.
  const [small, large] = [MODULE * PINION_TEETH, MODULE * WHEEL_TEETH];
  const [rackX, weightX, top] = [large + 0.2, large + 3.2, 4];
  const put = (name: string, offset: Vector3, options: ColliderOptions): Entity =>
    world.spawn({ name, kind: 'dynamic', position: offset.add(AXLE), ...options });

  const post = (x: number, height: number) =>
    box(0.2, height, 0.2, { position: vec(x, height / 2 - AXLE.y, -0.5) });
  const beam = box(weightX - rackX + 1.2, 0.2, 0.8, {
    position: vec((rackX + weightX) / 2 + 0.3, top + 0.1, -0.2),
  });
  const posts = [post(0, AXLE.y), post(-small - large, AXLE.y), post(weightX + 0.7, AXLE.y + top)];
  world.spawn({ name: 'frame', position: AXLE, shapes: [...posts, beam] });

  const pinion = put('pinion', vec(-small - large, 0, 0), gear(PINION_TEETH, Math.PI / PINION_TEETH));
  const wheel = put('wheel', vec(0, 0, 0), gear(WHEEL_TEETH, 0));
  const rack = box(0.2, 3.4, 0.2, { position: vec(0, -1, 0) });
  const deck = box(1.6, 0.12, 1.4, { position: vec(0.7, -2.76, 0.4) });
  const teeth = range(10).map((index) =>
    box(0.2, 0.12, 0.2, { position: vec(-0.2, 2 * Math.PI * MODULE * (index - 7.5), 0) }),
  );
  const lift = put('lift', vec(rackX, 0, 0), { shapes: [rack, deck, ...teeth], mass: 60 });
  put('barrel', vec(rackX + 0.9, -2.25, 0.5), {
    shapes: [{ type: 'cylinder', radius: 0.35, height: 0.9 }],
    mass: 80,
  });
  const weight = put('counterweight', vec(weightX, 2, 0), { shapes: [box(0.6, 0.9, 0.5)], mass: 120 });

  world.addJoint(pinion, null, { kind: 'hinge', axis: Z });
  world.addJoint(wheel, null, { kind: 'hinge', axis: Z });
  world.addJoint(lift, null, { kind: 'slider', axis: Y });
  world.addJoint(pinion, wheel, { kind: 'gear', axis: Z, ratio: WHEEL_TEETH / PINION_TEETH });
  world.addJoint(wheel, lift, { kind: 'rackAndPinion', axis: Z, connectedAxis: Y, ratio: large });
  world.addJoint(lift, weight, {
    kind: 'pulley',
    pulleys: [vec(rackX, top, 0).add(AXLE), vec(weightX, top, 0).add(AXLE)],
    anchor: vec(0, 0.7, 0),
    connectedAnchor: vec(0, 0.45, 0),
  });
}
