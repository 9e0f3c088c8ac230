//! `EXT_meshopt_compression` and `KHR_meshopt_compression`: a buffer view as one compressed stream.
//!
//! The decoder checks the stream, but asserts on its arguments, so those are checked here.

use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter::{decode_filter_exp, decode_filter_quat};
use serde::Deserialize;
use serde_json::Value;

use super::Buffers;
use crate::gltf::error::{Result, invalid, unsupported};

/// The format spends at least two bits on 256 bytes.
const MAX_RATIO: u64 = 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    filter: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

impl Buffers<'_> {
    /// The bytes of buffer view `view`, whose extension is `record`.
    pub(super) fn unpack_meshopt(&mut self, view: usize, record: &Value) -> Result<Vec<u8>> {
        let Stream { buffer, byte_offset, byte_length, byte_stride: stride, count, mode, filter } =
            Stream::deserialize(record).map_err(|error| invalid(format!("its meshopt record: {error}")))?;
        let size = (count as u64).saturating_mul(stride as u64);
        self.decoded_bytes.spend(size)?;
        let bytes = self.range(view, buffer, byte_offset, byte_length)?;
        if size > MAX_RATIO * byte_length {
            return Err(invalid(format!("its {byte_length} bytes of meshopt data cannot hold {size}")));
        }
        let decoded = match (mode, stride, count % 3) {
            (Mode::Attributes, 4..=256, _) if stride.is_multiple_of(4) => {
                let mut decoded = vec![0; count * stride];
                decode_vertex_buffer(&mut decoded, count, stride, bytes).ok().map(|()| decoded)
            }
            (Mode::Triangles, 2 | 4, 0) => indices(count, stride, |out| decode_index_buffer(out, bytes).ok()),
            (Mode::Indices, 2 | 4, _) => indices(count, stride, |out| decode_index_sequence(out, bytes).ok()),
            _ => {
                return Err(invalid(format!(
                    "its meshopt mode cannot have {count} elements of {stride} bytes"
                )));
            }
        };
        let mut decoded = decoded.ok_or_else(|| invalid("its meshopt data is damaged"))?;
        unfilter(&mut decoded, filter.as_deref().unwrap_or("NONE"), stride)?;
        Ok(decoded)
    }
}

/// The indices that `decode` writes, as `stride` bytes each.
fn indices(count: usize, stride: usize, decode: impl FnOnce(&mut [u32]) -> Option<()>) -> Option<Vec<u8>> {
    let mut words = vec![0; count];
    decode(&mut words)?;
    Some(words.into_iter().flat_map(|word| word.to_le_bytes().into_iter().take(stride)).collect())
}

/// The filters for normals and colours are left out, since physics reads neither.
fn unfilter(bytes: &mut [u8], filter: &str, stride: usize) -> Result {
    match filter {
        "NONE" => {}
        "EXPONENTIAL" if stride.is_multiple_of(4) => {
            let slots = bytes.as_chunks_mut::<4>().0;
            let mut words: Vec<_> = slots.iter().map(|&slot| u32::from_le_bytes(slot)).collect();
            decode_filter_exp(&mut words);
            slots.iter_mut().zip(words).for_each(|(slot, word)| *slot = word.to_le_bytes());
        }
        "QUATERNION" if stride == 8 => {
            let slots = bytes.as_chunks_mut::<2>().0;
            let mut shorts: Vec<_> = slots.iter().map(|&slot| i16::from_le_bytes(slot)).collect();
            decode_filter_quat(&mut shorts);
            slots.iter_mut().zip(shorts).for_each(|(slot, short)| *slot = short.to_le_bytes());
        }
        _ => {
            let filter = format!("{filter:.40}");
            return Err(unsupported(format!(
                "its meshopt filter {filter:?} is not read at a stride of {stride}"
            )));
        }
    }
    Ok(())
}
