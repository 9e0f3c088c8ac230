// What Galacean's components call. A game uses those components, and never these interfaces.

import type { Quaternion, Ray, Vector3 } from '@galacean/engine';
import type { ICharacterController, ICollider, IDynamicCollider, IStaticCollider } from './colliders.js';
import type { IFixedJoint, IHingeJoint, ISpringJoint } from './joints.js';
import type {
  IBoxColliderShape,
  ICapsuleColliderShape,
  IPhysicsMaterial,
  IPlaneColliderShape,
  ISphereColliderShape,
} from './shapes.js';

/** The `id` of a `ColliderShape`. */
export type ShapeNumber = number;
/** Which of the 32 collision layers, from 0. */
export type LayerNumber = number;

export type ContactListener = (collision: ICollision) => void;
export type TriggerListener = (a: ShapeNumber, b: ShapeNumber) => void;
/** Says whether a query sees a shape. Galacean answers no with `false` or 0. */
export type ShapeFilter = (shape: ShapeNumber) => boolean;
export type HitListener = (shape: ShapeNumber, distance: number, point: Vector3, normal: Vector3) => void;

/** A backend, as `WebGLEngine.create` takes it. */
export interface IPhysics {
  initialize(): Promise<void>;
  createPhysicsManager(): IPhysicsManager;
  createPhysicsScene(
    manager: IPhysicsManager,
    onContactEnter?: ContactListener,
    onContactExit?: ContactListener,
    onContactStay?: ContactListener,
    onTriggerEnter?: TriggerListener,
    onTriggerExit?: TriggerListener,
    onTriggerStay?: TriggerListener,
  ): IPhysicsScene;
  createStaticCollider(position: Vector3, rotation: Quaternion): IStaticCollider;
  createDynamicCollider(position: Vector3, rotation: Quaternion): IDynamicCollider;
  createCharacterController(): ICharacterController;
  createPhysicsMaterial(
    staticFriction: number,
    dynamicFriction: number,
    bounciness: number,
    bounceCombine: number,
    frictionCombine: number,
  ): IPhysicsMaterial;
  createBoxColliderShape(id: ShapeNumber, size: Vector3, material: IPhysicsMaterial): IBoxColliderShape;
  createSphereColliderShape(
    id: ShapeNumber,
    radius: number,
    material: IPhysicsMaterial,
  ): ISphereColliderShape;
  createPlaneColliderShape(id: ShapeNumber, material: IPhysicsMaterial): IPlaneColliderShape;
  createCapsuleColliderShape(
    id: ShapeNumber,
    radius: number,
    height: number,
    material: IPhysicsMaterial,
  ): ICapsuleColliderShape;
  createFixedJoint(collider: ICollider): IFixedJoint;
  createHingeJoint(collider: ICollider): IHingeJoint;
  createSpringJoint(collider: ICollider): ISpringJoint;
  getColliderLayerCollision(a: LayerNumber, b: LayerNumber): boolean;
  setColliderLayerCollision(a: LayerNumber, b: LayerNumber, meet: boolean): void;
}

/** What an engine keeps for its backend, and hands back with each new scene. */
export type IPhysicsManager = object;

/** The queries of a `PhysicsScene`. A capsule's `height` lies between the centres of its caps. */
export interface IPhysicsQueries {
  raycast(ray: Ray, distance: number, sees: ShapeFilter, onHit?: HitListener): boolean;
  boxCast(
    center: Vector3,
    rotation: Quaternion,
    halfExtents: Vector3,
    direction: Vector3,
    distance: number,
    sees: ShapeFilter,
    onHit?: HitListener,
  ): boolean;
  sphereCast(
    center: Vector3,
    radius: number,
    direction: Vector3,
    distance: number,
    sees: ShapeFilter,
    onHit?: HitListener,
  ): boolean;
  capsuleCast(
    center: Vector3,
    radius: number,
    height: number,
    rotation: Quaternion,
    direction: Vector3,
    distance: number,
    sees: ShapeFilter,
    onHit?: HitListener,
  ): boolean;
  overlapBoxAll(
    center: Vector3,
    rotation: Quaternion,
    halfExtents: Vector3,
    sees: ShapeFilter,
  ): ShapeNumber[];
  overlapSphereAll(center: Vector3, radius: number, sees: ShapeFilter): ShapeNumber[];
  overlapCapsuleAll(
    center: Vector3,
    radius: number,
    height: number,
    rotation: Quaternion,
    sees: ShapeFilter,
  ): ShapeNumber[];
}

/** Behind a `PhysicsScene`. */
export interface IPhysicsScene extends IPhysicsQueries {
  setGravity(gravity: Vector3): void;
  addCollider(collider: ICollider): void;
  removeCollider(collider: ICollider): void;
  addCharacterController(controller: ICharacterController): void;
  removeCharacterController(controller: ICharacterController): void;
  /** Runs one step of this many seconds, and calls the listeners. */
  update(stepLength: number): void;
  destroy(): void;
}

/** Behind a `Collision`. It is valid until its listener returns. */
export interface ICollision {
  shape0Id: ShapeNumber;
  shape1Id: ShapeNumber;
  readonly contactCount: number;
  getContacts(): { size(): number; get(index: number): IContactPoint };
}

/** Behind a `ContactPoint`. The normal and the impulse point from the shape with the lower id to the other. */
export interface IContactPoint {
  position: Vector3;
  normal: Vector3;
  impulse: Vector3;
  separation: number;
}
