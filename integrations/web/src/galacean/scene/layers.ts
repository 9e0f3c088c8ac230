import type { World } from '../../api.js';
import { layers } from '../../types/handles.js';
import type { LayerNumber } from '../interfaces/physics.js';

const key = (a: LayerNumber, b: LayerNumber) => Math.min(a, b) * 32 + Math.max(a, b);

/** Which collision layers meet. Galacean has one such matrix for all scenes, and each world has its own. */
export class LayerMatrix {
  readonly #apart = new Map<number, [LayerNumber, LayerNumber]>();
  readonly #worlds = new Set<World>();

  meet(a: LayerNumber, b: LayerNumber): boolean {
    return !this.#apart.has(key(a, b));
  }

  set(a: LayerNumber, b: LayerNumber, meet: boolean): void {
    for (const world of this.#worlds) world.setLayersMeet(layers(a), layers(b), meet);
    if (meet) this.#apart.delete(key(a, b));
    else this.#apart.set(key(a, b), [a, b]);
  }

  add(world: World): void {
    for (const [a, b] of this.#apart.values()) world.setLayersMeet(layers(a), layers(b), false);
    this.#worlds.add(world);
  }

  delete(world: World): void {
    this.#worlds.delete(world);
  }
}
