// Turns a world's enters and exits into Galacean's callbacks, and adds the stays. A callback may do anything to the
// scene, so each pair is looked at anew just before its turn.

import type { Blow, ShapeId, World } from '../../api.js';
import { Events } from '../../tables/events.js';
import type { Actor } from '../colliders/actor.js';
import type { ContactListener, TriggerListener } from '../interfaces/physics.js';
import { scaled } from '../math.js';
import type { Shape } from '../shapes/shape.js';
import { Collision } from './collision.js';

type Phase = 'enter' | 'stay' | 'exit';

export interface Listeners {
  contact: Record<Phase, ContactListener | undefined>;
  trigger: Record<Phase, TriggerListener | undefined>;
}

/** Two shapes whose enter has been told. The one with the lower number is first, as in Galacean's own backends. */
interface Pair {
  shapes: readonly [Shape, Shape];
  /** What they were in the world at the enter, and whose. */
  ids: readonly [ShapeId, ShapeId];
  actors: readonly [Actor | undefined, Actor | undefined];
  isTrigger: boolean;
  step: number;
}

/**
 * Galacean tells the scripts of the first shape, and then looks up the entity of the second. If a script has just
 * destroyed that, as in picking up a coin, Galacean's own listener fails on it.
 */
function isAboutLostShape(error: unknown, { shapes }: Pair): boolean {
  return (
    !shapes[1].actor &&
    error instanceof TypeError &&
    /null/.test(error.message) &&
    /entity|collider/.test(error.message)
  );
}

export class Pairs {
  readonly #world: World;
  readonly #shapes: ReadonlyMap<ShapeId, Shape>;
  readonly #listeners: Listeners;
  readonly #collision: Collision;
  readonly #events = new Events();
  readonly #touching = new Map<string, Pair>();
  readonly #errors: unknown[] = [];
  #step = 0;

  constructor(world: World, shapes: ReadonlyMap<ShapeId, Shape>, listeners: Listeners) {
    this.#world = world;
    this.#shapes = shapes;
    this.#listeners = listeners;
    this.#collision = new Collision(world);
  }

  /** Tells all of the last step. If a script throws, the others are still told, and then this throws the same. */
  deliver(): void {
    const events = this.#world.events(this.#events);
    this.#step++;
    for (let row = 0; row < events.length; row++) {
      const [a, b, kind] = [events.shape(row, 0), events.shape(row, 1), events.kind(row)];
      const key = a < b ? `${a} ${b}` : `${b} ${a}`;
      if (kind === 'triggerExit' || kind === 'collisionExit') this.#exit(key);
      else if (kind === 'triggerEnter') this.#enter(key, a, b, true, null);
      else this.#enter(key, a, b, false, events.at(row).impact);
    }
    for (const pair of this.#touching.values()) if (this.#stays(pair)) this.#tell('stay', pair);
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
  }

  #enter(key: string, a: ShapeId, b: ShapeId, isTrigger: boolean, blow: Blow | null): void {
    const [first, second] = [this.#shapes.get(a), this.#shapes.get(b)];
    if (!first || !second) return;
    if (first.number > second.number) {
      this.#enter(key, b, a, isTrigger, blow && { ...blow, normal: scaled(blow.normal, -1) });
      return;
    }
    const actors = [first.actor, second.actor] as const;
    const pair: Pair = { shapes: [first, second], ids: [a, b], actors, isTrigger, step: this.#step };
    this.#touching.set(key, pair);
    this.#tell('enter', pair, blow ?? undefined);
  }

  #exit(key: string): void {
    const pair = this.#touching.get(key);
    if (!pair) return;
    this.#touching.delete(key);
    // Galacean finds the scripts through each shape's collider, so it cannot tell of a shape that has left that.
    if (pair.shapes.every((shape, side) => shape.actor === pair.actors[side])) this.#tell('exit', pair);
  }

  #stays({ shapes, ids, actors, isTrigger, step }: Pair): boolean {
    if (!isTrigger && !actors[0]?.isAwake && !actors[1]?.isAwake) return false;
    return (
      step !== this.#step &&
      shapes[0].id === ids[0] &&
      shapes[1].id === ids[1] &&
      this.#isHere(actors[0]) &&
      this.#isHere(actors[1])
    );
  }

  /** Another world may issue the same ids. */
  #isHere(actor: Actor | undefined): boolean {
    return actor?.place?.world === this.#world;
  }

  #tell(phase: Phase, pair: Pair, blow?: Blow): void {
    const [a, b] = [pair.shapes[0].number, pair.shapes[1].number];
    const { contact, trigger } = this.#listeners;
    try {
      if (pair.isTrigger) trigger[phase]?.(a, b);
      else contact[phase]?.(this.#collision.about(a, b, phase === 'exit' ? undefined : pair.ids, blow));
    } catch (error) {
      if (!isAboutLostShape(error, pair)) this.#errors.push(error);
    }
  }
}
