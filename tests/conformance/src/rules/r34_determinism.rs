//! Rule 34: the same calls before the same steps give the same bits.

use fastrand::Rng;

use super::samples::{random_point, random_rotation};
use super::support::*;

const STEPS: u64 = 90;

pub(super) fn register(suite: &mut Suite) {
    for (name, kind) in [("kinematic", ColliderKind::Kinematic), ("dynamic", ColliderKind::Dynamic)] {
        suite.add(34, format!("a_{name}_scene_repeats_however_time_is_cut"), move |it| repeats(it, kind));
        suite.add(34, format!("a_{name}_scene_repeats_on_other_threads"), move |it| {
            repeats_on_threads(it, kind)
        });
        suite.add(16, format!("queries_leave_no_trace_in_a_{name}_scene"), move |it| {
            same_runs(&play(it, kind, &[DT], true)?, &play(it, kind, &[DT], false)?)
        });
    }
}

fn repeats(subject: &Subject, kind: ColliderKind) -> Check {
    let reference = play(subject, kind, &[DT], false)?;
    for frames in [&[DT][..], &[1.0 / 144.0], &[0.1, 0.0, 0.003, 0.04]] {
        same_runs(&play(subject, kind, frames, false)?, &reference)?;
    }
    Ok(())
}

fn repeats_on_threads(subject: &Subject, kind: ColliderKind) -> Check {
    let reference = play(subject, kind, &[DT], false)?;
    std::thread::scope(|scope| {
        let threads = [(); 3].map(|()| scope.spawn(|| play(subject, kind, &[DT], false)));
        threads.into_iter().try_for_each(|thread| {
            same_runs(&thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?, &reference)
        })
    })
}

/// What a run showed. Debug output has enough digits to tell any two `f32` apart.
struct Run {
    poses: Vec<String>,
    events: Vec<Event>,
}

fn same_runs(run: &Run, reference: &Run) -> Check {
    within("the events of the scene", reference.events.len(), 20..)?;
    equal(
        "the numbers of poses and events",
        [run.poses.len(), run.events.len()],
        [reference.poses.len(), reference.events.len()],
    )?;
    run.poses.iter().zip(&reference.poses).try_for_each(|(got, expected)| equal("a pose", got, expected))?;
    run.events.iter().zip(&reference.events).try_for_each(|(got, expected)| equal("an event", got, expected))
}

/// A crowd that is edited before each step, played in frames of these lengths in turn.
fn play(subject: &Subject, kind: ColliderKind, frames: &[f32], asks: bool) -> Check<Run> {
    let (mut rng, mut engine) = (Rng::with_seed(34), subject.engine()?);
    let mut run = Run { poses: Vec::new(), events: Vec::new() };
    engine.ground()?;
    let mut movers = (0..30).map(|_| spawn(&mut engine, kind, &mut rng)).collect::<Result<Vec<_>, _>>()?;
    for &dt in frames.iter().cycle() {
        if engine.step_count() >= STEPS {
            break;
        }
        engine.update_with(dt, |engine| {
            let step = engine.step_count();
            if step % 10 == 9 && step < STEPS {
                run.poses.extend(
                    movers.iter().map(|&it| format!("{it:?} after step {step}: {:?}", engine.transform(it))),
                );
            }
            let index = rng.usize(..movers.len());
            match rng.u8(..4) {
                0 => engine.set_position(movers[index], random_point(&mut rng, 2.0) + Vec3::Y * 3.0)?,
                1 => {
                    engine.destroy_entity(movers[index])?;
                    movers[index] = spawn(engine, kind, &mut rng)?;
                }
                _ => engine.collider_mut(movers[index])?.set_linear_velocity(random_point(&mut rng, 3.0))?,
            }
            if asks { ask(engine, engine.position(movers[index])?) } else { Ok(()) }
        })?;
        run.events.extend(engine.events().iter().filter(|event| event.step <= STEPS));
    }
    Ok(run)
}

fn spawn(engine: &mut Engine, kind: ColliderKind, rng: &mut Rng) -> Result<Entity, PhysicsError> {
    let pose = Pose::new(random_point(rng, 2.0) + Vec3::Y * 3.0, random_rotation(rng));
    let shapes = [if rng.bool() { cube() } else { ball() }, ColliderShape::sphere(0.6).with_trigger(true)];
    engine.spawn(
        pose.into(),
        Collider::new(kind).with_shapes(shapes).with_angular_velocity(random_point(rng, 2.0)),
    )
}

fn ask(engine: &Engine, point: Vec3) -> Result<(), PhysicsError> {
    let (physics, filter) = (engine.physics(), QueryFilter::default());
    physics.raycast_all(Ray::new(point + Vec3::ONE, -Vec3::ONE), 9.0, &filter)?;
    if physics.supports(Feature::ShapeQueries) {
        physics.cast_shape(&ball(), point + Vec3::Y * 5.0, Vec3::NEG_Y, 9.0, &filter)?;
        physics.penetrations(&cube(), point, &filter)?;
    }
    Ok(())
}
