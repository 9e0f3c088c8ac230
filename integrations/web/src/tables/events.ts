// `bindings/src/base/events.rs` writes these rows.

import { whole } from '../border/check.js';
import type { Entity, ShapeId } from '../types/handles.js';
import type { Vec3 } from '../types/math.js';
import type { ShapeInfo } from '../types/shapes.js';
import { Table } from './table.js';

const KINDS = ['triggerEnter', 'triggerExit', 'collisionEnter', 'collisionExit'] as const;
const REASONS = [
  'separated',
  'destroyed',
  'shapeRemoved',
  'disabled',
  'triggerChanged',
  'filterChanged',
  'kindChanged',
] as const;

const checkSide = (side: 0 | 1) => whole(side, 'side', 0, 1);

/** What two shapes did. Every enter gets its exit, even if an entity is destroyed. */
export type EventKind = (typeof KINDS)[number];

/** Why two shapes ceased to touch. */
export type ExitReason = (typeof REASONS)[number];

/** How hard two solids met. */
export interface Blow {
  point: Vec3;
  /** From the first shape to the second. */
  normal: Vec3;
  /** In m/s. */
  closingSpeed: number;
  /** In N s. */
  impulse: number;
}

/** Two shapes, and the step in which something happened to them. */
export interface Pair {
  /** Counted from 1. */
  step: number;
  /** The trigger, if one of them is. */
  first: ShapeInfo;
  second: ShapeInfo;
}

/** Two shapes began or ceased to touch. */
export interface PairEvent extends Pair {
  kind: EventKind;
  /** Whether the two *entities* began to touch with this. */
  isFirstEnter: boolean;
  /** Whether the two entities ceased to touch with this. */
  isLastExit: boolean;
  /** For an exit. */
  reason: ExitReason | null;
  /** For a collision enter. */
  impact: Blow | null;
}

/** One solid struck another, whether or not they touched before. */
export interface Impact extends Pair, Blow {
  /** Each side's tag at the point: that of the triangle's material, or else of the shape. */
  surfaceTags: [number, number];
}

/** Rows about two shapes. */
export abstract class Pairs<Row> extends Table<Row> {
  /** The step, counted from 1. */
  step(row: number): number {
    return this.cell(row, 0);
  }

  /** The first side's entity. That is the trigger, if one of them is. */
  first(row: number): Entity {
    return this.cell(row, 1) as Entity;
  }

  /** The second side's entity. */
  second(row: number): Entity {
    return this.cell(row, 5) as Entity;
  }

  /** The entity that met `entity`, or `null` if the row is not about that. */
  other(row: number, entity: Entity): Entity | null {
    if (this.first(row) === entity) return this.second(row);
    return this.second(row) === entity ? this.first(row) : null;
  }

  /** The shape of the first side, 0, or of the second, 1. */
  shape(row: number, side: 0 | 1): ShapeId {
    return this.cell(row, 2 + 4 * checkSide(side)) as ShapeId;
  }

  /** The user data of a side's entity, even if that has been destroyed. */
  userData(row: number, side: 0 | 1): number {
    return this.cell(row, 3 + 4 * checkSide(side));
  }

  /** The tag of a side's shape. */
  tag(row: number, side: 0 | 1): number {
    return this.cell(row, 4 + 4 * checkSide(side));
  }

  /** Where two solids met. This and the next three are `NaN` for an event that is no collision enter. */
  point(row: number, into?: Vec3): Vec3 {
    return this.vector(row, 9, into);
  }

  /** The normal there, from the first shape to the second. */
  normal(row: number, into?: Vec3): Vec3 {
    return this.vector(row, 12, into);
  }

  /** How fast they approached, in m/s. */
  closingSpeed(row: number): number {
    return this.cell(row, 15);
  }

  /** What they gave each other, in N s. */
  impulse(row: number): number {
    return this.cell(row, 16);
  }

  /** @internal */
  protected pair(row: number): Pair {
    const info = (entity: Entity, side: 0 | 1) => {
      return {
        entity,
        shape: this.shape(row, side),
        userData: this.userData(row, side),
        tag: this.tag(row, side),
      };
    };
    return { step: this.step(row), first: info(this.first(row), 0), second: info(this.second(row), 1) };
  }

  /** @internal */
  protected blow(row: number): Blow {
    const [point, normal] = [this.point(row), this.normal(row)];
    return { point, normal, closingSpeed: this.closingSpeed(row), impulse: this.impulse(row) };
  }
}

/** The trigger and collision events of a frame. It is a copy, so a loop over it may edit the world. */
export class Events extends Pairs<PairEvent> {
  constructor() {
    super(21);
  }

  /** What happened. */
  kind(row: number): EventKind {
    return KINDS[this.cell(row, 17) as 0 | 1 | 2 | 3];
  }

  /** Why an exit happened, or `null` for an enter. */
  reason(row: number): ExitReason | null {
    return REASONS[this.cell(row, 18)] ?? null;
  }

  /** Whether the two entities began to touch with this. */
  isFirstEnter(row: number): boolean {
    return this.cell(row, 19) !== 0;
  }

  /** Whether the two entities ceased to touch with this. */
  isLastExit(row: number): boolean {
    return this.cell(row, 20) !== 0;
  }

  /** @internal */
  protected make(row: number): PairEvent {
    return {
      kind: this.kind(row),
      ...this.pair(row),
      isFirstEnter: this.isFirstEnter(row),
      isLastExit: this.isLastExit(row),
      reason: this.reason(row),
      impact: Number.isNaN(this.impulse(row)) ? null : this.blow(row),
    };
  }
}

/** The impacts of a frame. */
export class Impacts extends Pairs<Impact> {
  constructor() {
    super(19);
  }

  /** A side's tag at the point: that of the triangle's material, or else of the shape. */
  surfaceTag(row: number, side: 0 | 1): number {
    return this.cell(row, 17 + checkSide(side));
  }

  /** @internal */
  protected make(row: number): Impact {
    return {
      ...this.pair(row),
      ...this.blow(row),
      surfaceTags: [this.surfaceTag(row, 0), this.surfaceTag(row, 1)],
    };
  }
}
