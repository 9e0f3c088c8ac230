import type { Vec3 } from './math.js';
import type { Spot } from './queries.js';
import type { CollisionFilter } from './shapes.js';

/** A character, as a game describes it. Its entity's origin is at its feet. */
export interface CharacterOptions {
  /** The default is `'capsule'`. A flat foot stands on any ledge that it overlaps. */
  shape?: 'capsule' | 'cylinder' | 'cuboid';
  /** The default is 0.3 m. */
  radius?: number;
  /** From its feet to the top of its head. The default is 1.8 m. */
  height?: number;
  /** How much smaller its collider is. The default is 0.02 m, or a fifth of a small radius. */
  skin?: number;
  /** The steepest slope that it stands on, in radians. The default is 45 degrees. */
  slopeLimit?: number;
  /** The highest ledge that it walks onto. The default is 0.3 m. */
  stepHeight?: number;
  /** The deepest drop that it follows without leaving the ground. The default is 0.3 m. */
  snapDistance?: number;
  /** The most with which it pushes bodies and other characters. The default is 500 N. */
  maxPushForce?: number;
  /** The default is 70 kg. */
  mass?: number;
  /** Whether others can move it, as they can by default. */
  yields?: boolean;
  /** How fast it stops after a shove. The default is 6 m/s². */
  grip?: number;
  /** How deep it floats. The default is 800 kg/m³. */
  density?: number;
  /** How fast it turns upright in a gravity zone. The default is 6 rad/s. */
  rightingSpeed?: number;
  /** Whether its landings and touches appear in `bodyEvents()`. */
  raisesEvents?: boolean;
  /** The factor on gravity. */
  gravityScale?: number;
  /** The default is 55 m/s. */
  maxFallSpeed?: number;
  /** Which shapes block it, and which triggers it sets off. */
  filter?: CollisionFilter;
}

/** What a character stands on, or ran into. */
export interface CharacterHit extends Spot {
  normal: Vec3;
  surface: 'ground' | 'wall' | 'ceiling';
}

/** What came of one move. */
export interface CharacterMove {
  /** The way that it made, in metres. */
  motion: Vec3;
  /** Whether it is inside something, with no way out. */
  isStuck: boolean;
  /** What it now stands on. */
  ground: CharacterHit | null;
  hits: CharacterHit[];
}
