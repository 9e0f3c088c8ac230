//! Bounds on what the engine accepts. They keep every square and cube of a length far from overflow.

/// The largest magnitude of a coordinate, in metres. At this distance an `f32` resolves only 1 m.
pub const MAX_COORDINATE: f32 = 1e7;

/// The largest radius, height or edge of a shape after scaling, in metres.
pub const MAX_SIZE: f32 = 1e7;

/// The smallest radius, height or edge of a shape, in metres. A shape scaled below it is switched off.
pub const MIN_SIZE: f32 = 1e-6;

/// The most triangles, and the most vertices, in one mesh or height field.
pub const MAX_TRIANGLES: usize = 1 << 24;

/// The most cells along one axis of a grid of voxels.
pub const MAX_VOXEL_SIDE: u32 = 1 << 16;

/// The most cells in one grid of voxels, with each side rounded up to a multiple of 8.
pub const MAX_VOXELS: usize = 1 << 28;
