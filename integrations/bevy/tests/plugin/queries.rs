//! The system parameter.

use bevy_ecs::schedule::{LogLevel, MultiThreadedExecutor, ScheduleBuildSettings, ScheduleLabel};

use crate::support::*;

/// Notes the height of what is at the origin.
fn look(physics: Physics, mut notes: ResMut<Notes<Option<f32>>>) {
    let hit = physics.raycast(Ray3d::new(Vec3::Y * 100.0, Dir3::NEG_Y), 200.0, &SpatialFilter::default());
    notes.0.push(hit.unwrap().map(|hit| hit.point.y));
}

#[test]
fn a_query_sees_each_earlier_system_of_its_frame() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Custom;
    for schedule in [Startup.intern(), First.intern(), FixedUpdate.intern(), Update.intern(), Custom.intern()]
    {
        let spawn = |mut commands: Commands| {
            _ = commands.spawn((at(0.0, 1.0, 0.0), children![(cube(), at(0.0, 2.0, 0.0))]))
        };
        let lift = |mut parent: Single<&mut Transform, With<Children>>| parent.translation.y += 10.0;
        let grow = |mut shape: Single<&mut ColliderShape>| **shape = ColliderShape::sphere(2.0);
        let despawn = |parent: Single<Entity, With<Children>>, mut commands: Commands| {
            commands.entity(*parent).despawn()
        };
        let mut game = Game::lite();
        game.taking_notes::<Option<f32>>()
            .add_systems(schedule, (look, spawn, look, lift, look, grow, look, despawn, look).chain())
            .add_systems(PostUpdate, |world: &mut World| _ = world.try_run_schedule(Custom));
        // As in a game with Bevy's default features.
        game.edit_schedule(Update, |schedule| _ = schedule.set_executor(MultiThreadedExecutor::new()));
        game.steps(1);
        assert_eq!(
            game.notes::<Option<f32>>(),
            [None, Some(3.5), Some(13.5), Some(15.0), None],
            "in {schedule:?}"
        );
    }
}

#[test]
fn a_query_shares_its_system_with_mutable_transforms() {
    let mut game = Game::lite();
    game.spawn((cube(), at(0.0, -3.0, 0.0)));
    let pet = game.spawn((Collider::Kinematic, ball()));
    game.add_systems(
        Update,
        |physics: Physics, mut pets: Query<(Entity, &mut Transform, &mut Velocity)>| -> Result {
            for (pet, mut transform, _) in &mut pets {
                let down = Ray3d::new(transform.translation, Dir3::NEG_Y);
                let hit = physics.raycast(down, 10.0, &SpatialFilter::default().skipping(pet))?;
                transform.translation = hit.ok_or("no ground")?.point + Vec3::Y * 0.5;
            }
            Ok(())
        },
    );
    game.steps(2);
    assert_eq!(game.position(pet).y, -2.0);
}

#[test]
fn systems_and_conditions_that_come_later_see_changes_too_and_raise_no_ambiguity() {
    let mut game = Game::lite();
    game.spawn(cube());
    game.taking_notes::<Option<f32>>();
    game.steps(2);
    let lift = |mut block: Single<&mut Transform>| block.translation.y += 1.0;
    let is_high = |physics: Physics| {
        !physics.overlap_point(Vec3::Y * 2.0, &SpatialFilter::default()).unwrap().is_empty()
    };
    let note = |mut notes: ResMut<Notes<Option<f32>>>| notes.0.push(None);
    let strict = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
    game.add_systems(SpawnScene, (lift, note.run_if(is_high)).chain());
    game.edit_schedule(SpawnScene, |schedule| _ = schedule.set_build_settings(strict.clone()));
    game.steps(1);
    game.add_systems(SpawnScene, look.after(note));
    game.steps(1);
    assert_eq!(game.notes::<Option<f32>>(), [None, Some(2.5)]);
}

