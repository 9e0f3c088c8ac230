//! A scene on the peer: Box3D on one thread, with its usual four substeps.

#![expect(unsafe_code, reason = "Box3D is a C library")]

use boxddd_sys::ffi::*;
use physics_core::glam::{Quat, Vec3};

use super::scenes::{Body, Form, Link, Scene};

/// It owns its world, and what the world points to. All ids are of that world, and so valid until it is dropped.
pub(super) struct Box3d {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
    hulls: Vec<*mut b3HullData>,
    meshes: Vec<*mut b3MeshData>,
}

fn vector(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn rotation(rotation: Quat) -> b3Quat {
    b3Quat { v: vector(rotation.xyz()), s: rotation.w }
}

impl Box3d {
    pub(super) fn new(scene: &Scene) -> Self {
        // SAFETY: the definition is Box3D's default but for two plain values.
        let world = unsafe {
            b3CreateWorld(&b3WorldDef {
                gravity: vector(Vec3::Y * -9.81),
                enableSleep: false,
                ..b3DefaultWorldDef()
            })
        };
        let mut peer = Self { world, bodies: Vec::new(), hulls: Vec::new(), meshes: Vec::new() };
        scene.bodies.iter().for_each(|body| peer.add_body(body));
        scene.links.iter().for_each(|link| peer.add_link(scene, link));
        peer
    }

    fn add_body(&mut self, body: &Body) {
        // SAFETY: as for the world.
        let id = unsafe {
            let definition = b3BodyDef {
                type_: if body.is_dynamic { b3BodyType_b3_dynamicBody } else { b3BodyType_b3_staticBody },
                position: vector(body.position),
                rotation: rotation(body.rotation),
                angularDamping: 0.05,
                ..b3DefaultBodyDef()
            };
            b3CreateBody(self.world, &definition)
        };
        self.bodies.push(id);
        body.forms.iter().for_each(|form| self.add_form(id, form));
    }

    fn add_form(&mut self, body: b3BodyId, form: &Form) {
        // SAFETY: a `Vec3` is three floats, as Box3D's vector is, and each count is that of its slice. Box3D only reads
        // the slices, during the call. A box hull begins with its hull, which a shape copies.
        unsafe {
            let shape = &b3DefaultShapeDef();
            match form {
                &Form::Ball(radius) => {
                    b3CreateSphereShape(body, shape, &b3Sphere { center: vector(Vec3::ZERO), radius })
                }
                Form::Cuboid(size) => {
                    let hull = b3MakeBoxHull(size.x / 2.0, size.y / 2.0, size.z / 2.0);
                    b3CreateHullShape(body, shape, (&raw const hull).cast())
                }
                &Form::Capsule(radius, segment) => {
                    let [center1, center2] = [-0.5, 0.5].map(|end| vector(Vec3::Y * segment * end));
                    b3CreateCapsuleShape(body, shape, &b3Capsule { center1, center2, radius })
                }
                Form::Hull(points) => {
                    let hull = b3CreateHull(points.as_ptr().cast(), points.len() as i32, 32);
                    assert!(!hull.is_null(), "Box3D made no hull");
                    self.hulls.push(hull);
                    b3CreateHullShape(body, shape, hull)
                }
                Form::Mesh(points, triangles) => {
                    let definition = b3MeshDef {
                        vertices: points.as_ptr().cast_mut().cast(),
                        indices: triangles.as_ptr().cast_mut().cast(),
                        vertexCount: points.len() as i32,
                        triangleCount: triangles.len() as i32,
                        identifyEdges: true,
                        ..std::mem::zeroed()
                    };
                    let mesh = b3CreateMesh(&definition, std::ptr::null_mut(), 0);
                    assert!(!mesh.is_null(), "Box3D made no mesh");
                    self.meshes.push(mesh);
                    b3CreateMeshShape(body, shape, mesh, vector(Vec3::ONE))
                }
            };
        }
    }

    fn add_link(&mut self, scene: &Scene, link: &Link) {
        // Box3D's cone is about Z.
        let q = rotation(Quat::from_rotation_arc(Vec3::Z, Vec3::Y));
        // SAFETY: it only returns a value.
        let mut joint = unsafe { b3DefaultSphericalJointDef() };
        [joint.base.bodyIdA, joint.base.bodyIdB] = link.bodies.map(|it| self.bodies[it]);
        [joint.base.localFrameA, joint.base.localFrameB] =
            link.bodies.map(|it| b3Transform { p: vector(link.at - scene.bodies[it].position), q });
        if let Some(angle) = link.cone {
            (joint.enableConeLimit, joint.enableTwistLimit) = (true, true);
            (joint.coneAngle, joint.lowerTwistAngle, joint.upperTwistAngle) = (angle, -angle, angle);
        }
        // SAFETY: the ids are valid.
        unsafe { b3CreateSphericalJoint(self.world, &joint) };
    }

    pub(super) fn step(&mut self) {
        // SAFETY: the id is valid.
        unsafe { b3World_Step(self.world, 1.0 / 60.0, 4) }
    }

    pub(super) fn heights(&self) -> Vec<f32> {
        // SAFETY: the ids are valid.
        self.bodies.iter().map(|&id| unsafe { b3Body_GetPosition(id) }.y).collect()
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: each is destroyed once, and the world before what it points to.
        unsafe {
            b3DestroyWorld(self.world);
            self.hulls.iter().for_each(|&hull| b3DestroyHull(hull));
            self.meshes.iter().for_each(|&mesh| b3DestroyMesh(mesh));
        }
    }
}
