import type { Vector3 } from '@galacean/engine';
import type { BodySettings, MassOptions, MassProperties, Vec3 } from '../../api.js';
import * as check from '../check.js';
import type { IDynamicCollider } from '../interfaces/colliders.js';
import { clamp, DEGREE, write } from '../math.js';
import { needsFull, warn } from '../warn.js';
import { Body } from './body.js';

/** Galacean's default for `solverIterations` is as many as a world has substeps. */
const SUBSTEPS = 4;
const MOST_SUBSTEPS = 64;
/** The least moment that a world takes, in kg m². */
const LEAST_INERTIA = 1e-18;

/** By `CollisionDetectionMode`. */
const IS_CONTINUOUS = [false, true, true, true];

/** What has a kinetic energy under this, in J/kg, for 0.4 s goes to sleep. Spin is judged half a metre from the axis. */
function sleepBelow(energy: number): BodySettings['sleep'] {
  const speed = Math.min(Math.sqrt(2 * energy), check.LARGEST / 2);
  return energy > 0 ? { linearSpeed: speed, angularSpeed: 2 * speed, time: 0.4 } : null;
}

const axes = (flags: number) => ({ x: (flags & 1) !== 0, y: (flags & 2) !== 0, z: (flags & 4) !== 0 });

/** Galacean's, which it does not send to a new collider. */
const DEFAULTS: BodySettings = {
  linearDamping: 0,
  angularDamping: 0.05,
  gravityScale: 1,
  locks: { linear: axes(0), angular: axes(0) },
  maxAngularSpeed: 100,
  sleep: sleepBelow(5e-3),
  extraSubsteps: 0,
};

const FROM_SHAPES: MassOptions = { centerOfMass: null, inertia: null, infiniteInertia: axes(0) };

/** A `DynamicCollider`: a body with its settings and its mass. */
export class DynamicCollider extends Body implements IDynamicCollider {
  protected readonly settings = { ...DEFAULTS };
  protected readonly mass: MassOptions = { mass: 1 };
  #inertia: Vec3 | undefined;

  #configure<Key extends keyof BodySettings>(name: string, key: Key, value: BodySettings[Key]): void {
    // Galacean sends every setting to a clone, so only a change is worth a warning.
    if (JSON.stringify(value) === JSON.stringify(this.settings[key])) return;
    if (this.isLite) warn(needsFull(`DynamicCollider.${name}`));
    else this.view?.configure({ [key]: value });
    this.settings[key] = value;
  }

  setLinearDamping(damping: number): void {
    this.#configure('linearDamping', 'linearDamping', check.amount(damping, 'linearDamping'));
  }

  setAngularDamping(damping: number): void {
    this.#configure('angularDamping', 'angularDamping', check.amount(damping, 'angularDamping'));
  }

  setMaxAngularVelocity(speed: number): void {
    const limit = Math.min(check.amount(speed, 'maxAngularVelocity') * DEGREE, check.LARGEST);
    this.#configure('maxAngularVelocity', 'maxAngularSpeed', Math.fround(limit));
  }

  setMaxDepenetrationVelocity(speed: number): void {
    if (speed < check.HUGE) warn('DynamicCollider.maxDepenetrationVelocity has no effect');
  }

  setSleepThreshold(energy: number): void {
    this.#configure('sleepThreshold', 'sleep', sleepBelow(check.amount(energy, 'sleepThreshold')));
  }

  setSolverIterations(iterations: number): void {
    const substeps = clamp(Math.round(check.amount(iterations, 'solverIterations')), SUBSTEPS, MOST_SUBSTEPS);
    this.#configure('solverIterations', 'extraSubsteps', substeps - SUBSTEPS);
  }

  setUseGravity(usesGravity: boolean): void {
    // Lite has no gravity to turn off.
    if (!this.isLite) this.#configure('useGravity', 'gravityScale', usesGravity ? 1 : 0);
  }

  setConstraints(flags: number): void {
    this.#configure('constraints', 'locks', { linear: axes(flags), angular: axes(flags >> 3) });
  }

  setCollisionDetectionMode(mode: number): void {
    this.isContinuous = check.choice(mode, 'collisionDetectionMode', IS_CONTINUOUS);
    this.view?.setContinuous(this.isContinuous);
  }

  #weigh(change: MassOptions): void {
    if (!this.isLite) this.view?.setMass(change);
    Object.assign(this.mass, change);
  }

  setMass(mass: number): void {
    if (this.isLite && mass !== this.mass.mass) warn(needsFull('DynamicCollider.mass'));
    this.#weigh({ mass: check.within(mass, 'mass', 1e-9, 1e24) });
  }

  setMassAndUpdateInertia(mass: number): void {
    this.setMass(mass);
    this.#weigh(FROM_SHAPES);
    this.#inertia = undefined;
  }

  setCenterOfMass(center: Vector3): void {
    if (this.isLite) warn(needsFull('DynamicCollider.centerOfMass'));
    this.#weigh({ centerOfMass: check.vector(center, 'centerOfMass') });
  }

  /** A moment of 0 is infinite, as in PhysX. */
  setInertiaTensor(inertia: Vector3): void {
    if (this.isLite) warn(needsFull('DynamicCollider.inertiaTensor'));
    const { x, y, z } = check.vector(inertia, 'inertiaTensor', 0, check.HUGE);
    const finite = (moment: number) => Math.max(moment || Math.max(x, y, z) || 1, LEAST_INERTIA);
    this.#weigh({
      inertia: { x: finite(x), y: finite(y), z: finite(z) },
      infiniteInertia: { x: x === 0, y: y === 0, z: z === 0 },
    });
    this.#inertia = { x, y, z };
  }

  getCenterOfMass(out: Vector3): Vector3 {
    return write(out, this.mass.centerOfMass ?? this.#massProperties()?.centerOfMass ?? out);
  }

  getInertiaTensor(out: Vector3): Vector3 {
    return write(out, this.#inertia ?? this.#massProperties()?.inertia ?? out);
  }

  #massProperties(): MassProperties | undefined {
    if (this.isLite) return undefined;
    if (this.view) return this.view.massProperties();
    const shapes = [...this.shapes].flatMap((shape) => {
      const { geometry, settings } = this.describe(shape, 'solid');
      return this.role(shape) === 'solid' ? { ...geometry, ...settings } : [];
    });
    // Only a world can weigh shapes.
    const world = this.module.createWorld({ backend: 'lite' });
    try {
      return world.collider(world.spawn({ kind: 'kinematic', shapes, ...this.mass })).massProperties();
    } finally {
      world.dispose();
    }
  }
}
