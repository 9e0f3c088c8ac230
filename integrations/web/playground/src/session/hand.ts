import type { Entity, Hit, SoftBody, Vec3, World } from 'physics-web/full';
import { type Ray, Vector3 } from 'three';

/** The share of a soft body's particles that is held. One alone could not carry the rest. */
const HANDFUL = 0.04;
/** How quickly they close their distance, per second, and the most speed that they are given, in m/s. */
const PULL_RATE = 30;
const PULL_SPEED = 12;

interface Hold {
  entity: Entity;
  /** Of a soft body, nearest first. */
  particles: [number, ...number[]] | null;
  /** From the eye, in metres. */
  distance: number;
  target: Vector3;
}

function handful(body: SoftBody, point: Vec3): Hold['particles'] {
  const positions = body.positions();
  const distance = (particle: number) => new Vector3().fromArray(positions, 3 * particle).distanceTo(point);
  const all = Array.from({ length: body.particleCount }, (_, particle) => particle);
  const [first = 0, ...rest] = all.sort((a, b) => distance(a) - distance(b));
  return [first, ...rest.slice(0, HANDFUL * all.length)];
}

/** Drags a dynamic or soft body, at the distance from the eye at which it was picked. */
export class Hand {
  #hold: Hold | null = null;

  constructor(private readonly world: World) {}

  /** The rigid body that it holds. A snapshot records that grab. */
  get body(): Entity | null {
    return this.#hold?.particles === null ? this.#hold.entity : null;
  }

  /** What a ray meets first, if that can be dragged. */
  pick({ origin, direction }: Ray): Hit | null {
    const { world } = this;
    const hit = world.raycast(origin, direction, Infinity, { softBodies: true });
    return hit && (world.hasSoftBody(hit.entity) || world.collider(hit.entity).kind === 'dynamic')
      ? hit
      : null;
  }

  /** Says whether there was anything to take hold of. */
  grab(ray: Ray): boolean {
    this.letGo();
    const hit = this.pick(ray);
    if (!hit) return false;
    const { entity, point, distance } = hit;
    const particles = this.world.hasSoftBody(entity) ? handful(this.world.softBody(entity), point) : null;
    if (!particles) this.world.collider(entity).grab(point);
    this.#hold = { entity, particles, distance, target: new Vector3().copy(point) };
    return true;
  }

  aim(ray: Ray): void {
    if (this.#hold) ray.at(this.#hold.distance, this.#hold.target);
  }

  /** Call it before each step. */
  pull(): void {
    const leash = this.leash();
    if (!this.#hold || !leash) {
      this.letGo();
    } else if (this.#hold.particles) {
      // Impulses, unlike pins, leave nothing in the world to undo.
      const body = this.world.softBody(this.#hold.entity);
      const [mass, velocities] = [body.settings().mass / body.particleCount, body.velocities()];
      const wanted = leash[1].clone().sub(leash[0]).multiplyScalar(PULL_RATE).clampLength(0, PULL_SPEED);
      for (const particle of this.#hold.particles) {
        const excess = new Vector3().fromArray(velocities, 3 * particle).sub(wanted);
        body.applyImpulse(excess.multiplyScalar(-mass), particle);
      }
    } else {
      this.world.collider(this.#hold.entity).drag(this.#hold.target);
    }
  }

  letGo(): void {
    const { body } = this;
    if (body && this.world.hasCollider(body)) this.world.collider(body).release();
    this.#hold = null;
  }

  /** The point that is held, and where it is pulled to. It is `null` too if the body has gone, as by shattering. */
  leash(): [Vector3, Vector3] | null {
    if (!this.#hold) return null;
    const { world } = this;
    const { entity, particles, target } = this.#hold;
    if (particles) {
      if (!world.hasSoftBody(entity)) return null;
      return [new Vector3().fromArray(world.softBody(entity).positions(), 3 * particles[0]), target];
    }
    const point = world.hasCollider(entity) ? world.collider(entity).grabPoint() : null;
    return point && [new Vector3().copy(point), target];
  }
}
