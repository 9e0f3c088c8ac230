import {
  type Geometry,
  layers,
  layersExcept,
  SHAPE_STATES,
  type ShapeId,
  type World,
} from 'physics-web/lite';
import { describe, expect, test } from 'vitest';
import { at, ball, BOTH, box, DOWN, expectNear, expectRefusal, open } from '../support/worlds.js';

const PYRAMID = [at(-1, 0, -1), at(1, 0, -1), at(0, 0, 1), at(0, 2, 0)];

/** Each kind of shape, and the height of its top at x = z = 0. */
const SHAPES: [Geometry, number][] = [
  [ball(0.75), 0.75],
  [box(1, 3, 2), 1.5],
  [{ type: 'capsule', radius: 0.25, segmentLength: 2 }, 1.25],
  [{ type: 'cylinder', radius: 1, height: 5 }, 2.5],
  [{ type: 'cone', radius: 1, height: 4 }, 2],
  [{ type: 'plane' }, 0],
  [{ type: 'convexHull', points: PYRAMID }, 2],
  [{ type: 'triangleMesh', vertices: [-1, 1, -1, 0, 3, 1, 1, 1, -1], indices: Uint16Array.of(0, 1, 2) }, 2],
  [{ type: 'heightField', columns: 3, rows: 2, heights: [0, 1, 0, 0, 3, 0], size: at(4, 1.5, 2) }, 3],
  [{ type: 'voxels', size: at(1, 3, 2), cellSize: at(1, 0.5, 1), cells: [1, 1, 0, 0, 0, 1] }, 1],
];

const top = (world: World, x = 1e-5, z = 1e-5) => world.raycast(at(x, 20, z), DOWN)?.point.y;

function only(world: World, geometry: Geometry) {
  const [id] = world.collider(world.spawn({ shapes: [geometry] })).shapes();
  return world.shape(id as ShapeId);
}

describe.each(BOTH)('shapes on %s', (module) => {
  test.each(SHAPES)('$type has its size: as made, under scale, shared and read back', (geometry, height) => {
    const world = open(module);
    const shape = only(world, geometry);
    expect(top(world)).toBeCloseTo(height, 3);
    world.setScale(shape.entity, at(2, 2, 2));
    expect(top(world)).toBeCloseTo(2 * height, 3);

    world.spawn({ position: at(0, 8), shapes: [{ type: 'shared', shape: shape.id }] });
    expect(top(world)).toBeCloseTo(8 + height, 3);
    world.spawn({ position: at(0, 16), shapes: [{ ...shape.geometry(), ...shape.settings() }] });
    expect(top(world)).toBeCloseTo(16 + height, 3);
  });

  test.each([1, -1])("a hull's triangles face outwards and enclose its volume, scaled by %d", (mirror) => {
    const world = open(module);
    const shape = only(world, { type: 'convexHull', points: PYRAMID });
    const before = shape.outline()?.geometry;
    world.setScale(shape.entity, at(3 * mirror, 1, 1));
    expect(shape.outline()?.geometry).not.toEqual(before);
    let volume = 0;
    for (const corners = [...shape.triangles()]; corners.length > 0;) {
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0] = corners.splice(0, 9);
      volume += (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) / 6;
    }
    // A base of 2 m² and a height of 2 m, stretched by 3.
    expect(volume).toBeCloseTo(4);
  });

  test('a shape can be edited, and removed', () => {
    const world = open(module);
    const shape = only(world, ball());
    shape.setGeometry(box(4, 2, 1));
    shape.setPosition(at(0, 1));
    shape.setRotation({ x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 });
    expect(top(world)).toBeCloseTo(3);
    expect(shape.outline()).toMatchObject({ geometry: box(4, 2, 1), position: at(0, 1) });

    const filter = { layers: layers(31), mask: layersExcept(0), group: -2 };
    shape.setFilter(filter);
    shape.setMaterial({ friction: 0.25, restitutionCombine: { mode: 'maximum', rank: 9 } });
    shape.setDensity(10);
    shape.setTag(7);
    shape.setTrigger(true);
    const material = {
      staticFriction: 0.25,
      dynamicFriction: 0.25,
      restitutionCombine: { mode: 'maximum', rank: 9 },
    };
    expect(shape.settings()).toMatchObject({ filter, material, density: 10, tag: 7, isTrigger: true });
    expect([...world.shapeStates([shape.id])]).toEqual([SHAPE_STATES.indexOf('trigger')]);

    world.collider(shape.entity).removeShape(shape.id);
    expect(world.hasShape(shape.id)).toBe(false);
    expectRefusal(() => shape.setTag(1), 'staleHandle', 'is stale');
  });

  test('terrain can be raised and holed, and voxels dug', () => {
    const world = open(module);
    const field = only(world, {
      type: 'heightField',
      columns: 5,
      rows: 3,
      heights: Array(15).fill(0),
      size: at(4, 1, 2),
    });
    field.setHeights({ column: 3, row: 1, columns: 2, rows: 1 }, [2, 4]);
    expect(top(world, 1.5, 0)).toBeCloseTo(3);
    expect([...field.heights({ column: 3, row: 0, columns: 2, rows: 2 })]).toEqual([0, 0, 2, 4]);
    expectRefusal(() => field.heights({ column: 4, row: 0, columns: 2, rows: 1 }), 'invalidValue', '5 by 3');
    field.setHoles({ column: 0, row: 0, columns: 1, rows: 2 }, [true, false]);
    expect([top(world, -1.5, -0.5), top(world, -1.5, 0.5)]).toEqual([undefined, 0]);

    const cubes = only(world, { type: 'voxels', size: at(8, 8, 8), cellSize: at(1, 1, 1) });
    cubes.fillVoxels(at(), at(8, 6, 8), true);
    cubes.fillVoxels(at(4, 2, 5), at(5, 8, 6), false);
    expect([top(world, 5.5, 4.5), top(world, 4.5, 5.5)]).toEqual([6, 2]);
  });

  test('a hit tells the material and the motion of its cell', () => {
    const world = open(module);
    const field = only(world, {
      type: 'heightField',
      columns: 3,
      rows: 2,
      heights: Array(6).fill(0),
      size: at(2, 1, 1),
    });
    field.setMaterialTable({
      materials: [{ tag: 1 }, { tag: 2, material: { friction: 0.125 } }],
      indices: [0, 1],
    });
    field.setSurfaceVelocity({ linear: at(3) });
    field.setOneWay(at(0, 1));
    const hit = world.raycast(at(0.5, 1), DOWN);
    const surface = hit && world.surfaceOf(hit);
    expect(surface).toMatchObject({ tag: 2, material: { staticFriction: 0.125 }, oneWay: at(0, 1) });
    expectNear(surface?.velocity.linear, at(3));
    expect(world.raycast(at(0.5, -1), at(0, 1), 5, { oneWay: 'directional' })).toBeNull();
  });

  test('the debug lines of a box are its twelve edges', () => {
    const world = open(module);
    world.spawn({ shapes: [box(2)] });
    const { positions, colors } = world.debugLines();
    expect([positions.length, colors.length]).toEqual([72, 72]);
    expect(
      positions.every((value) => Math.abs(value) === 1) && colors.every((it) => it === Math.fround(0.6)),
    ).toBe(true);
    expect(world.debugLines({ staticShapes: false }).positions).toHaveLength(0);
  });
});
