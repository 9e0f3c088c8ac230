//! A `joint` as a generic joint.
//!
//! The format measures the connected node in the frame of the joint's node, and the engine measures a joint's
//! entity in its connected frame. So the connected node's body is the entity.

use super::{PlannedJoint, Planner};
use crate::base::limits::MAX_JOINT_TERMS;
use crate::glam::Vec3;
use crate::gltf::error::{Result, at_most, invalid, item, within};
use crate::gltf::file::khr;
use crate::{Axis, Joint, JointCoordinate, JointLimit, JointMotor, Pose, Spring, SpringMode, Transform};

impl Planner<'_> {
    pub(super) fn add_joint(&mut self, node: usize) -> Result {
        let Some(record) = &self.document.nodes[node].physics().joint else { return Ok(()) };
        let description =
            item(&self.document.extensions.physics.physics_joints, record.joint, "physics joint")?;
        let other = record.connected_node;
        let other_place = item(&self.tree.places, other, "node")?;
        let own = record.stands_for.unwrap_or(Some(node));
        let own_place = own.map(|own| item(&self.tree.places, own, "node")).transpose()?;
        let obstacle = match (own_place.and_then(|place| place.body), other_place.body) {
            _ if !other_place.is_in_scene || own_place.is_some_and(|place| !place.is_in_scene) => {
                Some("its connected node is not in the scene")
            }
            (None, None) => Some("neither end is on a body"),
            (a, b) if a == b => Some("both ends are on the same body"),
            _ => None,
        };
        if let Some(obstacle) = obstacle {
            self.warn(node, format_args!("its joint is left out: {obstacle}"));
            return Ok(());
        }

        // Blender's exporter makes up the joint's node, so the user knows it only by the body that it holds.
        let body = other_place.body.or(own_place.and_then(|place| place.body)).unwrap_or(other);
        let body = self.document.label(body);
        if description.limits.is_empty() && description.drives.is_empty() {
            let advice = "Blender exports a Motor, and a spring without limits, like that. Use a Generic Spring, \
                          and turn on the limits of its sprung axes";
            self.warn(
                node,
                format_args!("its joint holds nothing: it gives {body} no limit or drive. {advice}"),
            );
        }
        if description.limits.iter().take(MAX_JOINT_TERMS).any(khr::Limit::is_free) {
            let advice = "In Blender, turn that limit off";
            self.warn(
                node,
                format_args!(
                    "an axis of its joint is free: a lower limit of {body} is above the upper. {advice}"
                ),
            );
        }

        let mut joint = Joint::generic().with_collisions(record.enable_collision);
        within(format_args!("physics joint {}", record.joint), || {
            let terms = (description.limits.len() + description.drives.len()) as u64;
            at_most(terms, MAX_JOINT_TERMS, "limits and drives on one joint")?;
            self.budget.instances.spend(terms)?;
            description.limits.iter().try_for_each(|limit| self.add_limit(&mut joint, node, limit))?;
            description.drives.iter().try_for_each(|drive| self.add_drive(&mut joint, node, drive))
        })?;
        let entity = self.holder(other)?.unwrap_or(other);
        let connected = own.map(|own| self.holder(own)).transpose()?.flatten();
        self.collider(entity);
        let (frame, connected_frame) = match record.stands_for {
            Some(_) => (self.frame_across(node, Some(entity)), self.frame_across(node, connected)),
            None => (self.frame(other, Some(entity))?, self.frame(node, connected)?),
        };
        let joint = joint.with_frame(frame).with_connected_frame(connected_frame);
        self.plan.joints.push(PlannedJoint { node, entity, connected, joint });
        Ok(())
    }

    /// The node that an end is fixed to: its body, or else the nearest static collider above it, with which the
    /// other end then does not collide.
    fn holder(&mut self, node: usize) -> Result<Option<usize>> {
        if let Some(body) = self.tree.places[node].body {
            return Ok(Some(body));
        }
        for above in std::iter::successors(Some(node), |&node| self.tree.places[node].parent) {
            self.budget.instances.spend(1)?;
            let physics = self.document.nodes[above].physics();
            if (physics.collider.is_some() || physics.is_static_group)
                && self.plan.colliders.contains_key(&above)
            {
                return Ok(Some(above));
            }
        }
        Ok(None)
    }

    fn frame(&mut self, node: usize, holder: Option<usize>) -> Result<Pose> {
        let relative = holder.map(|holder| self.tree.relative(node, holder, &mut self.budget)).transpose()?;
        Ok(relative.flatten().unwrap_or(self.tree.places[node].world).pose())
    }

    /// As [`Self::frame`], for a holder that is no ancestor of the node.
    fn frame_across(&self, node: usize, holder: Option<usize>) -> Pose {
        let pose = self.tree.places[node].world.pose();
        let Some(holder) = holder.map(|holder| self.tree.places[holder].world) else { return pose };
        // The engine mirrors a frame with its entity, and mirroring twice undoes it.
        let unmirror = Transform { scale: holder.scale.signum(), ..Transform::IDENTITY };
        let local = holder.rotation.inverse();
        let position = local * (pose.position - holder.position) / holder.scale;
        let rotation =
            (unmirror * Transform { rotation: local * pose.rotation, ..Transform::IDENTITY }).rotation;
        Pose { position: Vec3::select(position.is_finite_mask(), position, Vec3::ZERO), rotation }
    }

    fn add_limit(&mut self, joint: &mut Joint, node: usize, record: &khr::Limit) -> Result {
        use JointCoordinate::{Angle, Distance, DistanceFrom, Offset, Swing, Twist};
        let linear = coordinate(&record.linear_axes, Offset, DistanceFrom, Distance)?;
        let angular = coordinate(&record.angular_axes, Twist, Swing, Angle)?;
        if linear.or(angular).is_none() {
            self.warn(node, "a limit of its joint is left out: it has no axes");
        }
        if record.is_free() {
            return Ok(());
        }
        for coordinate in linear.into_iter().chain(angular) {
            let mut limit =
                JointLimit::new(coordinate, record.min.unwrap_or(f32::MIN), record.max.unwrap_or(f32::MAX));
            limit.spring = record.stiffness.map(|stiffness| Spring::new(stiffness, record.damping));
            if !coordinate.is_signed() && limit.min <= limit.max && limit.max < 0.0 {
                self.warn(
                    node,
                    "a limit of its joint is left out: on several axes, its max cannot be negative",
                );
            } else {
                joint.limits.push(limit);
            }
        }
        Ok(())
    }

    fn add_drive(&mut self, joint: &mut Joint, node: usize, record: &khr::Drive) -> Result {
        let axis = axis(record.axis)?;
        let coordinate = match record.kind.as_str() {
            "linear" => Some(JointCoordinate::Offset(axis)),
            "angular" => Some(JointCoordinate::Twist(axis)),
            _ => None,
        };
        let mode = match record.mode.as_str() {
            "force" => Some(SpringMode::Force),
            "acceleration" => Some(SpringMode::Acceleration),
            _ => None,
        };
        let Some((coordinate, mode)) = coordinate.zip(mode) else {
            let names = format!("{:.40} {:.40}", record.kind, record.mode);
            self.warn(
                node,
                format_args!("a drive of its joint is left out: its type and mode {names:?} are unknown"),
            );
            return Ok(());
        };
        let spring = Spring::new(record.stiffness, record.damping).with_mode(mode);
        let motor = JointMotor::position(coordinate, record.position_target, spring)
            .with_target_velocity(record.velocity_target)
            .with_max_force(record.max_force.unwrap_or(f32::MAX));
        joint.motors.push(motor);
        Ok(())
    }
}

fn axis(index: usize) -> Result<Axis> {
    Axis::ALL
        .get(index)
        .copied()
        .ok_or_else(|| invalid(format!("it has the axis {index}, but axes are 0, 1 and 2")))
}

/// What a limit on `axes` bounds. Two axes are named by the third.
fn coordinate(
    axes: &[usize],
    one: fn(Axis) -> JointCoordinate,
    two: fn(Axis) -> JointCoordinate,
    three: JointCoordinate,
) -> Result<Option<JointCoordinate>> {
    if axes.len() > 3 {
        return Err(invalid(format!("a limit has {} axes, but can have 3", axes.len())));
    }
    let axes = axes.iter().map(|&index| axis(index)).collect::<Result<Vec<_>>>()?;
    let (named, others): (Vec<_>, Vec<_>) = Axis::ALL.into_iter().partition(|axis| axes.contains(axis));
    Ok(match (&named[..], &others[..]) {
        ([], _) => None,
        (&[axis], _) => Some(one(axis)),
        (_, &[axis]) => Some(two(axis)),
        _ => Some(three),
    })
}
