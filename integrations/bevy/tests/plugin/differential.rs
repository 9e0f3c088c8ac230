//! Random edits of a running game, held against a game that is built from its components in one go, against Bevy's own
//! transforms, and against a replay.

use std::collections::BTreeMap;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use fastrand::Rng;
use physics_core::{Aabb, ColliderKind};

use crate::support::*;

const SEEDS: u64 = 40;

/// Numbers the entities, so that two games can be compared.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Id(u32);

fn entities(game: &mut Game) -> BTreeMap<Id, Entity> {
    let mut all = game.world_mut().query_filtered::<(&Id, Entity), Allow<Disabled>>();
    all.iter(game.world()).map(|(&id, entity)| (id, entity)).collect()
}

fn vector(rng: &mut Rng, reach: f32) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

/// With an even scale, under which there is no shear for the engine to drop.
fn transform(rng: &mut Rng) -> Transform {
    let scale = Vec3::splat([1.0, 1.0, 0.75, 1.25][rng.usize(..4)]);
    Transform { translation: vector(rng, 1.5), rotation: Quat::from_scaled_axis(vector(rng, 2.0)), scale }
}

fn shape(rng: &mut Rng) -> ColliderShape {
    let shapes = [
        ball(),
        cube(),
        ColliderShape::capsule(0.3, 1.0),
        ColliderShape::convex_hull([Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_ONE]),
    ];
    shapes[rng.usize(..4)].clone().with_position(vector(rng, 0.5)).with_trigger(rng.bool())
}

fn edit(game: &mut Game, rng: &mut Rng) {
    let all: Vec<_> = entities(game).into_values().collect();
    let pick = |rng: &mut Rng| rng.choice(&all).copied();
    let (Some(entity), Some(other), false) = (pick(rng), pick(rng), rng.u8(..7) == 0) else {
        game.spawn((Id(rng.u32(..)), transform(rng), shape(rng)));
        return;
    };
    let is_above =
        std::iter::successors(Some(other), |&it| game.world().get::<ChildOf>(it).map(ChildOf::parent))
            .any(|it| it == entity);
    let mut it = game.entity(entity);
    match rng.u8(..28) {
        0 => it.despawn(),
        1..=3 => _ = it.insert([Collider::Static, Collider::Kinematic, Collider::Dynamic][rng.usize(..3)]),
        4 => _ = it.remove::<Collider>(),
        5 | 6 => _ = it.insert(shape(rng)),
        7 => _ = it.remove::<ColliderShape>(),
        8 | 9 => _ = it.insert(transform(rng)),
        // Not from its present value, which is blended before a restore and simulated after one.
        10 => it.get_mut::<Transform>().unwrap().rotation = Quat::from_rotation_y(0.3),
        11..=13 if !is_above => _ = it.insert(ChildOf(other)),
        14 => _ = it.remove::<ChildOf>(),
        15 => _ = it.insert(Disabled),
        16..=18 => _ = it.remove::<Disabled>(),
        19 => _ = it.insert(Velocity { linear: vector(rng, 5.0), angular: vector(rng, 3.0) }),
        20 => _ = it.insert(Mass::new(1.0 + rng.f32())),
        21 if other != entity => {
            _ = it.insert((Joint::rope(50.0).with_connected_anchor(Vec3::ZERO), JointBodies::to(other)))
        }
        22 => _ = it.remove::<(Joint, Mass)>(),
        23 if rng.bool() => _ = it.insert(Character::default()),
        24 => _ = it.remove::<Character>(),
        25 => _ = game.physics().shatter(entity),
        26 => _ = game.physics().damage(entity, vector(rng, 1.5), 0.5),
        _ => {}
    }
}

/// A few edits, with or without a sync between them, and a frame of up to three steps.
fn play(game: &mut Game, rng: &mut Rng) {
    for _ in 0..rng.u8(..6) {
        edit(game, rng);
        if rng.u8(..4) == 0 {
            sync_physics(game.world_mut());
        }
    }
    game.frame([0.0, 1.0, 1.0, 3.0][rng.usize(..4)]);
    let mut pieces =
        game.world_mut().query_filtered::<Entity, (With<Transform>, Without<Id>, Allow<Disabled>)>();
    let mut pieces: Vec<_> = pieces.iter(game.world()).collect();
    pieces.sort_by_key(|&piece| game.physics().engine_entity(piece));
    pieces.into_iter().for_each(|piece| _ = game.entity(piece).insert(Id(rng.u32(..))));
}

