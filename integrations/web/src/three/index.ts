import { InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import * as check from '../border/check.js';
import { PhysicsError } from '../error.js';
import type { Entity } from '../types/handles.js';
import type { World } from '../world/world.js';

interface Follower {
  object: Object3D;
  /** Which instance of an `InstancedMesh`, and that one's scale. */
  instance?: { mesh: InstancedMesh; index: number; scale: Vector3 };
}

const UNSCALED = new Vector3(1, 1, 1);
const [position, rotation, unused] = [new Vector3(), new Quaternion(), new Vector3()];
const [matrix, toLocal] = [new Matrix4(), new Matrix4()];

/**
 * Keeps three.js objects where their entities are. It reads all poses in one call, and allocates nothing for an object.
 *
 * @example
 * const sync = new ObjectSync(world);
 * sync.add(crate, mesh);
 * // In each frame:
 * world.update(dt);
 * sync.update();
 */
export class ObjectSync {
  readonly #world: World;
  readonly #onGone: ((object: Object3D, entity: Entity) => void) | undefined;
  readonly #followers = new Map<Entity, Follower>();
  /** The map as columns. It is made anew after a change. */
  #columns: { entities: Float64Array; followers: Follower[]; poses: Float32Array } | undefined;

  /** @param onGone Is told when an entity has been destroyed. Its object is forgotten, and stays in its scene. */
  constructor(world: World, onGone?: (object: Object3D, entity: Entity) => void) {
    this.#world = world;
    this.#onGone = onGone;
  }

  /** Makes an object follow an entity, in place of any other. It may have a parent, and keeps its own scale. */
  add(entity: Entity, object: Object3D): void {
    if (!check.isObject(object) || !('isObject3D' in object))
      throw check.wrong('object', object, 'an Object3D');
    this.#follow(entity, { object });
  }

  /** The same for one instance of a mesh. */
  addInstance(entity: Entity, mesh: InstancedMesh, index: number): void {
    if (!(mesh instanceof InstancedMesh)) throw check.wrong('mesh', mesh, 'an InstancedMesh');
    mesh.getMatrixAt(check.whole(index, 'index', 0, mesh.instanceMatrix.count - 1), matrix);
    this.#follow(entity, {
      object: mesh,
      instance: { mesh, index, scale: new Vector3().setFromMatrixScale(matrix) },
    });
  }

  /** Forgets an entity's object, and says whether it had one. */
  remove(entity: Entity): boolean {
    this.#columns = undefined;
    return this.#followers.delete(entity);
  }

  /** Gives each object its entity's interpolated pose. Call it after `world.update`. */
  update(): void {
    const { followers, poses } = this.#read();
    // The frame that `toLocal` leads into, and whether that is the world's.
    let frame: Object3D | null | undefined;
    let isWorld = true;
    for (let row = 0; row < followers.length; row++) {
      const { object, instance } = followers[row] as Follower;
      const parent = instance ? object : object.parent;
      if (parent !== frame) {
        frame = parent;
        parent?.updateWorldMatrix(true, false);
        isWorld = !parent || parent.matrixWorld.equals(toLocal.identity());
        if (parent && !isWorld) toLocal.copy(parent.matrixWorld).invert();
      }
      position.fromArray(poses, row * 7);
      rotation.fromArray(poses, row * 7 + 3);
      if (!isWorld) {
        matrix
          .compose(position, rotation, UNSCALED)
          .premultiply(toLocal)
          .decompose(position, rotation, unused);
      }
      if (instance) {
        const { mesh } = instance;
        mesh.setMatrixAt(instance.index, matrix.compose(position, rotation, instance.scale));
        mesh.instanceMatrix.needsUpdate = true;
        // Three.js finds these anew when it next culls or picks the mesh.
        mesh.boundingSphere = mesh.boundingBox = null;
      } else {
        object.position.copy(position);
        object.quaternion.copy(rotation);
      }
    }
  }

  #follow(entity: Entity, follower: Follower): void {
    // Throws for a wrong or stale handle.
    this.#world.isEnabled(entity);
    this.#followers.set(entity, follower);
    this.#columns = undefined;
  }

  #read() {
    try {
      return this.#readAll();
    } catch (error) {
      if (!(error instanceof PhysicsError && error.code === 'staleHandle')) throw error;
    }
    for (const [entity, { object }] of this.#followers) {
      if (this.#world.isAlive(entity)) continue;
      this.remove(entity);
      this.#onGone?.(object, entity);
    }
    return this.#readAll();
  }

  #readAll() {
    this.#columns ??= this.#sorted();
    this.#world.interpolatedPoses(this.#columns.entities, this.#columns.poses);
    return this.#columns;
  }

  /** Parents come first, since a child is placed in its parent's new frame. */
  #sorted() {
    const depth = (object: Object3D | null): number => (object ? depth(object.parent) + 1 : 0);
    const rows = [...this.#followers].sort(([, a], [, b]) => depth(a.object) - depth(b.object));
    return {
      entities: Float64Array.from(rows, ([entity]) => entity),
      followers: rows.map(([, follower]) => follower),
      poses: new Float32Array(rows.length * 7),
    };
  }
}
