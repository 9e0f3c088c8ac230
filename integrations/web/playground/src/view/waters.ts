import type { ShapeId, Vec3, Wave, World } from 'physics-web/full';
import { BoxGeometry, BufferAttribute, Color, Group, type Matrix4, Mesh, Vector3 } from 'three';
import { FINISHES } from './materials.js';
import { PALETTE } from './palette.js';
import { matrixOf } from './poses.js';

/** Between the vertices of a surface, in metres. */
const SPACING = 0.5;
const MOST_CELLS = 96;
/** Keeps its sides off the walls of its basin, in metres. */
const INSET = 0.01;

const [point, color] = [new Vector3(), new Color()];

/** The sum that the engine floats bodies on. */
function waveHeight(waves: readonly Required<Wave>[], { x, z }: Vec3, time: number): number {
  let height = 0;
  for (const { direction, amplitude, wavelength, speed, phase } of waves) {
    const along = (direction.x * x + direction.y * z) / Math.sqrt(direction.x ** 2 + direction.y ** 2);
    height += amplitude * Math.sin((2 * Math.PI * (along - speed * time)) / wavelength + phase);
  }
  return height;
}

/** A box of water, whose top follows the waves. */
class Pool extends Mesh<BoxGeometry> {
  constructor(private readonly size: Vec3) {
    const cells = (length: number) => Math.min(Math.ceil(length / SPACING), MOST_CELLS);
    const { x, y, z } = size;
    super(new BoxGeometry(x - INSET, y, z - INSET, cells(x), 1, cells(z)), FINISHES.water);
    const count = this.geometry.getAttribute('position').count;
    this.geometry.setAttribute('color', new BufferAttribute(new Float32Array(3 * count), 3));
    this.receiveShadow = true;
  }

  /** @param toEntity From its own frame to that of the waves. */
  ripple(waves: readonly Required<Wave>[], time: number, toEntity: Matrix4): void {
    const [positions, colors] = [this.geometry.getAttribute('position'), this.geometry.getAttribute('color')];
    const highest = waves.reduce((sum, wave) => sum + wave.amplitude, 1e-3);
    for (let index = 0; index < positions.count; index++) {
      color.copy(PALETTE.deepWater);
      if (point.fromBufferAttribute(positions, index).y > -0.499 * this.size.y) {
        const height = waveHeight(waves, point.applyMatrix4(toEntity), time);
        positions.setY(index, this.size.y / 2 + height);
        color.lerp(PALETTE.crest, (0.55 + (0.4 * height) / highest) ** 2);
      }
      colors.setXYZ(index, color.r, color.g, color.b);
    }
    positions.needsUpdate = colors.needsUpdate = true;
    this.geometry.computeVertexNormals();
  }
}

/** Draws the boxes that hold water. */
export class Waters {
  readonly group = new Group();
  #pools = new Map<ShapeId, Pool>();

  /** Says whether any may have changed. */
  draw(world: World, isEdited: boolean): boolean {
    const hadAny = this.#pools.size > 0;
    if (isEdited) this.dispose();
    const pools = new Map<ShapeId, Pool>();
    for (const entity of world.volumes()) {
      const { water, waveTime } = world.volume(entity);
      if (!water || !world.isActive(entity)) continue;
      const toEntity = matrixOf(world.worldTransform(entity)).invert();
      for (const id of world.collider(entity).shapes()) {
        const outline = world.shape(id).outline();
        if (outline?.geometry.type !== 'cuboid' || !world.shape(id).settings().isTrigger) continue;
        const pool = this.#pools.get(id) ?? new Pool(outline.geometry.size);
        this.#pools.delete(id);
        pools.set(id, pool);
        if (!pool.parent) this.group.add(pool);
        pool.position.copy(outline.position);
        pool.quaternion.copy(outline.rotation);
        pool.ripple(water.waves, waveTime, matrixOf(outline).premultiply(toEntity));
      }
    }
    this.dispose();
    this.#pools = pools;
    return hadAny || pools.size > 0;
  }

  dispose(): void {
    for (const pool of this.#pools.values()) pool.removeFromParent().geometry.dispose();
    this.#pools.clear();
  }
}
