//! Bad data is logged once, and the app goes on.

use std::sync::{Mutex, Once};

use crate::support::*;

struct Log(Mutex<Vec<String>>);

static LOG: Log = Log(Mutex::new(Vec::new()));

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// The errors that have `word` in them. The first call starts the log.
fn logged(word: &str) -> Vec<String> {
    static START: Once = Once::new();
    START.call_once(|| {
        log::set_logger(&LOG).unwrap();
        log::set_max_level(log::LevelFilter::Error);
    });
    LOG.0.lock().unwrap().iter().filter(|line| line.contains(word)).cloned().collect()
}

#[test]
fn a_dynamic_body_on_lite_names_the_backend_that_it_needs_and_falls_once_it_has_that() {
    logged("");
    let mut game = Game::lite();
    let anvil =
        game.spawn((Name::new("the anvil"), Collider::Dynamic, Velocity::linear(Vec3::X), children![cube()]));
    game.steps(5);
    let lines = logged("the anvil");
    assert!(
        lines.len() == 1 && lines[0].contains("dynamics") && lines[0].contains("physics-rapier"),
        "{lines:?}"
    );
    assert_eq!((game.position(anvil), game.top(0.0, 0.0)), (Vec3::ZERO, None));

    game.physics().switch_backend(RapierPhysics::new()).unwrap();
    assert_eq!(game.top(0.0, 0.0), Some(0.5));
    game.steps(64);
    close(game.get::<Velocity>(anvil).linear, Vec3::new(1.0, -G, 0.0), 0.01);
}

#[test]
fn each_bad_component_is_logged_once_with_its_name_and_cause() {
    logged("");
    // The number differs in every frame.
    type Spoil = fn(&mut EntityWorldMut, f32);
    let cases: [(&str, &str, Spoil); 16] = [
        ("ColliderShape", "radius", |it, n| _ = it.insert(ColliderShape::sphere(-n))),
        ("ColliderShape", "restitution", |it, n| {
            _ = it.insert(ball().with_material(PhysicsMaterial::new(0.0, 1.0 + n)))
        }),
        ("ColliderShape", "plane", |it, _| _ = it.insert(ColliderShape::plane())),
        ("ColliderShape", "index", |it, _| {
            _ = it.insert(ColliderShape::triangle_mesh(vec![Vec3::ZERO], vec![[0, 1, 2]]))
        }),
        ("ColliderShape", "no parts", |it, _| _ = it.insert(ColliderShape::shared([]))),
        ("Transform", "position", |it, _| _ = it.insert(at(f32::NAN, 0.0, 0.0))),
        ("Transform", "rotation", |it, _| {
            _ = it.insert(Transform::from_rotation(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)))
        }),
        ("Velocity", "velocity", |it, _| _ = it.insert(Velocity::linear(Vec3::INFINITY))),
        ("Mass", "mass", |it, n| _ = it.insert(Mass::new(-n))),
        ("BodySettings", "damping", |it, n| _ = it.insert(BodySettings::default().with_damping(-n, 0.0))),
        ("ConstantForce", "torque", |it, _| {
            _ = it.insert(ConstantForce { force: Vec3::Y, torque: Vec3::NAN })
        }),
        ("Joint", "min", |it, n| _ = it.insert(Joint::hinge(Vec3::Y).with_range(n, 0.0))),
        ("Character", "radius", |it, n| _ = it.insert(Character::new(-n, 1.8))),
        ("Vehicle", "wheel", |it, _| _ = it.insert(Vehicle::new(Vec::new()))),
        ("Water", "trigger", |it, n| _ = it.insert(Water::default().with_density(n))),
        ("Destructible", "impulse", |it, n| _ = it.insert(Destructible::new(-n))),
    ];
    for (index, (component, cause, spoil)) in cases.into_iter().enumerate() {
        for is_new in [true, false] {
            let (mut game, name) = (Game::rapier(), format!("case {index} {is_new}"));
            let bystander = game.spawn((runner(), at(0.0, 9.0, 0.0)));
            let spoilt = game.spawn((Name::new(name.clone()), Collider::Dynamic, ball()));
            if !is_new {
                game.frame(0.0);
            }
            for frame in 1..=4_u8 {
                spoil(&mut game.entity(spoilt), f32::from(frame));
                game.steps(1);
            }
            let (lines, faults) = (logged(&name), game.heard::<PhysicsFault>());
            assert!(
                lines.len() == 1 && lines[0].contains(component) && lines[0].contains(cause),
                "{name}: {lines:?}"
            );
            assert_eq!(
                faults.iter().map(|it| (it.entity, it.component)).collect::<Vec<_>>(),
                [(Some(spoilt), component)]
            );
            assert_eq!(game.position(bystander).x, 4.0);
        }
    }
}

