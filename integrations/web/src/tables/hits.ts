import type { Entity, ShapeId } from '../types/handles.js';
import type { Vec3 } from '../types/math.js';
import type { Hit } from '../types/queries.js';
import { Table } from './table.js';

/** The answers to a batch of rays or casts: one row for each, which is `null` for a miss. */
export class Hits extends Table<Hit | null> {
  constructor() {
    super(10);
  }

  /** What was hit, or `null`. */
  entity(row: number): Entity | null {
    return (this.cell(row, 0) || null) as Entity | null;
  }

  /** Which of its shapes, or `null`. */
  shape(row: number): ShapeId | null {
    return (this.cell(row, 1) || null) as ShapeId | null;
  }

  /** In metres, or `Infinity` for a miss. */
  distance(row: number): number {
    // V8 boxes the result of a choice with the global `Infinity`.
    const distance = this.cell(row, 9);
    return this.cell(row, 0) === 0 ? 1 / 0 : distance;
  }

  /** Where it was hit. It is 0 for a miss. */
  point(row: number, into?: Vec3): Vec3 {
    return this.vector(row, 3, into);
  }

  /** The normal there. It is 0 for a miss. */
  normal(row: number, into?: Vec3): Vec3 {
    return this.vector(row, 6, into);
  }

  /** @internal */
  protected make(row: number): Hit | null {
    const [entity, shape, triangle] = [this.entity(row), this.shape(row), this.cell(row, 2)];
    if (entity === null || shape === null) return null;
    const place = { point: this.point(row), normal: this.normal(row), distance: this.distance(row) };
    return { entity, shape, triangle: triangle < 0 ? null : triangle, ...place };
  }
}

/** One shape that a query of a batch overlaps. */
export interface Overlap {
  /** The number of the query's pose. */
  query: number;
  entity: Entity;
  shape: ShapeId;
}

/** The answers to a batch of overlaps: one row for each shape that was found, in order of query. */
export class Overlaps extends Table<Overlap> {
  constructor() {
    super(3);
  }

  /** The number of the query's pose. */
  query(row: number): number {
    return this.cell(row, 0);
  }

  /** What it overlaps. */
  entity(row: number): Entity {
    return this.cell(row, 1) as Entity;
  }

  /** Which of its shapes. */
  shape(row: number): ShapeId {
    return this.cell(row, 2) as ShapeId;
  }

  /** @internal */
  protected make(row: number): Overlap {
    return { query: this.query(row), entity: this.entity(row), shape: this.shape(row) };
  }
}
