//! Cuts a convex shape into Voronoi cells: each is what lies nearer to one random site than to any other.

use std::f32::consts::{PI, TAU};

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{DVec2, DVec3, Vec2, Vec3};
use physics_design::sort::Sort;
use physics_design::{ConvexHull, Geometry};

use super::{ColliderShape, Moments, hull};
use crate::base::check;
use crate::base::error::PhysicsError;

/// How many straight edges stand in for a circle.
const SIDES: u32 = 16;

type Polygon = Vec<DVec3>;

impl ColliderShape {
    /// Cuts a convex shape into `count` hulls that fill it without overlapping, for a collider to
    /// [shatter](crate::Engine::shatter) into. The same `seed` gives the same cut on every platform.
    ///
    /// The fragments keep the shape's offset and properties. A round shape is first given flat faces, and the
    /// density is raised to keep the mass. A fragment too thin to be a solid is left out.
    ///
    /// ```
    /// use physics_core::prelude::*;
    ///
    /// let pane = ColliderShape::cuboid(Vec3::new(2.0, 1.0, 0.05));
    /// let window = Collider::new_static().with_shapes(pane.fragments(20, 7)?);
    /// assert_eq!(window.shapes.len(), 20);
    /// # Ok::<(), PhysicsError>(())
    /// ```
    ///
    /// # Errors
    /// If the shape is not convex or not valid, or `count` is not from 1 to 1,024.
    pub fn fragments(&self, count: u32, seed: u64) -> Result<Vec<Self>, PhysicsError> {
        check::count("fragment count", count, 1..=1024)?;
        let shape = self.clone().checked()?;
        let kind = shape.geometry.kind();
        let not_convex =
            || PhysicsError::invalid("the shape to cut", format_args!("a {kind}"), "convex and bounded");
        let whole = hull::build(&corners(&shape.geometry).ok_or_else(not_convex)?)?;
        let faces: Vec<Polygon> =
            whole.surface().triangles().map(|(_, face)| face.map(Vec3::as_dvec3).to_vec()).collect();
        let sites = scatter(&whole, &faces, count, seed);

        let mut fragments: Vec<Self> = sites
            .iter()
            .filter_map(|&site| {
                let points: Vec<Vec3> =
                    cell(&faces, site, &sites).iter().flatten().map(|point| point.as_vec3()).collect();
                Some(shape.with_other_geometry(Self::convex_hull(points).ok()?.geometry))
            })
            .collect();
        let filled: f64 = fragments.iter().map(|fragment| Moments::of(&fragment.geometry).amount).sum();
        let density = (f64::from(shape.density) * Moments::of(&shape.geometry).amount / filled) as f32;
        fragments.iter_mut().for_each(|fragment| fragment.density = density);
        Ok(if fragments.is_empty() { vec![shape] } else { fragments })
    }
}

/// Points whose hull is the shape, or lies just inside a round one.
fn corners(geometry: &Geometry) -> Option<Vec<Vec3>> {
    let ring = |radius: f32, y: f32| {
        (0..SIDES)
            .map(move |side| Vec2::from_angle(TAU * side as f32 / SIDES as f32) * radius)
            .map(move |at| Vec3::new(at.x, y, at.y))
    };
    let capsule = |radius: f32, half_segment: f32| {
        let latitudes =
            (0..SIDES / 4).map(|step| Vec2::from_angle(2.0 * PI * step as f32 / SIDES as f32) * radius);
        let cap = latitudes
            .flat_map(|at| ring(at.x, half_segment + at.y))
            .chain([Vec3::Y * (half_segment + radius)]);
        cap.flat_map(|point| [point, point.with_y(-point.y)]).collect()
    };
    Some(match geometry.view() {
        GeometryView::Sphere { radius } => capsule(radius, 0.0),
        GeometryView::Capsule { radius, half_segment } => capsule(radius, half_segment),
        GeometryView::Cylinder { radius, half_height } => {
            ring(radius, -half_height).chain(ring(radius, half_height)).collect()
        }
        GeometryView::Cone { radius, half_height } => {
            ring(radius, -half_height).chain([Vec3::Y * half_height]).collect()
        }
        GeometryView::Cuboid { half_extents } => (0..8)
            .map(|corner| {
                half_extents * Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }))
            })
            .collect(),
        GeometryView::ConvexHull { hull, scale } => {
            hull.vertices().iter().map(|&vertex| vertex * scale).collect()
        }
        GeometryView::Plane
        | GeometryView::TriangleMesh { .. }
        | GeometryView::HeightField { .. }
        | GeometryView::Voxels { .. } => {
            return None;
        }
    })
}

