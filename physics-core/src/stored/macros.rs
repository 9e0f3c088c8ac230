//! Describe a type's stored form once, and derive the writing, the reading and the comparison with a default.
//!
//! Each macro takes the type apart without `..`, so a new field or variant does not compile until it is listed.
//!
//! Inside this crate a field may also be `#[flatten]`, which puts its own fields among those of the struct, or
//! `#[nested]`, which makes it an object that is left out if all its fields have their defaults. After the type,
//! `, checked by f` passes each value that is read through `f`.

/// Implements [`Stored`](crate::subsystem::Stored) for a struct or an enum of your own, by listing its members.
///
/// ```
/// use physics_core::prelude::*;
///
/// struct Hook { owner: Entity, reach: f32, state: State, scratch: Vec<Hit> }
/// enum State { Stowed, Caught(Vec3) }
///
/// physics_core::stored! {
///     struct Hook {
///         owner,                      // required
///         reach as "length" = 20.0,   // under another name, and with a default
///         state = State::Stowed,
///         #[skip] scratch,            // not stored or hashed, and `Default::default()` once loaded
///     }
/// }
/// physics_core::stored!(enum State { Stowed as "stowed", Caught(point) as "caught" });
/// ```
///
/// A member that is not listed is a compile error. A field that has its default is left out of a file, and one that
/// is missing from a file gets it. So give each new field a default, and never change a default or a name: older
/// files then keep their meaning. A variant holds one value or none.
#[macro_export]
macro_rules! stored {
    (struct $type:ty $(, checked by $check:path)? { $($fields:tt)* }) => {
        $crate::__stored!(@record $type, [], [$($check)?] { $($fields)* });
        $crate::__stored!(@object $type);
    };
    (enum $type:ty { $($variants:tt)* }) => {
        $crate::__stored!(@enum $type, [] { $($variants)* });
    };
}

/// As `stored!` for a struct that is only ever a `#[flatten]` or `#[nested]` field. It does not become `Stored`,
/// so a game cannot store a public type whose stored form is incomplete by itself.
macro_rules! stored_fields {
    (struct $type:ty $(, checked by $check:path)? { $($fields:tt)* }) => {
        $crate::__stored!(@record $type, [], [$($check)?] { $($fields)* });
    };
}
pub(crate) use stored_fields;

