//! glTF node numbers are kept in entities' user data and shapes' tags, so they last through saving, and events
//! still tell them for what has been destroyed.

/// Sets node numbers apart from the small numbers that a demo or a scene file may use: "gl" in ASCII.
const MARK: u64 = 0x676c << 32;

/// The node that user data or a tag stands for.
pub(crate) fn decode(label: u64) -> Option<u32> {
    u32::try_from(label ^ MARK).ok()
}