#[test]
fn an_observer_sees_the_frame_after_a_queued_sync() {
    #[derive(Event)]
    struct Fire;
    let mut game = Game::lite();
    game.taking_notes::<Option<f32>>().add_observer(
        |_: On<Fire>, physics: Physics, notes: ResMut<Notes<Option<f32>>>| look(physics, notes),
    );
    game.add_systems(Update, |mut commands: Commands| {
        commands.spawn(cube());
        commands.queue(sync_physics);
        commands.trigger(Fire);
    });
    game.frame(0.0);
    assert_eq!(game.notes::<Option<f32>>(), [Some(0.5)]);
}

/// Cubes at x = 3 and 6, of which the second is a child of a body, and a trigger at 9.
fn row(game: &mut Game) -> [Entity; 4] {
    let first = game.spawn((cube().with_material(PhysicsMaterial::new(0.25, 0.0)), at(3.0, 0.0, 0.0)));
    let body = game.spawn((Collider::Kinematic, at(6.0, 5.0, 0.0)));
    let second = cube().with_filter(CollisionFilter::new(Layers(2), Layers::ALL));
    let second = game.spawn((ChildOf(body), second, at(0.0, -5.0, 0.0)));
    [first, body, second, game.spawn((zone(), at(9.0, 0.0, 0.0)))]
}

#[test]
fn every_query_answers_in_bevys_entities() -> Result {
    for mut game in Game::both() {
        let [first, body, second, _] = row(&mut game);
        let (physics, all, ray) = (game.physics(), SpatialFilter::default(), Ray3d::new(Vec3::ZERO, Dir3::X));
        let brief = |hit: &Hit| (hit.entity, hit.shape, (hit.distance * 100.0).round() / 100.0);

        let hit = physics.raycast(ray, 20.0, &all)?.ok_or("no hit")?;
        assert_eq!((brief(&hit), hit.normal), ((first, first, 2.5), Vec3::NEG_X));
        assert_eq!(physics.surface_of(&hit)?.material.dynamic_friction, 0.25);
        assert!(physics.raycast_any(ray, 2.6, &all)? && !physics.raycast_any(ray, 2.4, &all)?);
        assert!(
            physics
                .raycast_all(ray, 20.0, &all)?
                .iter()
                .map(brief)
                .eq([(first, first, 2.5), (body, second, 5.5)])
        );
        assert_eq!(
            physics.raycast_between(Vec3::X * 7.0, Vec3::ZERO, &all)?.as_ref().map(brief),
            Some((body, second, 0.5))
        );
        let earlier = Vec3::new(1.0, 5.0, 0.0);
        assert_eq!(
            physics.raycast_entity(body, earlier, ray, 20.0, &all)?.as_ref().map(brief),
            Some((body, second, 0.5))
        );

        assert_eq!(
            physics.cast_shape(&ball(), Vec3::ZERO, Dir3::X, 20.0, &all)?.as_ref().map(brief),
            Some((first, first, 2.0))
        );
        assert!(!physics.cast_shape_any(&ball(), Vec3::ZERO, Dir3::Y, 20.0, &all)?);
        assert_eq!(physics.cast_shape_all(&ball(), Vec3::ZERO, Dir3::X, 20.0, &all)?.len(), 2);
        assert_eq!(physics.overlap_shape(&ball(), Vec3::X * 5.2, &all)?[0].shape, second);
        assert_eq!(physics.overlap_point(Vec3::X * 6.0, &all)?[0].entity, body);
        assert_eq!(
            physics.closest_point(Vec3::X * 5.0, 9.0, &all)?.as_ref().map(brief),
            Some((body, second, 0.5))
        );
        let stuck = physics.penetrations(&ball(), Vec3::new(6.0, 0.75, 0.0), &all)?[0];
        assert_eq!(stuck.shape, second);
        close(stuck.direction * stuck.depth, Vec3::Y * 0.25, 1e-3);

        for (filter, expected) in [(all.clone(), first), (all.clone().skipping(first), second)] {
            assert_eq!(physics.raycast_batch(&[ray], 20.0, &filter)?[0].map(|it| it.shape), Some(expected));
            let casts =
                physics.cast_shape_batch(&ball(), &[(Isometry3d::IDENTITY, Dir3::X)], 20.0, &filter)?;
            assert_eq!(casts[0].map(|it| it.shape), Some(expected));
            let overlaps = physics.overlap_shape_batch(
                &ColliderShape::sphere(1.5),
                &[(Vec3::X * 4.5).into()],
                &filter,
            )?;
            assert_eq!(overlaps[0][0].shape, expected);
        }
        assert!(physics.raycast(ray, f32::NAN, &all).is_err());
        assert!(physics.overlap_shape(&ColliderShape::plane(), Vec3::ZERO, &all).is_err());
        assert_eq!(physics.collider(second).err(), Some(PhysicsError::NoCollider(second)));
    }
    Ok(())
}

