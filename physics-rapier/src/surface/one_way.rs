//! Where a one-way shape holds a body: in contacts, at seams and in sweeps.
//!
//! It holds what touches the side that faces its direction, and is not deep in it. Sweeps stop what arrives within that
//! depth. A contact that bears a load holds at any depth, so nothing is pressed through.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Aabb, ColliderKind, Geometry, Pose, SurfaceDesc};
use physics_lite::pieces::{Convex, Core, Piece, separation};

use crate::collide::{
    FRONTAL, Hit, Motion, Sink, bounds_at, for_each_piece, grown, inner_radius, is_surface, lowest_point,
    sweep, sweep_piece,
};
use crate::contact::{ContactEdit, Side, anchor};
use crate::corrections::warm_start::WAS_LOADED;
use crate::scene::{Scene, Shape};

/// What parts from the shape faster than this, in m/s, is on its way out and does not touch it.
const LEAVING: f32 = 0.1;
/// On a mesh, a point this many times too deep is on another storey, even in a manifold that bears a load.
const OTHER_STOREY: f32 = 3.0;
/// Pieces this close meet, in metres.
const MEETING: f32 = 1e-3;
/// A target that turns is followed in stretches of this many radians.
const MAX_TURN: f32 = 0.1;

/// What a one-way shape holds of one other shape.
#[derive(Clone, Copy)]
struct Gate {
    /// In world space. Zero while the other is dropping through.
    direction: Vec3,
    /// In metres.
    depth: f32,
}

impl Gate {
    /// `None` unless `shape`, which is at `pose`, is one-way.
    #[inline]
    fn of(scene: &Scene, shape: &Shape, pose: Pose, other: &Shape) -> Option<Self> {
        let direction = pose.rotation * shape.desc.surface.as_ref()?.one_way?;
        let is_open = scene
            .drops
            .get(&other.collider)
            .is_some_and(|it| it.dot(direction) >= SurfaceDesc::ONE_WAY_COSINE);
        let depth = SurfaceDesc::one_way_depth(inner_radius(&other.desc.geometry));
        Some(Self { direction: if is_open { Vec3::ZERO } else { direction }, depth })
    }

    /// `normal` points out of the one-way shape.
    fn faces(self, normal: Vec3) -> bool {
        normal.dot(self.direction) >= SurfaceDesc::ONE_WAY_COSINE
    }
}

#[inline]
pub(crate) fn is_one_way(shape: &Shape) -> bool {
    shape.desc.surface.as_ref().is_some_and(|it| it.one_way.is_some())
}

/// Removes the contacts that a one-way shape does not hold.
pub(crate) fn let_through(contact: &mut ContactEdit<'_, '_>, scene: &Scene) -> Option<()> {
    for index in 0..2 {
        let (side, other) = (&contact.sides[index], &contact.sides[1 - index]);
        let Some(gate) = Gate::of(scene, side.shape, side.pose, other.shape) else { continue };
        let (depth, normal) = (-contact.deepest()?.dist, *contact.manifold.normal);
        let closings = contact.manifold.solver_contacts.iter().map(|it| -contact.travel_at(it).dot(normal));
        let closing = closings.fold(f32::MIN, f32::max);
        // Nothing sweeps two ordinary bodies, so one may have come this deep in a step.
        let is_swept = contact.sides.iter().any(|side| side.shape.kind != ColliderKind::Dynamic);
        let has_arrived = closing >= -LEAVING * contact.dt
            && depth <= gate.depth + if is_swept { 0.0 } else { closing.max(0.0) };
        let (up, point) = (contact.normal_from(index), anchor(&contact.deepest()?, index));
        let is_around = || {
            let is_inside = is_surface(&other.shape.desc.geometry)
                && leads_inside(
                    &side.shape.desc.geometry,
                    side.pose.inverse_transform_point(point),
                    side.pose.rotation.conjugate() * up,
                );
            is_inside
                || (other.shape.kind == ColliderKind::Dynamic
                    && hangs_through(
                        scene,
                        (other.shape, other.pose),
                        side.shape,
                        up,
                        point.dot(up) - gate.depth,
                    ))
        };
        let is_loaded = *contact.manifold.user_data & WAS_LOADED != 0;
        if !gate.faces(up) || !(is_loaded || (has_arrived && !is_around())) {
            contact.manifold.solver_contacts.clear();
        } else if !has_arrived && is_surface(&side.shape.desc.geometry) {
            contact.manifold.solver_contacts.retain(|it| -it.dist <= OTHER_STOREY * gate.depth);
        }
    }
    Some(())
}

