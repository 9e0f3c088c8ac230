import { type DynamicCollider, HingeJoint, JointLimits, JointMotor, Vector3 } from '@galacean/engine';
import { near, ok, onFull, warnings } from '../page/cases.js';
import { at, AXES, ball, DEGREE, G, pairs, type Stage, times, v } from '../page/stage.js';

const ENDS = ['on the wheel', 'on the mount'] as const;
const limits = (values: Partial<JointLimits>) => Object.assign(new JointLimits(), values);
const motor = (values: Partial<JointMotor>) => Object.assign(new JointMotor(), values);

/** A wheel of 0.1 kg m², and the sign with which its turn about the axis shows in the joint. */
function wheel(
  stage: Stage,
  end: (typeof ENDS)[number],
  axis = v(0, 1, 0),
): [DynamicCollider, HingeJoint, number] {
  const body = stage.floating(v(1, 2, 3), ball());
  if (end === 'on the wheel')
    return [body, Object.assign(body.entity.addComponent(HingeJoint), { axis }), -1];
  const mount = stage.kinematic(v(1, 2, 3));
  return [body, Object.assign(mount.entity.addComponent(HingeJoint), { axis, connectedCollider: body }), 1];
}

onFull('a pendulum swings with its period, about an anchor that follows scale', (stage) => {
  stage.sweep([1, 2], (stage, scale) => {
    const bob = Object.assign(stage.body(v(0, -scale, 0), ball(0.05)), {
      sleepThreshold: 0,
      angularDamping: 0,
    });
    bob.entity.transform.setScale(scale, scale, scale);
    Object.assign(bob.entity.addComponent(HingeJoint), { anchor: v(0, 1, 0), axis: v(0, 0, 1) });
    bob.linearVelocity = v(0.3, 0, 0.3);
    const quarter = 30 * Math.PI * Math.sqrt(scale / G);
    stage.run(Math.round(quarter));
    near(at(bob), v(0.3 * Math.sqrt(scale / G), -scale, 0), 0.008);
    stage.run(Math.round(2 * quarter) - Math.round(quarter));
    near(at(bob), v(0, -scale, 0), 0.005);
  });
});

onFull('a motor turns the connected end counter-clockwise, in degrees per second', (stage) => {
  const axes = [...AXES, v(-1, 0, 0), v(1, 2, -2).normalize()];
  stage.sweep(pairs(pairs(ENDS, axes), [50, -120]), (stage, [[end, axis], targetVelocity]) => {
    const [body, hinge, sign] = wheel(stage, end, axis);
    Object.assign(hinge, { useMotor: true, motor: motor({ targetVelocity }) });
    stage.run(60);
    near(hinge.velocity, targetVelocity, 0.1, 'the velocity');
    near(hinge.angle, targetVelocity, 1, 'the angle');
    near(body.angularVelocity, times(axis, sign * targetVelocity), 0.1);
  });
});

onFull("a hinge's axis is in its entity's frame", (stage) => {
  stage.sweep(pairs([v(0, 0, 90), v(30, 60, -20)], [true, false]), (stage, [rotation, hasMount]) => {
    const body = stage.floating(v(), ball());
    body.entity.transform.rotation = rotation;
    const hinge = Object.assign(body.entity.addComponent(HingeJoint), {
      axis: v(0, 1, 0),
      useMotor: true,
      motor: motor({ targetVelocity: 45 }),
    });
    if (hasMount) {
      const mount = stage.fixed(v(3, 0, 0));
      mount.entity.transform.setRotation(70, 10, 40);
      hinge.connectedCollider = mount;
    }
    const up = body.entity.transform.worldUp.clone();
    stage.run(60);
    near(body.angularVelocity, times(up, -45), 0.1);
    near(hinge.angle, 45, 0.5);
  });
});

onFull('limits stop a hinge, until they are turned off', (stage) => {
  stage.sweep(
    pairs(ENDS, [
      [90, 70],
      [-90, -20],
    ] as const),
    (stage, [end, [targetVelocity, stop]]) => {
      const [, hinge] = wheel(stage, end);
      Object.assign(hinge, {
        useLimits: true,
        limits: limits({ min: -20, max: 70 }),
        useMotor: true,
        motor: motor({ targetVelocity, forceLimit: 2 }),
      });
      stage.run(90);
      near(hinge.angle, stop, 0.5);
      hinge.useLimits = false;
      stage.run(30);
      near(hinge.velocity, targetVelocity, 0.1);
    },
  );
});

onFull('a soft limit gives by torque over stiffness', (stage) => {
  stage.sweep(pairs(ENDS, [10, 40]), (stage, [end, stiffness]) => {
    const [body, hinge, sign] = wheel(stage, end);
    Object.assign(hinge, {
      useLimits: true,
      useSpring: true,
      limits: limits({ min: -10, max: 10, stiffness, damping: 3 }),
    });
    stage.run(240, () => body.applyTorque(v(0, 2 * sign, 0)));
    near(hinge.angle, 10 + 2 / stiffness / DEGREE, 0.2);
  });
});

onFull('a motor has a torque limit, a gear ratio and free spin', (stage) => {
  const [body, hinge] = wheel(stage, 'on the mount');
  Object.assign(hinge, { useMotor: true, motor: motor({ targetVelocity: 100, forceLimit: 0.1 }) });
  stage.run(60);
  near(hinge.velocity, 1 / DEGREE, 0.5);
  Object.assign(hinge.motor, { forceLimit: Infinity, gearRatio: 4 });
  stage.run(10);
  near(hinge.velocity, 25, 0.1);
  hinge.motor.freeSpin = true;
  for (const [spin, expected] of [
    [300, 300],
    [-300, 25],
  ] as const) {
    body.angularVelocity = v(0, spin, 0);
    stage.run(10);
    near(hinge.velocity, expected, 0.1);
  }
  hinge.useMotor = false;
  body.angularVelocity = v();
  stage.run(10);
  near(hinge.velocity, 0, 0.01);
});

onFull('a cloned hinge works, and says that Galacean has dropped its limits', (stage) => {
  const [body, hinge] = wheel(stage, 'on the wheel');
  Object.assign(hinge, {
    useLimits: true,
    limits: limits({ max: 10 }),
    useMotor: true,
    motor: motor({ targetVelocity: 60, forceLimit: 2 }),
  });
  const said = warnings(() => {
    const clone = body.entity.clone();
    clone.transform.setPosition(9, 0, 0);
    stage.root.addChild(clone);
    stage.run(30);
    const copy = clone.getComponent(HingeJoint) as HingeJoint;
    near(copy.velocity, 60, 0.1);
    copy.limits = limits({ max: 45 });
    stage.run(60);
    near(copy.angle, 45, 0.5);
    near(Vector3.distance(clone.transform.position, v(9, 0, 0)), 0, 1e-3);
  });
  ok(/useLimits/.test(said.join()), 'it is silent');
  near(hinge.angle, 10, 0.5);
});
