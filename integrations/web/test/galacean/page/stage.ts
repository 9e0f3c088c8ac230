// Builds scenes as a game does, through Galacean's public classes alone.

import {
  BoxColliderShape,
  CapsuleColliderShape,
  type Collider,
  type ColliderShape,
  type Collision,
  DynamicCollider,
  type Engine,
  type Entity,
  HitResult,
  PlaneColliderShape,
  Quaternion,
  Ray,
  Scene,
  Script,
  SphereColliderShape,
  StaticCollider,
  Vector3,
} from '@galacean/engine';
import type { Module } from './cases.js';

export const [G, STEP, DEGREE] = [9.81, 1 / 60, Math.PI / 180];

export const v = (x = 0, y = 0, z = 0) => new Vector3(x, y, z);
export const turned = (axis: Vector3, degrees: number) =>
  new Quaternion().rotationAxisAngle(axis, degrees * DEGREE);
export const at = (collider: Collider) => collider.entity.transform.worldPosition;

export const box = (x = 1, y = x, z = x) => Object.assign(new BoxColliderShape(), { size: v(x, y, z) });
export const ball = (radius = 0.5) => Object.assign(new SphereColliderShape(), { radius });
export const capsule = (radius = 0.5, height = 1) =>
  Object.assign(new CapsuleColliderShape(), { radius, height });
export const trigger = <T extends ColliderShape>(shape: T) => Object.assign(shape, { isTrigger: true });

/** Shapes that reach half a metre from their centres along X and Y. */
export const FORMS: Record<string, () => ColliderShape> = {
  box: () => box(),
  ball: () => ball(),
  capsule: () => Object.assign(capsule(0.5, 0.6), { rotation: v(90, 0, 0) }),
};

/** A script that notes its physics callbacks, and passes them on. */
export class Witness extends Script {
  readonly log: string[] = [];
  onTrigger?: (phase: string, other: ColliderShape) => void;
  onCollision?: (phase: string, collision: Collision) => void;

  /** What it has heard since the last call. */
  take(): string[] {
    return this.log.splice(0);
  }

  override onTriggerEnter(other: ColliderShape): void {
    this.hear('enter', other);
  }
  override onTriggerStay(other: ColliderShape): void {
    this.hear('stay', other);
  }
  override onTriggerExit(other: ColliderShape): void {
    this.hear('exit', other);
  }
  override onCollisionEnter(collision: Collision): void {
    this.feel('hit', collision);
  }
  override onCollisionStay(collision: Collision): void {
    this.feel('touch', collision);
  }
  override onCollisionExit(collision: Collision): void {
    this.feel('part', collision);
  }

  private hear(phase: string, other: ColliderShape): void {
    this.log.push(phase);
    this.onTrigger?.(phase, other);
  }

  private feel(phase: string, collision: Collision): void {
    this.log.push(phase);
    this.onCollision?.(phase, collision);
  }
}

export const watch = (collider: Collider) => collider.entity.addComponent(Witness);

/** A scene of a running engine. */
export class Stage {
  readonly scene: Scene;
  readonly root: Entity;
  readonly #others: Stage[] = [];

  constructor(
    readonly engine: Engine,
    readonly module: Module,
  ) {
    this.scene = new Scene(engine);
    engine.sceneManager.addScene(this.scene);
    this.root = this.scene.createRootEntity();
  }

  get physics() {
    return this.scene.physics;
  }

  /** One more scene, which runs beside this one. */
  another(): Stage {
    const stage = new Stage(this.engine, this.module);
    this.#others.push(stage);
    return stage;
  }

  /** Runs `act` for each value in a scene of its own, and names the value if that fails. */
  sweep<T>(values: readonly T[], act: (stage: Stage, value: T) => void): void {
    for (const value of values) {
      const stage = this.another();
      try {
        act(stage, value);
      } catch (error) {
        throw new Error(`with ${JSON.stringify(value)}: ${String(error)}`, { cause: error });
      }
      stage.destroy();
    }
  }

  destroy(): void {
    for (const other of this.#others) other.destroy();
    this.scene.destroy();
  }

  /** Runs whole frames of the engine, with `before` ahead of each. */
  run(frames = 1, before?: () => void, length = STEP): void {
    this.engine.time.maximumDeltaTime = length;
    for (let frame = 0; frame < frames; frame++) {
      before?.();
      this.engine.update();
    }
  }

  add<T extends Collider>(type: new (entity: Entity) => T, position: Vector3, ...shapes: ColliderShape[]): T {
    const entity = this.root.createChild();
    entity.transform.position = position;
    const collider = entity.addComponent<new (entity: Entity) => Collider>(type) as T;
    for (const shape of shapes) collider.addShape(shape);
    return collider;
  }

  fixed(position: Vector3, ...shapes: ColliderShape[]): StaticCollider {
    return this.add(StaticCollider, position, ...shapes);
  }

  /** A `DynamicCollider` as Galacean makes it. */
  body(position: Vector3, ...shapes: ColliderShape[]): DynamicCollider {
    return this.add(DynamicCollider, position, ...shapes);
  }

  /** One that keeps its velocity and spin. */
  floating(position: Vector3, ...shapes: ColliderShape[]): DynamicCollider {
    return Object.assign(this.body(position, ...shapes), {
      useGravity: false,
      angularDamping: 0,
      sleepThreshold: 0,
    });
  }

  kinematic(position: Vector3, ...shapes: ColliderShape[]): DynamicCollider {
    return Object.assign(this.body(position, ...shapes), { isKinematic: true });
  }

  floor(): StaticCollider {
    return this.fixed(v(), new PlaneColliderShape());
  }

  ray(origin: Vector3, direction: Vector3): HitResult | null {
    const hit = new HitResult();
    return this.physics.raycast(new Ray(origin, direction), hit) ? hit : null;
  }

  /** How far a ray gets. */
  reach(origin: Vector3, direction: Vector3): number {
    return this.ray(origin, direction)?.distance ?? Infinity;
  }
}

/** Every choice of one value from each list. */
export function pairs<A, B>(first: readonly A[], second: readonly B[]): [A, B][] {
  return first.flatMap((a) => second.map((b): [A, B] => [a, b]));
}

export const FORM_NAMES = Object.keys(FORMS);
export const form = (name: string) => FORMS[name]?.() ?? box();
export const AXES = [v(1, 0, 0), v(0, 1, 0), v(0, 0, 1)] as const;
export const times = (vector: Vector3, factor: number) => vector.clone().scale(factor);
