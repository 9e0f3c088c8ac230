//! When a moving shape hits another, by conservative advancement on their signed distance.
//!
//! Touching is not a hit. Only a shape that would go on to sink in has one, so what slides along a surface, or
//! passes it, is left alone.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Geometry, Pose};
use physics_lite::pieces::{Convex, Core, Piece, Separation, separation};

use super::mesh_sweep::sweep_over;
use super::surface_sweep::{sweep_corners, sweep_triangles};
use super::{Motion, inner_radius, is_surface, reach_of};

/// A target that turns is followed in stretches of this many radians.
const MAX_TURN: f32 = 0.1;
/// A straight hit takes three. Only a fast spin close to a surface takes them all.
const MAX_ADVANCES: usize = 40;

/// What counts as a hit, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sink {
    /// How deep the shape would have to go.
    pub(crate) depth: f32,
    /// The signed distance at which the hit is then reported: from a small gap down to minus the depth.
    pub(crate) stop: f32,
}

/// In the target's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// A share of the step.
    pub(crate) time: f32,
    /// Of the moving shape.
    pub(crate) pose: Pose,
    pub(crate) normal: Vec3,
    /// On the target.
    pub(crate) point: Vec3,
}

impl Hit {
    pub(crate) fn earlier(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        a.into_iter().chain(b).min_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// The same hit with the two shapes swapped.
    fn reversed(self) -> Self {
        let pose = self.pose.inverse();
        Self { pose, normal: pose.rotation * -self.normal, point: pose.transform_point(self.point), ..self }
    }
}

/// The first hit between two shapes that both move.
pub(crate) fn sweep(shape: (&Geometry, &Motion), target: (&Geometry, &Motion), sink: Sink) -> Option<Hit> {
    let reversed = || sweep_one_way(target, shape, sink).map(Hit::reversed);
    match (shape.0.kind().is_convex(), target.0.kind().is_convex()) {
        (true, _) => sweep_one_way(shape, target, sink),
        // Seen from a turning mesh, a large target would swing too far to follow.
        (false, true) if reach_of(target.0) > reach_of(shape.0) => sweep_one_way(shape, target, sink),
        (false, true) => reversed(),
        (false, false) => Hit::earlier(sweep_one_way(shape, target, sink), reversed()),
    }
}

fn sweep_one_way(
    (shape, motion): (&Geometry, &Motion),
    (target, frame): (&Geometry, &Motion),
    sink: Sink,
) -> Option<Hit> {
    let count = (frame.turn.length() / MAX_TURN).ceil().max(1.0);
    (0..count as u32).find_map(|stretch| {
        let (from, to) = (stretch as f32 / count, (stretch + 1) as f32 / count);
        let motion = motion.seen_from(frame, from, to);
        let first = if is_surface(shape)
            && let Some(solid) = Convex::new(target, Pose::IDENTITY)
        {
            sweep_triangles(shape, &motion, target, solid, sink)
        } else if is_surface(shape) {
            sweep_corners(shape, &motion, target, sink)
        } else if let Some(piece) = Piece::solid(target, Pose::IDENTITY) {
            sweep_piece(shape, &motion, &piece, sink)
        } else {
            sweep_over(shape, &motion, target, sink)
        };
        first.map(|hit| Hit { time: from + hit.time * (to - from), ..hit })
    })
}

/// The hit of a convex shape on a piece that stands still.
pub(crate) fn sweep_piece(shape: &Geometry, motion: &Motion, piece: &Piece<'_>, sink: Sink) -> Option<Hit> {
    advance(|pose| Convex::new(shape, pose), inner_radius(shape).into(), motion, piece, sink)
}

/// `place` gives the moving piece at a pose. Spin alone never holds an advance to less than `stride`, which is how
/// thick the two are: nothing can slip through within that.
pub(super) fn advance<'a>(
    place: impl Fn(Pose) -> Option<Convex<'a>>,
    stride: f64,
    motion: &Motion,
    piece: &Piece<'_>,
    sink: Sink,
) -> Option<Hit> {
    let start = place(motion.start)?;
    let (depth, stop) = (f64::from(sink.depth), f64::from(sink.stop));
    let (travel, swing) = (motion.travel.as_dvec3(), swing_of(&start, motion));
    if let Piece::Convex(Convex { position, core: Core::Triangle(corners), .. }) = piece
        && let Some(normal) = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize()
    {
        // Most triangles along the way are only slid over.
        let up = normal * normal.dot(super::center_of(&start) - *position).signum();
        if (super::lowest_point(&start, up) - *position).dot(up) + travel.dot(up).min(0.0) - swing(up)
            > -depth
        {
            return None;
        }
    }
    let at = |time: f64, guess| Some(separation(&place(motion.at(time as f32))?, piece, guess));
    let (mut time, mut now) = (0.0, separation(&start, piece, None));
    // A shape that starts deeper than allowed may stay as deep, but not creep on through.
    let slack = depth * if now.distance > -0.9 * depth { 0.05 } else { 1e-3 };
    let floor = (-depth).min(now.distance - 1.1 * slack);
    // Most shapes that come near have room along their first normal at both ends of the step, and so in between.
    if let Some(end) = place(motion.end) {
        let sunk =
            (super::lowest_point(&start, now.normal) - super::lowest_point(&end, now.normal)).dot(now.normal);
        if now.distance - sunk.max(0.0) - bulge_of(&start, motion) > floor {
            return None;
        }
    }
    let stop = stop.max(floor);
    let (mut arrival, mut last): (Option<(f64, Separation)>, _) = (None, (time, now));
    for _ in 0..MAX_ADVANCES {
        if now.distance > stop + slack {
            arrival = None;
        } else if arrival.is_none() {
            // An advance that spin made longer than is safe can overshoot.
            let (before, above) = last;
            let share = ((above.distance - stop) / (above.distance - now.distance)).max(0.0);
            let has_overshot = time > 0.0 && now.distance < stop - slack;
            arrival =
                Some(if has_overshot { (before + (time - before) * share, above) } else { (time, now) });
        }
        if now.distance <= floor + slack {
            break;
        }
        let (closing, turning) = (-travel.dot(now.normal), swing(now.normal));
        if time >= 1.0 || now.distance - (closing + turning) * (1.0 - time) > floor {
            return None;
        }
        let room = now.distance - if arrival.is_some() { floor } else { stop };
        let safe = room / (closing + turning);
        let least =
            if closing > 0.0 { (room / closing).min(0.5 * stride / turning) } else { 0.5 * stride / turning };
        last = (time, now);
        time = (time + safe.max(least.min(1.0 / 16.0))).min(1.0);
        now = at(time, Some(now.normal))?;
        if now.distance <= floor + slack {
            // The way out nearest to the last one need not be the shortest.
            now = at(time, None)?;
        }
    }
    let (time, found) = arrival.unwrap_or((time, now));
    let (time, normal, point) = (time as f32, found.normal.as_vec3(), found.point.as_vec3());
    Some(Hit { time, pose: motion.at(time), normal, point })
}

/// The most by which the path of a point of the shape's core leaves its chord, in metres.
fn bulge_of(shape: &Convex<'_>, motion: &Motion) -> f64 {
    let arm = shape.position.distance(motion.start.transform_point(motion.pivot).as_dvec3()) + shape.reach;
    arm * f64::from(motion.turn.length_squared()) / 8.0
}

/// The most that turning can bring the shape's surface down along a unit vector in the whole step, in metres.
fn swing_of(shape: &Convex<'_>, motion: &Motion) -> impl Fn(DVec3) -> f64 + use<> {
    let (turn, arm) = (
        motion.turn.as_dvec3(),
        shape.position.distance(motion.start.transform_point(motion.pivot).as_dvec3()),
    );
    // Spin about the axis of a round shape changes nothing.
    let own = match shape.core {
        Core::Segment(half) => turn.cross(half).length(),
        Core::Cylinder(lathe) | Core::Cone(lathe) => turn.cross(lathe.axis).length() * shape.reach,
        Core::Point | Core::Triangle(_) | Core::Cuboid(_) | Core::Hull(..) => f64::INFINITY,
    };
    let reach = shape.reach;
    move |normal| {
        let tilt = turn.cross(normal).length();
        tilt * arm + own.min(tilt * reach)
    }
}
