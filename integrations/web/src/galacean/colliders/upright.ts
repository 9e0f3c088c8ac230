import type { Vector3 } from '@galacean/engine';
import type { CharacterOptions, Entity, Quat, Vec3, World } from '../../api.js';
import { PhysicsError } from '../../error.js';
import * as check from '../check.js';
import { add, arc, DEGREE, equal, inverse, rotate, scaled, subtract, Y, ZERO } from '../math.js';
import { Plane } from '../shapes/forms.js';
import type { Shape } from '../shapes/shape.js';
import { Actor } from './actor.js';
import { stature } from './stature.js';

/** The greatest slope limit that a world takes, in radians. */
export const STEEPEST = 1.55;

/** A controller of PhysX is a wall to bodies, does not push or load them, and falls only as its game says. */
const MANNERS: CharacterOptions = { yields: false, mass: 0, maxPushForce: 0, snapDistance: 0 };

/**
 * The part of a `CharacterController` that has a size and a place. Galacean's entity is at the centre of its shape,
 * less that one's offset, while the world's entity is at its feet, with +Y as its up.
 */
export abstract class Upright extends Actor {
  /** Of Galacean's entity. */
  protected position: Vec3 = ZERO;
  protected up: Vec3 = Y;
  #slopeLimit = 45 * DEGREE;
  #stepOffset = 0.5;
  /** From `position` to its feet. */
  #toFeet: Vec3 = ZERO;

  get rotation(): Quat {
    return arc(Y, this.up);
  }

  override anchorAt(anchor: Vec3): Vec3 {
    return rotate(inverse(this.rotation), subtract(anchor, this.#toFeet));
  }

  protected create(world: World): Entity | undefined {
    if (this.shapes.size === 0) return undefined;
    return world.spawnCharacter({
      position: add(this.position, this.#toFeet),
      rotation: this.rotation,
      ...MANNERS,
    });
  }

  override addShape(shape: Shape): void {
    if (shape instanceof Plane) {
      throw new PhysicsError(
        'invalidValue',
        'the shape of a CharacterController is a plane, but must be a capsule, a box or a sphere',
      );
    }
    super.addShape(shape);
    this.spawn();
  }

  removeShape(shape: Shape): void {
    this.despawn();
    this.forget(shape);
  }

  upload(shape: Shape, slopeLimit = this.#slopeLimit): void {
    if (!this.place) return;
    const { scene, world, entity } = this.place;
    const { options, box } = stature(shape.geometry(this.scale), shape.contactOffset);
    const stepHeight = this.#stepOffset + options.skin;
    world.character(entity).configure({ ...options, slopeLimit, stepHeight, filter: this.filter });
    for (const id of world.collider(entity).shapes()) {
      shape.register(scene, id);
      if (box) world.shape(id).setGeometry({ type: 'cuboid', size: box });
      world.shape(id).setMaterial(shape.material.options);
    }
    const toFeet = subtract(shape.pose(this.scale).position, scaled(this.up, options.height / 2));
    if (equal(toFeet, this.#toFeet)) return;
    this.#toFeet = toFeet;
    this.teleport(this.position);
    for (const joint of this.joints) joint.defer();
  }

  /** Runs `act` while it can stand on any slope. */
  protected withoutSlopeLimit<T>(act: () => T): T {
    for (const shape of this.shapes) this.upload(shape, STEEPEST);
    const result = act();
    this.uploadAll();
    return result;
  }

  protected teleport(position: Vec3): void {
    const checked = check.vector(position, 'position');
    this.place?.world.setWorldPose(this.place.entity, {
      position: add(checked, this.#toFeet),
      rotation: this.rotation,
    });
    this.position = checked;
  }

  /** Notes that the world has moved it. */
  protected standAt(feet: Vec3): void {
    this.position = subtract(feet, this.#toFeet);
  }

  override onMoved(poses: Float32Array, at: number): void {
    this.standAt({ x: poses[at] ?? 0, y: poses[at + 1] ?? 0, z: poses[at + 2] ?? 0 });
  }

  setStepOffset(offset: number): void {
    this.#stepOffset = Math.min(check.amount(offset, 'stepOffset'), 5000);
    this.uploadAll();
  }

  setSlopeLimit(limit: number): void {
    this.#slopeLimit = Math.min(check.amount(limit, 'slopeLimit') * DEGREE, STEEPEST);
    this.uploadAll();
  }

  setUpDirection(up: Vector3): void {
    this.up = check.direction(up, 'upDirection') ?? this.up;
    this.uploadAll();
  }
}
