import { WebGLEngine } from '@galacean/engine';
import { GalaceanPhysics } from 'physics-web/galacean';
import { CASES, countChecks, type Module } from './cases.js';
import { Stage } from './stage.js';

const entries = { lite: () => import('physics-web/lite'), full: () => import('physics-web/full') };
let started: { engine: WebGLEngine; module: Module } | undefined;

const cases = {
  /** Makes the engine, and gives the names of the cases for its module. */
  async start(module: Module): Promise<string[]> {
    await Promise.all(Object.values(import.meta.glob('../cases/*.ts')).map((load) => load()));
    const physics = new GalaceanPhysics(await entries[module]());
    started = { engine: await WebGLEngine.create({ canvas: 'canvas', physics }), module };
    // Each frame then takes longer than `maximumDeltaTime`, and so counts as exactly that.
    let now = performance.now();
    performance.now = () => (now += 10_000);
    return [...CASES].filter(([, it]) => it.modules.includes(module)).map(([name]) => name);
  },

  /** Runs a case in a scene of its own, and says how many checks it made. */
  run(name: string): number {
    if (!started) throw new Error('there is no engine');
    const stage = new Stage(started.engine, started.module);
    try {
      return countChecks(() => CASES.get(name)?.run(stage));
    } finally {
      stage.destroy();
    }
  },
};

declare global {
  interface Window {
    cases: typeof cases;
  }
}
window.cases = cases;
