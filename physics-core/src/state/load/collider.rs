//! Colliders and their shapes.

use physics_design::glam::{Quat, Vec3};
use physics_design::{
    AxisLocks, ColliderKind, CollisionFilter, Combine, CombineMode, Geometry, Material, SleepThresholds,
    Velocity,
};

use super::Loader;
use super::path::{At, each, optional, refuse};
use crate::check;
use crate::collider::{Collider, MassOverrides, Wrench};
use crate::entity::Entity;
use crate::error::Result;
use crate::shape::ColliderShape;
use crate::state::record::*;

impl Loader {
    pub(super) fn collider(&mut self, entity: Entity, record: &ColliderRecord) -> Result {
        let collider = self.definition(record)?;
        self.engine.add_collider(entity, collider)
    }

    fn definition(&self, record: &ColliderRecord) -> Result<Collider> {
        let ColliderRecord {
            ref kind,
            ref shapes,
            linear_velocity,
            angular_velocity,
            mass,
            center_of_mass,
            inertia,
            inertia_rotation,
            infinite_mass,
            infinite_inertia,
            gravity_scale,
            linear_damping,
            angular_damping,
            linear_locks,
            angular_locks,
            max_linear_speed,
            max_angular_speed,
            ref sleep,
            sleeping,
            constant_force,
            constant_torque,
            continuous,
            collision_events,
            pending: _,
        } = *record;
        let collider = Collider {
            kind: kind.into(),
            shapes: each("shapes", shapes, |shape| self.shape(shape))?,
            velocity: Velocity::new(linear_velocity.into(), angular_velocity.into()),
            mass: MassOverrides {
                mass,
                center: center_of_mass.map(Vec3::from),
                inertia: inertia.map(Vec3::from),
                inertia_rotation: Quat::from_array(inertia_rotation),
                is_mass_infinite: infinite_mass,
                is_inertia_infinite: infinite_inertia.into(),
            },
            settings: Default::default(),
            constant_force: constant_force.into(),
            constant_torque: constant_torque.into(),
            is_continuous: continuous,
            has_collision_events: collision_events,
            is_sleeping: sleeping,
        };
        let sleep = sleep.as_ref().map(|it| SleepThresholds::new(it.linear_speed, it.angular_speed, it.time));
        Ok(collider
            .with_gravity_scale(gravity_scale)
            .with_damping(linear_damping, angular_damping)
            .with_locks(AxisLocks { linear: linear_locks.into(), angular: angular_locks.into() })
            .with_speed_limits(max_linear_speed, max_angular_speed)
            .with_sleep_thresholds(sleep))
    }

    /// Sets the sleep, the exact velocity and the pending edits of a collider that has been added.
    pub(super) fn motion(&mut self, entity: Entity, record: &ColliderRecord) -> Result {
        let PendingRecord { force, torque, ref move_to, sleep_event } = record.pending;
        let push = Wrench::new(
            check::finite("force", force.into()).at("pending.force")?,
            check::finite("torque", torque.into()).at("pending.torque")?,
        );
        let target = optional("pending.move_to", move_to.as_ref(), PoseRecord::checked)?;
        let kind = ColliderKind::from(&record.kind);
        if push != Wrench::ZERO && kind != ColliderKind::Dynamic {
            return refuse("a force or torque needs a dynamic collider").at("pending");
        }
        if target.is_some() && kind != ColliderKind::Kinematic {
            return refuse("it needs a kinematic collider").at("pending.move_to");
        }
        let is_sleeping = record.sleeping && kind == ColliderKind::Dynamic;
        self.engine.physics.world.colliders.load_motion(entity, |body| {
            // A solver keeps to locks and speed limits only roughly, and the bits that it left must survive.
            let closest = |stored: Vector, limited: Vec3| {
                let is_near = limited.abs_diff_eq(stored.into(), 1e-3 * (1.0 + limited.length()));
                if is_near && !is_sleeping { stored.into() } else { limited }
            };
            body.velocity.linear = closest(record.linear_velocity, body.velocity.linear);
            body.velocity.angular = closest(record.angular_velocity, body.velocity.angular);
            (body.push, body.target) = (push, target);
            (body.is_sleeping, body.was_sleeping) = (is_sleeping, is_sleeping != sleep_event);
        });
        Ok(())
    }

    pub(super) fn shape(&self, record: &ShapeRecord) -> Result<ColliderShape> {
        let ShapeRecord {
            ref geometry,
            position,
            rotation,
            trigger,
            layers,
            mask,
            group,
            ref material,
            density,
            tag,
            id: _,
            generation: _,
        } = *record;
        let shape = ColliderShape {
            geometry: self.geometry(geometry).at("geometry")?,
            position: position.into(),
            rotation: Quat::from_array(rotation),
            is_trigger: trigger,
            filter: CollisionFilter::new(layers, mask).with_group(group),
            material: material.checked().at("material")?,
            density,
            tag,
        };
        shape.checked()
    }

    fn geometry(&self, record: &GeometryRecord) -> Result<Geometry> {
        fn checked<R: Fields>(name: &str, _: &R, shape: ColliderShape) -> Result<Geometry> {
            shape.check_geometry().in_fields_of::<R>().at(name).map(|()| shape.geometry)
        }
        match record {
            GeometryRecord::Sphere(it) => checked("sphere", it, ColliderShape::sphere(it.radius)),
            GeometryRecord::Cuboid(it) => checked("cuboid", it, ColliderShape::cuboid(it.size.into())),
            GeometryRecord::Capsule(it) => {
                checked("capsule", it, ColliderShape::capsule(it.radius, it.segment_length))
            }
            GeometryRecord::Cylinder(it) => {
                checked("cylinder", it, ColliderShape::cylinder(it.radius, it.height))
            }
            GeometryRecord::Cone(it) => checked("cone", it, ColliderShape::cone(it.radius, it.height)),
            GeometryRecord::Plane => Ok(Geometry::Plane),
            GeometryRecord::Mesh(it) => {
                let Some(mut geometry) = self.meshes.get(it.index as usize).cloned() else {
                    let cause = format!("there is no mesh {}: the list has {}", it.index, self.meshes.len());
                    return refuse(cause).at("mesh.index");
                };
                if let Geometry::ConvexHull { scale, .. }
                | Geometry::TriangleMesh { scale, .. }
                | Geometry::HeightField { scale, .. } = &mut geometry
                {
                    *scale = it.scale.into();
                }
                checked("mesh", it, ColliderShape::new(geometry))
            }
        }
    }
}

impl MaterialRecord {
    pub(super) fn checked(&self) -> Result<Material> {
        let material = Material::new(self.friction, self.restitution)
            .with_static_friction(self.static_friction.unwrap_or(self.friction))
            .with_friction_combine(combine(&self.friction_combine, self.friction_rank))
            .with_restitution_combine(combine(&self.restitution_combine, self.restitution_rank));
        match ColliderShape::plane().with_material(material).checked() {
            Err(error @ crate::PhysicsError::InvalidValue { name: "dynamic_friction", .. }) => {
                Err(error).at("friction")
            }
            outcome => outcome.in_fields_of::<Self>().map(|_| material),
        }
    }
}

fn combine(record: &CombineRecord, rank: Option<u8>) -> Combine {
    let mode = match record {
        CombineRecord::Average => CombineMode::Average,
        CombineRecord::Minimum => CombineMode::Minimum,
        CombineRecord::Multiply => CombineMode::Multiply,
        CombineRecord::Maximum => CombineMode::Maximum,
    };
    mode.with_rank(rank.unwrap_or(record.default_rank()))
}
