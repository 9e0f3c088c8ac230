//! Reads numbers, vectors and long arrays. Whether a number is in range is for the engine to say.

use physics_core::glam::{BVec3, Quat, Vec2, Vec3};
use wasm_bindgen::JsValue;

use super::{Arg, FromJs, Result, ToJs, js};

/// JavaScript's `Number.MAX_SAFE_INTEGER`.
const MAX_SAFE: f64 = ((1_u64 << 53) - 1) as f64;

pub(crate) struct Floats(pub(crate) Vec<f32>);
pub(crate) struct Points(pub(crate) Vec<Vec3>);
pub(crate) struct Indices(pub(crate) Vec<u32>);
/// The corners of a mesh's triangles.
pub(crate) struct Triangles(pub(crate) Vec<[u32; 3]>);
pub(crate) struct Flags(pub(crate) Vec<bool>);

impl Points {
    pub(crate) fn from_flat(numbers: &[f32]) -> Self {
        Self(numbers.as_chunks().0.iter().copied().map(Vec3::from_array).collect())
    }
}

impl Arg<'_> {
    #[inline(never)]
    fn whole(&self, min: f64, max: f64) -> Result<f64> {
        let number =
            self.value.as_f64().filter(|number| number.fract() == 0.0 && (min..=max).contains(number));
        number.ok_or_else(|| self.wrong(&format!("a whole number from {} to {}", min as i64, max as i64)))
    }

    /// The bits of a mask. JavaScript's operators make those with the top bit negative.
    pub(crate) fn bits(&self) -> Result<u32> {
        self.whole(i32::MIN.into(), u32::MAX.into()).map(|bits| bits as i64 as u32)
    }

    fn components<T: FromJs + Copy + Default, const N: usize>(&self, form: &str) -> Result<[T; N]> {
        if !self.value.is_object() {
            return Err(self.wrong(form));
        }
        let mut components = [T::default(); N];
        for (axis, component) in components.iter_mut().enumerate() {
            *component = self.component(axis)?;
        }
        Ok(components)
    }
}

macro_rules! from_js {
    ($($type:ty => |$arg:ident| $read:expr;)*) => {$(
        impl FromJs for $type {
            #[inline(never)]
            fn from_js($arg: &Arg<'_>) -> Result<Self> {
                $read
            }
        }
    )*};
}

from_js! {
    bool => |arg| arg.value.as_bool().ok_or_else(|| arg.wrong("true or false"));
    String => |arg| arg.value.as_string().ok_or_else(|| arg.wrong("a string"));
    f64 => |arg| arg.value.as_f64().ok_or_else(|| arg.wrong("a number"));
    f32 => |arg| arg.read::<f64>().map(|number| number as f32);
    u8 => |arg| arg.whole(0.0, u8::MAX.into()).map(|number| number as u8);
    i32 => |arg| arg.whole(i32::MIN.into(), i32::MAX.into()).map(|number| number as i32);
    u32 => |arg| arg.whole(0.0, u32::MAX.into()).map(|number| number as u32);
    usize => |arg| arg.read::<u32>().map(|number| number as usize);
    u64 => |arg| arg.whole(0.0, MAX_SAFE).map(|number| number as u64);
    Vec2 => |arg| arg.components("a vector {x, y}").map(Vec2::from_array);
    Vec3 => |arg| arg.components("a vector {x, y, z}").map(Vec3::from_array);
    [u32; 3] => |arg| arg.components("a vector {x, y, z} of whole numbers");
    Quat => |arg| arg.components("a quaternion {x, y, z, w}").map(Quat::from_array);
    BVec3 => |arg| arg.options(|axes| {
        let mut is_set = |axis| axes.get(axis).map(Option::unwrap_or_default);
        Ok(Self::new(is_set("x")?, is_set("y")?, is_set("z")?))
    });
    Floats => |arg| Ok(Self(js::floats(arg.value, &arg.path())?));
    Points => |arg| Ok(Self::from_flat(&js::points(arg.value, &arg.path())?));
    Indices => |arg| Ok(Self(js::indices(arg.value, &arg.path())?));
    Triangles => |arg| match arg.read::<Indices>()?.0.as_chunks() {
        (triangles, []) => Ok(Self(triangles.to_vec())),
        _ => Err(arg.wrong("three indices for each triangle")),
    };
    Flags => |arg| Ok(Self(js::flags(arg.value, &arg.path())?.into_iter().map(|flag| flag != 0).collect()));
}

impl<T: FromJs> FromJs for Option<T> {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        if arg.value.is_null() { Ok(None) } else { arg.read().map(Some) }
    }
}

impl<T: FromJs> FromJs for [T; 2] {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.read::<Vec<T>>()?.try_into().map_err(|_| arg.wrong("an array of two"))
    }
}

impl ToJs for Floats {
    fn to_js(&self) -> JsValue {
        Box::<[f32]>::from(self.0.as_slice()).into()
    }
}

impl ToJs for Indices {
    fn to_js(&self) -> JsValue {
        Box::<[u32]>::from(self.0.as_slice()).into()
    }
}

impl ToJs for Flags {
    fn to_js(&self) -> JsValue {
        self.0.iter().map(|&flag| u8::from(flag)).collect::<Box<[u8]>>().into()
    }
}
