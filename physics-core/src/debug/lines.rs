//! Walks the engine's parts, and outlines each.

use std::f32::consts::TAU;

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, Pose, ShapeId};

use super::wireframe::Pen;
use super::{DebugKind, DebugLine, DebugOptions};
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use crate::features::joint::JointKind;
use crate::features::vehicle::WheelShape;
use crate::features::volume::outline_volumes;
use crate::world::event::Class;

/// The length of a contact's normal and of a joint's axes, in metres.
const MARKER: f32 = 0.2;

/// Debugging.
impl Engine {
    /// Calls `draw` with line segments that show what is switched on, as it is now and without interpolation.
    ///
    /// ```
    /// use physics_core::prelude::*;
    /// use physics_core::DebugOptions;
    ///
    /// fn line_list(engine: &Engine) -> Vec<(Vec3, [f32; 3])> {
    ///     let mut vertices = Vec::new();
    ///     engine.debug_lines(DebugOptions::ALL, |line| {
    ///         vertices.extend([line.from, line.to].map(|end| (end, line.kind.color())));
    ///     });
    ///     vertices
    /// }
    /// ```
    pub fn debug_lines(&self, options: DebugOptions, mut draw: impl FnMut(DebugLine)) {
        let pen = &mut Pen { draw: &mut draw, kind: DebugKind::Static, pose: Pose::IDENTITY };
        self.outline_shapes(options, pen);
        if options.wheels {
            self.outline_wheels(pen);
        }
        pen.pose = Pose::IDENTITY;
        self.outline_soft_bodies(options, pen);
        if options.triggers {
            pen.kind = DebugKind::Volume;
            outline_volumes(self.physics(), &mut |from, to| pen.line(from, to));
        }
        if options.joints {
            self.outline_joints(pen);
        }
        if options.contacts {
            self.outline_contacts(pen);
        }
    }

    /// The kind of line with which a shape is drawn, for colouring a solid picture of it alike.
    ///
    /// # Errors
    /// If the shape is stale.
    pub fn debug_kind(&self, shape: ShapeId) -> Result<DebugKind, PhysicsError> {
        let world = self.physics().world();
        let record = world.colliders().checked_shape(shape)?;
        if record.definition.is_trigger {
            let mut pairs = world.touches().of(record.entity);
            let is_occupied =
                pairs.any(|pair| pair.is_reported && pair.shapes.iter().any(|side| side.shape == shape));
            return Ok(if is_occupied { DebugKind::OccupiedTrigger } else { DebugKind::Trigger });
        }
        let collider = world.colliders().record(record.entity);
        Ok(match collider.kind {
            ColliderKind::Dynamic if collider.body().is_sleeping => DebugKind::Asleep,
            ColliderKind::Dynamic => DebugKind::Awake,
            ColliderKind::Kinematic => DebugKind::Kinematic,
            ColliderKind::Static => DebugKind::Static,
        })
    }

    fn outline_shapes(&self, options: DebugOptions, pen: &mut Pen<'_>) {
        let colliders = self.entities().filter_map(|entity| self.physics().colliders().get(entity));
        for &shape in colliders.filter(|collider| collider.in_backend).flat_map(|collider| &collider.shapes) {
            let Ok(kind) = self.debug_kind(shape) else { continue };
            let is_wanted = match kind {
                DebugKind::Static => options.static_shapes,
                DebugKind::Trigger | DebugKind::OccupiedTrigger => options.triggers,
                _ => options.moving_shapes,
            };
            if is_wanted
                && let Some((geometry, pose)) = self.shape(shape).ok().and_then(|it| it.world_geometry())
            {
                (pen.kind, pen.pose) = (kind, pose);
                pen.geometry(&geometry);
                if let Some((surface, _)) = self.physics().world().placed_surface(shape) {
                    pen.surface(&surface, &geometry);
                }
            }
        }
    }

