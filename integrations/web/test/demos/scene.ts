import { createWorld, type Entity, type Vec3, type World } from 'physics-web/full';
import { Vector3 } from 'three';
import { onTestFinished } from 'vitest';
import { type Demo, type DemoName, findDemo } from '../../playground/src/demos/index.js';
import { named, positionOf } from '../../playground/src/demos/parts.js';

export const distance = (a: Vec3, b: Vec3) => new Vector3().subVectors(a, b).length();
export const length = ({ x, y, z }: Vec3) => Math.hypot(x, y, z);

/** A demo in a world, which is freed when the test ends. */
export class Scene {
  hasAutopilot = true;

  constructor(
    readonly demo: Demo,
    readonly world: World,
  ) {
    onTestFinished(() => world.dispose());
    demo.build(world);
  }

  /** Plays some steps, and calls `afterStep` with the count of steps after each. */
  play(steps: number, afterStep?: (stepCount: number) => void): void {
    const { demo, world } = this;
    for (let step = 0; step < steps; step++) {
      demo.rules?.(world);
      if (this.hasAutopilot) demo.autopilot?.(world);
      world.step();
      afterStep?.(world.stepCount);
    }
  }

  entity(name: string): Entity {
    return named(this.world, name);
  }

  position(name: string): Vector3 {
    return positionOf(this.world, this.entity(name));
  }

  /** Where one of an entity's own directions points. */
  direction(name: string, local: Vec3): Vector3 {
    return new Vector3().copy(local).applyQuaternion(this.world.worldRotation(this.entity(name)));
  }

  collider(name: string) {
    return this.world.collider(this.entity(name));
  }
}

export async function open(name: DemoName, world: Promise<World> = createWorld()): Promise<Scene> {
  const demo = findDemo(name);
  if (!demo) throw new Error(`there is no demo called "${name}"`);
  return new Scene(demo, await world);
}
