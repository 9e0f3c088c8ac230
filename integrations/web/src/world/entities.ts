import * as check from '../border/check.js';
import type { EntityOptions } from '../types/colliders.js';
import type { Entity } from '../types/handles.js';
import { Clock } from './clock.js';

/** The part of a world that makes, names and arranges entities. */
export abstract class Entities extends Clock {
  /** Makes an entity without a collider, such as a parent for others. */
  createEntity(options: EntityOptions = {}): Entity {
    return this.link.raw.create_entity(options) as Entity;
  }

  /** Destroys an entity and its descendants, with all that is attached to them. Their exits come in the next step. */
  destroy(entity: Entity): void {
    this.link.raw.destroy(check.entity(entity));
  }

  /** Whether the entity exists. */
  isAlive(entity: Entity): boolean {
    return this.link.raw.is_alive(check.entity(entity));
  }

  /** All entities. */
  entities(): Entity[] {
    return this.link.raw.entities() as Entity[];
  }

  /** How many there are. */
  get entityCount(): number {
    return this.link.raw.entity_count();
  }

  /** The first entity with this name. It looks at all of them. */
  findEntity(name: string): Entity | null {
    return this.link.raw.find_entity(check.string(name, 'name')) as Entity | null;
  }

  /** Its name, which is empty unless it has been given one. */
  name(entity: Entity): string {
    return this.link.raw.name(check.entity(entity)) as string;
  }

  /** Names it. Names need not be unique. */
  setName(entity: Entity, name: string): void {
    this.link.raw.set_name(check.entity(entity), check.string(name, 'name'));
  }

  /** The game's own number for it, which is 0 unless set. */
  userData(entity: Entity): number {
    return this.link.raw.user_data(check.entity(entity));
  }

  /** Keeps a whole number from 0 with it. Events repeat that. */
  setUserData(entity: Entity, userData: number): void {
    this.link.raw.set_user_data(
      check.entity(entity),
      check.whole(userData, 'userData', 0, Number.MAX_SAFE_INTEGER),
    );
  }

  /** Whether it is enabled itself. */
  isEnabled(entity: Entity): boolean {
    return this.link.raw.is_enabled(check.entity(entity));
  }

  /** Whether it and all its ancestors are enabled. */
  isActive(entity: Entity): boolean {
    return this.link.raw.is_active(check.entity(entity));
  }

  /** Takes it and its descendants out of the physics, or puts them back. */
  setEnabled(entity: Entity, isEnabled: boolean): void {
    this.link.raw.set_enabled(check.entity(entity), check.boolean(isEnabled, 'isEnabled'));
  }

  /** Its parent, if it has one. */
  parent(entity: Entity): Entity | null {
    return this.link.raw.parent(check.entity(entity)) as Entity | null;
  }

  /** Its children. */
  children(entity: Entity): Entity[] {
    return this.link.raw.children(check.entity(entity)) as Entity[];
  }

  /** Gives it a parent, or none. It keeps its local transform. */
  setParent(child: Entity, parent: Entity | null): void {
    this.link.raw.set_parent(check.entity(child, 'child'), parent, false);
  }

  /** The same, but it stays where it is in the world. */
  setParentInPlace(child: Entity, parent: Entity | null): void {
    this.link.raw.set_parent(check.entity(child, 'child'), parent, true);
  }
}
