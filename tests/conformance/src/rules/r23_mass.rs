//! Rule 23: mass, centre of mass and inertia.

use std::f32::consts::PI;

use physics_core::MassOverrides;
use physics_core::design::exhaustive::KindView;

use super::samples::*;
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    let is_weighable = |kind| !matches!(kind, ShapeKind::Plane | ShapeKind::HeightField);
    add_per_kind(suite, 23, "density_gives_the_mass_of_a", is_weighable, weighs);
    add_per_kind(
        suite,
        23,
        "a_body_cannot_have_a_solid",
        |kind| matches!(kind, ShapeKind::Plane | ShapeKind::HeightField),
        is_refused,
    );
    add_cases!(suite, 23:
        a_given_mass_scales_the_inertia,
        centre_and_inertia_can_be_overridden,
        mass_is_right_straight_after_every_edit,
        a_body_without_a_solid_shape_weighs_one_kilogram,
        the_simulation_uses_an_edited_mass,
        a_body_turns_about_its_centre_of_mass,
        a_mesh_weighs_what_it_encloses_or_its_hull,
    );
}

/// Checks what the body says that it weighs, and how a step of the simulation answers a force and a torque.
#[track_caller]
fn expect(what: &str, engine: &mut Engine, body: Entity, mass: f32, inertia_y: f32) -> Check {
    let mut view = engine.collider_mut(body)?;
    near(format_args!("the mass {what}"), view.mass(), mass, 1e-4 * mass)?;
    view.set_velocity(physics_core::Velocity::ZERO)?;
    view.apply_force(Vec3::Y * mass / DT)?;
    view.apply_torque(Vec3::Y * inertia_y / DT)?;
    engine.step()?;
    near(format_args!("the velocity from a force {what}"), engine.velocity(body)?, Vec3::Y, 2e-3)?;
    near(
        format_args!("the spin from a torque {what}"),
        engine.collider(body)?.angular_velocity(),
        Vec3::Y,
        2e-3,
    )
}

fn weightless(shapes: impl IntoIterator<Item = ColliderShape>) -> Collider {
    Collider::new_dynamic().with_shapes(shapes).with_gravity_scale(0.0).with_damping(0.0, 0.0)
}

fn weighs(subject: &Subject, kind: ShapeKind) -> Check {
    let (volume, gyration) = match kind.view() {
        KindView::Sphere => (PI / 6.0, 0.4 * 0.25),
        // The tube holds 3/5 of the volume, and the caps the rest.
        KindView::Capsule => (PI * 0.0625 * (0.5 + 1.0 / 3.0), 0.0625 * (0.6 * 0.5 + 0.4 * 0.4)),
        KindView::Cylinder => (PI * 0.16, 0.5 * 0.16),
        KindView::Cone => (PI * 0.25 / 3.0, 0.3 * 0.25),
        KindView::Cuboid
        | KindView::Plane
        | KindView::ConvexHull
        | KindView::TriangleMesh
        | KindView::HeightField
        | KindView::Voxels => (1.0, 1.0 / 6.0),
    };
    let mut engine = subject.engine()?;
    let body = engine.spawn(Transform::IDENTITY, weightless([sample(kind)?]))?;
    let center = if kind == ShapeKind::Cone { Vec3::Y * -0.25 } else { Vec3::ZERO };
    near("the centre of mass", engine.collider(body)?.center_of_mass(), center, 1e-5)?;
    expect("at the default density", &mut engine, body, 1000.0 * volume, 1000.0 * volume * gyration)?;
    engine.set_scale(body, Vec3::new(-2.0, 2.0, 2.0))?;
    expect("at twice the size, mirrored", &mut engine, body, 8000.0 * volume, 32000.0 * volume * gyration)
}

