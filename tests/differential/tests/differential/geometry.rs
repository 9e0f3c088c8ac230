//! Every query for every pair of kinds, on both backends.

use physics_design::glam::Vec3;
use physics_design::{Pose, ShapeKind, ShapeKinds};
use physics_differential::cases::{Encounter, encounter, rotation, sized_geometry};
use physics_differential::check;
use proptest::sample::select;
use proptest::strategy::Just;

use crate::stage::{Query, on_both};

fn against_every_kind(name: &str, kind: Option<ShapeKind>, cases: u32, query: Query) {
    for target in ShapeKinds::STANDARD.iter() {
        check(&format!("{name} of {kind:?} and {target}"), cases, encounter(kind, target), |case| {
            on_both(&case, query)
        });
    }
}

fn for_every_pair(name: &str, cases: u32, query: Query) {
    for kind in ShapeKinds::STANDARD.iter().filter(|kind| kind.is_convex()) {
        against_every_kind(name, Some(kind), cases, query);
    }
}

#[test]
fn rays_are_true() {
    against_every_kind("ray", None, 500, |stage| stage.ray());
}

#[test]
fn point_overlaps_are_true() {
    against_every_kind("point overlap", None, 250, |stage| stage.point_overlap());
}

#[test]
fn closest_points_are_true() {
    against_every_kind("closest point", None, 250, |stage| stage.closest_point());
}

#[test]
fn overlaps_are_true() {
    for_every_pair("overlap", 100, |stage| stage.overlap());
}

#[test]
fn trigger_overlaps_are_true() {
    for_every_pair("trigger", 100, |stage| stage.trigger());
}

/// Rule 9: a pair needs one shape that is not a plane, a mesh or a height field.
#[test]
fn two_shapes_that_are_not_convex_set_off_no_trigger() {
    let kinds: Vec<_> = ShapeKinds::STANDARD.iter().filter(|kind| !kind.is_convex()).collect();
    let shape = || (sized_geometry(select(kinds.clone()), Just(Vec3::splat(2.0))), rotation());
    check("surfaces", 100, (shape(), shape()), |((first, turn), (second, twist))| {
        let [pose, other] = [turn, twist].map(|rotation| Pose::new(Vec3::ZERO, rotation));
        on_both(&Encounter::new(first, pose, second, other, Vec3::X), |stage| stage.no_trigger())
    });
}

#[test]
fn casts_are_true() {
    for_every_pair("cast", 100, |stage| stage.cast());
}

#[test]
fn penetrations_are_true() {
    for_every_pair("penetration", 100, |stage| stage.penetration());
}
