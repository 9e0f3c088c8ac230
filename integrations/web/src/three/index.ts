import { InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import * as check from '../border/check.js';
import { PhysicsError } from '../error.js';
import type { Entity } from '../types/handles.js';
import { World } from '../world/world.js';

interface Follower {
  entity: Entity;
  /** How many ancestors the object has. */
  depth: number;
  isRemoved?: true;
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
  /** The same, parents first. After a change it may hold some that have gone, until `#tidy`. */
  readonly #rows: Follower[] = [];
  #isTidy = true;
  #entities = new Float64Array(0);
  #poses = new Float32Array(0);

  /** @param onGone Is told when the entity of an object has been destroyed. The object is forgotten, and left as it is. */
  constructor(world: World, onGone?: (object: Object3D, entity: Entity) => void) {
    if (!(world instanceof World)) throw check.wrong('world', world, 'a world');
    this.#world = world;
    this.#onGone = onGone;
  }

  /** Makes an object follow an entity, in place of any other. It may have a parent, and keeps its own scale. */
  add(entity: Entity, object: Object3D): void {
    if (!check.isObject(object) || !('isObject3D' in object))
      throw check.wrong('object', object, 'an Object3D');
    this.#follow({ entity, object, depth: 0 });
  }

  /** The same for one instance of a mesh. When the entity is destroyed, the instance is scaled to nothing. */
  addInstance(entity: Entity, mesh: InstancedMesh, index: number): void {
    if (!(mesh instanceof InstancedMesh)) throw check.wrong('mesh', mesh, 'an InstancedMesh');
    mesh.getMatrixAt(check.whole(index, 'index', 0, mesh.instanceMatrix.count - 1), matrix);
    this.#follow({
      entity,
      depth: 0,
      object: mesh,
      instance: { mesh, index, scale: new Vector3().setFromMatrixScale(matrix) },
    });
  }

  /** Forgets an entity's object, and says whether it had one. Call it for what a `restore` has `removed`. */
  remove(entity: Entity): boolean {
    const follower = this.#followers.get(entity);
    if (!follower) return false;
    follower.isRemoved = true;
    this.#isTidy = false;
    return this.#followers.delete(entity);
  }

  /**
   * Gives each object its entity's interpolated pose. Call it after `world.update`.
   *
   * To find an entity that was destroyed and not removed, it asks about each. So `remove` what goes in every frame.
   */
  update(): void {
    while (!this.#read()) this.#dropDestroyed();
    const [followers, poses] = [this.#rows, this.#poses];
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

  #follow(follower: Follower): void {
    // Throws for a wrong or stale handle.
    this.#world.isEnabled(follower.entity);
    this.remove(follower.entity);
    this.#followers.set(follower.entity, follower);
    this.#rows.push(follower);
    this.#isTidy = false;
  }

  /** Reads all poses, unless an entity has been destroyed. */
  #read(): boolean {
    if (!this.#isTidy) this.#tidy();
    try {
      this.#world.interpolatedPoses(this.#entities.subarray(0, this.#rows.length), this.#poses);
      return true;
    } catch (error) {
      if (error instanceof PhysicsError && error.code === 'staleHandle') return false;
      throw error;
    }
  }

  #dropDestroyed(): void {
    this.#followers.forEach(({ entity, object, instance }) => {
      if (this.#world.isAlive(entity)) return;
      this.remove(entity);
      if (instance) {
        instance.mesh.setMatrixAt(instance.index, matrix.makeScale(0, 0, 0));
        instance.mesh.instanceMatrix.needsUpdate = true;
      } else {
        this.#onGone?.(object, entity);
      }
    });
  }

  /** Works in place, since a game may add or remove something in every frame. */
  #tidy(): void {
    const rows = this.#rows;
    let [count, depth, isSorted] = [0, 0, true];
    for (let next = 0; next < rows.length; next++) {
      const row = rows[next] as Follower;
      if (row.isRemoved) continue;
      row.depth = 0;
      for (let above = row.object.parent; above; above = above.parent) row.depth++;
      // A child is placed in its parent's new frame.
      isSorted &&= row.depth >= depth;
      depth = row.depth;
      rows[count++] = row;
    }
    rows.length = count;
    if (!isSorted) rows.sort((a, b) => a.depth - b.depth);
    if (this.#entities.length < count) {
      this.#entities = new Float64Array(2 * count);
      this.#poses = new Float32Array(14 * count);
    }
    for (let row = 0; row < count; row++) this.#entities[row] = (rows[row] as Follower).entity;
    this.#isTidy = true;
  }
}
