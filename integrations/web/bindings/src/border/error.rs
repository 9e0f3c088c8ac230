use physics_core::PhysicsError;
use wasm_bindgen::JsValue;

use super::js;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// What the wrapper will throw: a `PhysicsError`, or whatever a game's callback threw.
pub struct Error(JsValue);

impl Error {
    /// `code` is a `PhysicsErrorCode`.
    pub(crate) fn new(code: &str, message: &str) -> Self {
        Self(js::error(code, message))
    }

    pub(crate) fn code(error: &PhysicsError) -> &'static str {
        match error {
            PhysicsError::InvalidValue { .. } | PhysicsError::Mesh(_) => "invalidValue",
            PhysicsError::StaleHandle(_) => "staleHandle",
            PhysicsError::Unsupported { .. } | PhysicsError::Incompatible { .. } => "unsupported",
            PhysicsError::InvalidData { .. }
            | PhysicsError::NewerVersion { .. }
            | PhysicsError::MissingSubsystem { .. } => "invalidFile",
            PhysicsError::InsideCallback(_) => "busy",
            PhysicsError::InBatch { cause, .. } => Self::code(cause),
            _ => "refused",
        }
    }
}

impl From<PhysicsError> for Error {
    #[inline(never)]
    fn from(error: PhysicsError) -> Self {
        Self::new(Self::code(&error), &error.to_string())
    }
}

impl From<JsValue> for Error {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.0
    }
}
