//! Finds the bytes of buffers, each on first use: in the `.glb` chunk, in a `data:` URI or in a file nearby.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::Bytes;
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
    loaded: Vec<Option<Bytes<'a>>>,
    file_bytes: Allowance,
}

impl<'a> Buffers<'a> {
    pub(crate) fn new(document: &'a Document, binary: Option<Bytes<'a>>, options: &'a GltfOptions) -> Self {
        let mut loaded = vec![None; document.buffers.len()];
        if document.buffers.first().is_some_and(|buffer| buffer.uri.is_none()) {
            loaded[0] = binary;
        }
        Self { document, options, loaded, file_bytes: Allowance::new(MAX_GLTF_BYTES, "bytes in buffers") }
    }

    /// The bytes of a buffer view, and its stride.
    pub(super) fn view(&mut self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let buffer = view.buffer.value();
        let has_uri = item(&self.document.buffers, buffer, "buffer")?.uri.is_some();
        let mut extensions = view.extensions.iter().flat_map(|extensions| extensions.others.keys());
        if let Some(name) = extensions.find(|name| name.ends_with("_meshopt_compression") && !has_uri) {
            return Err(compressed(name));
        }
        let bytes = self.buffer(buffer)?;
        let (start, length) = (view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        let end = start.saturating_add(length);
        if end > bytes.len() as u64 {
            let size = bytes.len();
            return Err(invalid(format!(
                "buffer view {index} ends at byte {end}, but buffer {buffer} has {size}"
            )));
        }
        Ok((&bytes[start as usize..end as usize], view.byte_stride.map(|stride| stride.0)))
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
}

pub(crate) fn compressed(extension: &str) -> GltfError {
    unsupported(format!("its geometry is compressed with {extension:?}: export the file without compression"))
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

/// The file that `uri` names, if it may be read.
fn locate(uri: &str, options: &GltfOptions) -> Result<PathBuf> {
    let decoded = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    if decoded.contains("://") || decoded.starts_with("//") {
        return Err(unsupported("it is a URL, and nothing is fetched: put the buffer beside the glTF file"));
    }
    let Some(folder) = &options.folder else {
        return Err(unsupported(
            "it is another file, and an import from bytes has no folder unless given one",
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
