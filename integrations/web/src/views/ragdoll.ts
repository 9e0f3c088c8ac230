import { rows } from '../border/arrays.js';
import * as check from '../border/check.js';
import type { Entity, JointId } from '../types/handles.js';
import type { Numbers } from '../types/math.js';
import type { RagdollMode, RagdollMotors, RagdollState } from '../types/ragdolls.js';
import { View } from './view.js';

/**
 * Jointed capsules that follow an animation or are simulated. Each bone is a child entity.
 *
 * A pose has seven numbers for each bone, in the ragdoll's frame: where its head is, and how it is turned from rest.
 */
export class Ragdoll extends View {
  get #raw() {
    return this.link.full('ragdolls');
  }

  /** Its bones, mode and motors. */
  state(): RagdollState {
    return this.#raw.ragdoll_state(this.entity) as RagdollState;
  }

  /** The entity of the bone with this name. */
  bone(name: string): Entity | null {
    return this.#raw.bone(this.entity, check.string(name, 'name')) as Entity | null;
  }

  /** The joint between that bone and its parent. */
  joint(name: string): JointId | null {
    return this.#raw.bone_joint(this.entity, check.string(name, 'name')) as JointId | null;
  }

  /** The pose that it has. */
  pose(into?: Float32Array): Float32Array {
    return this.link.reply(this.#raw.ragdoll_pose(this.entity, false)).rows(7, into);
  }

  /** The pose that animated bones take, and that motors pull to. */
  targetPose(into?: Float32Array): Float32Array {
    return this.link.reply(this.#raw.ragdoll_pose(this.entity, true)).rows(7, into);
  }

  /** Give it the animation's pose before each step. */
  setTargetPose(pose: Numbers): void {
    this.#raw.set_target_pose(this.entity, rows(pose, 'pose', 7));
  }

  /** Gives all bones one mode. They keep their velocity. */
  setMode(mode: RagdollMode): void {
    this.#raw.set_ragdoll_mode(this.entity, mode, undefined, false);
  }

  /** Gives one bone a mode. */
  setBoneMode(name: string, mode: RagdollMode): void {
    this.#raw.set_ragdoll_mode(this.entity, mode, check.string(name, 'name'), false);
  }

  /** Gives a bone, and all that hang on it, a mode. */
  setBranchMode(name: string, mode: RagdollMode): void {
    this.#raw.set_ragdoll_mode(this.entity, mode, check.string(name, 'name'), true);
  }

  /** Makes simulated bones pull to the target pose, or with `null` go limp. */
  setMotors(motors: RagdollMotors | null): void {
    this.#raw.set_ragdoll_motors(this.entity, motors);
  }

  /** Sets the factor on the motors of one bone, from 0 to 100. */
  setBoneStrength(name: string, strength: number): void {
    this.#raw.set_strength(
      this.entity,
      check.number(strength, 'strength'),
      check.string(name, 'name'),
      false,
    );
  }

  /** The same for a bone and all that hang on it. */
  setBranchStrength(name: string, strength: number): void {
    this.#raw.set_strength(this.entity, check.number(strength, 'strength'), check.string(name, 'name'), true);
  }
}
