/** Why a call was refused. A later release may add codes. */
export type PhysicsErrorCode =
  /** An argument is of the wrong type, or out of range. */
  | 'invalidValue'
  /** A handle names something that has been destroyed. */
  | 'staleHandle'
  /** The module or the backend lacks the ability. */
  | 'unsupported'
  /** A file or a snapshot's bytes cannot be read. */
  | 'invalidFile'
  /** The world has been disposed of, or the snapshot released. */
  | 'disposed'
  /** The call is not allowed from a callback. */
  | 'busy'
  /** The WebAssembly module could not be fetched or compiled. */
  | 'loadFailed'
  /** Anything else, such as an impulse on a static collider. */
  | 'refused';

/** What a refused call throws. The world is as it was before the call. */
export class PhysicsError extends Error {
  override readonly name = 'PhysicsError';

  constructor(
    readonly code: PhysicsErrorCode,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
