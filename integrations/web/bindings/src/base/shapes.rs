//! Shapes: their options, and edits of a live one.

use std::ops::Range;

use physics_core::{ColliderShape, PhysicsError, ShapeId, ShapeMut, Velocity};
use wasm_bindgen::prelude::*;

use crate::base::geometry;
use crate::border::{Arg, Error, Flags, Floats, FromJs, Handle, Object, Options, Record, Result, ToJs};
use crate::world::RawWorld;

record!(ColliderShape, |options| with_surface(geometry::read(options)?, options)?, {
    "position" => position,
    "rotation" => rotation,
    "isTrigger" => is_trigger,
    "filter" => filter,
    "material" => material,
    "density" => density,
    "tag" => tag,
});

fn with_surface(mut shape: ColliderShape, options: &mut Options<'_>) -> Result<ColliderShape> {
    if let Some(Some(direction)) = options.get("oneWay")? {
        shape = shape.with_one_way(direction);
    }
    if let Some(Velocity { linear, angular }) = options.get("surfaceVelocity")? {
        shape = shape.with_surface_velocity(linear, angular);
    }
    if let Some(table) = options.get("materialTable")? {
        shape = shape.with_material_table(table);
    }
    Ok(shape)
}

/// Adds all of a shape but its geometry and its material table to `object`.
pub(crate) fn describe(shape: &ColliderShape, object: Object) -> JsValue {
    shape.write(&object);
    object.set("oneWay", &shape.one_way());
    object.set("surfaceVelocity", &shape.surface_velocity());
    object.0
}

/// The columns and rows of a part of a height field.
struct Patch(Range<usize>, Range<usize>);

impl FromJs for Patch {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| {
            let mut span = |first, count| -> Result<Range<usize>> {
                let first: usize = options.need(first)?;
                Ok(first..first.saturating_add(options.need(count)?))
            };
            Ok(Self(span("column", "columns")?, span("row", "rows")?))
        })
    }
}

impl RawWorld {
    fn edit_shape<T: FromJs>(
        &self,
        shape: f64,
        name: &'static str,
        value: &JsValue,
        edit: impl FnOnce(&mut ShapeMut<'_>, T) -> std::result::Result<(), PhysicsError>,
    ) -> Result {
        let value = self.arg(name, value)?;
        Ok(edit(&mut self.write()?.shape_mut(ShapeId::unpack(shape))?, value)?)
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn has_shape(&self, shape: f64) -> Result<bool> {
        Ok(self.read()?.shape(ShapeId::unpack(shape)).is_ok())
    }

    pub fn shape_entity(&self, shape: f64) -> Result<f64> {
        Ok(self.read()?.shape(ShapeId::unpack(shape))?.entity().pack())
    }

    pub fn shape_settings(&self, shape: f64) -> Result<JsValue> {
        Ok(describe(&*self.read()?.shape(ShapeId::unpack(shape))?, Object::new()))
    }

    pub fn shape_geometry(&self, shape: f64) -> Result<JsValue> {
        Ok(self.read()?.shape(ShapeId::unpack(shape))?.geometry.to_js())
    }

    pub fn shape_outline(&self, shape: f64) -> Result<JsValue> {
        let placed = self.read()?.shape(ShapeId::unpack(shape))?.world_geometry();
        Ok(placed.map_or(JsValue::NULL, |(geometry, pose)| {
            object! { "geometry": geometry::outline(&geometry), "position": pose.position, "rotation": pose.rotation }
        }))
    }

    pub fn shape_triangles(&self, shape: f64) -> Result<Vec<f32>> {
        let placed = self.read()?.shape(ShapeId::unpack(shape))?.world_geometry();
        placed.map_or(Ok(Vec::new()), |(geometry, _)| geometry::triangles(&geometry))
    }

    pub fn shape_overlaps(&self, shape: f64) -> Result<JsValue> {
        Ok(self.read()?.shape(ShapeId::unpack(shape))?.overlaps().to_js())
    }

    pub fn set_geometry(&self, shape: f64, geometry: &JsValue) -> Result {
        let geometry = Arg::new(self, "geometry", geometry).options(geometry::read)?.geometry;
        Ok(self.write()?.shape_mut(ShapeId::unpack(shape))?.set_geometry(geometry)?)
    }

    pub fn set_shape_position(&self, shape: f64, position: &JsValue) -> Result {
        self.edit_shape(shape, "position", position, |shape, position| shape.set_position(position))
    }

    pub fn set_shape_rotation(&self, shape: f64, rotation: &JsValue) -> Result {
        self.edit_shape(shape, "rotation", rotation, |shape, rotation| shape.set_rotation(rotation))
    }

    pub fn set_trigger(&self, shape: f64, is_trigger: &JsValue) -> Result {
        self.edit_shape(shape, "isTrigger", is_trigger, |shape, is_trigger| shape.set_trigger(is_trigger))
    }

    pub fn set_filter(&self, shape: f64, filter: &JsValue) -> Result {
        self.edit_shape(shape, "filter", filter, |shape, filter| shape.set_filter(filter))
    }

    pub fn set_material(&self, shape: f64, material: &JsValue) -> Result {
        self.edit_shape(shape, "material", material, |shape, material| shape.set_material(material))
    }

    pub fn set_density(&self, shape: f64, density: &JsValue) -> Result {
        self.edit_shape(shape, "density", density, |shape, density| shape.set_density(density))
    }

    pub fn set_tag(&self, shape: f64, tag: &JsValue) -> Result {
        self.edit_shape(shape, "tag", tag, |shape, tag| shape.set_tag(tag))
    }

    pub fn heights(&self, shape: f64, patch: &JsValue) -> Result<Vec<f32>> {
        let (Patch(columns, rows), engine) = (self.arg("patch", patch)?, self.read()?);
        let view = engine.shape(ShapeId::unpack(shape))?;
        let field =
            view.as_height_field().ok_or_else(|| Error::new("refused", "the shape is no height field"))?;
        if columns.end > field.columns() || rows.end > field.rows() {
            let within = format!("within the field's {} by {} samples", field.columns(), field.rows());
            return Err(Arg::new(self, "patch", patch).wrong(&within));
        }
        let mut heights = Vec::new();
        rows.for_each(|row| heights.extend(columns.clone().filter_map(|column| field.height(column, row))));
        Ok(heights)
    }

    pub fn set_heights(&self, shape: f64, patch: &JsValue, heights: &JsValue) -> Result {
        let Patch(columns, rows) = self.arg("patch", patch)?;
        self.edit_shape(shape, "heights", heights, |shape, Floats(heights)| {
            shape.set_heights(columns, rows, &heights)
        })
    }

    pub fn set_holes(&self, shape: f64, patch: &JsValue, holes: &JsValue) -> Result {
        let Patch(columns, rows) = self.arg("patch", patch)?;
        self.edit_shape(shape, "holes", holes, |shape, Flags(holes)| shape.set_holes(columns, rows, &holes))
    }

    pub fn fill_voxels(&self, shape: f64, from: &JsValue, to: &JsValue, is_solid: bool) -> Result {
        let from: [u32; 3] = self.arg("from", from)?;
        self.edit_shape(shape, "to", to, |shape, to: [u32; 3]| {
            shape.fill_voxels([0, 1, 2].map(|axis| from[axis]..to[axis]), is_solid)
        })
    }
}
