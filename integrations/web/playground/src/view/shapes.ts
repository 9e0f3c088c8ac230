import { type Entity, PhysicsError } from 'physics-web/full';
import { Matrix4 } from 'three';
import type { Session } from '../session/session.js';
import type { Batches } from './batches.js';
import { colorOf, type Part, partsOf } from './parts.js';
import { matrixAt, matrixOf, type Poses } from './poses.js';

/** No event tells of an edited shape, so each frame reads this many entities again, in turn. */
const REREAD_PER_FRAME = 40;

const matrix = new Matrix4();

/** Adds the colliders that never change. Once is enough. */
export function drawStillShapes(session: Session, batches: Batches): void {
  for (const entity of session.scene.still) {
    const pose = matrixOf(session.world.worldTransform(entity));
    for (const part of partsOf(session, entity)) {
      batches.add(part.form, part.finish, matrix.multiplyMatrices(pose, part.local), colorOf(part, 0));
    }
  }
}

/** Draws all other colliders. Their poses and states cross from the module in one call each. */
export class Shapes {
  #entities = new Float64Array();
  #poses = new Float32Array();
  /** Those of each entity. */
  #parts: Part[][] = [];
  #turn = 0;

  constructor(private readonly session: Session) {}

  /** @param isEdited Whether anything may have changed, so that all is read again. */
  draw(poses: Poses, batches: Batches, isEdited: boolean): void {
    const { world, scene } = this.session;
    // A level, which may be large, has no rules that make or destroy entities.
    const isListed = scene.file && !isEdited;
    const entities = isListed
      ? ([...this.#entities] as Entity[])
      : world.entities().filter((entity) => !scene.still.has(entity));
    const isSame =
      entities.length === this.#entities.length && entities.every((it, at) => it === this.#entities[at]);
    if (isEdited || !isSame) this.#readAll(entities);
    else this.#readSome(entities);

    const states = this.#states(entities);
    poses.ofAll(this.#entities, this.#poses);
    let index = 0;
    this.#parts.forEach((parts, row) => {
      for (const part of parts) {
        matrixAt(this.#poses, row, matrix).multiply(part.local);
        batches.add(part.form, part.finish, matrix, colorOf(part, states[index++] as number));
      }
    });
  }

  #readAll(entities: Entity[]): void {
    this.#entities = Float64Array.from(entities);
    this.#poses = new Float32Array(7 * entities.length);
    this.#parts = entities.map((entity) => partsOf(this.session, entity));
  }

  #readSome(entities: Entity[]): void {
    const read = (row: number) => (this.#parts[row] = partsOf(this.session, entities[row] as Entity));
    for (let count = Math.min(REREAD_PER_FRAME, entities.length); count > 0; count--) {
      read(this.#turn++ % entities.length);
    }
    // A crouch shows at once.
    const { subject } = this.session;
    if (subject) read(entities.indexOf(subject.entity));
  }

  #states(entities: Entity[]): Uint8Array {
    const read = () => this.session.world.shapeStates(this.#parts.flat().map(({ shape }) => shape));
    try {
      return read();
    } catch (error) {
      if (!(error instanceof PhysicsError && error.code === 'staleHandle')) throw error;
      this.#readAll(entities);
      return read();
    }
  }
}
