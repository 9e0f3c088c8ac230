//! The geometry of one pair: a convex shape against a convex shape, a triangle or a plane, in world space.
//!
//! A shape is a core grown by a radius, so that parry's GJK sees a sphere as a point and a capsule as a segment.

use physics_design::glam::{Vec2, Vec3, Vec3Swizzles};
use physics_design::{Aabb, Geometry, Pose};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::parry::query::details::{cast_shapes_support_map_support_map, contact_support_map_support_map};
use rapier3d::parry::shape::SupportMap;

use crate::convert::to_rapier_pose;

#[derive(Clone, Copy, Debug)]
enum Core<'a> {
    /// Also a point or a segment.
    Cuboid(Vec3),
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    Cone {
        radius: f32,
        half_height: f32,
    },
    Hull {
        vertices: &'a [Vec3],
        scale: Vec3,
    },
    Triangle([Vec3; 3]),
}

impl SupportMap for Core<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        let rim = |radius: f32, y| {
            let across = direction.xz().normalize_or(Vec2::X) * radius;
            Vec3::new(across.x, y, across.y)
        };
        let farthest = |points: &[Vec3], direction: Vec3| {
            let ahead = |a: &Vec3, b: &Vec3| a.dot(direction).total_cmp(&b.dot(direction));
            points.iter().copied().max_by(ahead).unwrap_or_default()
        };
        match *self {
            Self::Cuboid(half_extents) => half_extents.copysign(direction),
            Self::Cylinder { radius, half_height } => rim(radius, half_height.copysign(direction.y)),
            Self::Cone { radius, half_height } => {
                farthest(&[Vec3::Y * half_height, rim(radius, -half_height)], direction)
            }
            Self::Hull { vertices, scale } => farthest(vertices, direction * scale) * scale,
            Self::Triangle(ref corners) => farthest(corners, direction),
        }
    }
}

/// A bounded convex shape, placed in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex<'a> {
    core: Core<'a>,
    radius: f32,
    pose: Pose,
}

impl<'a> Convex<'a> {
    pub(crate) fn new(geometry: &'a Geometry, pose: Pose) -> Option<Self> {
        let (core, radius) = match *geometry {
            Geometry::Sphere { radius } => (Core::Cuboid(Vec3::ZERO), radius),
            Geometry::Capsule { radius, half_segment } => (Core::Cuboid(Vec3::Y * half_segment), radius),
            Geometry::Cuboid { half_extents } => (Core::Cuboid(half_extents), 0.0),
            Geometry::Cylinder { radius, half_height } => (Core::Cylinder { radius, half_height }, 0.0),
            Geometry::Cone { radius, half_height } => (Core::Cone { radius, half_height }, 0.0),
            Geometry::ConvexHull { ref hull, scale } => {
                (Core::Hull { vertices: hull.vertices(), scale }, 0.0)
            }
            _ => return None,
        };
        Some(Self { core, radius, pose })
    }

    /// A triangle of a mesh with `scale` at `pose`.
    pub(super) fn triangle(corners: [Vec3; 3], scale: Vec3, pose: Pose) -> Self {
        let center = (corners[0] + corners[1] + corners[2]) * scale / 3.0;
        let core = Core::Triangle(corners.map(|corner| corner * scale - center));
        Self { core, radius: 0.0, pose: pose * Pose::from(center) }
    }

    pub(super) fn relative_to(&self, frame: Pose) -> Self {
        Self { pose: self.pose.relative_to(frame), ..*self }
    }

    /// The point farthest along the unit vector `direction`.
    pub(crate) fn support(&self, direction: Vec3) -> Vec3 {
        let local = self.core.local_support_point(self.pose.rotation.conjugate() * direction);
        self.pose.transform_point(local) + direction * self.radius
    }

    pub(crate) fn bounds(&self) -> Aabb {
        let reach = |sign: f32| Vec3::from(Vec3::AXES.map(|axis| self.support(axis * sign).dot(axis)));
        Aabb { min: reach(-1.0), max: reach(1.0) }
    }
}

/// What a convex shape is tested against.
#[derive(Clone, Copy, Debug)]
pub(super) enum Piece<'a> {
    Convex(Convex<'a>),
    Plane(Pose),
}

impl<'a> Piece<'a> {
    /// `None` for a mesh or height field.
    pub(super) fn solid(geometry: &'a Geometry, pose: Pose) -> Option<Self> {
        match geometry {
            Geometry::Plane => Some(Self::Plane(pose)),
            _ => Convex::new(geometry, pose).map(Self::Convex),
        }
    }
}

