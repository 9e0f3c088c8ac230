// Checks a game's arguments. The glue would turn a wrong one into some number, or fail without naming it.

import { PhysicsError } from '../error.js';
import type { Entity, JointId, ShapeId } from '../types/handles.js';
import type { Quat, Vec3 } from '../types/math.js';

const LONGEST_QUOTE = 60;

function describe(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (typeof value === 'bigint') return `the bigint ${String(value)}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${String(value.length)}`;
  if (isTypedArray(value)) return `a ${value.constructor.name} of ${String(value.length)}`;
  return value instanceof Promise ? 'a promise' : 'an object';
}

export function isTypedArray(value: unknown): value is ArrayBufferView & ArrayLike<unknown> {
  return ArrayBuffer.isView(value) && 'length' in value;
}

export function wrong(name: string, value: unknown, requirement: string): PhysicsError {
  return new PhysicsError('invalidValue', `${name} is ${describe(value)}, but must be ${requirement}`);
}

const isNumber = (value: unknown): value is number => typeof value === 'number' && !Number.isNaN(value);

export function number(value: unknown, name: string): number {
  if (!isNumber(value)) throw wrong(name, value, 'a number');
  return value;
}

export function whole(value: unknown, name: string, min = 0, max = 2 ** 32 - 1): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  throw wrong(name, value, `a whole number from ${String(min)} to ${String(max)}`);
}

/** JavaScript's operators make a mask with the top bit negative. */
export function mask(value: unknown, name: string): number {
  return whole(value, name, -(2 ** 31)) >>> 0;
}

export function boolean(value: unknown, name: string): boolean {
  if (typeof value !== 'boolean') throw wrong(name, value, 'true or false');
  return value;
}

export function string(value: unknown, name: string): string {
  if (typeof value !== 'string') throw wrong(name, value, 'a string');
  return value;
}

export function word<T extends string>(value: T, name: string, words: readonly T[]): T {
  if (!words.includes(value)) throw wrong(name, value, `one of ${words.map(describe).join(', ')}`);
  return value;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

export function object<T>(value: T, name: string): T {
  if (!isObject(value) || Array.isArray(value)) throw wrong(name, value, 'an object');
  return value;
}

export function vector(value: unknown, name: string): Vec3 {
  if (!isObject(value) || Array.isArray(value)) throw wrong(name, value, 'a vector {x, y, z}');
  if (!isNumber(value.x)) throw wrong(`${name}.x`, value.x, 'a number');
  if (!isNumber(value.y)) throw wrong(`${name}.y`, value.y, 'a number');
  if (!isNumber(value.z)) throw wrong(`${name}.z`, value.z, 'a number');
  return value as unknown as Vec3;
}

export function rotation(value: unknown, name: string): Quat {
  if (!isObject(value) || typeof value.w !== 'number') throw wrong(name, value, 'a quaternion {x, y, z, w}');
  return vector(value, name) as Quat;
}

/** The two lowest bits of a handle. `bindings/src/border/handle.rs` has the whole layout. */
export const KINDS = { SoftBody: 0, Entity: 1, ShapeId: 2, JointId: 3 } as const;

function isHandle(value: unknown, kind: number): boolean {
  return typeof value === 'number' && value >= 2 ** 26 && Number.isInteger(value) && (value & 3) === kind;
}

export function entity(value: unknown, name = 'entity'): Entity {
  if (!isHandle(value, KINDS.Entity)) throw wrong(name, value, 'an entity');
  return value as Entity;
}

export function shape(value: unknown, name = 'shape'): ShapeId {
  if (!isHandle(value, KINDS.ShapeId)) throw wrong(name, value, 'the id of a shape');
  return value as ShapeId;
}

export function joint(value: unknown, name = 'joint'): JointId {
  if (!isHandle(value, KINDS.JointId)) throw wrong(name, value, 'the id of a joint');
  return value as JointId;
}

/** Whether the `shape` of a hit or an event stands for a soft body. Calls that take a shape refuse such an id. */
export function isSoftBody(shape: ShapeId): boolean {
  return isHandle(shape, KINDS.SoftBody);
}
