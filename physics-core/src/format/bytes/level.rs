//! Bytes that leave out a level (rule 46).
//!
//! Their contents are a header that names the level, a `delta` that turns the level's stored form into the snapshot's,
//! and the solver's state. What the delta gives is read like any other document, so it passes the same checks. The
//! level's meshes keep their numbers in it, and are shared rather than read again.

use std::collections::BTreeSet;
use std::sync::Arc;

use physics_design::{Geometry, ShapeId};
use twox_hash::XxHash64;

use super::{delta, envelope};
use crate::base::error::{PhysicsError, Result};
use crate::engine::snapshot::Snapshot;
use crate::format::{SnapshotReader, v2};
use crate::stored;
use crate::stored::{At, Fields, Value, Writer, has_mesh, refuse};
use crate::subsystem::Loader;

/// A scene that both the writer and the reader of snapshot bytes have, so that the bytes can leave it out. Needs the
/// feature `serde`. A clone shares everything.
///
/// Make it straight after loading the level, in the same way on each side. Two levels are the same if their entities,
/// with their handles, and their shapes, meshes and subsystems are, to the bit. The backend, the settings and the time
/// play no part.
///
/// ```
/// use physics_core::prelude::*;
/// use physics_core::{Level, Snapshot};
///
/// /// Brings a client that has just loaded the level to the server's state.
/// fn join(server: &Engine, servers_level: &Level, client: &mut Engine) -> Result<(), PhysicsError> {
///     let bytes = server.snapshot().to_bytes_without(servers_level);
///
///     let clients_level = Level::new(&client.snapshot());
///     client.restore(&Snapshot::from_bytes_with(&bytes, &clients_level)?).map(drop)
/// }
/// ```
#[derive(Clone)]
pub struct Level(Arc<Contents>);

struct Contents {
    id: u64,
    /// The stored form, without the meshes.
    document: Vec<u8>,
    /// In order of number.
    meshes: Vec<Geometry>,
    /// Each shape that has a mesh, and the number of that.
    users: Vec<(ShapeId, u32)>,
}

struct Header {
    id: u64,
    /// The level's meshes that a shape no longer uses. The delta can copy from these too, after the level's document, so
    /// a height field with a crater costs the crater.
    replaced_meshes: Vec<u32>,
    /// In bytes.
    delta_length: usize,
}

stored!(struct Header { id, replaced_meshes = Vec::new(), delta_length });

impl Level {
    /// The level that `snapshot` holds. It takes about as long as [`Snapshot::to_bytes`], and keeps the stored form of the
    /// entities. Meshes are shared.
    #[must_use]
    pub fn new(snapshot: &Snapshot) -> Self {
        let (world, mut out) = (snapshot.portable.world.to_world(), Writer::default());
        v2::write_level(&mut out, &world);
        let colliders = world.colliders();
        let shapes = world.scene().entities().filter_map(|it| colliders.get(it)).flat_map(|it| &it.shapes);
        let shapes =
            shapes.map(|&id| (id, &colliders.shape(id).definition.geometry)).filter(|(_, it)| has_mesh(it));
        let users = shapes.map(|(id, geometry)| (id, out.mesh_index(geometry))).collect();
        let (meshes, document) = (out.meshes(), out.into_bytes());
        // Of the stored forms, which unlike the state hash are the same in every release.
        let id = meshes
            .iter()
            .fold(XxHash64::oneshot(0, &document), |id, it| XxHash64::oneshot(id, &stored_mesh(it)));
        Self(Arc::new(Contents { id, document, meshes, users }))
    }

