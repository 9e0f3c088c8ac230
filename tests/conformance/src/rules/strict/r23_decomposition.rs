//! Rule 23: concave bodies made of hulls.

use physics_core::DecompositionOptions;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 23:
        a_decomposed_body_keeps_its_volume_and_its_hollow,
        the_limit_on_parts_holds,
        sheets_and_slivers_become_thin_solids,
    );
}

/// A closed U, 3 m wide and 2 m high and 1 m deep, whose slot is 1 m each way. It holds 5 m³.
fn trough() -> ColliderShape {
    let outline = [(0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)];
    let vertices =
        [-0.5, 0.5].into_iter().flat_map(|z| outline.map(|(x, y)| Vec3::new(x as f32 - 1.5, y as f32, z)));
    let cap = [[0, 1, 4], [0, 4, 5], [1, 2, 4], [2, 3, 4], [0, 5, 7], [5, 6, 7]];
    let caps = cap.into_iter().flat_map(|[a, b, c]| [[a, c, b], [a + 8, b + 8, c + 8]]);
    let walls = (0..8).map(|a| (a, (a + 1) % 8)).flat_map(|(a, b)| [[a, b, b + 8], [a, b + 8, a + 8]]);
    ColliderShape::triangle_mesh(vertices.collect(), caps.chain(walls).collect()).unwrap()
}

fn coarse() -> DecompositionOptions {
    DecompositionOptions::default().with_detail(1.0 / 32.0)
}

fn a_decomposed_body_keeps_its_volume_and_its_hollow(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let hulls = engine.physics().decompose(&trough(), coarse())?;
    ensure!(hulls.iter().all(|hull| hull.geometry.kind() == ShapeKind::ConvexHull));
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let trough = engine.put(Vec3::Y * 0.2, Collider::new_dynamic().with_shapes(hulls))?;
    let ball =
        engine.put(Vec3::Y * 3.0, body(ColliderShape::sphere(0.3)).with_mass(50.0).with_damping(0.0, 2.0))?;
    engine.run(2.0)?;
    ensure_near!(engine.collider(trough)?.mass(), 5000.0, 400.0);
    ensure_near!(engine.position(trough), Vec3::ZERO, 0.02);
    ensure_near!(engine.position(ball).y, 1.3, 0.1);
    Ok(())
}

fn the_limit_on_parts_holds(subject: &Subject) -> Check {
    for max_parts in 1..=3 {
        let hulls = subject.engine()?.physics().decompose(&trough(), coarse().with_max_parts(max_parts))?;
        ensure_eq!(hulls.len(), max_parts as usize);
    }
    Ok(())
}

fn sheets_and_slivers_become_thin_solids(subject: &Subject) -> Check {
    let (corners, triangles) = box_triangles(Vec3::ZERO, Vec3::new(1e3, 1e-3, 1e-3));
    let one = ColliderShape::triangle_mesh(vec![Vec3::ZERO, Vec3::X, Vec3::ONE], vec![[0, 1, 2]])?;
    for mesh in [grid(1e-3, 3, |_| false), ColliderShape::triangle_mesh(corners, triangles)?, one] {
        for detail in [0.25, 1.0 / 16.0] {
            let bounds = mesh.geometry.local_bounds().unwrap();
            let hulls = subject.engine()?.physics().decompose(&mesh, coarse().with_detail(detail))?;
            let all = hulls
                .iter()
                .filter_map(|hull| hull.geometry.local_bounds())
                .reduce(|a, b| a.union(b))
                .unwrap();
            let voxel = 2.0 * bounds.half_extents().max_element() * detail;
            ensure!(
                all.min.abs_diff_eq(bounds.min, voxel) && all.max.abs_diff_eq(bounds.max, voxel),
                "{all:?} for {bounds:?}"
            );
        }
    }
    Ok(())
}
