//! Finds the bytes of buffers, each on first use: in the `.glb` chunk, in a `data:` URI or in a file nearby.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::schema::Document;
use crate::base::limits::MAX_GLTF_BYTES;
use crate::gltf::budget::Allowance;
use crate::gltf::error::{Result, invalid, item, unsupported, within};
use crate::{GltfCause, GltfError, GltfOptions};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(crate) struct Buffers<'a> {
    pub(super) document: &'a Document,
    options: &'a GltfOptions,
    loaded: Vec<Option<Cow<'a, [u8]>>>,
    file_bytes: Allowance,
    #[cfg(any(feature = "draco", feature = "meshopt"))]
    pub(super) decoded_bytes: Allowance,
    /// By buffer view, what meshopt has decoded.
    #[cfg(feature = "meshopt")]
    decoded: FxHashMap<usize, Vec<u8>>,
    /// By accessor, the components that Draco has decoded for the primitive that is being read.
    pub(crate) unpacked: FxHashMap<usize, Vec<f32>>,
}

impl<'a> Buffers<'a> {
    pub(crate) fn new(document: &'a Document, binary: Option<&'a [u8]>, options: &'a GltfOptions) -> Self {
        let mut loaded = vec![None; document.buffers.len()];
        if document.buffers.first().is_some_and(|buffer| buffer.uri.is_none()) {
            loaded[0] = binary.map(Cow::Borrowed);
        }
        Self {
            document,
            options,
            loaded,
            file_bytes: Allowance::new(MAX_GLTF_BYTES, "bytes in buffers"),
            #[cfg(any(feature = "draco", feature = "meshopt"))]
            decoded_bytes: Allowance::new(MAX_GLTF_BYTES, "decoded bytes"),
            #[cfg(feature = "meshopt")]
            decoded: FxHashMap::default(),
            unpacked: FxHashMap::default(),
        }
    }

    /// The bytes of a buffer view, and its stride.
    pub(super) fn view(&mut self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let (buffer, stride) = (view.buffer.value(), view.byte_stride.map(|stride| stride.0));
        let mut extensions = view.extensions.iter().flat_map(|extensions| &extensions.others);
        match extensions.find(|(name, _)| name.ends_with("_meshopt_compression")) {
            #[cfg(feature = "meshopt")]
            Some((_, record)) => {
                if !self.decoded.contains_key(&index) {
                    let bytes =
                        within(format_args!("buffer view {index}"), || self.unpack_meshopt(index, record))?;
                    self.decoded.insert(index, bytes);
                }
                Ok((&self.decoded[&index], stride))
            }
            // A buffer with a name holds a plain copy.
            #[cfg(not(feature = "meshopt"))]
            Some((name, _)) if item(&self.document.buffers, buffer, "buffer")?.uri.is_none() => {
                Err(compressed(name, "meshopt"))
            }
            _ => Ok((
                self.range(index, buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0)?,
                stride,
            )),
        }
    }

    /// The part of a buffer that buffer view `view` names.
    pub(super) fn range(&mut self, view: usize, buffer: usize, start: u64, length: u64) -> Result<&[u8]> {
        item(&self.document.buffers, buffer, "buffer")?;
        let (bytes, end) = (self.buffer(buffer)?, start.saturating_add(length));
        if end > bytes.len() as u64 {
            let size = bytes.len();
            return Err(invalid(format!(
                "buffer view {view} ends at byte {end}, but buffer {buffer} has {size}"
            )));
        }
        Ok(&bytes[start as usize..end as usize])
    }

    #[cfg(not(feature = "draco"))]
    pub(crate) fn unpack_draco(
        &self,
        _: &super::mesh::Primitive,
        _: &super::mesh::Draco,
    ) -> Result<Vec<[u32; 1]>> {
        Err(compressed("KHR_draco_mesh_compression", "draco"))
    }

    fn buffer(&mut self, index: usize) -> Result<&[u8]> {
        let bytes = match self.loaded[index].take() {
            Some(bytes) => bytes,
            None => within(format_args!("buffer {index}"), || self.load(index))?.into(),
        };
        Ok(self.loaded[index].insert(bytes))
    }

    fn load(&mut self, index: usize) -> Result<Vec<u8>> {
        let buffer = &self.document.buffers[index];
        let uri =
            buffer.uri.as_deref().ok_or_else(|| invalid("it has no uri, and no .glb chunk holds it"))?;
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return decode_data(uri);
        }
        within(format_args!("{:?}", format!("{uri:.200}")), || {
            let given = &self.options.buffer_files;
            let bytes = match given.get(&file_name(uri)).or_else(|| given.get(uri)) {
                Some(bytes) => self.file_bytes.spend(bytes.len() as u64).map(|_| bytes.to_vec())?,
                None => self.read_file(uri)?,
            };
            if (bytes.len() as u64) < buffer.byte_length.0 {
                return Err(invalid(format!(
                    "it is cut short: {} bytes of {}",
                    bytes.len(),
                    buffer.byte_length.0
                )));
            }
            Ok(bytes)
        })
    }

    fn read_file(&mut self, uri: &str) -> Result<Vec<u8>> {
        let path = locate(uri, self.options)?;
        // Opening a pipe or device could wait for ever.
        let metadata = path.metadata().map_err(GltfError::new)?;
        if !metadata.is_file() {
            return Err(invalid("it is not a regular file"));
        }
        self.file_bytes.spend(metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let read = File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes));
        read.map_err(GltfError::new)?;
        Ok(bytes)
    }
}

#[cfg(not(all(feature = "draco", feature = "meshopt")))]
fn compressed(extension: &str, feature: &str) -> GltfError {
    unsupported(format!(
        "its geometry is compressed with {extension:?}: turn on the feature `{feature}` of physics-core, or export \
         the file without compression"
    ))
}

fn decode_data(uri: &str) -> Result<Vec<u8>> {
    let (header, payload) = uri.split_once(',').ok_or_else(|| invalid("its data URI has no comma"))?;
    let mut bytes: Vec<u8> = percent_decode_str(payload).collect();
    if !header.to_ascii_lowercase().ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    BASE64.decode(bytes).map_err(|error| invalid(format!("its data URI is not base64: {error}")))
}

fn file_name(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}

/// The file that `uri` names, if it may be read.
fn locate(uri: &str, options: &GltfOptions) -> Result<PathBuf> {
    let decoded = file_name(uri);
    if decoded.contains("://") || decoded.starts_with("//") {
        return Err(unsupported("it is a URL, and nothing is fetched: put the buffer beside the glTF file"));
    }
    let Some(folder) = &options.folder else {
        return Err(unsupported(
            "it is another file, and an import from bytes has no folder unless given one: give it that file too",
        ));
    };
    let folder = folder.join(".").canonicalize().map_err(GltfError::new)?;
    let find = |name: &str| {
        // The name is judged first, so that the error does not tell which files exist elsewhere.
        if options.allows_outside_files || stays_below(Path::new(name)) {
            let path = folder.join(name).canonicalize().map_err(GltfError::new)?;
            if options.allows_outside_files || path.starts_with(&folder) {
                return Ok(path);
            }
        }
        Err(GltfError::new(GltfCause::OutsideFolder))
    };
    // Some exporters do not escape a percent sign in a name.
    find(&decoded).or_else(|error| find(uri).map_err(|_| error))
}

fn stays_below(path: &Path) -> bool {
    let depth = path.components().try_fold(0_usize, |depth, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_some()
}
