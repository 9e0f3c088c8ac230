import type { Quaternion, Vector3 } from '@galacean/engine';
import type { ICollider } from './colliders.js';

/** Behind a `Joint`. Its anchors come with their entities' scales applied. */
export interface IJoint {
  /** Without one, it is tied to the world. */
  setConnectedCollider(collider: ICollider | null | undefined): void;
  setAnchor(anchor: Vector3): void;
  setConnectedAnchor(anchor: Vector3): void;
  /** How its collider is turned at rest, in the frame of the connected one. */
  setRotation(rotation: Quaternion): void;
  setMassScale(scale: number): void;
  setConnectedMassScale(scale: number): void;
  setInertiaScale(scale: number): void;
  setConnectedInertiaScale(scale: number): void;
  setBreakForce(force: number): void;
  setBreakTorque(torque: number): void;
  destroy(): void;
}

/** Behind a `FixedJoint`. */
export type IFixedJoint = IJoint;

/** Behind a `HingeJoint`. Angles are in degrees, and velocities in degrees per second. */
export interface IHingeJoint extends IJoint {
  setAxis(axis: Vector3): void;
  getAngle(): number;
  getVelocity(): number;
  setHardLimit(min: number, max: number, contactDistance: number): void;
  setSoftLimit(min: number, max: number, stiffness: number, damping: number): void;
  setDriveVelocity(velocity: number): void;
  setDriveForceLimit(torque: number): void;
  setDriveGearRatio(ratio: number): void;
  /** The flag 1 is for the limits, 2 for the motor, and 4 for free spin. */
  setHingeJointFlag(flag: number, isOn: boolean): void;
}

/** Behind a `SpringJoint`. */
export interface ISpringJoint extends IJoint {
  setMinDistance(distance: number): void;
  setMaxDistance(distance: number): void;
  setTolerance(tolerance: number): void;
  setStiffness(stiffness: number): void;
  setDamping(damping: number): void;
}
