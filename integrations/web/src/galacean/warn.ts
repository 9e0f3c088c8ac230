import { PhysicsError } from '../error.js';

const said = new Set<string>();

/** Tells the console, once for each message. */
export function warn(message: string): void {
  if (!said.has(message)) console.warn(`physics-web/galacean: ${message}`);
  said.add(message);
}

/** For a transform that the world refuses. Galacean sends those in mid-frame, and a throw would end every frame. */
export function warnOfTransform(error: unknown): void {
  if (!(error instanceof PhysicsError)) throw error;
  warn(`a collider does not follow its entity: ${error.message}`);
}

export const needsFull = (what: string): string =>
  `${what} needs dynamics, which physics-web/lite lacks: give GalaceanPhysics physics-web/full instead`;