fn rebuilt(game: &mut Game) -> Game {
    fn copy<T: Component + Clone>(from: EntityRef, to: &mut EntityWorldMut) {
        from.get::<T>().into_iter().for_each(|it| _ = to.insert(it.clone()));
    }
    let mut fresh = Game::rapier();
    let twins: EntityHashMap<_> =
        entities(game).into_iter().map(|(id, entity)| (entity, fresh.spawn(id))).collect();
    let twin = |entity| twins.get(&entity).copied().unwrap_or(Entity::PLACEHOLDER);
    for (&entity, &new) in &twins {
        let (from, mut to) = (game.world().entity(entity), fresh.entity(new));
        let copies = [
            copy::<Transform>,
            copy::<Collider>,
            copy::<ColliderShape>,
            copy::<Mass>,
            copy::<Joint>,
            copy::<Character>,
            copy::<Disabled>,
        ];
        copies.into_iter().for_each(|copy| copy(from, &mut to));
        from.get::<ChildOf>().into_iter().for_each(|it| _ = to.insert(ChildOf(twin(it.parent()))));
        from.get::<JointBodies>()
            .and_then(|it| it.connected)
            .into_iter()
            .for_each(|it| _ = to.insert(JointBodies::to(twin(it))));
    }
    fresh
}

/// Of each entity: its collider's kind and activity, the owners' shapes that queries find on it, and whether its joint acts.
type Facts = (Option<(ColliderKind, bool, usize)>, Vec<Id>, Option<bool>);

/// A collider's bounds and mass.
type Measures = Option<(Aabb, f32)>;

fn describe(game: &mut Game) -> Vec<(Id, Facts, Measures)> {
    let all = entities(game);
    let ids: EntityHashMap<_> = all.iter().map(|(&id, &entity)| (entity, id)).collect();
    let physics = game.physics();
    let everything = SpatialFilter::default().with_triggers(TriggerMode::Include);
    let found = physics.overlap_shape(&ColliderShape::sphere(5000.0), Vec3::ZERO, &everything).unwrap();
    let describe = |(id, entity)| {
        let collider = physics.collider(entity).ok();
        let kind = collider
            .map(|it| (it.kind(), physics.engine().is_active(it.entity()).unwrap(), it.shapes().len()));
        let owners = found.iter().filter(|it| it.shape == entity).map(|it| ids[&it.entity]).collect();
        let joint = physics.joint(entity).ok().map(|it| it.is_enabled);
        (id, (kind, owners, joint), collider.and_then(|it| Some((it.bounds()?, it.mass()))))
    };
    all.into_iter().map(describe).collect()
}

#[test]
fn an_edited_game_is_the_same_as_a_fresh_one_and_agrees_with_bevys_transforms() {
    let (mut shapes, mut exits) = (0, 0);
    for seed in 0..SEEDS {
        let (mut game, mut rng, mut touching) =
            (Game::rapier().weightless(), Rng::with_seed(seed), BTreeMap::new());
        for frame in 0..60 {
            play(&mut game, &mut rng);
            for event in game.heard::<TouchEvent>() {
                let (key, change) = match event {
                    TouchEvent::TriggerEnter(it) => {
                        ((true, [it.collider, it.shape, it.other, it.other_shape]), 1)
                    }
                    TouchEvent::TriggerExit(it) => {
                        ((true, [it.collider, it.shape, it.other, it.other_shape]), -1)
                    }
                    TouchEvent::CollisionEnter(it) => {
                        ((false, [it.collider, it.shape, it.other, it.other_shape]), 1)
                    }
                    TouchEvent::CollisionExit(it) => {
                        ((false, [it.collider, it.shape, it.other, it.other_shape]), -1)
                    }
                    _ => unreachable!(),
                };
                let count: &mut i32 = touching.entry(key).or_default();
                *count += change;
                exits += u32::from(change < 0);
                // A character may have a second shape on its own entity.
                assert!(
                    (0..=4).contains(count) && !key.1.contains(&Entity::PLACEHOLDER),
                    "seed {seed}: {event:?}"
                );
            }
            if frame % 10 == 9 {
                shapes += compare(&mut game, seed);
            }
        }
        entities(&mut game).into_values().for_each(|it| _ = game.world_mut().try_despawn(it));
        game.steps(1);
        let open: i32 = touching.values().sum();
        assert_eq!(game.touches(), "-".repeat(open as usize), "seed {seed}");
        assert_eq!(game.physics().engine().entity_count(), 0, "seed {seed}");
        game.assert_no_fault();
    }
    assert!(shapes > 500 && exits > 300, "{shapes} shapes, {exits} exits");
}

