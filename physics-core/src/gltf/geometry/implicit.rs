//! The shapes of `KHR_implicit_shapes`. Those that the engine lacks become hulls or meshes.

use std::f32::consts::{PI, TAU};

use super::Form;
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
    let mut caveat = None;
    let shape = match record.kind() {
        "sphere" => Some(ColliderShape::sphere(size("radius", sizes(&record.sphere).radius.unwrap_or(0.5))?)),
        "box" => {
            let [x, y, z] = sizes(&record.cuboid).size.unwrap_or([1.0; 3]).map(|edge| size("size", edge));
            Some(ColliderShape::cuboid(Vec3::new(x?, y?, z?)))
        }
        "capsule" => Some(capsule(sizes(&record.capsule), budget)?),
        "cylinder" => Some(cylinder(sizes(&record.cylinder), budget)?),
        "plane" => Some(plane(sizes(&record.plane), &mut caveat)?),
        kind @ ("" | "mesh" | "trimesh" | "convex") => {
            return Err(invalid(if kind.is_empty() { "it has no type" } else { "it names no mesh" }));
        }
        kind => {
            caveat = Some(format!("its shape is left out: the type {:?} is unknown", format!("{kind:.40}")));
            None
        }
    };
    Ok(Form { shape, is_implicit: true, caveat })
}

fn size(name: &str, value: f32) -> Result<f32> {
    if (MIN_SIZE..=MAX_SIZE).contains(&value) {
        return Ok(value);
    }
    Err(invalid(format!(
        "its {name} is {value:?}, but must be positive, from {MIN_SIZE:?} to {MAX_SIZE:?} m"
    )))
}

fn size_or_zero(name: &str, value: f32) -> Result<f32> {
    if (0.0..MIN_SIZE).contains(&value) { Ok(0.0) } else { size(name, value) }
}

/// The bottom and the top radius, of which one may be 0.
fn radii(sizes: khr::Size) -> Result<(f32, f32)> {
    let radius = |name, given: Option<f32>| size_or_zero(name, given.or(sizes.radius).unwrap_or(0.25));
    let (bottom, top) =
        (radius("radiusBottom", sizes.radius_bottom)?, radius("radiusTop", sizes.radius_top)?);
    size("larger radius", bottom.max(top)).map(|_| (bottom, top))
}

/// Exporters round the two radii apart.
fn are_alike(bottom: f32, top: f32) -> bool {
    (bottom - top).abs() <= 1e-4 * bottom.max(top)
}

fn cylinder(sizes: khr::Size, budget: &mut Budget) -> Result<ColliderShape> {
    let ((bottom, top), height) = (radii(sizes)?, size("height", sizes.height.unwrap_or(0.5))?);
    match (bottom, top) {
        _ if are_alike(bottom, top) => Ok(ColliderShape::cylinder(bottom, height)),
        (_, 0.0) => Ok(ColliderShape::cone(bottom, height)),
        (0.0, _) => Ok(ColliderShape::cone(top, height).with_rotation(UPSIDE_DOWN)),
        _ => revolve(&[Vec2::new(bottom, -0.5 * height), Vec2::new(top, 0.5 * height)], budget),
    }
}

fn capsule(sizes: khr::Size, budget: &mut Budget) -> Result<ColliderShape> {
    let ((bottom, top), height) = (radii(sizes)?, size_or_zero("height", sizes.height.unwrap_or(0.5))?);
    if are_alike(bottom, top) {
        return Ok(ColliderShape::capsule(bottom, height));
    }
    let mut outline = Vec::new();
    for (radius, center) in [(bottom, -0.5 * height), (top, 0.5 * height)] {
        outline.extend((0..=BANDS).map(|band| {
            let turn = Vec2::from_angle(PI * f32::from(band) / f32::from(BANDS));
            let across = if band == BANDS { 0.0 } else { turn.y };
            Vec2::new(radius * across, center + radius * turn.x)
        }));
    }
    revolve(&outline, budget)
}

/// The hull of an outline of radii and heights, turned about Y.
fn revolve(outline: &[Vec2], budget: &mut Budget) -> Result<ColliderShape> {
    budget.instances.spend(outline.len() as u64 * u64::from(SIDES))?;
    let turns = (0..SIDES).map(|side| Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES)));
    let points =
        turns.flat_map(|turn| outline.iter().map(move |at| Vec3::new(at.x * turn.x, at.y, at.x * turn.y)));
    Ok(ColliderShape::convex_hull(points.collect::<Vec<_>>())?)
}

fn plane(sizes: khr::Size, caveat: &mut Option<String>) -> Result<ColliderShape> {
    *caveat = match (sizes.size_x, sizes.size_z, sizes.double_sided) {
        (None, None, false) => return Ok(ColliderShape::plane()),
        (Some(_), Some(_), true) => None,
        (Some(_), Some(_), false) => Some("its finite plane is solid from both sides".into()),
        _ => Some(format!(
            "its plane is solid from both sides, and {ENDLESS} m wide where it should be endless"
        )),
    };
    let x = 0.5 * size("sizeX", sizes.size_x.unwrap_or(ENDLESS))?;
    let z = 0.5 * size("sizeZ", sizes.size_z.unwrap_or(ENDLESS))?;
    let corners = [(-x, -z), (-x, z), (x, z), (x, -z)].map(|(x, z)| Vec3::new(x, 0.0, z));
    Ok(ColliderShape::triangle_mesh(corners.into(), vec![[0, 1, 2], [0, 2, 3]])?)
}
