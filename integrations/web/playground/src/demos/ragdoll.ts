// Three people stand at the top of a flight of stairs. One after another is shoved, and tumbles down.

import type { Demo } from './demo.js';
import { range, turn, vec, Y } from './math.js';
import { box, ground, named } from './parts.js';

const STAIRS = 10;
/** Of one stair, in metres. */
const RISE = 0.2;
const RUN = 0.3;

const PEOPLE = [
  { name: 'person 1', x: -2, heading: 0.3, shoveStep: 5 },
  { name: 'person 2', x: 0, heading: 3, shoveStep: 15 },
  { name: 'person 3', x: 2, heading: -0.5, shoveStep: 25 },
];

export const ragdoll: Demo = {
  name: 'ragdoll',
  title: 'Ragdoll',
  about: 'Ragdolls go limp, tumble down stairs and come to rest',
  needsDynamics: true,
  camera: { position: vec(4.5, 4, 6.5), target: vec(0, 1.4, -1) },

  build(world) {
    ground(world, 12);
    const shapes = range(STAIRS).map((index) => {
      // The top one is a landing.
      const [height, depth] = [RISE * (STAIRS - index), index === 0 ? 1.2 : RUN];
      return box(7, height, depth, { position: vec(0, height / 2, RUN * index - depth / 2) });
    });
    world.spawn({ name: 'stairs', position: vec(0, 0, -2), shapes });
    for (const { name, x, heading } of PEOPLE) {
      world.spawnRagdoll({
        name,
        position: vec(x, RISE * STAIRS, -2.2),
        rotation: turn(Y, heading),
        humanoid: { height: 1.8, mass: 75 },
        mode: 'animated',
      });
    }
  },

  rules(world) {
    const due = PEOPLE.find(({ shoveStep }) => shoveStep === world.stepCount);
    if (!due) return;
    const person = world.ragdoll(named(world, due.name));
    person.setMode('simulated');
    const chest = person.bone('chest');
    if (chest) world.collider(chest).applyImpulse(vec(0, 0, 90));
  },
};
