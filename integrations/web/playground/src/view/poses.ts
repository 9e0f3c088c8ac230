import type { Entity, Pose, Vec3, World } from 'physics-web/full';
import { Matrix4, Quaternion, Vector3 } from 'three';

const UNSCALED = new Vector3(1, 1, 1);
const [position, rotation] = [new Vector3(), new Quaternion()];

export function matrixOf(pose: Pose): Matrix4 {
  return new Matrix4().compose(position.copy(pose.position), rotation.copy(pose.rotation), UNSCALED);
}

/** One row of what `world.poses` gives. */
export function matrixAt(poses: Float32Array, row: number, into: Matrix4): Matrix4 {
  return into.compose(position.fromArray(poses, 7 * row), rotation.fromArray(poses, 7 * row + 3), UNSCALED);
}

/** Reads a world as it is drawn: between its last two steps while it plays, and else exactly. */
export class Poses {
  constructor(
    readonly world: World,
    readonly isBlended: boolean,
  ) {}

  of(entity: Entity): Pose {
    return this.isBlended ? this.world.interpolatedTransform(entity) : this.world.worldTransform(entity);
  }

  ofAll(entities: Float64Array, into: Float32Array): Float32Array {
    return this.isBlended ? this.world.interpolatedPoses(entities, into) : this.world.poses(entities, into);
  }

  ofWheels(entity: Entity): Float32Array {
    const vehicle = this.world.vehicle(entity);
    return this.isBlended ? vehicle.interpolatedWheelPoses() : vehicle.wheelPoses();
  }

  ofParticles(entity: Entity, into: Float32Array): Float32Array {
    const body = this.world.softBody(entity);
    return this.isBlended ? body.interpolatedPositions(into) : body.positions(into);
  }

  /** Where a point of the world that moves with an entity is drawn. */
  ofPoint(entity: Entity | null, point: Vec3): Vector3 {
    const drawn = new Vector3().copy(point);
    if (!entity || !this.isBlended) return drawn;
    drawn.applyMatrix4(matrixOf(this.world.worldTransform(entity)).invert());
    return drawn.applyMatrix4(matrixOf(this.of(entity)));
  }
}
