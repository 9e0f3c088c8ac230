import type { Link } from '../border/link.js';
import type { Entity } from '../types/handles.js';

/** Reaches one part of an entity. It holds no state, so keep it or ask for it anew. It needs no freeing. */
export abstract class View {
  /** @internal */
  protected readonly link: Link;
  /** Whose part it is. */
  readonly entity: Entity;

  /** @internal */
  constructor(link: Link, entity: Entity) {
    this.link = link;
    this.entity = entity;
  }
}
