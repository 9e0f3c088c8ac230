//! The shapes of `KHR_implicit_shapes`. Those that the engine lacks become hulls or meshes.

use std::f32::consts::{PI, TAU};

use super::{Form, flat};
use crate::ColliderShape;
use crate::base::limits::{MAX_SIZE, MIN_SIZE};
use crate::glam::{Quat, Vec2, Vec3};
use crate::gltf::budget::Budget;
use crate::gltf::error::{Result, invalid};
use crate::gltf::file::khr;

/// Turns +Y to -Y.
pub(super) const UPSIDE_DOWN: Quat = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);

/// The corners around a tapered shape, and the steps from pole to pole of a capsule's ball. They keep the hull
/// within 1% of the radius.
const SIDES: u16 = 32;
const BANDS: u16 = 16;

/// The width of a double-sided plane along an axis where it has no end, in metres.
const ENDLESS: f32 = 2000.0;

pub(super) fn form(record: &khr::Shape, budget: &mut Budget) -> Result<Form> {
    let sizes = |given: &Option<khr::Sizes>| given.as_deref().copied().unwrap_or_default();
    match record.kind() {
        "sphere" => Ok(match size("radius", sizes(&record.sphere).radius.unwrap_or(0.5))? {
            0.0 => Form::without_size("sphere"),
            radius => Form::implicit(ColliderShape::sphere(radius)),
        }),
        "box" => {
            let [x, y, z] = sizes(&record.cuboid).size.unwrap_or([1.0; 3]).map(|edge| size("size", edge));
            Ok(flat::cuboid(Vec3::new(x?, y?, z?)))
        }
        "capsule" => capsule(sizes(&record.capsule), budget),
        "cylinder" => cylinder(sizes(&record.cylinder), budget),
        "plane" => plane(sizes(&record.plane)),
        "" => Err(invalid("it has no type")),
        "mesh" | "trimesh" | "convex" | "hull" => Ok(Form::without_faces()),
        kind => Ok(Form::left_out(format_args!("the type {:?} is unknown", format!("{kind:.40}")))),
    }
}

/// What is too small for the engine, or below 0 only by rounding, is 0.
fn size(name: &str, value: f32) -> Result<f32> {
    match value {
        _ if value.abs() < MIN_SIZE => Ok(0.0),
        0.0..=MAX_SIZE => Ok(value),
        _ => Err(invalid(format!("its {name} is {value:?}, but must be from 0 to {MAX_SIZE:?} m"))),
    }
}

/// The bottom and the top radius.
fn radii(sizes: khr::Size) -> Result<(f32, f32)> {
    let radius = |name, given: Option<f32>| size(name, given.or(sizes.radius).unwrap_or(0.25));
    Ok((radius("radiusBottom", sizes.radius_bottom)?, radius("radiusTop", sizes.radius_top)?))
}

/// Exporters round the two radii apart.
fn are_alike(bottom: f32, top: f32) -> bool {
    (bottom - top).abs() <= 1e-4 * bottom.max(top)
}

fn cylinder(sizes: khr::Size, budget: &mut Budget) -> Result<Form> {
    let ((bottom, top), height) = (radii(sizes)?, size("height", sizes.height.unwrap_or(0.5))?);
    let radius = bottom.max(top);
    Ok(Form::implicit(match (bottom, top) {
        (0.0, 0.0) => return Ok(Form::without_size("cylinder")),
        _ if height == 0.0 => {
            let half = flat::half_thickness(2.0 * radius, 0.0);
            let disc = Form::implicit(ColliderShape::cylinder(radius, 2.0 * half));
            return Ok(Form {
                swelling: Vec3::Y * half,
                ..disc.with_caveat(format!("its cylinder {}", flat::THICKENED))
            });
        }
        _ if are_alike(bottom, top) => ColliderShape::cylinder(bottom, height),
        (_, 0.0) => ColliderShape::cone(bottom, height),
        (0.0, _) => ColliderShape::cone(top, height).with_rotation(UPSIDE_DOWN),
        _ => revolve(&[Vec2::new(bottom, -0.5 * height), Vec2::new(top, 0.5 * height)], budget)?,
    }))
}

fn capsule(sizes: khr::Size, budget: &mut Budget) -> Result<Form> {
    let ((bottom, top), height) = (radii(sizes)?, sizes.height.unwrap_or(0.5));
    if bottom.max(top) == 0.0 {
        return Ok(Form::without_size("capsule"));
    }
    // Exporters take the radii from the whole length, and Blender simulates what is then too short as a ball.
    if (-1.001 * (bottom + top)..=-MIN_SIZE).contains(&height) {
        return Ok(Form::implicit(ColliderShape::sphere(bottom.max(top))).with_caveat(
            "its capsule is wider than it is long, and becomes a sphere. In Blender, make the object longest along \
             its Z axis, or choose the shape Cylinder",
        ));
    }
    let height = size("height", height)?;
    if are_alike(bottom, top) {
        return Ok(Form::implicit(ColliderShape::capsule(bottom, height)));
    }
    let mut outline = Vec::new();
    for (radius, center) in [(bottom, -0.5 * height), (top, 0.5 * height)] {
        outline.extend((0..=BANDS).map(|band| {
            let turn = Vec2::from_angle(PI * f32::from(band) / f32::from(BANDS));
            let across = if band == BANDS { 0.0 } else { turn.y };
            Vec2::new(radius * across, center + radius * turn.x)
        }));
    }
    revolve(&outline, budget).map(Form::implicit)
}

/// The hull of an outline of radii and heights, turned about Y.
fn revolve(outline: &[Vec2], budget: &mut Budget) -> Result<ColliderShape> {
    budget.instances.spend(outline.len() as u64 * u64::from(SIDES))?;
    let turns = (0..SIDES).map(|side| Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES)));
    let points =
        turns.flat_map(|turn| outline.iter().map(move |at| Vec3::new(at.x * turn.x, at.y, at.x * turn.y)));
    Ok(ColliderShape::convex_hull(points.collect::<Vec<_>>())?)
}

fn plane(sizes: khr::Size) -> Result<Form> {
    let caveat = match (sizes.size_x, sizes.size_z, sizes.double_sided) {
        (None, None, false) => return Ok(Form::implicit(ColliderShape::plane())),
        (Some(_), Some(_), true) => None,
        (Some(_), Some(_), false) => Some("its finite plane is solid from both sides".into()),
        _ => Some(format!(
            "its plane is solid from both sides, and {ENDLESS} m wide where it should be endless"
        )),
    };
    let x = 0.5 * size("sizeX", sizes.size_x.unwrap_or(ENDLESS))?;
    let z = 0.5 * size("sizeZ", sizes.size_z.unwrap_or(ENDLESS))?;
    if x.min(z) == 0.0 {
        return Ok(Form::without_size("plane"));
    }
    let corners = [(-x, -z), (-x, z), (x, z), (x, -z)].map(|(x, z)| Vec3::new(x, 0.0, z));
    Ok(Form {
        caveat,
        ..Form::implicit(ColliderShape::triangle_mesh(corners.into(), vec![[0, 1, 2], [0, 2, 3]])?)
    })
}
