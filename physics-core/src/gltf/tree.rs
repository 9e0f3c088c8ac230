//! The file's nodes as a checked forest, with their transforms. Nothing here recurses.

use super::budget::Budget;
use super::error::{Result, at_most, invalid, item, within};
use super::file::schema::{Document, Node};
use crate::Transform;
use crate::base::limits::{MAX_DEPTH, MAX_GLTF_NODES};
use crate::glam::{DAffine3, DMat3, DQuat, DVec3, DVec4, Mat4, Quat, Vec3};

/// Where one node is.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) parent: Option<usize>,
    depth: usize,
    pub(super) is_in_scene: bool,
    /// The nearest node with a `motion`: this one or an ancestor.
    pub(super) body: Option<usize>,
    /// The nearest node that gathers static shapes, as a static body of OMI does.
    pub(super) group: Option<usize>,
    pub(super) local: Transform,
    /// As the engine has it, without shear.
    pub(super) world: Transform,
    pub(super) exact_local: DAffine3,
    /// As a renderer has it.
    pub(super) exact_world: DAffine3,
}

pub(super) struct Tree {
    pub(super) places: Vec<Place>,
    /// The scene's nodes, parents before children.
    pub(super) scene: Vec<usize>,
}

impl Tree {
    pub(super) fn new(document: &Document, scene: Option<usize>) -> Result<Self> {
        let nodes = &document.nodes;
        at_most(nodes.len() as u64, MAX_GLTF_NODES, "nodes")?;
        let mut places = vec![Place::default(); nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            within(document.label(index), || {
                (places[index].local, places[index].exact_local) = local_transform(node)?;
                node.children.iter().try_for_each(|&child| {
                    item(nodes, child, "node")?;
                    let Some(other) = places[child].parent.replace(index) else { return Ok(()) };
                    Err(invalid(format!("its child, node {child}, is already a child of node {other}")))
                })
            })?;
        }
        let mut order: Vec<_> = (0..nodes.len()).filter(|&index| places[index].parent.is_none()).collect();
        for root in scene_roots(document, scene, &order)? {
            places[root].is_in_scene = true;
        }

        let mut next = 0;
        while let Some(&index) = order.get(next) {
            let above = places[index].parent.map_or_else(Place::default, |parent| places[parent]);
            let place = &mut places[index];
            place.depth = above.depth + 1;
            at_most(above.depth as u64, MAX_DEPTH, "ancestors of one node")?;
            place.is_in_scene |= above.is_in_scene;
            place.world = if place.parent.is_some() { above.world * place.local } else { place.local };
            place.exact_world = above.exact_world * place.exact_local;
            order.extend(&nodes[index].children);
            next += 1;
        }
        // Each node has at most one parent, so only a cycle keeps one from being reached.
        if let Some(lost) = places.iter().position(|place| place.depth == 0) {
            let on_cycle = (0..nodes.len()).fold(lost, |index, _| places[index].parent.unwrap_or(index));
            return within(document.label(on_cycle), || {
                Err(invalid("it is its own ancestor: the nodes form a cycle"))
            });
        }
        if let Some(index) = places.iter().position(|place| {
            place.is_in_scene && place.parent.is_some_and(|parent| !places[parent].is_in_scene)
        }) {
            return within(document.label(index), || {
                Err(invalid("it is a root of the scene, but has a parent"))
            });
        }
        order.retain(|&index| places[index].is_in_scene);
        Ok(Self { places, scene: order })
    }

    /// Takes nodes out of the scene, with their descendants.
    pub(super) fn remove(&mut self, is_removed: impl Fn(usize) -> bool) {
        self.scene.retain(|&node| {
            let has_place = self.places[node].parent.is_none_or(|parent| self.places[parent].is_in_scene);
            self.places[node].is_in_scene = has_place && !is_removed(node);
            self.places[node].is_in_scene
        });
    }

    /// Finds the body and the static group of each node of the scene.
    pub(super) fn find_owners(&mut self, document: &Document) {
        for &node in &self.scene {
            let above = self.places[node].parent.map_or_else(Place::default, |parent| self.places[parent]);
            let (physics, place) = (document.nodes[node].physics(), &mut self.places[node]);
            place.body = physics.motion.as_ref().map(|_| node).or(above.body);
            place.group = physics.is_static_group.then_some(node).or(above.group);
        }
    }

