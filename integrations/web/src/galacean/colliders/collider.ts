import type { Quaternion, Vector3 } from '@galacean/engine';
import type { Entity, Pose, Quat, ShapeId, ShapeOptions, Vec3, World } from '../../api.js';
import type { IStaticCollider } from '../interfaces/colliders.js';
import { equal, IDENTITY, newPose, setPose, write, ZERO } from '../math.js';
import type { Shape } from '../shapes/shape.js';
import { warnOfTransform } from '../warn.js';
import { Actor, type Place } from './actor.js';

/** What a shape is in a world. */
export type Role = 'solid' | 'trigger' | 'absent';

/** Reused, since a crowd is teleported in every step. */
const wanted = newPose(ZERO, IDENTITY);

/** A `StaticCollider`, and what a dynamic one shares with it. */
export class Collider extends Actor implements IStaticCollider {
  /** Where it is in the physics. */
  readonly pose: Pose;
  /**
   * The very objects in which its entity's `Transform` keeps the world pose. They are fresh only just after Galacean
   * has read them, as it does before it asks for a pose or sets a joint's rotation.
   */
  readonly live: Pose;

  constructor(position: Vector3, rotation: Quaternion) {
    super();
    this.pose = newPose(position, rotation);
    this.live = { position, rotation };
  }

  get rotation(): Quat {
    return this.pose.rotation;
  }

  protected create(world: World): Entity {
    return world.spawn(this.pose);
  }

  protected role(shape: Shape): Role {
    return shape.isTrigger ? 'trigger' : 'solid';
  }

  protected describe(shape: Shape, role: Role) {
    const { scale, filter } = this;
    const settings = {
      ...shape.pose(scale),
      isTrigger: role === 'trigger',
      filter,
      material: shape.material.options,
    };
    return { geometry: shape.geometry(scale), settings };
  }

  /** Adds, edits or removes the world's shape `id`, so that it has this role. Returns what it is then. */
  protected put(
    { world, entity }: Place,
    id: ShapeId | undefined,
    shape: Shape,
    role: Role,
  ): ShapeId | undefined {
    if (role === 'absent') {
      if (id) world.collider(entity).removeShape(id);
      return undefined;
    }
    const { geometry, settings } = this.describe(shape, role);
    if (!id) return world.collider(entity).addShape({ ...geometry, ...settings } satisfies ShapeOptions);
    // An edit keeps the pairs that still touch, which a new shape would not.
    const view = world.shape(id);
    view.setGeometry(geometry);
    view.setPosition(settings.position);
    view.setRotation(settings.rotation);
    view.setTrigger(settings.isTrigger);
    view.setFilter(settings.filter);
    view.setMaterial(settings.material);
    return id;
  }

  upload(shape: Shape, role = this.role(shape)): void {
    const { place } = this;
    if (!place) return;
    const id = this.put(place, shape.id, shape, role);
    if (id) shape.register(place.scene, id);
    else shape.unregister(place.scene);
  }

  removeShape(shape: Shape): void {
    this.upload(shape, 'absent');
    this.forget(shape);
  }

  setWorldTransform(position: Vector3, rotation: Quaternion): void {
    // An entity keeps its `Transform`, unless the game gives it one of another class.
    this.live.position = position;
    this.live.rotation = rotation;
    this.teleport(position, rotation);
  }

  getWorldTransform(outPosition: Vector3, outRotation: Quaternion): void {
    const { position, rotation } = this.pose;
    write(outPosition, position);
    outRotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
  }

  protected teleport(position: Vec3, rotation: Quat): void {
    const { pose, place } = this;
    if (equal(position, pose.position) && equal(rotation, pose.rotation) && rotation.w === pose.rotation.w)
      return;
    setPose(wanted, position, rotation);
    try {
      place?.world.setWorldPose(place.entity, wanted);
      setPose(pose, wanted.position, wanted.rotation);
    } catch (error) {
      warnOfTransform(error);
    }
  }
}
