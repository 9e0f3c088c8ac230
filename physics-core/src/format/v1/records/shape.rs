//! Shapes, and the meshes that they share.

use super::*;

record! {
    struct Shape {
        id: Option<Id> = None,
        generation: u32 = 0,
        geometry: Geometry,
        position: Vector = ZERO,
        rotation: Rotation = UNTURNED,
        trigger: bool = false,
        layers: u32 = 1,
        mask: u32 = u32::MAX,
        group: i32 = 0,
        material: Material = Material::default(),
        density: f32 = 1000.0,
        tag: u64 = 0,
    }
}

choice! {
    enum Geometry {
        Sphere(it: Sphere) = "sphere",
        Cuboid(it: Cuboid) = "cuboid",
        Capsule(it: Capsule) = "capsule",
        Cylinder(it: Round) = "cylinder",
        Cone(it: Round) = "cone",
        Plane = "plane",
        Mesh(it: MeshUse) = "mesh",
    }
}

record! {
    struct Sphere {
        radius: f32,
    }
}
record! {
    struct Cuboid {
        size: Vector,
    }
}
record! {
    struct Capsule {
        radius: f32,
        segment_length: f32,
    }
}
record! {
    struct Round {
        radius: f32,
        height: f32,
    }
}
record! {
    struct MeshUse { index: u32, scale: Vector = ONE, }
}

choice! {
    enum Mesh {
        ConvexHull(it: Hull) = "convex_hull",
        TriangleMesh(it: Triangles) = "triangle_mesh",
        HeightField(it: Field) = "height_field",
    }
}

record! {
    struct Hull { vertices: Vec<Vector>, triangles: Vec<[u32; 3]> = Vec::new(), }
}
record! {
    struct Triangles {
        vertices: Vec<Vector>,
        triangles: Vec<[u32; 3]>,
    }
}
record! {
    struct Field {
        columns: u32,
        rows: u32,
        heights: Vec<f32>,
    }
}

record! {
    struct Material {
        friction: f32 = 0.6,
        /// The same as `friction` unless given.
        static_friction: Option<f32> = None,
        restitution: f32 = 0.0,
        friction_combine: Combine = Combine::Average,
        /// That of the mode unless given.
        friction_rank: Option<u8> = None,
        restitution_combine: Combine = Combine::Average,
        restitution_rank: Option<u8> = None,
    }
}

choice! {
    enum Combine {
        Average = "average",
        Minimum = "minimum",
        Multiply = "multiply",
        Maximum = "maximum",
    }
}
