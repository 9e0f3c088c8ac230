// A collider may be outside any world, which would only refuse its values on the way in. So setters check them.

import type { Vec3 } from '../api.js';
import { wrong } from '../border/check.js';
import { length, scaled } from './math.js';

/** The bound on coordinates, lengths and speeds. */
export const LARGEST = 1e7;
/** A force or a stiffness from here on is as good as infinite, and its square would overflow 32 bits. */
export const HUGE = 1e18;

export function within(value: number, name: string, min = -LARGEST, max = LARGEST): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw wrong(name, value, max === Infinity ? `a number from ${min}` : `a number from ${min} to ${max}`);
}

/** Any number from 0. Galacean says "no limit" with `Infinity` or `Number.MAX_VALUE`, which become `HUGE`. */
export function amount(value: number, name: string): number {
  return Math.min(within(value, name, 0, Infinity), HUGE);
}

/** A copy of the vector. */
export function vector({ x, y, z }: Vec3, name: string, min?: number, max?: number): Vec3 {
  return {
    x: within(x, `${name}.x`, min, max),
    y: within(y, `${name}.y`, min, max),
    z: within(z, `${name}.z`, min, max),
  };
}

/** A unit vector, or nothing for zero, which a game passes through as it sets one component after another. */
export function direction(value: Vec3, name: string): Vec3 | undefined {
  const size = length(vector(value, name));
  return size > 0 ? scaled(value, 1 / size) : undefined;
}

/** The item of a list that a value of one of Galacean's enums stands for. */
export function choice<T>(value: number, name: string, items: readonly T[]): T {
  const item = items[value];
  if (item === undefined) throw wrong(name, value, `a whole number from 0 to ${items.length - 1}`);
  return item;
}

export function layer(value: number): number {
  if (Number.isInteger(value) && value >= 0 && value < 32) return value;
  throw wrong('the number of a collision layer', value, 'that of one of Layer0 to Layer31');
}