/// Whether a `piece` of `neighbour` is solid to `body` where that is now, and so can hide the edge of another shape.
pub(crate) fn bears(scene: &Scene, neighbour: &Shape, piece: &Piece<'_>, body: &Side<'_>) -> bool {
    let Some(gate) = Gate::of(scene, neighbour, scene.pose_of(neighbour), body.shape) else { return true };
    let Some(shape) = Convex::new(&body.shape.desc.geometry, body.pose) else { return false };
    let found = separation(&shape, piece, None);
    gate.faces(found.normal.as_vec3()) && found.distance >= f64::from(-gate.depth)
}

/// Whether `shape`, at `pose`, is on its way through a one-way `target` at `frame`.
pub(crate) fn is_passing(
    scene: &Scene,
    (shape, pose): (&Shape, Pose),
    (target, frame): (&Shape, Pose),
) -> bool {
    let geometry = &shape.desc.geometry;
    let Some((gate, convex)) = Gate::of(scene, target, frame, shape).zip(Convex::new(geometry, pose)) else {
        return false;
    };
    let mut is_deep = false;
    for_each_piece(&target.desc.geometry, frame, bounds_at(geometry, pose), |piece| {
        is_deep |= separation(&convex, &piece, None).distance < f64::from(-gate.depth);
    });
    is_deep
}

/// Whether the body of `shape`, with that shape at `pose`, is half way through the one-way `gate` or a neighbour of it:
/// whether a part that meets one reaches below `level` along the unit vector `up`. What seems to rest on the gate is then
/// the top of a table, or the inside of a mesh.
fn hangs_through(scene: &Scene, (shape, pose): (&Shape, Pose), gate: &Shape, up: Vec3, level: f32) -> bool {
    let (body, up, level) = (pose * shape.desc.local_pose.inverse(), up.as_dvec3(), f64::from(level));
    let meets_gate = |part: &Convex<'_>| {
        let corner = |sign: f64| DVec3::from(DVec3::AXES.map(|axis| part.extent(axis * sign))) * sign;
        let [min, max] = [-1.0, 1.0].map(|sign| (part.position + corner(sign)).as_vec3());
        let (bounds, mut meets) = (grown(Aabb { min, max }, MEETING), false);
        let mut test = |other: &Shape| {
            for_each_piece(&other.desc.geometry, scene.pose_of(other), bounds, |piece| {
                let is_lower = matches!(&piece, Piece::Convex(it) if lowest_point(it, -up).dot(up) < level);
                meets = meets || (!is_lower && separation(part, &piece, None).distance <= MEETING.into());
            });
        };
        test(gate);
        scene.ground_near(bounds, |other| {
            if other.id != gate.id && is_one_way(other) && other.desc.filter.agrees_with(shape.desc.filter) {
                test(other);
            }
        });
        meets
    };
    let mut parts =
        scene.solids_of(shape.collider).filter(|it| it.id != shape.id || is_surface(&it.desc.geometry));
    parts.any(|part| {
        let (geometry, pose, mut is_through) = (&part.desc.geometry, body * part.desc.local_pose, false);
        for_each_piece(geometry, pose, grown(bounds_at(geometry, pose), 0.0), |piece| {
            let Piece::Convex(piece) = piece else { return };
            is_through = is_through || (lowest_point(&piece, up).dot(up) < level && meets_gate(&piece));
        });
        is_through
    })
}

