//! Rapier without us. Static shapes have no body, and groups leave only the pairs that can raise a trigger event.

use std::sync::atomic::{AtomicUsize, Ordering};

use physics_core::glam::Vec3;
use rapier3d::prelude::*;

use super::{Rays, World};
use crate::Result;
use crate::scene::{Body, Form, Line, REACH};

#[derive(Clone, Copy)]
pub(crate) enum Pipeline {
    Step,
    /// Collision detection without the solver, which is enough for triggers.
    Detect,
}

pub(crate) struct BareRapier {
    pub(crate) world: PhysicsWorld,
    pipeline: Pipeline,
}

impl BareRapier {
    pub(crate) fn new(pipeline: Pipeline) -> Self {
        Self { world: PhysicsWorld::new(), pipeline }
    }
}

pub(crate) fn rapier_shape(form: &Form) -> Result<SharedShape> {
    Ok(match *form {
        Form::Sphere { radius } => SharedShape::ball(radius),
        Form::Cuboid { half } => SharedShape::cuboid(half.x, half.y, half.z),
        Form::Capsule { radius, half_segment } => SharedShape::capsule_y(half_segment, radius),
        Form::Cylinder { radius, half_height } => SharedShape::cylinder(half_height, radius),
        Form::Cone { radius, half_height } => SharedShape::cone(half_height, radius),
        Form::Hull(ref hull) => hull.rapier.clone(),
        Form::Mesh(ref mesh) => SharedShape::trimesh(mesh.0.clone(), mesh.1.clone())?,
    })
}

fn groups(body: &Body) -> InteractionGroups {
    let [still_solid, moving_solid, still_trigger, moving_trigger] =
        [Group::GROUP_1, Group::GROUP_2, Group::GROUP_3, Group::GROUP_4];
    let (own, met) = match (body.stride.is_some(), body.is_trigger) {
        (false, false) => (still_solid, moving_trigger),
        (true, false) => (moving_solid, still_trigger | moving_trigger),
        (false, true) => (still_trigger, moving_solid | moving_trigger),
        (true, true) => (moving_trigger, Group::ALL),
    };
    InteractionGroups::new(own, met, InteractionTestMode::And)
}

impl Rays for BareRapier {
    #[inline]
    fn ray(&self, (origin, direction): Line) -> Result<Option<(f32, Vec3)>> {
        let (ray, solids) = (Ray::new(origin, direction), QueryFilter::default().exclude_sensors());
        let hit = self.world.cast_ray_and_get_normal(&ray, REACH, true, solids);
        Ok(hit.map(|(_, hit)| (hit.time_of_impact, hit.normal)))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Handle {
    Still(ColliderHandle),
    Mover(RigidBodyHandle),
}

impl World for BareRapier {
    type Handle = Handle;

    fn add(&mut self, body: &Body) -> Result<Handle> {
        let pose = Pose::from_parts(body.pose.position, body.pose.rotation);
        let mut collider = ColliderBuilder::new(rapier_shape(&body.form)?).collision_groups(groups(body));
        if body.is_trigger {
            let all = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
            collider = collider
                .sensor(true)
                .active_events(ActiveEvents::COLLISION_EVENTS)
                .active_collision_types(all);
        }
        Ok(match body.stride {
            Some(_) => Handle::Mover(
                self.world.insert(RigidBodyBuilder::kinematic_position_based().pose(pose), collider).0,
            ),
            None => Handle::Still(self.world.insert_collider(collider.position(pose), None)),
        })
    }

    fn remove(&mut self, handle: Handle) -> Result {
        let removed = match handle {
            Handle::Still(collider) => self.world.remove_collider(collider).map(drop),
            Handle::Mover(body) => self.world.remove_body(body).map(drop),
        };
        Ok(removed.ok_or("rapier has no such handle")?)
    }

    #[inline]
    fn place(&mut self, handle: Handle, position: Vec3) -> Result {
        let Handle::Mover(body) = handle else { return Err("only a mover is placed".into()) };
        self.world.bodies[body].set_translation(position, false);
        Ok(())
    }

    fn step(&mut self) -> Result<usize> {
        let events = EventCount::default();
        match self.pipeline {
            Pipeline::Step => self.world.step_with_events(&(), &events),
            Pipeline::Detect => self.world.detect_collisions(&(), &events),
        }
        Ok(events.0.into_inner())
    }
}

#[derive(Default)]
struct EventCount(AtomicUsize);

impl EventHandler for EventCount {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn handle_contact_force_event(
        &self,
        _: Real,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: Real,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
