//! A ragdoll from a skin: `flesh` finds the vertices that each joint moves, `skeleton` picks the joints that become bones,
//! and `fit` puts a capsule into each.

mod fit;
mod flesh;
mod options;
mod skeleton;

use std::path::Path;

pub use options::GltfRagdollOptions;

use super::error::{Result, invalid, item, within};
use super::tree::Tree;
use super::warnings::Warnings;
use super::{GltfError, GltfNode, file};
use crate::base::check;
use crate::base::limits::{MAX_MASS, MIN_MASS};
use crate::{PhysicsError, Pose, Ragdoll};

/// A [`Ragdoll`] that was fitted to the skin of a glTF file, and how its bones go with the file's nodes. Needs the feature
/// `gltf`.
///
/// It is at rest in the pose that the file's nodes have. Its frame is that of the file's scene, which is also the model
/// space of the poses here.
///
/// ```no_run
/// use physics_core::prelude::*;
/// use physics_core::{GltfError, GltfRagdoll, GltfRagdollOptions};
///
/// fn spawn_guard(engine: &mut Engine) -> Result<Entity, GltfError> {
///     let guard = GltfRagdoll::read("people/guard.glb", &GltfRagdollOptions::default().with_mass(80.0))?;
///     Ok(engine.spawn_ragdoll(Transform::IDENTITY, guard.ragdoll)?)
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct GltfRagdoll {
    /// Its bones have the names of their nodes, and ball joints. Edit them as you like, but keep their order.
    pub ragdoll: Ragdoll,
    /// For each bone, its node and where that is at rest.
    nodes: Vec<(GltfNode, Pose)>,
}

impl GltfRagdoll {
    /// Reads a `.gltf` or `.glb` file.
    ///
    /// # Errors
    /// If the file or a buffer of the skin or its meshes cannot be read, as for
    /// [`Engine::import_gltf`](crate::Engine::import_gltf); if it has no such skin, or no joint with the name of one of the
    /// [`bones`](GltfRagdollOptions::bones); or if an option is out of range.
    pub fn read(path: impl AsRef<Path>, options: &GltfRagdollOptions) -> Result<Self, GltfError> {
        let (path, mut options) = (path.as_ref(), options.clone());
        options.file.folder.get_or_insert_with(|| path.with_file_name("."));
        file::read(path)
            .and_then(|bytes| Self::read_bytes(&bytes, &options))
            .map_err(|error| error.in_file(path))
    }

    /// As [`read`](Self::read), from the contents of a file.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_bytes(bytes: &[u8], options: &GltfRagdollOptions) -> Result<Self, GltfError> {
        options.mass.map(|mass| check::in_range("mass", mass, MIN_MASS..=MAX_MASS)).transpose()?;
        check::in_range("min_share", options.min_share, 0.0..=1.0)?;
        let (document, binary) = file::parse(bytes, &mut Warnings::default())?;
        let tree = Tree::new(&document, options.file.scene)?;
        let skin = item(&document.skins, options.skin, "skin")?;
        within(format_args!("skin {}", options.skin), || {
            let joints: Vec<usize> = skin.joints.iter().map(|node| node.value()).collect();
            joints.iter().try_for_each(|&node| item(&document.nodes, node, "node").map(drop))?;
            if joints.is_empty() {
                return Err(invalid("it has no joints"));
            }
            let mut buffers = file::Buffers::new(&document, binary, &options.file);
            let flesh = flesh::gather(&document, &tree, &mut buffers, options.skin)?;
            let (bones, nodes) = skeleton::build(&document, &tree, &joints, flesh, options)?;
            let rest = |node: usize| (GltfNode(node as u32), tree.places[node].world.pose());
            let nodes = nodes.into_iter().map(rest).zip(&bones);
            let nodes =
                nodes.map(|((node, rest), bone)| (node, Pose::new(bone.head, rest.rotation))).collect();
            Ok(Self { ragdoll: Ragdoll::new(bones), nodes })
        })
    }

    /// The node of each bone, in the order of the bones.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = GltfNode> {
        self.nodes.iter().map(|&(node, _)| node)
    }

    /// The [target pose](crate::RagdollView::set_target_pose) for an animation, in which `pose_of` gives each node's position
    /// and rotation in model space.
    #[must_use]
    pub fn target_pose(&self, mut pose_of: impl FnMut(GltfNode) -> Pose) -> Vec<Pose> {
        let bone = |&(node, rest): &(GltfNode, Pose)| {
            let now = pose_of(node);
            Pose::new(now.position, now.rotation * rest.rotation.conjugate())
        };
        self.nodes.iter().map(bone).collect()
    }

    /// Where to draw each node in model space, for a [pose](crate::RagdollView::pose) of the ragdoll.
    ///
    /// # Errors
    /// Unless there is one pose for each bone.
    pub fn node_poses(&self, pose: &[Pose]) -> Result<Vec<(GltfNode, Pose)>, PhysicsError> {
        if pose.len() != self.nodes.len() {
            let requirement = format_args!("{}, one for each bone", self.nodes.len());
            return Err(PhysicsError::invalid("the length of the pose", pose.len(), requirement));
        }
        let node = |(&(node, rest), bone): (&(_, Pose), &Pose)| {
            (node, Pose::new(bone.position, bone.rotation * rest.rotation))
        };
        Ok(self.nodes.iter().zip(pose).map(node).collect())
    }
}
