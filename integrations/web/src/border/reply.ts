import type { Entity, ShapeId } from '../types/handles.js';
import type { Quat, Vec3 } from '../types/math.js';
import type { Hit } from '../types/queries.js';
import { room } from './arrays.js';
import { object } from './check.js';

/** Reads the numbers that `bindings/src/border/reply.rs` has left in the module's memory, in order. */
export class Reply {
  #heap = new Float64Array(0);
  #next = 0;

  constructor(private readonly memory: WebAssembly.Memory) {}

  at(address: number): this {
    // Growing the memory empties every view of it.
    if (this.#heap.length === 0) this.#heap = new Float64Array(this.memory.buffer);
    this.#next = address / Float64Array.BYTES_PER_ELEMENT;
    return this;
  }

  skip(count: number): this {
    this.#next += count;
    return this;
  }

  number(): number {
    return this.#heap[this.#next++] ?? NaN;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vector(into?: Vec3): Vec3 {
    const x = this.number();
    const y = this.number();
    const z = this.number();
    if (into === undefined) return { x, y, z };
    object(into, 'into').x = x;
    into.y = y;
    into.z = z;
    return into;
  }

  rotation(into: Quat = { x: 0, y: 0, z: 0, w: 1 }): Quat {
    const x = this.number();
    const y = this.number();
    const z = this.number();
    const w = this.number();
    object(into, 'into').x = x;
    into.y = y;
    into.z = z;
    into.w = w;
    return into;
  }

  hit(): Hit | null {
    const entity = this.number() as Entity | 0;
    if (entity === 0) {
      this.skip(9);
      return null;
    }
    const shape = this.number() as ShapeId;
    const index = this.number();
    const triangle = index < 0 ? null : index;
    return { entity, shape, triangle, point: this.vector(), normal: this.vector(), distance: this.number() };
  }

  /** A count, and then that many hits. */
  hits(): Hit[] {
    return Array.from({ length: this.number() }, () => this.hit()).filter((hit) => hit !== null);
  }

  /** A view of the next numbers, which holds until the next call into the module. */
  view(count: number): Float64Array {
    return this.#heap.subarray(this.#next, (this.#next += count));
  }

  /** A count, and then that many rows of `width` numbers. */
  rows(width: number, into?: Float32Array): Float32Array {
    const numbers = this.view(this.number() * width);
    const result = room(into, Float32Array, numbers.length);
    result.set(numbers);
    return result;
  }
}
