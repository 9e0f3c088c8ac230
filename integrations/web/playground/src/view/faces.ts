import type { Entity, World } from 'physics-web/full';
import { MathUtils, Vector3 } from 'three';
import type { Subject } from '../session/subject.js';
import type { Batches } from './batches.js';
import { PALETTE } from './palette.js';
import type { Poses } from './poses.js';

/** How quickly a face turns, per second. */
const TURNING_RATE = 12;
/** Slower than this, in m/s, a character looks where it last went. */
const WALKING = 0.3;

function paceOf(world: World, entity: Entity): Vector3 {
  if (!world.hasCharacter(entity)) return new Vector3().copy(world.collider(entity).linearVelocity());
  const character = world.character(entity);
  return new Vector3().subVectors(character.velocity(), character.groundVelocity());
}

/** Gives each character eyes, which look where it walks. */
export class Faces {
  /** About Y, from +Z. */
  #headings = new Map<Entity, number>();

  /** @param dt How long a face has had to turn, in seconds. */
  draw(poses: Poses, batches: Batches, subject: Subject | undefined, dt: number): void {
    const { world } = poses;
    const headings = new Map<Entity, number>();
    for (const entity of subject?.kind === 'mover' ? [subject.entity] : world.characters()) {
      const bounds = world.collider(entity).bounds();
      if (!bounds || !world.isActive(entity)) continue;
      const pace = paceOf(world, entity).setY(0);
      let heading = this.#headings.get(entity) ?? 0;
      if (pace.length() > WALKING) {
        const turn = MathUtils.euclideanModulo(Math.atan2(pace.x, pace.z) - heading + Math.PI, 2 * Math.PI);
        heading += (turn - Math.PI) * (1 - Math.exp(-TURNING_RATE * dt));
      }
      headings.set(entity, heading);

      const radius = (bounds.max.x - bounds.min.x) / 2;
      const head = new Vector3().copy(poses.of(entity).position);
      head.y += bounds.max.y - world.worldPosition(entity).y - radius;
      for (const side of [-0.36, 0.36]) {
        const outward = new Vector3().setFromCylindricalCoords(radius, heading + side, 0);
        batches.bead(head.clone().addScaledVector(outward, 0.88), 0.27 * radius, PALETTE.metal);
        batches.bead(head.clone().addScaledVector(outward, 1.06), 0.14 * radius, PALETTE.dark);
      }
    }
    this.#headings = headings;
  }
}
