// What the demos of bodies and joints claim to show.

import type { Entity } from 'physics-web/full';
import { expect, test } from 'vitest';
import { range, toLocal, vec, X, Z } from '../../playground/src/demos/math.js';
import { distance, length, open } from './scene.js';

const GRAVITY = 9.81;

test('stack: both stacks sleep in place, and the ball wakes only the pyramid', async () => {
  const scene = await open('stack');
  const [summit, roof] = [vec(0, 3.25, 0), vec(4.5, 4.75, 1.5)];
  const sleepsAt = (name: string, place: typeof roof) =>
    scene.collider(name).isSleeping && distance(scene.position(name), place) < 0.03;
  scene.play(135);
  expect([sleepsAt('pyramid 7.1', summit), sleepsAt('tower 10', roof)]).toEqual([true, true]);
  scene.play(165);
  expect(scene.position('pyramid 7.1').y).toBeLessThan(2.5);
  expect(sleepsAt('tower 10', roof)).toBe(true);
});

test('joints: each moves as mechanics says', async () => {
  const scene = await open('joints');
  const [swing, bounce, rope]: [number[], number[], number[]] = [[], [], []];
  scene.play(240, () => {
    swing.push(scene.position('pendulum').x);
    bounce.push(scene.position('spring').y);
    rope.push(distance(scene.position('rope'), vec(4.7, 4, 0)));
  });
  // Each starts at its highest value, so the next peak comes after one period.
  const period = (values: number[]) =>
    (values.findIndex(
      (value, at) => value > (values[at - 1] ?? Infinity) && value >= (values[at + 1] ?? Infinity),
    ) +
      1) /
    60;
  expect(Math.abs(period(swing) - 2 * Math.PI * Math.sqrt(2 / GRAVITY))).toBeLessThan(0.05);
  expect(Math.abs(period(bounce) - 1)).toBeLessThan(0.04);
  expect(Math.abs(Math.max(...rope) - 2)).toBeLessThan(0.02);
  expect(distance(scene.collider('windmill').angularVelocity(), vec(0, 0, 1.5))).toBeLessThan(0.01);
  expect(distance(scene.position('slider'), vec(0.5 + 0.6 * 1.5, 3.5 - 0.8 * 1.5, 0))).toBeLessThan(0.01);
  expect(distance(scene.position('link 6'), vec(-4, 4, 0))).toBeLessThan(5.5 * 0.45 + 0.03);
  expect(scene.position('shelf').y).toBeLessThan(0.1);
});

test('explosion: the blow fades with distance, and the wall gives shelter', async () => {
  const scene = await open('explosion');
  scene.play(120);
  scene.demo.rules?.(scene.world);
  const velocity = (name: string) => scene.collider(name).linearVelocity();
  // 110 N s on 10 kg, which fades over 7 m to a crate's near face. Pile 5 stands on -X, and pile 1 by the wall on +X.
  const speed = (radius: number) => 11 * (1 - (radius - 0.25) / 7);
  expect(Math.abs(velocity('inner 5.1').x + speed(1.6))).toBeLessThan(0.1);
  expect(Math.abs(velocity('outer 5.1').x + speed(3.8))).toBeLessThan(0.1);
  expect(velocity('inner 1.1').x).toBeGreaterThan(8);
  expect(Math.max(length(velocity('outer 1.1')), length(velocity('outer 1.2')))).toBeLessThan(0.01);
});

test('tiles: nothing feels a seam', async () => {
  const scene = await open('tiles');
  const movers = ['ball', 'crate'].flatMap((what) => [
    { name: `${what} 1`, size: 0.4, speed: 5 },
    { name: `${what} 2`, size: 0.7, speed: 3.5 },
    { name: `${what} 3`, size: 1, speed: 2 },
  ]);
  // The fastest reach the far cushion after 3.6 s.
  scene.play(200, () => {
    for (const { name, size, speed } of movers) {
      expect(distance(scene.collider(name).linearVelocity(), vec(speed, 0, 0)), name).toBeLessThan(0.2);
      expect(Math.abs(scene.position(name).y - size / 2), name).toBeLessThan(0.005);
    }
  });
});

