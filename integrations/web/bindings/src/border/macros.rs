/// A JavaScript object with these keys and values.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {{
        let object = $crate::border::Object::new();
        $(object.set($key, &$value);)*
        object.0
    }};
}

/// Makes a type an object on its way to JavaScript.
macro_rules! report {
    ($type:ty, |$it:ident| $($fields:tt)*) => {
        impl $crate::border::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let $it = self;
                object! { $($fields)* }
            }
        }
    };
}

/// Makes the variants of an enum strings, both ways.
macro_rules! words {
    ($type:ty { $($word:literal => $value:expr),* $(,)? }) => {
        impl $crate::border::FromJs for $type {
            fn from_js(arg: &$crate::border::Arg<'_>) -> $crate::border::Result<Self> {
                arg.word(&[$($word),*]).map(|place| [$($value),*][place])
            }
        }

        impl $crate::border::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                [$($value),*].iter().position(|value| value == self).map(|place| [$($word),*][place]).to_js()
            }
        }
    };
}

/// Makes a definition an option object, both ways. The closure gives the defaults, and reads what they depend on.
/// `as` names a wrapper through which a field crosses.
macro_rules! record {
    (
        $type:ty, |$options:pat_param| $start:expr,
        { $($key:literal => $($field:ident).+ $(as $wrapper:ident)?),* $(,)? }
    ) => {
        fields!($type, { $($key => $($field).+ $(as $wrapper)?),* });

        impl $crate::border::FromJs for $type {
            fn from_js(arg: &$crate::border::Arg<'_>) -> $crate::border::Result<Self> {
                arg.options(|options| {
                    let $options = &mut *options;
                    let start = $start;
                    options.patched(start)
                })
            }
        }
    };
}

/// As [`record!`], for a definition that is made in a way of its own.
macro_rules! fields {
    ($type:ty, { $($key:literal => $($field:ident).+ $(as $wrapper:ident)?),* $(,)? }) => {
        impl $crate::border::Record for $type {
            fn patch(&mut self, options: &mut $crate::border::Options<'_>) -> $crate::border::Result {
                $(fields!(@read options, $key, self.$($field).+ $(, $wrapper)?);)*
                Ok(())
            }

            fn write(&self, object: &$crate::border::Object) {
                $(object.set($key, &$($wrapper)?(self.$($field).+));)*
            }
        }

        impl $crate::border::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let object = $crate::border::Object::new();
                $crate::border::Record::write(self, &object);
                object.0
            }
        }
    };
    (@read $options:ident, $key:literal, $field:expr) => {
        $options.set($key, &mut $field)?
    };
    (@read $options:ident, $key:literal, $field:expr, $wrapper:ident) => {
        if let Some($wrapper(value)) = $options.get($key)? {
            $field = value;
        }
    };
}
