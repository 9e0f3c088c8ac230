import { rows } from '../border/arrays.js';
import * as check from '../border/check.js';
import type { LiteGlue } from '../border/link.js';
import type { Reply } from '../border/reply.js';
import { Hits, Overlaps } from '../tables/hits.js';
import { Table } from '../tables/table.js';
import type { Entity } from '../types/handles.js';
import type { Numbers, Pose, Vec3 } from '../types/math.js';
import type { BatchFilter, Hit, Penetration, QueryFilter, Spot } from '../types/queries.js';
import type { ShapeInfo, ShapeOptions, SurfaceInfo } from '../types/shapes.js';
import { Transforms } from './transforms.js';

type Find = keyof LiteGlue['Find'];

const reach = (maxDistance: number) => check.number(maxDistance, 'maxDistance');

/**
 * The part of a world that answers queries. They see every edit made before them, with no step in between.
 *
 * A query's shape is any convex one. Lists of hits are nearest first, with one for each shape.
 */
export abstract class Queries extends Transforms {
  #ray(find: Find, origin: Vec3, direction: Vec3, maxDistance: number, filter?: QueryFilter): Reply {
    const { link } = this;
    const { x, y, z } = check.vector(origin, 'origin');
    const { x: dx, y: dy, z: dz } = check.vector(direction, 'direction');
    return link.reply(
      link.raw.raycast(link.instance.glue.Find[find], x, y, z, dx, dy, dz, reach(maxDistance), filter),
    );
  }

  #cast(
    find: Find,
    shape: ShapeOptions,
    pose: Partial<Pose>,
    way: Vec3,
    maxDistance: number,
    filter?: QueryFilter,
  ) {
    const { link } = this;
    return link.reply(
      link.raw.cast_shape(link.instance.glue.Find[find], shape, pose, way, reach(maxDistance), filter),
    );
  }

  /** What a ray hits first. The direction may have any length. */
  raycast(origin: Vec3, direction: Vec3, maxDistance = Infinity, filter?: QueryFilter): Hit | null {
    return this.#ray('First', origin, direction, maxDistance, filter).hit();
  }

  /** Whether a ray hits anything. */
  raycastAny(origin: Vec3, direction: Vec3, maxDistance = Infinity, filter?: QueryFilter): boolean {
    return this.#ray('Any', origin, direction, maxDistance, filter).flag();
  }

  /** All that a ray passes through. */
  raycastAll(origin: Vec3, direction: Vec3, maxDistance = Infinity, filter?: QueryFilter): Hit[] {
    return this.#ray('All', origin, direction, maxDistance, filter).hits();
  }

  /** What lies first between two points. */
  raycastBetween(from: Vec3, to: Vec3, filter?: QueryFilter): Hit | null {
    return this.link.reply(this.link.raw.raycast_between(from, to, filter)).hit();
  }

  /** Where a ray would have hit one entity, had that been at `pose`. Nothing is moved. */
  raycastEntity(
    entity: Entity,
    pose: Partial<Pose>,
    origin: Vec3,
    direction: Vec3,
    maxDistance = Infinity,
    filter?: Omit<QueryFilter, 'atStep' | 'softBodies'>,
  ): Hit | null {
    const { link } = this;
    const target = check.entity(entity);
    return link
      .reply(link.raw.raycast_entity(target, pose, origin, direction, reach(maxDistance), filter))
      .hit();
  }

  /** What a shape hits first on its way from `pose`. */
  castShape(
    shape: ShapeOptions,
    pose: Partial<Pose>,
    direction: Vec3,
    maxDistance = Infinity,
    filter?: QueryFilter,
  ): Hit | null {
    return this.#cast('First', shape, pose, direction, maxDistance, filter).hit();
  }

  /** Whether a moving shape hits anything. */
  castShapeAny(
    shape: ShapeOptions,
    pose: Partial<Pose>,
    direction: Vec3,
    maxDistance = Infinity,
    filter?: QueryFilter,
  ): boolean {
    return this.#cast('Any', shape, pose, direction, maxDistance, filter).flag();
  }

  /** All that a moving shape passes through. */
  castShapeAll(
    shape: ShapeOptions,
    pose: Partial<Pose>,
    direction: Vec3,
    maxDistance = Infinity,
    filter?: QueryFilter,
  ): Hit[] {
    return this.#cast('All', shape, pose, direction, maxDistance, filter).hits();
  }

  /** The shapes that a shape overlaps at `pose`. */
  overlapShape(shape: ShapeOptions, pose: Partial<Pose>, filter?: QueryFilter): ShapeInfo[] {
    return this.link.raw.overlap_shape(shape, pose, filter) as ShapeInfo[];
  }

  /** The shapes that a point is in. */
  overlapPoint(point: Vec3, filter?: QueryFilter): ShapeInfo[] {
    const { x, y, z } = check.vector(point, 'point');
    return this.link.raw.overlap_point(x, y, z, filter) as ShapeInfo[];
  }

  /** The nearest point of any shape. */
  closestPoint(point: Vec3, maxDistance = Infinity, filter?: QueryFilter): Hit | null {
    const { x, y, z } = check.vector(point, 'point');
    return this.link.reply(this.link.raw.closest_point(x, y, z, reach(maxDistance), filter)).hit();
  }

  /** How to get a shape at `pose` out of each one that it overlaps. */
  penetrations(shape: ShapeOptions, pose: Partial<Pose>, filter?: QueryFilter): Penetration[] {
    return this.link.raw.penetrations(shape, pose, filter) as Penetration[];
  }

  /** The material, tags and motion of the surface at a hit, or under a character. */
  surfaceOf(spot: Pick<Spot, 'shape' | 'point'> & Partial<Spot>): SurfaceInfo {
    const shape = check.shape(check.object(spot, 'spot').shape, 'spot.shape');
    const triangle = spot.triangle ?? undefined;
    if (triangle !== undefined) check.whole(triangle, 'spot.triangle');
    const { x, y, z } = check.vector(spot.point, 'spot.point');
    return this.link.raw.surface_at(shape, triangle, x, y, z) as SurfaceInfo;
  }

  /** `raycast` for many rays, each of six numbers: the origin, then the direction. It sorts them for speed itself. */
  raycastBatch(rays: Numbers, maxDistance = Infinity, filter?: BatchFilter, into?: Hits): Hits {
    const { link } = this;
    const hits = Table.for(Hits, into);
    return hits.load(link.reply(link.raw.raycast_batch(rows(rays, 'rays', 6), reach(maxDistance), filter)));
  }

  /** `castShape` for many casts, each of ten numbers: the position, the rotation, then the direction. */
  castShapeBatch(
    shape: ShapeOptions,
    casts: Numbers,
    maxDistance = Infinity,
    filter?: BatchFilter,
    into?: Hits,
  ): Hits {
    const { link } = this;
    const hits = Table.for(Hits, into);
    return hits.load(
      link.reply(link.raw.cast_batch(shape, rows(casts, 'casts', 10), reach(maxDistance), filter)),
    );
  }

  /** `overlapShape` for many poses, each of seven numbers: the position, then the rotation. */
  overlapShapeBatch(shape: ShapeOptions, poses: Numbers, filter?: BatchFilter, into?: Overlaps): Overlaps {
    const { link } = this;
    return Table.for(Overlaps, into).load(
      link.reply(link.raw.overlap_batch(shape, rows(poses, 'poses', 7), filter)),
    );
  }

  /** Keeps the entity's past poses, for queries with `atStep`. Needs `physics-web/full`. */
  trackHistory(entity: Entity): void {
    this.link.full('history').track_history(check.entity(entity));
  }

  /** Ends that, and says whether they were kept. */
  untrackHistory(entity: Entity): boolean {
    return this.link.full('history').untrack_history(check.entity(entity));
  }

  /** Sets how many steps the history keeps. */
  setHistoryLength(steps: number): void {
    this.link.full('history').set_history_length(check.whole(steps, 'steps'));
  }
}
