// What many demos build with.

import type { Entity, ShapeOptions, ShapeSettings, Vec3, World } from 'physics-web/full';
import { MathUtils, Vector3 } from 'three';
import { range, toLocal, vec } from './math.js';

/** A box, by its full size. */
export function box(x: number, y: number, z: number, settings?: ShapeSettings): ShapeOptions {
  return { type: 'cuboid', size: { x, y, z }, ...settings };
}

/** Makes a static box between two corners. */
export function block(world: World, name: string, min: Vector3, max: Vector3): void {
  const size = max.clone().sub(min);
  world.spawn({ name, position: min.clone().lerp(max, 0.5), shapes: [{ type: 'cuboid', size }] });
}

/** Makes a square floor, `size` metres across, with its top at y = 0. */
export function ground(world: World, size: number): void {
  world.spawn({ name: 'ground', position: vec(0, -0.5, 0), shapes: [box(size, 1, size)] });
}

/** The entity that a demo gave this name. */
export function named(world: World, name: string): Entity {
  const entity = world.findEntity(name);
  if (entity === null) throw new Error(`the demo needs an entity called "${name}"`);
  return entity;
}

/** Where an entity is in the world. */
export function positionOf(world: World, entity: Entity): Vector3 {
  return new Vector3().copy(world.worldPosition(entity));
}

/** The time at the end of the next step, in seconds. */
export function nextTime(world: World): number {
  return (world.stepCount + 1) * world.stepLength;
}

/** Drives towards a point at a speed in m/s. `gain` is the steering for each metre that the point lies aside. */
export function driveTowards(world: World, entity: Entity, target: Vec3, speed: number, gain: number): void {
  const vehicle = world.vehicle(entity);
  vehicle.setInput({
    steering: MathUtils.clamp(gain * toLocal(world.worldTransform(entity), target).x, -1, 1),
    throttle: MathUtils.clamp(speed - vehicle.speed, 0, 1),
    brake: 0,
    handbrake: false,
  });
}

/** The particles in one column of a cloth grid. */
export function gridColumn({ columns, rows }: { columns: number; rows: number }, column: number): number[] {
  return range(rows).map((row) => row * columns + column);
}
