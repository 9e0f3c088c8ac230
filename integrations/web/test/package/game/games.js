// Games as a user of the package would write them. The tests run them wherever the package should work.

/** @import { Entry, World } from 'physics-web/lite' */

const at = (x = 0, y = 0, z = 0) => ({ x, y, z });

/**
 * A player runs through five coins. Returns the steps in which it took them.
 * @param {World} world
 */
function triggerGame(world) {
  for (let coin = 1; coin <= 5; coin++) {
    world.spawn({
      position: at(0, 0, 2 * coin + 0.025),
      shapes: [{ type: 'sphere', radius: 0.5, isTrigger: true }],
    });
  }
  const player = world.spawn({
    kind: 'kinematic',
    linearVelocity: at(0, 0, 3),
    shapes: [{ type: 'sphere', radius: 0.5 }],
  });
  const steps = [];
  for (let frame = 0; frame < 120; frame++) {
    world.update(1 / 30);
    for (const event of world.events()) {
      if (event.kind !== 'triggerEnter' || event.second.entity !== player) continue;
      world.destroy(event.first.entity);
      steps.push(event.step);
    }
  }
  return steps;
}

/**
 * Five boxes fall on each other. Returns the heights at which they rest, to a decimetre.
 * @param {World} world
 */
function fallingStack(world) {
  world.spawn({ shapes: [{ type: 'plane' }] });
  const boxes = [0, 1, 2, 3, 4].map((level) =>
    world.spawn({
      kind: 'dynamic',
      position: at(0, 1 + 1.2 * level),
      shapes: [{ type: 'cuboid', size: at(1, 1, 1) }],
    }),
  );
  for (let step = 0; step < 240; step++) world.step();
  return boxes.map((box) => Math.round(10 * world.worldPosition(box).y) / 10);
}

/** @param {World} world */
function addLevel(world) {
  const heights = Array.from({ length: 81 }, (_, sample) => (sample % 7) / 32);
  world.spawn({ shapes: [{ type: 'heightField', columns: 9, rows: 9, heights, size: at(64, 1, 64) }] });
  for (let coin = 1; coin <= 8; coin++) {
    world.spawn({ position: at(coin, 1), shapes: [{ type: 'sphere', radius: 0.25, isTrigger: true }] });
  }
  world.spawn({
    position: at(10),
    shapes: [{ type: 'convexHull', points: [at(-1), at(1), at(0, 0, 1), at(0, 2, 0.5)] }],
  });
  world.spawn({
    kind: 'kinematic',
    position: at(4, 1, 2),
    angularVelocity: at(0, 1.5),
    shapes: [{ type: 'cuboid', size: at(8, 0.25, 0.25), isTrigger: true }],
  });
}

/** @param {World} world */
function addBodies(world) {
  const kind = 'dynamic';
  for (let level = 1; level <= 6; level++) {
    world.spawn({
      kind,
      position: at(level / 8, level * 1.25, 8),
      shapes: [{ type: 'cuboid', size: at(1, 1, 1) }],
    });
  }
  for (let size = 1; size <= 12; size++) {
    world.spawn({
      kind,
      position: at(size * -2, 2, -24),
      shapes: [
        { type: 'sphere', radius: 0.5 },
        { type: 'cuboid', size: at(1, 1, 1), position: at(size / 16, 0.25, 0.5) },
      ],
    });
  }
  world.spawnSoftBody({ type: 'cuboid', position: at(-16, 2), size: at(1, 1, 1), divisions: 2 });
  const bob = world.spawn({ kind, position: at(2, 4, -8), shapes: [{ type: 'sphere', radius: 0.5 }] });
  world.addJoint(bob, null, { kind: 'hinge', axis: at(0, 0, 1), anchor: at(-2) });
  const car = world.spawnVehicle({ preset: 'car', position: at(-8, 1, 20) });
  world.vehicle(car).setInput({ throttle: 0.5, steering: -0.25 });
  world.spawnRagdoll({ position: at(16, 1, 16), humanoid: { height: 1.75, mass: 70 } });
  const flag = { size: at(1, 1), columns: 4, rows: 4, pins: [0], wind: at(4) };
  world.spawnSoftBody({ type: 'clothGrid', position: at(-16, 4, -16), ...flag });
  const pool = world.spawn({
    position: at(16, 2, -16),
    shapes: [{ type: 'cuboid', size: at(4, 4, 4), isTrigger: true }],
  });
  world.setWater(pool, {});
  world.spawn({
    kind,
    position: at(16, 5, -16),
    shapes: [{ type: 'cylinder', radius: 0.5, height: 0.5, density: 500 }],
  });
}

/**
 * `replay/src/main.rs` plays the same natively. Returns the state hash.
 * @param {World} world
 * @param {boolean} hasBodies
 */
function replay(world, hasBodies) {
  addLevel(world);
  const player = world.character(world.spawnCharacter({ position: at(0, 1), radius: 0.25, height: 1.75 }));
  if (hasBodies) addBodies(world);
  for (let step = 0; step < 300; step++) {
    if (step % 100 === 50) player.jump(3);
    player.walk(at(2.5));
    world.step();
    for (const { kind, first, second } of world.events()) {
      const isCoin = kind === 'triggerEnter' && second.entity === player.entity;
      if (isCoin && world.collider(first.entity).kind === 'static') world.destroy(first.entity);
    }
  }
  return world.stateHash();
}

/**
 * @template T
 * @param {Entry} entry
 * @param {(world: World) => T} game
 */
async function play(entry, game) {
  const world = await entry.createWorld();
  const result = game(world);
  world.dispose();
  return result;
}

/**
 * @param {Entry} lite
 * @param {Entry} full
 */
export async function playAll(lite, full) {
  return {
    coinsOnLite: await play(lite, triggerGame),
    coinsOnFull: await play(full, triggerGame),
    stack: await play(full, fallingStack),
    hashOnLite: await play(lite, (world) => replay(world, false)),
    hashOnFull: await play(full, (world) => replay(world, false)),
    hashWithBodies: await play(full, (world) => replay(world, true)),
  };
}
