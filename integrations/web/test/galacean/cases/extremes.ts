// Galacean's games say "none" with 0, and "no limit" with the largest numbers.

import { CharacterController, HingeJoint, JointLimits, JointMotor, SpringJoint } from '@galacean/engine';
import { near, ok, onBoth, onFull } from '../page/cases.js';
import { at, ball, box, capsule, pairs, STEP, v } from '../page/stage.js';

const EXTREMES = [0, 1e-30, 1e10, Number.MAX_VALUE, Infinity];

onFull("a body rests on a floor, whatever its settings and its material's", (stage) => {
  const names = [
    'linearDamping',
    'angularDamping',
    'maxAngularVelocity',
    'sleepThreshold',
    'solverIterations',
    'staticFriction',
    'dynamicFriction',
    'bounciness',
    'contactOffset',
  ];
  stage.sweep(pairs(names, EXTREMES), (stage, [name, value]) => {
    stage.floor();
    const shape = box();
    const body = stage.body(v(0, 0.5, 0), shape);
    Object.assign([body, shape, shape.material].find((it) => name in it) ?? {}, { [name]: value });
    stage.run(10);
    near(at(body), v(0, 0.5, 0), 0.01);
  });
});

onFull('a body that is built outside a scene enters it with any inertia', (stage) => {
  stage.sweep(EXTREMES.slice(0, 3), (stage, moment) => {
    stage.root.isActive = false;
    const body = Object.assign(stage.body(v(), box()), {
      automaticInertiaTensor: false,
      inertiaTensor: v(moment, 1, 1),
    });
    stage.root.isActive = true;
    stage.run(6);
    near(body.linearVelocity.y, -0.981, 1e-3);
  });
});

onFull('a very stiff spring joint is a rope', (stage) => {
  stage.sweep(pairs([1e6, 1e10, Infinity], [0, 1, Infinity]), (stage, [stiffness, damping]) => {
    const body = stage.body(v(), ball());
    Object.assign(body.entity.addComponent(SpringJoint), {
      maxDistance: 1,
      tolerance: 0,
      stiffness,
      damping,
    });
    stage.run(120, () => ok(at(body).y > -1.05 && at(body).y < 0.01, `it is at ${at(body).y}`));
    ok(at(body).y < 0, 'it has not fallen');
  });
});

onFull("a hinge's range may be a point, pass half a turn, or be endless", (stage) => {
  const ranges = [
    [0, 0, 0],
    [-10, 250, -110],
    [-180, 180, -60],
    [-Infinity, Infinity, -60],
  ] as const;
  stage.sweep(ranges, (stage, [min, max, expected]) => {
    const hinge = Object.assign(stage.floating(v(), ball()).entity.addComponent(HingeJoint), {
      useLimits: true,
      limits: Object.assign(new JointLimits(), { min, max }),
      useMotor: true,
      motor: Object.assign(new JointMotor(), { targetVelocity: 300, forceLimit: 20 }),
    });
    stage.run(60);
    near(hinge.angle, expected, 5);
  });
});

onBoth('a character of any size and settings lands', (stage) => {
  const names = ['stepOffset', 'slopeLimit', 'contactOffset'];
  stage.sweep(pairs(pairs(names, EXTREMES), [0.05, 1, 30]), (stage, [[name, value], size]) => {
    stage.floor();
    for (const shape of [capsule(size / 2, size), box(size, 2 * size, 3 * size)]) {
      const walker = stage.add(CharacterController, v(0, 3 * size, 0), shape);
      Object.assign(name in walker ? walker : shape, { [name]: value });
      walker.move(v(0, -9 * size, 0), 0, STEP);
      ok(at(walker).y >= size && at(walker).y <= 1.51 * size, `it is at ${at(walker).y}`);
      walker.entity.destroy();
    }
  });
});
