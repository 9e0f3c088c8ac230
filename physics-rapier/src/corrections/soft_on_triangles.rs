//! The manifolds between a soft body and a mesh or height field, of which rapier has only a stand-in.
//!
//! They are parry's, one for each pair of an element and a triangle, as it would make them on a mesh of its own. Only
//! the triangles near the body are read, and nothing is kept but the manifolds.

use std::borrow::Cow;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Aabb, Geometry, TriangleId};
use physics_lite::pieces::numbered_triangles_in;
use rapier3d::math::Pose;
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{DefaultQueryDispatcher as Parry, PersistentQueryDispatcher};
use rapier3d::parry::shape::{CompositeShape, Shape, Triangle, TrianglePseudoNormals};
use rapier3d::prelude::ContactManifold;
use rustc_hash::{FxHashMap, FxHashSet};

use super::stand_ins::{Forms, origin_of};
use crate::collide::grown;

/// A soft body's surface and the shape that it meets.
pub(super) struct SoftPair<'a> {
    soft: &'a dyn CompositeShape,
    geometry: Cow<'a, Geometry>,
    /// The origin of the stand-in in the frame of `geometry`.
    origin: Vec3,
    /// The soft surface in the frame of the stand-in.
    pose: Pose,
    is_soft_first: bool,
}

/// A triangle in the frame of the stand-in, and the directions in which it may push.
type Facet = (Triangle, Option<TrianglePseudoNormals>);

impl<'a> SoftPair<'a> {
    /// `None` unless one form is a soft body's and the other a stand-in. `relative` is the second in the first.
    pub(super) fn new(
        forms: &'a Forms,
        relative: &Pose,
        first: &'a dyn Shape,
        second: &'a dyn Shape,
    ) -> Option<Self> {
        let is_soft_first = forms.geometry(first).is_none();
        let (soft, form) = if is_soft_first { (first, second) } else { (second, first) };
        let geometry = forms.geometry(form).filter(|_| !form.is_convex())?;
        let pose = if is_soft_first { relative.inverse() } else { *relative };
        Some(Self {
            soft: soft.as_composite_shape()?,
            origin: origin_of(form, &geometry),
            geometry,
            pose,
            is_soft_first,
        })
    }

    /// `manifolds` are those of the last call, and stay in order of element and triangle.
    pub(super) fn update(&self, prediction: f32, manifolds: &mut Vec<ContactManifold>) {
        let (mut pairs, mut triangles) = (Vec::new(), FxHashMap::default());
        for element in self.soft.bvh().leaves(|_| true) {
            self.soft.map_part_at(element, &mut |_, part, _| {
                let bounds = part.compute_aabb(&self.pose);
                let bounds = grown(
                    Aabb { min: bounds.mins + self.origin, max: bounds.maxs + self.origin },
                    prediction,
                );
                self.for_each_triangle(bounds, &mut |id, corners| {
                    pairs.push([element, id.0]);
                    triangles.insert(id.0, corners.map(|corner| corner - self.origin));
                });
            });
        }
        pairs.total_sort();
        let (facets, inverse) = (facets(triangles), self.pose.inverse());

        let ordered = |[a, b]: [u32; 2]| if self.is_soft_first { [a, b] } else { [b, a] };
        let key = |manifold: &ContactManifold| ordered([manifold.subshape1, manifold.subshape2]);
        let mut old = std::mem::replace(manifolds, Vec::with_capacity(pairs.len())).into_iter().peekable();
        for pair @ [element, id] in pairs {
            let Some((triangle, normals)) = facets.get(&id) else { continue };
            while old.next_if(|it| key(it) < pair).is_some() {}
            let mut manifold = old.next_if(|it| key(it) == pair).unwrap_or_default();
            [manifold.subshape1, manifold.subshape2] = ordered(pair);
            manifold.mark_shapes_deformed();
            let normals = normals.as_ref().map(|it| it as &dyn NormalConstraints);
            self.soft.map_part_at(element, &mut |_, part, own_normals| {
                let (pose, (a, a_normals), (b, b_normals)) = match self.is_soft_first {
                    true => (&inverse, (part, own_normals), (triangle as _, normals)),
                    false => (&self.pose, (triangle as _, normals), (part, own_normals)),
                };
                _ = Parry.contact_manifold_convex_convex(
                    pose,
                    a,
                    b,
                    a_normals,
                    b_normals,
                    prediction,
                    &mut manifold,
                );
            });
            manifolds.push(manifold);
        }
    }

    fn for_each_triangle(&self, bounds: Aabb, visit: &mut dyn FnMut(TriangleId, [Vec3; 3])) {
        // A hull comes here if it is too flat for parry, and is then as good as its surface.
        let Geometry::ConvexHull { hull, scale } = &*self.geometry else {
            return numbered_triangles_in(&self.geometry, bounds, visit);
        };
        let scaled = hull.surface().triangles().map(|(id, corners)| (id, corners.map(|it| it * *scale)));
        scaled
            .filter(|it| Aabb::from_points(it.1).intersects(bounds))
            .for_each(|(id, corners)| visit(id, corners));
    }
}

/// Gives each triangle the mean normals at its edges, so that a soft body slides over those without catching. The
/// triangles need be neither welded nor wound alike. Those without an area are left out, and so is the second face of
/// a sheet that is modelled twice.
fn facets(triangles: FxHashMap<u32, [Vec3; 3]>) -> FxHashMap<u32, Facet> {
    // Adding zero turns -0.0 into 0.0.
    let bits = |corner: Vec3| (corner + 0.0).to_array().map(f32::to_bits);
    // Each edge with its lower end first, and a sign for whether the triangle runs along it that way.
    let edges = |[a, b, c]: [Vec3; 3]| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| match (bits(from), bits(to)) {
            (from, to) if from < to => ([from, to], 1.0),
            (from, to) => ([to, from], -1.0),
        })
    };
    let with_normal =
        |(id, [a, b, c]): (u32, [Vec3; 3])| Some((id, [a, b, c], (b - a).cross(c - a).try_normalize()?));
    let mut triangles: Vec<_> = triangles.into_iter().filter_map(with_normal).collect();
    triangles.sort_unstable_by_key(|it| it.0);
    let mut seen = FxHashSet::default();
    triangles.retain(|(_, corners, _)| {
        let mut key = corners.map(bits);
        key.total_sort();
        seen.insert(key)
    });

    let mut sums: FxHashMap<_, Vec3> = FxHashMap::default();
    for &(_, corners, normal) in &triangles {
        edges(corners).into_iter().for_each(|(edge, sign)| *sums.entry(edge).or_default() += normal * sign);
    }
    let facet = |(id, corners @ [a, b, c], face): (u32, [Vec3; 3], Vec3)| {
        // A neighbour that faces the same way runs along the edge the other way. So the sum is this triangle's
        // normal less that of its neighbour.
        let mean = |(edge, sign): (_, f32)| (2.0 * face - sums[&edge] * sign).try_normalize();
        let normals = match edges(corners).map(mean) {
            [Some(a), Some(b), Some(c)] => {
                Some(TrianglePseudoNormals { face, edges: [a, b, c], two_sided: true })
            }
            _ => None,
        };
        (id, (Triangle::new(a, b, c), normals))
    };
    triangles.into_iter().map(facet).collect()
}
