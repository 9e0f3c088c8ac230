//! Pairs of layers that never meet. Backends do not know the matrix: it is folded into each shape's mask.

use physics_design::{CollisionFilter, Layers, ShapeId};

use super::{Aspect, Colliders, EditContext};
use crate::world::shape::ColliderShape;

/// For each layer, the layers that it may meet. Symmetric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LayerMatrix([Layers; 32]);

impl Default for LayerMatrix {
    fn default() -> Self {
        Self([Layers::ALL; 32])
    }
}

impl LayerMatrix {
    pub(super) fn rows(&self) -> [u32; 32] {
        self.0.map(|layers| layers.0)
    }

    /// The layers that at least one of `layers` may meet.
    fn partners(&self, layers: Layers) -> Layers {
        members(layers).fold(Layers::NONE, |all, layer| all | self.0[layer])
    }
}

fn members(layers: Layers) -> impl Iterator<Item = usize> {
    (0..(u32::BITS - layers.0.leading_zeros()) as usize).filter(move |layer| layers.0 >> layer & 1 == 1)
}

impl Colliders {
    /// The shape's filter as the backend has it.
    pub(crate) fn effective_filter(&self, shape: &ColliderShape) -> CollisionFilter {
        self.narrowed(shape.filter)
    }

    /// A filter with the matrix folded into its mask.
    pub(crate) fn narrowed(&self, mut filter: CollisionFilter) -> CollisionFilter {
        filter.mask = filter.mask & self.layer_matrix.partners(filter.layers);
        filter
    }

    pub(crate) fn layers_meet(&self, a: Layers, b: Layers) -> bool {
        self.layer_matrix.partners(a).intersects(b)
    }

    pub(crate) fn set_layers_meet(&mut self, cx: &mut EditContext<'_>, a: Layers, b: Layers, meet: bool) {
        let before = self.layer_matrix;
        for (rows, columns) in [(a, b), (b, a)] {
            for row in members(rows) {
                let allowed = &mut self.layer_matrix.0[row];
                *allowed = if meet { *allowed | columns } else { *allowed & !columns };
            }
        }
        let is_affected = |layers| before.partners(layers) != self.layer_matrix.partners(layers);
        let affected =
            self.shapes.iter().filter(|(_, _, record)| is_affected(record.definition.filter.layers));
        for id in affected.map(|(index, generation, _)| ShapeId::new(index, generation)).collect::<Vec<_>>() {
            self.sync_shape(cx, id, Aspect::Filter);
        }
    }
}
