import type { Entity } from './handles.js';
import type { Pose, Quat, Vec3 } from './math.js';

/** What a joint holds. The last three hold nothing, and pass motion on by a ratio. */
export type JointKind =
  'fixed' | 'hinge' | 'slider' | 'ball' | 'spring' | 'rope' | 'generic' | 'gear' | 'rackAndPinion' | 'pulley';

/**
 * How the entity's frame lies in the connected one, in metres or radians. X is the joint's axis.
 *
 * A joint's *own* coordinate is `'twistX'` for a hinge or a ball, `'distance'` for a spring or a rope, and
 * otherwise `'offsetX'`.
 */
export type JointCoordinate =
  | `${'offset' | 'distanceFrom' | 'twist' | 'swing'}${'X' | 'Y' | 'Z'}`
  /** Between the anchors. */
  | 'distance'
  /** The whole angle between the frames. */
  | 'angle';

/** A spring that feels the same on any mass, or one whose stiffness is a force or a torque. */
export type Spring =
  | { frequency: number; dampingRatio: number }
  | { stiffness: number; damping: number; mode?: 'force' | 'acceleration' };

/** Bounds one coordinate. A side that is left out is open. */
export interface JointLimit {
  coordinate: JointCoordinate;
  min?: number;
  max?: number;
  /** Makes it soft: it can be passed, and the spring pulls back. */
  spring?: Spring | null;
}

/** Drives one coordinate: at a rate, or with a spring to a value. */
export interface JointMotor {
  coordinate: JointCoordinate;
  targetVelocity?: number;
  /** Needs a `spring`. */
  targetPosition?: number;
  spring?: Spring | null;
  /** In newtons, or N m. By default there is no limit. */
  maxForce?: number;
}

/** What can be read and changed of a live joint. */
export interface JointSettings {
  /** It cannot be changed. */
  kind?: JointKind;
  /** Where it is, in the entity's frame. */
  anchor?: Vec3;
  /** Its X axis in the entity's frame. The default is +X. */
  axis?: Vec3;
  /** Turns its frame on the entity. */
  rotation?: Quat;
  /** In the frame of the connected entity, or of the world. By default it is where `anchor` is at the start. */
  connectedAnchor?: Vec3 | null;
  /** The same for `rotation`. */
  connectedRotation?: Quat | null;
  /** The axis of the connected wheel or rack, in that one's frame. By default it is `axis`. */
  connectedAxis?: Vec3 | null;
  /** All of them hold, besides what the kind locks. */
  limits?: readonly JointLimit[];
  motors?: readonly JointMotor[];
  /** Turns the body to an orientation in the connected frame, as a muscle does. */
  orientationMotor?: { target: Quat; spring: Spring; maxTorque?: number } | null;
  /** The connected gear's teeth over the entity's, a pinion's radius, or the strands of a pulley's connected end. */
  ratio?: number;
  /** The two points of a pulley, in the world: the entity's, then the connected end's. */
  pulleys?: readonly [Vec3, Vec3];
  /** The length of a pulley's rope. By default it starts taut. */
  ropeLength?: number | null;
  /** It breaks when it carries more than this, in newtons. */
  breakForce?: number | null;
  /** The same in N m. */
  breakTorque?: number | null;
  /** Whether its two colliders still collide. Only those of a pulley do by default. */
  hasCollisions?: boolean;
  /** A broken joint is disabled. Enable it to mend it. */
  isEnabled?: boolean;
  /** Any whole number from 0 that the game wants to keep with it. */
  userData?: number;
}

/** A joint, as a game describes it. */
export type JointOptions = JointSettings & {
  /** A limit, on the joint's own coordinate unless it names another. */
  range?: Partial<JointLimit>;
  /** A motor, on the joint's own coordinate unless it names another. */
  motor?: Partial<JointMotor>;
  /** The most that its axis may swing, in radians. */
  cone?: number;
} & (
    | { kind: Exclude<JointKind, 'spring' | 'rope' | 'pulley'> }
    | { kind: 'spring'; restLength: number; spring: Spring }
    | { kind: 'rope'; length: number }
    | { kind: 'pulley'; pulleys: readonly [Vec3, Vec3] }
  );

/** Where a joint is, and what it bears. */
export interface JointState {
  entity: Entity;
  /** `null` is the world. */
  connected: Entity | null;
  isBroken: boolean;
  /** Its frame on the entity, in the world. */
  frame: Pose;
  connectedFrame: Pose;
  /** What it put on its entity in the last step, in newtons. */
  force: Vec3;
  /** The same about its anchor, in N m. */
  torque: Vec3;
  /** How much of a pulley's rope is not slack, in metres. */
  ropeInUse: number;
}
