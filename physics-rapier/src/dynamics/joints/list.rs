//! Writes any list as a `Vec` is written.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) fn serialize<T: Serialize, S: Serializer>(list: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    list.serialize(serializer)
}

pub(super) fn deserialize<'de, D, L>(from: D) -> Result<L, D::Error>
where
    D: Deserializer<'de>,
    L: IntoIterator<Item: Deserialize<'de>> + From<Vec<L::Item>>,
{
    Vec::deserialize(from).map(L::from)
}
