//! Situations that users of Avian and bevy_rapier have reported. Each names its thread, and tries the same here.

use crate::support::*;

/// avianphysics/avian#969
#[test]
fn things_can_be_moved_and_picked_while_time_stands_still() {
    let mut game = Game::lite();
    let chair = game.spawn(cube());
    game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.0);
    for x in [3.0, 6.0, 9.0] {
        game.edit::<Transform>(chair).translation.x = x;
        game.steps(1);
        assert_eq!([game.top(x - 3.0, 0.0), game.top(x, 0.0)], [None, Some(0.5)]);
    }
}

/// avianphysics/avian#70
#[test]
fn a_ray_names_an_entity_whose_index_has_been_used_before() {
    let (mut game, mut reused) = (Game::lite(), 0);
    for _ in 0..400 {
        let bullet = game.spawn(ball());
        reused += u32::from(bullet.generation().to_bits() > 0);
        assert_eq!(game.ray(Vec3::Y, Dir3::NEG_Y).map(|it| it.entity), Some(bullet));
        game.entity(bullet).despawn();
    }
    assert!(reused > 0);
}

/// dimforge/bevy_rapier#343 and #635
#[test]
fn a_despawn_is_not_missed_at_four_steps_a_second() {
    let mut game = Game::rapier();
    game.world_mut().resource_mut::<Time<Fixed>>().set_timestep_hz(4.0);
    let shelf = game.spawn(cube());
    let vase = game.spawn((Collider::Dynamic, cube(), at(0.0, 1.0, 0.0)));
    game.steps(33);
    game.entity(shelf).despawn();
    game.steps(47);
    assert!(game.position(vase).y < -1.0);
    assert_eq!(game.touches(), "+-");
}

/// dimforge/bevy_rapier#285
#[test]
fn many_bodies_change_kind_and_are_despawned_in_a_frame_without_a_step() {
    let mut game = Game::rapier();
    game.floor();
    let bodies: Vec<_> = (0..10_u8)
        .map(|x| game.spawn((Collider::Dynamic, cube(), at(2.0 * f32::from(x), 0.5, 0.0))))
        .collect();
    game.listen::<CollisionExit>().steps(4);
    bodies.iter().for_each(|&it| _ = game.entity(it).insert(Collider::Kinematic));
    game.frame(0.25);
    bodies.iter().for_each(|&it| game.entity(it).despawn());
    (0..6).for_each(|_| game.frame(0.25));
    assert!(game.heard::<CollisionExit>().iter().map(|it| it.other).eq(bodies));
}

/// dimforge/rapier#330
#[test]
fn the_exit_of_a_removed_shape_names_no_bystander() {
    let mut game = Game::lite();
    let room = game.spawn(zone());
    let guests = [(); 3].map(|()| game.spawn((Collider::Kinematic, ball())));
    game.listen::<TriggerExit>().steps(1);
    game.entity(guests[1]).despawn();
    game.spawn((Collider::Kinematic, ball()));
    game.steps(2);
    assert_eq!(
        game.heard::<TriggerExit>().iter().map(|it| (it.entity, it.other)).collect::<Vec<_>>(),
        [(room, guests[1])]
    );
}

/// dimforge/bevy_rapier#107
#[test]
fn each_of_a_bodys_sensors_has_its_own_enters_and_exits() {
    let mut game = Game::rapier();
    game.spawn(ColliderShape::plane().with_material(PhysicsMaterial::new(0.5, 1.0)));
    let player = game.spawn((Collider::Dynamic, ball(), at(0.0, 2.0, 0.0)));
    let sensor =
        |reach: f32| (ChildOf(player), ColliderShape::sphere(0.1).with_trigger(true), at(0.0, -reach, 0.0));
    let sensors = [game.spawn(sensor(0.5)), game.spawn(sensor(0.6))];
    game.steps(70);
    let events = game.heard::<TouchEvent>();
    for sensor in sensors {
        let sign = |event: &TouchEvent| match event {
            TouchEvent::TriggerEnter(it) if it.shape == sensor => Some('+'),
            TouchEvent::TriggerExit(it) if it.shape == sensor => Some('-'),
            _ => None,
        };
        assert!(events.iter().filter_map(sign).collect::<String>().starts_with("+-"));
    }
}

/// avianphysics/avian#348
#[test]
fn a_bullet_that_is_despawned_as_it_hits_still_gets_its_exit() {
    let mut game = Game::rapier();
    let floor = game.floor();
    let bullet = game.spawn((Collider::Dynamic, ball(), at(0.0, 0.6, 0.0)));
    game.entity(bullet)
        .observe(|on: On<CollisionEnter>, mut commands: Commands| commands.entity(on.entity).despawn());
    game.steps(20);
    assert_eq!((game.touches().as_str(), game.physics().contacts(floor).unwrap()), ("+-", vec![]));
}

