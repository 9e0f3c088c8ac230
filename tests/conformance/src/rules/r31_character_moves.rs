//! Rule 31: what a character's move does and returns, and the helper that adds gravity.

use physics_core::{Character, Surface};

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 31:
        a_move_acts_at_once,
        a_move_tells_what_it_stands_on_and_what_it_hit,
        a_move_adds_no_gravity,
        the_helper_falls_as_gravity_demands_and_lands,
        a_jump_follows_its_parabola,
        a_ceiling_ends_a_jump,
    );
}

fn a_move_acts_at_once(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let walker = engine.spawn_character(Transform::IDENTITY, Character::new(0.3, 1.8))?;
    let way = Vec3::new(3.0, 0.0, -1.0);
    near("the motion", engine.character_mut(walker)?.move_by(way)?.motion, way, 1e-5)?;
    near("the position", engine.position(walker)?, way, 1e-5)?;
    equal(
        "what a ray finds there",
        some("a hit", engine.ray(way + Vec3::Y * 5.0, Vec3::NEG_Y)?)?.entity,
        walker,
    )
}

fn a_move_tells_what_it_stands_on_and_what_it_hit(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = engine.ground()?;
    let wall = engine.spawn(at(2.5, 0.0, 0.0), fixed(ColliderShape::cuboid(Vec3::new(1.0, 6.0, 6.0))))?;
    let walker = engine.spawn_character(at(0.0, 0.5, 0.0), Character::new(0.3, 1.8))?;
    let moved = engine.character_mut(walker)?.move_by(Vec3::new(4.0, -2.0, 0.0))?;
    near("the motion", moved.motion, Vec3::new(1.7, -0.5, 0.0), QUERY_ERROR)?;
    let footing = some("the ground", moved.ground)?;
    equal("the ground's entity", footing.entity, ground)?;
    near("the ground's normal", footing.normal, Vec3::Y, ONE_DEGREE)?;
    let hits: Vec<_> = moved.hits().iter().map(|hit| (hit.entity, hit.surface)).collect();
    equal("the hits", hits, [(ground, Surface::Ground), (wall, Surface::Wall)])?;
    near("the wall's normal", moved.hits()[1].normal, Vec3::NEG_X, ONE_DEGREE)
}

fn a_move_adds_no_gravity(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let walker = engine.spawn_character(at(0.0, 1.0, 0.0), Character::default())?;
    for _ in 0..10 {
        holds("it is in the air", !engine.character_mut(walker)?.move_by(Vec3::X * 0.1)?.is_grounded())?;
        engine.step()?;
    }
    near("the position", engine.position(walker)?, Vec3::new(1.0, 1.0, 0.0), 1e-5)
}

fn the_helper_falls_as_gravity_demands_and_lands(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let walker = engine.spawn_character(at(0.0, 6.0, 0.0), Character::default())?;
    heights(&mut engine, walker, 60)?;
    near("the position after 1 s", engine.position(walker)?, Vec3::new(1.0, 6.0 - G / 2.0, 0.0), 1e-3)?;
    heights(&mut engine, walker, 60)?;
    near("the position after 2 s", engine.position(walker)?, Vec3::X * 2.0, QUERY_ERROR)?;
    holds("it has landed", engine.character(walker)?.is_grounded())
}

fn a_jump_follows_its_parabola(subject: &Subject) -> Check {
    let (mut engine, walker) = jumping(subject)?;
    let flight = heights(&mut engine, walker, 90)?;
    near("the peak", flight.iter().copied().fold(0.0, f32::max), 25.0 / (2.0 * G), QUERY_ERROR)?;
    let airtime = flight.iter().filter(|&&height| height > QUERY_ERROR).count() as f32 * DT;
    near("the time in the air", airtime, 10.0 / G, 2.0 * DT)
}

fn a_ceiling_ends_a_jump(subject: &Subject) -> Check {
    let (mut engine, walker) = jumping(subject)?;
    engine.spawn(at(0.0, 2.7, 0.0), fixed(ColliderShape::cuboid(Vec3::new(20.0, 1.0, 20.0))))?;
    let flight = heights(&mut engine, walker, 30)?;
    near("the peak", flight.iter().copied().fold(0.0, f32::max), 0.4, QUERY_ERROR)?;
    // 0.09 s up and 0.29 s down. Clinging to the ceiling until the jump is spent would take 0.8 s.
    holds("it is down after 0.5 s", engine.character(walker)?.is_grounded())
}

/// A character 1.8 m tall that is about to leave the ground at 5 m/s.
fn jumping(subject: &Subject) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let walker = engine.spawn_character(Transform::IDENTITY, Character::new(0.3, 1.8))?;
    engine.character_mut(walker)?.walk(Vec3::ZERO, DT)?;
    holds("it jumps", engine.character_mut(walker)?.jump(5.0)?)?;
    Ok((engine, walker))
}

/// Walks along X at 1 m/s, and gives the height after each step.
fn heights(engine: &mut Engine, walker: Entity, steps: usize) -> Check<Vec<f32>> {
    let step = |_| {
        engine.character_mut(walker)?.walk(Vec3::X, DT)?;
        engine.step()?;
        Ok(engine.position(walker)?.y)
    };
    (0..steps).map(step).collect()
}
