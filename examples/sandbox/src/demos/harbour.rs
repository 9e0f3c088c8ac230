//! Boats and crates on a swell. A current carries the crates along the quay, and a tug steams against it.

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{SoftBody, Water, Wave, Wind};

use super::{Demo, named, spawn, spawn_soft};

pub(super) const DEMO: Demo =
    Demo::new("harbour", "Boats and crates float on waves, in a current and a breeze", build)
        .with_rules(steam);

/// In m/s.
const CURRENT: Vec3 = Vec3::new(0.7, 0.0, 0.0);
/// The depth of the basin and the height of the quay, in metres.
const DEPTH: f32 = 3.0;
const QUAY: f32 = 1.0;
/// Where the tug makes for.
const BERTH: Vec3 = Vec3::new(-6.0, 0.0, 4.0);

fn block(size: [f32; 3], center: [f32; 3]) -> ColliderShape {
    ColliderShape::cuboid(size.into()).with_position(center.into())
}

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    let mut fixed = |name, shapes: Vec<_>| {
        spawn(engine, name, Transform::IDENTITY, Collider::new_static().with_shapes(shapes))
    };
    let (height, middle) = (DEPTH + QUAY, 0.5 * (QUAY - DEPTH));
    fixed("bed", vec![block([28.0, 0.5, 20.0], [0.0, -DEPTH - 0.25, 0.0])])?;
    fixed(
        "quay",
        vec![
            block([28.0, height, 3.0], [0.0, middle, -8.5]),
            block([1.0, height, 17.0], [13.5, middle, 1.5]),
        ],
    )?;
    fixed(
        "flagpole",
        vec![ColliderShape::cylinder(0.06, 4.0).with_position(Vec3::new(-9.0, QUAY + 2.0, -8.0))],
    )?;
    let sea = fixed("sea", vec![block([27.0, DEPTH, 17.0], [-0.5, -0.5 * DEPTH, 1.5]).with_trigger(true)])?;
    let breeze = fixed("breeze", vec![block([4.0, 2.0, 2.0], [-8.0, QUAY + 3.3, -8.0]).with_trigger(true)])?;
    let swell = [Wave::new(Vec2::new(1.0, -0.4), 0.1, 12.0), Wave::new(Vec2::new(0.2, -1.0), 0.04, 5.0)];
    engine
        .set_water(sea, swell.into_iter().fold(Water::default().with_current(CURRENT), Water::with_wave))?;
    engine.set_wind(breeze, Wind::new(Vec3::new(9.0, 0.0, 1.0)))?;

    let flag =
        SoftBody::cloth_grid(Vec2::new(1.6, 1.0), 7, 5)?.with_mass(0.3).with_pins_where(|it| it.x < -0.79);
    let upright = Quat::from_scaled_axis(Vec3::X * std::f32::consts::FRAC_PI_2);
    spawn_soft(engine, "flag", Transform::from_xyz(-8.1, QUAY + 3.4, -8.0).with_rotation(upright), flag)?;
    boats(engine)?;
    flotsam(engine)
}

/// A hull with its bow towards -X, and its deck half its height above its origin.
fn hull(length: f32, height: f32, beam: f32) -> Result<ColliderShape, PhysicsError> {
    let outline = [
        [-0.5, 0.5, 0.0],
        [-0.2, 0.5, 0.5],
        [0.5, 0.5, 0.45],
        [-0.35, -0.5, 0.0],
        [-0.15, -0.5, 0.38],
        [0.45, -0.5, 0.35],
    ];
    let sides = outline
        .into_iter()
        .flat_map(|it| [beam, -beam].map(|z| Vec3::from(it) * Vec3::new(length, height, z)));
    Ok(ColliderShape::convex_hull(Vec::from_iter(sides))?.with_density(300.0))
}

