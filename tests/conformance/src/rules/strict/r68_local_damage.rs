//! Rule 68: only what is near a blow comes off, and what that held up.

use std::collections::BTreeSet;

use physics_core::{BodyEventKind, Destructible, Explosion};

use super::r22_destruction::totals;
use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 68:
        a_ball_makes_a_hole_and_the_wall_stands,
        a_cannonball_goes_through_thick_fragments_that_interlock,
        what_falls_is_what_a_search_of_the_grid_finds,
        a_cut_pane_drops_its_top_in_one_piece,
        a_roof_falls_with_its_last_pillar,
        a_moving_beam_parts_and_keeps_its_momentum,
        ice_gives_way_under_one_heavy_load_and_bears_many_light_ones,
        an_explosion_takes_the_bricks_that_it_is_too_much_for,
    );
}

const BRICK: f32 = 0.5;
const LOCAL: Destructible = Destructible::new(50.0).with_damage_radius(0.1);

/// The middle of a brick of a wall that stands on y = 0. Its tag is 100 times its row, plus its column.
fn place(tag: u64) -> Vec3 {
    Vec3::new((tag % 100) as f32, (tag / 100) as f32 + 0.5, 0.0) * BRICK
}

fn bricks(columns: u64, rows: u64) -> BTreeSet<u64> {
    (0..rows).flat_map(|row| (0..columns).map(move |column| 100 * row + column)).collect()
}

/// Bricks of 5 kg.
fn wall(kind: ColliderKind, tags: &BTreeSet<u64>) -> Collider {
    let brick = |&tag: &u64| {
        ColliderShape::cuboid(Vec3::new(BRICK, BRICK, 0.2))
            .with_position(place(tag))
            .with_density(100.0)
            .with_tag(tag)
    };
    Collider::new(kind).with_shapes(tags.iter().map(brick))
}

fn tags(engine: &Engine, entity: Entity) -> BTreeSet<u64> {
    let shapes = engine.collider(entity).map(|it| it.shapes()).unwrap_or_default();
    shapes.into_iter().map(|shape| engine.shape(shape).unwrap().tag).collect()
}

fn with_floor(subject: &Subject) -> Check<Engine> {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    Ok(engine)
}

fn a_ball_makes_a_hole_and_the_wall_stands(subject: &Subject) -> Check {
    for (radius, hole) in [(0.1, vec![303]), (0.3, vec![203, 302, 303, 304, 403])] {
        for has_floor in [true, false] {
            let mut engine = if has_floor { with_floor(subject)? } else { subject.engine()? };
            let whole = engine.put(Vec3::ZERO, wall(ColliderKind::Static, &bricks(7, 6)))?;
            engine.set_destructible(whole, Some(LOCAL.with_damage_radius(radius)))?;
            let shot = body(ColliderShape::sphere(0.1))
                .with_mass(50.0)
                .with_gravity_scale(0.0)
                .with_linear_velocity(Vec3::Z * 10.0);
            let shot = engine.put(place(303) - Vec3::Z, shot)?;
            let events = engine.body_events_in(0.3)?;
            ensure_eq!(tags(&engine, whole), &bricks(7, 6) - &hole.iter().copied().collect());
            ensure_eq!(events.iter().filter(|it| **it == BodyEventKind::Damaged).count(), 1);
            ensure_eq!(
                events.iter().filter(|it| matches!(it, BodyEventKind::BrokeOff { .. })).count(),
                hole.len()
            );
            ensure_eq!(engine.collider(whole)?.kind(), ColliderKind::Static);
            // The wall took 50 of its 500 N s, and the bricks share the rest.
            ensure_near!(totals(&engine).1.z, 450.0, 20.0);
            ensure_near!(engine.velocity(shot).z, 450.0 / (50.0 + 5.0 * hole.len() as f32), 0.3);
        }
    }
    Ok(())
}

