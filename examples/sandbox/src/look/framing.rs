//! Places the camera so that what matters fills the view. A floor does not matter, nor what has fallen off it.

use physics_core::glam::{Mat3, Vec2};
use physics_core::prelude::*;
use physics_core::{Aabb, DebugKind};

use super::shapes;

/// The share of the view's width or height that the subject fills.
const FILL: f32 = 0.88;
/// Scenery is a backdrop if it is this many times as large as all that moves, and larger than [`ROOM`].
const BACKDROP: f32 = 4.0;
/// In metres.
const ROOM: f32 = 40.0;

/// A perspective camera with Y up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub(crate) eye: Vec3,
    /// The point in the middle of the view, at the depth of the subject.
    pub(crate) target: Vec3,
    /// Right, up and backwards.
    basis: Mat3,
    /// Half the view's width and height, 1 m from the eye.
    spread: Vec2,
}

impl Camera {
    /// Half the view's height, 1 m from the eye.
    pub(crate) const SPREAD: f32 = 0.3;

    /// `aspect` is width over height.
    pub(crate) fn framing(engine: &Engine, aspect: f32) -> Self {
        let boxes = subject(engine);
        let whole = union(&boxes);
        // The long side goes across the view.
        let size = whole.half_extents();
        let back = if size.z > 1.5 * size.x { Vec3::new(1.0, 0.55, 0.4) } else { Vec3::new(0.4, 0.55, 1.0) };
        let (back, right) = (back.normalize(), Vec3::Y.cross(back).normalize());
        let basis = Mat3::from_cols(right, back.cross(right), back);
        let spread = Vec2::new(aspect, 1.0) * Self::SPREAD;

        // Each of the view's four sides is pushed out until it touches a corner.
        let (slope, mut high, mut low) = (spread * FILL, Vec2::NEG_INFINITY, Vec2::INFINITY);
        for corner in boxes.iter().flat_map(corners) {
            let seen = basis.transpose() * (corner - whole.center());
            high = high.max(seen.truncate() + slope * seen.z);
            low = low.min(seen.truncate() - slope * seen.z);
        }
        let (middle, distance) = ((high + low) / 2.0, ((high - low) / (2.0 * slope)).max_element());
        let target = whole.center() + basis * middle.extend(0.0);
        Self { eye: target + back * distance, target, basis, spread }
    }

    /// The ray through a point of the view, whose coordinates go from -1 to 1, rightwards and upwards.
    pub(crate) fn ray(&self, point: Vec2) -> Ray {
        Ray::new(self.eye, (self.basis * (point * self.spread).extend(-1.0)).normalize())
    }
}

/// Never empty.
fn subject(engine: &Engine) -> Vec<Aabb> {
    let (mut movers, mut scenery) = (Vec::new(), Vec::new());
    for (_, shape) in shapes(engine) {
        let placed = engine.shape(shape).ok().and_then(|shape| shape.world_geometry());
        let bounds = placed.and_then(|(geometry, pose)| Some(geometry.local_bounds()?.transformed(pose)));
        let is_scenery = engine.debug_kind(shape) == Ok(DebugKind::Static);
        if is_scenery { scenery.extend(bounds) } else { movers.extend(bounds) }
    }
    let active = engine.soft_bodies().filter(|&entity| engine.is_active(entity) == Ok(true));
    for body in active.flat_map(|entity| engine.soft_body(entity)) {
        let (Aabb { min, max }, radius) = (body.bounds(), body.settings().radius);
        movers.push(Aabb { min: min - radius, max: max + radius });
    }
    if !scenery.is_empty() {
        let level = union(&scenery);
        let has_fallen = |mover: &Aabb| mover.max.y < level.min.y - (diagonal(level) / 4.0).min(5.0);
        // What hangs from a beam is below all scenery too, but there is no floor to have fallen from.
        if scenery.iter().any(|&bounds| is_flat(bounds)) && !movers.iter().all(has_fallen) {
            movers.retain(|mover| !has_fallen(mover));
        }
    }
    // In open country, the view stays with what drives through it.
    if engine.vehicles().next().is_some() && !movers.is_empty() && diagonal(union(&scenery)) > 2.0 * ROOM {
        let around = union(&movers);
        scenery.retain(|bounds| {
            bounds.center().clamp(around.min, around.max).distance(bounds.center()) < ROOM / 8.0
        });
    }
    let largest =
        if movers.is_empty() { f32::INFINITY } else { (BACKDROP * diagonal(union(&movers))).max(ROOM) };
    let mut subject = movers;
    subject.extend(scenery.iter().filter(|&&bounds| !is_flat(bounds) && diagonal(bounds) <= largest));
    let largest = if subject.is_empty() { f32::INFINITY } else { 0.75 * diagonal(union(&subject)) };
    subject.extend(scenery.iter().filter(|&&bounds| is_flat(bounds) && diagonal(bounds) <= largest));
    if subject.is_empty() {
        subject.push(Aabb::around(Vec3::ZERO, Vec3::splat(2.0)));
    }
    subject
}

pub(super) fn is_flat(bounds: Aabb) -> bool {
    let size = bounds.half_extents();
    4.0 * size.y <= size.x.min(size.z)
}

fn diagonal(bounds: Aabb) -> f32 {
    bounds.min.distance(bounds.max)
}

fn union(boxes: &[Aabb]) -> Aabb {
    boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union)
}

fn corners(bounds: &Aabb) -> [Vec3; 8] {
    let side =
        |bits: usize, axis: usize| if bits >> axis & 1 == 0 { bounds.min[axis] } else { bounds.max[axis] };
    std::array::from_fn(|bits| Vec3::new(side(bits, 0), side(bits, 1), side(bits, 2)))
}
