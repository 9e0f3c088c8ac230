//! Where a joint's two frames are. They lie on their entities as children would, scale and mirroring included.

use physics_design::Pose;
use physics_design::glam::{DQuat, Quat, Vec3};

use super::{Joint, JointState};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::limits::MAX_COORDINATE;
use crate::world::scene::{Scene, Transform, mirrored};

/// The transform of an end; the world's for `None`.
fn transform_of(scene: &Scene, end: Option<Entity>) -> Transform {
    end.map_or(Transform::IDENTITY, |entity| *scene.world(entity))
}

impl Joint {
    /// A frame relative to the pose of an end with `scale`.
    fn scaled_frame(anchor: Vec3, rotation: Quat, axis: Vec3, scale: Vec3) -> Pose {
        Pose::new(
            check::clamped(anchor * scale, MAX_COORDINATE),
            mirrored((rotation * Self::turn_to(axis)).normalize(), scale),
        )
    }

    fn turn_to(axis: Vec3) -> Quat {
        // In `f64`, since the arc loses its precision near a half turn.
        DQuat::from_rotation_arc(Vec3::X.as_dvec3(), axis.as_dvec3().normalize()).as_quat()
    }

    /// Fills in what is not given of the connected frame, so that it coincides with the entity's.
    pub(super) fn connect(&mut self, scene: &Scene, entity: Entity, connected: Option<Entity>) {
        let (own, other) = (scene.world(entity), transform_of(scene, connected));
        if self.kind.is_transmission() {
            // Each end has a place and an axis of its own.
            let anchors = [
                own.transform_point(self.anchor),
                other.transform_point(*self.connected_anchor.get_or_insert_default()),
            ];
            self.connected_rotation.get_or_insert_default();
            return self.measure_rope(anchors);
        }
        let frame = own.pose().relative_to(other.pose())
            * Self::scaled_frame(self.anchor, self.rotation, self.axis, own.scale);
        let anchor = Vec3::select(other.scale.cmpeq(Vec3::ZERO), Vec3::ZERO, frame.position / other.scale);
        let rotation = mirrored(frame.rotation, other.scale) * Self::turn_to(self.axis).conjugate();
        self.connected_anchor.get_or_insert(check::clamped(anchor, MAX_COORDINATE));
        self.connected_rotation.get_or_insert(rotation.normalize());
    }
}

impl JointState {
    /// The entity's frame and the connected one, each relative to the pose of its end.
    pub(super) fn local_frames(&self, scene: &Scene) -> [Pose; 2] {
        let joint = &self.definition;
        let (anchor, rotation) =
            (joint.connected_anchor.unwrap_or_default(), joint.connected_rotation.unwrap_or_default());
        [
            Joint::scaled_frame(joint.anchor, joint.rotation, joint.axis, scene.world(self.entity).scale),
            Joint::scaled_frame(
                anchor,
                rotation,
                joint.connected_axis.unwrap_or(joint.axis),
                transform_of(scene, self.connected).scale,
            ),
        ]
    }

    /// The same in world space.
    pub(super) fn world_frames(&self, scene: &Scene) -> [Pose; 2] {
        let [own, other] = self.local_frames(scene);
        [scene.world(self.entity).pose() * own, transform_of(scene, self.connected).pose() * other]
    }
}
