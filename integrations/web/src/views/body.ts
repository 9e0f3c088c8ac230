import * as check from '../border/check.js';
import type { FullGlue } from '../border/link.js';
import type { BodySettings, GrabOptions, MassOptions, MassProperties } from '../types/colliders.js';
import type { Destructible } from '../types/destruction.js';
import type { Entity } from '../types/handles.js';
import type { Vec3 } from '../types/math.js';
import { BaseCollider } from './collider.js';

const BODIES = 'dynamic bodies';

/** The collider of an entity. Mass, forces, grabs and breaking need `physics-web/full`. Vectors are in world space. */
export class Collider extends BaseCollider {
  get #raw() {
    return this.link.full(BODIES);
  }

  #push(kind: keyof FullGlue['Push'], vector: Vec3, name: string): void {
    const { x, y, z } = check.vector(vector, name);
    this.#raw.push(this.entity, this.link.instance.full(BODIES).Push[kind], x, y, z);
  }

  #pushAt(isImpulse: boolean, vector: Vec3, point: Vec3): void {
    const { x, y, z } = check.vector(vector, isImpulse ? 'impulse' : 'force');
    check.vector(point, 'point');
    this.#raw.push_at(this.entity, isImpulse, x, y, z, point.x, point.y, point.z);
  }

  /** In kilograms. */
  get mass(): number {
    return this.#raw.mass(this.entity);
  }

  /** Its mass, centre and inertia. */
  massProperties(): MassProperties {
    return this.#raw.mass_properties(this.entity) as MassProperties;
  }

  /** Sets its mass in kilograms, or changes what it has in place of what its shapes give. */
  setMass(mass: number | MassOptions): void {
    this.#raw.set_mass(this.entity, typeof mass === 'number' ? { mass } : mass);
  }

  /** How it moves. */
  settings(): Required<BodySettings> {
    return this.#raw.body_settings(this.entity) as Required<BodySettings>;
  }

  /** Changes the settings that are given. */
  configure(options: BodySettings): void {
    this.#raw.configure_body(this.entity, options);
  }

  /** Stops it and puts it to sleep, or wakes it. */
  setSleeping(isSleeping: boolean): void {
    this.#raw.set_sleeping(this.entity, check.boolean(isSleeping, 'isSleeping'));
  }

  /** Sets whether its pairs raise collision events. */
  setCollisionEvents(hasEvents: boolean): void {
    this.#raw.set_collision_events(this.entity, check.boolean(hasEvents, 'hasEvents'));
  }

  /** Gives its pairs a closing speed for impacts, in m/s, in place of the world's. */
  setImpactThreshold(speed: number | null): void {
    this.#raw.set_impact_threshold(speed, this.entity);
  }

  /** Pushes it during the next step, in newtons: at a point, or else at its centre of mass. */
  applyForce(force: Vec3, point?: Vec3): void {
    if (point === undefined) this.#push('Force', force, 'force');
    else this.#pushAt(false, force, point);
  }

  /** Turns it during the next step, in N m. */
  applyTorque(torque: Vec3): void {
    this.#push('Torque', torque, 'torque');
  }

  /** Changes its velocity at once, by N s: at a point, or else at its centre of mass. */
  applyImpulse(impulse: Vec3, point?: Vec3): void {
    if (point === undefined) this.#push('Impulse', impulse, 'impulse');
    else this.#pushAt(true, impulse, point);
  }

  /** Changes its spin at once, by N m s. */
  applyTorqueImpulse(impulse: Vec3): void {
    this.#push('TorqueImpulse', impulse, 'impulse');
  }

  /** Pushes it in every step, in newtons. */
  setConstantForce(force: Vec3): void {
    this.#push('ConstantForce', force, 'force');
  }

  /** Turns it in every step, in N m. */
  setConstantTorque(torque: Vec3): void {
    this.#push('ConstantTorque', torque, 'torque');
  }

  /** Takes hold of a dynamic body at a point, by a spring, so that it still collides. */
  grab(point: Vec3, options: GrabOptions = {}): void {
    this.#raw.grab(this.entity, point, options);
  }

  /** Pulls the point that is held towards `target`. */
  drag(target: Vec3): void {
    const { x, y, z } = check.vector(target, 'target');
    this.#raw.drag(this.entity, x, y, z);
  }

  /** Where the point that is held is now, or `null` if none is. */
  grabPoint(): Vec3 | null {
    return this.#raw.grab_point(this.entity) as Vec3 | null;
  }

  /** Lets go, and says whether it was held. It keeps its velocity. */
  release(): boolean {
    return this.#raw.release(this.entity);
  }

  /** Sets which blows break it. With `null`, none does. */
  setDestructible(options: Destructible | null): void {
    this.#raw.set_destructible(this.entity, options);
  }

  /** Breaks it into one dynamic body for each solid shape, and returns those. The entity stays, without a collider. */
  shatter(): Entity[] {
    return this.#raw.shatter(this.entity) as Entity[];
  }

  /** Breaks off the shapes within `radius` of a point, and what only they held. Returns the pieces. */
  damage(point: Vec3, radius: number): Entity[] {
    return this.#raw.damage(this.entity, point, check.number(radius, 'radius')) as Entity[];
  }
}
