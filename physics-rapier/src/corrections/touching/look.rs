//! Whether a pair that was only near has come to touch.

use physics_design::glam::Vec3;
use physics_design::{ContactPoint, Impact};
use rapier3d::prelude::{ColliderHandle, PhysicsWorld};

use super::Handles;
use crate::contact::{find_pair, solved_gap, solved_points};

/// Surfaces this close touch even if they do not press on each other, in metres.
const TOUCHING_GAP: f32 = 5e-4;
/// Unless they approach faster than this, in m/s. Then the next step resolves their contact.
const RESTING_SPEED: f32 = 0.01;
/// The share of a gap that bodies may travel before their pair is looked at again.
const UNWATCHED_SHARE: f32 = 0.75;

#[derive(Clone, Debug)]
pub(super) enum Finding {
    /// The two can move this many metres against each other without touching.
    Apart { slack: f32 },
    /// Its normal points from rapier's first collider to the second.
    Touching(Impact),
}

/// `velocity_before` is that of a collider at a point, before the step.
pub(super) fn look_at(
    world: &PhysicsWorld,
    handles: Handles,
    has_touched: bool,
    velocity_before: impl Fn(ColliderHandle, Vec3) -> Vec3,
) -> Finding {
    let Some(pair) = find_pair(world, handles.0, handles.1) else { return Finding::Apart { slack: 0.0 } };
    let closing_speed = |point: &ContactPoint| {
        let [a, b] = [pair.collider1, pair.collider2].map(|side| velocity_before(side, point.point));
        (a - b).dot(point.normal)
    };
    let rests =
        |point: ContactPoint| point.separation <= TOUCHING_GAP && closing_speed(&point) <= RESTING_SPEED;
    let (gap, is_pressed) = solved_gap(world, pair);
    let touches =
        is_pressed || gap < -TOUCHING_GAP || (gap <= TOUCHING_GAP && solved_points(world, pair).any(rests));
    if !touches && !has_touched {
        return Finding::Apart {
            slack: if gap < f32::MAX { UNWATCHED_SHARE * gap - TOUCHING_GAP } else { 0.0 },
        };
    }

    let mut impact = Impact::new(Vec3::ZERO, Vec3::Y, 0.0, 0.0);
    let (mut count, mut strongest) = (0.0, (f32::NEG_INFINITY, 0.0));
    for point in solved_points(world, pair) {
        count += 1.0;
        impact.point += (point.point - impact.point) / count;
        impact.impulse += point.impulse;
        impact.closing_speed = impact.closing_speed.max(closing_speed(&point));
        if (point.impulse, -point.separation) > strongest {
            (strongest, impact.normal) = ((point.impulse, -point.separation), point.normal);
        }
    }
    Finding::Touching(impact)
}
