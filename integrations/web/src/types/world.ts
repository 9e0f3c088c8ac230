import type { Entity } from './handles.js';
import type { Vec3 } from './math.js';

/** `'lite'` has triggers, queries and characters. `'rapier'` also simulates, and needs `physics-web/full`. */
export type Backend = 'lite' | 'rapier';

/** What holds for a whole world. */
export interface WorldSettings {
  /** The default is 9.81 m/s² along -Y. */
  gravity: Vec3;
  /** The default is 1/60 s. */
  stepLength: number;
  /** The most steps in one `update`. The default is 8. */
  maxSteps: number;
  /** Into how many parts the solver cuts a step. The default is 4. More make stacks and chains stiffer. */
  substeps: number;
  /** Its passes in each part. The default is 1. */
  solverIterations: number;
}

/** A world, as a game describes it. */
export interface WorldOptions extends Partial<WorldSettings> {
  /** The default is the most able that the module has. */
  backend?: Backend;
}

/** What one `update` did. */
export interface FrameReport {
  steps: number;
  /** The seconds that did not fit into `maxSteps`. */
  droppedTime: number;
}

/** What a `restore` did. */
export interface Restored {
  /** Whether the same calls now give the same bits as they did after the snapshot. */
  isExact: boolean;
  /** Entities that were brought back. */
  revived: Entity[];
  /** Entities that were made after the snapshot. Their handles will be issued again. */
  removed: Entity[];
}
