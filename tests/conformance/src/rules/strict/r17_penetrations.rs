//! Rule 17: the way out of a mesh or height field never leads over an inner edge.
//!
//! Where a surface is that of a convex solid, a shape that has not gone through leaves both in the same way.

use fastrand::Rng;
use physics_core::Penetration;
use physics_core::design::exhaustive::KindView;

use super::rig::*;

type Height = fn(f32, f32) -> f32;

/// Half the width of every surface.
const HALF: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
enum Build {
    Welded,
    /// Each triangle has corners of its own, a hundredth of a millimetre off, and either winding.
    Soup,
    HeightField,
}

pub(super) fn register(suite: &mut Suite) {
    type Claim = fn(&Engine, &ColliderShape, &mut Rng) -> Check;
    let claims: [(&str, Height, Claim); 6] = [
        ("the_way_out_of_a_flat", |_, _| 0.0, leaves_along_the_normal),
        ("the_rim_is_a_way_out_of_a_flat", |_, _| 0.0, leaves_over_the_rim),
        ("one_move_clears_a_ridge_of_a", |x, _| -0.4 * x.abs(), leaves_a_ridge),
        ("a_few_moves_lift_a_shape_out_of_a_valley_of_a", |x, _| 0.6 * x.abs(), climbs_out),
        ("a_few_moves_lift_a_shape_out_of_a_bowl_of_a", |x, z| 0.2 * (x * x + z * z), climbs_out),
        (
            "a_few_moves_lift_a_shape_out_of_the_bumps_of_a",
            |x, z| 0.08 * (4.0 * x).sin() * (3.0 * z).cos(),
            climbs_out,
        ),
    ];
    let builds =
        [(Build::Welded, "mesh"), (Build::Soup, "triangle_soup"), (Build::HeightField, "height_field")];
    for (name, height, claim) in claims {
        for (build, noun) in builds {
            suite.add(17, format!("{name}_{noun}"), move |subject| {
                let mut rng = Rng::with_seed(17);
                for cells in [2, 6, 40] {
                    let mut engine = subject.engine()?;
                    engine.put(Vec3::ZERO, fixed(surface(build, cells, height, &mut rng)?))?;
                    for kind in ShapeKinds::STANDARD.iter().filter(|kind| kind.is_convex()) {
                        (0..10).try_for_each(|_| claim(&engine, &sample(kind)?, &mut rng))?;
                    }
                }
                Ok(())
            });
        }
    }
}

fn surface(build: Build, cells: u32, height: Height, rng: &mut Rng) -> Result<ColliderShape, PhysicsError> {
    let along = |index: u32| (2.0 * index as f32 / cells as f32 - 1.0) * HALF;
    let (vertices, triangles) = grid_mesh(cells, 2.0 * HALF, |x, z| height(along(x), along(z)));
    match build {
        Build::Welded => ColliderShape::triangle_mesh(vertices, triangles),
        Build::Soup => {
            let corners = triangles
                .iter()
                .flatten()
                .map(|&index| vertices[index as usize] + random_point(rng, 1e-5).with_y(0.0));
            let corners = corners.collect();
            let wind =
                |index: u32| if rng.bool() { [0, 1, 2] } else { [0, 2, 1] }.map(|corner| 3 * index + corner);
            ColliderShape::triangle_mesh(corners, (0..triangles.len() as u32).map(wind).collect())
        }
        Build::HeightField => {
            let (side, heights) = (cells as usize + 1, vertices.iter().map(|vertex| vertex.y).collect());
            ColliderShape::height_field(side, side, heights, Vec3::new(2.0 * HALF, 1.0, 2.0 * HALF))
        }
    }
}

fn way_out(engine: &Engine, shape: &ColliderShape, pose: Pose) -> Check<Option<Penetration>> {
    Ok(engine.physics().penetrations(shape, pose, &QueryFilter::default())?.first().copied())
}

/// Upright or askew.
fn rotation(rng: &mut Rng) -> Quat {
    if rng.bool() { random_rotation(rng) } else { Quat::IDENTITY }
}

/// How far a sample reaches from its origin along the unit vector `direction`.
fn reach(shape: &ColliderShape, rotation: Quat, direction: Vec3) -> f32 {
    let local = rotation.inverse() * direction;
    let (up, sideways) = (local.y, local.x.hypot(local.z));
    match shape.geometry.kind().view() {
        KindView::Sphere => 0.5,
        KindView::Capsule => 0.25 + 0.25 * up.abs(),
        KindView::Cylinder => 0.4 * sideways + 0.5 * up.abs(),
        KindView::Cone => (0.5 * up).max(0.5 * (sideways - up)),
        KindView::Cuboid | KindView::ConvexHull => 0.5 * local.abs().element_sum(),
        KindView::Plane | KindView::TriangleMesh | KindView::HeightField | KindView::Voxels => {
            unreachable!("a query shape is convex")
        }
    }
}