test('tiles: the paddle stops every bullet', async () => {
  const scene = await open('tiles');
  const { world } = scene;
  const [paddle, stopped] = [scene.entity('paddle'), new Set<Entity>()];
  scene.play(30 * 7, () => {
    const events = world.events();
    for (const row of range(events.length)) {
      const bullet = events.other(row, paddle);
      if (bullet) stopped.add(bullet);
    }
    for (const bullet of range(6).flatMap((index) => world.findEntity(`bullet ${index + 1}`) ?? [])) {
      expect(toLocal(world.worldTransform(paddle), world.worldPosition(bullet)).x).toBeLessThan(0);
    }
  });
  // The last of 30 is still on its way.
  expect(stopped.size).toBe(29);
});

test('wrecking-ball: the chain holds while the ball swings through the wall', async () => {
  const scene = await open('wrecking-ball');
  const isWallUp = () => {
    const hit = scene.world.raycast(vec(0.5, 2.2, 0.1), X, 1.5);
    return hit !== null && scene.world.name(hit.entity).startsWith('brick');
  };
  const [chain, speeds]: [number, number[]] = [15 * 0.4 + 0.7, []];
  scene.play(300, (step) => {
    expect(distance(scene.position('ball'), vec(0, 8, 0))).toBeLessThan(1.05 * chain);
    if (step === 61) expect(isWallUp()).toBe(true);
    speeds.push(length(scene.collider('ball').linearVelocity()));
  });
  const fallSpeed = Math.sqrt(2 * GRAVITY * chain * (1 - Math.cos(1.1)));
  expect(Math.abs(Math.max(...speeds) / fallSpeed - 1)).toBeLessThan(0.05);
  expect(isWallUp()).toBe(false);
});

test('factory: the crates go round, and the lift moves by its gears', async () => {
  const scene = await open('factory');
  const riders = Object.entries({ lift: 1, barrel: 1, counterweight: -1 }).map(([name, way]) => {
    return { name, way, start: scene.position(name).y };
  });
  const crate = { hasPassedBothGates: false, isBack: false };
  scene.play(750, (step) => {
    const { x, y } = scene.position('crate 1');
    crate.hasPassedBothGates ||= y < 1.5 && x < -5;
    crate.isBack ||= crate.hasPassedBothGates && y > 2.5;
    if (step % 150 !== 0) return;
    // The rack moves as the rim of the pinion does: 0.5 m at 1.5 rad/s.
    const rise = (0.5 * 1.5 * (step % 300)) / 60;
    for (const { name, way, start } of riders) {
      expect(Math.abs(scene.position(name).y - start - way * rise), name).toBeLessThan(0.08);
    }
  });
  expect(crate.isBack).toBe(true);
});

test('ragdoll: everyone ends up asleep lower down', async () => {
  const scene = await open('ragdoll');
  const { world } = scene;
  scene.play(600);
  expect(world.ragdolls()).toHaveLength(3);
  for (const person of world.ragdolls().map((entity) => world.ragdoll(entity))) {
    const { y, z } = world.worldPosition(person.bone('chest') ?? expect.unreachable());
    expect(person.state().isSleeping).toBe(true);
    expect(y).toBeGreaterThan(0.1);
    expect(y).toBeLessThan(2);
    expect(z).toBeGreaterThan(-2);
  }
});

test('destruction: the wall is breached where it is hit, and stands elsewhere', async () => {
  const scene = await open('destruction');
  const blocked = () => [-2, 0, 2].map((x) => scene.world.raycastAny(vec(x, 1.8, -1), Z, 2));
  expect(blocked()).toEqual([true, true, true]);
  scene.play(300);
  expect(blocked()).toEqual([true, false, true]);
  expect(scene.position('cannonball').z).toBeGreaterThan(1);
});
