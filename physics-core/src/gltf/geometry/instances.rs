//! `EXT_mesh_gpu_instancing`: one node draws its mesh many times.

use super::Forms;
use crate::Transform;
use crate::glam::Vec3;
use crate::gltf::budget::Budget;
use crate::gltf::error::{Result, invalid, within};
use crate::gltf::tree::unit_rotation;

impl Forms<'_> {
    /// Where a node draws its mesh, in its own frame.
    pub(crate) fn instances(&mut self, node: usize, budget: &Budget) -> Result<Vec<Transform>> {
        let instancing = self.document.nodes[node].extensions.instancing.as_ref();
        let attributes = instancing.map(|instancing| &instancing.attributes);
        // A game's own attributes, such as `_ID`, also tell how many there are.
        let Some((attributes, &first)) = attributes.and_then(|all| Some((all, all.values().next()?))) else {
            return Ok(vec![Transform::IDENTITY]);
        };
        within("its GPU instances", || {
            let count = self.buffers.count(first)?;
            budget.shapes.clone().spend(count)?;
            let accessor = |name: &str| {
                let Some(&accessor) = attributes.get(name) else { return Ok(None) };
                match self.buffers.count(accessor)? {
                    other if other == count => Ok(Some(accessor)),
                    other => Err(invalid(format!("there are {count}, but {name} has {other}"))),
                }
            };
            let (positions, rotations, scales) =
                (accessor("TRANSLATION")?, accessor("ROTATION")?, accessor("SCALE")?);
            let mut instances = vec![Transform::IDENTITY; count as usize];
            if let Some(accessor) = positions {
                let values = self.buffers.floats(accessor)?;
                instances.iter_mut().zip(values).for_each(|(it, value)| it.position = Vec3::from(value));
            }
            if let Some(accessor) = rotations {
                for (instance, value) in instances.iter_mut().zip(self.buffers.floats(accessor)?) {
                    instance.rotation = unit_rotation(value)?;
                }
            }
            if let Some(accessor) = scales {
                let values = self.buffers.floats(accessor)?;
                instances.iter_mut().zip(values).for_each(|(it, value)| it.scale = Vec3::from(value));
            }
            match instances.iter().position(|it| !it.position.is_finite() || !it.scale.is_finite()) {
                Some(index) => Err(invalid(format!("the transform of instance {index} is not finite"))),
                None => Ok(instances),
            }
        })
    }
}
