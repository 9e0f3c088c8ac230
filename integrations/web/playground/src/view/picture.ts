import { Group } from 'three';
import type { Session } from '../session/session.js';
import { Batches } from './batches.js';
import { Faces } from './faces.js';
import { Joints } from './joints.js';
import { Lines, type Overlays } from './lines.js';
import { PALETTE } from './palette.js';
import type { Poses } from './poses.js';
import { drawStillShapes, Shapes } from './shapes.js';
import { SoftBodies } from './soft-bodies.js';
import { Vehicles } from './vehicles.js';
import { Waters } from './waters.js';

/** The three.js objects of one session. */
export class Picture {
  readonly group = new Group();
  readonly #still = new Batches();
  readonly #moving = new Batches();
  readonly #shapes: Shapes;
  readonly #joints = new Joints();
  readonly #vehicles = new Vehicles();
  readonly #faces = new Faces();
  readonly #softBodies = new SoftBodies();
  readonly #waters = new Waters();
  readonly #lines = new Lines();
  #edition = -1;

  constructor(readonly session: Session) {
    this.#shapes = new Shapes(session);
    drawStillShapes(session, this.#still);
    this.#still.flush();
    this.group.add(...this.#layers.map(({ group }) => group));
  }

  get #layers() {
    return [this.#still, this.#moving, this.#softBodies, this.#waters, this.#lines];
  }

  /** Reads the world, and says whether it looks any different. */
  update(poses: Poses, overlays: Overlays, dt: number): boolean {
    const { world, hand, scene, subject, edition, isPaused } = this.session;
    const batches = this.#moving;
    const isEdited = edition !== this.#edition;
    this.#edition = edition;

    this.#shapes.draw(poses, batches, isEdited || isPaused);
    this.#joints.draw(poses, batches, isEdited);
    this.#vehicles.draw(poses, batches, isEdited);
    this.#faces.draw(poses, batches, subject, isEdited ? Infinity : dt);
    const leash = hand.leash();
    if (leash) {
      batches.rod(...leash, 0.015, PALETTE.leash);
      for (const end of leash) batches.bead(end, 0.06, PALETTE.leash);
    }
    const changes = [
      this.#softBodies.draw(poses, batches, isEdited),
      this.#waters.draw(world, isEdited),
      batches.flush(),
    ];
    this.#lines.draw(world, overlays, scene.still.size > 0);
    return isEdited || changes.includes(true);
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const layer of this.#layers) layer.dispose();
  }
}
