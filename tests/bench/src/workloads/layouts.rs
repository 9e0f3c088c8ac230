//! Crowds laid out to trouble a tree. Lite must stay ahead of rapier in each.

use physics_core::glam::Vec3;

use super::Size;
use super::rays::shares;
use super::steps::{against_rapier, both_pipelines};
use crate::Result;
use crate::game::Game;
use crate::report::{Goal, Row};
use crate::scene::{Body, Field, Form};
use crate::timing::race;
use crate::world::{OnEngine, Rays};

/// Every mover stays in every trigger, so this crowd is a small one. Rays come from all around.
pub(super) fn one_spot(size: Size) -> Result<Vec<Row>> {
    let mut around = Field::of_size(Vec3::splat(20.0));
    let mut bodies = crowd(&mut around, size.of(500));
    for body in &mut bodies {
        body.pose.position = Vec3::splat(10.0);
        body.stride = body.stride.map(|stride| stride / 100.0);
    }
    compare(size.of(100_000), around, &bodies, false)
}

pub(super) fn line(size: Size) -> Result<Vec<Row>> {
    let count = size.of(10_000);
    let mut field = Field::of_size(Vec3::new(count as f32, 0.0, 0.0));
    let mut bodies = crowd(&mut field, count);
    for body in &mut bodies {
        body.stride = body.stride.map(|stride| Vec3::X * stride.length().copysign(stride.x));
    }
    field.size += Vec3::new(0.0, 2.0, 10.0);
    compare(size.of(100_000), field, &bodies, false)
}

/// The last solid is a floor, and the last trigger a zone, a hundred times as wide as the field.
pub(super) fn one_huge(size: Size) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(10_000));
    let mut bodies = crowd(&mut field, size.of(10_000));
    let form = Form::Cuboid { half: (field.size * 50.0).with_y(5.0) };
    for (height, is_trigger) in [(-5.0, false), (10.0, true)] {
        bodies.push(Body { form: form.clone(), pose: (Vec3::Y * height).into(), is_trigger, stride: None });
    }
    compare(size.of(100_000), field, &bodies, false)
}

/// Bodies arrive from one side to the other, with a ray after each, so lite cannot build its trees in one go.
pub(super) fn sorted(size: Size) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(10_000));
    let mut bodies = crowd(&mut field, size.of(10_000));
    bodies.sort_by(|a, b| {
        a.stride.is_none().cmp(&b.stride.is_none()).then(a.pose.position.x.total_cmp(&b.pose.position.x))
    });
    compare(size.of(100_000), field, &bodies, true)
}

fn crowd(field: &mut Field, count: usize) -> Vec<Body> {
    field.crowd(count, count.div_ceil(10), count)
}

fn compare(rays: usize, mut field: Field, bodies: &[Body], one_by_one: bool) -> Result<Vec<Row>> {
    let lines = shares(&mut field, 5, rays);
    let after_each = |world: &OnEngine| if one_by_one { world.ray(lines[0][0]).map(drop) } else { Ok(()) };
    let (lite, rapier) =
        (Game::loading(OnEngine::lite()?, &field, bodies, after_each)?, both_pipelines(&field, bodies)?);
    let [lite_ray, rapier_ray] = race(
        lines.len(),
        lines[0].len(),
        [
            ("lite", &mut |turn| lite.world.timed_rays(&lines[turn])),
            ("rapier", &mut |turn| rapier[0].world.timed_rays(&lines[turn])),
        ],
    )?;
    let (lite_step, rapier_step) = against_rapier(lite, rapier, 8, &[])?;
    Ok(vec![
        Row::new("step", lite_step, rapier_step, Goal::Faster(1.0)),
        Row::new("ray", lite_ray, rapier_ray, Goal::Faster(1.0)),
    ])
}
