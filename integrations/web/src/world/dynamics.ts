import * as check from '../border/check.js';
import type { ColliderOptions, ContactPoint, EntityOptions } from '../types/colliders.js';
import type { DecompositionOptions, Explosion } from '../types/destruction.js';
import type { Entity, JointId, ShapeId } from '../types/handles.js';
import type { JointOptions } from '../types/joints.js';
import type { RagdollOptions } from '../types/ragdolls.js';
import type { ShapeOptions } from '../types/shapes.js';
import type { SoftBodyOptions } from '../types/soft-bodies.js';
import type { VehicleOptions } from '../types/vehicles.js';
import { Joint } from '../views/joint.js';
import { Ragdoll } from '../views/ragdoll.js';
import { SoftBody } from '../views/soft-body.js';
import { Vehicle } from '../views/vehicle.js';
import { Colliders } from './colliders.js';

/**
 * The part of a world that has joints, vehicles, ragdolls and soft bodies. It needs `physics-web/full`: on
 * `physics-web/lite` the lists are empty, and the other calls throw.
 */
export abstract class Dynamics extends Colliders {
  /** The points at which two solids touch, as of the last step. */
  contactPoints(a: ShapeId, b: ShapeId): ContactPoint[] {
    return this.link
      .full('contacts')
      .contact_points(check.shape(a, 'a'), check.shape(b, 'b')) as ContactPoint[];
  }

  /** Sets off an explosion, and returns the bodies that it pushed. */
  explode(options: Explosion): Entity[] {
    return this.link.full('explosions').explode(options) as Entity[];
  }

  /** Cuts a convex shape into up to 1,024 hulls, for a destructible collider. The same seed gives the same ones. */
  fragments(shape: ShapeOptions, count: number, seed = 0): ShapeOptions[] {
    check.whole(seed, 'seed', 0, Number.MAX_SAFE_INTEGER);
    return this.link
      .full('destruction')
      .fragments(shape, check.whole(count, 'count'), seed) as ShapeOptions[];
  }

  /** Cuts a triangle mesh into convex hulls, for a concave body. That can take seconds. */
  decompose(shape: ShapeOptions, options: DecompositionOptions = {}): ShapeOptions[] {
    return this.link.full('convex decomposition').decompose(shape, options) as ShapeOptions[];
  }

  /** Ties an entity's collider to another, or with `null` to the world. */
  addJoint(entity: Entity, connected: Entity | null, options: JointOptions): JointId {
    return this.link.full('joints').add_joint(check.entity(entity), connected, options) as JointId;
  }

  /** Removes a joint. One also goes with either of its colliders. */
  removeJoint(joint: JointId): void {
    this.link.full('joints').remove_joint(check.joint(joint));
  }

  /** Whether the joint exists. */
  hasJoint(joint: JointId): boolean {
    check.joint(joint);
    return this.link.maybeFull?.has_joint(joint) ?? false;
  }

  /** All joints. */
  joints(): JointId[] {
    return (this.link.maybeFull?.joints() ?? []) as JointId[];
  }

  /** The joints at either end of which an entity is. */
  jointsOf(entity: Entity): JointId[] {
    check.entity(entity);
    return (this.link.maybeFull?.joints(entity) ?? []) as JointId[];
  }

  /** The joint with this id. Throws if it has gone. */
  joint(joint: JointId): Joint {
    this.link.full('joints').joint_coordinate(check.joint(joint), 'distance');
    return new Joint(this.link, joint);
  }

  /** Makes an entity that is a vehicle. Its `chassis` is a dynamic collider, which a preset brings along. */
  spawnVehicle(options: EntityOptions & VehicleOptions & { chassis?: ColliderOptions }): Entity {
    return this.link.full('vehicles').spawn_vehicle(options) as Entity;
  }

  /** Puts a dynamic body on wheels. */
  addVehicle(entity: Entity, options: VehicleOptions): void {
    this.link.full('vehicles').add_vehicle(check.entity(entity), options);
  }

  /** Takes its wheels away. */
  removeVehicle(entity: Entity): void {
    this.link.full('vehicles').remove_vehicle(check.entity(entity));
  }

  /** Whether the entity exists and is a vehicle. */
  hasVehicle(entity: Entity): boolean {
    check.entity(entity);
    return this.link.maybeFull?.has_vehicle(entity) ?? false;
  }

  /** All vehicles. */
  vehicles(): Entity[] {
    return (this.link.maybeFull?.vehicles() ?? []) as Entity[];
  }

  /** The entity as a vehicle. Throws if it is none. */
  vehicle(entity: Entity): Vehicle {
    this.link.full('vehicles').vehicle_speed(check.entity(entity));
    return new Vehicle(this.link, entity);
  }

  /** Makes an entity with a ragdoll. */
  spawnRagdoll(options: EntityOptions & RagdollOptions): Entity {
    return this.link.full('ragdolls').spawn_ragdoll(options) as Entity;
  }

  /** Gives an entity a ragdoll, whose bones pass through the entity's own collider. */
  addRagdoll(entity: Entity, options: RagdollOptions): void {
    this.link.full('ragdolls').add_ragdoll(check.entity(entity), options);
  }

  /** Takes its ragdoll away. */
  removeRagdoll(entity: Entity): void {
    this.link.full('ragdolls').remove_ragdoll(check.entity(entity));
  }

  /** Whether the entity exists and has a ragdoll. */
  hasRagdoll(entity: Entity): boolean {
    check.entity(entity);
    return this.link.maybeFull?.has_ragdoll(entity) ?? false;
  }

  /** All entities with a ragdoll. */
  ragdolls(): Entity[] {
    return (this.link.maybeFull?.ragdolls() ?? []) as Entity[];
  }

  /** Its ragdoll. Throws if it has none. */
  ragdoll(entity: Entity): Ragdoll {
    this.link.full('ragdolls').bone(check.entity(entity), '');
    return new Ragdoll(this.link, entity);
  }

  /** Makes an entity with cloth, a rope or a jelly. */
  spawnSoftBody(options: EntityOptions & SoftBodyOptions): Entity {
    return this.link.full('soft bodies').spawn_soft_body(options) as Entity;
  }

  /** Gives an entity a soft body. */
  addSoftBody(entity: Entity, options: SoftBodyOptions): void {
    this.link.full('soft bodies').add_soft_body(check.entity(entity), options);
  }

  /** Takes its soft body away. */
  removeSoftBody(entity: Entity): void {
    this.link.full('soft bodies').remove_soft_body(check.entity(entity));
  }

  /** Whether the entity exists and has a soft body. */
  hasSoftBody(entity: Entity): boolean {
    check.entity(entity);
    return this.link.maybeFull?.has_soft_body(entity) ?? false;
  }

  /** All entities with a soft body. */
  softBodies(): Entity[] {
    return (this.link.maybeFull?.soft_bodies() ?? []) as Entity[];
  }

  /** Its soft body. Throws if it has none. */
  softBody(entity: Entity): SoftBody {
    this.link.full('soft bodies').particle_count(check.entity(entity));
    return new SoftBody(this.link, entity);
  }
}
