import * as arrays from '../border/arrays.js';
import * as check from '../border/check.js';
import type { DebugLines, DebugOptions, Statistics } from '../types/debug.js';
import type { GltfLevel, GltfOptions, GltfWarning } from '../types/gltf.js';
import type { Entity, Handles, JointId, ShapeId } from '../types/handles.js';
import type { Bytes } from '../types/math.js';
import type { Backend, Restored } from '../types/world.js';
import { FILES, Snapshot } from './snapshot.js';
import { Volumes } from './volumes.js';

interface RawLevel {
  entities: [number, Entity][];
  joints: [number, JointId][];
  shapeNodes: [ShapeId, number][];
  warnings: GltfWarning[];
}

/** @internal */
export const BACKENDS: readonly Backend[] = ['lite', 'rapier'];

/**
 * A scene of entities that advances in fixed steps. Make one with `createWorld`.
 *
 * Units are metres, kilograms, seconds and radians. Y is up, and axes are right-handed. A refused call throws a
 * `PhysicsError`, and changes nothing. A call with an `into` fills that, instead of making its answer anew.
 */
export class World extends Volumes {
  get #snapshots() {
    this.link.full(FILES);
    return this.link.instance.full(FILES).RawSnapshot;
  }

  /** Frees the world. Any later call on it, or on a view of it, throws. */
  dispose(): void {
    this.link.dispose();
  }

  /** Whether it has been freed. */
  get isDisposed(): boolean {
    return this.link.isDisposed;
  }

  /** What runs it. */
  get backend(): Backend {
    return this.link.raw.backend() as Backend;
  }

  /** Goes on with another backend, keeping handles, motion and touching pairs. Throws if that lacks an ability in use. */
  switchBackend(backend: Backend): void {
    if (check.word(backend, 'backend', BACKENDS) === this.backend) return;
    this.link.full('rapier backend').switch_backend(backend === 'rapier');
  }

  /** Records all of the world. It shares with the last snapshot what has not changed. */
  snapshot(): Snapshot {
    return new Snapshot(this.link.instance, this.link.raw.snapshot());
  }

  /** Goes back, or forward, to a snapshot. That raises no event. */
  restore(snapshot: Snapshot): Restored {
    return this.link.raw.restore(Snapshot.open(snapshot, this.link.instance)) as Restored;
  }

  /** Sixteen hexadecimal digits that two peers compare. A native engine with `deterministic` gives the same. */
  stateHash(): string {
    return this.link.raw.state_hash();
  }

  /** Reads what `toBytes` wrote, here or natively, for `restore`. Needs `physics-web/full`. */
  readSnapshot(bytes: Bytes): Snapshot {
    return new Snapshot(this.link.instance, this.#snapshots.from_bytes(arrays.bytes(bytes, 'bytes')));
  }

  /** Reads a scene file, as text or as it is stored, for `restore`. Needs `physics-web/full`. */
  readSceneFile(file: string | Bytes): Snapshot {
    const bytes = arrays.bytes(typeof file === 'string' ? new TextEncoder().encode(file) : file, 'file');
    return new Snapshot(this.link.instance, this.#snapshots.from_json(bytes));
  }

  /** Adds the scene of a `.glb` or `.gltf` file. Nothing is fetched. Needs `physics-web/full`. */
  importGltf(file: Bytes, options: GltfOptions = {}): GltfLevel {
    const level = this.link.full('glTF levels').import_gltf(arrays.bytes(file, 'file'), options) as RawLevel;
    const [entities, joints] = [new Map(level.entities), new Map(level.joints)];
    return { entities, joints, shapeNodes: new Map(level.shapeNodes), warnings: level.warnings };
  }

  /** Lines that show what the physics sees. */
  debugLines(options: DebugOptions = {}): DebugLines {
    const numbers = this.link.raw.debug_lines(options);
    return {
      positions: numbers.subarray(0, numbers.length / 2),
      colors: numbers.subarray(numbers.length / 2),
    };
  }

  /** For each shape, the place in `SHAPE_STATES` of what it is doing, by which to colour it. */
  shapeStates(shapes: Handles<ShapeId>, into?: Uint8Array): Uint8Array {
    const list = arrays.handles(shapes, 'shapes');
    const states = arrays.room(into, Uint8Array, list.length);
    this.link.raw.shape_states(list, states.subarray(0, list.length));
    return states;
  }

  /** Counts what it has. That visits everything. */
  statistics(): Statistics {
    return this.link.raw.statistics() as Statistics;
  }
}
