//! Declares records once, for hashing, for text and for bytes.
//!
//! Serde's derive cannot leave defaults out of text and still write every field as bytes, so structs get their
//! own implementations.

/// A struct whose fields are required, or have a default after `=`. With only defaults it is `Default`.
macro_rules! record {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty = $default:expr,)* }) => {
        record!(@declare $(#[$doc])* $name { $($(#[$note])* $field: $type [Some($default)],)* });

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
    ($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty $(= $default:expr)?,)* }) => {
        record!(@declare $(#[$doc])* $name { $($(#[$note])* $field: $type [None$(.or(Some($default)))?],)* });
    };
    (@declare $(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $type:ty [$default:expr],)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name {
            $($(#[$note])* pub(crate) $field: $type,)*
        }

        impl $crate::state::record::Digest for $name {
            fn feed(&self, digester: &mut $crate::state::record::Digester) {
                $($crate::state::record::Digest::feed(&self.$field, digester);)*
            }
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
            use serde::ser::{Serialize, SerializeStruct, Serializer};
            use $crate::state::record::is_default;

            const FIELDS: &[&str] = &[$(stringify!($field)),*];

            impl $crate::state::record::Fields for $name {
                const FIELDS: &[&str] = FIELDS;
            }

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let is_text = serializer.is_human_readable();
                    let mut fields = serializer.serialize_struct(stringify!($name), FIELDS.len())?;
                    $(if !(is_text && is_default::<$type>(&self.$field, $default)) {
                        fields.serialize_field(stringify!($field), &self.$field)?;
                    })*
                    fields.end()
                }
            }

            struct Reader;

            impl<'de> Visitor<'de> for Reader {
                type Value = $name;

                fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.write_str("an object")
                }

                fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$name, A::Error> {
                    $(let mut $field: Option<$type> = None;)*
                    while let Some(key) = map.next_key::<String>()? {
                        match key.as_str() {
                            $(stringify!($field) => {
                                if $field.replace(map.next_value()?).is_some() {
                                    return Err(Error::duplicate_field(stringify!($field)));
                                }
                            })*
                            _ => return Err(Error::unknown_field(&key, FIELDS)),
                        }
                    }
                    Ok($name {
                        $($field: $field.or($default).ok_or_else(|| Error::missing_field(stringify!($field)))?,)*
                    })
                }

                fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                    Ok($name {
                        $($field: seq.next_element()?.ok_or_else(|| Error::missing_field(stringify!($field)))?,)*
                    })
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    if deserializer.is_human_readable() {
                        deserializer.deserialize_map(Reader)
                    } else {
                        deserializer.deserialize_struct(stringify!($name), FIELDS, Reader)
                    }
                }
            }
        };
    };
}

/// An enum whose variants hold one value or none. Text has their names in snake case, and bytes their positions.
macro_rules! choice {
    ($(#[$doc:meta])* enum $name:ident { $($(#[$note:meta])* $variant:ident $(($value:ident: $type:ty))?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        pub(crate) enum $name {
            $($(#[$note])* $variant $(($type))?,)*
        }

        impl $crate::state::record::Digest for $name {
            fn feed(&self, digester: &mut $crate::state::record::Digester) {
                enum Position {
                    $($variant,)*
                }
                match self {
                    $(Self::$variant $(($value))? => {
                        $crate::state::record::Digest::feed(&(Position::$variant as u8), digester);
                        $($crate::state::record::Digest::feed($value, digester);)?
                    })*
                }
            }
        }
    };
}

/// A [`choice`] with the same variants as an exhaustive enum of the engine, and conversions both ways.
macro_rules! mirror {
    (enum $name:ident of $original:ty { $($variant:ident,)* }) => {
        choice!(enum $name { $($variant,)* });

        impl From<$original> for $name {
            fn from(original: $original) -> Self {
                type Original = $original;
                match original {
                    $(Original::$variant => Self::$variant,)*
                }
            }
        }

        impl From<&$name> for $original {
            fn from(record: &$name) -> Self {
                match record {
                    $($name::$variant => Self::$variant,)*
                }
            }
        }
    };
}
