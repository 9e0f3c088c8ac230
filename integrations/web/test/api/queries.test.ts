import { type Entity, Hits, layers, type Vec3, type World } from 'physics-web/lite';
import { describe, expect, test } from 'vitest';
import { at, ball, BOTH, box, expectNear, expectRefusal, open, random, untyped } from '../support/worlds.js';

interface Ball {
  entity: Entity;
  center: Vec3;
  radius: number;
}

function scatter(world: World, next: () => number): Ball[] {
  return Array.from({ length: 60 }, () => {
    const [center, radius] = [at(20 * next(), 20 * next(), 20 * next()), 0.5 + next()];
    return { entity: world.spawn({ position: center, shapes: [ball(radius)] }), center, radius };
  });
}

/** By algebra: the balls that a sphere of radius `extra` meets on its way along +X, nearest first. */
function along(balls: Ball[], from: Vec3, extra: number) {
  const hits = balls.map(({ entity, center, radius }) => {
    const half = Math.sqrt((radius + extra) ** 2 - (center.y - from.y) ** 2 - (center.z - from.z) ** 2);
    return { entity, distance: center.x - half - from.x };
  });
  const met = hits.filter((hit) => hit.distance > 0).sort((a, b) => a.distance - b.distance);
  return met.map(({ entity, distance }) => ({ entity, distance: expect.closeTo(distance, 2) as unknown }));
}

