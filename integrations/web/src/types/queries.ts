import type { Entity, Layers, ShapeId } from './handles.js';
import type { Vec3 } from './math.js';
import type { ShapeInfo } from './shapes.js';

/** What a batch of queries sees. By default that is every solid shape, and no trigger. */
export interface BatchFilter {
  /** The layers that it sees. */
  mask?: Layers;
  triggers?: 'skip' | 'include' | 'only';
  /** Entities that it passes through. */
  skip?: readonly Entity[];
  /** The same, with all below them. */
  skipWithDescendants?: readonly Entity[];
  /** What a ray or a cast touches at its start is hit only by moving into it. */
  ignoreStartTouches?: boolean;
  /** Triangles are hit only from the front, and a height field only from above. */
  ignoreBackFaces?: boolean;
  /** One-way shapes are hit from all sides, never, or only from the side that holds. */
  oneWay?: 'solid' | 'skip' | 'directional';
}

/** What a single query sees. */
export interface QueryFilter extends BatchFilter {
  /** Says whether a shape counts. It may read the world but not change it, and be asked about a shape twice. */
  predicate?: (shape: ShapeInfo) => boolean;
  /** Whether it also finds cloth, ropes and soft volumes. */
  softBodies?: boolean;
  /**
   * Sees the entities of `trackHistory` as they were after this step. A fraction blends towards the next.
   * Needs `physics-web/full`.
   */
  atStep?: number;
}

/** A place on a shape. */
export interface Spot {
  entity: Entity;
  shape: ShapeId;
  /** Which triangle of a mesh or height field it is on. */
  triangle: number | null;
  point: Vec3;
}

/** What a ray or a moving shape ran into. One that starts inside a solid hits at the distance 0. */
export interface Hit extends Spot {
  /** Of unit length, and facing the query. */
  normal: Vec3;
  /** In metres, whatever the length of the direction. */
  distance: number;
}

/** The shortest way out of one shape. */
export interface Penetration extends Spot {
  /** Of unit length. */
  direction: Vec3;
  /** In metres. */
  depth: number;
}
