//! Two convex shapes in the frame of the target, and what can be measured between them without a search.

use parry3d_f64::shape::SupportMap;
use physics_design::glam::DVec3;

use super::shape::{Convex, Core, Frame};

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) query: &'a Core<'a>,
    pub(super) target: &'a Core<'a>,
    /// Where the query is.
    pub(super) frame: Frame,
    /// Both radii together.
    pub(super) radii: f64,
    target_radius: f64,
}

/// How the whole shapes lie to each other, in the target's frame.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// In metres. Negative is a depth.
    pub(super) distance: f64,
    /// From the target towards the query.
    pub(super) normal: DVec3,
    /// On the target.
    pub(super) point: DVec3,
}

impl<'a> Pair<'a> {
    #[inline]
    pub(super) fn new(query: &'a Convex<'a>, target: &'a Convex<'a>) -> Self {
        Self {
            query: &query.core,
            target: &target.core,
            frame: query.frame.within(target.frame),
            radii: query.radius + target.radius,
            target_radius: target.radius,
        }
    }

    /// The same shapes with the query moved by `shift`.
    pub(super) fn moved(&self, shift: DVec3) -> Self {
        Self { frame: Frame { position: self.frame.position + shift, ..self.frame }, ..*self }
    }

    /// The room between the shapes along the unit vector `normal`. The true gap is the largest there is.
    pub(super) fn clearance(&self, normal: DVec3) -> f64 {
        let lowest =
            self.frame.place(self.query.local_support_point(self.frame.rotation.conjugate() * -normal));
        (lowest - self.target.local_support_point(normal)).dot(normal) - self.radii
    }

    /// The gap along `normal`, from the point `on_core` of the target's core.
    pub(super) fn along(&self, normal: DVec3, on_core: DVec3) -> Gap {
        Gap { distance: self.clearance(normal), normal, point: on_core + normal * self.target_radius }
    }

    /// The gap or depth between a sphere and a sphere, capsule or box.
    #[inline]
    pub(super) fn closed_form(&self) -> Option<Gap> {
        let (distance, normal, on_core) = match (*self.query, *self.target) {
            (Core::Cuboid(DVec3::ZERO), Core::Cuboid(half_extents)) => {
                let (distance, normal) = from_box(half_extents, self.frame.position);
                (distance, normal, self.frame.position - normal * distance)
            }
            (Core::Cuboid(half_extents), Core::Cuboid(DVec3::ZERO)) => {
                let (distance, normal) =
                    from_box(half_extents, self.frame.rotation.conjugate() * -self.frame.position);
                (distance, self.frame.rotation * -normal, DVec3::ZERO)
            }
            _ => return None,
        };
        Some(Gap { distance: distance - self.radii, normal, point: on_core + normal * self.target_radius })
    }

    /// The normal of the target, if that is a triangle.
    pub(super) fn face(&self) -> Option<DVec3> {
        let Core::Triangle([a, b, c]) = *self.target else { return None };
        (b - a).cross(c - a).try_normalize()
    }

    /// A triangle's own normal in place of `normal`, if it parts the shapes as well but for a micrometre, and
    /// its cosine with `toward` is above `cosine`. It hides seams.
    pub(super) fn snap_to_face(&self, normal: DVec3, toward: DVec3, cosine: f64) -> DVec3 {
        let face = self.face().map(|face| face * face.dot(toward).signum());
        face.filter(|&face| {
            face.dot(toward) > cosine && self.clearance(face) + 1e-6 >= self.clearance(normal)
        })
        .unwrap_or(normal)
    }
}

/// The signed distance of `point` from a centred box, and the normal at the nearest point of its surface.
#[inline]
fn from_box(half_extents: DVec3, point: DVec3) -> (f64, DVec3) {
    let (normal, distance) = (point - point.clamp(-half_extents, half_extents)).normalize_and_length();
    if distance > 0.0 {
        return (distance, normal);
    }
    let depths = half_extents - point.abs();
    // Of equally near faces, the top wins.
    let axis = if depths.y == depths.min_element() { 1 } else { depths.min_position() };
    (-depths[axis], DVec3::AXES[axis] * if point[axis] < 0.0 { -1.0 } else { 1.0 })
}