fn is_refused(subject: &Subject, kind: ShapeKind) -> Check {
    let (mut engine, solid) = (subject.engine()?, sample(kind)?);
    let body = engine.spawn(Transform::IDENTITY, dynamic(solid.clone().with_trigger(true)))?;
    let (platform, shape) =
        (engine.spawn(Transform::IDENTITY, kinematic(solid.clone()))?, engine.first_shape(body)?);
    let second = engine.collider_mut(body)?.add_shape(ball())?;
    let outcomes = [
        engine.spawn(Transform::IDENTITY, dynamic(solid.clone())).map(drop),
        engine.collider_mut(body)?.add_shape(solid.clone()).map(drop),
        engine.shape_mut(shape)?.set_trigger(false),
        engine.shape_mut(second)?.set_geometry(solid.geometry),
        engine.collider_mut(platform)?.set_kind(ColliderKind::Dynamic),
    ];
    for outcome in outcomes {
        let names_it = outcome.as_ref().is_err_and(|error| error.to_string().contains(&kind.to_string()));
        holds(format_args!("{outcome:?} is an error that names the {kind}"), names_it)?;
    }
    Ok(engine.step()?)
}

fn a_given_mass_scales_the_inertia(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn(Transform::IDENTITY, weightless([cube()]).with_mass(6.0))?;
    expect("as given", &mut engine, body, 6.0, 1.0)?;
    engine.collider_mut(body)?.set_mass(12.0)?;
    expect("as set later", &mut engine, body, 12.0, 2.0)?;
    engine.set_scale(body, Vec3::splat(3.0))?;
    expect("after scaling", &mut engine, body, 12.0, 18.0)?;
    engine.collider_mut(body)?.set_mass_overrides(MassOverrides::default())?;
    expect("once it comes from the shape again", &mut engine, body, 27_000.0, 40_500.0)
}

fn centre_and_inertia_can_be_overridden(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    // A quarter turn about Z puts the first moment on Y.
    let turned = weightless([cube()]).with_inertia(Vec3::new(7.0, 2.0, 3.0), Quat::from_rotation_z(PI / 2.0));
    let body = engine.spawn(at(0.0, 0.0, 1.0), turned.with_center_of_mass(Vec3::X * 0.25))?;
    near("the centre of mass", engine.collider(body)?.center_of_mass(), Vec3::new(0.25, 0.0, 1.0), 1e-6)?;
    expect("with both overridden", &mut engine, body, 1000.0, 7.0)
}

fn mass_is_right_straight_after_every_edit(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine
        .spawn(Transform::IDENTITY, weightless([cube().with_density(6.0), ball().with_trigger(true)]))?;
    let first = engine.first_shape(body)?;
    expect("beside a trigger", &mut engine, body, 6.0, 1.0)?;
    let second = engine.collider_mut(body)?.add_shape(cube().with_density(12.0))?;
    expect("after adding a shape", &mut engine, body, 18.0, 3.0)?;
    engine.shape_mut(second)?.set_position(Vec3::X * 3.0)?;
    near("the centre", engine.collider(body)?.mass_properties().center, Vec3::X * 2.0, 1e-5)?;
    expect("after moving it", &mut engine, body, 18.0, 3.0 + 6.0 * 4.0 + 12.0)?;
    engine.shape_mut(second)?.set_trigger(true)?;
    expect("after making it a trigger", &mut engine, body, 6.0, 1.0)?;
    engine.shape_mut(second)?.set_trigger(false)?;
    engine.collider_mut(body)?.remove_shape(second)?;
    expect("after removing it", &mut engine, body, 6.0, 1.0)?;
    engine.shape_mut(first)?.set_density(12.0)?;
    expect("after a new density", &mut engine, body, 12.0, 2.0)?;
    engine.shape_mut(first)?.set_geometry(ColliderShape::cuboid(Vec3::new(2.0, 1.0, 1.0)).geometry)?;
    expect("after a resize", &mut engine, body, 24.0, 10.0)?;
    engine.shape_mut(first)?.set_rotation(Quat::from_rotation_z(PI / 2.0))?;
    expect("after turning the shape", &mut engine, body, 24.0, 4.0)?;
    let parent = engine.create_entity(Transform::IDENTITY.with_scale(Vec3::new(1.0, 3.0, 1.0)))?;
    engine.set_rotation(body, Quat::IDENTITY)?;
    engine.set_parent(body, Some(parent))?;
    expect("under a scaled parent", &mut engine, body, 72.0, 12.0)?;
    engine.set_enabled(body, false)?;
    engine.collider_mut(body)?.set_kind(ColliderKind::Kinematic)?;
    engine.set_scale(parent, Vec3::splat(0.5))?;
    engine.collider_mut(body)?.set_kind(ColliderKind::Dynamic)?;
    engine.set_enabled(body, true)?;
    expect("after a rescale while off and kinematic", &mut engine, body, 3.0, 0.125)
}

