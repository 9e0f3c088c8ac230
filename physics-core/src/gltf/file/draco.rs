//! `KHR_draco_mesh_compression`: a primitive's triangles and attributes in one compressed stream.

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};

use super::Buffers;
use super::mesh::{Draco, Primitive};
use crate::gltf::error::{Result, invalid};

/// More than a vertex has in any real file: sixteen attributes of four floats.
const MAX_VERTEX_BYTES: u64 = 256;

impl Buffers<'_> {
    /// Decodes a primitive, and returns three indices for each triangle. Until the next primitive, the accessors
    /// of its attributes give what was decoded.
    ///
    /// The work has been counted by what the accessors claim, so a stream that holds more is refused by its header.
    pub(crate) fn unpack_draco(&mut self, primitive: &Primitive, draco: &Draco) -> Result<Vec<[u32; 1]>> {
        let vertices = primitive.attribute("POSITION").map_or(Ok(0), |accessor| self.count(accessor))?;
        let faces = primitive.claimed_triangles(self)?;
        // Draco splits vertices along seams, so there may be more than the accessor says.
        let points = vertices.max(faces.saturating_mul(3));
        let limits = DecodeLimits::default()
            .with_max_faces(faces)
            .with_max_points(points)
            .with_max_decoded_bytes(points.saturating_mul(MAX_VERTEX_BYTES).min(self.decoded_bytes.left()));

        let view = draco.buffer_view.ok_or_else(|| invalid("its Draco data has no bufferView"))?;
        // Any number of primitives may name one stream, and each reads it again.
        let length = self.view(view)?.0.len();
        self.decoded_bytes.spend((length + draco.attributes.len()) as u64)?;
        let mut mesh = Mesh::new();
        let mut stream = DecoderBuffer::new(self.view(view)?.0).with_limits(limits);
        MeshDecoder::new().decode(&mut stream, &mut mesh).map_err(|error| {
            invalid(match error.kind() {
                ErrorKind::LimitExceeded => {
                    format!("its Draco data is larger than is claimed or allowed: {error}")
                }
                _ => format!("its Draco data is damaged: {error}"),
            })
        })?;
        let count = mesh.num_points();
        if count as u64 > points {
            return Err(invalid(format!("its Draco data has {count} vertices, but claims {vertices}")));
        }
        let sizes = (0..mesh.num_attributes()).map(|id| mesh.attribute(id).buffer().data_size() as u64);
        self.decoded_bytes.spend(sizes.sum())?;

        for (name, &id) in &draco.attributes {
            let components = match name.split('_').next() {
                Some("POSITION") => 3,
                Some("JOINTS" | "WEIGHTS") => 4,
                _ => continue,
            };
            let Some(accessor) = primitive.attribute(name) else { continue };
            let attribute = u32::try_from(id).ok().and_then(|id| mesh.attribute_by_unique_id(id));
            let attribute =
                attribute.filter(|attribute| usize::from(attribute.num_components()) == components);
            let attribute = attribute.ok_or_else(|| {
                invalid(format!("its Draco data has no attribute {id} of {components} components"))
            })?;
            self.decoded_bytes.spend(count as u64 * components as u64 * 4)?;
            self.unpacked.insert(accessor, attribute.read_f32s(count, components));
        }
        Ok(mesh.faces().iter().flatten().map(|point| [point.0]).collect())
    }
}
