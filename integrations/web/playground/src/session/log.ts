import {
  type BodyEvent,
  BodyEvents,
  type Entity,
  type EventKind,
  Events,
  type World,
} from 'physics-web/full';

/** One thing that happened. */
export interface Line {
  step: number;
  kind: EventKind | BodyEvent['kind'];
  /** The names of those concerned. They may come from a file. */
  who: string;
}

const MOST_LINES = 2000;
/** Of a busier step, only the last events are kept. */
const MOST_IN_STEP = 50;
/** The rest are too frequent to read. */
const NOTABLE = new Set<BodyEvent['kind']>(['torn', 'jointBroke', 'shattered', 'damaged', 'frozen']);

/** The recent events of a world, oldest first. */
export class Log {
  readonly #lines: Line[] = [];
  /** The last that has been read. */
  #step = 0;
  /** An exit may come after its entity has been destroyed. */
  readonly #names = new Map<Entity, string>();
  readonly #events = new Events();
  readonly #bodyEvents = new BodyEvents();

  constructor(private readonly world: World) {}

  /** Adds the events of the last step. Call it before the rules, which may destroy what they name. */
  read(): void {
    const step = this.world.stepCount;
    if (step === this.#step) return;
    this.#step = step;
    const lines: Line[] = [];
    const events = this.world.events(this.#events);
    for (let row = Math.max(0, events.length - MOST_IN_STEP); row < events.length; row++) {
      if (events.step(row) !== step) continue;
      const who = `${this.#name(events.first(row))}, ${this.#name(events.second(row))}`;
      lines.push({ step, kind: events.kind(row), who });
    }
    const bodyEvents = this.world.bodyEvents(this.#bodyEvents);
    for (let row = 0; row < bodyEvents.length; row++) {
      const kind = bodyEvents.kind(row);
      if (!NOTABLE.has(kind) || bodyEvents.at(row).step !== step) continue;
      lines.push({ step, kind, who: this.#name(bodyEvents.entity(row)) });
    }
    this.#lines.push(...lines.slice(-MOST_IN_STEP));
    this.#lines.splice(0, this.#lines.length - MOST_LINES);
  }

  /** The last lines up to the world's present. */
  recent(count: number): Line[] {
    const end = this.#end();
    return this.#lines.slice(Math.max(0, end - count), end);
  }

  /** Forgets what came after the present. */
  branch(): void {
    this.#lines.length = this.#end();
    this.#step = this.world.stepCount;
  }

  #end(): number {
    const now = this.world.stepCount;
    return this.#lines.findLastIndex(({ step }) => step <= now) + 1;
  }

  #name(entity: Entity): string {
    if (this.world.isAlive(entity)) {
      if (this.#names.size > MOST_LINES) this.#names.clear();
      this.#names.set(entity, this.world.name(entity) || 'unnamed');
    }
    return this.#names.get(entity) ?? 'destroyed';
  }
}
