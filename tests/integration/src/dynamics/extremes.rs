//! Values that are valid and far from everyday ones.

use physics_core::prelude::*;
use physics_core::{
    Axis, BodyEventKind, JointCoordinate, JointLimit, JointMotor, OrientationMotor, Spring, SpringMode,
};

use super::rig::*;
use crate::support::*;

#[test]
fn a_huge_force_gives_the_highest_speed_or_freezes_only_its_own_body() -> TestResult {
    for (mass, freezes) in [(1.0, false), (1e-9, true)] {
        let mut engine = rapier();
        engine.put(Vec3::ZERO, floor(Material::default()));
        let [below, above] = [0.5, 1.5].map(|y| engine.put(Vec3::Y * y, body(cube()).with_mass(mass)));
        engine.run(0.25);
        engine.edit(above).apply_force(Vec3::Y * 1e35)?;
        assert_eq!(engine.body_events_in(DT).contains(&BodyEventKind::Frozen), freezes);
        assert_near(engine.velocity(above).y, if freezes { 0.0 } else { 1000.0 }, 0.1);
        engine.run(0.5);
        assert_near_vec(engine.position(below), Vec3::Y * 0.5, 0.01);
    }
    Ok(())
}

struct Wild(fastrand::Rng);

impl Wild {
    /// Half the time about 1, and otherwise anywhere between two powers of ten, the ends included.
    fn size(&mut self, low: i32, high: i32) -> f32 {
        if self.0.bool() {
            0.5 + self.0.f32()
        } else {
            10_f32.powi(self.0.i32(low - 2..=high + 2).clamp(low, high))
        }
    }