fn a_cannonball_goes_through_thick_fragments_that_interlock(subject: &Subject) -> Check {
    for seed in 0..3 {
        let mut engine = with_floor(subject)?;
        let stones =
            ColliderShape::cuboid(Vec3::new(4.0, 3.0, 0.3)).with_density(400.0).fragments(120, seed)?;
        let whole = engine.put(Vec3::Y * 1.5, Collider::new_static().with_shapes(stones))?;
        engine.set_destructible(whole, Some(Destructible::new(180.0).with_damage_radius(0.45)))?;
        let shot = body(ColliderShape::sphere(0.35)).with_mass(150.0).with_linear_velocity(Vec3::Z * 12.0);
        let shot = engine.put(Vec3::new(0.0, 1.6, -1.5), shot)?;
        engine.run(0.8)?;
        within("how far the ball got", engine.position(shot).z, 1.0..)?;
        within("the stones that stand", engine.collider(whole)?.shapes().len(), 80..116)?;
        ensure!(engine.entities().all(|piece| !engine.physics().is_pair_ignored(piece, whole)));
    }
    Ok(())
}

fn what_falls_is_what_a_search_of_the_grid_finds(subject: &Subject) -> Check {
    let mut rng = fastrand::Rng::with_seed(68);
    let mut chunks = 0;
    for ground in grounds(40.0) {
        let (mut engine, mut standing) = (subject.engine()?, bricks(6, 6));
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground))?;
        let frame = Transform::from_xyz(2.0, 0.0, -3.0)
            .with_rotation(Quat::from_rotation_y(6.0 * rng.f32()))
            .with_scale(Vec3::new(-1.5, 1.0, 1.0));
        let whole = engine.spawn(frame, wall(ColliderKind::Static, &standing))?;
        while let Some(&tag) = rng.choice(&standing) {
            let pieces = engine.damage(whole, frame.transform_point(place(tag)), 0.0)?;
            standing.remove(&tag);
            let mut open = Vec::from_iter(standing.iter().copied().filter(|&it| it < 100));
            let mut held = BTreeSet::new();
            while let Some(it) = open.pop() {
                if standing.contains(&it) && held.insert(it) {
                    open.extend([it + 1, it.wrapping_sub(1), it + 100, it.wrapping_sub(100)]);
                }
            }
            ensure_eq!(tags(&engine, whole), held, "after brick {tag}");
            ensure_eq!(
                BTreeSet::from_iter(pieces[1..].iter().flat_map(|&it| tags(&engine, it))),
                &standing - &held
            );
            chunks += pieces.len() - 1;
            standing = held;
        }
        ensure!(!engine.has_collider(whole));
    }
    within("the groups that fell", chunks, 8..)
}

fn a_cut_pane_drops_its_top_in_one_piece(subject: &Subject) -> Check {
    for seed in 0..6 {
        let mut engine = with_floor(subject)?;
        let shards = ColliderShape::cuboid(Vec3::new(1.0, 6.0, 0.05)).fragments(60, seed)?;
        let pane = engine.put(Vec3::Y * 3.0, Collider::new_static().with_shapes(shards))?;
        engine.set_destructible(pane, Some(LOCAL))?;
        // A chip at the top leaves all else in place.
        ensure_eq!(engine.damage(pane, Vec3::new(0.49, 5.99, 0.0), 0.0)?.len(), 1);
        let pieces = engine.damage(pane, Vec3::Y * 2.0, 0.55)?;
        let bounds = |it| engine.collider(it).unwrap().bounds().unwrap();
        within("the top of the stump", bounds(pane).max.y, 0.5..2.0)?;
        let top = only(
            "what reaches above 4 m",
            &Vec::from_iter(pieces.into_iter().filter(|&it| bounds(it).max.y > 4.0)),
        )?;
        ensure_eq!(engine.destructible(top), Some(LOCAL));
        ensure_eq!(engine.collider(top)?.kind(), ColliderKind::Dynamic);
    }
    Ok(())
}

