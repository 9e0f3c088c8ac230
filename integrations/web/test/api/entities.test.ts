import { describe, expect, test } from 'vitest';
import { aboutY, at, ball, BOTH, expectNear, expectRefusal, open, run, untyped } from '../support/worlds.js';

describe.each(BOTH)('entities on %s', (module) => {
  test('a child follows the pose and the scale of its parent, and goes with it', () => {
    const world = open(module);
    const parent = world.createEntity({
      position: at(1, 2, 3),
      rotation: aboutY(Math.PI / 2),
      scale: at(2, 2, 2),
    });
    const child = world.spawn({
      position: at(1),
      name: 'Käse 🧀',
      userData: 2 ** 53 - 1,
      shapes: [ball()],
    });
    world.setParent(child, parent);
    expectNear(world.worldPosition(child), at(1, 2, 1));
    expect(world.worldRotation(child).y).toBeCloseTo(Math.SQRT1_2);
    expectNear(world.collider(child).bounds()?.max, at(2, 3, 2));
    expect([world.parent(child), world.children(parent)]).toEqual([parent, [child]]);
    expect([world.findEntity('Käse 🧀'), world.userData(child)]).toEqual([child, 2 ** 53 - 1]);

    world.setEnabled(parent, false);
    expect([world.isEnabled(child), world.isActive(child)]).toEqual([true, false]);
    world.setParentInPlace(child, null);
    expectNear(world.transform(child).position, at(1, 2, 1));
    world.setParent(child, parent);
    world.destroy(parent);
    expect([world.isAlive(child), world.entityCount, world.entities()]).toEqual([false, 0, []]);
  });

  test('a handle stays stale however often its slot is used again', () => {
    const world = open(module);
    const handles = Array.from({ length: 5000 }, () => {
      const entity = world.createEntity();
      world.destroy(entity);
      return entity;
    });
    const live = world.createEntity();
    expect(new Set([...handles, live]).size).toBe(5001);
    expect(handles.some((entity) => world.isAlive(entity))).toBe(false);
    expect(world.poses([live])).toEqual(Float32Array.of(0, 0, 0, 0, 0, 0, 1));
    const [stale = live] = handles.slice(-1);
    expectRefusal(() => world.collider(stale), 'staleHandle', `Entity ${stale} is stale`);
  });

  test('setTransform keeps what it is not given', () => {
    const world = open(module);
    const entity = world.createEntity({ position: at(1), scale: at(2, 3, 4) });
    world.setTransform(entity, { position: at(5) });
    expect(world.transform(entity)).toEqual({ position: at(5), rotation: aboutY(0), scale: at(2, 3, 4) });
  });

  test("poses cross in columns, into the game's own array", () => {
    const world = open(module);
    const entities = Float64Array.from({ length: 3 }, () =>
      world.spawn({ kind: 'kinematic', shapes: [ball()] }),
    );
    world.setPositions(entities, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    world.setWorldPoses(entities.subarray(2), Float32Array.of(0, 0, -1, 0, 1, 0, 0));
    const into = new Float32Array(22).fill(42);
    expect(world.poses(entities, into)).toBe(into);
    expect([...into]).toEqual([1, 2, 3, 0, 0, 0, 1, 4, 5, 6, 0, 0, 0, 1, 0, 0, -1, 0, 1, 0, 0, 42]);

    expectRefusal(
      () => world.setPositions(entities, [0, 0, 0, 0, 0, 0, NaN, 0, 0]),
      'invalidValue',
      'entry 2',
    );
    expectRefusal(() => world.setPositions(entities, [0, 0, 0]), 'invalidValue', '3 numbers for each of 3');
    expectRefusal(() => world.poses(entities, new Float32Array(20)), 'invalidValue', 'at least 21');
    expectRefusal(() => world.poses(untyped(Uint32Array.from(entities))), 'invalidValue', 'Float64Array');
    expectRefusal(() => world.poses(new Float64Array(1)), 'invalidValue', 'entities[0] is 0');
    expect(world.poses(entities)).toEqual(into.subarray(0, 21));
  });

  test('update runs the steps that are due, and blends what is drawn by the rest', () => {
    const world = open(module, { stepLength: 0.125, maxSteps: 3 });
    const mover = world.spawn({ kind: 'kinematic', linearVelocity: at(8), shapes: [ball()] });
    const lengths: number[] = [];
    expect(world.update(0.3125, (length) => lengths.push(length))).toEqual({ steps: 2, droppedTime: 0 });
    expect([lengths, world.interpolationFactor, world.movedEntities()]).toEqual([
      [0.125, 0.125],
      0.5,
      [mover],
    ]);
    expect([world.interpolatedTransform(mover).position.x, world.interpolatedPoses([mover])[0]]).toEqual([
      1.5, 1.5,
    ]);
    expect(world.update(0.5)).toEqual({ steps: 3, droppedTime: 0.125 });
  });

  test('moveTo arrives in one step, and keeps the rotation unless given one', () => {
    const world = open(module);
    const lift = world.spawn({ kind: 'kinematic', rotation: aboutY(1), shapes: [ball()] });
    world.collider(lift).moveTo(at(0, 1));
    run(world, 2);
    expectNear(world.worldPosition(lift), at(0, 1));
    expect(world.worldRotation(lift).w).toBeCloseTo(Math.cos(0.5));
    world.shiftOrigin(at(0, 100));
    expectNear(world.worldPosition(lift), at(0, -99));
  });

  test('answers are right after the memory has grown', () => {
    const world = open(module);
    const entity = world.createEntity({ position: at(1, 2, 3) });
    expect(world.worldPosition(entity)).toEqual(at(1, 2, 3));
    const heights = new Float32Array(2049 ** 2);
    world.spawn({ shapes: [{ type: 'heightField', columns: 2049, rows: 2049, heights, size: at(1, 1, 1) }] });
    expect(world.worldPosition(entity)).toEqual(at(1, 2, 3));
  });
});
