import type { Entity, JointId, ShapeId } from './handles.js';
import type { Bytes } from './math.js';

/** What the mesh of a node becomes. */
export type GltfCollider =
  'nothing' | 'mesh' | 'hull' | 'convexParts' | 'box' | 'sphere' | 'capsule' | 'trigger';

/** How a glTF file is read. Its physics extensions always are. */
export interface GltfOptions {
  /** The files beside a `.gltf` file that hold its buffers, by the names that it has for them, such as `scene.bin`. */
  bufferFiles?: readonly { name: string; bytes: Bytes }[];
  /** Makes every drawn mesh a static collider. */
  hasSolidMeshes?: boolean;
  /** Whether names such as `Wall-col` and `UCX_Rock` make colliders. By default they do without an extension. */
  naming?: 'automatic' | 'on' | 'off';
  /** The colliders of the nodes with these names, whatever else the file says. */
  choices?: readonly { name: string; collider: GltfCollider }[];
  /** The custom property in which a node may name its collider, such as `hull`. */
  colliderProperty?: string;
  /** Makes dynamic bodies kinematic and leaves out joints, so that the lite backend takes any file. */
  isFrozen?: boolean;
  /** Makes dynamic bodies continuous. */
  isContinuous?: boolean;
  /** Which of the file's scenes to take. By default the file chooses. */
  scene?: number;
}

/** Something that was repaired or left out. The message may quote the file, so show it as text. */
export interface GltfWarning {
  node: number | null;
  message: string;
}

/** What a glTF file has become. Nodes are numbered as in the file. */
export interface GltfLevel {
  /** The entity of each node. */
  entities: Map<number, Entity>;
  /** The joint of each node that has one. */
  joints: Map<number, JointId>;
  /** The node of each shape. */
  shapeNodes: Map<ShapeId, number>;
  warnings: GltfWarning[];
}
