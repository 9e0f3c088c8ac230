//! From bytes to a document and its numbers. Every index, offset and length is checked before it is used.

mod accessor;
mod buffers;
#[cfg(feature = "draco")]
mod draco;
mod glb;
pub(super) mod khr;
pub(super) mod mesh;
#[cfg(feature = "meshopt")]
mod meshopt;
pub(super) mod omi;
pub(super) mod schema;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(super) use buffers::Buffers;
use schema::Document;

use super::GltfError;
use super::error::{Result, at_most, invalid, unsupported};
use super::warnings::Warnings;
use crate::base::limits::{MAX_GLTF_BYTES, MAX_GLTF_OBJECTS, MAX_GLTF_VALUES};

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(GltfError::new)?;
    let size = file.metadata().map_err(GltfError::new)?.len();
    check_size(size)?;
    // A pipe or device has no size to check.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_GLTF_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(GltfError::new)?;
    Ok(bytes)
}

fn check_size(size: u64) -> Result {
    at_most(size, MAX_GLTF_BYTES, "bytes in the file").map(drop)
}

/// The document and, of a `.glb` file, the binary chunk. The contents tell which kind it is, not the name.
pub(super) fn parse<'a>(bytes: &'a [u8], warnings: &mut Warnings) -> Result<(Document, Option<&'a [u8]>)> {
    check_size(bytes.len() as u64)?;
    let (text, binary) =
        if bytes.starts_with(b"glTF") { glb::split(bytes, warnings)? } else { (bytes, None) };
    let text = tidy(text)?;
    let mut reader = serde_json::Deserializer::from_slice(&text);
    let document: Document = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let is_about_a_field = !error.inner().is_eof() && error.path().iter().next().is_some();
        invalid(if is_about_a_field {
            error.to_string()
        } else {
            format!("not valid glTF: {}", error.inner())
        })
    })?;
    reader.end().map_err(|error| invalid(format!("not valid glTF: {error}")))?;
    match document.asset.version.split('.').next() {
        Some("2") => Ok((document, binary)),
        _ => Err(unsupported(format!(
            "it is glTF {:?}, and only version 2 can be read",
            document.asset.version
        ))),
    }
}

/// The text without a byte-order mark or padding, and with `3.0` written as `3`, as which the format accepts it.
/// Counts the values too: each takes far more memory once it is parsed.
fn tidy(text: &[u8]) -> Result<Vec<u8>> {
    if text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff") {
        return Err(invalid("the text is UTF-16, but glTF must be saved as UTF-8"));
    }
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text);
    if text.is_empty() {
        return Err(invalid("the file is empty"));
    }
    if !text.trim_ascii_start().starts_with(b"{") {
        return Err(invalid("not a glTF file: it starts with neither \"{\" nor \"glTF\""));
    }
    let mut text = text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].to_vec();
    let (mut objects, mut values, mut is_quoted, mut at) = (0, 0, false, 0);
    while let Some(&byte) = text.get(at) {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' => at += 1,
            _ if is_quoted => {}
            b'{' => objects = at_most(objects as u64 + 1, MAX_GLTF_OBJECTS, "JSON objects")?,
            b',' | b'[' => values = at_most(values as u64 + 1, MAX_GLTF_VALUES, "JSON values")?,
            b'.' if text[at - 1].is_ascii_digit() => {
                let end = at + 1 + text[at + 1..].iter().take_while(|&&digit| digit == b'0').count();
                if end > at + 1 && !text.get(end).is_some_and(u8::is_ascii_alphanumeric) {
                    text[at..end].fill(b' ');
                }
            }
            _ => {}
        }
        at += 1;
    }
    Ok(text)
}
