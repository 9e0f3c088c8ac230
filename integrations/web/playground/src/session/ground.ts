// Finds somewhere to stand in a level that nobody has seen before.

import type { Hit, World } from 'physics-web/full';
import { Box3, type Ray, Vector3 } from 'three';
import { WALKER } from './subject.js';

const DOWN = new Vector3(0, -1, 0);
/** The least upward part of the normal of ground to start on: a slope of 30 degrees. */
const LEVEL_ENOUGH = 0.86;
/** How many spots are tried from the middle of a level to each of its sides. */
const SPOTS = 12;
/** How far above the ground the walker is let go, in metres. */
const DROP = 0.15;

/** The box around each collider. An endless one counts as a point. */
export function colliderBounds(world: World): Box3[] {
  const colliders = world.entities().filter((it) => world.hasCollider(it) && world.isActive(it));
  return colliders.map((entity) => {
    const bounds = world.collider(entity).bounds();
    const corners = bounds ? [bounds.min, bounds.max] : [world.worldPosition(entity)];
    return new Box3().setFromPoints(corners.map((corner) => new Vector3().copy(corner)));
  });
}

/** The origin, if there are none. */
export function union(boxes: readonly Box3[]): Box3 {
  const first = boxes[0]?.clone() ?? new Box3(new Vector3(), new Vector3());
  return boxes.reduce((all, box) => all.union(box), first);
}

/** Whether something is at least so many metres across, both ways. */
export function isWide({ min, max }: Box3, width = 8): boolean {
  return Math.min(max.x - min.x, max.z - min.z) >= width;
}

/** Whether it is wide and flat. */
export function isFloor(box: Box3): boolean {
  return isWide(box) && isWide(box, 4 * (box.max.y - box.min.y));
}

/** At an entity whose name starts with `spawn`, or else on level ground with headroom, near the middle of `area`. */
export function findGround(world: World, boxes: readonly Box3[], area: Box3): Vector3 | null {
  const marker = world.entities().find((entity) => /^spawn/i.test(world.name(entity)));
  if (marker) return above(new Vector3().copy(world.worldPosition(marker)));

  const middle = area.getCenter(new Vector3());
  // Wider than a lone prop, so that the floor around that is found.
  const spacing = area
    .getSize(new Vector3())
    .addScalar(4)
    .divideScalar(2 * SPOTS + 2);
  const spots: Vector3[] = [];
  for (let x = -SPOTS; x <= SPOTS; x++) {
    for (let z = -SPOTS; z <= SPOTS; z++) spots.push(new Vector3(x, 0, z));
  }
  spots.sort((a, b) => a.lengthSq() - b.lengthSq());
  for (const spot of spots) spot.multiply(spacing).add(middle);

  const top = union(boxes).max.y + 1;
  const standOn = (spot: Vector3) => {
    const hit = world.raycast(spot.setY(top), DOWN);
    return hit && isFooting(world, hit) ? [above(new Vector3().copy(hit.point))] : [];
  };
  const found = spots.flatMap(standOn);
  // The median height is that of the floor, rather than of a roof or a pit.
  const floor = found.map(({ y }) => y).sort((a, b) => a - b)[(found.length - 1) >> 1] ?? 0;
  const best = found.find(({ y }) => Math.abs(y - floor) < 0.5);
  if (best) return best;

  // Islands may all lie between the spots.
  for (const box of boxes) {
    const [feet] = standOn(box.getCenter(new Vector3()));
    if (feet) return feet;
  }
  return null;
}

/** Where a ray meets the level, and clear of a wall that it meets. */
export function groundAlong(world: World, ray: Ray): Vector3 | null {
  const hit = world.raycast(ray.origin, ray.direction, Infinity, { skip: world.characters() });
  if (!hit) return null;
  const aside = new Vector3(hit.normal.x, 0, hit.normal.z).multiplyScalar(1.5 * WALKER.radius);
  return above(aside.add(hit.point));
}

function above(ground: Vector3): Vector3 {
  return ground.setY(ground.y + DROP);
}

function isFooting(world: World, { entity, point, normal }: Hit): boolean {
  if (normal.y < LEVEL_ENOUGH || world.collider(entity).kind === 'dynamic') return false;
  const { radius, height } = WALKER;
  const body = { type: 'capsule', radius, segmentLength: height - 2 * radius } as const;
  return world.overlapShape(body, { position: { ...point, y: point.y + DROP + height / 2 } }).length === 0;
}
