import type { Entity, Snapshot, World } from 'physics-web/full';

/** The least steps between two moments. */
const INTERVAL = 6;
/** Half a minute's worth. */
const MOST_MOMENTS = 300;
const FEWEST_MOMENTS = 10;
/** A snapshot copies each body and particle, so a crowded scene remembers less: this many copies in all. */
const MOST_COPIES = 60_000;

interface Moment {
  step: number;
  snapshot: Snapshot;
  /** The body that was being dragged. */
  held: Entity | null;
}

/** The recent past of a world, oldest first. */
export class Timeline {
  readonly #moments: Moment[] = [];

  constructor(private readonly world: World) {
    this.record(null);
  }

  get length(): number {
    return this.#moments.length;
  }

  /** The place of the last moment that is not after the world's present. */
  get position(): number {
    const now = this.world.stepCount;
    return this.#moments.findLastIndex(({ step }) => step <= now);
  }

  /** Adds the present, if the last moment is at least `interval` steps ago. */
  record(held: Entity | null, interval = INTERVAL): void {
    const step = this.world.stepCount;
    if (step - (this.#moments.at(-1)?.step ?? -Infinity) < interval) return;
    this.#moments.push({ step, held, snapshot: this.world.snapshot() });
    this.#forget(0, this.length - this.#capacity());
  }

  /** Takes the world to a moment. The later ones stay until `branch`. */
  seek(position: number): void {
    const moment = this.#moments[Math.min(Math.max(position, 0), this.length - 1)];
    if (!moment) return;
    this.world.restore(moment.snapshot);
    if (moment.held && this.world.hasCollider(moment.held)) this.world.collider(moment.held).release();
  }

  /** Forgets what came after the present. */
  branch(): void {
    this.#forget(this.position + 1, Infinity);
  }

  clear(): void {
    this.#forget(0, Infinity);
  }

  #capacity(): number {
    const { world } = this;
    const particles = world.softBodies().reduce((sum, it) => sum + world.softBody(it).particleCount, 0);
    const moments = Math.floor(MOST_COPIES / (world.statistics().bodies + particles / 2));
    return Math.min(Math.max(moments, FEWEST_MOMENTS), MOST_MOMENTS);
  }

  #forget(start: number, count: number): void {
    for (const { snapshot } of this.#moments.splice(start, count)) snapshot.release();
  }
}