    /// A mesh that is scaled to 0 along one axis is still drawn, but the engine would switch its shape off. Such a
    /// node gets a scale of 1 there, unless it has children. Its exact transform stays, and goes into its vertices.
    pub(super) fn unflatten(&mut self, document: &Document, is_mesh: impl Fn(usize) -> bool) {
        for &node in &self.scene {
            let Place { parent, mut local, .. } = self.places[node];
            let is_zero = local.scale.cmpeq(Vec3::ZERO);
            if is_zero.bitmask().count_ones() == 1
                && is_mesh(node)
                && document.nodes[node].children.is_empty()
            {
                local.scale = Vec3::select(is_zero, Vec3::ONE, local.scale);
                self.places[node].world = parent.map_or(local, |parent| self.places[parent].world * local);
                self.places[node].local = local;
            }
        }
    }

    /// `node` in the frame of `ancestor`, which may be the node itself. `None` if it is neither.
    pub(super) fn relative(
        &self,
        node: usize,
        ancestor: usize,
        budget: &mut Budget,
    ) -> Result<Option<Transform>> {
        let levels = self.places[node].depth.saturating_sub(self.places[ancestor].depth);
        budget.instances.spend(levels as u64)?;
        let (mut current, mut transform) = (node, Transform::IDENTITY);
        for _ in 0..levels {
            let place = &self.places[current];
            (current, transform) = (place.parent.unwrap_or(current), place.local * transform);
        }
        Ok((current == ancestor).then_some(transform))
    }
}

/// A file without scenes gives all its roots.
fn scene_roots(document: &Document, scene: Option<usize>, roots: &[usize]) -> Result<Vec<usize>> {
    if scene.is_none() && document.scenes.is_empty() {
        return Ok(roots.to_vec());
    }
    let index = scene.or(document.scene).unwrap_or(0);
    let roots = &item(&document.scenes, index, "scene")?.nodes;
    within(format_args!("scene {index}"), || {
        roots.iter().map(|&root| item(&document.nodes, root, "node").map(|_| root)).collect()
    })
}

fn local_transform(node: &Node) -> Result<(Transform, DAffine3)> {
    let (transform, exact) = match &node.matrix {
        Some(matrix) => {
            let exact = DAffine3::from_mat4(Mat4::from_cols_array(matrix).as_dmat4());
            (decompose(exact), exact)
        }
        None => {
            let transform = Transform {
                position: node.translation.map_or(Vec3::ZERO, Vec3::from),
                rotation: node.rotation.map_or(Ok(Quat::IDENTITY), unit_rotation)?,
                scale: node.scale.map_or(Vec3::ONE, Vec3::from),
            };
            (transform, affine(transform))
        }
    };
    if exact.is_finite() { Ok((transform, exact)) } else { Err(invalid("its transform is not finite")) }
}

/// Files round their quaternions, some to two digits.
pub(super) fn unit_rotation(components: [f32; 4]) -> Result<Quat> {
    let unit = DVec4::from(components.map(f64::from)).try_normalize();
    let unit = unit.ok_or_else(|| invalid(format!("its rotation {components:?} is zero or not finite")))?;
    Ok(DQuat::from_vec4(unit).as_quat())
}

pub(super) fn affine(transform: Transform) -> DAffine3 {
    let Transform { position, rotation, scale } = transform;
    DAffine3::from_scale_rotation_translation(scale.as_dvec3(), rotation.as_dquat(), position.as_dvec3())
}

/// Drops shear. A mirror goes to the scale's X, and a flattened frame is not turned.
fn decompose(matrix: DAffine3) -> Transform {
    let DMat3 { x_axis, y_axis, z_axis } = matrix.matrix3;
    let sign = if matrix.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
    let scale = DVec3::new(sign * x_axis.length(), y_axis.length(), z_axis.length());
    let rotation = (sign * x_axis).try_normalize().zip(x_axis.cross(y_axis).try_normalize()).map(|(x, z)| {
        let z = sign * z;
        DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)).normalize().as_quat()
    });
    Transform {
        position: matrix.translation.as_vec3(),
        rotation: rotation.unwrap_or_default(),
        scale: scale.as_vec3(),
    }
}
