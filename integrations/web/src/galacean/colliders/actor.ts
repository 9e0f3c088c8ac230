import type { BodyEvent, CollisionFilter, Entity, Quat, Vec3, World } from '../../api.js';
import { layers } from '../../types/handles.js';
import * as check from '../check.js';
import type { ICollider } from '../interfaces/colliders.js';
import type { LayerNumber } from '../interfaces/physics.js';
import type { Joint } from '../joints/joint.js';
import { ONE, ZERO } from '../math.js';
import type { Scene } from '../scene/scene.js';
import type { Shape } from '../shapes/shape.js';
import { warnOfTransform } from '../warn.js';

/** Galacean works a world scale out from matrices, so its last digits change as an entity turns. */
const isClose = (a: number, b: number) => Math.abs(a - b) <= 1e-5 * Math.abs(b);

/** What an actor is in a world. */
export interface Place {
  scene: Scene;
  world: World;
  entity: Entity;
}

/**
 * A collider or a character controller. It keeps all its values, and is an entity of a world only while it is in a
 * scene. That entity has no parent and no scale: Galacean owns the hierarchy, and the scale is put into the shapes.
 */
export abstract class Actor implements ICollider {
  place: Place | undefined;
  /** Those at either end of which it is. */
  readonly joints = new Set<Joint>();
  /** Whether it is a body that is being simulated. */
  isAwake = false;

  protected scene: Scene | undefined;
  protected readonly shapes = new Set<Shape>();
  /** Galacean tells it to each shape, but not to one that is added later. */
  protected scale: Vec3 = ONE;
  #layer: LayerNumber = 0;

  /** Makes its entity, if it has what that takes. */
  protected abstract create(world: World): Entity | undefined;
  /** Brings the world up to date with one of its shapes. */
  abstract upload(shape: Shape): void;
  abstract removeShape(shape: Shape): void;
  /** How its entity in the world is turned. */
  abstract get rotation(): Quat;

  /** A step has moved it to the pose that begins at `at`. */
  onMoved?(poses: Float32Array, at: number): void;
  onBodyEvent?(kind: BodyEvent['kind']): void;
  onFirstCharacter?(): void;

  /** Whether forces and joints move it. */
  get isDynamic(): boolean {
    return false;
  }

  /** In rad/s. */
  spin(): Vec3 {
    return ZERO;
  }

  /** A joint's anchor in the frame of its entity in the world. */
  anchorAt(anchor: Vec3): Vec3 {
    return anchor;
  }

  protected get filter(): CollisionFilter {
    return { layers: layers(this.#layer) };
  }

  enter(scene: Scene): void {
    this.leave();
    this.scene = scene;
    this.spawn();
  }

  leave(): void {
    this.despawn();
    this.scene = undefined;
  }

  protected spawn(): void {
    const { scene } = this;
    const entity = scene && !this.place && this.create(scene.world);
    if (!scene || !entity) return;
    this.place = { scene, world: scene.world, entity };
    scene.actors.set(entity, this);
    this.uploadAll();
    for (const joint of this.joints) joint.defer();
  }

  protected despawn(): void {
    if (!this.place) return;
    const { scene, world, entity } = this.place;
    for (const joint of this.joints) joint.withdraw();
    for (const shape of this.shapes) shape.unregister(scene);
    scene.actors.delete(entity);
    world.destroy(entity);
    this.place = undefined;
  }

  protected uploadAll(): void {
    for (const shape of this.shapes) this.upload(shape);
  }

  addShape(shape: Shape): void {
    shape.actor = this;
    this.shapes.add(shape);
    this.upload(shape);
  }

  protected forget(shape: Shape): void {
    shape.actor = undefined;
    this.shapes.delete(shape);
  }

  setScale(scale: Vec3): void {
    if (isClose(scale.x, this.scale.x) && isClose(scale.y, this.scale.y) && isClose(scale.z, this.scale.z))
      return;
    try {
      this.scale = check.vector(scale, 'scale');
      this.uploadAll();
    } catch (error) {
      warnOfTransform(error);
    }
  }

  setCollisionLayer(layer: LayerNumber): void {
    if (layer === this.#layer) return;
    this.#layer = check.layer(layer);
    this.uploadAll();
  }

  destroy(): void {
    this.leave();
  }
}
