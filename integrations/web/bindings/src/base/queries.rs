//! Single queries.

use physics_core::glam::Vec3;
use physics_core::{ColliderShape, Entity, Hit, Penetration, Pose, Ray};
use wasm_bindgen::prelude::*;

use crate::base::filter::View;
use crate::border::{Arg, Handle, Result, ToJs};
use crate::world::RawWorld;

report!(Penetration, |it|
    "entity": it.entity, "shape": it.shape, "triangle": it.triangle.map(|triangle| triangle.0),
    "depth": it.depth, "direction": it.direction, "point": it.point,
);

/// Calls one of the queries that the present, the past and the world with its soft bodies all have.
macro_rules! ask {
    ($world:ident, $filter:ident, $query:ident($($argument:expr),*)) => {
        $world.query($filter, |engine, view, scope| match view {
            View::Present => engine.physics().$query($($argument,)* scope),
            #[cfg(feature = "full")]
            View::WithSoftBodies => engine.physics().with_soft_bodies().$query($($argument,)* scope),
            #[cfg(feature = "full")]
            View::Past(step, share) => engine.physics().between_steps(step, share)?.$query($($argument,)* scope),
        })?
    };
}

/// Which hits a ray or a cast is to find.
#[wasm_bindgen]
pub enum Find {
    First,
    Any,
    All,
}

impl RawWorld {
    fn reply_hit(&self, hit: Option<Hit>) -> *const f64 {
        self.reply(|reply| reply.hit(hit.as_ref()))
    }

    fn reply_any(&self, is_hit: bool) -> *const f64 {
        self.reply(|reply| reply.number(is_hit))
    }

    fn reply_all(&self, hits: &[Hit]) -> *const f64 {
        self.reply_rows(hits, |reply, hit| reply.hit(Some(hit)))
    }

    fn probe(&self, shape: &JsValue, pose: &JsValue) -> Result<(ColliderShape, Pose)> {
        Ok((self.arg("shape", shape)?, self.arg("pose", pose)?))
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn raycast(
        &self,
        find: Find,
        x: f32,
        y: f32,
        z: f32,
        dx: f32,
        dy: f32,
        dz: f32,
        reach: f32,
        filter: &JsValue,
    ) -> Result<*const f64> {
        let ray = Ray::new(Vec3::new(x, y, z), Vec3::new(dx, dy, dz));
        Ok(match find {
            Find::First => self.reply_hit(ask!(self, filter, raycast(ray, reach))),
            Find::Any => self.reply_any(ask!(self, filter, raycast_any(ray, reach))),
            Find::All => self.reply_all(&ask!(self, filter, raycast_all(ray, reach))),
        })
    }

    pub fn raycast_between(&self, from: &JsValue, to: &JsValue, filter: &JsValue) -> Result<*const f64> {
        let (from, to) = (self.arg("from", from)?, self.arg("to", to)?);
        Ok(self.reply_hit(ask!(self, filter, raycast_between(from, to))))
    }

    pub fn raycast_entity(
        &self,
        entity: f64,
        pose: &JsValue,
        origin: &JsValue,
        direction: &JsValue,
        reach: f32,
        filter: &JsValue,
    ) -> Result<*const f64> {
        let (entity, pose): (_, Pose) = (Entity::unpack(entity), self.arg("pose", pose)?);
        let ray = Ray::new(self.arg("origin", origin)?, self.arg("direction", direction)?);
        let (hit, view) = self.query(filter, |engine, view, scope| {
            Ok((engine.physics().raycast_entity(entity, pose, ray, reach, scope)?, view))
        })?;
        if view != View::Present {
            return Err(Arg::new(self, "filter", filter)
                .wrong("without atStep and softBodies, since a pose is given"));
        }
        Ok(self.reply_hit(hit))
    }

    pub fn cast_shape(
        &self,
        find: Find,
        shape: &JsValue,
        pose: &JsValue,
        direction: &JsValue,
        reach: f32,
        filter: &JsValue,
    ) -> Result<*const f64> {
        let ((shape, pose), direction) = (self.probe(shape, pose)?, self.arg("direction", direction)?);
        Ok(match find {
            Find::First => self.reply_hit(ask!(self, filter, cast_shape(&shape, pose, direction, reach))),
            Find::Any => self.reply_any(ask!(self, filter, cast_shape_any(&shape, pose, direction, reach))),
            Find::All => self.reply_all(&ask!(self, filter, cast_shape_all(&shape, pose, direction, reach))),
        })
    }

    pub fn overlap_shape(&self, shape: &JsValue, pose: &JsValue, filter: &JsValue) -> Result<JsValue> {
        let (shape, pose) = self.probe(shape, pose)?;
        Ok(ask!(self, filter, overlap_shape(&shape, pose)).to_js())
    }

    pub fn overlap_point(&self, x: f32, y: f32, z: f32, filter: &JsValue) -> Result<JsValue> {
        Ok(ask!(self, filter, overlap_point(Vec3::new(x, y, z))).to_js())
    }

    pub fn closest_point(&self, x: f32, y: f32, z: f32, reach: f32, filter: &JsValue) -> Result<*const f64> {
        Ok(self.reply_hit(ask!(self, filter, closest_point(Vec3::new(x, y, z), reach))))
    }

    pub fn penetrations(&self, shape: &JsValue, pose: &JsValue, filter: &JsValue) -> Result<JsValue> {
        let (shape, pose) = self.probe(shape, pose)?;
        Ok(ask!(self, filter, penetrations(&shape, pose)).to_js())
    }
}