/// At any depth and from either side.
fn leaves_along_the_normal(engine: &Engine, shape: &ColliderShape, rng: &mut Rng) -> Check {
    let (rotation, side) = (rotation(rng), if rng.bool() { Vec3::Y } else { Vec3::NEG_Y });
    let [below, above] = [-side, side].map(|direction| reach(shape, rotation, direction));
    let depth = (below + above) * (0.001 + 0.49 * rng.f32());
    let pose = Pose::new(random_point(rng, 1.0).with_y(0.0) + side * (below - depth), rotation);
    let found = some("a penetration", way_out(engine, shape, pose)?)?;
    near(
        format_args!("the way out for {:?} at {pose:?}", shape.geometry),
        found.direction * found.depth,
        side * depth,
        1e-3,
    )
}

/// The shape is sunk to its middle, and reaches 10 cm or less over the rim.
fn leaves_over_the_rim(engine: &Engine, shape: &ColliderShape, rng: &mut Rng) -> Check {
    // At half its height a cone is half as wide, and its side leans.
    let is_cone = shape.geometry.kind() == ShapeKind::Cone;
    let (width, normal) = if is_cone {
        (0.25, Vec3::new(2.0, -1.0, 0.0).normalize())
    } else {
        (reach(shape, Quat::IDENTITY, Vec3::X), Vec3::X)
    };
    let overlap = 0.01 + 0.09 * rng.f32();
    let pose = Pose::from(Vec3::new(HALF + width - overlap, 0.0, 2.0 * rng.f32() - 1.0));
    let found = some("a penetration", way_out(engine, shape, pose)?)?;
    near(
        format_args!("the way out for {:?} at {pose:?}", shape.geometry),
        found.direction * found.depth,
        normal * normal.x * overlap,
        1e-3,
    )
}

/// The move is no longer than the way out of either slope's plane, or the way over the crest straight up.
fn leaves_a_ridge(engine: &Engine, shape: &ColliderShape, rng: &mut Rng) -> Check {
    let pose = Pose::new(random_point(rng, 0.15) + Vec3::Y * 0.25, rotation(rng));
    let Some(found) = way_out(engine, shape, pose)? else { return Ok(()) };
    let context = format!("{found:?}, for {:?} at {pose:?}", shape.geometry);
    let normals = [-0.4, 0.0, 0.4].map(|x| Vec3::new(x, 1.0, 0.0).normalize());
    let (shortest, _) =
        extent(normals.map(|normal| reach(shape, pose.rotation, -normal) - pose.position.dot(normal)));
    within(format_args!("the depth of {context}"), found.depth, ..shortest + 1e-3)?;
    within(format_args!("the rise of {context}"), found.direction.y, 0.92..)?;
    let moved = Pose::new(pose.position + found.direction * (found.depth + 1e-3), pose.rotation);
    equal(format_args!("what is left after {context}"), way_out(engine, shape, moved)?, None)
}

/// No slope here is steeper than 45 degrees, so no way out is flatter than that.
fn climbs_out(engine: &Engine, shape: &ColliderShape, rng: &mut Rng) -> Check {
    let (over, rotation) = (random_point(rng, 0.4).with_y(9.0), rotation(rng));
    let landing = engine.physics().cast_shape(
        shape,
        Pose::new(over, rotation),
        Vec3::NEG_Y,
        99.0,
        &QueryFilter::default(),
    )?;
    let sunk = some("a landing", landing)?.distance + 0.01 + 0.23 * rng.f32();
    let mut pose = Pose::new(over - Vec3::Y * sunk, rotation);
    for _ in 0..12 {
        let Some(found) = way_out(engine, shape, pose)? else { return Ok(()) };
        within(
            format_args!("the rise of {found:?}, for {:?} at {pose:?}", shape.geometry),
            found.direction.y,
            0.7..,
        )?;
        pose.position += found.direction * (found.depth + 1e-3);
    }
    Err(wrong(
        format_args!("{:?} after 12 moves", shape.geometry),
        "free",
        format_args!("in the surface at {pose:?}"),
    ))
}
