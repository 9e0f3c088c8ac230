// After each step Galacean overwrites the transform of every `DynamicCollider` with the backend's pose. It does so
// after the callbacks, and does not tell of a move that they made. So this looks for one, and takes it as a teleport.

import type { Quaternion, Vector3 } from '@galacean/engine';
import type { Pose } from '../../api.js';
import { add, compose, inverse, isElsewhere, isTurned, newPose, rotate, setPose, subtract } from '../math.js';
import { Collider } from './collider.js';

/** An entity that has just been moved from `before` to `shown`. */
export interface Carrier {
  readonly before: Pose;
  readonly shown: Pose;
}

/** Whether a child of the carrier would have gone from one pose to the other. */
function carries({ before, shown }: Carrier, from: Pose, to: Pose): boolean {
  const turn = compose(shown.rotation, inverse(before.rotation));
  const position = add(shown.position, rotate(turn, subtract(from.position, before.position)));
  return !isElsewhere(position, to.position) && !isTurned(compose(turn, from.rotation), to.rotation);
}

/** A collider that steps move, and whose entity follows. */
export abstract class MovingCollider extends Collider implements Carrier {
  /** Where its entity is, for all that Galacean has said or been told. */
  readonly shown = newPose(this.pose.position, this.pose.rotation);
  readonly before = newPose(this.pose.position, this.pose.rotation);
  #hasMoved = false;

  override onMoved(poses: Float32Array, at: number): void {
    const { position, rotation } = this.pose;
    position.x = poses[at] ?? 0;
    position.y = poses[at + 1] ?? 0;
    position.z = poses[at + 2] ?? 0;
    rotation.x = poses[at + 3] ?? 0;
    rotation.y = poses[at + 4] ?? 0;
    rotation.z = poses[at + 5] ?? 0;
    rotation.w = poses[at + 6] ?? 1;
    this.#hasMoved = true;
  }

  override setWorldTransform(position: Vector3, rotation: Quaternion): void {
    super.setWorldTransform(position, rotation);
    setPose(this.shown, position, rotation);
  }

  override getWorldTransform(outPosition: Vector3, outRotation: Quaternion): void {
    const { live, shown, pose } = this;
    const isShifted = isElsewhere(live.position, shown.position);
    const isRotated = isTurned(live.rotation, shown.rotation);
    if ((isShifted || isRotated) && !this.#isOnlyCarried()) {
      this.teleport(isShifted ? live.position : pose.position, isRotated ? live.rotation : pose.rotation);
    }
    if (this.#hasMoved) {
      setPose(this.before, shown.position, shown.rotation);
      this.scene?.carriers.push(this);
    }
    this.#hasMoved = false;
    setPose(shown, pose.position, pose.rotation);
    super.getWorldTransform(outPosition, outRotation);
  }

  /** Whether it has a motion of its own, and its entity has only gone along with a parent that Galacean updated first. */
  #isOnlyCarried(): boolean {
    const carriers = (this.isDynamic || this.#hasMoved ? this.scene?.carriers : undefined) ?? [];
    return carriers.some((carrier) => carries(carrier, this.shown, this.live));
  }
}
