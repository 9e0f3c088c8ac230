import type * as Full from '../../wasm/full.js';
import type * as Lite from '../../wasm/lite.js';
import { PhysicsError } from '../error.js';
import type { Reply } from './reply.js';

export type LiteGlue = Pick<typeof Lite, 'Find' | 'RawWorld' | 'Space'>;
export type FullGlue = typeof Full;

/** A module that has been instantiated. All its worlds share it. */
export class Instance {
  constructor(
    readonly glue: LiteGlue,
    readonly fullGlue: FullGlue | undefined,
    readonly reply: Reply,
  ) {}

  /** The glue of the full module. `what` is the ability that needs it. */
  full(what: string): FullGlue {
    if (this.fullGlue) return this.fullGlue;
    throw new PhysicsError('unsupported', `physics-web/lite has no ${what}: import physics-web/full instead`);
  }
}

/** What a world shares with its views. */
export class Link {
  #raw: Lite.RawWorld | undefined;

  constructor(
    readonly instance: Instance,
    raw: Lite.RawWorld,
  ) {
    this.#raw = raw;
  }

  get raw(): Lite.RawWorld {
    if (this.#raw) return this.#raw;
    throw new PhysicsError('disposed', 'the world has been disposed of');
  }

  get isDisposed(): boolean {
    return !this.#raw;
  }

  /** The world's calls that only the full module has. `what` is the ability that needs them. */
  full(what: string): Full.RawWorld {
    const raw = this.raw;
    this.instance.full(what);
    return raw as Full.RawWorld;
  }

  /** The same calls for a question that the lite module answers with "none". */
  get maybeFull(): Full.RawWorld | undefined {
    const raw = this.raw;
    return this.instance.fullGlue && (raw as Full.RawWorld);
  }

  reply(address: number): Reply {
    return this.instance.reply.at(address);
  }

  dispose(): void {
    const raw = this.#raw;
    raw?.check_idle();
    this.#raw = undefined;
    raw?.free();
  }
}
