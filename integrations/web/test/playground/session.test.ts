import type { Entity, Snapshot } from 'physics-web/full';
import { Ray, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { DEMOS } from '../../playground/src/demos/index.js';
import { readLink, writeLink } from '../../playground/src/link.js';
import type { Session } from '../../playground/src/session/session.js';
import { type Block, floor, glb } from './glb.js';
import { demo, level, play } from './playing.js';

vi.setConfig({ testTimeout: 60_000 });

function positionOf({ world, subject }: Session, name?: string): Vector3 {
  const entity = name === undefined ? subject?.entity : world.findEntity(name);
  return new Vector3().copy(world.worldPosition(entity as Entity));
}

const downAt = (x: number, z: number, y = 10) => new Ray(new Vector3(x, y, z), new Vector3(0, -1, 0));
const CRATE: Block = { name: 'Crate-rigid', center: [6, 0.5, 0], size: [1, 1, 1] };

describe('the timeline', () => {
  test.each(DEMOS.map(({ name }) => name))('replays %s to the same state and events', (name) => {
    const session = demo(name);
    play(session, 50);
    const [hash, lines] = [session.world.stateHash(), session.log.recent(50)];
    session.seek(3);
    expect([session.world.stepCount, session.isPaused]).toEqual([18, true]);
    expect(session.log.recent(50).filter(({ step }) => step > 18)).toEqual([]);
    play(session, 32);
    expect([session.world.stateHash(), session.log.recent(50)]).toEqual([hash, lines]);
  });

  test('keeps the future until play goes on', () => {
    const session = demo('coins');
    play(session, 100);
    session.seek(0);
    session.seek(Infinity);
    expect(session.world.stepCount).toBe(100);
    session.seek(2);
    session.step();
    session.seek(Infinity);
    expect(session.world.stepCount).toBe(13);
  });

  test('holds half a minute, releases the rest, and still restarts', () => {
    const session = demo('coins', 'lite');
    const hash = session.world.stateHash();
    const taken = vi.spyOn(session.world, 'snapshot');
    play(session, 2400);
    expect(() => (taken.mock.results[0]?.value as Snapshot).stepCount).toThrow('released');
    session.seek(0);
    expect(session.world.stepCount).toBe(2400 - 299 * 6);
    session.restart();
    expect([session.world.stateHash(), session.log.recent(1)]).toEqual([hash, []]);
  });

  test('holds less of a crowded scene', () => {
    const crates = Array.from({ length: 2000 }, (_, at): Block => ({
      ...CRATE,
      center: [2 * (at % 50) - 50, 0.5, 2 * Math.floor(at / 50) - 40],
    }));
    const session = level(glb([floor('Floor-col', 120), ...crates]));
    play(session, 200);
    expect(session.timeline.length).toBe(30);
  });
});

test('the log is the same at any frame rate, and names what the rules destroy', () => {
  const [slow, fast] = [demo('coins'), demo('coins')];
  while (slow.world.stepCount < 250) slow.advance(0.1);
  play(fast, slow.world.stepCount);
  expect(slow.log.recent(100)).toEqual(fast.log.recent(100));
  expect(slow.log.recent(100).filter(({ who }) => /^coin \d, player$/.test(who))).toHaveLength(16);
});

describe('steering', () => {
  test.each(['coins', 'platformer'])('takes over %s at 4 m/s, as the camera looks', (name) => {
    const session = demo(name, 'lite');
    const from = positionOf(session);
    session.controls.forward.set(1, -1, 0);
    session.controls.stick.set(1, 0);
    play(session, 30);
    expect(positionOf(session).distanceTo(from.add({ x: 0, y: 0, z: 2 }))).toBeLessThan(0.05);
  });

  test('drives the chosen vehicle, and parks the others', () => {
    const session = demo('rally');
    session.nextSubject();
    session.controls.stick.set(0, 1);
    play(session, 90);
    const { world } = session;
    const moving = world.vehicles().filter((entity) => Math.abs(world.vehicle(entity).speed) > 1);
    expect(moving.map((entity) => world.name(entity))).toEqual(['tank']);
  });

  test('puts a car that lies on its roof back on its wheels', () => {
    const session = demo('vehicle');
    const car = session.subject?.entity as Entity;
    session.world.setTransform(car, {
      position: { x: 30, y: 1.2, z: 0 },
      rotation: { x: 0, y: 0, z: 1, w: 0 },
    });
    session.controls.isBraking = true;
    play(session, 240);
    expect(new Vector3(0, 1, 0).applyQuaternion(session.world.worldRotation(car)).y).toBeGreaterThan(0.99);
  });
});

describe('the hand and the gun', () => {
  test('a dragged body follows, and a rewind into the drag lets it fall', () => {
    const session = level(glb([floor('Floor-col', 20), CRATE]));
    expect(session.hand.grab(downAt(-6, 0))).toBe(false);
    expect(session.hand.grab(downAt(6, 0))).toBe(true);
    session.hand.aim(downAt(4, 2, 13));
    play(session, 90);
    expect(positionOf(session, CRATE.name).distanceTo({ x: 4, y: 3.5, z: 2 })).toBeLessThan(0.1);
    session.seek(session.timeline.position - 1);
    play(session, 120);
    expect(positionOf(session, CRATE.name).y).toBeCloseTo(0.5, 1);
  });

  test('cloth can be lifted', () => {
    const session = demo('cloth');
    play(session, 60);
    const { world, hand } = session;
    const center = () => world.softBody(world.findEntity('sheet') as Entity).state().centerOfMass;
    const { x, y, z } = center();
    expect(hand.grab(downAt(x, z))).toBe(true);
    hand.aim(downAt(x, z, 13));
    play(session, 90);
    expect(center().y).toBeGreaterThan(y + 1);
  });

  test.each([3, 12, 200])('a shot from %d m hits what it is aimed at', (distance) => {
    const session = level(glb([floor('Floor-col', 20), CRATE]));
    const way = new Vector3(0, -0.3, -1).normalize();
    session.shoot(new Ray(new Vector3(6, 0.7, 0).addScaledVector(way, -distance), way));
    play(session, 60);
    const first = session.log.recent(100).find(({ who }) => who.includes('shot 1'));
    expect(first?.who).toContain(CRATE.name);
  });

  test('shots are limited, and make way for lite', () => {
    const session = demo('platformer');
    const count = session.world.entityCount;
    for (let shot = 0; shot < 40; shot++) {
      session.shoot(downAt(shot / 4, 5));
      play(session, 1);
    }
    expect(session.world.entityCount).toBe(count + 24);
    session.switchBackend('lite');
    session.seek(0);
    expect([session.world.backend, session.world.entityCount]).toEqual(['lite', count]);
    expect(() => session.shoot(downAt(0, 0))).toThrow('Switch to rapier');
  });

  test('a demo with dynamics stays on rapier', () => {
    const session = demo('stack');
    expect(() => session.switchBackend('lite')).toThrow('needs dynamics');
    expect(session.world.backend).toBe('rapier');
  });
});

describe.each(['lite', 'rapier'] as const)('a level on %s', (backend) => {
  test('without colliders gets solid meshes', () => {
    const session = level(glb([floor('Floor', 10, 3)]), backend);
    play(session, 30);
    expect(session.scene.warnings).toEqual([expect.stringContaining('meshes were made solid')]);
    expect(positionOf(session).y).toBeCloseTo(3, 1);
  });

  test('has bodies that fall only on rapier', () => {
    const session = level(glb([floor('Floor-col', 20), { ...CRATE, center: [6, 2, 0] }]), backend);
    play(session, 90);
    expect(positionOf(session, CRATE.name).y).toBeCloseTo(backend === 'lite' ? 2 : 0.5, 1);
  });

  test('starts at its marker, or else on the floor beside a tower', () => {
    const blocks = [
      floor('Floor-col', 20),
      { name: 'Tower-col', center: [0, 5, 0], size: [3, 10, 3] } as Block,
    ];
    const [marked, plain] = [[{ name: 'Spawn', translation: [7, 0, 7] as Block['center'] }], []].map(
      (empties) => {
        const session = level(glb(blocks, empties), backend);
        play(session, 30);
        return positionOf(session);
      },
    ) as [Vector3, Vector3];
    expect(marked.distanceTo({ x: 7, y: 0, z: 7 })).toBeLessThan(0.05);
    expect(plain.y).toBeCloseTo(0, 1);
    expect(Math.max(Math.abs(plain.x), Math.abs(plain.z))).toBeGreaterThan(1.5);
  });

  test('brings a walker that falls back to where it was put', () => {
    const session = level(glb([floor('Floor-col', 6)]), backend);
    session.walkTo(downAt(2, 1));
    session.controls.stick.set(1, 0);
    play(session, 60);
    expect(positionOf(session).y).toBeLessThan(-1);
    session.controls.stick.set(0, 0);
    play(session, 180);
    expect(positionOf(session).distanceTo({ x: 2, y: 0, z: 1 })).toBeLessThan(0.05);
  });

  test('is refused if it is empty or damaged', () => {
    expect(() => level(glb([], [{ name: 'Camera' }]), backend)).toThrow('no collider and no mesh');
    expect(() => level(glb([floor('Floor', 6)]).subarray(0, 200), backend)).toThrow(
      expect.objectContaining({ code: 'invalidFile' }),
    );
  });
});

test('a link restores each demo, and a bad one says what it replaced', () => {
  for (const demo of DEMOS) {
    const backend = demo.needsDynamics ? 'rapier' : 'lite';
    expect(readLink(writeLink(demo, backend, 'low'))).toEqual({ demo, backend, quality: 'low', faults: [] });
  }
  expect(readLink('').faults).toEqual([]);
  expect(readLink('?demo=stack&backend=lite')).toMatchObject({
    backend: 'rapier',
    faults: [expect.stringContaining('needs dynamics')],
  });
  expect(readLink('?demo=constructor&backend=%').faults).toEqual([
    expect.stringContaining('no demo “constructor”'),
    expect.stringContaining('no backend “%”'),
  ]);
});
