// What the demos of triggers, characters and vehicles claim to show.

import { createWorld, type Entity } from 'physics-web/full';
import { describe, expect, test } from 'vitest';
import { turn, vec, Y, Z } from '../../playground/src/demos/math.js';
import { landHeight, OFFSETS } from '../../playground/src/demos/terrain/chunks.js';
import { distance, length, open } from './scene.js';

describe.each(['lite', 'rapier'] as const)('on the %s backend', (backend) => {
  test('coins: the player collects all eight and reaches the goal', async () => {
    const scene = await open('coins', createWorld({ backend }));
    const { world } = scene;
    let enters = 0;
    scene.play(
      300,
      () => (enters += [...world.events()].filter(({ kind }) => kind === 'triggerEnter').length),
    );
    expect(enters).toBe(9);
    expect(world.entities().map((entity) => world.name(entity))).toEqual(['ground', 'player', 'goal']);
    expect(scene.collider('goal').overlaps()).toHaveLength(1);
  });

  test('platformer: the player takes the whole course, crouches, and stands in the goal', async () => {
    const scene = await open('platformer', createWorld({ backend }));
    const player = scene.world.character(scene.entity('player'));
    const [trodden, heights]: [string[], number[]] = [[], []];
    scene.play(300, () => {
      const ground = player.ground();
      const name = ground ? scene.world.name(ground.entity) : 'air';
      if (name !== trodden.at(-1)) trodden.push(name);
      heights.push(player.settings().height);
    });
    expect(trodden.join(', ')).toBe(
      'ground, stair 1, stair 2, stair 3, stair 4, stair 5, stair 6, air, ferry, ramp, ground',
    );
    expect(Math.min(...heights)).toBeLessThan(1.2);
    expect(heights.at(-1)).toBeCloseTo(1.8);
    expect(scene.collider('goal').overlaps()).toHaveLength(1);
  });
});

test('crowd: people ride the lift, pass the doors, and are shoved by cars that drive on', async () => {
  const scene = await open('crowd');
  const { world } = scene;
  const [lifted, letOut, shoved] = [new Set<Entity>(), new Set<Entity>(), new Set<Entity>()];
  const [heights, speeds]: [number[], number[]] = [[], []];
  const lift = scene.entity('lift');
  scene.play(840, (step) => {
    for (const entity of world.characters()) {
      const [person, { x, y, z }] = [world.character(entity), world.worldPosition(entity)];
      heights.push(y);
      if (y > 1.9 && person.ground()?.entity === lift) lifted.add(entity);
      if (Math.abs(x + 5) < 0.1 && z > 0) letOut.add(entity);
      if (length(person.shoveVelocity()) > 2.8) shoved.add(entity);
    }
    if (step > 121) speeds.push(...world.vehicles().map((car) => world.vehicle(car).speed));
  });
  expect(heights.filter((y) => y < -0.03 || y > 2.3)).toEqual([]);
  expect(Math.min(...speeds)).toBeGreaterThan(2);
  expect(lifted.size).toBeGreaterThanOrEqual(5);
  expect(letOut.size).toBeGreaterThanOrEqual(12);
  expect(shoved.size).toBeGreaterThanOrEqual(2);
});

test('vehicle: the car turns without touching anything, and stops in the bay', async () => {
  const scene = await open('vehicle');
  scene.play(300, () => expect(scene.collider('car').contacts()).toEqual([]));
  expect(distance(scene.position('car'), vec(6, 0.52, 2.5))).toBeLessThan(1);
  expect(scene.direction('car', Z).angleTo(vec(0, 0, -1))).toBeLessThan(0.2);
  expect(Math.abs(scene.world.vehicle(scene.entity('car')).speed)).toBeLessThan(0.1);
});

test('rally: each vehicle laps upright in its lane', async () => {
  const scene = await open('rally');
  const lanes = Object.entries({ car: 15, tank: 20, motorbike: 11 }).map(([name, radius]) => {
    return { name, radius, last: scene.position(name).setY(0), turned: 0 };
  });
  scene.play(1500, () => {
    for (const lane of lanes) {
      const now = scene.position(lane.name).setY(0);
      expect(Math.abs(now.length() - lane.radius), lane.name).toBeLessThan(1.5);
      expect(scene.direction(lane.name, Y).y, lane.name).toBeGreaterThan(0.7);
      lane.turned += lane.last.cross(now).y / now.lengthSq();
      lane.last = now;
    }
  });
  for (const { name, turned } of lanes) expect(turned, name).toBeGreaterThan(2 * Math.PI);
});

test('rally: a fallen motorbike is picked up', async () => {
  const scene = await open('rally');
  scene.world.setRotation(scene.entity('motorbike'), turn(Z, 1.7));
  scene.play(300);
  expect(scene.world.vehicle(scene.entity('motorbike')).speed).toBeGreaterThan(3);
});

test('terrain: the car keeps going near the origin, among craters, in a world that does not grow', async () => {
  const scene = await open('terrain');
  const { world } = scene;
  const atStart = world.entityCount;
  scene.play(1200, () => {
    expect(scene.position('car').length()).toBeLessThan(33);
    expect(scene.direction('car', Y).y).toBeGreaterThan(0.8);
    expect(world.entityCount).toBeLessThanOrEqual(atStart + 10);
  });
  expect(scene.position('landmark').z - scene.position('car').z).toBeGreaterThan(0.85 * 20 * 11);

  const depths = world.children(scene.entity('landmark')).flatMap((chunk) => {
    const [field] = world
      .collider(chunk)
      .shapes()
      .map((shape) => world.shape(shape).geometry());
    if (field?.type !== 'heightField') throw new Error('a chunk has no height field');
    const center = world.transform(chunk).position;
    const fresh = OFFSETS.flatMap((z) => OFFSETS.map((x) => landHeight(center.x + x, center.z + z)));
    return fresh.map((height, index) => height - (field.heights[index] ?? NaN));
  });
  expect(Math.max(...depths)).toBeGreaterThan(1);
});
