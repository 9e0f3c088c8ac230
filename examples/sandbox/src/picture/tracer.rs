//! The colour that one ray sees: a sunlit solid or the sky, behind any triggers.

use physics_core::prelude::*;
use physics_core::{ShapeInfo, TriggerMode};
use physics_lite::LitePhysics;

use crate::look::{self, Camera, Prop, SUN};

/// In sRGB.
const SKY: Vec3 = Vec3::new(0.8, 0.87, 0.95);
/// Shares of full light.
const SUNLIGHT: Vec3 = Vec3::new(0.72, 0.68, 0.6);
const SKYLIGHT: Vec3 = Vec3::new(0.34, 0.37, 0.44);
/// How much of what is behind it a trigger hides.
const TRIGGER_OPACITY: f32 = 0.42;

pub(super) struct Tracer<'a> {
    engine: &'a Engine,
    props: Vec<Prop>,
    /// Holds the props as meshes, each with its place in the list as user data.
    prop_engine: Engine,
    /// The shapes that the eye is inside, which would hide all else.
    around_eye: Vec<ShapeId>,
    /// From the eye to the subject, in metres. Haze, the floor's squares and tolerances go by it.
    range: f32,
    /// The side of the floor's squares, in metres.
    square: f32,
}

struct Surface {
    hit: Hit,
    /// For shading, which on a prop is smoother than the hit's.
    normal: Vec3,
    /// In sRGB.
    color: Vec3,
    /// How far off the surface a shadow ray starts, in metres.
    clearance: f32,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(engine: &'a Engine, camera: Camera) -> Result<Self, PhysicsError> {
        let (props, mut prop_engine) = (look::props(engine), Engine::new(LitePhysics::new())?);
        for (place, prop) in (0..).zip(&props) {
            // A body that is squashed to a line has nothing to show.
            let Ok(mesh) = ColliderShape::triangle_mesh(prop.vertices.clone(), prop.triangles.clone()) else {
                continue;
            };
            let entity = prop_engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(mesh))?;
            prop_engine.set_user_data(entity, place)?;
        }
        let everything = QueryFilter::default().with_triggers(TriggerMode::Include);
        let around_eye = engine.physics().raycast_all(Ray::new(camera.eye, Vec3::Y), 1e-6, &everything)?;
        let range = camera.eye.distance(camera.target);
        let square =
            [0.01, 0.1, 1.0, 10.0, 100.0].into_iter().find(|side| range < 80.0 * side).unwrap_or(1e3);
        Ok(Self {
            engine,
            props,
            prop_engine,
            around_eye: around_eye.iter().map(|hit| hit.shape).collect(),
            range,
            square,
        })
    }

    /// In sRGB. The ray's direction has unit length.
    pub(super) fn color(&self, ray: Ray) -> Result<Vec3, PhysicsError> {
        let (mut color, mut depth) = (SKY, f32::INFINITY);
        if let Some(surface) = self.surface(ray)? {
            depth = surface.hit.distance;
            let haze = ((depth / self.range - 1.2) / 2.5).clamp(0.0, 1.0);
            color = shaded(surface.color, surface.normal, self.is_sunlit(&surface)?).lerp(SKY, haze);
        }
        let triggers = QueryFilter::default().with_triggers(TriggerMode::Only);
        for hit in self.engine.physics().raycast_all(ray, depth, &triggers)?.iter().rev() {
            if self.is_shown(hit.shape) {
                let own = look::color(self.engine, hit.entity, hit.shape)?;
                color = color.lerp(shaded(own, hit.normal, true), TRIGGER_OPACITY);
            }
        }
        Ok(color)
    }

    fn is_shown(&self, shape: ShapeId) -> bool {
        !self.around_eye.contains(&shape)
    }

    fn surface(&self, ray: Ray) -> Result<Option<Surface>, PhysicsError> {
        let (solids, is_shown) = (QueryFilter::default(), |info: ShapeInfo| self.is_shown(info.shape));
        let solid = self.engine.physics().raycast(ray, f32::INFINITY, solids.and(&is_shown))?;
        let reach = solid.map_or(f32::INFINITY, |hit| hit.distance);
        if let Some(hit) = self.prop_engine.physics().raycast(ray, reach, &solids)? {
            return Ok(Some(self.prop_surface(hit)?));
        }
        let Some(hit) = solid else { return Ok(None) };
        let mut color = look::color(self.engine, hit.entity, hit.shape)?;
        if hit.normal.y > 0.5 && look::is_ground(self.engine, hit.shape)? {
            let square = (hit.point / self.square).floor();
            color *= if (square.x + square.z) % 2.0 == 0.0 { 1.0 } else { 0.95 };
        }
        Ok(Some(Surface { hit, normal: hit.normal, color, clearance: 2e-4 * self.range }))
    }

    fn prop_surface(&self, hit: Hit) -> Result<Surface, PhysicsError> {
        let prop = &self.props[self.prop_engine.user_data(hit.entity)? as usize];
        let corners = prop.triangles[hit.triangle.map_or(0, |triangle| triangle.index())];
        let [a, b, c] = corners.map(|corner| prop.vertices[corner as usize] - hit.point);
        let weights = [b.cross(c), c.cross(a), a.cross(b)].map(Vec3::length);
        let blended: Vec3 =
            corners.iter().zip(weights).map(|(&corner, weight)| prop.normals[corner as usize] * weight).sum();
        let normal = blended.normalize_or(hit.normal);
        // Smooth shading pretends that the triangle bulges, and its flat neighbours must not shadow the bulge.
        let clearance = 0.15 * a.distance(b).min(b.distance(c)).min(c.distance(a)) + 2e-4 * self.range;
        Ok(Surface { hit, normal: normal * normal.dot(hit.normal).signum(), color: prop.color, clearance })
    }

    fn is_sunlit(&self, surface: &Surface) -> Result<bool, PhysicsError> {
        if surface.normal.dot(SUN) <= 0.0 {
            return Ok(false);
        }
        // Far enough away, haze hides all, and the point may lie beyond where a ray can start.
        if surface.hit.distance > 4.0 * self.range {
            return Ok(true);
        }
        let ray = Ray::new(surface.hit.point + surface.hit.normal * surface.clearance, SUN);
        let (solids, is_shown) = (QueryFilter::default(), |info: ShapeInfo| self.is_shown(info.shape));
        Ok(!(self.engine.physics().raycast_any(ray, f32::INFINITY, solids.and(&is_shown))?
            || self.prop_engine.physics().raycast_any(ray, f32::INFINITY, &solids)?))
    }
}

fn shaded(color: Vec3, normal: Vec3, is_sunlit: bool) -> Vec3 {
    // The sky is brightest overhead and opposite the sun, so that faces in the shade still differ.
    let sky = SKYLIGHT * (0.8 + 0.25 * normal.y + 0.12 * normal.x);
    let sun = if is_sunlit { SUNLIGHT * normal.dot(SUN).max(0.0) } else { Vec3::ZERO };
    // The square root stands in for sRGB's curve.
    (color * (sky + sun).map(f32::sqrt)).min(Vec3::ONE)
}
