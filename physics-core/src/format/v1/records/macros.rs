//! Declares how a record is read, and how its fields are copied to version 2 under their own names.
//!
//! Serde's derive cannot take a default as an expression, and would accept a JSON list for a struct.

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
        pub(in crate::format) struct $name {
            $($(#[$note])* pub(in crate::format) $field: $type,)*
        }

        const _: () = {
            use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
            use $crate::format::v1::migration::{CopyFields, Migrate};

            const FIELDS: &[&str] = &[$(stringify!($field)),*];

            impl CopyFields for $name {
                fn copy_fields(&self, out: &mut $crate::stored::Writer, except: &[&str]) {
                    debug_assert!(except.iter().all(|name| FIELDS.contains(name)));
                    $(if !except.contains(&stringify!($field)) {
                        self.$field.migrate_as(out, stringify!($field));
                    })*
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
                    Ok($name { $($field: $field.or($default).ok_or_else(|| Error::missing_field(stringify!($field)))?,)* })
                }

                fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                    Ok($name { $($field: seq.next_element()?.ok_or_else(|| Error::missing_field(stringify!($field)))?,)* })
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

/// An enum whose variants hold one value or none. Text has their names, and bytes their positions.
macro_rules! choice {
    (enum $name:ident { $($variant:ident $(($value:ident: $type:ty))? = $text:literal,)* }) => {
        #[derive(serde::Deserialize)]
        #[allow(clippy::enum_variant_names)]
        pub(in crate::format) enum $name {
            $(#[serde(rename = $text)] $variant $(($type))?,)*
        }

        impl $crate::format::v1::migration::Migrate for $name {
            fn migrate(&self, out: &mut $crate::stored::Writer) {
                match self {
                    $(Self::$variant $(($value))? => choice!(@write out, $text $(, $value)?),)*
                }
            }
        }
    };
    (@write $out:ident, $text:literal) => { $out.text($text) };
    (@write $out:ident, $text:literal, $value:ident) => { $out.object(|out| $value.migrate_as(out, $text)) };
}
