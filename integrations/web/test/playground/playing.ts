// Sessions for the tests that run in Node. Each is freed when its test ends.

import { type Backend, load } from 'physics-web/full';
import { onTestFinished } from 'vitest';
import { type Demo, findDemo } from '../../playground/src/demos/index.js';
import { openLevel } from '../../playground/src/session/level.js';
import { openDemo, type Scene } from '../../playground/src/session/scene.js';
import { Session } from '../../playground/src/session/session.js';

const module = await load();

function start(scene: Scene): Session {
  const session = new Session(scene);
  onTestFinished(() => session.dispose());
  return session;
}

export const demo = (name: string, backend: Backend = 'rapier') =>
  start(openDemo(module, findDemo(name) as Demo, backend));
export const level = (bytes: Buffer, backend: Backend = 'rapier') =>
  start(openLevel(module, { name: 'a.glb', bytes }, backend));

/** Plays on, a step in each frame. */
export function play(session: Session, steps: number): void {
  const end = session.world.stepCount + steps;
  session.isPaused = false;
  while (session.world.stepCount < end) session.advance(session.world.stepLength);
}
