import { isSoftBody, type JointOptions, type ShapeId } from 'physics-web/full';
import { describe, expect, test } from 'vitest';
import { addFloor, at, ball, box, DOWN, expectNear, expectRefusal, G, open, run } from '../support/worlds.js';

function hanging(options: JointOptions) {
  const world = open('full');
  const load = world.spawn({ kind: 'dynamic', position: at(0, -1), mass: 10, shapes: [box()] });
  return { world, load, joint: world.joint(world.addJoint(load, null, options)) };
}

describe('joints', () => {
  const spring = { stiffness: 981, damping: 150 };

  test.each<[JointOptions, number]>([
    [{ kind: 'fixed' }, -1],
    [{ kind: 'ball', anchor: at(0, 1), cone: 1 }, -1],
    [{ kind: 'rope', length: 2, connectedAnchor: at() }, -2],
    [{ kind: 'rope', length: 2, range: { min: 0.5 }, connectedAnchor: at() }, -2],
    [{ kind: 'spring', restLength: 2, spring, connectedAnchor: at() }, -2.1],
    [{ kind: 'slider', axis: at(0, 1), range: { min: -0.5 } }, -1.5],
    [{ kind: 'slider', axis: at(0, 1), motor: { targetPosition: 0.5, spring } }, -0.6],
    [{ kind: 'generic', limits: [{ coordinate: 'offsetY', min: 0, spring }] }, -1.1],
  ])('a $kind joint holds 10 kg where it should, and bears their weight', (options, height) => {
    const { world, load, joint } = hanging(options);
    run(world, 240);
    expectNear(world.worldPosition(load), at(0, height), 0.01);
    expectNear(joint.state().force, at(0, 10 * G), 2);
    const hash = world.stateHash();
    joint.configure(joint.settings());
    expect(world.stateHash()).toBe(hash);
  });

  test('a motor turns a hinge to its limit, and a gear passes that on', () => {
    const { world, load, joint } = hanging({ kind: 'hinge', axis: at(0, 1) });
    const wheel = world.spawn({ kind: 'dynamic', position: at(3), mass: 10, shapes: [box()] });
    const axle = world.joint(world.addJoint(wheel, null, { kind: 'hinge', axis: at(0, 1) }));
    world.addJoint(load, wheel, { kind: 'gear', axis: at(0, 1), ratio: 3 });
    joint.setMotor({ targetVelocity: 1, maxForce: 100 });
    joint.setLimit({ min: 0, max: 1.5 });
    run(world, 150);
    expect([joint.angle, axle.angle]).toEqual([expect.closeTo(1.5, 1), expect.closeTo(-0.5, 1)]);
    expect([world.joints().length, world.jointsOf(wheel).length]).toEqual([3, 2]);
    expectRefusal(() => joint.setMotor({ targetPosition: 0 }), 'invalidValue', 'motor.spring is undefined');
    const [motor] = joint.settings().motors;
    expectRefusal(
      () => joint.setMotor({ ...motor, targetPosition: 1 }),
      'invalidValue',
      'motor.spring is null',
    );
    expectRefusal(() => joint.configure({ kind: 'rope' }), 'invalidValue', 'own kind');
    world.destroy(load);
    expectRefusal(() => joint.angle, 'staleHandle', `JointId ${joint.id}`);
  });

  test('a joint breaks under its load, and says so', () => {
    const { world, load, joint } = hanging({ kind: 'fixed', breakForce: 50 });
    world.step();
    const force = { y: expect.closeTo(10 * G, 0) as unknown };
    expect([...world.bodyEvents()]).toMatchObject([
      { kind: 'jointBroke', entity: load, joint: joint.id, force },
    ]);
    expect(joint.state()).toMatchObject({ isBroken: true, entity: load, connected: null });
  });
});

