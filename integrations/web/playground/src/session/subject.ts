import type { Entity, Vec3, World } from 'physics-web/full';
import { Quaternion, Vector3 } from 'three';

/** What the user steers. A `'mover'` is a kinematic collider. */
export interface Subject {
  entity: Entity;
  kind: 'character' | 'vehicle' | 'mover';
}

/** In metres. */
export const WALKER = { radius: 0.3, height: 1.8 };

const UP = new Vector3(0, 1, 0);
const ZERO = new Vector3();

export function spawnWalker(world: World, position: Vec3): Entity {
  return world.spawnCharacter({ name: 'walker', position, ...WALKER });
}

/** What there is to steer: a character, or else each vehicle, or else a kinematic collider called `player`. */
export function findSubjects(world: World, player: Entity | null): Subject[] {
  const character = player && world.hasCharacter(player) ? player : world.characters()[0];
  if (character) return [{ entity: character, kind: 'character' }];
  const vehicles = world.vehicles();
  if (vehicles.length > 0) return vehicles.map((entity) => ({ entity, kind: 'vehicle' }));
  const isMover = player && world.hasCollider(player) && world.collider(player).kind === 'kinematic';
  return isMover ? [{ entity: player, kind: 'mover' }] : [];
}

/** Puts a subject somewhere, upright and at rest. */
export function place(world: World, { entity, kind }: Subject, position: Vec3): void {
  world.setPosition(entity, position);
  if (kind === 'character') {
    world.character(entity).setAirVelocity(ZERO);
    world.character(entity).setShoveVelocity(ZERO);
  } else if (kind === 'vehicle') {
    const back = new Vector3(0, 0, 1).applyQuaternion(world.worldRotation(entity));
    world.setRotation(entity, new Quaternion().setFromAxisAngle(UP, Math.atan2(back.x, back.z)));
    world.collider(entity).setLinearVelocity(ZERO);
    world.collider(entity).setAngularVelocity(ZERO);
  }
}

/** Brings a subject home from below `abyss`, and puts a vehicle that lies on its side or roof back on its wheels. */
export function rescue(world: World, subject: Subject, home: Vec3, abyss: number): void {
  const { position, rotation } = world.worldTransform(subject.entity);
  const isVehicle = subject.kind === 'vehicle';
  const lifted = (point: Vec3) => ({ x: point.x, y: point.y + 1.5, z: point.z });
  if (position.y < abyss) {
    place(world, subject, isVehicle ? lifted(home) : home);
  } else if (isVehicle && UP.clone().applyQuaternion(rotation).y < 0.3) {
    const isAtRest = ZERO.distanceTo(world.collider(subject.entity).linearVelocity()) < 0.3;
    if (isAtRest) place(world, subject, lifted(position));
  }
}
