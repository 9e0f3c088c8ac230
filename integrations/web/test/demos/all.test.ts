// What holds for every demo.

import { createWorld, PhysicsError, type World } from 'physics-web/full';
import * as lite from 'physics-web/lite';
import { describe, expect, test } from 'vitest';
import { DEMOS, findDemo } from '../../playground/src/demos/index.js';
import { vec } from '../../playground/src/demos/math.js';
import { positionOf } from '../../playground/src/demos/parts.js';
import { open, type Scene } from './scene.js';

/** The hash after each of so many steps. */
function hashes(scene: Scene, steps: number): string[] {
  const all: string[] = [];
  scene.play(steps, () => all.push(scene.world.stateHash()));
  return all;
}

function expectSound(world: World): void {
  expect(world.poses(world.entities()).every(Number.isFinite)).toBe(true);
  for (const entity of world.softBodies()) expect(world.softBody(entity).state().isFrozen).toBe(false);
}

/** What a user may aim at: all that moves. */
function targets(world: World) {
  return world
    .entities()
    .filter((entity) => world.hasCollider(entity) && world.collider(entity).kind !== 'static');
}

test('each is found by its name, and nothing else is', () => {
  expect(DEMOS.map(({ name }) => findDemo(name))).toEqual(DEMOS);
  expect(new Set(DEMOS.map(({ name }) => name)).size).toBe(17);
  expect(findDemo('constructor')).toBeUndefined();
});

describe.each(DEMOS)('$name', (demo) => {
  test('repeats from a snapshot, also in a world that has just been built', async () => {
    const [scene, fresh] = [await open(demo.name), await open(demo.name)];
    scene.play(20);
    const snapshot = scene.world.snapshot();
    // Long enough for the bomb, the thrown ball and a shift of the origin.
    scene.play(170);
    for (const other of [fresh, scene]) {
      const expected = scene.world.stateHash();
      other.world.restore(snapshot);
      other.play(170);
      expect(other.world.stateHash()).toBe(expected);
    }
  });

  test('plays on while the user shoots and drags, with the autopilot and then without', async () => {
    const scene = await open(demo.name);
    const { world } = scene;
    for (let round = 0; round < 8; round++) {
      scene.hasAutopilot = round < 4;
      const all = targets(world);
      const target = all[(round * 7) % all.length] ?? expect.unreachable();
      const point = positionOf(world, target);
      world.spawn({
        kind: 'dynamic',
        position: vec(0, 3, 4).add(point),
        linearVelocity: vec(0, -18, -24),
        shapes: [{ type: 'sphere', radius: 0.3 }],
        isContinuous: true,
      });
      const held = world.collider(target);
      const canDrag = held.kind === 'dynamic';
      if (canDrag) held.grab(point);
      scene.play(60, () => {
        if (canDrag && world.hasCollider(target)) held.drag(point.add(vec(0.05, 0.05, 0)));
      });
      if (canDrag && world.hasCollider(target)) expect(held.release()).toBe(true);
      expectSound(world);
    }
  });

  if (demo.needsDynamics) {
    test('is refused by the lite backend', async () => {
      // An animated ragdoll is refused only when it goes limp.
      const playing = open(demo.name, createWorld({ backend: 'lite' })).then((scene) => scene.play(60));
      await expect(playing).rejects.toThrow(PhysicsError);
    });
    return;
  }

  test('has the same hashes on the lite module and on both backends of the full one', async () => {
    const expected = hashes(await open(demo.name, lite.createWorld()), 300);
    expect(new Set(expected).size).toBe(300);
    for (const backend of ['lite', 'rapier'] as const) {
      expect(hashes(await open(demo.name, createWorld({ backend })), 300), backend).toEqual(expected);
    }
  });

  test('goes on alike when its backend is switched', async () => {
    const [stays, switches] = [await open(demo.name), await open(demo.name)];
    for (const backend of ['lite', 'rapier', 'lite'] as const) {
      switches.world.switchBackend(backend);
      expect(hashes(switches, 100), backend).toEqual(hashes(stays, 100));
    }
  });
});
