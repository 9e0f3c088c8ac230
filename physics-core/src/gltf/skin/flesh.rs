//! The vertices of a skin's meshes, in the scene's frame, each under the joint that moves it most.

use gltf::json::Accessor;
use physics_design::sort::Sort;

use crate::base::check;
use crate::glam::{DAffine3, DVec3, Mat4, Vec3};
use crate::gltf::budget::Budget;
use crate::gltf::error::{Result, invalid, item, within};
use crate::gltf::file::Buffers;
use crate::gltf::file::mesh::Primitive;
use crate::gltf::file::schema::Document;
use crate::gltf::geometry::{influences, one_each};
use crate::gltf::tree::Tree;

/// By the place of each joint in the skin. The joints' nodes must exist.
pub(super) fn gather(
    document: &Document,
    tree: &Tree,
    buffers: &mut Buffers<'_>,
    skin: usize,
) -> Result<Vec<Vec<Vec3>>> {
    let (record, mut budget) = (&document.skins[skin], Budget::FULL);
    let mut flesh = vec![Vec::new(); record.joints.len()];
    let users = document.nodes.iter().filter(|node| node.skin == Some(skin));
    let mut meshes: Vec<usize> = users.filter_map(|node| node.mesh).collect();
    meshes.total_sort();
    meshes.dedup();
    if meshes.is_empty() {
        return Ok(flesh);
    }

    let mut matrices: Vec<DAffine3> =
        record.joints.iter().map(|node| tree.places[node.value()].exact_world).collect();
    if let Some(accessor) = record.inverse_bind_matrices.map(|it| it.value()) {
        budget.instances.spend(buffers.count(accessor)?)?;
        let unbind = buffers.floats::<16>(accessor)?;
        for (index, matrix) in matrices.iter_mut().enumerate() {
            *matrix *= DAffine3::from_mat4(
                Mat4::from_cols_array(item(&unbind, index, "inverse bind matrix")?).as_dmat4(),
            );
        }
    }
    for mesh in meshes {
        for primitive in &item(&document.meshes, mesh, "mesh")?.primitives {
            within(format_args!("mesh {mesh}"), || {
                for (joint, vertex) in skinned(document, buffers, primitive, &matrices, &mut budget)? {
                    flesh[joint].push(check::position("a vertex", vertex)?);
                }
                Ok(())
            })?;
        }
    }
    Ok(flesh)
}

/// Each vertex that has a weight, with its heaviest joint.
fn skinned(
    document: &Document,
    buffers: &mut Buffers<'_>,
    primitive: &Primitive,
    matrices: &[DAffine3],
    budget: &mut Budget,
) -> Result<Vec<(usize, Vec3)>> {
    budget.instances.spend(1)?;
    let (Some(accessor), Some(_)) = (primitive.attribute("POSITION"), influences(primitive).next()) else {
        return Ok(Vec::new());
    };
    for accessor in influences(primitive).flat_map(<[usize; 2]>::from).chain([accessor]) {
        budget.vertices.spend(buffers.count(accessor)?)?;
    }
    let Accessor { buffer_view, sparse, count, .. } = &document.accessors[accessor];
    // Such an accessor is all zeros, unless an extension fills it.
    if buffer_view.is_none() && sparse.is_none() && count.0 > 0 {
        budget.triangles.spend(primitive.claimed_triangles(buffers)?)?;
        primitive.draco().map(|draco| buffers.unpack_draco(primitive, draco)).transpose()?;
        if !buffers.unpacked.contains_key(&accessor) {
            return Err(invalid(format!("its positions, accessor {accessor}, have no data")));
        }
    }

    let positions = buffers.floats::<3>(accessor)?;
    // The weighted sum of positions, the sum of weights, and the greatest weight with its joint.
    let mut sums = vec![(DVec3::ZERO, 0.0, (0.0, 0)); positions.len()];
    for (joints, weights) in influences(primitive) {
        let joints = one_each(buffers.integers::<4>(joints)?, positions.len(), "sets of joints")?;
        let weights = one_each(buffers.floats::<4>(weights)?, positions.len(), "sets of weights")?;
        for (vertex, (sum, total, heaviest)) in sums.iter_mut().enumerate() {
            for (joint, weight) in
                joints[vertex].into_iter().zip(weights[vertex].map(f64::from)).filter(|it| it.1 > 0.0)
            {
                let matrix = item(matrices, joint as usize, "skin joint")?;
                *sum += weight * matrix.transform_point3(Vec3::from(positions[vertex]).as_dvec3());
                *total += weight;
                if weight > heaviest.0 {
                    *heaviest = (weight, joint as usize);
                }
            }
        }
    }
    buffers.unpacked.clear();
    let weighted = sums.into_iter().filter(|&(_, total, _)| total > 0.0);
    Ok(weighted.map(|(sum, total, (_, joint))| (joint, (sum / total).as_vec3())).collect())
}
