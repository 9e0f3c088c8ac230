// `bindings/src/base/events.rs` writes these rows.

import type { Entity, JointId, ShapeId } from '../types/handles.js';
import type { Vec3 } from '../types/math.js';
import { Table } from './table.js';

const KINDS = [
  'fellAsleep',
  'woke',
  'frozen',
  'leftGround',
  'shattered',
  'damaged',
  'brokeOff',
  'torn',
  'jointBroke',
  'touched',
  'landed',
] as const;

/** What a character met. */
export interface Meeting {
  other: Entity;
  shape: ShapeId;
  point: Vec3;
  normal: Vec3;
}

/** What happened to a single body. A later release may add kinds. */
export type BodyEvent = { step: number; entity: Entity; userData: number } & (
  | { kind: 'fellAsleep' | 'woke' | 'leftGround' | 'shattered' | 'damaged' }
  /** Its motion ceased to be finite, or it left the world. */
  | { kind: 'frozen' }
  /** It is a new piece of `from`. */
  | { kind: 'brokeOff'; from: Entity }
  | { kind: 'torn'; point: Vec3 }
  | { kind: 'jointBroke'; joint: JointId; force: Vec3; torque: Vec3 }
  | ({ kind: 'touched' } & Meeting)
  | ({ kind: 'landed'; speed: number } & Meeting)
);

/** What happened to single bodies in a frame. */
export class BodyEvents extends Table<BodyEvent> {
  constructor() {
    super(13);
  }

  /** What happened. */
  kind(row: number): BodyEvent['kind'] {
    return KINDS[this.cell(row, 0) as 0];
  }

  /** To whom. */
  entity(row: number): Entity {
    return this.cell(row, 2) as Entity;
  }

  /** @internal */
  protected make(row: number): BodyEvent {
    const kind = this.kind(row);
    const common = { step: this.cell(row, 1), entity: this.entity(row), userData: this.cell(row, 3) };
    const [other, handle] = [this.cell(row, 4) as Entity, this.cell(row, 5)];
    const [first, second] = [this.vector(row, 7), this.vector(row, 10)];
    const meeting = { other, shape: handle as ShapeId, point: first, normal: second };
    switch (kind) {
      case 'brokeOff':
        return { kind, ...common, from: other };
      case 'torn':
        return { kind, ...common, point: first };
      case 'jointBroke':
        return { kind, ...common, joint: handle as JointId, force: first, torque: second };
      case 'touched':
        return { kind, ...common, ...meeting };
      case 'landed':
        return { kind, ...common, ...meeting, speed: this.cell(row, 6) };
      default:
        return { kind, ...common };
    }
  }
}
