//! What an inspector or a scene does to the components.

use std::collections::BTreeSet;
use std::fmt::Debug;

use bevy_reflect::prelude::*;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use physics_bevy::{
    Aerodynamics, Balance, DriveTrain, JointCoordinate, JointLimit, OrientationMotor, TyreCurves, Wave,
};
use serde::de::DeserializeSeed;

use crate::support::*;

#[test]
fn an_inspector_edits_real_fields() {
    let mut game = Game::lite();
    let entity = game.spawn(ball());
    game.steps(1);
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let component = registry
        .read()
        .get_with_short_type_path("ColliderShape")
        .unwrap()
        .data::<ReflectComponent>()
        .unwrap()
        .clone();
    *component.reflect_mut(game.entity(entity)).unwrap().path_mut::<f32>("geometry.radius").unwrap() = 2.0;
    assert_eq!(game.top(0.0, 0.0), Some(2.0));
}

#[test]
fn components_survive_being_written_as_text() {
    let game = Game::lite();
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let values: [Box<dyn Reflect>; 14] = [
        Box::new(Collider::Dynamic),
        Box::new(Velocity::angular(Vec3::ONE)),
        Box::new(ColliderShape::convex_hull([Vec3::X, Vec3::Y]).with_one_way(Vec3::Y).with_trigger(true)),
        Box::new(Mass::new(3.0)),
        Box::new(BodySettings::default().with_locks(AxisLocks::ROTATION)),
        Box::new(Joint::spring(2.0, Spring::new(5.0, 1.0)).with_cone(0.3)),
        Box::new(Character::new(0.4, 2.0)),
        Box::new(CharacterInput::walking(Vec3::X)),
        Box::new(Vehicle::tank().with_drive_train(DriveTrain::car()).with_tyres(TyreCurves::road())),
        Box::new(Water::default().with_wave(Wave::default())),
        Box::new(GravityZone::towards(Vec3::X, 3.0)),
        Box::new(Wind::new(Vec3::X)),
        Box::new(Destructible::new(5.0)),
        Box::new(FollowsTransform),
    ];
    for value in values {
        let text = ron::to_string(&ReflectSerializer::new(value.as_partial_reflect(), &registry)).unwrap();
        let read = ReflectDeserializer::new(&registry)
            .deserialize(&mut ron::Deserializer::from_str(&text).unwrap())
            .unwrap();
        let registration = registry.get(value.as_any().type_id()).unwrap();
        assert!(registration.data::<ReflectComponent>().is_some(), "{text}");
        let read = registration.data::<ReflectFromReflect>().unwrap().from_reflect(&*read).unwrap();
        assert_eq!(value.reflect_partial_eq(read.as_partial_reflect()), Some(true), "{text}");
    }
    let shared = ColliderShape::shared([physics_core::ColliderShape::sphere(1.0)]);
    assert!(ron::to_string(&ReflectSerializer::new(&shared, &registry)).is_ok());
}

/// Fails when the engine gains a field that its twin lacks, or one is lost on the way there and back.
#[test]
fn twins_have_every_field_of_the_engines_definitions() {
    fn check<Core: Clone + Debug + PartialEq + From<Twin>, Twin: Debug + From<Core>>(core: Core) {
        let fields = |text: String| -> BTreeSet<_> {
            text.split_whitespace()
                .filter(|word| word.ends_with(':') && *word != "user_data:")
                .map(str::to_owned)
                .collect()
        };
        let twin = Twin::from(core.clone());
        assert_eq!(fields(format!("{twin:?}")), fields(format!("{core:?}")));
        assert_eq!(Core::from(twin), core);
    }
    let joint =
        Joint::rope(2.0).with_limit(JointLimit::locked(JointCoordinate::Angle)).with_velocity_motor(1.0, 2.0);
    check::<physics_core::Joint, Joint>(joint.with_orientation_motor(OrientationMotor::default()).into());
    let drive_train =
        physics_core::DriveTrain::car().with_differential(physics_core::Differential::locked([0], [1]));
    let vehicle =
        physics_core::Vehicle::tank().with_drive_train(drive_train).with_tyres(TyreCurves::road().into());
    check::<_, Vehicle>(
        vehicle.with_balance(Balance::default().into()).with_aerodynamics(Aerodynamics::default().into()),
    );
    check::<_, Vehicle>(physics_core::Vehicle::car());
    check::<_, Character>(
        physics_core::Character::default().with_shape(physics_core::CharacterShape::Cuboid),
    );
    check::<_, Water>(physics_core::Water::default().with_wave(Wave::default().into()));
    check::<_, GravityZone>(physics_core::GravityZone::towards(Vec3::X, 2.0));
    check::<_, Wind>(physics_core::Wind::new(Vec3::X));
    check::<_, Destructible>(physics_core::Destructible::new(2.0));
    check::<_, BodySettings>(physics_core::BodySettings::default());
    check::<_, Mass>(physics_core::MassOverrides::default());
    check::<_, VehicleInput>(physics_core::VehicleInput::default());
    check::<_, PhysicsMaterial>(physics_core::Material::default());
}

/// A saved scene names each type by its path, which must not depend on the file that declares it.
#[test]
fn type_paths_name_no_private_module() {
    let game = Game::lite();
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let types = registry.iter().map(|it| it.type_info().type_path_table());
    let ours: Vec<_> = types.filter(|it| it.crate_name() == Some("physics_bevy")).collect();
    assert!(ours.len() > 50);
    ours.iter().for_each(|it| assert_eq!(it.module_path(), Some("physics_bevy"), "{}", it.path()));
}
