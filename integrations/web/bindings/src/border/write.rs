//! Makes JavaScript values of the engine's.

use physics_core::glam::{BVec3, Quat, Vec2, Vec3};
use wasm_bindgen::JsValue;

use super::js;

pub(crate) trait ToJs {
    fn to_js(&self) -> JsValue;
}

pub(crate) struct Object(pub(crate) JsValue);

impl Object {
    pub(crate) fn new() -> Self {
        Self(js::object())
    }

    #[inline(never)]
    pub(crate) fn set(&self, key: &str, value: &dyn ToJs) {
        js::assign(&self.0, key, value.to_js());
    }
}

macro_rules! to_js {
    ($($type:ty => |$value:ident| $js:expr;)*) => {$(
        impl ToJs for $type {
            fn to_js(&self) -> JsValue {
                let $value = self;
                $js
            }
        }
    )*};
}

to_js! {
    JsValue => |it| it.clone();
    bool => |it| (*it).into();
    f32 => |it| (*it).into();
    f64 => |it| (*it).into();
    u8 => |it| (*it).into();
    i32 => |it| (*it).into();
    u32 => |it| (*it).into();
    usize => |it| (*it as f64).into();
    u64 => |it| (*it as f64).into();
    &str => |it| (*it).into();
    String => |it| it.into();
    Vec2 => |it| object! { "x": it.x, "y": it.y };
    Vec3 => |it| object! { "x": it.x, "y": it.y, "z": it.z };
    BVec3 => |it| object! { "x": it.x, "y": it.y, "z": it.z };
    Quat => |it| object! { "x": it.x, "y": it.y, "z": it.z, "w": it.w };
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_js)
    }
}

impl<T: ToJs> ToJs for [T] {
    fn to_js(&self) -> JsValue {
        js::array(self.iter().map(T::to_js).collect())
    }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn to_js(&self) -> JsValue {
        self.as_slice().to_js()
    }
}

impl<T: ToJs> ToJs for [T; 2] {
    fn to_js(&self) -> JsValue {
        self.as_slice().to_js()
    }
}
