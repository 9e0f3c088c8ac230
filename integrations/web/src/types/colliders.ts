import type { Axes, Quat, Transform, Vec3 } from './math.js';
import type { ShapeInfo, ShapeOptions } from './shapes.js';

/** What every entity starts with. By default it is at the origin, unturned and unscaled. */
export interface EntityOptions extends Partial<Transform> {
  name?: string;
  /** Any whole number from 0 that the game wants to keep with it, such as its own id. Events repeat it. */
  userData?: number;
}

/**
 * What moves a collider: only teleports, the game, or the simulation.
 *
 * **Two static colliders never meet**, so make whatever moves kinematic.
 */
export type ColliderKind = 'static' | 'kinematic' | 'dynamic';

/** What a dynamic body has in place of what its shapes give. `null` goes back to the shapes. */
export interface MassOptions {
  /** In kilograms. With `Infinity`, nothing changes its linear velocity. */
  mass?: number | null;
  /** In the entity's frame. */
  centerOfMass?: Vec3 | null;
  /** The principal moments, in kg m². */
  inertia?: Vec3 | null;
  /** The axes of those moments. */
  inertiaRotation?: Quat;
  /** The principal axes about which nothing changes its spin. */
  infiniteInertia?: Axes;
}

/** What a body weighs, and how that is spread. */
export interface MassProperties {
  mass: number;
  /** In the entity's frame. */
  centerOfMass: Vec3;
  worldCenterOfMass: Vec3;
  inertia: Vec3;
  inertiaRotation: Quat;
}

/** How a dynamic body moves. */
export interface BodySettings {
  /** The factor on gravity. */
  gravityScale?: number;
  /** How fast its speed decays, per second. The default is 0. */
  linearDamping?: number;
  /** The same for its spin. The default is 0.05. */
  angularDamping?: number;
  /** The world's axes along and about which it cannot move. */
  locks?: { linear?: Axes; angular?: Axes };
  /** In m/s. The default is 1,000. */
  maxLinearSpeed?: number;
  /** In rad/s. The default is 10,000. */
  maxAngularSpeed?: number;
  /** It sleeps after 0.5 s below 0.05 m/s and 0.1 rad/s, or as given here. With `null` it never does. */
  sleep?: { linearSpeed?: number; angularSpeed?: number; time?: number } | null;
  /** More substeps for all that it touches or is jointed to. */
  extraSubsteps?: number;
  /** More passes in each of them. */
  extraSolverIterations?: number;
}

/** A collider, as a game describes it. */
export interface ColliderOptions extends MassOptions, BodySettings {
  /** The default is `'static'`, but one with a mass or a motion must name it. A dynamic one needs `physics-web/full`. */
  kind?: ColliderKind;
  shapes?: readonly ShapeOptions[];
  /** In m/s. */
  linearVelocity?: Vec3;
  /** In rad/s. */
  angularVelocity?: Vec3;
  /** Whether it sets off the triggers that it crosses within a step, and a fast body hits other bodies. */
  isContinuous?: boolean;
  /** With `false`, its pairs raise no collision events. */
  hasCollisionEvents?: boolean;
  /** Whether it starts asleep. */
  isSleeping?: boolean;
  /** Acts in every step, in newtons. */
  constantForce?: Vec3;
  /** Acts in every step, in N m. */
  constantTorque?: Vec3;
}

/** Two shapes that touch, seen from one of them. */
export interface Touch {
  own: ShapeInfo;
  other: ShapeInfo;
}

/** One point at which two solids touch. */
export interface ContactPoint {
  point: Vec3;
  /** From the first shape to the second. */
  normal: Vec3;
  /** In metres. It is negative where they overlap. */
  separation: number;
  /** What they gave each other there in the last step, in N s. */
  impulse: number;
}

/** The spring by which a body is dragged. */
export interface GrabOptions {
  /** How quickly it follows, in hertz. The default is 5. */
  frequency?: number;
  /** With 1, the default, it arrives without overshooting. */
  dampingRatio?: number;
  /** The greatest force for each kilogram. The default is 1,000 m/s². */
  maxAcceleration?: number;
  /** How quickly it stops swinging, per second. The default is 5. */
  angularDamping?: number;
}
