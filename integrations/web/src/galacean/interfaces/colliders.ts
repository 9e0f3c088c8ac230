import type { Quaternion, Vector3 } from '@galacean/engine';
import type { LayerNumber } from './physics.js';
import type { IColliderShape } from './shapes.js';

/** Behind a `Collider`. */
export interface ICollider {
  addShape(shape: IColliderShape): void;
  removeShape(shape: IColliderShape): void;
  setCollisionLayer(layer: LayerNumber): void;
  destroy(): void;
}

/** Behind a `StaticCollider`. */
export interface IStaticCollider extends ICollider {
  setWorldTransform(position: Vector3, rotation: Quaternion): void;
  getWorldTransform(outPosition: Vector3, outRotation: Quaternion): void;
}

/** Behind a `DynamicCollider`. Angular velocities are in degrees per second. */
export interface IDynamicCollider extends IStaticCollider {
  getLinearVelocity(out: Vector3): Vector3;
  setLinearVelocity(velocity: Vector3): void;
  getAngularVelocity(out: Vector3): Vector3;
  setAngularVelocity(velocity: Vector3): void;
  setLinearDamping(damping: number): void;
  setAngularDamping(damping: number): void;
  setMaxAngularVelocity(speed: number): void;
  setMaxDepenetrationVelocity(speed: number): void;
  setMass(mass: number): void;
  /** Also goes back to the centre and the inertia that its shapes give. */
  setMassAndUpdateInertia(mass: number): void;
  getCenterOfMass(out: Vector3): Vector3;
  setCenterOfMass(center: Vector3): void;
  getInertiaTensor(out: Vector3): Vector3;
  setInertiaTensor(inertia: Vector3): void;
  /** In joules for each kilogram. */
  setSleepThreshold(energy: number): void;
  setSolverIterations(iterations: number): void;
  /** Takes a `CollisionDetectionMode`. */
  setCollisionDetectionMode(mode: number): void;
  setUseGravity(usesGravity: boolean): void;
  setIsKinematic(isKinematic: boolean): void;
  /** Takes `DynamicColliderConstraints`. */
  setConstraints(flags: number): void;
  addForce(force: Vector3): void;
  addTorque(torque: Vector3): void;
  move(positionOrRotation: Vector3 | Quaternion, rotation?: Quaternion): void;
  sleep(): void;
  isSleeping(): boolean;
  wakeUp(): void;
}

/** Behind a `CharacterController`. */
export interface ICharacterController extends ICollider {
  /** Returns the `ControllerCollisionFlag`s of what it met. */
  move(displacement: Vector3, minDistance: number, elapsedTime: number): number;
  setWorldPosition(position: Vector3): void;
  getWorldPosition(out: Vector3): void;
  setStepOffset(offset: number): void;
  /** Takes a `ControllerNonWalkableMode`. */
  setNonWalkableMode(mode: number): void;
  setUpDirection(up: Vector3): void;
  /** In degrees. */
  setSlopeLimit(limit: number): void;
}
