//! Calls on entities, colliders, shapes, settings and queries.

use physics_core::prelude::*;
use physics_core::{Explosion, TriggerMode, Velocity};

use super::definitions as make;
use super::{Call, Dice, Gremlin};
use crate::support::TestResult;

/// A call on a random collider, or on one that is ordinarily dynamic.
macro_rules! on {
    ($which:ident.$method:ident($dice:ident => $($argument:expr),*)) => {
        (stringify!($method), |engine, $dice| {
            let entity = $dice.$which(engine);
            engine.collider_mut(entity)?.$method($($argument),*).map(drop)
        })
    };
}

macro_rules! on_shape {
    ($method:ident($dice:ident => $argument:expr)) => {
        (concat!("shape.", stringify!($method)), |engine, $dice| {
            engine.shape_mut($dice.shape(engine))?.$method($argument)
        })
    };
}

const SPAWN: Call = ("spawn", |engine, dice| {
    let entity = engine.spawn(dice.transform(), make::collider(dice)?)?;
    super::trace(format_args!("  {entity:?} at {:?}", engine.transform(entity)));
    Ok(())
});

pub(super) const CALLS: &[Call] = &[
    SPAWN,
    SPAWN,
    SPAWN,
    SPAWN,
    SPAWN,
    SPAWN,
    SPAWN,
    SPAWN,
    SPAWN,
    SPAWN,
    ("create_entity", |engine, dice| engine.create_entity(dice.transform()).map(drop)),
    ("destroy_entity", |engine, dice| engine.destroy_entity(dice.entity(engine))),
    ("set_enabled", |engine, dice| engine.set_enabled(dice.entity(engine), dice.rng.bool())),
    ("set_parent", |engine, dice| {
        engine.set_parent(dice.entity(engine), dice.rng.bool().then(|| dice.entity(engine)))
    }),
    ("set_parent_in_place", |engine, dice| {
        engine.set_parent_in_place(dice.entity(engine), Some(dice.entity(engine)))
    }),
    ("set_transform", |engine, dice| engine.set_transform(dice.entity(engine), dice.transform())),
    ("set_position", |engine, dice| engine.set_position(dice.entity(engine), dice.point())),
    ("set_rotation", |engine, dice| engine.set_rotation(dice.entity(engine), dice.rotation())),
    ("set_scale", |engine, dice| {
        engine.set_scale(dice.entity(engine), dice.size() * dice.pick(&[1.0, -1.0]))
    }),
    ("set_world_pose", |engine, dice| engine.set_world_pose(dice.entity(engine), dice.pose())),
    ("set_positions", |engine, dice| {
        let (entities, positions) = entries(engine, dice, Dice::point);
        engine.set_positions(&entities, &positions)
    }),
    ("set_world_poses", |engine, dice| {
        let (entities, poses) = entries(engine, dice, Dice::pose);
        engine.set_world_poses(&entities, &poses)
    }),
    ("set_transforms", |engine, dice| {
        let (entities, transforms) = entries(engine, dice, Dice::transform);
        engine.set_transforms(&entities, &transforms)
    }),
    ("reading poses", |engine, dice| {
        let (entities, mut poses) = entries(engine, dice, Dice::pose);
        engine.world_poses_into(&entities, &mut poses)?;
        engine.interpolated_poses_into(&entities, &mut poses)
    }),
    ("set_user_data", |engine, dice| engine.set_user_data(dice.entity(engine), dice.rng.u64(..))),
    ("set_name", |engine, dice| engine.set_name(dice.entity(engine), dice.pick(&["", "\0\u{1b}", "é"]))),
    ("add_collider", |engine, dice| {
        engine.add_collider(
            dice.entity_that(engine, |engine, it| !engine.has_collider(it)),
            make::collider(dice)?,
        )
    }),
    ("remove_collider", |engine, dice| engine.remove_collider(dice.entity(engine)).map(drop)),
    ("add_script", |engine, dice| {
        engine.add_script(dice.entity(engine), Gremlin(Dice::new(dice.rng.u64(..))))
    }),
    on!(entity.set_kind(dice => make::kind(dice))),
    on!(entity.add_shape(dice => make::shape(dice)?)),
    on!(entity.set_continuous(dice => dice.rng.bool())),
    on!(entity.set_velocity(dice => Velocity::new(dice.vector(9.0), dice.vector(9.0)))),
    on!(entity.move_to(dice => dice.point(), dice.rotation())),
    on!(entity.set_mass(dice => dice.number(0.1, 100.0))),
    on!(entity.set_mass_overrides(dice => make::mass(dice))),
    on!(entity.set_settings(dice => make::settings(dice))),
    on!(body.set_sleeping(dice => dice.rng.bool())),
    on!(body.apply_force_at_point(dice => dice.vector(1e3), dice.point())),
    on!(body.apply_torque(dice => dice.vector(1e3))),
    on!(body.apply_impulse_at_point(dice => dice.vector(100.0), dice.point())),
    on!(body.apply_torque_impulse(dice => dice.vector(100.0))),
    on!(body.set_constant_force(dice => dice.vector(100.0))),
    on!(body.set_constant_torque(dice => dice.vector(100.0))),
    on!(entity.set_collision_events(dice => dice.rng.bool())),
    ("remove_shape", |engine, dice| {
        let shape = dice.shape(engine);
        let owner = if dice.is_wild() { dice.entity(engine) } else { engine.shape(shape)?.entity() };
        engine.collider_mut(owner)?.remove_shape(shape).map(drop)
    }),
    on_shape!(set_geometry(dice => make::geometry(dice)?.geometry)),
    on_shape!(set_position(dice => dice.vector(1.0))),
    on_shape!(set_rotation(dice => dice.rotation())),
    on_shape!(set_trigger(dice => dice.rng.bool())),
    on_shape!(set_filter(dice => make::filter(dice))),
    on_shape!(set_material(dice => make::material(dice))),
    on_shape!(set_density(dice => dice.number(0.0, 2000.0))),
    on_shape!(set_one_way(dice => dice.rng.bool().then(|| dice.vector(0.5) + Vec3::Y))),
    ("shape.set_surface_velocity", |engine, dice| {
        engine.shape_mut(dice.shape(engine))?.set_surface_velocity(dice.vector(3.0), dice.vector(3.0))
    }),
    ("shape.set_material_table", |engine, dice| {
        let (field, ..) = make::patch(engine, dice);
        let table = make::material_table(&*engine.shape(field)?, dice);
        engine.shape_mut(field)?.set_material_table(dice.rng.bool().then_some(table))
    }),
    ("surface_at", |engine, dice| {
        let triangle = dice.rng.bool().then(|| physics_core::TriangleId(dice.count(9)));
        engine.physics().surface_at(dice.shape(engine), triangle, dice.point()).map(drop)
    }),
    ("drop_through", |engine, dice| engine.drop_through(dice.entity(engine)).map(drop)),
    ("shape.set_heights", |engine, dice| {
        let (field, [columns, rows], count) = make::patch(engine, dice);
        let heights: Vec<f32> = (0..count).map(|_| dice.number(-1.0, 3.0)).collect();
        engine.shape_mut(field)?.set_heights(columns, rows, &heights)
    }),
    ("spawn voxels", |engine, dice| {
        let size = [(); 3].map(|()| dice.count(10));
        let voxels = physics_core::Voxels::from_fn(size, |_| dice.rng.bool())?;
        let shape = ColliderShape::voxels(voxels, 0.2 * dice.size())?;
        engine.spawn(dice.transform(), Collider::new(make::kind(dice)).with_shape(shape)).map(drop)
    }),
    ("shape.set_voxels", |engine, dice| {
        let is_grid = |&shape: &ShapeId| engine.shape(shape).is_ok_and(|it| it.as_voxels().is_some());
        let shapes: Vec<_> = (0..12).map(|_| dice.shape(engine)).collect();
        let grid = shapes.iter().copied().find(is_grid).unwrap_or(shapes[0]);
        let (cell, is_solid) = ([(); 3].map(|()| dice.count(4)), dice.rng.bool());
        if dice.rng.bool() {
            return engine.shape_mut(grid)?.set_voxels([([0; 3], is_solid), (cell, !is_solid)]);
        }
        engine.shape_mut(grid)?.fill_voxels(cell.map(|end| dice.rng.u32(..2)..end), is_solid)
    }),
    ("shape.set_holes", |engine, dice| {
        let (field, [columns, rows], count) = make::patch(engine, dice);
        let holes: Vec<bool> = (0..count).map(|_| dice.rng.bool()).collect();
        if dice.rng.bool() {
            return engine.shape_mut(field)?.set_holes(columns, rows, &holes);
        }
        let holed = engine.shape(field)?.definition().with_holes(columns, rows, &holes)?;
        engine.shape_mut(field)?.set_geometry(holed.geometry)
    }),
    ("cook", |engine, dice| {
        engine.physics().cooker().cook(&make::collider(dice)?);
        engine.physics().cooker().cook_shape(&make::shape(dice)?);
        Ok(())
    }),
    ("set_gravity", |engine, dice| engine.physics_mut().set_gravity(dice.vector(3.0) - Vec3::Y * 9.0)),
    ("set_substeps", |engine, dice| engine.physics_mut().set_substeps(dice.count(5))),
    ("set_solver_iterations", |engine, dice| engine.physics_mut().set_solver_iterations(dice.count(2))),
    ("set_step_length", |engine, dice| engine.set_step_length(dice.number(0.01, 0.03))),
    ("set_interpolation_factor", |engine, dice| engine.set_interpolation_factor(dice.number(0.0, 1.0))),
    ("transformed", |engine, dice| {
        let shape = make::shape(dice)?.transformed(dice.transform())?;
        engine.spawn(dice.transform(), Collider::new(make::kind(dice)).with_shapes(shape)).map(drop)
    }),
    ("set_max_steps", |engine, dice| engine.set_max_steps(dice.count(4))),
    ("set_layers_meet", |engine, dice| {
        engine.physics_mut().set_layers_meet(dice.rng.u32(..4), dice.rng.u32(..), dice.rng.u8(..4) > 0);
        Ok(())
    }),
    ("set_pair_ignored", |engine, dice| {
        let (a, b) = (dice.entity(engine), dice.entity(engine));
        engine.physics_mut().set_pair_ignored(a, b, dice.rng.bool())
    }),
    ("apply_explosion", |engine, dice| {
        let explosion = Explosion::new(dice.point(), dice.number(1.0, 9.0), dice.number(-1e3, 1e3));
        engine
            .physics_mut()
            .apply_explosion(
                &explosion.with_max_speed(dice.number(1.0, 50.0)).with_line_of_sight(dice.rng.u32(..2)),
            )
            .map(drop)
    }),
    ("rays", rays),
    ("shape queries", shape_queries),
    ("shape queries", shape_queries),
    ("batches of queries", batches),
    ("point queries", point_queries),
    ("contact_points", |engine, dice| {
        let touching = engine
            .collider(dice.body(engine))?
            .contacts()
            .into_iter()
            .map(|it| (it.own.shape, it.other.shape));
        let mut pairs = touching.chain([(dice.shape(engine), dice.shape(engine))]);
        pairs.try_for_each(|(a, b)| engine.physics().contact_points(a, b).map(drop))
    }),
];

