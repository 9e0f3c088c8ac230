import type { Quality } from '../link.js';
import type { Session } from '../session/session.js';
import type { Overlays } from './lines.js';
import { Picture } from './picture.js';
import { Poses } from './poses.js';
import { Rig } from './rig.js';
import { Stage } from './stage.js';

/** Shows a session on a canvas, and renders only when something has changed. */
export class View {
  readonly stage: Stage;
  readonly rig: Rig;
  readonly overlays: Overlays = { contacts: false, outlines: false };
  #picture: Picture | undefined;
  /** That of the session when it was last read. */
  #version = -1;

  constructor(canvas: HTMLCanvasElement, quality: Quality) {
    this.stage = new Stage(canvas, quality);
    this.rig = new Rig(canvas);
  }

  show(session: Session): void {
    this.#picture?.dispose();
    this.#picture = new Picture(session);
    this.stage.scene.add(this.#picture.group);
    this.rig.reset(session.scene);
    this.#refresh();
  }

  setOverlay(name: keyof Overlays, isShown: boolean): void {
    this.overlays[name] = isShown;
    this.#refresh();
  }

  draw(dt: number): void {
    if (!this.#picture) return;
    const { stage, rig, overlays } = this;
    const { session } = this.#picture;
    // Debug lines are not blended, so with them nothing is.
    const poses = new Poses(session.world, !session.isPaused && !overlays.contacts && !overlays.outlines);
    const isNew = session.version !== this.#version;
    this.#version = session.version;
    const hasChanged = isNew && this.#picture.update(poses, overlays, dt);
    const hasMoved = rig.update(session, poses, dt);
    if (hasChanged || hasMoved || stage.isStale) stage.render(rig.camera, rig.orbit.target, rig.distance);
  }

  #refresh(): void {
    this.#version = -1;
    this.stage.isStale = true;
  }
}
