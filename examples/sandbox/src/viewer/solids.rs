//! Keeps one node of the renderer for each solid shape and each prop.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use kiss3d::prelude::{GpuMesh3d, Pose3, SceneNode3d};
use physics_core::Geometry;
use physics_core::design::exhaustive::GeometryView;
use physics_core::prelude::*;

use super::window::color;
use crate::look::{self, Prop};

/// How much of a plane is drawn, in metres.
const PLANE_SIZE: f32 = 400.0;

pub(super) struct Solids {
    group: SceneNode3d,
    /// With the geometry that each node was made for.
    shapes: BTreeMap<ShapeId, (Geometry, SceneNode3d)>,
    props: Vec<SceneNode3d>,
}

impl Solids {
    pub(super) fn new(group: SceneNode3d) -> Self {
        Self { group, shapes: BTreeMap::new(), props: Vec::new() }
    }

    pub(super) fn update(&mut self, engine: &Engine, is_shown: bool) -> Result<(), PhysicsError> {
        let mut stale = std::mem::take(&mut self.shapes);
        for (entity, id) in look::shapes(engine).filter(|_| is_shown) {
            let shape = engine.shape(id)?;
            let Some((geometry, pose)) = shape.world_geometry().filter(|_| !shape.definition().is_trigger)
            else {
                continue;
            };
            let kept =
                if stale.get(&id).is_some_and(|old| old.0 == geometry) { stale.remove(&id) } else { None };
            let mut node = kept.map_or_else(|| add_shape(&mut self.group, &geometry), |(_, node)| node);
            node.set_pose(Pose3::from_parts(pose.position, pose.rotation));
            node.set_color(color(look::color(engine, entity, id)?));
            self.shapes.insert(id, (geometry, node));
        }
        stale
            .into_values()
            .map(|(_, node)| node)
            .chain(self.props.drain(..))
            .for_each(|mut node| node.remove());
        if is_shown {
            self.props.extend(look::props(engine).into_iter().map(|prop| add_prop(&mut self.group, prop)));
        }
        Ok(())
    }
}

fn add_shape(group: &mut SceneNode3d, geometry: &Geometry) -> SceneNode3d {
    match geometry.view() {
        GeometryView::Sphere { radius } => group.add_sphere(radius),
        GeometryView::Cuboid { half_extents: half } => {
            group.add_cube(2.0 * half.x, 2.0 * half.y, 2.0 * half.z)
        }
        GeometryView::Capsule { radius, half_segment } => group.add_capsule(radius, 2.0 * half_segment),
        GeometryView::Cylinder { radius, half_height } => group.add_cylinder(radius, 2.0 * half_height),
        GeometryView::Cone { radius, half_height } => group.add_cone(radius, 2.0 * half_height),
        GeometryView::ConvexHull { hull, scale } => {
            add_facets(group, hull.surface().triangles().map(|it| it.1), scale)
        }
        GeometryView::TriangleMesh { mesh, scale } => {
            add_facets(group, mesh.triangles().map(|it| it.1), scale)
        }
        GeometryView::HeightField { field, scale } => {
            add_facets(group, field.triangles().map(|(_, corners)| corners), scale)
        }
        GeometryView::Voxels { voxels, scale } => {
            let halves = |[a, b, c, d]: [Vec3; 4]| [[a, b, c], [a, c, d]];
            add_facets(group, voxels.rectangles().into_iter().flat_map(halves), scale)
        }
        GeometryView::Plane => {
            let [a, b, c, d] = [Vec3::NEG_X, Vec3::Z, Vec3::X, Vec3::NEG_Z];
            add_facets(group, [[a, b, c], [a, c, d]].into_iter(), Vec3::splat(PLANE_SIZE))
        }
    }
}

fn add_facets(
    group: &mut SceneNode3d,
    triangles: impl Iterator<Item = [Vec3; 3]>,
    scale: Vec3,
) -> SceneNode3d {
    let mut prop = Prop::default();
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| corner * scale);
        prop.triangles.push([0, 1, 2].map(|corner| prop.vertices.len() as u32 + corner));
        prop.vertices.extend([a, b, c]);
        prop.normals.extend([(b - a).cross(c - a).normalize_or(Vec3::Y); 3]);
    }
    add_prop(group, prop)
}

/// Every triangle gets a twin that faces the other way, so that both sides are lit.
fn add_prop(group: &mut SceneNode3d, prop: Prop) -> SceneNode3d {
    let Prop { vertices, normals, triangles, color: srgb } = prop;
    let count = vertices.len() as u32;
    let backs = triangles.iter().map(|&[a, b, c]| [a + count, c + count, b + count]);
    let triangles = triangles.iter().copied().chain(backs).collect();
    let normals = normals.iter().copied().chain(normals.iter().map(|&normal| -normal)).collect();
    let mesh = GpuMesh3d::new(vertices.repeat(2), triangles, Some(normals), None, false);
    group
        .add_mesh(Rc::new(RefCell::new(mesh)), Vec3::ONE)
        .set_color(color(srgb))
        .enable_backface_culling(true)
}
