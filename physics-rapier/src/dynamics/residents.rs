//! Which static and kinematic solids rapier is given. Its sets can only be copied whole, so it gets only those near a
//! body, and the kinematic ones that move. A snapshot then costs nothing for the rest of the level.
//!
//! Rapier finds contacts at the poses that a step begins with, and our sweeps read the scene. So it must have each solid
//! that is within contact range of a body then. A body looks around with some slack, and again once it has used that up.
//! A solid that is added or moved looks for bodies. Solids that no body is near any more go in a sweep, whose cost is
//! spread over those that came.
//!
//! A static shape comes alone. A kinematic collider comes and goes whole, since it is one body.

use physics_design::sort::Sort;
use physics_design::{Aabb, ColliderKind, Pose, ShapeId};

use super::{Body, Simulation};
use crate::collide::{bounds_at, grown};
use crate::scene::{Scene, Shape};

/// How far any point of a body may move before it looks around again, in metres.
const SLACK: f32 = 0.5;
/// Well over the range of a contact, in metres.
const RANGE: f32 = 0.1;
/// A sweep waits for at least this many solids to come.
const FEWEST_ARRIVALS: usize = 16;

/// Where a body last looked around.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lookout {
    pose: Pose,
    /// From its origin to its farthest point, at most, in metres.
    reach: f32,
}

impl Lookout {
    #[inline]
    fn covers(&self, pose: Pose) -> bool {
        let chord = 2.0 * (pose.rotation * self.pose.rotation.conjugate()).xyz().length();
        pose.position.distance(self.pose.position) + chord * self.reach <= SLACK
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Residents {
    /// Solids that rapier lacks, and that were added or moved since the last step.
    strays: Vec<ShapeId>,
    /// Whether those outnumbered the bodies. The list is then dropped, and every body looks around instead.
    has_many_strays: bool,
    /// How many solids have come since the last sweep, and how many that kept for how many bodies.
    arrived: usize,
    kept: usize,
    bodies_then: usize,
}

impl Simulation {
    /// Whether any body could care that a solid which rapier lacks has changed.
    #[inline]
    pub(super) fn notes_strays(&self) -> bool {
        !self.residents.has_many_strays
    }

    pub(super) fn note_stray(&mut self, shape: ShapeId) {
        let Residents { strays, has_many_strays, .. } = &mut self.residents;
        if !*has_many_strays && strays.len() < self.dynamic_count as usize {
            strays.push(shape);
        } else {
            *has_many_strays = true;
            strays.clear();
        }
    }

    /// Hands rapier the solids that this step needs, and now and then takes back the others.
    pub(super) fn update_residents(&mut self, scene: &Scene) {
        let body_count = self.dynamic_count as usize + self.soft.len();
        let Residents { strays, has_many_strays, arrived, kept, bodies_then } = &mut self.residents;
        let sweeps = *arrived > *kept + body_count / 4 + FEWEST_ARRIVALS || 2 * body_count < *bodies_then;
        let (is_full, has_strays) = (std::mem::take(has_many_strays) || sweeps, !strays.is_empty());
        *bodies_then = if sweeps { body_count } else { body_count.max(*bodies_then) };

        let mut near = std::mem::take(&mut self.near_solids);
        near.extend(strays.drain(..).filter(|&id| !is_full && is_near_a_body(scene, id)));
        if is_full {
            self.bodies.values_mut().for_each(|body| look_around(scene, body, &mut near));
        } else {
            for slot in self.awake.iter().map(|id| id.index()).chain(self.journal.bodies.iter()) {
                let Some((body, collider)) = self.bodies.get_mut(slot).zip(scene.collider(slot)) else {
                    continue;
                };
                if body.edits.build || !body.lookout.is_some_and(|lookout| lookout.covers(collider.pose)) {
                    look_around(scene, body, &mut near);
                }
            }
        }
        for bounds in self.soft.reaches(self.solver.integration_parameters.dt, is_full || has_strays) {
            scene.ground_near(grown(bounds, SLACK), |shape| near.push(shape.id));
        }
        let movers = self.journal.targets.iter().filter_map(|&(id, _)| scene.solids_of(id).next());
        near.extend(movers.map(|shape| shape.id));

        if !sweeps {
            near.retain(|id| self.colliders.get(id.index()).is_none());
        }
        near.total_sort();
        near.dedup();
        near.iter().filter_map(|id| scene.shape(id.index())).for_each(|shape| self.admit(scene, shape));
        if sweeps {
            self.evict_all_but(scene, &near);
            (self.residents.arrived, self.residents.kept) = (0, near.len());
        }
        near.clear();
        self.near_solids = near;
    }

    fn admit(&mut self, scene: &Scene, shape: &Shape) {
        let before = self.colliders.len();
        if shape.kind == ColliderKind::Static {
            if self.colliders.get(shape.id.index()).is_none() {
                self.mirror_shape(scene, shape);
            }
        } else if !std::mem::replace(&mut self.body_of(shape.collider, shape.kind).has_solids, true) {
            scene.solids_of(shape.collider).for_each(|shape| _ = self.mirror_shape(scene, shape));
        }
        self.residents.arrived += self.colliders.len() - before;
    }

    /// `kept` is sorted.
    fn evict_all_but(&mut self, scene: &Scene, kept: &[ShapeId]) {
        let is_kept = |shape: &Shape| kept.binary_search(&shape.id).is_ok();
        let shapes = self.colliders.iter().filter_map(|(slot, _)| scene.shape(slot));
        let statics = shapes.filter(|shape| shape.kind == ColliderKind::Static && !is_kept(shape));
        for shape in statics.collect::<Vec<_>>() {
            self.withdraw_shape(shape);
        }

        let is_idle = |body: &&Body| {
            let is_near = || body.has_solids && scene.solids_of(body.id).any(is_kept);
            !(body.is_dynamic() || body.was_jointed || is_near())
        };
        for (id, kind) in self.bodies.values().filter(is_idle).map(|it| (it.id, it.kind)).collect::<Vec<_>>()
        {
            if kind == ColliderKind::Kinematic {
                scene.solids_of(id).for_each(|shape| _ = self.withdraw_shape(shape));
            }
            self.remove_collider(id);
        }
    }
}

/// Appends the static and kinematic solids that a dynamic body can reach within its slack.
fn look_around(scene: &Scene, body: &mut Body, near: &mut Vec<ShapeId>) {
    let Some(pose) = scene.collider(body.id.index()).filter(|_| body.is_dynamic()).map(|it| it.pose) else {
        return;
    };
    let boxes =
        scene.solids_of(body.id).map(|shape| bounds_at(&shape.desc.geometry, pose * shape.desc.local_pose));
    let mut reach = 0.0;
    if let Some(bounds) = boxes.reduce(Aabb::union) {
        reach = (bounds.max - pose.position).max(pose.position - bounds.min).length();
        scene.ground_near(grown(bounds, SLACK + RANGE), |shape| near.push(shape.id));
    }
    body.lookout = Some(Lookout { pose, reach });
}

/// A body may be up to its slack from where it looked, and go as far again the other way.
fn is_near_a_body(scene: &Scene, id: ShapeId) -> bool {
    let Some(shape) = scene.shape(id.index()).filter(|shape| shape.id == id && !shape.desc.is_trigger) else {
        return false;
    };
    let (bounds, mut is_near) = (bounds_at(&shape.desc.geometry, scene.pose_of(shape)), false);
    scene.moving_near(grown(bounds, 2.0 * SLACK + RANGE), ColliderKind::Dynamic, |_| is_near = true);
    is_near
}
