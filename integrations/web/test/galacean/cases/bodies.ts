import {
  CollisionDetectionMode,
  DynamicColliderConstraints as Freeze,
  PlaneColliderShape,
  Vector3,
} from '@galacean/engine';
import { near, ok, onFull, same, warnings } from '../page/cases.js';
import { at, AXES, ball, box, DEGREE, form, FORM_NAMES, G, pairs, STEP, times, v } from '../page/stage.js';

onFull('a body falls, comes to rest on a floor, and sleeps', (stage) => {
  stage.sweep(pairs(pairs(FORM_NAMES, [0.4, 1, 3]), ['plane', 'box']), (stage, [[name, scale], floor]) => {
    if (floor === 'plane') stage.floor();
    else stage.fixed(v(0, -1, 0), box(20, 2, 20));
    const body = stage.body(v(0, 5, 0), form(name));
    body.entity.transform.setScale(scale, scale, scale);
    stage.run(30);
    near(at(body).y, 5 - G / 8, 0.015, 'after half a second, its height');
    stage.run(120);
    near(at(body), v(0, scale / 2, 0), 0.01);
    ok(body.isSleeping(), 'it is awake');
  });
});

onFull('a force and a torque act for one step', (stage) => {
  stage.sweep(pairs(AXES, [0.1, 1, 50]), (stage, [axis, mass]) => {
    const body = Object.assign(stage.floating(v(), ball(2)), { mass });
    body.applyForce(times(axis, 60));
    body.applyTorque(times(axis, 6));
    stage.run(10);
    near(body.linearVelocity, times(axis, 1 / mass), 1e-4);
    near(body.angularVelocity, times(axis, 0.1 / (0.4 * mass * 4) / DEGREE), 1e-2);
  });
});

onFull('angular velocity and its limit are in degrees per second', (stage) => {
  const [free, limited] = [stage.floating(v(), ball()), stage.floating(v(5, 0, 0), ball())];
  free.angularVelocity.y = 40;
  limited.maxAngularVelocity = 30;
  stage.run(60, () => limited.applyTorque(v(0, 10, 0)));
  near(free.entity.transform.rotation, v(0, 40, 0), 0.05);
  near(limited.angularVelocity, v(0, 30, 0), 0.1);
  free.angularVelocity = v(1e5, 0, 0);
  near(free.angularVelocity.x, free.maxAngularVelocity, 1);
});

onFull('damping decays speed and spin', (stage) => {
  stage.sweep([0.2, 1], (stage, rate) => {
    const body = Object.assign(stage.floating(v(), ball()), {
      linearDamping: rate,
      angularDamping: 2 * rate,
      linearVelocity: v(10, 0, 0),
      angularVelocity: v(0, 100, 0),
    });
    stage.run(60);
    near(body.linearVelocity.x, 10 * Math.exp(-rate), 0.05);
    near(body.angularVelocity.y, 100 * Math.exp(-2 * rate), 0.5);
  });
});

onFull('each constraint freezes its own axis', (stage) => {
  const flags = [
    Freeze.FreezePositionX,
    Freeze.FreezePositionY,
    Freeze.FreezePositionZ,
    Freeze.FreezeRotationX,
    Freeze.FreezeRotationY,
    Freeze.FreezeRotationZ,
  ];
  stage.sweep(flags, (stage, constraints) => {
    const body = Object.assign(stage.floating(v(), ball()), { constraints });
    body.applyForce(v(60, 60, 60));
    body.applyTorque(v(6, 6, 6));
    stage.run(2);
    const free = flags.map((flag) => Number(flag !== constraints));
    near(body.linearVelocity, new Vector3().copyFromArray(free), 1e-3);
    near(times(body.angularVelocity, DEGREE), new Vector3().copyFromArray(free, 3), 1e-3);
  });
});

onFull('a body sleeps below its threshold, and on request', (stage) => {
  // At 0.2 m/s it has 0.02 J/kg.
  stage.sweep(
    [
      [0.03, true],
      [0.01, false],
      [0, false],
    ] as const,
    (stage, [sleepThreshold, sleeps]) => {
      const body = Object.assign(stage.floating(v(), ball()), {
        sleepThreshold,
        linearVelocity: v(0.2, 0, 0),
      });
      stage.run(60);
      same(body.isSleeping(), sleeps);
    },
  );
  const body = stage.body(v(), ball());
  body.sleep();
  stage.run(10);
  same([body.isSleeping(), at(body).y], [true, 0]);
  body.wakeUp();
  stage.run(6);
  near(body.linearVelocity.y, -G / 10, 1e-3);
});