/// Points spread evenly through the hull: a tetrahedron of its fan is drawn by volume, then a point in that.
fn scatter(hull: &ConvexHull, faces: &[Polygon], count: u32, mut state: u64) -> Vec<DVec3> {
    // SplitMix64, spelled out because the cut must never change with a dependency's version.
    let mut random = || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) >> 11) as f64 / (1_u64 << 53) as f64
    };
    let inside =
        hull.vertices().iter().map(|vertex| vertex.as_dvec3()).sum::<DVec3>() / hull.vertices().len() as f64;
    let mut total = 0.0;
    let mut add_volume = |face: &Polygon| {
        total += (face[0] - inside).dot((face[1] - inside).cross(face[2] - inside));
        total
    };
    let running: Vec<f64> = faces.iter().map(&mut add_volume).collect();
    let site = |_| {
        let drawn = random() * total;
        let face = &faces[running.partition_point(|&sum| sum < drawn).min(faces.len() - 1)];
        let mut cuts = [random(), random(), random()];
        cuts.total_sort_by(f64::total_cmp);
        face[0] * cuts[0]
            + face[1] * (cuts[1] - cuts[0])
            + face[2] * (cuts[2] - cuts[1])
            + inside * (1.0 - cuts[2])
    };
    (0..count).map(site).collect()
}

fn cell(faces: &[Polygon], site: DVec3, sites: &[DVec3]) -> Vec<Polygon> {
    // The nearest neighbours cut away the most, and leave little for the others to test.
    let mut others: Vec<DVec3> = sites.iter().copied().filter(|&other| other != site).collect();
    others.stable_sort_by(|a, b| a.distance_squared(site).total_cmp(&b.distance_squared(site)));
    others
        .into_iter()
        .fold(faces.to_vec(), |faces, other| cut(faces, site.midpoint(other), (other - site).normalize()))
}

/// The part of a convex polyhedron behind the plane through `origin`.
fn cut(mut faces: Vec<Polygon>, origin: DVec3, normal: DVec3) -> Vec<Polygon> {
    let height = |point: DVec3| (point - origin).dot(normal);
    let mut lid = Polygon::new();
    for face in faces.iter_mut().filter(|face| face.iter().any(|&point| height(point) > 0.0)) {
        let outline = std::mem::take(face);
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let is_kept = height(from) <= 0.0;
            face.extend(is_kept.then_some(from));
            if is_kept != (height(to) <= 0.0) {
                // From the kept end, so that both faces of an edge get the very same point.
                let (near, far) = if is_kept { (from, to) } else { (to, from) };
                let crossing = near.lerp(far, height(near) / (height(near) - height(far)));
                face.push(crossing);
                lid.push(crossing);
            }
        }
    }
    let (middle, (u, v)) = (lid.iter().sum::<DVec3>() / lid.len() as f64, normal.any_orthonormal_pair());
    let angle = |point: &DVec3| DVec2::new((point - middle).dot(u), (point - middle).dot(v)).to_angle();
    lid.stable_sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    lid.dedup();
    faces.push(lid);
    faces.retain(|face| face.len() >= 3);
    faces
}
