// What the demos of volumes and soft bodies claim to show.

import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { range, vec, Y } from '../../playground/src/demos/math.js';
import { distance, open } from './scene.js';

test('harbour: the boats stay upright, while a light crate drifts and a heavy one sinks', async () => {
  const scene = await open('harbour');
  scene.play(600);
  for (const boat of ['tug', 'barge', 'buoy']) {
    expect(scene.direction(boat, Y).y, boat).toBeGreaterThan(0.9);
    expect(Math.abs(scene.position(boat).y), boat).toBeLessThan(0.4);
  }
  expect(scene.position('tug').x).toBeLessThan(0);
  expect(scene.position('barge').x).toBeLessThan(1);
  expect(scene.position('cargo 2').y).toBeGreaterThan(0.9);
  // The current goes 7 m in that time.
  expect(scene.position('crate 1').x + 11).toBeGreaterThan(5);
  expect(scene.position('crate 1').x + 11).toBeLessThan(8);
  expect(scene.position('crate 11').y).toBeLessThan(-2.3);
});

test('cloth: the sheet drapes, the flag flies and the banner tears', async () => {
  const scene = await open('cloth');
  const soft = (name: string) => scene.world.softBody(scene.entity(name));
  const [ball, sheet, particle] = [scene.position('ball'), soft('sheet'), new Vector3()];
  scene.play(180, () => {
    const positions = sheet.positions();
    const gaps = range(sheet.particleCount).map((index) =>
      particle.fromArray(positions, 3 * index).distanceTo(ball),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0.89);
  });
  const [drape, flag] = [sheet.state().bounds, soft('flag').state().bounds];
  expect(Math.abs(drape.max.y - 1.8)).toBeLessThan(0.1);
  expect(drape.min.y).toBeLessThan(ball.y);
  expect(flag.max.x - flag.min.x).toBeGreaterThan(1.5);
  expect(soft('banner').particleCount).toBeGreaterThan(13 * 10);
  expect(scene.position('cannonball').z).toBeGreaterThan(0);
});

test('soft-body: the jelly gives and keeps its volume, the ball rolls and the rope holds', async () => {
  const scene = await open('soft-body');
  const state = (name: string) => scene.world.softBody(scene.entity(name)).state();
  const [hook, swing] = [vec(3, 3, -0.5), new Array<number>()];
  scene.play(180, () => {
    expect(Math.abs(distance(scene.position('weight'), hook) - 2.1)).toBeLessThan(0.1);
    swing.push(scene.position('weight').z);
  });
  expect(Math.min(...swing)).toBeLessThan(hook.z - 1);
  expect(state('jelly').volume).toBeGreaterThan(0.8 * 1.6 * 1.2 * 1.6);
  const underside = scene.position('crate').y - 0.35;
  expect(underside).toBeGreaterThan(0.7);
  expect(underside).toBeLessThan(1.2);
  expect(state('ball').centerOfMass.z).toBeGreaterThan(0);
});
