//! Decides what becomes of each drawn mesh. The first of these that speaks for a node has its way: the game's
//! chooser, the node's physics extension, its name, a choice for a group above it, and solid meshes.

mod names;

use rustc_hash::FxHashSet;

use super::file::khr;
use super::file::schema::Document;
use super::geometry::Wrap;
use super::tree::Tree;
use super::warnings::Warnings;
use super::{GltfCollider, GltfNodeInfo, GltfOptions};
use names::Hint;

/// What a node's mesh becomes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// The node has whatever its extension gives it.
    #[default]
    AsWritten,
    Nothing,
    Solid(Wrap),
    Trigger,
}

impl From<GltfCollider> for Role {
    fn from(choice: GltfCollider) -> Self {
        match choice {
            GltfCollider::Nothing => Self::Nothing,
            GltfCollider::Mesh => Self::Solid(Wrap::Mesh),
            GltfCollider::Hull => Self::Solid(Wrap::Hull),
            GltfCollider::ConvexParts => Self::Solid(Wrap::Parts),
            GltfCollider::Box => Self::Solid(Wrap::Bounds),
            GltfCollider::Sphere => Self::Solid(Wrap::Sphere),
            GltfCollider::Capsule => Self::Solid(Wrap::Capsule),
            GltfCollider::Trigger => Self::Trigger,
        }
    }
}

/// What a node hands down to its children.
#[derive(Clone, Copy, Default)]
struct Legacy {
    /// For the meshes that have no role of their own.
    role: Option<Role>,
    /// Whether solid meshes pass them by: they are hidden, or only show a shape or a body.
    is_exempt: bool,
}

/// Acts on the names that change the scene itself: takes out `-noimp`, and makes bodies of `-rigid`.
pub(super) fn apply_names(document: &mut Document, tree: &mut Tree) {
    let hints: Vec<_> =
        (0..document.nodes.len()).map(|node| names::of_node(name(document, tree, node))).collect();
    tree.remove(|node| hints[node] == Some(Hint::Removed));
    for (node, hint) in document.nodes.iter_mut().zip(hints) {
        if hint == Some(Hint::Rigid) && node.mesh.is_some() && node.extensions.physics.is_none() {
            // Godot's default.
            let motion = Some(khr::Motion { mass: Some(1.0), ..Default::default() });
            node.extensions.physics = Some(Box::new(khr::NodePhysics { motion, ..Default::default() }));
        }
    }
}

/// The role of each node.
pub(super) fn roles(
    document: &Document,
    tree: &Tree,
    options: &GltfOptions,
    reads_names: bool,
    warnings: &mut Warnings,
) -> Vec<Role> {
    let name = |node| if reads_names { name(document, tree, node) } else { "" };
    let replaced: FxHashSet<_> =
        tree.scene.iter().flat_map(|&node| names::stands_in_for(name(node))).collect();
    let mut roles = vec![Role::AsWritten; document.nodes.len()];
    let mut legacies = vec![Legacy::default(); document.nodes.len()];
    for &index in &tree.scene {
        let node = &document.nodes[index];
        let (physics, mesh) = (node.physics(), node.mesh.and_then(|mesh| document.meshes.get(mesh)));
        let chosen =
            options.chooser.as_ref().and_then(|it| it.0(GltfNodeInfo { index, node, mesh })).map(Role::from);
        let has_volume = physics.collider.is_some() || physics.trigger.is_some();
        let hint =
            names::of_node(name(index)).or_else(|| names::of_mesh(mesh.filter(|_| reads_names)?.name()));
        let mut legacy = tree.places[index].parent.map_or_else(Legacy::default, |parent| legacies[parent]);
        legacy.is_exempt |= physics.motion.is_some() || node.extensions.visibility.visible == Some(false);

        if node.mesh.is_none() {
            let group = names::is_collider_group(name(index)).then_some(Role::Solid(Wrap::Mesh));
            legacy.role = chosen.or(group).or(legacy.role);
            legacy.is_exempt |= has_volume;
            if chosen == Some(Role::Nothing) {
                roles[index] = Role::Nothing;
            }
            let is_lost = matches!(hint, Some(Hint::Solid(_) | Hint::Rigid))
                && chosen.or(group).is_none()
                && node.children.iter().all(|&child| !is_unnamed_mesh(document, child));
            if is_lost {
                let message = "its name asks for a collider, but it has no mesh. In Blender, give that name to a \
                               mesh object with faces: glTF does not keep the shape of an empty";
                warnings.of_node(document, index, message);
            }
        } else {
            let named = hint.map(|hint| match hint {
                Hint::Solid(wrap) => Role::Solid(wrap),
                Hint::Rigid => Role::Solid(Wrap::Hull),
                Hint::Removed | Hint::Unseen => Role::Nothing,
            });
            let is_replaced = !name(index).is_empty() && replaced.contains(name(index));
            let is_solid = options.has_solid_meshes && !legacy.is_exempt && !is_replaced;
            roles[index] = chosen
                .or(has_volume.then_some(Role::AsWritten))
                .or(named)
                .or(legacy.role)
                .or(is_solid.then_some(Role::Solid(Wrap::Mesh)))
                .unwrap_or_default();
        }
        legacies[index] = legacy;
    }
    roles
}

/// The name that speaks for a node. Optimisers such as gltfpack move a named node's mesh to a child without one.
fn name<'a>(document: &'a Document, tree: &Tree, node: usize) -> &'a str {
    let parent = tree.places[node].parent.filter(|&parent| document.nodes[parent].mesh.is_none());
    let inherited = parent
        .map(|parent| document.nodes[parent].name())
        .filter(|name| name.len() <= names::MAX_SHARED_NAME);
    inherited.filter(|_| is_unnamed_mesh(document, node)).unwrap_or(document.nodes[node].name())
}

fn is_unnamed_mesh(document: &Document, node: usize) -> bool {
    document.nodes[node].mesh.is_some() && document.nodes[node].name().is_empty()
}
