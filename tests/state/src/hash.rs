//! The state hash.

use crate::scenes::{everything, named};
use crate::support::*;

#[test]
fn every_kind_of_edit_changes_it() -> TestResult {
    type Edit = fn(&mut Engine, Entity) -> TestResult;
    let edits: [(&str, Edit); 12] = [
        ("crate", |engine, it| engine.set_position(it, Vec3::new(0.0, 0.5_f32.next_up(), 0.0))),
        ("crate", |engine, it| engine.set_user_data(it, 1)),
        ("crate", |engine, it| engine.collider_mut(it)?.apply_force(Vec3::X)),
        ("crate", |engine, it| engine.shape_mut(engine.collider(it)?.shapes()[0])?.set_tag(1)),
        ("crate", |engine, _| {
            engine.create_entity(Transform::IDENTITY).and_then(|new| engine.destroy_entity(new))
        }),
        ("lift", |engine, it| engine.collider_mut(it)?.move_to(Vec3::ONE, Quat::IDENTITY)),
        ("sleeper", |engine, it| engine.collider_mut(it)?.set_sleeping(false)),
        ("held", |engine, it| engine.drag(it, Vec3::ONE)),
        ("car", |engine, it| engine.vehicle_mut(it)?.set_brake(0.5)),
        ("cloth", |engine, it| engine.soft_body_mut(it)?.apply_impulse(Vec3::X)),
        ("doll", |engine, it| engine.ragdoll_mut(it)?.set_mode(physics_core::RagdollMode::Animated)),
        ("ramp", |engine, it| {
            let other = ColliderShape::triangle_mesh(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]])?;
            engine.shape_mut(engine.collider(it)?.shapes()[0])?.set_geometry(other.geometry)
        }),
    ];
    let mut engine = everything()?;
    let (start, hash) = (engine.snapshot(), engine.state_hash());
    for (position, (name, edit)) in edits.into_iter().enumerate() {
        let entity = named(&engine, name);
        edit(&mut engine, entity)?;
        assert_ne!(engine.state_hash(), hash, "edit {position}");
        engine.restore(&start)?;
        assert_eq!(engine.state_hash(), hash);
    }
    Ok(())
}

#[test]
fn leftover_time_does_not_count() -> TestResult {
    let mut engine = everything()?;
    let hash = engine.state_hash();
    engine.update(0.001)?;
    assert_eq!(engine.state_hash(), hash);
    Ok(())
}
