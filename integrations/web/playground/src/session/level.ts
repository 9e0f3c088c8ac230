import type { Backend, Bytes, Entity, GltfLevel, PhysicsModule, World } from 'physics-web/full';
import { Box3, Vector3 } from 'three';
import { colliderBounds, findGround, isFloor, union } from './ground.js';
import { inNewWorld, type Scene } from './scene.js';
import { spawnWalker } from './subject.js';

/** A glTF file that the user has given. */
export interface LevelFile {
  name: string;
  bytes: Bytes;
  /** Whether drawn meshes become colliders. By default they do if nothing else is solid. */
  hasSolidMeshes?: boolean;
}

/** How far below a level the walker falls before it is brought back, in metres. */
const FALL = 20;

/** Reads a file into a new world, with a character to walk on it. On lite its bodies are frozen. */
export function openLevel(module: PhysicsModule, file: LevelFile, backend: Backend): Scene {
  const read = (hasSolidMeshes: boolean, notes: string[]) =>
    inNewWorld(module, backend, (world) => {
      const level = world.importGltf(file.bytes, { hasSolidMeshes, isFrozen: backend === 'lite' });
      const hasSolids = [...level.shapeNodes.keys()].some((it) => !world.shape(it).settings().isTrigger);
      if (!hasSolids && !hasSolidMeshes && file.hasSolidMeshes === undefined) {
        world.dispose();
        return null;
      }
      if (level.shapeNodes.size === 0) {
        throw new Error(hasSolidMeshes ? 'it has no collider and no mesh' : 'it has no collider of its own');
      }
      return furnish(world, level, { ...file, hasSolidMeshes }, notes);
    });
  const scene = read(file.hasSolidMeshes ?? false, []);
  return scene ?? (read(true, ['The file has no solid collider, so its meshes were made solid.']) as Scene);
}

function furnish(world: World, level: GltfLevel, file: LevelFile, notes: string[]): Scene {
  for (const [node, entity] of level.entities) {
    if (world.name(entity) === '') world.setName(entity, `node ${node}`);
  }
  const warnings = [...notes, ...level.warnings.map(({ message }) => message)];
  const still = new Set([...level.entities.values()].filter((entity) => isStill(world, entity)));
  const about = `${count(level.shapeNodes.size, 'shape')} in ${count(world.statistics().colliders, 'collider')}`;

  const boxes = colliderBounds(world);
  const subject = framed(boxes);
  const feet = findGround(world, boxes, subject);
  if (feet) spawnWalker(world, feet);
  else warnings.push('There is no level ground to start on. Choose a place with “Walk here”.');

  const abyss = Math.min(union(boxes).min.y, feet?.y ?? Infinity) - FALL;
  if (feet) subject.expandByPoint(feet).expandByPoint(feet.clone().setY(feet.y + 2));
  return { world, title: file.name, about, file, warnings, still, abyss, camera: overview(subject) };
}

function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

function isStill(world: World, entity: Entity): boolean {
  if (!world.hasCollider(entity)) return true;
  for (let above: Entity | null = entity; above; above = world.parent(above)) {
    if (world.hasCollider(above) && world.collider(above).kind !== 'static') return false;
  }
  const shapes = world.collider(entity).shapes();
  return shapes.every((shape) => !world.shape(shape).settings().isTrigger);
}

/** All of a level but a floor that dwarfs what stands on it. */
function framed(boxes: Box3[]): Box3 {
  const width = (box: Box3) => box.min.distanceTo(box.max);
  const things = boxes.filter((box) => !isFloor(box));
  const widest = things.length > 0 ? Math.max(40, 4 * width(union(things))) : Infinity;
  return union(boxes.filter((box) => width(box) <= widest));
}

function overview(subject: Box3): Scene['camera'] {
  const target = subject.getCenter(new Vector3());
  const distance = Math.max(6, 0.95 * subject.min.distanceTo(subject.max));
  return { target, position: new Vector3(0.45, 0.6, 1).setLength(distance).add(target) };
}
