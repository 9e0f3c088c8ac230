//! A player flies round a ring of coins, over steps, through a turning sensor, and looks ahead with a ray.
//!
//! Angles go through glam, whose functions are the same on every platform under `deterministic`.

use physics_core::glam::Vec2;
use physics_core::prelude::*;

const RING: f32 = 6.0;
const COIN: u64 = 1;

pub(crate) struct Arena {
    player: Entity,
    /// A hash of every event and hit.
    pub(crate) score: u64,
}

pub(crate) fn on_ring(angle: f32, height: f32) -> Transform {
    let point = Vec2::from_angle(angle) * RING;
    Transform::from_xyz(point.x, height, point.y).with_rotation(Quat::from_rotation_y(-angle))
}

/// The level direction that leads on round the ring.
pub(crate) fn heading(position: Vec3) -> Vec3 {
    let angle = Vec2::new(position.x, position.z).to_angle();
    (on_ring(angle + 0.3, position.y).position - position).normalize()
}

fn drop_coin(engine: &mut Engine, angle: f32) -> Result<(), PhysicsError> {
    let coin = ColliderShape::sphere(0.4).with_trigger(true).with_tag(COIN);
    engine.spawn(on_ring(angle, 1.0), Collider::new_static().with_shape(coin)).map(drop)
}

impl Arena {
    pub(crate) fn new(engine: &mut Engine) -> Result<Self, PhysicsError> {
        let block = |size| Collider::new_static().with_shape(ColliderShape::cuboid(size));
        engine.spawn(Transform::from_xyz(0.0, -0.5, 0.0), block(Vec3::new(40.0, 1.0, 40.0)))?;
        for place in 1..=12 {
            let angle = place as f32 * 0.5;
            drop_coin(engine, angle)?;
            engine.spawn(on_ring(angle + 0.2, 0.0), block(Vec3::new(2.0, 0.04 * place as f32, 0.8)))?;
        }
        let beam = ColliderShape::cuboid(Vec3::new(16.0, 0.2, 0.2)).with_trigger(true);
        let sensor = Collider::new_kinematic().with_shape(beam).with_angular_velocity(Vec3::Y * 1.3);
        engine.spawn(Transform::from_xyz(0.0, 1.2, 0.0), sensor)?;
        let body = Collider::new_kinematic().with_shape(ColliderShape::capsule(0.3, 0.6));
        Ok(Self { player: engine.spawn(on_ring(0.0, 1.0), body)?, score: 0 })
    }

    pub(crate) fn step(&mut self, engine: &mut Engine) -> Result<(), PhysicsError> {
        let position = engine.world_transform(self.player)?.position;
        let heading = heading(position);
        engine.collider_mut(self.player)?.set_linear_velocity(heading * 4.0)?;
        engine.step()?;

        let mut count = |value: u64| self.score = self.score.wrapping_mul(31).wrapping_add(value);
        for event in engine.events() {
            count(event.first.entity.to_bits() + event.step);
            let is_coin = event.first.tag == COIN && event.second.entity == self.player;
            if is_coin && event.kind == EventKind::TriggerEnter {
                engine.destroy_entity(event.first.entity)?;
                drop_coin(engine, event.step as f32)?;
            }
        }
        let gaze = Ray::new(position + heading, heading - Vec3::Y * 0.4);
        if let Some(hit) = engine.physics().raycast(gaze, 20.0, &QueryFilter::default())? {
            count(hit.distance.to_bits().into());
        }
        Ok(())
    }
}
