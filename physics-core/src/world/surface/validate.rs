//! The checks on a surface, and what it needs of a backend.

use physics_design::{Geometry, MaterialTable, Velocity};

use crate::base::check;
use crate::base::error::{Feature, PhysicsError, Result};
use crate::world::backend::Backend;
use crate::world::shape::{ColliderShape, check_material};

/// As many as an index can name.
const MAX_MATERIALS: usize = 1 << u16::BITS;

pub(super) fn admit(shape: &ColliderShape, backend: &Backend) -> Result {
    shape.check_surface()?;
    shape.surface_needs().try_for_each(|feature| backend.require(feature))
}

impl ColliderShape {
    pub(crate) fn check_surface(&self) -> Result {
        let Some(surface) = self.surface.get() else { return Ok(()) };
        surface.one_way.map(|direction| check::direction("one_way", direction)).transpose()?;
        check::velocity("surface_velocity", surface.velocity.linear)?;
        check::velocity("surface_angular_velocity", surface.velocity.angular)?;
        surface.materials.as_ref().map_or(Ok(()), |table| check_table(table, &self.geometry))
    }

    pub(crate) fn surface_needs(&self) -> impl Iterator<Item = Feature> {
        let listed = self.material_table().map_or(&[][..], MaterialTable::materials);
        let mut materials = listed.iter().map(|it| &it.material).chain([&self.material]);
        let needs = [
            (Feature::OneWayShapes, self.one_way().is_some()),
            (Feature::SurfaceVelocity, self.surface_velocity() != Velocity::ZERO),
            (Feature::MaterialTables, self.material_table().is_some()),
            (Feature::RollingResistance, materials.any(|it| it.rolling_resistance > 0.0)),
        ];
        needs.into_iter().filter_map(|(feature, is_needed)| is_needed.then_some(feature))
    }
}

fn check_table(table: &MaterialTable, geometry: &Geometry) -> Result {
    let (count, unit) = if let Geometry::TriangleMesh { mesh, .. } = geometry {
        (mesh.indices().len(), "triangle of the mesh")
    } else if let Geometry::HeightField { field, .. } = geometry {
        (field.triangle_count() / 2, "cell of the height field")
    } else {
        let kind = format_args!("a {}", geometry.kind());
        return Err(PhysicsError::invalid("the shape of a material_table", kind, "a mesh or a height field"));
    };
    let (materials, length) = (table.materials(), table.indices().len());
    if length != count {
        let requirement = format_args!("{count}: one index for each {unit}");
        return Err(PhysicsError::invalid("the length of the material_table", length, requirement));
    }
    if materials.len() > MAX_MATERIALS {
        return Err(PhysicsError::LimitExceeded { what: "materials in a table", limit: MAX_MATERIALS });
    }
    if usize::from(table.highest_index()) >= materials.len() {
        let requirement = format_args!("below {}, the number of its materials", materials.len());
        return Err(PhysicsError::invalid(
            "an index in the material_table",
            table.highest_index(),
            requirement,
        ));
    }
    materials.iter().try_for_each(|it| check_material(it.material).map(drop))
}
