//! A physics material, with the format's order of combine modes.

use super::Planner;
use crate::gltf::error::{Result, invalid, item};
use crate::{Combine, CombineMode, Material};

/// The format's first choice has the highest rank, and all outrank a material that names no mode.
const MODES: [(&str, Combine); 4] = [
    ("average", CombineMode::Average.with_rank(80)),
    ("minimum", CombineMode::Minimum.with_rank(70)),
    ("maximum", CombineMode::Maximum.with_rank(60)),
    ("multiply", CombineMode::Multiply.with_rank(50)),
];

const DEFAULT_FRICTION: f32 = 0.6;

impl Planner<'_> {
    pub(super) fn material(&mut self, node: usize, index: i64) -> Result<Material> {
        if index == -1 {
            self.warn(node, "it has the default physics material, for an index of -1. Give it one, or leave the index out");
            return Ok(Material::default());
        }
        let index =
            usize::try_from(index).map_err(|_| invalid(format!("there is no physics material {index}")))?;
        let record = item(&self.document.extensions.physics.physics_materials, index, "physics material")?;
        let restitution = record.restitution.unwrap_or(0.0);
        if restitution > 1.0 {
            self.warn(node, format_args!("its restitution of {restitution:?} is lowered to 1"));
        }
        Ok(Material::new(record.dynamic_friction.unwrap_or(DEFAULT_FRICTION), restitution.min(1.0))
            .with_static_friction(record.static_friction.unwrap_or(DEFAULT_FRICTION))
            .with_friction_combine(self.combine(node, record.friction_combine.as_deref()))
            .with_restitution_combine(self.combine(node, record.restitution_combine.as_deref())))
    }

    fn combine(&mut self, node: usize, name: Option<&str>) -> Combine {
        let Some(name) = name else { return Combine::default() };
        // Earlier drafts wrote the names in capitals.
        let known = MODES.iter().find(|mode| mode.0.eq_ignore_ascii_case(name));
        if known.is_none() {
            self.warn(
                node,
                format_args!("its combine mode {:?} is unknown, and left out", format!("{name:.40}")),
            );
        }
        known.map_or_else(Combine::default, |mode| mode.1)
    }
}
