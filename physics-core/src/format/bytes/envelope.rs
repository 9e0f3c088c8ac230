//! The outside of snapshot bytes, which is the same in every version: a signature, the version as 4 bytes, the
//! length of the contents as 8, the contents, and the XXH64 of all that as 8. Numbers are little-endian.

use twox_hash::XxHash64;

use crate::base::error::{PhysicsError, Result};
use crate::base::limits::MAX_FILE_SIZE;
use crate::format::VERSION;
use crate::stored::refuse;

const SIGNATURE: &[u8; 8] = b"PHYSSNAP";
const HEADER: usize = 20;

pub(super) fn wrap(parts: &[&[u8]]) -> Vec<u8> {
    let length = parts.iter().map(|part| part.len()).sum::<usize>();
    let mut bytes = Vec::with_capacity(HEADER + length + 8);
    bytes.extend(SIGNATURE);
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend((length as u64).to_le_bytes());
    parts.iter().for_each(|part| bytes.extend_from_slice(part));
    bytes.extend(XxHash64::oneshot(0, &bytes).to_le_bytes());
    bytes
}

/// The version and the contents, if they are whole and of a version that can be read.
pub(super) fn unwrap(bytes: &[u8]) -> Result<(u32, &[u8])> {
    let size = bytes.len();
    if !SIGNATURE.starts_with(&bytes[..size.min(SIGNATURE.len())]) {
        return refuse("these bytes are not a snapshot: they do not start with `PHYSSNAP`");
    }
    if size > MAX_FILE_SIZE {
        return Err(PhysicsError::LimitExceeded { what: "bytes in a snapshot", limit: MAX_FILE_SIZE });
    }
    let split = || {
        let (covered, checksum) = bytes.split_last_chunk()?;
        let (version, rest) = covered.get(SIGNATURE.len()..)?.split_first_chunk()?;
        let (length, contents) = rest.split_first_chunk()?;
        let is_intact = XxHash64::oneshot(0, covered) == u64::from_le_bytes(*checksum);
        Some((u32::from_le_bytes(*version), u64::from_le_bytes(*length), contents, is_intact))
    };
    let Some((version, length, contents, is_intact)) = split() else {
        return refuse(format_args!("it is truncated: it has only {size} bytes"));
    };
    if length != contents.len() as u64 {
        let expected = length.saturating_add(HEADER as u64 + 8);
        let fault = if expected > size as u64 { "truncated" } else { "followed by other data" };
        return refuse(format_args!("it is {fault}: it has {size} bytes, and says it has {expected}"));
    }
    match version {
        _ if !is_intact => refuse("it is corrupted: its checksum does not match"),
        0 => refuse("there is no format version 0"),
        1..=VERSION => Ok((version, contents)),
        _ => Err(PhysicsError::NewerVersion { version, supported: VERSION }),
    }
}
