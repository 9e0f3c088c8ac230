//! `OMI_physics_body`, with the shapes of `OMI_physics_shape` and `OMI_collider`.

use std::mem::take;

use super::shapes;
use crate::gltf::error::{Result, item, within};
use crate::gltf::file::khr::{self, NodePhysics};
use crate::gltf::file::omi;
use crate::gltf::file::schema::Document;
use crate::gltf::warnings::Warnings;

pub(super) fn lower(document: &mut Document, warnings: &mut Warnings) -> Result {
    let extensions = &mut document.extensions;
    let (shapes, colliders) =
        (take(&mut extensions.omi_shapes.shapes), take(&mut extensions.omi_colliders.shapes));
    // Without shapes of its own, a body names the document's.
    if !shapes.is_empty() || !colliders.is_empty() {
        extensions.implicit.shapes = shapes.iter().chain(&colliders).map(shapes::from_omi).collect();
    }
    extensions.physics = take(&mut extensions.omi_bodies);

    // The nodes whose own shape, and whose children's, are triggers because an earlier revision's body says so.
    let mut is_area = vec![false; document.nodes.len()];
    for node in 0..document.nodes.len() {
        let Some(body) = document.nodes[node].extensions.omi_body.take() else { continue };
        if body.earlier.kind.as_deref() == Some("trigger") {
            for &member in document.nodes[node].children.iter().chain([&node]) {
                is_area.get_mut(member).into_iter().for_each(|flag| *flag = true);
            }
        }
        let physics = physics(*body, &mut |message| warnings.of_node(document, node, message));
        document.nodes[node].extensions.physics = Some(Box::new(physics));
    }
    for (node, is_area) in is_area.into_iter().enumerate() {
        let extensions = &document.nodes[node].extensions;
        let (table, first, index) = match (&extensions.omi_shape, &extensions.omi_collider) {
            (Some(record), _) => (&shapes, 0, record.shape),
            (_, Some(record)) => (&colliders, shapes.len(), record.shape),
            _ => continue,
        };
        let shape =
            within(document.label(node), || index.map(|index| item(table, index, "shape")).transpose())?;
        let volume = khr::Volume { shape: index.map(|index| first + index), ..Default::default() };
        let physics = document.nodes[node].extensions.physics.get_or_insert_default();
        if is_area || shape.is_some_and(|shape| shape.is_trigger) {
            physics.trigger = Some(volume);
        } else {
            physics.collider = Some(volume);
        }
    }
    (0..document.nodes.len()).for_each(|node| gather_trigger(document, node));
    Ok(())
}

fn physics(body: omi::Body, warn: &mut dyn FnMut(&str)) -> NodePhysics {
    let omi::Body { motion, collider, trigger, earlier } = body;
    let tidy = |volume: khr::Volume| khr::Volume {
        physics_material: volume.physics_material.filter(|&index| index != -1),
        ..volume
    };
    let mut physics =
        NodePhysics { collider: collider.map(tidy), trigger: trigger.map(tidy), ..Default::default() };
    // A collider without a shape joins those below it.
    physics.is_static_group = physics.collider.take_if(|collider| collider.geometry().is_none()).is_some();
    let Some(motion) = motion.or(earlier.kind.is_some().then_some(earlier)) else { return physics };
    match motion.kind.as_deref().unwrap_or("dynamic") {
        "dynamic" | "rigid" | "vehicle" => physics.motion = Some(moving(&motion, false, warn)),
        "kinematic" | "character" => physics.motion = Some(moving(&motion, true, warn)),
        "trigger" => physics.trigger = physics.trigger.or_else(|| Some(khr::Volume::default())),
        "static" => physics.is_static_group = true,
        kind => {
            warn(&format!("it is static, because its type of motion {:?} is unknown", format!("{kind:.40}")))
        }
    }
    physics
}

fn moving(motion: &omi::Motion, is_kinematic: bool, warn: &mut dyn FnMut(&str)) -> khr::Motion {
    let moments = motion.inertia_diagonal.or(motion.inertia_tensor.map(|all| [all[0], all[4], all[8]]));
    // Zero means automatic here, where Khronos means infinite.
    if moments.is_some_and(|moments| moments.contains(&0.0) && moments != [0.0; 3]) {
        warn("its inertia is worked out from its shapes, because it is 0 about some axes. Give all three");
    }
    khr::Motion {
        is_kinematic,
        mass: Some(motion.mass.filter(|&mass| mass != 0.0).unwrap_or(1.0)),
        inertia_diagonal: moments.filter(|moments| !moments.contains(&0.0)),
        inertia_orientation: motion.inertia_orientation,
        center_of_mass: motion.center_of_mass,
        linear_velocity: motion.linear_velocity,
        angular_velocity: motion.angular_velocity,
        gravity_factor: motion.gravity_factor,
        ..Default::default()
    }
}

/// A trigger with neither a shape nor a list is made of its children's triggers.
fn gather_trigger(document: &mut Document, node: usize) {
    let has_trigger =
        |&child: &usize| document.nodes.get(child).is_some_and(|it| it.physics().trigger.is_some());
    let parts = document.nodes[node].children.iter().copied().filter(has_trigger).collect();
    let trigger =
        document.nodes[node].extensions.physics.as_mut().and_then(|physics| physics.trigger.as_mut());
    if let Some(trigger) = trigger.filter(|trigger| trigger.geometry().is_none() && trigger.nodes.is_empty())
    {
        trigger.nodes = parts;
    }
}
