import type { Entity, World } from 'physics-web/lite';
import { describe, expect, test } from 'vitest';
import { at, ball, BOTH, expectRefusal, MODULES, open, untyped } from '../support/worlds.js';

type Call = (world: World, entity: Entity) => unknown;
const withShape =
  (shape: object): Call =>
  (world) =>
    world.spawn({ shapes: [ball(), untyped(shape)] });

function transferred(): Float32Array {
  const array = new Float32Array(6);
  structuredClone(array, { transfer: [array.buffer] });
  return array;
}

describe.each(BOTH)('errors on %s', (module) => {
  test.each<[string, Call]>([
    ['entity is undefined, but must be an entity', (world) => world.destroy(untyped(undefined))],
    ['entity is 0, but', (world) => world.destroy(untyped(0))],
    ['entity is 1, but', (world) => world.destroy(untyped(1))],
    ['but must be an entity', (world, entity) => world.destroy(untyped(world.collider(entity).shapes()[0]))],
    ['but must be the id of a shape', (world, entity) => world.shape(untyped(entity))],
    [
      'position is an array of 3, but must be a vector {x, y, z}',
      (world, it) => world.setPosition(it, untyped([1, 2, 3])),
    ],
    [
      'position.z is undefined, but must be a number',
      (world, it) => world.setPosition(it, untyped({ x: 1, y: 2 })),
    ],
    ['position.x is "1", but', (world, it) => world.setPosition(it, untyped({ x: '1', y: 2, z: 3 }))],
    ['NaN', (world, entity) => world.setPosition(entity, at(NaN))],
    ['must be a quaternion', (world, entity) => world.setRotation(entity, untyped(at()))],
    ['dt is undefined', (world) => world.update(untyped(undefined))],
    ['dt is -1', (world) => world.update(-1)],
    ['options is null, but must be an object', (world) => world.spawn(untyped(null))],
    ['a key of options is "shape", but must be one of', (world) => world.spawn(untyped({ shape: ball() }))],
    [
      'options.kind is "rigid", but must be one of "static", ',
      (world) => world.spawn({ kind: untyped('rigid') }),
    ],
    ['options.kind is undefined', (world) => world.spawn({ mass: 3, shapes: [ball()] })],
    ['options.userData is -1, but must be a whole number', (world) => world.spawn({ userData: -1 })],
    ['options.shapes[1].type is "box"', withShape({ type: 'box' })],
    ['options.shapes[1].radius is undefined', withShape({ type: 'sphere', raduis: 1 })],
    ['options.shapes[1].filter.mask is 0.5', withShape({ ...ball(), filter: { mask: 0.5 } })],
    ['radius is -1', withShape(ball(-1))],
    [
      'vertices is an array of 2, but must be three numbers',
      withShape({ type: 'triangleMesh', vertices: [0, 0] }),
    ],
    ['indices[2] is -1', withShape({ type: 'triangleMesh', vertices: [at()], indices: [0, 0, -1] })],
    ['must be at most', withShape({ type: 'convexHull', points: new Array(2 ** 31) })],
    [
      'friction is 0, but must be left out',
      withShape({ ...ball(), material: { friction: 0, staticFriction: 1, dynamicFriction: 1 } }),
    ],
    ['must be unscaled', (world) => world.overlapShape(ball(), untyped({ scale: at(2, 2, 2) }))],
    [
      'is a promise',
      (world) => world.raycast(at(), at(1), 9, { predicate: untyped(() => Promise.resolve(false)) }),
    ],
    ['joint is "x"', (world) => world.hasJoint(untyped('x'))],
    ['rays has been transferred', (world) => world.raycastBatch(transferred())],
    ['stepHeight is -1', (world) => world.spawnCharacter({ stepHeight: -1 })],
    ['maxDistance is NaN', (world) => world.raycast(at(), at(1), NaN)],
    ['maxDistance is an object', (world) => world.raycast(at(), at(1), untyped({ mask: 1 }))],
    ['filter.skip is', (world, entity) => world.raycast(at(), at(1), 9, { skip: untyped(entity) })],
  ])('%s', (message, call) => {
    const world = open(module);
    const entity = world.spawn({ shapes: [ball()] });
    const hash = world.stateHash();
    expectRefusal(() => call(world, entity), 'invalidValue', message);
    expect(world.stateHash()).toBe(hash);
  });

  test('the options of a world are checked', () => {
    expectRefusal(() => MODULES[module].createWorld(untyped({ gravty: at() })), 'invalidValue', '"gravty"');
    expectRefusal(() => MODULES[module].createWorld({ stepLength: 0 }), 'invalidValue', 'step length');
  });

  test('a getter that throws, or frees the world, does no harm', () => {
    const world = open(module);
    const withGetter = (get: () => unknown) => ({ position: Object.defineProperty(at(), 'y', { get }) });
    // An exception that unwound the module would leave a little of its stack behind each time.
    for (let round = 0; round < 10_000; round++) {
      expect(() => world.spawn(withGetter(() => JSON.parse('{')))).toThrow(SyntaxError);
    }
    expect(world.worldPosition(world.spawn(withGetter(() => world.entityCount + 4))).y).toBe(4);
    expectRefusal(() => world.spawn(withGetter(() => world.dispose())), 'busy', 'getter');
    expect(world.entityCount).toBe(1);
  });

  test('endless recursion through a predicate or a getter is refused', () => {
    const world = open(module);
    world.spawn({ shapes: [ball()] });
    const ask = (): boolean => world.raycastAny(at(), at(1), 9, { predicate: ask });
    const make = (): Entity =>
      world.spawn(Object.defineProperty({}, 'userData', { get: make, enumerable: true }));
    for (const call of [ask, make]) expectRefusal(call, 'busy', 'levels deep');
    world.step();
  });

  test('options may come from the getters of a class, or from a transform', () => {
    const world = open(module);
    class Pebble {
      readonly shapes = [ball()];
      get position() {
        return at(5 * this.shapes.length);
      }
    }
    const pebble = world.spawn(new (class extends Pebble {})());
    expect(world.overlapShape(ball(), world.worldTransform(pebble))).toMatchObject([{ entity: pebble }]);
    expect(world.worldPosition(pebble)).toEqual(at(5));
  });

  test('an answer that would fill the memory is refused', () => {
    const world = open(module);
    for (let count = 0; count < 2000; count++) world.spawn({ shapes: [ball()] });
    const poses = new Float32Array(7 * 1e6).map((_, index) => Number(index % 7 === 6));
    expectRefusal(() => world.overlapShapeBatch(ball(), poses), 'refused', 'more than 4194304 overlaps');
  });

  test('a disposed world and its views say so', () => {
    const world = open(module);
    const collider = world.collider(world.spawn({ shapes: [ball()] }));
    world.dispose();
    world.dispose();
    expect(world.isDisposed).toBe(true);
    for (const call of [() => world.step(), () => collider.kind, () => collider.mass, () => world.joints()]) {
      expectRefusal(call, 'disposed', 'disposed of');
    }
  });
});

test('lite says which import has what it lacks', () => {
  const world = open('lite');
  const entity = world.spawn({ shapes: [ball()] });
  const calls = [
    () => world.spawn({ kind: 'dynamic' }),
    () => world.addJoint(entity, null, { kind: 'fixed' }),
    () => world.collider(entity).applyImpulse(at()),
    () => world.spawnVehicle({ preset: 'car' }),
    () => world.importGltf(new Uint8Array()),
    () => world.snapshot().toBytes(),
    () => world.switchBackend('rapier'),
    () => MODULES.lite.createWorld({ backend: 'rapier' }),
  ];
  for (const call of calls) expectRefusal(call, 'unsupported', 'physics-web/full');
  expect([world.joints(), world.hasVehicle(entity)]).toEqual([[], false]);
});
