//! Collects the triangles of meshes into one shape.

use gltf::json::Accessor;
use gltf::json::mesh::Mode;
use gltf::json::validation::Checked;

use super::Forms;
use super::weld::Welder;
use crate::glam::{DAffine3, Vec3};
use crate::gltf::budget::Budget;
use crate::gltf::error::{Result, invalid};

/// One use of a mesh.
pub(super) struct Part<'a> {
    pub(super) mesh: usize,
    pub(super) frame: DAffine3,
    pub(super) skin: Option<usize>,
    pub(super) weights: Option<&'a [f32]>,
}

impl Part<'_> {
    pub(super) fn new(mesh: usize) -> Self {
        Self { mesh, frame: DAffine3::IDENTITY, skin: None, weights: None }
    }
}

/// Files repeat a vertex for each normal that it has. Here it stands once, so that triangles share their edges and
/// a closed mesh is seen to be closed.
#[derive(Default)]
pub(super) struct Soup {
    pub(super) welder: Welder,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// The soup's vertex for each of a primitive's indices. Primitives may share one list of positions, so only
    /// those that are named count.
    fn corners(&mut self, positions: &[Vec3], indices: Option<Vec<[u32; 1]>>) -> Result<Vec<u32>> {
        const UNSEEN: u32 = u32::MAX;
        // A surface has about half as many vertices as triangles, however often the file repeats them.
        self.welder.reserve(positions.len().min(indices.as_ref().map_or(positions.len(), Vec::len) / 6));
        let Some(indices) = indices else {
            return Ok(positions.iter().map(|&position| self.welder.add(position)).collect());
        };
        let (mut corners, mut merged) = (indices.into_flattened(), vec![UNSEEN; positions.len()]);
        for corner in &mut corners {
            let index = *corner as usize;
            let beyond =
                || invalid(format!("it has the index {index}, but only {} vertices", positions.len()));
            let slot = merged.get_mut(index).ok_or_else(beyond)?;
            if *slot == UNSEEN {
                *slot = self.welder.add(positions[index]);
            }
            *corner = *slot;
        }
        Ok(corners)
    }
}

impl Forms<'_> {
    /// Counts all that [`Self::add_part`] reads.
    pub(super) fn spend_on(&self, part: &Part<'_>, budget: &mut Budget) -> Result {
        for primitive in &self.document.meshes[part.mesh].primitives {
            budget.instances.spend(1)?;
            let Some(positions) = primitive.attribute("POSITION") else { continue };
            budget.vertices.spend(self.buffers.count(positions)?)?;
            budget.triangles.spend(primitive.claimed_triangles(&self.buffers)?)?;
            self.spend_on_deforming(part, primitive, budget)?;
        }
        Ok(())
    }

    pub(super) fn add_part(&mut self, soup: &mut Soup, part: &Part<'_>, user: usize) -> Result {
        for primitive in &self.document.meshes[part.mesh].primitives {
            let Some(accessor) = primitive.attribute("POSITION") else { continue };
            let Accessor { buffer_view, sparse, count, .. } = &self.document.accessors[accessor];
            if count.0 == 0 {
                continue;
            }
            // Such an accessor is all zeros, unless an extension fills it.
            let is_blank = buffer_view.is_none() && sparse.is_none();
            let (indices, mode) = match primitive.draco().filter(|_| is_blank) {
                Some(draco) => {
                    (Some(self.buffers.unpack_draco(primitive, draco)?), Checked::Valid(Mode::Triangles))
                }
                None => (primitive.indices.map(|it| self.buffers.integers(it)).transpose()?, primitive.mode),
            };
            if is_blank && !self.buffers.unpacked.contains_key(&accessor) {
                return Err(invalid(format!("its positions, accessor {accessor}, have no data")));
            }
            let mut positions: Vec<_> = self.buffers.floats(accessor)?.into_iter().map(Vec3::from).collect();
            let is_mirrored = self.deform(&mut positions, part, primitive, user)?;
            self.buffers.unpacked.clear();
            let corners = soup.corners(&positions, indices)?;
            drop(positions);
            let first = soup.triangles.len();
            add_triangles(&mut soup.triangles, mode, &corners)?;
            if is_mirrored {
                soup.triangles[first..].iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
        }
        Ok(())
    }
}

/// Points and lines make no triangles, and count only for a hull.
fn add_triangles(triangles: &mut Vec<[u32; 3]>, mode: Checked<Mode>, corners: &[u32]) -> Result {
    match mode {
        Checked::Valid(Mode::Triangles) => triangles.extend(corners.as_chunks::<3>().0),
        Checked::Valid(Mode::TriangleStrip) => triangles.extend(
            corners
                .windows(3)
                .enumerate()
                .map(|(index, three)| [three[0], three[1 + index % 2], three[2 - index % 2]]),
        ),
        Checked::Valid(Mode::TriangleFan) => {
            triangles.extend(corners.windows(2).skip(1).map(|two| [two[0], two[1], corners[0]]));
        }
        Checked::Valid(_) => {}
        Checked::Invalid => return Err(invalid("a primitive's mode is unknown")),
    }
    Ok(())
}
