//! The two extensions as they are written, with the spellings of earlier and later drafts beside them.

use serde::Deserialize;

use super::schema::optional_index;

/// The document's `KHR_physics_rigid_bodies`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct SharedPhysics {
    pub(crate) physics_materials: Vec<Material>,
    pub(crate) collision_filters: Vec<Filter>,
    #[serde(alias = "physicsJointLimits")]
    pub(crate) physics_joints: Vec<JointDescription>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Material {
    pub(crate) static_friction: Option<f32>,
    pub(crate) dynamic_friction: Option<f32>,
    pub(crate) restitution: Option<f32>,
    pub(crate) friction_combine: Option<String>,
    pub(crate) restitution_combine: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Filter {
    pub(crate) collision_systems: Vec<String>,
    pub(crate) collide_with_systems: Option<Vec<String>>,
    pub(crate) not_collide_with_systems: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct JointDescription {
    pub(crate) limits: Vec<Limit>,
    pub(crate) drives: Vec<Drive>,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Limit {
    pub(crate) linear_axes: Vec<usize>,
    pub(crate) angular_axes: Vec<usize>,
    pub(crate) min: Option<f32>,
    pub(crate) max: Option<f32>,
    #[serde(alias = "springConstant")]
    pub(crate) stiffness: Option<f32>,
    #[serde(alias = "springDamping")]
    pub(crate) damping: f32,
}

impl Limit {
    /// That is how Blender and Bullet leave an axis free.
    pub(crate) fn is_free(&self) -> bool {
        self.min.zip(self.max).is_some_and(|(min, max)| min > max)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Drive {
    #[serde(rename = "type")]
    pub(crate) kind: String,
    pub(crate) mode: String,
    pub(crate) axis: usize,
    pub(crate) max_force: Option<f32>,
    #[serde(default)]
    pub(crate) position_target: f32,
    #[serde(default)]
    pub(crate) velocity_target: f32,
    #[serde(default)]
    pub(crate) stiffness: f32,
    #[serde(default)]
    pub(crate) damping: f32,
}

/// A node's `KHR_physics_rigid_bodies`.
#[derive(Default, Deserialize)]
pub(crate) struct NodePhysics {
    #[serde(alias = "rigidMotion", alias = "rigidBody")]
    pub(crate) motion: Option<Motion>,
    pub(crate) collider: Option<Volume>,
    pub(crate) trigger: Option<Volume>,
    pub(crate) joint: Option<Joint>,
    /// Whether the static shapes below it make one collider. Only OMI can say so.
    #[serde(skip)]
    pub(crate) is_static_group: bool,
}

impl NodePhysics {
    pub(crate) const NONE: Self =
        Self { motion: None, collider: None, trigger: None, joint: None, is_static_group: false };
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Motion {
    pub(crate) is_kinematic: bool,
    pub(crate) mass: Option<f32>,
    pub(crate) inertia_diagonal: Option<[f32; 3]>,
    /// Earlier drafts gave the inverses, with 0 for infinite.
    pub(crate) inverse_mass: Option<f32>,
    pub(crate) inverse_inertia_diagonal: Option<[f32; 3]>,
    pub(crate) inertia_orientation: Option<[f32; 4]>,
    pub(crate) center_of_mass: Option<[f32; 3]>,
    pub(crate) linear_velocity: [f32; 3],
    pub(crate) angular_velocity: [f32; 3],
    pub(crate) gravity_factor: Option<f32>,
}

/// A `collider` or a `trigger`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Volume {
    pub(crate) geometry: Option<Geometry>,
    /// Earlier drafts had no `geometry`.
    #[serde(alias = "collider", deserialize_with = "optional_index")]
    pub(crate) shape: Option<usize>,
    pub(crate) physics_material: Option<i64>,
    #[serde(deserialize_with = "optional_index")]
    pub(crate) collision_filter: Option<usize>,
    /// The parts of a compound trigger.
    pub(crate) nodes: Vec<usize>,
}

impl Volume {
    pub(crate) fn geometry(&self) -> Option<Geometry> {
        self.geometry.or(self.shape.map(|shape| Geometry { shape: Some(shape), ..Default::default() }))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Geometry {
    #[serde(deserialize_with = "optional_index")]
    pub(crate) shape: Option<usize>,
    #[serde(deserialize_with = "optional_index")]
    pub(crate) node: Option<usize>,
    /// Later drafts name a mesh in place of a node.
    #[serde(deserialize_with = "optional_index")]
    pub(crate) mesh: Option<usize>,
    pub(crate) convex_hull: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Joint {
    pub(crate) connected_node: usize,
    #[serde(alias = "jointLimits")]
    pub(crate) joint: usize,
    #[serde(default)]
    pub(crate) enable_collision: bool,
    /// In OMI's earlier revision the joint's node is on neither body, and is the frame of both ends. This is then
    /// the first end: a node, or the world.
    #[serde(skip)]
    pub(crate) stands_for: Option<Option<usize>>,
}

/// The document's `KHR_implicit_shapes`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Shapes {
    #[serde(alias = "colliders")]
    pub(crate) shapes: Vec<Shape>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Shape {
    #[serde(rename = "type")]
    pub(crate) kind: Option<String>,
    pub(crate) sphere: Option<Sizes>,
    #[serde(rename = "box")]
    pub(crate) cuboid: Option<Sizes>,
    pub(crate) capsule: Option<Sizes>,
    pub(crate) cylinder: Option<Sizes>,
    pub(crate) plane: Option<Sizes>,
    /// Earlier drafts had meshes among the shapes, under three names.
    #[serde(alias = "trimesh")]
    pub(crate) mesh: Option<Box<MeshShape>>,
    pub(crate) convex: Option<Box<MeshShape>>,
    pub(crate) extensions: ShapeExtensions,
}

impl Shape {
    /// Its `type`, which the first drafts left out.
    pub(crate) fn kind(&self) -> &str {
        let given = [
            ("sphere", self.sphere.is_some()),
            ("box", self.cuboid.is_some()),
            ("capsule", self.capsule.is_some()),
            ("cylinder", self.cylinder.is_some()),
            ("plane", self.plane.is_some()),
            ("mesh", self.mesh.is_some()),
            ("convex", self.convex.is_some()),
        ];
        self.kind.as_deref().or(given.iter().find(|kind| kind.1).map(|kind| kind.0)).unwrap_or_default()
    }
}

pub(crate) type Sizes = Box<Size>;

/// The sizes of any implicit shape.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Size {
    pub(crate) size: Option<[f32; 3]>,
    /// Of a sphere; in earlier drafts also of both ends of a capsule or cylinder.
    pub(crate) radius: Option<f32>,
    pub(crate) radius_top: Option<f32>,
    pub(crate) radius_bottom: Option<f32>,
    pub(crate) height: Option<f32>,
    pub(crate) size_x: Option<f32>,
    pub(crate) size_z: Option<f32>,
    pub(crate) double_sided: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MeshShape {
    pub(crate) mesh: usize,
    pub(crate) skin: Option<usize>,
    pub(crate) weights: Option<Vec<f32>>,
    #[serde(default)]
    pub(crate) convex_hull: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ShapeExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies")]
    pub(crate) physics: HullFlag,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HullFlag {
    pub(crate) convex_hull: bool,
}
