use crate::exhaustive::{Members, members};

/// The kind of a [`Geometry`](crate::Geometry), without its sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ShapeKind {
    /// A ball.
    Sphere,
    /// A box.
    Cuboid,
    /// A segment with a radius.
    Capsule,
    /// A cylinder.
    Cylinder,
    /// A cone.
    Cone,
    /// Half of space.
    Plane,
    /// A convex polyhedron.
    ConvexHull,
    /// Any triangles.
    TriangleMesh,
    /// A grid of heights.
    HeightField,
    /// A grid of cubes.
    Voxels,
}

members!(
    enum ShapeKind: Sphere, Cuboid, Capsule, Cylinder, Cone, Plane, ConvexHull, TriangleMesh, HeightField, Voxels
);

impl ShapeKind {
    /// Whether the shape is convex and bounded: all but planes, meshes, height fields and voxels. Only these can be
    /// the shape of a query, and two shapes only raise trigger events if one of them is.
    #[inline]
    #[must_use]
    pub const fn is_convex(self) -> bool {
        match self {
            Self::Sphere | Self::Cuboid | Self::Capsule | Self::Cylinder | Self::Cone | Self::ConvexHull => {
                true
            }
            Self::Plane | Self::TriangleMesh | Self::HeightField | Self::Voxels => false,
        }
    }
}

impl std::fmt::Display for ShapeKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Sphere => "sphere",
            Self::Cuboid => "cuboid",
            Self::Capsule => "capsule",
            Self::Cylinder => "cylinder",
            Self::Cone => "cone",
            Self::Plane => "plane",
            Self::ConvexHull => "convex hull",
            Self::TriangleMesh => "triangle mesh",
            Self::HeightField => "height field",
            Self::Voxels => "voxel",
        })
    }
}

/// A set of shape kinds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShapeKinds(u32);

const STANDARD: [ShapeKind; 9] = [
    ShapeKind::Sphere,
    ShapeKind::Cuboid,
    ShapeKind::Capsule,
    ShapeKind::Cylinder,
    ShapeKind::Cone,
    ShapeKind::Plane,
    ShapeKind::ConvexHull,
    ShapeKind::TriangleMesh,
    ShapeKind::HeightField,
];

/// Every kind, standard or not.
const ALL: [ShapeKind; ShapeKind::COUNT] = {
    let [a, b, c, d, e, f, g, h, i] = STANDARD;
    [a, b, c, d, e, f, g, h, i, ShapeKind::Voxels]
};

impl ShapeKinds {
    /// The nine kinds from sphere to height field. A kind added later never joins this set, so a backend
    /// that declares it is not handed a shape that it has not heard of.
    pub const STANDARD: Self = Self::of(&STANDARD);

    /// The set of `kinds`.
    #[must_use]
    pub const fn of(kinds: &[ShapeKind]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    /// The same set, and `kind`.
    #[must_use]
    pub const fn with(self, kind: ShapeKind) -> Self {
        Self(self.0 | 1 << kind as u32)
    }

    /// Whether `kind` is in the set.
    #[inline]
    #[must_use]
    pub const fn contains(self, kind: ShapeKind) -> bool {
        self.0 & 1 << kind as u32 != 0
    }

    /// The kinds in the set.
    pub fn iter(self) -> impl Iterator<Item = ShapeKind> {
        ALL.into_iter().filter(move |&kind| self.contains(kind))
    }
}

impl std::fmt::Debug for ShapeKinds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
