import { cloth } from './cloth.js';
import { coins } from './coins.js';
import { crowd } from './crowd.js';
import type { Demo } from './demo.js';
import { destruction } from './destruction.js';
import { explosion } from './explosion.js';
import { factory } from './factory.js';
import { harbour } from './harbour.js';
import { joints } from './joints.js';
import { platformer } from './platformer.js';
import { ragdoll } from './ragdoll.js';
import { rally } from './rally.js';
import { softBody } from './soft-body.js';
import { stack } from './stack.js';
import { terrain } from './terrain/index.js';
import { tiles } from './tiles.js';
import { vehicle } from './vehicle.js';
import { wreckingBall } from './wrecking-ball.js';

export type { Demo, DemoName } from './demo.js';

/** Every demo, in the order of the sandbox. */
export const DEMOS: readonly Demo[] = [
  coins,
  platformer,
  crowd,
  vehicle,
  rally,
  stack,
  joints,
  explosion,
  tiles,
  wreckingBall,
  factory,
  ragdoll,
  destruction,
  harbour,
  terrain,
  cloth,
  softBody,
];

/** The demo called `name`. */
export function findDemo(name: string): Demo | undefined {
  return DEMOS.find((demo) => demo.name === name);
}
