import type { Vector3 } from '@galacean/engine';
import type { Entity, World } from '../../api.js';
import { BodyEvents } from '../../tables/body-events.js';
import type { Actor } from '../colliders/actor.js';
import type { CharacterController } from '../colliders/character.js';
import type { Carrier } from '../colliders/moving.js';
import type { IPhysicsScene } from '../interfaces/physics.js';
import type { LayerMatrix } from './layers.js';
import { type Listeners, Pairs } from './pairs.js';
import { Queries } from './queries.js';

/** An edit that waits for the next step, since Galacean sends the entities' transforms just before that. */
export interface Deferred {
  beforeStep(): void;
}

/** One of Galacean's scenes, as one world. */
export class Scene extends Queries implements IPhysicsScene {
  readonly actors = new Map<Entity, Actor>();
  readonly deferred = new Set<Deferred>();
  /** The colliders whose entities Galacean has moved since the last step, with their children. */
  readonly carriers: Carrier[] = [];
  readonly hasDynamics = this.world.backend !== 'lite';
  /** Whether a character has ever been in it. */
  hasCharacters = false;

  readonly #matrix: LayerMatrix;
  readonly #pairs: Pairs;
  readonly #bodyEvents = new BodyEvents();
  readonly #moved: Entity[] = [];
  #poses = new Float32Array(0);
  #stepLength = NaN;

  constructor(world: World, matrix: LayerMatrix, listeners: Listeners) {
    super(world);
    this.#matrix = matrix;
    this.#pairs = new Pairs(world, this.shapes, listeners);
    matrix.add(world);
  }

  setGravity(gravity: Vector3): void {
    this.world.setGravity(gravity);
  }

  addCollider(collider: Actor): void {
    collider.enter(this);
  }

  removeCollider(collider: Actor): void {
    collider.leave();
  }

  addCharacterController(controller: CharacterController): void {
    if (!this.hasCharacters) {
      this.hasCharacters = true;
      for (const actor of this.actors.values()) actor.onFirstCharacter?.();
    }
    controller.enter(this);
  }

  removeCharacterController(controller: CharacterController): void {
    controller.leave();
  }

  update(stepLength: number): void {
    const { world, deferred } = this;
    // A script may destroy the scene between two steps of a frame.
    if (world.isDisposed) return;
    if (stepLength !== this.#stepLength) world.setStepLength(stepLength);
    this.#stepLength = stepLength;
    for (const edit of [...deferred]) {
      deferred.delete(edit);
      edit.beforeStep();
    }
    world.step();
    this.carriers.length = 0;
    this.#readPoses();
    this.#readBodyEvents();
    this.#pairs.deliver();
  }

  destroy(): void {
    for (const actor of this.actors.values()) actor.leave();
    this.#matrix.delete(this.world);
    this.world.dispose();
  }

  /** Galacean is about to ask for each pose singly, so those that changed cross in one batch. */
  #readPoses(): void {
    const moved = this.world.movedEntities(this.#moved);
    if (this.#poses.length < 7 * moved.length) this.#poses = new Float32Array(14 * moved.length);
    const poses = this.world.poses(moved, this.#poses);
    moved.forEach((entity, row) => this.actors.get(entity)?.onMoved?.(poses, 7 * row));
  }

  #readBodyEvents(): void {
    const events = this.world.bodyEvents(this.#bodyEvents);
    for (let row = 0; row < events.length; row++) {
      this.actors.get(events.entity(row))?.onBodyEvent?.(events.kind(row));
    }
  }
}
