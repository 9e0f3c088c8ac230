import {
  type ContactPoint,
  Layer,
  PhysicsMaterial,
  PhysicsMaterialCombineMode as Mode,
} from '@galacean/engine';
import { near, ok, onFull, same } from '../page/cases.js';
import { at, ball, box, DEGREE, form, FORM_NAMES, G, pairs, STEP, times, v, watch } from '../page/stage.js';

onFull('each side gets contact points, with the normal and the impulse that act on it', (stage) => {
  stage.sweep(pairs(FORM_NAMES, [true, false]), (stage, [name, isOlder]) => {
    const older = isOlder ? form(name) : undefined;
    const floor = stage.floor();
    const body = Object.assign(stage.body(v(2, 1, 3), older ?? form(name)), { mass: 3, sleepThreshold: 0 });
    const sides = [
      [body, floor, 1],
      [floor, body, -1],
    ] as const;
    const seen = sides.map(([own, other, sign]) => {
      const side = { heard: watch(own), impulse: v(), total: 0, separation: NaN, sign };
      side.heard.onCollision = (phase, collision) => {
        const points: ContactPoint[] = [];
        ok(collision.shape.collider === other, 'it hears of another shape');
        same(collision.getContacts(points), collision.contactCount);
        same(points.length > 0, phase !== 'part', `in a ${phase}, whether it has points`);
        side.impulse = v();
        for (const { position, normal, impulse, separation } of points) {
          near(normal, v(0, sign, 0), 1e-3, 'the normal');
          near(position, v(2, 0, 3), 0.72, 'the point');
          side.separation = separation;
          side.impulse.add(impulse);
        }
        side.total += side.impulse.y;
      };
      return side;
    });
    stage.run(60);
    for (const { impulse, total, separation, sign } of seen) {
      near(separation, at(body).y - 0.5, 1e-3, 'at rest, the separation');
      near(impulse, v(0, sign * 3 * G * STEP, 0), 0.01, 'at rest, the impulse');
      near(total, sign * 3 * G, 1, 'over a second, the impulse');
    }
    body.linearVelocity = v(0, 9, 0);
    stage.run(5);
    for (const { heard } of seen) ok(/^hit (touch )+part$/.test(heard.log.join(' ')), heard.log.join(' '));
  });
});

onFull('contacts have no stays while their bodies sleep', (stage) => {
  stage.floor();
  const body = stage.body(v(0, 0.5, 0), box());
  const heard = watch(body);
  stage.run(60);
  heard.take();
  stage.run(3);
  same([body.isSleeping(), heard.take()], [true, []]);
  body.wakeUp();
  stage.run(2);
  same(heard.take(), ['touch', 'touch']);
});

onFull('bounciness combines by the higher mode', (stage) => {
  const modes = [
    [Mode.Average, 0.65],
    [Mode.Minimum, 0.5],
    [Mode.Multiply, 0.4],
    [Mode.Maximum, 0.8],
  ] as const;
  stage.sweep(pairs(modes, [0, 1]), (stage, [[mode, expected], side]) => {
    const shapes = [box(9, 1, 9), ball()] as const;
    stage.fixed(v(), shapes[0]);
    const body = Object.assign(stage.floating(v(0, 2, 0), shapes[1]), { linearVelocity: v(0, -10, 0) });
    shapes.forEach(({ material }, index) =>
      Object.assign(material, {
        bounciness: index ? 0.8 : 0.5,
        bounceCombine: index === side ? mode : Mode.Average,
      }),
    );
    const heard = watch(body);
    heard.onCollision = (phase, { contactCount }) =>
      ok(phase !== 'hit' || contactCount > 0, 'a hit has no point');
    stage.run(20);
    near(body.linearVelocity.y, 10 * expected, 0.2);
    same([heard.log[0], heard.log.at(-1)], ['hit', 'part']);
  });
});

onFull('friction combines by the higher mode', (stage) => {
  const modes = [
    [Mode.Average, 0.4],
    [Mode.Minimum, 0.2],
    [Mode.Multiply, 0.12],
    [Mode.Maximum, 0.6],
  ] as const;
  stage.sweep(modes, (stage, [frictionCombine, expected]) => {
    stage.floor();
    const shape = box(2, 0.5, 2);
    const body = Object.assign(stage.body(v(0, 0.25, 0), shape), { linearVelocity: v(10, 0, 0) });
    Object.assign(shape.material, { dynamicFriction: 0.2, staticFriction: 0.2, frictionCombine });
    stage.run(60);
    near(body.linearVelocity.x, 10 - expected * G, 0.1);
  });
});

onFull('a shared material changes on all its shapes, and on no other', (stage) => {
  const ice = Object.assign(new PhysicsMaterial(), {
    staticFriction: 0.8,
    dynamicFriction: 0.1,
    frictionCombine: Mode.Maximum,
  });
  stage.physics.gravity = times(v(Math.sin(20 * DEGREE), -Math.cos(20 * DEGREE), 0), G);
  Object.assign(stage.floor().shapes[0]?.material ?? {}, { staticFriction: 0, dynamicFriction: 0 });
  const shapes = [0, 1, 2].map(() => box(2, 0.5, 2));
  const bodies = shapes.map((shape, index) => stage.body(v(0, 0.25, 5 * index), shape));
  for (const shape of shapes) shape.material = ice;
  stage.run(60);
  for (const body of bodies) near(at(body).x, 0, 0.02, 'held by static friction, its way');
  Object.assign(shapes[2] ?? {}, {
    material: Object.assign(new PhysicsMaterial(), { frictionCombine: Mode.Maximum }),
  });
  ice.staticFriction = 0.1;
  stage.run(60);
  const sliding = G * (Math.sin(20 * DEGREE) - 0.1 * Math.cos(20 * DEGREE));
  bodies.forEach((body, index) => near(body.linearVelocity.x, index < 2 ? sliding : 0, 0.1));
});

onFull('a body falls through a floor whose layer it does not meet', (stage) => {
  stage.floor().collisionLayer = Layer.Layer20;
  const [ghost, solid] = [stage.body(v(0, 0.5, 0), ball()), stage.body(v(5, 0.5, 0), ball())];
  stage.run(60);
  stage.physics.setColliderLayerCollision(Layer.Layer20, Layer.Layer21, false);
  ghost.collisionLayer = Layer.Layer21;
  stage.run(60);
  near(at(ghost).y, 0.5 - G / 2, 0.1);
  near(at(solid).y, 0.5, 0.01);
});
