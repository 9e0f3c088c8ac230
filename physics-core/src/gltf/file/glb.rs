//! The binary container: a header, then chunks that each start with their length and type.

use crate::gltf::error::{Result, invalid, unsupported};
use crate::gltf::warnings::Warnings;

const HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

/// The JSON chunk, and the binary one.
pub(super) fn split<'a>(bytes: &'a [u8], warnings: &mut Warnings) -> Result<(&'a [u8], Option<&'a [u8]>)> {
    if let Some(version) = word(bytes, 4).filter(|&version| version != 2) {
        return Err(unsupported(format!("it is a .glb file of version {version}, and only 2 can be read")));
    }
    let rest = word(bytes, 8).and_then(|length| bytes.get(HEADER..length));
    let mut rest =
        rest.ok_or_else(|| invalid("the .glb file is cut short, or its header has a wrong length"))?;
    let (mut json, mut binary, mut unknown) = (None, None, None);
    while let Some((header, after)) = rest.split_at_checked(CHUNK_HEADER) {
        let kind = &header[4..];
        let (contents, after) =
            word(header, 0).and_then(|length| after.split_at_checked(length)).ok_or_else(|| {
                invalid(format!("not a valid .glb file: its chunk \"{}\" is cut short", kind.escape_ascii()))
            })?;
        match kind {
            b"JSON" if json.is_none() => json = Some(contents),
            b"BIN\0" if binary.is_none() => binary = Some(contents),
            _ => unknown = unknown.or(Some(kind)),
        }
        rest = after;
    }
    if let Some(kind) = unknown.map(<[u8]>::escape_ascii) {
        warnings.of_file(format_args!("the unknown chunk \"{kind}\" is skipped; physics needs no change"));
    }
    Ok((json.ok_or_else(|| invalid("not a valid .glb file: it has no JSON chunk"))?, binary))
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    bytes.get(at..)?.first_chunk().map(|word| u32::from_le_bytes(*word) as usize)
}
