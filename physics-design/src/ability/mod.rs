//! What a backend may offer beyond triggers and rays: one trait per ability.

mod body;
mod contact;
mod decomposition;
mod dynamics;
mod joint;
mod shape_queries;
mod snapshots;
mod soft;

pub use body::{AxisLocks, BodyDesc, BodySettings, MassProperties, SleepThresholds, Velocity};
pub use contact::{ContactPoint, Impact};
pub use decomposition::{DecompositionOptions, IConvexDecomposition};
pub use dynamics::{BodyMotion, IDynamics, SimulationReport, SimulationSettings};
pub use joint::{
    Axis, IJoints, JointCoordinate, JointDesc, JointLimit, JointLoad, JointMotor, OrientationMotor, Spring,
    SpringMode, Transmission,
};
pub use shape_queries::{IShapeQueries, ShapeCast, ShapePenetration};
pub use snapshots::{ISnapshots, ISolverState};
pub use soft::{
    ISoftBodies, ISoftQueries, ParticleAttachment, ParticleId, ParticlePin, Particles, SoftBodyDesc,
    SoftBodySettings, SoftBodyState, SoftContact, SoftHit, SoftMesh, SoftPartner,
};
