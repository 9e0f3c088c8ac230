/** What `debugLines` draws. By default that is everything. */
export interface DebugOptions {
  /** In a large level, these are most of the lines. */
  staticShapes?: boolean;
  movingShapes?: boolean;
  triggers?: boolean;
  contacts?: boolean;
  joints?: boolean;
  wheels?: boolean;
  softBodies?: boolean;
}

/** Line segments in the world, as a renderer takes them. */
export interface DebugLines {
  /** x, y and z for each end of each line. */
  positions: Float32Array;
  /** Red, green and blue for each end, in sRGB from 0 to 1. */
  colors: Float32Array;
}

/** What the numbers of `shapeStates` mean. */
export const SHAPE_STATES = ['static', 'kinematic', 'awake', 'asleep', 'trigger', 'occupiedTrigger'] as const;

/** How many of each thing a world has. */
export interface Statistics {
  colliders: number;
  bodies: number;
  awakeBodies: number;
  joints: number;
  softBodies: number;
  awakeParticles: number;
  triggerPairs: number;
  contactPairs: number;
  /** Of the last step. */
  events: number;
}
