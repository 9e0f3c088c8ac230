//! Calls on the history of poses, and on bytes without a level.

use physics_core::prelude::*;
use physics_core::{Level, SnapshotReader};

use super::Call;
use super::definitions as make;
use super::subsystem::Poltergeist;

pub(super) const CALLS: &[Call] = &[
    ("track_history", |engine, dice| engine.track_history(dice.entity(engine))),
    ("untrack_history", |engine, dice| {
        if dice.is_wild() {
            engine.clear_history()
        } else {
            _ = engine.untrack_history(dice.entity(engine))
        }
        Ok(())
    }),
    ("set_history_length", |engine, dice| engine.set_history_length(dice.count(9))),
    ("between_steps", |engine, dice| {
        let step = if dice.is_wild() {
            dice.rng.u64(..)
        } else {
            engine.step_count().saturating_sub(dice.rng.u64(..4))
        };
        let past = engine.physics().between_steps(step, dice.number(0.0, 1.0))?;
        let filter = QueryFilter::default().skipping_with_descendants(dice.entity(engine));
        for Transform { position, rotation, .. } in
            past.entities().filter_map(|entity| past.transform(entity))
        {
            assert!(position.is_finite() && rotation.is_normalized(), "{position} and {rotation}");
        }
        past.raycast_batch(&[dice.ray(), dice.ray()], dice.number(0.0, 9.0), &filter)?;
        past.overlap_shape_batch(&make::shape(dice)?, &[dice.pose(), dice.pose()], &filter)?;
        past.cast_shape_batch(&make::shape(dice)?, &[(dice.pose(), dice.vector(1.0))], 9.0, &filter)?;
        past.closest_point(dice.point(), dice.number(0.0, 9.0), &filter)?;
        past.cast_shape_all(
            &make::shape(dice)?,
            dice.pose(),
            dice.vector(1.0),
            dice.number(0.0, 9.0),
            &filter,
        )?;
        past.penetrations(&make::shape(dice)?, dice.pose(), &filter).map(drop)
    }),
    ("to_bytes_without", |engine, dice| {
        let snapshot = engine.snapshot();
        let level = Level::new(dice.snapshot.as_ref().unwrap_or(&snapshot));
        let reader = SnapshotReader::new().with::<Poltergeist>().with_level(&level);
        let read = reader.read_bytes(&snapshot.to_bytes_without(&level)).unwrap();
        assert_eq!(read.to_json(), snapshot.to_json());
        assert_eq!(read.check_bytes_exact().is_ok(), snapshot.check_bytes_exact().is_ok());
        Ok(())
    }),
];
