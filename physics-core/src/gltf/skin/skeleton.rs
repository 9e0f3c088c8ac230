//! Which joints of a skin become bones. One that does not gives its flesh to the nearest bone above it.

use std::collections::{BTreeMap, BTreeSet};

use super::GltfRagdollOptions;
use super::fit::{capsule, volume_of};
use crate::base::check;
use crate::base::limits::{MAX_BONES, MIN_MASS};
use crate::glam::Vec3;
use crate::gltf::error::{Result, at_most, invalid, within};
use crate::gltf::file::schema::Document;
use crate::gltf::tree::Tree;
use crate::{Aabb, Bone, PhysicsError};

/// In kg/m³.
const DENSITY: f32 = 1000.0;
/// No bone weighs less than this share of the heaviest, since joints between very unequal masses give way.
const LEAST_MASS: f32 = 0.02;

struct SkinJoint {
    node: usize,
    head: Vec3,
    /// The nearest joint above it, by its place in the list.
    parent: Option<usize>,
    flesh: Vec<Vec3>,
}

/// The bones and their nodes, parents first. `nodes` and `flesh` are by the place of each joint in the skin.
pub(super) fn build(
    document: &Document,
    tree: &Tree,
    nodes: &[usize],
    flesh: Vec<Vec<Vec3>>,
    options: &GltfRagdollOptions,
) -> Result<(Vec<Bone>, Vec<usize>)> {
    let has_mesh = flesh.iter().any(|flesh| !flesh.is_empty());
    let mut joints = parents_first(document, tree, nodes, flesh)?;
    let points =
        joints.iter().flat_map(|joint| joint.flesh.iter().copied().chain((!has_mesh).then_some(joint.head)));
    let size = 2.0 * Aabb::from_points(points).half_extents().max_element();
    if size == 0.0 {
        return Err(invalid("all of it lies at one point"));
    }

    let mut is_bone = named(document, &joints, &options.bones)?;
    for place in (0..joints.len()).rev() {
        let SkinJoint { head, parent, ref flesh, .. } = joints[place];
        let reach = flesh.iter().map(|point| point.distance(head)).fold(0.0, f32::max);
        is_bone[place] |= options.bones.is_empty() && reach > 0.0 && reach >= options.min_share * size;
        if let Some(parent) = parent {
            let mut flesh =
                if is_bone[place] { Vec::new() } else { std::mem::take(&mut joints[place].flesh) };
            // The longer list stays, so that a long chain of small joints does not move it again and again.
            if flesh.len() > joints[parent].flesh.len() {
                std::mem::swap(&mut flesh, &mut joints[parent].flesh);
            }
            // Without a mesh, the joints below a bone are all that tells of its form.
            joints[parent].flesh.extend(flesh.into_iter().chain((!has_mesh).then_some(head)));
        }
    }

    let places: Vec<usize> = (0..joints.len()).filter(|&place| is_bone[place]).collect();
    let first =
        *places.first().ok_or_else(|| invalid("no joint is large enough for a bone: lower min_share"))?;
    at_most(places.len() as u64, MAX_BONES, "bones: name them, or raise min_share")?;
    // Limbs that only meet at a joint without flesh hang on the first bone.
    let above = |place: usize| {
        let mut ancestors = std::iter::successors(joints[place].parent, |&up| joints[up].parent);
        ancestors.find(|&up| is_bone[up]).or((place != first).then_some(first))
    };
    let parents: Vec<Option<usize>> = places.iter().map(|&place| above(place)).collect();
    let names = unique_names(document, places.iter().map(|&place| (place, joints[place].node)));

    let mut bones = Vec::new();
    for (&place, parent) in places.iter().zip(&parents) {
        let children =
            places.iter().zip(&parents).filter(|it| *it.1 == Some(place)).map(|it| joints[*it.0].head);
        let SkinJoint { head, ref flesh, .. } = joints[place];
        let (tail, radius) = capsule(head, flesh, &children.collect::<Vec<_>>(), has_mesh, size);
        let mut bone = Bone::new(names[&place].as_str(), head, tail, radius, 0.0);
        bone.parent = parent.map(|parent| names[&parent].clone());
        bones.push(bone);
    }
    weigh(&mut bones, options.mass);
    Ok((bones, places.into_iter().map(|place| joints[place].node).collect()))
}

/// A node that the skin lists twice is one joint.
fn parents_first(
    document: &Document,
    tree: &Tree,
    nodes: &[usize],
    flesh: Vec<Vec<Vec3>>,
) -> Result<Vec<SkinJoint>> {
    let mut by_node: BTreeMap<usize, Vec<Vec3>> = BTreeMap::new();
    nodes.iter().zip(flesh).for_each(|(&node, flesh)| by_node.entry(node).or_default().extend(flesh));
    let roots = (0..document.nodes.len()).rev().filter(|&node| tree.places[node].parent.is_none());
    let (mut pending, mut joints): (Vec<_>, _) = (roots.map(|root| (root, None)).collect(), Vec::new());
    while let Some((node, mut parent)) = pending.pop() {
        if let Some(flesh) = by_node.remove(&node) {
            let head = tree.places[node].exact_world.translation.as_vec3();
            within(document.label(node), || Ok(check::position("its position", head)?))?;
            joints.push(SkinJoint { node, head, parent, flesh });
            parent = Some(joints.len() - 1);
        }
        pending.extend(document.nodes[node].children.iter().rev().map(|&child| (child, parent)));
    }
    Ok(joints)
}

/// For each joint, whether it is the first with one of `names`.
fn named(document: &Document, joints: &[SkinJoint], names: &[String]) -> Result<Vec<bool>> {
    let (mut is_named, name_of) =
        (vec![false; joints.len()], |joint: &SkinJoint| document.nodes[joint.node].name());
    for name in names {
        let unknown = || {
            let known: Vec<_> =
                joints.iter().take(MAX_BONES).map(|joint| format!("{:.80}", name_of(joint))).collect();
            PhysicsError::invalid("the bone", name, format_args!("one of the skin's joints: {known:?}"))
        };
        is_named[joints.iter().position(|joint| name_of(joint) == name).ok_or_else(unknown)?] = true;
    }
    Ok(is_named)
}

/// Takes places with their nodes. A name that is empty or taken gets the node's number.
fn unique_names(document: &Document, bones: impl Iterator<Item = (usize, usize)>) -> BTreeMap<usize, String> {
    let mut taken = BTreeSet::from([String::new()]);
    let name = |(place, node): (usize, usize)| {
        let mut name = document.nodes[node].name().to_owned();
        while !taken.insert(name.clone()) {
            name += &format!("#{node}");
        }
        (place, name)
    };
    bones.map(name).collect()
}

fn weigh(bones: &mut [Bone], mass: Option<f32>) {
    let least = LEAST_MASS * bones.iter().map(volume_of).fold(0.0, f32::max);
    let total: f32 = bones.iter().map(|bone| volume_of(bone).max(least)).sum();
    for bone in bones {
        bone.mass = (volume_of(bone).max(least) / total * mass.unwrap_or(DENSITY * total)).max(MIN_MASS);
    }
}