/// dimforge/bevy_rapier#243
#[test]
fn the_offsets_of_child_shapes_scale_with_their_body() {
    let mut game = Game::lite();
    let body = game
        .spawn((Collider::Kinematic, children![(cube(), at(-2.0, 0.0, 0.0)), (cube(), at(2.0, 0.0, 0.0))]));
    game.steps(1);
    game.edit::<Transform>(body).scale = Vec3::splat(3.0);
    assert_eq!([-6.0, 2.0, 6.0].map(|x| game.top(x, 0.0)), [Some(1.5), None, Some(1.5)]);
}

/// avianphysics/avian#289 and dimforge/bevy_rapier#211
#[test]
fn a_body_follows_the_changing_scale_of_a_parent_without_physics() {
    let mut game = Game::lite();
    let group = game.spawn((Transform::IDENTITY, children![(Collider::Static, cube(), at(1.0, 1.0, 0.0))]));
    for scale in [Vec3::ONE, Vec3::new(1.0, 1.5, 1.0), Vec3::new(2.25, 0.5, 1.25)] {
        game.edit::<Transform>(group).scale = scale;
        assert_eq!(
            [game.top(1.45 * scale.x, 0.0), game.top(1.55 * scale.x, 0.0)],
            [Some(1.5 * scale.y), None]
        );
    }
}

/// dimforge/bevy_rapier#292
#[test]
fn a_sensor_turns_with_the_model_between_it_and_its_body() {
    let mut game = Game::lite();
    let fighter = game.spawn(Collider::Kinematic);
    let model = game.spawn((
        ChildOf(fighter),
        Transform::from_scale(Vec3::splat(0.5)),
        children![(zone(), at(0.0, 0.0, 6.0))],
    ));
    game.spawn((ball(), at(3.0, 0.0, 0.0)));
    game.steps(1);
    assert_eq!(game.touches(), "");
    game.edit::<Transform>(model).rotate_y(std::f32::consts::FRAC_PI_2);
    game.steps(1);
    assert_eq!(game.touches(), "+");
}

/// dimforge/bevy_rapier#197
#[test]
fn children_of_a_body_that_starts_far_out_are_not_offset_twice() {
    let mut game = Game::rapier();
    game.spawn((Collider::Dynamic, at(20.0, 0.0, 0.0), children![(cube(), Transform::IDENTITY)]));
    assert_eq!([0.0, 20.0, 40.0].map(|x| game.top(x, 0.0)), [None, Some(0.5), None]);
}

/// dimforge/bevy_rapier#555
#[test]
fn a_child_that_was_given_no_transform_has_its_parents_scale() {
    let mut game = Game::lite();
    game.spawn((Collider::Kinematic, Transform::from_scale(Vec3::splat(4.0)), children![ball()]));
    assert_eq!(game.top(0.0, 0.0), Some(2.0));
}

/// avianphysics/avian#607 and #676
#[test]
fn a_whole_level_with_every_kind_of_component_can_be_despawned() {
    let mut game = Game::rapier();
    let body = (
        Collider::Dynamic,
        cube(),
        Mass::new(1.0).with_center(Vec3::X * 0.1),
        Destructible::new(1e6),
        Joint::ball(),
    );
    let rest = children![
        body,
        (Vehicle::car(), cube(), at(9.0, 0.0, 0.0)),
        Character::default(),
        (Water::default(), zone())
    ];
    let level = game.spawn((Transform::IDENTITY, rest));
    game.steps(3);
    game.entity(level).despawn();
    game.steps(1);
    assert_eq!(game.physics().engine().entity_count(), 0);
    game.assert_no_fault();
}

/// avianphysics/avian#835 and #950
#[test]
fn bones_and_their_joints_go_together_with_their_parent() {
    let mut game = Game::rapier();
    let skeleton = game.spawn(Transform::IDENTITY);
    let mut above = game.spawn((ChildOf(skeleton), Collider::Kinematic));
    for _ in 0..4 {
        let bone = game.spawn((ChildOf(above), Collider::Dynamic, ball(), at(1.0, 0.0, 0.0)));
        game.spawn((
            ChildOf(skeleton),
            Joint::hinge(Vec3::Z).with_anchor(Vec3::NEG_X),
            JointBodies::between(bone, above),
        ));
        above = bone;
    }
    game.steps(10);
    assert_eq!(game.physics().engine().joints().count(), 4);
    game.entity(skeleton).despawn();
    game.steps(2);
    assert_eq!(game.physics().engine().joints().count(), 0);
    game.assert_no_fault();
}

