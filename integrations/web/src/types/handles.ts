import { whole } from '../border/check.js';

declare const brand: unique symbol;
type Branded<Name extends string> = number & { readonly [brand]: Name };

/**
 * Names an entity of one world, and turns stale when that is destroyed.
 *
 * A handle is a number that is never 0. Compare it with `===`, use it as a key, or post it to a worker. It does not
 * name its world: given to another, it may mean something else there.
 */
export type Entity = Branded<'Entity'>;

/** Names a shape of a collider. See {@link Entity}. */
export type ShapeId = Branded<'ShapeId'>;

/** Names a joint. See {@link Entity}. */
export type JointId = Branded<'JointId'>;

/** Many handles. A `Float64Array` crosses into the module fastest. */
export type Handles<T extends Entity | ShapeId> = readonly T[] | Float64Array;

/** A set of the 32 layers, as a bit mask. Make one with {@link layers}. */
export type Layers = Branded<'Layers'>;

/** The set of these layers, each from 0 to 31. A shape is on layer 0 unless told otherwise. */
export function layers(...numbers: number[]): Layers {
  return (numbers.reduce((mask, layer) => mask | (1 << whole(layer, 'layer', 0, 31)), 0) >>> 0) as Layers;
}

/** The set of all layers but these. */
export function layersExcept(...numbers: number[]): Layers {
  return (~layers(...numbers) >>> 0) as Layers;
}
