//! What a backend may lack, and the objects that need it.

use std::fmt;

use physics_design::{JointId, ShapeId, ShapeKind};

use super::entity::Entity;

/// An object that needs something that a backend lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The object.
    pub handle: Handle,
    /// What it needs.
    pub feature: Feature,
}

/// Each feature once, with the first few objects that need it.
pub(super) fn list_obstacles(obstacles: &[Obstacle]) -> String {
    const SHOWN: usize = 5;
    let (mut text, mut features) = (String::new(), Vec::new());
    for &Obstacle { feature, .. } in obstacles {
        if features.contains(&feature) {
            continue;
        }
        text += &format!("{}{feature} (needed by", if features.is_empty() { "" } else { " or " });
        features.push(feature);
        let mut users = obstacles.iter().filter(|obstacle| obstacle.feature == feature);
        for (position, user) in users.by_ref().take(SHOWN).enumerate() {
            text += &format!("{} {}", if position == 0 { "" } else { "," }, user.handle);
        }
        text += &match users.count() {
            0 => ")".to_owned(),
            more => format!(" and {more} more)"),
        };
    }
    text + "; " + features.first().map_or("", |feature| feature.provider())
}

/// A handle of any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handle {
    /// An entity.
    Entity(Entity),
    /// A shape.
    Shape(ShapeId),
    /// A joint.
    Joint(JointId),
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entity(entity) => write!(f, "{entity:?}"),
            Self::Shape(shape) => write!(f, "{shape:?}"),
            Self::Joint(joint) => write!(f, "{joint:?}"),
        }
    }
}

/// Something that a backend may lack. Ask with [`PhysicsManager::supports`](crate::PhysicsManager::supports).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// One kind of shape.
    Shape(ShapeKind),
    /// Casts, overlaps, closest points, penetration, and sweeps through triggers.
    ShapeQueries,
    /// Dynamic bodies.
    Dynamics,
    /// Joints.
    Joints,
    /// Cloth, ropes and volumes.
    SoftBodies,
    /// Queries that find soft bodies, and their events.
    SoftQueries,
    /// Splitting a mesh into convex parts.
    ConvexDecomposition,
    /// Holes in height fields.
    HeightFieldHoles,
    /// Water, gravity zones and wind. Only a backend with dynamics can lack it.
    Volumes,
    /// Rays and casts that ignore back faces, or what they touch at the start.
    QueryOptions,
    /// Shapes that hold from one side only.
    OneWayShapes,
    /// Surfaces that move, as a belt does.
    SurfaceVelocity,
    /// A material for each triangle of a mesh, or each cell of a height field.
    MaterialTables,
    /// Materials that brake rolling.
    RollingResistance,
    /// Gears, racks and pulleys.
    Transmissions,
    /// Extra substeps and passes for one body's island.
    SolverEffort,
}

impl Feature {
    /// Whether only a simulator has it.
    pub(crate) fn is_simulation(self) -> bool {
        !matches!(self, Self::Shape(_) | Self::ShapeQueries | Self::HeightFieldHoles | Self::Volumes)
            && !self.is_of_surfaces()
    }

    fn is_of_surfaces(self) -> bool {
        use Feature::*;
        matches!(self, QueryOptions | OneWayShapes | SurfaceVelocity | MaterialTables | RollingResistance)
    }

    pub(super) fn provider(self) -> &'static str {
        match self.is_simulation() {
            true => "the backend of physics-rapier does",
            false => "the backends of physics-lite and physics-rapier do",
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape(kind) => write!(f, "{kind} shapes"),
            Self::ShapeQueries => f.write_str("shape queries"),
            Self::Dynamics => f.write_str("dynamics"),
            Self::Volumes => f.write_str("volumes"),
            Self::SoftQueries => f.write_str("queries of soft bodies"),
            Self::Joints => f.write_str("joints"),
            Self::SoftBodies => f.write_str("soft bodies"),
            Self::ConvexDecomposition => f.write_str("convex decomposition"),
            Self::HeightFieldHoles => f.write_str("holes in height fields"),
            Self::QueryOptions => f.write_str("query options"),
            Self::OneWayShapes => f.write_str("one-way shapes"),
            Self::SurfaceVelocity => f.write_str("surface velocity"),
            Self::MaterialTables => f.write_str("material tables"),
            Self::RollingResistance => f.write_str("rolling resistance"),
            Self::Transmissions => f.write_str("gears and pulleys"),
            Self::SolverEffort => f.write_str("solver effort"),
        }
    }
}
