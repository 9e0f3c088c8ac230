//! Colliders and their shapes.

use physics_design::{BodySettings, CollisionFilter, Combine, CombineMode, Geometry, Material, ShapeId};

use super::Meshes;
use crate::collider::{Body, Collider, Colliders, MassOverrides};
use crate::entity::Entity;
use crate::shape::ColliderShape;
use crate::state::record::*;

const _: () = assert!(
    size_of::<BodySettings>() == 44 && size_of::<Material>() == 16 && size_of::<CollisionFilter>() == 12,
    "store the new field"
);

pub(super) fn capture(
    colliders: &Colliders,
    entity: Entity,
    meshes: &mut Meshes,
) -> Option<Box<ColliderRecord>> {
    let live = colliders.get(entity)?;
    let mut record = definition(&colliders.definition(entity), meshes);
    for (shape, id) in record.shapes.iter_mut().zip(&live.shapes) {
        (shape.id, shape.generation) = (Some(ShapeId::index(*id) as u32), id.generation());
    }
    // What is left out here is in the definition, or follows from it.
    let Body {
        target,
        push,
        is_sleeping,
        was_sleeping,
        velocity: _,
        settings: _,
        overrides: _,
        constant_push: _,
        mass: _,
        is_driven: _,
    } = *live.body();
    record.pending = PendingRecord {
        force: push.linear.into(),
        torque: push.angular.into(),
        move_to: target.map(Into::into),
        sleep_event: is_sleeping != was_sleeping,
    };
    Some(Box::new(record))
}

/// A collider that need not be in the world.
pub(super) fn definition(collider: &Collider, meshes: &mut Meshes) -> ColliderRecord {
    let Collider {
        kind,
        ref shapes,
        velocity,
        mass,
        settings,
        constant_force,
        constant_torque,
        is_continuous,
        has_collision_events,
        is_sleeping,
    } = *collider;
    let MassOverrides { mass, center, inertia, inertia_rotation, is_mass_infinite, is_inertia_infinite } =
        mass;
    ColliderRecord {
        kind: kind.into(),
        shapes: shapes.iter().map(|it| shape(it, meshes)).collect(),
        linear_velocity: velocity.linear.into(),
        angular_velocity: velocity.angular.into(),
        mass,
        center_of_mass: center.map(Into::into),
        inertia: inertia.map(Into::into),
        inertia_rotation: inertia_rotation.into(),
        infinite_mass: is_mass_infinite,
        infinite_inertia: is_inertia_infinite.into(),
        gravity_scale: settings.gravity_scale,
        linear_damping: settings.linear_damping,
        angular_damping: settings.angular_damping,
        linear_locks: settings.locks.linear.into(),
        angular_locks: settings.locks.angular.into(),
        max_linear_speed: settings.max_linear_speed,
        max_angular_speed: settings.max_angular_speed,
        sleep: settings.sleep.map(|sleep| SleepRecord {
            linear_speed: sleep.linear_speed,
            angular_speed: sleep.angular_speed,
            time: sleep.time,
        }),
        sleeping: is_sleeping,
        constant_force: constant_force.into(),
        constant_torque: constant_torque.into(),
        continuous: is_continuous,
        collision_events: has_collision_events,
        pending: PendingRecord::default(),
    }
}

pub(super) fn shape(shape: &ColliderShape, meshes: &mut Meshes) -> ShapeRecord {
    let ColliderShape { geometry: ref form, position, rotation, is_trigger, filter, material, density, tag } =
        *shape;
    ShapeRecord {
        id: None,
        generation: 0,
        geometry: geometry(form, meshes),
        position: position.into(),
        rotation: rotation.into(),
        trigger: is_trigger,
        layers: filter.layers.0,
        mask: filter.mask.0,
        group: filter.group.0,
        material: material.into(),
        density,
        tag,
    }
}

fn geometry(geometry: &Geometry, meshes: &mut Meshes) -> GeometryRecord {
    let round = |radius, half_height: f32| RoundRecord { radius, height: 2.0 * half_height };
    let (cooked, scale) = match *geometry {
        Geometry::Sphere { radius } => return GeometryRecord::Sphere(SphereRecord { radius }),
        Geometry::Cuboid { half_extents } => {
            return GeometryRecord::Cuboid(CuboidRecord { size: (2.0 * half_extents).into() });
        }
        Geometry::Capsule { radius, half_segment } => {
            return GeometryRecord::Capsule(CapsuleRecord { radius, segment_length: 2.0 * half_segment });
        }
        Geometry::Cylinder { radius, half_height } => {
            return GeometryRecord::Cylinder(round(radius, half_height));
        }
        Geometry::Cone { radius, half_height } => return GeometryRecord::Cone(round(radius, half_height)),
        Geometry::Plane => return GeometryRecord::Plane,
        Geometry::ConvexHull { ref hull, scale } => (hull.cooked(), scale),
        Geometry::TriangleMesh { ref mesh, scale } => (mesh.cooked(), scale),
        Geometry::HeightField { ref field, scale } => (field.cooked(), scale),
        _ => unreachable!("every kind of shape has a record"),
    };
    GeometryRecord::Mesh(MeshUseRecord { index: meshes.index_of(geometry, cooked), scale: scale.into() })
}

impl From<Material> for MaterialRecord {
    fn from(material: Material) -> Self {
        let (friction_combine, friction_rank) = combine(material.friction_combine);
        let (restitution_combine, restitution_rank) = combine(material.restitution_combine);
        let friction = material.dynamic_friction;
        Self {
            friction,
            static_friction: Some(material.static_friction).filter(|it| it.to_bits() != friction.to_bits()),
            restitution: material.restitution,
            friction_combine,
            friction_rank,
            restitution_combine,
            restitution_rank,
        }
    }
}

fn combine(combine: Combine) -> (CombineRecord, Option<u8>) {
    let mode = match combine.mode {
        CombineMode::Average => CombineRecord::Average,
        CombineMode::Minimum => CombineRecord::Minimum,
        CombineMode::Multiply => CombineRecord::Multiply,
        CombineMode::Maximum => CombineRecord::Maximum,
        _ => unreachable!("every combine mode has a record"),
    };
    let rank = Some(combine.rank).filter(|&rank| rank != mode.default_rank());
    (mode, rank)
}
