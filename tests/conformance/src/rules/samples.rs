//! One shape of each kind with its exact distance function, which tells the truth about rays, casts and overlaps.
//!
//! Every sample has its top at (0, 0.5, 0), and every convex one its bottom at (0, -0.5, 0).

use fastrand::Rng;
use physics_core::design::exhaustive::KindView;
use physics_core::glam::{DVec2, DVec3};

use super::support::*;

/// Adds one case per kind that `wanted` accepts, named `{name}_{kind}`.
pub(super) fn add_per_kind(
    suite: &mut Suite,
    rule: u8,
    name: &str,
    wanted: fn(ShapeKind) -> bool,
    body: impl Fn(&Subject, ShapeKind) -> Check + Copy + Send + Sync + 'static,
) {
    for kind in ShapeKinds::STANDARD.iter().filter(|&kind| wanted(kind)) {
        suite.add(rule, format!("{name}_{kind}").replace(' ', "_"), move |subject| body(subject, kind));
    }
}

pub(super) fn sample(kind: ShapeKind) -> Result<ColliderShape, PhysicsError> {
    Ok(match kind.view() {
        KindView::Sphere => ball(),
        KindView::Cuboid => cube(),
        KindView::Capsule => ColliderShape::capsule(0.25, 0.5),
        KindView::Cylinder => ColliderShape::cylinder(0.4, 1.0),
        KindView::Cone => ColliderShape::cone(0.5, 1.0),
        KindView::Plane => ColliderShape::plane().with_position(Vec3::Y * 0.5),
        KindView::ConvexHull => ColliderShape::convex_hull(cube_mesh().0)?,
        KindView::TriangleMesh => ColliderShape::triangle_mesh(cube_mesh().0, cube_mesh().1)?,
        KindView::HeightField => ColliderShape::height_field(4, 3, vec![0.5; 12], Vec3::ONE)?,
        KindView::Voxels => {
            let cells = physics_core::Voxels::from_fn([2; 3], |_| true)?;
            ColliderShape::voxels(cells, Vec3::splat(0.5))?.with_position(Vec3::splat(-0.5))
        }
    })
}

/// The unit cube, wound outwards. Its last two triangles are its top.
pub(super) fn cube_mesh() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let corner = |bits: u8| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 }));
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3]];
    (
        (0..8).map(corner).collect(),
        faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    )
}

/// A mesh of `cells` by `cells` squares, `size` metres across, with the height given for each grid point.
pub(super) fn grid_mesh(
    cells: u32,
    size: f32,
    height: impl Fn(u32, u32) -> f32,
) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (row, along) = (cells + 1, |index: u32| (index as f32 / cells as f32 - 0.5) * size);
    let vertices =
        (0..row * row).map(|i| Vec3::new(along(i % row), height(i % row, i / row), along(i / row)));
    let corners = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
    (vertices.collect(), corners.flat_map(|i| [[i, i + row, i + 1], [i + row, i + row + 1, i + 1]]).collect())
}

/// Within `reach` of the origin on each axis.
pub(super) fn random_point(rng: &mut Rng, reach: f32) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

pub(super) fn random_rotation(rng: &mut Rng) -> Quat {
    Quat::from_scaled_axis(random_point(rng, 3.0))
}

/// A sample somewhere in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) kind: ShapeKind,
    pub(super) pose: Pose,
}

impl Placed {
    pub(super) fn at_random(kind: ShapeKind, rng: &mut Rng) -> Self {
        Self { kind, pose: Pose::new(random_point(rng, 5.0), random_rotation(rng)) }
    }

    /// From the surface; negative inside a solid.
    pub(super) fn distance(&self, point: Vec3) -> f32 {
        self.exact_distance(point.as_dvec3()) as f32
    }

    /// How far a ball of `radius` goes along a unit `direction` until it touches, and the normal there. Each
    /// advance is by the distance that is known to be free.
    pub(super) fn trace(&self, origin: Vec3, direction: Vec3, radius: f32) -> Option<(f32, Vec3)> {
        let mut travelled = 0.0;
        while travelled < 20.0 {
            let point = origin.as_dvec3() + direction.as_dvec3() * travelled;
            let gap = self.exact_distance(point) - f64::from(radius);
            if gap < 1e-6 {
                return Some((travelled as f32, self.gradient(point)));
            }
            travelled += 0.9 * gap;
        }
        None
    }

    pub(super) fn gradient(&self, point: DVec3) -> Vec3 {
        let slope = |axis: DVec3| self.exact_distance(point + axis * 1e-9) - self.exact_distance(point);
        DVec3::from(DVec3::AXES.map(slope)).normalize_or_zero().as_vec3()
    }

    fn exact_distance(&self, point: DVec3) -> f64 {
        let p =
            self.pose.rotation.as_dquat().normalize().conjugate() * (point - self.pose.position.as_dvec3());
        let from_box = |beyond: DVec3| beyond.max(DVec3::ZERO).length() + beyond.max_element().min(0.0);
        let side = DVec2::new(DVec2::new(p.x, p.z).length(), p.y);
        match self.kind.view() {
            KindView::Sphere => p.length() - 0.5,
            KindView::Cuboid | KindView::ConvexHull => from_box(p.abs() - 0.5),
            KindView::Capsule => p.distance(DVec3::Y * p.y.clamp(-0.25, 0.25)) - 0.25,
            KindView::Cylinder => from_box(DVec3::new(side.x - 0.4, p.y.abs() - 0.5, -1.0)),
            KindView::Cone => {
                let rim = DVec2::new(0.5, -0.5);
                let from_edge = |end: DVec2| {
                    let share = (side - rim).dot(end - rim) / rim.distance_squared(end);
                    side.distance(rim.lerp(end, share.clamp(0.0, 1.0)))
                };
                let is_inside = p.y > -0.5 && 2.0 * side.x < 0.5 - p.y;
                from_edge(DVec2::Y * 0.5).min(from_edge(DVec2::Y * -0.5)) * if is_inside { -1.0 } else { 1.0 }
            }
            KindView::Plane => p.y - 0.5,
            KindView::Voxels => from_box(p.abs() - 0.5),
            KindView::TriangleMesh => from_box(p.abs() - 0.5).abs(),
            KindView::HeightField => from_box((p - DVec3::Y * 0.5).abs() - DVec3::new(0.5, 0.0, 0.5)),
        }
    }
}
