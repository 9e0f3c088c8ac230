import {
  CharacterController,
  type ColliderShape,
  ControllerCollisionFlag as Flag,
  ControllerNonWalkableMode as Mode,
  Layer,
  PlaneColliderShape,
  Vector3,
} from '@galacean/engine';
import { near, ok, onBoth, onFull, same, throws } from '../page/cases.js';
import {
  at,
  ball,
  box,
  capsule,
  DEGREE,
  pairs,
  type Stage,
  STEP,
  times,
  trigger,
  v,
  watch,
} from '../page/stage.js';

/** The default `contactOffset`. */
const GAP = 0.02;

/** Each with how far it reaches along the axes. */
const BUILDS = {
  capsule: [() => capsule(0.4, 1), v(0.4, 0.9, 0.4)],
  box: [() => box(0.6, 1.8, 1.2), v(0.3, 0.9, 0.6)],
  ball: [() => ball(0.9), v(0.9, 0.9, 0.9)],
} as const;
const NAMES = Object.keys(BUILDS) as (keyof typeof BUILDS)[];

const standing = (stage: Stage, shape: ColliderShape = capsule(0.4, 1)) =>
  stage.add(CharacterController, v(0, 0.9 + GAP, 0), shape);

/** Walks for some frames, pressed down as by gravity, and gives the flags of the last. */
function walk(stage: Stage, walker: CharacterController, velocity: Vector3, frames: number): number {
  let flags = 0;
  stage.run(
    frames,
    () => (flags = walker.move(times(velocity, STEP).add(times(walker.upDirection, -0.05)), 1e-4, STEP)),
  );
  return flags;
}

/** A slope that rises along X from x = 2. */
function ramp(stage: Stage, degrees: number): void {
  stage.floor();
  stage.fixed(v(2, 0, 0), Object.assign(new PlaneColliderShape(), { rotation: v(0, 0, degrees) }));
}

onBoth('a character stops at floor, walls and ceiling, and says which', (stage) => {
  stage.sweep(pairs(pairs(NAMES, [0.5, 1, 2]), [v(), v(0.5, 1, 0)]), (stage, [[name, scale], offset]) => {
    for (const side of [v(0, -6, 0), v(0, 6, 0), v(6, 0, 0), v(0, 0, 6)])
      stage.fixed(times(side, 2), box(14));
    const [shape, reach] = BUILDS[name];
    const walker = stage.add(CharacterController, v(), Object.assign(shape(), { position: offset }));
    walker.entity.transform.setScale(scale, scale, scale);
    stage.run();
    const limit = (axis: 'x' | 'y' | 'z', sign = 1) =>
      sign * (5 - reach[axis] * scale - GAP) - offset[axis] * scale;
    const moves = [
      [v(0.1, 0, 0), 0, 'x', 0.1],
      [v(0, 9, 0), Flag.Up, 'y', limit('y')],
      [v(0, -20, 0), Flag.Down, 'y', limit('y', -1)],
      [v(9, -0.1, 0), Flag.Sides | Flag.Down, 'x', limit('x')],
      [v(0, 1, 0), 0, 'y', limit('y', -1) + 1],
      [v(0, 0, 9), Flag.Sides, 'z', limit('z')],
    ] as const;
    for (const [way, flags, axis, expected] of moves) {
      same(walker.move(way, 0, STEP), flags, `along ${axis}, the flags`);
      near(at(walker)[axis], expected, 0.005, axis);
    }
  });
});

onBoth('a character slides along a wall, and does not move under minDist', (stage) => {
  stage.floor();
  stage.fixed(v(2, 0, 0), box(1, 9, 50));
  const walker = standing(stage);
  same(walk(stage, walker, v(3, 0, 2), 60), Flag.Sides | Flag.Down);
  near(at(walker), v(1.1 - GAP, 0.9 + GAP, 2), 0.01);
  same(walker.move(v(0, 0, 0.01), 0.02, STEP), 0);
  near(at(walker).z, 2, 0.005);
});

onBoth('a character climbs a step up to its stepOffset', (stage) => {
  stage.sweep(
    pairs(pairs(['capsule', 'box'] as const, [0.25, 0.5]), [-0.03, 0.06]),
    (stage, [[name, stepOffset], excess]) => {
      const height = stepOffset + excess;
      stage.floor();
      stage.fixed(v(7, height / 2, 0), box(10, height, 10));
      const walker = Object.assign(standing(stage, BUILDS[name][0]()), { stepOffset });
      walk(stage, walker, v(3, 0, 0), 90);
      same(at(walker).x > 2, excess < 0, 'whether it got up');
      near(at(walker).y, 0.9 + GAP + (excess < 0 ? height : 0), 0.01);
    },
  );
});

onBoth('a character climbs a slope up to its slopeLimit, in degrees', (stage) => {
  stage.sweep(
    pairs(pairs([20, 45, 60], [-5, 5]), [Mode.PreventClimbing, Mode.PreventClimbingAndForceSliding]),
    (stage, [[slopeLimit, excess], nonWalkableMode]) => {
      ramp(stage, slopeLimit + excess);
      const walker = Object.assign(standing(stage), { slopeLimit, nonWalkableMode });
      walk(stage, walker, v(3, 0, 0), 90);
      near(
        at(walker).x,
        excess < 0 ? 4.5 : 2 - (0.4 + GAP) * Math.tan(((slopeLimit + excess) * DEGREE) / 2),
        0.06,
      );
    },
  );
});

