// The land, as square height fields around the car. Places are in the land's own frame, which is the landmark's.

import type { Entity, Vec3, World } from 'physics-web/full';
import { MathUtils, type Vector3 } from 'three';
import { range, vec } from '../math.js';

/** The side of a chunk, in metres. */
const WIDTH = 16;
/** The samples along a side. Neighbours both have those of their border. */
export const SAMPLES = 33;
/** Where they lie along either side, from the chunk's centre. */
export const OFFSETS = range(SAMPLES).map(offsetOf);
/** This many chunks are loaded on each side of the car's. */
const REACH = 2;
const NEIGHBOURS = range(2 * REACH + 1).map((index) => (index - REACH) * WIDTH);

function offsetOf(sample: number): number {
  return WIDTH * (sample / (SAMPLES - 1) - 0.5);
}

/** The centre of the chunk that a point is over. */
export function nearestChunk({ x, z }: Vec3): Vector3 {
  return vec(x, 0, z).divideScalar(WIDTH).round().multiplyScalar(WIDTH);
}

/** Unloads a chunk that is far from `car` and loads one that is near, if there are such. Says whether it loaded one. */
export function streamChunk(world: World, landmark: Entity, car: Vec3): boolean {
  const chunks = world.children(landmark).map((entity) => ({ entity, ...world.transform(entity).position }));
  // A little farther than where they are loaded, so that none comes and goes as the car wavers.
  const far = chunks.find(
    ({ x, z }) => Math.max(Math.abs(x - car.x), Math.abs(z - car.z)) > (REACH + 0.75) * WIDTH,
  );
  if (far) world.destroy(far.entity);

  const middle = nearestChunk(car);
  const wanted = NEIGHBOURS.flatMap((z) => NEIGHBOURS.map((x) => vec(x, 0, z).add(middle)));
  const missing = wanted.find((center) => !chunks.some((chunk) => center.equals(chunk)));
  if (missing) loadChunk(world, landmark, missing);
  return missing !== undefined;
}

function loadChunk(world: World, landmark: Entity, center: Vec3): void {
  const chunk = world.createEntity({ name: 'chunk', position: center });
  world.setParent(chunk, landmark);
  world.addCollider(chunk, {});
  const collider = world.collider(chunk);
  const heights = OFFSETS.flatMap((z) => OFFSETS.map((x) => landHeight(center.x + x, center.z + z)));
  const size = vec(WIDTH, 1, WIDTH);
  const field = collider.addShape({ type: 'heightField', columns: SAMPLES, rows: SAMPLES, heights, size });
  if (center.x === 0) return;

  // Beside the road, a chunk has the mouth of a shaft, or a tree.
  const seed = MathUtils.euclideanModulo((7 * center.x + 13 * center.z) / WIDTH, 20);
  const [column, row] = [4 + seed, 4 + ((seed * 7) % 20)];
  if (seed % 3 === 0) {
    world.shape(field).setHoles({ column, row, columns: 4, rows: 4 }, new Uint8Array(16).fill(1));
  } else {
    const [x, z] = [offsetOf(column), offsetOf(row)];
    const position = vec(x, landHeight(center.x + x, center.z + z) + 1.5, z);
    collider.addShape({ type: 'cone', radius: 0.9, height: 3.5, position });
  }
}

/** Hills that grow away from the road at x = 0. */
export function landHeight(x: number, z: number): number {
  const share = (x * x) / (x * x + 40);
  return 0.35 * wave(z / 43) + 0.9 * share * wave(x / 19) * wave(z / 23 + 0.3);
}

/** Close to a sine of period 1, and the same in every browser. */
function wave(turns: number): number {
  const phase = turns - Math.round(turns);
  return 8 * phase * (1 - 2 * Math.abs(phase));
}
