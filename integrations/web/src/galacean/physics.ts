import type { Quaternion, Vector3 } from '@galacean/engine';
import type { Entry, PhysicsModule } from '../api.js';
import { PhysicsError } from '../error.js';
import * as check from './check.js';
import { Actor } from './colliders/actor.js';
import { CharacterController } from './colliders/character.js';
import { Collider } from './colliders/collider.js';
import { DynamicCollider } from './colliders/dynamic.js';
import type {
  ICharacterController,
  ICollider,
  IDynamicCollider,
  IStaticCollider,
} from './interfaces/colliders.js';
import type { IFixedJoint, IHingeJoint, ISpringJoint } from './interfaces/joints.js';
import type {
  ContactListener,
  IPhysics,
  IPhysicsManager,
  IPhysicsScene,
  LayerNumber,
  ShapeNumber,
  TriggerListener,
} from './interfaces/physics.js';
import type {
  IBoxColliderShape,
  ICapsuleColliderShape,
  IPhysicsMaterial,
  IPlaneColliderShape,
  ISphereColliderShape,
} from './interfaces/shapes.js';
import { HingeJoint } from './joints/hinge.js';
import { FixedJoint } from './joints/joint.js';
import { SpringJoint } from './joints/spring.js';
import { LayerMatrix } from './scene/layers.js';
import { Scene } from './scene/scene.js';
import { Box, Capsule, Plane, Sphere } from './shapes/forms.js';
import { Material } from './shapes/material.js';
import { needsFull, warn } from './warn.js';

/** Galacean keeps one backend for all engines of a page, so it can hand over what an earlier one made. */
function own<T>(part: unknown, type: abstract new () => T): T {
  if (part instanceof type) return part;
  throw new PhysicsError('invalidValue', 'a collider or a material was made by another physics backend');
}

/**
 * Runs a Galacean game's physics on `physics-web/lite` or `physics-web/full`. Only Galacean calls its methods.
 *
 * @example
 * import * as lite from 'physics-web/lite';
 * const engine = await WebGLEngine.create({ canvas, physics: new GalaceanPhysics(lite) });
 */
export class GalaceanPhysics implements IPhysics {
  readonly #entry: Pick<Entry, 'load'>;
  readonly #matrix = new LayerMatrix();
  #loaded: PhysicsModule | undefined;

  /** @param entry All that `physics-web/lite` or `physics-web/full` exports, or only its `load`, in an object. */
  constructor(entry: Pick<Entry, 'load'>) {
    if (typeof (entry as Partial<Entry> | undefined)?.load !== 'function') {
      const advice = `as in: import * as lite from 'physics-web/lite'`;
      throw new PhysicsError('invalidValue', `GalaceanPhysics takes an entry with its load(), ${advice}`);
    }
    this.#entry = entry;
  }

  get #module(): PhysicsModule {
    if (this.#loaded) return this.#loaded;
    throw new PhysicsError('refused', 'the module has not loaded yet: await WebGLEngine.create()');
  }

  #jointed(collider: ICollider, component: string): Actor {
    // Galacean makes a joint while it activates entities, and does not recover from a throw there.
    if (this.#module.name === 'lite') warn(needsFull(component));
    return own(collider, Actor);
  }

  async initialize(): Promise<void> {
    this.#loaded = await this.#entry.load();
  }

  createPhysicsManager(): IPhysicsManager {
    return {};
  }

  createPhysicsScene(
    _manager: IPhysicsManager,
    onContactEnter?: ContactListener,
    onContactExit?: ContactListener,
    onContactStay?: ContactListener,
    onTriggerEnter?: TriggerListener,
    onTriggerExit?: TriggerListener,
    onTriggerStay?: TriggerListener,
  ): IPhysicsScene {
    return new Scene(this.#module.createWorld(), this.#matrix, {
      contact: { enter: onContactEnter, exit: onContactExit, stay: onContactStay },
      trigger: { enter: onTriggerEnter, exit: onTriggerExit, stay: onTriggerStay },
    });
  }

  createStaticCollider(position: Vector3, rotation: Quaternion): IStaticCollider {
    return new Collider(position, rotation);
  }

  createDynamicCollider(position: Vector3, rotation: Quaternion): IDynamicCollider {
    return new DynamicCollider(this.#module, position, rotation);
  }

  createCharacterController(): ICharacterController {
    return new CharacterController();
  }

  createPhysicsMaterial(
    staticFriction: number,
    dynamicFriction: number,
    bounciness: number,
    bounceCombine: number,
    frictionCombine: number,
  ): IPhysicsMaterial {
    const material = new Material();
    material.setStaticFriction(staticFriction);
    material.setDynamicFriction(dynamicFriction);
    material.setBounciness(bounciness);
    material.setBounceCombine(bounceCombine);
    material.setFrictionCombine(frictionCombine);
    return material;
  }

  createBoxColliderShape(id: ShapeNumber, size: Vector3, material: IPhysicsMaterial): IBoxColliderShape {
    const box = new Box(id, own(material, Material));
    box.setSize(size);
    return box;
  }

  createSphereColliderShape(
    id: ShapeNumber,
    radius: number,
    material: IPhysicsMaterial,
  ): ISphereColliderShape {
    const sphere = new Sphere(id, own(material, Material));
    sphere.setRadius(radius);
    return sphere;
  }

  createPlaneColliderShape(id: ShapeNumber, material: IPhysicsMaterial): IPlaneColliderShape {
    return new Plane(id, own(material, Material));
  }

  createCapsuleColliderShape(
    id: ShapeNumber,
    radius: number,
    height: number,
    material: IPhysicsMaterial,
  ): ICapsuleColliderShape {
    const capsule = new Capsule(id, own(material, Material));
    capsule.setRadius(radius);
    capsule.setHeight(height);
    return capsule;
  }

  createFixedJoint(collider: ICollider): IFixedJoint {
    return new FixedJoint(this.#jointed(collider, 'a FixedJoint'));
  }

  createHingeJoint(collider: ICollider): IHingeJoint {
    return new HingeJoint(this.#jointed(collider, 'a HingeJoint'));
  }

  createSpringJoint(collider: ICollider): ISpringJoint {
    return new SpringJoint(this.#jointed(collider, 'a SpringJoint'));
  }

  getColliderLayerCollision(a: LayerNumber, b: LayerNumber): boolean {
    return this.#matrix.meet(check.layer(a), check.layer(b));
  }

  setColliderLayerCollision(a: LayerNumber, b: LayerNumber, meet: boolean): void {
    this.#matrix.set(check.layer(a), check.layer(b), meet);
  }
}
