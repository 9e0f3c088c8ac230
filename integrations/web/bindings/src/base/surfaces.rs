//! Materials, filters, and what a surface does.

use physics_core::glam::Vec3;
use physics_core::{
    CollisionFilter, CollisionGroup, Combine, CombineMode, Entity, Material, MaterialTable, ShapeId,
    SurfaceInfo, TaggedMaterial, TriangleId, Velocity,
};
use wasm_bindgen::prelude::*;

use crate::border::{Arg, FromJs, Handle, Indices, Options, Result, ToJs};
use crate::world::RawWorld;

words!(CombineMode {
    "average" => Self::Average,
    "minimum" => Self::Minimum,
    "multiply" => Self::Multiply,
    "maximum" => Self::Maximum,
});

record!(Velocity, |_| Velocity::ZERO, { "linear" => linear, "angular" => angular });
record!(CollisionFilter, |_| CollisionFilter::default(), { "layers" => layers, "mask" => mask, "group" => group });
record!(TaggedMaterial, |_| TaggedMaterial::new(Material::default(), 0), { "material" => material, "tag" => tag });

record!(
    Material,
    |options| with_friction(options)?,
    {
        "staticFriction" => static_friction,
        "dynamicFriction" => dynamic_friction,
        "restitution" => restitution,
        "rollingResistance" => rolling_resistance,
        "frictionCombine" => friction_combine,
        "restitutionCombine" => restitution_combine,
    }
);

fn with_friction(options: &mut Options<'_>) -> Result<Material> {
    let usual = Material::default();
    let is_overridden =
        options.get::<f32>("staticFriction")?.and(options.get::<f32>("dynamicFriction")?).is_some();
    let material = options.with("friction", |arg| match is_overridden {
        true => Err(arg.wrong("left out beside both staticFriction and dynamicFriction")),
        false => Ok(Material::new(arg.read()?, usual.restitution)),
    });
    Ok(material?.unwrap_or(usual))
}

report!(SurfaceInfo, |it|
    "shape": it.shape, "material": it.material, "tag": it.tag, "velocity": it.velocity, "oneWay": it.one_way,
);

impl FromJs for CollisionGroup {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.read().map(Self)
    }
}

impl ToJs for CollisionGroup {
    fn to_js(&self) -> JsValue {
        self.0.to_js()
    }
}

impl FromJs for Combine {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        if !arg.value.is_object() {
            return arg.read::<CombineMode>().map(Self::from);
        }
        arg.options(|options| Ok(options.need::<CombineMode>("mode")?.with_rank(options.need("rank")?)))
    }
}

impl ToJs for Combine {
    fn to_js(&self) -> JsValue {
        if *self == self.mode.into() {
            self.mode.to_js()
        } else {
            object! { "mode": self.mode, "rank": self.rank }
        }
    }
}

struct MaterialIndices(Vec<u16>);

impl FromJs for MaterialIndices {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        let Indices(indices) = arg.read()?;
        let narrow = indices.into_iter().map(u16::try_from).collect::<std::result::Result<_, _>>();
        narrow.map(Self).map_err(|_| arg.wrong("indices below 65536"))
    }
}

impl FromJs for MaterialTable {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| {
            Ok(Self::new(options.need("materials")?, options.need::<MaterialIndices>("indices")?.0))
        })
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn surface_at(&self, shape: f64, triangle: Option<u32>, x: f32, y: f32, z: f32) -> Result<JsValue> {
        let (shape, point) = (ShapeId::unpack(shape), Vec3::new(x, y, z));
        Ok(self.read()?.physics().surface_at(shape, triangle.map(TriangleId), point)?.to_js())
    }

    pub fn set_one_way(&self, shape: f64, direction: &JsValue) -> Result {
        let direction = self.arg("direction", direction)?;
        Ok(self.write()?.shape_mut(ShapeId::unpack(shape))?.set_one_way(direction)?)
    }

    pub fn set_surface_velocity(&self, shape: f64, velocity: &JsValue) -> Result {
        let Velocity { linear, angular } = self.arg("velocity", velocity)?;
        Ok(self.write()?.shape_mut(ShapeId::unpack(shape))?.set_surface_velocity(linear, angular)?)
    }

    pub fn set_material_table(&self, shape: f64, table: &JsValue) -> Result {
        let table = self.arg("table", table)?;
        Ok(self.write()?.shape_mut(ShapeId::unpack(shape))?.set_material_table(table)?)
    }

    pub fn drop_through(&self, entity: f64) -> Result<bool> {
        Ok(self.write()?.drop_through(Entity::unpack(entity))?)
    }
}
