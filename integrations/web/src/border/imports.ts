// What the WebAssembly module calls. `bindings/src/border/js.rs` declares the same.

import { PhysicsError, type PhysicsErrorCode } from '../error.js';
import { isObject, KINDS, wrong } from './check.js';

export { bytes, flags, floats, indices, points } from './arrays.js';
export { wrong } from './check.js';

/** Each item takes a slot in the module's table of references. */
const MAX_ITEMS = 2 ** 20;
const MAX_KEYS = 1000;
const AXES = ['x', 'y', 'z', 'w'] as const;

/** The engine names a handle by its index and generation. A game knows it as one number. */
function withHandles(message: string): string {
  return message.replace(
    /\b(Entity|ShapeId|JointId)\((\d+)v(\d+)\)/g,
    (_, type: keyof typeof KINDS, index, age) => {
      return `${type} ${((Number(age) + 1) * 2 ** 24 + Number(index)) * 4 + KINDS[type]}`;
    },
  );
}

export function error(code: PhysicsErrorCode, message: string): PhysicsError {
  // The engine spells the name of a refused value as Rust does.
  const camelCase = (name: string) => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const named = withHandles(message).replace(
    'the backend of physics-rapier',
    'the rapier backend of physics-web/full',
  );
  return new PhysicsError(code, code === 'invalidValue' ? named.replace(/^.*? is /, camelCase) : named);
}

/** Its own keys, and those that it inherits from a class or another object. */
function keysOf(value: object): string[] {
  const parent = Object.getPrototypeOf(value) as object | null;
  // The last prototype is `Object.prototype`, perhaps that of another frame.
  if (parent === null || Object.getPrototypeOf(parent) === null) return Object.keys(value);
  const getters = Object.entries(Object.getOwnPropertyDescriptors(parent)).filter(([, it]) => 'get' in it);
  return [...Object.keys(value), ...getters.map(([key]) => key), ...keysOf(parent)];
}

export function entries(value: unknown): unknown[] | undefined {
  if (!isObject(value) || Symbol.iterator in value || value instanceof Promise) return undefined;
  const flat: unknown[] = [];
  for (const key of keysOf(value).slice(0, MAX_KEYS)) {
    const item = value[key];
    if (item !== undefined) flat.push(key, item);
  }
  return flat;
}

export function items(value: unknown): unknown[] | undefined {
  return Array.isArray(value) && value.length <= MAX_ITEMS ? Array.from<unknown>(value) : undefined;
}

export function component(value: Record<string, unknown>, axis: 0 | 1 | 2 | 3): unknown {
  return value[AXES[axis]];
}

export function object(): object {
  return {};
}

export function assign(target: Record<string, unknown>, key: string, value: unknown): void {
  target[key] = value;
}

export function array(values: unknown[]): unknown[] {
  return values;
}

export function call(callback: (argument: unknown) => unknown, argument: unknown): unknown {
  const result = callback(argument);
  if (result instanceof Promise) throw wrong('the result of a callback', result, 'known at once');
  return result;
}
