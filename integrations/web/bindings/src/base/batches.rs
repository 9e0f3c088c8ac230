//! Many poses or queries in one call. The wrapper has checked the lengths of the arrays.

use physics_core::glam::{Quat, Vec3};
use physics_core::{ColliderShape, Entity, Hit, Pose, Ray};
use wasm_bindgen::prelude::*;

use crate::base::filter::BatchFilter;
use crate::border::{Handle, Points, Result, check_rows, js};
use crate::world::RawWorld;

/// Overlaps are found for this many poses at a time, so that too many are refused before they fill the memory.
const OVERLAP_CHUNK: usize = 64;

pub(crate) fn handles<T: Handle>(name: &str, numbers: &[f64]) -> Result<Vec<T>> {
    let mut handles = Vec::with_capacity(numbers.len());
    for &number in numbers {
        let wrong = || js::wrong(&format!("{name}[{}]", handles.len()), &number.into(), T::NOUN);
        handles.push(T::checked(number).ok_or_else(wrong)?);
    }
    Ok(handles)
}

fn pose(numbers: &[f32]) -> Pose {
    Pose::new(Vec3::from_slice(numbers), Quat::from_slice(&numbers[3..]))
}

pub(crate) fn poses(numbers: &[f32]) -> Vec<Pose> {
    numbers.chunks_exact(7).map(pose).collect()
}

impl RawWorld {
    fn reply_hits(&self, hits: &[Option<Hit>]) -> *const f64 {
        self.reply_rows(hits, |reply, hit| reply.hit(hit.as_ref()))
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn poses(&self, entities: &[f64], is_interpolated: bool, into: &mut [f32]) -> Result {
        let (engine, entities, mut poses) = (self.read()?, handles("entities", entities)?, Vec::new());
        if is_interpolated {
            engine.interpolated_poses_into(&entities, &mut poses)?;
        } else {
            engine.world_poses_into(&entities, &mut poses)?;
        }
        for (pose, numbers) in poses.iter().zip(into.chunks_exact_mut(7)) {
            pose.position.write_to_slice(numbers);
            pose.rotation.write_to_slice(&mut numbers[3..]);
        }
        Ok(())
    }

    pub fn set_positions(&self, entities: &[f64], positions: &[f32]) -> Result {
        let Points(positions) = Points::from_flat(positions);
        Ok(self.write()?.set_positions(&handles::<Entity>("entities", entities)?, &positions)?)
    }

    pub fn set_world_poses(&self, entities: &[f64], numbers: &[f32]) -> Result {
        Ok(self.write()?.set_world_poses(&handles::<Entity>("entities", entities)?, &poses(numbers))?)
    }

    pub fn moved_entities(&self) -> Result<*const f64> {
        Ok(self.reply_rows(self.read()?.moved_entities(), |reply, entity| reply.number(entity.pack())))
    }

    pub fn raycast_batch(&self, rays: &[f32], reach: f32, filter: &JsValue) -> Result<*const f64> {
        let BatchFilter(filter) = self.arg("filter", filter)?;
        let ray = |numbers| Ray::new(Vec3::from_slice(numbers), Vec3::from_slice(&numbers[3..]));
        let rays: Vec<Ray> = rays.chunks_exact(6).map(ray).collect();
        Ok(self.reply_hits(&self.read()?.physics().raycast_batch(&rays, reach, &filter)?))
    }

    pub fn cast_batch(
        &self,
        shape: &JsValue,
        casts: &[f32],
        reach: f32,
        filter: &JsValue,
    ) -> Result<*const f64> {
        let (shape, BatchFilter(filter)): (ColliderShape, _) =
            (self.arg("shape", shape)?, self.arg("filter", filter)?);
        let casts: Vec<_> =
            casts.chunks_exact(10).map(|cast| (pose(cast), Vec3::from_slice(&cast[7..]))).collect();
        Ok(self.reply_hits(&self.read()?.physics().cast_shape_batch(&shape, &casts, reach, &filter)?))
    }

    /// Replies with a row for each overlap: the number of the pose, the entity and the shape.
    pub fn overlap_batch(&self, shape: &JsValue, numbers: &[f32], filter: &JsValue) -> Result<*const f64> {
        let (shape, BatchFilter(filter)): (ColliderShape, _) =
            (self.arg("shape", shape)?, self.arg("filter", filter)?);
        let (engine, mut rows) = (self.read()?, Vec::new());
        for (chunk, poses) in poses(numbers).chunks(OVERLAP_CHUNK).enumerate() {
            for (place, found) in
                engine.physics().overlap_shape_batch(&shape, poses, &filter)?.iter().enumerate()
            {
                let query = (chunk * OVERLAP_CHUNK + place) as f64;
                rows.extend(found.iter().map(|it| [query, it.entity.pack(), it.shape.pack()]));
            }
            check_rows("overlaps", rows.len())?;
        }
        Ok(self.reply_rows(&rows, |reply, row| reply.numbers(row)))
    }
}
