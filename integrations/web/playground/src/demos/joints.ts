// One of each kind of joint, in a row under a beam.

import type { ColliderOptions, Entity, ShapeOptions, World } from 'physics-web/full';
import type { Demo } from './demo.js';
import { range, turn, vec, X, Z } from './math.js';
import { box, ground } from './parts.js';

/** The height of the beam's underside, in metres. */
const BEAM = 4;
/** Of the pendulum and of the rope, in metres. */
const LENGTH = 2;

const BALL: ShapeOptions = { type: 'sphere', radius: 0.25 };
const BLOCK = box(0.5, 0.5, 0.5);

function body(...shapes: ShapeOptions[]): ColliderOptions {
  return { kind: 'dynamic', shapes, mass: 5, angularDamping: 0 };
}

export const joints: Demo = {
  name: 'joints',
  title: 'Joints',
  about: 'A pendulum, chain, windmill, slider, spring, rope and a weld that breaks',
  needsDynamics: true,
  camera: { position: vec(2.5, 4, 13), target: vec(0.2, 2, 0) },

  build(world) {
    ground(world, 24);
    world.spawn({ name: 'beam', position: vec(0, BEAM + 0.1, 0), shapes: [box(15, 0.2, 0.2)] });
    pendulum(world);
    chain(world);

    const sails = body(box(2, 0.2, 0.05), box(0.2, 2, 0.05));
    const windmill = world.spawn({ name: 'windmill', position: vec(-1.3, 2.7, 0), ...sails });
    world.addJoint(windmill, null, { kind: 'hinge', axis: Z, motor: { targetVelocity: 1.5, maxForce: 200 } });

    const slider = world.spawn({ name: 'slider', position: vec(0.5, 3.5, 0), ...body(BLOCK) });
    world.addJoint(slider, null, { kind: 'slider', axis: vec(0.6, -0.8, 0), range: { min: 0, max: 1.5 } });

    const spring = world.spawn({ name: 'spring', position: vec(2.8, BEAM - 1.2, 0), ...body(BLOCK) });
    world.addJoint(spring, null, {
      kind: 'spring',
      restLength: 1.5,
      spring: { frequency: 1, dampingRatio: 0 },
      connectedAnchor: vec(2.8, BEAM, 0),
    });

    const rope = world.spawn({ name: 'rope', position: vec(4.7, BEAM - 0.4, 1), ...body(BALL) });
    world.addJoint(rope, null, { kind: 'rope', length: LENGTH, connectedAnchor: vec(4.7, BEAM, 0) });

    // The weld carries the shelf's 49 N, but not the blow of the weight that falls on it.
    const shelf = world.spawn({ name: 'shelf', position: vec(6.6, 1.5, 0), ...body(box(1, 0.1, 1)) });
    world.addJoint(shelf, null, { kind: 'fixed', breakForce: 500 });
    world.spawn({ name: 'weight', position: vec(6.6, 3.5, 0), ...body(BLOCK), mass: 20 });
  },
};

function pendulum(world: World): void {
  const rotation = turn(Z, 0.3);
  const position = vec(0, -LENGTH, 0)
    .applyQuaternion(rotation)
    .add(vec(-6.3, BEAM, 0));
  const rod: ShapeOptions = {
    type: 'capsule',
    radius: 0.02,
    segmentLength: LENGTH - 0.1,
    position: vec(0, LENGTH / 2, 0),
    density: 0,
  };
  const bob = world.spawn({ name: 'pendulum', position, rotation, ...body(BALL, rod) });
  world.addJoint(bob, null, { kind: 'hinge', axis: Z, anchor: vec(0, LENGTH, 0) });
}

/** Six links on ball joints, let go at a slant. */
function chain(world: World): void {
  const [top, rotation, pitch] = [vec(-4, BEAM, 0), turn(X, 0.7), 0.45];
  let above: Entity | null = null;
  for (const index of range(6)) {
    const middle = vec(0, -pitch * (index + 0.5), 0);
    const link = world.spawn({
      name: `link ${index + 1}`,
      position: middle.applyQuaternion(rotation).add(top),
      rotation,
      ...body({ type: 'capsule', radius: 0.07, segmentLength: 0.28 }),
    });
    world.addJoint(link, above, { kind: 'ball', anchor: vec(0, pitch / 2, 0) });
    above = link;
  }
}