describe.each(BOTH)('queries on %s', (module) => {
  test('rays and casts agree with algebra, singly and in batches', () => {
    const [world, next, way] = [open(module), random(1), at(2)];
    const balls = scatter(world, next);
    const starts = Array.from({ length: 100 }, () => at(-5, 20 * next(), 20 * next()));
    const rays = world.raycastBatch(starts.flatMap(({ x, y, z }) => [x, y, z, 2, 0, 0]));
    const casts = world.castShapeBatch(
      ball(0.5),
      starts.flatMap(({ x, y, z }) => [x, y, z, 0, 0, 0, 1, 2, 0, 0]),
    );
    starts.forEach((position, row) => {
      const [all, allCast] = [
        world.raycastAll(position, way),
        world.castShapeAll(ball(0.5), { position }, way),
      ];
      expect(all).toMatchObject(along(balls, position, 0));
      expect(allCast).toMatchObject(along(balls, position, 0.5));
      const [first = null, firstCast = null] = [all[0], allCast[0]];
      expect([world.raycast(position, way), rays.at(row)]).toEqual([first, first]);
      expect([world.castShape(ball(0.5), { position }, way), casts.at(row)]).toEqual([firstCast, firstCast]);
      expect(world.raycastAny(position, way)).toBe(first !== null);
      expect(world.castShapeAny(ball(0.5), { position }, way)).toBe(firstCast !== null);
      expect(rays.distance(row)).toBe(first?.distance ?? Infinity);
    });
    expect([...rays].filter(Boolean).length).toBeGreaterThan(20);
  });

  test('overlaps and nearest points agree with brute force', () => {
    const [world, next] = [open(module), random(2)];
    const balls = scatter(world, next);
    const points = Array.from({ length: 100 }, () => at(20 * next(), 20 * next(), 20 * next()));
    const batch = [
      ...world.overlapShapeBatch(
        ball(2),
        points.flatMap(({ x, y, z }) => [x, y, z, 0, 0, 0, 1]),
      ),
    ];
    const entities = (found: { entity: Entity }[]) => found.map(({ entity }) => entity);
    points.forEach((position, query) => {
      const gap = ({ center: { x, y, z }, radius }: Ball) =>
        Math.hypot(x - position.x, y - position.y, z - position.z) - radius;
      const within = (reach: number) => entities(balls.filter((it) => gap(it) < reach));
      expect(entities(world.overlapPoint(position))).toEqual(within(0));
      expect(entities(world.overlapShape(ball(2), { position }))).toEqual(within(2));
      expect(entities(batch.filter((row) => row.query === query))).toEqual(within(2));
      expect(world.closestPoint(position)?.distance).toBeCloseTo(Math.max(0, Math.min(...balls.map(gap))), 3);
    });
    expect(batch.length).toBeGreaterThan(20);
  });

  test('a hit has its point and normal, and a penetration its way out', () => {
    const world = open(module);
    const block = world.spawn({ shapes: [box(2)] });
    const hit = world.raycastBetween(at(5, 0.5), at(0, 0.5));
    expect(hit).toMatchObject({ entity: block, distance: 4, point: at(1, 0.5), triangle: null });
    expectNear(hit?.normal, at(1));
    expect(world.raycast(at(5), at(-1), 3.9)).toBeNull();
    expect(world.raycastEntity(block, { position: at(2) }, at(5), at(-1))?.distance).toBe(2);
    const [stuck] = world.penetrations(ball(), { position: at(0, 1.25) });
    expect(stuck?.depth).toBeCloseTo(0.25);
    expectNear(stuck?.direction, at(0, 1));
  });

  test('each part of a filter takes its shapes out', () => {
    const world = open(module);
    const trigger = world.spawn({ position: at(2), shapes: [{ ...ball(), isTrigger: true }] });
    const high = world.spawn({ position: at(4), shapes: [{ ...ball(), filter: { layers: layers(31) } }] });
    const child = world.spawn({ position: at(2), name: 'glass', shapes: [ball()] });
    world.setParent(child, high);
    const seen = (filter = {}) => world.raycastAll(at(), at(1), 9, filter).map(({ entity }) => entity);
    expect([seen(), seen({ triggers: 'include' }), seen({ triggers: 'only' })]).toEqual([
      [high, child],
      [trigger, high, child],
      [trigger],
    ]);
    expect([seen({ mask: layers(31) }), seen({ mask: 1 << 31 }), seen({ mask: layers() })]).toEqual([
      [high],
      [high],
      [],
    ]);
    expect([seen({ skip: [high] }), seen({ skipWithDescendants: [high] })]).toEqual([[child], []]);
    expect(
      world.raycast(at(), at(1), 9, { predicate: ({ entity }) => world.name(entity) === 'glass' })?.entity,
    ).toBe(child);
    expect(world.raycast(at(4.5), at(1), 9, { ignoreStartTouches: true })?.entity).toBe(child);
  });

  test('a predicate may ask but not edit, and what it throws comes through', () => {
    const world = open(module);
    const block = world.spawn({ shapes: [box()] });
    const cast = (predicate: () => unknown) =>
      world.raycast(at(3), at(-1), 9, { predicate: untyped(predicate) });
    expect(cast(() => world.raycast(at(0, 7), at(0, -1)))?.distance).toBe(2.5);
    expectRefusal(() => cast(() => world.destroy(block)), 'busy', 'predicate');
    expectRefusal(() => cast(() => world.dispose()), 'busy', 'predicate');
    expect(() => cast(() => JSON.parse('{'))).toThrow(SyntaxError);
    world.destroy(block);
  });

  test('a table of hits is filled anew, and left alone by a refusal', () => {
    const [world, hits] = [open(module), new Hits()];
    const block = world.spawn({ shapes: [box()] });
    world.raycastBatch([3, 0, 0, 1, 0, 0, 3, 0, 0, -1, 0, 0], 9, undefined, hits);
    expect([hits.length, hits.entity(0), hits.entity(1)]).toEqual([2, null, block]);
    expect(world.raycastBatch([0, 4, 0, 0, -1, 0], 9, {}, hits)).toBe(hits);
    expectRefusal(() => world.raycastBatch([0, 4, 0, 0, 0, 0], 9, {}, hits), 'invalidValue', 'ray direction');
    expect([hits.length, hits.point(0)]).toEqual([1, at(0, 0.5)]);
    expectRefusal(() => hits.entity(1), 'invalidValue', 'row is 1');
  });
});

test('a query can look into the past', () => {
  const world = open('full', { stepLength: 0.25 });
  const target = world.spawn({ kind: 'kinematic', linearVelocity: at(4), shapes: [box()] });
  world.trackHistory(target);
  world.update(1);
  const face = (atStep?: number) => world.raycast(at(-10), at(1), 99, { atStep })?.point.x;
  expect([face(), face(1), face(2.5)]).toEqual([3.5, 0.5, 2]);
  expectRefusal(() => face(9), 'refused', 'not in the history');
});
