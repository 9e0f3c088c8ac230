//! Shape queries into 10,000 solids, along the lines that rays take.

use std::hint::black_box;

use physics_core::glam::{Quat, Vec3};
use physics_core::{Pose, QueryFilter};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{self as rapier, PhysicsWorld};

use super::Size;
use super::rays::shares;
use crate::Result;
use crate::report::{Goal, Row};
use crate::scene::{Field, Form, Line, REACH};
use crate::timing::race;
use crate::world::{BareRapier, OnEngine, Pipeline, World, our_shape, rapier_shape, timed_hits};

pub(super) fn spheres(size: Size) -> Result<Vec<Row>> {
    casts(size, &Form::Sphere { radius: 0.5 })
}

pub(super) fn capsules(size: Size) -> Result<Vec<Row>> {
    casts(size, &Form::Capsule { radius: 0.4, half_segment: 0.5 })
}

fn casts(size: Size, form: &Form) -> Result<Vec<Row>> {
    let (ours, theirs) = (our_shape(form)?, rapier_shape(form)?);
    let options = ShapeCastOptions::with_max_time_of_impact(REACH);
    compare(
        size,
        ("cast", 2.0),
        |line| line,
        |lite, (origin, direction)| {
            let hit =
                lite.0.physics().cast_shape(&ours, origin, direction, REACH, &QueryFilter::default())?;
            Ok(usize::from(black_box(hit).is_some()))
        },
        |world, (origin, direction)| {
            let start = rapier::Pose::from_translation(origin);
            let hit = world.cast_shape(&start, direction, &*theirs, options, rapier::QueryFilter::default());
            usize::from(black_box(hit).is_some())
        },
    )
}

/// A box of 4 by 2 by 6 metres, turned along each line.
pub(super) fn boxes(size: Size) -> Result<Vec<Row>> {
    let form = Form::Cuboid { half: Vec3::new(2.0, 1.0, 3.0) };
    let (ours, theirs, mut found) = (our_shape(&form)?, rapier_shape(&form)?, Vec::new());
    compare(
        size,
        ("overlap", 3.0),
        |(origin, direction)| Pose::new(origin, Quat::from_rotation_arc(Vec3::Z, direction)),
        |lite, pose| {
            lite.0.physics().overlap_shape_into(&ours, pose, &QueryFilter::default(), &mut found)?;
            Ok(found.len())
        },
        |world, pose| {
            let pose = rapier::Pose::from_parts(pose.position, pose.rotation);
            world.intersect_shape(pose, &*theirs, rapier::QueryFilter::default()).count()
        },
    )
}

/// `prepare` makes a query's arguments from a line, before the clock starts.
fn compare<Q: Copy>(
    size: Size,
    (per, speedup): (&'static str, f64),
    prepare: impl Fn(Line) -> Q,
    mut ours: impl FnMut(&OnEngine, Q) -> Result<usize>,
    theirs: impl Fn(&PhysicsWorld, Q) -> usize,
) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(10_000));
    let (bodies, lines) = (field.crowd(0, 0, size.of(10_000)), shares(&mut field, 5, size.of(100_000)));
    let lines: Vec<Vec<Q>> =
        lines.iter().map(|share| share.iter().copied().map(&prepare).collect()).collect();
    let (lite, rapier) = (OnEngine::lite()?.with(&bodies)?, BareRapier::new(Pipeline::Step).with(&bodies)?);
    let [lite, rapier] = race(
        lines.len(),
        lines[0].len(),
        [
            ("lite", &mut |turn| timed_hits(&lines[turn], |line| ours(&lite, line))),
            ("rapier", &mut |turn| timed_hits(&lines[turn], |line| Ok(theirs(&rapier.world, line)))),
        ],
    )?;
    Ok(vec![Row::new(per, lite, rapier, Goal::Faster(speedup))])
}
