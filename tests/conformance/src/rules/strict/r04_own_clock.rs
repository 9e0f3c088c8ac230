//! Rule 4: interpolation for a game that keeps the time itself.

use crate::rules::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 4: a_game_with_its_own_clock_sets_the_blend,);
}

fn a_game_with_its_own_clock_sets_the_blend(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mover = engine.spawn(Transform::IDENTITY, kinematic(ball()).with_linear_velocity(Vec3::X / DT))?;
    (0..3).try_for_each(|_| engine.step())?;
    let hash = engine.state_hash();
    for factor in [1.0, 0.0, 0.3, 0.75] {
        engine.set_interpolation_factor(factor)?;
        near(
            format_args!("x at {factor}"),
            engine.interpolated_transform(mover)?.position.x,
            2.0 + factor,
            1e-4,
        )?;
    }
    for factor in [-0.1, 1.1, f32::NAN] {
        holds(format_args!("{factor} is refused"), engine.set_interpolation_factor(factor).is_err())?;
    }
    equal("the state's hash", engine.state_hash(), hash)?;
    equal("the steps of a frame that completes the leftover", engine.update(0.3 * DT)?.steps, 1)
}
