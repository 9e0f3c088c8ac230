import type { Entity, Layers, ShapeId } from './handles.js';
import type { Flags, Numbers, Points, Pose, Vec3, Velocity } from './math.js';

/** A form that a few lengths describe, in metres. */
export type Primitive =
  | { type: 'sphere'; radius: number }
  /** A box, by its full size. */
  | { type: 'cuboid'; size: Vec3 }
  /** Along Y. The segment lies between the centres of the caps. */
  | { type: 'capsule'; radius: number; segmentLength: number }
  /** Along Y. */
  | { type: 'cylinder'; radius: number; height: number }
  /** It points along +Y, and its origin is at half its height. */
  | { type: 'cone'; radius: number; height: number }
  /** Endless, and solid at and below y = 0. */
  | { type: 'plane' };

/** The smallest convex solid around some points. */
export interface ConvexHull {
  type: 'convexHull';
  points: Points;
}

/** A surface that is two-sided and hollow. */
export interface TriangleMesh {
  type: 'triangleMesh';
  vertices: Points;
  /** Three for each triangle. */
  indices: Numbers;
}

/** Terrain that is centred on the shape's origin, with nothing below it. */
export interface HeightField {
  type: 'heightField';
  /** How many samples it has along X. */
  columns: number;
  /** How many along Z. */
  rows: number;
  /** The sample at (x, z) is `heights[z * columns + x]`. */
  heights: Numbers;
  /** Its full extent in X and Z, and the factor on the heights in Y. */
  size: Vec3;
  /** Which cells are left out, row by row. There is one column and one row less of cells than of samples. */
  holes?: Flags;
}

/** A solid grid of cubes, whose first corner is the shape's origin. */
export interface Voxels {
  type: 'voxels';
  /** How many cells it has along each axis. */
  size: Vec3;
  cellSize: Vec3;
  /** The cell (x, y, z) is solid if `cells[x + size.x * (y + size.y * z)]` is. By default none is. */
  cells?: Flags;
}

/** The geometry of a live shape. Its mesh, and the tree over that, are then built and kept once. */
export interface SharedGeometry {
  type: 'shared';
  shape: ShapeId;
}

/** The form of a shape. */
export type Geometry = Primitive | ConvexHull | TriangleMesh | HeightField | Voxels;

/** Which shapes meet. Each side's layers must be in the other's mask. */
export interface CollisionFilter {
  /** By default, layer 0. */
  layers?: Layers;
  /** By default, all. */
  mask?: Layers;
  /** Two shapes with the same positive group always meet, and with the same negative one never. */
  group?: number;
}

/** How two materials mix. Of two modes, the later in this list wins, unless they are given other ranks. */
export type CombineMode = 'average' | 'minimum' | 'multiply' | 'maximum';

/** How a surface grips and bounces. */
export interface Material {
  /** Sets both coefficients of friction. The default is 0.6. */
  friction?: number;
  staticFriction?: number;
  dynamicFriction?: number;
  /** From 0, the default, to 1. */
  restitution?: number;
  /** Brakes what rolls on it. The default is 0. */
  rollingResistance?: number;
  frictionCombine?: CombineMode | { mode: CombineMode; rank: number };
  restitutionCombine?: CombineMode | { mode: CombineMode; rank: number };
}

/** A material for each triangle of a mesh, or each cell of a height field. */
export interface MaterialTable {
  materials: readonly { material?: Material; tag?: number }[];
  /** For each triangle or cell, its place in `materials`. */
  indices: Numbers;
}

/** All of a shape but its form. The pose is in its entity's frame. */
export interface ShapeSettings extends Partial<Pose> {
  /** Whether it reports what overlaps it, instead of colliding. */
  isTrigger?: boolean;
  filter?: CollisionFilter;
  material?: Material;
  /** In kg/m³. The default is 1,000. */
  density?: number;
  /** Any whole number from 0 that the game wants to keep with it. Events repeat it. */
  tag?: number;
  /** Things pass through along this direction, and are held when they come against it. */
  oneWay?: Vec3 | null;
  /** Friction acts as if its surface moved so, as on a belt. */
  surfaceVelocity?: Partial<Velocity>;
}

/** A shape, as a game describes it. */
export type ShapeOptions = (Geometry | SharedGeometry) & ShapeSettings & { materialTable?: MaterialTable };

/** A shape with what the game has attached to it. */
export interface ShapeInfo {
  entity: Entity;
  shape: ShapeId;
  /** That of the entity. */
  userData: number;
  /** That of the shape. */
  tag: number;
}

/** What to draw for a shape: its form under its entity's scale, and its pose in the world. */
export interface Outline extends Pose {
  /** What is no primitive has `triangles()`. Its `key` is the same for the same triangles, and changes with them. */
  geometry: Primitive | { type: 'triangles'; key: string };
}

/** A rectangle of a height field's samples or cells. */
export interface Patch {
  /** The first, along X. */
  column: number;
  /** The first, along Z. */
  row: number;
  columns: number;
  rows: number;
}

/** The surface of a shape at one place. */
export interface SurfaceInfo {
  shape: ShapeInfo;
  material: Required<Omit<Material, 'friction'>>;
  /** That of the triangle's material if the shape has a table, and else the shape's. */
  tag: number;
  velocity: Velocity;
  oneWay: Vec3 | null;
}
