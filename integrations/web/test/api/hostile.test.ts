// Calls every method of the world and of its views, with good arguments of which some parts are replaced by bad ones.

import { PhysicsError, type World } from 'physics-web/lite';
import { expect, test } from 'vitest';
import { goodCalls } from '../support/good-calls.js';
import { BOTH, open, random } from '../support/worlds.js';

const [FIRST_SEED = 0, END_SEED = 12] = process.env.HOSTILE_SEEDS?.split('..').map(Number) ?? [];
const SEEDS = Array.from({ length: END_SEED - FIRST_SEED }, (_, index) => FIRST_SEED + index);

const NUMBERS = [
  0,
  -0,
  -1,
  1,
  0.5,
  3,
  1e-30,
  1e-7,
  255,
  9e6,
  2 ** 31,
  2 ** 32 - 1,
  2 ** 53,
  1e30,
  3e38,
  1e300,
  NaN,
  Infinity,
  -Infinity,
];
const OTHERS = [
  undefined,
  null,
  true,
  '',
  '1',
  1n,
  Symbol(),
  {},
  [],
  [[]],
  [null],
  new Map(),
  new BigInt64Array(3),
  () => 0,
];

/** The names of the methods and getters that a game can reach. */
function members(object: object): string[] {
  const prototype = Object.getPrototypeOf(object) as object;
  if (prototype === Object.prototype) return [];
  return [
    ...Object.getOwnPropertyNames(prototype).filter((name) => name !== 'constructor'),
    ...members(prototype),
  ];
}

/** A copy of `value` in which one part is spoilt. */
function spoil(value: unknown, next: () => number, strays: unknown[]): unknown {
  const pick = <T>(items: readonly T[]) => items[Math.floor(next() * items.length)] as T;
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || ArrayBuffer.isView(value) || next() < 0.1) {
    return pick(typeof value === 'number' && next() < 0.7 ? NUMBERS : pick([OTHERS, strays]));
  }
  const [key, copy] = [
    pick(keys),
    Object.assign(Array.isArray(value) ? [] : {}, value) as Record<string, unknown>,
  ];
  copy[key] = spoil(copy[key], next, strays);
  return copy;
}

/** Says whether the call was accepted. If not, it must have thrown a `PhysicsError` and changed nothing. */
function attempt(world: World, target: object, name: string, args: unknown[]): boolean {
  const hash = world.stateHash();
  try {
    const member: unknown = Reflect.get(target, name);
    if (typeof member === 'function') Reflect.apply(member, target, args);
    return true;
  } catch (error) {
    expect(error, name).toBeInstanceOf(PhysicsError);
    expect(world.stateHash(), name).toBe(hash);
    return false;
  }
}

test('there is a good call of every member, which the full module accepts', () => {
  const world = open('full');
  const { targets } = goodCalls(world);
  const start = world.snapshot();
  for (const [target, calls] of targets) {
    const methods = members(target).filter((name) => typeof Reflect.get(target, name) === 'function');
    const called = targets.flatMap(([other, list]) =>
      other.constructor === target.constructor ? Object.keys(list) : [],
    );
    expect(called.sort()).toEqual(methods.filter((name) => name !== 'dispose').sort());
    for (const [name, args] of Object.entries(calls)) {
      expect(attempt(world, target, name, args ?? []), name).toBe(true);
      world.restore(start);
    }
  }
});

test.each(BOTH.flatMap((module) => SEEDS.map((seed) => [module, seed] as const)))(
  '%s survives seed %d',
  (module, seed) => {
    const [world, next] = [open(module), random(seed)];
    const { targets, strays } = goodCalls(world);
    const start = world.snapshot();
    const accepted = [];
    for (const [target, calls] of targets) {
      for (const name of members(target).filter((member) => member !== 'dispose')) {
        const args = calls[name] ?? [];
        for (let round = 0; round < Math.min(JSON.stringify(args).length / 10, 30); round++) {
          const place = Math.floor(next() * args.length);
          const spoilt = args.map((it, index) => (index === place ? spoil(it, next, strays) : it));
          accepted.push(attempt(world, target, name, spoilt));
          if (!accepted.at(-1)) continue;
          world.step();
          world.restore(start);
        }
      }
    }
    expect(new Set(accepted)).toEqual(new Set([true, false]));
  },
);
