//! Puts a plan into an engine: all of it, or nothing.

use super::error::{Result, within};
use super::file::schema::Document;
use super::plan::Plan;
use super::{GltfImport, GltfNode};
use crate::{Engine, Entity};

pub(super) fn spawn(engine: &mut Engine, document: &Document, plan: Plan) -> Result<GltfImport> {
    let before = engine.snapshot();
    let mut import = GltfImport::default();
    let Err(error) = fill(engine, document, plan, &mut import) else { return Ok(import) };
    // Restoring also takes back the ids that were issued, but a callback cannot restore.
    if engine.restore(&before).is_err() {
        for (_, entity) in import.entities() {
            if engine.is_alive(entity) {
                engine.destroy_entity(entity)?;
            }
        }
    }
    Err(error)
}

fn fill(engine: &mut Engine, document: &Document, plan: Plan, import: &mut GltfImport) -> Result {
    let number = |node: usize| GltfNode(node as u32);
    let entity_of = |import: &GltfImport, node: usize| -> Entity { import.entities[&number(node)] };

    for (&node, &transform) in &plan.entities {
        within(document.label(node), || {
            let entity = engine.create_entity(transform)?;
            import.entities.insert(number(node), entity);
            Ok(engine.set_name(entity, document.nodes[node].name())?)
        })?;
    }
    for (child, parent) in plan.parents {
        let (entity, parent) = (entity_of(import, child), entity_of(import, parent));
        within(document.label(child), || Ok(engine.set_parent(entity, Some(parent))?))?;
    }
    for (node, planned) in plan.colliders {
        let entity = entity_of(import, node);
        let shapes = within(document.label(node), || {
            engine.add_collider(entity, planned.collider)?;
            Ok(engine.collider(entity)?.shapes())
        })?;
        for (shape, origin) in shapes.into_iter().zip(planned.origins) {
            import.shapes.insert(shape, number(origin.node));
            import.compounds.extend(origin.compound.map(|compound| (shape, number(compound))));
        }
    }
    for planned in plan.joints {
        let (entity, connected) =
            (entity_of(import, planned.entity), planned.connected.map(|node| entity_of(import, node)));
        let joint = within(document.label(planned.node), || {
            Ok(engine.add_joint(entity, connected, planned.joint)?)
        })?;
        import.joints.insert(number(planned.node), joint);
    }
    (import.systems, import.warnings) = (plan.systems, plan.warnings);
    Ok(())
}
