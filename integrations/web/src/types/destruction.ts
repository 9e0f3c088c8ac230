import type { Layers } from './handles.js';
import type { Vec3 } from './math.js';

/** An impulse away from one point, for every dynamic body in reach. */
export interface Explosion {
  center: Vec3;
  radius: number;
  /** At the centre, in N s. */
  impulse: number;
  /** How it fades towards the radius. The default is `'linear'`. */
  falloff?: 'constant' | 'linear' | 'quadratic';
  /** The most speed that it gives a body, in m/s. */
  maxSpeed?: number;
  /** The layers that it pushes. */
  mask?: Layers;
  /** The layers that shelter what is behind them. By default none do. */
  blockers?: Layers;
}

/** When a collider breaks into one body for each of its solid shapes. */
export interface Destructible {
  /** The blow that breaks it, in N s. */
  impulse: number;
  /** The least closing speed of that blow. The default is 1 m/s. */
  minSpeed?: number;
  /** Whether a blow from what it already touches counts. By default it does not. */
  breaksByImpacts?: boolean;
  /** Whether an explosion counts. By default it does not. */
  breaksByExplosions?: boolean;
  /** It also breaks when it is squeezed with more than this, in newtons. */
  crushForce?: number | null;
  /** Only the shapes within this distance of a blow come off. */
  damageRadius?: number | null;
}

/** How finely a mesh is cut into convex hulls. */
export interface DecompositionOptions {
  /** The default is 32. */
  maxParts?: number;
  /** The smallest feature that counts, as a share of the mesh's size. The default is 1/64. */
  detail?: number;
}
