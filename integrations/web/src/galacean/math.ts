// Vectors and rotations as plain objects. Galacean changes the ones that it passes, so what is kept is a copy.

import type { Vector3, Vector4 } from '@galacean/engine';
import type { Pose, Quat, Vec3 } from '../api.js';

/** In radians. */
export const DEGREE = Math.PI / 180;

export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
export const ONE: Readonly<Vec3> = { x: 1, y: 1, z: 1 };
export const X: Readonly<Vec3> = { x: 1, y: 0, z: 0 };
export const Y: Readonly<Vec3> = { x: 0, y: 1, z: 0 };
export const Z: Readonly<Vec3> = { x: 0, y: 0, z: 1 };
export const IDENTITY: Readonly<Quat> = { x: 0, y: 0, z: 0, w: 1 };

export const copy = ({ x, y, z }: Vec3): Vec3 => ({ x, y, z });
export const add = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const subtract = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
export const scaled = (a: Vec3, by: number): Vec3 => ({ x: a.x * by, y: a.y * by, z: a.z * by });
export const product = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x * b.x, y: a.y * b.y, z: a.z * b.z });
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
export const equal = (a: Vec3, b: Vec3): boolean => a.x === b.x && a.y === b.y && a.z === b.z;
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

export const copyRotation = ({ x, y, z, w }: Quat): Quat => ({ x, y, z, w });
export const inverse = ({ x, y, z, w }: Quat): Quat => ({ x: -x, y: -y, z: -z, w });

function cross(a: Vec3, b: Vec3): Vec3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

/** The rotation `b`, and then `a`. */
export function compose(a: Quat, b: Quat): Quat {
  return { ...add(add(scaled(b, a.w), scaled(a, b.w)), cross(a, b)), w: a.w * b.w - dot(a, b) };
}

export function rotate(rotation: Quat, vector: Vec3): Vec3 {
  const twice = scaled(cross(rotation, vector), 2);
  return add(add(vector, scaled(twice, rotation.w)), cross(rotation, twice));
}

/** The shortest turn from the unit vector `from`, which is X or Y, to another. */
export function arc(from: Vec3, to: Vec3): Quat {
  const [axis, w] = [cross(from, to), 1 + dot(from, to)];
  const size = Math.hypot(length(axis), w);
  return size < 1e-9 ? { ...Z, w: 0 } : { ...scaled(axis, 1 / size), w: w / size };
}

/** Galacean's Euler angles in degrees: about Z, then X, then Y. */
export function fromEuler({ x, y, z }: Vec3): Quat {
  const about = (axis: Vec3, degrees: number) => {
    const half = (degrees * DEGREE) / 2;
    return { ...scaled(axis, Math.sin(half)), w: Math.cos(half) };
  };
  return compose(about(Y, y), compose(about(X, x), about(Z, z)));
}

export const newPose = (position: Vec3, rotation: Quat): Pose => ({
  position: copy(position),
  rotation: copyRotation(rotation),
});

export function setPose(into: Pose, position: Vec3, rotation: Quat): void {
  into.position.x = position.x;
  into.position.y = position.y;
  into.position.z = position.z;
  into.rotation.x = rotation.x;
  into.rotation.y = rotation.y;
  into.rotation.z = rotation.z;
  into.rotation.w = rotation.w;
}

/** Whether two points differ by more than a trip through Galacean's 32-bit matrices explains. */
export function isElsewhere(a: Vec3, b: Vec3): boolean {
  const apart = Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z);
  return apart > 1e-4 + 1e-6 * (Math.abs(b.x) + Math.abs(b.y) + Math.abs(b.z));
}

/** The same for two rotations. */
export function isTurned(a: Quat, b: Quat): boolean {
  const sign = dot(a, b) + a.w * b.w < 0 ? -1 : 1;
  const apart = Math.abs(a.x - sign * b.x) + Math.abs(a.y - sign * b.y) + Math.abs(a.z - sign * b.z);
  return apart + Math.abs(a.w - sign * b.w) > 1e-4;
}

export const write = (out: Vector3, { x, y, z }: Vec3): Vector3 => out.set(x, y, z);

/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment --
   Galacean only copies the fields of the vectors that a backend makes, so its classes need not be loaded. */
export const asVector3 = (vector: Vec3): Vector3 => vector as Vector3;
export const asVector4 = (vector: Vec3, w: number): Vector4 => ({ ...vector, w }) as Vector4;
