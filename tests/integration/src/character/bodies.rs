//! What blocks a character.

use super::*;

#[test]
fn filters_the_layer_matrix_ignored_pairs_and_parentage_decide_what_blocks_it() -> TestResult {
    type Edit = fn(&mut Engine, Entity, Entity) -> TestResult;
    fn filter(engine: &mut Engine, entity: Entity, filter: CollisionFilter) -> TestResult {
        engine.shape_mut(engine.collider(entity)?.shapes()[0])?.set_filter(filter)
    }
    let cases: [(bool, Edit); 7] = [
        (true, |_, _, _| Ok(())),
        (false, |engine, walker, _| filter(engine, walker, CollisionFilter::new(1, 2))),
        (false, |engine, _, wall| filter(engine, wall, CollisionFilter::new(1, 2))),
        (true, |engine, walker, wall| {
            [walker, wall]
                .into_iter()
                .try_for_each(|it| filter(engine, it, CollisionFilter::new(1, 0).with_group(3)))
        }),
        (false, |engine, _, _| {
            engine.physics_mut().set_layers_meet(1, 1, false);
            Ok(())
        }),
        (false, |engine, walker, wall| engine.physics_mut().set_pair_ignored(walker, wall, true)),
        (false, |engine, walker, wall| engine.set_parent(wall, Some(walker))),
    ];
    for (blocks, edit) in cases {
        for mut engine in both() {
            let wall = block(&mut engine, [1.0, -5.0, -5.0], [2.0, 5.0, 5.0]);
            let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
            edit(&mut engine, walker, wall)?;
            let moved = engine.character_mut(walker)?.move_by(Vec3::X * 4.0)?;
            assert_near(moved.motion.x, if blocks { 0.7 } else { 4.0 }, 0.005);
        }
    }
    Ok(())
}

#[test]
fn a_character_that_does_not_yield_blocks_another() -> TestResult {
    for mut engine in both() {
        floor(&mut engine);
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        let padded = Character::default().with_skin(0.08).with_yields(false);
        let guard = engine.spawn_character(Transform::from_xyz(2.0, 0.0, 0.0), padded)?;
        for _ in 0..90 {
            engine.character_mut(guard)?.walk(Vec3::ZERO, DT)?;
            walk(&mut engine, walker, Vec3::X * 3.0, 1);
        }
        assert_near_vec(position(&engine, guard), Vec3::X * 2.0, 1e-3);
        assert_near_vec(position(&engine, walker), Vec3::X * (2.0 - 0.22 - 0.3), 0.005);
    }
    Ok(())
}