/// A few entities, and ordinarily a value for each.
fn entries<T>(engine: &Engine, dice: &mut Dice, value: fn(&mut Dice) -> T) -> (Vec<Entity>, Vec<T>) {
    let entities: Vec<_> = (0..dice.rng.usize(..5)).map(|_| dice.entity(engine)).collect();
    let values = (0..entities.len() + usize::from(dice.is_wild())).map(|_| value(dice)).collect();
    (entities, values)
}

fn query_filter(engine: &Engine, dice: &mut Dice) -> QueryFilter {
    let filter = QueryFilter::default()
        .with_triggers(TriggerMode::Include)
        .skipping_with_descendants(dice.entity(engine));
    let filter = if dice.rng.u8(..3) == 0 { filter.ignoring_start_touches() } else { filter };
    let filter = if dice.rng.u8(..3) == 0 { filter.ignoring_back_faces() } else { filter };
    use physics_core::OneWayMode::*;
    filter.with_one_way(dice.pick(&[Solid, Solid, Skip, Directional]))
}

#[track_caller]
fn assert_sound(hits: impl IntoIterator<Item = Hit>, reach: f32) {
    for hit in hits {
        assert!(
            (0.0..=reach).contains(&hit.distance) && hit.normal.is_normalized(),
            "{hit:?} within {reach}"
        );
    }
}

