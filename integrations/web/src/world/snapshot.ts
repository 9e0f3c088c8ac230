import type * as Full from '../../wasm/full.js';
import type * as Lite from '../../wasm/lite.js';
import { wrong } from '../border/check.js';
import type { Instance } from '../border/link.js';
import { PhysicsError } from '../error.js';

/** @internal */
export const FILES = 'scene files or snapshots as bytes';

/**
 * All of a world at one moment. Any world of the same module can restore it, any number of times.
 *
 * The garbage collector frees it in time, and `release` at once. Files and bytes need `physics-web/full`.
 */
export class Snapshot {
  readonly #instance: Instance;
  #raw: Lite.RawSnapshot | undefined;

  /** @internal */
  constructor(instance: Instance, raw: Lite.RawSnapshot) {
    this.#instance = instance;
    this.#raw = raw;
  }

  /** @internal Checks an argument. */
  static open(snapshot: unknown, instance: Instance): Lite.RawSnapshot {
    if (snapshot instanceof Snapshot && snapshot.#instance === instance) return snapshot.#live;
    throw wrong('snapshot', snapshot, 'a snapshot from a world of the same module');
  }

  get #live(): Lite.RawSnapshot {
    if (this.#raw) return this.#raw;
    throw new PhysicsError('disposed', 'the snapshot has been released');
  }

  get #full(): Full.RawSnapshot {
    this.#instance.full(FILES);
    return this.#live as Full.RawSnapshot;
  }

  /** How many steps the world had run. */
  get stepCount(): number {
    return this.#live.step_count();
  }

  /** What `world.stateHash()` gave. */
  stateHash(): string {
    return this.#live.state_hash();
  }

  /** The exact state, for `world.readSnapshot` or a native engine. */
  toBytes(): Uint8Array {
    return this.#full.to_bytes();
  }

  /** JSON that people can read and edit, without the solver's state. */
  toSceneFile(): string {
    return this.#full.to_json();
  }

  /** The same without the solver's state. Restore bytes from a stranger only so, since that state is not checked. */
  withoutSolverState(): Snapshot {
    return new Snapshot(this.#instance, this.#full.without_solver_state());
  }

  /** The same with dynamic bodies made kinematic, and without what needs dynamics, so that the lite backend takes it. */
  withoutDynamics(): Snapshot {
    return new Snapshot(this.#instance, this.#full.without_dynamics());
  }

  /** Frees its memory now. The garbage collector may wait for thousands, so call it if you take one in every step. */
  release(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
