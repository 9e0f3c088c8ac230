// Short ways to make the vectors and quaternions of three.js, which the physics takes as they are.

import type { Pose, Vec3 } from 'physics-web/full';
import { Quaternion, Vector3 } from 'three';

export const X: Readonly<Vec3> = { x: 1, y: 0, z: 0 };
export const Y: Readonly<Vec3> = { x: 0, y: 1, z: 0 };
export const Z: Readonly<Vec3> = { x: 0, y: 0, z: 1 };

export function vec(x: number, y: number, z: number): Vector3 {
  return new Vector3(x, y, z);
}

/** A rotation about a unit axis, in radians. */
export function turn(axis: Vec3, angle: number): Quaternion {
  return new Quaternion().setFromAxisAngle(axis, angle);
}

/** A point of the world, as seen from a pose. */
export function toLocal({ position, rotation: { x, y, z, w } }: Pose, point: Vec3): Vector3 {
  return new Vector3().subVectors(point, position).applyQuaternion({ x: -x, y: -y, z: -z, w });
}

/** The whole numbers from 0 up to, but without, `count`. */
export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
