//! The time and the memory that it takes to have a world.

use super::Size;
use crate::report::{Goal, Row};
use crate::scene::{Body, Field, Line};
use crate::timing::{Counts, Lap, Sample, race, timed};
use crate::world::{BareRapier, OnEngine, Pipeline, Rays, World};
use crate::{Result, heap};

/// From nothing to the answers of the first rays. Rapier answers only after a step; lite needs none.
pub(super) fn load(size: Size) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(100_000));
    let (bodies, lines) = (field.crowd(0, 0, size.of(100_000)), field.lines(10));
    let [lite, step, detect] = race(
        5,
        1,
        [
            ("lite", &mut |_| timed_load(OnEngine::lite()?, &bodies, false, &lines)),
            ("rapier step", &mut |_| timed_load(BareRapier::new(Pipeline::Step), &bodies, true, &lines)),
            ("rapier detect", &mut |_| timed_load(BareRapier::new(Pipeline::Detect), &bodies, true, &lines)),
        ],
    )?;
    Ok(vec![Row::new("load", lite, step.or_faster(detect), Goal::Faster(1.0))])
}

fn timed_load(mut world: impl World, bodies: &[Body], must_step: bool, lines: &[Line]) -> Lap {
    timed(|| {
        bodies.iter().try_for_each(|body| world.add(body).map(drop))?;
        if must_step {
            world.step()?;
        }
        Ok(Rays::timed_rays(&world, lines)?.1)
    })
}

/// The heap that a world holds after some steps of a crowd.
pub(super) fn memory(movers: usize, solids: usize) -> Result<Vec<Row>> {
    let bodies = Field::for_solids(solids).crowd(movers, movers / 10, solids);
    let lite = bytes_per_body("lite", OnEngine::lite()?, &bodies)?;
    let rapier = bytes_per_body("rapier detect", BareRapier::new(Pipeline::Detect), &bodies)?;
    Ok(vec![Row::new("entity", lite, rapier, Goal::Bytes(500.0))])
}

fn bytes_per_body(name: &'static str, mut world: impl World, bodies: &[Body]) -> Result<Sample> {
    let (events, bytes) = heap::bytes_kept(|| -> Result<usize> {
        let handles = bodies.iter().map(|body| world.add(body)).collect::<Result<Vec<_>>>()?;
        let mut events = world.step()?;
        for step in 1..20 {
            for (body, &handle) in bodies.iter().zip(&handles) {
                if let Some(stride) = body.stride {
                    world.place(handle, body.pose.position + stride * step as f32)?;
                }
            }
            events += world.step()?;
        }
        Ok(events)
    });
    let counts = Counts { bodies: bodies.len(), ..Counts::events(events?) };
    Ok(Sample { name, value: bytes as f64 / bodies.len() as f64, counts })
}
