import { type ColliderShape, HitResult, Layer, Quaternion, Ray } from '@galacean/engine';
import { near, ok, onBoth, same, throws } from '../page/cases.js';
import { ball, box, form, FORM_NAMES, pairs, trigger, turned, v } from '../page/stage.js';

const [LEFT, UPRIGHT, ALL] = [v(-1, 0, 0), new Quaternion(), Layer.Everything];
const ids = (shapes: ColliderShape[]) => shapes.map((shape) => shape.id).sort((a, b) => a - b);

onBoth('rays and casts stop where geometry says, on every kind of collider', (stage) => {
  stage.sweep(pairs(FORM_NAMES, ['fixed', 'kinematic', 'trigger']), (stage, [name, kind]) => {
    const shape = Object.assign(form(name), { isTrigger: kind === 'trigger' });
    const { entity } = kind === 'kinematic' ? stage.kinematic(v(), shape) : stage.fixed(v(), shape);
    stage.fixed(v(-3, 0, 0), box());
    const [{ physics }, hit, from] = [stage, new HitResult(), v(10, 0, 0)];
    const [diamond, lying] = [turned(v(0, 0, 1), 45), turned(v(0, 0, 1), 90)];
    const casts: [(distance: number) => boolean, number][] = [
      [(far) => physics.raycast(new Ray(from, LEFT), far, hit), 0],
      [(far) => physics.sphereCast(from, 0.3, LEFT, far, hit), 0.3],
      [(far) => physics.boxCast(from, v(0.2, 0.1, 0.1), LEFT, far, hit), 0.2],
      [(far) => physics.boxCast(from, v(0.2, 0.2, 0.1), LEFT, diamond, far, ALL, hit), 0.2 * Math.SQRT2],
      [(far) => physics.capsuleCast(from, 0.25, 2, LEFT, far, hit), 0.25],
      [(far) => physics.capsuleCast(from, 0.25, 2, LEFT, lying, far, ALL, hit), 1.25],
    ];
    for (const [cast, reach] of casts) {
      ok(!cast(9.49 - reach) && (hit.entity as unknown) === null, 'it hits beyond its distance');
      ok(cast(Number.MAX_VALUE) && hit.entity === entity && hit.shape === shape, 'it misses');
      near(hit.distance, 9.5 - reach, 2e-3, 'the distance');
      near(hit.point.x, 0.5, 2e-3, 'the point');
      near(hit.normal, v(1, 0, 0), 0.02, 'the normal');
    }
    ok(physics.raycast(new Ray(from, LEFT)) && !physics.sphereCast(from, 1, v(1, 0, 0)), 'without a result');
  });
});

onBoth("a query's mask goes by the entity's layer", (stage) => {
  const layers = [Layer.Layer0, Layer.Layer5, Layer.Layer31];
  const shapes = layers.map((layer, index) => {
    const shape = ball();
    stage.kinematic(v(-2 * index, 0, 0), shape).entity.layer = layer;
    return shape;
  });
  const [{ physics }, hit] = [stage, new HitResult()];
  layers.forEach((layer, index) => {
    physics.raycast(new Ray(v(5, 0, 0), LEFT), 100, layer, hit);
    near(hit.distance, 4.5 + 2 * index, 1e-3);
    physics.sphereCast(v(5, 0, 0), 1, LEFT, 100, layer, hit);
    near(hit.distance, 3.5 + 2 * index, 2e-3);
    same(ids(physics.overlapSphereAll(v(), 20, layer)), [shapes[index]?.id]);
  });
  ok(!physics.raycast(new Ray(v(5, 0, 0), LEFT), 100, Layer.Layer7), 'it hits another layer');
});

onBoth('overlaps find what brute force finds', (stage) => {
  const grid = pairs([-3, -2, -1, 0, 1, 2, 3], [-3, -2, -1, 0, 1, 2, 3]).map(([x, y], index) => {
    const shape = index % 3 ? ball(0.1) : trigger(ball(0.1));
    if (index % 2) stage.fixed(v(x, y, 0), shape);
    else stage.kinematic(v(x, y, 0), shape);
    return { x, y, shape };
  });
  const within = (gap: (x: number, y: number) => number) =>
    ids(grid.filter(({ x, y }) => gap(x, y) < 0.1).map(({ shape }) => shape));
  const beyond = (value: number, half: number) => Math.max(Math.abs(value) - half, 0);
  const { physics } = stage;
  same(
    ids(physics.overlapSphereAll(v(0.5, 0, 0), 2)),
    within((x, y) => Math.hypot(x - 0.5, y) - 2),
  );
  same(
    ids(physics.overlapBoxAll(v(), v(2.5, 0.5, 1), UPRIGHT)),
    within((x, y) => Math.hypot(beyond(x, 2.5), beyond(y, 0.5))),
  );
  for (const degrees of [0, 35, 90]) {
    const [rotation, c, s] = [
      turned(v(0, 0, 1), degrees),
      Math.cos((degrees * Math.PI) / 180),
      Math.sin((degrees * Math.PI) / 180),
    ];
    same(
      ids(physics.overlapBoxAll(v(), v(0.5, 2.5, 1), rotation)),
      within((x, y) => Math.hypot(beyond(c * x + s * y, 0.5), beyond(c * y - s * x, 2.5))),
    );
    same(
      ids(physics.overlapCapsuleAll(v(), 0.6, 3, rotation)),
      within((x, y) => Math.hypot(c * x + s * y, beyond(c * y - s * x, 1.5)) - 0.6),
    );
  }
});

onBoth('a ray from inside hits at once, and one without a direction is refused', (stage) => {
  stage.fixed(v(), box(4));
  same(stage.reach(v(), LEFT), 0);
  throws(() => stage.ray(v(), v()), /direction/);
});
