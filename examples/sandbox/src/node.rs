//! glTF node numbers are kept in entities' user data and shapes' tags, so they last through saving, and events
//! still tell them for what has been destroyed.

use physics_core::{Engine, GltfImport, GltfNode, PhysicsError};

/// Sets node numbers apart from the small numbers that a demo or a scene file may use: "gl" in ASCII.
const MARK: u64 = 0x676c << 32;

/// Marks what an import made with its nodes.
pub(crate) fn mark(engine: &mut Engine, import: &GltfImport) -> Result<(), PhysicsError> {
    let encode = |node: GltfNode| MARK | u64::from(node.0);
    import.entities().try_for_each(|(node, entity)| engine.set_user_data(entity, encode(node)))?;
    import.shapes().try_for_each(|(shape, node)| engine.shape_mut(shape)?.set_tag(encode(node)))
}

/// The node that user data or a tag stands for.
pub(crate) fn decode(label: u64) -> Option<u32> {
    u32::try_from(label ^ MARK).ok()
}
