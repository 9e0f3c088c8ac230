//! A character moves between steps, so to rapier it is teleported. Cloth would only be pushed out of it, too slowly,
//! and soon be on its other side. Near a soft body, it is put back and moves during the step instead.

use physics_design::Aabb;

use crate::collide::{bounds_at, grown};
use crate::dynamics::Simulation;
use crate::scene::Scene;

/// A faster move is left a teleport, in m/s.
const MAX_SPEED: f32 = 60.0;
/// How far a soft body may come to meet it within the step, in metres.
const MARGIN: f32 = 0.25;

impl Simulation {
    pub(crate) fn retrace_strides(&mut self, scene: &mut Scene, dt: f32) {
        let mut strides = std::mem::take(&mut self.soft.strides);
        for (id, from) in strides.drain(..) {
            let Some(to) = scene.collider(id.index()).map(|collider| collider.pose) else { continue };
            let length = from.position.distance(to.position);
            let solids =
                scene.solids_of(id).map(|shape| bounds_at(&shape.desc.geometry, scene.pose_of(shape)));
            let reach = grown(solids.fold(Aabb::EMPTY, Aabb::union), length + MARGIN);
            let is_near = self
                .soft
                .bodies
                .values()
                .any(|it| grown(it.bounds(), it.desc.settings.radius).intersects(reach));
            if is_near && length <= MAX_SPEED * dt {
                // One that rides on something is already on its way to a later place.
                if self.kinematic_movers().all(|mover| mover != id) {
                    self.move_kinematic(id, to);
                }
                self.teleport(scene, id);
                scene.set_pose(id, from);
            }
        }
        self.soft.strides = strides;
    }
}
