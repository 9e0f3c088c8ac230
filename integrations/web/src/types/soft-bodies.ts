import type { Entity } from './handles.js';
import type { Bounds, Numbers, Points, Vec2, Vec3 } from './math.js';
import type { CollisionFilter } from './shapes.js';

/** The particles of a soft body at rest, in its entity's frame. */
export type SoftGeometry =
  /** A level rectangle. A particle's number is `row * columns + column`. */
  | { type: 'clothGrid'; size: Vec2; columns: number; rows: number }
  | { type: 'cloth'; vertices: Points; indices: Numbers }
  | { type: 'rope'; from: Vec3; to: Vec3; segments: number }
  | { type: 'ropeThrough'; points: Points }
  /** A jelly from a closed mesh. */
  | { type: 'volume'; vertices: Points; indices: Numbers }
  | { type: 'cuboid'; size: Vec3; divisions: number }
  | { type: 'sphere'; radius: number; divisions: number };

/** What a soft body is made of. A stiffness is a frequency in hertz, whose default depends on the geometry. */
export interface SoftBodySettings {
  /** Of the whole body. The default is 1 kg. */
  mass?: number;
  /** How far the surface lies from the particles. The default is 0.02 m. */
  particleRadius?: number;
  stretchFrequency?: number;
  bendFrequency?: number;
  /** Back towards the rest shape. With 0 a volume is a balloon. */
  shapeFrequency?: number;
  /** With 0 it wobbles on, and with 1 it does not overshoot. The default is 1, and 0.3 for volumes. */
  dampingRatio?: number;
  /** The multiple of its rest volume that a closed surface keeps. */
  inflation?: number | null;
  /** The stretch at which it tears: 0.2 is a fifth. */
  tearStrain?: number | null;
  /** The default is 0.6. */
  friction?: number;
  /** How fast its speed decays. The default is 0.05 per second. */
  linearDamping?: number;
  gravityScale?: number;
  filter?: CollisionFilter;
  hasSelfCollision?: boolean;
}

/** Holds one particle: still relative to the body's entity, or on a collider. */
export interface ParticleAnchor {
  particle: number;
  collider?: Entity | null;
  /** In the frame of what holds it. By default, where the particle is. */
  point?: Vec3 | null;
}

/** A soft body, as a game describes it. */
export type SoftBodyOptions = SoftGeometry &
  SoftBodySettings & {
    /** Particles that are held still relative to the entity. */
    pins?: Numbers;
    anchors?: readonly ParticleAnchor[];
    /** The velocity of the air around it, in m/s. */
    wind?: Vec3;
    /** The coefficient of drag. The default is 1, and 0 for volumes. */
    airDrag?: number;
    /** Whether it sets off triggers and raises collision events. */
    hasEvents?: boolean;
  };

/** What joins the particles. A tear changes it. */
export interface SoftMesh {
  /** Three particles for each. */
  triangles: Uint32Array;
  /** Two particles for each. */
  segments: Uint32Array;
  /** From which of the first particles each one comes, for its texture coordinates. */
  origins: Uint32Array;
}

/** A soft body as a whole. */
export interface SoftBodyState {
  bounds: Bounds;
  centerOfMass: Vec3;
  linearVelocity: Vec3;
  /** What it encloses, in m³. */
  volume: number;
  isSleeping: boolean;
  /** Whether its simulation has diverged. `wake()` starts it again. */
  isFrozen: boolean;
}
