//! Puts subsystems among the world's listeners, and finds them there.
//!
//! One is added by the first call that needs it. A program that makes no such call does not link its code.

use physics_design::glam::Vec3;

use super::{Context, SectionWriter, Subsystem};
use crate::base::error::{Feature, Handle, PhysicsError, Result};
use crate::stored::Writer;
use crate::world::PhysicsManager;
use crate::world::listener::{Edit, Listener, Pairs, Phase, Rank};
use crate::world::manager::Step;
use crate::world::prefab::{Placing, Selection};
use crate::world::scene::Scales;

impl<S: Subsystem> Listener for S {
    fn follows_teleports(&self) -> bool {
        S::FOLLOWS_TELEPORTS
    }

    fn on_edit(&mut self, physics: &mut PhysicsManager, edit: &Edit) {
        Subsystem::on_edit(self, physics, edit);
        match *edit {
            Edit::ColliderRemoved(entity) => self.collider_removed(entity),
            Edit::EntityDestroyed(entity) => self.entity_removed(entity),
            _ => {}
        }
    }

    fn on_phase(&mut self, physics: &mut PhysicsManager, step: &mut Step<'_>, phase: Phase) {
        let cx = &mut Context::new(physics, step);
        let outcome = match phase {
            Phase::BeforeStep => self.before_step(cx),
            Phase::AfterStep => self.after_step(cx),
            Phase::BeforeSimulation | Phase::AfterMotion | Phase::AfterBodyEvents => {
                return self.during_step(cx, phase);
            }
        };
        cx.note_outcome(outcome);
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        Subsystem::for_each_world_point(self, visit);
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        Subsystem::needs(self, need);
    }

    fn pairs(&self) -> Pairs<'_> {
        Subsystem::pairs(self)
    }

    fn copy(&self) -> Box<dyn Listener> {
        Box::new(self.clone())
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Box<dyn Listener>> {
        Some(Box::new(Subsystem::copy_for(self, selection)?))
    }

    fn add_to(self: Box<Self>, placing: &mut Placing<'_>) {
        placing.physics.add_if_absent::<S>();
        placing.with_listener(|live: &mut S, placing| live.add_copy(*self, placing));
    }

    fn save(&self, scales: &dyn Scales, out: &mut Writer) {
        if !self.is_empty() {
            out.text(S::NAME);
            out.object(|out| Subsystem::save(self, &mut SectionWriter { out, scales }));
        }
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        Subsystem::validate(self, physics)
    }
}

impl PhysicsManager {
    /// `None` until it is first used, and while it is being called.
    #[inline]
    pub(crate) fn subsystem<S: Subsystem>(&self) -> Option<&S> {
        self.world().listeners().get()
    }

    /// Adds it if it is absent. It must not be being called.
    #[inline]
    pub(crate) fn subsystem_mut<S: Subsystem>(&mut self) -> &mut S {
        self.add_if_absent::<S>();
        self.listeners_mut().get_mut().expect("it has just been added")
    }

    /// Calls `act` with the subsystem and the rest of the world, after adding it if it is absent.
    pub(crate) fn with_subsystem<S: Subsystem, R>(&mut self, act: impl FnOnce(&mut S, &mut Self) -> R) -> R {
        self.add_if_absent::<S>();
        self.with_listener(act).expect("it has just been added")
    }

    /// Refuses a game's subsystem whose name could be mistaken for another's.
    pub(crate) fn check_subsystem_name<S: Subsystem>(&self) -> Result {
        if !S::NAME.contains(':') {
            return Err(PhysicsError::invalid(
                "the name of a subsystem",
                S::NAME,
                r#"one with a colon, such as "my_game:hovercraft""#,
            ));
        }
        if self.subsystem::<S>().is_none() && self.world().listeners().has_name(S::NAME) {
            return Err(PhysicsError::invalid(
                "the name of a subsystem",
                S::NAME,
                "one that no other type of subsystem has",
            ));
        }
        Ok(())
    }

    #[inline]
    fn add_if_absent<S: Subsystem>(&mut self) {
        if !self.world().listeners().contains::<S>() {
            self.listeners_mut().insert(Rank { order: S::ORDER, name: S::NAME }, S::default());
        }
    }
}

/// How to load one type of subsystem.
#[cfg(feature = "serde")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loader {
    pub(crate) name: &'static str,
    /// Reads the section, and adds the subsystem to the section's world.
    pub(crate) load: fn(&mut super::SectionReader<'_, '_>) -> Result,
}

#[cfg(feature = "serde")]
impl Loader {
    pub(crate) const fn of<S: Subsystem>() -> Self {
        Self {
            name: S::NAME,
            load: |section| S::load(section).map(|loaded| *section.physics.subsystem_mut() = loaded),
        }
    }
}
