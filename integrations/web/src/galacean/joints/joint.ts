import type { Quaternion, Vector3 } from '@galacean/engine';
import type { JointId, JointSettings, Quat, Vec3, World } from '../../api.js';
import { PhysicsError } from '../../error.js';
import * as check from '../check.js';
import type { Actor } from '../colliders/actor.js';
import { Collider } from '../colliders/collider.js';
import type { IJoint } from '../interfaces/joints.js';
import { compose, copyRotation, equal, IDENTITY, inverse, ZERO } from '../math.js';
import type { Deferred } from '../scene/scene.js';
import { warn } from '../warn.js';

/** What sets a kind of joint apart. `rotation` turns its frame on its collider. */
export type Definition = Pick<JointSettings, 'limits' | 'motors' | 'rotation'> & {
  kind: 'fixed' | 'hinge' | 'generic';
};

/** A world takes `null` for no limit. */
const bound = (load: number) => (load < check.HUGE ? load : null);

/**
 * One of Galacean's joints. It is in a world while both its ends are.
 *
 * Galacean sets its values one by one, and a world would pull the bodies to each half-made joint. So the world hears
 * of it just before a step.
 */
export abstract class Joint implements IJoint, Deferred {
  protected connected: Actor | undefined;
  /** How its collider is turned at rest, in the connected frame. */
  protected rest: Quat = IDENTITY;
  #anchor: Vec3 = ZERO;
  #connectedAnchor: Vec3 = ZERO;
  #breakForce = check.HUGE;
  #breakTorque = check.HUGE;
  #place: { world: World; id: JointId } | undefined;
  /** It has broken, or been destroyed. */
  #isOver = false;

  constructor(protected readonly actor: Actor) {
    actor.joints.add(this);
    this.defer();
  }

  protected abstract define(): Definition;

  /** Has the next step see its values. */
  defer(): void {
    this.actor.place?.scene.deferred.add(this);
  }

  beforeStep(): void {
    const { actor, connected } = this;
    const { place } = actor;
    if (this.#isOver || !place?.scene.hasDynamics) return;
    if (connected && connected.place?.world !== place.world) return;
    const { rotation = IDENTITY, ...definition } = this.define();
    const options = {
      ...definition,
      anchor: actor.anchorAt(this.#anchor),
      rotation,
      connectedAnchor: connected?.anchorAt(this.#connectedAnchor) ?? this.#connectedAnchor,
      connectedRotation: compose(this.rest, rotation),
      breakForce: bound(this.#breakForce),
      breakTorque: bound(this.#breakTorque),
    };
    const { world, entity } = place;
    if (this.#place) world.joint(this.#place.id).configure(options);
    else this.#place = { world, id: world.addJoint(entity, connected?.place?.entity ?? null, options) };
  }

  /** Takes it out of its world, before one of its ends goes. */
  withdraw(): void {
    if (!this.#place) return;
    const { world, id } = this.#place;
    this.#isOver ||= world.joint(id).state().isBroken;
    world.removeJoint(id);
    this.#place = undefined;
  }

  setConnectedCollider(collider: Actor | null | undefined): void {
    if (collider === this.actor) {
      throw new PhysicsError(
        'invalidValue',
        "connectedCollider is the joint's own collider, but must be another",
      );
    }
    this.withdraw();
    this.connected?.joints.delete(this);
    this.connected = collider ?? undefined;
    this.connected?.joints.add(this);
    this.defer();
  }

  setAnchor(anchor: Vector3): void {
    if (equal(anchor, this.#anchor)) return;
    this.#anchor = check.vector(anchor, 'anchor');
    this.defer();
  }

  setConnectedAnchor(anchor: Vector3): void {
    if (equal(anchor, this.#connectedAnchor)) return;
    this.#connectedAnchor = check.vector(anchor, 'connectedAnchor');
    this.defer();
  }

  setRotation(rotation: Quaternion): void {
    const { actor, connected } = this;
    // Without a connected collider, Galacean's value is mixed with that of the joint before. And a character does
    // not turn with its entity.
    const own = actor instanceof Collider ? actor.live.rotation : actor.rotation;
    this.rest =
      connected instanceof Collider
        ? copyRotation(rotation)
        : compose(inverse(connected?.rotation ?? IDENTITY), own);
    this.defer();
  }

  #refuseScale(scale: number, name: string): void {
    if (scale !== 1) warn(`Joint.${name} has no effect`);
  }

  setMassScale(scale: number): void {
    this.#refuseScale(scale, 'massScale');
  }

  setConnectedMassScale(scale: number): void {
    this.#refuseScale(scale, 'connectedMassScale');
  }

  setInertiaScale(scale: number): void {
    this.#refuseScale(scale, 'inertiaScale');
  }

  setConnectedInertiaScale(scale: number): void {
    this.#refuseScale(scale, 'connectedInertiaScale');
  }

  setBreakForce(force: number): void {
    this.#breakForce = check.amount(force, 'breakForce');
    this.defer();
  }

  setBreakTorque(torque: number): void {
    this.#breakTorque = check.amount(torque, 'breakTorque');
    this.defer();
  }

  destroy(): void {
    this.withdraw();
    this.#isOver = true;
    this.actor.joints.delete(this);
    this.connected?.joints.delete(this);
  }
}

export class FixedJoint extends Joint {
  protected define(): Definition {
    return { kind: 'fixed' };
  }
}
