//! The form of a shape, both ways.

use physics_core::glam::Vec3;
use physics_core::{ColliderShape, Geometry, PhysicsError, TriangleMesh, Voxels};
use wasm_bindgen::JsValue;

use crate::border::{Flags, Floats, Indices, MAX_ROWS, Options, Points, Result, ToJs, Triangles, check_rows};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Sphere,
    Cuboid,
    Capsule,
    Cylinder,
    Cone,
    Plane,
    ConvexHull,
    TriangleMesh,
    HeightField,
    Voxels,
    Shared,
}

words!(Form {
    "sphere" => Self::Sphere,
    "cuboid" => Self::Cuboid,
    "capsule" => Self::Capsule,
    "cylinder" => Self::Cylinder,
    "cone" => Self::Cone,
    "plane" => Self::Plane,
    "convexHull" => Self::ConvexHull,
    "triangleMesh" => Self::TriangleMesh,
    "heightField" => Self::HeightField,
    "voxels" => Self::Voxels,
    "shared" => Self::Shared,
});

/// A shape with the geometry that `options` describe, and defaults for the rest.
pub(super) fn read(options: &mut Options<'_>) -> Result<ColliderShape> {
    Ok(match options.need("type")? {
        Form::Sphere => ColliderShape::sphere(options.need("radius")?),
        Form::Cuboid => ColliderShape::cuboid(options.need("size")?),
        Form::Capsule => ColliderShape::capsule(options.need("radius")?, options.need("segmentLength")?),
        Form::Cylinder => ColliderShape::cylinder(options.need("radius")?, options.need("height")?),
        Form::Cone => ColliderShape::cone(options.need("radius")?, options.need("height")?),
        Form::Plane => ColliderShape::plane(),
        Form::ConvexHull => ColliderShape::convex_hull(options.need::<Points>("points")?.0)?,
        Form::TriangleMesh => {
            let (Points(vertices), Triangles(indices)) =
                (options.need("vertices")?, options.need("indices")?);
            ColliderShape::triangle_mesh(vertices, indices)?
        }
        Form::HeightField => height_field(options)?,
        Form::Voxels => ColliderShape::voxels(voxels(options)?, options.need("cellSize")?)?,
        Form::Shared => {
            let shape = options.need("shape")?;
            ColliderShape::new(options.world().read()?.shape(shape)?.geometry.clone())
        }
    })
}

fn height_field(options: &mut Options<'_>) -> Result<ColliderShape> {
    let (columns, rows, Floats(heights)) =
        (options.need("columns")?, options.need("rows")?, options.need("heights")?);
    let field = ColliderShape::height_field(columns, rows, heights, options.need("size")?)?;
    Ok(match options.get("holes")? {
        Some(Flags(holes)) => field.with_holes(0..columns - 1, 0..rows - 1, &holes)?,
        None => field,
    })
}

fn voxels(options: &mut Options<'_>) -> Result<Voxels> {
    let size: [u32; 3] = options.need("size")?;
    let empty = Voxels::new(size).map_err(PhysicsError::from)?;
    let filled = options.with("cells", |arg| {
        let (Flags(cells), count) = (arg.read()?, size.iter().product::<u32>());
        if cells.len() != count as usize {
            return Err(arg.wrong(&format!("{count} long, with one for each cell")));
        }
        let is_solid = |[x, y, z]: [u32; 3]| cells[(x + size[0] * (y + size[1] * z)) as usize];
        Ok(Voxels::from_fn(size, is_solid).map_err(PhysicsError::from)?)
    })?;
    Ok(filled.unwrap_or(empty))
}

fn scaled(points: &[Vec3], scale: Vec3) -> Floats {
    Floats(points.iter().flat_map(|&point| (point * scale).to_array()).collect())
}

