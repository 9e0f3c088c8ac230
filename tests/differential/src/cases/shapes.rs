//! Shapes of each kind.

use std::f32::consts::TAU;
use std::sync::Arc;

use physics_core::design::exhaustive::KindView;
use physics_design::glam::{Vec2, Vec3, vec3};
use physics_design::{ConvexHull, Geometry, HeightField, ShapeKind, TriangleMesh, Voxels};
use proptest::prelude::*;

/// A shape of `kind` whose sides are 1 cm to 1 km long. Some are round numbers, and some are needles or sheets.
pub fn geometry(kind: ShapeKind) -> impl Strategy<Value = Geometry> {
    let exponent = prop_oneof![3 => -2.0_f32..3.0, 2 => -0.5_f32..0.7, 1 => (-2..=3_i8).prop_map(f32::from)];
    let thinning = || prop_oneof![3 => Just(0.0), 3 => 0.0_f32..1.0, 1 => 0.0_f32..5.0];
    let size = (exponent, [thinning(), thinning(), thinning()]).prop_map(|(exponent, thinning)| {
        Vec3::from_array(thinning.map(|by| 10_f32.powf(exponent - by).max(0.01)))
    });
    sized_geometry(Just(kind), size)
}

/// A shape of one of `kinds` that fits a box of one of `sizes`. Hulls, meshes and height fields may be mirrored.
pub fn sized_geometry(
    kinds: impl Strategy<Value = ShapeKind>,
    sizes: impl Strategy<Value = Vec3>,
) -> impl Strategy<Value = Geometry> {
    let heights = prop_oneof![Just([0.0; 9]), prop::array::uniform9(-0.5_f32..0.5)];
    (kinds, sizes, any::<[bool; 3]>(), 3..12_u32, 1..5_u32, heights).prop_map(
        |(kind, size, mirror, sides, rings, heights)| {
            let (half, scale) = (size * 0.5, Vec3::select(mirror.into(), -size, size));
            match kind.view() {
                KindView::Sphere => Geometry::Sphere { radius: half.x },
                KindView::Cuboid => Geometry::Cuboid { half_extents: half },
                KindView::Capsule => {
                    Geometry::Capsule { radius: half.x, half_segment: if sides == 11 { 0.0 } else { half.y } }
                }
                KindView::Cylinder => Geometry::Cylinder { radius: half.x, half_height: half.y },
                KindView::Cone => Geometry::Cone { radius: half.x, half_height: half.y },
                KindView::ConvexHull => {
                    Geometry::ConvexHull { hull: Arc::new(turned_hull(sides, rings)), scale }
                }
                KindView::TriangleMesh => {
                    Geometry::TriangleMesh { mesh: Arc::new(grid_mesh(heights)), scale }
                }
                KindView::HeightField => {
                    Geometry::HeightField { field: Arc::new(field(heights, sides)), scale }
                }
                KindView::Plane => Geometry::Plane,
                KindView::Voxels => {
                    Geometry::Voxels { voxels: Arc::new(voxels(heights, sides)), scale: scale / 3.0 }
                }
            }
        },
    )
}

/// A ball of diameter 1, cut to `rings` polygons of `sides` corners. With an odd number of rings it also has its
/// poles, and its origin is at the lower one.
fn turned_hull(sides: u32, rings: u32) -> ConvexHull {
    let has_poles = rings % 2 == 1;
    let center = if has_poles { Vec3::Y * 0.5 } else { Vec3::ZERO };
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for ring in 0..rings {
        let level = Vec2::from_angle(TAU * 0.5 * (ring + 1) as f32 / (rings + 1) as f32) * 0.5;
        for side in 0..sides {
            let around = Vec2::from_angle(TAU * side as f32 / sides as f32) * level.y;
            vertices.push(center + vec3(around.x, level.x, around.y));
            let (here, next) = (ring * sides + side, ring * sides + (side + 1) % sides);
            if ring > 0 {
                triangles.extend([[here - sides, next - sides, here], [next - sides, next, here]]);
            }
        }
    }
    let (last, count) = ((rings - 1) * sides, rings * sides);
    if has_poles {
        vertices.extend([Vec3::Y, Vec3::ZERO]);
    }
    let (top, bottom, fan) = if has_poles { (count, count + 1, 0..sides) } else { (0, last, 1..sides - 1) };
    for side in fan {
        let next = (side + 1) % sides;
        triangles.extend([[top, next, side], [bottom, last + side, last + next]]);
    }
    ConvexHull::from_surface(vertices, triangles).expect("the hull has a volume")
}

/// A unit square of eight triangles over 3 by 3 `heights`, after one triangle without area.
fn grid_mesh(heights: [f32; 9]) -> TriangleMesh {
    let corner =
        |index: usize| vec3((index % 3) as f32 * 0.5 - 0.5, heights[index], (index / 3) as f32 * 0.5 - 0.5);
    let cells = [0, 1, 3, 4].into_iter().flat_map(|at| [[at, at + 3, at + 4], [at, at + 1, at + 4]]);
    TriangleMesh::new((0..9).map(corner).collect(), std::iter::once([0, 8, 8]).chain(cells).collect())
        .expect("the grid has an area")
}

/// With a `seed` above 7, one or two of its four cells are holes.
fn field(heights: [f32; 9], seed: u32) -> HeightField {
    let holes = [0, 1, 2, 3].map(|cell| seed > 7 && (seed - 5) >> cell & 1 != 0);
    let field = HeightField::new(3, 3, heights.to_vec()).and_then(|it| it.with_holes(0..2, 0..2, &holes));
    field.expect("the heights and the holes fill the grid")
}

/// A grid of 3 cells a side, whose nine columns are as high as `heights` say. The `seed` takes one cell out.
fn voxels(heights: [f32; 9], seed: u32) -> Voxels {
    let is_solid = |[x, y, z]: [u32; 3]| {
        y as f32 <= 1.0 + 4.0 * heights[(3 * z + x) as usize] && 9 * y + 3 * z + x != seed
    };
    Voxels::from_fn([3; 3], is_solid).expect("the grid is small")
}