describe('vehicles', () => {
  test('a trike speeds up and brakes as it is told, with its wheels on the ground', () => {
    const world = open('full');
    const floor = addFloor(world);
    const wheels = [at(0, 0, -1.2), at(-0.7, 0, 0.6), at(0.7, 0, 0.6)].map((position) => ({
      position,
      radius: 0.3,
    }));
    const chassis = { mass: 150, shapes: [box(1, 0.3, 2)] };
    const trike = world.vehicle(
      world.spawnVehicle({ position: at(0, 0.5), chassis, wheels, acceleration: 2, rollingResistance: 0 }),
    );
    run(world, 60);
    trike.setInput({ throttle: 1 });
    run(world, 60);
    expect(trike.speed).toBeCloseTo(2, 1);
    expect(trike.state().wheels.map(({ contact }) => contact?.entity)).toEqual([floor, floor, floor]);
    expect(trike.wheelPoses()[8]).toBeCloseTo(0.3, 2);
    trike.setInput({ throttle: 0, brake: 1 });
    run(world, 60);
    expect(trike.speed).toBeCloseTo(0, 1);
  });

  test.each(['car', 'tank', 'motorbike'] as const)(
    'a %s with gears drives along -Z, and reads back whole',
    (preset) => {
      const world = open('full');
      addFloor(world);
      const gearbox = { ratios: [3, 2], finalDrive: 3, isAutomatic: false };
      const driveTrain = {
        torqueCurve: [
          [1000, 200],
          [6000, 200],
        ],
        gearbox,
      } as const;
      const vehicle = world.vehicle(
        world.spawnVehicle({ preset, position: at(0, 0.8), driveTrain, tyres: [{}] }),
      );
      vehicle.setGear(2);
      vehicle.setInput({ throttle: 0.5 });
      run(world, 120);
      expect(vehicle.state().gear).toBe(2);
      expect(world.worldPosition(vehicle.entity).z).toBeLessThan(0);
      const settings = vehicle.settings();
      expect(settings.wheels.every(({ tyre }) => tyre === 0)).toBe(true);
      expect(world.vehicle(world.spawnVehicle({ ...settings })).settings()).toEqual(settings);
    },
  );
});

test('a ragdoll takes its pose, weighs its mass, and falls when it goes limp', () => {
  const world = open('full');
  addFloor(world);
  const guard = world.ragdoll(world.spawnRagdoll({ humanoid: { height: 1.8, mass: 75 }, mode: 'animated' }));
  const pose = guard.targetPose().map((value, index) => value + (index % 7 === 0 ? 0.01 : 0));
  guard.setTargetPose(pose);
  world.step();
  expect([...guard.pose()]).toEqual([...pose].map((value) => expect.closeTo(value, 4) as unknown));
  guard.setMode('simulated');
  expect(guard.state().bones.reduce((sum, bone) => sum + world.collider(bone).mass, 0)).toBeCloseTo(75, 2);
  const head = guard.bone('head') ?? guard.entity;
  world.collider(head).applyImpulse(at(0, 0, 30));
  run(world, 180);
  expect(world.worldPosition(head).y).toBeLessThan(0.4);
  expectRefusal(() => guard.setBoneStrength('tail', 1), 'invalidValue', 'left_forearm');
});

describe('soft bodies', () => {
  test('a pinned rope hangs straight down, and falls when it is let go', () => {
    const world = open('full');
    const options = {
      type: 'rope',
      from: at(),
      to: at(1),
      segments: 4,
      pins: [0],
      linearDamping: 3,
    } as const;
    const rope = world.softBody(world.spawnSoftBody({ ...options, position: at(0, 5) }));
    run(world, 400);
    expect([...rope.positions().subarray(12)]).toEqual(
      [0, 4, 0].map((value) => expect.closeTo(value, 1) as unknown),
    );
    expect([rope.particleCount, rope.nearestParticle(at()), [...rope.mesh().segments]]).toEqual([
      5,
      4,
      [0, 1, 1, 2, 2, 3, 3, 4],
    ]);
    expect(rope.release(0)).toBe(true);
    run(world, 60);
    expect(rope.state().bounds.max.y).toBeLessThan(4);
  });

  test('a ray finds cloth only when asked to', () => {
    const world = open('full');
    const sheet = world.spawnSoftBody({
      type: 'clothGrid',
      size: { x: 2, y: 2 },
      columns: 3,
      rows: 3,
      particleRadius: 0.125,
    });
    const hit = world.raycast(at(0.2, 1, 0.3), DOWN, 9, { softBodies: true });
    expect([world.raycast(at(0.2, 1, 0.3), DOWN), hit?.entity]).toEqual([null, sheet]);
    expect(hit?.distance).toBeCloseTo(0.875);
    const [solid] = world.collider(world.spawn({ shapes: [ball()] })).shapes();
    expect([hit?.shape, solid].map((shape) => isSoftBody(shape as ShapeId))).toEqual([true, false]);
    expectRefusal(() => world.shape(hit?.shape as ShapeId), 'invalidValue', 'the id of a shape');
  });

  test('an impulse moves a jelly by its mass', () => {
    const world = open('full', { gravity: at() });
    const jelly = world.softBody(world.spawnSoftBody({ type: 'cuboid', size: at(1, 2, 1), divisions: 2 }));
    jelly.configure({ mass: 4 });
    jelly.applyImpulse(at(8));
    expect(jelly.state().volume).toBeCloseTo(2);
    expectNear(jelly.state().linearVelocity, at(2));
    expect(jelly.velocities()[0]).toBeCloseTo(2);
  });
});
