//! Behaviour that lives with its entity: a guard walks to and fro, and a door counts who is in it.

use physics_core::prelude::*;
use physics_lite::LitePhysics;

struct Patrol {
    speed: f32,
}

impl Script for Patrol {
    fn on_physics_update(&mut self, engine: &mut Engine, me: Entity, _dt: f32) -> Result<(), PhysicsError> {
        if engine.transform(me)?.position.x * self.speed.signum() > 3.0 {
            self.speed = -self.speed;
        }
        engine.collider_mut(me)?.set_linear_velocity(Vec3::X * self.speed)
    }
}

#[derive(Default)]
struct Door {
    visits: u32,
}

impl Script for Door {
    fn on_trigger_enter(&mut self, _: &mut Engine, _: Entity, event: &Event) -> Result<(), PhysicsError> {
        self.visits += 1;
        println!("step {}: the door opens", event.step);
        Ok(())
    }

    fn on_trigger_exit(&mut self, _: &mut Engine, _: Entity, event: &Event) -> Result<(), PhysicsError> {
        println!("step {}: the door closes", event.step);
        Ok(())
    }
}

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(LitePhysics::new())?;

    let frame = ColliderShape::cuboid(Vec3::new(0.5, 2.0, 1.0)).with_trigger(true);
    let door = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(frame))?;
    engine.add_script(door, Door::default())?;
    let body = Collider::new_kinematic().with_shape(ColliderShape::capsule(0.3, 1.2));
    let guard = engine.spawn(Transform::from_xyz(-3.0, 0.0, 0.0), body)?;
    engine.add_script(guard, Patrol { speed: 2.0 })?;

    for _ in 0..540 {
        engine.update(1.0 / 60.0)?;
    }
    println!("{} visits in 9 s", engine.script::<Door>(door).map_or(0, |door| door.visits));
    Ok(())
}
