import * as check from '../border/check.js';
import { type FullGlue, Instance, Link, type LiteGlue } from '../border/link.js';
import { Reply } from '../border/reply.js';
import { PhysicsError } from '../error.js';
import type { WorldOptions } from '../types/world.js';
import { BACKENDS, World } from './world.js';

/** Where a `.wasm` file comes from: its address, a response, its bytes, or the compiled module. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** A module that is ready for use. */
export interface PhysicsModule {
  /** Which entry it is. */
  readonly name: 'lite' | 'full';
  /** Makes an empty world. */
  createWorld(options?: WorldOptions): World;
}

/** The functions of an entry, such as `physics-web/lite`. */
export interface Entry {
  /**
   * Fetches and compiles the module. `createWorld` does that too, so call this only to say where the `.wasm` file is,
   * or to make worlds without waiting. Once it has succeeded, later calls give the same module.
   */
  load: (source?: WasmSource | Promise<WasmSource>) => Promise<PhysicsModule>;
  /** Makes an empty world. Free it with `dispose`. */
  createWorld: (options?: WorldOptions) => Promise<World>;
}

type Glue = LiteGlue & {
  default(options: { module_or_path: WasmSource }): Promise<{ memory: WebAssembly.Memory }>;
};

const KEYS = ['backend', 'gravity', 'stepLength', 'maxSteps', 'substeps', 'solverIterations'];

function createWorld(instance: Instance, options: WorldOptions): World {
  for (const key of Object.keys(check.object(options, 'options'))) check.word(key, 'a key of options', KEYS);
  const backend = check.word(options.backend ?? (instance.fullGlue ? 'rapier' : 'lite'), 'backend', BACKENDS);
  const raw =
    backend === 'lite' ? instance.glue.RawWorld.lite() : instance.full('rapier backend').RawWorld.rapier();
  const world = new World(new Link(instance, raw));
  try {
    if (options.gravity !== undefined) world.setGravity(options.gravity);
    if (options.stepLength !== undefined) world.setStepLength(options.stepLength);
    if (options.maxSteps !== undefined) world.setMaxSteps(options.maxSteps);
    if (options.substeps !== undefined) world.setSubsteps(options.substeps);
    if (options.solverIterations !== undefined) world.setSolverIterations(options.solverIterations);
  } catch (error) {
    world.dispose();
    throw error;
  }
  return world;
}

/** One module's glue can be instantiated only once, so its entries share that. */
const loading = new WeakMap<Glue, Promise<PhysicsModule>>();

/** @internal `find` gives the `.wasm` file when a game does not. */
export function entry(
  glue: Glue,
  full: FullGlue | undefined,
  find: () => WasmSource | Promise<WasmSource>,
): Entry {
  const name = full ? 'full' : 'lite';

  async function instantiate(source: WasmSource | Promise<WasmSource>): Promise<PhysicsModule> {
    const { memory } = await glue.default({ module_or_path: await source });
    const instance = new Instance(glue, full, new Reply(memory));
    return { name, createWorld: (options = {}) => createWorld(instance, options) };
  }

  const load: Entry['load'] = (source) => {
    const module =
      loading.get(glue) ??
      instantiate(source ?? find()).catch((cause: unknown) => {
        loading.delete(glue);
        const advice = `give load() the address of ${name}.wasm, or import physics-web/${name}/inline`;
        throw new PhysicsError('loadFailed', `the module did not load (${String(cause)}): ${advice}`, {
          cause,
        });
      });
    loading.set(glue, module);
    return module;
  };
  return { load, createWorld: async (options) => (await load()).createWorld(options) };
}