fn rays(engine: &mut Engine, dice: &mut Dice) -> TestResult {
    let (physics, filter, ray, reach) =
        (engine.physics(), query_filter(engine, dice), dice.ray(), dice.number(0.0, 9.0));
    assert_sound(physics.raycast(ray, reach, &filter)?, reach);
    assert_sound(physics.raycast_all(ray, reach, &filter)?, reach);
    physics.raycast_any(ray, reach, &filter)?;
    assert_sound(physics.raycast_batch(&[ray, dice.ray()], reach, &filter)?.into_iter().flatten(), reach);
    assert_sound(physics.raycast_between(dice.point(), dice.point(), &filter)?, f32::MAX);
    assert_sound(physics.raycast_entity(dice.entity(engine), dice.pose(), ray, reach, &filter)?, reach);
    Ok(())
}

fn shape_queries(engine: &mut Engine, dice: &mut Dice) -> TestResult {
    let (physics, filter, shape, pose) =
        (engine.physics(), query_filter(engine, dice), make::shape(dice)?, dice.pose());
    let (direction, reach) = (dice.vector(1.0), dice.number(0.0, 9.0));
    super::trace(format_args!("  {shape:?} at {pose:?} along {direction} for {reach}"));
    physics.overlap_shape(&shape, pose, &filter)?;
    for found in physics.penetrations(&shape, pose, &filter)? {
        assert!(found.depth >= 0.0 && found.direction.is_normalized(), "{found:?}");
    }
    assert_sound(physics.cast_shape(&shape, pose, direction, reach, &filter)?, reach);
    assert_sound(physics.cast_shape_all(&shape, pose, direction, reach, &filter)?, reach);
    physics.cast_shape_any(&shape, pose, direction, reach, &filter).map(drop)
}

