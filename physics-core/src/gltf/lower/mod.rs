//! Rewrites the other ways to describe physics as `KHR_physics_rigid_bodies`, which is all that the plan reads.

mod omi_bodies;
mod omi_joints;
mod shapes;

use super::error::Result;
use super::file::schema::Document;
use super::warnings::Warnings;

/// Returns whether any node has a physics extension. In a file with both, Khronos' is taken and OMI's is not.
pub(super) fn lower(document: &mut Document, warnings: &mut Warnings) -> Result<bool> {
    if document.extensions.implicit.shapes.is_empty() {
        document.extensions.implicit.shapes = document.shapes.drain(..).map(shapes::from_draft).collect();
    }
    let has_khronos = document.nodes.iter().any(|node| node.extensions.physics.is_some());
    let has_omi = document.nodes.iter().any(|node| node.extensions.has_omi());
    if has_khronos {
        for (index, node) in document.nodes.iter().enumerate() {
            if node.extensions.has_omi() && node.extensions.physics.is_none() {
                let message = "its OMI physics is left out, because the file has KHR_physics_rigid_bodies too. \
                               Export with one of the two";
                warnings.of_node(document, index, message);
            }
        }
    } else if has_omi {
        omi_bodies::lower(document, warnings)?;
        omi_joints::lower(document, warnings)?;
    }
    Ok(has_khronos || has_omi)
}
