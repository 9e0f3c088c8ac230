//! Scripts that add scripts and destroy visitors.

use physics_core::prelude::*;

use crate::dynamics::rig::*;
use crate::support::*;

/// Speeds up every collider in each step.
struct Wind;

impl Script for Wind {
    fn on_physics_update(&mut self, engine: &mut Engine, _: Entity, _: f32) -> TestResult {
        for entity in engine.entities().filter(|&it| engine.has_collider(it)).collect::<Vec<_>>() {
            let velocity = engine.velocity(entity);
            engine.edit(entity).set_linear_velocity(velocity + Vec3::Y)?;
        }
        Ok(())
    }
}

struct Gun;

impl Script for Gun {
    fn on_physics_update(&mut self, engine: &mut Engine, _: Entity, _: f32) -> TestResult {
        let bullet = engine.put(Vec3::ZERO, Collider::new_kinematic());
        engine.add_script(bullet, Bullet)
    }
}

struct Bullet;

impl Script for Bullet {
    fn on_start(&mut self, engine: &mut Engine, me: Entity) -> TestResult {
        engine.edit(me).set_linear_velocity(Vec3::X)
    }
}

#[test]
fn a_script_starts_at_the_same_moment_however_time_is_cut_into_frames() -> TestResult {
    let mut hashes = Vec::new();
    for steps_per_frame in [1, 2, 6] {
        let mut engine = lite();
        let owner = engine.create_entity(Transform::IDENTITY)?;
        engine.add_script(owner, Wind)?;
        engine.add_script(owner, Gun)?;
        for _ in 0..6 / steps_per_frame {
            engine.update(DT * steps_per_frame as f32 + 1e-4)?;
        }
        hashes.push(engine.state_hash());
    }
    assert_eq!(hashes, [hashes[0]; 3]);
    Ok(())
}

/// Counts visitors by their first enter and last exit, and destroys them.
#[derive(Default)]
struct Trap {
    came: u32,
    went: u32,
}

impl Script for Trap {
    fn on_trigger_enter(&mut self, engine: &mut Engine, _: Entity, event: &Event) -> TestResult {
        self.came += u32::from(event.is_first_enter);
        engine.destroy_entity(event.second.entity)
    }

    fn on_trigger_exit(&mut self, _: &mut Engine, _: Entity, event: &Event) -> TestResult {
        self.went += u32::from(event.is_last_exit);
        Ok(())
    }
}

#[test]
fn a_first_enter_has_its_last_exit_though_the_visitor_is_destroyed_between_its_shapes() -> TestResult {
    for mut engine in both() {
        let zone = engine.put(Vec3::ZERO, Collider::new_static().with_shape(cube().with_trigger(true)));
        engine.add_script(zone, Trap::default())?;
        for shapes in 1..4 {
            engine.put(Vec3::ZERO, Collider::new_kinematic().with_shapes(vec![cube(); shapes]));
        }
        engine.run(0.1);
        assert_eq!(engine.script::<Trap>(zone).map(|trap| (trap.came, trap.went)), Some((3, 3)));
    }
    Ok(())
}
