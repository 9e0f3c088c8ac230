import { CollisionDetectionMode, Layer } from '@galacean/engine';
import { near, ok, onBoth, onFull, onLite, same, throws } from '../page/cases.js';
import { at, ball, box, form, FORM_NAMES, pairs, trigger, v, watch } from '../page/stage.js';

onBoth('both sides hear of enter, stay and exit, in the right steps', (stage) => {
  const orders = ['zone first', 'mover first', 'the mover is the trigger'];
  stage.sweep(pairs(pairs(FORM_NAMES, FORM_NAMES), orders), (stage, [[a, b], order]) => {
    const early = order === 'mover first' ? form(b) : undefined;
    const [zoneShape, moverShape] = [form(a), early ?? form(b)];
    trigger(order === 'the mover is the trigger' ? moverShape : zoneShape);
    const [zone, mover] = [
      watch(stage.fixed(v(), zoneShape)),
      watch(stage.kinematic(v(5, 0, 0), moverShape)),
    ];
    zone.onTrigger = (_, other) => ok(other === moverShape, 'the zone hears of another shape');
    mover.onTrigger = (_, other) => ok(other === zoneShape, 'the mover hears of another shape');
    const path = [
      [1.02, []],
      [0.98, ['enter']],
      [0, ['stay']],
      [0, ['stay']],
      [-0.98, ['stay']],
      [-1.02, ['exit']],
      [-2, []],
    ] as const;
    for (const [x, expected] of path) {
      mover.entity.transform.position.x = x;
      stage.run();
      same([zone.take(), mover.take()], [expected, expected], `at ${x}, what they heard`);
    }
  });
});

onLite("a game for Galacean's own lite backend keeps working", (stage) => {
  const [player, wall, other] = [
    stage.body(v(3, 1, 0), ball()),
    stage.fixed(v(0, 1, 0), box()),
    stage.body(v(-3, 1, 0), box()),
  ];
  const [heard, wallHeard] = [watch(player), watch(wall)];
  stage.fixed(v(0, 0.5, 0), trigger(box(0.2)));
  stage.run(30);
  near(at(player), v(3, 1, 0), 0, 'with no gravity, its place');
  for (const x of [0.9, 0.9, -2.5, -2.5, -5]) stage.run(1, () => (player.entity.transform.position.x = x));
  same(heard.take(), ['enter', 'stay', 'exit', 'enter', 'stay', 'exit']);
  same(wallHeard.take(), ['enter', 'stay', 'exit']);
  near(at(other), v(-3, 1, 0), 0);
});

onFull('a body falls through a trigger, and keeps its stays while it sleeps in one', (stage) => {
  stage.floor();
  const [upper, lower] = [
    watch(stage.fixed(v(0, 4, 0), trigger(box()))),
    watch(stage.fixed(v(), trigger(box()))),
  ];
  const body = stage.body(v(0, 6, 0), ball());
  stage.run(180);
  // It overlaps from 1 m to 3 m of its fall.
  near(upper.log.length, 60 * (Math.sqrt(6 / 9.81) - Math.sqrt(2 / 9.81)) + 1, 1.5);
  same([upper.log[0], upper.log.at(-1), body.isSleeping()], ['enter', 'exit', true]);
  lower.take();
  stage.run(2);
  same(lower.take(), ['stay', 'stay']);
});

onBoth('an edit that keeps the overlap raises nothing, and one that ends it an exit', (stage) => {
  const shape = trigger(box(2));
  const [zone, mover] = [stage.fixed(v(), shape), stage.kinematic(v(1, 0, 0), ball())];
  const heard = watch(mover);
  const edits: [() => unknown, string[]][] = [
    [() => 0, ['enter']],
    [() => shape.size.set(3, 3, 3), ['stay']],
    [() => zone.entity.transform.setScale(2, 2, 2), ['stay']],
    [() => (shape.material.bounciness = 1), ['stay']],
    [() => zone.entity.transform.setScale(0, 0, 0), ['exit']],
    [() => zone.entity.transform.setScale(1, 1, 1), ['enter']],
    [() => (zone.entity.isActive = false), ['exit']],
    [() => (zone.entity.isActive = true), ['enter']],
    [() => (zone.enabled = false), ['exit']],
    [() => (zone.enabled = true), ['enter']],
    [() => zone.removeShape(shape), []],
    [() => zone.addShape(shape), ['enter']],
    [() => zone.entity.destroy(), []],
    [() => 0, []],
  ];
  edits.forEach(([edit, expected], index) => {
    stage.run(1, edit);
    same(heard.take(), expected, `after edit ${index}, what it heard`);
  });
});

onBoth('the layer matrix holds in every scene, old or new', (stage) => {
  const { physics } = stage;
  stage.sweep(
    [
      [Layer.Layer1, Layer.Layer2],
      [Layer.Layer31, Layer.Layer0],
      [Layer.Layer9, Layer.Layer9],
    ] as const,
    (older, [a, b]) => {
      physics.setColliderLayerCollision(a, b, false);
      const heard = [older, older.another()].map((stage) => {
        stage.fixed(v(), trigger(box())).collisionLayer = a;
        return watch(Object.assign(stage.kinematic(v(), ball()), { collisionLayer: b }));
      });
      older.run();
      const whileApart = [physics.getColliderLayerCollision(b, a), ...heard.map((it) => it.take())];
      physics.setColliderLayerCollision(b, a, true);
      older.run();
      same(whileApart, [false, [], []]);
      same(
        [physics.getColliderLayerCollision(a, b), ...heard.map((it) => it.take())],
        [true, ['enter'], ['enter']],
      );
    },
  );
  throws(() => physics.setColliderLayerCollision(Layer.Layer1, Layer.Everything, false), /collision layer/);
});

onBoth('a continuous collider sets off a thin trigger that it moves across', (stage) => {
  stage.sweep([CollisionDetectionMode.Discrete, CollisionDetectionMode.Continuous], (stage, mode) => {
    const heard = watch(stage.fixed(v(), trigger(box(0.05, 2, 2))));
    const mover = Object.assign(stage.kinematic(v(-3, 0, 0), ball(0.1)), { collisionDetectionMode: mode });
    stage.run(1, () => mover.move(v(3, 0, 0)));
    stage.run();
    same(heard.take(), mode === CollisionDetectionMode.Discrete ? [] : ['enter', 'exit']);
  });
});
