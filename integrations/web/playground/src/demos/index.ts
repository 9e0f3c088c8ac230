import { coins } from './coins.js';
import type { Demo } from './demo.js';
import { platformer } from './platformer.js';
import { stack } from './stack.js';
import { vehicle } from './vehicle.js';

export type { Demo, DemoName } from './demo.js';

/** Every demo, in the order of the sandbox. */
export const DEMOS: readonly Demo[] = [coins, platformer, vehicle, stack];

/** The demo called `name`. */
export function findDemo(name: string): Demo | undefined {
  return DEMOS.find((demo) => demo.name === name);
}
