//! The two trees of obvhs over the solid spheres and boxes of a scene.
//!
//! It brings no shapes, so it gets what a ray tracer would give it: primitives in leaf order, matrices prepared,
//! the plainest `f32` tests, and a normal only for the winner.

use std::time::Duration;

use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, builder::build_bvh2};
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh};
use obvhs::ray::{Ray, RayHit};
use obvhs::{Boundable, BvhBuildParams};
use physics_core::glam::{Mat3A, Vec3, Vec3A};

use super::Rays;
use crate::Result;
use crate::scene::{Body, Form, Line, REACH};

pub(crate) struct BinaryTree(Bvh2, Vec<Primitive>);

pub(crate) struct WideTree(CwBvh, Vec<Primitive>);

impl BinaryTree {
    pub(crate) fn new(bodies: &[Body]) -> Result<Self> {
        let primitives = primitives(bodies)?;
        let tree = build_bvh2(&primitives, BvhBuildParams::medium_build(), &mut Duration::default());
        let ordered = tree.primitive_indices.iter().map(|&index| primitives[index as usize]).collect();
        Ok(Self(tree, ordered))
    }
}

impl WideTree {
    pub(crate) fn new(bodies: &[Body]) -> Result<Self> {
        let primitives = primitives(bodies)?;
        let tree = build_cwbvh(&primitives, BvhBuildParams::medium_build(), &mut Duration::default());
        let ordered = tree.primitive_indices.iter().map(|&index| primitives[index as usize]).collect();
        Ok(Self(tree, ordered))
    }

    #[inline]
    fn within(&self, line: Line, reach: f32) -> Option<(f32, Vec3)> {
        closest(&self.1, line, reach, |ray, hit| {
            self.0.ray_traverse(ray, hit, |_, index| self.1[index].distance(line))
        })
    }
}

impl Rays for BinaryTree {
    #[inline]
    fn ray(&self, line: Line) -> Result<Option<(f32, Vec3)>> {
        let traverse =
            |ray, hit: &mut _| self.0.ray_traverse(ray, hit, |_, index| self.1[index].distance(line));
        Ok(closest(&self.1, line, REACH, traverse))
    }
}

impl Rays for WideTree {
    #[inline]
    fn ray(&self, line: Line) -> Result<Option<(f32, Vec3)>> {
        Ok(self.within(line, REACH))
    }
}

/// A tree of the still solids and one of the movers, as a game that cannot rebuild everything in each step has.
impl Rays for (&WideTree, WideTree) {
    #[inline]
    fn ray(&self, line: Line) -> Result<Option<(f32, Vec3)>> {
        let still = self.0.within(line, REACH);
        Ok(self.1.within(line, still.map_or(REACH, |hit| hit.0)).or(still))
    }
}

#[inline]
fn closest(
    primitives: &[Primitive],
    line: Line,
    reach: f32,
    traverse: impl Fn(Ray, &mut RayHit) -> bool,
) -> Option<(f32, Vec3)> {
    let mut hit = RayHit::none();
    traverse(Ray::new(theirs(line.0), theirs(line.1), 0.0, reach), &mut hit);
    let primitive = primitives.get(hit.primitive_id as usize)?;
    Some((hit.t, primitive.normal((line.0 + line.1 * hit.t).into()).into()))
}

#[derive(Clone, Copy)]
enum Primitive {
    Sphere { center: Vec3A, radius: f32 },
    Cuboid { center: Vec3A, half: Vec3A, to_local: Mat3A },
}

fn primitives(bodies: &[Body]) -> Result<Vec<Primitive>> {
    let primitive = |body: &Body| {
        let (center, to_local) =
            (body.pose.position.into(), Mat3A::from_quat(body.pose.rotation.conjugate()));
        match body.form {
            Form::Sphere { radius } => Ok(Primitive::Sphere { center, radius }),
            Form::Cuboid { half } => Ok(Primitive::Cuboid { center, half: half.into(), to_local }),
            _ => Err("obvhs is given only spheres and boxes".into()),
        }
    };
    bodies.iter().filter(|body| !body.is_trigger).map(primitive).collect()
}

impl Primitive {
    /// Infinite for a miss, and 0 from inside.
    #[inline]
    fn distance(&self, line: Line) -> f32 {
        let (origin, direction) = (Vec3A::from(line.0), Vec3A::from(line.1));
        let (enter, leave) = match *self {
            Self::Sphere { center, radius } => {
                let along = (center - origin).dot(direction);
                let depth = radius * radius - (origin + direction * along).distance_squared(center);
                if depth < 0.0 {
                    return f32::INFINITY;
                }
                (along - depth.sqrt(), along + depth.sqrt())
            }
            Self::Cuboid { center, half, to_local } => {
                let (origin, inverse) = (to_local * (origin - center), (to_local * direction).recip());
                let (low, high) = ((-half - origin) * inverse, (half - origin) * inverse);
                (low.min(high).max_element(), low.max(high).min_element())
            }
        };
        if enter.max(0.0) <= leave { enter.max(0.0) } else { f32::INFINITY }
    }

    #[inline]
    fn normal(&self, point: Vec3A) -> Vec3A {
        match *self {
            Self::Sphere { center, radius } => (point - center) / radius,
            Self::Cuboid { center, half, to_local } => {
                let share = to_local * (point - center) / half;
                let axis = share.abs().max_position();
                to_local.row(axis) * share[axis].signum()
            }
        }
    }
}

impl Boundable for Primitive {
    fn aabb(&self) -> Aabb {
        let (center, reach) = match *self {
            Self::Sphere { center, radius } => (center, Vec3A::splat(radius)),
            Self::Cuboid { center, half, to_local } => (center, to_local.transpose().abs() * half),
        };
        Aabb::new(theirs(center - reach), theirs(center + reach))
    }
}

/// obvhs may be built on another version of glam.
#[inline]
fn theirs<T: From<[f32; 3]>>(vector: impl Into<[f32; 3]>) -> T {
    vector.into().into()
}