onFull('isKinematic stops a body and lets it go again', (stage) => {
  const body = stage.body(v(), ball());
  stage.run(30);
  const height = at(body).y;
  body.isKinematic = true;
  body.applyForce(v(100, 0, 0));
  body.linearVelocity = v(1, 0, 0);
  stage.run(30);
  near(at(body), v(0, height, 0), 1e-5);
  body.isKinematic = false;
  stage.run(30);
  near(body.linearVelocity, v(0, -G / 2, 0), 1e-3);
  ok(/unless isKinematic/.test(warnings(() => body.move(v())).join()), 'move is silent');
});

onFull(
  'a kinematic collider carries a body, also on a plane that it had before it was kinematic',
  (stage) => {
    stage.sweep(['box', 'plane'], (stage, name) => {
      const lift = stage.kinematic(
        v(),
        name === 'box' ? Object.assign(box(9, 1, 9), { position: v(0, -0.5, 0) }) : new PlaneColliderShape(),
      );
      const load = stage.body(v(0, 0.5, 0), box());
      stage.run(120, () =>
        lift.move(
          at(lift)
            .clone()
            .add(v(0.5 * STEP, STEP, 0)),
        ),
      );
      near(at(load), v(1, 2.5, 0), 0.04);
      lift.isKinematic = false;
      stage.run();
    });
  },
);

onFull('setting the transform teleports a body, which keeps its velocity', (stage) => {
  const body = Object.assign(stage.floating(v(), ball()), { linearVelocity: v(6, 0, 0) });
  stage.root.transform.setScale(2, 2, 2);
  stage.run(10);
  body.entity.transform.setWorldPosition(0, 7, 0);
  stage.run(10, () => body.entity.transform.rotate(0, 3, 0));
  near(at(body), v(1, 7, 0), 1e-3);
  near(body.entity.transform.rotation.y, 30, 0.01);
});

onFull('a continuous bullet hits a thin body', (stage) => {
  const { Continuous, ContinuousDynamic, ContinuousSpeculative } = CollisionDetectionMode;
  stage.sweep([Continuous, ContinuousDynamic, ContinuousSpeculative], (stage, collisionDetectionMode) => {
    const plate = stage.floating(v(), box(0.05, 2, 2));
    Object.assign(stage.floating(v(-7.3, 0, 0), ball(0.05)), {
      collisionDetectionMode,
      linearVelocity: v(200, 0, 0),
    });
    stage.run(10);
    near(plate.linearVelocity.x, 100, 2);
  });
});

onFull('more solver iterations bear a heavier load', (stage) => {
  stage.floor();
  const light = Object.assign(stage.body(v(0, 0.5, 0), box()), { solverIterations: 32 });
  const heavy = Object.assign(stage.body(v(0, 1.5, 0), box()), { mass: 500 });
  stage.run(90);
  near(at(heavy).y - at(light).y, 1, 0.03);
  near(at(light).y, 0.5, 0.03);
});

onFull('a body that leaves the world comes back by its transform', (stage) => {
  const body = Object.assign(stage.floating(v(9_999_990, 0, 0), ball()), { linearVelocity: v(900, 0, 0) });
  ok(
    /left the world/.test(warnings(() => stage.run(5, () => body.applyForce(v(1, 0, 0)))).join()),
    'it is silent',
  );
  body.entity.transform.setPosition(0, 0, 0);
  stage.run();
  stage.run(1, () => body.applyForce(v(60, 0, 0)));
  near(body.linearVelocity, v(1, 0, 0), 1e-3);
});

onFull('settings that only PhysX has are warned of', (stage) => {
  const body = stage.body(v(), ball());
  same(
    warnings(() => (body.maxDepenetrationVelocity = 1)),
    ['physics-web/galacean: DynamicCollider.maxDepenetrationVelocity has no effect'],
  );
});
