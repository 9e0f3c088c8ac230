//! `OMI_physics_joint`: the current revision, which follows Khronos', and the earlier one with `constraints`.

use std::mem::take;

use crate::base::limits::MAX_JOINT_TERMS;
use crate::gltf::error::{Result, at_most, invalid, item, within};
use crate::gltf::file::schema::Document;
use crate::gltf::file::{khr, omi};
use crate::gltf::warnings::Warnings;

/// Godot writes a joint's bias or softness, which is at most this, as its stiffness. As a spring it holds nothing.
const GODOT_SOFTNESS: f32 = 1.0;

pub(super) fn lower(document: &mut Document, warnings: &mut Warnings) -> Result {
    let omi::Joints { physics_joints: mut descriptions, constraints } =
        take(&mut document.extensions.omi_joints);
    let is_from_godot = document.asset.generator.as_str().is_some_and(|name| name.contains("Godot"));
    let mut were_hardened: Vec<_> = descriptions.iter_mut().map(|it| tidy(it, is_from_godot)).collect();
    let written = descriptions.len();

    for node in 0..document.nodes.len() {
        let Some(record) = document.nodes[node].extensions.omi_joint.take() else { continue };
        let enable_collision = record.enable_collision;
        let joint = within(document.label(node), || {
            if let Some((connected_node, joint)) = record.connected_node.zip(record.joint) {
                item(&descriptions[..written], joint, "physics joint")?;
                return Ok(Some(khr::Joint { connected_node, joint, enable_collision, stands_for: None }));
            }
            let Some(connected_node) = record.node_b.or(record.node_a) else { return Ok(None) };
            let mut description = describe(&record.constraints, &constraints)?;
            were_hardened.push(tidy(&mut description, is_from_godot));
            descriptions.push(description);
            let stands_for = Some(record.node_b.and(record.node_a));
            Ok(Some(khr::Joint {
                connected_node,
                joint: descriptions.len() - 1,
                enable_collision,
                stands_for,
            }))
        })?;
        match &joint {
            None => {
                warnings.of_node(document, node, "its joint is left out: it names no other node or no limits")
            }
            Some(joint) if were_hardened[joint.joint] => {
                let message =
                    "its joint is rigid: Godot writes a bias of 1 or less where a stiffness belongs";
                warnings.of_node(document, node, message);
            }
            Some(_) => {}
        }
        document.nodes[node].extensions.physics.get_or_insert_default().joint = joint;
    }
    document.extensions.physics.physics_joints = descriptions;
    Ok(())
}

/// Takes out the numbers that stand for none, and returns whether a limit lost a stiffness that Godot gave it.
fn tidy(description: &mut khr::JointDescription, is_from_godot: bool) -> bool {
    let mut was_hardened = false;
    for limit in &mut description.limits {
        limit.stiffness.take_if(|stiffness| *stiffness == -1.0);
        was_hardened |= limit.stiffness.take_if(|it| is_from_godot && *it <= GODOT_SOFTNESS).is_some();
    }
    for drive in &mut description.drives {
        drive.max_force.take_if(|force| *force == -1.0);
    }
    was_hardened
}

/// A constraint bounds each of its axes alone, and a later one replaces an earlier one.
fn describe(indices: &[usize], constraints: &[omi::Constraint]) -> Result<khr::JointDescription> {
    at_most(indices.len() as u64, MAX_JOINT_TERMS, "constraints on one joint")?;
    let (mut linear, mut angular) = ([None; 3], [None; 3]);
    for &index in indices {
        let constraint = item(constraints, index, "constraint")?;
        for (slots, axes) in
            [(&mut linear, &constraint.linear_axes), (&mut angular, &constraint.angular_axes)]
        {
            if axes.len() > 3 || axes.iter().any(|&axis| axis > 2) {
                return Err(invalid(format!(
                    "constraint {index} must have up to three of the axes 0, 1 and 2"
                )));
            }
            axes.iter().for_each(|&axis| slots[axis] = Some(constraint));
        }
    }
    let linear = limits(linear).map(|(linear_axes, limit)| khr::Limit { linear_axes, ..limit });
    let angular = limits(angular).map(|(angular_axes, limit)| khr::Limit { angular_axes, ..limit });
    Ok(khr::JointDescription { limits: linear.chain(angular).collect(), drives: Vec::new() })
}

/// Axes that are held at 0 make one limit together, which has no pose in which it fails.
fn limits(slots: [Option<&omi::Constraint>; 3]) -> impl Iterator<Item = (Vec<usize>, khr::Limit)> {
    let mut limits: Vec<(Vec<usize>, khr::Limit)> = Vec::new();
    for (axis, constraint) in slots.into_iter().enumerate() {
        let Some(constraint) = constraint else { continue };
        let limit = khr::Limit {
            min: Some(constraint.lower_limit),
            max: Some(constraint.upper_limit),
            stiffness: constraint.stiffness,
            damping: constraint.damping.unwrap_or(1.0),
            ..Default::default()
        };
        let is_lock = (limit.min, limit.max) == (Some(0.0), Some(0.0));
        match limits.iter_mut().find(|other| is_lock && other.1 == limit) {
            Some((axes, _)) => axes.push(axis),
            None => limits.push((vec![axis], limit)),
        }
    }
    limits.into_iter()
}
