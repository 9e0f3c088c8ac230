import {
  CharacterController,
  DynamicCollider,
  DynamicColliderConstraints,
  FixedJoint,
  HingeJoint,
  Layer,
  SpringJoint,
} from '@galacean/engine';
import { GalaceanPhysics } from 'physics-web/galacean';
import { near, ok, onBoth, onFull, onLite, same, throws, warnings } from '../page/cases.js';
import { at, ball, box, capsule, G, STEP, trigger, turned, v, watch } from '../page/stage.js';

const DOWN = v(0, -1, 0);

onBoth('a collider is built outside any scene, and goes from one to another', (stage) => {
  stage.sweep(['fixed', 'kinematic', 'character'] as const, (first, kind) => {
    const second = first.another();
    first.root.isActive = false;
    const { entity } =
      kind === 'character' ? first.add(CharacterController, v(), box(2)) : first[kind](v(), box(2));
    entity.transform.setPosition(0, 1, 0);
    entity.transform.setScale(1, 2, 1);
    const reaches = () => {
      first.run();
      return [first, second].map((it) => it.ray(v(0, 10, 0), DOWN)?.distance.toFixed(3) ?? 'nothing');
    };
    same(reaches(), ['nothing', 'nothing']);
    first.root.isActive = true;
    same(reaches(), ['7.000', 'nothing']);
    second.root.addChild(entity);
    same(reaches(), ['nothing', '7.000']);
    entity.destroy();
    same(reaches(), ['nothing', 'nothing']);
  });
});

onBoth('a shape goes from one collider to another, and takes its scale', (stage) => {
  const shape = ball(1);
  const [small, large] = [stage.kinematic(v(), shape), stage.fixed(v(10, 0, 0), ball(0.1))];
  large.entity.transform.setScale(3, 3, 3);
  stage.run();
  large.addShape(shape);
  same([stage.ray(v(0, 5, 0), DOWN), small.shapes.length], [null, 0]);
  near(stage.reach(v(10, 5, 0), DOWN), 2, 1e-3);
});

onFull('each scene has its own gravity and step, and a body takes its motion along', (stage) => {
  const moon = stage.another();
  moon.physics.gravity = v(0, -1.6, 0);
  moon.physics.fixedTimeStep = STEP / 2;
  const [here, there] = [stage.body(v(), ball()), moon.body(v(), ball())];
  stage.run(60);
  near(here.linearVelocity, v(0, -G, 0), 1e-3);
  near(there.linearVelocity, v(0, -1.6, 0), 1e-3);
  moon.root.addChild(here.entity);
  stage.run(60);
  near(here.linearVelocity, v(0, -G - 1.6, 0), 1e-3);
  near(at(here).y, -G / 2 - G - 0.8, 0.03);
});

onFull('a body keeps its motion and its sleep while it is inactive', (stage) => {
  const [mover, sleeper] = [
    stage.floating(v(), Object.assign(box(), { position: v(1, 0, 0) })),
    stage.body(v(0, 9, 0), box()),
  ];
  Object.assign(mover, { linearVelocity: v(1, 2, 3), angularVelocity: v(0, 90, 0) });
  sleeper.sleep();
  for (const isActive of [false, true]) {
    stage.root.isActive = isActive;
    stage.run(10);
    near(mover.linearVelocity, v(1, 2, 3), 1e-3);
    near(mover.angularVelocity, v(0, 90, 0), 0.01);
    same([sleeper.isSleeping(), at(sleeper).y], [true, 9]);
  }
});

onFull('a clone has the settings and the motion of its source, and shapes of its own', (stage) => {
  stage.sweep([true, false], (stage, isActive) => {
    const shape = box(1, 2, 3);
    const source = Object.assign(stage.floating(v(), shape), {
      mass: 12,
      linearVelocity: v(1, 0, 0),
      collisionLayer: Layer.Layer3,
      constraints: DynamicColliderConstraints.FreezePositionZ,
    });
    source.entity.isActive = isActive;
    const entity = source.entity.clone();
    stage.root.addChild(entity);
    entity.isActive = true;
    entity.transform.setPosition(0, 10, 0);
    shape.size.set(1, 1, 1);
    const clone = entity.getComponent(DynamicCollider) as DynamicCollider;
    stage.run(60, () => clone.applyForce(v(0, 12, 12)));
    near(clone.linearVelocity, v(1, 1, 0), 1e-3);
    near(clone.inertiaTensor, v(13, 10, 5), 1e-3);
  });
});

