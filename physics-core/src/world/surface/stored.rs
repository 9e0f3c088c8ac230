//! The stored form of a surface, whose fields are among those of its shape.

use physics_design::glam::Vec3;
use physics_design::{MaterialTable, SurfaceDesc, TaggedMaterial, Velocity};

use super::Extras;
use super::definition::unit;
use crate::base::error::Result;
use crate::stored::{Fields, Record, Stored, Writer, stored_foreign};

stored_foreign!(fields TaggedMaterial, from TaggedMaterial::default() => { #[flatten] material, tag = 0 });

impl Record for Extras {
    fn write_fields(&self, out: &mut Writer) {
        let Some(surface) = self.get() else { return };
        out.field_or("one_way", &surface.one_way, None);
        out.field_or("surface_velocity", &surface.velocity.linear, Vec3::ZERO);
        out.field_or("surface_angular_velocity", &surface.velocity.angular, Vec3::ZERO);
        if let Some(table) = &surface.materials {
            out.object_field("material_table", |out| write_table(table, out));
        }
    }

    fn read_fields(fields: &mut Fields<'_>) -> Result<Self> {
        let mut surface = SurfaceDesc::default();
        surface.one_way = fields.get_or("one_way", None)?.map(unit);
        surface.velocity = Velocity::new(
            fields.get_or("surface_velocity", Vec3::ZERO)?,
            fields.get_or("surface_angular_velocity", Vec3::ZERO)?,
        );
        surface.materials = fields.read("material_table", |table| table.object(read_table))?;
        Ok(Self::new(surface))
    }

    fn has_same_fields(&self, other: &Self) -> bool {
        self.get().is_none() && other.get().is_none()
    }
}

fn write_table(table: &MaterialTable, out: &mut Writer) {
    out.list_field("materials", table.materials(), |out, it| out.object(|out| it.write_fields(out)));
    if out.is_digest() {
        out.field("indices", &table.indices_hash());
    } else {
        out.list_field("indices", table.indices(), |out, index| index.write(out));
    }
}

fn read_table(fields: &mut Fields<'_>) -> Result<MaterialTable> {
    Ok(MaterialTable::new(fields.objects("materials", Record::read_fields)?, fields.get("indices")?))
}
