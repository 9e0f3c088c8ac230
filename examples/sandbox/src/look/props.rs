//! Surfaces for soft bodies, wheels and the ropes of pulleys, which are no shapes.

use std::f32::consts::TAU;

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{JointKind, SoftBodyRef};

use super::pick;

/// In sRGB.
const SOFT_COLORS: [[f32; 3]; 4] =
    [[0.85, 0.25, 0.4], [0.2, 0.7, 0.65], [0.55, 0.4, 0.85], [0.45, 0.75, 0.3]];
const TYRE_COLOR: Vec3 = Vec3::splat(0.2);
/// Of a pulley's rope, in metres.
const ROPE_RADIUS: f32 = 0.025;

/// The number of faces around a rope or a wheel.
const SIDES: u32 = 16;

/// A smooth triangle mesh in world space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prop {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) normals: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// In sRGB.
    pub(crate) color: Vec3,
}

pub(crate) fn props(engine: &Engine) -> Vec<Prop> {
    let is_active = |entity: Entity| engine.is_active(entity) == Ok(true);
    let soft_bodies = engine.soft_bodies().filter(|&entity| is_active(entity));
    let mut props: Vec<Prop> =
        soft_bodies.flat_map(|entity| engine.soft_body(entity)).map(soft_body).collect();
    for vehicle in
        engine.vehicles().filter(|&entity| is_active(entity)).flat_map(|entity| engine.vehicle(entity))
    {
        let mut tyres = Prop { color: TYRE_COLOR, ..Prop::default() };
        for (wheel, pose) in vehicle.definition().wheels.iter().zip(vehicle.wheel_poses()) {
            let [left, right] = [-0.5, 0.5].map(|side| pose.transform_point(Vec3::X * side * wheel.width));
            tyres.add_cylinder(left, right, wheel.radius);
        }
        // A track is drawn as a row of rollers from each of its wheels to the next, above and below.
        let (wheels, poses) = (&vehicle.definition().wheels, Vec::from_iter(vehicle.wheel_poses()));
        let up = engine.world_transform(vehicle.entity()).map_or(Vec3::Y, |it| it.rotation * Vec3::Y);
        let tracks = vehicle.definition().tracks.iter().flat_map(|tracks| [&tracks.left, &tracks.right]);
        for (pair, side) in tracks.flat_map(|track| track.windows(2)).flat_map(|it| [(it, -0.9), (it, 0.9)]) {
            let [from, to] = [pair[0], pair[1]].map(|it| poses[it].position + up * side * wheels[it].radius);
            let half = poses[pair[0]].rotation * Vec3::X * 0.5 * wheels[pair[0]].width;
            for center in (1..8_u8).map(|link| from.lerp(to, f32::from(link) / 8.0)) {
                tyres.add_cylinder(center - half, center + half, 0.1 * wheels[pair[0]].radius);
            }
        }
        props.push(tyres);
    }
    let joints = engine.joints().flat_map(|joint| engine.joint(joint));
    for joint in joints.filter(|it| it.kind == JointKind::Pulley && it.is_enabled && is_active(it.entity())) {
        let ends = [joint.world_frame(), joint.connected_world_frame()].map(|frame| frame.position);
        let mut rope = Prop { color: TYRE_COLOR, ..Prop::default() };
        for stretch in [ends[0], joint.pulleys[0], joint.pulleys[1], ends[1]].windows(2) {
            rope.add_cylinder(stretch[0], stretch[1], ROPE_RADIUS);
        }
        props.push(rope);
    }
    props
}

fn soft_body(body: SoftBodyRef<'_>) -> Prop {
    let mut prop = Prop { color: pick(&SOFT_COLORS, body.entity()), ..Prop::default() };
    let at = |particle: u32| body.positions()[particle as usize];
    for &[from, to] in body.segments() {
        prop.add_cylinder(at(from), at(to), body.settings().radius);
    }
    if !body.triangles().is_empty() {
        (prop.vertices, prop.triangles) = (body.positions().to_vec(), body.triangles().to_vec());
        prop.normals = vec![Vec3::ZERO; prop.vertices.len()];
        for corners in body.triangles() {
            let [a, b, c] = corners.map(at);
            corners.iter().for_each(|&corner| prop.normals[corner as usize] += (b - a).cross(c - a));
        }
        prop.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
    }
    prop
}

impl Prop {
    fn add_cylinder(&mut self, from: Vec3, to: Vec3, radius: f32) {
        let axis = (to - from).normalize_or(Vec3::Y);
        let (first, base) = (axis.any_orthonormal_vector(), self.vertices.len() as u32);
        // Each place on the rim has four vertices: two on the side, and one on each cap.
        for side in 0..SIDES {
            let turned = Vec2::from_angle(TAU * side as f32 / SIDES as f32);
            let outward = first * turned.x + axis.cross(first) * turned.y;
            self.vertices.extend([from, to, from, to].map(|end| end + outward * radius));
            self.normals.extend([outward, outward, -axis, axis]);
            let [this, next] = [side, (side + 1) % SIDES].map(|side| base + 4 * side);
            self.triangles.extend([[this, next, next + 1], [this, next + 1, this + 1]]);
            if (1..SIDES - 1).contains(&side) {
                self.triangles.extend([[base + 2, next + 2, this + 2], [base + 3, this + 3, next + 3]]);
            }
        }
    }
}
