//! A closed surface of triangles. Each wet triangle is the base of a tetrahedron whose tip lies in the plane, so the
//! cut itself adds nothing.

use physics_design::glam::{DVec3, Vec3};

use super::{HalfSpace, Portion};

/// The triangles are anticlockwise from outside before the `scale`.
pub(super) fn submerged(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    scale: DVec3,
    water: HalfSpace,
) -> Portion {
    let (normal, length) = (water.normal * scale).normalize_and_length();
    let unscaled = under_plane(vertices, triangles, HalfSpace { normal, offset: water.offset / length });
    let growth = scale.element_product().abs();
    Portion { volume: unscaled.volume * growth, moment: unscaled.moment * scale * growth }
}

/// The volume is negative if the triangles are clockwise from outside.
pub(in crate::features::volume) fn under_plane(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    HalfSpace { normal, offset }: HalfSpace,
) -> Portion {
    let Some(near) = vertices.first().map(|vertex| vertex.as_dvec3()) else { return Portion::default() };
    let tip = near + normal * (offset - normal.dot(near));
    let (mut sixfold, mut sum) = (0.0, DVec3::ZERO);
    let mut add = |sign: f64, [a, b, c]: [DVec3; 3]| {
        let volume = sign * a.dot(b.cross(c));
        sixfold += volume;
        sum += (a + b + c) * volume;
    };
    for triangle in triangles {
        let corners = triangle.map(|index| vertices[index as usize].as_dvec3() - tip);
        let heights = corners.map(|corner| normal.dot(corner));
        let wet = heights.iter().filter(|&&height| height < 0.0).count();
        if wet >= 2 {
            add(1.0, corners);
        }
        // The corner that is alone on its side is added if it is wet, and otherwise taken off the whole.
        if let 1 | 2 = wet
            && let Some(alone) = heights.iter().position(|&height| (height < 0.0) == (wet == 1))
        {
            let [left, right] = [(alone + 1) % 3, (alone + 2) % 3].map(|other| {
                corners[alone].lerp(corners[other], heights[alone] / (heights[alone] - heights[other]))
            });
            add(if wet == 1 { 1.0 } else { -1.0 }, [corners[alone], left, right]);
        }
    }
    Portion { volume: sixfold / 6.0, moment: sum / 24.0 + tip * (sixfold / 6.0) }
}
