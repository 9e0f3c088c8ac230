import { object, whole, wrong } from '../border/check.js';
import type { Reply } from '../border/reply.js';
import type { Vec3 } from '../types/math.js';

/**
 * Rows in one typed array. The methods that take a row's number allocate nothing, while `at` and iterating make an
 * object of each row. Pass a table back to the call that made it, and that fills it anew.
 */
export abstract class Table<Row> implements Iterable<Row> {
  #numbers = new Float64Array(0);
  #length = 0;
  readonly #width: number;

  protected constructor(width: number) {
    this.#width = width;
  }

  /** How many rows it has. */
  get length(): number {
    return this.#length;
  }

  /** One row, as a new object. A negative number counts from the end. */
  at(row: number): Row {
    return this.make(row < 0 ? row + this.#length : row);
  }

  /** @internal */
  protected abstract make(row: number): Row;

  *[Symbol.iterator](): IterableIterator<Row> {
    for (let row = 0; row < this.#length; row++) yield this.at(row);
  }

  /** @internal The table for an answer: the game's own if it gave one. */
  static for<T>(type: new () => T, into: T | undefined): T {
    if (into === undefined) return new type();
    if (!(into instanceof type)) throw wrong('into', into, `an instance of ${type.name}`);
    return into;
  }

  /** @internal */
  load(reply: Reply): this {
    this.#length = reply.number();
    const numbers = reply.view(this.#length * this.#width);
    if (numbers.length > this.#numbers.length) {
      this.#numbers = new Float64Array(Math.max(numbers.length, 2 * this.#numbers.length));
    }
    this.#numbers.set(numbers);
    return this;
  }

  /** @internal */
  protected cell(row: number, column: number): number {
    if (this.#length === 0) throw wrong('row', row, 'that of a table which is not empty');
    return this.#numbers[whole(row, 'row', 0, this.#length - 1) * this.#width + column] ?? NaN;
  }

  /** @internal */
  protected vector(row: number, column: number, into: Vec3 = { x: 0, y: 0, z: 0 }): Vec3 {
    object(into, 'into').x = this.cell(row, column);
    into.y = this.cell(row, column + 1);
    into.z = this.cell(row, column + 2);
    return into;
  }
}
