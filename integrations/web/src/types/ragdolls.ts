import type { Entity } from './handles.js';
import type { JointOptions } from './joints.js';
import type { Vec3 } from './math.js';
import type { CollisionFilter, Material } from './shapes.js';

/** Whether bones go to their target pose, or are dynamic bodies. */
export type RagdollMode = 'animated' | 'simulated';

/** A capsule from its head, where it is jointed, to its tail, in the ragdoll's frame at rest. */
export interface Bone {
  name: string;
  /** The name of the bone that it hangs on. */
  parent?: string | null;
  head: Vec3;
  tail: Vec3;
  radius: number;
  mass: number;
  /** The default is a ball that swings 45 degrees and twists 30. */
  joint?: JointOptions;
  /** By default, that of the ragdoll. */
  mode?: RagdollMode | null;
  /** The factor on the motors, from 0 to 100. */
  strength?: number;
}

/**
 * A ragdoll, as a game describes it: bones of its own, or a humanoid who faces +Z. That has `pelvis`, `belly`, `chest`,
 * `head`, and a `left_` and a `right_` `upper_arm`, `forearm`, `thigh` and `shin`.
 */
export type RagdollOptions = {
  /** The default is `'simulated'`. */
  mode?: RagdollMode;
  filter?: CollisionFilter;
  material?: Material;
} & ({ humanoid: { height: number; mass: number } } | { bones: readonly Bone[] });

/** The springs that pull simulated bones to the target pose. */
export interface RagdollMotors {
  /** The default is 20 Hz. */
  frequency?: number;
  /** The default is 1. */
  dampingRatio?: number;
  /** The default is 300 N m. */
  maxTorque?: number;
}

/** What a ragdoll is made of, and doing. */
export interface RagdollState {
  /** In the order of a pose. */
  bones: Entity[];
  mode: RagdollMode;
  motors: Required<RagdollMotors> | null;
  isSleeping: boolean;
}
