import { execFileSync } from 'node:child_process';
import type { World } from 'physics-web/lite';
import { describe, expect, test } from 'vitest';
import { addFloor, at, ball, BOTH, box, expectNear, expectRefusal, open, run } from '../support/worlds.js';

function addPile(world: World) {
  addFloor(world);
  return [1, 2, 3].map((level) =>
    world.spawn({ kind: 'dynamic', position: at(0.3 * level, 1.1 * level), shapes: [box()] }),
  );
}

describe.each(BOTH)('snapshots on %s', (module) => {
  test('a restore undoes steps and edits, in this world or another', () => {
    const [world, other] = [open(module), open(module)];
    const mover = world.spawn({ kind: 'kinematic', linearVelocity: at(1), shapes: [ball()] });
    run(world, 60);
    const [snapshot, hash] = [world.snapshot(), world.stateHash()];
    const added = world.createEntity();
    world.destroy(mover);
    world.step();
    expect(world.stateHash()).not.toBe(hash);
    expect(world.restore(snapshot)).toEqual({ isExact: true, revived: [mover], removed: [added] });
    world.dispose();
    other.restore(snapshot);
    expect([other.stateHash(), snapshot.stateHash(), snapshot.stepCount]).toEqual([hash, hash, 60]);
    expectNear(other.worldPosition(mover), at(1));
    snapshot.release();
    expectRefusal(() => other.restore(snapshot), 'disposed', 'released');
  });
});

test('a snapshot of one module is refused by the other', () => {
  expectRefusal(() => open('lite').restore(open('full').snapshot()), 'invalidValue', 'same module');
});

test('a falling pile repeats itself from a snapshot and from its bytes', () => {
  const world = open('full');
  addPile(world);
  run(world, 30);
  const snapshot = world.snapshot();
  run(world, 60);
  for (const start of [snapshot, world.readSnapshot(snapshot.toBytes())]) {
    const again = open('full');
    expect(again.restore(start).isExact).toBe(true);
    run(again, 60);
    expect(again.stateHash()).toBe(world.stateHash());
  }
  expect(world.restore(snapshot.withoutSolverState()).isExact).toBe(false);
  expectRefusal(() => world.readSnapshot(snapshot.toBytes().subarray(0, 99)), 'invalidFile', 'snapshot');
});

test('a scene file opens as text, and as editors save it', () => {
  const world = open('full');
  world.spawn({ name: 'Tür', shapes: [box()] });
  const text = world.snapshot().toSceneFile();
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  for (const file of [text, windows, Buffer.from(windows), Buffer.from(windows, 'utf16le')]) {
    expect(world.readSceneFile(file).stateHash()).toBe(world.stateHash());
  }
  expectRefusal(() => world.readSceneFile(text.slice(0, 80)), 'invalidFile', 'line');
});

test('a world switches to lite once it has no dynamic bodies', () => {
  const world = open('full');
  const [body = addFloor(world)] = addPile(world);
  expectRefusal(() => world.switchBackend('lite'), 'unsupported', 'dynamics');
  world.restore(world.snapshot().withoutDynamics());
  world.switchBackend('lite');
  expect([world.backend, world.collider(body).kind]).toEqual(['lite', 'kinematic']);
});

test('snapshots that a game forgets are freed by the garbage collector', () => {
  // Each has a copy of 300 bodies, so these would take some 600 MB.
  const script = `
    import { createWorld } from 'physics-web/full';
    const world = await createWorld();
    const shapes = [{ type: 'sphere', radius: 1 }];
    for (let x = 0; x < 900; x += 3) world.spawn({ kind: 'dynamic', position: { x, y: 0, z: 0 }, shapes });
    const taken = () => process.memoryUsage().external;
    const before = taken();
    for (let frame = 1; frame <= 1500; frame++) {
      world.step();
      world.snapshot();
      if (frame % 50 === 0) gc();
      await new Promise(setImmediate);
    }
    console.log(taken() - before);`;
  const grown = execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', script], {
    encoding: 'utf8',
  });
  expect(Number(grown)).toBeGreaterThan(1e6);
  expect(Number(grown)).toBeLessThan(100e6);
});
