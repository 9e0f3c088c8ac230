import type { Backend, Entity, PhysicsModule, Vec3, World } from 'physics-web/full';
import type { Demo } from '../demos/index.js';
import type { LevelFile } from './level.js';

/** A world with what a demo or a file has put in it. */
export interface Scene {
  readonly world: World;
  readonly title: string;
  readonly about: string;
  readonly demo?: Demo;
  readonly file?: LevelFile;
  readonly warnings: readonly string[];
  readonly camera: { position: Vec3; target: Vec3 };
  /** Solid colliders that never move or change, and so are read only once. */
  readonly still: ReadonlySet<Entity>;
  /** The height below which nothing is left to land on. */
  readonly abyss: number;
}

/** Fills a new world, and frees that again if `fill` throws. */
export function inNewWorld<T>(module: PhysicsModule, backend: Backend, fill: (world: World) => T): T {
  const world = module.createWorld({ backend });
  try {
    return fill(world);
  } catch (error) {
    world.dispose();
    throw error;
  }
}

export function openDemo(module: PhysicsModule, demo: Demo, backend: Backend): Scene {
  return inNewWorld(module, backend, (world) => {
    demo.build(world);
    const { title, about, camera } = demo;
    return { world, title, about, camera, demo, warnings: [], still: new Set(), abyss: -20 };
  });
}
