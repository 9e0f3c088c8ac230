//! parry's GJK and EPA on the cores of a pair, and the checks on what they return.

use std::f64::consts::PI;

use parry3d_f64::math::Pose;
use parry3d_f64::query::epa::EPA;
use parry3d_f64::query::gjk::{self, CsoPoint, GJKResult, VoronoiSimplex};
use parry3d_f64::shape::SupportMap;
use physics_design::glam::{DQuat, DVec3, dvec3};

use super::TOUCH;
use super::pair::{Gap, Pair};
use super::shape::Core;

/// Directions that line up with nothing. The searches fail mostly where shapes do line up, and then another
/// start helps.
const ASKEW: [DVec3; 4] = [
    dvec3(0.36, 0.8, 0.48),
    dvec3(-0.744, 0.192, -0.64),
    dvec3(0.168, -0.576, -0.8),
    dvec3(-0.6, -0.224, 0.768),
];

/// Across less than this, in metres, GJK's normal is mostly rounding.
const BLUR: f64 = 3e-7;

/// One round is enough for a normal that is right already.
const MAX_IMPROVEMENTS: usize = 24;

impl Pair<'_> {
    /// Whether the shapes share a point.
    #[inline]
    pub(super) fn touches(&self) -> bool {
        self.closed_form().or_else(|| self.search(self.radii + TOUCH)).is_none_or(|gap| gap.distance <= TOUCH)
    }

    /// The gap or depth, or `None` if the cores meet and it takes [`depth`](Self::depth).
    pub(super) fn gap(&self) -> Option<Gap> {
        self.closed_form().or_else(|| self.search(f64::MAX))
    }

    /// The gap once a cast has reached a plane with `normal`, where the cores may touch.
    pub(super) fn gap_after_advance(&self, normal: DVec3) -> Gap {
        let direct = self.gap().filter(|gap| gap.distance + self.radii > BLUR);
        direct.unwrap_or_else(|| self.improve(normal))
    }

    /// A gap with a normal at least as good as `normal`. It is sought with the cores a little apart along that
    /// normal, as GJK has no direction to give for cores that touch.
    pub(super) fn improve(&self, normal: DVec3) -> Gap {
        self.closed_form().unwrap_or_else(|| {
            let (room, least) = (self.clearance(normal) + self.radii, 1e-3 + 1e-5 * self.size());
            // Beside a long edge, GJK can stall on a narrow gap.
            let lifted = |times: f64| self.moved(normal * (least * times - room).max(0.0)).search(f64::MAX);
            match [1.0, 30.0, 1000.0].into_iter().find_map(lifted) {
                Some(gap) => Gap { distance: self.clearance(gap.normal), ..gap },
                None => self.along(normal, self.target.local_support_point(normal)),
            }
        })
    }

    /// The shortest way out for cores that meet. EPA proposes one from each start, and so do the shapes' own
    /// axes, for where it fails; each is improved, and the best is kept.
    pub(super) fn depth(&self) -> Gap {
        let axes = DVec3::AXES.into_iter().flat_map(|axis| [axis, self.frame.rotation * axis]);
        let own = self.face().into_iter().chain(axes).flat_map(|axis| [axis, -axis]);
        let mut best = self.settle(self.clearest(own));
        for normal in ASKEW.into_iter().filter_map(|start| self.expand(start)) {
            if normal.dot(best.normal) > 1.0 - 1e-9 {
                break;
            }
            let gap = self.settle(normal);
            if gap.distance > best.distance + TOUCH {
                best = gap;
            }
        }
        let rounds = [(self.target, DVec3::Y), (self.query, self.frame.rotation * DVec3::Y)];
        for (_, axis) in rounds.into_iter().filter(|(core, _)| matches!(core, Core::Round { .. })) {
            let normal = self.best_around(axis, best.normal);
            if self.clearance(normal) > best.distance + TOUCH {
                best = self.settle(normal);
            }
        }
        best
    }

    /// The best of the normals that `normal` gives when turned about `axis`. Near the axis of a cylinder or cone
    /// they are almost equally good, and EPA gives up before it has seen them all.
    fn best_around(&self, axis: DVec3, normal: DVec3) -> DVec3 {
        [16.0, 128.0, 1024.0].into_iter().fold(normal, |middle, steps_per_half_turn| {
            let turned =
                |step: i8| DQuat::from_axis_angle(axis, f64::from(step) * PI / steps_per_half_turn) * middle;
            self.clearest((-16..16).map(turned))
        })
    }

    fn clearest(&self, normals: impl Iterator<Item = DVec3>) -> DVec3 {
        let measured = normals.map(|normal| (self.clearance(normal), normal));
        measured
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map_or(DVec3::Y, |best| best.1)
    }

    /// Improves `normal` while that helps, and finds the point of touch for the last one.
    fn settle(&self, mut normal: DVec3) -> Gap {
        let mut next = self.improve(normal);
        for _ in 0..MAX_IMPROVEMENTS {
            if next.distance <= self.clearance(normal) + TOUCH {
                break;
            }
            (normal, next) = (next.normal, self.improve(next.normal));
        }
        Gap { distance: self.clearance(normal), normal, point: next.point }
    }

    /// GJK, until a start gives a normal whose clearance confirms its points. It stops early, with any plane
    /// that shows it, if the cores are more than `reach` apart.
    fn search(&self, reach: f64) -> Option<Gap> {
        let mut best: Option<Gap> = None;
        for start in std::iter::once(self.frame.position.normalize_or(ASKEW[0])).chain(ASKEW) {
            let (gap, upper) = match self.run_gjk(start, reach).0 {
                GJKResult::ClosestPoints(on_target, on_query, normal) => {
                    (self.along(normal, on_target), on_target.distance(on_query))
                }
                GJKResult::NoIntersection(normal) => (self.along(normal, DVec3::ZERO), f64::INFINITY),
                _ => break,
            };
            let lower = gap.distance + self.radii;
            if lower > reach || lower > 0.0 && upper - lower <= 1e-6 + 1e-7 * lower {
                return Some(gap);
            }
            if upper <= BLUR {
                break;
            }
            if lower > 0.0 && upper.is_finite() && best.is_none_or(|best| gap.distance > best.distance) {
                best = Some(gap);
            }
        }
        best
    }

    /// EPA's normal, with the query nudged towards `start`.
    fn expand(&self, start: DVec3) -> Option<DVec3> {
        let nudged = self.moved(start * 1e-7 * self.size());
        let normal = match nudged.run_gjk(start, f64::MAX) {
            (GJKResult::ClosestPoints(.., normal), _) => normal,
            (_, simplex) => EPA::new().closest_points(&nudged.pose(), self.target, self.query, &simplex)?.2,
        };
        normal.try_normalize()
    }

    fn run_gjk(&self, start: DVec3, reach: f64) -> (GJKResult, VoronoiSimplex) {
        let (pose, mut simplex) = (self.pose(), VoronoiSimplex::new());
        simplex.reset(CsoPoint::from_shapes(&pose, self.target, self.query, start));
        (gjk::closest_points(&pose, self.target, self.query, reach, true, &mut simplex), simplex)
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(self.frame.position, self.frame.rotation)
    }

    /// Roughly how wide the cores are together.
    fn size(&self) -> f64 {
        let width = |core: &dyn SupportMap| {
            core.local_support_point(ASKEW[0]).distance(core.local_support_point(-ASKEW[0]))
        };
        width(self.query) + width(self.target)
    }
}
