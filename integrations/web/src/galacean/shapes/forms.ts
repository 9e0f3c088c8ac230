import type { Vector3 } from '@galacean/engine';
import type { Pose, Primitive, Vec3 } from '../../api.js';
import * as check from '../check.js';
import type { IBoxColliderShape, ICapsuleColliderShape, ISphereColliderShape } from '../interfaces/shapes.js';
import { arc, compose, ONE, product, X, Y, Z } from '../math.js';
import { capsule, cuboid, sphere } from './geometry.js';
import { Shape } from './shape.js';

const largest = (...factors: number[]) => Math.max(...factors.map(Math.abs));

export class Box extends Shape implements IBoxColliderShape {
  #size: Vec3 = ONE;

  geometry(scale: Vec3): Primitive {
    return cuboid(product(this.#size, scale));
  }

  setSize(size: Vector3): void {
    this.#size = check.vector(size, 'size');
    this.upload();
  }
}

/** A sphere or a capsule. */
abstract class Round extends Shape {
  protected radius = 1;

  setRadius(radius: number): void {
    this.radius = check.within(radius, 'radius');
    this.upload();
  }
}

export class Sphere extends Round implements ISphereColliderShape {
  geometry({ x, y, z }: Vec3): Primitive {
    return sphere(this.radius * largest(x, y, z));
  }
}

/** In the order of `ColliderShapeUpAxis`. */
const AXES = [
  { along: 'x', across: ['y', 'z'], turn: arc(Y, X) },
  { along: 'y', across: ['x', 'z'], turn: arc(Y, Y) },
  { along: 'z', across: ['x', 'y'], turn: arc(Y, Z) },
] as const;

export class Capsule extends Round implements ICapsuleColliderShape {
  #height = 2;
  #axis: (typeof AXES)[number] = AXES[1];

  geometry(scale: Vec3): Primitive {
    const { along, across } = this.#axis;
    return capsule(this.radius * largest(scale[across[0]], scale[across[1]]), this.#height * scale[along]);
  }

  override pose(scale: Vec3): Pose {
    const { position, rotation } = super.pose(scale);
    return { position, rotation: compose(rotation, this.#axis.turn) };
  }

  setHeight(height: number): void {
    this.#height = check.within(height, 'height');
    this.upload();
  }

  setUpAxis(axis: number): void {
    this.#axis = check.choice(axis, 'upAxis', AXES);
    this.upload();
  }
}

export class Plane extends Shape {
  geometry(): Primitive {
    return { type: 'plane' };
  }
}
