import type { Vector3 } from '@galacean/engine';
import type { JointLimit, JointMotor, Spring, Vec3 } from '../../api.js';
import * as check from '../check.js';
import type { IHingeJoint } from '../interfaces/joints.js';
import { arc, compose, DEGREE, dot, IDENTITY, inverse, rotate, scaled, subtract, X, ZERO } from '../math.js';
import { warn } from '../warn.js';
import { type Definition, Joint } from './joint.js';

const [LIMITS, MOTOR, FREE_SPIN] = [1, 2, 4];

/** A `HingeJoint`. As in PhysX, its angle is that of the *connected* end, counter-clockwise about the axis. */
export class HingeJoint extends Joint implements IHingeJoint {
  #axis: Vec3 = X;
  #flags = 0;
  /** In degrees. */
  #range: { min: number; max: number; spring: Spring | null } | undefined;
  /** In degrees per second. */
  #velocity = 0;
  #maxTorque = check.HUGE;
  #gearRatio = 1;

  protected define(): Definition {
    // A world measures its collider against the connected end, which is the same about the opposite axis.
    const rotation = arc(X, scaled(this.#axis, -1));
    return { kind: 'hinge', rotation, limits: this.#limits(), motors: this.#motors() };
  }

  #limits(): JointLimit[] {
    if (!(this.#flags & LIMITS)) return [];
    if (!this.#range) {
      warn(
        'a HingeJoint has useLimits, but Galacean sends only the limits that are set while it is in a scene',
      );
      return [];
    }
    const { min, max, spring } = this.#range;
    return max - min < 360 ? [{ coordinate: 'twistX', min: min * DEGREE, max: max * DEGREE, spring }] : [];
  }

  #motors(): JointMotor[] {
    if (!(this.#flags & MOTOR)) return [];
    const velocity = this.#velocity / (this.connected?.isDynamic ? this.#gearRatio : 1);
    if (this.#flags & FREE_SPIN) {
      // A world's motor also brakes. So it is switched for each step, and is off while the hinge is fast enough.
      this.defer();
      if (this.getVelocity() * Math.sign(velocity) >= 0.999 * Math.abs(velocity)) return [];
    }
    const limit = this.#maxTorque < check.HUGE ? { maxForce: this.#maxTorque } : {};
    return [{ coordinate: 'twistX', targetVelocity: velocity * DEGREE, ...limit }];
  }

  setAxis(axis: Vector3): void {
    this.#axis = check.direction(axis, 'axis') ?? this.#axis;
    this.defer();
  }

  getAngle(): number {
    const atRest = compose(this.connected?.rotation ?? IDENTITY, this.rest);
    const turn = compose(inverse(this.actor.rotation), atRest);
    return (2 * Math.atan2(dot(turn, this.#axis) * (turn.w < 0 ? -1 : 1), Math.abs(turn.w))) / DEGREE;
  }

  getVelocity(): number {
    const spin = subtract(this.connected?.spin() ?? ZERO, this.actor.spin());
    return dot(spin, rotate(this.actor.rotation, this.#axis)) / DEGREE;
  }

  setHardLimit(min: number, max: number): void {
    this.setSoftLimit(min, max, 0, 0);
  }

  /** Without stiffness and damping it is hard, as in PhysX. */
  setSoftLimit(min: number, max: number, stiffness: number, damping: number): void {
    const spring = {
      stiffness: check.amount(stiffness, 'stiffness'),
      damping: check.amount(damping, 'damping'),
    };
    this.#range = {
      min: check.within(min, 'limits.min', -Infinity, Infinity),
      max: check.within(max, 'limits.max', min, Infinity),
      spring: stiffness > 0 || damping > 0 ? spring : null,
    };
    this.defer();
  }

  setDriveVelocity(velocity: number): void {
    this.#velocity = check.within(velocity, 'targetVelocity');
    this.defer();
  }

  setDriveForceLimit(torque: number): void {
    this.#maxTorque = check.amount(torque, 'forceLimit');
    this.defer();
  }

  setDriveGearRatio(ratio: number): void {
    this.#gearRatio = check.within(ratio, 'gearRatio', 1e-6);
    this.defer();
  }

  setHingeJointFlag(flag: number, isOn: boolean): void {
    this.#flags = isOn ? this.#flags | flag : this.#flags & ~flag;
    this.defer();
  }
}
