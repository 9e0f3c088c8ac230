//! Gives a thickness to solids that have none. Each is built evenly about its plane, and each use of it then sinks
//! it by half, so that a floor stays where it is drawn.

use super::Form;
use crate::base::limits::MIN_SIZE;
use crate::glam::Vec3;
use crate::gltf::error::Result;
use crate::{ColliderShape, MeshError, PhysicsError};

/// Half the thickness, as a share of the width.
const SHARE: f32 = 1e-4;
/// In the node's units. A wall grows to one side, which must not be felt.
const MOST: f32 = 0.005;

pub(super) const THICKENED: &str =
    "has no thickness, so it grows a little downwards. In Blender, choose the shape Mesh, or add thickness";

/// Half the thickness for something of this `width`, enough to outlast rounding at `reach` from the origin.
pub(super) fn half_thickness(width: f32, reach: f32) -> f32 {
    (SHARE * width).clamp(10.0 * MIN_SIZE, MOST).max(8.0 * f32::EPSILON * reach.max(width))
}

pub(super) fn cuboid(size: Vec3) -> Form {
    let is_flat = size.cmplt(Vec3::splat(MIN_SIZE));
    match is_flat.bitmask().count_ones() {
        0 => Form::implicit(ColliderShape::cuboid(size)),
        1 => {
            let swelling = Vec3::select(is_flat, Vec3::splat(half_thickness(size.length(), 0.0)), Vec3::ZERO);
            let form = Form::implicit(ColliderShape::cuboid(size + 2.0 * swelling));
            Form { swelling, ..form.with_caveat(format!("its box {THICKENED}")) }
        }
        _ => Form::without_size("box"),
    }
}

pub(super) fn hull(points: &[Vec3]) -> Result<Form> {
    let is_flat = |hull: &Result<_, _>| matches!(hull, Err(PhysicsError::Mesh(MeshError::FlatHull { .. })));
    let hull = ColliderShape::convex_hull(points);
    if !is_flat(&hull) {
        return Ok(Form::of(hull?));
    }
    let Some(swelling) = swelling(points) else { return Ok(Form::without_size("convex hull")) };
    let sides: Vec<_> = points.iter().flat_map(|&point| [point + swelling, point - swelling]).collect();
    let hull = ColliderShape::convex_hull(sides);
    // A line whose rounding passed for a width.
    if is_flat(&hull) {
        return Ok(Form::without_size("convex hull"));
    }
    Ok(Form { swelling, ..Form::of(hull?) })
}

/// A short step out of the plane of `points`.
fn swelling(points: &[Vec3]) -> Option<Vec3> {
    let first = *points.first()?;
    let longest = |measure: &dyn Fn(Vec3) -> Vec3| {
        let vectors = points.iter().map(|&point| measure(point - first));
        vectors.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    };
    let along = longest(&|offset| offset)?;
    let normal = longest(&|offset| along.cross(offset))?.try_normalize()?;
    Some(normal * half_thickness(along.length(), first.length()))
}