    fn vector(&mut self, low: i32, high: i32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.size(low, high) * [-1.0, 0.0, 1.0][self.0.usize(..3)]))
    }

    fn rotation(&mut self) -> Quat {
        Quat::from_scaled_axis(self.vector(-1, 0))
    }

    fn shape(&mut self) -> ColliderShape {
        let field = ColliderShape::height_field(3, 2, vec![0.0, 0.2, 0.0, 0.1, 0.0, 0.5], Vec3::ONE).unwrap();
        let surfaces = [ColliderShape::plane(), grid(1.0, 2, |_| false), field];
        let shapes: Vec<_> = movable_shapes(1.0).into_iter().chain(surfaces).collect();
        let shape = shapes[self.0.usize(..shapes.len())].clone();
        let material = Material::new(self.size(-6, 3), self.0.f32().round());
        let shape = shape
            .with_material(material.with_static_friction(material.dynamic_friction * self.0.u8(1..3) as f32));
        if self.0.bool() {
            shape
        } else {
            shape.with_position(self.vector(-6, 3)).with_rotation(self.rotation())
        }
    }

    fn collider(&mut self) -> Collider {
        let kind = [ColliderKind::Static, ColliderKind::Kinematic]
            .get(self.0.usize(..6))
            .copied()
            .unwrap_or(ColliderKind::Dynamic);
        let mut collider =
            Collider::new(kind).with_continuous(self.0.bool()).with_sleeping(self.0.u8(..8) == 0);
        collider.shapes.extend((0..self.0.u8(..3)).map(|_| self.shape()));
        match self.0.u8(..6) {
            0 => collider.with_infinite_mass(),
            1 => collider.with_mass(self.size(-9, 24)).with_speed_limits(1e7, 1e7),
            2 => collider.with_inertia(self.vector(-9, 24).abs() + 1e-9, self.rotation()),
            3 => collider
                .with_gravity_scale(self.size(-6, 6))
                .with_damping(self.size(-6, 30), self.size(-6, 30)),
            _ => collider,
        }
    }

    fn joint(&mut self) -> Joint {
        use JointCoordinate::*;
        let kinds = [
            Joint::fixed(),
            Joint::hinge(Vec3::NEG_X),
            Joint::slider(Vec3::Y),
            Joint::ball(),
            Joint::generic(),
        ];
        let mut joint =
            kinds[self.0.usize(..5)].clone().with_anchor(self.vector(-6, 6)).with_collisions(self.0.bool());
        for _ in 0..self.0.u8(..4) {
            let axis = Axis::ALL[self.0.usize(..3)];
            let coordinate = [Offset(axis), DistanceFrom(axis), Distance, Twist(axis), Swing(axis), Angle]
                [self.0.usize(..6)];
            let mode = if self.0.bool() { SpringMode::Force } else { SpringMode::Acceleration };
            let spring = Spring::new(self.size(-30, 38), self.size(-30, 38)).with_mode(mode);
            let (min, width) = (self.vector(-6, 7).x, self.vector(-6, 30).x.abs());
            joint = match self.0.u8(..6) {
                0 => joint.with_limit(JointLimit::new(coordinate, min, min + width)),
                1 => joint.with_limit(JointLimit::new(coordinate, min, min + width).with_spring(spring)),
                2 => joint.with_motor(JointMotor::position(coordinate, min, spring)),
                3 => joint.with_motor(JointMotor::velocity(coordinate, min).with_max_force(width)),
                4 => joint.with_orientation_motor(OrientationMotor::new(self.rotation(), spring)),
                _ => joint.with_break_force(width).with_connected_anchor(self.vector(-6, 7)),
            };
        }
        joint
    }

    /// The engine may refuse it.
    fn edit(&mut self, engine: &mut Engine, entities: &mut Vec<Entity>) -> TestResult {
        let [entity, other] = [(); 2].map(|()| self.0.choice(entities.iter().copied()));
        let Some(entity) = entity.filter(|_| self.0.u8(..4) > 0) else {
            let scale = if self.0.bool() { Vec3::splat(self.size(-6, 7)) } else { self.vector(-6, 7) + 1e-6 };
            let transform =
                Transform::from_position(self.vector(-6, 7)).with_rotation(self.rotation()).with_scale(scale);
            entities.push(engine.spawn(transform, self.collider())?);
            return Ok(());
        };
        match self.0.u8(..13) {
            0 => engine.collider_mut(entity)?.apply_force(self.vector(-9, 38)),
            1 => engine.collider_mut(entity)?.apply_torque(self.vector(-9, 38)),
            2 => engine.collider_mut(entity)?.set_linear_velocity(self.vector(-6, 7)),
            3 => engine.collider_mut(entity)?.set_angular_velocity(self.vector(-6, 7)),
            4 => engine.collider_mut(entity)?.set_kind(self.collider().kind),
            5 => engine.collider_mut(entity)?.set_sleeping(self.0.bool()),
            6 => engine.set_position(entity, self.vector(-6, 7)),
            7 => engine.set_scale(entity, self.vector(-6, 7)),
            8 => engine.set_enabled(entity, self.0.bool()),
            9 => engine.destroy_entity(entity),
            _ => engine.add_joint(entity, other.filter(|&other| other != entity), self.joint()).map(drop),
        }
    }
}

/// `PHYSICS_WILD_WORLDS` sets the number of worlds, for a long run.
#[test]
fn wild_worlds_neither_panic_nor_hang_and_stay_finite() -> TestResult {
    let worlds = std::env::var("PHYSICS_WILD_WORLDS").map_or(60, |count| count.parse().unwrap());
    for seed in 0..worlds {
        println!("seed {seed}");
        let (mut wild, mut engine, mut entities) =
            (Wild(fastrand::Rng::with_seed(seed)), rapier(), Vec::new());
        for _ in 0..20 {
            (0..5).for_each(|_| _ = wild.edit(&mut engine, &mut entities));
            engine.step()?;
            for impact in engine.events().iter().filter_map(|event| event.impact) {
                assert!(
                    (impact.point + impact.normal * impact.impulse.min(1.0) + impact.closing_speed)
                        .is_finite(),
                    "{impact:?}"
                );
            }
            for entity in engine.entities() {
                assert!(
                    (engine.position(entity) + engine.velocity(entity) + engine.spin(entity)).is_finite()
                );
            }
            for joint in engine.joints() {
                assert!(engine.joint(joint)?.load().force.is_finite());
            }
        }
    }
    Ok(())
}
