import type { Entity } from './handles.js';
import type { Vec2, Vec3 } from './math.js';

/** At a place `p` along the entity's X and Z, it adds `amplitude * sin(2π (direction · p - speed * time) / wavelength + phase)`. */
export interface Wave {
  direction: Vec2;
  amplitude: number;
  wavelength: number;
  /** In m/s. The default is that of deep water. */
  speed?: number;
  phase?: number;
}

/** Water, whose surface is the top of the entity's triggers. */
export interface Water {
  /** The default is 1,000 kg/m³. */
  density?: number;
  /** The default is 0.5 per second. */
  linearDrag?: number;
  /** The default is 1 per second. */
  angularDrag?: number;
  /** The coefficient of drag by area. The default is 1. */
  formDrag?: number;
  /** The damping ratio of bobbing. The default is 0.2. */
  surfaceDamping?: number;
  /** In m/s. */
  current?: Vec3;
  waves?: readonly Wave[];
}

/** Gravity in place of the world's. Directions and points are in the entity's frame. */
export interface GravityZone {
  /** In m/s². */
  strength: number;
  /** It pulls along this direction. The default is -Y. */
  along?: Vec3;
  /** Or it pulls towards this point. */
  towards?: Vec3;
  /** Beyond this distance from that point, it weakens by the square of the distance. */
  falloffRadius?: number | null;
  /** Where zones overlap, only the highest acts. */
  priority?: number;
}

/** Moving air. */
export interface Wind {
  /** In m/s. */
  velocity: Vec3;
  /** The default is 1.2 kg/m³. */
  density?: number;
  /** The coefficient of drag. The default is 1. */
  drag?: number;
}

/** What fills the triggers of an entity. */
export interface Volume {
  water: (Required<Omit<Water, 'waves'>> & { waves: Required<Wave>[] }) | null;
  /** The time of its waves, in seconds. */
  waveTime: number;
  gravityZone: GravityZone | null;
  wind: Required<Wind> | null;
}

/** The water at a point. */
export interface WaterSample {
  entity: Entity;
  /** The point of the surface that is straight above or below. */
  surface: Vec3;
  normal: Vec3;
  depth: number;
  velocity: Vec3;
  density: number;
}

/** The part of a collider that is under water. */
export interface Submersion {
  /** In m³. */
  volume: number;
  fraction: number;
  center: Vec3;
}
