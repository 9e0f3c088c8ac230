//! Rules 51 to 55: one-way shapes, moving surfaces, material tables, rolling resistance, and options of queries.

mod belts;
mod characters;
mod one_way;
mod one_way_queries;
mod options;
mod rolling;
mod tables;
mod wheels;

use physics_core::{CombineMode, MaterialTable, TaggedMaterial};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    one_way::register(suite);
    one_way_queries::register(suite);
    belts::register(suite);
    tables::register(suite);
    rolling::register(suite);
    options::register(suite);
    characters::register(suite);
    wheels::register(suite);
}

/// A box `size` across and `thickness` thick, with its top at y = 0.
fn slab(size: f32, thickness: f32) -> ColliderShape {
    ColliderShape::cuboid(Vec3::new(size, thickness, size)).with_position(Vec3::Y * (-0.5 * thickness))
}

/// Floors at y = 0 and 12 m across: a thick box, a thin one, tiles, voxels, a mesh wound both ways, and a height field.
fn decks() -> [Vec<ColliderShape>; 6] {
    let place = |index: u8| Vec3::new(f32::from(index % 12) - 5.5, -0.1, f32::from(index / 12) * 4.0 - 4.0);
    let tile = |index| ColliderShape::cuboid(Vec3::new(1.0, 0.2, 4.0)).with_position(place(index));
    let cells = physics_core::Voxels::from_fn([24, 1, 24], |_| true).unwrap();
    [
        vec![slab(12.0, 0.6)],
        vec![slab(12.0, 0.02)],
        (0..36).map(tile).collect(),
        vec![
            ColliderShape::voxels(cells, Vec3::splat(0.5))
                .unwrap()
                .with_position(Vec3::new(-6.0, -0.5, -6.0)),
        ],
        vec![grid(12.0, 16, |index| index % 3 == 0)],
        vec![ColliderShape::height_field(13, 13, vec![0.0; 169], Vec3::new(12.0, 1.0, 12.0)).unwrap()],
    ]
}

fn one_way_decks() -> [Collider; 6] {
    decks()
        .map(|deck| Collider::new_static().with_shapes(deck.into_iter().map(|it| it.with_one_way(Vec3::Y))))
}

/// A material whose friction holds whatever the other's is, if that is more.
fn slick(friction: f32) -> Material {
    Material::new(friction, 0.0).with_friction_combine(CombineMode::Minimum)
}

/// A mesh and a height field, 40 m across at y = 0, with `left` where x < 0 and `right` elsewhere. The tags are 1 and 2.
fn halved(left: Material, right: Material) -> [ColliderShape; 2] {
    let table = |per_cell: u16| {
        let indices = (0..400 * per_cell).map(|index| u16::from(index / per_cell % 20 >= 10)).collect();
        MaterialTable::new(vec![TaggedMaterial::new(left, 1), TaggedMaterial::new(right, 2)], indices)
    };
    let [.., mesh, field] = grounds(40.0);
    [mesh.with_material_table(table(2)), field.with_material_table(table(1))]
}

fn first_shape(engine: &Engine, entity: Entity) -> Result<ShapeId, PhysicsError> {
    Ok(engine.collider(entity)?.shapes()[0])
}

/// The error's text, if the call was refused for a value.
fn refusal<T>(outcome: Result<T, PhysicsError>) -> Check<String> {
    match outcome {
        Err(error @ PhysicsError::InvalidValue { .. }) => Ok(error.to_string()),
        Err(error) => Err(error.into()),
        Ok(_) => Err(wrong("the call", "an error", "success")),
    }
}