onBoth('move takes a kinematic collider to a position, a rotation or both', (stage) => {
  const mover = stage.kinematic(v(), box());
  const { transform } = mover.entity;
  transform.setPosition(0, 0, 5);
  stage.run(1, () => mover.move(v(1, 0, 5)));
  near(at(mover), v(1, 0, 5), 1e-5);
  near(mover.linearVelocity, v(60, 0, 0), 0.01);
  stage.run(1, () => mover.move(turned(v(0, 1, 0), 2)));
  near(mover.angularVelocity, v(0, 120, 0), 0.5);
  stage.run(1, () => mover.move(v(2, 3, 4), turned(v(1, 0, 0), 40)));
  stage.run(5);
  near(at(mover), v(2, 3, 4), 1e-5);
  near(transform.rotation, v(40, 0, 0), 1e-3);
  near(mover.linearVelocity, v(), 0);
  throws(() => mover.move(v(NaN, 0, 0)), /position\.x is NaN/);
});

onLite('what needs dynamics says so', (stage) => {
  const body = stage.body(v(), ball());
  const ours = (act: () => unknown) => warnings(act).filter((message) => message.startsWith('physics-web'));
  same(
    ours(() => stage.root.addChild(body.entity.clone())),
    [],
  );
  const settings = {
    mass: 2,
    linearVelocity: v(1, 0, 0),
    angularVelocity: v(1, 0, 0),
    linearDamping: 1,
    constraints: 1,
    maxAngularVelocity: 5,
  };
  for (const [name, value] of Object.entries(settings)) {
    const said = ours(() => Object.assign(body, { [name]: value })).join();
    ok(
      said.includes(`${name} needs dynamics`) && said.includes('physics-web/full'),
      `of ${name} it said: ${said}`,
    );
  }
  throws(() => body.applyForce(v(1, 0, 0)), /applyForce needs dynamics.*physics-web\/full/);
  throws(() => body.applyTorque(v(1, 0, 0)), /applyTorque needs dynamics/);
  throws(() => body.sleep(), /sleep needs dynamics/);
  for (const type of [FixedJoint, HingeJoint, SpringJoint]) {
    const said = ours(() => body.entity.addComponent(type as typeof FixedJoint)).join();
    ok(said.includes(`a ${type.name} needs dynamics`), `of ${type.name} it said: ${said}`);
  }
  stage.run(5);
  near(at(body), v(), 0);
});

onLite('a DynamicCollider blocks a character, and is still one shape to events and queries', (stage) => {
  const [crate, zone] = [stage.body(v(3, 0, 0), box()), watch(stage.fixed(v(3, 0, 0), trigger(box(0.1))))];
  stage.run();
  const walker = stage.add(CharacterController, v(), capsule());
  const later = stage.body(v(-3, 0, 0), box());
  stage.run();
  same(zone.take(), ['enter', 'stay']);
  same(stage.physics.overlapSphereAll(v(3.4, 0, 0), 0.05).length, 1);
  walker.move(v(9, 0, 0), 0, STEP);
  near(at(walker).x, 1.98, 0.01);
  walker.move(v(-9, 0, 0), 0, STEP);
  near(at(walker).x, -1.98, 0.01);
  later.clearShapes();
  Object.assign(crate.shapes[0] ?? {}, { isTrigger: true });
  for (const x of [-9, 18]) walker.move(v(x, 0, 0), 0, STEP);
  near(at(walker).x, 7.02, 0.01);
});

onBoth('the backend wants an entry', () => {
  throws(() => new GalaceanPhysics(undefined as never), /takes an entry/);
});
