import type { Link } from '../border/link.js';
import type { JointId } from '../types/handles.js';
import type { JointCoordinate, JointLimit, JointMotor, JointSettings, JointState } from '../types/joints.js';

/** Ties a collider to another, or to the world. An edit wakes the bodies unless it changes nothing. */
export class Joint {
  readonly #link: Link;
  /** Its handle. */
  readonly id: JointId;

  /** @internal */
  constructor(link: Link, id: JointId) {
    this.#link = link;
    this.id = id;
  }

  get #raw() {
    return this.#link.full('joints');
  }

  /** Its ends, and what it bears. */
  state(): JointState {
    return this.#raw.joint_state(this.id) as JointState;
  }

  /** The value of one coordinate, in metres or radians. */
  coordinate(coordinate: JointCoordinate): number {
    return this.#raw.joint_coordinate(this.id, coordinate);
  }

  /** The turn about its axis, in radians. */
  get angle(): number {
    return this.coordinate('twistX');
  }

  /** The slide along its axis, in metres. */
  get offset(): number {
    return this.coordinate('offsetX');
  }

  /** The distance between its anchors, in metres. */
  get distance(): number {
    return this.coordinate('distance');
  }

  /** Its frames, limits and motors. */
  settings(): Required<JointSettings> {
    return this.#raw.joint_settings(this.id) as Required<JointSettings>;
  }

  /** Changes the settings that are given. */
  configure(options: JointSettings): void {
    this.#raw.configure_joint(this.id, options);
  }

  /** Makes this the only limit on its coordinate, which by default is the joint's own. A little each step winches. */
  setLimit(limit: Partial<JointLimit>): void {
    this.#raw.set_limit(this.id, limit);
  }

  /** Replaces all of the motor on its coordinate, which by default is the joint's own. */
  setMotor(motor: Partial<JointMotor>): void {
    this.#raw.set_motor(this.id, motor);
  }
}
