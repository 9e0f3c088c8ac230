//! Prepares an artist's mesh, whose vertices are split along seams, to be one connected surface.

use std::collections::{BTreeMap, BTreeSet};

use physics_design::TriangleMesh;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;

use crate::base::error::{PhysicsError, Result};

/// Joins equal vertices, and drops unused ones and flat or repeated triangles. The rest keep their order.
pub(super) fn weld(vertices: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Result<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let mesh = TriangleMesh::new(vertices, indices)?;
    let vertices = mesh.vertices();
    let mut first_at = BTreeMap::new();
    // Adding zero turns -0 into 0.
    let key = |vertex: Vec3| (vertex + 0.0).to_array().map(f32::to_bits);
    let firsts: Vec<u32> =
        (0..).zip(vertices).map(|(index, &vertex)| *first_at.entry(key(vertex)).or_insert(index)).collect();

    let mut seen = BTreeSet::new();
    let joined =
        mesh.triangles().map(|(id, _)| mesh.indices()[id.index()].map(|index| firsts[index as usize]));
    let triangles: Vec<[u32; 3]> = joined.filter(|&corners| seen.insert(sorted(corners))).collect();

    let mut numbers = vec![None; vertices.len()];
    triangles.iter().flatten().for_each(|&index| numbers[index as usize] = Some(0));
    let mut positions = Vec::new();
    for (number, &vertex) in numbers.iter_mut().zip(vertices).filter(|(number, _)| number.is_some()) {
        *number = Some(positions.len() as u32);
        positions.push(vertex);
    }
    let renumbered = |corners: &[u32; 3]| corners.map(|index| numbers[index as usize].unwrap_or(0));
    Ok((positions, triangles.iter().map(renumbered).collect()))
}

pub(super) fn sorted(mut corners: [u32; 3]) -> [u32; 3] {
    corners.total_sort();
    corners
}

/// Checks that a welded mesh encloses a volume, and winds it outwards.
pub(super) fn close(positions: &[Vec3], triangles: &mut [[u32; 3]]) -> Result {
    let mut sides: Vec<[u32; 2]> = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    sides.total_sort();
    let refuse = |side: [u32; 2], fault: &str| {
        let [from, to] = side.map(|particle| positions[particle as usize]);
        let value = format_args!("{fault} at the edge from {from} to {to}");
        Err(PhysicsError::invalid("the mesh of a volume", value, "closed, with two triangles at every edge"))
    };
    if let Some(pair) = sides.windows(2).find(|pair| pair[0] == pair[1]) {
        return refuse(pair[0], "branched or wound both ways");
    }
    if let Some(&side) = sides.iter().find(|&&[a, b]| sides.binary_search(&[b, a]).is_err()) {
        return refuse(side, "open");
    }
    let volume = enclosed_volume(positions, triangles);
    if volume == 0.0 {
        return Err(PhysicsError::invalid("the volume inside the mesh", volume, "more than that"));
    }
    if volume < 0.0 {
        triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
    Ok(())
}

/// Negative if the triangles are wound inwards.
pub(super) fn enclosed_volume(positions: &[Vec3], triangles: &[[u32; 3]]) -> f64 {
    let apex = positions.first().copied().unwrap_or_default().as_dvec3();
    let cone = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|particle| positions[particle as usize].as_dvec3() - apex);
        a.dot(b.cross(c)) / 6.0
    };
    triangles.iter().map(cone).sum()
}
