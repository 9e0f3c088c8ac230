import type { Quaternion, Vector3 } from '@galacean/engine';
import type {
  BodyEvent,
  BodySettings,
  Collider,
  Entity,
  MassOptions,
  PhysicsModule,
  Quat,
  Vec3,
  World,
} from '../../api.js';
import { PhysicsError } from '../../error.js';
import * as check from '../check.js';
import { DEGREE, equal, scaled, write, ZERO } from '../math.js';
import { Plane } from '../shapes/forms.js';
import type { Shape } from '../shapes/shape.js';
import { needsFull, warn } from '../warn.js';
import type { Role } from './collider.js';
import { KinematicCollider } from './kinematic.js';

const AT_REST = { linearVelocity: ZERO, angularVelocity: ZERO, isSleeping: false };

/** The part of a `DynamicCollider` that is simulated: its kind, velocity, forces and sleep. */
export abstract class Body extends KinematicCollider {
  protected readonly isLite: boolean;
  protected abstract readonly settings: BodySettings;
  protected abstract readonly mass: MassOptions;
  protected isContinuous = false;
  #isKinematic = false;
  /** The world has stopped it, since it left the bounds. */
  #isFrozen = false;
  /** Its motion while it is in no world. */
  #motion = { ...AT_REST };

  constructor(
    protected readonly module: PhysicsModule,
    position: Vector3,
    rotation: Quaternion,
  ) {
    super(position, rotation);
    this.isLite = module.name === 'lite';
  }

  override get isDynamic(): boolean {
    return !this.isLite && !this.#isKinematic && !this.#isFrozen;
  }

  protected get view(): Collider | undefined {
    return this.place?.world.collider(this.place.entity);
  }

  /** Its view, if forces move it. */
  get #dynamic(): Collider | undefined {
    return this.isDynamic ? this.view : undefined;
  }

  protected override create(world: World): Entity {
    const options = { ...this.pose, isContinuous: this.isContinuous };
    if (this.isLite) return world.spawn({ ...options, kind: 'kinematic' });
    const state = this.isDynamic
      ? { kind: 'dynamic' as const, ...this.#motion }
      : { kind: 'kinematic' as const };
    this.isAwake = this.isDynamic && !this.#motion.isSleeping;
    return world.spawn({ ...options, ...this.settings, ...this.mass, ...state });
  }

  protected override spawn(): void {
    super.spawn();
    // Its shapes have woken it.
    if (this.#motion.isSleeping) this.#dynamic?.setSleeping(true);
  }

  protected override despawn(): void {
    const body = this.#dynamic;
    if (body) {
      const { isSleeping } = body;
      this.#motion = {
        linearVelocity: body.linearVelocity(),
        angularVelocity: body.angularVelocity(),
        isSleeping,
      };
    }
    super.despawn();
  }

  /** A solid plane cannot be simulated, and a game may add one before it sets `isKinematic`. */
  protected override role(shape: Shape): Role {
    return this.isDynamic && shape instanceof Plane && !shape.isTrigger ? 'absent' : super.role(shape);
  }

  override onMoved(poses: Float32Array, at: number): void {
    super.onMoved(poses, at);
    this.isAwake = this.isDynamic;
  }

  override onBodyEvent(kind: BodyEvent['kind']): void {
    if (kind === 'fellAsleep' || kind === 'woke') this.isAwake = kind === 'woke' && this.isDynamic;
    if (kind !== 'frozen') return;
    warn('a DynamicCollider has left the world, and stands still until its transform is set');
    this.#isFrozen = true;
    this.#changeKind();
  }

  protected override teleport(position: Vec3, rotation: Quat): void {
    super.teleport(position, rotation);
    if (!this.#isFrozen) return;
    this.#isFrozen = false;
    this.#changeKind();
  }

  setIsKinematic(isKinematic: boolean): void {
    if (isKinematic === this.#isKinematic) return;
    this.#isKinematic = isKinematic;
    if (!this.isLite) this.#changeKind();
  }

  #changeKind(): void {
    const { view, isDynamic } = this;
    const planes = [...this.shapes].filter((shape) => shape instanceof Plane);
    this.#motion = { ...AT_REST };
    this.isAwake = isDynamic;
    if (isDynamic) {
      for (const plane of planes) this.upload(plane);
      view?.setKind('dynamic');
    } else {
      view?.setKind('kinematic');
      view?.setLinearVelocity(ZERO);
      view?.setAngularVelocity(ZERO);
      for (const plane of planes) this.upload(plane);
    }
    for (const joint of this.joints) joint.defer();
  }

  getLinearVelocity(out: Vector3): Vector3 {
    if (!this.isDynamic) return write(out, this.movedAt(ZERO));
    return write(out, this.view?.linearVelocity() ?? this.#motion.linearVelocity);
  }

  override spin(): Vec3 {
    return this.isDynamic ? (this.view?.angularVelocity() ?? this.#motion.angularVelocity) : super.spin();
  }

  getAngularVelocity(out: Vector3): Vector3 {
    return write(out, scaled(this.spin(), 1 / DEGREE));
  }

  setLinearVelocity(velocity: Vector3): void {
    this.#setVelocity('linearVelocity', check.vector(velocity, 'linearVelocity'));
  }

  setAngularVelocity(velocity: Vector3): void {
    this.#setVelocity('angularVelocity', scaled(check.vector(velocity, 'angularVelocity'), DEGREE));
  }

  #setVelocity(name: 'linearVelocity' | 'angularVelocity', velocity: Vec3): void {
    if (this.isLite && !equal(velocity, ZERO)) warn(needsFull(`DynamicCollider.${name}`));
    if (!this.isDynamic) return;
    this.#motion[name] = velocity;
    this.#motion.isSleeping = false;
    if (name === 'linearVelocity') this.view?.setLinearVelocity(velocity);
    else this.view?.setAngularVelocity(velocity);
  }

  #require(method: string): void {
    if (this.isLite) throw new PhysicsError('unsupported', needsFull(`DynamicCollider.${method}`));
  }

  addForce(force: Vector3): void {
    this.#require('applyForce');
    this.#dynamic?.applyForce(force);
  }

  addTorque(torque: Vector3): void {
    this.#require('applyTorque');
    this.#dynamic?.applyTorque(torque);
  }

  sleep(): void {
    this.#require('sleep');
    this.#motion = { ...AT_REST, isSleeping: this.isDynamic };
    this.#dynamic?.setSleeping(true);
  }

  wakeUp(): void {
    this.#motion.isSleeping = false;
    this.#dynamic?.setSleeping(false);
  }

  isSleeping(): boolean {
    return this.view?.isSleeping ?? this.#motion.isSleeping;
  }
}
