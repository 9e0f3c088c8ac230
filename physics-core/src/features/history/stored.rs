//! The stored form of the history. An entry has its form only where that differs from the step before.
//!
//! The ids in a frame are only ever handed to the game, so they need not be alive.

use std::sync::Arc;

use physics_design::Pose;
use physics_design::glam::Vec3;

use super::check_length;
use super::frame::{Entry, Form, Frame, Outline, PastShape};
use super::state::{DEFAULT_LENGTH, History};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::stored::{At, Fields, Record, Stored, Writer, each, refuse, stored_fields};
use crate::subsystem::{SectionReader, SectionWriter};

stored!(struct Form, checked by Form::checked { #[flatten] outline, shapes = Vec::new(), #[skip] hash });

stored_fields! {
    struct Outline { parent = None, depth = 0, is_dynamic as "dynamic" = false, scale = Vec3::ONE, user_data = 0 }
}

stored!(struct PastShape { id, #[flatten] definition });

impl Form {
    fn checked(self) -> Result<Self> {
        let scale = check::scale("scale", self.outline.scale)?;
        each("shapes", &self.shapes, |shape| shape.definition.check_scale(scale))?;
        Ok(self)
    }
}

pub(super) fn save(History { tracked, length, timeline }: &History, section: &mut SectionWriter<'_>) {
    let out = &mut *section.out;
    out.list_field("tracked", tracked, |out, entity| entity.write(out));
    out.field_or("length", length, DEFAULT_LENGTH);
    out.field_or("last_step", &timeline.steps().map_or(0, |steps| *steps.end()), 0);
    if out.is_digest() {
        return out.field("steps", &timeline.hash(hash));
    }
    let mut before: Option<&Frame> = None;
    out.list_field("steps", timeline.iter(), |out, frame| {
        out.list(&frame.entries, |out, Entry { entity, pose, form }| {
            out.object(|out| {
                out.field("entity", entity);
                pose.write_fields(out);
                if before.and_then(|it| it.get(*entity)).is_none_or(|it| !Arc::ptr_eq(&it.form, form)) {
                    out.field("form", &**form);
                }
            });
        });
        before = Some(frame);
    });
}

fn hash(step: u64, frame: &Frame) -> u64 {
    Writer::default().digest(|out| {
        step.write(out);
        for Entry { entity, pose, form } in &frame.entries {
            let Pose { position, rotation } = *pose;
            let form = *form.hash.get_or_init(|| Writer::default().digest(|out| form.write(out)));
            ((*entity, form), (position, rotation)).write(out);
        }
    })
}

pub(super) fn load(section: &mut SectionReader<'_, '_>) -> Result<History> {
    let tracked: Vec<Entity> = section.read_or("tracked", Vec::new())?;
    let mut history = History {
        tracked: each("tracked", tracked, |entity| section.ids.live(entity))?.into_iter().collect(),
        length: check_length(section.read_or("length", DEFAULT_LENGTH)?)?,
        ..History::default()
    };
    let last_step: u64 = section.read_or("last_step", 0)?;
    let steps = section.fields.read("steps", |list| list.list(Ok))?.unwrap_or_default();
    let count = steps.len() as u64;
    if count > last_step.min(history.length.into()) {
        return refuse(format_args!("it has {count} steps, which is more than `length` or `last_step`"))
            .at("steps");
    }
    for (position, entries) in steps.into_iter().enumerate() {
        let before = history.timeline.last();
        let entries = entries.list(|entry| entry.object(|fields| read_entry(fields, before)));
        let frame = entries.and_then(checked_frame).at_item("steps", position)?;
        history.timeline.push(last_step - count + 1 + position as u64, frame);
    }
    Ok(history)
}

fn read_entry(fields: &mut Fields<'_>, before: Option<&Frame>) -> Result<Entry> {
    let (entity, pose) = (fields.get("entity")?, check::stored_pose(Pose::read_fields(fields)?)?);
    let given = fields.get_or::<Option<Form>>("form", None)?.map(Arc::new);
    match given.or_else(|| Some(before?.get(entity)?.form.clone())) {
        Some(form) => Ok(Entry { entity, pose, form }),
        None => refuse("missing field `form`, which the step before does not have either"),
    }
}

fn checked_frame(entries: Vec<Entry>) -> Result<Frame> {
    if !entries.is_sorted_by(|a, b| a.entity < b.entity) {
        return refuse("its entities must be in order of id, each once");
    }
    let frame = Frame::of(entries);
    // That rules out a cycle.
    each("", &frame.entries, |entry| {
        let Outline { parent, depth, .. } = entry.form.outline;
        match parent.and_then(|parent| frame.get(parent)) {
            Some(parent) if parent.form.outline.depth >= depth => refuse("it is no deeper than its parent"),
            _ => Ok(()),
        }
    })?;
    Ok(frame)
}
