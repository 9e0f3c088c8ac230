//! The capsule of one bone.

use std::f32::consts::PI;

use crate::Bone;
use crate::base::limits::MIN_SIZE;
use crate::glam::{DVec3, Vec3};

/// A bone points at its only child if that is within this cosine of where its flesh lies.
const AGREEMENT: f32 = 0.7;
/// The radius holds this share of the flesh. Ears, hair and weapons are left outside.
const COVERED: f32 = 0.7;
/// The radius of a bone without a mesh, as a share of its length.
const SLENDERNESS: f32 = 0.2;
/// No radius is below this share of the figure's size.
const THINNEST: f32 = 0.01;

/// The tail and the radius. `children` are the heads of the bones that hang on it, and `size` is that of the figure.
pub(super) fn capsule(
    head: Vec3,
    flesh: &[Vec3],
    children: &[Vec3],
    has_mesh: bool,
    size: f32,
) -> (Vec3, f32) {
    let towards = |points: &[Vec3]| {
        points.iter().map(|&it| (it - head).as_dvec3()).sum::<DVec3>().normalize_or_zero().as_vec3()
    };
    let (to_flesh, to_children) = (towards(flesh), towards(children));
    let follows_child = children.len() == 1 && to_flesh.dot(to_children) >= AGREEMENT;
    let axis = [to_children * f32::from(follows_child), to_flesh, to_children]
        .into_iter()
        .find(|&it| it != Vec3::ZERO);
    let axis = axis.unwrap_or(Vec3::Y);

    let length = if flesh.is_empty() { children } else { flesh }
        .iter()
        .map(|&it| axis.dot(it - head))
        .fold(0.0, f32::max);
    let mut distances: Vec<f32> =
        flesh.iter().map(|&it| (it - head).reject_from_normalized(axis).length()).collect();
    let radius = if has_mesh && !distances.is_empty() {
        let place = (COVERED * distances.len() as f32) as usize;
        *distances.select_nth_unstable_by(place, f32::total_cmp).1
    } else {
        SLENDERNESS * length
    };
    let radius = radius.max(THINNEST * size).max(MIN_SIZE);
    // The cap ends where the flesh does.
    (head + axis * (length - radius).max(0.0), radius)
}

/// In m³.
pub(super) fn volume_of(bone: &Bone) -> f32 {
    PI * bone.radius * bone.radius * (bone.head.distance(bone.tail) + 4.0 / 3.0 * bone.radius)
}
