// Galacean's games have flat boxes, and entities that grow from nothing or are mirrored. A world has no such sizes.

import type { Primitive, Vec3 } from '../../api.js';
import { LARGEST } from '../check.js';
import { clamp } from '../math.js';

/** In metres. */
const THINNEST = 1e-4;

const extent = (length: number) => clamp(Math.abs(length), THINNEST, LARGEST);

export function cuboid({ x, y, z }: Vec3): Primitive {
  return { type: 'cuboid', size: { x: extent(x), y: extent(y), z: extent(z) } };
}

export function sphere(radius: number): Primitive {
  return { type: 'sphere', radius: extent(radius) };
}

export function capsule(radius: number, segmentLength: number): Primitive {
  return { type: 'capsule', radius: extent(radius), segmentLength: extent(segmentLength) };
}
