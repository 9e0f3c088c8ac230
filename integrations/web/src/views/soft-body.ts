import * as check from '../border/check.js';
import type { FullGlue } from '../border/link.js';
import type { Entity } from '../types/handles.js';
import type { Vec3 } from '../types/math.js';
import type { SoftBodySettings, SoftBodyState, SoftMesh } from '../types/soft-bodies.js';
import { View } from './view.js';

const SOFT_BODIES = 'soft bodies';

/** Cloth, a rope or a jelly. Its particles are in world space, and its entity does not follow them. */
export class SoftBody extends View {
  get #raw() {
    return this.link.full(SOFT_BODIES);
  }

  #column(name: keyof FullGlue['Column'], into?: Float32Array): Float32Array {
    const column = this.link.instance.full(SOFT_BODIES).Column[name];
    return this.link.reply(this.#raw.particles(this.entity, column)).rows(3, into);
  }

  /** How many particles it has. A tear adds some. */
  get particleCount(): number {
    return this.#raw.particle_count(this.entity);
  }

  /** x, y and z of each particle. */
  positions(into?: Float32Array): Float32Array {
    return this.#column('Positions', into);
  }

  /** The same between the last two steps, for drawing. */
  interpolatedPositions(into?: Float32Array): Float32Array {
    return this.#column('InterpolatedPositions', into);
  }

  /** The velocity of each particle. */
  velocities(into?: Float32Array): Float32Array {
    return this.#column('Velocities', into);
  }

  /** Its triangles and segments. Read them again after a tear. */
  mesh(): SoftMesh {
    return this.#raw.soft_mesh(this.entity) as SoftMesh;
  }

  /** Its bounds, volume and motion. */
  state(): SoftBodyState {
    return this.#raw.soft_body_state(this.entity) as SoftBodyState;
  }

  /** What it is made of. */
  settings(): Required<SoftBodySettings> {
    return this.#raw.soft_body_settings(this.entity) as Required<SoftBodySettings>;
  }

  /** Changes the settings that are given. */
  configure(options: SoftBodySettings): void {
    this.#raw.configure_soft_body(this.entity, options);
  }

  /** The number of the particle that is nearest to a point. */
  nearestParticle(point: Vec3): number {
    const { x, y, z } = check.vector(point, 'point');
    return this.#raw.nearest_particle(this.entity, x, y, z);
  }

  /** Holds a particle still relative to the entity: at a point of the world, or else where it is. */
  pin(particle: number, position?: Vec3): void {
    this.#raw.pin(this.entity, check.whole(particle, 'particle'), position ?? null);
  }

  /** Ties a particle to a collider. A dynamic one feels the pull. */
  attach(particle: number, collider: Entity): void {
    this.#raw.attach(this.entity, check.whole(particle, 'particle'), check.entity(collider, 'collider'));
  }

  /** Frees a particle, and says whether it was held. */
  release(particle: number): boolean {
    return this.#raw.release_particle(this.entity, check.whole(particle, 'particle'));
  }

  /** Sets the velocity of the air around it, in m/s. */
  setWind(wind: Vec3): void {
    const { x, y, z } = check.vector(wind, 'wind');
    this.#raw.set_soft_wind(this.entity, x, y, z);
  }

  /** Gives one particle, or else the whole body, an impulse in N s. */
  applyImpulse(impulse: Vec3, particle?: number): void {
    const { x, y, z } = check.vector(impulse, 'impulse');
    const which = particle === undefined ? undefined : check.whole(particle, 'particle');
    this.#raw.push_soft_body(this.entity, x, y, z, which);
  }

  /** Wakes it, also if it is frozen. */
  wake(): void {
    this.#raw.wake_soft_body(this.entity);
  }
}
