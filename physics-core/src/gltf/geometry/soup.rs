//! Collects the triangles of meshes into one shape.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};
use rustc_hash::FxHashMap;

use super::Forms;
use crate::glam::{DAffine3, Vec3};
use crate::gltf::budget::Budget;
use crate::gltf::error::{Result, invalid};
use crate::gltf::file::compressed;
use crate::{ColliderShape, MeshError, PhysicsError};

const DRACO: &str = "KHR_draco_mesh_compression";

/// How far a flat hull reaches to each side of its plane, as a share of its width.
const FLAT_HULL_MARGIN: f32 = 1e-4;

/// One use of a mesh.
pub(super) struct Part<'a> {
    pub(super) mesh: usize,
    pub(super) frame: DAffine3,
    pub(super) skin: Option<usize>,
    pub(super) weights: Option<&'a [f32]>,
}

impl Part<'_> {
    pub(super) fn new(mesh: usize) -> Self {
        Self { mesh, frame: DAffine3::IDENTITY, skin: None, weights: None }
    }
}

/// Files repeat a vertex for each normal that it has. Here it stands once, so that triangles share their edges and
/// a closed mesh is seen to be closed.
#[derive(Default)]
pub(super) struct Soup {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    known: FxHashMap<[u32; 3], u32>,
}

impl Soup {
    fn vertex(&mut self, position: Vec3) -> u32 {
        // Adding zero makes -0 and 0 one key.
        *self.known.entry((position + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
            self.vertices.push(position);
            self.vertices.len() as u32 - 1
        })
    }

    pub(super) fn mesh(self) -> Result<ColliderShape> {
        Ok(ColliderShape::triangle_mesh(self.vertices, self.triangles)?)
    }

    pub(super) fn hull(self) -> Result<ColliderShape> {
        match ColliderShape::convex_hull(&self.vertices) {
            Err(PhysicsError::Mesh(MeshError::FlatHull { .. })) => {
                let margin =
                    margin(&self.vertices).ok_or_else(|| invalid("its convex hull is a point or a line"))?;
                let sides = self.vertices.iter().flat_map(|&point| [point + margin, point - margin]);
                Ok(ColliderShape::convex_hull(sides.collect::<Vec<_>>())?)
            }
            hull => Ok(hull?),
        }
    }
}

/// A short step out of the plane of `points`, long enough to outlast their rounding.
fn margin(points: &[Vec3]) -> Option<Vec3> {
    let first = *points.first()?;
    let longest = |measure: &dyn Fn(Vec3) -> Vec3| {
        let vectors = points.iter().map(|&point| measure(point - first));
        vectors.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    };
    let along = longest(&|offset| offset)?;
    let normal = longest(&|offset| along.cross(offset))?.try_normalize()?;
    Some(normal * (FLAT_HULL_MARGIN * along.length()).max(8.0 * f32::EPSILON * first.length()))
}

pub(super) fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<usize> {
    primitive.attributes.get(&Checked::Valid(semantic)).map(Index::value)
}

impl Forms<'_> {
    /// Counts all that [`Self::add_part`] reads.
    pub(super) fn spend_on(&self, part: &Part<'_>, budget: &mut Budget) -> Result {
        for primitive in &self.document.meshes[part.mesh].primitives {
            budget.instances.spend(1)?;
            let Some(positions) = attribute(primitive, Semantic::Positions) else { continue };
            let vertices = self.buffers.count(positions)?;
            let corners =
                primitive.indices.map_or(Ok(vertices), |indices| self.buffers.count(indices.value()))?;
            budget.vertices.spend(vertices)?;
            let is_list = primitive.mode == Checked::Valid(Mode::Triangles);
            budget.triangles.spend(if is_list { corners / 3 } else { corners })?;
            self.spend_on_deforming(part, primitive, budget)?;
        }
        Ok(())
    }

    pub(super) fn add_part(&mut self, soup: &mut Soup, part: &Part<'_>, user: usize) -> Result {
        for primitive in &self.document.meshes[part.mesh].primitives {
            let Some(accessor) = attribute(primitive, Semantic::Positions) else { continue };
            let is_draco =
                primitive.extensions.as_ref().is_some_and(|found| found.others.contains_key(DRACO));
            let Accessor { buffer_view, sparse, .. } = &self.document.accessors[accessor];
            // Such an accessor is all zeros, unless an extension fills it.
            if buffer_view.is_none() && sparse.is_none() {
                return Err(if is_draco {
                    compressed(DRACO)
                } else {
                    invalid(format!("its positions, accessor {accessor}, have no data"))
                });
            }
            let mut positions: Vec<_> = self.buffers.floats(accessor)?.into_iter().map(Vec3::from).collect();
            let is_mirrored = self.deform(&mut positions, part, primitive, user)?;
            let corners = self.corners(soup, primitive, &positions)?;
            let first = soup.triangles.len();
            add_triangles(&mut soup.triangles, primitive.mode, &corners)?;
            if is_mirrored {
                soup.triangles[first..].iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
        }
        Ok(())
    }

    /// The soup's vertex for each of the primitive's indices. Primitives may share one list of positions, so only
    /// those that are named count.
    fn corners(&mut self, soup: &mut Soup, primitive: &Primitive, positions: &[Vec3]) -> Result<Vec<u32>> {
        let Some(indices) = primitive.indices else {
            return Ok(positions.iter().map(|&position| soup.vertex(position)).collect());
        };
        let mut merged = vec![None; positions.len()];
        let corner = |[index]: [u32; 1]| {
            let beyond =
                || invalid(format!("it has the index {index}, but only {} vertices", positions.len()));
            let slot = merged.get_mut(index as usize).ok_or_else(beyond)?;
            Ok(*slot.get_or_insert_with(|| soup.vertex(positions[index as usize])))
        };
        self.buffers.integers(indices.value())?.into_iter().map(corner).collect()
    }
}

/// Points and lines make no triangles, and count only for a hull.
fn add_triangles(triangles: &mut Vec<[u32; 3]>, mode: Checked<Mode>, corners: &[u32]) -> Result {
    match mode {
        Checked::Valid(Mode::Triangles) => triangles.extend(corners.as_chunks::<3>().0),
        Checked::Valid(Mode::TriangleStrip) => triangles.extend(
            corners
                .windows(3)
                .enumerate()
                .map(|(index, three)| [three[0], three[1 + index % 2], three[2 - index % 2]]),
        ),
        Checked::Valid(Mode::TriangleFan) => {
            triangles.extend(corners.windows(2).skip(1).map(|two| [two[0], two[1], corners[0]]));
        }
        Checked::Valid(_) => {}
        Checked::Invalid => return Err(invalid("a primitive's mode is unknown")),
    }
    Ok(())
}