/// dimforge/bevy_rapier#128
#[test]
fn shortening_one_rope_leaves_the_others_whole() {
    let mut game = Game::rapier();
    let [left, middle, right] = [-3.0, 0.0, 3.0].map(|x| {
        let mut links = Vec::new();
        for level in 0..4_u8 {
            let ends = JointBodies { body: None, connected: links.last().copied() };
            links.push(game.spawn((
                Collider::Dynamic,
                ball(),
                at(x, -f32::from(level), 0.0),
                Joint::ball().with_anchor(Vec3::Y),
                ends,
            )));
        }
        links
    });
    for link in middle.into_iter().rev() {
        game.entity(link).despawn();
        game.steps(8);
    }
    [left[3], right[3]].into_iter().for_each(|it| near(game.position(it).y, -3.0, 0.01));
}

/// avianphysics/avian#1013
#[test]
fn a_cloned_entity_is_a_body_of_its_own() {
    let mut game = Game::rapier().weightless();
    let original = game.spawn((Collider::Dynamic, cube()));
    game.steps(1);
    let clones = [3.0, 6.0].map(|x| {
        let clone = game.entity(original).clone_and_spawn();
        game.edit::<Transform>(clone).translation.x = x;
        clone
    });
    game.steps(1);
    game.entity(clones[0]).despawn();
    let found = [0.0, 3.0, 6.0].map(|x| game.ray(Vec3::new(x, 5.0, 0.0), Dir3::NEG_Y).map(|it| it.entity));
    assert_eq!(found, [Some(original), None, Some(clones[1])]);
}

/// dimforge/bevy_rapier#341
#[test]
fn interpolation_is_not_taken_for_a_teleport() {
    let [mut smooth, mut exact] = [Game::rapier().interpolating(), Game::rapier()];
    let hashes = [&mut smooth, &mut exact].map(|game| {
        game.floor();
        game.spawn((Collider::Dynamic, cube(), at(0.0, 1.0, 0.0), Velocity::angular(Vec3::splat(3.0))));
        (0..150).for_each(|_| game.frame(0.375));
        game.physics().engine().state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

/// dimforge/bevy_rapier#261
#[test]
fn a_teleport_that_is_repeated_after_a_rollback_is_not_ignored() {
    let mut game = Game::lite();
    let piece = game.spawn((Collider::Kinematic, cube()));
    let snapshot = PhysicsSnapshot::take(game.world_mut()).unwrap();
    for _ in 0..2 {
        game.edit::<Transform>(piece).translation.x = 5.0;
        game.steps(1);
        assert_eq!(game.top(5.0, 0.0), Some(0.5));
        snapshot.restore(game.world_mut()).unwrap();
        assert_eq!(game.top(5.0, 0.0), None);
    }
}

/// Jondolf/bevy_transform_interpolation#10, on which Avian's interpolation rests.
#[test]
fn writing_one_axis_in_every_frame_does_not_hold_a_body_back() {
    let mut game = Game::lite().interpolating();
    game.spawn(runner());
    game.add_systems(Update, |mut sprite: Single<&mut Transform>| sprite.translation.z += 0.001);
    (0..40).for_each(|_| game.frame(0.375));
    near(game.ray(Vec3::X * 100.0, Dir3::NEG_X).unwrap().point.x, 15.5, 0.01);
}

/// dimforge/bevy_rapier#515
#[test]
fn a_character_that_has_never_been_told_to_move_knows_that_it_stands() {
    let mut game = Game::lite();
    game.floor();
    let player = game.spawn(Character::default());
    game.steps(1);
    assert!(game.get::<CharacterState>(player).is_grounded());
}

/// avianphysics/avian#309 and #940
#[cfg(feature = "mesh")]
#[test]
fn the_shapes_of_a_scene_have_its_layers_and_its_trigger_flag() {
    let mut game = Game::lite().with_meshes();
    let shape = ColliderShape::from_mesh(MeshForm::ConvexHull).with_trigger(true);
    let rules = HierarchyShapes::from(shape.with_filter(CollisionFilter::new(Layers(4), Layers::ALL)));
    let mesh = bevy_mesh::Mesh3d(game.block(1.0));
    let gate = game.spawn((Collider::Static, rules, children![mesh]));
    game.spawn((Collider::Kinematic, ball()));
    game.steps(1);
    let filter = SpatialFilter::default().with_mask(Layers(4)).with_triggers(TriggerMode::Only);
    assert_eq!(game.physics().overlap_point(Vec3::ZERO, &filter).unwrap()[0].entity, gate);
    assert_eq!(game.touches(), "+");
}