fn a_roof_falls_with_its_last_pillar(subject: &Subject) -> Check {
    for pillars_are_local in [true, false] {
        let mut engine = with_floor(subject)?;
        let mut build = |bricks: &[u64], destructible| -> Check<Entity> {
            let entity =
                engine.put(Vec3::ZERO, wall(ColliderKind::Static, &bricks.iter().copied().collect()))?;
            engine.set_destructible(entity, Some(destructible))?;
            Ok(entity)
        };
        let kind = if pillars_are_local { LOCAL } else { Destructible::new(50.0) };
        let pillars = [(build(&[0, 100, 200], kind)?, 0), (build(&[4, 104, 204], kind)?, 4)];
        let roof = build(&[300, 301, 302, 303, 304], LOCAL)?;
        for (pillar, foot) in pillars {
            ensure_eq!(tags(&engine, roof).len(), 5);
            if pillars_are_local {
                engine.damage(pillar, place(foot), 0.0)?
            } else {
                engine.shatter(pillar)?
            };
        }
        ensure!(!engine.has_collider(roof));
        let fallen =
            only("the roof", &Vec::from_iter(engine.entities().filter(|&it| tags(&engine, it).len() == 5)))?;
        ensure_eq!(engine.collider(fallen)?.kind(), ColliderKind::Dynamic);
    }
    Ok(())
}

fn a_moving_beam_parts_and_keeps_its_momentum(subject: &Subject) -> Check {
    for given_mass in [None, Some(7.0)] {
        let mut engine = weightless(subject)?;
        let mut beam = wall(ColliderKind::Dynamic, &bricks(12, 1))
            .with_linear_velocity(Vec3::new(1.0, 2.0, 3.0))
            .with_angular_velocity(Vec3::new(2.0, -1.0, 0.5));
        beam.mass.mass = given_mass;
        let frame = Transform::from_xyz(3.0, 1.0, -2.0).with_rotation(Quat::from_rotation_y(0.7));
        let whole = engine.spawn(frame, beam)?;
        let before = totals(&engine);
        let pieces = engine.damage(whole, frame.transform_point(place(3)), 0.1)?;
        ensure_eq!(
            Vec::from_iter(pieces.iter().map(|&it| Vec::from_iter(tags(&engine, it)))),
            [vec![3], vec![0, 1, 2]]
        );
        ensure_eq!(tags(&engine, whole), BTreeSet::from_iter(4..12));
        let after = totals(&engine);
        ensure_near!(after.0, before.0, 1e-5 * before.0);
        ensure_near!(after.1, before.1, 1e-5 * before.1.length());
        ensure_near!(after.2, before.2, 1e-4 * before.2.length());
    }
    Ok(())
}

fn ice_gives_way_under_one_heavy_load_and_bears_many_light_ones(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let level = Transform::IDENTITY.with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    let ice = engine.spawn(level, wall(ColliderKind::Static, &bricks(7, 7)))?;
    engine.set_destructible(ice, Some(LOCAL.with_crush_force(50.0 * G)))?;
    let load = |engine: &mut Engine, tag, mass| {
        engine.put(level.transform_point(place(tag)) + Vec3::Y * 0.2, body(cube_of(0.2)).with_mass(mass))
    };
    [101, 105, 501, 505].try_each(|tag| load(&mut engine, tag, 40.0))?;
    engine.run(0.3)?;
    ensure_eq!(tags(&engine, ice), bricks(7, 7));
    let boulder = load(&mut engine, 303, 60.0)?;
    engine.run(1.0)?;
    ensure_eq!(tags(&engine, ice), &bricks(7, 7) - &BTreeSet::from([303]));
    within("the boulder's height", engine.position(boulder).y, ..-1.0)
}

fn an_explosion_takes_the_bricks_that_it_is_too_much_for(subject: &Subject) -> Check {
    let mut engine = with_floor(subject)?;
    let whole = engine.put(Vec3::ZERO, wall(ColliderKind::Static, &bricks(7, 6)))?;
    engine.set_destructible(whole, Some(LOCAL.with_explosions(true)))?;
    // It gives more than 50 N s within 0.75 m. From 0.5 m before the wall, that is a circle of radius 0.56 m.
    let pushed =
        engine.physics_mut().apply_explosion(&Explosion::new(place(303) - Vec3::Z * 0.6, 1.5, 100.0))?;
    let hole = BTreeSet::from([202, 203, 204, 302, 303, 304, 402, 403, 404]);
    ensure_eq!(tags(&engine, whole), &bricks(7, 6) - &hole);
    ensure!(pushed.len() == 9 && pushed.iter().all(|&it| engine.velocity(it).z > 0.5), "{pushed:?}");
    Ok(())
}
