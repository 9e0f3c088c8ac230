import type { Quaternion, Vector3 } from '@galacean/engine';
import type { Pose, ShapeId, Vec3 } from '../../api.js';
import * as check from '../check.js';
import { add, copyRotation, subtract, X, Y, ZERO } from '../math.js';
import type { Deferred } from '../scene/scene.js';
import type { Shape } from '../shapes/shape.js';
import { warn } from '../warn.js';
import type { Role } from './collider.js';
import { MovingCollider } from './moving.js';

/**
 * What a `DynamicCollider` can do without dynamics.
 *
 * On Galacean's own lite backend, all that one overlaps raises trigger events. So on lite its shapes are triggers, and
 * once the scene has a character, the solid ones get a solid twin to block that. Events and queries overlook twins.
 */
export abstract class KinematicCollider extends MovingCollider implements Deferred {
  protected abstract readonly isLite: boolean;
  readonly #twins = new Map<Shape, ShapeId | undefined>();
  #target: Partial<Pose> | undefined;

  protected override role(shape: Shape): Role {
    return this.isLite ? 'trigger' : super.role(shape);
  }

  override upload(shape: Shape, role = this.role(shape)): void {
    super.upload(shape, role);
    if (!this.isLite || !this.place?.scene.hasCharacters) return;
    const twinRole = role === 'absent' || shape.isTrigger ? 'absent' : 'solid';
    const twin = this.put(this.place, this.#twins.get(shape), shape, twinRole);
    if (twin) this.#twins.set(shape, twin);
    else this.#twins.delete(shape);
  }

  override onFirstCharacter(): void {
    if (this.isLite) this.uploadAll();
  }

  protected override despawn(): void {
    super.despawn();
    this.#twins.clear();
    this.#target = undefined;
  }

  move(positionOrRotation: Vector3 | Quaternion, rotation?: Quaternion): void {
    if (this.isDynamic) {
      warn('DynamicCollider.move does nothing unless isKinematic is set');
      return;
    }
    const target = { ...this.#target };
    const turn = 'w' in positionOrRotation ? positionOrRotation : rotation;
    if (!('w' in positionOrRotation)) target.position = check.vector(positionOrRotation, 'position');
    if (turn) {
      check.within(Math.hypot(turn.x, turn.y, turn.z, turn.w), 'the length of rotation', 1e-6);
      target.rotation = copyRotation(turn);
    }
    this.#target = target;
    this.scene?.deferred.add(this);
  }

  beforeStep(): void {
    const [{ place, pose }, target] = [this, this.#target];
    this.#target = undefined;
    if (!place || !target || this.isDynamic) return;
    place.world
      .collider(place.entity)
      .moveTo(target.position ?? pose.position, target.rotation ?? pose.rotation);
  }

  /** How fast `move` took the point at `offset` from its origin in the last step. */
  protected movedAt(offset: Vec3): Vec3 {
    return (
      this.place?.world.collider(this.place.entity).velocityAtPoint(add(this.pose.position, offset)) ?? ZERO
    );
  }

  override spin(): Vec3 {
    // The spin crossed with X is (0, z, -y), and crossed with Y it is (-z, 0, x).
    const origin = this.movedAt(ZERO);
    const [atX, atY] = [subtract(this.movedAt(X), origin), subtract(this.movedAt(Y), origin)];
    return { x: atY.z, y: -atX.z, z: atX.y };
  }
}
