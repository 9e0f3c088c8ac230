//! Rollback netcode in a level of 50,000 props. A client guesses the other player's input, learns the truth ten steps
//! late, rolls back, and ends with the same bits as the server. The still level adds nothing to a frame.

use std::collections::VecDeque;

use physics_core::prelude::*;
use physics_rapier::RapierPhysics;

const DELAY: usize = 10;
const PROPS: usize = 50_000;

/// What the other player really pressed in each step.
fn true_input(step: usize) -> f32 {
    if step % 50 < 30 { 1.0 } else { -0.5 }
}

fn new_match() -> Result<(Engine, Entity), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let pillar = Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(1.0, 3.0, 1.0)));
    for index in 0..PROPS {
        let [x, z] = [index % 250, index / 250].map(|place| 6.0 * place as f32);
        engine.spawn(Transform::from_xyz(x - 750.0, 1.5, z - 597.0), pillar.clone())?;
    }
    for level in 0..4 {
        let block = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE)).with_mass(1.0);
        engine.spawn(Transform::from_xyz(3.0, 0.5 + level as f32, 0.0), block)?;
    }
    let ball = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.5)).with_mass(5.0);
    let ball = engine.spawn(Transform::from_xyz(0.0, 0.5, 0.1), ball)?;
    Ok((engine, ball))
}

fn play(engine: &mut Engine, ball: Entity, input: f32) -> Result<(), PhysicsError> {
    engine.collider_mut(ball)?.apply_force(Vec3::X * 60.0 * input)?;
    engine.step()
}

fn main() -> Result<(), PhysicsError> {
    let ((mut server, ball), (mut client, _)) = (new_match()?, new_match()?);
    // For each step that is not confirmed yet: the state before it, and the input that was guessed.
    let mut history = VecDeque::new();
    let (mut guess, mut rollbacks) = (0.0, 0);
    // The first hash or snapshot reads the whole level, so it belongs to loading.
    assert_eq!(client.state_hash(), server.state_hash());

    for step in 0..180 {
        while history.len() < DELAY {
            history.push_back((client.snapshot(), guess));
            play(&mut client, ball, guess)?;
        }
        let input = true_input(step);
        play(&mut server, ball, input)?;

        let (before, guessed) = history.pop_front().expect("it has just been filled");
        if guessed != input {
            // The loop above then plays the steps since again, with the better guess.
            client.restore(&before)?;
            play(&mut client, ball, input)?;
            history.clear();
            (guess, rollbacks) = (input, rollbacks + 1);
        }
        let confirmed = history.front().map_or_else(|| client.state_hash(), |(after, _)| after.state_hash());
        assert_eq!(confirmed, server.state_hash(), "out of sync at step {step}");
    }
    println!("in sync after {rollbacks} rollbacks: {:016x}", server.state_hash());
    Ok(())
}
