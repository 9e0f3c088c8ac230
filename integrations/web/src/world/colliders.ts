import * as check from '../border/check.js';
import type { CharacterOptions } from '../types/characters.js';
import type { ColliderOptions, EntityOptions } from '../types/colliders.js';
import type { Entity, ShapeId } from '../types/handles.js';
import { Collider } from '../views/body.js';
import { Character } from '../views/character.js';
import { Shape } from '../views/shape.js';
import { Queries } from './queries.js';

/** The part of a world that has colliders, shapes and characters. */
export abstract class Colliders extends Queries {
  /**
   * Makes an entity with a collider.
   *
   * @example
   * const coin = world.spawn({ position: { x: 0, y: 1, z: 5 }, shapes: [{ type: 'sphere', radius: 0.5, isTrigger: true }] });
   */
  spawn(options: EntityOptions & ColliderOptions): Entity {
    return this.link.raw.spawn(options) as Entity;
  }

  /** Gives an entity a collider. It can have one, with any number of shapes. */
  addCollider(entity: Entity, options: ColliderOptions): void {
    this.link.raw.add_collider(check.entity(entity), options);
  }

  /** Takes its collider away, with its shapes and joints. */
  removeCollider(entity: Entity): void {
    this.link.raw.remove_collider(check.entity(entity));
  }

  /** Whether the entity exists and has a collider. */
  hasCollider(entity: Entity): boolean {
    return this.link.raw.has_collider(check.entity(entity));
  }

  /** Its collider. Throws if it has none. */
  collider(entity: Entity): Collider {
    this.link.raw.is_continuous(check.entity(entity));
    return new Collider(this.link, entity);
  }

  /** Whether the shape exists. */
  hasShape(shape: ShapeId): boolean {
    return this.link.raw.has_shape(check.shape(shape));
  }

  /** The shape with this id. Throws if it has gone. */
  shape(shape: ShapeId): Shape {
    return new Shape(this.link, check.shape(shape));
  }

  /** Makes an entity that is a character, with its feet at `position`. */
  spawnCharacter(options: EntityOptions & CharacterOptions = {}): Entity {
    return this.link.raw.spawn_character(options) as Entity;
  }

  /** Makes an entity without a collider a character. */
  addCharacter(entity: Entity, options: CharacterOptions = {}): void {
    this.link.raw.add_character(check.entity(entity), options);
  }

  /** Undoes that. */
  removeCharacter(entity: Entity): void {
    this.link.raw.remove_character(check.entity(entity));
  }

  /** Whether the entity exists and is a character. */
  hasCharacter(entity: Entity): boolean {
    return this.link.raw.has_character(check.entity(entity));
  }

  /** All characters. */
  characters(): Entity[] {
    return this.link.raw.characters() as Entity[];
  }

  /** The entity as a character. Throws if it is none. */
  character(entity: Entity): Character {
    this.link.raw.character_state(check.entity(entity));
    return new Character(this.link, entity);
  }
}
