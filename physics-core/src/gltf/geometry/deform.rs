//! Moves a mesh's vertices as its morph weights and its skin have them in the file. Nothing follows them later.

use super::Forms;
use super::soup::Part;
use crate::glam::{DAffine3, DVec3, Mat4, Vec3};
use crate::gltf::budget::Budget;
use crate::gltf::error::{Result, invalid, item};
use crate::gltf::file::mesh::Primitive;

/// The accessors of each set of four joints, and of their weights.
pub(in crate::gltf) fn influences(primitive: &Primitive) -> impl Iterator<Item = (usize, usize)> {
    (0..).map_while(|set| {
        primitive.attribute(&format!("JOINTS_{set}")).zip(primitive.attribute(&format!("WEIGHTS_{set}")))
    })
}

/// The part's skin, if it applies to this primitive.
fn skin_of(part: &Part<'_>, primitive: &Primitive) -> Option<usize> {
    part.skin.filter(|_| influences(primitive).next().is_some())
}

pub(in crate::gltf) fn one_each<T>(values: Vec<T>, vertices: usize, what: &str) -> Result<Vec<T>> {
    if values.len() == vertices {
        return Ok(values);
    }
    Err(invalid(format!("it has {vertices} vertices, but {} {what}", values.len())))
}

impl Forms<'_> {
    /// The accessor and the weight of each morph target that moves anything.
    fn morphs(&self, part: &Part<'_>, primitive: &Primitive) -> Vec<(usize, f32)> {
        let weights = part.weights.or(self.document.meshes[part.mesh].weights.as_deref()).unwrap_or_default();
        let targets = primitive.targets.iter().flatten().zip(weights).filter(|&(_, &weight)| weight != 0.0);
        targets.filter_map(|(target, &weight)| Some((target.positions?, weight))).collect()
    }

    pub(super) fn spend_on_deforming(
        &self,
        part: &Part<'_>,
        primitive: &Primitive,
        budget: &mut Budget,
    ) -> Result {
        budget.instances.spend(primitive.targets.as_ref().map_or(0, Vec::len) as u64)?;
        let mut accessors: Vec<_> = self.morphs(part, primitive).into_iter().map(|morph| morph.0).collect();
        if let Some(skin) = skin_of(part, primitive) {
            let skin = item(&self.document.skins, skin, "skin")?;
            let matrices =
                skin.inverse_bind_matrices.map_or(Ok(0), |index| self.buffers.count(index.value()))?;
            accessors.extend(influences(primitive).flat_map(<[usize; 2]>::from));
            budget.instances.spend(matrices.max((skin.joints.len() + accessors.len()) as u64))?;
        }
        accessors.into_iter().try_for_each(|accessor| budget.vertices.spend(self.buffers.count(accessor)?))
    }

    /// Takes `positions` to the frame of node `user`, and returns whether that mirrors them.
    pub(super) fn deform(
        &mut self,
        positions: &mut [Vec3],
        part: &Part<'_>,
        primitive: &Primitive,
        user: usize,
    ) -> Result<bool> {
        for (accessor, weight) in self.morphs(part, primitive) {
            let offsets = one_each(self.buffers.floats(accessor)?, positions.len(), "morph offsets")?;
            positions
                .iter_mut()
                .zip(offsets)
                .for_each(|(position, offset)| *position += weight * Vec3::from(offset));
        }
        if let Some(skin) = skin_of(part, primitive) {
            self.apply_skin(positions, skin, primitive, user)?;
            return Ok(false);
        }
        if part.frame != DAffine3::IDENTITY {
            positions.iter_mut().for_each(|it| *it = part.frame.transform_point3(it.as_dvec3()).as_vec3());
        }
        Ok(part.frame.matrix3.determinant() < 0.0)
    }

    fn apply_skin(
        &mut self,
        positions: &mut [Vec3],
        skin: usize,
        primitive: &Primitive,
        user: usize,
    ) -> Result {
        let matrices = self.joint_matrices(skin, user)?;
        // The weighted sum of positions, and the sum of weights, which quantising leaves a little off 1.
        let mut sums = vec![(DVec3::ZERO, 0.0); positions.len()];
        for (joints, weights) in influences(primitive) {
            let joints = one_each(self.buffers.integers::<4>(joints)?, positions.len(), "sets of joints")?;
            let weights = one_each(self.buffers.floats::<4>(weights)?, positions.len(), "sets of weights")?;
            for (vertex, (sum, total)) in sums.iter_mut().enumerate() {
                for (joint, weight) in joints[vertex].into_iter().zip(weights[vertex].map(f64::from)) {
                    if weight != 0.0 {
                        let matrix = item(&matrices, joint as usize, "skin joint")?;
                        *sum += weight * matrix.transform_point3(positions[vertex].as_dvec3());
                        *total += weight;
                    }
                }
            }
        }
        for (position, (sum, total)) in positions.iter_mut().zip(sums).filter(|(_, sum)| sum.1 != 0.0) {
            *position = (sum / total).as_vec3();
        }
        Ok(())
    }

    fn joint_matrices(&mut self, skin: usize, user: usize) -> Result<Vec<DAffine3>> {
        let skin = &self.document.skins[skin];
        let unbind =
            skin.inverse_bind_matrices.map(|index| self.buffers.floats::<16>(index.value())).transpose()?;
        let to_user = self.tree.places[user].exact_world.inverse();
        let matrix = |(index, node): (usize, &gltf::json::Index<_>)| {
            let unbind = unbind.as_ref().map(|all| item(all, index, "inverse bind matrix")).transpose()?;
            let unbind = DAffine3::from_mat4(unbind.map_or(Mat4::IDENTITY, Mat4::from_cols_array).as_dmat4());
            Ok(to_user * item(&self.tree.places, node.value(), "node")?.exact_world * unbind)
        };
        skin.joints.iter().enumerate().map(matrix).collect()
    }
}
