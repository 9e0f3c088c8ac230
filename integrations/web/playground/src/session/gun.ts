import type { Entity, World } from 'physics-web/full';
import { type Ray, Vector3 } from 'three';

/** A shot takes the place of the one fired this many before. */
const SHOTS = 24;
/** In m/s. */
const SPEED = 32;
/** The farthest that a shot starts from what it is aimed at, in metres. */
const RANGE = 16;
const RADIUS = 0.22;

/** The user data of a shot, by which it is told from a scene's own bodies. */
export const SHOT = Number.MAX_SAFE_INTEGER;

/** Fires heavy balls. */
export class Gun {
  #fired = 0;

  constructor(private readonly world: World) {}

  /** Whether the world, or a snapshot of it, may hold shots. */
  get hasFired(): boolean {
    return this.#fired > 0;
  }

  /** Lobs a ball so that it lands where the ray does. */
  shoot(ray: Ray): void {
    const { world } = this;
    if (world.backend === 'lite') throw new Error('A shot is a dynamic body. Switch to rapier to shoot.');
    const name = `shot ${(this.#fired++ % SHOTS) + 1}`;
    for (const old of this.#shots()) if (world.name(old) === name) world.destroy(old);

    const distance =
      world.raycast(ray.origin, ray.direction, Infinity, { softBodies: true })?.distance ?? RANGE;
    const start = Math.max(Math.min(1.5, distance / 2), distance - RANGE);
    const flightTime = (distance - start) / SPEED;
    const linearVelocity = ray.direction.clone().multiplyScalar(SPEED);
    world.spawn({
      name,
      userData: SHOT,
      kind: 'dynamic',
      position: ray.at(start, new Vector3()),
      linearVelocity: linearVelocity.addScaledVector(world.settings().gravity, -flightTime / 2),
      isContinuous: true,
      shapes: [{ type: 'sphere', radius: RADIUS, density: 3000, material: { rollingResistance: 0.05 } }],
    });
  }

  /** Takes all shots out of the world. */
  clear(): void {
    for (const shot of this.#shots()) this.world.destroy(shot);
    this.#fired = 0;
  }

  #shots(): Entity[] {
    return this.world.entities().filter((entity) => this.world.userData(entity) === SHOT);
  }
}
