import { layers, type ShapeId } from 'physics-web/full';
import { expect, test } from 'vitest';
import { addFloor, at, ball, box, expectNear, expectRefusal, G, open, run } from '../support/worlds.js';

function floating(options = {}) {
  const world = open('full', { gravity: at() });
  const body = world.collider(
    world.spawn({ kind: 'dynamic', mass: 6, angularDamping: 0, shapes: [box()], ...options }),
  );
  return { world, body };
}

test('mass comes from the shapes unless it is given', () => {
  const { body } = floating({
    mass: null,
    position: at(5),
    shapes: [{ ...box(1, 2, 3), position: at(0, 1), density: 2 }],
  });
  expect(body.mass).toBeCloseTo(12);
  expectNear(body.massProperties().worldCenterOfMass, at(5, 1));
  body.setMass({ centerOfMass: at(), inertia: at(1, 2, 3) });
  body.setMass(4);
  expect(body.massProperties()).toMatchObject({ mass: 4, centerOfMass: at(), inertia: at(1, 2, 3) });
  body.setMass(Infinity);
  body.applyImpulse(at(9));
  expectNear(body.linearVelocity(), at());
});

// A unit cube of 6 kg has a moment of 1 kg m².
test.each<[string, (body: ReturnType<typeof floating>['body']) => void, number, number]>([
  ['a force', (body) => body.applyForce(at(360)), 1, 0],
  ['a force at a point', (body) => body.applyForce(at(360), at(0, 0, 0.5)), 1, 3],
  ['a torque', (body) => body.applyTorque(at(0, 60)), 0, 1],
  ['an impulse', (body) => body.applyImpulse(at(12)), 2, 0],
  ['an impulse at a point', (body) => body.applyImpulse(at(6), at(0, 0, 0.5)), 1, 3],
  ['a torque impulse', (body) => body.applyTorqueImpulse(at(0, 2)), 0, 2],
  ['a constant force', (body) => body.setConstantForce(at(6)), 1, 0],
  ['a constant torque', (body) => body.setConstantTorque(at(0, 1)), 0, 1],
])("%s obeys Newton's law", (_, push, speed, spin) => {
  const { world, body } = floating();
  push(body);
  run(world, 60);
  expectNear(body.linearVelocity(), at(speed), 0.01);
  expectNear(body.angularVelocity(), at(0, spin), 0.01);
});

test('settings lock, damp and limit a body', () => {
  const { world, body } = floating({ locks: { linear: { y: true } }, maxAngularSpeed: 2 });
  body.configure({ linearDamping: 1 });
  expect(body.settings()).toMatchObject({
    linearDamping: 1,
    locks: { linear: { x: false, y: true, z: false } },
  });
  body.applyImpulse(at(60, 60));
  body.applyTorqueImpulse(at(0, 9));
  run(world, 60);
  expectNear(body.linearVelocity(), at(10 / Math.E), 0.05);
  expectNear(body.angularVelocity(), at(0, 2));
});

test('the floor bears the weight of a box', () => {
  const world = open('full');
  addFloor(world);
  const body = world.collider(
    world.spawn({ kind: 'dynamic', position: at(0, 0.5), mass: 10, sleep: null, shapes: [box()] }),
  );
  run(world, 60);
  const [touch] = body.contacts();
  const points = world.contactPoints(touch?.other.shape as ShapeId, touch?.own.shape as ShapeId);
  expect(points.reduce((sum, { impulse, normal }) => sum + impulse * normal.y, 0)).toBeCloseTo(
    (10 * G) / 60,
    1,
  );
  expect(world.statistics()).toMatchObject({ colliders: 2, bodies: 1, awakeBodies: 1, contactPairs: 1 });
});

test('a body is dragged to its target', () => {
  const { world, body } = floating();
  expectRefusal(() => body.drag(at()), 'refused', 'grab it first');
  body.grab(at(0.5));
  body.drag(at(3, 2, 1));
  run(world, 180);
  expectNear(body.grabPoint(), at(3, 2, 1), 0.02);
  expect([body.release(), body.grabPoint()]).toEqual([true, null]);
});

test('an explosion fades with distance, and a wall shelters', () => {
  const { world, body } = floating({ position: at(2), shapes: [ball(0.001)] });
  world.spawn({ kind: 'dynamic', position: at(-2), shapes: [ball()] });
  world.spawn({ position: at(-1), shapes: [box(0.1, 5, 5)] });
  expect(world.explode({ center: at(), radius: 4, impulse: 24, blockers: layers(0) })).toEqual([body.entity]);
  expectNear(body.linearVelocity(), at(2), 0.01);
});

test('fragments add up to the whole, and a blow breaks them apart', () => {
  const world = open('full', { gravity: at() });
  const pane = world.spawn({ shapes: world.fragments({ ...box(0.1, 2, 2), density: 500 }, 8, 3) });
  world.collider(pane).setDestructible({ impulse: 5 });
  world.spawn({ kind: 'dynamic', position: at(-1), linearVelocity: at(10), shapes: [ball(0.2)] });
  world.update(8 / 60);
  const events = [...world.bodyEvents()];
  const pieces = events.filter((event) => event.kind === 'brokeOff' && event.from === pane);
  expect([events[0]?.kind, pieces.length]).toEqual(['shattered', 8]);
  expect(pieces.reduce((sum, { entity }) => sum + world.collider(entity).mass, 0)).toBeCloseTo(200, 1);
});

test('a mesh is cut into hulls that cover it', () => {
  const world = open('full');
  const vertices = [at(), at(2), at(0, 2), at(0, 0, 2)];
  const mesh = { type: 'triangleMesh', vertices, indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] } as const;
  world.spawn({ shapes: world.decompose(mesh, { maxParts: 2, detail: 1 / 8 }) });
  expect([world.overlapPoint(at(0.4, 0.4, 0.4)).length > 0, world.overlapPoint(at(2, 2, 2))]).toEqual([
    true,
    [],
  ]);
});

test('a raft floats by its density, and zones have their own gravity and wind', () => {
  const world = open('full');
  const lake = world.spawn({ position: at(0, -5), shapes: [{ ...box(50, 10, 50), isTrigger: true }] });
  world.setWater(lake, { density: 2000 });
  const raft = world.spawn({ kind: 'dynamic', shapes: [{ ...box(2, 0.5, 2), density: 500 }] });
  run(world, 400);
  expect(world.submersion(raft)?.fraction).toBeCloseTo(0.25, 2);
  expect([
    world.waterAt(at(9, -2))?.depth,
    world.waterAt(at(9, 2)),
    world.waterBelow(at(9, 2), 3)?.entity,
  ]).toEqual([2, null, lake]);

  const planet = world.spawn({ position: at(0, 200), shapes: [{ ...ball(100), isTrigger: true }] });
  world.setGravityZone(planet, { towards: at(), strength: 8, falloffRadius: 20 });
  world.setWind(planet, { velocity: at(0, 0, 3) });
  expectNear(world.gravityAt(at(40, 200)), at(-2));
  expectNear(world.windAt(at(40, 200)), at(0, 0, 3));
  expect(world.volume(planet)).toMatchObject({ water: null, gravityZone: { towards: at(), strength: 8 } });
  world.setWater(lake, null);
  expect(world.volumes()).toEqual([planet]);
});
