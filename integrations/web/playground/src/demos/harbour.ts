// Boats and crates on a swell. A current carries the crates along the quay, and a tug steams against it.

import type { ShapeOptions, Vec3, World } from 'physics-web/full';
import { MathUtils } from 'three';
import type { Demo } from './demo.js';
import { range, turn, vec, X } from './math.js';
import { box, named, gridColumn } from './parts.js';

/** The depth of the basin and the height of the quay, in metres. */
const DEPTH = 3;
const QUAY = 1;
/** Where the tug makes for. */
const BERTH = vec(-6, 0, 4);

/** One side of a hull of size 1, with its bow towards -X. */
const OUTLINE = [
  vec(-0.5, 0.5, 0),
  vec(-0.2, 0.5, 0.5),
  vec(0.5, 0.5, 0.45),
  vec(-0.35, -0.5, 0),
  vec(-0.15, -0.5, 0.38),
  vec(0.45, -0.5, 0.35),
];

export const harbour: Demo = {
  name: 'harbour',
  title: 'Harbour',
  about: 'Boats and crates float on waves, in a current and a breeze',
  needsDynamics: true,
  camera: { position: vec(-6, 12, 21), target: vec(-1, -0.5, 0) },

  build(world) {
    basin(world);
    boats(world);
    flotsam(world);
    buoy(world);
  },

  /** The tug's screw pushes only while it is under water, and its rudder turns the bow to the berth. */
  rules(world) {
    const tug = named(world, 'tug');
    const { position, rotation } = world.worldTransform(tug);
    const screw = vec(2.2, -0.55, 0).applyQuaternion(rotation).add(position);
    if (!world.waterAt(screw)) return;
    const [ahead, aside] = [vec(-1, 0, 0).applyQuaternion(rotation), vec(0, 0, 1).applyQuaternion(rotation)];
    const way = BERTH.clone().sub(position).setY(0);
    const rudder = MathUtils.clamp((0.4 * way.dot(aside)) / Math.max(way.length(), 2), -0.5, 0.5);
    const thrust = 6000 * MathUtils.clamp(way.dot(ahead) / 4, 0, 1);
    world.collider(tug).applyForce(ahead.addScaledVector(aside, -rudder).multiplyScalar(thrust), screw);
  },
};

function basin(world: World): void {
  const fixed = (name: string, ...shapes: ShapeOptions[]) => world.spawn({ name, shapes });
  const [height, middle] = [DEPTH + QUAY, (QUAY - DEPTH) / 2];
  fixed('bed', box(28, 0.5, 20, { position: vec(0, -DEPTH - 0.25, 0) }));
  fixed(
    'quay',
    box(28, height, 3, { position: vec(0, middle, -8.5) }),
    box(1, height, 17, { position: vec(13.5, middle, 1.5) }),
  );
  fixed('flagpole', { type: 'cylinder', radius: 0.06, height: 4, position: vec(-9, QUAY + 2, -8) });

  const sea = fixed('sea', box(27, DEPTH, 17, { position: vec(-0.5, -DEPTH / 2, 1.5), isTrigger: true }));
  world.setWater(sea, {
    current: vec(0.7, 0, 0),
    waves: [
      { direction: { x: 1, y: -0.4 }, amplitude: 0.1, wavelength: 12 },
      { direction: { x: 0.2, y: -1 }, amplitude: 0.04, wavelength: 5 },
    ],
  });
  const breeze = fixed('breeze', box(4, 2, 2, { position: vec(-8, QUAY + 3.3, -8), isTrigger: true }));
  world.setWind(breeze, { velocity: vec(9, 0, 1) });

  const grid = { type: 'clothGrid', size: { x: 1.6, y: 1 }, columns: 7, rows: 5 } as const;
  world.spawnSoftBody({
    name: 'flag',
    position: vec(-8.1, QUAY + 3.4, -8),
    rotation: turn(X, Math.PI / 2),
    ...grid,
    pins: gridColumn(grid, 0),
    mass: 0.3,
  });
}

function hull(length: number, height: number, beam: number): ShapeOptions {
  const side = (width: number): Vec3[] =>
    OUTLINE.map((corner) => vec(length, height, width).multiply(corner));
  return { type: 'convexHull', points: [...side(beam), ...side(-beam)], density: 300 };
}

function boats(world: World): void {
  const cabin = box(1.4, 1, 1.2, { position: vec(0.2, 1.1, 0), density: 80 });
  const funnel: ShapeOptions = {
    type: 'cylinder',
    radius: 0.2,
    height: 1.4,
    position: vec(1.3, 1.3, 0),
    density: 80,
  };
  world.spawn({
    name: 'tug',
    kind: 'dynamic',
    position: vec(6, 0.15, 6),
    shapes: [hull(5, 1.2, 2.4), cabin, funnel],
  });

  const barge = world.spawn({
    name: 'barge',
    kind: 'dynamic',
    position: vec(0, 0.1, -4.6),
    shapes: [hull(8, 1.2, 3.2)],
  });
  world.addJoint(barge, null, {
    kind: 'rope',
    length: 3.5,
    anchor: vec(-3.8, 0.6, 0),
    connectedAnchor: vec(-6.2, QUAY, -7),
  });
  for (const index of range(3)) {
    const position = vec(1.3 * index - 0.6, 1.22, -4.6);
    world.spawn({ name: `cargo ${index + 1}`, kind: 'dynamic', position, shapes: [box(1, 1, 1)], mass: 250 });
  }
}

/** Barrels, and crates from light to heavier than water. */
function flotsam(world: World): void {
  const barrel: ShapeOptions = { type: 'cylinder', radius: 0.35, height: 1.1, density: 400 };
  const axis = vec(0.5, 0.9, 0.3);
  for (const index of range(12)) {
    const [column, row, isBarrel] = [Math.floor(index / 2), index % 2, index % 3 === 2];
    world.spawn({
      name: `${isBarrel ? 'barrel' : 'crate'} ${index + 1}`,
      kind: 'dynamic',
      position: vec(-11 + 2.2 * column + row, 1 + 0.3 * column, 2 * row - 1.2),
      rotation: turn(axis.clone().normalize(), axis.length() * index),
      shapes: [isBarrel ? barrel : box(1.1, 0.7, 0.9, { density: 150 + 100 * index })],
    });
  }
}

/** Its iron keel keeps it upright. */
function buoy(world: World): void {
  const keel = vec(0, -0.8, 0);
  const body = world.spawn({
    name: 'buoy',
    kind: 'dynamic',
    position: vec(-10, 0.1, 7.5),
    shapes: [
      { type: 'sphere', radius: 0.5, density: 150 },
      { type: 'cone', radius: 0.3, height: 0.9, position: vec(0, 0.85, 0), density: 30 },
      { type: 'sphere', radius: 0.15, position: keel, density: 7800 },
    ],
  });
  world.addJoint(body, null, {
    kind: 'rope',
    length: 3,
    anchor: keel,
    connectedAnchor: vec(-11.5, -DEPTH, 7.5),
  });
}
