import type { Vec3, World } from 'physics-web/full';

export type DemoName =
  | 'coins'
  | 'platformer'
  | 'crowd'
  | 'vehicle'
  | 'rally'
  | 'stack'
  | 'joints'
  | 'explosion'
  | 'tiles'
  | 'wrecking-ball'
  | 'factory'
  | 'ragdoll'
  | 'destruction'
  | 'harbour'
  | 'terrain'
  | 'cloth'
  | 'soft-body';

/**
 * A scene, and what happens in it.
 *
 * A demo keeps no state of its own: what it does follows from the world alone, such as its step count and entities
 * found by name. That is why one can be rewound, or moved to another backend.
 */
export interface Demo {
  /** What a link calls it. */
  name: DemoName;
  title: string;
  /** What it shows, in one line. */
  about: string;
  /** If not, it also runs on the lite backend. */
  needsDynamics: boolean;
  /** Builds the scene in an empty world. */
  build(world: World): void;
  /** Runs before each step: what the game does, whoever is playing. */
  rules?(world: World): void;
  /** Runs after the rules, and stands in for the player until the user steers. */
  autopilot?(world: World): void;
  /** The first view, for a lens of 50 degrees on a screen of 16:10. */
  camera: { position: Vec3; target: Vec3 };
}
