import type { Quaternion, Ray, Vector3 } from '@galacean/engine';
import type { Hit, Pose, Primitive, QueryFilter, ShapeId, World } from '../../api.js';
import type { HitListener, IPhysicsQueries, ShapeFilter, ShapeNumber } from '../interfaces/physics.js';
import { asVector3, scaled } from '../math.js';
import { capsule, cuboid, sphere } from '../shapes/geometry.js';
import type { Shape } from '../shapes/shape.js';

const EVERYTHING: QueryFilter = { triggers: 'include' };

/** The part of a scene that answers queries. */
export abstract class Queries implements IPhysicsQueries {
  /** The world's shapes that stand for one of Galacean's. */
  readonly shapes = new Map<ShapeId, Shape>();

  constructor(readonly world: World) {}

  /** Galacean's number for a shape, if the query sees it. */
  #seen(id: ShapeId, sees: ShapeFilter): ShapeNumber | undefined {
    const number = this.shapes.get(id)?.number;
    return number !== undefined && sees(number) ? number : undefined;
  }

  #first(ask: (filter: QueryFilter) => Hit | null, sees: ShapeFilter, onHit?: HitListener): boolean {
    // A predicate is a call out of the module for each shape on the way, and most queries see all that they hit.
    let hit = ask(EVERYTHING);
    if (hit && this.#seen(hit.shape, sees) === undefined) {
      hit = ask({ ...EVERYTHING, predicate: ({ shape }) => this.#seen(shape, sees) !== undefined });
    }
    const shape = hit && this.shapes.get(hit.shape);
    if (!hit || !shape) return false;
    onHit?.(shape.number, hit.distance, asVector3(hit.point), asVector3(hit.normal));
    return true;
  }

  #cast(shape: Primitive, pose: Partial<Pose>, direction: Vector3, distance: number) {
    return (filter: QueryFilter) => this.world.castShape(shape, pose, direction, distance, filter);
  }

  #overlap(shape: Primitive, pose: Partial<Pose>, sees: ShapeFilter): ShapeNumber[] {
    return this.world.overlapShape(shape, pose, EVERYTHING).flatMap((it) => this.#seen(it.shape, sees) ?? []);
  }

  raycast(ray: Ray, distance: number, sees: ShapeFilter, onHit?: HitListener): boolean {
    return this.#first(
      (filter) => this.world.raycast(ray.origin, ray.direction, distance, filter),
      sees,
      onHit,
    );
  }

  boxCast(
    position: Vector3,
    rotation: Quaternion,
    halfExtents: Vector3,
    direction: Vector3,
    distance: number,
    sees: ShapeFilter,
    onHit?: HitListener,
  ): boolean {
    const box = cuboid(scaled(halfExtents, 2));
    return this.#first(this.#cast(box, { position, rotation }, direction, distance), sees, onHit);
  }

  sphereCast(
    position: Vector3,
    radius: number,
    direction: Vector3,
    distance: number,
    sees: ShapeFilter,
    onHit?: HitListener,
  ): boolean {
    return this.#first(this.#cast(sphere(radius), { position }, direction, distance), sees, onHit);
  }

  capsuleCast(
    position: Vector3,
    radius: number,
    height: number,
    rotation: Quaternion,
    direction: Vector3,
    distance: number,
    sees: ShapeFilter,
    onHit?: HitListener,
  ): boolean {
    const pose = { position, rotation };
    return this.#first(this.#cast(capsule(radius, height), pose, direction, distance), sees, onHit);
  }

  overlapBoxAll(
    position: Vector3,
    rotation: Quaternion,
    halfExtents: Vector3,
    sees: ShapeFilter,
  ): ShapeNumber[] {
    return this.#overlap(cuboid(scaled(halfExtents, 2)), { position, rotation }, sees);
  }

  overlapSphereAll(position: Vector3, radius: number, sees: ShapeFilter): ShapeNumber[] {
    return this.#overlap(sphere(radius), { position }, sees);
  }

  overlapCapsuleAll(
    position: Vector3,
    radius: number,
    height: number,
    rotation: Quaternion,
    sees: ShapeFilter,
  ): ShapeNumber[] {
    return this.#overlap(capsule(radius, height), { position, rotation }, sees);
  }
}
