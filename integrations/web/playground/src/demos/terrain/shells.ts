// Shells land beside the road. Each digs a crater, and throws out some of the rocks, which are used over and over.

import type { Entity, Vec3, World } from 'physics-web/full';
import { range, turn, vec, Y } from '../math.js';
import { named } from '../parts.js';
import { OFFSETS, SAMPLES } from './chunks.js';

/** The steps from one shell to the next. */
const PERIOD = 30;
/** How far to the right of the car they land in turn, in metres. */
const AIMS = [6.5, -7, 10, -6, 7.5, -11];
/** Of a crater with its rim, in metres. */
const RADIUS = 3.5;
const DEPTH = 1.3;
const ROCKS_PER_SHELL = 8;

/** The level vector at this share of a whole turn. */
const around = (turns: number, length: number) =>
  vec(length, 0, 0).applyQuaternion(turn(Y, 2 * Math.PI * turns));

/** Drops the rocks beside the road, one after another. They have one hull, each at a scale of its own. */
export function scatterRocks(world: World): void {
  const points = range(13).map((index) => {
    const y = index / 6 - 1;
    return around(0.382 * index, Math.sqrt(1.1 - y * y)).setY(y);
  });
  for (const index of range(AIMS.length * ROCKS_PER_SHELL)) {
    const side = index % 2 === 0 ? -1 : 1;
    world.spawn({
      name: `rock ${index + 1}`,
      kind: 'dynamic',
      position: vec(side * (4 + (index % 5)), 1 + 0.15 * index, -0.5 * index),
      scale: vec(0.2 + 0.05 * (index % 3), 0.2, 0.18 + 0.04 * (index % 5)),
      shapes: [{ type: 'convexHull', points }],
    });
  }
}

export function isShellDue(world: World): boolean {
  return world.stepCount % PERIOD === PERIOD / 2;
}

export function landShell(world: World, landmark: Entity, car: Vec3): void {
  const shell = Math.floor(world.stepCount / PERIOD) % AIMS.length;
  const hit = world.raycast(vec(car.x + (AIMS[shell] ?? 0), 50, car.z - 14), vec(0, -1, 0), 100);
  if (!hit) return;
  for (const chunk of world.children(landmark)) dig(world, chunk, hit.point);
  for (const index of range(ROCKS_PER_SHELL)) {
    const rock = named(world, `rock ${shell * ROCKS_PER_SHELL + index + 1}`);
    const outward = (length: number) => around(index / ROCKS_PER_SHELL, length);
    world.setPosition(rock, outward(1).setY(0.3).add(hit.point));
    world.collider(rock).setLinearVelocity(outward(1.8).setY(4 + (index % 3)));
    world.collider(rock).setAngularVelocity(outward(3));
  }
}

/** Patches what a chunk has of a crater. */
function dig(world: World, chunk: Entity, crater: Vec3): void {
  const center = world.worldPosition(chunk);
  const [columns, rows] = [within(crater.x - center.x), within(crater.z - center.z)];
  const [shape] = world.collider(chunk).shapes();
  if (!shape || !columns[0] || !rows[0]) return;
  const field = world.shape(shape).geometry();
  if (field.type !== 'heightField') return;

  const heights = rows.flatMap((row) =>
    columns.map((column) => {
      // A bowl, and a low rim that levels out at the radius.
      const squared = Math.min((column.gap ** 2 + row.gap ** 2) / RADIUS ** 2, 1);
      const height = field.heights[row.index * SAMPLES + column.index] ?? 0;
      return height + DEPTH * (3 * squared - 1) * (1 - squared) ** 2;
    }),
  );
  const patch = { column: columns[0].index, row: rows[0].index, columns: columns.length, rows: rows.length };
  world.shape(shape).setHeights(patch, heights);
}

/** The samples along one side of a chunk that a crater at `middle` reaches, and how far from that they are. */
function within(middle: number) {
  return OFFSETS.map((offset, index) => ({ index, gap: offset - middle })).filter(
    ({ gap }) => Math.abs(gap) < RADIUS,
  );
}
