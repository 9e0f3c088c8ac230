//! One encounter on one backend: each query asked of a world with a single shape, and judged.

use physics_core::design::exhaustive::GeometryView;
use physics_design::{
    ColliderDesc, ColliderId, ColliderKind, Geometry, IPhysics, IPhysicsManager, IShapeQueries, Layers,
    PairChanges, Pose, RayCast, ShapeCast, ShapeDesc, ShapeFilter, ShapeId,
};
use physics_differential::Verdict;
use physics_differential::cases::Encounter;
use physics_differential::oracle::{Body, Judge, Target, Tolerance};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

/// Asks one kind of query, and judges the answer.
pub(crate) type Query = fn(&mut Stage<'_>) -> Verdict;

pub(crate) const ALL: ShapeFilter<'_> = ShapeFilter::new(Layers::ALL);

pub(crate) fn on_both(case: &Encounter, query: impl Fn(&mut Stage<'_>) -> Verdict) -> Verdict {
    let backends: [&dyn IPhysics; 2] = [&LitePhysics::new(), &RapierPhysics::new()];
    backends.into_iter().try_for_each(|backend| {
        query(&mut Stage::new(backend, case))
            .map_err(|fault| format!("on {}, {fault}{}", backend.name(), vertices(&case.target)))
    })
}

/// What a case's printout leaves out, and a named test of it needs.
fn vertices(geometry: &Geometry) -> String {
    match geometry.view() {
        GeometryView::TriangleMesh { mesh, .. } => format!(", with the vertices {:?}", mesh.vertices()),
        GeometryView::HeightField { field, .. } => {
            format!(", with the heights {:?} and the holes {:?}", field.heights(), field.holes())
        }
        GeometryView::Voxels { voxels, .. } => format!(", with the boxes {:?}", voxels.boxes()),
        GeometryView::Sphere { .. }
        | GeometryView::Cuboid { .. }
        | GeometryView::Capsule { .. }
        | GeometryView::Cylinder { .. }
        | GeometryView::Cone { .. }
        | GeometryView::Plane
        | GeometryView::ConvexHull { .. } => String::new(),
    }
}

pub(crate) struct Stage<'a> {
    pub(crate) world: Box<dyn IPhysicsManager>,
    case: &'a Encounter,
    target: Target,
    tolerance: Tolerance,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(backend: &dyn IPhysics, case: &'a Encounter) -> Self {
        let mut stage = Self {
            tolerance: Tolerance::exact(&[&case.query, &case.target]),
            world: backend.create_manager().unwrap(),
            case,
            target: Target::new(&case.target, case.target_pose),
        };
        stage.add(0, ColliderKind::Static, ShapeDesc::new(case.target.clone()), case.target_pose);
        stage
    }

    pub(crate) fn ray(&mut self) -> Verdict {
        let Encounter { start, direction, max_distance, .. } = *self.case;
        let hit = self.world.raycast(&RayCast::new(start.position, direction, max_distance), &ALL);
        self.judge(start, hit, |judge| judge.cast(direction, max_distance, hit))
    }

    pub(crate) fn point_overlap(&mut self) -> Verdict {
        let mut found = false;
        self.queries().overlap_point(self.case.pose.position, &ALL, &mut |_| found = true);
        self.judge(self.case.pose, found, |judge| judge.overlap(found))
    }

    pub(crate) fn closest_point(&mut self) -> Verdict {
        let Encounter { start, max_distance, .. } = *self.case;
        let hit = self.queries().closest_point(start.position, max_distance, &ALL);
        self.judge(start, hit, |judge| judge.closest_point(max_distance, hit))
    }

    pub(crate) fn overlap(&mut self) -> Verdict {
        let mut found = false;
        self.queries().overlap_shape(&self.case.query, self.case.pose, &ALL, &mut |_| found = true);
        self.judge(self.case.pose, found, |judge| judge.overlap(found))
    }

    pub(crate) fn trigger(&mut self) -> Verdict {
        self.add(1, ColliderKind::Kinematic, ShapeDesc::new(self.case.query.clone()), self.case.pose);
        let mut is_entered = false;
        // Either shape may be the trigger, or both.
        [[false, true], [true, true], [true, false], [false, false], [true, false]].into_iter().try_for_each(
            |flags| {
                (0..)
                    .zip(flags)
                    .for_each(|(index, flag)| self.world.set_trigger(ShapeId::new(index, 0), flag));
                let mut changes = PairChanges::default();
                self.world.update(&mut changes);
                is_entered = (is_entered && changes.ended.is_empty()) || !changes.begun.is_empty();
                self.judge(self.case.pose, (flags, &changes), |judge| match flags {
                    [false, false] if is_entered => Err("neither is a trigger".to_owned()),
                    [false, false] => Ok(()),
                    _ => judge.overlap(is_entered),
                })
            },
        )
    }

    pub(crate) fn no_trigger(&mut self) -> Verdict {
        let mut trigger = ShapeDesc::new(self.case.query.clone());
        trigger.is_trigger = true;
        self.add(1, ColliderKind::Kinematic, trigger, self.case.pose);
        let mut changes = PairChanges::default();
        self.world.update(&mut changes);
        if changes.begun.is_empty() { Ok(()) } else { Err(format!("it gave {changes:?}")) }
    }

    pub(crate) fn cast(&mut self) -> Verdict {
        let Encounter { ref query, start, direction, max_distance, .. } = *self.case;
        let hit = self.queries().cast_shape(&ShapeCast::new(query, start, direction, max_distance), &ALL);
        self.judge(start, hit, |judge| judge.cast(direction, max_distance, hit))
    }

    pub(crate) fn penetration(&mut self) -> Verdict {
        let mut found = None;
        self.queries().penetrations(&self.case.query, self.case.pose, &ALL, &mut |each| found = Some(each));
        self.judge(self.case.pose, found, |judge| judge.penetration(found))
    }

    fn add(&mut self, index: u32, kind: ColliderKind, shape: ShapeDesc, pose: Pose) {
        self.world.add_collider(ColliderId::new(index, 0), &ColliderDesc::new(kind, pose));
        self.world.add_shape(ColliderId::new(index, 0), ShapeId::new(index, 0), &shape);
    }

    pub(crate) fn queries(&self) -> &dyn IShapeQueries {
        self.world.shape_queries().unwrap()
    }

    fn judge(&self, pose: Pose, answer: impl std::fmt::Debug, ask: impl Fn(Judge<'_>) -> Verdict) -> Verdict {
        let (query, tolerance) = (&Body::new(&self.case.query, pose), self.tolerance);
        ask(Judge { query, target: &self.target, tolerance }).map_err(|fault| format!("{fault}: {answer:?}"))
    }
}
