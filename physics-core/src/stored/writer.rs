use physics_design::Geometry;
use twox_hash::XxHash64;

use super::cbor::Token;
use super::meshes::{Mesh, MeshTable};
use super::{Record, Stored};
use crate::base::image::Row;
use crate::base::slots::{Slot, SlotsImage};

/// Collects the stored form of values.
#[derive(Debug, Default)]
pub struct Writer {
    bytes: Vec<u8>,
    meshes: MeshTable,
    /// How many meshes the reader has already. They have the first numbers, and are not written.
    known_meshes: usize,
    is_digest: bool,
}

impl Writer {
    /// Writes an object with the fields that `write` writes.
    pub fn object(&mut self, write: impl FnOnce(&mut Self)) {
        self.token(Token::Object);
        write(self);
        self.token(Token::End);
    }

    /// Writes one field of an object.
    pub fn field<T: Stored>(&mut self, name: &str, value: &T) {
        self.text(name);
        value.write(self);
    }

    /// The same, unless the value is `default`.
    pub fn field_or<T: Stored>(&mut self, name: &str, value: &T, default: T) {
        if !value.is_same(&default) {
            self.field(name, value);
        }
    }

    /// Writes a string. In an object, every other value is one: the name of a field.
    pub fn text(&mut self, text: &str) {
        self.token(Token::Text(text.as_bytes()));
    }

    #[inline]
    pub(crate) fn token(&mut self, token: Token<'_>) {
        token.append_to(&mut self.bytes);
    }

    /// Writes a list. `write` writes one value for each item.
    pub(crate) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        self.token(Token::List);
        items.into_iter().for_each(|item| write(self, item));
        self.token(Token::End);
    }

    /// Writes a field whose value is an object, unless that is empty.
    pub(crate) fn object_field(&mut self, name: &str, write: impl FnOnce(&mut Self)) {
        self.field_unless_empty(name, |out| out.object(write));
    }

    /// Writes a field that holds `record`, unless all of that has its defaults.
    pub(crate) fn record_field(&mut self, name: &str, record: &impl Record) {
        self.object_field(name, |out| record.write_fields(out));
    }

    /// Writes a field whose value is a list, unless that is empty.
    pub(crate) fn list_field<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T),
    ) {
        self.field_unless_empty(name, |out| out.list(items, write));
    }

    fn field_unless_empty(&mut self, name: &str, write: impl FnOnce(&mut Self)) {
        let field_start = self.bytes.len();
        self.text(name);
        let value_start = self.bytes.len();
        write(self);
        // An empty list or object is one byte to open it and one to end it.
        if self.bytes.len() == value_start + 2 {
            self.bytes.truncate(field_start);
        }
    }

    /// The place, in the list of meshes, of the hull, mesh or height field that `geometry` shares.
    pub(crate) fn mesh_index(&mut self, geometry: &Geometry) -> u32 {
        self.meshes.index_of(geometry)
    }

    /// A writer for a reader that has `meshes`, which are all different, as its first.
    pub(crate) fn knowing(meshes: &[Geometry]) -> Self {
        let mut out = Self { known_meshes: meshes.len(), ..Self::default() };
        meshes.iter().for_each(|mesh| _ = out.mesh_index(mesh));
        out
    }

    /// The meshes that have been used so far, in order of number.
    pub(crate) fn meshes(&self) -> Vec<Geometry> {
        self.meshes.geometries().cloned().collect()
    }

    /// Writes the hull, mesh or height field that `geometry` shares, as the list of meshes has it.
    pub(crate) fn mesh(&mut self, geometry: &Geometry) {
        Mesh::of(geometry).into_iter().for_each(|mesh| mesh.write(self));
    }

    /// Whether only a hash of the bytes is kept. A part that keeps its own hash may then write that instead.
    pub(crate) fn is_digest(&self) -> bool {
        self.is_digest
    }

    /// Writes the field with the meshes that have been used so far, or with only a hash of each.
    pub(crate) fn meshes_field(&mut self, name: &str, as_hashes: bool) {
        let meshes = std::mem::take(&mut self.meshes);
        self.list_field(name, meshes.iter().skip(self.known_meshes), |out, (hash, mesh)| {
            if as_hashes { hash.write(out) } else { mesh.write(out) }
        });
    }

    /// Forgets what has been written, and returns the hash of what `write` writes, with the meshes that it uses.
    pub(crate) fn digest(&mut self, write: impl FnOnce(&mut Self)) -> u64 {
        self.bytes.clear();
        self.is_digest = true;
        write(self);
        if self.meshes.iter().next().is_some() {
            self.meshes_field("meshes", true);
        }
        self.hash()
    }

    /// Writes a hash of slots: of their ids, the order of the free ones, and what `write` writes of each value.
    pub(crate) fn slots_hash<T: Row>(
        &mut self,
        scratch: &mut Self,
        image: &SlotsImage<T>,
        write: impl Fn(&T, &mut Self),
    ) {
        let hash = image.slots.hash(|index, (generation, slot)| {
            scratch.digest(|out| {
                (index, *generation).write(out);
                match slot {
                    Slot::Used(value) => write(value, out),
                    Slot::Vacant(next) => next.write(out),
                }
            })
        });
        (hash, image.first_free).write(self);
    }

    /// A hash of all that has been written, the same on every platform.
    pub(crate) fn hash(&self) -> u64 {
        XxHash64::oneshot(0, &self.bytes)
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
