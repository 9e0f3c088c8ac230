import type { CombineMode, Material as Options } from '../../api.js';
import * as check from '../check.js';
import type { IPhysicsMaterial } from '../interfaces/shapes.js';
import type { Shape } from './shape.js';

/** In the order of `PhysicsMaterialCombineMode`. */
const MODES: readonly CombineMode[] = ['average', 'minimum', 'multiply', 'maximum'];

/** A world takes a coefficient of friction up to a million. */
const grip = (friction: number, name: string) => Math.min(check.amount(friction, name), 1e6);

/** A material that shapes share. In a world, each has a copy. */
export class Material implements IPhysicsMaterial {
  readonly options: Options = {};
  /** Only those that are in a world, so that it keeps no other alive. */
  readonly users = new Set<Shape>();

  #change(options: Options): void {
    Object.assign(this.options, options);
    for (const shape of this.users) shape.upload();
  }

  setBounciness(bounciness: number): void {
    this.#change({ restitution: Math.min(check.amount(bounciness, 'bounciness'), 1) });
  }

  setDynamicFriction(friction: number): void {
    this.#change({ dynamicFriction: grip(friction, 'dynamicFriction') });
  }

  setStaticFriction(friction: number): void {
    this.#change({ staticFriction: grip(friction, 'staticFriction') });
  }

  setBounceCombine(mode: number): void {
    this.#change({ restitutionCombine: check.choice(mode, 'bounceCombine', MODES) });
  }

  setFrictionCombine(mode: number): void {
    this.#change({ frictionCombine: check.choice(mode, 'frictionCombine', MODES) });
  }

  destroy(): void {
    // It has nothing to free, and the shapes that still have it go on as they are.
  }
}
