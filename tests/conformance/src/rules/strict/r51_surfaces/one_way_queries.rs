//! Rule 51: queries and one-way shapes.

use physics_core::OneWayMode;

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 51:
        a_query_chooses_how_it_sees_them,
        a_cast_half_way_through_goes_on_to_the_next_storey,
        one_mesh_can_be_several_storeys,
    );
}

fn seeing(mode: OneWayMode) -> QueryFilter {
    QueryFilter::default().with_one_way(mode)
}

fn a_query_chooses_how_it_sees_them(subject: &Subject) -> Check {
    for deck in one_way_decks() {
        let mut engine = subject.engine()?;
        let deck = engine.put(Vec3::ZERO, deck)?;
        let [roof, cellar] = [5.0, -5.0].try_each(|y| engine.put(Vec3::Y * y, fixed(slab(12.0, 0.1))))?;
        for (mode, from_above, from_below) in [
            (OneWayMode::Solid, deck, deck),
            (OneWayMode::Skip, cellar, roof),
            (OneWayMode::Directional, deck, roof),
        ] {
            let (physics, filter) = (engine.physics(), seeing(mode));
            for (side, expected) in [(1.0, from_above), (-1.0, from_below)] {
                let ray = Ray::new(Vec3::new(0.3, 2.0 * side, 0.4), Vec3::new(0.2, -side, 0.1));
                ensure_eq!(physics.raycast(ray, 20.0, &filter)?.map(|hit| hit.entity), Some(expected));
                ensure_eq!(physics.raycast_all(ray, 20.0, &filter)?[0].entity, expected);
                ensure_eq!(physics.raycast_any(ray, 3.0, &filter)?, expected == deck);
                let hit = physics.cast_shape(&ball(), ray.origin, ray.direction, 20.0, &filter)?;
                ensure_eq!(hit.map(|hit| hit.entity), Some(expected));
            }
            let finds = |y: f32| {
                physics.penetrations(&ball(), Vec3::new(0.3, y, 0.4), &filter).map(|it| !it.is_empty())
            };
            ensure_eq!([finds(0.49)?, finds(0.3)?], [mode != OneWayMode::Skip, mode == OneWayMode::Solid]);
        }
    }
    Ok(())
}

fn a_cast_half_way_through_goes_on_to_the_next_storey(subject: &Subject) -> Check {
    for deck in one_way_decks() {
        let mut engine = subject.engine()?;
        let [upper, lower] = [0.0, -1.0].try_each(|y| engine.put(Vec3::Y * y, deck.clone()))?;
        let (direction, filter) = (Vec3::new(4.0, -1.0, 0.5).normalize(), seeing(OneWayMode::Directional));
        for shape in &movable_shapes(1.0)[..6] {
            let cast =
                |y: f32| engine.physics().cast_shape(shape, Vec3::new(-3.3, y, 0.2), direction, 9.0, &filter);
            let hit = some("the hit from half way", cast(0.4)?)?;
            ensure_eq!(hit.entity, lower);
            ensure_near!(hit.distance, 0.9 / -direction.y, 0.005);
            for y in [0.49, 0.5, 0.6] {
                ensure_eq!(cast(y)?.map(|hit| hit.entity), Some(upper));
            }
        }
    }
    Ok(())
}

fn one_mesh_can_be_several_storeys(subject: &Subject) -> Check {
    let corner = |index: u8| {
        Vec3::new(
            f32::from(index & 1) * 8.0 - 4.0,
            f32::from(index / 4) * 2.0,
            f32::from(index & 2) * 4.0 - 4.0,
        )
    };
    let triangles =
        (0..3).flat_map(|storey| [[0, 1, 2], [1, 2, 3]].map(|it| it.map(|index| index + 4 * storey)));
    let tower = ColliderShape::triangle_mesh((0..12).map(corner).collect(), triangles.collect())?;
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, fixed(tower.with_one_way(Vec3::Y)))?;
    let filter = seeing(OneWayMode::Directional);
    let hit = engine.physics().cast_shape(&ball(), Vec3::Y * 4.2, Vec3::NEG_Y, 9.0, &filter)?;
    ensure_near!(some("the hit", hit)?.distance, 1.7, 1e-3);
    ensure_eq!(engine.physics().cast_shape(&ball(), Vec3::Y * 0.5, Vec3::Y, 9.0, &filter)?, None);

    if engine.physics().supports(physics_core::Feature::Dynamics) {
        let shot = engine.put(Vec3::Y * 4.2, body(ball()).with_linear_velocity(Vec3::Y * -200.0))?;
        engine.run(0.5)?;
        ensure_near!(engine.position(shot).y, 2.5, 0.01);
    }
    Ok(())
}
