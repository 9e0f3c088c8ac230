import * as check from '../border/check.js';
import type { Link } from '../border/link.js';
import type { Entity, ShapeId } from '../types/handles.js';
import type { Flags, Numbers, Quat, Vec3, Velocity } from '../types/math.js';
import type {
  CollisionFilter,
  Geometry,
  Material,
  MaterialTable,
  Outline,
  Patch,
  ShapeInfo,
  ShapeSettings,
  SharedGeometry,
} from '../types/shapes.js';
import { View } from './view.js';

/** One shape of a collider. */
export class Shape extends View {
  /** Its handle. */
  readonly id: ShapeId;

  /** @internal */
  constructor(link: Link, id: ShapeId) {
    super(link, link.raw.shape_entity(id) as Entity);
    this.id = id;
  }

  /** All of it but its geometry and its material table. */
  settings(): Required<ShapeSettings> {
    return this.link.raw.shape_settings(this.id) as Required<ShapeSettings>;
  }

  /** A copy of its form, without its entity's scale. */
  geometry(): Geometry {
    return this.link.raw.shape_geometry(this.id) as Geometry;
  }

  /** What to draw for it, or `null` while it is scaled to nothing. */
  outline(): Outline | null {
    return this.link.raw.shape_outline(this.id) as Outline | null;
  }

  /** Three corners for each triangle of its {@link outline}, in that one's frame. A primitive has none. Throws for over 4,194,304. */
  triangles(): Float32Array {
    return this.link.raw.shape_triangles(this.id);
  }

  /** The shapes in a trigger pair with it, as of the last step. */
  overlaps(): ShapeInfo[] {
    return this.link.raw.shape_overlaps(this.id) as ShapeInfo[];
  }

  /** Gives it another form. */
  setGeometry(geometry: Geometry | SharedGeometry): void {
    this.link.raw.set_geometry(this.id, geometry);
  }

  /** Moves it within its entity. */
  setPosition(position: Vec3): void {
    this.link.raw.set_shape_position(this.id, position);
  }

  /** Turns it within its entity. */
  setRotation(rotation: Quat): void {
    this.link.raw.set_shape_rotation(this.id, rotation);
  }

  /** Makes it a trigger, or solid. */
  setTrigger(isTrigger: boolean): void {
    this.link.raw.set_trigger(this.id, isTrigger);
  }

  /** Replaces its filter. */
  setFilter(filter: CollisionFilter): void {
    this.link.raw.set_filter(this.id, filter);
  }

  /** Replaces its material. */
  setMaterial(material: Material): void {
    this.link.raw.set_material(this.id, material);
  }

  /** Gives each triangle or cell a material, or with `null` the shape's own. */
  setMaterialTable(table: MaterialTable | null): void {
    this.link.raw.set_material_table(this.id, table);
  }

  /** In kg/m³. */
  setDensity(density: number): void {
    this.link.raw.set_density(this.id, density);
  }

  /** Sets the game's own number for it. */
  setTag(tag: number): void {
    this.link.raw.set_tag(this.id, tag);
  }

  /** Lets things pass through along a direction in its own frame, or with `null` along none. */
  setOneWay(direction: Vec3 | null): void {
    this.link.raw.set_one_way(this.id, direction);
  }

  /** Makes friction act as if its surface moved so, in its own frame. */
  setSurfaceVelocity(velocity: Partial<Velocity>): void {
    this.link.raw.set_surface_velocity(this.id, velocity);
  }

  /** A copy of a patch of a height field's samples, row by row. */
  heights(patch: Patch): Float32Array {
    return this.link.raw.heights(this.id, patch);
  }

  /** Replaces a patch of a height field's samples, row by row. */
  setHeights(patch: Patch, heights: Numbers): void {
    this.link.raw.set_heights(this.id, patch, heights);
  }

  /** Sets which cells in a patch of a height field are holes, row by row. */
  setHoles(patch: Patch, holes: Flags): void {
    this.link.raw.set_holes(this.id, patch, holes);
  }

  /** Fills or empties the voxels from the cell `from` up to, but without, `to`. */
  fillVoxels(from: Vec3, to: Vec3, isSolid: boolean): void {
    this.link.raw.fill_voxels(this.id, from, to, check.boolean(isSolid, 'isSolid'));
  }
}
