//! A handle is one double, so that it fits a typed array and can be a key of a `Map`.
//!
//! From the lowest bit up it has 2 bits of kind, 24 of index, and the generation plus 1. So neither 0 nor a small
//! number is a handle. `src/border/check.ts` tests the kind of an argument.

use physics_core::limits::MAX_OBJECTS;
use physics_core::{Entity, JointId, ShapeId};
use wasm_bindgen::JsValue;

use super::{Arg, FromJs, Result, ToJs};

const KIND_BITS: u32 = 2;
const INDEX_BITS: u32 = MAX_OBJECTS.ilog2();
/// The kind of the id that stands for a soft body in a hit or an event.
const SOFT_BODY: u64 = 0;

pub(crate) trait Handle: Copy {
    const KIND: u64;
    const NOUN: &'static str;

    fn from_parts(index: u32, generation: u32) -> Self;
    fn pack(self) -> f64;

    /// Any number gives a handle that is safe to use.
    fn unpack(number: f64) -> Self {
        let bits = number as u64 >> KIND_BITS;
        Self::from_parts(bits as u32 % MAX_OBJECTS as u32, ((bits >> INDEX_BITS) as u32).wrapping_sub(1))
    }

    fn checked(number: f64) -> Option<Self> {
        let bits = number as u64;
        let is_handle = bits as f64 == number && bits >> (KIND_BITS + INDEX_BITS) > 0;
        (is_handle && bits % (1 << KIND_BITS) == Self::KIND).then(|| Self::unpack(number))
    }
}

fn pack(kind: u64, index: u32, generation: u32) -> f64 {
    (((u64::from(generation) + 1) << INDEX_BITS | u64::from(index)) << KIND_BITS | kind) as f64
}

impl Handle for Entity {
    const KIND: u64 = 1;
    const NOUN: &'static str = "an entity";

    fn from_parts(index: u32, generation: u32) -> Self {
        Self::from_bits(u64::from(generation) << 32 | u64::from(index))
    }

    fn pack(self) -> f64 {
        pack(Self::KIND, self.to_bits() as u32, (self.to_bits() >> 32) as u32)
    }
}

impl Handle for ShapeId {
    const KIND: u64 = 2;
    const NOUN: &'static str = "the id of a shape";

    fn from_parts(index: u32, generation: u32) -> Self {
        Self::new(index, generation)
    }

    fn pack(self) -> f64 {
        let kind = if self.index() < MAX_OBJECTS { Self::KIND } else { SOFT_BODY };
        pack(kind, (self.index() % MAX_OBJECTS) as u32, self.generation())
    }
}

impl Handle for JointId {
    const KIND: u64 = 3;
    const NOUN: &'static str = "the id of a joint";

    fn from_parts(index: u32, generation: u32) -> Self {
        Self::new(index, generation)
    }

    fn pack(self) -> f64 {
        pack(Self::KIND, self.index() as u32, self.generation())
    }
}

macro_rules! crosses {
    ($($type:ty),*) => {$(
        impl FromJs for $type {
            fn from_js(arg: &Arg<'_>) -> Result<Self> {
                arg.value.as_f64().and_then(Self::checked).ok_or_else(|| arg.wrong(Self::NOUN))
            }
        }

        impl ToJs for $type {
            fn to_js(&self) -> JsValue {
                self.pack().into()
            }
        }
    )*};
}

crosses!(Entity, ShapeId, JointId);
