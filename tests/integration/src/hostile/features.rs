//! Calls on joints, game features and saved state.

use physics_core::prelude::*;
use physics_core::*;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

use super::Call;
use super::definitions::{self as make, vary};
use super::subsystem::Poltergeist;

/// A call on the mutable view of a random character, vehicle or ragdoll.
macro_rules! on {
    ($read:ident, $edit:ident.$method:ident($dice:ident => $($argument:expr),*)) => {
        (concat!(stringify!($read), ".", stringify!($method)), |engine, $dice| {
            let entity = $dice.entity_that(engine, |engine, it| engine.$read(it).is_ok());
            engine.$edit(entity)?.$method($($argument),*).map(drop)
        })
    };
}

const BONES: &[&str] = &["trunk", "limb", "limb", "chest"];

const ADD_JOINT: Call = ("add_joint", |engine, dice| {
    let (entity, connected) = (dice.body(engine), (dice.rng.u8(..4) > 0).then(|| dice.entity(engine)));
    engine.add_joint(entity, connected, make::joint(dice)).map(drop)
});

pub(super) const CALLS: &[Call] = &[
    ADD_JOINT,
    ADD_JOINT,
    ADD_JOINT,
    ("remove_joint", |engine, dice| engine.remove_joint(dice.joint(engine)).map(drop)),
    ("joint.set_definition", |engine, dice| {
        engine.joint_mut(dice.joint(engine))?.set_definition(make::joint(dice))
    }),
    ("joint.set_enabled", |engine, dice| engine.joint_mut(dice.joint(engine))?.set_enabled(dice.rng.bool())),
    ("joint.set_limit", |engine, dice| engine.joint_mut(dice.joint(engine))?.set_limit(make::limit(dice))),
    ("joint.set_motor", |engine, dice| engine.joint_mut(dice.joint(engine))?.set_motor(make::motor(dice))),
    ("joint.set_ratio", |engine, dice| {
        engine.joint_mut(dice.joint(engine))?.set_ratio(dice.number(0.2, 4.0))
    }),
    ("joint.set_rope_length", |engine, dice| {
        engine.joint_mut(dice.joint(engine))?.set_rope_length(dice.number(0.0, 20.0))
    }),
    ("joint readings", |engine, dice| {
        let joint = engine.joint(dice.joint(engine))?;
        let (load, sum) = (joint.load(), joint.angle() + joint.offset() + joint.distance());
        assert!(sum.is_finite() && !load.force.is_nan() && !load.torque.is_nan(), "{sum} and {load:?}");
        Ok(())
    }),
    ("spawn_character", |engine, dice| {
        engine.spawn_character(Transform::from_position(dice.point()), make::character(dice)).map(drop)
    }),
    ("add_character", |engine, dice| {
        engine.add_character(
            dice.entity_that(engine, |engine, it| !engine.has_collider(it)),
            make::character(dice),
        )
    }),
    ("remove_character", |engine, dice| engine.remove_character(dice.entity(engine)).map(drop)),
    on!(character, character_mut.move_by(dice => dice.vector(2.0))),
    on!(character, character_mut.walk(dice => dice.vector(5.0), dice.number(0.0, 0.1))),
    on!(character, character_mut.jump(dice => dice.number(0.0, 9.0))),
    on!(character, character_mut.set_air_velocity(dice => dice.vector(9.0))),
    on!(character, character_mut.set_shove_velocity(dice => dice.vector(9.0))),
    ("character readings", |engine, dice| {
        let it = engine.character(dice.entity_that(engine, Engine::has_character))?;
        let sum = it.velocity() + it.shove_velocity() + it.ground_velocity();
        assert!(sum.is_finite(), "{sum}");
        Ok(())
    }),
    on!(character, character_mut.set_height(dice => dice.number(1.0, 2.0))),
    on!(character, character_mut.set_definition(dice => make::character(dice))),
    ("spawn_vehicle", |engine, dice| {
        engine.spawn_vehicle(dice.transform(), Vehicle::car_chassis(), make::vehicle(dice)).map(drop)
    }),
    ("add_vehicle", |engine, dice| engine.add_vehicle(dice.body(engine), make::vehicle(dice))),
    ("remove_vehicle", |engine, dice| engine.remove_vehicle(dice.entity(engine)).map(drop)),
    on!(vehicle, vehicle_mut.set_input(dice => vary!(dice, VehicleInput::default(), throttle: -1.0..1.0, steering: -1.0..1.0, brake: 0.0..1.0, clutch: 0.0..1.0))),
    on!(vehicle, vehicle_mut.set_gear(dice => dice.pick(&[Gear::Reverse, Gear::Neutral, Gear::Forward(0), Gear::Forward(2), Gear::Forward(9)]))),
    on!(vehicle, vehicle_mut.set_definition(dice => make::vehicle(dice))),
    ("wheel poses", |engine, dice| {
        let vehicle = engine.vehicle(dice.entity_that(engine, Engine::has_vehicle))?;
        for pose in vehicle.wheel_poses().chain(vehicle.interpolated_wheel_poses()) {
            assert!(pose.position.is_finite() && pose.rotation.is_finite(), "{pose:?}");
        }
        Ok(())
    }),
    ("add_ragdoll", |engine, dice| engine.add_ragdoll(dice.entity(engine), make::ragdoll(dice))),
    ("spawn_ragdoll", |engine, dice| engine.spawn_ragdoll(dice.transform(), make::ragdoll(dice)).map(drop)),
    ("remove_ragdoll", |engine, dice| engine.remove_ragdoll(dice.entity(engine))),
    on!(ragdoll, ragdoll_mut.set_mode(dice => dice.pick(&[RagdollMode::Animated, RagdollMode::Simulated]))),
    on!(ragdoll, ragdoll_mut.set_bone_mode(dice => dice.pick(BONES), dice.pick(&[RagdollMode::Animated, RagdollMode::Simulated]))),
    on!(ragdoll, ragdoll_mut.set_branch_mode(dice => dice.pick(BONES), dice.pick(&[RagdollMode::Animated, RagdollMode::Simulated]))),
    on!(ragdoll, ragdoll_mut.set_branch_strength(dice => dice.pick(BONES), dice.number(0.0, 2.0))),
    on!(ragdoll, ragdoll_mut.set_target_pose(dice => &[dice.pose(), dice.pose()])),
    on!(ragdoll, ragdoll_mut.set_motors(dice => Some(RagdollMotors::new(dice.number(1.0, 9.0), dice.number(0.0, 1.0), dice.number(0.0, 500.0))))),
    ("spawn_soft_body", |engine, dice| {
        engine
            .spawn_soft_body(dice.transform(), make::soft_body(dice)?.with_events(dice.rng.bool()))
            .map(drop)
    }),
    ("add_soft_body", |engine, dice| engine.add_soft_body(dice.entity(engine), make::soft_body(dice)?)),
    ("remove_soft_body", |engine, dice| engine.remove_soft_body(dice.entity(engine)).map(drop)),
    ("soft_body.attach", |engine, dice| {
        let (entity, collider) = (dice.entity_that(engine, Engine::has_soft_body), dice.entity(engine));
        engine.soft_body_mut(entity)?.attach(make::particle(dice), collider)
    }),
    on!(soft_body, soft_body_mut.pin_at(dice => make::particle(dice), dice.point())),
    on!(soft_body, soft_body_mut.release(dice => make::particle(dice))),
    on!(soft_body, soft_body_mut.set_events(dice => dice.rng.u8(..4) > 0)),
    ("queries with soft bodies", |engine, dice| {
        let (queries, all) = (engine.physics().with_soft_bodies(), QueryFilter::default());
        queries.raycast_all(dice.ray(), dice.number(0.0, 9.0), &all)?;
        queries.closest_point(dice.point(), dice.number(0.0, 9.0), &all)?;
        queries.cast_shape(
            &make::shape(dice)?,
            dice.pose(),
            dice.vector(1.0),
            dice.number(0.0, 9.0),
            &all,
        )?;
        queries.penetrations(&make::shape(dice)?, dice.pose(), &all).map(drop)
    }),
    on!(soft_body, soft_body_mut.set_wind(dice => dice.vector(9.0))),
    on!(soft_body, soft_body_mut.set_air_drag(dice => dice.number(0.0, 2.0))),
    on!(soft_body, soft_body_mut.set_settings(dice => make::soft_settings(dice))),
    on!(soft_body, soft_body_mut.apply_impulse(dice => dice.vector(9.0))),
    on!(soft_body, soft_body_mut.apply_particle_impulse(dice => make::particle(dice), dice.vector(1.0))),
    ("set_destructible", |engine, dice| {
        let destructible = Destructible::new(dice.number(1.0, 500.0)).with_min_speed(dice.number(0.0, 1.0));
        let mut destructible = destructible.with_impacts(dice.rng.bool()).with_explosions(dice.rng.bool());
        destructible.crush_force = dice.rng.bool().then(|| dice.number(0.0, 1e4));
        destructible.damage_radius = dice.rng.bool().then(|| dice.number(0.0, 1.0));
        engine.set_destructible(dice.entity(engine), Some(destructible))
    }),
    ("damage", |engine, dice| {
        engine.damage(dice.entity(engine), dice.point(), dice.number(0.0, 4.0)).map(drop)
    }),
    ("set_impact_threshold", |engine, dice| {
        engine.set_impact_threshold(dice.rng.bool().then(|| dice.number(0.0, 2.0)))
    }),
    ("set_impact_threshold_of", |engine, dice| {
        engine.set_impact_threshold_of(dice.entity(engine), dice.rng.bool().then(|| dice.number(0.0, 2.0)))
    }),
    ("shatter", |engine, dice| engine.shatter(dice.entity(engine)).map(drop)),
    ("fragments", |engine, dice| {
        let pieces = make::shape(dice)?.fragments(dice.count(4), dice.rng.u64(..))?;
        engine.spawn(dice.transform(), Collider::new(make::kind(dice)).with_shapes(pieces)).map(drop)
    }),
    ("grab", |engine, dice| {
        let grab = vary!(dice, Grab::default(), frequency: 1.0..9.0, damping_ratio: 0.0..1.0, max_acceleration: 1.0..99.0, angular_damping: 0.0..9.0);
        engine.grab(dice.body(engine), dice.point(), grab)
    }),
    ("drag", |engine, dice| engine.drag(dice.entity_that(engine, is_held), dice.point())),
    ("throw", |engine, dice| engine.throw(dice.entity_that(engine, is_held), dice.vector(9.0))),
    ("from_screen", |_, dice| {
        let (point, size) = (dice.vector(500.0).truncate(), dice.size().truncate());
        let ray = Ray::from_screen(point, size, dice.transform().to_matrix(), DepthRange::ZeroToOne)?;
        assert!(ray.origin.is_finite() && ray.direction.is_finite(), "{ray:?}");
        Ok(())
    }),
    ("identity", |engine, dice| {
        let entity = dice.entity(engine);
        engine.identity(entity).map(|identity| assert_eq!(engine.identified(identity), Some(entity)))
    }),
    ("clone_entity", |engine, dice| engine.clone_entity(dice.entity(engine), dice.pose()).map(drop)),
    ("instantiate", |engine, dice| {
        let prefab = match &dice.snapshot {
            Some(snapshot) if engine.entity_count() < 30 => Prefab::from_snapshot(snapshot),
            _ => Prefab::from_entities(engine, [dice.entity(engine), dice.entity(engine)], dice.pose())?,
        };
        engine.instantiate(&prefab, dice.pose()).map(drop)
    }),
    ("snapshot", |engine, dice| {
        dice.snapshot = Some(engine.snapshot());
        Ok(())
    }),
    ("files", |engine, _| {
        // Whatever an engine can hold, its files can.
        let (snapshot, reader) = (engine.snapshot(), SnapshotReader::new().with::<Poltergeist>());
        let text = snapshot.to_json();
        assert_eq!(reader.read_json(&text).unwrap().to_json(), text);
        assert_eq!(reader.read_bytes(&snapshot.to_bytes()).unwrap().to_json(), text);
        Ok(())
    }),
    ("subsystem_mut", |engine, dice| {
        let (entity, point) = (dice.entity(engine), dice.point());
        engine.subsystem_mut::<Poltergeist>().map(|it| it.haunt(entity, point, dice.rng.u64(..)))
    }),
    ("remove_subsystem", |engine, dice| {
        _ = dice.is_wild().then(|| engine.remove_subsystem::<Poltergeist>());
        Ok(())
    }),
    ("without_dynamics", |engine, _| {
        let mut frozen = Engine::new(LitePhysics::new())?;
        frozen.restore(&engine.snapshot().without_dynamics()?).unwrap();
        frozen.validate().unwrap();
        Ok(())
    }),
    ("shift_origin", |engine, dice| engine.shift_origin(dice.vector(1.0))),
    ("decompose", |engine, dice| {
        let options = DecompositionOptions::default().with_max_parts(dice.count(3));
        engine
            .physics()
            .decompose(&make::geometry(dice)?, options.with_detail(dice.number(0.1, 0.2)))
            .map(drop)
    }),
    ("debug_lines", |engine, _| {
        engine.debug_lines(DebugOptions::ALL, |line| assert!((line.from + line.to).is_finite(), "{line:?}"));
        Ok(())
    }),
    ("restore", |engine, dice| {
        let Some(snapshot) = dice.snapshot.take() else { return Ok(()) };
        engine.restore(&if dice.rng.bool() { snapshot } else { snapshot.without_solver_state() }).map(drop)
    }),
    ("switch_backend", |engine, dice| {
        if engine.physics().supports(Feature::Dynamics) && !dice.is_wild() {
            engine.switch_backend(RapierPhysics::new())
        } else {
            engine.switch_backend(LitePhysics::new())
        }
    }),
];

fn is_held(engine: &Engine, entity: Entity) -> bool {
    engine.grab_point(entity).is_some()
}
