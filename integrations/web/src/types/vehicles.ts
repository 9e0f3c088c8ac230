import type { Spring } from './joints.js';
import type { Vec3 } from './math.js';
import type { Hit } from './queries.js';

/** Points `[x, y]` in order of x, joined by straight lines. */
export type Curve = readonly (readonly [number, number])[];

/** One wheel. Springs, drive and brakes are sized by the chassis's mass. */
export interface Wheel {
  /** Its centre when it is fully compressed, in the chassis's frame. */
  position: Vec3;
  radius: number;
  /** The default is 0.6 times the radius. */
  width?: number;
  /** What finds the ground. The default is `'cylinder'`. */
  shape?: 'cylinder' | 'sphere' | 'ray';
  /** How far below its position it hangs. The default is 0.3 m. */
  travel?: number;
  /** The default is 1.5 Hz, with a damping ratio of 0.5. */
  suspension?: Spring;
  /** Its angle at full steering, in radians. The default is 0. */
  maxSteering?: number;
  /** Its share of the drive. The default is 1. */
  drive?: number;
  /** Its share of the brake. The default is 1. */
  brake?: number;
  hasHandbrake?: boolean;
  /** The factor on the ground's friction. The default is 1.5. */
  grip?: number;
  /** Its sideways force for a radian of slip, as a multiple of its load. The default is 15. */
  corneringStiffness?: number;
  /** Its place in the vehicle's `tyres`. The default is the first, if there are any. */
  tyre?: number | null;
  /** About its axle, in kg m². */
  inertia?: number | null;
}

/** The gears between an engine and the wheels. */
export interface Gearbox {
  /** Of the forward gears, falling. */
  ratios: readonly number[];
  finalDrive: number;
  /** The default is the first gear's. */
  reverseRatio?: number;
  /** Whether it chooses its own gear, as it does by default. */
  isAutomatic?: boolean;
  /** Where an automatic changes up, as a share of `maxRpm`. The default is 0.9. */
  shiftUp?: number;
  /** Where it changes down. The default is 0.45. */
  shiftDown?: number;
  /** The default is 0.25 s. */
  shiftTime?: number;
}

/** Shares torque between two groups of wheels. It is open unless told otherwise. */
export interface Differential {
  /** The wheels on each side, by their places in `wheels`. */
  sides: readonly [readonly number[], readonly number[]];
  /** How many times as much torque the slower side can get. */
  biasRatio?: number;
  /** By how much the two torques can always differ, in N m. */
  preload?: number;
  /** Both sides turn at one speed. */
  isLocked?: boolean;
}

/** An engine, a clutch and gears. `{}` suits the preset car. The other defaults follow from the torque curve. */
export interface DriveTrain {
  /** N m at full throttle, by rpm. */
  torqueCurve?: Curve;
  idleRpm?: number;
  maxRpm?: number;
  /** Of the engine, in kg m². */
  inertia?: number;
  /** Its drag at `maxRpm` without throttle, in N m. */
  engineBraking?: number;
  /** The most that the clutch passes on, in N m. */
  clutchTorque?: number;
  gearbox?: Gearbox;
  differentials?: readonly Differential[];
}

/** What can be read and changed of a live vehicle. It drives along its entity's -Z, with +X to its right. */
export interface VehicleSettings {
  wheels?: readonly Wheel[];
  /** Each ties two wheels, with a stiffness relative to their springs. */
  antiRollBars?: readonly { wheels: readonly [number, number]; stiffness: number }[];
  /** At full throttle from rest, without a drive train. The default is 5 m/s². */
  acceleration?: number;
  /** The default is 45 m/s. */
  topSpeed?: number;
  /** The default is 12 m/s. */
  topReverseSpeed?: number;
  /** With the full brake, if the tyres grip. The default is 15 m/s². */
  braking?: number;
  /** Whether braked wheels keep rolling, as they do by default. */
  hasAntiLock?: boolean;
  /** A wheel's drag, as a share of its load. The default is 0.015. */
  rollingResistance?: number;
  /** How fast the steering follows its input, in full locks a second. The default is 4. */
  steeringRate?: number;
  driveTrain?: DriveTrain | null;
  /** Kinds of tyre: the share of the grip by slip ratio, and by slip angle. `{}` is a road tyre. */
  tyres?: readonly { along?: Curve; across?: Curve }[];
  /** Areas are the coefficient times the frontal area, in m². */
  aerodynamics?: {
    dragArea: number;
    downforceArea?: number;
    centerOfPressure?: Vec3 | null;
    airDensity?: number;
  } | null;
  /** Puts the wheels of each side in a track. Steering makes one outrun the other by up to `steeringSpeed`. */
  tracks?: {
    left: readonly number[];
    right: readonly number[];
    steeringSpeed?: number;
    steeringStrength?: number;
  } | null;
  /** A rider, who keeps it upright and leans it by up to `maxLean` radians. */
  balance?: { maxLean?: number; frequency?: number } | null;
}

/** A vehicle, as a game describes it: a preset with changes, or wheels of its own. */
export type VehicleOptions = VehicleSettings &
  ({ preset: 'car' | 'tank' | 'motorbike' } | { preset?: undefined; wheels: readonly Wheel[] });

/** What a driver does. */
export interface VehicleInput {
  /** From -1 to 1. */
  throttle: number;
  /** From -1, which is full left, to 1. */
  steering: number;
  /** From 0 to 1. */
  brake: number;
  handbrake: boolean;
  /** The pedal, from 0 to 1. */
  clutch: number;
}

/** What a wheel did in the last step. */
export interface WheelState {
  contact: Hit | null;
  compression: number;
  steeringAngle: number;
  rollAngle: number;
  rollSpeed: number;
  /** What the ground put on it, in newtons. */
  force: Vec3;
  slipSpeed: number;
  slipRatio: number;
  slipAngle: number;
  isSliding: boolean;
}

/** What instruments, sound and dust need of a vehicle. */
export interface VehicleState {
  input: VehicleInput;
  /** `null` without a drive train. */
  engineRpm: number | null;
  /** -1 is reverse and 0 neutral. `null` without a drive train. */
  gear: number | null;
  isShifting: boolean;
  /** Left and right, in m/s. */
  trackSpeeds: [number, number] | null;
  /** In radians. */
  lean: number;
  wheels: WheelState[];
}
