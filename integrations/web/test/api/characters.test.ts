import { describe, expect, test } from 'vitest';
import { addFloor, at, BOTH, box, expectNear, G, open, run } from '../support/worlds.js';

describe.each(BOTH)('a character on %s', (module) => {
  test.each(['capsule', 'cylinder', 'cuboid'] as const)(
    'as a %s, climbs a step and stops at a wall',
    (shape) => {
      const world = open(module);
      addFloor(world);
      const step = world.spawn({ position: at(4), shapes: [box(4, 0.4, 4)] });
      const wall = world.spawn({ position: at(5.5), shapes: [box(1, 9, 9)] });
      const player = world.character(world.spawnCharacter({ shape, radius: 0.25 }));
      run(world, 30, () => player.walk(at(2)));
      expectNear(world.worldPosition(player.entity), at(1), 0.01);
      expectNear(player.velocity(), at(2), 0.01);
      run(world, 150, () => player.walk(at(2)));
      expectNear(world.worldPosition(player.entity), at(4.75, 0.2), 0.01);
      const move = player.walk(at(2));
      expect(move).toMatchObject({ isStuck: false, ground: { entity: step, surface: 'ground' } });
      expect(move.hits).toContainEqual(expect.objectContaining({ entity: wall, surface: 'wall' }));
      expect(player.ground()).toEqual(move.ground);
    },
  );

  test('jumps as high as its speed says, and tells of its landing', () => {
    const world = open(module);
    const floor = addFloor(world);
    const player = world.character(world.spawnCharacter({ raisesEvents: true }));
    run(world, 2, () => player.walk(at()));
    expect([player.isGrounded, player.jump(5)]).toEqual([true, true]);
    let highest = 0;
    world.setMaxSteps(90);
    world.update(1.5, () => {
      player.walk(at());
      highest = Math.max(highest, world.worldPosition(player.entity).y);
    });
    expect(highest).toBeCloseTo(25 / (2 * G), 2);
    const events = [...world.bodyEvents()].filter(({ kind }) => kind !== 'touched');
    expect(events).toMatchObject([
      { kind: 'leftGround' },
      { kind: 'landed', other: floor, speed: expect.closeTo(5, 0) as unknown },
    ]);
  });

  test('crouches under a beam, rides a platform and slides after a shove', () => {
    const world = open(module);
    world.spawn({
      kind: 'kinematic',
      position: at(0, -0.5),
      linearVelocity: at(0, 0, 1),
      shapes: [box(40, 1, 40)],
    });
    world.spawn({ position: at(2, 2), shapes: [box(1, 1, 40)] });
    const player = world.character(world.spawnCharacter());
    expect(player.setHeight(1)).toBe(true);
    expectNear(player.moveBy(at(2)).motion, at(2), 0.01);
    expect(player.setHeight(1.8)).toBe(false);
    player.configure({ grip: 2 });
    expect(player.settings()).toMatchObject({ grip: 2, height: 1 });
    player.setShoveVelocity(at(2));
    expectNear(player.shoveVelocity(), at(2));
    run(world, 120, () => player.walk(at()));
    expectNear(player.groundVelocity(), at(0, 0, 1));
    // A shove of v stops after v² / (2 grip).
    expectNear(world.worldPosition(player.entity), at(3, 0, 2), 0.05);
  });

  test('gets a skin that fits its size', () => {
    const world = open(module);
    const mouse = world.spawnCharacter({ radius: 0.03, height: 0.2 });
    expect(world.character(mouse).settings().skin).toBeCloseTo(0.006, 5);
  });
});
