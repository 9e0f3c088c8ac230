//! Rule 53: a material for each triangle or cell.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 53:
        a_hit_and_a_point_tell_the_material_and_the_tag,
        a_box_slides_as_far_as_each_material_says,
        a_box_on_two_materials_has_the_friction_of_both,
        a_ball_bounces_as_the_cell_under_it_says,
        a_new_table_acts_on_what_lies_there_and_a_patch_keeps_it,
        a_table_that_does_not_fit_is_refused,
    );
}

fn a_hit_and_a_point_tell_the_material_and_the_tag(subject: &Subject) -> Check {
    let materials = [slick(0.1), slick(0.5)];
    for (ground, scale) in
        halved(materials[0], materials[1]).into_iter().flat_map(|it| [(it.clone(), 1.0), (it, -0.5)])
    {
        let mut engine = subject.engine()?;
        engine
            .spawn(Transform::IDENTITY.with_scale(Vec3::new(scale, 1.0, 1.0)), fixed(ground.with_tag(9)))?;
        for (x, z) in [(-7.3, 4.0), (-0.01, -19.0), (0.01, 0.5), (9.5, 19.5)] {
            let (physics, half) = (engine.physics(), usize::from(x * scale > 0.0));
            let down = Ray::new(Vec3::new(x, 1.0, z), Vec3::NEG_Y);
            let hit = some("the hit", physics.raycast(down, 2.0, &QueryFilter::default())?)?;
            let surface = physics.surface_of(&hit)?;
            ensure_eq!(
                (surface.material, surface.tag, surface.shape.tag),
                (materials[half], half as u64 + 1, 9)
            );
            ensure_eq!(physics.surface_at(hit.shape, None, down.origin)?, surface);
        }
    }
    Ok(())
}

fn a_box_slides_as_far_as_each_material_says(subject: &Subject) -> Check {
    for ground in halved(slick(0.05), slick(0.5)) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(ground))?;
        let puck = body(ColliderShape::cuboid(Vec3::new(0.4, 0.1, 0.4))).with_linear_velocity(Vec3::X * 8.0);
        let puck = engine.put(Vec3::new(-10.0, 0.05, 0.3), puck)?;
        engine.run(3.5)?;
        let distance = (64.0 - 2.0 * 0.05 * G * 10.0) / (2.0 * 0.5 * G);
        ensure_near!(engine.position(puck).x, distance, 0.15);
    }
    Ok(())
}

/// Its points are in one plane, and so would make one manifold.
fn a_box_on_two_materials_has_the_friction_of_both(subject: &Subject) -> Check {
    for ground in halved(slick(0.1), slick(0.5)) {
        // The last two are flush with the border.
        for (x, friction) in [(0.0, 0.3), (-0.5, 0.1), (0.5, 0.5)] {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, fixed(ground.clone()))?;
            let sled =
                body(ColliderShape::cuboid(Vec3::new(1.0, 0.1, 1.0))).with_linear_velocity(Vec3::Z * 6.0);
            let sled = engine.put(Vec3::new(x, 0.05, -10.0), sled)?;
            engine.run(1.0)?;
            ensure_near!(engine.velocity(sled).z, 6.0 - friction * G, 0.15);
        }
    }
    Ok(())
}

fn a_ball_bounces_as_the_cell_under_it_says(subject: &Subject) -> Check {
    let bouncy = |restitution| Material::new(0.6, restitution).with_restitution_combine(CombineMode::Maximum);
    for ground in halved(bouncy(0.2), bouncy(0.9)) {
        let mut engine = weightless(subject)?;
        let ground = engine.put(Vec3::ZERO, fixed(ground))?;
        for (x, restitution, tag) in [(-0.2, 0.2, 1), (3.3, 0.9, 2)] {
            let ball =
                engine.put(Vec3::new(x, 1.0, 0.4), body(ball()).with_linear_velocity(Vec3::Y * -5.0))?;
            let impact = some("the impact", engine.events_in(0.5)?.iter().find_map(|event| event.impact))?;
            ensure_near!(engine.velocity(ball), Vec3::Y * (5.0 * restitution), 0.1);
            ensure_eq!(
                engine.physics().surface_at(first_shape(&engine, ground)?, None, impact.point)?.tag,
                tag
            );
        }
    }
    Ok(())
}

fn a_new_table_acts_on_what_lies_there_and_a_patch_keeps_it(subject: &Subject) -> Check {
    let ([_, rough], [_, icy]) = (halved(slick(0.6), slick(0.6)), halved(slick(0.0), slick(0.6)));
    let mut engine = subject.engine()?;
    engine.physics_mut().set_gravity(Vec3::new(0.0, -G, 2.0))?;
    let ground = engine.put(Vec3::ZERO, fixed(rough))?;
    let [left, right] = [-3.0, 3.0].try_each(|x| engine.put(Vec3::new(x, 0.5, 0.0), body(cube())))?;
    engine.run(1.5)?;
    ensure!(engine.is_asleep(left));
    let mut field = engine.shape_mut(first_shape(&engine, ground)?)?;
    field.set_material_table(icy.material_table().cloned())?;
    field.set_heights(0..1, 0..1, &[1.0])?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(left), Vec3::Z * 2.0, 0.02);
    ensure_near!(engine.velocity(right), Vec3::ZERO, 0.01);
    Ok(())
}

fn a_table_that_does_not_fit_is_refused(subject: &Subject) -> Check {
    let ([mesh, field], mut engine) = (halved(slick(0.1), slick(0.5)), subject.engine()?);
    let ground = engine.put(Vec3::ZERO, fixed(mesh.clone()))?;
    let (shape, hash) = (first_shape(&engine, ground)?, engine.state_hash());
    let table =
        |friction, indices| MaterialTable::new(vec![TaggedMaterial::new(slick(friction), 0)], indices);
    for (shape, table, words) in [
        (&mesh, table(0.1, vec![0; 400]), ["material_table", "400", "800"]),
        (&field, table(0.1, vec![0; 800]), ["material_table", "800", "400"]),
        (&field, table(0.1, vec![3; 400]), ["material_table", "3", "below 1"]),
        (&field, table(-1.0, vec![0; 400]), ["friction", "-1", "from 0"]),
        (&cube(), table(0.1, vec![0; 12]), ["material_table", "cuboid", "mesh"]),
    ] {
        let text = refusal(engine.put(Vec3::ZERO, fixed(shape.clone().with_material_table(table))))?;
        ensure!(words.iter().all(|word| text.contains(word)), "{text}");
    }
    ensure!(
        refusal(engine.shape_mut(shape)?.set_material_table(Some(table(0.1, Vec::new()))))?.contains("800")
    );
    ensure!(refusal(engine.shape_mut(shape)?.set_geometry(field.geometry))?.contains("material_table"));
    ensure_eq!(engine.state_hash(), hash);
    Ok(())
}
