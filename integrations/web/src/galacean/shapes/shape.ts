import type { Vector3, Vector4 } from '@galacean/engine';
import type { Pose, Primitive, Quat, ShapeId, Vec3 } from '../../api.js';
import { PhysicsError } from '../../error.js';
import * as check from '../check.js';
import type { Actor } from '../colliders/actor.js';
import type { ShapeNumber } from '../interfaces/physics.js';
import type { IColliderShape } from '../interfaces/shapes.js';
import { asVector4, fromEuler, IDENTITY, product, ZERO } from '../math.js';
import type { Scene } from '../scene/scene.js';
import type { Material } from './material.js';

/** One of Galacean's shapes. It keeps all its values, since it may be on no collider, and that in no scene. */
export abstract class Shape implements IColliderShape {
  actor: Actor | undefined;
  /** What it is in its collider's world. */
  id: ShapeId | undefined;
  isTrigger = false;
  contactOffset = 0.02;
  #position: Vec3 = ZERO;
  #rotation: Quat = IDENTITY;

  constructor(
    readonly number: ShapeNumber,
    public material: Material,
  ) {}

  /** Its form under a scale. As in Galacean's own backends, that acts along the shape's axes, however it is turned. */
  abstract geometry(scale: Vec3): Primitive;

  /** Where that form lies on its collider. */
  pose(scale: Vec3): Pose {
    return { position: product(this.#position, scale), rotation: this.#rotation };
  }

  /** Brings its world up to date. */
  upload(): void {
    this.actor?.upload(this);
  }

  /** Notes that it has come into a scene's world. */
  register(scene: Scene, id: ShapeId): void {
    this.id = id;
    scene.shapes.set(id, this);
    this.material.users.add(this);
  }

  unregister(scene: Scene): void {
    if (this.id) scene.shapes.delete(this.id);
    this.id = undefined;
    this.material.users.delete(this);
  }

  setPosition(position: Vector3): void {
    this.#position = check.vector(position, 'position');
    this.upload();
  }

  setRotation(angles: Vector3): void {
    this.#rotation = fromEuler(check.vector(angles, 'rotation', -check.HUGE, check.HUGE));
    this.upload();
  }

  setWorldScale(scale: Vector3): void {
    this.actor?.setScale(scale);
  }

  setContactOffset(offset: number): void {
    this.contactOffset = check.amount(offset, 'contactOffset');
    this.upload();
  }

  setMaterial(material: Material): void {
    if (this.material.users.delete(this)) material.users.add(this);
    this.material = material;
    this.upload();
  }

  setIsTrigger(isTrigger: boolean): void {
    this.isTrigger = isTrigger;
    this.upload();
  }

  pointDistance(point: Vector3): Vector4 {
    const hit = this.actor?.place?.world.closestPoint(point, Infinity, {
      triggers: 'include',
      predicate: ({ shape }) => shape === this.id,
    });
    if (!hit) throw new PhysicsError('refused', 'a shape that is in no scene has no closest point');
    return asVector4(hit.point, hit.distance ** 2);
  }

  destroy(): void {
    this.actor?.removeShape(this);
  }
}
