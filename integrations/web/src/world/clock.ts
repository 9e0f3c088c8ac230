import * as check from '../border/check.js';
import type { Link } from '../border/link.js';
import { BodyEvents } from '../tables/body-events.js';
import { Events, Impacts } from '../tables/events.js';
import { Table } from '../tables/table.js';
import type { Entity, Layers } from '../types/handles.js';
import type { Vec3 } from '../types/math.js';
import type { FrameReport, WorldSettings } from '../types/world.js';

/** The part of a world that steps, raises events and has settings. */
export abstract class Clock {
  /** @internal */
  protected readonly link: Link;

  /** @internal */
  constructor(link: Link) {
    this.link = link;
  }

  /**
   * Runs as many fixed steps as are due, and carries the leftover time to the next frame.
   *
   * @param dt The real length of the frame, in seconds.
   * @param beforeStep Runs before each step, with that one's length: the place for forces and `walk`. It may do
   * anything but step, restore or dispose of the world. If it throws, the frame completes without it, and `update`
   * throws the same.
   */
  update(dt: number, beforeStep?: (stepLength: number) => void): FrameReport {
    if (beforeStep !== undefined && typeof beforeStep !== 'function') {
      throw check.wrong('beforeStep', beforeStep, 'a function');
    }
    const reply = this.link.reply(this.link.raw.update(check.number(dt, 'dt'), beforeStep));
    return { steps: reply.number(), droppedTime: reply.number() };
  }

  /** Runs exactly one step. */
  step(): void {
    this.link.raw.step();
  }

  /** How many steps have run. */
  get stepCount(): number {
    return this.link.raw.step_count();
  }

  /** The length of a step, in seconds. */
  get stepLength(): number {
    return this.link.raw.step_length();
  }

  /** The leftover time as a share of a step, by which interpolated poses are blended. */
  get interpolationFactor(): number {
    return this.link.raw.interpolation_factor();
  }

  /** The trigger and collision events of all steps of the last `update` or `step`. */
  events(into?: Events): Events {
    return Table.for(Events, into).load(this.link.reply(this.link.raw.events()));
  }

  /** What happened to single bodies in the same steps, such as falling asleep or a joint breaking. */
  bodyEvents(into?: BodyEvents): BodyEvents {
    return Table.for(BodyEvents, into).load(this.link.reply(this.link.raw.body_events()));
  }

  /** The blows above {@link setImpactThreshold} in the same steps, for sounds and damage. Needs `physics-web/full`. */
  impacts(into?: Impacts): Impacts {
    return Table.for(Impacts, into).load(this.link.reply(this.link.full('impacts').impacts()));
  }

  /** Sets the closing speed in m/s above which a blow is an impact. With `null`, the default, none is. */
  setImpactThreshold(speed: number | null): void {
    this.link.full('impacts').set_impact_threshold(speed);
  }

  /** What the same steps moved. That is nothing that sleeps, or was only teleported. */
  movedEntities(into: Entity[] = []): Entity[] {
    if (!Array.isArray(into)) throw check.wrong('into', into, 'an array');
    const reply = this.link.reply(this.link.raw.moved_entities());
    const count = reply.number();
    for (let index = 0; index < count; index++) into[index] = reply.number() as Entity;
    into.length = count;
    return into;
  }

  /** Gravity, time and the solver's effort. */
  settings(): WorldSettings {
    return this.link.raw.settings() as WorldSettings;
  }

  /** In m/s². A change wakes every body. */
  setGravity(gravity: Vec3): void {
    const { x, y, z } = check.vector(gravity, 'gravity');
    this.link.raw.set_gravity(x, y, z);
  }

  /** In seconds. */
  setStepLength(stepLength: number): void {
    this.link.raw.set_step_length(check.number(stepLength, 'stepLength'));
  }

  /** Sets the most steps in one `update`. Time beyond them is dropped. */
  setMaxSteps(maxSteps: number): void {
    this.link.raw.set_max_steps(check.whole(maxSteps, 'maxSteps'));
  }

  /** Sets into how many parts the solver cuts a step. */
  setSubsteps(substeps: number): void {
    this.link.raw.set_substeps(check.whole(substeps, 'substeps'));
  }

  /** Sets the solver's passes in each part. */
  setSolverIterations(solverIterations: number): void {
    this.link.raw.set_solver_iterations(check.whole(solverIterations, 'solverIterations'));
  }

  /** Whether shapes on these layers may meet shapes on those. */
  layersMeet(a: Layers, b: Layers): boolean {
    return this.link.raw.layers_meet(check.mask(a, 'a'), check.mask(b, 'b'));
  }

  /** Sets that for the whole world, without touching any shape. */
  setLayersMeet(a: Layers, b: Layers, meet: boolean): void {
    this.link.raw.set_layers_meet(check.mask(a, 'a'), check.mask(b, 'b'), check.boolean(meet, 'meet'));
  }

  /** Whether two colliders have been told never to meet. */
  isPairIgnored(a: Entity, b: Entity): boolean {
    return this.link.raw.is_pair_ignored(check.entity(a, 'a'), check.entity(b, 'b'));
  }

  /** Tells two colliders never to meet, or takes that back. */
  setPairIgnored(a: Entity, b: Entity, isIgnored: boolean): void {
    this.link.raw.set_pair_ignored(
      check.entity(a, 'a'),
      check.entity(b, 'b'),
      check.boolean(isIgnored, 'isIgnored'),
    );
  }
}