/// Whether `geometry` is voxels, and the hit is not on the front of this face of theirs.
fn is_from_inside(geometry: &Geometry, piece: &Piece<'_>, hit: &Hit) -> bool {
    let (Geometry::Voxels { .. }, &Piece::Convex(Convex { core: Core::Triangle([a, b, c]), .. })) =
        (geometry, piece)
    else {
        return false;
    };
    (b - a).cross(c - a).normalize_or_zero().dot(hit.normal.as_dvec3()) < FRONTAL
}

/// The same for a mesh that touches voxels, where the face is not known. `point` and `normal` are in their frame.
fn leads_inside(geometry: &Geometry, point: Vec3, normal: Vec3) -> bool {
    let Geometry::Voxels { voxels, scale } = geometry else { return false };
    voxels.search().contains((point / *scale + (normal / *scale).normalize_or_zero() * 0.5).as_dvec3())
}

/// As [`sweep`] for two shapes of which one or both are one-way. `is_passing` says whether the moving one is on its way
/// through any, and so is not to be caught by the edge of the next tile or triangle.
pub(crate) fn sweep_through(
    scene: &Scene,
    (shape, motion): (&Shape, &Motion),
    (target, frame): (&Shape, &Motion),
    sink: Sink,
    is_passing: &dyn Fn() -> bool,
) -> Option<Hit> {
    let (own, other) = (&shape.desc.geometry, &target.desc.geometry);
    // In the target's frame, and pointing from the target to the shape.
    let seen = |gate: Gate, sign: f32| Gate {
        direction: frame.start.rotation.conjugate() * gate.direction * sign,
        ..gate
    };
    let gates = [
        Gate::of(scene, target, frame.start, shape).map(|gate| seen(gate, 1.0)),
        Gate::of(scene, shape, motion.start, target).map(|gate| seen(gate, -1.0)),
    ];
    let (start, gates) = (motion.start.relative_to(frame.start), || gates.iter().flatten());
    let is_around = |hit: &Hit| {
        let (up, point) = (frame.start.rotation * hit.normal, frame.start.transform_point(hit.point));
        let Some(gate) = Gate::of(scene, target, frame.start, shape) else { return false };
        hangs_through(scene, (shape, frame.start * hit.pose), target, up, point.dot(up) - gate.depth)
    };
    let Some(convex) = Convex::new(own, start) else {
        let holds = |hit: &Hit| {
            gates().all(|gate| gate.faces(hit.normal))
                && !leads_inside(other, hit.point, hit.normal)
                && !is_around(hit)
        };
        return sweep((own, motion), (other, frame), sink).filter(holds);
    };

    let is_above = |hit: &Hit, Gate { direction, depth }| {
        (lowest_point(&convex, direction.as_dvec3()).as_vec3() - hit.point).dot(direction) >= -depth
    };
    let count = (frame.turn.length() / MAX_TURN).ceil().max(1.0);
    (0..count as u32).find_map(|stretch| {
        let (from, to) = (stretch as f32 / count, (stretch + 1) as f32 / count);
        let (motion, mut first) = (motion.seen_from(frame, from, to), None);
        for_each_piece(other, Pose::IDENTITY, grown(motion.swept_bounds(own), 0.0), |piece| {
            let holds = |hit: &Hit| {
                !is_from_inside(other, &piece, hit)
                    && gates().all(|gate| {
                        gate.faces(hit.normal)
                            && separation(&convex, &piece, None).distance >= f64::from(-gate.depth)
                            && (is_above(hit, *gate) || !is_passing())
                    })
            };
            first = Hit::earlier(
                first,
                sweep_piece(own, &motion, &piece, sink).filter(|it| holds(it) && !is_around(it)),
            );
        });
        first.map(|hit| Hit { time: from + hit.time * (to - from), ..hit })
    })
}