impl ToJs for Geometry {
    fn to_js(&self) -> JsValue {
        match *self {
            Geometry::Sphere { radius, .. } => object! { "type": Form::Sphere, "radius": radius },
            Geometry::Cuboid { half_extents, .. } => {
                object! { "type": Form::Cuboid, "size": half_extents * 2.0 }
            }
            Geometry::Capsule { radius, half_segment, .. } => {
                object! { "type": Form::Capsule, "radius": radius, "segmentLength": half_segment * 2.0 }
            }
            Geometry::Cylinder { radius, half_height, .. } => {
                object! { "type": Form::Cylinder, "radius": radius, "height": half_height * 2.0 }
            }
            Geometry::Cone { radius, half_height, .. } => {
                object! { "type": Form::Cone, "radius": radius, "height": half_height * 2.0 }
            }
            Geometry::Plane => object! { "type": Form::Plane },
            Geometry::ConvexHull { ref hull, scale, .. } => {
                object! { "type": Form::ConvexHull, "points": scaled(hull.vertices(), scale) }
            }
            Geometry::TriangleMesh { ref mesh, scale, .. } => object! {
                "type": Form::TriangleMesh,
                "vertices": scaled(mesh.vertices(), scale),
                "indices": Indices(mesh.indices().as_flattened().to_vec()),
            },
            Geometry::HeightField { ref field, scale, .. } => {
                let (columns, rows) = (field.columns(), field.rows());
                let cells = 0..(columns - 1) * (rows - 1);
                let holes = cells.map(|cell| field.is_hole(cell % (columns - 1), cell / (columns - 1)));
                object! {
                    "type": Form::HeightField, "columns": columns, "rows": rows, "size": scale,
                    "heights": Floats(field.to_heights()), "holes": Flags(holes.collect()),
                }
            }
            Geometry::Voxels { ref voxels, scale, .. } => {
                let [x, y, z] = voxels.size();
                let cells =
                    (0..x * y * z).map(|cell| voxels.is_solid([cell % x, cell / x % y, cell / x / y]));
                let size = object! { "x": x, "y": y, "z": z };
                object! { "type": Form::Voxels, "size": size, "cellSize": scale, "cells": Flags(cells.collect()) }
            }
            _ => JsValue::NULL,
        }
    }
}

/// A primitive as it is. Anything else as a key that is the same for the same triangles.
pub(super) fn outline(geometry: &Geometry) -> JsValue {
    let (hash, scale) = match *geometry {
        Geometry::ConvexHull { ref hull, scale, .. } => (hull.surface().content_hash(), scale),
        Geometry::TriangleMesh { ref mesh, scale, .. } => (mesh.content_hash(), scale),
        Geometry::HeightField { ref field, scale, .. } => (field.content_hash(), scale),
        Geometry::Voxels { ref voxels, scale, .. } => (voxels.content_hash(), scale),
        _ => return geometry.to_js(),
    };
    let [x, y, z] = scale.to_array().map(f32::to_bits);
    object! { "type": "triangles", "key": format!("{hash:x}-{x:x}-{y:x}-{z:x}") }
}

/// Three corners for each triangle of what is no primitive, counter-clockwise from outside.
pub(super) fn triangles(geometry: &Geometry) -> Result<Vec<f32>> {
    let (mut numbers, mut count) = (Vec::new(), 0);
    let mut add = |[a, b, c]: [Vec3; 3], scale: Vec3| {
        count += 1;
        if count > MAX_ROWS {
            return;
        }
        let corners = if scale.element_product() < 0.0 { [a, c, b] } else { [a, b, c] };
        corners.iter().for_each(|&corner| numbers.extend_from_slice(&(corner * scale).to_array()));
    };
    let mut add_mesh =
        |mesh: &TriangleMesh, scale| mesh.triangles().for_each(|(_, corners)| add(corners, scale));
    match *geometry {
        Geometry::ConvexHull { ref hull, scale, .. } => add_mesh(hull.surface(), scale),
        Geometry::TriangleMesh { ref mesh, scale, .. } => add_mesh(mesh, scale),
        Geometry::HeightField { ref field, scale, .. } => {
            field.triangles().for_each(|(_, corners)| add(corners, scale))
        }
        Geometry::Voxels { ref voxels, scale, .. } => {
            for [a, b, c, d] in voxels.rectangles() {
                add([a, b, c], scale);
                add([a, c, d], scale);
            }
        }
        _ => {}
    }
    check_rows("triangles", count).map(|()| numbers)
}
