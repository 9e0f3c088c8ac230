import { near, onFull, throws } from '../page/cases.js';
import { at, ball, box, DEGREE, trigger, v } from '../page/stage.js';

onFull('the centre and the inertia come from the solid shapes, in a scene or not', (stage) => {
  stage.sweep([true, false], (stage, isActive) => {
    stage.root.isActive = isActive;
    const body = Object.assign(
      stage.body(v(5, 5, 5), box(1, 2, 3), Object.assign(trigger(ball()), { position: v(9, 0, 0) })),
      { mass: 12 },
    );
    near(body.inertiaTensor, v(13, 10, 5), 1e-3);
    near(body.centerOfMass, v(), 1e-5);
    body.addShape(Object.assign(box(1, 2, 1), { position: v(0, 0, 2) }));
    near(body.centerOfMass, v(0, 0, 0.5), 1e-4);
    near(body.inertiaTensor, v(20, 17, 5), 1e-3);
  });
});

onFull('a scale changes the inertia and not the mass', (stage) => {
  const body = Object.assign(stage.floating(v(), box()), { mass: 6 });
  body.entity.transform.setScale(2, 2, 2);
  stage.run(1, () => body.applyForce(v(360, 0, 0)));
  near(body.inertiaTensor, v(4, 4, 4), 1e-3);
  near(body.linearVelocity.x, 1, 1e-4);
});

onFull('a given centre and inertia hold until they are automatic again', (stage) => {
  const body = Object.assign(stage.floating(v(), box()), {
    automaticCenterOfMass: false,
    automaticInertiaTensor: false,
    centerOfMass: v(1, 0, 0),
    inertiaTensor: v(0, 2, 2),
    mass: 6,
  });
  body.applyTorque(v(100, 120 * Math.PI, 0));
  stage.run(60);
  near(body.angularVelocity, v(0, Math.PI / DEGREE, 0), 0.1, 'with an infinite moment about X, its spin');
  near(at(body), v(2, 0, 0), 0.05, 'after half a turn about its centre, its origin');
  near(body.inertiaTensor, v(0, 2, 2), 0);
  body.automaticInertiaTensor = true;
  near(body.centerOfMass, v(1, 0, 0), 0);
  body.automaticCenterOfMass = true;
  near(body.centerOfMass, v(), 1e-6);
  near(body.inertiaTensor, v(1, 1, 1), 1e-4);
  throws(() => (body.mass = -1), /mass is -1/);
});
