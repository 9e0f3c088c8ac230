//! Bounds on what the engine accepts. Past one, a call is refused and changes nothing.

pub use physics_design::limits::*;

/// The most entities alive at once, and the most shapes and joints.
pub const MAX_OBJECTS: usize = 1 << 24;

/// The most ancestors that an entity can have.
pub const MAX_DEPTH: usize = 4096;

/// The most steps that the history of poses keeps.
pub const MAX_HISTORY: u32 = 4096;

/// The most bones in one ragdoll.
pub const MAX_BONES: usize = 256;

/// The most wheels on one vehicle, and the most anti-roll bars, differentials and kinds of tyre.
pub const MAX_WHEELS: usize = 256;

/// The most waves on one water.
pub const MAX_WAVES: usize = 64;

/// The most forward gears in a gearbox.
pub const MAX_GEARS: usize = 64;

/// The most points in a torque curve or tyre curve.
pub const MAX_CURVE_POINTS: usize = 256;

/// The largest magnitude of a component of scale, local or world.
pub const MAX_SCALE: f32 = 1e7;

/// The largest component of a velocity, in m/s or rad/s, and of gravity, in m/s².
pub const MAX_SPEED: f32 = 1e7;

/// The smallest mass, in kilograms. A lighter body is given this mass.
pub const MIN_MASS: f32 = 1e-9;

/// The largest finite mass, in kilograms. A heavier body is given this mass.
pub const MAX_MASS: f32 = 1e24;

/// The most limits and motors, together, on one joint.
pub const MAX_JOINT_TERMS: usize = 64;

/// The most particles in a soft body, before it tears.
pub const MAX_PARTICLES: u32 = 1 << 16;

/// The furthest that a soft body's rest shape reaches from its entity along an axis, in metres. A body scaled
/// beyond it is switched off.
pub const MAX_SOFT_SIZE: f32 = 1e4;

/// The shortest edge of a soft body at rest, in metres. A body scaled below it is switched off.
pub const MIN_SOFT_EDGE: f32 = 1e-5;

/// The largest scene file or snapshot that is read, in bytes.
pub const MAX_FILE_SIZE: usize = 1 << 29;

/// The most JSON objects in a scene file. An entity with one shape takes about five.
pub const MAX_FILE_OBJECTS: usize = 1 << 24;

/// By how much an id in a scene file may exceed the number of ids that the file lists.
pub const MAX_ID_GAP: usize = 1 << 16;

/// The most bytes in a glTF file, again in all the buffer files that its colliders need, and again in all that
/// Draco and meshopt decode for them.
pub const MAX_GLTF_BYTES: usize = 1 << 30;

/// The most objects in the JSON of a glTF file.
pub const MAX_GLTF_OBJECTS: usize = 1 << 21;

/// The most values in the JSON of a glTF file.
pub const MAX_GLTF_VALUES: usize = 1 << 24;

/// The most nodes in a glTF file.
pub const MAX_GLTF_NODES: usize = 1 << 18;

/// The most times that a glTF file's colliders and joints may use a node, a primitive or another such part.
pub const MAX_GLTF_INSTANCES: usize = 1 << 22;

/// The most shapes that a glTF file may make, with each GPU instance as one.
pub const MAX_GLTF_SHAPES: usize = 1 << 20;

/// The most vertices that all colliders of a glTF file may read. Their triangles are bounded by [`MAX_TRIANGLES`].
pub const MAX_GLTF_VERTICES: usize = 1 << 25;

/// The most collision systems in a glTF file and, if there are more than 31, the most different filters.
pub const MAX_GLTF_FILTERS: usize = 1024;
