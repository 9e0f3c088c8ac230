use crate::{
    ColliderDesc, ColliderId, ICollider, IColliderShape, IConvexDecomposition, IDynamics, IJoints,
    IShapeQueries, ISnapshots, ISoftBodies, ISoftQueries, PairChanges, RayCast, ShapeFilter, ShapeHit,
    ShapeKinds,
};

/// What a world accepts. A field added later is off unless the backend turns it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// The kinds of shape that colliders and queries may use.
    pub shapes: ShapeKinds,
    /// Whether a height field may have [holes](crate::HeightField::is_hole).
    pub height_field_holes: bool,
    /// Whether its dynamics implement [`set_ambient_force`](IDynamics::set_ambient_force).
    pub ambient_forces: bool,
    /// Whether rays, casts and penetrations heed the [test of triangles](ShapeFilter::triangles), on which the engine
    /// builds its options for queries. It needs shape queries, spheres too.
    pub query_options: bool,
    /// Whether a shape may be [one-way](crate::SurfaceDesc::one_way). It needs `query_options`. This and the next three
    /// ask nothing more of a world without dynamics.
    pub one_way_shapes: bool,
    /// Whether a surface may have a [velocity](crate::SurfaceDesc::velocity).
    pub surface_velocity: bool,
    /// Whether a shape may have a [table of materials](crate::SurfaceDesc::materials).
    pub material_tables: bool,
    /// Whether a material may have [rolling resistance](crate::Material::rolling_resistance).
    pub rolling_resistance: bool,
    /// Whether a joint may have a [`Transmission`](crate::Transmission).
    pub transmissions: bool,
    /// Whether a body may ask for [extra substeps](crate::BodySettings::extra_substeps) and passes.
    pub solver_effort: bool,
}

impl Capabilities {
    /// Accepts `shapes` and nothing optional.
    #[must_use]
    pub const fn new(shapes: ShapeKinds) -> Self {
        Self {
            shapes,
            height_field_holes: false,
            ambient_forces: false,
            query_options: false,
            one_way_shapes: false,
            surface_velocity: false,
            material_tables: false,
            rolling_resistance: false,
            transmissions: false,
            solver_effort: false,
        }
    }

    /// The same, and ambient forces, which water, gravity zones and wind need.
    #[must_use]
    pub const fn with_ambient_forces(self) -> Self {
        Self { ambient_forces: true, ..self }
    }

    /// The same, and height fields with holes.
    #[must_use]
    pub const fn with_height_field_holes(self) -> Self {
        Self { height_field_holes: true, ..self }
    }

    /// The same, and options for queries, one-way shapes, surface velocity, material tables and rolling resistance.
    #[must_use]
    pub const fn with_surfaces(self) -> Self {
        Self {
            query_options: true,
            one_way_shapes: true,
            surface_velocity: true,
            material_tables: true,
            rolling_resistance: true,
            ..self
        }
    }

    /// The same, and gears, racks and pulleys.
    #[must_use]
    pub const fn with_transmissions(self) -> Self {
        Self { transmissions: true, ..self }
    }

    /// The same, and extra solver effort for one island.
    #[must_use]
    pub const fn with_solver_effort(self) -> Self {
        Self { solver_effort: true, ..self }
    }
}

/// One world.
///
/// A step is [`IDynamics::simulate`] (where there are dynamics), then teleports of whatever the simulated
/// bodies carry, then [`update`](Self::update).
///
/// A query sees every edit made before it, with no step in between, and has no effect on later results. The
/// same calls give the same bits, whatever the number of threads.
pub trait IPhysicsManager: ICollider + IColliderShape {
    /// What this world accepts. It never changes.
    fn capabilities(&self) -> Capabilities;

    /// Adds a collider without shapes. Its id may be one that was removed earlier.
    fn add_collider(&mut self, collider: ColliderId, desc: &ColliderDesc);

    /// Removes a collider. Its shapes, and all else attached to it, have been removed already.
    fn remove_collider(&mut self, collider: ColliderId);

    /// Ends a step: appends how the overlapping trigger pairs, at the present poses, differ from those of the
    /// last call.
    ///
    /// Two shapes are a trigger pair when they share a point and all of this holds: at least one is a trigger;
    /// at least one [is convex](crate::ShapeKind::is_convex); they are on different colliders, which are not
    /// both static; and their filters [agree](crate::CollisionFilter::agrees_with). Sleep changes nothing.
    fn update(&mut self, triggers: &mut PairChanges);

    /// The first hit in the order of [`ShapeHit::nearest_first`].
    ///
    /// A ray that starts inside a solid hits it at distance 0, with the normal opposite its direction.
    fn raycast(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit>;

    /// Sets each of `hits` to exactly what [`raycast`](Self::raycast) gives for the ray in its place. The slices have
    /// one length. The engine puts rays that run close together side by side: override it to let them share a search.
    fn raycast_batch(&self, rays: &[RayCast], filter: &ShapeFilter<'_>, hits: &mut [Option<ShapeHit>]) {
        rays.iter().zip(hits).for_each(|(ray, hit)| *hit = self.raycast(ray, filter));
    }

    /// Whether the ray hits anything. Override it to stop at the first hit found.
    fn raycast_any(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> bool {
        self.raycast(ray, filter).is_some()
    }

    /// Appends the nearest hit on every shape, in any order. Override it to find them in one pass.
    fn raycast_all(&self, ray: &RayCast, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        filter.collect_by_closest(hits, |filter| self.raycast(ray, filter));
    }

    /// Casts, overlaps, closest points and penetration, if the backend has them.
    fn shape_queries(&self) -> Option<&dyn IShapeQueries> {
        None
    }

    /// Rigid body simulation, if the backend has it.
    fn dynamics(&self) -> Option<&dyn IDynamics> {
        None
    }

    /// The same as [`dynamics`](Self::dynamics), for editing. Override both or neither.
    fn dynamics_mut(&mut self) -> Option<&mut dyn IDynamics> {
        None
    }

    /// Joints, if the backend has them. It then has dynamics too.
    fn joints(&self) -> Option<&dyn IJoints> {
        None
    }

    /// The same as [`joints`](Self::joints), for editing. Override both or neither.
    fn joints_mut(&mut self) -> Option<&mut dyn IJoints> {
        None
    }

    /// Exact snapshots of the simulation, if the backend has them.
    fn snapshots(&self) -> Option<&dyn ISnapshots> {
        None
    }

    /// The same as [`snapshots`](Self::snapshots), for loading. Override both or neither.
    fn snapshots_mut(&mut self) -> Option<&mut dyn ISnapshots> {
        None
    }

    /// Cloth, ropes and volumes, if the backend has them. It then has dynamics too.
    fn soft_bodies(&self) -> Option<&dyn ISoftBodies> {
        None
    }

    /// The same as [`soft_bodies`](Self::soft_bodies), for editing. Override both or neither.
    fn soft_bodies_mut(&mut self) -> Option<&mut dyn ISoftBodies> {
        None
    }

    /// Queries and contacts of soft bodies, if the backend has them. It then has soft bodies, shape queries and cuboids.
    fn soft_queries(&self) -> Option<&dyn ISoftQueries> {
        None
    }

    /// Splitting of meshes into convex parts, if the backend has it.
    fn convex_decomposition(&self) -> Option<&dyn IConvexDecomposition> {
        None
    }
}
