import type { Backend, PhysicsModule } from 'physics-web/full';
import type { Ray } from 'three';
import type { Demo } from './demos/index.js';
import { type Link, type Quality, writeLink } from './link.js';
import { describe } from './panels/dom.js';
import { Notice } from './panels/notice.js';
import { type LevelFile, openLevel } from './session/level.js';
import { openDemo, type Scene } from './session/scene.js';
import { Session } from './session/session.js';
import type { View } from './view/view.js';

/** A longer frame runs in slow motion. In seconds. */
const LONGEST_FRAME = 0.1;

/** Holds the present session, and does what the panels and inputs ask. Whatever fails becomes a notice. */
export class App {
  readonly notice = new Notice();
  session: Session;
  /** Whether the next click puts the walker somewhere, instead of shooting. */
  isPlacing = false;

  constructor(
    private readonly module: PhysicsModule,
    readonly view: View,
    link: Link,
  ) {
    this.session = new Session(openDemo(module, link.demo, link.backend));
    view.show(this.session);
    this.#arrive(link);
  }

  advance(seconds: number): void {
    const { session, view } = this;
    const dt = Math.min(seconds, LONGEST_FRAME);
    view.rig.camera.getWorldDirection(session.controls.forward);
    try {
      session.advance(dt);
      view.draw(dt);
    } catch (error) {
      session.pause();
      this.notice.fail(describe(error));
    }
  }

  /** Runs an action, and says whether it succeeded. */
  attempt(action: (session: Session) => void, context = ''): boolean {
    try {
      action(this.session);
      return true;
    } catch (error) {
      this.notice.fail(context + describe(error));
      return false;
    }
  }

  /** Goes where the browser's history has gone. */
  follow(link: Link): void {
    if (this.attempt(() => this.#show(openDemo(this.module, link.demo, link.backend)))) this.#arrive(link);
  }

  /** The backend on which a demo opens: the present one if it can. */
  backendFor(demo: Demo): Backend {
    return demo.needsDynamics ? 'rapier' : this.session.world.backend;
  }

  openDemo(demo: Demo): void {
    if (!this.attempt(() => this.#show(openDemo(this.module, demo, this.backendFor(demo))))) return;
    history.pushState(null, '', this.#link);
  }

  /** A file gets a world of its own, so the scene stays if it is bad. */
  openFile(file: LevelFile, backend = this.session.world.backend): boolean {
    const open = () => this.#show(openLevel(this.module, file, backend));
    const leavesDemo = this.session.scene.demo !== undefined;
    if (!this.attempt(open, `${file.name} did not open: `)) return false;
    history[leavesDemo ? 'pushState' : 'replaceState'](null, '', this.#link);
    return true;
  }

  switchBackend(backend: Backend): void {
    const { scene, world, subject, isSteered } = this.session;
    if (backend === world.backend) return;
    if (scene.file) {
      // Its bodies are frozen or thawed by reading it again.
      const feet = subject && isSteered ? world.worldPosition(subject.entity) : undefined;
      if (this.openFile(scene.file, backend) && feet) this.attempt((it) => it.placeWalker(feet));
    } else if (this.attempt((it) => it.switchBackend(backend))) {
      this.notice.clear();
      history.replaceState(null, '', this.#link);
    }
  }

  setQuality(quality: Quality): void {
    this.view.stage.setQuality(quality);
    history.replaceState(null, '', this.#link);
  }

  restart(): void {
    if (this.attempt((it) => it.restart())) this.view.rig.reset(this.session.scene);
  }

  /** Shoots along a ray, or puts the walker where that ends. */
  click(ray: Ray): void {
    if (!this.isPlacing) {
      this.attempt((it) => it.shoot(ray));
    } else if (this.attempt((it) => it.walkTo(ray))) {
      this.isPlacing = false;
      this.notice.clear();
    }
  }

  get #link(): string {
    return writeLink(this.session.scene.demo, this.session.world.backend, this.view.stage.quality);
  }

  #arrive({ faults }: Link): void {
    if (faults.length > 0) this.notice.fail(faults.join(' '));
    history.replaceState(null, '', this.#link);
  }

  #show(scene: Scene): void {
    const old = this.session;
    this.session = new Session(scene);
    this.isPlacing = false;
    old.dispose();
    this.notice.clear();
    this.view.show(this.session);
  }
}
