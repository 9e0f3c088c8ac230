import { CharacterController, FixedJoint, SpringJoint, Vector3 } from '@galacean/engine';
import { near, ok, onFull, same, throws, warnings } from '../page/cases.js';
import { at, ball, box, capsule, G, pairs, STEP, turned, v } from '../page/stage.js';

const ROTATIONS = [v(), v(0, 90, 0), v(25, -40, 110)];

onFull('a fixed joint holds a body as it is, however the ends are turned and scaled', (stage) => {
  stage.sweep(
    pairs(pairs(ROTATIONS, ROTATIONS), ['world', 'fixed', 'kinematic'] as const),
    (stage, [[own, other], end]) => {
      const body = stage.body(v(1, 5, 2), box());
      Object.assign(body.entity.transform, { rotation: own, scale: v(2, 1, 0.5) });
      const joint = body.entity.addComponent(FixedJoint);
      joint.anchor = v(0.25, 0, 0.5);
      if (end !== 'world') {
        const holder = stage[end](v(0, 5.5, 2), box());
        Object.assign(holder.entity.transform, { rotation: other, scale: v(3, 3, 3) });
        joint.connectedCollider = holder;
      }
      const { transform } = body.entity;
      const [up, right] = [transform.worldUp.clone(), transform.worldRight.clone()];
      stage.run(20);
      near(at(body), v(1, 5, 2), 0.01);
      near(transform.worldUp, up, 0.01);
      near(transform.worldRight, right, 0.01);
    },
  );
});

onFull('jointed bodies share momentum, and follow a kinematic end', (stage) => {
  const [a, b] = [
    stage.floating(v(), ball()),
    Object.assign(stage.floating(v(2, 0, 0), ball()), { mass: 3 }),
  ];
  b.entity.addComponent(FixedJoint).connectedCollider = a;
  a.applyForce(v(240, 0, 0));
  stage.run(10);
  for (const body of [a, b]) near(body.linearVelocity, v(1, 0, 0), 0.01);
  a.isKinematic = true;
  let degrees = 0;
  stage.run(120, () => a.move(v(), turned(v(0, 1, 0), (degrees = Math.min(degrees + 1, 90)))));
  near(at(b), v(0, 0, -2), 0.02);
});

onFull('a joint breaks above its force or torque, and stays broken', (stage) => {
  // 10 kg, half a metre from the anchor.
  const cases = [
    ['breakForce', 90, true],
    ['breakForce', 130, false],
    ['breakTorque', 40, true],
    ['breakTorque', 70, false],
  ] as const;
  stage.sweep(cases, (stage, [name, value, breaks]) => {
    const body = Object.assign(stage.body(v(), box()), { mass: 10 });
    const joint = Object.assign(body.entity.addComponent(FixedJoint), {
      anchor: v(0.5, 0, 0),
      [name]: value,
    });
    stage.run(20);
    joint[name] = Infinity;
    stage.run(20);
    body.enabled = false;
    body.enabled = true;
    stage.run(20);
    near(at(body).y, breaks ? -G / 2 : 0, breaks ? 0.5 : 0.01);
  });
});

onFull('a joint acts while it and both its ends are in one scene', (stage) => {
  const ways = ['joint disabled', 'joint destroyed', 'end inactive', 'end destroyed', 'end in another scene'];
  stage.sweep(ways, (stage, way) => {
    const [body, holder] = [stage.body(v(), ball()), stage.fixed(v(0, 2, 0), ball())];
    const joint = Object.assign(body.entity.addComponent(FixedJoint), { connectedCollider: holder });
    stage.run(60);
    near(at(body), v(), 0.01);
    if (way === 'joint disabled') joint.enabled = false;
    else if (way === 'joint destroyed') joint.destroy();
    else if (way === 'end inactive') holder.entity.isActive = false;
    else if (way === 'end destroyed') holder.entity.destroy();
    else stage.another().root.addChild(holder.entity);
    stage.run(30);
    near(body.linearVelocity.y, -G / 2, 0.01);
    if (way.endsWith('destroyed')) return;
    const height = at(body).y;
    [joint.enabled, holder.entity.isActive] = [true, true];
    stage.root.addChild(holder.entity);
    stage.run(60);
    near(at(body).y, way === 'joint disabled' ? height : 0, 0.01);
  });
});

onFull('a chain goes along when its parent is moved', (stage) => {
  let above = stage.kinematic(v(), ball(0.2));
  const links = [1, 2, 3].map((depth) => {
    const link = stage.body(v(0, -depth, 0), ball(0.2));
    link.entity.addComponent(FixedJoint).connectedCollider = above;
    return (above = link);
  });
  stage.run(10);
  stage.root.transform.setPosition(20, 0, 0);
  stage.run(10);
  links.forEach((link, index) => near(at(link), v(20, -1 - index, 0), 0.01));
});

onFull("a spring joint is slack within its range, and keeps Hooke's law beyond", (stage) => {
  stage.sweep(pairs(pairs([1, 4], [0, 0.25]), [-1, 1]), (stage, [[mass, tolerance], sign]) => {
    stage.physics.gravity = v(0, sign * G, 0);
    const body = Object.assign(stage.body(v(0, -2, 0), ball(0.1)), { mass, sleepThreshold: 0 });
    Object.assign(body.entity.addComponent(SpringJoint), {
      automaticConnectedAnchor: false,
      connectedAnchor: v(),
      minDistance: 1.5,
      maxDistance: 2.5,
      tolerance,
      stiffness: 200,
      damping: 40,
    });
    stage.run(12);
    near(body.linearVelocity.y, (sign * G) / 5, 1e-3, 'while it is slack, its speed');
    stage.run(240);
    const give = tolerance + (mass * G) / 200;
    near(at(body).y, sign < 0 ? -2.5 - give : -1.5 + give, 0.005);
  });
});

onFull('a spring joint ties a body to a character', (stage) => {
  const [walker, load] = [stage.add(CharacterController, v(), capsule()), stage.body(v(0, -3, 0), ball(0.1))];
  Object.assign(load.entity.addComponent(SpringJoint), {
    connectedCollider: walker,
    automaticConnectedAnchor: false,
    connectedAnchor: v(),
    maxDistance: 3,
    tolerance: 0,
    stiffness: 1000,
    damping: 60,
  });
  stage.run(60, () => walker.move(v(0, STEP, 0), 0, STEP));
  stage.run(60);
  near(Vector3.distance(at(walker), at(load)), 3 + G / 1000, 0.005);
});

onFull('a joint refuses what it cannot do', (stage) => {
  const body = stage.body(v(), ball());
  const joint = body.entity.addComponent(SpringJoint);
  for (const name of ['massScale', 'connectedMassScale', 'inertiaScale', 'connectedInertiaScale'] as const) {
    same(
      warnings(() => (joint[name] = 2)),
      [`physics-web/galacean: Joint.${name} has no effect`],
    );
  }
  throws(() => (joint.stiffness = -1), /stiffness is -1/);
  throws(() => (joint.connectedCollider = body), /own collider/);
  stage.run(30);
  ok(at(body).y < -1, 'a spring without stiffness holds');
});
