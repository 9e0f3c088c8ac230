import { CharacterController, DynamicCollider, type Entity } from '@galacean/engine';
import { near, ok, onBoth, onFull, same, throws } from '../page/cases.js';
import { at, ball, box, capsule, G, pairs, STEP, trigger, v, watch } from '../page/stage.js';

const REMOVALS: Record<string, (entity: Entity) => void> = {
  destroy: (entity) => entity.destroy(),
  deactivate: (entity) => (entity.isActive = false),
  detach: (entity) => entity.parent.removeChild(entity),
};

onBoth('a coin that two players reach at once is collected once', (stage) => {
  const ways = pairs(Object.keys(REMOVALS), ['by a player', 'by itself']);
  stage.sweep(pairs(ways, [0, 1, 2]), (stage, [[removal, who], place]) => {
    const shapes = [ball(), ball(), ball()];
    const coin = stage.fixed(v(), trigger(shapes.splice(place, 1)[0] ?? ball()));
    const players = shapes.map((shape, index) => stage.kinematic(v(1.6 * index - 0.8, 0, 0), shape));
    let collected = 0;
    for (const witness of who === 'by itself' ? [watch(coin)] : players.map(watch)) {
      witness.onTrigger = (phase) => {
        if (phase !== 'enter') return;
        collected++;
        REMOVALS[removal]?.(coin.entity);
      };
    }
    stage.run(3);
    same(collected, 1);
    same(stage.reach(v(0, 5, 0), v(0, -1, 0)) === Infinity, true);
  });
});

onFull('a bullet is removed where it hits, and its contacts can still be read', (stage) => {
  stage.sweep(pairs(Object.keys(REMOVALS), [true, false]), (stage, [removal, isOlder]) => {
    const older = isOlder ? ball(0.1) : undefined;
    const wall = watch(stage.fixed(v(), box()));
    const bullet = stage.floating(v(2, 0, 0), older ?? ball(0.1));
    bullet.linearVelocity = v(-10, 0, 0);
    const counts: number[] = [];
    wall.onCollision = (phase, collision) => phase === 'hit' && counts.push(collision.contactCount);
    watch(bullet).onCollision = () => REMOVALS[removal]?.(bullet.entity);
    stage.run(30);
    same(counts, [1]);
    same(wall.log, removal === 'destroy' ? ['hit'] : ['hit', 'part']);
  });
});

onBoth('a callback moves a collider of any kind, and that lasts', (stage) => {
  stage.sweep(
    pairs(['body', 'kinematic', 'character'], ['position', 'worldPosition'] as const),
    (stage, [kind, field]) => {
      stage.physics.gravity = v();
      stage.root.transform.setRotation(0, 30, 0);
      const mover =
        kind === 'character'
          ? stage.add(CharacterController, v(), capsule())
          : Object.assign(stage.body(v(), ball()), { isKinematic: kind === 'kinematic' });
      const heard = watch(stage.fixed(v(), trigger(box())));
      heard.onTrigger = (phase) => {
        if (phase !== 'enter') return;
        mover.entity.transform[field] = v(0, 20, 0);
        mover.entity.transform.setWorldRotation(0, 70, 0);
      };
      stage.run(3);
      near(at(mover), v(0, 20, 0), 1e-4);
      near(mover.entity.transform.worldRotation, v(0, 70, 0), 1e-2);
      near(stage.reach(v(5, 20, 0), v(-1, 0, 0)), 4.5, 1e-3);
      same(heard.log, ['enter', 'exit']);
    },
  );
});

onBoth('a callback clones a collider, which appears where it is put', (stage) => {
  const prefab = stage.kinematic(v(0, -9, 0), box(2)).entity;
  const clones: Entity[] = [];
  stage.kinematic(v(), ball());
  watch(stage.fixed(v(), trigger(box()))).onTrigger = () => {
    const clone = prefab.clone();
    stage.root.addChild(clone);
    clone.transform.setPosition(10 * clones.push(clone), 0, 0);
  };
  stage.run(3);
  same(
    clones.map((clone) => clone.transform.position.x),
    [10, 20, 30],
  );
  for (const x of [10, 20, 30]) near(stage.reach(v(x, 5, 0), v(0, -1, 0)), 4, 1e-3);
});

onBoth('a callback destroys the scene, in a frame of several steps', (stage) => {
  const [doomed, heard] = [stage.another(), new Array<string>()];
  doomed.kinematic(v(), ball());
  for (const x of [-0.5, 0.5]) {
    watch(doomed.fixed(v(x, 0, 0), trigger(box()))).onTrigger = (phase) => {
      heard.push(phase);
      doomed.scene.destroy();
    };
  }
  stage.run(2, undefined, 3.5 * STEP);
  same(heard, ['enter']);
});

onBoth("a script's error comes out, after the others have been told", (stage) => {
  stage.kinematic(v(), ball());
  const [faulty, sound] = [watch(stage.fixed(v(), trigger(box()))), watch(stage.fixed(v(), trigger(box())))];
  faulty.onTrigger = (phase) => {
    if (phase === 'enter') throw new TypeError('a fault of the game');
  };
  throws(() => stage.run(), /a fault of the game/);
  stage.run();
  same(
    [faulty.log, sound.log],
    [
      ['enter', 'stay'],
      ['enter', 'stay'],
    ],
  );
});

onFull("a body's child falls on its own if it is simulated, and rides along if it is kinematic", (stage) => {
  stage.sweep([false, true], (stage, isKinematic) => {
    const parent = stage.root.createChild();
    const child = Object.assign(parent.createChild().addComponent(DynamicCollider), { isKinematic });
    child.entity.transform.setPosition(3, 0, 0);
    child.addShape(ball());
    const carrier = parent.addComponent(DynamicCollider);
    carrier.addShape(ball());
    carrier.linearVelocity = v(0, G / 2, 2);
    stage.run(60);
    near(at(carrier), v(0, 0, 2), 0.03);
    near(at(child), isKinematic ? v(3, 0, 2) : v(3, -G / 2, 0), 0.03);
    ok(
      stage.ray(
        at(child)
          .clone()
          .add(v(1, 0, 0)),
        v(-1, 0, 0),
      )?.entity === child.entity,
      'it is elsewhere',
    );
  });
});
