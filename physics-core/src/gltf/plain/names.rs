//! What other engines read in a name.

use crate::gltf::geometry::Wrap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    /// A static collider.
    Solid(Wrap),
    /// A dynamic body.
    Rigid,
    /// Left out, with all that is below it.
    Removed,
    /// A mesh that is neither drawn nor solid.
    Unseen,
}

/// In the order in which Godot tries them.
const GODOT: [(&str, Hint); 8] = [
    ("noimp", Hint::Removed),
    ("colonly", Hint::Solid(Wrap::Mesh)),
    ("convcolonly", Hint::Solid(Wrap::Hull)),
    ("rigid", Hint::Rigid),
    ("col", Hint::Solid(Wrap::Mesh)),
    ("convcol", Hint::Solid(Wrap::Hull)),
    ("navmesh", Hint::Unseen),
    ("occonly", Hint::Unseen),
];

const UNREAL: [(&str, Wrap); 4] =
    [("UCX_", Wrap::Hull), ("UBX_", Wrap::Box), ("USP_", Wrap::Sphere), ("UCP_", Wrap::Capsule)];

/// The longest name that is read for other nodes than its own, since any number of them may share it.
pub(super) const MAX_SHARED_NAME: usize = 256;

const COLLIDER: &str = "_collider";

pub(super) fn of_node(name: &str) -> Option<Hint> {
    let godot = godot(name);
    let unreal = unreal(name).map(|(wrap, _)| Hint::Solid(wrap));
    let collider = before_collider(name).map(|_| Hint::Solid(Wrap::Mesh));
    godot.filter(|&hint| hint == Hint::Removed).or(unreal).or(godot).or(collider)
}

/// A mesh's name counts where its node's says nothing, and only for static colliders.
pub(super) fn of_mesh(name: &str) -> Option<Hint> {
    (name.len() <= MAX_SHARED_NAME).then(|| of_node(name))?.filter(|hint| matches!(hint, Hint::Solid(_)))
}

/// Whether a node without a mesh makes colliders of the meshes below it.
pub(super) fn is_collider_group(name: &str) -> bool {
    before_collider(name).is_some()
}

/// The names that the drawn mesh may have, for which a node of this name stands in. Unreal numbers the parts of
/// one collider, as in `UCX_Tree_01_00` for `Tree_01`.
pub(super) fn stands_in_for(name: &str) -> impl Iterator<Item = &str> {
    let whole = unreal(name).map(|(_, rest)| rest);
    let unnumbered = |separator| {
        let (stem, number) = whole?.rsplit_once(separator)?;
        number.bytes().all(|byte| byte.is_ascii_digit()).then_some(stem)
    };
    [whole, unnumbered('_'), unnumbered('.'), before_collider(name)].into_iter().flatten()
}

/// A suffix follows `-` or `_` at the end, or `$` anywhere, in any case.
fn godot(name: &str) -> Option<Hint> {
    let name = without_number(name).to_ascii_lowercase();
    let has = |word: &str| {
        name.strip_suffix(word).is_some_and(|stem| stem.ends_with(['-', '_']))
            || name.split('$').skip(1).any(|rest| rest.starts_with(word))
    };
    GODOT.iter().find(|(word, _)| has(word)).map(|&(_, hint)| hint)
}

fn unreal(name: &str) -> Option<(Wrap, &str)> {
    let (start, rest) = name.split_at_checked(4)?;
    UNREAL.iter().find(|(prefix, _)| prefix.eq_ignore_ascii_case(start)).map(|&(_, wrap)| (wrap, rest))
}

fn before_collider(name: &str) -> Option<&str> {
    let name = without_number(name);
    let (stem, end) = name.split_at_checked(name.len().checked_sub(COLLIDER.len())?)?;
    end.eq_ignore_ascii_case(COLLIDER).then_some(stem)
}

/// Without what editors add to the name of a copy, such as Blender's `.001`.
fn without_number(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit() || it <= ' ' || it == '.' || it == '_')
}