/// Returns how many shapes were looked for.
fn compare(game: &mut Game, seed: u64) -> usize {
    game.physics().engine().validate().unwrap();
    for (edited, fresh) in describe(game).into_iter().zip(describe(&mut rebuilt(game))) {
        assert_eq!(
            (edited.0, &edited.1, edited.2.is_some()),
            (fresh.0, &fresh.1, fresh.2.is_some()),
            "seed {seed}"
        );
        if let Some(((a, a_mass), (b, b_mass))) = edited.2.zip(fresh.2) {
            let gap = a.min.distance(b.min).max(a.max.distance(b.max));
            assert!(
                gap < 2e-3 && (a_mass / b_mass - 1.0).abs() < 1e-3,
                "seed {seed}: {edited:?} and {fresh:?}"
            );
        }
    }
    let mut expected = Vec::new();
    for entity in entities(game).into_values() {
        let lineage =
            std::iter::successors(Some(entity), |&it| game.world().get::<ChildOf>(it).map(ChildOf::parent));
        let lineage: Vec<_> = lineage.collect();
        let is_whole = |it: &ColliderShape| !matches!(it.geometry, physics_bevy::Geometry::Shared(_));
        if game.world().get(entity).is_some_and(is_whole)
            && !lineage.iter().any(|&it| game.has::<Disabled>(it))
        {
            let world = lineage
                .iter()
                .rev()
                .fold(GlobalTransform::IDENTITY, |above, &it| above * *game.get::<Transform>(it));
            expected.push((entity, world.transform_point(game.get::<ColliderShape>(entity).position)));
        }
    }
    for &(entity, center) in &expected {
        let found = game
            .physics()
            .overlap_point(center, &SpatialFilter::default().with_triggers(TriggerMode::Include));
        assert!(
            found.unwrap().iter().any(|it| it.shape == entity),
            "seed {seed}: nothing of {entity} is at {center}"
        );
    }
    expected.len()
}

#[test]
fn random_edits_can_be_rolled_back_and_replayed() {
    let mut respawned = 0;
    for seed in 0..SEEDS {
        let (mut game, mut rng) = (Game::rapier().weightless().interpolating(), Rng::with_seed(seed));
        (0..30).for_each(|_| play(&mut game, &mut rng));
        // An entity that has no physics is not the snapshot's concern, so the game rolls those back itself. Here there are none.
        for entity in entities(&mut game).into_values() {
            game.entity(entity).insert_if_new(ball());
        }
        let (snapshot, before) = (PhysicsSnapshot::take(game.world_mut()).unwrap(), entities(&mut game));
        let hash = game.physics().engine().state_hash();
        let future = |game: &mut Game, mut rng: Rng| {
            (0..20).for_each(|_| play(game, &mut rng));
            (game.physics().engine().state_hash(), describe(game))
        };
        let first = future(&mut game, rng.clone());

        let restored = snapshot.restore(game.world_mut()).unwrap();
        let mut kept: EntityHashSet = before.values().copied().collect();
        for &(old, new) in &restored.respawned {
            game.entity(new).insert(*before.iter().find(|it| *it.1 == old).unwrap().0);
            kept.insert(new);
            respawned += 1;
        }
        entities(&mut game)
            .into_values()
            .filter(|it| !kept.contains(it))
            .for_each(|it| _ = game.world_mut().try_despawn(it));
        assert_eq!(game.physics().engine().state_hash(), hash, "seed {seed}");
        assert_eq!(future(&mut game, rng), first, "seed {seed}");
    }
    assert!(respawned > 20);
}