/// As `stored!`, or with `fields` as `stored_fields!`, for a non-exhaustive type of the design crate. That crate counts
/// its members, and all must be listed. A struct is read by overwriting the fields of the value after `from`.
macro_rules! stored_foreign {
    (struct $type:ty, from $blank:expr $(, checked by $check:path)? => { $($fields:tt)* }) => {
        stored_foreign!(fields $type, from $blank $(, checked by $check)? => { $($fields)* });
        $crate::__stored!(@object $type);
    };
    (fields $type:ty, from $blank:expr $(, checked by $check:path)? => {
        $($(#[$mode:ident])? $field:ident $(as $name:literal)? $(= $default:expr)?),* $(,)?
    }) => {
        stored_foreign!(@count $type: $($field)*);
        $crate::__stored!(@record $type, [$blank], [$($check)?] { $($(#[$mode])? $field $(as $name)? $(= $default)?),* });
    };
    (enum $type:ty { $($variant:ident $(($value:ident))? as $name:literal),* $(,)? }) => {
        stored_foreign!(@count $type: $($variant)*);
        $crate::__stored!(@enum $type, [unreachable!("all variants are listed")] { $($variant $(($value))? as $name),* });
    };
    (@count $type:ty: $($member:ident)*) => {
        const _: () = assert!(
            <$type as physics_design::exhaustive::Members>::COUNT == [$(stringify!($member)),*].len(),
            concat!("list every member of ", stringify!($type)),
        );
    };
}
pub(crate) use stored_foreign;

#[doc(hidden)]
#[macro_export]
macro_rules! __stored {
    (@record $type:ty, $blank:tt, [$($check:path)?] {
        $($(#[$mode:ident])? $field:ident $(as $name:literal)? $(= $default:expr)?),* $(,)?
    }) => {
        // A default may name an earlier field, which is a reference when writing and a value when reading.
        #[allow(unused_variables, clippy::needless_borrow)]
        impl $crate::__private::Record for $type {
            fn write_fields(&self, out: &mut $crate::__private::Writer) {
                $(let $field = &self.$field;)*
                $($crate::__stored!(@write out, [$($mode)?] $field [$($name)?] [$($default)?]);)*
            }

            fn read_fields(
                fields: &mut $crate::__private::Fields<'_>,
            ) -> ::core::result::Result<Self, $crate::PhysicsError> {
                $(let $field = $crate::__stored!(@read fields, [$($mode)?] $field [$($name)?] [$($default)?]);)*
                let value = $crate::__stored!(@build $blank $($field)*);
                $(let value = $check(value)?;)?
                ::core::result::Result::Ok(value)
            }

            fn has_same_fields(&self, other: &Self) -> bool {
                true $(&& $crate::__stored!(@same [$($mode)?] &self.$field, &other.$field))*
            }
        }
    };
    (@object $type:ty) => {
        impl $crate::__private::Stored for $type {
            fn write(&self, out: &mut $crate::__private::Writer) {
                out.object(|out| $crate::__private::Record::write_fields(self, out));
            }

            fn read(value: $crate::__private::Value<'_>) -> ::core::result::Result<Self, $crate::PhysicsError> {
                value.object($crate::__private::Record::read_fields)
            }

            fn is_same(&self, other: &Self) -> bool {
                $crate::__private::Record::has_same_fields(self, other)
            }
        }
    };
    (@enum $type:ty, [$($otherwise:expr)?] { $($variant:ident $(($value:ident))? as $name:literal),* $(,)? }) => {
        impl $crate::__private::Stored for $type {
            fn write(&self, out: &mut $crate::__private::Writer) {
                match self {
                    $(Self::$variant $(($value))? => $crate::__stored!(@write_variant out, $name $(, $value)?),)*
                    $(_ => $otherwise,)?
                }
            }

            fn read(value: $crate::__private::Value<'_>) -> ::core::result::Result<Self, $crate::PhysicsError> {
                match value.variant()? {
                    $(($name, $crate::__stored!(@variant_pattern $($value)?)) => ::core::result::Result::Ok(
                        Self::$variant $((
                            $crate::__private::Value::within($name, $crate::__private::Stored::read($value))?
                        ))?
                    ),)*
                    _ => value.unknown_variant(&[$($name),*]),
                }
            }

            fn is_same(&self, other: &Self) -> bool {
                false $(|| $crate::__stored!(@same_variant self, other, $variant $($value)?))*
            }
        }
    };

    (@name $field:ident []) => { stringify!($field) };
    (@name $field:ident [$name:literal]) => { $name };

    (@write $out:ident, [skip] $($rest:tt)*) => {};
    (@write $out:ident, [flatten] $field:ident [] []) => { $crate::__private::Record::write_fields($field, $out) };
    (@write $out:ident, [nested] $field:ident [] []) => { $out.record_field(stringify!($field), $field) };
    (@write $out:ident, [] $field:ident $name:tt []) => { $out.field($crate::__stored!(@name $field $name), $field) };
    (@write $out:ident, [] $field:ident $name:tt [$default:expr]) => {
        $out.field_or($crate::__stored!(@name $field $name), $field, $default)
    };

    (@read $fields:ident, [skip] $field:ident [] []) => { ::core::default::Default::default() };
    (@read $fields:ident, [flatten] $field:ident [] []) => { $crate::__private::Record::read_fields($fields)? };
    (@read $fields:ident, [nested] $field:ident [] []) => { $fields.record(stringify!($field))? };
    (@read $fields:ident, [] $field:ident $name:tt []) => { $fields.get($crate::__stored!(@name $field $name))? };
    (@read $fields:ident, [] $field:ident $name:tt [$default:expr]) => {
        $fields.get_or($crate::__stored!(@name $field $name), $default)?
    };

    (@build [] $($field:ident)*) => { Self { $($field),* } };
    (@build [$blank:expr] $($field:ident)*) => {{
        let mut value = $blank;
        $(value.$field = $field;)*
        value
    }};

    (@same [skip] $a:expr, $b:expr) => { true };
    (@same [$flatten_or_nested:ident] $a:expr, $b:expr) => { $crate::__private::Record::has_same_fields($a, $b) };
    (@same [] $a:expr, $b:expr) => { $crate::__private::Stored::is_same($a, $b) };

    (@write_variant $out:ident, $name:literal) => { $out.text($name) };
    (@write_variant $out:ident, $name:literal, $value:ident) => { $out.object(|out| out.field($name, $value)) };
    (@variant_pattern) => { ::core::option::Option::None };
    (@variant_pattern $value:ident) => { ::core::option::Option::Some($value) };
    (@same_variant $a:expr, $b:expr, $variant:ident) => { matches!(($a, $b), (Self::$variant, Self::$variant)) };
    (@same_variant $a:expr, $b:expr, $variant:ident $value:ident) => {
        matches!(($a, $b), (Self::$variant(a), Self::$variant(b)) if $crate::__private::Stored::is_same(a, b))
    };
}

/// Stores a type as another that it converts to and from.
macro_rules! stored_as {
    ($($type:ty as $form:ty: $to:expr, $from:expr;)*) => {$(
        impl $crate::stored::Stored for $type {
            fn write(&self, out: &mut $crate::stored::Writer) {
                let to: fn(Self) -> $form = $to;
                to(*self).write(out);
            }

            fn read(value: $crate::stored::Value<'_>) -> $crate::base::error::Result<Self> {
                <$form>::read(value).map($from)
            }

            fn is_same(&self, other: &Self) -> bool {
                let to: fn(Self) -> $form = $to;
                to(*self).is_same(&to(*other))
            }
        }
    )*};
}
pub(super) use stored_as;
