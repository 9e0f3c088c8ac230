use glam::Vec3;

use crate::exhaustive::members;
use crate::sort::Sort;

/// Names a particle of a soft body by its position in the mesh. A tear adds particles, and renumbers none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ParticleId(pub u32);

impl ParticleId {
    /// The position, for indexing.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<u32> for ParticleId {
    fn from(index: u32) -> Self {
        Self(index)
    }
}

/// The particles of a soft body, and either the segments or the triangles that join them.
///
/// The engine checks that every particle is in some element, and that every element has a size.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SoftMesh {
    /// Where each particle is in the relaxed shape, in metres.
    pub rest_positions: Vec<Vec3>,
    /// Each particle's positive share of the body's mass. They add up to 1.
    pub mass_shares: Vec<f32>,
    /// For each particle, the one of the untorn mesh from which it split off, or itself. A renderer looks up
    /// texture coordinates with it.
    pub origins: Vec<ParticleId>,
    /// The pieces of a rope.
    pub segments: Vec<[u32; 2]>,
    /// The surface of a cloth or a volume. A volume's are anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

members!(struct SoftMesh: rest_positions, mass_shares, origins, segments, triangles);

impl SoftMesh {
    /// An untorn mesh whose mass is spread evenly over its length or area.
    #[must_use]
    pub fn new(rest_positions: Vec<Vec3>, segments: Vec<[u32; 2]>, triangles: Vec<[u32; 3]>) -> Self {
        let at =
            |index: u32| rest_positions.get(index as usize).map_or(glam::DVec3::ZERO, |at| at.as_dvec3());
        let lengths = segments.iter().map(|ends| (&ends[..], at(ends[0]).distance(at(ends[1]))));
        let areas = triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(at);
            (&corners[..], (b - a).cross(c - a).length())
        });
        let mut weights = vec![0.0; rest_positions.len()];
        for (particles, size) in lengths.chain(areas) {
            for &particle in particles {
                if let Some(weight) = weights.get_mut(particle as usize) {
                    *weight += size;
                }
            }
        }
        let total: f64 = weights.iter().sum();
        Self {
            mass_shares: weights.iter().map(|weight| (weight / total) as f32).collect(),
            origins: (0..).map(ParticleId).take(rest_positions.len()).collect(),
            rest_positions,
            segments,
            triangles,
        }
    }

    /// Every segment and every side of a triangle once, with the lower particle first, in ascending order.
    #[must_use]
    pub fn edges(&self) -> Vec<[u32; 2]> {
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut edges: Vec<_> =
            self.segments.iter().copied().chain(sides).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.total_sort();
        edges.dedup();
        edges
    }
}

/// Writes a shared mesh as its own copy.
#[cfg(feature = "serde")]
pub(super) mod shared {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::SoftMesh;

    pub(crate) fn serialize<S: Serializer>(mesh: &SoftMesh, serializer: S) -> Result<S::Ok, S::Error> {
        mesh.serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<SoftMesh>, D::Error> {
        SoftMesh::deserialize(from).map(Arc::new)
    }
}
