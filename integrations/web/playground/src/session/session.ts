import type { Backend, Snapshot, Vec3, World } from 'physics-web/full';
import type { Ray } from 'three';
import { Controls } from './controls.js';
import { groundAlong } from './ground.js';
import { Gun } from './gun.js';
import { Hand } from './hand.js';
import { Log } from './log.js';
import type { Scene } from './scene.js';
import { findSubjects, place, rescue, spawnWalker, type Subject } from './subject.js';
import { Timeline } from './timeline.js';

/** The weight of the newest step in the average of their times. */
const SMOOTHING = 0.05;

/** Plays a scene: stepping, rewinding, steering and shooting. It knows nothing of the page. */
export class Session {
  readonly world: World;
  readonly controls = new Controls();
  readonly hand: Hand;
  readonly log: Log;
  readonly timeline: Timeline;
  /** What there is to steer. */
  subjects: Subject[] = [];
  /** Whether the user has taken over from the autopilot. */
  isSteered = false;
  isPaused = false;
  /** The engine's time for a step, averaged, in milliseconds. */
  stepTime = 0;
  /** Rises with every change of the world. */
  version = 0;
  /** Rises with every change but playing on, after which a handle may name something else. */
  edition = 0;

  readonly #gun: Gun;
  readonly #start: Snapshot;
  #seat = 0;
  /** Where a subject starts again after a fall. */
  #home: Vec3;
  #timedSteps = 0;

  constructor(readonly scene: Scene) {
    const world = (this.world = scene.world);
    this.#start = world.snapshot();
    [this.hand, this.#gun] = [new Hand(world), new Gun(world)];
    [this.log, this.timeline] = [new Log(world), new Timeline(world)];
    this.#edited();
    this.#home = this.subject ? world.worldPosition(this.subject.entity) : scene.camera.target;
  }

  get subject(): Subject | undefined {
    return this.subjects[this.#seat % this.subjects.length];
  }

  /** Why the scene cannot go on with a backend, if it cannot. */
  obstacleTo(backend: Backend): string | null {
    const isLacking = backend === 'lite' && this.scene.demo?.needsDynamics;
    return isLacking ? 'This demo needs dynamics. Lite has triggers, queries and characters only.' : null;
  }

  /** Takes the steps that are due after a frame of `seconds`. */
  advance(seconds: number): void {
    if (this.isPaused) return;
    this.#run((beforeStep) => this.world.update(seconds, beforeStep).steps);
  }

  /** Pauses, and takes one step. */
  step(): void {
    this.pause();
    this.#run((beforeStep) => {
      beforeStep();
      this.world.step();
      return 1;
    });
  }

  pause(): void {
    if (this.isPaused) return;
    this.isPaused = true;
    this.hand.letGo();
    this.version++;
  }

  togglePause(): void {
    if (this.isPaused) this.isPaused = false;
    else this.pause();
  }

  /** Pauses, and goes to a place on the timeline. Playing on from there forgets what came after. */
  seek(position: number): void {
    this.pause();
    const { timeline } = this;
    timeline.record(null, 1);
    timeline.seek(position);
    this.#edited();
  }

  restart(): void {
    this.hand.letGo();
    this.world.restore(this.#start);
    this.#gun.clear();
    this.#forgetPast();
    this.log.branch();
    this.isSteered = false;
    this.#edited();
  }

  switchBackend(backend: Backend): void {
    const obstacle = this.obstacleTo(backend);
    if (obstacle) throw new Error(obstacle);
    this.hand.letGo();
    // Lite can neither hold shots nor go back to a time that had any.
    if (backend === 'lite' && this.#gun.hasFired) {
      this.#gun.clear();
      this.#forgetPast();
    }
    this.world.switchBackend(backend);
    this.#timedSteps = 0;
    this.#edited();
  }

  /** Chooses the next vehicle. */
  nextSubject(): void {
    this.#seat++;
    this.version++;
  }

  shoot(ray: Ray): void {
    this.#gun.shoot(ray);
    this.isPaused = false;
    this.#edited();
  }

  /** Puts the walker where a ray meets the level. */
  walkTo(ray: Ray): void {
    const feet = groundAlong(this.world, ray);
    if (!feet) throw new Error('There is nothing to stand on there.');
    this.placeWalker(feet);
  }

  placeWalker(feet: Vec3): void {
    if (this.subject) place(this.world, this.subject, feet);
    else spawnWalker(this.world, feet);
    this.#home = feet;
    this.isSteered = true;
    this.isPaused = false;
    this.#edited();
  }

  dispose(): void {
    this.timeline.clear();
    this.#start.release();
    this.world.dispose();
  }

  /** `takeSteps` returns how many it took. */
  #run(takeSteps: (beforeStep: () => void) => number): void {
    this.timeline.branch();
    this.log.branch();
    this.version++;
    // The clock's start moves on by the time that the game takes, which leaves the engine's.
    let began = performance.now();
    const steps = takeSteps(() => {
      const paused = performance.now();
      this.#beforeStep();
      began += performance.now() - paused;
    });
    if (steps === 0) return;
    const weight = Math.max(SMOOTHING, 1 / ++this.#timedSteps);
    this.stepTime += weight * ((performance.now() - began) / steps - this.stepTime);
    this.log.read();
    this.timeline.record(this.hand.body);
  }

  #beforeStep(): void {
    const { world, controls, subject } = this;
    const { demo, abyss } = this.scene;
    this.log.read();
    demo?.rules?.(world);
    if (subject) {
      this.isSteered ||= !controls.isIdle;
      rescue(world, subject, this.#home, abyss);
    }
    if (demo?.autopilot && !this.isSteered) demo.autopilot(world);
    else if (subject) controls.apply(world, subject);
    controls.wantsJump = false;
    this.hand.pull();
  }

  #forgetPast(): void {
    this.timeline.clear();
    this.timeline.record(null);
  }

  #edited(): void {
    this.subjects = findSubjects(this.world, this.scene.demo ? this.world.findEntity('player') : null);
    this.version++;
    this.edition++;
  }
}
