// Checks long arrays. Their lengths are bounded, since the module must copy them, and has at most 4 GiB.

import { PhysicsError } from '../error.js';
import { isObject, isTypedArray, vector, whole, wrong } from './check.js';

/** Three for each vertex of the largest mesh. */
const MAX_NUMBERS = 3 * 2 ** 24;
/** One for each cell of the largest grid of voxels. */
const MAX_FLAGS = 2 ** 28;
const MAX_BYTES = 2 ** 29;
/** Of entities or queries in one call. */
const MAX_BATCH = 2 ** 22;

/** A buffer that has been transferred to a worker is empty, and throws when it is used. */
function checkPresent(buffer: ArrayBufferLike, name: string): void {
  try {
    if (buffer.byteLength === 0) buffer.slice(0, 0);
  } catch {
    throw new PhysicsError('invalidValue', `${name} has been transferred, and is empty here`);
  }
}

function list(value: unknown, name: string, limit: number): ArrayLike<unknown> {
  if (!Array.isArray(value) && !isTypedArray(value)) throw wrong(name, value, 'an array or a typed array');
  if (value.length > limit) throw wrong(name, value, `at most ${String(limit)} long`);
  if (!Array.isArray(value)) checkPresent(value.buffer, name);
  return value;
}

function numbers(value: unknown, name: string, limit: number): ArrayLike<number> {
  const items = list(value, name, limit);
  // One item shows what a typed array holds.
  const count = Array.isArray(items) ? items.length : Math.min(items.length, 1);
  for (let index = 0; index < count; index++) {
    if (typeof items[index] !== 'number') throw wrong(`${name}[${String(index)}]`, items[index], 'a number');
  }
  return items as ArrayLike<number>;
}

// The glue copies with `TypedArray.set`, which takes any array of numbers. So these pass one on as it is.

export function floats(value: unknown, name: string): Float32Array {
  return numbers(value, name, MAX_NUMBERS) as Float32Array;
}

export function handles(value: unknown, name: string): Float64Array {
  if (isTypedArray(value) && !(value instanceof Float64Array)) {
    throw wrong(name, value, 'an array or a Float64Array, since a handle takes 53 bits');
  }
  return numbers(value, name, MAX_BATCH) as Float64Array;
}

/** Rows of `width` numbers: `count` of them, if that is given. */
export function rows(value: unknown, name: string, width: number, count?: number): Float32Array {
  const items = numbers(value, name, MAX_BATCH * width) as Float32Array;
  if (items.length === (count ?? Math.floor(items.length / width)) * width) return items;
  const each = count === undefined ? 'row' : `of ${String(count)}`;
  throw wrong(name, value, `${String(width)} numbers for each ${each}`);
}

export function points(value: unknown, name: string): Float32Array {
  const items = list(value, name, MAX_NUMBERS);
  if (!isObject(items[0])) {
    if (items.length % 3 !== 0) throw wrong(name, value, 'three numbers for each point');
    return floats(items, name);
  }
  list(value, name, MAX_NUMBERS / 3);
  const flat = new Float32Array(items.length * 3);
  for (let index = 0; index < items.length; index++) {
    const { x, y, z } = vector(items[index], `${name}[${String(index)}]`);
    flat.set([x, y, z], index * 3);
  }
  return flat;
}

export function indices(value: unknown, name: string): Uint32Array {
  const items = numbers(value, name, MAX_NUMBERS) as Uint32Array;
  const bad = items.findIndex((item) => item >>> 0 !== item);
  if (bad >= 0) whole(items[bad], `${name}[${String(bad)}]`);
  return items;
}

export function flags(value: unknown, name: string): Uint8Array {
  const items = list(value, name, MAX_FLAGS);
  const result = new Uint8Array(items.length);
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (typeof item !== 'number' && typeof item !== 'boolean') {
      throw wrong(`${name}[${String(index)}]`, item, 'true, false or a number');
    }
    result[index] = item ? 1 : 0;
  }
  return result;
}

export function bytes(value: unknown, name: string): Uint8Array {
  if (!ArrayBuffer.isView(value) && !(value instanceof ArrayBuffer)) {
    throw wrong(name, value, 'a Uint8Array or an ArrayBuffer');
  }
  const isView = ArrayBuffer.isView(value);
  checkPresent(isView ? value.buffer : value, name);
  const view = isView
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
  return list(view, name, MAX_BYTES) as Uint8Array;
}

/** The array for an answer of `length` numbers: the game's own if it gave one, which may be longer. */
export function room<T extends Float32Array | Uint8Array>(
  into: T | undefined,
  type: new (length: number) => T,
  length: number,
): T {
  if (into === undefined) return new type(length);
  if (into instanceof type && into.length >= length) return into;
  throw wrong('into', into, `a ${type.name} of at least ${String(length)}`);
}
