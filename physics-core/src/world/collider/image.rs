//! The colliders at one moment. Patterns are exhaustive, so that no new field is forgotten.

use std::collections::BTreeMap;

use physics_design::ShapeId;

use super::exclusion::ExclusionCalls;
use super::layer_matrix::LayerMatrix;
use super::{ColliderState, Colliders, Exclusion, ShapeState};
use crate::base::entity::Entity;
use crate::base::image::Image;
use crate::base::slots::{SlotsImage, grow_to};
use crate::stored::{Record, Stored, Writer};

#[derive(Debug)]
pub(crate) struct CollidersImage {
    records: Image<Option<ColliderState>>,
    shapes: SlotsImage<ShapeState>,
    layer_matrix: LayerMatrix,
    exclusions: BTreeMap<(Entity, Entity), u8>,
    exclusion_calls: Option<&'static ExclusionCalls>,
    carriers: BTreeMap<Entity, Entity>,
    with_input: Vec<Entity>,
    sleep_changed: Vec<Entity>,
    to_weigh: Vec<Entity>,
}

impl Colliders {
    /// Makes sure that only the game's own snapshots keep the mesh of a shape that has been removed or edited.
    pub(crate) fn release_old_meshes(&self) {
        self.shapes.release_written();
    }

    pub(crate) fn image(&self) -> CollidersImage {
        self.release_old_meshes();
        let Self {
            records,
            shapes,
            layer_matrix,
            exclusions,
            exclusion_calls,
            carriers,
            with_input,
            sleep_changed,
            to_weigh,
            owners: _,
        } = self;
        CollidersImage {
            records: records.image(Option::is_none),
            shapes: shapes.image(),
            layer_matrix: *layer_matrix,
            exclusions: exclusions.clone(),
            exclusion_calls: *exclusion_calls,
            carriers: carriers.clone(),
            with_input: with_input.clone(),
            sleep_changed: sleep_changed.clone(),
            to_weigh: to_weigh.clone(),
        }
    }

    /// Goes from `now`, which is its image, to `then`, without telling the backend. Returns the indices of the
    /// colliders and of the shapes that may differ, each in order.
    pub(crate) fn rewind(&mut self, now: &CollidersImage, then: &CollidersImage) -> [Vec<usize>; 2] {
        let CollidersImage {
            records,
            shapes,
            layer_matrix,
            exclusions,
            exclusion_calls,
            carriers,
            with_input,
            sleep_changed,
            to_weigh,
        } = then;
        (self.layer_matrix, self.exclusion_calls) = (*layer_matrix, *exclusion_calls);
        self.exclusions.clone_from(exclusions);
        self.carriers.clone_from(carriers);
        self.with_input.clone_from(with_input);
        self.sleep_changed.clone_from(sleep_changed);
        self.to_weigh.clone_from(to_weigh);
        let changed_shapes = self.shapes.rewind(&now.shapes, shapes);
        for &index in &changed_shapes {
            let owner = then.shape_in_backend(index).map_or(0, |(_, entity)| entity.index() as u32 + 1);
            *grow_to(&mut self.owners, index) = owner;
        }
        [self.records.rewind(&now.records, records), changed_shapes]
    }
}

impl CollidersImage {
    /// The collider at an entity's index, if the backend had it.
    pub(crate) fn collider_in_backend(&self, index: usize) -> Option<&ColliderState> {
        self.records.get(index)?.as_ref().filter(|record| record.in_backend)
    }

    /// The shape at `index` and its entity, if the backend had it.
    pub(crate) fn shape_in_backend(&self, index: usize) -> Option<(ShapeId, Entity)> {
        let (generation, shape) = self.shapes.get(index).filter(|(_, shape)| shape.in_backend)?;
        Some((ShapeId::new(index as u32, generation), shape.entity))
    }

    /// The bodies whose mass the backend had yet to be given.
    #[cfg(feature = "serde")]
    pub(crate) fn with_unsent_mass(&self, is_alive: impl Fn(Entity) -> bool) -> Vec<Entity> {
        let record = |entity: Entity| self.records.get(entity.index())?.as_ref().filter(|_| is_alive(entity));
        let is_unsent = |&entity: &Entity| record(entity).is_some_and(|it| it.body().new_mass.is_some());
        self.to_weigh.iter().copied().filter(is_unsent).collect()
    }

    /// The layer matrix is folded into the filter of each shape in the backend.
    pub(crate) fn has_layer_matrix_of(&self, colliders: &Colliders) -> bool {
        self.layer_matrix == colliders.layer_matrix
    }

    /// Writes hashes of all that a file holds of the colliders, and of nothing else.
    pub(crate) fn write_hashes(&self, out: &mut Writer, scratch: &mut Writer) {
        let Self {
            records,
            shapes,
            layer_matrix,
            exclusions,
            exclusion_calls: _,
            carriers: _,
            with_input: _,
            sleep_changed: _,
            to_weigh: _,
        } = self;
        let collider_hash = records.hash(|index, record| {
            let Some(record) = record else { return 0 };
            scratch.digest(|out| {
                (index, record.save(Vec::new())).write(out);
                out.list(&record.shapes, |out, id| id.index().write(out));
            })
        });
        collider_hash.write(out);
        out.slots_hash(scratch, shapes, |shape, out| shape.definition.write_fields(out));
        layer_matrix.rows().write(out);
        let ignored = exclusions.iter().filter(|&(_, reasons)| reasons & Exclusion::Ignored as u8 != 0);
        out.list(ignored, |out, (pair, _)| pair.write(out));
    }
}