/// A distance, a point on the piece, and the normal there towards the query.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) distance: f32,
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
}

/// The gap between the two, negative in overlap. It may be `None` when it is more than `within`.
fn separation(convex: &Convex<'_>, piece: &Piece<'_>, within: f32) -> Option<Contact> {
    match piece {
        Piece::Plane(pose) => {
            let normal = pose.rotation * Vec3::Y;
            let lowest = convex.support(-normal);
            let distance = (lowest - pose.position).dot(normal);
            Some(Contact { distance, point: lowest - normal * distance, normal })
        }
        Piece::Convex(target) => {
            let relative = convex.pose.relative_to(target.pose);
            let radii = convex.radius + target.radius;
            let reach = (within + radii + 1e-4).min(f32::MAX);
            let (distance, point, normal) = match (target.core, convex.core) {
                (Core::Cuboid(half_extents), Core::Cuboid(Vec3::ZERO)) => {
                    from_box(half_extents, relative.position)
                }
                _ => contact_support_map_support_map(
                    &to_rapier_pose(relative),
                    &target.core,
                    &convex.core,
                    reach,
                )
                .map(|contact| (contact.dist, contact.point1, contact.normal1))?,
            };
            let normal = target.pose.rotation * normal.normalize_or(Vec3::Y);
            let point = target.pose.transform_point(point) + normal * target.radius;
            Some(Contact { distance: distance - radii, point, normal })
        }
    }
}

/// The signed distance of `point` from a centred box, the nearest point of its surface, and the normal there.
fn from_box(half_extents: Vec3, point: Vec3) -> (f32, Vec3, Vec3) {
    let nearest = point.clamp(-half_extents, half_extents);
    let (normal, distance) = (point - nearest).normalize_and_length();
    if distance > 0.0 {
        return (distance, nearest, normal);
    }
    let depths = half_extents - point.abs();
    let normal = Vec3::AXES[depths.min_position()] * point.signum();
    (-depths.min_element(), point + normal * depths.min_element(), normal)
}

pub(super) fn overlap(convex: &Convex<'_>, piece: &Piece<'_>) -> bool {
    penetration(convex, piece).is_some()
}

/// The distance is the depth, and the normal is the way out.
pub(super) fn penetration(convex: &Convex<'_>, piece: &Piece<'_>) -> Option<Contact> {
    let contact = separation(convex, piece, 0.0).filter(|contact| contact.distance <= 0.0)?;
    Some(Contact { distance: contact.distance.abs(), ..contact })
}

pub(super) fn closest_point(point: Vec3, piece: &Piece<'_>) -> Contact {
    let convex = Convex { core: Core::Cuboid(Vec3::ZERO), radius: 0.0, pose: point.into() };
    let outside = separation(&convex, piece, f32::INFINITY).filter(|contact| contact.distance > 0.0);
    outside.unwrap_or(Contact { distance: 0.0, point, normal: Vec3::Y })
}

pub(super) fn cast(
    convex: &Convex<'_>,
    direction: Vec3,
    max_distance: f32,
    piece: &Piece<'_>,
) -> Option<Contact> {
    if overlap(convex, piece) {
        return Some(Contact { distance: 0.0, point: convex.pose.position, normal: -direction });
    }
    let contact = match piece {
        Piece::Plane(_) => {
            let gap = separation(convex, piece, f32::INFINITY)?;
            let distance = gap.distance / -gap.normal.dot(direction);
            let point = gap.point + gap.normal * gap.distance + direction * distance;
            Contact { distance, point, ..gap }
        }
        Piece::Convex(target) => {
            let options = ShapeCastOptions {
                max_time_of_impact: max_distance.min(f32::MAX),
                target_distance: convex.radius + target.radius,
                stop_at_penetration: true,
                compute_impact_geometry_on_penetration: true,
            };
            let relative = to_rapier_pose(convex.pose.relative_to(target.pose));
            let velocity = target.pose.rotation.conjugate() * direction;
            let hit = cast_shapes_support_map_support_map(
                &relative,
                velocity,
                &target.core,
                &convex.core,
                options,
            )?;
            let normal = (target.pose.rotation * hit.normal1).normalize_or(-direction);
            let point = target.pose.transform_point(hit.witness1) + normal * target.radius;
            Contact { distance: hit.time_of_impact, point, normal }
        }
    };
    (contact.distance.is_finite() && (0.0..=max_distance).contains(&contact.distance)).then_some(contact)
}
