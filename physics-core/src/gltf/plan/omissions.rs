//! Warns of what the file has, and the plan does not use.

use super::Planner;

/// Other ways to put physics in glTF, by the start of their names.
const OTHER_EXTENSIONS: [&str; 5] =
    ["OMI_physics_gravity", "OMI_vehicle", "MSFT_rigid", "MSFT_Physics", "MSFT_collision"];

impl Planner<'_> {
    pub(super) fn warn_of_omissions(&mut self) {
        self.warn_of_animations();
        self.warn_of_materials();
        let is_other = |name: &&String| OTHER_EXTENSIONS.iter().any(|start| name.starts_with(start));
        if let Some(name) = self.document.extensions_used.iter().find(is_other) {
            self.warnings.of_file(format_args!("the extension {:?} is not read", format!("{name:.80}")));
        }
        if self.plan.colliders.values().all(|planned| planned.origins.is_empty()) {
            let what = if self.plan.colliders.is_empty() {
                "collider, trigger or body"
            } else {
                "collider or trigger"
            };
            let advice = if self.options.has_solid_meshes {
                ", even with solid meshes"
            } else {
                ". To collide with what is drawn, use `GltfOptions::with_solid_meshes`, or `--solid-meshes` in the \
                 sandbox"
            };
            self.warnings.of_file(format_args!("the scene has no {what}{advice}"));
        }
    }

    fn warn_of_animations(&mut self) {
        let document = self.document;
        let mut holds_physics: Vec<_> =
            document.nodes.iter().map(|node| node.extensions.physics.is_some()).collect();
        let origins = self.plan.colliders.values().flat_map(|planned| &planned.origins);
        origins.for_each(|origin| holds_physics[origin.node] = true);
        for &node in self.tree.scene.iter().rev() {
            if let Some(parent) = self.tree.places[node].parent {
                holds_physics[parent] |= holds_physics[node];
            }
        }
        let channels = document.animations.iter().flat_map(|animation| &animation.channels);
        for node in channels.filter_map(|channel| channel.target.node) {
            if holds_physics.get_mut(node).is_some_and(std::mem::take) && self.tree.places[node].is_in_scene {
                self.warn(node, "its animation is not played");
            }
        }
    }

    /// Names the first node that draws such a mesh.
    fn warn_of_materials(&mut self) {
        const ADVICE: &str =
            "a negative material index, which physics ignores. In Blender, remove empty material slots";
        let document = self.document;
        let meshes = document.meshes.iter();
        let mut is_odd: Vec<_> = meshes
            .map(|mesh| mesh.primitives.iter().any(|it| it.material.is_some_and(|index| index < 0.0)))
            .collect();
        for (index, node) in document.nodes.iter().enumerate() {
            if node.mesh.and_then(|mesh| is_odd.get_mut(mesh)).is_some_and(std::mem::take) {
                self.warn(index, format_args!("its mesh has {ADVICE}"));
            }
        }
        if let Some(mesh) = is_odd.iter().position(|&is_odd| is_odd) {
            self.warnings.of_file(format_args!("mesh {mesh} has {ADVICE}"));
        }
    }
}