#[test]
fn a_refused_edit_leaves_the_last_good_shape_whole_until_it_is_mended() {
    let mut game = Game::lite();
    let entity = game.spawn(ball());
    assert_eq!(game.top(0.0, 0.0), Some(0.5));
    game.entity(entity).insert(ColliderShape::sphere(2.0).with_position(Vec3::Y).with_density(-1.0));
    assert_eq!(game.top(0.0, 0.0), Some(0.5));
    game.edit::<ColliderShape>(entity).density = 1.0;
    assert_eq!(game.top(0.0, 0.0), Some(3.0));
}

#[test]
fn an_entity_without_a_valid_place_is_left_out_until_it_has_one() {
    let mut game = Game::lite();
    let parent = game.spawn(at(0.0, f32::NAN, 0.0));
    let child = game.spawn((ChildOf(parent), cube(), at(0.0, 1.0, 0.0)));
    assert_eq!(game.top(0.0, 0.0), None);
    game.edit::<Transform>(parent).translation.y = 2.0;
    assert_eq!(game.top(0.0, 0.0), Some(3.5));

    // The part that was good counts once the rest is mended.
    game.edit::<Transform>(child).translation = Vec3::new(f32::INFINITY, 5.0, 0.0);
    assert_eq!(game.top(0.0, 0.0), Some(3.5));
    game.edit::<Transform>(child).translation.x = 0.0;
    assert_eq!(game.top(0.0, 0.0), Some(7.5));
}

#[test]
fn a_cycle_of_parents_is_refused_and_can_be_undone() {
    let mut game = Game::lite();
    let a = game.spawn(cube());
    let b = game.spawn((ChildOf(a), cube(), at(5.0, 0.0, 0.0)));
    game.physics();
    game.entity(a).insert(ChildOf(b));
    game.physics().engine().validate().unwrap();
    game.entity(a).remove::<ChildOf>();
    game.steps(1);
    assert_eq!(game.heard::<PhysicsFault>()[0].component, "ChildOf");
    assert_eq!([game.top(0.0, 0.0), game.top(5.0, 0.0)], [Some(0.5); 2]);
}

#[test]
fn bad_settings_and_bad_input_leave_the_game_running() {
    let mut game = Game::lite();
    let player = game.spawn((Character::default(), CharacterInput::walking(Vec3::NAN)));
    game.settings().gravity = Vec3::NAN;
    game.steps(64);
    near(game.position(player).y, -G / 2.0, 0.1);
    let faults: Vec<_> = game.heard::<PhysicsFault>().iter().map(|it| it.component).collect();
    assert_eq!(faults, ["PhysicsSettings", "CharacterInput"]);
}

#[test]
fn a_wheel_that_its_vehicle_lacks_is_logged_once() {
    let mut game = Game::rapier();
    let car = game.spawn((Vehicle::car(), cube()));
    let spare = game.spawn((VehicleWheel(4), ChildOf(car)));
    game.steps(3);
    let faults = game.heard::<PhysicsFault>();
    assert_eq!(
        faults.iter().map(|it| (it.entity, it.component)).collect::<Vec<_>>(),
        [(Some(spare), "VehicleWheel")]
    );
    assert!(faults[0].cause.to_string().contains("wheel 4"));
}