fn boats(engine: &mut Engine) -> Result<(), PhysicsError> {
    let cabin = block([1.4, 1.0, 1.2], [0.2, 1.1, 0.0]).with_density(80.0);
    let funnel = ColliderShape::cylinder(0.2, 1.4).with_position(Vec3::new(1.3, 1.3, 0.0)).with_density(80.0);
    let tug = Collider::new_dynamic().with_shapes([hull(5.0, 1.2, 2.4)?, cabin, funnel]);
    spawn(engine, "tug", Transform::from_xyz(6.0, 0.15, 6.0), tug)?;

    let barge = Collider::new_dynamic().with_shape(hull(8.0, 1.2, 3.2)?);
    let barge = spawn(engine, "barge", Transform::from_xyz(0.0, 0.1, -4.6), barge)?;
    let line = Joint::rope(3.5).with_anchor(Vec3::new(-3.8, 0.6, 0.0));
    engine.add_joint(barge, None, line.with_connected_anchor(Vec3::new(-6.2, QUAY, -7.0)))?;
    for index in 0..3_u8 {
        let cargo = Collider::new_dynamic().with_shape(block([1.0; 3], [0.0; 3])).with_mass(250.0);
        let place = Transform::from_xyz(1.3 * f32::from(index) - 0.6, 1.22, -4.6);
        spawn(engine, format!("cargo {}", index + 1), place, cargo)?;
    }
    Ok(())
}

/// Crates from light to heavier than water, barrels and a buoy.
fn flotsam(engine: &mut Engine) -> Result<(), PhysicsError> {
    for index in 0..12_u8 {
        let (column, row) = (f32::from(index / 2), f32::from(index % 2));
        let place = Transform::from_xyz(-11.0 + 2.2 * column + row, 1.0 + 0.3 * column, 2.0 * row - 1.2);
        let place = place.with_rotation(Quat::from_scaled_axis(Vec3::new(0.5, 0.9, 0.3) * f32::from(index)));
        let (name, shape) = match index % 3 {
            2 => ("barrel", ColliderShape::cylinder(0.35, 1.1).with_density(400.0)),
            _ => ("crate", block([1.1, 0.7, 0.9], [0.0; 3]).with_density(150.0 + 100.0 * f32::from(index))),
        };
        spawn(engine, format!("{name} {}", index + 1), place, Collider::new_dynamic().with_shape(shape))?;
    }
    let top = ColliderShape::cone(0.3, 0.9).with_position(Vec3::Y * 0.85).with_density(30.0);
    let keel = ColliderShape::sphere(0.15).with_position(Vec3::Y * -0.8).with_density(7800.0);
    let buoy =
        Collider::new_dynamic().with_shapes([ColliderShape::sphere(0.5).with_density(150.0), top, keel]);
    let buoy = spawn(engine, "buoy", Transform::from_xyz(-10.0, 0.1, 7.5), buoy)?;
    let chain =
        Joint::rope(3.0).with_anchor(Vec3::Y * -0.8).with_connected_anchor(Vec3::new(-11.5, -DEPTH, 7.5));
    engine.add_joint(buoy, None, chain).map(drop)
}

/// The tug's screw pushes only while it is under water, and its rudder turns the bow to the berth.
fn steam(engine: &mut Engine) -> Result<(), PhysicsError> {
    let tug = named(engine, "tug")?;
    let place = engine.world_transform(tug)?;
    let (screw, ahead) = (place.transform_point(Vec3::new(2.2, -0.55, 0.0)), place.rotation * Vec3::NEG_X);
    if engine.physics().water_at(screw)?.is_some() {
        let way = (BERTH - place.position).with_y(0.0);
        let rudder = (0.4 * way.dot(place.rotation * Vec3::Z) / way.length().max(2.0)).clamp(-0.5, 0.5);
        let thrust = 6000.0 * (way.dot(ahead) / 4.0).clamp(0.0, 1.0);
        engine
            .collider_mut(tug)?
            .apply_force_at_point((ahead - place.rotation * Vec3::Z * rudder) * thrust, screw)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_boats_stay_upright_while_light_crates_drift_and_a_heavy_one_sinks() {
        let mut scene = Scene::open("harbour", OpenOptions::default()).unwrap();
        (0..600).for_each(|_| scene.step().unwrap());
        let place = |name| scene.engine.world_transform(named(&scene.engine, name).unwrap()).unwrap();
        for boat in ["tug", "barge", "buoy"] {
            let place = place(boat);
            assert!((place.rotation * Vec3::Y).y > 0.9 && place.position.y.abs() < 0.4, "{boat}: {place:?}");
        }
        assert!(place("tug").position.x < 0.0 && place("barge").position.x < 1.0);
        assert!(place("cargo 2").position.y > 0.9);
        let drift = place("crate 1").position.x + 11.0;
        assert!((5.0..8.0).contains(&drift), "{drift} m");
        assert!(place("crate 11").position.y < 0.7 - DEPTH);
    }
}