/// Enough queries to be sorted and to share a search: a few, each many times over.
fn batches(engine: &mut Engine, dice: &mut Dice) -> TestResult {
    let (physics, filter, shape, reach) =
        (engine.physics(), query_filter(engine, dice), make::shape(dice)?, dice.number(0.0, 9.0));
    let few = [(); 2].map(|()| (dice.pose(), dice.vector(1.0)));
    let casts: Vec<_> = (0..dice.rng.usize(..50)).map(|_| dice.pick(&few)).collect();
    let rays: Vec<_> = casts.iter().map(|&(pose, direction)| Ray::new(pose.position, direction)).collect();
    for (hit, &ray) in physics.raycast_batch(&rays, reach, &filter)?.into_iter().zip(&rays) {
        assert_eq!(hit, physics.raycast(ray, reach, &filter)?);
    }
    let poses: Vec<_> = casts.iter().map(|cast| cast.0).collect();
    for (shapes, &pose) in physics.overlap_shape_batch(&shape, &poses, &filter)?.iter().zip(&poses).take(4) {
        assert_eq!(shapes, physics.overlap_shape(&shape, pose, &filter)?);
    }
    for (hit, cast) in
        physics.cast_shape_batch(&shape, &casts, reach, &filter)?.into_iter().zip(casts).take(4)
    {
        assert_eq!(hit, physics.cast_shape(&shape, cast.0, cast.1, reach, &filter)?);
    }
    Ok(())
}

fn point_queries(engine: &mut Engine, dice: &mut Dice) -> TestResult {
    let (physics, filter, point, reach) =
        (engine.physics(), query_filter(engine, dice), dice.point(), dice.number(0.0, 9.0));
    assert_sound(physics.closest_point(point, reach, &filter)?, reach);
    physics.overlap_point(point, &filter).map(drop)
}
