//! Rule 48: what a patch does to the field.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 48:
        a_patch_shows_at_once_and_only_on_its_shape,
        a_patched_field_hashes_as_one_that_was_made_so,
        a_restore_takes_a_patch_back,
        a_bad_patch_is_named_and_changes_nothing,
    );
}

fn a_patch_shows_at_once_and_only_on_its_shape(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    engine.put(Vec3::X * 100.0, fixed(engine.shape(ground)?.definition()))?;
    engine.run(DT)?;
    for height in [-3.0, 250.0] {
        level(&mut engine, ground, [-8, 24], 2, height)?;
        for (x, share) in [(-8.3, 1.0), (-6.0, 1.0), (-5.75, 0.75), (-5.0, 0.0), (20.0, 0.0), (92.0, 0.0)] {
            ensure_near!(some("the ground", height_at(&engine, x, 24.5)?)?, share * height, 0.01);
        }
    }
    Ok(())
}

fn a_patched_field_hashes_as_one_that_was_made_so(subject: &Subject) -> Check {
    let (mut patched, ground) = on_flat(subject)?;
    let before = patched.state_hash();
    level(&mut patched, ground, [-8, -8], 0, 2.0)?;
    ensure!(patched.state_hash() != before);

    let heights = (0..81 * 81).map(|at| if at == 32 * 81 + 32 { 2.0 } else { 0.0 }).collect();
    let mut made = subject.engine()?;
    made.put(Vec3::ZERO, fixed(ColliderShape::height_field(81, 81, heights, Vec3::new(80.0, 1.0, 80.0))?))?;
    ensure_eq!(patched.state_hash(), made.state_hash());
    level(&mut patched, ground, [-8, -8], 0, 0.0)?;
    ensure_eq!(patched.state_hash(), before);
    Ok(())
}

fn a_restore_takes_a_patch_back(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    let mut snapshots = Vec::new();
    for depth in [1.0, 2.0, 3.0] {
        level(&mut engine, ground, [0, 0], 3, -depth)?;
        snapshots.push((engine.snapshot(), depth));
        engine.run(DT)?;
    }
    for (snapshot, depth) in [0, 2, 1].map(|at| &snapshots[at]) {
        engine.restore(snapshot)?;
        ensure_near!(some("the ground", height_at(&engine, 0.3, 0.4)?)?, -depth, 0.01);
    }
    Ok(())
}

fn a_bad_patch_is_named_and_changes_nothing(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    let rock = engine.put(Vec3::Y * 9.0, fixed(ball()))?;
    let (rock, before) = (engine.collider(rock)?.shapes()[0], engine.state_hash());
    let mut shape = engine.shape_mut(ground)?;
    let refusals = [
        (shape.set_heights(80..82, 0..1, &[1.0; 2]), "80..82"),
        (shape.set_heights(0..1, 5..usize::MAX, &[1.0]), "81 by 81 samples"),
        (shape.set_heights(Range { start: 3, end: 2 }, 0..1, &[]), "3..2"),
        (shape.set_heights(0..2, 0..2, &[1.0; 3]), "3 values"),
        (shape.set_heights(4..6, 7..9, &[1.0, 1.0, f32::NAN, 1.0]), "column 4, row 8 is NaN"),
        (shape.set_heights(4..5, 7..8, &[f32::NEG_INFINITY]), "-inf"),
        (shape.set_holes(80..81, 0..1, &[true]), "80 by 80 cells"),
        (shape.set_holes(0..2, 0..1, &[true]), "1 values"),
        (engine.shape_mut(rock)?.set_heights(0..1, 0..1, &[1.0]), "sphere"),
    ];
    for (outcome, cause) in refusals {
        let message = some("an error", outcome.err())?.to_string();
        ensure!(message.contains(cause), "{message:?} does not say {cause:?}");
    }
    ensure_eq!(engine.state_hash(), before);
    Ok(())
}
