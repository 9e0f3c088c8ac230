// Decides how each shape of an entity looks.

import {
  type Entity,
  type Outline,
  type Shape,
  SHAPE_STATES,
  type ShapeId,
  type World,
} from 'physics-web/full';
import { Box3, type Color, type Matrix4, Vector3 } from 'three';
import { isFloor, isWide } from '../session/ground.js';
import { SHOT } from '../session/gun.js';
import type { Session } from '../session/session.js';
import { type Form, formOf } from './forms.js';
import type { Finish } from './materials.js';
import { PALETTE, shadeOf, SHADES } from './palette.js';
import { matrixOf } from './poses.js';

interface Look {
  finish: Finish;
  /** Its colour, unless that follows its state. */
  color?: Color | undefined;
}

/** One shape, ready to draw. */
export interface Part extends Look {
  /** Whose shade it has. The bones of a ragdoll share one. */
  owner: Entity;
  shape: ShapeId;
  form: Form;
  /** From its form to its entity's frame, without that one's scale. */
  local: Matrix4;
}

type Kind = Outline['geometry']['type'];

/** Ground that is wider than this casts no shadow. In metres. */
const EXPANSE = 200;
/** A static box that ends below this height is part of the floor. In metres. */
const PAVING = 0.01;

export function partsOf(session: Session, entity: Entity): Part[] {
  const { world } = session;
  if (!world.hasCollider(entity) || !world.isActive(entity)) return [];
  const toEntity = matrixOf(world.worldTransform(entity)).invert();
  const parent = world.parent(entity);
  const owner = parent && world.hasRagdoll(parent) ? parent : entity;
  const bounds = staticBounds(world, entity);
  const shapes = world.collider(entity).shapes();
  // In a demo, a wide mesh is terrain, and the shapes that follow it grow on that.
  let isLand = false;

  return shapes.flatMap((id, index) => {
    const shape = world.shape(id);
    const outline = shape.outline();
    if (!outline) return [];
    const { type } = outline.geometry;
    isLand ||= type === 'triangles' && !!session.scene.demo && !!bounds && isWide(bounds);

    const look: Look | null = isLand
      ? { finish: 'ground', color: type === 'triangles' ? PALETTE.land : PALETTE.tree }
      : lookOf(session, shape, type, index, bounds);
    if (!look) return [];
    const [form, scale] = formOf(outline.geometry, shape);
    return { ...look, owner, shape: id, form, local: matrixOf(outline).scale(scale).premultiply(toEntity) };
  });
}

/** A part's colour in one of `SHAPE_STATES`. */
export function colorOf({ color, owner }: Part, state: number): Color {
  const name = SHAPE_STATES[state] ?? 'static';
  const isShaded = name === 'static' || name === 'awake' || name === 'asleep';
  return color ?? (isShaded ? shadeOf(SHADES[name], owner) : PALETTE[name]);
}

function staticBounds(world: World, entity: Entity): Box3 | null {
  const collider = world.collider(entity);
  const bounds = collider.kind === 'static' ? collider.bounds() : null;
  return bounds && new Box3(new Vector3().copy(bounds.min), new Vector3().copy(bounds.max));
}

/** @param bounds Those of its collider, if that is static. */
function lookOf(session: Session, shape: Shape, type: Kind, index: number, bounds: Box3 | null): Look | null {
  const { isTrigger, oneWay, surfaceVelocity } = shape.settings();
  const [isBox, isMesh] = [type === 'cuboid', type === 'triangles'];
  if (isTrigger) return triggerLook(session.world, shape.entity, isBox);
  if (type === 'plane') return { finish: 'expanse', color: PALETTE.ground };
  if (bounds && isFloor(bounds) && (isBox || isMesh)) {
    return { finish: isWide(bounds, EXPANSE) ? 'expanse' : 'ground', color: PALETTE.ground };
  }
  // A file's scenery may have no pale floor to stand out from, only the sky.
  if (bounds && isMesh && session.scene.file)
    return { finish: 'ground', color: shadeOf(SHADES.stone, shape.entity) };
  if (bounds && isBox && bounds.max.y < PAVING)
    return { finish: 'box', color: shadeOf(SHADES.stone, shape.entity) };
  if (oneWay && isBox) return { finish: 'ghostBox', color: PALETTE.cabin };
  const isBelt = Object.values(surfaceVelocity.linear ?? {}).some((speed) => speed !== 0);
  const color = isBelt ? PALETTE.cabin : ownColor(session, shape.entity, index);
  return { finish: isMesh ? 'facets' : isBox ? 'box' : 'marked', color };
}

function triggerLook(world: World, entity: Entity, isBox: boolean): Look | null {
  const finish = isBox ? 'ghostBox' : 'ghost';
  if (!world.volumes().includes(entity)) return { finish };
  if (!world.volume(entity).water) return { finish, color: PALETTE.air };
  // A box of water is drawn with its waves instead.
  return isBox ? null : { finish, color: PALETTE.crest };
}

function ownColor({ world, subject }: Session, entity: Entity, index: number): Color | undefined {
  if (world.hasVehicle(entity)) return index > 0 ? PALETTE.cabin : undefined;
  if (entity === subject?.entity) return PALETTE.player;
  if (world.hasCharacter(entity)) return shadeOf(SHADES.character, entity);
  return world.userData(entity) === SHOT ? PALETTE.shot : undefined;
}
