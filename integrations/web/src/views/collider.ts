import * as check from '../border/check.js';
import type { ColliderKind, Touch } from '../types/colliders.js';
import type { ShapeId } from '../types/handles.js';
import type { Bounds, Quat, Vec3 } from '../types/math.js';
import type { ShapeOptions } from '../types/shapes.js';
import { View } from './view.js';

/** What a collider can do on any backend. */
export abstract class BaseCollider extends View {
  /** What moves it. */
  get kind(): ColliderKind {
    return this.link.raw.kind(this.entity) as ColliderKind;
  }

  /** Changes what moves it. It keeps its shapes and joints, and raises no false event. */
  setKind(kind: ColliderKind): void {
    this.link.raw.set_kind(this.entity, kind);
  }

  /** Its shapes, in the order in which they were added. */
  shapes(): ShapeId[] {
    return this.link.raw.shapes(this.entity) as ShapeId[];
  }

  /** Gives it one more shape. */
  addShape(shape: ShapeOptions): ShapeId {
    return this.link.raw.add_shape(this.entity, shape) as ShapeId;
  }

  /** Takes one of its shapes away. */
  removeShape(shape: ShapeId): void {
    this.link.raw.remove_shape(this.entity, check.shape(shape));
  }

  /** The box around its shapes, or `null` if it has none or is endless. */
  bounds(): Bounds | null {
    return this.link.raw.bounds(this.entity) as Bounds | null;
  }

  /** Its trigger pairs, as of the last step. */
  overlaps(): Touch[] {
    return this.link.raw.overlaps(this.entity) as Touch[];
  }

  /** The solids that touch it, as of the last step. */
  contacts(): Touch[] {
    return this.link.raw.contacts(this.entity) as Touch[];
  }

  /** Whether it sets off the triggers that it crosses within a step, and a fast body hits other bodies. */
  get isContinuous(): boolean {
    return this.link.raw.is_continuous(this.entity);
  }

  /** Sets {@link isContinuous}. */
  setContinuous(isContinuous: boolean): void {
    this.link.raw.set_continuous(this.entity, check.boolean(isContinuous, 'isContinuous'));
  }

  /** Whether it is a dynamic body that has come to rest. */
  get isSleeping(): boolean {
    return this.link.raw.is_sleeping(this.entity);
  }

  /** In m/s. */
  linearVelocity(into?: Vec3): Vec3 {
    return this.link.reply(this.link.raw.velocity(this.entity)).vector(into);
  }

  /** In rad/s. */
  angularVelocity(into?: Vec3): Vec3 {
    return this.link.reply(this.link.raw.velocity(this.entity)).skip(3).vector(into);
  }

  /** How fast its part at a point of the world moves, in m/s. */
  velocityAtPoint(point: Vec3, into?: Vec3): Vec3 {
    const { x, y, z } = check.vector(point, 'point');
    return this.link.reply(this.link.raw.velocity_at_point(this.entity, x, y, z)).vector(into);
  }

  /** In m/s. A kinematic collider keeps it until it is set again. */
  setLinearVelocity(velocity: Vec3): void {
    const { x, y, z } = check.vector(velocity, 'velocity');
    this.link.raw.set_linear_velocity(this.entity, x, y, z);
  }

  /** In rad/s. A kinematic collider keeps it until it is set again. */
  setAngularVelocity(velocity: Vec3): void {
    const { x, y, z } = check.vector(velocity, 'velocity');
    this.link.raw.set_angular_velocity(this.entity, x, y, z);
  }

  /**
   * Takes a kinematic collider to a pose in the world during the next step, and stops it there. Unlike a teleport, that
   * pushes and carries what is in the way. Without a `rotation` it keeps the one that it has.
   */
  moveTo(position: Vec3, rotation?: Quat): void {
    const { link, entity } = this;
    const { x, y, z } = check.vector(position, 'position');
    const present = () =>
      link.reply(link.raw.transform(entity, link.instance.glue.Space.World)).skip(3).rotation();
    const turn = rotation === undefined ? present() : check.rotation(rotation, 'rotation');
    link.raw.move_to(entity, x, y, z, turn.x, turn.y, turn.z, turn.w);
  }

  /** Takes a body, a character or a vehicle down through the one-way shape that holds it. Says whether one did. */
  dropThrough(): boolean {
    return this.link.raw.drop_through(this.entity);
  }
}
