// All that the entries export but `load` and `createWorld`.

export { isSoftBody } from './border/check.js';
export { PhysicsError, type PhysicsErrorCode } from './error.js';
export { type BodyEvent, BodyEvents } from './tables/body-events.js';
export {
  type Blow,
  type EventKind,
  Events,
  type ExitReason,
  type Impact,
  Impacts,
  type PairEvent,
} from './tables/events.js';
export { Hits, type Overlap, Overlaps } from './tables/hits.js';
export type * from './types/characters.js';
export type * from './types/colliders.js';
export * from './types/debug.js';
export type * from './types/destruction.js';
export type * from './types/gltf.js';
export * from './types/handles.js';
export type * from './types/joints.js';
export type * from './types/math.js';
export type * from './types/queries.js';
export type * from './types/ragdolls.js';
export type * from './types/shapes.js';
export type * from './types/soft-bodies.js';
export type * from './types/vehicles.js';
export type * from './types/volumes.js';
export type * from './types/world.js';
export type { Collider } from './views/body.js';
export type { Character } from './views/character.js';
export type { Joint } from './views/joint.js';
export type { Ragdoll } from './views/ragdoll.js';
export type { Shape } from './views/shape.js';
export type { SoftBody } from './views/soft-body.js';
export type { Vehicle } from './views/vehicle.js';
export type { Entry, PhysicsModule, WasmSource } from './world/module.js';
export type { Snapshot } from './world/snapshot.js';
export type { World } from './world/world.js';
