//! The engine's definitions know nothing of Bevy, so each gets a twin with the same fields, which can be reflected.

use bevy_math::{BVec3, Quat, Vec2, Vec3};

/// A type with a counterpart in the engine.
pub(crate) trait Mirror {
    type Core;

    fn to_core(&self) -> Self::Core;

    fn from_core(core: &Self::Core) -> Self;
}

macro_rules! same {
    ($($plain:ty),*) => {$(
        impl Mirror for $plain {
            type Core = Self;

            fn to_core(&self) -> Self {
                *self
            }

            fn from_core(core: &Self) -> Self {
                *core
            }
        }
    )*};
}

same!(bool, u8, u32, i32, usize, f32, (f32, f32), BVec3, Vec2, Vec3, Quat);

impl<T: Mirror> Mirror for Option<T> {
    type Core = Option<T::Core>;

    fn to_core(&self) -> Self::Core {
        self.as_ref().map(T::to_core)
    }

    fn from_core(core: &Self::Core) -> Self {
        core.as_ref().map(T::from_core)
    }
}

impl<T: Mirror> Mirror for Vec<T> {
    type Core = Vec<T::Core>;

    fn to_core(&self) -> Self::Core {
        self.iter().map(T::to_core).collect()
    }

    fn from_core(core: &Self::Core) -> Self {
        core.iter().map(T::from_core).collect()
    }
}

impl<T: Mirror> Mirror for [T; 2] {
    type Core = [T::Core; 2];

    fn to_core(&self) -> Self::Core {
        self.each_ref().map(T::to_core)
    }

    fn from_core(core: &Self::Core) -> Self {
        core.each_ref().map(T::from_core)
    }
}

/// Declares the twin of a struct: its default, its fields, and the constructors and builders that it forwards.
macro_rules! mirror_struct {
    (
        $(#[$($attribute:tt)*])*
        $name:ident: $core:ident = $default:ident($($default_argument:expr),*) { $($field:ident: $type:ty),* $(,)? }
        $(new { $($new:ident($($new_argument:ident: $new_type:ty),*)),* $(,)? })?
        $(with { $($with:ident($($with_argument:ident: $with_type:ty),*)),* $(,)? })?
    ) => {
        #[derive(Clone, Debug, PartialEq, bevy_reflect::Reflect)]
        $(#[$($attribute)*])*
        #[doc = ""]
        #[doc = concat!("It has the fields of [`physics_core::", stringify!($core), "`], and converts to and from that.")]
        #[reflect(Clone, Debug, Default, PartialEq)]
        #[type_path = "physics_bevy"]
        #[non_exhaustive]
        pub struct $name {$(
            #[doc = concat!("See [`physics_core::", stringify!($core), "::", stringify!($field), "`].")]
            pub $field: $type,
        )*}

        impl $name {
            $($(
                #[doc = concat!("See [`physics_core::", stringify!($core), "::", stringify!($new), "`].")]
                #[must_use]
                pub fn $new($($new_argument: $new_type),*) -> Self {
                    physics_core::$core::$new($($new_argument.to_core()),*).into()
                }
            )*)?
            $($(
                #[doc = concat!("See [`physics_core::", stringify!($core), "::", stringify!($with), "`].")]
                #[must_use]
                pub fn $with(self, $($with_argument: $with_type),*) -> Self {
                    self.to_core().$with($($with_argument.to_core()),*).into()
                }
            )*)?
        }

        impl Default for $name {
            fn default() -> Self {
                physics_core::$core::$default($($default_argument),*).into()
            }
        }

        impl Mirror for $name {
            type Core = physics_core::$core;

            fn to_core(&self) -> Self::Core {
                let mut core = physics_core::$core::$default($($default_argument),*);
                $(core.$field = self.$field.to_core();)*
                core
            }

            fn from_core(core: &Self::Core) -> Self {
                Self { $($field: Mirror::from_core(&core.$field)),* }
            }
        }

        impl From<physics_core::$core> for $name {
            fn from(core: physics_core::$core) -> Self {
                Self::from_core(&core)
            }
        }

        impl From<$name> for physics_core::$core {
            fn from(twin: $name) -> Self {
                twin.to_core()
            }
        }
    };
}

/// Declares the twin of an enum. The default also stands for any variant that a later engine has and the twin lacks.
macro_rules! mirror_enum {
    (
        $(#[$($attribute:tt)*])*
        $name:ident: $core:ident = $default:expr; $($variant:ident $(($value:ident: $type:ty))?),* $(,)?
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, bevy_reflect::Reflect)]
        $(#[$($attribute)*])*
        #[reflect(Clone, Debug, Default, PartialEq)]
        #[type_path = "physics_bevy"]
        #[non_exhaustive]
        pub enum $name {$(
            #[doc = concat!("See [`physics_core::", stringify!($core), "::", stringify!($variant), "`].")]
            $variant $(($type))?,
        )*}

        impl Default for $name {
            fn default() -> Self {
                $default
            }
        }

        impl Mirror for $name {
            type Core = physics_core::$core;

            fn to_core(&self) -> Self::Core {
                match self {$(
                    Self::$variant $(($value))? => physics_core::$core::$variant $(($value.to_core()))?,
                )*}
            }

            fn from_core(core: &Self::Core) -> Self {
                #[allow(unreachable_patterns)]
                match core {
                    $(physics_core::$core::$variant $(($value))? => Self::$variant $((Mirror::from_core($value)))?,)*
                    _ => Self::default(),
                }
            }
        }
    };
}

pub(super) use {mirror_enum, mirror_struct};