onBoth('on too steep a slope a character stands or slides, by its nonWalkableMode', (stage) => {
  stage.sweep(
    pairs([50, 70], [Mode.PreventClimbing, Mode.PreventClimbingAndForceSliding]),
    (stage, [degrees, nonWalkableMode]) => {
      ramp(stage, degrees);
      const walker = Object.assign(stage.add(CharacterController, v(3, 6, 0), capsule(0.4, 1)), {
        nonWalkableMode,
      });
      ok((walk(stage, walker, v(), 240) & Flag.Down) !== 0, 'it has not landed');
      if (nonWalkableMode === Mode.PreventClimbing) {
        near(
          at(walker),
          v(3, Math.tan(degrees * DEGREE) + 0.5 + (0.4 + GAP) / Math.cos(degrees * DEGREE), 0),
          0.02,
        );
        walk(stage, walker, v(1, 0, 0), 30);
        ok(at(walker).x < 3.01, 'it climbs');
        walk(stage, walker, v(-1, 0, 0), 120);
      }
      near(at(walker).y, 0.9 + GAP, 0.01);
    },
  );
});

onBoth('a character stands along its upDirection', (stage) => {
  stage.sweep([v(1, 0, 0), v(0, -1, 0), v(0, 0.6, 0.8)], (stage, upDirection) => {
    stage.fixed(times(upDirection, -50), ball(47));
    const walker = Object.assign(stage.add(CharacterController, v(), capsule(0.4, 1)), { upDirection });
    same(walk(stage, walker, v(), 60), Flag.Down);
    near(at(walker), times(upDirection, -3 + 0.9 + GAP), 0.01);
  });
});

onBoth('a character is resized about its centre, and keeps its contactOffset', (stage) => {
  stage.floor();
  const shape = capsule(0.4, 1);
  const walker = standing(stage, shape);
  Object.assign(shape, { height: 0.2, radius: 0.3, contactOffset: 0.1 });
  stage.run();
  near(at(walker).y, 0.9 + GAP, 1e-5);
  walk(stage, walker, v(), 30);
  near(at(walker).y, 0.5, 0.005);
  near(stage.reach(v(0, 5, 0), v(0, -1, 0)), 5 - 0.9, 0.005);
  walker.clearShapes();
  same(walker.move(v(1, 0, 0), 0, STEP), 0);
  walker.addShape(box(0.5));
  walk(stage, walker, v(), 30);
  near(at(walker), v(0, 0.25 + GAP, 0), 0.005);
  throws(() => stage.add(CharacterController, v(), new PlaneColliderShape()), /is a plane/);
});

onBoth('a character sets off triggers, and obeys the layer matrix', (stage) => {
  stage.floor();
  stage.fixed(v(4, 0, 0), box(1, 9, 9)).collisionLayer = Layer.Layer10;
  stage.physics.setColliderLayerCollision(Layer.Layer10, Layer.Layer11, false);
  const [zone, walker] = [watch(stage.fixed(v(2, 1, 0), trigger(box()))), standing(stage)];
  const heard = watch(walker);
  walk(stage, walker, v(6, 0, 0), 60);
  near(at(walker).x, 3.1 - GAP, 0.005);
  same([zone.log[0], zone.log.at(-1), zone.log], ['enter', 'exit', heard.log]);
  walker.collisionLayer = Layer.Layer11;
  walk(stage, walker, v(6, 0, 0), 30);
  near(at(walker).x, 6.1 - GAP, 0.01);
});

onBoth('a character is teleported by its transform, also just before a move', (stage) => {
  stage.floor();
  const walker = standing(stage);
  walk(stage, walker, v(1, 0, 0), 5);
  walker.entity.transform.setPosition(10, 5, 0);
  stage.run();
  near(stage.reach(v(10, 9, 0), v(0, -1, 0)), 3.1, 1e-3);
  walker.entity.transform.setPosition(-10, 5, 0);
  walker.move(v(0, 0, 1), 0, STEP);
  stage.run();
  near(at(walker), v(-10, 5, 1), 1e-4);
});

onBoth('a character rides a platform that moves, and is stopped by another character', (stage) => {
  const [lift, walker] = [stage.kinematic(v(0, -0.5, 0), box(9, 1, 9)), standing(stage)];
  stage.run(60, () => {
    walker.move(v(0, -0.05, 0), 0, STEP);
    walker.entity.transform.rotate(0, 1, 0);
    lift.move(
      at(lift)
        .clone()
        .add(v(STEP, STEP, 0)),
    );
  });
  near(at(walker), v(1, 1.9 + GAP, 0), 0.01);
  const other = stage.add(CharacterController, v(3, 1.9 + GAP, 0), box(1, 1.8, 1));
  same(walk(stage, walker, v(3, 0, 0), 60), Flag.Sides | Flag.Down);
  near(Vector3.distance(at(walker), at(other)), 0.9 + GAP, 0.01);
});

onFull('a character is a wall to a body, and is stopped by one', (stage) => {
  stage.floor();
  const walker = standing(stage);
  const [crate, shot] = [stage.body(v(3, 1, 0), box(2)), stage.floating(v(-3, 1, 0), ball(0.2))];
  shot.linearVelocity = v(10, 0, 0);
  const heard = watch(walker);
  walk(stage, walker, v(), 30);
  near(at(walker).x, 0, 1e-4);
  same(heard.log[0], 'hit');
  near(shot.linearVelocity.x, 0, 0.1);
  walk(stage, walker, v(3, 0, 0), 60);
  near(at(walker).x, 1.6 - GAP, 0.02);
  near(at(crate).x, 3, 0.02);
});
