//! After a restore, scripts run in the order that they had in the snapshot.

use crate::support::*;

/// Appends its digit to the user data of the first entity, which so spells out the order of the calls.
struct Digit<const N: u64>;

impl<const N: u64> Script for Digit<N> {
    fn on_physics_update(&mut self, engine: &mut Engine, _: Entity, _: f32) -> TestResult {
        let log = Entity::from_bits(0);
        engine.set_user_data(log, engine.user_data(log)? * 10 + N)
    }
}

fn order(engine: &mut Engine) -> TestResult<u64> {
    engine.set_user_data(Entity::from_bits(0), 0)?;
    steps(engine, 1)?;
    engine.user_data(Entity::from_bits(0))
}

/// Scripts 1 and 3 are on `a`, and 2 and 4 on `b`.
fn for_each_start(play: fn(&mut Engine, [Entity; 2], &Snapshot) -> TestResult) -> TestResult {
    for is_through_bytes in [false, true] {
        let mut engine = lite();
        let [_, a, b] = [(); 3].map(|()| engine.create_entity(Transform::IDENTITY).unwrap());
        engine.add_script(a, Digit::<1>)?;
        engine.add_script(b, Digit::<2>)?;
        engine.add_script(a, Digit::<3>)?;
        engine.add_script(b, Digit::<4>)?;
        assert_eq!(order(&mut engine)?, 1234);
        let snapshot = if is_through_bytes { through_bytes(&engine.snapshot())? } else { engine.snapshot() };
        play(&mut engine, [a, b], &snapshot)?;
    }
    Ok(())
}

#[test]
fn the_scripts_of_a_revived_entity_get_their_places_in_any_order_of_adding() -> TestResult {
    for_each_start(|engine, [a, _], snapshot| {
        engine.destroy_entity(a)?;
        assert_eq!(order(engine)?, 24);
        assert_eq!(engine.restore(snapshot)?.without_scripts, [a]);
        engine.add_script(a, Digit::<3>)?;
        engine.add_script(a, Digit::<5>)?;
        engine.add_script(a, Digit::<1>)?;
        assert_eq!(order(engine)?, 12345);
        Ok(())
    })
}

#[test]
fn a_script_that_was_added_again_goes_back_and_a_later_one_stays_last() -> TestResult {
    for_each_start(|engine, [a, _], snapshot| {
        assert!(engine.remove_script::<Digit<1>>(a));
        engine.add_script(a, Digit::<5>)?;
        engine.add_script(a, Digit::<1>)?;
        assert_eq!(order(engine)?, 23451);
        engine.restore(snapshot)?;
        assert_eq!(order(engine)?, 12345);
        Ok(())
    })
}

#[test]
fn a_place_is_only_kept_until_the_next_frame() -> TestResult {
    for_each_start(|engine, [a, _], snapshot| {
        assert!(engine.remove_script::<Digit<1>>(a));
        engine.restore(snapshot)?;
        assert_eq!(order(engine)?, 234);
        engine.add_script(a, Digit::<1>)?;
        assert_eq!(order(engine)?, 2341);
        Ok(())
    })
}

#[test]
fn a_joining_player_gets_the_order_of_the_host() -> TestResult {
    for_each_start(|_, [a, b], snapshot| {
        let mut joining = restored(lite(), snapshot)?;
        joining.add_script(b, Digit::<4>)?;
        joining.add_script(b, Digit::<2>)?;
        joining.add_script(a, Digit::<1>)?;
        joining.add_script(a, Digit::<3>)?;
        assert_eq!(order(&mut joining)?, 1234);
        Ok(())
    })
}