fn a_body_without_a_solid_shape_weighs_one_kilogram(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let bare = engine.spawn(Transform::IDENTITY, Collider::new_dynamic())?;
    let ghost = engine.spawn(Transform::IDENTITY, dynamic(cube().with_trigger(true)))?;
    let flattened = engine.spawn(Transform::IDENTITY.with_scale(Vec3::ZERO), dynamic(cube()))?;
    for body in [bare, ghost, flattened] {
        equal("the mass", engine.collider(body)?.mass(), 1.0)?;
        engine.collider_mut(body)?.apply_force(Vec3::X / DT)?;
        engine.collider_mut(body)?.set_linear_velocity(Vec3::ZERO)?;
        engine.step()?;
        near(
            "the velocity from a force and gravity",
            engine.velocity(body)?,
            Vec3::new(1.0, -G * DT, 0.0),
            1e-4,
        )?;
    }
    Ok(())
}

fn the_simulation_uses_an_edited_mass(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let striker = engine.spawn(at(-2.0, 0.0, 0.0), floating(ball()).with_linear_velocity(Vec3::X * 4.0))?;
    let target = engine.spawn(Transform::IDENTITY, floating(ball()))?;
    engine.step()?;
    engine.collider_mut(target)?.set_mass(3.0)?;
    engine.steps(40)?;
    near("the striker after 1 kg at 4 m/s has met 3 kg", engine.velocity(striker)?, Vec3::X, 0.05)?;
    near("the target", engine.velocity(target)?, Vec3::X, 0.05)
}

fn a_body_turns_about_its_centre_of_mass(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn(
        Transform::IDENTITY,
        weightless([ball().with_position(Vec3::X)]).with_angular_velocity(Vec3::Y * PI),
    )?;
    engine.steps(60)?;
    near("the centre of mass", engine.collider(body)?.center_of_mass(), Vec3::X, 1e-3)?;
    near("the origin after half a turn", engine.position(body)?, Vec3::X * 2.0, 0.01)
}

fn a_mesh_weighs_what_it_encloses_or_its_hull(subject: &Subject) -> Check {
    let (mut vertices, mut indices) = cube_mesh();
    // Two cubes with a cube's space between them.
    vertices.extend(vertices.clone().into_iter().map(|vertex| vertex + Vec3::X * 2.0));
    indices.extend(indices.clone().into_iter().map(|corners| corners.map(|corner| corner + 8)));
    let inside_out = indices.iter().map(|&[a, b, c]| [a, c, b]).collect();
    for (what, indices, mass) in [
        ("closed", indices.clone(), 2e3),
        ("inside out", inside_out, 2e3),
        ("open", indices[2..].to_vec(), 3e3),
    ] {
        let mut engine = subject.engine()?;
        let body = engine
            .spawn(Transform::IDENTITY, dynamic(ColliderShape::triangle_mesh(vertices.clone(), indices)?))?;
        near(format_args!("the mass of a mesh that is {what}"), engine.collider(body)?.mass(), mass, 0.1)?;
        near("its centre", engine.collider(body)?.center_of_mass(), Vec3::X, 1e-5)?;
    }
    Ok(())
}
