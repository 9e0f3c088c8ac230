//! Every query for every pair of kinds, on both backends.

use physics_design::{ShapeKind, ShapeKinds};
use physics_differential::cases::encounter;
use physics_differential::check;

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

#[test]
fn casts_are_true() {
    for_every_pair("cast", 100, |stage| stage.cast());
}

#[test]
fn penetrations_are_true() {
    for_every_pair("penetration", 100, |stage| stage.penetration());
}
