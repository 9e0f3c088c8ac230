import {
  ColliderShapeUpAxis,
  DynamicCollider,
  PlaneColliderShape,
  StaticCollider,
  Vector3,
} from '@galacean/engine';
import { near, ok, onBoth, same, throws, warnings } from '../page/cases.js';
import { at, AXES, ball, box, capsule, pairs, type Stage, times, v } from '../page/stage.js';

const SCALES = [v(1, 1, 1), v(2, 3, 0.5), v(-2, 1, 4), v(0.1, 0.1, 0.1)];

/** How far the only shape of a scene reaches from `center` along each axis. */
function extents(stage: Stage, center = v()): Vector3 {
  const [x, y, z] = AXES.map((axis) => 50 - stage.reach(times(axis, 50).add(center), times(axis, -1)));
  return v(x, y, z);
}

onBoth('shapes follow scale and offset, in any order of edits', (stage) => {
  const orders = ['scale first', 'scale last', 'shape last', 'by the parent'];
  stage.sweep(pairs(pairs(SCALES, orders), ['box', 'ball', 'capsule']), (stage, [[scale, order], name]) => {
    const [x, y, z] = [Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z)];
    const [most, across] = [Math.max(x, y, z), Math.max(x, z)];
    const [shape, expected] =
      name === 'box'
        ? [box(1, 2, 3), v(0.5 * x, y, 1.5 * z)]
        : name === 'ball'
          ? [ball(0.7), v(0.7 * most, 0.7 * most, 0.7 * most)]
          : [capsule(0.4, 2), v(0.4 * across, y + 0.4 * across, 0.4 * across)];
    const collider = stage.fixed(v(), order === 'shape last' ? ball() : shape);
    if (order === 'scale last') stage.run();
    (order === 'by the parent' ? stage.root : collider.entity).transform.scale = scale;
    stage.run();
    collider.clearShapes();
    collider.addShape(shape);
    shape.position.set(1, -2, 0.5);
    const center = Vector3.prototype.multiply.call(v(1, -2, 0.5), collider.entity.transform.lossyWorldScale);
    near(extents(stage, center), expected, 2e-3);
  });
});

onBoth('a capsule lies along its up axis, and is scaled along that', (stage) => {
  const cases = [
    [ColliderShapeUpAxis.X, v(2 + 2, 2, 2)],
    [ColliderShapeUpAxis.Y, v(2, 3 + 2, 2)],
    [ColliderShapeUpAxis.Z, v(1.5, 1.5, 4 + 1.5)],
  ] as const;
  stage.sweep(cases, (stage, [upAxis, expected]) => {
    stage.fixed(v(), Object.assign(capsule(0.5, 2), { upAxis })).entity.transform.setScale(2, 3, 4);
    stage.run();
    near(extents(stage), expected, 2e-3);
  });
});

onBoth("a shape's rotation is in degrees, in the order of a transform's", (stage) => {
  const rotations = [v(90, 0, 0), v(0, 30, 0), v(20, 50, -70), v(-130, 200, 45)];
  stage.sweep(pairs(rotations, [StaticCollider, DynamicCollider]), (stage, [rotation, type]) => {
    const collider = stage.add(
      type,
      v(1, 2, 3),
      Object.assign(box(1, 2, 3), { rotation, position: v(1, 0, 0) }),
    );
    if (collider instanceof DynamicCollider) collider.isKinematic = true;
    collider.entity.transform.setRotation(10, 20, 30);
    const { transform } = collider.entity.createChild();
    transform.setPosition(1, 0, 0);
    transform.rotation = rotation;
    stage.run();
    for (const [way, half] of [
      [transform.worldRight, 0.5],
      [transform.worldUp, 1],
      [transform.worldForward, 1.5],
    ] as const) {
      const hit = stage.ray(times(way, 5).add(transform.worldPosition), times(way, -1));
      near(hit?.distance ?? NaN, 5 - half, 1e-3);
      near(hit?.normal ?? v(), way, 1e-3);
    }
  });
});

onBoth('a plane faces up, and moves and turns', (stage) => {
  const plane = new PlaneColliderShape();
  stage.fixed(v(0, 1, 0), plane);
  near(stage.reach(v(300, 5, -70), v(0, -1, 0)), 4, 1e-3);
  plane.rotation.z = -90;
  plane.position.x = 2;
  near(stage.reach(v(10, 50, 0), v(-1, 0, 0)), 8, 1e-3);
});

onBoth('a resize acts at once, and a flat box is still hit', (stage) => {
  const [slab, round] = [box(), capsule()];
  stage.fixed(v(), slab);
  stage.fixed(v(10, 0, 0), round);
  slab.size.set(4, 0, 4);
  near(stage.reach(v(1.9, 5, 0), v(0, -1, 0)), 5, 1e-3);
  Object.assign(round, { radius: 2, height: 0 });
  near(stage.reach(v(10, 5, 0), v(0, -1, 0)), 3, 1e-3);
});

onBoth('getClosestPoint looks at its own shape alone', (stage) => {
  const [cube, round, point] = [box(2), capsule(0.5, 2), v()];
  stage.fixed(v(), cube).entity.transform.setScale(1, 2, 1);
  stage.kinematic(v(5, 0, 0), round);
  stage.run();
  near(cube.getClosestPoint(v(4, 6, 0), point), 5, 1e-3);
  near(point, v(1, 2, 0), 1e-3);
  near(round.getClosestPoint(v(0, 0.5, 0), point), 4.5, 1e-3);
  near(point, v(4.5, 0.5, 0), 1e-3);
  same(cube.getClosestPoint(v(0.2, 0.3, 0), point), 0);
  near(point, v(0.2, 0.3, 0), 0);
});

onBoth('a bad value is named and refused, in a scene or not', (stage) => {
  stage.sweep([true, false], (stage, isActive) => {
    const shape = box(2);
    const { entity } = stage.kinematic(v(), shape);
    entity.isActive = isActive;
    throws(() => shape.size.set(1, NaN, 1), /size\.y is NaN/);
    throws(() => shape.position.set(Infinity, 0, 0), /position\.x is Infinity/);
    throws(() => (shape.material.staticFriction = -1), /staticFriction is -1/);
    throws(() => (ball().radius = NaN), /radius is NaN/);
    entity.isActive = true;
    stage.run();
    near(extents(stage), v(1, 1, 1), 1e-3);
  });
});

onBoth('a transform that is not a number is warned of, and frames go on', (stage) => {
  const [wall, mover] = [stage.fixed(v(), box(2)), stage.kinematic(v(9, 0, 0), ball())];
  stage.run();
  wall.entity.transform.position.x = NaN;
  const said = warnings(() => stage.run(3, () => mover.entity.transform.translate(1, 0, 0)));
  ok(said.length === 1 && /does not follow its entity.*NaN/.test(said.join()), said.join());
  near(stage.reach(v(0, 5, 0), v(0, -1, 0)), 4, 1e-3);
  near(at(mover), v(12, 0, 0), 1e-5);
});
