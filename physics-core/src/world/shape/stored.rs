//! The stored form of shapes. Sizes are full ones, as the constructors take them.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{Quat, Vec3};
use physics_design::{Combine, CombineMode, Geometry, Material};

use super::ColliderShape;
use super::validate::check_material;
use crate::base::error::Result;
use crate::stored::{At, Fields, Record, Stored, Value, Writer, refuse, stored_fields, stored_foreign};

stored_fields! {
    struct ColliderShape, checked by checked_shape {
        geometry,
        position = Vec3::ZERO,
        rotation = Quat::IDENTITY,
        is_trigger as "trigger" = false,
        #[flatten] filter,
        #[nested] material,
        density = 1000.0,
        tag = 0,
        #[flatten] surface,
    }
}

fn checked_shape(shape: ColliderShape) -> Result<ColliderShape> {
    shape.check_surface()?;
    shape.checked()
}

stored_foreign! {
    struct Material, from Material::default(), checked by check_material => {
        dynamic_friction as "friction" = 0.6,
        static_friction = f32::to_owned(&dynamic_friction),
        restitution = 0.0,
        friction_combine = Combine::from(CombineMode::Average),
        restitution_combine = Combine::from(CombineMode::Average),
        rolling_resistance = 0.0,
    }
}

stored_foreign! {
    enum CombineMode {
        Average as "average",
        Minimum as "minimum",
        Multiply as "multiply",
        Maximum as "maximum",
    }
}

stored_foreign!(fields Combine, from Combine::default() => { mode, rank });

/// The name of the mode alone, if the rank is that mode's own.
impl Stored for Combine {
    fn write(&self, out: &mut Writer) {
        if *self == self.mode.into() {
            self.mode.write(out)
        } else {
            out.object(|out| Record::write_fields(self, out))
        }
    }

    fn read(value: Value<'_>) -> Result<Self> {
        if value.text().is_ok() {
            CombineMode::read(value).map(Self::from)
        } else {
            value.object(Record::read_fields)
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Stored for Geometry {
    fn write(&self, out: &mut Writer) {
        let variant = |out: &mut Writer, name, write: &dyn Fn(&mut Writer)| {
            out.object(|out| out.object_field(name, write))
        };
        let round = |out: &mut Writer, radius: f32, name, half_length: f32| {
            out.field("radius", &radius);
            out.field(name, &(2.0 * half_length));
        };
        match self.view() {
            GeometryView::Sphere { radius } => variant(out, "sphere", &|out| out.field("radius", &radius)),
            GeometryView::Cuboid { half_extents } => {
                variant(out, "cuboid", &|out| out.field("size", &(2.0 * half_extents)))
            }
            GeometryView::Capsule { radius, half_segment } => {
                variant(out, "capsule", &|out| round(out, radius, "segment_length", half_segment))
            }
            GeometryView::Cylinder { radius, half_height } => {
                variant(out, "cylinder", &|out| round(out, radius, "height", half_height))
            }
            GeometryView::Cone { radius, half_height } => {
                variant(out, "cone", &|out| round(out, radius, "height", half_height))
            }
            GeometryView::Plane => out.text("plane"),
            GeometryView::ConvexHull { scale, .. }
            | GeometryView::TriangleMesh { scale, .. }
            | GeometryView::HeightField { scale, .. }
            | GeometryView::Voxels { scale, .. } => variant(out, "mesh", &|out| {
                let index = out.mesh_index(self);
                out.field("index", &index);
                out.field_or("scale", &scale, Vec3::ONE);
            }),
        }
    }

    fn read(value: Value<'_>) -> Result<Self> {
        let unknown =
            || value.unknown_variant(&["sphere", "cuboid", "capsule", "cylinder", "cone", "plane", "mesh"]);
        let (name, sizes) = match value.variant()? {
            ("plane", None) => return Ok(Self::Plane),
            (name, Some(sizes)) => (name, sizes),
            (_, None) => return unknown(),
        };
        let read: fn(&mut Fields<'_>, &[Self]) -> Result<ColliderShape> = match name {
            "sphere" => |it, _| Ok(ColliderShape::sphere(it.get("radius")?)),
            "cuboid" => |it, _| Ok(ColliderShape::cuboid(it.get("size")?)),
            "capsule" => |it, _| Ok(ColliderShape::capsule(it.get("radius")?, it.get("segment_length")?)),
            "cylinder" => |it, _| Ok(ColliderShape::cylinder(it.get("radius")?, it.get("height")?)),
            "cone" => |it, _| Ok(ColliderShape::cone(it.get("radius")?, it.get("height")?)),
            "mesh" => |it, meshes| {
                scaled_mesh(meshes, it.get("index")?, it.get_or("scale", Vec3::ONE)?).map(ColliderShape::new)
            },
            _ => return unknown(),
        };
        let checked = |fields: &mut Fields<'_>| {
            let shape = read(fields, value.links.meshes)?;
            shape.check_geometry().map(|()| shape.geometry)
        };
        sizes.object(checked).at(name)
    }
}

fn scaled_mesh(meshes: &[Geometry], index: usize, scale: Vec3) -> Result<Geometry> {
    let missing =
        || refuse(format_args!("there is no mesh {index}: the list has {}", meshes.len())).at("index");
    let Some(mesh) = meshes.get(index) else { return missing() };
    match mesh.view() {
        GeometryView::ConvexHull { hull, .. } => Ok(Geometry::ConvexHull { hull: hull.clone(), scale }),
        GeometryView::TriangleMesh { mesh, .. } => Ok(Geometry::TriangleMesh { mesh: mesh.clone(), scale }),
        GeometryView::HeightField { field, .. } => Ok(Geometry::HeightField { field: field.clone(), scale }),
        GeometryView::Voxels { voxels, .. } => Ok(Geometry::Voxels { voxels: voxels.clone(), scale }),
        GeometryView::Sphere { .. }
        | GeometryView::Cuboid { .. }
        | GeometryView::Capsule { .. }
        | GeometryView::Cylinder { .. }
        | GeometryView::Cone { .. }
        | GeometryView::Plane => missing(),
    }
}
