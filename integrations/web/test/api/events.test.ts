import { Events, layers } from 'physics-web/lite';
import { describe, expect, test } from 'vitest';
import { addFloor, at, ball, BOTH, box, expectNear, expectRefusal, G, open, run } from '../support/worlds.js';

describe.each(BOTH)('events on %s', (module) => {
  function meeting() {
    const world = open(module);
    const visitor = world.spawn({ kind: 'kinematic', userData: 11, shapes: [{ ...ball(), tag: 12 }] });
    const zone = world.spawn({ userData: 21, shapes: [{ ...box(), isTrigger: true, tag: 22 }] });
    const [visitorShape, zoneShape] = [visitor, zone].flatMap((it) =>
      world
        .collider(it)
        .shapes()
        .map((id) => world.shape(id)),
    );
    if (!visitorShape || !zoneShape) throw new Error('each has a shape');
    world.step();
    return { world, visitor, zone, visitorShape, zoneShape };
  }

  test('an enter names both sides, as an object and by row', () => {
    const { world, visitor, zone, visitorShape, zoneShape } = meeting();
    const events = world.events();
    const first = { entity: zone, shape: zoneShape.id, userData: 21, tag: 22 };
    const second = { entity: visitor, shape: visitorShape.id, userData: 11, tag: 12 };
    const rest = { isFirstEnter: true, isLastExit: false, reason: null, impact: null };
    expect([...events]).toEqual([{ kind: 'triggerEnter', step: 1, first, second, ...rest }]);
    expect([events.other(0, zone), events.other(0, visitor), events.other(0, world.createEntity())]).toEqual([
      visitor,
      zone,
      null,
    ]);
    expect([world.collider(zone).overlaps(), zoneShape.overlaps()]).toEqual([
      [{ own: first, other: second }],
      [second],
    ]);
    world.step();
    expect([events.length, world.events(events).length, events.length]).toEqual([1, 0, 0]);
  });

  test.each<[string, (scene: ReturnType<typeof meeting>) => void]>([
    ['separated', ({ world, visitor }) => world.setPosition(visitor, at(9))],
    ['destroyed', ({ world, visitor }) => world.destroy(visitor)],
    ['shapeRemoved', ({ world, zone }) => world.removeCollider(zone)],
    ['disabled', ({ world, zone }) => world.setEnabled(zone, false)],
    ['triggerChanged', ({ zoneShape }) => zoneShape.setTrigger(false)],
    ['filterChanged', ({ world }) => world.setLayersMeet(layers(0), layers(0), false)],
    ['filterChanged', ({ world, visitor, zone }) => world.setPairIgnored(visitor, zone, true)],
    ['kindChanged', ({ world, visitor }) => world.collider(visitor).setKind('static')],
  ])('an exit says that it was %s', (reason, edit) => {
    const scene = meeting();
    edit(scene);
    scene.world.step();
    const exit = { kind: 'triggerExit', step: 2, reason, isLastExit: true, second: { userData: 11 } };
    expect([...scene.world.events(new Events())]).toMatchObject([exit]);
  });

  test('a callback of update may edit the world, and the frame keeps the events of all its steps', () => {
    const { world, visitor } = meeting();
    world.update(4 / 60, () => world.setPosition(visitor, at(9 * (world.stepCount % 2))));
    const kinds = ['triggerExit', 'triggerEnter', 'triggerExit', 'triggerEnter'];
    expect([...world.events()].map(({ kind }) => kind)).toEqual(kinds);
  });

  test('that callback may not step, restore or dispose, and what it throws comes through', () => {
    const { world } = meeting();
    const snapshot = world.snapshot();
    const forbidden = [
      () => world.step(),
      () => world.update(1, () => 0),
      () => world.restore(snapshot),
      () => world.dispose(),
    ];
    for (const call of forbidden) expectRefusal(() => world.update(1 / 60, call), 'busy', 'callback');
    const before = world.stepCount;
    expect(() => world.update(3 / 60, () => JSON.parse('{') as unknown)).toThrow(SyntaxError);
    expect([world.stepCount - before, world.entityCount]).toEqual([3, 2]);
  });
});

test('a fall gives a collision and an impact with the speed and the momentum of mechanics, and then sleep', () => {
  const world = open('full');
  const floor = addFloor(world);
  const stone = world.spawn({
    kind: 'dynamic',
    position: at(3, 5.5),
    mass: 2,
    shapes: [{ ...ball(), tag: 5 }],
  });
  world.setImpactThreshold(1);
  world.setMaxSteps(200);
  world.update(3);
  const speed = Math.sqrt(2 * G * 5);
  const [collision] = world.events();
  const [impact] = world.impacts();
  expect(collision).toMatchObject({
    kind: 'collisionEnter',
    first: { entity: floor },
    second: { entity: stone },
  });
  expect(impact?.surfaceTags).toEqual([0, 5]);
  for (const blow of [collision?.impact, impact]) {
    expectNear(blow?.point, at(3), 0.05);
    expectNear(blow?.normal, at(0, 1));
    expect(Math.abs((blow?.closingSpeed ?? 0) - speed)).toBeLessThan(2 * G * world.stepLength);
    expect((blow?.impulse ?? 0) / (2 * speed)).toBeCloseTo(1, 1);
  }
  expect([...world.bodyEvents()]).toMatchObject([{ kind: 'fellAsleep', entity: stone }]);
  world.collider(stone).setSleeping(false);
  run(world, 1);
  expect(world.bodyEvents().kind(0)).toBe('woke');
});
