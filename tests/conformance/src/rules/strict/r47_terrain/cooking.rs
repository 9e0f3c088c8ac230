//! Rule 49: cooking beforehand changes no result.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 49: shapes_cooked_on_another_thread_give_the_same_run);
}

fn shapes_cooked_on_another_thread_give_the_same_run(subject: &Subject) -> Check {
    let mut hashes = Vec::new();
    for is_cooked in [false, true] {
        let mut engine = subject.engine()?;
        let mut colliders = vec![fixed(grid(20.0, 10, |_| false))];
        colliders.extend(movable_shapes(0.5).map(dynamic));
        if is_cooked {
            let cooker = engine.physics().cooker();
            std::thread::scope(|scope| drop(scope.spawn(|| colliders.iter().for_each(|it| cooker.cook(it)))));
        }
        for (height, collider) in (0_u8..).zip(colliders) {
            engine.put(Vec3::new(0.1, 1.0, 0.0) * f32::from(height), collider)?;
        }
        engine.run(2.0)?;
        hashes.push(engine.state_hash());
    }
    ensure_eq!(hashes[0], hashes[1]);
    Ok(())
}
