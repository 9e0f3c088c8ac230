import * as check from '../border/check.js';
import type { Entity } from '../types/handles.js';
import type { Vec3 } from '../types/math.js';
import type { GravityZone, Submersion, Volume, Water, WaterSample, Wind } from '../types/volumes.js';
import { Dynamics } from './dynamics.js';

/** The part of a world that has water, gravity zones and wind. It needs `physics-web/full`. */
export abstract class Volumes extends Dynamics {
  get #raw() {
    return this.link.full('volumes');
  }

  /** Fills an entity's triggers with water, or with `null` empties them. */
  setWater(entity: Entity, options: Water | null): void {
    this.#raw.set_water(check.entity(entity), options);
  }

  /** Gives its triggers a gravity of their own, or with `null` the world's. */
  setGravityZone(entity: Entity, options: GravityZone | null): void {
    this.#raw.set_gravity_zone(check.entity(entity), options);
  }

  /** Has wind blow in its triggers, or with `null` none. */
  setWind(entity: Entity, options: Wind | null): void {
    this.#raw.set_wind(check.entity(entity), options);
  }

  /** All entities with any of the three. */
  volumes(): Entity[] {
    return (this.link.maybeFull?.volumes() ?? []) as Entity[];
  }

  /** What fills its triggers. */
  volume(entity: Entity): Volume {
    return this.#raw.volume(check.entity(entity)) as Volume;
  }

  /** A zone's gravity at a point, or else the world's. */
  gravityAt(point: Vec3): Vec3 {
    const { x, y, z } = check.vector(point, 'point');
    return this.#raw.gravity_at(x, y, z) as Vec3;
  }

  /** The wind's velocity at a point. */
  windAt(point: Vec3): Vec3 {
    const { x, y, z } = check.vector(point, 'point');
    return this.#raw.wind_at(x, y, z) as Vec3;
  }

  /** The water that a point is in. */
  waterAt(point: Vec3): WaterSample | null {
    const { x, y, z } = check.vector(point, 'point');
    return this.#raw.water_at(x, y, z) as WaterSample | null;
  }

  /** The same from up to `maxDistance` above the surface too. */
  waterBelow(point: Vec3, maxDistance: number): WaterSample | null {
    const { x, y, z } = check.vector(point, 'point');
    return this.#raw.water_at(x, y, z, check.number(maxDistance, 'maxDistance')) as WaterSample | null;
  }

  /** What is under water of a collider. */
  submersion(entity: Entity): Submersion | null {
    return this.#raw.submersion(check.entity(entity)) as Submersion | null;
  }
}
