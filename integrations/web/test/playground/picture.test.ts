// What is drawn is held against what the engine's own queries find.

import { Mesh, Raycaster, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import type { Session } from '../../playground/src/session/session.js';
import { FINISHES } from '../../playground/src/view/materials.js';
import { Picture } from '../../playground/src/view/picture.js';
import { Poses } from '../../playground/src/view/poses.js';
import { floor, glb } from './glb.js';
import { demo, level, play } from './playing.js';

vi.setConfig({ testTimeout: 60_000 });

const DOWN = new Vector3(0, -1, 0);

/** Plays on and draws each frame. Says whether the last one looked new. */
function watch(picture: Picture, steps: number): boolean {
  const { session } = picture;
  const draw = () =>
    picture.update(new Poses(session.world, false), { contacts: false, outlines: false }, 1 / 60);
  for (let step = 1; step < steps; step++) {
    play(session, 1);
    draw();
  }
  play(session, Math.min(steps, 1));
  return draw();
}

/** Points high above a square around the origin. */
function spots(width: number): Vector3[] {
  const along = (index: number) => width * (index / 11 - 0.487);
  return Array.from({ length: 144 }, (_, at) => new Vector3(along(at % 12), 30, along(Math.floor(at / 12))));
}

function drawnHeight(picture: Picture, spot: Vector3, isWater = false): number | undefined {
  picture.group.updateMatrixWorld();
  const hits = new Raycaster(spot, DOWN).intersectObject(picture.group);
  const isWanted = ({ material }: Mesh) =>
    isWater ? material === FINISHES.water : ![material].flat()[0]?.transparent;
  return hits.find(({ object }) => object instanceof Mesh && isWanted(object as Mesh))?.point.y;
}

/** The spots at which the picture is more than 5 cm off. Wheels, which no query finds, are passed over. */
function misses({ world }: Session, picture: Picture, width: number): Vector3[] {
  const cars = world.vehicles().map((entity) => world.worldPosition(entity));
  return spots(width).filter((spot) => {
    if (cars.some(({ x, z }) => Math.hypot(x - spot.x, z - spot.z) < 3)) return false;
    const real = world.raycast(spot, DOWN)?.point.y ?? 100;
    return Math.abs(real - (drawnHeight(picture, spot) ?? 100)) > 0.05;
  });
}

test.each([
  ['terrain', 50, 400],
  ['destruction', 7, 120],
  ['explosion', 12, 150],
  ['platformer', 16, 100],
])('%s is drawn as it is, after playing and after a rewind', (name, width, steps) => {
  const session = demo(name);
  const picture = new Picture(session);
  watch(picture, steps);
  expect(misses(session, picture, width)).toEqual([]);
  session.seek(5);
  watch(picture, 0);
  expect(misses(session, picture, width)).toEqual([]);
});

test('water is drawn at the height on which bodies float', () => {
  const session = demo('harbour');
  const picture = new Picture(session);
  watch(picture, 70);
  for (const spot of spots(12)) {
    const real = session.world.waterBelow(spot, 40)?.surface.y;
    expect(drawnHeight(picture, spot, true)).toBeCloseTo(real ?? NaN, 2);
  }
});

test('a scene that has come to rest needs no new picture', () => {
  const picture = new Picture(
    level(glb([floor('Floor-col', 20), { name: 'Crate-rigid', center: [5, 2, 0], size: [1, 1, 1] }])),
  );
  expect(watch(picture, 10)).toBe(true);
  expect(watch(picture, 150)).toBe(false);
});
