//! Seeded scenes as plain data, from which every contender builds the same world.

use std::f32::consts::TAU;
use std::sync::Arc;

use physics_core::glam::{Quat, Vec3};
use physics_core::{ColliderShape, Pose};

use crate::Result;

/// The length of rays and casts, in metres.
pub(crate) const REACH: f32 = 100.0;

/// How far a mover goes in a step: 5 m/s at 60 Hz.
const STRIDE: f32 = 5.0 / 60.0;

#[derive(Clone)]
pub(crate) enum Form {
    Sphere {
        radius: f32,
    },
    Cuboid {
        half: Vec3,
    },
    Capsule {
        radius: f32,
        half_segment: f32,
    },
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    Cone {
        radius: f32,
        half_height: f32,
    },
    /// One of a few hulls, which each contender prepares once.
    Hull(Arc<Hull>),
    Mesh(Arc<(Vec<Vec3>, Vec<[u32; 3]>)>),
}

pub(crate) struct Hull {
    pub(crate) ours: ColliderShape,
    pub(crate) rapier: rapier3d::prelude::SharedShape,
}

/// A collider with one shape.
#[derive(Clone)]
pub(crate) struct Body {
    pub(crate) form: Form,
    pub(crate) pose: Pose,
    pub(crate) is_trigger: bool,
    /// A kinematic body's move in each step. A static one has none.
    pub(crate) stride: Option<Vec3>,
}

/// An origin and a unit direction.
pub(crate) type Line = (Vec3, Vec3);

/// Fills a box at random: `sqrt(40 * solids)` metres square and 10 high, unless it is reshaped.
#[derive(Clone)]
pub(crate) struct Field {
    random: fastrand::Rng,
    pub(crate) size: Vec3,
}

impl Field {
    pub(crate) fn for_solids(solids: usize) -> Self {
        let side = (40.0 * solids as f32).sqrt();
        Self::of_size(Vec3::new(side, 10.0, side))
    }

    pub(crate) fn of_size(size: Vec3) -> Self {
        Self { random: fastrand::Rng::with_seed(1), size }
    }

    /// Movers first, then static triggers, then static solids.
    pub(crate) fn crowd(&mut self, movers: usize, triggers: usize, solids: usize) -> Vec<Body> {
        let mut bodies: Vec<_> =
            (0..movers).map(|_| self.mover(Form::Sphere { radius: 0.5 }, false)).collect();
        bodies.extend((0..triggers).map(|index| self.still(index, true)));
        bodies.extend((0..solids).map(|index| self.still(index, false)));
        bodies
    }

    /// `count` moving triggers, and as many moving solids of every convex kind.
    pub(crate) fn swarm(&mut self, count: usize) -> Result<Vec<Body>> {
        let hulls = (0..8).map(|_| self.hull()).collect::<Result<Vec<_>>>()?;
        let mut bodies = Vec::new();
        for index in 0..count {
            let (radius, half_height) = (self.between(0.25, 1.5), self.between(0.25, 1.5));
            let solid = match index % 6 {
                0 | 1 => self.plain_form(index, false),
                2 => Form::Capsule { radius, half_segment: half_height },
                3 => Form::Cylinder { radius, half_height },
                4 => Form::Cone { radius, half_height },
                _ => hulls[index / 6 % hulls.len()].clone(),
            };
            let trigger = self.plain_form(index, true);
            bodies.extend([self.mover(trigger, true), self.mover(solid, false)]);
        }
        Ok(bodies)
    }

    /// Rolling hills over the whole field, of about `triangles` triangles.
    pub(crate) fn terrain(&mut self, triangles: usize) -> Body {
        let cells = (triangles as f32 / 2.0).sqrt() as u32;
        let grid = |side: u32| (0..side).flat_map(move |z| (0..side).map(move |x| (x, z)));
        let vertices = grid(cells + 1).map(|(x, z)| {
            let at = Vec3::new(x as f32, 0.0, z as f32) / cells as f32 * self.size;
            at.with_y(4.0 + 3.0 * (at.x / 17.0).sin() * (at.z / 23.0).cos() + self.between(0.0, 0.2))
        });
        let indices = grid(cells).flat_map(|(x, z)| {
            let (near, far) = (z * (cells + 1) + x, (z + 1) * (cells + 1) + x);
            [[near, far, near + 1], [far, far + 1, near + 1]]
        });
        let form = Form::Mesh(Arc::new((vertices.collect(), indices.collect())));
        Body { form, pose: Pose::IDENTITY, is_trigger: false, stride: None }
    }

    /// Nearly level lines from anywhere in the field.
    pub(crate) fn lines(&mut self, count: usize) -> Vec<Line> {
        (0..count)
            .map(|_| (self.point(), self.heading().with_y(self.between(-0.05, 0.05)).normalize()))
            .collect()
    }

    /// The same body somewhere else.
    pub(crate) fn respawn(&mut self, body: &Body) -> Body {
        Body { pose: self.pose(), stride: body.stride.map(|_| self.heading() * STRIDE), ..body.clone() }
    }

    pub(crate) fn index_below(&mut self, count: usize) -> usize {
        self.random.usize(..count)
    }

    fn still(&mut self, index: usize, is_trigger: bool) -> Body {
        Body { form: self.plain_form(index, is_trigger), pose: self.pose(), is_trigger, stride: None }
    }

    fn mover(&mut self, form: Form, is_trigger: bool) -> Body {
        Body { form, pose: self.pose(), is_trigger, stride: Some(self.heading() * STRIDE) }
    }

    /// Spheres and boxes by turns.
    fn plain_form(&mut self, index: usize, is_trigger: bool) -> Form {
        let (low, high) = if is_trigger { (1.0, 4.0) } else { (0.25, 1.5) };
        let half = self.vector(low, high);
        if index.is_multiple_of(2) { Form::Sphere { radius: half.x } } else { Form::Cuboid { half } }
    }

    fn hull(&mut self) -> Result<Form> {
        let radius = self.between(0.25, 1.5);
        let points: Vec<_> = (0..16).map(|_| self.vector(-1.0, 1.0).normalize() * radius).collect();
        let rapier = rapier3d::prelude::SharedShape::convex_hull(&points).ok_or("rapier found no hull")?;
        Ok(Form::Hull(Arc::new(Hull { ours: ColliderShape::convex_hull(&points)?, rapier })))
    }

    fn pose(&mut self) -> Pose {
        Pose::new(self.point(), Quat::from_rotation_y(self.between(0.0, TAU)))
    }

    fn point(&mut self) -> Vec3 {
        self.vector(0.0, 1.0) * self.size
    }

    fn heading(&mut self) -> Vec3 {
        Quat::from_rotation_y(self.between(0.0, TAU)) * Vec3::X
    }

    fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(low, high)))
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }
}
