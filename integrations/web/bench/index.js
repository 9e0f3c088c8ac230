// Times the package beside @dimforge/rapier3d-compat, in one run. Arguments choose workloads by name.

import RAPIER from '@dimforge/rapier3d-compat';
import * as full from 'physics-web/full';
import * as lite from 'physics-web/lite';
import { crowd } from './crowd.js';
import { pile } from './pile.js';
import { rays } from './rays.js';
import { printSizes } from './sizes.js';

/** Each side runs this often, by turns. Its time is the middle one. */
const RUNS = 5;

await RAPIER.init();
const modules = { lite: await lite.load(), full: await full.load() };
const isChosen = (/** @type {string} */ name) => process.argv.length < 3 || process.argv.includes(name);

for (const [name, workload] of Object.entries({ crowd, rays, pile })) {
  if (!isChosen(name)) continue;
  const sides = Object.entries(workload(modules));
  const runs = Array.from({ length: RUNS }, () => sides.map(([, run]) => run()));
  const middles = sides.map(
    (_, side) => runs.flatMap((run) => run[side] ?? []).sort((a, b) => a.time - b.time)[RUNS >> 1],
  );
  const [peer] = middles;
  sides.forEach(([label], side) => {
    const result = middles[side];
    if (!result || !peer) return;
    const time = result.time > 0.01 ? `${result.time.toFixed(2)} ms` : `${(1e6 * result.time).toFixed(0)} ns`;
    console.log(
      `${name}, ${label}: ${time}, ${(peer.time / result.time).toFixed(2)}x as fast; work ${result.work.toFixed(1)}`,
    );
    if (Math.abs(result.work / peer.work - 1) > 0.02)
      throw new Error('the two sides have not done the same work');
  });
}
if (isChosen('sizes')) await printSizes();
