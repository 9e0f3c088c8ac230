import type { Entity, World } from 'physics-web/full';
import { Vector2, Vector3 } from 'three';
import { type Subject, WALKER } from './subject.js';

/** In m/s. */
const WALKING_SPEED = 4;
const JUMP_SPEED = 4.5;
/** In metres. */
const CROUCHING_HEIGHT = 1;

/** What the user holds, and what that does to a subject. */
export class Controls {
  /** Right and forward, each from -1 to 1. */
  readonly stick = new Vector2();
  /** Where the camera looks. */
  readonly forward = new Vector3(0, 0, -1);
  /** Set by a press, and cleared by the step that uses it. */
  wantsJump = false;
  isBraking = false;
  isCrouching = false;

  get isIdle(): boolean {
    return this.stick.lengthSq() === 0 && !this.wantsJump && !this.isBraking && !this.isCrouching;
  }

  /** Call it before each step. */
  apply(world: World, { entity, kind }: Subject): void {
    if (kind === 'vehicle') this.#drive(world, entity);
    else if (kind === 'character') this.#walk(world, entity);
    else world.collider(entity).setLinearVelocity(this.#velocity());
  }

  #velocity(): Vector3 {
    const ahead = this.forward.clone().setY(0).normalize();
    const way = new Vector3(-ahead.z, 0, ahead.x).multiplyScalar(this.stick.x);
    return way.addScaledVector(ahead, this.stick.y).clampLength(0, 1).multiplyScalar(WALKING_SPEED);
  }

  #walk(world: World, entity: Entity): void {
    const character = world.character(entity);
    const height = this.isCrouching ? CROUCHING_HEIGHT : WALKER.height;
    if (Math.abs(character.settings().height - height) > 0.01) character.setHeight(height);
    if (this.wantsJump) character.jump(JUMP_SPEED);
    character.walk(this.#velocity());
  }

  /** The other vehicles wait with their brakes on. */
  #drive(world: World, entity: Entity): void {
    for (const other of world.vehicles()) {
      if (other !== entity) world.vehicle(other).setInput({ throttle: 0, steering: 0, brake: 1 });
    }
    const vehicle = world.vehicle(entity);
    // Asking for the other direction brakes first.
    const isSlowing = this.stick.y * vehicle.speed < -0.5;
    vehicle.setInput({
      throttle: isSlowing ? 0 : this.stick.y,
      brake: isSlowing ? 1 : 0,
      steering: this.stick.x,
      handbrake: this.isBraking,
    });
  }
}
