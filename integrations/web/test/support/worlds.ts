import * as full from 'physics-web/full';
import * as lite from 'physics-web/lite';
import type { PhysicsErrorCode, Quat, Vec3, World, WorldOptions } from 'physics-web/lite';
import { expect, onTestFinished } from 'vitest';

export const MODULES = { lite: await lite.load(), full: await full.load() };
export type ModuleName = keyof typeof MODULES;
export const BOTH: ModuleName[] = ['lite', 'full'];

/** In m/s². */
export const G = 9.81;

/** A world that lasts until the end of the test. */
export function open(module: ModuleName, options?: WorldOptions): World {
  const world = MODULES[module].createWorld(options);
  onTestFinished(() => world.dispose());
  return world;
}

export const at = (x = 0, y = 0, z = 0): Vec3 => ({ x, y, z });
export const aboutY = (angle: number): Quat => ({
  x: 0,
  y: Math.sin(angle / 2),
  z: 0,
  w: Math.cos(angle / 2),
});
export const ball = (radius = 0.5) => ({ type: 'sphere', radius }) as const;
export const box = (x = 1, y = x, z = x) => ({ type: 'cuboid', size: at(x, y, z) }) as const;
export const DOWN = at(0, -1);

export function addFloor(world: World) {
  return world.spawn({ shapes: [{ type: 'plane' }] });
}

export function run(world: World, steps: number, beforeStep?: () => unknown): void {
  for (let step = 0; step < steps; step++) {
    beforeStep?.();
    world.step();
  }
}

export function expectNear(actual: Vec3 | null | undefined, expected: Vec3, tolerance = 1e-3): void {
  const { x, y, z } = actual ?? at(NaN);
  expect(Math.hypot(x - expected.x, y - expected.y, z - expected.z), JSON.stringify(actual)).toBeLessThan(
    tolerance,
  );
}

export function expectRefusal(call: () => unknown, code: PhysicsErrorCode, message: RegExp | string): void {
  expect(call).toThrow(expect.objectContaining({ name: 'PhysicsError', code }));
  expect(call).toThrow(message);
}

/** Seeded numbers from 0 to 1. */
export function random(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** An argument that the types would not allow. */
export const untyped = (value: unknown) => value as never;
