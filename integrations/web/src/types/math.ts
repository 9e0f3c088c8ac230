/** A point or a direction. Any object with these fields will do, such as a `Vector3` of three.js. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A point or a direction in a plane. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A rotation, as a quaternion. */
export interface Quat extends Vec3 {
  w: number;
}

/** A position in metres, and a rotation. */
export interface Pose {
  position: Vec3;
  rotation: Quat;
}

/** A pose with a scale. */
export interface Transform extends Pose {
  scale: Vec3;
}

/** A motion, in m/s and rad/s. */
export interface Velocity {
  linear: Vec3;
  angular: Vec3;
}

/** A box along the world's axes. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** A choice of axes. One that is left out is not chosen. */
export interface Axes {
  x?: boolean;
  y?: boolean;
  z?: boolean;
}

/** An array or a typed array of numbers. */
export type Numbers = readonly number[] | (ArrayBufferView & ArrayLike<number>);

/** Points as vectors, or as x, y and z in turn. */
export type Points = readonly Vec3[] | Numbers;

/** Truth values. Any number but 0 is true. */
export type Flags = readonly (boolean | number)[] | Numbers;

/** The contents of a file. */
export type Bytes = ArrayBuffer | ArrayBufferView;
