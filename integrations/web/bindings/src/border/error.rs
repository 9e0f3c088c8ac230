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

/// The most rows in an answer. They take up to 200 MB, and the module never gives memory back.
pub(crate) const MAX_ROWS: usize = 1 << 22;

pub(crate) fn check_rows(what: &str, count: usize) -> Result {
    if count > MAX_ROWS {
        return Err(Error::new("refused", &format!("the answer would have more than {MAX_ROWS} {what}")));
    }
    Ok(())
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