#[test]
fn a_filter_chooses_by_layer_entity_descent_and_predicate() {
    let mut game = Game::lite();
    let [first, body, second, trigger] = row(&mut game);
    let group = game.spawn(Transform::IDENTITY);
    game.entity(group).add_children(&[body, trigger]);
    let all = || SpatialFilter::default().with_triggers(TriggerMode::Include);
    let is_child = |it: physics_bevy::ShapeInfo| it.entity != it.shape;
    let cases = [
        (all(), vec![first, second, trigger]),
        (all().with_mask(Layers(2)), vec![second]),
        (all().skipping(body), vec![first, trigger]),
        (all().skipping(second), vec![first, trigger]),
        (all().skipping(group), vec![first, second, trigger]),
        (all().skipping_with_descendants(group), vec![first]),
        (all().and(&is_child), vec![second]),
    ];
    for (filter, expected) in cases {
        let hits = game.physics().raycast_all(Ray3d::new(Vec3::ZERO, Dir3::X), 20.0, &filter).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.shape).collect::<Vec<_>>(), expected, "{filter:?}");
    }
}

#[test]
fn an_observer_of_a_step_sees_what_earlier_observers_and_systems_did() {
    for is_added_first in [true, false] {
        // Each enter looks at the crate, and then moves, replaces or despawns it.
        let observer = |_: On<TriggerEnter>,
                        physics: Physics,
                        mut crates: Query<(Entity, &mut Transform), With<Name>>,
                        mut notes: ResMut<Notes<Option<f32>>>,
                        mut commands: Commands| {
            let down = Ray3d::new(Vec3::new(20.0, 50.0, 0.0), Dir3::NEG_Y);
            notes.0.push(physics.raycast(down, 99.0, &Default::default()).unwrap().map(|hit| hit.point.y));
            match (notes.0.len(), crates.single_mut()) {
                (1, Ok((_, mut transform))) => transform.translation.y = 2.0,
                (_, Ok((entity, _))) => commands.entity(entity).despawn(),
                _ => _ = commands.spawn((Name::new("crate"), cube(), at(20.0, 3.0, 0.0))),
            }
        };
        let mut app = App::new();
        let mut game = if is_added_first {
            app.add_observer(observer);
            Game::in_app(app, PhysicsPlugin::new(LitePhysics::new()))
        } else {
            let mut game = Game::lite();
            game.add_observer(observer);
            game
        };
        let raise = |mut it: Single<&mut Transform, With<Name>>| it.translation.y = 1.0;
        game.taking_notes::<Option<f32>>()
            .add_systems(FixedPostUpdate, raise.after(PhysicsSystems::Step).before(PhysicsSystems::Events));
        game.spawn((Name::new("crate"), cube(), at(20.0, 0.0, 0.0)));
        game.spawn((Collider::Kinematic, ball()));
        (0..2).for_each(|_| _ = game.spawn(zone()));
        game.steps(1);
        assert_eq!(game.notes::<Option<f32>>(), [Some(1.5), Some(2.5), None, Some(3.5)]);
    }
}
