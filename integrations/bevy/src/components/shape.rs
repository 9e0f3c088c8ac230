use bevy_shape::prelude::{Capsule3d, Cone, Cuboid, Cylinder, Sphere};
use physics_core::Pose;

use super::imports::*;
use super::{CollisionFilter, Geometry, PhysicsMaterial, SharedGeometry, Velocity};

/// A shape of the nearest [`Collider`](crate::Collider) or [`Character`](crate::Character) at or above its entity.
/// Without one, it is a static collider by itself. It follows the entity's transform, scale included.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[require(Transform)]
#[non_exhaustive]
pub struct ColliderShape {
    /// Its form.
    pub geometry: Geometry,
    /// Its offset in the entity's frame.
    pub position: Vec3,
    /// Its rotation in the entity's frame.
    pub rotation: Quat,
    /// Whether it only raises trigger events. A trigger never collides, and weighs nothing.
    pub is_trigger: bool,
    /// Which shapes it meets.
    pub filter: CollisionFilter,
    /// Its friction and restitution.
    pub material: PhysicsMaterial,
    /// In kg/m³. The default is 1,000.
    pub density: f32,
    /// The direction in its own frame in which others pass through it, as up through a ledge.
    pub one_way: Option<Vec3>,
    /// How its surface moves over it, in its own frame, as on a belt.
    pub surface_velocity: Velocity,
}

impl ColliderShape {
    /// A solid shape of any geometry, with default properties.
    #[must_use]
    pub fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            is_trigger: false,
            filter: CollisionFilter::default(),
            material: PhysicsMaterial::default(),
            density: 1000.0,
            one_way: None,
            surface_velocity: Velocity::ZERO,
        }
    }

    /// A ball.
    #[must_use]
    pub fn sphere(radius: f32) -> Self {
        Self::new(Geometry::Sphere { radius })
    }

    /// A box of this full `size`.
    #[must_use]
    pub fn cuboid(size: Vec3) -> Self {
        Self::new(Geometry::Cuboid { size })
    }

    /// A capsule along Y. `segment_length` lies between the centres of its caps.
    #[must_use]
    pub fn capsule(radius: f32, segment_length: f32) -> Self {
        Self::new(Geometry::Capsule { radius, segment_length })
    }

    /// A cylinder along Y.
    #[must_use]
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::new(Geometry::Cylinder { radius, height })
    }

    /// A cone that points along +Y, with its origin at half its height.
    #[must_use]
    pub fn cone(radius: f32, height: f32) -> Self {
        Self::new(Geometry::Cone { radius, height })
    }

    /// Endless ground: solid at and below y = 0.
    #[must_use]
    pub fn plane() -> Self {
        Self::new(Geometry::Plane)
    }

    /// The smallest convex solid around `points`.
    #[must_use]
    pub fn convex_hull(points: impl Into<Vec<Vec3>>) -> Self {
        Self::new(Geometry::ConvexHull { points: points.into() })
    }

    /// Two-sided triangles with nothing inside, of three `indices` into `vertices` each.
    #[must_use]
    pub fn triangle_mesh(vertices: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Self {
        Self::new(Geometry::TriangleMesh { vertices, indices })
    }

    /// Terrain: see [`Geometry::HeightField`].
    #[must_use]
    pub fn height_field(columns: usize, rows: usize, heights: Vec<f32>, size: Vec3) -> Self {
        Self::new(Geometry::HeightField { columns, rows, heights, size })
    }

    /// The forms of some of the engine's shapes: see [`SharedGeometry`].
    pub fn shared(parts: impl IntoIterator<Item = physics_core::ColliderShape>) -> Self {
        Self::new(Geometry::Shared(SharedGeometry::new(parts)))
    }

    /// The same shape at another offset from its entity.
    #[must_use]
    pub fn with_position(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// The same shape, turned on its entity.
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same shape as a trigger, or as a solid.
    #[must_use]
    pub fn with_trigger(self, is_trigger: bool) -> Self {
        Self { is_trigger, ..self }
    }

    /// The same shape with another filter.
    #[must_use]
    pub fn with_filter(self, filter: CollisionFilter) -> Self {
        Self { filter, ..self }
    }

    /// The same shape with another material.
    #[must_use]
    pub fn with_material(self, material: PhysicsMaterial) -> Self {
        Self { material, ..self }
    }

    /// The same shape with another density, in kg/m³.
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// The same shape, through which others pass along `direction`.
    #[must_use]
    pub fn with_one_way(self, direction: Vec3) -> Self {
        Self { one_way: Some(direction), ..self }
    }

    /// The same shape with a surface that moves over it, and carries what lies on it.
    #[must_use]
    pub fn with_surface_velocity(self, surface_velocity: Velocity) -> Self {
        Self { surface_velocity, ..self }
    }

    /// Gives one part of its geometry its offset and its properties.
    pub(crate) fn dress(&self, part: &physics_core::ColliderShape) -> physics_core::ColliderShape {
        let offset = Pose::new(part.position, part.rotation);
        // The engine takes a rotation of any length but zero, and refuses that by name.
        let rotation = Vec4::from(self.rotation).try_normalize().map(Quat::from_vec4);
        let Pose { position, rotation } = match rotation.filter(|_| offset != Pose::IDENTITY) {
            Some(rotation) => Pose::new(self.position, rotation) * offset,
            None => Pose::new(self.position, self.rotation),
        };
        let mut shape = part.clone().with_position(position).with_rotation(rotation);
        (shape.is_trigger, shape.density) = (self.is_trigger, self.density);
        (shape.filter, shape.material) = (self.filter.to_core(), self.material.to_core());
        if self.surface_velocity != Velocity::ZERO {
            shape = shape.with_surface_velocity(self.surface_velocity.linear, self.surface_velocity.angular);
        }
        self.one_way.into_iter().fold(shape, physics_core::ColliderShape::with_one_way)
    }
}

/// A cube of 1 m, as Bevy's default `Cuboid` is.
impl Default for ColliderShape {
    fn default() -> Self {
        Self::cuboid(Vec3::ONE)
    }
}

impl From<Sphere> for ColliderShape {
    fn from(sphere: Sphere) -> Self {
        Self::sphere(sphere.radius)
    }
}

impl From<Cuboid> for ColliderShape {
    fn from(cuboid: Cuboid) -> Self {
        Self::cuboid(cuboid.size())
    }
}

impl From<Capsule3d> for ColliderShape {
    fn from(capsule: Capsule3d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

impl From<Cylinder> for ColliderShape {
    fn from(cylinder: Cylinder) -> Self {
        Self::cylinder(cylinder.radius, 2.0 * cylinder.half_height)
    }
}

impl From<Cone> for ColliderShape {
    fn from(cone: Cone) -> Self {
        Self::cone(cone.radius, cone.height)
    }
}
