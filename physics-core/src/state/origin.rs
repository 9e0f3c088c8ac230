//! Moving the origin. Every stored world position is shifted, and the backend is filled anew, since teleporting
//! each collider would wake it.

use physics_design::glam::Vec3;

use crate::check;
use crate::engine::Engine;
use crate::error::PhysicsError;
use crate::manager::{PhysicsManager, World};

impl Engine {
    /// Makes the world point `origin` the new origin, by subtracting it from every world position. A game in a
    /// large world calls this when the player has gone a kilometre or two, to keep `f32` precise there.
    ///
    /// It raises no event, wakes no rigid body and does not disturb interpolation. Choose whole metres: things
    /// that come nearer to the origin then move without any rounding. It takes about as long as loading the scene.
    ///
    /// Call it between frames, after reading the events: their points are not shifted, and there are no
    /// [contact points](crate::PhysicsManager::contact_points) until the next step.
    ///
    /// # Errors
    /// If anything would end up beyond [`MAX_COORDINATE`](crate::limits::MAX_COORDINATE).
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<(), PhysicsError> {
        let mut outcome = check::position("origin", origin);
        self.for_each_world_point(&mut |point| {
            if outcome.is_ok() {
                outcome = check::position("a position after the shift", *point - origin);
            }
        });
        outcome?;
        let backend = self.physics.backend.fresh()?;
        self.for_each_world_point(&mut |point| *point -= origin);
        self.physics = PhysicsManager::filled(std::mem::take(&mut self.physics.world), backend);
        Ok(())
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        let World { scene, colliders, joints, soft, touches, settings: _ } = &mut self.physics.world;
        scene.for_each_world_point(visit);
        colliders.for_each_world_point(visit);
        joints.for_each_world_point(visit);
        touches.for_each_world_point(visit);
        for record in &mut soft.records {
            record.particles.positions.iter_mut().chain(&mut record.previous).for_each(&mut *visit);
        }
        self.controls.for_each_world_point(visit);
    }
}
