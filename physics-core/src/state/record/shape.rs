//! Shapes, and the meshes that they share.

use super::*;

record! {
    struct ShapeRecord {
        id: Option<Id> = None,
        generation: u32 = 0,
        geometry: GeometryRecord,
        position: Vector = ZERO,
        rotation: Rotation = UNTURNED,
        trigger: bool = false,
        layers: u32 = 1,
        mask: u32 = u32::MAX,
        group: i32 = 0,
        material: MaterialRecord = MaterialRecord::default(),
        density: f32 = 1000.0,
        tag: u64 = 0,
    }
}

choice! {
    enum GeometryRecord {
        Sphere(it: SphereRecord),
        Cuboid(it: CuboidRecord),
        Capsule(it: CapsuleRecord),
        Cylinder(it: RoundRecord),
        Cone(it: RoundRecord),
        Plane,
        Mesh(it: MeshUseRecord),
    }
}

record!(
    struct SphereRecord {
        radius: f32,
    }
);
record!(
    struct CuboidRecord {
        size: Vector,
    }
);
record!(
    struct CapsuleRecord {
        radius: f32,
        segment_length: f32,
    }
);
record!(
    struct RoundRecord {
        radius: f32,
        height: f32,
    }
);
record!(
    struct MeshUseRecord { index: u32, scale: Vector = ONE, }
);

choice! {
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    enum MeshRecord {
        ConvexHull(it: HullRecord),
        TriangleMesh(it: TrianglesRecord),
        HeightField(it: FieldRecord),
    }
}

record!(
    struct HullRecord { vertices: Vec<Vector>, triangles: Vec<[u32; 3]> = Vec::new(), }
);
record!(
    struct TrianglesRecord {
        vertices: Vec<Vector>,
        triangles: Vec<[u32; 3]>,
    }
);
record!(
    struct FieldRecord {
        columns: u32,
        rows: u32,
        heights: Vec<f32>,
    }
);

record! {
    struct MaterialRecord {
        friction: f32 = 0.6,
        /// The same as `friction` unless given.
        static_friction: Option<f32> = None,
        restitution: f32 = 0.0,
        friction_combine: CombineRecord = CombineRecord::Average,
        /// That of the mode unless given.
        friction_rank: Option<u8> = None,
        restitution_combine: CombineRecord = CombineRecord::Average,
        restitution_rank: Option<u8> = None,
    }
}

choice!(
    enum CombineRecord {
        Average,
        Minimum,
        Multiply,
        Maximum,
    }
);

impl CombineRecord {
    pub(crate) fn default_rank(&self) -> u8 {
        match self {
            Self::Average => 10,
            Self::Minimum => 20,
            Self::Multiply => 30,
            Self::Maximum => 40,
        }
    }
}
