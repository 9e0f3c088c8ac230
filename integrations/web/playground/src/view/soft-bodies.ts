import type { Entity, World } from 'physics-web/full';
import { BufferAttribute, BufferGeometry, Group, Mesh, type MeshStandardMaterial, Vector3 } from 'three';
import type { Batches } from './batches.js';
import { softMaterial } from './materials.js';
import { shadeOf, SHADES } from './palette.js';
import type { Poses } from './poses.js';

const MATERIALS = new Map(SHADES.soft.map((color) => [color, softMaterial({ color, roughness: 0.5 })]));

/** The surface of cloth or a jelly, and the segments of a rope. */
class Skin {
  readonly mesh: Mesh<BufferGeometry, MeshStandardMaterial>;
  readonly positions: Float32Array;
  readonly #segments: Uint32Array;
  readonly #radius: number;

  constructor(
    world: World,
    private readonly entity: Entity,
  ) {
    const body = world.softBody(entity);
    const { triangles, segments } = body.mesh();
    this.positions = new Float32Array(3 * body.particleCount);
    this.#segments = segments;
    this.#radius = body.settings().particleRadius;
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(triangles, 1));
    geometry.setAttribute('position', new BufferAttribute(this.positions, 3));
    this.mesh = new Mesh(geometry, MATERIALS.get(shadeOf(SHADES.soft, entity)));
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.mesh.frustumCulled = false;
    this.mesh.visible = triangles.length > 0;
  }

  draw(poses: Poses, batches: Batches): void {
    const { geometry, material } = this.mesh;
    poses.ofParticles(this.entity, this.positions);
    geometry.getAttribute('position').needsUpdate = true;
    geometry.computeVertexNormals();
    const end = (index: number) =>
      new Vector3().fromArray(this.positions, 3 * (this.#segments[index] as number));
    for (let index = 0; index < this.#segments.length; index += 2) {
      batches.rod(end(index), end(index + 1), this.#radius, material.color);
      batches.bead(end(index), this.#radius, material.color);
    }
  }

  dispose(): void {
    this.mesh.removeFromParent().geometry.dispose();
  }
}

/** Draws cloth, ropes and jellies. */
export class SoftBodies {
  readonly group = new Group();
  readonly #skins = new Map<Entity, Skin>();

  /** Says whether any may have changed. */
  draw(poses: Poses, batches: Batches, isEdited: boolean): boolean {
    const { world } = poses;
    const entities = world.softBodies().filter((entity) => world.isActive(entity));
    const hadAny = this.#skins.size > 0;
    for (const [entity, skin] of this.#skins) {
      // A tear adds particles.
      const fits = () => skin.positions.length === 3 * world.softBody(entity).particleCount;
      if (!isEdited && entities.includes(entity) && fits()) continue;
      skin.dispose();
      this.#skins.delete(entity);
    }
    for (const entity of entities) {
      const skin = this.#skins.get(entity) ?? new Skin(world, entity);
      this.#skins.set(entity, skin);
      if (!skin.mesh.parent) this.group.add(skin.mesh);
      skin.draw(poses, batches);
    }
    return hadAny || entities.length > 0;
  }

  dispose(): void {
    for (const skin of this.#skins.values()) skin.dispose();
  }
}
