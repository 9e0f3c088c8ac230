import type { CharacterOptions, Primitive, Vec3 } from '../../api.js';
import { clamp } from '../math.js';

/** The bounds that a world sets on a character, in metres. */
const [THINNEST_SKIN, SMALLEST, LARGEST] = [0.001, 0.005, 2000];

/** The size of a character whose collider is a given shape, and which keeps a gap around that. */
export interface Stature {
  options: Required<Pick<CharacterOptions, 'shape' | 'radius' | 'height' | 'skin'>>;
  /** The size of a box, whose foot need not be the square that the options give it. */
  box?: Vec3;
}

export function stature(geometry: Primitive, gap: number): Stature {
  const fit = (half: number) => clamp(half, SMALLEST, LARGEST);
  // Stays clear of the world's bound of half the outer radius, however that is rounded.
  const skinOf = (half: number) => clamp(gap, THINNEST_SKIN, 0.99 * half);
  if (geometry.type === 'cuboid') {
    const { size } = geometry;
    const [x, y, z] = [fit(size.x / 2), fit(size.y / 2), fit(size.z / 2)];
    const skin = skinOf(Math.min(x, y, z));
    const options = { shape: 'cuboid', radius: Math.min(x, z) + skin, height: 2 * (y + skin), skin } as const;
    return x === z ? { options } : { options, box: { x: 2 * x, y: 2 * y, z: 2 * z } };
  }
  const radius = fit('radius' in geometry ? geometry.radius : 0);
  const segment = geometry.type === 'capsule' ? Math.min(geometry.segmentLength, LARGEST) : 0;
  const skin = skinOf(radius);
  return {
    options: { shape: 'capsule', radius: radius + skin, height: segment + 2 * (radius + skin), skin },
  };
}
