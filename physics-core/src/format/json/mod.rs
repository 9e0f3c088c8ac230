//! Scene files: the stored form as JSON, for people to read and edit.

mod layout;
mod transcode;

use serde::de::DeserializeSeed;

use super::{SnapshotReader, v1, v2};
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::{MAX_FILE_OBJECTS, MAX_FILE_SIZE};
use crate::engine::snapshot::Snapshot;
use crate::stored::{At, Fields, Value, Writer, refuse};
use crate::subsystem::Loader;
use transcode::{FromJson, ToJson};

/// Scene files, with the feature `serde`.
impl Snapshot {
    /// The snapshot as a scene file, which every later release reads. It leaves out the solver's state, the last
    /// frame's events, and each field that has its default.
    #[must_use]
    pub fn to_json(&self) -> String {
        let mut out = Writer::default();
        out.object(|out| v2::write_scene(out, &self.portable.world.to_world(), self.portable.clock));
        let bytes = out.into_bytes();
        layout::arrange(
            &serde_json::to_string(&ToJson(Value::trusted(&bytes)))
                .expect("what was just written is well formed"),
        )
    }

    /// Reads a scene file, for [`Engine::restore`](crate::Engine::restore). It may be UTF-8, or UTF-16 with a
    /// byte-order mark.
    ///
    /// ```
    /// let scene = physics_core::Snapshot::from_json(r#"{
    ///     "format": "physics-scene", "version": 2,
    ///     "entities": [{"name": "ball", "collider": {"shapes": [{"geometry": {"sphere": {"radius": -1}}}]}}]
    /// }"#);
    /// let message = scene.unwrap_err().to_string();
    /// assert!(message.starts_with("entities[0].collider.shapes[0].geometry.sphere.radius: "));
    /// ```
    ///
    /// # Errors
    /// [`PhysicsError::InvalidData`], with the path of the field, if the text is malformed, a field is unknown, or a
    /// value is one that the engine refuses; [`PhysicsError::NewerVersion`];
    /// [`PhysicsError::MissingSubsystem`] for the section of a game's subsystem, which takes a [`SnapshotReader`]; and
    /// [`PhysicsError::LimitExceeded`] beyond [`MAX_FILE_SIZE`] or [`MAX_FILE_OBJECTS`].
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, PhysicsError> {
        SnapshotReader::new().read_json(text)
    }
}

pub(super) fn read(bytes: &[u8], loaders: &[Loader]) -> Result<Snapshot> {
    if bytes.len() > MAX_FILE_SIZE {
        return Err(PhysicsError::LimitExceeded { what: "bytes in a scene file", limit: MAX_FILE_SIZE });
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count() + 1;
        return refuse(format_args!(
            "line {line} is not {} text; a scene file is JSON, saved as UTF-8",
            encoding.name()
        ));
    }
    // An empty object takes a hundred times more memory than text.
    if text.bytes().filter(|&byte| byte == b'{').count() > MAX_FILE_OBJECTS {
        return Err(PhysicsError::LimitExceeded { what: "objects in a scene file", limit: MAX_FILE_OBJECTS });
    }
    let mut out = Writer::default();
    parse(&text, FromJson(&mut out))?;
    let document = out.into_bytes();
    let root = Value::take_root(&mut document.as_slice())?;
    if v2::check_header(&mut Fields::of(root)?)? == 1 {
        drop(document);
        return v1::read_scene(parse(&text, std::marker::PhantomData)?, loaders);
    }
    v2::read(root, None, loaders)
}

/// Parses all of `text`. An error has the path of the place where parsing stopped.
fn parse<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Result<S::Value> {
    let (mut json, mut track) = (serde_json::Deserializer::from_str(text), serde_path_to_error::Track::new());
    let parsed = seed.deserialize(serde_path_to_error::Deserializer::new(&mut json, &mut track));
    parsed.and_then(|value| json.end().map(|()| value)).or_else(|error| {
        let cause = error.to_string();
        let unknown = cause.strip_prefix("unknown field `").and_then(|rest| rest.split('`').next());
        let path = format!("{}.{}", track.path(), unknown.unwrap_or_default());
        let fault = if error.is_eof() { "the file is truncated: " } else { "" };
        refuse(format_args!("{fault}{cause}")).at(path.trim_matches(['.', '?']))
    })
}