    /// A hash of the level, for two sides to compare before any bytes are sent.
    #[must_use]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// What a delta copies from.
    fn base(&self, replaced_meshes: &[u32]) -> Result<Vec<u8>> {
        let Contents { document, meshes, .. } = &*self.0;
        let is_valid = replaced_meshes.is_sorted_by(|a, b| a < b)
            && replaced_meshes.last().is_none_or(|&last| (last as usize) < meshes.len());
        if !is_valid {
            return refuse(format_args!("they must rise, and be below {}", meshes.len()))
                .at("level.replaced_meshes");
        }
        let mut base = document.clone();
        replaced_meshes.iter().for_each(|&number| base.extend(stored_mesh(&meshes[number as usize])));
        Ok(base)
    }
}

fn stored_mesh(mesh: &Geometry) -> Vec<u8> {
    let mut out = Writer::default();
    out.mesh(mesh);
    out.into_bytes()
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Level").field("id", &format_args!("{:016x}", self.0.id)).finish_non_exhaustive()
    }
}

/// Bytes without a level, with the feature `serde`.
impl Snapshot {
    /// As [`to_bytes`](Self::to_bytes), leaving out what is still as it is in `level`. All that has been added, changed or
    /// removed is in the bytes, and so is the solver's state. Writing them takes about as long as writing everything but
    /// the level's meshes.
    #[must_use]
    pub fn to_bytes_without(&self, level: &Level) -> Vec<u8> {
        let (Contents { id, meshes, users, .. }, world) = (&*level.0, self.portable.world.to_world());
        let mut out = Writer::knowing(meshes);
        let has_new_mesh = |&&(shape, _): &&(ShapeId, u32)| {
            let geometry = world.colliders().get_shape(shape).map(|it| &it.definition.geometry);
            geometry.is_some_and(|it| has_mesh(it) && out.mesh_index(it) as usize >= meshes.len())
        };
        let replaced: BTreeSet<u32> = users.iter().filter(has_new_mesh).map(|&(_, number)| number).collect();
        let replaced_meshes = Vec::from_iter(replaced);
        let (document, solver) = self.document(out, &world);
        let delta =
            delta::encode(&level.base(&replaced_meshes).expect("these are its own numbers"), &document);

        let mut header = Writer::default();
        header.object(|out| {
            out.field("level", &Header { id: *id, replaced_meshes, delta_length: delta.len() });
            v2::write_header(out);
        });
        envelope::wrap(&[&header.into_bytes(), &delta, solver.as_ref().map_or(&[], |solver| &solver.bytes)])
    }

    /// Reads what [`to_bytes_without`](Self::to_bytes_without) wrote, and gives the whole snapshot. It reads whole bytes
    /// too.
    ///
    /// # Errors
    /// [`PhysicsError::WrongLevel`] if they leave out another level, and as [`from_bytes`](Self::from_bytes).
    pub fn from_bytes_with(bytes: &[u8], level: &Level) -> Result<Self, PhysicsError> {
        SnapshotReader::new().with_level(level).read_bytes(bytes)
    }
}

/// Whether the contents start with an object whose first field is `level`.
pub(super) fn is_left_out(contents: &[u8]) -> bool {
    contents.starts_with(b"\xbf\x65level")
}

pub(super) fn read(mut contents: &[u8], loaders: &[Loader], level: Option<&Level>) -> Result<Snapshot> {
    let mut fields = Fields::of(Value::take_root(&mut contents)?)?;
    v2::check_header(&mut fields)?;
    let Header { id, replaced_meshes, delta_length } = fields.get("level")?;
    fields.finish()?;
    let Some(level) = level.filter(|level| level.id() == id) else {
        return Err(PhysicsError::WrongLevel { needed: id, given: level.map(Level::id) });
    };
    let Some((delta, solver)) = contents.split_at_checked(delta_length) else {
        return refuse(format_args!("only {} bytes follow", contents.len())).at("level.delta_length");
    };
    let document = delta::decode(&level.base(&replaced_meshes)?, delta)?;
    let mut rest = document.as_slice();
    let root = Value::take_root(&mut rest)?;
    if !rest.is_empty() {
        return refuse("its difference from the level gives more than a scene");
    }
    v2::read_knowing(root, Some(solver), loaders, level.0.meshes.clone())
}
