//! Reads hulls, triangle meshes, height fields and voxels, each at a scale of 1.

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{ConvexHull, Geometry, Voxels};

use crate::base::error::Result;
use crate::stored::{At, Fields, Value, each, refuse};
use crate::world::shape::{ColliderShape, Moments};

pub(crate) fn read_mesh(value: Value<'_>) -> Result<Geometry> {
    let unknown = || value.unknown_variant(&["convex_hull", "triangle_mesh", "height_field", "voxels"]);
    let (name, Some(data)) = value.variant()? else { return unknown() };
    let read: fn(&mut Fields<'_>) -> Result<Geometry> = match name {
        "convex_hull" => |it| hull(it.get("vertices")?, it.get_or("triangles", Vec::new())?),
        "triangle_mesh" => {
            |it| Ok(ColliderShape::triangle_mesh(it.get("vertices")?, it.get("triangles")?)?.geometry)
        }
        "height_field" => height_field,
        "voxels" => voxels,
        _ => return unknown(),
    };
    data.object(read).at(name)
}

fn height_field(fields: &mut Fields<'_>) -> Result<Geometry> {
    let (columns, rows) = (fields.get("columns")?, fields.get("rows")?);
    let shape = ColliderShape::height_field(columns, rows, fields.get("heights")?, Vec3::ONE)?;
    let holes: Vec<[usize; 2]> = fields.get_or("holes", Vec::new())?;
    if holes.is_empty() {
        return Ok(shape.geometry);
    }
    let (columns, rows) = (columns - 1, rows - 1);
    let mut cells = vec![false; columns * rows];
    for [column, row] in holes {
        if column >= columns || row >= rows {
            return refuse(format_args!(
                "[{column}, {row}] is not one of the field's {columns} by {rows} cells"
            ))
            .at("holes");
        }
        cells[row * columns + column] = true;
    }
    Ok(shape.with_holes(0..columns, 0..rows, &cells)?.geometry)
}

/// Each cube lies where one of its size does in the grid's tree, so reading costs what the file lists.
fn voxels(fields: &mut Fields<'_>) -> Result<Geometry> {
    let mut voxels = Voxels::new(fields.get("size")?).or_else(refuse).at("size")?;
    let is_aligned =
        |corner: [u32; 3], side: u32| side.is_power_of_two() && corner.iter().all(|it| it % side == 0);
    each("cubes", fields.get_or("cubes", Vec::new())?, |[x, y, z, side]: [u32; 4]| {
        if !is_aligned([x, y, z], side) {
            return refuse(format_args!(
                "its side, {side}, must be a power of two that divides {:?}",
                [x, y, z]
            ));
        }
        voxels =
            voxels.with_box([x, y, z].map(|from| from..from.saturating_add(side)), true).or_else(refuse)?;
        Ok(())
    })?;
    let bricks =
        each("bricks", fields.get_or("bricks", Vec::new())?, |brick @ (corner, _): ([u32; 3], [u64; 8])| {
            if is_aligned(corner, 8) {
                Ok(brick)
            } else {
                refuse(format_args!("{corner:?} must be multiples of 8"))
            }
        })?;
    let voxels = Arc::new(voxels.with_bricks(&bricks).or_else(refuse).at("bricks")?);
    Ok(Geometry::Voxels { voxels, scale: Vec3::ONE })
}

/// Stored triangles are kept, since building the hull again could order them differently and change later bits.
/// They must be closed, and enclose what the hull of their vertices does.
fn hull(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Geometry> {
    let built = ColliderShape::convex_hull(&vertices)?.geometry;
    if triangles.is_empty() {
        return Ok(built);
    }
    let mut edges: Vec<[u32; 2]> = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    edges.total_sort();
    let is_closed = edges.windows(2).all(|pair| pair[0] != pair[1])
        && edges.iter().all(|&[a, b]| a != b && edges.binary_search(&[b, a]).is_ok());
    // Euler's formula, for a surface without handles that uses every vertex.
    let is_sphere = triangles.len() + 4 == 2 * vertices.len();

    let stored = Geometry::ConvexHull {
        hull: Arc::new(ConvexHull::from_surface(vertices, triangles)?),
        scale: Vec3::ONE,
    };
    let (volume, full_volume) = (Moments::of(&stored).amount, Moments::of(&built).amount);
    if is_closed && is_sphere && (volume - full_volume).abs() <= 1e-3 * full_volume {
        return Ok(stored);
    }
    refuse("they are not the surface of the vertices' hull; leave them out to have them worked out")
        .at("triangles")
}
