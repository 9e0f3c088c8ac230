//! What terrain, meshes and hulls keep allocated, on both backends.

use physics_core::SoftBody;
use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;
use stats_alloc::Region;

use crate::ALLOCATOR;

type Outcome<T = ()> = Result<T, PhysicsError>;

pub(crate) fn check() -> Outcome {
    a_field_takes_at_most_eight_bytes_a_sample_however_it_is_patched()?;
    a_kept_snapshot_holds_only_the_tiles_of_a_patch()?;
    a_cloth_copies_no_terrain()?;
    scales_and_edits_copy_no_mesh_or_hull()?;
    a_cooked_chunk_is_added_and_touched_for_little()?;
    memory_comes_back_with_a_removed_chunk()
}

/// The bytes that `work` allocates in all, and those that it leaves allocated.
fn bytes(work: impl FnOnce() -> Outcome) -> Outcome<(usize, isize)> {
    let region = Region::new(ALLOCATOR);
    work()?;
    let change = region.change();
    Ok((change.bytes_allocated, change.bytes_allocated as isize - change.bytes_deallocated as isize))
}

fn fixed(engine: &mut Engine, shape: ColliderShape) -> Outcome<Entity> {
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(shape))
}

fn drop_ball(engine: &mut Engine) -> Outcome<Entity> {
    engine.spawn(
        Transform::from_xyz(0.0, 0.5, 0.0),
        Collider::new_dynamic().with_shape(ColliderShape::sphere(0.5)),
    )
}

fn steps(engine: &mut Engine, count: usize) -> Outcome {
    (0..count).try_for_each(|_| engine.step())
}

fn field(side: usize) -> Outcome<ColliderShape> {
    ColliderShape::height_field(side, side, vec![0.0; side * side], Vec3::new(side as f32, 1.0, side as f32))
}

/// 20,000 triangles.
fn mesh() -> Outcome<ColliderShape> {
    let points = (0..101 * 101).map(|at| Vec3::new((at % 101 - 50) as f32, 0.0, (at / 101 - 50) as f32));
    let cells = (0..101 * 100).filter(|at| at % 101 < 100);
    let triangles = cells.flat_map(|at| [[at, at + 101, at + 1], [at + 1, at + 101, at + 102]]);
    ColliderShape::triangle_mesh(points.collect(), triangles.collect())
}

/// 1,000 corners.
fn hull() -> Outcome<ColliderShape> {
    let corner = |at: u16| {
        let y = f32::from(at) / 500.0 - 0.999;
        Quat::from_rotation_y(2.4 * f32::from(at)) * Vec3::new((1.0 - y * y).sqrt(), y - 1.0, 0.0)
    };
    ColliderShape::convex_hull((0..1000).map(corner).collect::<Vec<_>>())
}

fn a_field_takes_at_most_eight_bytes_a_sample_however_it_is_patched() -> Outcome {
    let (mut engine, mut ground) = (Engine::new(RapierPhysics::new())?, None);
    drop_ball(&mut engine)?;
    let (_, mut kept) = bytes(|| fixed(&mut engine, field(513)?).map(|it| ground = Some(it)))?;
    let ground = engine.collider(ground.unwrap())?.shapes()[0];
    for tile in 0..256 {
        let (x, z) = (tile % 16 * 32 + 9, tile / 16 * 32 + 9);
        kept += bytes(|| {
            engine.shape_mut(ground)?.set_heights(x..x + 1, z..z + 1, &[1.0]).and_then(|()| engine.step())
        })?
        .1;
        assert!(kept <= 8 * 513 * 513, "{kept} bytes after {tile} patches");
    }
    Ok(())
}

fn a_kept_snapshot_holds_only_the_tiles_of_a_patch() -> Outcome {
    let mut engine = Engine::new(RapierPhysics::new())?;
    let ground = fixed(&mut engine, field(1025)?)?;
    let (ground, _kept) = (engine.collider(ground)?.shapes()[0], (engine.snapshot(), engine.state_hash()));
    let (allocated, _) = bytes(|| {
        engine.shape_mut(ground)?.set_heights(508..517, 508..517, &[-1.0; 81])?;
        std::hint::black_box(engine.state_hash());
        engine.step()
    })?;
    assert!(allocated < 100_000, "{allocated} bytes");
    Ok(())
}

