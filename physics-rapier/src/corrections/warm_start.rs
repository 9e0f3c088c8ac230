//! Rapier starts each contact from the impulse of its last substep, even if that was a blow or a bounce, and even
//! if the point has not been solved since. The next step then has to take a kick back, and leaves some spin.
//!
//! We keep only steady loads. Our own manifolds have no ids for their points, so each load goes to the nearest new
//! point.

use physics_design::glam::Vec3;
use rapier3d::prelude::{ContactData, ContactManifold};
use smallvec::SmallVec;

/// In a manifold's user data: it bore a load when it was last worked out.
pub(crate) const WAS_LOADED: u32 = 1;
/// A load passes to a manifold whose normal is within this cosine, 25 degrees.
const SAME_WAY: f32 = 0.9;

/// Clears the impulses of the points that the solver was not given, and the warm start after a blow.
pub(super) fn forget_stale(manifold: &mut ContactManifold, substeps: f32) {
    let solved = manifold
        .data
        .solver_contacts
        .iter()
        .fold(0_u64, |bits, it| bits | 1 << (it.contact_indices()[0] % 64));
    let (mut total, mut last) = (0.0, 0.0);
    for (index, point) in manifold.points.iter_mut().enumerate() {
        if solved >> (index % 64) & 1 == 0 {
            point.data = ContactData::default();
        }
        (total, last) = (total + point.data.impulse, last + point.data.warmstart_impulse);
    }
    let is_steady = (last * substeps - total).abs() <= 0.25 * total;
    if manifold.data.user_data & WAS_LOADED == 0 && !is_steady {
        for point in &mut manifold.points {
            point.data = ContactData { impulse: point.data.impulse, ..ContactData::default() };
        }
    }
    manifold.data.user_data = if total > 0.0 { WAS_LOADED } else { 0 };
}

/// What one point bore.
#[derive(Clone, Copy)]
struct Load {
    /// The index of its manifold.
    manifold: usize,
    /// Of that, in the frame of the larger shape.
    normal: Vec3,
    /// On the smaller shape, in its frame.
    position: Vec3,
    impulse: f32,
    warm_start: f32,
    friction: Vec3,
    twist: f32,
}

/// What the manifolds of a pair bore in the last step.
pub(super) struct Loads {
    loads: SmallVec<[Load; 32]>,
    is_first_smaller: bool,
}

impl Loads {
    #[inline]
    pub(super) fn new(is_first_smaller: bool) -> Self {
        Self { loads: SmallVec::new(), is_first_smaller }
    }

    /// Leaves the manifolds without points.
    pub(super) fn take(&mut self, manifolds: &mut [ContactManifold], substeps: f32) {
        for (index, manifold) in manifolds.iter_mut().enumerate().filter(|it| !it.1.points.is_empty()) {
            forget_stale(manifold, substeps);
            manifold.data.user_data = 0;
            let normal = self.normal_of(manifold);
            for point in manifold.points.iter().filter(|point| point.data.impulse > 0.0) {
                self.loads.push(Load {
                    manifold: index,
                    normal,
                    position: if self.is_first_smaller { point.local_p1 } else { point.local_p2 },
                    impulse: point.data.impulse,
                    warm_start: point.data.warmstart_impulse,
                    friction: point.data.warmstart_tangent_world,
                    twist: point.data.warmstart_twist_impulse,
                });
            }
            manifold.points.clear();
        }
    }

    fn normal_of(&self, manifold: &ContactManifold) -> Vec3 {
        if self.is_first_smaller { manifold.local_n2 } else { manifold.local_n1 }
    }

    /// The points that bore a load, in the smaller shape's frame.
    pub(super) fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.loads.iter().map(|load| load.position)
    }

    /// Gives a manifold with new points the load that faced the same way, if one is left.
    pub(super) fn hand_to(&mut self, manifold: &mut ContactManifold) {
        let normal = self.normal_of(manifold);
        let facing = self.loads.iter().map(|load| (load.normal.dot(normal), load));
        let best = facing.filter(|it| it.0 > SAME_WAY).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, &best)) = best.filter(|_| !manifold.points.is_empty()) else { return };
        manifold.data.user_data = WAS_LOADED;
        let mut lowest = f32::MAX;
        for point in &mut manifold.points {
            // Rapier keeps a manifold's friction on each of its points, and starts from their mean.
            (point.data.warmstart_tangent_world, point.data.warmstart_twist_impulse) =
                (best.friction, best.twist);
            lowest = lowest.min(point.dist);
        }
        for old in self.loads.iter_mut().filter(|load| load.manifold == best.manifold) {
            let costs = manifold.points.iter_mut().map(|point| {
                let own = if self.is_first_smaller { point.local_p1 } else { point.local_p2 };
                (own.distance(old.position) + 10.0 * (point.dist - lowest), point)
            });
            if let Some((_, point)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
                point.data.impulse += old.impulse;
                point.data.warmstart_impulse += old.warm_start;
            }
            // It faces no other manifold.
            old.normal = Vec3::ZERO;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_starts_a_ball_that_has_bounced_from_the_bounce() {
        let mut bare = Bare::with_floor();
        let ball = bare.add(
            body_at(0.0, 0.5, 0.0).linvel(Vec3::Y * -5.0),
            ColliderBuilder::ball(0.5).mass(1.0).restitution(1.0),
        );
        assert!(bare.after(1, ball).linvel().y > 2.0);
        let points =
            bare.0.narrow_phase.contact_pairs().flat_map(|pair| pair.manifolds()).flat_map(|it| &it.points);
        let kick: f32 = points.map(|point| point.data.warmstart_impulse).sum();
        assert!(kick > 2.0, "{kick} N s");
    }
}
