// A physics backend for Galacean Engine 1.6. It loads neither Galacean nor a module: a game brings both.

export type * from './interfaces/colliders.js';
export type * from './interfaces/joints.js';
export type * from './interfaces/physics.js';
export type * from './interfaces/shapes.js';
export { GalaceanPhysics } from './physics.js';
