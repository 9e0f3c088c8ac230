import * as check from '../border/check.js';
import type { Reply } from '../border/reply.js';
import type { CharacterHit, CharacterMove, CharacterOptions } from '../types/characters.js';
import type { Vec3 } from '../types/math.js';
import { View } from './view.js';

const SURFACES = ['ground', 'wall', 'ceiling'] as const;

/** Where the parts of `character_state` begin. */
const AT = {
  velocity: 0,
  ground: 3,
  air: 6,
  shove: 9,
  submerged: 12,
  isSwimming: 13,
  groundHit: 14,
} as const;

function readHit(reply: Reply): CharacterHit | null {
  const hit = reply.hit();
  if (!hit) return null;
  const { entity, shape, triangle, point, normal } = hit;
  return { entity, shape, triangle, point, normal, surface: SURFACES[hit.distance as 0 | 1 | 2] };
}

function readMove(reply: Reply): CharacterMove {
  const move: CharacterMove = {
    motion: reply.vector(),
    isStuck: reply.flag(),
    ground: readHit(reply),
    hits: [],
  };
  for (let count = reply.number(); count > 0; count--) {
    const hit = readHit(reply);
    if (hit) move.hits.push(hit);
  }
  return move;
}

/** Something upright that walks. To turn or teleport it, set its entity's transform. */
export class Character extends View {
  #state(at: number): Reply {
    return this.link.reply(this.link.raw.character_state(this.entity)).skip(at);
  }

  /**
   * Walks at a velocity in m/s, and adds gravity and jumps. Call it before every step, also to stand still.
   *
   * @param dt For how many seconds. The default is one step.
   */
  walk(velocity: Vec3, dt = this.link.raw.step_length()): CharacterMove {
    const { x, y, z } = check.vector(velocity, 'velocity');
    return readMove(this.link.reply(this.link.raw.walk(this.entity, x, y, z, check.number(dt, 'dt'))));
  }

  /** The bare move, in metres, for ladders, flying or your own gravity. */
  moveBy(displacement: Vec3): CharacterMove {
    const { x, y, z } = check.vector(displacement, 'displacement');
    return readMove(this.link.reply(this.link.raw.move_by(this.entity, x, y, z)));
  }

  /** Takes off at a speed in m/s in the next `walk`. Returns `false` in the air. */
  jump(speed: number): boolean {
    return this.link.raw.jump(this.entity, check.number(speed, 'speed'));
  }

  /** Crouches or stands, with its feet in place. Returns `false` while there is no room. */
  setHeight(height: number): boolean {
    return this.link.raw.set_height(this.entity, check.number(height, 'height'));
  }

  /** Launches it from anywhere, for a double jump or a spring. Zero it on a respawn. */
  setAirVelocity(velocity: Vec3): void {
    const { x, y, z } = check.vector(velocity, 'velocity');
    this.link.raw.set_air_velocity(this.entity, x, y, z);
  }

  /** Knocks it back along the ground, until its grip stops it. Zero it on a respawn. */
  setShoveVelocity(velocity: Vec3): void {
    const { x, y, z } = check.vector(velocity, 'velocity');
    this.link.raw.set_shove_velocity(this.entity, x, y, z);
  }

  /** Its size and ways. */
  settings(): Required<CharacterOptions> {
    return this.link.raw.character_settings(this.entity) as Required<CharacterOptions>;
  }

  /** Changes the settings that are given. */
  configure(options: CharacterOptions): void {
    this.link.raw.configure_character(this.entity, options);
  }

  /** Whether it stands on something. */
  get isGrounded(): boolean {
    return this.#state(AT.groundHit).flag();
  }

  /** What it stands on. */
  ground(): CharacterHit | null {
    return readHit(this.#state(AT.groundHit));
  }

  /** Whether it is in water from chest deep. */
  get isSwimming(): boolean {
    return this.#state(AT.isSwimming).flag();
  }

  /** The share of it that is under water. */
  get submerged(): number {
    return this.#state(AT.submerged).number();
  }

  /** How fast it really moved in the last step. */
  velocity(into?: Vec3): Vec3 {
    return this.#state(AT.velocity).vector(into);
  }

  /** How fast its ground moves. Subtract it from `velocity()` for the speed of its legs. */
  groundVelocity(into?: Vec3): Vec3 {
    return this.#state(AT.ground).vector(into);
  }

  /** The velocity of its fall or jump. */
  airVelocity(into?: Vec3): Vec3 {
    return this.#state(AT.air).vector(into);
  }

  /** What is left of a shove. */
  shoveVelocity(into?: Vec3): Vec3 {
    return this.#state(AT.shove).vector(into);
  }
}
