import type { Vector3 } from '@galacean/engine';
import type { CharacterMove, Vec3 } from '../../api.js';
import * as check from '../check.js';
import type { ICharacterController } from '../interfaces/colliders.js';
import { copy, dot, equal, isElsewhere, length, scaled, subtract, write, ZERO } from '../math.js';
import { warnOfTransform } from '../warn.js';
import type { Place } from './actor.js';
import { STEEPEST, Upright } from './upright.js';

/** As in `ControllerCollisionFlag`. */
const [SIDES, UP, DOWN] = [1, 2, 4];
/** A normal with a smaller part along its up is that of a plain wall. */
const LEAST_TILT = Math.cos(STEEPEST);

/** A `CharacterController`. */
export class CharacterController extends Upright implements ICharacterController {
  #slides = false;
  /** Where its entity is, for all that Galacean has said or been told. */
  #shown: Vec3 = ZERO;
  /** The move whose end Galacean has yet to ask for. */
  #lastMove: Vec3 | undefined;

  setNonWalkableMode(mode: number): void {
    this.#slides = check.choice(mode, 'nonWalkableMode', [false, true]);
  }

  setWorldPosition(position: Vector3): void {
    // Galacean sends back the end of each move, and a teleport would take it off its ground.
    if (equal(position, this.#shown)) return;
    this.#shown = copy(position);
    try {
      this.teleport(position);
    } catch (error) {
      warnOfTransform(error);
    }
  }

  /** `out` is the entity's own position. Galacean does not tell if the game has set that since the last step began. */
  getWorldPosition(out: Vector3): void {
    if (isElsewhere(out, this.#shown)) {
      this.setWorldPosition(out);
      if (this.place && this.#lastMove) this.#travel(this.place, this.#lastMove);
    }
    this.#lastMove = undefined;
    this.#shown = this.position;
    if (!equal(out, this.position)) write(out, this.position);
  }

  move(displacement: Vector3, minDistance: number): number {
    const way = check.vector(displacement, 'displacement');
    if (!this.place || length(way) < minDistance) return 0;
    this.#lastMove = way;
    return this.#travel(this.place, way);
  }

  #travel({ world, entity }: Place, way: Vec3): number {
    const [character, start, rise] = [world.character(entity), this.position, dot(way, this.up)];
    let moves = [character.moveBy(way)];
    if (!this.#slides && rise < 0 && moves.some((move) => this.#hasSlid(move))) {
      // A world's character always slides down what is too steep. So it goes again, and lands on that.
      const fall = scaled(this.up, rise);
      this.teleport(start);
      moves = [character.moveBy(subtract(way, fall)), this.withoutSlopeLimit(() => character.moveBy(fall))];
    }
    if (moves.some(({ motion }) => !equal(motion, ZERO))) this.standAt(world.worldPosition(entity));
    return moves.reduce((flags, move) => flags | this.#flags(move, rise), 0);
  }

  #hasSlid({ ground, hits }: CharacterMove): boolean {
    return !ground && hits.some(({ normal }) => dot(normal, this.up) > LEAST_TILT);
  }

  #flags({ ground, hits }: CharacterMove, rise: number): number {
    let flags = ground && rise <= 0 ? DOWN : 0;
    for (const { surface, normal } of hits) {
      if (rise > 0 && dot(normal, this.up) < -LEAST_TILT) flags |= UP;
      else if (surface !== 'ground') flags |= SIDES;
    }
    return flags;
  }
}