fn a_cloth_copies_no_terrain() -> Outcome {
    let [small, large] = [33, 1025].map(|side| {
        let mut engine = Engine::new(RapierPhysics::new())?;
        fixed(&mut engine, field(side)?)?;
        let cloth = SoftBody::cloth_grid(Vec2::splat(2.0), 5, 5)?;
        bytes(|| {
            engine
                .spawn_soft_body(Transform::from_xyz(0.0, 0.05, 0.0), cloth)
                .and_then(|_| steps(&mut engine, 9))
        })
    });
    let (small, large) = (small?.0, large?.0);
    assert!(large < 2 * small, "{large} bytes against {small}");
    Ok(())
}

fn scales_and_edits_copy_no_mesh_or_hull() -> Outcome {
    for shape in [mesh()?, hull()?] {
        let mut engine = Engine::new(RapierPhysics::new())?;
        let first = fixed(&mut engine, shape.clone())?;
        drop_ball(&mut engine)?;
        steps(&mut engine, 3)?;
        let (allocated, _) = bytes(|| {
            engine.set_scale(first, Vec3::splat(0.9))?;
            engine.set_enabled(first, false)?;
            engine.step()?;
            engine.set_enabled(first, true)?;
            engine.step()
        })?;
        assert!(allocated < 100_000, "{allocated} bytes to edit {:?}", shape.geometry.kind());
        let (_, kept) = bytes(|| {
            for index in 1..=50_u8 {
                let copy = fixed(&mut engine, shape.clone())?;
                engine.set_scale(copy, Vec3::splat(1.0 + f32::from(index) / 100.0))?;
            }
            steps(&mut engine, 2)
        })?;
        // Each has an entity and a contact. A copy would take hundreds of kilobytes.
        assert!(kept < 50 * 15_000, "{kept} bytes for 50 scales of {:?}", shape.geometry.kind());
    }
    Ok(())
}

/// Any cooking that was left would allocate far more, whenever it came.
fn a_cooked_chunk_is_added_and_touched_for_little() -> Outcome {
    for (shape, is_cooked) in [(mesh()?, true), (hull()?, true), (mesh()?, false), (hull()?, false)] {
        let mut engine = Engine::new(RapierPhysics::new())?;
        drop_ball(&mut engine)?;
        fixed(&mut engine, ColliderShape::plane())?;
        steps(&mut engine, 2)?;
        if is_cooked {
            engine.physics().cooker().cook_shape(&shape);
        }
        let (adding, _) = bytes(|| fixed(&mut engine, shape).map(drop))?;
        let (touching, _) = bytes(|| {
            engine.physics().raycast(Ray::new(Vec3::Y, Vec3::NEG_Y), 9.0, &QueryFilter::default())?;
            std::hint::black_box(engine.state_hash());
            steps(&mut engine, 2)
        })?;
        assert!((adding < 50_000) == is_cooked && touching < 50_000, "{adding} and {touching} bytes");
    }
    Ok(())
}

fn memory_comes_back_with_a_removed_chunk() -> Outcome {
    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Company {
        None,
        Body,
        BodyThatGoesFirst,
    }
    let cases = [Company::None, Company::Body, Company::BodyThatGoesFirst];
    for (is_lite, company) in [(true, Company::None)].into_iter().chain(cases.map(|it| (false, it))) {
        for make in [mesh, || field(513)] {
            let mut engine =
                if is_lite { Engine::new(LitePhysics::new()) } else { Engine::new(RapierPhysics::new()) }?;
            let (_, kept) = bytes(|| {
                let chunk = fixed(&mut engine, make()?)?;
                let ball = (company != Company::None).then(|| drop_ball(&mut engine)).transpose()?;
                steps(&mut engine, 5)?;
                if let Some(ball) = ball.filter(|_| company == Company::BodyThatGoesFirst) {
                    engine.destroy_entity(ball).and_then(|()| steps(&mut engine, 5))?;
                }
                engine.destroy_entity(chunk).and_then(|()| engine.step())
            })?;
            // A chunk takes more than a megabyte.
            assert!(kept < 200_000, "{kept} bytes are left with {company:?}");
        }
    }
    Ok(())
}