    fn outline_wheels(&self, pen: &mut Pen<'_>) {
        let scene = self.physics().scene();
        pen.kind = DebugKind::Wheel;
        for vehicle in self.vehicles().filter_map(|entity| self.vehicle(entity).ok()) {
            if !scene.is_active(vehicle.entity()) {
                continue;
            }
            for (wheel, pose) in vehicle.definition().wheels.iter().zip(vehicle.wheel_poses()) {
                pen.pose = pose;
                pen.arc(Vec3::ZERO, Vec3::Y * wheel.radius, Vec3::Z * wheel.radius, TAU);
                pen.line(Vec3::ZERO, Vec3::Y * wheel.radius);
                if wheel.shape == WheelShape::Cylinder {
                    for side in [-0.5, 0.5].map(|side| Vec3::X * side * wheel.width) {
                        pen.arc(side, Vec3::Y * wheel.radius, Vec3::Z * wheel.radius, TAU);
                    }
                } else if wheel.shape == WheelShape::Sphere {
                    pen.arc(Vec3::ZERO, Vec3::Y * wheel.radius, Vec3::X * wheel.radius, TAU);
                }
                let mount = scene.world(vehicle.entity()).transform_point(wheel.position);
                pen.line(Vec3::ZERO, pose.inverse_transform_point(mount));
            }
        }
    }

    fn outline_soft_bodies(&self, options: DebugOptions, pen: &mut Pen<'_>) {
        for body in
            self.soft_bodies().flat_map(|entity| self.soft_body(entity)).filter(|body| body.is_in_backend())
        {
            let positions = body.positions();
            if options.soft_bodies {
                pen.kind = if body.is_sleeping() { DebugKind::Asleep } else { DebugKind::SoftBody };
                for [a, b] in body.mesh().edges() {
                    pen.line(positions[a as usize], positions[b as usize]);
                }
            }
            if options.joints {
                pen.kind = DebugKind::Joint;
                body.anchors().for_each(|hold| pen.cross(positions[hold.particle.index()], MARKER / 4.0));
            }
        }
    }

    /// Each frame is a long X axis and two short ones. A line between the frames shows a rope, or a joint's error.
    fn outline_joints(&self, pen: &mut Pen<'_>) {
        let world = self.physics().world();
        pen.kind = DebugKind::Joint;
        for joint in self.joints().flat_map(|joint| self.joint(joint)).filter(|joint| joint.is_in_backend()) {
            let frames = [joint.world_frame(), joint.connected_world_frame()];
            if joint.kind == JointKind::Pulley {
                let rope = [frames[0].position, joint.pulleys[0], joint.pulleys[1], frames[1].position];
                rope.windows(2).for_each(|stretch| pen.line(stretch[0], stretch[1]));
                joint.pulleys.into_iter().for_each(|pulley| pen.cross(pulley, MARKER / 2.0));
            } else {
                pen.line(frames[0].position, frames[1].position);
            }
            for (frame, entity) in frames.into_iter().zip([Some(joint.entity()), joint.connected()]) {
                for axis in [Vec3::X, Vec3::Y / 2.0, Vec3::Z / 2.0] {
                    pen.line(frame.position, frame.transform_point(axis * MARKER));
                }
                entity
                    .into_iter()
                    .for_each(|entity| pen.line(frame.position, world.scene().world(entity).position));
            }
        }
    }

    fn outline_contacts(&self, pen: &mut Pen<'_>) {
        let mut points = Vec::new();
        pen.kind = DebugKind::Contact;
        for pair in
            self.physics().world().touches().sorted().iter().filter(|pair| pair.class == Class::Contact)
        {
            // A shape of the pair may have gone since the last step.
            if self
                .physics()
                .contact_points_into(pair.shapes[0].shape, pair.shapes[1].shape, &mut points)
                .is_ok()
            {
                for point in &points {
                    pen.cross(point.point, MARKER / 8.0);
                    pen.line(point.point, point.point + point.normal * MARKER);
                }
            }
        }
    }
}
