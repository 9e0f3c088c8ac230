//! `EXT_meshopt_compression` and `KHR_meshopt_compression`: a buffer view as one compressed stream.
//!
//! The decoder is C++. It checks the stream, but asserts on its arguments, so those are checked here.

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
        let shorts = |indices: Vec<u16>| indices.into_iter().flat_map(u16::to_le_bytes).collect();
        let words = |indices: Vec<u32>| indices.into_iter().flat_map(u32::to_le_bytes).collect();
        let decoded = match (mode, stride, count % 3) {
            (Mode::Attributes, ..) => attributes(bytes, count, stride),
            (Mode::Triangles, 2, 0) => Some(meshopt::decode_index_buffer(bytes, count).map(shorts)),
            (Mode::Triangles, 4, 0) => Some(meshopt::decode_index_buffer(bytes, count).map(words)),
            (Mode::Indices, 2, _) => Some(meshopt::decode_index_sequence(bytes, count).map(shorts)),
            (Mode::Indices, 4, _) => Some(meshopt::decode_index_sequence(bytes, count).map(words)),
            _ => None,
        };
        let mut decoded = decoded
            .ok_or_else(|| {
                invalid(format!("its meshopt mode cannot have {count} elements of {stride} bytes"))
            })?
            .map_err(|_| invalid("its meshopt data is damaged"))?;
        unfilter(&mut decoded, filter.as_deref().unwrap_or("NONE"), stride)?;
        Ok(decoded)
    }
}

/// The decoder takes the stride from the size of a type.
#[derive(Clone)]
#[repr(transparent)]
struct Element<const N: usize>([u8; N]);

impl<const N: usize> Default for Element<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

/// `None` for a stride that the format does not have.
fn attributes(bytes: &[u8], count: usize, stride: usize) -> Option<meshopt::Result<Vec<u8>>> {
    fn decode<const N: usize>(bytes: &[u8], count: usize) -> meshopt::Result<Vec<u8>> {
        let elements = meshopt::decode_vertex_buffer::<Element<N>>(bytes, count)?;
        Ok(elements.into_iter().map(|element| element.0).collect::<Vec<_>>().into_flattened())
    }
    macro_rules! by_stride {
        ($($stride:literal)*) => {
            match stride {
                $($stride => Some(decode::<$stride>(bytes, count)),)*
                _ => None,
            }
        };
    }
    by_stride!(
        4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124 128
        132 136 140 144 148 152 156 160 164 168 172 176 180 184 188 192 196 200 204 208 212 216 220 224 228 232
        236 240 244 248 252 256
    )
}

/// The filters for normals and colours are left out, since physics reads neither.
fn unfilter(bytes: &mut [u8], filter: &str, stride: usize) -> Result {
    match filter {
        "NONE" => {}
        "EXPONENTIAL" if stride.is_multiple_of(4) => {
            let slots = bytes.as_chunks_mut::<4>().0;
            let mut words: Vec<_> = slots.iter().map(|&slot| [u32::from_le_bytes(slot)]).collect();
            meshopt::decode_filter_exp(&mut words);
            slots.iter_mut().zip(words).for_each(|(slot, [word])| *slot = word.to_le_bytes());
        }
        "QUATERNION" if stride == 8 => {
            let slots = bytes.as_chunks_mut::<2>().0;
            let mut shorts: Vec<_> = slots.iter().map(|&slot| i16::from_le_bytes(slot)).collect();
            meshopt::decode_filter_quat(shorts.as_chunks_mut().0);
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
