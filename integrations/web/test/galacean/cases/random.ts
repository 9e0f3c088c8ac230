// Seeded games that edit two scenes at random, also from callbacks.

import {
  CharacterController,
  Collider,
  DynamicCollider,
  type Entity,
  Rand,
  SpringJoint,
  type SphereColliderShape,
  StaticCollider,
  Vector3,
} from '@galacean/engine';
import { ok, onBoth, same } from '../page/cases.js';
import { at, ball, type Stage, trigger, v, Witness } from '../page/stage.js';

const TYPES = [StaticCollider, DynamicCollider, DynamicCollider, CharacterController];
const SEEDS = Array.from({ length: 12 }, (_, index) => index + 1);

const sphereOf = (collider: Collider) => collider.shapes[0] as SphereColliderShape;

class Game {
  readonly #rand: Rand;
  readonly #stages: Stage[];
  #colliders: Collider[] = [];
  isQuiet = false;
  /** The pairs that scripts have heard of, as "own other". */
  readonly heard: string[] = [];

  constructor(stage: Stage, seed: number) {
    this.#rand = new Rand(seed, 0x5bd1e995);
    this.#stages = [stage, stage.another()];
    for (const { physics } of this.#stages) physics.gravity = v();
  }

  #pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.#rand.random() * items.length) % items.length] as T;
  }

  #point(): Vector3 {
    return v(4 * this.#rand.random(), 4 * this.#rand.random(), 0);
  }

  #adopt(entity: Entity): void {
    const collider = entity.getComponent(Collider) as Collider;
    this.#colliders.push(collider);
    (entity.getComponent(Witness) ?? entity.addComponent(Witness)).onTrigger = (phase, other) => {
      if (this.isQuiet) this.heard.push(`${phase} ${collider.shapes[0]?.id ?? ''} ${other.id}`);
      else if (this.#rand.random() < 0.05) this.edit();
    };
  }

  edit(): void {
    this.#colliders = this.#colliders.filter(({ destroyed }) => !destroyed);
    if (this.#colliders.length < 16) {
      const type = this.#pick(TYPES);
      const shape = type === CharacterController ? ball() : trigger(ball());
      this.#adopt(this.#pick(this.#stages).add<Collider>(type, this.#point(), shape).entity);
    }
    const [collider, other] = [this.#pick(this.#colliders), this.#pick(this.#colliders)];
    const { entity } = collider;
    const shape = sphereOf(collider);
    this.#pick<() => unknown>([
      () => (entity.transform.position = this.#point()),
      () => (entity.isActive = !entity.isActive),
      () => (collider.enabled = !collider.enabled),
      () => (entity.isActive = collider.enabled = true),
      () => entity.destroy(),
      () => this.#pick(this.#stages).root.addChild(entity),
      () => (shape.radius = 0.2 + this.#rand.random()),
      () => {
        collider.removeShape(shape);
        collider.addShape(shape);
      },
      () => {
        const clone = entity.clone();
        clone.transform.position = this.#point();
        this.#pick(this.#stages).root.addChild(clone);
        this.#adopt(clone);
      },
      () => collider instanceof CharacterController && collider.move(v(0.3, 0.1, 0), 0, 0),
      () => collider instanceof DynamicCollider && (collider.isKinematic = !collider.isKinematic),
      () => collider instanceof DynamicCollider && collider.isKinematic && collider.move(this.#point()),
      () => {
        if (!(collider instanceof DynamicCollider) || other === collider || entity.getComponent(SpringJoint))
          return;
        entity.addComponent(SpringJoint).connectedCollider = other;
      },
    ])();
  }

  /** The stays that the spheres call for, apart from the pairs that are too close to call. */
  expected(): { sure: string[]; unsure: string[] } {
    const live = this.#colliders.filter((it) => !it.destroyed && it.enabled && it.entity.isActive);
    const [sure, unsure] = [new Array<string>(), new Array<string>()];
    for (const a of live) {
      for (const b of live) {
        const areAlike = [StaticCollider, CharacterController].some(
          (type) => a instanceof type && b instanceof type,
        );
        if (a === b || a.scene !== b.scene || areAlike) continue;
        const [own, other] = [sphereOf(a), sphereOf(b)];
        const gap = Vector3.distance(at(a), at(b)) - own.radius - other.radius;
        if (gap < 0.002) (gap < -0.002 ? sure : unsure).push(`stay ${own.id} ${other.id}`);
      }
    }
    return { sure, unsure };
  }
}

onBoth('after random edits, scripts hear of just the spheres that overlap', (stage) => {
  let total = 0;
  stage.sweep(SEEDS, (stage, seed) => {
    const game = new Game(stage, seed);
    for (let round = 0; round < 10; round++) {
      game.isQuiet = false;
      stage.run(20, () => game.edit());
      game.isQuiet = true;
      stage.run(3, () => (game.heard.length = 0));
      const { sure, unsure } = game.expected();
      same(
        game.heard.filter((it) => !unsure.includes(it)).sort(),
        sure.sort(),
        `in round ${round}, what they heard`,
      );
      total += sure.length;
    }
  });
  ok(total > 500, `only ${total} pairs overlapped`);
});
