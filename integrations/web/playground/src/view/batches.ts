import {
  type BufferGeometry,
  type Color,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  Quaternion,
  Vector3,
  type Vector3Like,
} from 'three';
import { type Form, FORMS } from './forms.js';
import { type Finish, FINISHES } from './materials.js';

const Y = new Vector3(0, 1, 0);
const [matrix, rotation, position, way, scale] = [
  new Matrix4(),
  new Quaternion(),
  new Vector3(),
  new Vector3(),
  new Vector3(),
];
const rgb: number[] = [];

/** Copies numbers, and says whether any differed. */
function write(from: readonly number[], into: Float32Array, offset: number): boolean {
  let hasChanged = false;
  for (let index = 0; index < from.length; index++) {
    const value = Math.fround(from[index] as number);
    hasChanged ||= into[offset + index] !== value;
    into[offset + index] = value;
  }
  return hasChanged;
}

/** All things of one form and finish, in one draw call. */
class Batch {
  mesh: InstancedMesh;
  count = 0;
  hasChanged = false;

  constructor(
    private readonly group: Group,
    private readonly geometry: BufferGeometry,
    private readonly finish: Finish,
  ) {
    this.mesh = this.#allocate(1);
  }

  get #colors(): InstancedBufferAttribute {
    return this.mesh.instanceColor as InstancedBufferAttribute;
  }

  add(place: Matrix4, color: Color): void {
    if (this.count === this.mesh.instanceMatrix.count) this.#grow();
    const hasMoved = write(place.elements, this.mesh.instanceMatrix.array as Float32Array, 16 * this.count);
    const hasTurned = write(color.toArray(rgb), this.#colors.array as Float32Array, 3 * this.count++);
    this.hasChanged ||= hasMoved || hasTurned;
  }

  /** Says whether it differs from the last frame. */
  flush(): boolean {
    const hasChanged = this.hasChanged || this.count !== this.mesh.count;
    if (hasChanged) {
      this.mesh.instanceMatrix.needsUpdate = this.#colors.needsUpdate = true;
      this.mesh.boundingSphere = null;
    }
    [this.mesh.count, this.count, this.hasChanged] = [this.count, 0, false];
    return hasChanged;
  }

  dispose(): void {
    this.mesh.removeFromParent().dispose();
    this.geometry.dispose();
  }

  #allocate(capacity: number): InstancedMesh {
    const material = FINISHES[this.finish];
    const mesh = new InstancedMesh(this.geometry, material, capacity);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    mesh.receiveShadow = !material.transparent;
    mesh.castShadow = mesh.receiveShadow && this.finish !== 'expanse';
    this.group.add(mesh);
    return mesh;
  }

  #grow(): void {
    const [old, colors] = [this.mesh, this.#colors];
    this.mesh = this.#allocate(4 * this.count);
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    this.#colors.array.set(colors.array);
    this.hasChanged = true;
    old.removeFromParent().dispose();
  }
}

/** Draws what has been added since the last `flush`, and frees the forms that nothing used. */
export class Batches {
  readonly group = new Group();
  readonly #batches = new Map<Finish, Map<string, Batch>>();

  add(form: Form, finish: Finish, place: Matrix4, color: Color): void {
    let batches = this.#batches.get(finish);
    if (!batches) this.#batches.set(finish, (batches = new Map<string, Batch>()));
    let batch = batches.get(form.key);
    if (!batch) batches.set(form.key, (batch = new Batch(this.group, form.build(), finish)));
    batch.add(place, color);
  }

  bead(center: Vector3Like, radius: number, color: Color): void {
    this.add(
      FORMS.bead,
      'marked',
      matrix.makeScale(radius, radius, radius).setPosition(position.copy(center)),
      color,
    );
  }

  rod(from: Vector3Like, to: Vector3Like, radius: number, color: Color, form = FORMS.rod): void {
    const length = way.subVectors(to, from).length();
    if (length < 1e-4) return;
    rotation.setFromUnitVectors(Y, way.divideScalar(length));
    matrix.compose(position.lerpVectors(from, to, 0.5), rotation, scale.set(radius, length, radius));
    this.add(form, 'marked', matrix, color);
  }

  /** Says whether anything differs from the last time. */
  flush(): boolean {
    let hasChanged = false;
    for (const batches of this.#batches.values()) {
      for (const [key, batch] of batches) {
        if (batch.flush()) hasChanged = true;
        if (batch.mesh.count > 0) continue;
        batch.dispose();
        batches.delete(key);
      }
    }
    return hasChanged;
  }

  dispose(): void {
    for (const batches of this.#batches.values()) for (const batch of batches.values()) batch.dispose();
    this.#batches.clear();
  }
}
