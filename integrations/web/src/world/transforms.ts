import { handles, room, rows } from '../border/arrays.js';
import * as check from '../border/check.js';
import type { LiteGlue } from '../border/link.js';
import type { Reply } from '../border/reply.js';
import type { Entity, Handles } from '../types/handles.js';
import type { Numbers, Pose, Quat, Transform, Vec3 } from '../types/math.js';
import { Entities } from './entities.js';

const whole = (reply: Reply): Transform => ({
  position: reply.vector(),
  rotation: reply.rotation(),
  scale: reply.vector(),
});

/**
 * The part of a world that reads and sets where entities are.
 *
 * Every setter is a teleport: it acts at once, touches nothing on the way, and takes the descendants along.
 */
export abstract class Transforms extends Entities {
  #read(entity: Entity, space: keyof LiteGlue['Space']): Reply {
    const { link } = this;
    return link.reply(link.raw.transform(check.entity(entity), link.instance.glue.Space[space]));
  }

  #poses(entities: Handles<Entity>, isInterpolated: boolean, into?: Float32Array): Float32Array {
    const list = handles(entities, 'entities');
    const poses = room(into, Float32Array, list.length * 7);
    this.link.raw.poses(list, isInterpolated, poses.subarray(0, list.length * 7));
    return poses;
  }

  /** Its transform in its parent's frame. */
  transform(entity: Entity): Transform {
    return whole(this.#read(entity, 'Local'));
  }

  /** Its transform in the world. */
  worldTransform(entity: Entity): Transform {
    return whole(this.#read(entity, 'World'));
  }

  /** The same between the last two steps, for drawing. A teleport is never blended. */
  interpolatedTransform(entity: Entity): Transform {
    return whole(this.#read(entity, 'Interpolated'));
  }

  /** Where it is in the world. */
  worldPosition(entity: Entity, into?: Vec3): Vec3 {
    return this.#read(entity, 'World').vector(into);
  }

  /** How it is turned in the world. */
  worldRotation(entity: Entity, into?: Quat): Quat {
    return this.#read(entity, 'World').skip(3).rotation(into);
  }

  /** Sets the parts that are given of its transform in its parent's frame. */
  setTransform(entity: Entity, transform: Partial<Transform>): void {
    this.link.raw.set_transform(check.entity(entity), transform);
  }

  /** Sets its position in its parent's frame. */
  setPosition(entity: Entity, position: Vec3): void {
    const { x, y, z } = check.vector(position, 'position');
    this.link.raw.set_position(check.entity(entity), x, y, z);
  }

  /** Sets its rotation in its parent's frame. */
  setRotation(entity: Entity, rotation: Quat): void {
    const { x, y, z, w } = check.rotation(rotation, 'rotation');
    this.link.raw.set_rotation(check.entity(entity), x, y, z, w);
  }

  /** Sets its scale, which its shapes follow. */
  setScale(entity: Entity, scale: Vec3): void {
    const { x, y, z } = check.vector(scale, 'scale');
    this.link.raw.set_scale(check.entity(entity), x, y, z);
  }

  /** Sets its pose in the world. */
  setWorldPose(entity: Entity, pose: Pose): void {
    const { x, y, z } = check.vector(check.object(pose, 'pose').position, 'pose.position');
    const turn = check.rotation(pose.rotation, 'pose.rotation');
    this.link.raw.set_world_pose(check.entity(entity), x, y, z, turn.x, turn.y, turn.z, turn.w);
  }

  /** Seven numbers for each entity: x, y and z of its position in the world, then x, y, z and w of its rotation. */
  poses(entities: Handles<Entity>, into?: Float32Array): Float32Array {
    return this.#poses(entities, false, into);
  }

  /** The same between the last two steps, for drawing. */
  interpolatedPoses(entities: Handles<Entity>, into?: Float32Array): Float32Array {
    return this.#poses(entities, true, into);
  }

  /** `setPosition` for each entity, from three numbers each. If one is refused, none is applied. */
  setPositions(entities: Handles<Entity>, positions: Numbers): void {
    const list = handles(entities, 'entities');
    this.link.raw.set_positions(list, rows(positions, 'positions', 3, list.length));
  }

  /** `setWorldPose` for each entity, from seven numbers each. If one is refused, none is applied. */
  setWorldPoses(entities: Handles<Entity>, poses: Numbers): void {
    const list = handles(entities, 'entities');
    this.link.raw.set_world_poses(list, rows(poses, 'poses', 7, list.length));
  }

  /** Makes a point the new origin, to keep a large world precise. Subtract it from what the game stores, too. */
  shiftOrigin(origin: Vec3): void {
    const { x, y, z } = check.vector(origin, 'origin');
    this.link.raw.shift_origin(x, y, z);
  }
}
