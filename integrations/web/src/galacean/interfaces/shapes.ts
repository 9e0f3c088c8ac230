import type { Vector3, Vector4 } from '@galacean/engine';

/** Behind a `PhysicsMaterial`. A mode is a `PhysicsMaterialCombineMode`. */
export interface IPhysicsMaterial {
  setBounciness(bounciness: number): void;
  setDynamicFriction(friction: number): void;
  setStaticFriction(friction: number): void;
  setBounceCombine(mode: number): void;
  setFrictionCombine(mode: number): void;
  destroy(): void;
}

/** Behind a `ColliderShape`. */
export interface IColliderShape {
  setPosition(position: Vector3): void;
  /** Takes Euler angles in degrees, as a `Transform` does. */
  setRotation(angles: Vector3): void;
  setWorldScale(scale: Vector3): void;
  setContactOffset(offset: number): void;
  setMaterial(material: IPhysicsMaterial): void;
  setIsTrigger(isTrigger: boolean): void;
  /** Its nearest point, with the square of the distance as `w`. */
  pointDistance(point: Vector3): Vector4;
  destroy(): void;
}

/** Behind a `BoxColliderShape`. */
export interface IBoxColliderShape extends IColliderShape {
  setSize(size: Vector3): void;
}

/** Behind a `SphereColliderShape`. */
export interface ISphereColliderShape extends IColliderShape {
  setRadius(radius: number): void;
}

/** Behind a `CapsuleColliderShape`. */
export interface ICapsuleColliderShape extends IColliderShape {
  setRadius(radius: number): void;
  /** Between the centres of its caps. */
  setHeight(height: number): void;
  /** Takes a `ColliderShapeUpAxis`. */
  setUpAxis(axis: number): void;
}

/** Behind a `PlaneColliderShape`. */
export type IPlaneColliderShape = IColliderShape;
