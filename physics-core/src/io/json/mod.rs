//! Scene files: the engine's records as JSON for people to read and edit. `docs/scene-format.md` describes them.

mod encoding;
mod layout;

use serde::Deserialize;

use crate::error::{PhysicsError, Result};
use crate::limits::{MAX_FILE_OBJECTS, MAX_FILE_SIZE};
use crate::state::Snapshot;
use crate::state::record::{FORMAT, SceneRecord, VERSION};

/// Scene files, with the feature `serde`.
impl Snapshot {
    /// The snapshot as a scene file, which every later release reads. It leaves out the solver's state, the last
    /// frame's events, and each field that has its default.
    #[must_use]
    pub fn to_json(&self) -> String {
        layout::arrange(&serde_json::to_string(&self.to_record()).expect("every record can be encoded"))
    }

    /// Reads a scene file, for [`Engine::restore`](crate::Engine::restore). It may be UTF-8, or UTF-16 with a
    /// byte-order mark.
    ///
    /// ```
    /// let scene = physics_core::Snapshot::from_json(r#"{
    ///     "format": "physics-scene", "version": 1,
    ///     "entities": [{"name": "ball", "collider": {"shapes": [{"geometry": {"sphere": {"radius": -1}}}]}}]
    /// }"#);
    /// let message = scene.unwrap_err().to_string();
    /// assert!(message.starts_with("entities[0].collider.shapes[0].geometry.sphere.radius: "));
    /// ```
    ///
    /// # Errors
    /// [`PhysicsError::InvalidData`], with the path of the field, if the text is malformed, a field is unknown, or a
    /// value is one that the engine refuses; [`PhysicsError::NewerVersion`]; and [`PhysicsError::LimitExceeded`]
    /// beyond [`MAX_FILE_SIZE`] or [`MAX_FILE_OBJECTS`].
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, PhysicsError> {
        Self::from_record(parse(text.as_ref())?)
    }
}

fn parse(bytes: &[u8]) -> Result<SceneRecord> {
    if bytes.len() > MAX_FILE_SIZE {
        return Err(PhysicsError::LimitExceeded { what: "bytes in a scene file", limit: MAX_FILE_SIZE });
    }
    let text = encoding::decode(bytes).map_err(|cause| malformed(WHOLE, cause))?;
    // An empty object takes a hundred times more memory than text.
    if text.bytes().filter(|&byte| byte == b'{').count() > MAX_FILE_OBJECTS {
        return Err(PhysicsError::LimitExceeded { what: "objects in a scene file", limit: MAX_FILE_OBJECTS });
    }

    let mut reader = serde_json::Deserializer::from_str(&text);
    match serde_path_to_error::deserialize::<_, SceneRecord>(&mut reader) {
        Ok(record) => {
            reader.end().map_err(|cause| malformed(WHOLE, cause))?;
            check_header(Some(&record.format), Some(record.version)).map(|()| record)
        }
        Err(error) => {
            // A foreign or newer file is full of unknown fields, which are not its real fault.
            if let Ok(Header { format, version }) = serde_json::from_str(&text) {
                check_header(format.as_deref(), version)?;
            }
            let cause = error.inner().to_string();
            let unknown = cause.strip_prefix("unknown field `").and_then(|rest| rest.split('`').next());
            let path = format!("{}.{}", error.path(), unknown.unwrap_or_default());
            let path = path.trim_matches(['.', '?']);
            let fault = if error.inner().is_eof() { "the file is truncated: " } else { "" };
            Err(malformed(if path.is_empty() { WHOLE } else { path }, format_args!("{fault}{cause}")))
        }
    }
}

/// What every version starts with.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

fn check_header(format: Option<&str>, version: Option<u32>) -> Result {
    if format != Some(FORMAT) {
        return Err(malformed(WHOLE, format_args!(r#"this is not a scene: it lacks "format": "{FORMAT}""#)));
    }
    match version {
        Some(1..=VERSION) => Ok(()),
        Some(0) | None => {
            Err(malformed("version", format_args!("it must be given, and is {VERSION} for this release")))
        }
        Some(version) => Err(PhysicsError::NewerVersion { version, supported: VERSION }),
    }
}

const WHOLE: &str = "scene file";

fn malformed(path: &str, cause: impl ToString) -> PhysicsError {
    PhysicsError::InvalidData { path: printable(path), cause: printable(&cause.to_string()) }
}

/// Messages quote the file, so they are cut short and their control characters escaped.
fn printable(text: &str) -> String {
    const LONGEST: usize = 1000;
    let mut result = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            result.extend(character.escape_default())
        } else {
            result.push(character)
        }
    }
    result
}
