import type { Blow, ContactPoint, ShapeId, World } from '../../api.js';
import type { ICollision, IContactPoint } from '../interfaces/physics.js';
import { asVector3, scaled } from '../math.js';

/** What a listener is told of two solids. One serves all pairs, and it fetches their points only if asked. */
export class Collision implements ICollision {
  shape0Id = 0;
  shape1Id = 0;

  readonly #world: World;
  #shapes: readonly [ShapeId, ShapeId] | undefined;
  #blow: Blow | undefined;
  #points: ContactPoint[] | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  /** Turns to another pair. Without `shapes` it has no points. `blow` is that of an enter, from the first shape. */
  about(shape0Id: number, shape1Id: number, shapes?: readonly [ShapeId, ShapeId], blow?: Blow): this {
    this.shape0Id = shape0Id;
    this.shape1Id = shape1Id;
    this.#shapes = shapes;
    this.#blow = blow;
    this.#points = undefined;
    return this;
  }

  get contactCount(): number {
    return this.#fetch().length;
  }

  getContacts(): { size(): number; get(index: number): IContactPoint } {
    const points = this.#fetch().map(({ point, normal, impulse, separation }) => ({
      position: asVector3(point),
      normal: asVector3(normal),
      impulse: asVector3(scaled(normal, impulse)),
      separation,
    }));
    return { size: () => points.length, get: (index) => points[index] as IContactPoint };
  }

  #fetch(): ContactPoint[] {
    if (this.#points) return this.#points;
    const [world, shapes] = [this.#world, this.#shapes];
    const areThere = shapes && !world.isDisposed && shapes.every((shape) => world.hasShape(shape));
    const points = areThere ? world.contactPoints(...shapes) : [];
    // They may have bounced apart within the step, or an earlier script may have removed one.
    if (points.length === 0 && this.#blow) points.push({ ...this.#blow, separation: 0 });
    return (this.#points = points);
  }
}
